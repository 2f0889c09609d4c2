//! The list of releases beside the timeline.

use model::{LandmarkKind, fold};
use protocol::{
    FacetList, FacetValue,
    query::{Facet, Term},
};

use crate::findings::Results;

/// The newest `most` whose folded names hold `part`, and any that the query names. Unlike the other
/// lists, it keeps its order and its values whatever matches, since people look for a release by name.
pub fn releases(results: Results, part: &str, most: usize) -> FacetList {
    let (timeline, terms) = (results.timeline, results.matches.query.terms());
    let is_named = |name: &str| {
        let names = |term: &&Term| matches!(term, Term::Range(it) if it.eq_ignore_ascii_case(name));
        terms.iter().any(names)
    };
    let all = (timeline.landmarks.all.iter()).filter(|it| it.landmark.kind == LandmarkKind::Tag);
    let mut list = FacetList {
        distinct: all.clone().count(),
        ..FacetList::default()
    };
    for release in all.filter(|it| part.is_empty() || fold(&it.landmark.name).contains(part)) {
        if list.values.len() >= most && !is_named(&release.landmark.name) {
            list.unlisted += 1;
            continue;
        }
        let counts = |row: &_| results.search.counts_in(Facet::Releases, *row);
        let rows = timeline.new_in(results.store, release);
        list.values.push(FacetValue {
            name: release.landmark.name.clone(),
            count: rows.map(|rows| rows.filter(counts).count()),
            colour: None,
            inside: None,
        });
    }
    list
}
