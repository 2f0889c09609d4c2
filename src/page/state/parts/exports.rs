//! What goes to the clipboard or the downloads folder.

use model::{Address, Style};
use protocol::{Blob, Destination, Job, Request};

use crate::state::{Effect, Shared, shared::Activity};

#[derive(Clone, Debug, PartialEq)]
pub enum ExportAction {
    Matches(Style, Destination),
    SavedFile {
        with_diffs: bool,
    },
    /// Copies the failure and its suspects.
    CopyReport,
    CopyMessage(Address),
    /// Copies the text. Its name, such as "Link", is for the toast.
    Copy(&'static str, String),
    /// Downloads a file that the page has made, under this name.
    Download(&'static str, Blob),
}

impl ExportAction {
    pub fn act(self, shared: &mut Shared) {
        if let Self::Matches(_, Destination::Clipboard) | Self::CopyReport | Self::CopyMessage(_) =
            self
        {
            shared.effect(Effect::ExpectCopy);
        }
        match self {
            Self::Matches(style, to) => shared.submit(Job::Export(style, to), Activity::Exporting),
            Self::SavedFile { with_diffs } => {
                shared.submit(Job::Save { with_diffs }, Activity::Exporting)
            }
            Self::CopyReport => shared.submit(Job::Report, Activity::Other),
            Self::CopyMessage(address) => shared.post(Request::CopyMessage(address)),
            Self::Download(name, blob) => shared.effect(Effect::Download(name.into(), blob)),
            Self::Copy(name, text) => {
                let name = name.into();
                shared.effect(Effect::Copy { text, name });
            }
        }
    }
}
