//! How links and storage name a commit, so that the name still finds it after a reload.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::CommitId;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Address {
    /// A hash, whole or shortened, or any other id that is not a number.
    Hash(String),
    /// Repositories reuse revision numbers, so a digest of the subject goes with the number.
    Revision { number: String, subject: u32 },
    /// For a commit that has no id.
    Place(Place),
}

/// A position in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// The file, by its `Fingerprint::head`.
    pub head: u64,
    /// Counted as `Commit::place` is.
    pub number: u32,
}

impl Address {
    /// Reads what `Display` writes. Text in neither of the special forms is an id.
    pub fn parse(text: &str) -> Self {
        let revision = || {
            let (number, digest) = text.split_once('.')?;
            let subject = u32::from_str_radix(digest, 16).ok()?;
            (CommitId::new(number).is_number() && digest.len() == 6).then(|| Self::Revision {
                number: number.into(),
                subject,
            })
        };
        (Place::parse(text).map(Self::Place))
            .or_else(revision)
            .unwrap_or_else(|| Self::Hash(text.into()))
    }

    /// Whether the two are equal, or one is a shortened form of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self.child(), other.child()) {
            (Some(own), Some(other)) => own.names_same_commit(&other),
            (None, None) => self.names_same_commit(other),
            _ => false,
        }
    }

    /// The address of this commit's first parent, for when no file lists or names it. As in git, it
    /// is this address and a `^`.
    pub fn first_parent(&self) -> Self {
        Self::Hash(format!("{self}^"))
    }

    /// The commit that `first_parent` made this address from, if it did.
    pub fn child(&self) -> Option<Self> {
        match self {
            Self::Hash(id) => id.strip_suffix('^').map(Self::parse),
            _ => None,
        }
    }

    fn names_same_commit(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Hash(own), Self::Hash(other)) => {
                CommitId::new(own).is_same(CommitId::new(other))
            }
            _ => self == other,
        }
    }

    pub fn place(&self) -> Option<Place> {
        match self {
            Self::Place(place) => Some(*place),
            Self::Hash(_) | Self::Revision { .. } => None,
        }
    }
}

/// This names no commit. It exists so that structs which hold an address can have a default.
impl Default for Address {
    fn default() -> Self {
        Self::Hash(String::new())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hash(hash) => out.write_str(hash),
            Self::Revision { number, subject } => write!(out, "{number}.{subject:06x}"),
            Self::Place(place) => place.fmt(out),
        }
    }
}

impl Place {
    pub fn parse(text: &str) -> Option<Self> {
        let (head, number) = text.strip_prefix('p')?.split_once('-')?;
        Some(Self {
            head: u64::from_str_radix(head, 16)
                .ok()
                .filter(|_| head.len() == 10)?,
            number: number.parse().ok()?,
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "p{:010x}-{}", self.head, self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_read_and_written_as_version_1_has_it() {
        let revision = Address::Revision {
            number: "812".into(),
            subject: 0xabc,
        };
        let place = Address::Place(Place {
            head: 255,
            number: 12,
        });
        for (text, address) in [
            ("abc1234", Address::Hash("abc1234".into())),
            ("v1.2-3", Address::Hash("v1.2-3".into())),
            ("812.000abc", revision),
            ("p00000000ff-12", place),
        ] {
            assert_eq!(Address::parse(text), address);
            assert_eq!(address.to_string(), text);
            assert_eq!(Address::parse(&format!("{text}^")).child(), Some(address));
        }
    }

    #[test]
    fn a_first_parent_is_the_same_only_as_the_first_parent_of_the_same_commit() {
        let same = |one, other| Address::parse(one).is_same(&Address::parse(other));
        assert!(same("abc1234^", "abc1234de^"));
        assert!(!same("abc1234^", "abc1234"));
        assert!(!same("p00000000ff-1^", "p00000000ff-12^"));
    }
}
