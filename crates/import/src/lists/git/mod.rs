//! What `git log` prints, and the parts that its layouts share.

pub mod decorations;
pub mod groups;
pub mod log;
pub mod oneline;
pub mod patch;
pub mod repository_text;

mod diff;
mod graph;
mod header;
mod lanes;
mod parent_column;
mod paths;
mod relatives;

pub use graph::{Graph, Stripped};
pub use lanes::Lanes;
pub use parent_column::{ParentColumn, Parted};
pub use paths::{Changes, new_name};
pub use relatives::is_merges_subject;

use model::text::AnyOf;

use super::{head::Head, output::Output};

/// How many lines from `first` on read like prose that git wouldn't print. This tells a log under
/// a title from messages that quote a log.
fn prose_lines(head: &Head, first: usize, is_commit: impl Fn(&str) -> bool) -> usize {
    let mut graph = Graph::starting(&head.lines[first].text);
    let (mut count, mut in_diff) = (0, false);
    for line in head.texts(first) {
        let Stripped {
            text, may_start, ..
        } = graph.strip(line);
        if may_start && is_commit(text) {
            in_diff = false;
        } else if text.starts_with("diff --") {
            in_diff = true;
        } else if !in_diff
            && !text.starts_with([' ', '\t'])
            && !header::is_header(text)
            && !is_signature(text)
        {
            count += usize::from(paths::is_prose(text));
        }
    }
    count
}

/// A line that `--show-signature` prints, from GnuPG or from OpenSSH.
fn is_signature(line: &str) -> bool {
    let starts = [
        "gpg: ",
        "gpgsm: ",
        "Primary key fingerprint: ",
        "Subkey fingerprint: ",
        "Good \"git\" signature ",
        "No principal matched",
        "Could not verify signature",
        "Signature verification failed",
        "Unable to open allowed keys file",
        "sig_find_principals: ",
    ];
    line == "No signature" || line.trim_start().starts_with_any(&starts)
}

pub fn report_stray(out: &mut Output) {
    let cause = "Text that is no part of the log was left out, first on this line.";
    out.warn_at(out.tally.line, cause);
}

pub fn report_vague_date(out: &mut Output) {
    out.inform(
        "Dates that are relative, or don't name one day for sure, were left out. To keep them, \
         run git log with --date=iso.",
    );
}
