//! The little that is asked of a browser's storage: three tables, each with text for its keys.

use protocol::Blob;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Files,
    Blobs,
    Marks,
}

impl Table {
    pub const ALL: [Self; 3] = [Self::Files, Self::Blobs, Self::Marks];

    pub fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Blobs => "blobs",
            Self::Marks => "marks",
        }
    }
}

pub type Key = (Table, String);

#[derive(Clone)]
pub enum Write {
    Put(Key, String),
    Delete(Key),
    Clear(Table),
}

/// Storage is full, forbidden or broken. The user is told the same whichever it is.
pub struct StorageError;

/// This lets a `Storage` use `?` on errors of its own, whose types this crate doesn't know.
impl<E: std::fmt::Debug> From<E> for StorageError {
    fn from(_: E) -> Self {
        Self
    }
}

/// Calls take effect in the order in which they are started.
pub trait Storage {
    /// Every record of `Files` or `Marks`.
    async fn records(&self, table: Table) -> Result<Vec<String>, StorageError>;

    /// Reads these records and makes the writes that `edit` gives for them, with no other tab's
    /// write in between. Either all the writes are made, or none.
    async fn update(
        &self,
        keys: &[Key],
        edit: impl FnOnce(Vec<Option<String>>) -> Vec<Write>,
    ) -> Result<(), StorageError>;

    async fn blob(&self, key: &str) -> Result<Option<Blob>, StorageError>;

    async fn put_blobs(&self, blobs: &[(String, Blob)]) -> Result<(), StorageError>;
}
