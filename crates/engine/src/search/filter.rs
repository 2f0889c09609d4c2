//! Runs a bound query: narrows a block's commits down to those that match.

use protocol::query::Field;

use super::{
    check::{Check, Searched},
    diffs::look_in_diff,
    glob::PathGlob,
    matcher::{FoldBuffer, Matcher, part_of},
    pass::{Look, Pass, Paused, Progress},
};
use crate::{store::Entry, timeline::Timeline};

/// The filters for a message, a diff and paths can pause inside one commit, which may be huge.
pub enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    Message(Field, Matcher),
    Diff(Field, Matcher),
    Paths(Matcher),
    Glob(PathGlob),
    Check(Check),
}

/// How much work a filter is for each commit. The cheapest parts of a query are run first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// It looks at a column of small values.
    Lookup,
    /// It makes one quick pass over a block's text.
    Scan,
    /// It reads each commit's text by itself.
    Slow,
    /// It may have to unpack a diff.
    Unpack,
}

impl Filter {
    pub fn cost(&self) -> Cost {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(Self::cost).max().unwrap_or(Cost::Lookup)
            }
            Self::Not(inner) => inner.cost(),
            Self::Check(check) if !check.reads_text() => Cost::Lookup,
            Self::Message(Field::Message, matcher) if matcher.narrows_exactly() => Cost::Scan,
            Self::Check(_) | Self::Message(..) | Self::Paths(_) | Self::Glob(_) => Cost::Slow,
            Self::Diff(..) => Cost::Unpack,
        }
    }

    /// For one commit, with no pause.
    pub fn matches(&self, entry: Entry, timeline: &Timeline) -> bool {
        let within = Searched {
            store: entry.store,
            timeline,
            block: entry.block,
        };
        let (mut kept, mut progress, mut has_time) =
            (vec![entry.offset as u32], Progress::default(), || true);
        let pass = &mut Pass::new(&mut progress, &mut has_time);
        self.narrow(within, &mut kept, pass).is_ok() && !kept.is_empty()
    }

    /// Keeps those of a block's commits that match. They are given as offsets in the block, in order.
    pub fn narrow(
        &self,
        within: Searched,
        commits: &mut Vec<u32>,
        pass: &mut Pass,
    ) -> Result<(), Paused> {
        let mut matching = |filter: &Self, mut among: Vec<u32>| {
            filter.narrow(within, &mut among, pass).map(|()| among)
        };
        match self {
            _ if commits.is_empty() => {}
            Self::All(parts) => {
                for part in parts {
                    part.narrow(within, commits, pass)?;
                }
            }
            Self::Any(parts) => {
                let mut failing = commits.clone();
                for part in parts {
                    let found = matching(part, failing.clone())?;
                    remove(&mut failing, &found);
                }
                remove(commits, &failing);
            }
            Self::Not(inner) => remove(commits, &matching(inner, commits.clone())?),
            Self::Message(field, matcher) => {
                pass.narrow(commits, |commits| matcher.narrow(within.block, commits))?;
                if self.cost() == Cost::Slow {
                    pass.retain(commits, |offset, bookmark| {
                        let folded = within.entry(offset).folded();
                        matcher.look(&folded[part_of(folded, *field)], bookmark)
                    })?;
                }
            }
            Self::Diff(field, matcher) => pass.retain(commits, |offset, bookmark| {
                look_in_diff(within.entry(offset).diff(), *field, matcher, bookmark)
            })?,
            // No word has a line break in it, so all of a commit's paths are searched as one text.
            Self::Paths(matcher) if matcher.is_plain_word() => pass.narrow(commits, |commits| {
                let (paths, mut buffer) = (&within.block.paths, FoldBuffer::default());
                commits.retain(|&offset| matcher.is_match(buffer.fold(paths.get(offset as usize))));
            })?,
            Self::Paths(matcher) => by_path(within, commits, pass, |path| matcher.is_match(path))?,
            Self::Glob(glob) => by_path(within, commits, pass, |path| glob.is_match(path))?,
            Self::Check(check) if check.reads_text() => {
                pass.narrow(commits, |commits| check.narrow(within, commits))?
            }
            Self::Check(check) => check.narrow(within, commits),
        }
        Ok(())
    }
}

/// Keeps the commits that have a path that fits, and can pause after any path.
fn by_path(
    within: Searched,
    commits: &mut Vec<u32>,
    pass: &mut Pass,
    fits: impl Fn(&str) -> bool,
) -> Result<(), Paused> {
    let mut buffer = FoldBuffer::default();
    pass.retain(commits, |offset, bookmark| {
        let unread = &within.block.paths.get(offset as usize)[bookmark.next..];
        let Some((path, _)) = unread.split_once('\n') else {
            return Look::NOTHING_LEFT;
        };
        bookmark.next += path.len() + 1;
        Look {
            matches: fits(buffer.fold(path)).then_some(true),
            bytes: path.len(),
        }
    })
}

/// Takes `some` out of `all`. Both must be sorted, and `all` must contain each of `some`.
fn remove(all: &mut Vec<u32>, some: &[u32]) {
    let mut some = some.iter().peekable();
    all.retain(|item| some.next_if_eq(&item).is_none());
}
