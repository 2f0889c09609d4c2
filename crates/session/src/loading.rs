//! Reads blobs into the engine, shows their rows as they come, and stores the files afterwards.

use std::{cmp::Reverse, collections::VecDeque, rc::Rc};

use engine::{Engine, Load, Loaded, Provenance, saved::Purpose};
use foldhash::HashMap;
use futures::channel::oneshot;
use import::Refusal;
use model::{FileRef, Problem, Severity};
use protocol::{Blob, Extent, Incoming, Reply, link::Link};

use super::{Host, Session, keeper::FileToKeep, slices::Slices};

/// This many files are asked for ahead of their turn, since waiting for a small one takes longer than parsing it.
const FILES_AHEAD: usize = 16;
/// Several files that all load in this time are shown only once, together.
const QUICK_MILLISECONDS: f64 = 100.0;

/// What one job has loaded so far.
pub struct Batch {
    pub added: Vec<Added>,
    /// The views and marks of the saved files among them.
    pub saved: Vec<Link>,
    /// The logs among them, which are taken together once the lists have loaded.
    pub logs: Vec<(Incoming, Blob)>,
    /// The files that could be lists or logs.
    pub undecided: Vec<(Incoming, Blob)>,
    pub failed: bool,
    started: f64,
    /// When to list the new rows next. `None` until the first have been shown.
    next_rows: Option<f64>,
}

pub struct Added {
    pub file: FileRef,
    /// `None` if it came inside a link or a saved file, and has no blob of its own yet.
    pub blob: Option<Blob>,
    was_kept: bool,
}

impl<H: Host> Session<H> {
    pub(super) fn new_batch(&self) -> Batch {
        Batch {
            added: Vec::new(),
            saved: Vec::new(),
            logs: Vec::new(),
            undecided: Vec::new(),
            failed: false,
            started: self.host.milliseconds(),
            next_rows: None,
        }
    }

    pub(super) async fn load_all(
        self: &Rc<Self>,
        files: &[(Incoming, Blob)],
        provenance: &Provenance,
        batch: &mut Batch,
    ) {
        let mut starts = files.iter().map(|(_, blob)| self.slices(blob));
        let mut coming = VecDeque::new();
        for (incoming, _) in files.iter().take_while(|_| !self.is_cancelled()) {
            coming.extend(starts.by_ref().take(FILES_AHEAD - coming.len()));
            let slices = coming.pop_front().expect("each file has a start").await;
            self.load_from(slices, incoming.clone(), provenance, batch)
                .await;
        }
    }

    async fn load_from(
        self: &Rc<Self>,
        slices: Slices<'_>,
        incoming: Incoming,
        provenance: &Provenance,
        batch: &mut Batch,
    ) {
        if self.host.milliseconds() > batch.started + QUICK_MILLISECONDS {
            self.show_new_rows(batch).await;
        }
        let (name, blob) = (incoming.name.clone(), slices.blob.clone());
        let size = self.host.size(&blob);
        let mut load = self
            .library()
            .begin(incoming.clone(), size, provenance.clone());
        let reading = self.read(slices, &name, &mut load, batch).await;
        let mut loaded = self.library().finish(load, reading);
        match loaded.refusal {
            Some(Refusal::NeedsWeights) if self.download_boundary_weights().await => {
                return Box::pin(self.load_all(&[(incoming, blob)], provenance, batch)).await;
            }
            // A log is refused at its start, so little of it is read twice.
            Some(Refusal::Log | Refusal::ZipOfLogs) if *provenance == Provenance::Outside => {
                return batch.logs.push((incoming, blob));
            }
            Some(Refusal::ListOrLog) => return batch.undecided.push((incoming, blob)),
            Some(Refusal::OtherText(_)) => self.hold_refused(&name, blob.clone()),
            _ => {}
        }
        if matches!(provenance, Provenance::Outside | Provenance::Insisted(_))
            && let Some(copy) = loaded
                .added
                .pop_if(|file| self.is_copy_of_log(file.fingerprint))
        {
            self.remove(&copy);
            let cause = "It is loaded as the log, so it is left out of the commits.";
            loaded.notices = vec![Problem::new(Severity::Info, cause).about(copy.name)];
        }
        let console = loaded.failure.take();
        self.add_to_batch(loaded, blob, *provenance == Provenance::Storage, batch);
        if let Some(console) = console
            && *provenance == Provenance::Outside
        {
            let log = Incoming::named(&format!("{name} (console)"));
            batch.logs.push((log, self.host.blob(console.as_bytes())));
        }
    }

    pub(super) fn add_to_batch(
        &self,
        loaded: Loaded,
        blob: Blob,
        was_kept: bool,
        batch: &mut Batch,
    ) {
        let own_blob = Some(blob).filter(|_| was_kept || !loaded.was_saved_file);
        let added = loaded.added.into_iter();
        batch.added.extend(added.map(|file| Added {
            file,
            blob: own_blob.clone(),
            was_kept,
        }));
        batch.saved.extend(loaded.link);
        for notice in loaded.notices {
            batch.failed |= notice.problem.severity == Severity::Error;
            self.notify(notice);
        }
    }

    async fn read(
        &self,
        slices: Slices<'_>,
        name: &str,
        load: &mut Load,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        let take = async |bytes: &[u8], has_more| {
            self.library().feed(load, bytes)?;
            if has_more {
                self.show_rows_so_far(batch).await;
            }
            Ok(())
        };
        self.read_slices(slices, &format!("Reading {name}"), take)
            .await
    }

    /// For the middle of a file, whose rows are shown from time to time.
    pub(super) async fn show_rows_so_far(&self, batch: &mut Batch) {
        let is_first = batch.next_rows.is_none();
        // The page's first painting is its slowest. With few cores, parsing would double it.
        if self.show_new_rows(batch).await && is_first {
            self.await_paint().await;
        }
    }

    /// Listing takes longer as the list grows, so it is done ever more rarely. Returns whether it was done now.
    async fn show_new_rows(&self, batch: &mut Batch) -> bool {
        let start = self.host.milliseconds();
        let is_due = batch.next_rows.is_none_or(|due| start >= due);
        if !is_due || !self.engine.borrow_mut().show_progress() {
            return false;
        }
        self.show_all().await;
        let end = self.host.milliseconds();
        batch.next_rows = Some(end + (30.0 * (end - start)).max(700.0));
        true
    }

    async fn await_paint(&self) {
        let (waker, woken) = oneshot::channel();
        self.painted.set(Some(waker));
        self.reply(Reply::AwaitingPaint);
        // Dropping the sender is the signal.
        _ = woken.await;
    }

    /// Shows the batch's files, gives the page a blob of each and, if `stores`, puts them in storage.
    /// The job isn't over until they are there, so a reload after "Loading…" has gone loses nothing.
    pub(super) async fn finish_batch(self: &Rc<Self>, added: Vec<Added>, stores: bool) {
        self.engine.borrow_mut().settle();
        self.show_all().await;
        let mut files = Vec::new();
        let mut fullest_copies = HashMap::default();
        for (id, source) in self.library().sources().iter_enumerated() {
            let copy = (source.fullness, Reverse(id));
            let fullest = fullest_copies.entry(source.fingerprint).or_insert(copy);
            *fullest = copy.max(*fullest);
        }
        for added in added {
            let (file, was_kept) = (added.file, added.was_kept);
            let Some(&(fullness, Reverse(source))) = fullest_copies.get(&file.fingerprint) else {
                continue;
            };
            let copy = |engine: &mut Engine| engine.export_source(source, Purpose::Kept);
            let blob = match added.blob {
                None => self.write_export("Keeping", &file.name, copy).await,
                own => own,
            };
            let engine = self.engine.borrow();
            let loaded = &engine.sources()[source];
            files.extend(blob.map(|blob| FileToKeep {
                file,
                commits: engine.library.commits_as_read_in(source),
                description: engine.description(source),
                is_log: false,
                blob,
                extent: Extent::of(loaded.gap().is_some(), loaded.excerpt.is_some()),
                fullness,
                was_kept,
            }));
        }
        if files.is_empty() {
            return;
        }
        let (held, blobs): (_, Vec<_>) = files
            .iter()
            .map(|kept| (kept.file.fingerprint, kept.blob.clone()))
            .unzip();
        self.host.reply(Reply::Hold(held), &blobs);
        let names: Vec<_> = files.iter().map(|kept| kept.file.clone()).collect();
        self.restore_changes(&names).await;
        if stores {
            let now = self.host.seconds_since_1970();
            let written = self.keeper.keep_files(&files, now).await;
            let marks = self.engine.borrow().library.marks_in_files();
            // Should this fail too, the notice about the files is enough.
            _ = self.keeper.edit_marks(&marks).await;
            let loss = "these files won't be kept. After a reload you will need them again.";
            self.announce(&written, loss);
            self.list_kept_files().await;
        }
    }
}
