//! How much may be loaded. Each limit is checked here, as the data arrives.

use crate::model::Problem;

/// WebAssembly can address 4 GB, and the text is held twice.
const MOST_BYTES: u64 = 1_000_000_000;
pub const MOST_COMMITS: usize = 3_000_000;
/// A saved file adds field names and escapes to the text, so it can be larger than what it holds.
const MOST_SAVED_BYTES: u64 = 3 * MOST_BYTES;
/// Change files shrink about fivefold, and JSON up to fiftyfold. Only a gzip bomb does far better.
const MOST_INFLATION: u64 = 250;
const ALWAYS_INFLATED: u64 = 64 << 20;

/// How much of a file has been read or written.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    /// As it is on disk.
    pub packed: u64,
    /// As text.
    pub unpacked: u64,
}

impl Sizes {
    pub fn check(self, is_saved_file: bool) -> Result<(), Problem> {
        let most = if is_saved_file {
            MOST_SAVED_BYTES
        } else {
            MOST_BYTES
        };
        if self.packed > MOST_BYTES || self.unpacked > most {
            let cause = "It is over the limit of 1 GB. List fewer commits, or leave out the diffs.";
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

/// For all the loaded files together.
pub fn check_total(commits: usize, bytes: usize) -> Result<(), Problem> {
    if commits > MOST_COMMITS || bytes as u64 > MOST_BYTES {
        let cause = "With it, what is loaded would pass the limit of 3,000,000 commits or 1 GB of text. \
            Remove a file, or list fewer commits.";
        return Err(Problem::error(cause));
    }
    Ok(())
}
