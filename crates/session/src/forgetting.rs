//! Forgets kept files, with the marks that no other kept file needs, and undoes that.

use std::{cmp::Reverse, rc::Rc};

use engine::{Engine, StoredEdit};
use import::boundary;
use model::{Address, Fingerprint, Mark, MarkEdit, Problem};
use protocol::{Blob, Incoming, Reply};

use super::{
    Host, Session,
    loading::{SLICE_BYTES, UNREADABLE},
};

const NOT_FORGOTTEN: &str =
    "nothing was forgotten. Clear this site's data in the browser's settings.";

impl<H: Host> Session<H> {
    pub(super) async fn forget(self: &Rc<Self>, file: Fingerprint) {
        let found_elsewhere = self.find_marks_elsewhere(file).await;
        if self.is_cancelled() {
            return;
        }
        let forgotten = match self.keeper.edit_marks(&found_elsewhere).await {
            Ok(()) => self.keeper.forget(file).await,
            Err(refused) => Err(refused),
        };
        self.announce(&forgotten, NOT_FORGOTTEN);
        if let Ok(Some(forgotten)) = forgotten {
            self.forgotten.borrow_mut().push(forgotten);
            self.offer_to_unforget();
        }
        self.read_storage().await;
    }

    pub(super) async fn unforget(self: &Rc<Self>) {
        let Some(forgotten) = self.forgotten.borrow_mut().pop() else {
            return;
        };
        let restored = self.keeper.restore(&forgotten).await;
        self.announce(&restored, "the file couldn't be brought back.");
        self.forgotten
            .borrow_mut()
            .extend(restored.is_err().then_some(forgotten));
        self.offer_to_unforget();
        self.read_storage().await;
    }

    fn offer_to_unforget(&self) {
        if let Some(latest) = self.forgotten.borrow().last() {
            self.reply(Reply::Forgot {
                name: latest.record.name.clone(),
                marks: latest.lost_marks(),
            });
        }
    }

    pub(super) async fn forget_everything(self: &Rc<Self>) {
        self.forgotten.take();
        self.mark_sync.borrow_mut().refused.clear();
        self.announce(&self.keeper.forget_everything().await, NOT_FORGOTTEN);
        self.read_storage().await;
    }

    /// A mark lists only the files that have been loaded since it was made. So for the marks that would go
    /// with `file`, the other kept files are read. The edits add to each such mark a file that has its commit.
    async fn find_marks_elsewhere(&self, file: Fingerprint) -> Vec<StoredEdit> {
        let mut at_stake = self.keeper.marks_only_in(file).await.unwrap_or_default();
        let mut others: Vec<_> = self
            .keeper
            .files()
            .await
            .unwrap_or_default()
            .into_values()
            .collect();
        others.sort_by_key(|record| Reverse(record.opened));
        let mut edits = Vec::new();
        for record in others.iter().filter(|record| !record.is_log) {
            let other = Fingerprint::parse(&record.fingerprint).unwrap_or(file);
            let could_hold =
                |address: &Address| address.place().is_none_or(|place| place.head == other.head);
            if other == file || !at_stake.iter().any(could_hold) || self.is_cancelled() {
                continue;
            }
            let Some(blob) = self.keeper.blob(other).await else {
                continue;
            };
            let mut read = self.read_apart(&record.name, &blob).await;
            if read.as_ref().err() == Some(&boundary::missing_weights())
                && self.download_boundary_weights().await
            {
                read = self.read_apart(&record.name, &blob).await;
            }
            // A file that can't be read just now may have the commit too.
            let is_in_it = |address: &mut Address| match &read {
                Ok(engine) => engine.holds(address),
                Err(_) => could_hold(address),
            };
            edits.extend(at_stake.extract_if(.., is_in_it).map(|address| StoredEdit {
                address,
                edit: MarkEdit::Add(Mark::default()),
                files: vec![other],
            }));
        }
        edits
    }

    /// Loads a kept file into an engine of its own, of which the page sees nothing.
    async fn read_apart(&self, name: &str, blob: &Blob) -> Result<Engine, Problem> {
        let (mut engine, size) = (Engine::default(), self.host.size(blob));
        let mut load = engine.begin(Incoming::named(name), size);
        load.is_of_kept_copy();
        for start in (0..size).step_by(SLICE_BYTES as usize) {
            let bytes = self
                .host
                .read(blob, start..size.min(start + SLICE_BYTES))
                .await;
            let bytes = bytes
                .filter(|_| !self.is_cancelled())
                .ok_or_else(|| Problem::error(UNREADABLE))?;
            self.report_progress(
                "Looking for your marks in",
                name,
                (100 * start / size) as u8,
            );
            engine.feed(&mut load, &bytes)?;
        }
        let mut loaded = engine.finish(load, Ok(()));
        engine.settle();
        match loaded.notices.pop() {
            Some(refusal) if loaded.added.is_empty() => Err(refusal.problem),
            _ => Ok(engine),
        }
    }
}
