//! How much may be loaded. Each limit is checked here, as the data arrives.

pub use import::MOST_COMMITS;

use model::Problem;

/// WebAssembly can address 4 GB, and the text is held twice.
const MOST_BYTES: u64 = 1_000_000_000;

/// A saved file adds field names and escapes to the text, so it can be larger than what it holds.
const MOST_SAVED_BYTES: u64 = 3 * MOST_BYTES;
/// Diffs are kept packed, or else left out, so a file that has them can be larger.
const MOST_BYTES_WITH_DIFFS: u64 = 4 * MOST_BYTES;
/// The memory for all the packed diffs. Past it, further commits are loaded without theirs.
pub const DIFF_MEMORY: usize = 600_000_000;
/// Change files shrink about fivefold, and JSON up to fiftyfold. Only a gzip bomb does far better.
const MOST_INFLATION: u64 = 250;
const ALWAYS_INFLATED: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Changes,
    ChangesWithDiffs,
    Saved,
}

/// How much of a file has been read or written.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    /// As it is on disk.
    pub packed: u64,
    /// As text.
    pub unpacked: u64,
}

impl Sizes {
    pub fn check(self, content: Content) -> Result<(), Problem> {
        let (most_packed, most_unpacked) = match content {
            Content::Changes => (MOST_BYTES, MOST_BYTES),
            Content::ChangesWithDiffs => (MOST_BYTES_WITH_DIFFS, MOST_BYTES_WITH_DIFFS),
            Content::Saved => (MOST_BYTES, MOST_SAVED_BYTES),
        };
        if self.packed > most_packed || self.unpacked > most_unpacked {
            let cause =
                "It is over the limit of 1 GB, or 4 GB for a list with diffs. List fewer commits.";
            return Err(Problem::error(cause));
        }
        if self.unpacked > ALWAYS_INFLATED.max(self.packed * MOST_INFLATION) {
            let cause = "It inflates to over 250 times its size, which is past the limit. \
                If it really is a list of changes, unpack it first.";
            return Err(Problem::error(cause));
        }
        Ok(())
    }
}

/// For the text that has been read since the last whole commit, which may all be held in memory.
pub fn check_one_commit(bytes: u64) -> Result<(), Problem> {
    match bytes {
        0..=MOST_BYTES => Ok(()),
        _ => Err(Problem::error(
            "One commit in it is over the limit of 1 GB. List it without its diff.",
        )),
    }
}

/// For all the loaded files together.
pub fn check_total(commits: usize, bytes: usize) -> Result<(), Problem> {
    if commits > MOST_COMMITS || bytes as u64 > MOST_BYTES {
        let cause = "With it, what is loaded would pass the limit of 3,000,000 commits or 1 GB of text. \
            Remove a file, or list fewer commits.";
        return Err(Problem::error(cause));
    }
    Ok(())
}
