//! A browser in memory: the storage that its tabs share, and each tab's side of `Host`.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    future::poll_fn,
    ops::Range,
    rc::Rc,
    task::{Poll, Waker},
};

use futures::{executor::LocalSpawner, task::LocalSpawnExt};
use protocol::{
    Blob, Reply,
    repository::{Answer, Question},
};
use session::{Host, Key, Storage, StorageError, Table, Write};

use super::Tab;

#[derive(Clone, Default)]
pub struct Browser(pub Rc<Profile>);

#[derive(Default)]
pub struct Profile {
    pub records: RefCell<BTreeMap<Key, String>>,
    pub blobs: RefCell<BTreeMap<String, Blob>>,
    /// The name of the build that its tabs run.
    pub build: Cell<&'static str>,
    pub is_full: Cell<bool>,
    /// How many blobs there is room for, if that is limited.
    pub most_blobs: Cell<Option<usize>>,
    /// Blobs wait to be stored until `Browser::speed_up`.
    pub is_slow: Cell<bool>,
    writer: Cell<Option<Waker>>,
    /// How many times a tab has told the others of a write.
    pub news: Cell<u64>,
    /// It advances by one each time it is read, so that no two visits have the same time.
    pub clock: Cell<u64>,
}

impl Browser {
    pub fn open(&self, fragment: &str) -> Tab {
        Tab::new(self.clone(), fragment)
    }

    pub fn tick(&self) -> u64 {
        self.0.clock.replace(self.0.clock.get() + 1)
    }

    pub fn count(&self, table: Table) -> usize {
        let records = self.0.records.borrow();
        records.keys().filter(|key| key.0 == table).count()
    }

    pub fn speed_up(&self) {
        self.0.is_slow.set(false);
        self.0.writer.take().into_iter().for_each(Waker::wake);
    }

    fn check_room(&self) -> Result<(), StorageError> {
        if self.0.is_full.get() {
            Err(StorageError)
        } else {
            Ok(())
        }
    }
}

/// Lets other tasks run, as waiting for a real browser would.
async fn take_turn() {
    let mut has_waited = false;
    poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_waited, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await
}

impl Storage for Browser {
    async fn records(&self, table: Table) -> Result<Vec<String>, StorageError> {
        let records = self.0.records.borrow().clone();
        take_turn().await;
        let records = records.into_iter().filter(|(key, _)| key.0 == table);
        Ok(records.map(|(_, json)| json).collect())
    }

    async fn update(
        &self,
        keys: &[Key],
        edit: impl FnOnce(Vec<Option<String>>) -> Vec<Write>,
    ) -> Result<(), StorageError> {
        self.check_room()?;
        let found = keys
            .iter()
            .map(|key| self.0.records.borrow().get(key).cloned())
            .collect();
        for write in edit(found) {
            let (mut records, mut blobs) = (self.0.records.borrow_mut(), self.0.blobs.borrow_mut());
            match write {
                Write::Put(key, json) => _ = records.insert(key, json),
                Write::Delete((Table::Blobs, key)) => _ = blobs.remove(&key),
                Write::Delete(key) => _ = records.remove(&key),
                Write::Clear(Table::Blobs) => blobs.clear(),
                Write::Clear(table) => records.retain(|key, _| key.0 != table),
            }
        }
        take_turn().await;
        Ok(())
    }

    async fn blob(&self, key: &str) -> Result<Option<Blob>, StorageError> {
        Ok(self.0.blobs.borrow().get(key).cloned())
    }

    async fn put_blobs(&self, blobs: &[(String, Blob)]) -> Result<(), StorageError> {
        self.check_room()?;
        let count = self.0.blobs.borrow().len() + blobs.len();
        if self.0.most_blobs.get().is_some_and(|most| count > most) {
            return Err(StorageError);
        }
        poll_fn(|context| {
            self.0.writer.set(Some(context.waker().clone()));
            if self.0.is_slow.get() {
                Poll::Pending
            } else {
                Poll::Ready(())
            }
        })
        .await;
        self.0.blobs.borrow_mut().extend(blobs.iter().cloned());
        take_turn().await;
        Ok(())
    }
}

/// What a tab and its worker share.
#[derive(Default)]
pub struct Line {
    pub replies: RefCell<VecDeque<(Reply, Vec<Blob>)>>,
    /// While this is `Some`, blobs can be read only up to that offset. It holds a load midway.
    pub read_limit: Cell<Option<u64>>,
    pub reader: Cell<Option<Waker>>,
    repository_reader: RefCell<repository::Reader>,
    /// While this is `Some`, that reader's answers come only so many more times.
    pub answer_limit: Cell<Option<usize>>,
}

pub struct Worker {
    pub browser: Browser,
    pub line: Rc<Line>,
    pub spawner: LocalSpawner,
}

pub fn blob(bytes: impl AsRef<[u8]>) -> Blob {
    Blob::new(bytes.as_ref().to_vec())
}

pub fn bytes(blob: &Blob) -> &[u8] {
    blob.contents::<Vec<u8>>()
}

impl Host for Worker {
    type Storage = Browser;

    fn build(&self) -> &str {
        self.browser.0.build.get()
    }

    fn reply(&self, reply: Reply, blobs: &[Blob]) {
        self.line
            .replies
            .borrow_mut()
            .push_back((reply, blobs.into()));
    }

    fn tell_other_tabs(&self) {
        self.browser.0.news.update(|news| news + 1);
    }

    /// Outside a browser, the models are built in.
    async fn site_file(&self, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn milliseconds(&self) -> f64 {
        self.browser.tick() as f64
    }

    fn seconds_since_1970(&self) -> i64 {
        self.browser.tick() as i64
    }

    fn utc_offset_at(&self, _: i64) -> i64 {
        0
    }

    fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.spawner.spawn_local(task).unwrap();
    }

    async fn pause(&self) {
        take_turn().await
    }

    fn blob(&self, bytes: &[u8]) -> Blob {
        blob(bytes)
    }

    fn join(&self, parts: &[Blob]) -> Blob {
        blob(parts.iter().map(bytes).collect::<Vec<_>>().concat())
    }

    fn size(&self, blob: &Blob) -> u64 {
        bytes(blob).len() as u64
    }

    fn read(&self, blob: &Blob, range: Range<u64>) -> impl Future<Output = Option<Vec<u8>>> {
        poll_fn(move |context| {
            let limit = self.line.read_limit.get();
            if limit.is_some_and(|limit| range.end > limit) {
                self.line.reader.set(Some(context.waker().clone()));
                return Poll::Pending;
            }
            Poll::Ready(Some(
                bytes(blob)[range.start as usize..range.end as usize].into(),
            ))
        })
    }

    fn ask_reader(
        &self,
        question: Question,
        files: &[Blob],
    ) -> impl Future<Output = Option<Answer>> + use<> {
        let files = files.iter().map(|blob| Box::new(bytes(blob).to_vec()) as _);
        let mut answer = Some(
            self.line
                .repository_reader
                .borrow_mut()
                .answer(question, files.collect()),
        );
        let line = self.line.clone();
        poll_fn(move |context| {
            if line.answer_limit.get() == Some(0) {
                line.reader.set(Some(context.waker().clone()));
                return Poll::Pending;
            }
            line.answer_limit.update(|limit| limit.map(|left| left - 1));
            Poll::Ready(answer.take())
        })
    }
}
