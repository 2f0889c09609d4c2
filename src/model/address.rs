//! The lasting names of files and commits, as links and storage hold them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A commit's hash; or a revision number, a dot and a digest of the subject; or, with no id,
/// `p`, the head of the file's fingerprint, a hyphen and the commit's place in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address(pub String);

impl Address {
    pub fn in_file(head: u64, place: u32) -> Self {
        Self(format!("p{head:010x}-{place}"))
    }

    /// The file's head and the place, unless this is an id.
    pub fn place(&self) -> Option<(u64, u32)> {
        let (head, place) = self.0.strip_prefix('p')?.split_once('-')?;
        Some((u64::from_str_radix(head, 16).ok()?, place.parse().ok()?))
    }
}

/// Tells files apart by content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// 40 bits from the size and the first bytes, so that rows have addresses during a long load.
    pub head: u64,
    /// From all the bytes.
    pub whole: u64,
}

impl Fingerprint {
    pub const HEAD_MASK: u64 = (1 << 40) - 1;

    pub fn parse(text: &str) -> Option<Self> {
        let (head, whole) = text.split_at_checked(10).filter(|_| text.len() == 26)?;
        Some(Self {
            head: u64::from_str_radix(head, 16).ok()?,
            whole: u64::from_str_radix(whole, 16).ok()?,
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:010x}{:016x}", self.head, self.whole)
    }
}

/// A file named without its content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileRef {
    pub name: String,
    pub fingerprint: Fingerprint,
}
