//! Adds and removes files: dropped, pasted, kept, or carried by a link.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;

use super::Worker;
use crate::{
    engine::Load,
    import::html_gives_more,
    model::{FileRef, Fingerprint, MarkEdit, Problem, Severity},
    protocol::{Incoming, Progress, Reply, Request, wire::blob_of},
    saved,
};

/// The first slice is small, so that rows show at once.
const FIRST_SLICE_BYTES: f64 = 512.0 * 1024.0;
const SLICE_BYTES: f64 = 2.0 * 1024.0 * 1024.0;
const PROGRESS_MILLISECONDS: f64 = 100.0;
const FIRST_DRAWING_MILLISECONDS: i32 = 120;

const UNREADABLE: &str = "The browser couldn't read it. It may have been moved or changed since it \
    was chosen, or it may be a folder. Drop it again.";

/// A file that has just been loaded, as it can be loaded again.
pub struct Arrival {
    pub file: FileRef,
    pub commits: usize,
    /// `None` for one that came inside a link or a saved file.
    pub blob: Option<Blob>,
}

/// What one request has loaded so far.
#[derive(Default)]
struct Batch {
    arrivals: Vec<Arrival>,
    next_progress: f64,
    next_rows: f64,
}

impl Worker {
    pub(super) fn queue_change(&'static self, request: Request, blobs: Vec<Blob>) {
        self.changes.borrow_mut().push_back((request, blobs));
        if self.is_changing.replace(true) {
            return;
        }
        spawn_local(async {
            let next = || self.changes.borrow_mut().pop_front();
            while let Some((request, blobs)) = next() {
                self.change(request, blobs).await;
                self.changes_done.set(self.changes_done.get() + 1);
                self.wake();
            }
            self.is_changing.set(false);
        });
    }

    pub(super) fn cancel_changes(&self) {
        let pending = self.changes.borrow().len() as u32 + u32::from(self.is_changing.get());
        self.cancelled.set(self.changes_done.get() + pending);
    }

    fn is_cancelled(&self) -> bool {
        self.changes_done.get() < self.cancelled.get()
    }

    async fn change(&'static self, request: Request, blobs: Vec<Blob>) {
        let batch = &mut Batch::default();
        let is_own = !matches!(request, Request::Open { .. });
        match request {
            Request::Load(files) => {
                let patience = self.clock.now() + PROGRESS_MILLISECONDS;
                for (incoming, blob) in files.into_iter().zip(blobs) {
                    if self.clock.now() > patience {
                        self.show_arrivals(batch);
                    }
                    self.load(incoming, blob, batch).await;
                }
            }
            Request::Paste { text, html } => {
                let richer = if html_gives_more(&html, &text) {
                    html
                } else {
                    text
                };
                self.load_bytes("pasted text", richer.as_bytes(), batch)
                    .await;
            }
            Request::LoadExample => {
                self.load_bytes("made-up example", include_bytes!("example.txt"), batch)
                    .await
            }
            Request::Open { files, data, held } => {
                let held: Vec<_> = held.into_iter().zip(blobs).collect();
                if let Err(problem) = self.open(files, data, &held, batch).await {
                    self.reply(&Reply::LinkRefused(problem.about("Link")));
                }
            }
            Request::OpenKept(file) => match self.kept_blob(file.fingerprint).await {
                Some(blob) => self.load(named(&file.name), blob, batch).await,
                None => self.reply(&Reply::Notice(
                    Problem::error("It is no longer kept.").about(file.name),
                )),
            },
            Request::Remove(file) => self.keep_only(|loaded| *loaded != file),
            _ => {}
        }
        let records = self.records_of(&batch.arrivals).await;
        self.engine.borrow_mut().settle();
        self.keep_files(std::mem::take(&mut batch.arrivals), records, is_own);
    }

    /// Makes the loaded files those of a link. A copy of its own serves better than the link's,
    /// which has no addresses in it.
    async fn open(
        &'static self,
        files: Vec<FileRef>,
        data: Option<String>,
        held: &[(Fingerprint, Blob)],
        batch: &mut Batch,
    ) -> Result<(), Problem> {
        let data = data.as_deref().map(saved::from_link_data).transpose()?;
        let wanted = data.as_deref().map_or(Ok(files), saved::list_files)?;
        let mut unloaded = wanted.iter().peekable();
        self.keep_only(|loaded| unloaded.next_if_eq(&loaded).is_some());
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for file in unloaded {
            let held = held
                .iter()
                .find(|held| held.0 == file.fingerprint)
                .map(|held| held.1.clone());
            match self.kept_blob(file.fingerprint).await.or(held) {
                Some(blob) => found.push((file, blob)),
                None => missing.push(file.clone()),
            }
        }
        match data {
            Some(data) if !missing.is_empty() => self.load_bytes("Link", &data, batch).await,
            _ => {
                self.reply(&Reply::Missing(missing));
                for (file, blob) in found {
                    let count = self.engine.borrow().sources().len();
                    self.load(named(&file.name), blob, batch).await;
                    // A kept copy has the name that it first came with.
                    self.engine.borrow_mut().rename(count, &file.name);
                }
            }
        }
        Ok(())
    }

    fn keep_only(&self, mut keeps: impl FnMut(&FileRef) -> bool) {
        let mut engine = self.engine.borrow_mut();
        let numbers = engine
            .sources()
            .iter()
            .enumerate()
            .filter(|(_, source)| !keeps(&source.file()));
        let numbers: Vec<_> = numbers.map(|(number, _)| number).collect();
        numbers
            .into_iter()
            .rev()
            .for_each(|number| engine.remove(number));
    }

    async fn load_bytes(&'static self, name: &str, bytes: &[u8], batch: &mut Batch) {
        if let Some(blob) = blob_of(bytes) {
            self.load(named(name), blob, batch).await;
        }
    }

    async fn load(&'static self, incoming: Incoming, blob: Blob, batch: &mut Batch) {
        if self.is_cancelled() {
            return;
        }
        let name = incoming.name.clone();
        let mut load = self.engine.borrow_mut().begin(incoming, blob.size() as u64);
        let first = load.first_source;
        let reading = self.read(&name, &blob, &mut load, batch).await;

        let mut engine = self.engine.borrow_mut();
        let loaded = engine.finish(load, reading);
        batch
            .arrivals
            .extend(
                engine
                    .sources()
                    .iter()
                    .enumerate()
                    .skip(first)
                    .map(|(number, source)| Arrival {
                        file: source.file(),
                        commits: engine.commits_in(number),
                        blob: (!loaded.was_saved_file).then(|| blob.clone()),
                    }),
            );
        loaded
            .notices
            .into_iter()
            .for_each(|notice| self.reply(&Reply::Notice(notice)));
        if let Some(link) = loaded.link {
            engine.settle();
            let marks = link
                .marks
                .into_iter()
                .map(|(address, mark)| (address, MarkEdit::Add(mark)));
            self.keep_marks(engine.edit_marks(marks));
            self.reply(&Reply::Restore(Box::new(link.view)));
        }
    }

    async fn read(
        &self,
        name: &str,
        blob: &Blob,
        load: &mut Load,
        batch: &mut Batch,
    ) -> Result<(), Problem> {
        let unreadable = |_| Problem::error(UNREADABLE);
        let slice = |start, end| {
            blob.slice_with_f64_and_f64(start, end)
                .map(|slice| JsFuture::from(slice.array_buffer()))
        };
        let (size, mut end) = (blob.size(), FIRST_SLICE_BYTES);
        let mut next = slice(0.0, end);
        loop {
            let bytes =
                Uint8Array::new(&next.map_err(unreadable)?.await.map_err(unreadable)?).to_vec();
            if self.is_cancelled() {
                return Err(Problem::new(Severity::Info, "Loading was cancelled."));
            }
            // The browser fetches the next slice while this one is parsed.
            next = slice(end, end + SLICE_BYTES);
            self.engine.borrow_mut().feed(load, &bytes)?;
            if end >= size {
                self.report(name, 100, batch);
                return Ok(());
            }
            self.report(name, (100.0 * end / size) as u8, batch);
            let is_first = batch.next_rows == 0.0;
            self.show_arrivals(batch);
            // The page's first drawing is its slowest, and with few cores parsing would double it.
            if is_first && batch.next_rows > 0.0 && size > 4.0 * SLICE_BYTES {
                self.rest(FIRST_DRAWING_MILLISECONDS).await;
            }
            end += SLICE_BYTES;
        }
    }

    async fn rest(&self, milliseconds: i32) {
        let timer = Promise::new(&mut |done, _| {
            _ = self
                .scope
                .set_timeout_with_callback_and_timeout_and_arguments_0(&done, milliseconds);
        });
        _ = JsFuture::from(timer).await;
    }

    fn report(&self, name: &str, percent: u8, batch: &mut Batch) {
        if self.clock.now() >= batch.next_progress {
            self.reply(&Reply::Progress(Progress {
                name: name.into(),
                percent,
            }));
            batch.next_progress = self.clock.now() + PROGRESS_MILLISECONDS;
        }
    }

    /// Listing everything takes longer as the list grows, so it is done more rarely.
    fn show_arrivals(&self, batch: &mut Batch) {
        let start = self.clock.now();
        if start >= batch.next_rows && self.engine.borrow_mut().show_progress() {
            let end = self.clock.now();
            batch.next_rows = end + (30.0 * (end - start)).max(400.0);
            self.wake();
        }
    }
}

fn named(name: &str) -> Incoming {
    Incoming {
        name: name.into(),
        url: None,
    }
}
