//! The words that everything shares: commits, dates, kinds and notices.

mod address;
mod aside;
#[cfg(feature = "engine")]
mod commit;
mod commit_id;
mod count;
#[cfg(feature = "engine")]
mod date;
mod decision;
mod failure;
mod file;
mod fold;
#[cfg(feature = "engine")]
mod fullness;
#[cfg(feature = "engine")]
mod ids;
mod kind;
mod landmark;
pub mod link_pattern;
mod mark;
mod notice;
mod ranking;
mod repository;
mod style;
mod suspect;
mod view;
mod visible;
#[cfg(feature = "engine")]
mod zone;

pub use address::{Address, Place};
pub use aside::Aside;
#[cfg(feature = "engine")]
pub use commit::{Commit, Direction};
pub use commit_id::CommitId;
pub use count::{counted, thousands};
#[cfg(feature = "engine")]
pub use date::{Date, Precision};
pub use decision::{Decision, Decisions};
pub use failure::{FailureView, LogLine, LogSource, Outcome, Trial};
pub use file::{FileRef, Fingerprint, given_name};
pub use fold::{fold, fold_char, fold_into};
#[cfg(feature = "engine")]
pub use fullness::{Fullness, Origin};
#[cfg(feature = "engine")]
pub use ids::{AuthorId, FolderId, RepositoryId, SourceId, SpellingId, TagId};
pub use kind::{Kind, Kinds};
pub use landmark::{Landmark, LandmarkKind};
pub use link_pattern::LinkPattern;
pub use mark::{Mark, MarkEdit, MarkList, NOTE_LIMIT};
pub use notice::{Notice, Problem, Severity};
pub use ranking::{HunkRef, Reason, SentRanking, SentSuspect};
pub use repository::repository_url;
pub use style::Style;
pub use suspect::{Cleared, Suspect, Verdict, WORTH_LISTING, percent, runs};
pub use view::{Choice, Correction, Grouping, Order, View};
pub use visible::{is_disguising, visible};
#[cfg(feature = "engine")]
pub use zone::Zone;
