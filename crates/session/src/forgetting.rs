//! Forgets kept files, with the marks that no other kept file needs, and undoes that.

use std::{cmp::Reverse, rc::Rc};

use engine::{Engine, Provenance, StoredEdit};
use import::Refusal;
use model::{Address, Fingerprint, Mark, MarkEdit};
use protocol::{Blob, Incoming, Reply};

use super::{Host, Session};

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
        let records = self.keeper.files().await.unwrap_or_default();
        let mut others: Vec<_> = records.into_values().collect();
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
            if matches!(read, Err(Refusal::NeedsWeights)) && self.download_boundary_weights().await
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
    async fn read_apart(&self, name: &str, blob: &Blob) -> Result<Engine, Refusal> {
        let mut engine = Engine::default();
        let (file, size) = (Incoming::named(name), self.host.size(blob));
        let mut load = engine.library.begin(file, size, Provenance::Storage);
        let slices = self.slices(blob).await;
        let label = format!("Looking for your marks in {name}");
        let feed = async |bytes: &[u8], _| engine.library.feed(&mut load, bytes);
        let reading = self.read_slices(slices, &label, feed).await;
        let refusal = engine.library.finish(load, reading).refusal;
        engine.settle();
        refusal.map_or(Ok(engine), Err)
    }
}
