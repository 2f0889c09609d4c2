//! What a session needs from the browser. Tests give it the same in memory.

use std::ops::Range;

use protocol::{
    Blob, Reply,
    repository::{Answer, Question},
};

use super::Storage;

pub trait Host: 'static {
    type Storage: Storage;

    /// Names this build of changeline.
    fn build(&self) -> &str;

    fn reply(&self, reply: Reply, blobs: &[Blob]);
    /// Has each other tab call `Session::read_storage`.
    fn tell_other_tabs(&self);

    /// From a clock that only runs forward.
    fn milliseconds(&self) -> f64;
    fn seconds_since_1970(&self) -> i64;
    /// How many seconds the user's clocks were ahead of UTC at that moment.
    fn utc_offset_at(&self, seconds_since_1970: i64) -> i64;

    fn spawn(&self, task: impl Future<Output = ()> + 'static);
    /// Lets the requests that are waiting be taken first.
    async fn pause(&self);

    fn blob(&self, bytes: &[u8]) -> Blob;
    fn join(&self, parts: &[Blob]) -> Blob;
    fn size(&self, blob: &Blob) -> u64;
    /// The reading starts at once, and not only when it is awaited. `None` if it fails.
    fn read(&self, blob: &Blob, range: Range<u64>) -> impl Future<Output = Option<Vec<u8>>>;

    /// Downloads one of the site's own files. `None` if that fails.
    async fn site_file(&self, path: &str) -> Option<Vec<u8>>;

    /// Asks the reader of repositories, which is started if need be. The question is sent at once, and not only when
    /// this is awaited. `None` if the reader has stopped.
    fn ask_reader(
        &self,
        question: Question,
        files: &[Blob],
    ) -> impl Future<Output = Option<Answer>> + use<Self>;
}
