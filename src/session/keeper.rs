//! The rules for what is stored: which copy of a file is kept, how a mark is edited, and what is
//! forgotten with a file. Each change reads and writes in one transaction, so no tab undoes another's.

use std::collections::BTreeMap;

use super::{
    records::{FileRecord, MarkRecord, Origin, Record},
    storage::{Refused, Storage, Table, Write},
};
use crate::{
    engine::StoredEdit,
    model::{Address, FileRef, Fingerprint, MarkEdit, MarkList},
    protocol::{Blob, Settings},
};

pub struct Keeper<S>(pub S);

pub struct FileToKeep {
    pub file: FileRef,
    pub commits: usize,
    pub description: String,
    pub is_log: bool,
    pub blob: Blob,
    /// `None` if the blob came from storage, or from the page's memory of it.
    pub origin: Option<Origin>,
}

/// All that is needed to undo forgetting a file.
pub struct Forgotten {
    pub record: FileRecord,
    blob: Option<Blob>,
    /// Each mark that was in the file, as it was.
    marks: Vec<MarkRecord>,
}

impl Forgotten {
    /// How many marks went with the file, since they were in no other.
    pub fn lost_marks(&self) -> usize {
        self.marks
            .iter()
            .filter(|mark| mark.files.len() == 1)
            .count()
    }
}

impl<S: Storage> Keeper<S> {
    pub async fn all<R: Record>(&self) -> Result<Vec<R>, Refused> {
        let records = self.0.records(R::TABLE).await?;
        Ok(records.into_iter().map(Some).filter_map(R::parse).collect())
    }

    pub async fn marks(&self) -> Result<MarkList, Refused> {
        let records = self.all::<MarkRecord>().await?.into_iter();
        Ok(records
            .map(|record| (Address::parse(&record.address), record.mark()))
            .collect())
    }

    /// By fingerprint.
    pub async fn files(&self) -> Result<BTreeMap<String, FileRecord>, Refused> {
        let records = self.all::<FileRecord>().await?.into_iter();
        Ok(records
            .map(|record| (record.fingerprint.clone(), record))
            .collect())
    }

    pub async fn blob(&self, file: Fingerprint) -> Option<Blob> {
        self.0.blob(&file.to_string()).await.ok()?
    }

    /// A stored blob gives way only to one that holds more. What is stored with it stays.
    pub async fn keep_files(&self, files: &[FileToKeep], now: i64) -> Result<(), Refused> {
        let known = self.files().await?;
        let is_better = |new: &FileToKeep| match known.get(&new.file.fingerprint.to_string()) {
            // A newer saved file may have more in it than the last one.
            Some(old) if new.origin == Some(Origin::SavedFile) => !old.original,
            Some(old) => new.origin > old.origin(),
            None => true,
        };
        let better = files.iter().filter(|file| is_better(file));
        let blobs: Vec<_> = better
            .map(|new| (new.file.fingerprint.to_string(), new.blob.clone()))
            .collect();
        self.0.put_blobs(&blobs).await?;

        let keys: Vec<_> = files
            .iter()
            .map(|new| FileRecord::key(new.file.fingerprint))
            .collect();
        let renew = |(new, old): (&FileToKeep, _)| {
            let mut record = FileRecord::parse(old).unwrap_or_else(|| FileRecord {
                fingerprint: new.file.fingerprint.to_string(),
                name: new.file.name.clone(),
                is_log: new.is_log,
                ..FileRecord::default()
            });
            if is_better(new) {
                record.commits = new.commits;
                record.set_origin(new.origin.unwrap_or(Origin::Link));
            }
            record.opened = now;
            record.description.clone_from(&new.description);
            record.put()
        };
        self.0
            .update(&keys, |old| files.iter().zip(old).map(renew).collect())
            .await
    }

    /// Only for those of the files that are kept.
    pub async fn keep_settings(
        &self,
        files: &[Fingerprint],
        settings: &Settings,
    ) -> Result<(), Refused> {
        let keys: Vec<_> = files.iter().map(FileRecord::key).collect();
        let edit = |(file, old): (&Fingerprint, _)| {
            let old = FileRecord::parse(old)?;
            let others = old
                .corrections()
                .filter(|kept| !settings.places.contains(&kept.at));
            let made = settings
                .corrections
                .iter()
                .copied()
                .filter(|made| made.at.head == file.head);
            let mut record = old.clone();
            record.corrections = others
                .chain(made)
                .map(|one| (one.at.to_string(), one.starts))
                .collect();
            if settings.replaces_repository || record.repository.is_empty() {
                record.repository.clone_from(&settings.repository);
            }
            (record != old).then(|| record.put())
        };
        self.0
            .update(&keys, |old| {
                files.iter().zip(old).filter_map(edit).collect()
            })
            .await
    }

    pub async fn edit_marks(&self, edits: &[StoredEdit]) -> Result<(), Refused> {
        let names = edits.iter().map(|edit| edit.address.to_string());
        self.change_marks(names.collect(), Vec::new(), |position, record| {
            let mut mark = record.mark();
            mark.apply(&edits[position].edit);
            record.set_mark(mark);
            record.add_files(&edits[position].files);
        })
        .await
    }

    /// `None` if the file isn't kept.
    pub async fn forget(&self, file: Fingerprint) -> Result<Option<Forgotten>, Refused> {
        let name = file.to_string();
        let Some(record) = self.files().await?.remove(&name) else {
            return Ok(None);
        };
        let blob = self.blob(file).await;
        let mut marks = self.all::<MarkRecord>().await?;
        marks.retain(|mark| mark.files.contains(&name));
        let addresses = marks.iter().map(|mark| mark.address.clone()).collect();
        let deletions =
            [Table::Files, Table::Blobs].map(|table| Write::Delete((table, name.clone())));
        self.change_marks(addresses, deletions.into(), |_, mark| {
            mark.files.retain(|other| *other != name);
            if mark.files.is_empty() {
                mark.set_mark(Default::default());
            }
        })
        .await?;
        Ok(Some(Forgotten {
            record,
            blob,
            marks,
        }))
    }

    /// Marks that have been made since are added to, and not replaced.
    pub async fn restore(&self, forgotten: Forgotten) -> Result<(), Refused> {
        let Forgotten {
            record,
            blob,
            marks,
        } = forgotten;
        let blob = blob.map(|blob| (record.fingerprint.clone(), blob));
        self.0.put_blobs(blob.as_slice()).await?;
        let addresses = marks.iter().map(|mark| mark.address.clone()).collect();
        self.change_marks(addresses, vec![record.put()], |position, now| {
            let (before, mut mark) = (&marks[position], now.mark());
            if before.files.len() == 1 {
                mark.apply(&MarkEdit::Add(before.mark()));
            }
            now.set_mark(mark);
            now.add_files(&before.files);
        })
        .await
    }

    pub async fn forget_everything(&self) -> Result<(), Refused> {
        self.0
            .update(&[], |_| Table::ALL.map(Write::Clear).into())
            .await
    }

    /// Calls `change` for each address in turn, with its position. A mark left empty is deleted.
    async fn change_marks(
        &self,
        addresses: Vec<String>,
        mut writes: Vec<Write>,
        change: impl Fn(usize, &mut MarkRecord),
    ) -> Result<(), Refused> {
        let keys: Vec<_> = addresses.iter().map(MarkRecord::key).collect();
        let edit = |stored: Vec<Option<String>>| {
            let mut records = BTreeMap::new();
            for (position, (address, json)) in addresses.into_iter().zip(stored).enumerate() {
                let (_, record) = records.entry(address.clone()).or_insert_with(|| {
                    let record = MarkRecord {
                        address,
                        ..MarkRecord::parse(json).unwrap_or_default()
                    };
                    (record.clone(), record)
                });
                change(position, record);
            }
            let changed = records
                .into_values()
                .filter(|(before, after)| before != after);
            writes.extend(changed.map(|(_, record)| match record.mark().is_empty() {
                true => Write::Delete(MarkRecord::key(record.address)),
                false => record.put(),
            }));
            writes
        };
        self.0.update(&keys, edit).await
    }
}
