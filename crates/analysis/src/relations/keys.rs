//! The digests under which commits are looked up: of their hashes, numbers and titles.

use model::CommitId;
use xxhash_rust::xxh3::xxh3_64;

use super::{HistoryCommit, names::Name, title::Title};

/// How many bytes of a title go into its prefix key and its suffix key.
const PREFIX_BYTES: usize = 20;
const SUFFIX_BYTES: usize = 8;

/// A 64-bit digest of a hash, a number or a title by which a commit can be looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

enum KeyOf {
    Hash,
    Revision,
    Pull,
    Title,
    Prefix,
    Suffix,
    Fuzzy,
}

impl Key {
    fn new(kind: KeyOf, bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes).wrapping_add(kind as u64))
    }

    /// Every form of a hash gets the same key. So do some unrelated hashes, so a match by this key
    /// must be confirmed with [`Name::is_same`].
    pub fn name(name: Name) -> Self {
        match name {
            Name::Hash(hash) => {
                let bytes = hash.as_str().as_bytes();
                Self::new(
                    KeyOf::Hash,
                    &bytes[..bytes.len().min(CommitId::SHORTEST_HASH)],
                )
            }
            Name::Revision(number) => Self::new(KeyOf::Revision, &number.to_le_bytes()),
            Name::Pull(number) => Self::new(KeyOf::Pull, &number.to_le_bytes()),
        }
    }

    pub fn pull(title: Title) -> Option<Self> {
        title.pull.map(Name::Pull).map(Self::name)
    }

    pub fn title(text: &str) -> Self {
        Self::new(KeyOf::Title, text.as_bytes())
    }

    /// The key of a title's start, which matches a quotation whose end was cut off.
    pub fn prefix(text: &str) -> Option<Self> {
        Some(Self::new(
            KeyOf::Prefix,
            text.as_bytes().first_chunk::<PREFIX_BYTES>()?,
        ))
    }

    /// The key of a title's end, which matches a quotation that leaves out the tags.
    pub fn suffix(text: &str) -> Option<Self> {
        // Setting this bit turns an ASCII letter into lower case. It also merges some punctuation,
        // which is harmless because callers compare the whole text afterwards.
        let suffix = text
            .as_bytes()
            .last_chunk::<SUFFIX_BYTES>()?
            .map(|byte| byte | 0x20);
        Some(Self::new(KeyOf::Suffix, &suffix))
    }

    /// A key that ignores letter case, punctuation and plurals, which matches a title that was
    /// typed again from memory.
    pub fn fuzzy(text: &str) -> Self {
        const LONGEST: usize = 128;
        let (mut kept, mut len) = ([0; LONGEST], 0);
        for byte in text.bytes().take(LONGEST) {
            let lowered = byte.to_ascii_lowercase();
            // Every byte is written, and the position moves on only for one that counts. That is
            // faster than an `if`. Dropping every `s` is a crude but quick way to ignore plurals.
            kept[len] = lowered;
            let is_letter =
                lowered.is_ascii_lowercase() | lowered.is_ascii_digit() | !byte.is_ascii();
            len += usize::from(is_letter & (lowered != b's'));
        }
        Self::new(KeyOf::Fuzzy, &kept[..len])
    }
}

/// The hash, revision and pull request by which a message may name this commit.
pub fn names_of<'a>(commit: &HistoryCommit<'a>) -> impl Iterator<Item = Name<'a>> + use<'a> {
    let names = [
        commit.id.map(Name::Hash),
        commit.revision.map(Name::Revision),
        commit.title.pull.map(Name::Pull),
    ];
    names.into_iter().flatten()
}

pub fn revision_of(id: Option<CommitId>, message: &str) -> Option<u32> {
    let own = id.filter(|id| id.is_number());
    own.and_then(|id| id.as_str().parse().ok())
        .or_else(|| mirrored_revision(message))
}

/// The Subversion revision that a git mirror notes in the last line.
fn mirrored_revision(message: &str) -> Option<u32> {
    if !message.ends_with(|last: char| last.is_ascii_hexdigit()) {
        return None;
    }
    let last = &message[memchr::memrchr(b'\n', message.as_bytes())? + 1..];
    let number = match last.strip_prefix("git-svn-id: ") {
        Some(url) => url.split(' ').next()?.rsplit('@').next()?,
        None => last.strip_prefix("llvm-svn: ")?,
    };
    number.parse().ok()
}
