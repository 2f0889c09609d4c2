//! How links and storage name a file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Tells files apart by content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    /// 40 bits from the size and the first bytes. It is known early, so that rows can have
    /// addresses while a long file is still loading.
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

/// A file's name and fingerprint, without its content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileRef {
    pub name: String,
    pub fingerprint: Fingerprint,
}

/// For each of these files, whether `file:NAME` means it. A file's whole name means that file alone, so that
/// `build-1` doesn't find `build-12` too.
/// Next best is the end of a range, so that `main` finds `stable..main` and not `main..stable`.
pub fn files_meant(name: &str, files: &[&str]) -> Vec<bool> {
    let (part, end) = (crate::fold(name), format!("..{name}"));
    let rules: [&dyn Fn(&str) -> bool; 3] = [
        &|file| file == name,
        &|file| file.ends_with(&end),
        &|file| crate::fold(file).contains(&part),
    ];
    let mut answers = rules
        .iter()
        .map(|fits| files.iter().map(|file| fits(file)).collect::<Vec<_>>());
    answers
        .find(|meant| meant.contains(&true))
        .unwrap_or(vec![false; files.len()])
}

/// A file's name without the number that is added to it if another file has that name.
pub fn given_name(name: &str) -> &str {
    let numbered = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("));
    numbered.map_or(name, |(name, _)| name)
}
