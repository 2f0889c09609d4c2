//! Whether a forge's list is all there. An answer either gives its total, or names its next page
//! only in an HTTP header, which the file doesn't have.

use super::{Object, Value};
use crate::lists::output::Output;

/// The key of a value that is put after a list which came in pages. Only the pages' headers said whether
/// the list is whole, and the file has to say that too when it is next opened.
pub const FETCHED_KEY: &str = "changeline_fetched";

/// If this is the value under [`FETCHED_KEY`], reports the gap that it names and returns true.
pub fn take_statement(object: &Object, out: &mut Output) -> bool {
    let statement = object.get(FETCHED_KEY);
    if let Some(cause) = statement.object().string("gap") {
        out.report_gap(cause);
    }
    out.tally.states_extent |= statement.is_object();
    statement.is_object()
}

/// The count that answers state, against the entries that they hold.
#[derive(Default)]
pub struct Total {
    stated: i64,
    given: i64,
}

impl Total {
    /// Every page states the total of all pages.
    pub fn add_page(&mut self, stated: Value, given: usize) {
        self.stated = self.stated.max(stated.number().unwrap_or(0));
        self.given += given as i64;
    }

    pub fn given(&self) -> i64 {
        self.given
    }

    pub fn check(&self, advice: &str, out: &mut Output) {
        let Self { stated, given } = self;
        if stated > given && !out.tally.states_extent {
            out.report_gap(format!(
                "This list is incomplete: it has {given} of {stated} commits. {advice}"
            ));
        }
    }
}

/// Commits that came in plain arrays, with no total.
#[derive(Default)]
pub struct Listed {
    pub count: usize,
    /// The last commit has no parent, so no page can follow.
    ends_at_root: bool,
    /// Some commit has a parent. GitLab can send an empty list of them for every commit.
    pub names_parents: bool,
}

impl Listed {
    pub fn add(&mut self, parents: super::Value) {
        self.count += 1;
        let has_parent = parents.elements().next().is_some();
        self.ends_at_root = parents.is_array() && !has_parent && self.names_parents;
        self.names_parents |= has_parent;
    }

    pub fn check(&self, page_sizes: [usize; 2], advice: &str, out: &mut Output) {
        if page_sizes.contains(&self.count) && !self.ends_at_root && !out.tally.states_extent {
            let count = self.count;
            out.inform(format!(
                "This has {count} commits, exactly one page, so it may be incomplete. {advice}"
            ));
        }
    }
}
