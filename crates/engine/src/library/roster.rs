//! An index of the loaded files by name and by content. It says whether a new file repeats or
//! replaces one, without comparing it with them all.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use model::{Fingerprint, Fullness, SourceId};

use crate::store::{Source, Store};

/// It knows files by their ids and names, so it starts afresh when one is moved, removed or renamed.
#[derive(Default)]
pub struct Roster {
    /// The first file that it doesn't know yet.
    next: SourceId,
    pub names: FileNames,
    /// By content and name. A file such as `a.txt (2)` is also listed under `a.txt`.
    namesakes: HashMap<(Fingerprint, String), Vec<SourceId>>,
    /// By the fingerprint's head of the file that they were taken from.
    excerpts: HashMap<u64, Vec<SourceId>>,
    /// By content, the poorest first.
    copies: HashMap<Fingerprint, BTreeSet<(Fullness, SourceId)>>,
}

impl Roster {
    /// Adds the files before `end` to the index.
    pub fn catch_up(&mut self, store: &Store, end: SourceId) {
        for id in (self.next.index()..end.index()).map(SourceId::new) {
            let source = &store.sources[id];
            let (name, content) = (&source.name, source.fingerprint);
            self.names.take(name);
            let stems = name.match_indices(" (").map(|(at, _)| &name[..at]);
            for name in stems.take(MOST_BRACKETS).chain([&name[..]]) {
                let namesakes = self.namesakes.entry((content, name.into()));
                namesakes.or_default().push(id);
            }
            if source.excerpt.is_some() {
                self.excerpts.entry(content.head).or_default().push(id);
            }
            self.copies
                .entry(content)
                .or_default()
                .insert((source.fullness, id));
        }
        self.next = end;
    }

    /// Whether a known file is the whole of which the new one is an excerpt, or is the same file
    /// under the same name and at least as full.
    pub fn makes_needless(&self, new: SourceId, store: &Store) -> bool {
        let source = &store.sources[new];
        let mut wholes = (source.excerpt.iter())
            .flat_map(|_| store.sources_like(new))
            .filter(|&old| old < self.next && store.sources[old].excerpt.is_none());
        let is_as_full = |old: SourceId| store.sources[old].fullness >= source.fullness;
        wholes.next().is_some() || self.namesakes_of(source).any(is_as_full)
    }

    /// The known files that the new one replaces: its excerpts, and one poorer copy of it. A copy
    /// with the same name is preferred, but any will do, since a link shortens names.
    pub fn outdone_by(
        &self,
        new: SourceId,
        store: &Store,
        is_gone: impl Fn(SourceId) -> bool,
    ) -> Vec<SourceId> {
        let source = &store.sources[new];
        let excerpts = self
            .excerpts
            .get(&source.fingerprint.head)
            .filter(|_| source.excerpt.is_none());
        let copies = self.copies.get(&source.fingerprint).into_iter().flatten();
        let poorer = copies
            .take_while(|(fullness, _)| *fullness < source.fullness)
            .map(|&(_, old)| old);
        let copy = self
            .namesakes_of(source)
            .chain(poorer)
            .find(|&old| !is_gone(old));
        let excerpts = excerpts.into_iter().flatten().copied();
        excerpts.filter(|&old| !is_gone(old)).chain(copy).collect()
    }

    fn namesakes_of(&self, source: &Source) -> impl Iterator<Item = SourceId> {
        let key = (source.fingerprint, source.name.clone());
        self.namesakes.get(&key).into_iter().flatten().copied()
    }
}

/// A name is listed once for each ` (` in it, and a link can carry any name, so there is a limit.
const MOST_BRACKETS: usize = 8;

/// The names that are taken. `file:` tells files apart by name, and every Jenkins build's is `changelog.xml`.
#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// For each name, the numbers that stand after it in others, as in `changelog.xml (2)`.
    numbers: HashMap<String, BTreeSet<u32>>,
}

impl FileNames {
    /// Takes the name or, if it isn't free, the name with a number after it.
    pub fn take_unique(&mut self, name: &str) -> String {
        let highest = || self.numbers.get(name).and_then(BTreeSet::last);
        let unique = match self.taken.contains(name) {
            true => format!("{name} ({})", highest().unwrap_or(&1).saturating_add(1)),
            false => name.into(),
        };
        self.take(&unique);
        unique
    }

    pub fn take(&mut self, name: &str) {
        self.taken.insert(name.into());
        if let Some((stem, number)) = numbered(name) {
            self.numbers.entry(stem.into()).or_default().insert(number);
        }
    }

    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
        if let Some((stem, number)) = numbered(name) {
            self.numbers.entry(stem.into()).or_default().remove(&number);
        }
    }
}

fn numbered(name: &str) -> Option<(&str, u32)> {
    let (stem, number) = name.strip_suffix(')')?.rsplit_once(" (")?;
    Some((stem, number.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::FileNames;

    #[test]
    fn a_name_that_is_taken_gets_the_number_after_the_highest() {
        let mut names = FileNames::default();
        let given =
            ["a", "a", "a (7)", "a", "a (2)", "b (2)", "b"].map(|name| names.take_unique(name));
        assert_eq!(
            given,
            ["a", "a (2)", "a (7)", "a (8)", "a (2) (2)", "b (2)", "b"]
        );
        names.release("a (8)");
        assert_eq!(names.take_unique("a"), "a (8)");
    }
}
