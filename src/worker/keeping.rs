//! Keeps the user's work in storage and other tabs up to date, and says what can't be kept.

use std::cmp::Reverse;

use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::{
    Worker,
    files::Arrival,
    listener,
    storage::{self, FileRecord, Refused, Storage},
};
use crate::{
    engine::StoredEdit,
    model::{Address, Correction, Date, FileRef, Fingerprint, Precision, Problem, Severity},
    protocol::{KeptFile, Reply, Setting, wire::blob_of},
};

impl Worker {
    pub(super) async fn open_storage(&'static self) {
        if let Ok(storage) = Storage::open().await {
            _ = self.storage.set(storage);
        }
        if let Some(tabs) = &self.other_tabs {
            tabs.set_onmessage(Some(&listener(|_| spawn_local(self.read_storage()))));
        }
    }

    fn storage(&self) -> Result<&Storage, Refused> {
        self.storage.get().ok_or(Refused)
    }

    pub(super) async fn read_storage(&self) {
        let Ok(storage) = self.storage() else { return };
        loop {
            let edits = self.mark_edits.get();
            let Ok(marks) = storage.marks().await else {
                break;
            };
            // What was read before an edit here would undo it.
            if edits == self.mark_edits.get() {
                self.engine.borrow_mut().set_own_marks(marks);
                self.wake();
                break;
            }
        }
        self.list_kept_files().await;
    }

    async fn records(&self) -> Vec<FileRecord> {
        async { self.storage()?.files().await }
            .await
            .unwrap_or_default()
    }

    async fn list_kept_files(&self) {
        let mut records = self.records().await;
        records.sort_by_key(|record| (Reverse(record.opened), record.name.clone()));
        let kept = |record: FileRecord| {
            Some(KeptFile {
                file: FileRef {
                    name: record.name,
                    fingerprint: Fingerprint::parse(&record.fingerprint)?,
                },
                commits: record.commits,
                day: Date::new(record.opened, Precision::Day)?.to_string(),
            })
        };
        self.reply(&Reply::Kept(records.into_iter().filter_map(kept).collect()));
    }

    pub(super) async fn kept_blob(&self, file: Fingerprint) -> Option<Blob> {
        self.storage().ok()?.blob(file).await.ok()?
    }

    /// What is already kept of each.
    pub(super) async fn records_of(&self, arrivals: &[Arrival]) -> Vec<Option<FileRecord>> {
        let mut records = if arrivals.is_empty() {
            Vec::new()
        } else {
            self.records().await
        };
        let take = |arrival: &Arrival| {
            let fingerprint = arrival.file.fingerprint.to_string();
            Some(
                records.swap_remove(
                    records
                        .iter()
                        .position(|record| record.fingerprint == fingerprint)?,
                ),
            )
        };
        arrivals.iter().map(take).collect()
    }

    /// `is_own` is false for a link's files, whose view has the last word on corrections.
    pub(super) fn keep_files(
        &'static self,
        arrivals: Vec<Arrival>,
        records: Vec<Option<FileRecord>>,
        is_own: bool,
    ) {
        if arrivals.is_empty() {
            return;
        }
        if is_own {
            self.offer_settings(records.iter().flatten());
        }
        let (mut writes, mut fingerprints, mut blobs) = (Vec::new(), Vec::new(), Vec::new());
        let opened = (js_sys::Date::now() / 1000.0) as i64;
        for (
            Arrival {
                file,
                commits,
                blob,
            },
            old,
        ) in arrivals.into_iter().zip(records)
        {
            let original = blob.is_some();
            let Some(blob) =
                blob.or_else(|| blob_of(&self.engine.borrow().saved_source(file.fingerprint)?))
            else {
                continue;
            };
            let is_better = old.as_ref().is_none_or(|old| original && !old.original);
            let fingerprint = file.fingerprint.to_string();
            let mut record = old.unwrap_or(FileRecord {
                fingerprint,
                name: file.name,
                commits,
                ..FileRecord::default()
            });
            record.opened = opened;
            record.original |= original;
            writes.push((record, is_better.then(|| blob.clone())));
            fingerprints.push(file.fingerprint);
            blobs.push(blob);
        }
        self.reply_with(&Reply::Hold(fingerprints), &blobs);
        let writing = self
            .storage()
            .and_then(|storage| storage.put_files(&writes));
        spawn_local(async {
            let written = async { storage::finish(writing?).await }.await;
            let loss = "these files won't be kept. After a reload you will need them again, unless the \
                address holds their commits.";
            self.announce(written, loss);
            self.list_kept_files().await;
        });
    }

    fn offer_settings<'a>(&self, records: impl Iterator<Item = &'a FileRecord> + Clone) {
        let correction = |(at, starts): &(String, bool)| Correction {
            at: Address(at.clone()),
            starts: *starts,
        };
        let corrections: Vec<_> = records
            .clone()
            .flat_map(|record| &record.corrections)
            .map(correction)
            .collect();
        let repository = records
            .map(|record| &record.repository)
            .find(|repository| !repository.is_empty());
        if !corrections.is_empty() || repository.is_some() {
            self.reply(&Reply::Settings {
                corrections,
                repository: repository.cloned().unwrap_or_default(),
            });
        }
    }

    pub(super) async fn keep_setting(&self, setting: Setting) {
        let head = match &setting {
            Setting::Correct(correction) | Setting::Undo(correction) => {
                correction.at.place().map(|(head, _)| head)
            }
            Setting::Repository(_) => None,
        };
        let files: Vec<_> = (self.engine.borrow().sources().iter())
            .filter(|source| head.is_none_or(|head| head == source.head))
            .map(|source| source.fingerprint)
            .collect();
        let edit = |record: &mut FileRecord| match &setting {
            Setting::Correct(Correction { at, starts }) => {
                record.corrections.push((at.0.clone(), *starts))
            }
            Setting::Undo(Correction { at, starts }) => {
                let made = record
                    .corrections
                    .iter()
                    .rposition(|made| made.0 == at.0 && made.1 == *starts);
                made.map(|index| record.corrections.remove(index));
            }
            Setting::Repository(repository) => record.repository.clone_from(repository),
        };
        // If this fails the address still holds the setting, and the user has been told about the files.
        _ = async { self.storage()?.edit_files(&files, edit).await }.await;
    }

    pub(super) fn keep_marks(&'static self, edits: Vec<StoredEdit>) {
        if edits.is_empty() {
            return;
        }
        self.mark_edits.set(self.mark_edits.get() + 1);
        spawn_local(async move {
            let written = async { self.storage()?.edit_marks(&edits).await }.await;
            if written.is_ok() || !self.has_warned_of_marks.replace(true) {
                let loss = "your marks won't be kept once this tab is closed or reloaded. To keep them, \
                    save a file from Export.";
                self.announce(written, loss);
            }
        });
    }

    pub(super) async fn forget(&self, file: Option<Fingerprint>) {
        let forgotten = async { self.storage()?.forget(file).await }.await;
        self.announce(
            forgotten,
            "nothing was forgotten. Clear this site's data in the browser's settings.",
        );
        self.read_storage().await;
    }

    /// Tells the other tabs of a write, or the user of its failure.
    fn announce(&self, written: Result<(), Refused>, loss: &str) {
        match written {
            Ok(()) => self
                .other_tabs
                .iter()
                .for_each(|tabs| _ = tabs.post_message(&0.into())),
            Err(Refused) => {
                let cause = format!("This browser's storage is full or turned off, so {loss}");
                self.reply(&Reply::Notice(
                    Problem::new(Severity::Warning, cause).about("Storage"),
                ));
            }
        }
    }
}
