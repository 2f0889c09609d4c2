//! Writes exports and saved files piece by piece, with progress, and hands them to the page.

use engine::{Engine, Export, saved::Purpose};
use model::{Problem, Severity, Style, counted};
use protocol::{Blob, Destination, Reply, repository::Scope};

use super::{Host, Session};

/// The clipboard takes its text in one piece, which the page and the worker must both hold.
const MOST_COPIED_BYTES: u64 = 64_000_000;

impl<H: Host> Session<H> {
    pub(super) async fn export(&self, style: Style, destination: Destination) {
        let stem = if style == Style::Notes {
            "release-notes"
        } else {
            "changes"
        };
        let name = format!("{stem}.{}", style.extension());
        if matches!(style, Style::Csv | Style::Spreadsheet | Style::Jsonl) {
            self.read_paths_for(&name).await;
        }
        let start = |engine: &mut Engine| engine.export_view(style);
        let Some(blob) = self.write_export("Writing", &name, start).await else {
            return;
        };
        let size = self.host.size(&blob);
        if destination == Destination::File {
            self.host.reply(Reply::Download(name), &[blob]);
        } else if size > MOST_COPIED_BYTES {
            let cause =
                "It is over 64 MB, which is too much for the clipboard. Download it instead.";
            self.notify(Problem::error(cause).about(style.label()));
        } else if let Some(bytes) = self.host.read(&blob, 0..size).await {
            self.reply(Reply::Copy {
                text: String::from_utf8_lossy(&bytes).into(),
                name: style.label().into(),
            });
        }
    }

    /// A repository's commits have paths only once something has needed them.
    async fn read_paths_for(&self, export: &str) {
        self.read_from_repository(Scope::PathsOfMatches).await;
        let lacking = self.engine.borrow_mut().matches_without_paths();
        if lacking > 0 && !self.is_cancelled() {
            let cause = format!(
                "It has no paths for {}, since those haven't been read from their repository.",
                counted(lacking, "commit")
            );
            self.notify(Problem::new(Severity::Warning, cause).about(export));
        }
    }

    pub(super) async fn save(&self, with_diffs: bool) {
        const NAME: &str = "view.changeline";
        let purpose = match with_diffs {
            true => Purpose::FileWithDiffs,
            false => Purpose::File,
        };
        let start = |engine: &mut Engine| engine.export_everything(purpose);
        if let Some(blob) = self.write_export("Writing", NAME, start).await {
            self.host.reply(Reply::Download(NAME.into()), &[blob]);
        }
    }

    /// Each piece becomes a blob at once, which the browser can keep outside the worker's memory.
    /// `None` if it was cancelled, or failed with a notice.
    pub(super) async fn write_export(
        &self,
        verb: &str,
        name: &str,
        start: impl FnOnce(&mut Engine) -> Export,
    ) -> Option<Blob> {
        let mut export = start(&mut self.engine.borrow_mut());
        let mut pieces = Vec::new();
        let whole = loop {
            let piece = self.engine.borrow().next_piece(&mut export);
            match piece {
                _ if self.is_cancelled() => break None,
                Ok(Some(bytes)) => pieces.push(self.host.blob(&bytes)),
                Ok(None) => break Some(self.host.join(&pieces)),
                Err(problem) => {
                    self.notify(problem.about(name));
                    break None;
                }
            }
            if export.percent() < 100 {
                self.report_progress(&format!("{verb} {name}"), export.percent());
                self.host.pause().await;
            }
        };
        self.engine.borrow_mut().settle();
        whole
    }
}
