//! Decides which heading each item goes under: its sort of change where it says that, and otherwise
//! its component. Rare components are gathered, so that the headings stay few.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;
use model::{
    Aside, Choice, fold,
    text::{AnyOf, is_among},
};

use super::change::Change;

/// A component with fewer items than this gets no heading.
const FEWEST_ITEMS: usize = 3;

/// In the order of the notes: what users notice comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    Breaking,
    Features,
    Fixes,
    Performance,
    Reverts,
    Component { folded: String, name: String },
    Other,
    Documentation,
    Refactoring,
    Build,
    Tests,
    Maintenance,
    SetApart(Aside),
}

impl Heading {
    pub fn name(&self) -> &str {
        match self {
            Self::Breaking => "Breaking changes",
            Self::Features => "Features",
            Self::Fixes => "Fixes",
            Self::Performance => "Performance",
            Self::Reverts => "Reverts",
            Self::Component { name, .. } => name,
            Self::Other => "Other changes",
            Self::Documentation => "Documentation",
            Self::Refactoring => "Refactoring",
            Self::Build => "Build and CI",
            Self::Tests => "Tests",
            Self::Maintenance => "Maintenance",
            Self::SetApart(aside) => Aside::ALL
                .iter()
                .find(|row| row.0 == *aside)
                .map_or("", |row| row.2),
        }
    }

    /// The item's tags that the heading doesn't already say.
    pub fn scope_of(&self, item: &Change) -> String {
        let is_said = |tag: &String| match (self, of_type(&fold(tag), true)) {
            (Self::Component { folded, .. }, _) => fold(tag) == *folded,
            (
                Self::Breaking,
                Some(Self::Features | Self::Fixes | Self::Refactoring | Self::Maintenance),
            ) => true,
            (_, sort) => sort.as_ref() == Some(self),
        };
        let said = usize::from(item.tags.first().is_some_and(is_said));
        let is_label = |tag: &&String| *self == Self::Breaking && fold(tag).starts_with("breaking");
        let rest: Vec<_> = item.tags[said..]
            .iter()
            .filter(|tag| !is_label(tag))
            .map(String::as_str)
            .collect();
        rest.join(", ")
    }
}

/// The heading for a tag that names a sort of change. In a project that doesn't use Conventional
/// Commits, `perf:` and `style:` may be components.
fn of_type(tag: &str, is_conventional: bool) -> Option<Heading> {
    Some(match tag {
        "feat" | "feature" => Heading::Features,
        "fix" | "fixes" | "bugfix" | "hotfix" => Heading::Fixes,
        "doc" | "docs" | "documentation" => Heading::Documentation,
        "test" | "tests" => Heading::Tests,
        "build" | "ci" => Heading::Build,
        "refactor" => Heading::Refactoring,
        "chore" => Heading::Maintenance,
        "perf" if is_conventional => Heading::Performance,
        "style" if is_conventional => Heading::Maintenance,
        _ => return None,
    })
}

/// A subject with no tag may still say what it is, by its verb. A topic's title may be a sentence
/// such as "A crash has been fixed", with the verb further on.
fn of_words(folded: &str) -> Option<Heading> {
    let words = folded.split(|letter: char| !letter.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty());
    let mentions = |wanted: &str| words.clone().any(|word| is_among(wanted, word));
    if mentions("flaky") || words.clone().any(|word| word.starts_with("test")) {
        return Some(Heading::Tests);
    }
    if mentions("doc docs docfix documentation readme contributing typo typos typofix") {
        return Some(Heading::Documentation);
    }
    if mentions("ci") {
        return Some(Heading::Build);
    }
    if folded.contains_any(&["been corrected", "been fixed"]) {
        return Some(Heading::Fixes);
    }
    if mentions("learned learns taught")
        || folded.contains_any(&[
            "been added",
            "new command",
            "new subcommand",
            "new configuration",
        ])
    {
        return Some(Heading::Features);
    }
    if mentions("optimized optimised") {
        return Some(Heading::Performance);
    }
    if folded.starts_with_any(&["code clean", "code simplif", "code refactor"]) {
        return Some(Heading::Refactoring);
    }
    match words.next()? {
        "fix" | "fixes" | "fixed" => Some(Heading::Fixes),
        "add" | "adds" | "added" if words.next() == Some("missing") => Some(Heading::Fixes),
        "add" | "adds" | "added" | "implement" | "introduce" | "support" => Some(Heading::Features),
        "optimize" | "optimise" => Some(Heading::Performance),
        "refactor" => Some(Heading::Refactoring),
        _ => None,
    }
}

/// A branch may be named for its sort of change, as `feature/coupons` and `ab/cart-fix` are.
fn of_branch(branch: &str) -> Option<Heading> {
    let folded = fold(branch);
    let sorts = folded
        .split(['/', '-', '_'])
        .filter_map(|word| of_type(word, false));
    // A fix to the tests or the manual belongs with those, and they come later in the order.
    sorts.max()
}

/// Whether its first tag is one such as `feat` or `docs`, and not a component.
pub fn states_its_type(item: &Change) -> bool {
    (item.tags.first()).is_some_and(|tag| of_type(&fold(tag), false).is_some())
}

fn stated(item: &Change, is_conventional: bool) -> Option<Heading> {
    match (item.aside, item.tags.first()) {
        (Some(aside), _) => Some(Heading::SetApart(aside)),
        _ if item.is_breaking => Some(Heading::Breaking),
        _ if item.is_revert => Some(Heading::Reverts),
        (_, Some(tag)) => of_type(&fold(tag), is_conventional),
        (_, None) => of_words(&item.folded_words)
            .or_else(|| of_branch(item.branch.as_deref()?))
            .or_else(|| of_type(&fold(item.commits_tag.as_ref()?), is_conventional)),
    }
}

/// There are at most `most` headings, unless the sorts of change alone need more.
pub fn arrange(items: Vec<Change>, most: usize) -> BTreeMap<Heading, Vec<Change>> {
    let is_typed = |item: &&Change| {
        item.tags
            .first()
            .is_some_and(|tag| matches!(&*fold(tag), "feat" | "fix" | "chore"))
    };
    let is_conventional = items.iter().filter(is_typed).count() * 4 >= items.len();
    let (mut sections, mut rest) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for item in items {
        match stated(&item, is_conventional) {
            Some(heading) => sections.entry(heading).or_default().push(item),
            None => rest.push(item),
        }
    }
    let room = most.saturating_sub(sections.len() + 1);
    // Large components get their headings first, then large folders, and then smaller components.
    let large = (rest.len() / (2 * room.max(1))).max(FEWEST_ITEMS);
    let mut components = Components {
        room,
        sections: BTreeMap::new(),
        rest,
    };
    components.take(component, large);
    components.take(|item| item.folder.as_deref(), large);
    components.take(component, FEWEST_ITEMS);
    for (folded, (name, items)) in components.sections {
        // Where a family has one member, the heading is that member's whole name.
        let only_tag = items[0].tags.first().filter(|&tag| {
            fold(family(tag)) == folded && items.iter().all(|item| item.tags.first() == Some(tag))
        });
        let name = only_tag.cloned().unwrap_or(name);
        let heading = of_type(&folded, false).unwrap_or(Heading::Component {
            folded: fold(&name),
            name,
        });
        sections.entry(heading).or_default().extend(items);
    }
    if !components.rest.is_empty() {
        sections.insert(Heading::Other, components.rest);
    }
    sections
}

fn component(item: &Change) -> Option<&str> {
    let is_vague = |tag: &&String| {
        matches!(
            &*fold(tag),
            "various" | "misc" | "minor" | "all" | "treewide"
        )
    };
    item.tags
        .iter()
        .chain(&item.commits_tag)
        .find(|tag| !is_vague(tag))
        .map(|tag| family(tag))
}

/// `vo_gpu`, `vo_drm` and `vo.c` are of the family `vo`, as `test1234` is of `test`.
fn family(tag: &str) -> &str {
    let first = tag.split(['_', '.']).next().unwrap_or(tag);
    let stem = first.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_numbered_test = stem.eq_ignore_ascii_case("test");
    match if is_numbered_test { stem } else { first } {
        name if name.len() >= 2 && name.contains(char::is_alphabetic) => name,
        _ => tag,
    }
}

struct Components {
    room: usize,
    /// By folded name: the name as it is written, and the items.
    sections: BTreeMap<String, (String, Vec<Change>)>,
    rest: Vec<Change>,
}

impl Components {
    /// Gives a heading to the commonest names among the items that have none yet.
    fn take(&mut self, name_of: impl Fn(&Change) -> Option<&str>, fewest: usize) {
        let mut counts = HashMap::<String, (usize, &str)>::default();
        for name in self.rest.iter().filter_map(&name_of) {
            counts.entry(fold(name)).or_insert((0, name)).0 += 1;
        }
        let mut counts: Vec<_> = counts
            .into_iter()
            .filter(|(_, (count, _))| *count >= fewest)
            .collect();
        counts.sort_by_key(|(folded, (count, _))| (Reverse(*count), folded.clone()));
        for (folded, (_, name)) in counts {
            if self.sections.len() < self.room {
                self.sections
                    .entry(folded)
                    .or_insert((name.to_owned(), Vec::new()));
            }
        }
        for item in std::mem::take(&mut self.rest) {
            match name_of(&item).and_then(|name| self.sections.get_mut(&fold(name))) {
                Some((_, items)) => items.push(item),
                None => self.rest.push(item),
            }
        }
    }
}
