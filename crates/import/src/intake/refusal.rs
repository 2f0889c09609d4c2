//! Why nothing was taken from a file. Callers act on the variant, and turn it into a `Problem` to show it.

use model::{Problem, WayOut};

use super::identify::Binary;
use crate::lists::OtherText;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This seems to be {0}")]
    Binary(Binary),
    #[error(transparent)]
    OtherText(OtherText),
    /// It can be read again, as [`ReadAs::Log`](super::ReadAs::Log).
    #[error(
        "This seems to be the log of a build or a program, not a list of changes. Give it as the \
        failure, beside the build's commits."
    )]
    Log,
    /// The same for a zip, which can't be read as a list whatever the user says.
    #[error(
        "This zip archive holds the log of a build, not a list of changes. Give it as the failure, \
        beside the build's commits."
    )]
    ZipOfLogs,
    /// It can be read again, as whichever the user says.
    #[error("This could be a list of changes or the log of a build.")]
    ListOrLog,
    #[error("This is a saved file, not a list of changes.")]
    NotAList,
    #[error("This is a saved file, not the log of a build.")]
    NotALog,
    #[error("This log is empty. Give all that the build printed, its errors included.")]
    EmptyLog,
    /// It can be read once the weights are [installed](crate::boundary::install).
    #[error(
        "Nothing in it marks where each commit starts, and the model that works that out couldn't \
        be downloaded. Check the connection, then add the file again."
    )]
    NeedsWeights,
    #[error("This gzip file is cut short or damaged. Fetch it again.")]
    BrokenGzip,
    #[error("This zip archive is cut short, damaged or locked with a password. Fetch it again.")]
    BrokenZip,
    #[error(
        "This seems to be a zip archive or a folder with no log of a build in it. If it has lists of changes, \
        unpack it first, and give those."
    )]
    RunWithoutLogs,
    #[error(
        "These logs are over the limit of 1 GB of text, or of 10,000 files. Give those of the jobs that failed."
    )]
    RunTooLarge,
    #[error("It is over the limit of 1 GB, or 4 GB for a list with diffs. List fewer commits.")]
    ListTooLarge,
    #[error("One commit in it is over the limit of 1 GB. List it without its diff.")]
    CommitTooLarge,
    #[error(
        "This log holds more than the limit of 1 GB of text. Give the log of the step that failed, or its end."
    )]
    LogTooLarge,
    #[error(
        "It inflates to over 250 times its size, which is past the limit. If it really is a list of \
        changes, unpack it first."
    )]
    InflatesTooFar,
    /// A reason that is only ever shown: from a format's parser, or from whoever reads or stores the file.
    #[error("{}", .0.cause)]
    Other(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Other(problem)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let way_out = match refusal {
            Refusal::Other(problem) => return problem,
            Refusal::OtherText(_) | Refusal::Log => Some(WayOut::ReadAnyway),
            Refusal::ListOrLog => Some(WayOut::SayWhich),
            _ => None,
        };
        Self {
            way_out,
            ..Self::error(refusal.to_string())
        }
    }
}
