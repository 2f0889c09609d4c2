//! Reads a blob slice by slice, with progress, until it ends or the user cancels.

use import::{Refusal, boundary};
use model::{Problem, Severity};
use protocol::Blob;

use super::{Host, Session};

/// The first slice is small, so that rows show at once.
const FIRST_SLICE_BYTES: u64 = 512 << 10;
const SLICE_BYTES: u64 = 2 << 20;

const UNREADABLE: &str = "The browser couldn't read it. It may have been moved or changed since it \
    was chosen, or it may be a folder. Drop it again.";

pub struct Slices<'a> {
    pub blob: &'a Blob,
    /// `None` if it couldn't be read.
    first: Option<Vec<u8>>,
}

impl<H: Host> Session<H> {
    /// The browser starts on the first slice at once, and not only when this is awaited.
    pub(super) fn slices<'a>(&'a self, blob: &'a Blob) -> impl Future<Output = Slices<'a>> {
        let first = (self.host).read(blob, 0..FIRST_SLICE_BYTES.min(self.host.size(blob)));
        async {
            let first = first.await;
            Slices { blob, first }
        }
    }

    /// `take` is given each slice, and whether more follow. The progress is shown under `label`.
    pub(super) async fn read_slices(
        &self,
        Slices { blob, first }: Slices<'_>,
        label: &str,
        mut take: impl AsyncFnMut(&[u8], bool) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let size = self.host.size(blob);
        let (mut slice, mut end) = (first, FIRST_SLICE_BYTES.min(size));
        loop {
            let bytes = slice.ok_or_else(|| Problem::error(UNREADABLE))?;
            if self.is_cancelled() {
                return Err(Problem::new(Severity::Info, "Loading was cancelled.").into());
            }
            self.report_progress(label, (100 * end / size.max(1)) as u8);
            if end == size {
                return take(&bytes, false).await;
            }
            // The browser fetches the next slice while this one is parsed.
            let next = end..size.min(end + SLICE_BYTES);
            end = next.end;
            let coming = self.host.read(blob, next);
            take(&bytes, true).await?;
            slice = coming.await;
        }
    }

    pub(super) async fn is_plainly_a_list(&self, blob: &Blob) -> bool {
        let start = self.slices(blob).await.first.unwrap_or_default();
        import::is_plainly_a_list(&start)
    }

    /// For a file that was refused with [`Refusal::NeedsWeights`]. Returns whether it can be read now.
    pub(super) async fn download_boundary_weights(&self) -> bool {
        let bytes = self.host.site_file(boundary::WEIGHTS_URL).await;
        bytes.is_some_and(|bytes| boundary::install(&bytes))
    }
}
