//! A few hundred commits as columns. Blocks are allocated to size and freed with their file, so
//! memory never doubles as a big file arrives, and a search can pause between any two.

use std::{cell::OnceCell, ops::Range};

use index_vec::IndexVec;
use model::{
    AuthorId, Commit, Date, FolderId, Kinds, Landmark, RepositoryId, SourceId, SpellingId, TagId,
    diff::{Diff, Size},
    fold,
};
use serde::{Deserialize, Serialize};

use super::{
    columns::{Lists, Names, Sparse, Texts},
    sieve::Sieve,
};

const TEXT_BYTES: usize = 256 << 10;
const COMMITS: usize = 2048;

/// A commit, with what has been read from its message.
pub struct Described<'a> {
    pub commit: &'a Commit<'a>,
    /// Where each tag's name is in the message.
    pub tags: &'a [Range<usize>],
    pub kinds: Kinds,
}

/// The names that all blocks refer to by id.
#[derive(Default, Serialize, Deserialize)]
pub struct Vocabulary {
    pub spellings: Names<SpellingId>,
    /// With their letter case folded.
    pub tags: Names<TagId>,
    pub authors: Names<AuthorId>,
    /// The first few e-mail addresses that each author has used. Some authors have no entry.
    emails: IndexVec<AuthorId, Vec<Box<str>>>,
    pub folders: Names<FolderId>,
    pub repositories: Names<RepositoryId>,
    tag_of: IndexVec<SpellingId, TagId>,
}

impl Vocabulary {
    pub fn tag_of(&self, spelling: SpellingId) -> TagId {
        self.tag_of[spelling]
    }

    pub fn emails_of(&self, author: AuthorId) -> &[Box<str>] {
        self.emails.get(author).map_or(&[], Vec::as_slice)
    }

    fn add_email(&mut self, author: AuthorId, email: &str) {
        const MOST: usize = 4;
        if self.emails.len() <= author.index() {
            self.emails.resize(author.index() + 1, Vec::new());
        }
        let known = &mut self.emails[author];
        if known.len() < MOST && !known.iter().any(|it| **it == *email) {
            known.push(email.into());
        }
    }

    fn intern_tag(&mut self, written: &str) -> SpellingId {
        let spelling = self.spellings.intern(written);
        if spelling == self.tag_of.next_idx() {
            self.tag_of.push(self.tags.intern(&fold(written)));
        }
        spelling
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Block {
    pub source: SourceId,
    /// Its commits were each combined from several files' copies, so they are no file's own.
    pub combined: bool,
    /// The index of its first commit in the store.
    pub first: u32,
    pub messages: Texts,
    #[serde(skip)]
    pub(super) folded: OnceCell<Texts>,
    /// An index of the folded text. It is made once loading is over, and searches do without until then.
    #[serde(skip)]
    pub sieve: Option<Sieve>,
    pub ids: Texts,
    /// Each id is followed by a space. A root commit has the space alone, which tells it from a
    /// commit whose parents are unknown.
    pub parents: Texts,
    /// A line for each path.
    pub paths: Texts,
    pub spellings: Lists<SpellingId>,
    pub folders: Lists<FolderId>,
    pub authors: Vec<Option<AuthorId>>,
    pub repositories: Vec<Option<RepositoryId>>,
    pub dates: Vec<Option<Date>>,
    pub landed: Sparse<Date>,
    pub landmarks: Sparse<Box<[Landmark]>>,
    pub places: Vec<u32>,
    pub sizes: Sparse<Size>,
    pub diffs: Sparse<Diff>,
    /// The memory that its diffs take.
    pub diff_bytes: usize,
    /// The kinds that can be told from each commit alone. The timeline adds those that depend on
    /// other commits.
    pub kinds: Vec<Kinds>,
}

impl Block {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The messages with their letter case folded. They are made when first needed, so that a load
    /// doesn't wait for them.
    pub fn folded(&self) -> &Texts {
        self.folded.get_or_init(|| self.messages.folded())
    }

    /// The size of its messages and paths.
    pub fn bytes(&self) -> usize {
        self.messages.all().len() + self.paths.all().len()
    }

    pub fn has_room_for(&self, commit: &Commit) -> bool {
        let bytes = self.messages.all().len() + commit.message.len();
        self.len() == 0 || self.len() < COMMITS && bytes < TEXT_BYTES
    }

    pub fn push(&mut self, described: &Described, words: &mut Vocabulary) {
        let commit = described.commit;
        if self.len() == 0 {
            self.messages
                .reserve(TEXT_BYTES.max(commit.message.len() + 1));
        }
        self.messages.push(&commit.message);
        self.ids.push(commit.id.as_deref().unwrap_or_default());
        self.parents
            .push_with(|all| match commit.parents.as_deref() {
                None => {}
                Some([]) => all.push(' '),
                Some(parents) => parents.iter().for_each(|id| all.extend([id, " "])),
            });
        self.push_paths(commit, &mut words.folders);
        let [author, repository] = [&commit.author, &commit.repository]
            .map(|name| name.as_deref().filter(|name| !name.is_empty()));
        let author = author.map(|name| words.authors.intern(name));
        self.authors.push(author);
        if let (Some(author), Some(email)) = (author, &commit.author_email) {
            words.add_email(author, email);
        }
        self.repositories
            .push(repository.map(|url| words.repositories.intern(url)));
        self.dates.push(commit.date);
        self.landed.set(self.len(), commit.landed);
        let landmarks = (!commit.landmarks.is_empty()).then(|| commit.landmarks[..].into());
        self.landmarks.set(self.len(), landmarks);
        let tags = described.tags.iter();
        self.spellings
            .push(tags.map(|range| words.intern_tag(&commit.message[range.clone()])));
        self.sizes.set(self.len(), commit.size);
        self.diffs.set(self.len(), commit.diff.clone());
        self.diff_bytes += commit.diff.as_ref().map_or(0, Diff::bytes);
        self.kinds.push(described.kinds);
        self.places.push(commit.place);
    }

    fn push_paths(&mut self, commit: &Commit, names: &mut Names<FolderId>) {
        self.paths.push_with(|all| {
            for path in &commit.paths {
                // A path can hold a line break, but never a NUL.
                all.extend([&path.replace('\n', "\0"), "\n"]);
            }
        });
        let mut folders: Vec<_> = commit
            .paths
            .iter()
            .map(|path| {
                let folder = names.intern(top_folder(path));
                names.any_case(folder)
            })
            .collect();
        folders.sort_unstable();
        folders.dedup();
        self.folders.push(folders);
    }

    pub fn finish(&mut self) {
        for texts in [
            &mut self.messages,
            &mut self.ids,
            &mut self.parents,
            &mut self.paths,
        ] {
            texts.shrink();
        }
        self.sizes.shrink();
        self.landed.shrink();
        self.landmarks.shrink();
        self.diffs.shrink();
        self.spellings.shrink();
        self.folders.shrink();
        self.authors.shrink_to_fit();
        self.repositories.shrink_to_fit();
        self.dates.shrink_to_fit();
        self.places.shrink_to_fit();
        self.kinds.shrink_to_fit();
    }
}

/// A path's first folder, with its slash. Subversion's paths also start with a slash, which is
/// kept.
pub fn top_folder(path: &str) -> &str {
    let slash = path.bytes().skip(1).position(|byte| byte == b'/');
    slash.map_or(path, |before| &path[..before + 2])
}
