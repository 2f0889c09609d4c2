//! The types that every other crate shares: commits and their diffs, dates, views, marks and notices.
//! The rules that must be the same everywhere are here too, such as what `gate` masks as a secret.
//!
//! The page is built from this crate and `protocol` alone, so neither may depend on `regex` or a parser.

mod address;
mod aside;
mod bisection;
pub mod command;
mod commit;
mod commit_id;
mod count;
mod date;
mod decision;
pub mod diff;
mod excerpt;
mod failure;
mod file;
mod fold;
mod fullness;
pub mod gate;
mod ids;
mod kind;
mod landmark;
pub mod link_pattern;
mod mark;
mod notice;
mod ranking;
pub mod remote;
mod repository;
pub mod repository_text;
mod standing;
mod style;
mod suspect;
pub mod text;
mod version;
mod view;
mod visible;
mod zone;

pub use address::{Address, Place};
pub use aside::Aside;
pub use bisection::{BisectRole, Bisection};
pub use commit::{Commit, Direction};
pub use commit_id::{CommitId, is_hash};
pub use count::{counted, thousands};
pub use date::{Date, Precision};
pub use decision::{Decision, Decisions};
pub use excerpt::Excerpt;
pub use failure::{FailureView, LogLine, LogSource, Outcome, Trial};
pub use file::{FileRef, Fingerprint, files_meant, given_name};
pub use fold::{fold, fold_char, fold_into};
pub use fullness::{Fullness, Origin};
pub use ids::{AuthorId, FolderId, RepositoryId, SourceId, SpellingId, TagId};
pub use kind::{Kind, Kinds};
pub use landmark::{Landmark, LandmarkKind};
pub use link_pattern::LinkPattern;
pub use mark::{Mark, MarkEdit, MarkList, NOTE_LIMIT};
pub use notice::{Notice, Problem, Severity, Topic, WayOut};
pub use ranking::{HunkRef, Reason, SentRanking, SentSuspect};
pub use repository::repository_url;
pub use standing::{Standing, Trouble};
pub use style::Style;
pub use suspect::{Cleared, LIKELY, Lead, Part, Suspect, Verdict, WORTH_LISTING, percent, runs};
pub use version::Version;
pub use view::{Choice, Correction, Grouping, Order, View};
pub use visible::{is_disguising, visible};
pub use zone::Zone;
