//! Gives a row that has no tag the component that its paths suggest, and a colour for that.
//!
//! A guess is made when its row is drawn. Only a sample of the rows is read beforehand, so a large
//! file loads no slower.

use std::cmp::Reverse;

use analysis::component::{Component, Wrappers};
use foldhash::HashMap;
use model::{Kind, fold};
use protocol::{Chip, Colour};
use serde::{Deserialize, Serialize};

use super::{Timeline, palette};
use crate::store::{CommitIndex, Store};

const SAMPLE: usize = 1_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Guesses {
    wrappers: Wrappers,
    /// By name, for the commonest components.
    colours: HashMap<String, Colour>,
}

impl Guesses {
    /// `None` if no row can have a guess. A guess depends on the other rows' paths, so there is none
    /// while those are still arriving.
    pub fn of(store: &Store, timeline: &Timeline) -> Option<Self> {
        if !timeline.knows_paths() || timeline.totals.folders.is_empty() {
            return None;
        }
        let is_guessed = |&row: &CommitIndex| {
            timeline.kinds[row.index()].contains(Kind::Untagged)
                && !store.entry(row).folders().is_empty()
        };
        let rows: Vec<_> = timeline.rows.iter().copied().filter(is_guessed).collect();
        let step = rows.len().div_ceil(SAMPLE).max(1);
        let sample = (rows.iter().step_by(step)).map(|&row| store.entry(row).paths());
        let wrappers = Wrappers::of(sample.clone());

        let mut counts = HashMap::<&str, u32>::default();
        for component in sample.filter_map(|paths| wrappers.component(paths)) {
            *counts.entry(component.name).or_default() += step as u32;
        }
        let mut commonest = Vec::from_iter(counts);
        commonest.sort_unstable_by_key(|&(name, count)| (Reverse(count), name));
        commonest.truncate(Colour::COUNT);

        // Tags keep the colours that they would have alone. A component takes that of the tag with its
        // name, or else the one that is least used.
        let tags = &timeline.palette;
        let mut uses = [0; Colour::COUNT];
        for (tag, total) in tags.totals.iter_enumerated() {
            uses[usize::from(tags.colour(tag).index)] += total;
        }
        let namesake = |name: &str| {
            let tag = store.words.tags.find_in_any_case(name);
            tag.filter(|&tag| tags.totals[tag] > 0)
        };
        commonest.sort_by_key(|&(name, _)| namesake(name).is_none());
        let coloured = |(name, count): (&str, u32)| {
            let least_used =
                palette::choices(&fold(name)).min_by_key(|it| uses[usize::from(it.index)]);
            let colour = namesake(name).map(|tag| tags.colour(tag)).or(least_used)?;
            uses[usize::from(colour.index)] += count;
            Some((name.to_owned(), colour))
        };
        let colours = commonest.into_iter().filter_map(coloured).collect();
        Some(Self { wrappers, colours })
    }
}

impl Timeline {
    /// `None` for a row with a tag. A pull request has no paths of its own, so those of its commits count.
    pub fn guess<'a>(&self, store: &'a Store, row: CommitIndex) -> Option<Component<'a>> {
        let is_untagged = self.kinds[row.index()].contains(Kind::Untagged);
        let guesses = self.guesses.as_ref().filter(|_| is_untagged)?;
        let commits = [row]
            .into_iter()
            .chain(self.topics.commits_of(row).iter().copied());
        (guesses.wrappers).component(commits.flat_map(|commit| store.entry(commit).paths()))
    }

    pub fn guessed_chip(&self, component: Component) -> Chip {
        let own = (self.guesses.as_ref()).and_then(|it| it.colours.get(component.name));
        Chip {
            name: component.label().into(),
            colour: own.map_or_else(|| palette::preferred(&fold(component.name)), |it| *it),
            matched: false,
            guessed_path: Some(component.path.into()),
        }
    }
}
