//! The tags and branches that git prints in brackets, as in `(HEAD -> main, tag: v1.0)`.

use std::collections::BTreeSet;

use model::{Landmark, text::AnyOf};

/// git prints this like a branch on the commit where a shallow clone is cut off. `Output` turns it into a gap.
pub const GRAFTED: &str = "grafted";

/// The tags and branches in a decoration, which comes with or without its brackets.
pub fn landmarks(names: &str) -> Vec<Landmark> {
    let landmark = |name: &str| {
        if let Some(tag) = name.strip_prefix("tag: ") {
            return Some(Landmark::tag(tag.strip_prefix("refs/tags/").unwrap_or(tag)));
        }
        let name = name.strip_prefix("HEAD -> ").unwrap_or(name);
        let branch = name.strip_any_prefix(&["refs/heads/", "refs/remotes/"]);
        let branch = branch.unwrap_or(name);
        let is_other = ["HEAD", "replaced"].contains(&branch)
            || branch.ends_with("/HEAD")
            || branch.starts_with("refs/");
        (!is_other).then(|| Landmark::branch(branch))
    };
    let names = names.trim().trim_start_matches('(').trim_end_matches(')');
    match are_names(names) {
        true => names.split(", ").filter_map(landmark).collect(),
        false => Vec::new(),
    }
}

/// Text that starts or ends with what may be a decoration.
pub struct Decorated<'a> {
    /// Without the brackets.
    pub names: &'a str,
    pub rest: &'a str,
}

pub fn at_start(text: &str) -> Option<Decorated<'_>> {
    let (names, rest) = text.strip_prefix('(')?.split_once(')')?;
    let stands_apart = !rest.starts_with(char::is_alphanumeric);
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    (stands_apart && are_names(names)).then_some(Decorated { names, rest })
}

pub fn at_end(text: &str) -> Option<Decorated<'_>> {
    let (rest, names) = text.strip_suffix(')')?.rsplit_once(" (")?;
    are_names(names).then_some(Decorated { names, rest })
}

pub fn are_names(names: &str) -> bool {
    names.split(", ").all(|name| {
        let name = name
            .trim_start_matches("HEAD -> ")
            .trim_start_matches("tag: ");
        !name.is_empty() && !name.contains([' ', ':', '~', '^', '?', '*', '['])
    })
}

/// Whether these can only be git's names, and no part of a subject.
pub fn are_certain(names: &str) -> bool {
    let starts = ["HEAD -> ", "tag: ", "origin/", "upstream/", "refs/"];
    names.split(", ").any(|name| {
        ["HEAD", "main", "master", GRAFTED].contains(&name) || name.starts_with_any(&starts)
    })
}

/// Tells `(topic) Subject`, where `topic` is a branch, from a subject that starts with a bracket.
#[derive(Default)]
pub struct Decorations {
    /// Some line has a decoration beyond doubt, so `(name)` is likely a branch.
    shown: bool,
    /// A branch points at one commit, so what stands on two lines isn't one.
    repeated: BTreeSet<String>,
}

impl Decorations {
    /// Learns from what stands in brackets on a log's first lines.
    pub fn of<'a>(bracketed: impl Iterator<Item = &'a str>) -> Self {
        let (mut decorations, mut seen) = (Self::default(), BTreeSet::new());
        for names in bracketed {
            decorations.shown |= are_certain(names);
            if !seen.insert(names) {
                decorations.repeated.insert(names.to_owned());
            }
        }
        decorations
    }

    pub fn are_shown(&self) -> bool {
        self.shown
    }

    pub fn accepts(&mut self, names: &str) -> bool {
        let certain = are_certain(names);
        self.shown |= certain;
        let is_acronym = names
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        certain
            || (self.shown
                && !is_acronym
                && !names.starts_with('#')
                && !self.repeated.contains(names))
    }
}
