//! The parts of the reducer. Each has private fields, and an enum of its actions.

mod diffs;
mod exports;
mod facets;
mod failure;
mod filter;
mod layout;
mod list;
mod marks;
mod note;
mod opening;
mod overlays;
mod preferences;
mod repository;
mod rows;
pub(super) mod settings;
mod urls;

pub use diffs::DiffAction;
pub use exports::ExportAction;
pub use facets::{FacetAction, Facets};
pub use failure::{Asked, Failure, FailureAction, Listed};
pub use filter::{Filter, FilterAction};
pub use layout::{Layout, LayoutAction, Width};
pub use list::{List, ListAction, Seen};
pub use marks::{MarkAction, Marks};
pub use note::NoteDraft;
pub use opening::{Opening, Stop};
pub use overlays::{Dialog, Extra, OverlayAction, Overlays, ShareDialog};
pub use preferences::{NamedView, PreferenceAction, Preferences, Switch};
pub use repository::{Choice, Repository, RepositoryAction};
pub use rows::{RowAction, RowKey, Rows};
pub use settings::SettingAction;
pub use urls::{UrlAction, Urls};
