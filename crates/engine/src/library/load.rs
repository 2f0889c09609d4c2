//! Stores what the intake finds in a file, and keeps the loaded files in order: each once, each under
//! a name of its own, and a fuller copy in place of a poorer one.

use foldhash::HashMap;
use import::{Ending, Found, Intake, ReadAs, Refusal, limits::MOST_COMMITS};
use model::{Correction, FileRef, Kinds, Notice, Origin, Problem, Severity, SourceId};
use protocol::{Incoming, link::Link};

use super::{Library, storer::Storer};
use crate::{
    saved::{self, Part},
    store::{Source, Store},
};

/// A file on its way into the store.
pub struct Load {
    intake: Intake,
    receiver: Receiver,
    /// Where its sources start in the store. A saved file has several.
    first_source: SourceId,
    provenance: Provenance,
}

/// Takes what comes out of the intake.
struct Receiver {
    incoming: Incoming,
    /// It is given text only if the file turns out to be a saved one.
    saved: saved::Reader,
    storer: Storer,
}

/// Where a file's bytes come from.
#[derive(Clone, PartialEq)]
pub enum Provenance {
    /// The user, or a URL.
    Outside,
    /// The user, who has said how to read the file.
    Insisted(ReadAs),
    /// A `git log` that we ran ourselves.
    Git,
    /// A link, whose view has these corrections.
    Link(Vec<Correction>),
    /// The browser's storage. The file takes the name that it is loaded under, and not the one inside it.
    Storage,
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

#[cfg(test)]
impl Load {
    pub fn limit_diffs_to(&mut self, bytes: usize) {
        self.receiver.storer.diff_room = bytes;
    }
}

impl Receiver {
    fn take(&mut self, found: Found, store: &mut Store) -> Result<(), Problem> {
        let sink = &mut |part: Part| self.storer.take(part, store);
        match found {
            Found::List { fingerprint_head } => {
                let mut source = Box::<Source>::default();
                Incoming {
                    name: source.name,
                    url: source.url,
                } = self.incoming.clone();
                source.fingerprint.head = fingerprint_head;
                sink(Part::File(source))
            }
            Found::Commit(commit) => sink(Part::Commit(commit, Kinds::default())),
            Found::SavedText(text) => Ok(self.saved.push(text, sink)?),
        }
    }
}

impl Library {
    /// `size` is 0 if it isn't known. The library is busy from now on, since more files may follow.
    pub fn begin(&mut self, incoming: Incoming, size: u64, provenance: Provenance) -> Load {
        self.is_busy = true;
        let read_as = match provenance {
            Provenance::Insisted(chosen) => chosen,
            // It has been read before, perhaps only because the user insisted.
            Provenance::Storage => ReadAs::DetectedOrMessages,
            _ => ReadAs::Detected,
        };
        let mut intake = Intake::new(size, read_as);
        intake.options.most_commits = MOST_COMMITS.saturating_sub(self.store.len());
        let saved = match &provenance {
            Provenance::Link(corrections) => saved::Reader::new(corrections.clone()),
            _ => saved::Reader::default(),
        };
        Load {
            intake,
            receiver: Receiver {
                incoming,
                saved,
                storer: Storer::new(&self.store),
            },
            first_source: self.store.sources.next_idx(),
            provenance,
        }
    }

    pub fn feed(&mut self, load: &mut Load, bytes: &[u8]) -> Result<(), Refusal> {
        let (store, receiver) = (&mut self.store, &mut load.receiver);
        (load.intake).push(bytes, &mut |found| receiver.take(found, store))?;
        if let Some(format) = load.intake.format() {
            format.clone_into(&mut store.sources[load.first_source].format);
        }
        Ok(())
    }

    /// Ends the load as `reading` went. After an error the store holds nothing of the file.
    pub fn finish(&mut self, load: Load, reading: Result<(), Refusal>) -> Loaded {
        let (store, mut receiver, first) = (&mut self.store, load.receiver, load.first_source);
        let mut ending =
            reading.and_then(|()| (load.intake).finish(&mut |found| receiver.take(found, store)));
        store.seal();
        let (Incoming { name, url }, storer) = (receiver.incoming, receiver.storer);
        let mut loaded = Loaded::default();
        if let Ok(Ending::Saved { is_damaged }) = ending {
            match receiver.saved.finish(is_damaged) {
                Ok(link) => loaded.link = link,
                Err(error) => ending = Err(Problem::from(error).into()),
            }
        }
        if let Some(left_out) = storer.report().filter(|_| ending.is_ok()) {
            loaded.notices.push(left_out.about(&name));
        }
        match ending {
            Err(refusal) => {
                self.remove_from(first);
                let problem = Problem::from(refusal.clone());
                loaded.notices.push(problem.about(name));
                loaded.refusal = Some(refusal);
                return loaded;
            }
            Ok(Ending::Log(_)) => unreachable!("nothing is loaded as a log"),
            Ok(Ending::Saved { .. }) => {
                loaded.was_saved_file = true;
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
            Ok(Ending::List {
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
                        _ => source.remarks.push(problem),
                    }
                }
                let remarks = source.remarks.iter().cloned();
                loaded.notices.extend(remarks.map(|it| it.about(&name)));
            }
        }
        self.admit(first, &mut loaded);
        loaded
    }

    /// Loads a file that is in memory. The library stays busy, as after any load.
    pub(crate) fn load_whole(&mut self, name: &str, bytes: &[u8]) -> Loaded {
        let size = bytes.len() as u64;
        let mut load = self.begin(Incoming::named(name), size, Provenance::Outside);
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
                if !loaded.was_saved_file {
                    let problem = Problem::new(Severity::Info, "It is already loaded.");
                    loaded.notices.push(problem.about(&store.sources[new].name));
                }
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
            for warning in &source.warnings {
                loaded.notices.push(warning.clone().about(&source.name));
            }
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
