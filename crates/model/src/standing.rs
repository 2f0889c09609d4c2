//! How a failure of a run stands: whether it is news, and whether a commit can be to blame for it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// There is no baseline, or it didn't get far enough to tell.
    Uncompared,
    New,
    AlreadyFailing,
    /// It passed on a retry.
    Flaky,
    Machine(Trouble),
    /// It is no failure after all: the baseline printed the same and passed, or its job was cancelled.
    /// It is never shown, and is kept only so that the other failures keep their numbers.
    Noise,
}

/// What went wrong with the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    Network,
    Disk,
    Killed,
    RateLimit,
    Runner,
}

impl Standing {
    /// Whether the commits are ranked against such a failure by default.
    pub fn may_be_new(self) -> bool {
        matches!(self, Self::Uncompared | Self::New)
    }

    /// A word or two, for a list of failures. It is empty if there is nothing to say.
    pub fn label(self) -> &'static str {
        match self {
            Self::Uncompared | Self::Noise => "",
            Self::New => "new",
            Self::AlreadyFailing => "already failing",
            Self::Flaky => "flaky",
            Self::Machine(_) => "the machine's",
        }
    }
}

impl Trouble {
    /// It completes the sentence "It looks as if".
    pub fn description(self) -> &'static str {
        match self {
            Self::Network => "the network failed",
            Self::Disk => "the disk was full",
            Self::Killed => "a program was killed, as happens when memory runs out",
            Self::RateLimit => "a registry or a service had reached its limit",
            Self::Runner => "the machine that ran the job was lost",
        }
    }
}
