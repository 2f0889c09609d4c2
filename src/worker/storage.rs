//! What is kept in IndexedDB: files, what goes with them, and marks. `docs/links.md` has the format.

use idb::{Database, ObjectStore, Transaction, TransactionMode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::{
    engine::StoredEdit,
    model::{Address, Fingerprint, Mark},
};

const VERSION: u32 = 1;
const FILES: &str = "files";
const BLOBS: &str = "blobs";
const MARKS: &str = "marks";

/// Storage is full, forbidden or broken. The user is told the same whichever it is.
pub struct Refused;

impl From<idb::Error> for Refused {
    fn from(_: idb::Error) -> Self {
        Self
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FileRecord {
    pub fingerprint: String,
    pub name: String,
    pub commits: usize,
    /// Seconds since 1970.
    pub opened: i64,
    /// The blob is the file itself, and not a link's copy of its commits.
    pub original: bool,
    /// An address, and whether a commit starts there.
    pub corrections: Vec<(String, bool)>,
    pub repository: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct MarkRecord {
    address: String,
    starred: bool,
    reviewed: bool,
    note: String,
    /// The files that it was made in. It is forgotten with the last of them.
    files: Vec<String>,
}

impl MarkRecord {
    fn mark(&self) -> Mark {
        Mark {
            starred: self.starred,
            reviewed: self.reviewed,
            note: self.note.clone(),
        }
    }
}

pub struct Storage(Database);

impl Storage {
    pub async fn open() -> Result<Self, Refused> {
        let stores = [FILES, BLOBS, MARKS].map(ObjectStore::builder);
        let builder = Database::builder("changeline").version(VERSION);
        let mut database = stores
            .into_iter()
            .fold(builder, |builder, store| builder.add_object_store(store))
            .build()
            .await?;
        // Lets a newer release in another tab upgrade it.
        database.on_version_change(|event| {
            event
                .target()
                .and_then(|target| Database::try_from(target).ok())
                .iter()
                .for_each(Database::close);
        });
        Ok(Self(database))
    }

    fn reading(&self, store: &str) -> Result<ObjectStore, Refused> {
        Ok(self
            .0
            .transaction(&[store], TransactionMode::ReadOnly)?
            .object_store(store)?)
    }

    fn writing(&self, stores: &[&str]) -> Result<Transaction, Refused> {
        Ok(self.0.transaction(stores, TransactionMode::ReadWrite)?)
    }

    pub async fn files(&self) -> Result<Vec<FileRecord>, Refused> {
        all(&self.reading(FILES)?).await
    }

    pub async fn marks(&self) -> Result<Vec<(Address, Mark)>, Refused> {
        let records: Vec<MarkRecord> = all(&self.reading(MARKS)?).await?;
        Ok(records
            .iter()
            .map(|record| (Address(record.address.clone()), record.mark()))
            .collect())
    }

    pub async fn blob(&self, file: Fingerprint) -> Result<Option<Blob>, Refused> {
        let found = self.reading(BLOBS)?.get(key(&file.to_string()))?.await?;
        Ok(found.and_then(|value| value.dyn_into().ok()))
    }

    /// The write is under way when this returns, so that it outlives a reload.
    pub fn put_files(&self, files: &[(FileRecord, Option<Blob>)]) -> Result<Transaction, Refused> {
        let transaction = self.writing(&[FILES, BLOBS])?;
        let (records, blobs) = (
            transaction.object_store(FILES)?,
            transaction.object_store(BLOBS)?,
        );
        for (record, blob) in files {
            put(&records, &record.fingerprint, record)?;
            if let Some(blob) = blob {
                blobs.put(blob, Some(&key(&record.fingerprint)))?;
            }
        }
        Ok(transaction.commit()?)
    }

    pub async fn edit_files(
        &self,
        files: &[Fingerprint],
        edit: impl Fn(&mut FileRecord),
    ) -> Result<(), Refused> {
        let transaction = self.writing(&[FILES])?;
        let store = transaction.object_store(FILES)?;
        for file in files.iter().map(Fingerprint::to_string) {
            if let Some(mut record) = get(&store, &file).await? {
                edit(&mut record);
                put(&store, &file, &record)?;
            }
        }
        finish(transaction).await
    }

    /// Reads and writes in one transaction, so that another tab's edit is never lost.
    pub async fn edit_marks(&self, edits: &[StoredEdit]) -> Result<(), Refused> {
        let transaction = self.writing(&[MARKS])?;
        let store = transaction.object_store(MARKS)?;
        for StoredEdit {
            address: Address(address),
            edit,
            files,
        } in edits
        {
            let old: MarkRecord = get(&store, address).await?.unwrap_or_default();
            let mut mark = old.mark();
            mark.apply(edit);
            if mark.is_empty() {
                store.delete(key(address))?;
                continue;
            }
            let mut files: Vec<_> = files
                .iter()
                .map(Fingerprint::to_string)
                .chain(old.files)
                .collect();
            files.sort_unstable();
            files.dedup();
            let Mark {
                starred,
                reviewed,
                note,
            } = mark;
            put(
                &store,
                address,
                &MarkRecord {
                    address: address.clone(),
                    starred,
                    reviewed,
                    note,
                    files,
                },
            )?;
        }
        finish(transaction).await
    }

    /// One file, or everything.
    pub async fn forget(&self, file: Option<Fingerprint>) -> Result<(), Refused> {
        let transaction = self.writing(&[FILES, BLOBS, MARKS])?;
        let Some(file) = file.map(|file| file.to_string()) else {
            for store in [FILES, BLOBS, MARKS] {
                transaction.object_store(store)?.clear()?;
            }
            return finish(transaction).await;
        };
        for store in [FILES, BLOBS] {
            transaction.object_store(store)?.delete(key(&file))?;
        }
        let marks = transaction.object_store(MARKS)?;
        for mut record in all::<MarkRecord>(&marks)
            .await?
            .into_iter()
            .filter(|record| record.files.contains(&file))
        {
            record.files.retain(|other| *other != file);
            match record.files.is_empty() {
                true => _ = marks.delete(key(&record.address))?,
                false => put(&marks, &record.address, &record)?,
            }
        }
        finish(transaction).await
    }
}

pub async fn finish(transaction: Transaction) -> Result<(), Refused> {
    transaction
        .await?
        .is_committed()
        .then_some(())
        .ok_or(Refused)
}

fn key(text: &str) -> JsValue {
    text.into()
}

fn decode<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_json::from_str(&value.as_string()?).ok()
}

async fn all<T: DeserializeOwned>(store: &ObjectStore) -> Result<Vec<T>, Refused> {
    Ok(store
        .get_all(None, None)?
        .await?
        .into_iter()
        .filter_map(decode)
        .collect())
}

async fn get<T: DeserializeOwned>(store: &ObjectStore, name: &str) -> Result<Option<T>, Refused> {
    Ok(store.get(key(name))?.await?.and_then(decode))
}

fn put(store: &ObjectStore, name: &str, record: &impl Serialize) -> Result<(), Refused> {
    let json = serde_json::to_string(record).map_err(|_| Refused)?;
    store.put(&json.into(), Some(&key(name)))?;
    Ok(())
}
