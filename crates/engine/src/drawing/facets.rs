//! Turns a search's counts into the facets: the lists of releases, kinds, tags, authors and paths beside the
//! timeline.

use std::{cmp::Reverse, rc::Rc};

use foldhash::HashMap;
use index_vec::{Idx, IndexVec};
use model::{Kind, fold};
use protocol::{
    Colour, FacetList, FacetValue, List, ListOptions, Showing,
    query::{Inclusion, SelectedTerms, Term},
};

use super::{
    paths::{paths_in, paths_named},
    releases::releases,
};
use crate::{findings::Results, store::Names};

/// The lists as they were last sent, and the options that they were made with.
#[derive(Default)]
pub struct Facets {
    /// The user was pointing at them, so they kept the values and the order that they had before.
    pub are_held: bool,
    pub kinds: Vec<(Kind, usize)>,
    pub lists: [Rc<FacetList>; List::ALL.len()],
    options: [ListOptions; List::ALL.len()],
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub name: &'a str,
    pub total: u32,
    pub matches: u32,
    pub colour: Option<Colour>,
}

/// The first `most` by rank, in order. Names settle ties.
pub fn best<'a, K: Ord>(
    mut values: Vec<Value<'a>>,
    most: usize,
    rank: impl Fn(&Value) -> K,
) -> Vec<Value<'a>> {
    let key = |value: &Value<'a>| (rank(value), value.name);
    if values.len() > most {
        values.select_nth_unstable_by_key(most, key);
        values.truncate(most);
    }
    values.sort_unstable_by_key(key);
    values
}

/// One list of a facet. Paths have one for each open folder too.
struct Level<'a> {
    list: List,
    values: Vec<Value<'a>>,
    most: usize,
    /// The list as it was last sent, if it must keep those values in that order.
    held: Option<&'a FacetList>,
    /// "More" has been pressed since it was last sent, so even a held list gains values.
    grows: bool,
}

impl Facets {
    /// The facets that follow these, for a new search or new options.
    pub fn next(&self, results: Results, showing: &Showing) -> Self {
        let holds = showing.holds_facets;
        let selected = SelectedTerms::of(&results.matches.in_force);
        let is_listed = |&(kind, count): &(Kind, usize)| match (holds, selected.on(&Term::Is(kind)))
        {
            (true, _) => self.kinds.iter().any(|listed| listed.0 == kind),
            // The "Net changes" switch is `-is:cancelled`, so this kind is listed only if the query
            // asks for it.
            (_, inclusion) if kind == Kind::Cancelled => inclusion == Some(Inclusion::Included),
            // A click on a kind that none or all of the matches have would tell the user nothing.
            (_, inclusion) => {
                (1..results.search.counts.all).contains(&count) || inclusion.is_some()
            }
        };
        let kinds = Kind::ALL
            .iter()
            .map(|kind| (kind, results.search.counts.of_kind(kind)));
        Self {
            are_held: holds,
            kinds: kinds.filter(is_listed).collect(),
            lists: List::ALL.map(|list| Rc::new(self.next_list(results, showing, list))),
            options: showing.lists.clone(),
        }
    }

    fn next_list(&self, results: Results, showing: &Showing, list: List) -> FacetList {
        let (options, before) = (&showing.lists[list as usize], &self.options[list as usize]);
        let part = fold(options.search.trim());
        if list == List::Releases {
            return releases(results, &part, options.more + 6);
        }
        // Counts of just the few commits that have been opened would pass for those of all.
        // A few may be damaged, though, and a click on a path then says so.
        if list == List::Paths && !results.timeline.knows_paths() {
            return FacetList::default();
        }
        let holds = showing.holds_facets && options.search == before.search;
        // Thousands of values may have no match. They are skipped, unless the list is held or the
        // query names a value, since either can keep one in the list.
        let terms = results.matches.query.terms();
        let names_one = terms.iter().any(|term| chosen_name(list, term).is_some());
        let totals = match list {
            List::Tags => &results.timeline.palette.totals.raw,
            List::Authors => &results.timeline.totals.authors.raw,
            _ => &results.timeline.totals.folders.raw,
        };
        let used = totals.iter().filter(|&&total| total > 0);
        // A click on a lone tag or author that every commit has would do nothing.
        let is_on_all = || used.clone().eq([&(results.timeline.rows.len() as u32)]);
        if list != List::Paths && !names_one && is_on_all() {
            return FacetList::default();
        }
        let values = match list {
            List::Paths if !part.is_empty() => paths_named(results, &part),
            _ => values(results, list, &part, u32::from(!holds && !names_one)),
        };
        let level = Level {
            list,
            values,
            most: options.more + if list == List::Tags { 12 } else { 6 },
            held: holds.then_some(&self.lists[list as usize]),
            grows: options.more != before.more,
        };
        FacetList {
            distinct: used.count(),
            ..self.level(results, showing, level)
        }
    }

    fn level(&self, results: Results, showing: &Showing, level: Level) -> FacetList {
        let (list, mut values, held) = (level.list, level.values, level.held);
        let shown = held.iter().flat_map(|held| &held.values);
        let places: HashMap<_, _> = shown
            .enumerate()
            .map(|(place, value)| (value.name.as_str(), place))
            .collect();
        let terms = results.matches.query.terms();
        let named: Vec<_> = terms
            .into_iter()
            .filter_map(|term| chosen_name(list, term))
            .map(fold)
            .collect();
        // What the query names stays listed, so that it can be clicked off again. So does its folder.
        let is_named = |value: &Value| {
            let leads_to = |name: &String, own: &str| {
                name == own || own.ends_with('/') && name.starts_with(own)
            };
            !named.is_empty() && {
                let own = fold(value.name);
                named.iter().any(|name| leads_to(name, &own))
            }
        };
        let always: Vec<_> = values
            .extract_if(.., |value| {
                places.contains_key(value.name) || is_named(value)
            })
            .collect();
        values.retain(|value| value.matches > 0);
        let others = values.len();
        let rank = |value: &Value| {
            let place = places.get(value.name).copied().unwrap_or(usize::MAX);
            (place, Reverse((value.matches, value.total)))
        };
        let room = match held.is_some() && !level.grows {
            true => 0,
            false => level.most.saturating_sub(always.len()),
        };
        let listed = [always, best(values, room, rank)].concat();
        let listed = best(listed, usize::MAX, rank);

        let open = |options: &[ListOptions; List::ALL.len()], name: &str| {
            let mut open = options[list as usize].open.iter();
            open.find(|open| open.0 == name).map(|open| open.1)
        };
        let inside = |name: &str| {
            let more = open(&showing.lists, name)?;
            let place = places.get(name);
            let level = Level {
                list,
                values: paths_in(results, name),
                most: more + 8,
                held: place.and_then(|&place| held?.values[place].inside.as_ref()),
                grows: open(&self.options, name) != Some(more),
            };
            Some(self.level(results, showing, level))
        };
        let value = |value: &Value| FacetValue {
            name: value.name.into(),
            count: Some(value.matches as usize),
            colour: value.colour,
            inside: inside(value.name),
        };
        FacetList {
            values: listed.iter().map(value).collect(),
            unlisted: others.saturating_sub(room),
            distinct: 0,
        }
    }
}

/// The values whose folded names hold `part`, and that have at least `fewest_matches`. Of paths, it
/// gives only the top folders.
pub fn values<'a>(
    results: Results<'a>,
    list: List,
    part: &str,
    fewest_matches: u32,
) -> Vec<Value<'a>> {
    let (words, counts) = (&results.store.words, &results.search.counts);
    let (palette, totals) = (&results.timeline.palette, &results.timeline.totals);
    let wanted = (part, fewest_matches);
    let as_tag = |tag, value| Value {
        name: palette.name(results.store, tag),
        colour: Some(palette.colour(tag)),
        ..value
    };
    match list {
        List::Tags => counted(&words.tags, &palette.totals, &counts.tags, wanted)
            .map(|(tag, value)| as_tag(tag, value))
            .collect(),
        List::Authors => counted(&words.authors, &totals.authors, &counts.authors, wanted)
            .map(|(_, value)| value)
            .collect(),
        List::Paths => counted(&words.folders, &totals.folders, &counts.folders, wanted)
            .map(|(_, value)| value)
            .collect(),
        List::Releases => Vec::new(),
    }
}

fn chosen_name(list: List, term: &Term) -> Option<&str> {
    match (list, term) {
        (List::Tags, Term::Tag(name))
        | (List::Authors, Term::Author(name))
        | (List::Paths, Term::PathPrefix(name) | Term::Path(name)) => Some(name),
        _ => None,
    }
}

fn counted<'a, Id: Idx>(
    names: &'a Names<Id>,
    totals: &'a IndexVec<Id, u32>,
    matches: &'a IndexVec<Id, u32>,
    (part, fewest_matches): (&str, u32),
) -> impl Iterator<Item = (Id, Value<'a>)> {
    let matches = |id: Id| matches.raw.get(id.index()).copied().unwrap_or(0);
    let fits = move |&(id, &total): &(Id, &u32)| {
        matches(id) >= fewest_matches
            && total > 0
            && (part.is_empty() || names.folded(id).contains(part))
    };
    totals
        .iter_enumerated()
        .filter(fits)
        .map(move |(id, &total)| {
            let value = Value {
                name: names.get(id),
                total,
                matches: matches(id),
                colour: None,
            };
            (id, value)
        })
}
