//! The rules for what is stored: which copy of a file is kept, how a mark is edited, and what is
//! forgotten with a file. Each change reads and writes in one transaction, so no tab undoes another's.

use std::collections::BTreeMap;

use engine::StoredEdit;
use model::{Address, FileRef, Fingerprint, Fullness, MarkEdit, MarkList, Origin};
use protocol::{Blob, Decided, Extent, Settings};

use super::{
    records::{FileRecord, MarkRecord, Record},
    storage::{Key, Storage, StorageError, Table, Write},
};

pub struct Keeper<S>(pub S);

/// The keys of the cache's two blobs: its contents, and its pieces.
const CACHE: [&str; 2] = ["cache/contents", "cache/pieces"];

pub struct FileToKeep {
    pub file: FileRef,
    pub commits: usize,
    pub description: String,
    pub is_log: bool,
    pub blob: Blob,
    pub extent: Extent,
    pub fullness: Fullness,
    /// The blob came from storage, or from the page's memory of it.
    pub was_kept: bool,
}

/// All that is needed to undo forgetting a file.
pub struct Forgotten {
    pub record: FileRecord,
    blobs: Vec<(String, Blob)>,
    /// Each mark that was in the file, as it was, and whether it went with the file.
    marks: Vec<(MarkRecord, bool)>,
}

impl Forgotten {
    pub fn lost_marks(&self) -> usize {
        self.marks.iter().filter(|(_, is_lost)| *is_lost).count()
    }
}

impl<S: Storage> Keeper<S> {
    pub async fn all<R: Record>(&self) -> Result<Vec<R>, StorageError> {
        let records = self.0.records(R::TABLE).await?;
        Ok(records.into_iter().map(Some).filter_map(R::parse).collect())
    }

    pub async fn marks(&self) -> Result<MarkList, StorageError> {
        let records = self.all::<MarkRecord>().await?.into_iter();
        Ok(records
            .map(|record| (Address::parse(&record.address), record.mark()))
            .collect())
    }

    /// The kept files' records, by fingerprint.
    pub async fn files(&self) -> Result<BTreeMap<String, FileRecord>, StorageError> {
        let records = self.all::<FileRecord>().await?.into_iter();
        Ok(records
            .map(|record| (record.fingerprint.clone(), record))
            .collect())
    }

    pub async fn blob(&self, file: Fingerprint) -> Option<Blob> {
        self.0.blob(&file.to_string()).await.ok()?
    }

    /// The blobs that are stored under any of these keys, each with its key.
    pub async fn blobs(&self, keys: Vec<String>) -> Vec<(String, Blob)> {
        let mut blobs = Vec::new();
        for key in keys {
            let blob = self.0.blob(&key).await.ok().flatten();
            blobs.extend(blob.map(|blob| (key, blob)));
        }
        blobs
    }

    pub async fn cache(&self) -> Option<[Blob; 2]> {
        let [contents, pieces] = CACHE.map(|key| self.0.blob(key));
        Some([contents.await.ok()??, pieces.await.ok()??])
    }

    /// Whether each of these is kept as it came, and not as a link's copy.
    pub async fn has_originals(&self, files: &[Fingerprint]) -> bool {
        let records = self.files().await.unwrap_or_default();
        let origin = |file: &Fingerprint| records.get(&file.to_string())?.origin;
        files.iter().all(|it| origin(it) == Some(Origin::Original))
    }

    /// Replaces the cache with one of these files.
    pub async fn keep_cache(
        &self,
        files: &[Fingerprint],
        [contents, pieces]: [Blob; 2],
    ) -> Result<(), StorageError> {
        let blobs = [(CACHE[0].into(), contents), (CACHE[1].into(), pieces)];
        self.0.put_blobs(&blobs).await?;
        // One of the files may have been forgotten meanwhile, and its text must not outlast it.
        match self.has_originals(files).await {
            true => Ok(()),
            false => self.drop_cache().await,
        }
    }

    pub async fn drop_cache(&self) -> Result<(), StorageError> {
        self.0.update(&[], |_| cache_deletions().collect()).await
    }

    /// The cache must never keep out the user's own work. So a write that fails is made again in the room that it took.
    async fn with_room(
        &self,
        write: impl AsyncFn() -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        if write().await.is_ok() {
            return Ok(());
        }
        self.drop_cache().await?;
        write().await
    }

    async fn put_blobs(&self, blobs: &[(String, Blob)]) -> Result<(), StorageError> {
        self.with_room(async || self.0.put_blobs(blobs).await).await
    }

    async fn update(
        &self,
        keys: &[Key],
        edit: impl Fn(Vec<Option<String>>) -> Vec<Write>,
    ) -> Result<(), StorageError> {
        self.with_room(async || self.0.update(keys, &edit).await)
            .await
    }

    /// Does nothing unless the file is kept.
    pub async fn keep_changes(
        &self,
        file: Fingerprint,
        name: String,
        blob: Blob,
    ) -> Result<(), StorageError> {
        if self.files().await?.contains_key(&file.to_string()) {
            self.put_blobs(&[(FileRecord::change_key(file, &name), blob)])
                .await?;
        }
        self.edit_files(&[file], |_, record| {
            record.later_changes.retain(|other| *other != name);
            record.later_changes.push(name.clone());
        })
        .await
    }

    /// A stored blob is replaced only by a fuller one, and the user's work on the file stays either way.
    pub async fn keep_files(&self, files: &[FileToKeep], now: i64) -> Result<(), StorageError> {
        let known = self.files().await?;
        let is_better = |new: &FileToKeep| match known.get(&new.file.fingerprint.to_string()) {
            Some(old) if old.ranking.is_some() => true,
            Some(old) => !new.was_kept && Some(new.fullness) > old.fullness(),
            None => true,
        };
        let better = files.iter().filter(|file| is_better(file));
        let blobs: Vec<_> = better
            .map(|new| (new.file.fingerprint.to_string(), new.blob.clone()))
            .collect();
        self.put_blobs(&blobs).await?;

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
                if record.ranking.take().is_some() {
                    record.name.clone_from(&new.file.name);
                }
                record.commits = new.commits;
                record.set_fullness(new.fullness);
            }
            record.incomplete = new.extent.has_gap();
            record.excerpt = new.extent.is_excerpt();
            record.opened = now;
            record.description.clone_from(&new.description);
            record.put()
        };
        self.update(&keys, |old| files.iter().zip(old).map(&renew).collect())
            .await
    }

    /// Files that aren't kept are passed over.
    pub async fn keep_settings(
        &self,
        files: &[Fingerprint],
        settings: &Settings,
    ) -> Result<(), StorageError> {
        self.edit_files(files, |file, record| {
            let others = record
                .corrections()
                .filter(|kept| !settings.places.contains(&kept.at));
            let made = settings.corrections.iter().copied();
            let all = others.chain(made.filter(|made| made.at.head == file.head));
            record.corrections = all.map(|one| (one.at.to_string(), one.starts)).collect();
            if settings.replaces_links || record.repository.is_empty() {
                record.repository.clone_from(&settings.repository);
            }
            if settings.replaces_links || record.link_patterns.is_empty() {
                record.link_patterns = settings
                    .link_patterns
                    .iter()
                    .map(ToString::to_string)
                    .collect();
            }
        })
        .await
    }

    pub async fn keep_baseline(
        &self,
        run: Fingerprint,
        baseline: Option<Fingerprint>,
    ) -> Result<(), StorageError> {
        let baseline = baseline.map(|baseline| baseline.to_string());
        self.edit_files(&[run], |_, record| record.baseline.clone_from(&baseline))
            .await
    }

    /// Does nothing for a file that has been forgotten.
    pub async fn keep_decisions(&self, decided: Decided, now: i64) -> Result<(), StorageError> {
        let key = FileRecord::key(decided.file);
        let edit = |old: Option<String>| {
            let mut record = FileRecord::parse(old);
            if let Some((name, fragment)) = decided.ranking.clone()
                && record
                    .as_ref()
                    .is_none_or(|record| record.ranking.is_some())
            {
                let stand_in = record.get_or_insert_default();
                (stand_in.fingerprint, stand_in.name) = (decided.file.to_string(), name);
                (stand_in.is_log, stand_in.opened, stand_in.ranking) = (true, now, Some(fragment));
            }
            let mut record = record?;
            let mut decisions = record.decisions();
            decisions.add(decided.chosen, &decided.decisions);
            record.set_decisions(decisions);
            Some(record.put())
        };
        self.update(&[key], |mut old| Vec::from_iter(edit(old.pop().flatten())))
            .await
    }

    /// Changes the records of those of the files that are kept.
    async fn edit_files(
        &self,
        files: &[Fingerprint],
        change: impl Fn(Fingerprint, &mut FileRecord),
    ) -> Result<(), StorageError> {
        let keys: Vec<_> = files.iter().map(FileRecord::key).collect();
        let edit = |(&file, old): (&Fingerprint, _)| {
            let old = FileRecord::parse(old)?;
            let mut record = old.clone();
            change(file, &mut record);
            (record != old).then(|| record.put())
        };
        let edit_all = |old: Vec<_>| files.iter().zip(old).filter_map(&edit).collect();
        self.update(&keys, edit_all).await
    }

    pub async fn edit_marks(&self, edits: &[StoredEdit]) -> Result<(), StorageError> {
        let names = edits.iter().map(|edit| edit.address.to_string());
        self.change_marks(names.collect(), Vec::new(), |position, record| {
            let mut mark = record.mark();
            mark.apply(&edits[position].edit);
            record.set_mark(mark);
            record.add_files(&edits[position].files);
        })
        .await
    }

    /// The marks that list the file, each with whether it lists no other kept one.
    async fn marks_in(&self, file: Fingerprint) -> Result<Vec<(MarkRecord, bool)>, StorageError> {
        let (name, mut others) = (file.to_string(), self.files().await?);
        others.remove(&name);
        let marks = self.all::<MarkRecord>().await?.into_iter();
        let judge = |mark: MarkRecord| {
            let is_only_there = !mark.files.iter().any(|file| others.contains_key(file));
            (mark, is_only_there)
        };
        Ok(marks
            .filter(|mark| mark.files.contains(&name))
            .map(judge)
            .collect())
    }

    pub async fn marks_only_in(&self, file: Fingerprint) -> Result<Vec<Address>, StorageError> {
        let marks = self.marks_in(file).await?.into_iter();
        let only_there = marks.filter(|(_, is_only_there)| *is_only_there);
        Ok(only_there
            .map(|(mark, _)| Address::parse(&mark.address))
            .collect())
    }

    /// `None` if the file isn't kept.
    pub async fn forget(&self, file: Fingerprint) -> Result<Option<Forgotten>, StorageError> {
        let name = file.to_string();
        let Some(record) = self.files().await?.remove(&name) else {
            return Ok(None);
        };
        let blobs = self.blobs(record.blob_keys()).await;
        let marks = self.marks_in(file).await?;
        let addresses = marks.iter().map(|(mark, _)| mark.address.clone()).collect();
        let keys = record
            .blob_keys()
            .into_iter()
            .map(|key| (Table::Blobs, key));
        let deletions = keys.chain([FileRecord::key(file)]).map(Write::Delete);
        let deletions = deletions.chain(cache_deletions());
        self.change_marks(addresses, deletions.collect(), |position, mark| {
            let (before, is_lost) = &marks[position];
            // Another tab may just have found it in one more file.
            if *is_lost && mark.files == before.files {
                mark.set_mark(Default::default());
            }
            mark.files.retain(|other| *other != name);
        })
        .await?;
        Ok(Some(Forgotten {
            record,
            blobs,
            marks,
        }))
    }

    /// Undoes `forget`. If the file has been stored again since, the work on both is kept.
    pub async fn restore(
        &self,
        Forgotten {
            record,
            blobs,
            marks,
        }: &Forgotten,
    ) -> Result<(), StorageError> {
        let (mut restored, mut blobs) = (record.clone(), blobs.clone());
        if let Some(mut since) = self.files().await?.remove(&record.fingerprint) {
            since.add_work_of(record);
            match record
                .fullness()
                .filter(|&full| Some(full) > since.fullness())
            {
                Some(fuller) => {
                    since.set_fullness(fuller);
                    since.ranking = None;
                }
                None => blobs.retain(|(key, _)| *key != record.fingerprint),
            }
            restored = since;
        }
        self.put_blobs(&blobs).await?;
        let addresses = marks.iter().map(|(mark, _)| mark.address.clone()).collect();
        self.change_marks(addresses, vec![restored.put()], |position, now| {
            let ((before, was_lost), mut mark) = (&marks[position], now.mark());
            if *was_lost {
                mark.apply(&MarkEdit::Add(before.mark()));
            }
            now.set_mark(mark);
            now.add_files(&before.files);
        })
        .await
    }

    pub async fn forget_everything(&self) -> Result<(), StorageError> {
        self.update(&[], |_| Table::ALL.map(Write::Clear).into())
            .await
    }

    /// Calls `change` for each address in turn, with its position. A mark left empty is deleted.
    async fn change_marks(
        &self,
        addresses: Vec<String>,
        writes: Vec<Write>,
        change: impl Fn(usize, &mut MarkRecord),
    ) -> Result<(), StorageError> {
        let keys: Vec<_> = addresses.iter().map(MarkRecord::key).collect();
        let edit = |stored: Vec<Option<String>>| {
            let (mut records, mut writes) = (BTreeMap::new(), writes.clone());
            for (position, (address, json)) in addresses.iter().cloned().zip(stored).enumerate() {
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
        self.update(&keys, edit).await
    }
}

fn cache_deletions() -> impl Iterator<Item = Write> {
    let keys = CACHE.into_iter().map(|key| (Table::Blobs, key.into()));
    keys.map(Write::Delete)
}
