//! One stored commit, read in place.

use analysis::{message::Trackers, relations::picks::Candidate};
use model::{
    Address, AuthorId, Commit, CommitId, Date, FolderId, Kind, Landmark, LandmarkKind, SourceId,
    TagId, View,
    diff::{Diff, Size},
    fold,
    remote::Project,
};
use xxhash_rust::xxh3::xxh3_64;

use super::{Block, CommitIndex, Source, Store};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub store: &'a Store,
    pub block: &'a Block,
    /// Its position in the block.
    pub offset: usize,
}

/// The start of a paragraph in a message.
#[derive(Clone, Copy)]
pub struct Paragraph {
    pub byte: usize,
    pub place: u32,
}

impl<'a> Entry<'a> {
    pub fn index(self) -> CommitIndex {
        CommitIndex(self.block.first + self.offset as u32)
    }

    pub fn source(self) -> &'a Source {
        &self.store.sources[self.block.source]
    }

    pub fn message(self) -> &'a str {
        self.block.messages.get(self.offset)
    }

    /// Roughly how much room it takes when it is written out.
    pub fn bytes(self) -> usize {
        const OTHER_FIELDS: usize = 40;
        OTHER_FIELDS + self.message().len() + self.block.paths.get(self.offset).len()
    }

    pub fn folded(self) -> &'a str {
        self.block.folded().get(self.offset)
    }

    pub fn subject(self) -> &'a str {
        self.message().split('\n').next().unwrap_or_default()
    }

    pub fn id(self) -> Option<CommitId<'a>> {
        let id = self.block.ids.get(self.offset);
        (!id.is_empty()).then(|| CommitId::new(id))
    }

    /// The parents that its file names, if it names them.
    pub fn parents(self) -> Option<impl Iterator<Item = CommitId<'a>> + Clone> {
        let ids = self.block.parents.get(self.offset);
        (!ids.is_empty()).then(|| ids.split_ascii_whitespace().map(CommitId::new))
    }

    /// The same for names that differ only in letter case.
    pub fn author_id(self) -> Option<AuthorId> {
        Some(
            self.store
                .words
                .authors
                .any_case(self.block.authors[self.offset]?),
        )
    }

    pub fn author(self) -> Option<&'a str> {
        Some(
            self.store
                .words
                .authors
                .get(self.block.authors[self.offset]?),
        )
    }

    /// The addresses that its author's name has in any loaded commit.
    pub fn author_emails(self) -> &'a [Box<str>] {
        let author = self.block.authors[self.offset];
        author.map_or(&[], |author| self.store.words.emails_of(author))
    }

    pub fn repository(self) -> Option<&'a str> {
        let id = self.block.repositories[self.offset]?;
        Some(self.store.words.repositories.get(id))
    }

    /// Where its references to bugs, reviews and other commits lead.
    pub fn trackers(self, view: &'a View) -> Trackers<'a> {
        let repository = self
            .repository()
            .or(Some(view.repository.as_str()).filter(|typed| !typed.is_empty()));
        let loaded_from = self.source().url.as_deref();
        let project = repository
            .filter(|_| loaded_from.is_some())
            .and_then(|repository| Project::of_repository(repository, loaded_from));
        Trackers {
            repository,
            forge: project.map(|project| project.forge),
            llvm: self.source().mentions_llvm,
            patterns: &view.link_patterns,
        }
    }

    pub fn date(self) -> Option<Date> {
        self.block.dates[self.offset]
    }

    /// The committer's date, if the file has it.
    pub fn landed(self) -> Option<Date> {
        self.block.landed.get(self.offset).copied()
    }

    /// When it landed or, if that isn't known, when it was written.
    pub fn time(self) -> Option<Date> {
        self.landed().or(self.date())
    }

    pub fn landmarks(self) -> &'a [Landmark] {
        self.block.landmarks.get(self.offset).map_or(&[], |all| all)
    }

    /// The first of its landmarks that has this kind.
    pub fn landmark(self, kind: LandmarkKind) -> Option<&'a Landmark> {
        self.landmarks().iter().find(|mark| mark.kind == kind)
    }

    pub fn place(self) -> u32 {
        self.block.places[self.offset]
    }

    /// Whether this place is in the commit. In text with no separators each non-blank line is a
    /// place. In any other file a commit has just one.
    pub fn holds(self, place: u32) -> bool {
        let mut lines = self.message().lines().filter(|line| !line.is_empty());
        place.checked_sub(self.place()).is_some_and(|below| {
            below == 0 || self.source().guessed_boundaries && lines.nth(below as usize).is_some()
        })
    }

    /// Each paragraph but the first, which starts with the commit.
    pub fn later_paragraphs(self) -> impl Iterator<Item = Paragraph> + use<'a> {
        let (mut byte, mut place, mut after_blank) = (0, self.place(), false);
        self.message()
            .split_inclusive('\n')
            .filter_map(move |line| {
                let is_blank = line == "\n";
                let found = (after_blank && !is_blank).then_some(Paragraph { byte, place });
                byte += line.len();
                place = place.saturating_add(u32::from(!is_blank));
                after_blank = is_blank;
                found
            })
    }

    pub fn paths(self) -> impl Iterator<Item = &'a str> {
        self.block.paths.get(self.offset).split_terminator('\n')
    }

    pub fn size(self) -> Option<Size> {
        self.block.sizes.get(self.offset).copied()
    }

    pub fn diff(self) -> Option<&'a Diff> {
        self.block.diffs.get(self.offset)
    }

    pub fn folders(self) -> &'a [FolderId] {
        self.block.folders.get(self.offset)
    }

    pub fn tags(self) -> impl Iterator<Item = TagId> {
        let spellings = self.block.spellings.get(self.offset).iter();
        spellings.map(move |&spelling| self.store.words.tag_of(spelling))
    }

    /// Whether the commit is of that kind by itself, whatever else is loaded.
    pub fn shows(self, kind: Kind) -> bool {
        self.block.kinds[self.offset].contains(kind)
    }

    pub fn address(self) -> Address {
        match self.id() {
            None => Address::Place(self.source().place(self.place())),
            Some(id) if id.is_number() => Address::Revision {
                number: id.as_str().into(),
                subject: self.subject_digest(),
            },
            Some(id) => Address::Hash(id.as_str().into()),
        }
    }

    /// A 24-bit hash of the subject's start. Only the start is used, since Jenkins cuts long
    /// subjects.
    pub fn subject_digest(self) -> u32 {
        let start: String = self.subject().chars().take(32).collect();
        (xxh3_64(fold(&start).as_bytes()) >> 40) as u32
    }

    pub fn commit(self) -> Commit<'a> {
        let path = |path: &'a str| match path.contains('\0') {
            true => path.replace('\0', "\n").into(),
            false => path.into(),
        };
        Commit {
            id: self.id().map(|id| id.as_str().into()),
            message: self.message().into(),
            author: self.author().map(Into::into),
            date: self.date(),
            landed: self.landed(),
            landmarks: self.landmarks().into(),
            paths: self.paths().map(path).collect(),
            size: self.size(),
            diff: self.diff().cloned(),
            parents: (self.parents()).map(|ids| ids.map(|id| id.as_str().into()).collect()),
            merge: self.shows(Kind::Merge),
            repository: self.repository().map(Into::into),
            place: self.place(),
            ..Commit::default()
        }
    }
}

impl<'a> Candidate<'a> for Entry<'a> {
    fn source(self) -> SourceId {
        self.block.source
    }

    fn id(self) -> Option<CommitId<'a>> {
        self.id()
    }

    fn message(self) -> &'a str {
        self.message()
    }

    fn folded(self) -> &'a str {
        self.folded()
    }

    fn author(self) -> Option<&'a str> {
        self.author()
    }

    fn repository(self) -> Option<&'a str> {
        self.repository()
    }

    fn shows(self, kind: Kind) -> bool {
        self.shows(kind)
    }

    fn date(self) -> Option<Date> {
        self.date()
    }

    fn diff(self) -> Option<&'a Diff> {
        self.diff()
    }

    fn size(self) -> Option<Size> {
        self.size()
    }

    fn paths(self) -> impl Iterator<Item = &'a str> {
        self.paths()
    }
}
