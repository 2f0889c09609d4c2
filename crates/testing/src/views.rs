//! Random views, for property tests.

use model::{Address, Choice, Correction, Fingerprint, Place, View};
use proptest::{collection::vec, option, prelude::*};

pub fn any_address() -> impl Strategy<Value = Address> {
    "[0-9a-f]{7,40}|[0-9]{1,6}[.][0-9a-f]{6}|p[0-9a-f]{10}-[0-9]{1,4}"
        .prop_map(|text| Address::parse(&text))
}

fn place() -> impl Strategy<Value = Place> {
    (0..Fingerprint::HEAD_MASK, any::<u32>()).prop_map(|(head, number)| Place { head, number })
}

fn choice<C: Choice + std::fmt::Debug>() -> impl Strategy<Value = C> {
    (0..C::ALL.len()).prop_map(|index| C::ALL[index].0)
}

prop_compose! {
    pub fn any_view()(
        query in ".{0,20}", last_good_query in ".{0,9}", order in choice(), grouping in choice(), all_open: bool,
        toggled in vec(any_address(), 0..3), (folded, unfolded) in (vec(".{1,8}", 0..3), vec(".{1,8}", 0..3)),
        corrections in vec((place(), any::<bool>()), 0..3),
        repository in ".{0,20}", preset in 0..3_usize, in_notes in option::of(choice()), commit in option::of(any_address()),
    ) -> View {
        let corrections = corrections.into_iter().map(|(at, starts)| Correction { at, starts }).collect();
        let link_patterns = model::LinkPattern::PRESETS.get(preset).map_or(Vec::new(), |preset| preset.1.to_vec());
        let in_notes = in_notes.into_iter().collect();
        View { query, last_good_query, order, grouping, all_open, toggled, folded, unfolded, corrections, repository, link_patterns, in_notes, commit, ..View::default() }
    }
}
