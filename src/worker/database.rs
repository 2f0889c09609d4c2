//! Storage in IndexedDB.
//!
//! Events are turned into promises by giving the browser the promise's own functions as handlers. A
//! failed transaction fires several events, and a Rust closure would be gone after the first.

use js_sys::{Array, Function, Promise};
use protocol::Blob;
use session::{Key, Storage, StorageError, Table, Write};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DedicatedWorkerGlobalScope, IdbDatabase, IdbRequest, IdbTransaction, IdbTransactionMode,
};

use super::blob_of;

const VERSION: u32 = 1;
/// The most that is stored as bytes, which have to pass through memory, where blobs are refused.
const MOST_BYTES: f64 = 256e6;

/// `None` where the browser forbids it.
pub struct Database(Option<IdbDatabase>);

impl Database {
    pub async fn open() -> Self {
        Self(connect().await.ok())
    }

    fn begin(
        &self,
        tables: &[Table],
        mode: IdbTransactionMode,
    ) -> Result<IdbTransaction, StorageError> {
        let names: Array = tables
            .iter()
            .map(|table| JsValue::from(table.name()))
            .collect();
        Ok(self
            .0
            .as_ref()
            .ok_or(StorageError)?
            .transaction_with_str_sequence_and_mode(&names, mode)?)
    }

    async fn put_all(&self, values: &[(&str, JsValue)]) -> Result<(), StorageError> {
        let transaction = self.begin(&[Table::Blobs], IdbTransactionMode::Readwrite)?;
        let (store, ended) = (
            transaction.object_store(Table::Blobs.name())?,
            end_of(&transaction),
        );
        for (key, value) in values {
            store.put_with_key(value, &JsValue::from(*key))?;
        }
        ended.await?;
        Ok(())
    }
}

impl Storage for Database {
    async fn records(&self, table: Table) -> Result<Vec<String>, StorageError> {
        let store = self
            .begin(&[table], IdbTransactionMode::Readonly)?
            .object_store(table.name())?;
        let all: Array = result_of(&store.get_all()?).await?.unchecked_into();
        Ok(all.iter().filter_map(|record| record.as_string()).collect())
    }

    async fn update(
        &self,
        keys: &[Key],
        edit: impl FnOnce(Vec<Option<String>>) -> Vec<Write>,
    ) -> Result<(), StorageError> {
        let transaction = self.begin(&Table::ALL, IdbTransactionMode::Readwrite)?;
        let ended = end_of(&transaction);
        let store = |table: Table| transaction.object_store(table.name());
        let reads = keys
            .iter()
            .map(|(table, key)| store(*table)?.get(&key.into()));
        let reads = reads.collect::<Result<Vec<_>, _>>()?;
        // Requests are answered in order, so all are done when the last one is.
        if let Some(last) = reads.last() {
            result_of(last).await?;
        }
        let found = reads
            .iter()
            .map(|read| read.result().ok()?.as_string())
            .collect();
        let written = edit(found).into_iter().try_for_each(|write| {
            match write {
                Write::Put((table, key), json) => {
                    store(table)?.put_with_key(&json.into(), &key.into())
                }
                Write::Delete((table, key)) => store(table)?.delete(&key.into()),
                Write::Clear(table) => store(table)?.clear(),
            }
            .map(drop)
        });
        written.inspect_err(|_| _ = transaction.abort())?;
        ended.await?;
        Ok(())
    }

    async fn blob(&self, key: &str) -> Result<Option<Blob>, StorageError> {
        let transaction = self.begin(&[Table::Blobs], IdbTransactionMode::Readonly)?;
        let found = result_of(
            &transaction
                .object_store(Table::Blobs.name())?
                .get(&key.into())?,
        )
        .await?;
        Ok((!found.is_undefined()).then(|| blob_of(&Array::of1(&found))))
    }

    /// A private window of WebKit refuses blobs, but stores their bytes.
    async fn put_blobs(&self, blobs: &[(String, Blob)]) -> Result<(), StorageError> {
        let blobs = blobs
            .iter()
            .map(|(key, blob)| (key.as_str(), blob.contents::<web_sys::Blob>()));
        let as_blobs: Vec<_> = blobs
            .clone()
            .map(|(key, blob)| (key, blob.into()))
            .collect();
        if as_blobs.is_empty() || self.put_all(&as_blobs).await.is_ok() {
            return Ok(());
        }
        if self.0.is_none() || blobs.clone().map(|(_, blob)| blob.size()).sum::<f64>() > MOST_BYTES
        {
            return Err(StorageError);
        }
        let mut as_bytes = Vec::new();
        for (key, blob) in blobs {
            as_bytes.push((key, JsFuture::from(blob.array_buffer()).await?));
        }
        self.put_all(&as_bytes).await
    }
}

async fn connect() -> Result<IdbDatabase, StorageError> {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let request = scope
        .indexed_db()?
        .ok_or(StorageError)?
        .open_with_u32("changeline", VERSION)?;
    let opening = request.clone();
    request.set_onupgradeneeded(Some(&once(move || {
        if let Ok(database) = opening.result().map(IdbDatabase::unchecked_from_js) {
            Table::ALL
                .iter()
                .for_each(|table| _ = database.create_object_store(table.name()));
        }
    })));
    let database: IdbDatabase = result_of(&request).await?.unchecked_into();
    // This lets a newer release in another tab upgrade it.
    let to_close = database.clone();
    database.set_onversionchange(Some(&once(move || to_close.close())));
    Ok(database)
}

fn once(handle: impl FnOnce() + 'static) -> Function {
    Closure::once_into_js(handle).unchecked_into()
}

async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    }))
    .await?;
    request.result()
}

fn end_of(transaction: &IdbTransaction) -> JsFuture {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    }))
}
