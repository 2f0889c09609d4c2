//! Stores what `read` finds in a file, and keeps the loaded files in order: each once, each under
//! a name of its own, and a fuller copy in place of a poorer one.

use std::borrow::Cow;

use analysis::message::mentions_llvm_trackers;
use foldhash::HashMap;
use import::{ReadAs, Refusal};
use model::{Commit, Correction, FileRef, Notice, Origin, Problem, Severity, SourceId, counted};
use protocol::{Incoming, link::Link};

use super::Library;
use crate::{
    read::{Ending, FileReader, limits},
    saved::Part,
    store::{Describer, Store},
};

/// A file on its way into the store.
pub struct Load {
    reader: FileReader,
    storer: Storer,
    /// Where its sources start in the store. A saved file has several.
    first_source: SourceId,
    provenance: Provenance,
}

/// Where a file's bytes come from.
#[derive(Clone, PartialEq)]
pub enum Provenance {
    /// The user, or a URL.
    Outside(ReadAs),
    /// A `git log` that we ran ourselves.
    Git,
    /// A link, whose view has these corrections.
    Link(Vec<Correction>),
    /// The browser's storage. The file takes the name that it is loaded under, and not the one inside it.
    Storage,
}

/// Puts a file's parts into the store.
struct Storer {
    describer: Describer,
    mentions_llvm: bool,
    /// The memory that is left for diffs.
    diff_room: usize,
    diffs_left_out: usize,
}

#[derive(Default)]
pub struct Loaded {
    /// The files that it added. A saved file can add several.
    pub added: Vec<FileRef>,
    pub notices: Vec<Notice>,
    pub was_saved_file: bool,
    /// The view and marks that a saved file held.
    pub link: Option<Link>,
    /// The console's text, if the file is a mail about a failed build.
    pub failure: Option<String>,
    /// Why nothing was taken from the file. The last notice says so in words.
    pub refusal: Option<Refusal>,
}

impl Load {
    /// Call it before the first bytes are fed.
    pub fn comes_from(&mut self, provenance: Provenance) {
        let read_as = &mut self.reader.intake.options.read_as;
        match &provenance {
            Provenance::Outside(chosen) => *read_as = *chosen,
            // It has been read before, perhaps only because the user insisted.
            Provenance::Storage => *read_as = ReadAs::DetectedOrMessages,
            Provenance::Link(corrections) => self.reader.came_with(corrections),
            Provenance::Git => {}
        }
        self.provenance = provenance;
    }

    #[cfg(test)]
    pub fn limit_diffs_to(&mut self, bytes: usize) {
        self.storer.diff_room = bytes;
    }
}

impl Library {
    /// `size` is 0 if it isn't known. The library is busy from now on, since more files may follow.
    pub fn begin(&mut self, incoming: Incoming, size: u64) -> Load {
        self.is_busy = true;
        let mut reader = FileReader::new(incoming, size);
        reader.intake.options.most_commits = limits::MOST_COMMITS.saturating_sub(self.store.len());
        Load {
            reader,
            storer: Storer {
                describer: Describer::default(),
                mentions_llvm: false,
                diff_room: limits::DIFF_MEMORY.saturating_sub(self.store.diff_bytes()),
                diffs_left_out: 0,
            },
            first_source: self.store.sources.next_idx(),
            provenance: Provenance::Outside(ReadAs::Detected),
        }
    }

    pub fn feed(&mut self, load: &mut Load, bytes: &[u8]) -> Result<(), Refusal> {
        let (store, storer) = (&mut self.store, &mut load.storer);
        load.reader
            .push(bytes, &mut |part| storer.take(part, store))?;
        if let Some(format) = load.reader.intake.format() {
            format.clone_into(&mut store.sources[load.first_source].format);
        }
        Ok(())
    }

    /// Ends the load as `reading` went. After an error the store holds nothing of the file.
    pub fn finish(&mut self, mut load: Load, reading: Result<(), Refusal>) -> Loaded {
        let (Incoming { name, url }, first) = (load.reader.incoming.clone(), load.first_source);
        let (store, storer) = (&mut self.store, &mut load.storer);
        let ending =
            reading.and_then(|()| load.reader.finish(&mut |part| storer.take(part, store)));
        store.seal();
        let mut loaded = Loaded::default();
        let left_out = storer.report().filter(|_| ending.is_ok());
        loaded
            .notices
            .extend(left_out.map(|problem| problem.about(&name)));
        match ending {
            Err(refusal) => {
                self.remove_from(first);
                loaded
                    .notices
                    .push(Problem::from(refusal.clone()).about(name));
                loaded.refusal = Some(refusal);
                return loaded;
            }
            Ok(Ending::Saved(link)) => {
                (loaded.was_saved_file, loaded.link) = (true, link.map(|link| *link));
                for source in &mut store.sources.raw[first.index()..] {
                    source.fullness.origin = match load.provenance {
                        Provenance::Link(_) | Provenance::Storage => Origin::Link,
                        _ => Origin::SavedFile,
                    };
                }
                if let [only] = &mut store.sources.raw[first.index()..] {
                    // With no view or marks in it, as on a site, its URL gives just what a file's would.
                    only.url = url.filter(|_| loaded.link.is_none());
                    if load.provenance == Provenance::Storage {
                        only.name = name;
                    }
                }
            }
            Ok(Ending::Changes {
                whole_fingerprint,
                summary,
            }) => {
                let source = &mut store.sources[first];
                source.fingerprint.whole = whole_fingerprint;
                source.fullness.origin = Origin::Original;
                source.is_from_git = load.provenance == Provenance::Git;
                source.format = summary.format.name.into();
                source.guessed_boundaries = summary.format.guesses_boundaries();
                source.direction = summary.direction;
                source.build_starts = summary.build_starts;
                loaded.failure = summary.failure;
                source.mentions_llvm = storer.mentions_llvm;
                for problem in summary.problems {
                    match problem.severity {
                        Severity::Warning => source.warnings.push(problem),
                        _ => loaded.notices.push(problem.about(&name)),
                    }
                }
            }
        }
        self.admit(first, &mut loaded);
        loaded
    }

    /// Loads a file that is in memory. The library stays busy, as after any load.
    pub fn load_whole(&mut self, name: &str, bytes: &[u8]) -> Loaded {
        let mut load = self.begin(Incoming::named(name), bytes.len() as u64);
        let reading = self.feed(&mut load, bytes);
        self.finish(load, reading)
    }

    /// Finds each new file its position and its name, or leaves it out if it adds nothing.
    fn admit(&mut self, first: SourceId, loaded: &mut Loaded) {
        let (store, roster) = (&mut self.store, &mut self.roster);
        roster.catch_up(store, first);
        // Each file that is left out, and the one that takes its position.
        let mut left_out = HashMap::<SourceId, Option<SourceId>>::default();
        for new in (first.index()..store.sources.len()).map(SourceId::new) {
            if roster.makes_needless(new, store) {
                let notice = Problem::new(Severity::Info, "It is already loaded.");
                let notice = notice.about(&store.sources[new].name);
                loaded
                    .notices
                    .extend((!loaded.was_saved_file).then_some(notice));
                left_out.insert(new, None);
                continue;
            }
            let outdone = roster.outdone_by(new, store, |old| left_out.contains_key(&old));
            for &old in &outdone {
                roster.names.release(&store.sources[old].name);
                left_out.insert(old, None);
            }
            if let Some(&highest_up) = outdone.iter().min() {
                left_out.extend([(highest_up, Some(new)), (new, None)]);
            }
            store.sources[new].name = roster.names.take_unique(&store.sources[new].name);

            let source = &store.sources[new];
            let warnings = source.warnings.iter().cloned();
            loaded
                .notices
                .extend(warnings.map(|warning| warning.about(&source.name)));
            loaded.added.push(source.file());
        }
        if loaded.added.is_empty() {
            return self.remove_from(first);
        }
        if !left_out.is_empty() {
            let in_position = |file| left_out.get(&file).copied().unwrap_or(Some(file));
            let order: Vec<_> = store.sources.indices().filter_map(in_position).collect();
            self.arrange(&order);
        }
        self.files.advance();
    }
}

impl Storer {
    fn take(&mut self, part: Part, store: &mut Store) -> Result<(), Problem> {
        match part {
            Part::File(source) => _ = store.begin(*source),
            Part::Commit(commit, in_whole_list) => {
                if let Some(source) = store.sources.last_mut() {
                    source.fullness.diffs += usize::from(commit.diff.is_some());
                }
                let commit = self.within_memory(commit);
                store.push(&self.describer.describe(&commit));
                self.mentions_llvm =
                    self.mentions_llvm || mentions_llvm_trackers(self.describer.folded());
                if let Some(source) = store
                    .sources
                    .last_mut()
                    .filter(|source| source.excerpt.is_some())
                {
                    source.known_kinds.push(in_whole_list);
                }
            }
        }
        limits::check_total(store.len(), store.bytes())
    }

    /// Once one diff doesn't fit, no later one is kept, so that it is plain which commits lack theirs.
    fn within_memory<'a>(&mut self, commit: &'a Commit<'a>) -> Cow<'a, Commit<'a>> {
        match self
            .diff_room
            .checked_sub(commit.diff.as_ref().map_or(0, |diff| diff.bytes()))
        {
            Some(room) => {
                self.diff_room = room;
                Cow::Borrowed(commit)
            }
            None => {
                (self.diff_room, self.diffs_left_out) = (0, self.diffs_left_out + 1);
                Cow::Owned(Commit {
                    diff: None,
                    ..commit.clone()
                })
            }
        }
    }

    fn report(&self) -> Option<Problem> {
        let cause = format!(
            "The memory for diffs is full, so it was loaded without its last {}. Their commits are \
            all there, but diff: can't find them. For the diffs, load a shorter range.",
            counted(self.diffs_left_out, "diff")
        );
        (self.diffs_left_out > 0).then(|| Problem::new(Severity::Warning, cause))
    }
}
