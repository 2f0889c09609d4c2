//! Makes the line above the list: the time that the matches span, their leading tags, and what deserves a look.

use std::cmp::Reverse;

use model::{Date, Kind, Zone};
use protocol::{
    FacetValue, Gist, Lately,
    query::{Facet, Inclusion, SelectedTerms, Term},
};

use super::chart::Chart;
use crate::findings::Results;

const MOST_TAGS: usize = 3;
/// A tag that fewer than one in this many matches have says nothing about the list.
const RAREST_TAG: usize = 20;
const NOTABLE: [Kind; 3] = [Kind::Revert, Kind::Breaking, Kind::Needed];
const LATELY: [(&str, i64); 4] = [
    ("Last day of these commits", 1),
    ("Last 7 days of them", 7),
    ("Last 30 days of them", 30),
    ("Last year of them", 365),
];

pub fn gist(results: Results, chart: &Chart, zone: &Zone) -> Gist {
    let counts = &results.search.counts;
    let notable = NOTABLE.map(|kind| (kind, counts.of_kind(kind)));
    let zone = match results.timeline.totals.has_instants {
        true => zone,
        false => Zone::UTC,
    };
    let days = days(results, zone);
    let tags = leading_tags(results);
    let mut components = chart.components_of(&results.search.found);
    let leading = Leading::of(results, Facet::Paths);
    components.retain(|(chip, count)| leading.has(*count, || chip.term()));
    components.sort_by_key(|it| Reverse(it.1));
    components.truncate(MOST_TAGS - tags.len());
    Gist {
        span: days.map(|(first, last)| span(first, last)),
        lately: days.map_or(Vec::new(), |(first, last)| lately(first, last, zone)),
        tags,
        components: components.into_iter().map(|it| it.0.clone()).collect(),
        notable: notable.into_iter().filter(|it| it.1 > 0).collect(),
        has_cancelled: counts.of_kind(Kind::Cancelled) > 0,
    }
}

/// The first and the last day of the matches, as the user's clock shows them. If some have no date, the
/// span of the others would pass for that of all.
fn days(results: Results, zone: &Zone) -> Option<(Date, Date)> {
    let mut times = (results.search.found.iter()).map(|&row| results.store.entry(row).time());
    let mut ends = [times.next()??; 2];
    for time in times {
        let time = time?;
        if time.seconds < ends[0].seconds {
            ends[0] = time;
        } else if time.seconds > ends[1].seconds {
            ends[1] = time;
        }
    }
    let [first, last] = ends.map(|time| zone.on_clock(time).day());
    Some((first, last))
}

/// What the two days have in common is written once, as in "2 to 5 Mar 2026".
fn span(first: Date, last: Date) -> String {
    let (start, end) = (first.civil(), last.civil());
    let format = match () {
        () if start.year() != end.year() => "%-d %b %Y to ",
        () if start.month() != end.month() => "%-d %b to ",
        () if start.day() != end.day() => "%-d to ",
        () => "",
    };
    first.written(format) + &last.written("%-d %b %Y")
}

/// The stretches at the end of the span that are shorter than it.
fn lately(first: Date, last: Date, zone: &Zone) -> Vec<Lately> {
    let stretch = |(label, days): (&str, i64)| {
        let seconds = last.seconds - (days - 1) * Date::DAY;
        let start = Date { seconds, ..last }.written("%Y-%m-%d");
        (seconds > first.seconds).then(|| Lately {
            label: label.into(),
            term: format!("since:{start}{}", zone.written_offset(seconds)),
        })
    };
    LATELY.into_iter().filter_map(stretch).collect()
}

fn leading_tags(results: Results) -> Vec<FacetValue> {
    let (palette, leading) = (&results.timeline.palette, Leading::of(results, Facet::Tags));
    let name = |tag| palette.name(results.store, tag);
    let counts = results.search.counts.tags.iter_enumerated();
    let mut tags: Vec<_> = counts.filter(|it| *it.1 > 0).collect();
    tags.retain(|&(tag, &count)| leading.has(count as usize, || Term::Tag(name(tag).into())));
    tags.sort_by_key(|&(tag, count)| (Reverse(count), name(tag)));
    let value = |&(tag, &count): &(_, &u32)| FacetValue {
        name: name(tag).into(),
        count: Some(count as usize),
        colour: Some(palette.colour(tag)),
        inside: None,
    };
    tags.iter().take(MOST_TAGS).map(value).collect()
}

/// Which of a facet's values the line may name.
enum Leading {
    Common {
        fewest: usize,
    },
    /// The query chooses in the facet, so a click on another value would widen it.
    Chosen(SelectedTerms),
}

impl Leading {
    fn of(results: Results, facet: Facet) -> Self {
        match results.search.chooses_in(facet) {
            true => Self::Chosen(SelectedTerms::of(&results.matches.in_force)),
            false => Self::Common {
                fewest: results.search.counts.all.div_ceil(RAREST_TAG).max(2),
            },
        }
    }

    fn has(&self, count: usize, term: impl Fn() -> Term) -> bool {
        match self {
            Self::Common { fewest } => count >= *fewest,
            Self::Chosen(terms) => terms.on(&term()) == Some(Inclusion::Included),
        }
    }
}
