//! How much all the loaded files may hold together. The intake has the limits on each one.

use import::limits::MOST_BYTES;
use model::Problem;

pub use import::limits::{Content, MOST_COMMITS, Sizes};

/// The memory for all the packed diffs. Past it, further commits are loaded without theirs.
pub const DIFF_MEMORY: usize = 600_000_000;

pub fn check_total(commits: usize, bytes: usize) -> Result<(), Problem> {
    if commits > MOST_COMMITS || bytes as u64 > MOST_BYTES {
        let cause = "With it, what is loaded would pass the limit of 3,000,000 commits or 1 GB of text. \
            Remove a file, or list fewer commits.";
        return Err(Problem::error(cause));
    }
    Ok(())
}
