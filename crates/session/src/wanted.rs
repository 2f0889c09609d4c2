//! The files that the open link asks for. However they come, and under whatever names, they are
//! given the link's names and order, since its view depends on both.

use engine::{FileNames, Library, Source};
use foldhash::{HashMap, HashSet};
use index_vec::IndexSlice;
use model::{FileRef, Fingerprint, Notice, Problem, Severity, SourceId};
use protocol::Missing;

type Sources = IndexSlice<SourceId, [Source]>;

#[derive(Default)]
pub struct Wanted {
    /// Empty once they are all loaded.
    pub files: Vec<FileRef>,
    pub urls: Vec<String>,
    pub is_first_visit: bool,
}

impl Wanted {
    pub fn missing(&self, sources: &Sources) -> Option<Missing> {
        let pairs = self.files.iter().zip(self.pair(sources));
        let files: Vec<_> = pairs
            .filter(|(_, source)| source.is_none())
            .map(|(file, _)| file.clone())
            .collect();
        (!files.is_empty()).then(|| Missing {
            files,
            of: self.files.clone(),
        })
    }

    /// For each wanted file, the loaded one that has its content. Of two copies, it is the one that
    /// also has its name.
    fn pair(&self, sources: &Sources) -> Vec<Option<SourceId>> {
        let mut free: HashMap<Fingerprint, Vec<SourceId>> = HashMap::default();
        for (id, source) in sources.iter_enumerated().filter(|_| !self.files.is_empty()) {
            free.entry(source.fingerprint).or_default().push(id);
        }
        let mut pairs = vec![None; self.files.len()];
        for needs_name in [true, false] {
            let all = self.files.iter().zip(&mut pairs);
            for (file, pair) in all.filter(|(_, pair)| pair.is_none()) {
                let Some(copies) = free.get_mut(&file.fingerprint) else {
                    continue;
                };
                let found = copies
                    .iter()
                    .position(|&id| !needs_name || sources[id].name == file.name);
                *pair = found.map(|position| copies.remove(position));
            }
        }
        pairs
    }

    /// Takes out the loaded files that the link doesn't ask for.
    pub fn remove_others(&self, library: &mut Library) {
        let paired: HashSet<_> = self.pair(library.sources()).into_iter().flatten().collect();
        library.retain(|id, source| paired.contains(&id) || self.url_position(source).is_some());
        self.rename(library);
    }

    /// Gives the link's files its names and its order. Any others go after them.
    pub fn line_up(&mut self, library: &mut Library) {
        self.rename(library);
        let pairs = self.pair(library.sources());
        let paired: HashSet<_> = pairs.iter().flatten().copied().collect();
        let others = library
            .sources()
            .indices()
            .filter(|id| !paired.contains(id));
        let order: Vec<_> = pairs.iter().flatten().copied().chain(others).collect();
        library.arrange(&order);
        if !pairs.contains(&None) {
            self.files.clear();
        }
    }

    fn rename(&self, library: &mut Library) {
        let pairs = self.pair(library.sources());
        let names: HashMap<_, _> = (self.files.iter().zip(pairs))
            .filter_map(|(file, source)| Some((source?, file.name.as_str())))
            .collect();
        let taken: HashSet<_> = names.values().copied().collect();
        let mut in_use = FileNames::default();
        let loaded = library.sources().iter().map(|source| source.name.as_str());
        loaded
            .chain(taken.iter().copied())
            .for_each(|name| in_use.take(name));
        for id in library.sources().indices() {
            let own = &library.sources()[id].name;
            let name = match names.get(&id) {
                Some(&name) => name.to_owned(),
                None if taken.contains(own.as_str()) => in_use.take_unique(own),
                None => continue,
            };
            library.rename(id, &name);
        }
    }

    /// Files from URLs come in the order in which their hosts were approved, which may not be the link's.
    pub fn order_by_url(&self, library: &mut Library) {
        let mut order: Vec<_> = library.sources().indices().collect();
        order.sort_by_key(|&id| self.url_position(&library.sources()[id]));
        library.arrange(&order);
    }

    fn url_position(&self, source: &Source) -> Option<usize> {
        self.urls
            .iter()
            .position(|url| Some(url) == source.url.as_ref())
    }

    /// Takes the files that the user has just added, each with whether it came in a saved file, as
    /// the answer to what is missing. One that is not the link's may still stand in for one that is.
    pub fn take_in<'a>(
        &mut self,
        added: impl Iterator<Item = (&'a FileRef, bool)> + Clone,
        library: &mut Library,
    ) -> Vec<Notice> {
        let links_own: HashSet<_> = self.files.iter().map(|file| file.fingerprint).collect();
        let is_links_own = |file: &FileRef| links_own.contains(&file.fingerprint);
        let saved_file_fits = added
            .clone()
            .any(|(file, is_saved)| is_saved && is_links_own(file));
        let mut missing = self.missing(library.sources()).unwrap_or_default().files;
        let (mut notices, mut unneeded) = (Vec::new(), HashSet::default());
        for (stranger, is_saved) in added.filter(|(file, _)| !is_links_own(file)) {
            if is_saved && saved_file_fits {
                let cause = "It is in the saved file but not in the link, so it was left out.";
                notices.push(Problem::new(Severity::Info, cause).about(&stranger.name));
                unneeded.insert(stranger.clone());
            } else if !missing.is_empty() {
                notices.push(self.stand_in(stranger, &mut missing));
            }
        }
        library.retain(|_, source| !unneeded.contains(&source.file()));
        self.line_up(library);
        notices
    }

    /// A file that the link doesn't name replaces the missing file of its name, or else the only missing one.
    fn stand_in(&mut self, stranger: &FileRef, missing: &mut Vec<FileRef>) -> Notice {
        let namesake = missing.iter().position(|file| file.name == stranger.name);
        let replaced = namesake
            .or((missing.len() == 1).then_some(0))
            .map(|position| missing.remove(position));
        let which = replaced
            .as_ref()
            .map_or("those".into(), |file| format!("the {}", file.name));
        let is_replaced = |file: &&mut FileRef| Some(&**file) == replaced.as_ref();
        if let Some(file) = self.files.iter_mut().find(is_replaced) {
            file.clone_from(stranger);
        }
        let cause = format!(
            "This is a different file from {which} that the link was made with, so you may not see what \
            the sender saw. The view is applied to it all the same."
        );
        Problem::new(Severity::Warning, cause).about(&stranger.name)
    }
}
