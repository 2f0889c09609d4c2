//! How large a file may be.

use super::Refusal;

/// The most commits that can be loaded, from all files together.
pub const MOST_COMMITS: usize = 3_000_000;
/// WebAssembly can address 4 GB, and the text is held twice.
pub const MOST_BYTES: u64 = 1_000_000_000;

/// For one log, and for all the logs of a run.
pub const MOST_LOG_BYTES: u64 = 1 << 30;
/// GitHub's zip has a file for each step of up to 256 jobs.
pub const MOST_FILES_OF_RUN: usize = 10_000;
/// Lists shrink about fivefold, and JSON up to fiftyfold. Only a gzip bomb does far better.
const MOST_INFLATION: u64 = 250;
const ALWAYS_INFLATED: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    List,
    ListWithDiffs,
    Saved,
    Log,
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
    pub fn check(self, content: Content) -> Result<(), Refusal> {
        let Self { packed, unpacked } = self;
        let (most_packed, most_unpacked) = match content {
            Content::List => (MOST_BYTES, MOST_BYTES),
            // Diffs are kept packed, or else left out.
            Content::ListWithDiffs => (4 * MOST_BYTES, 4 * MOST_BYTES),
            // A saved file adds field names and escapes to the text that it holds.
            Content::Saved => (MOST_BYTES, 3 * MOST_BYTES),
            Content::Log if packed.max(unpacked) > MOST_LOG_BYTES => {
                return Err(Refusal::LogTooLarge);
            }
            // A build that is stuck in a loop prints a log that packs as well as any bomb.
            Content::Log => return Ok(()),
        };
        if packed > most_packed || unpacked > most_unpacked {
            Err(Refusal::ListTooLarge)
        } else if unpacked > ALWAYS_INFLATED.max(packed * MOST_INFLATION) {
            Err(Refusal::InflatesTooFar)
        } else {
            Ok(())
        }
    }
}
