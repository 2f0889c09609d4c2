//! Sorts logs that came together into those that could each be a run, and reads each lot as one file.

use std::rc::Rc;

use import::{
    Intake, ReadAs, Refusal,
    run::{Packer, Run, is_zip},
};
use model::{FileRef, Problem, counted};
use protocol::{Blob, Incoming, RunFile};

use super::ReadRun;
use crate::{Host, Session};

/// Logs that are to be read as one run.
pub struct Bundle {
    pub kind: Kind,
    /// Each with its path in the bundle.
    pub logs: Vec<(Incoming, Blob)>,
}

#[derive(PartialEq)]
pub enum Kind {
    /// Files that are in no folder.
    Loose,
    Folder(String),
    /// A zip, or a file that is known to be a run by itself.
    Whole,
}

/// The dropped folder that a file was in, and its path there.
pub fn split_folder(file: &Incoming) -> Option<(&str, &str)> {
    file.name.split_once('/').filter(|_| file.url.is_none())
}

impl<H: Host> Session<H> {
    pub(super) async fn sort_into_bundles(&self, logs: Vec<(Incoming, Blob)>) -> Vec<Bundle> {
        let awaited = self.failure.borrow().awaited_baseline();
        let mut bundles: Vec<Bundle> = Vec::new();
        for (mut file, blob) in logs {
            let is_whole =
                self.is_zip(&blob).await || awaited.as_ref().is_some_and(|it| it.name == file.name);
            let kind = match split_folder(&file) {
                _ if is_whole => Kind::Whole,
                Some((folder, path)) => {
                    let kind = Kind::Folder(folder.into());
                    file.name = path.into();
                    kind
                }
                None => Kind::Loose,
            };
            match (bundles.iter_mut()).find(|bundle| !is_whole && bundle.kind == kind) {
                Some(bundle) => bundle.logs.push((file, blob)),
                None => bundles.push(Bundle {
                    kind,
                    logs: vec![(file, blob)],
                }),
            }
        }
        bundles
    }

    /// Like the other reading here, it gives `None` once a notice has said what went wrong.
    pub(super) async fn read_bundle(&self, Bundle { kind, logs }: Bundle) -> Option<ReadRun> {
        let url = match &logs[..] {
            [(file, _)] => file.url.clone(),
            _ => None,
        };
        let name = match (kind, &logs[..]) {
            (Kind::Folder(folder), [(file, _)]) => format!("{folder}/{}", file.name),
            (Kind::Folder(folder), _) => folder,
            (_, [(file, _)]) => file.name.clone(),
            _ => counted(logs.len(), "log"),
        };
        let logs = logs.into_iter().map(|(file, blob)| (file.name, blob));
        let mut read = self.read_together(&name, logs.collect()).await?;
        read.source.url = url;
        Some(read)
    }

    pub(super) async fn join_runs(self: &Rc<Self>, parts: &[ReadRun]) -> Option<ReadRun> {
        let log_count = |part: &ReadRun| part.run.jobs.len();
        let is_nameless =
            |part| log_count(part) == 1 || part.name() == counted(log_count(part), "log");
        let name = match parts.iter().all(is_nameless) {
            true => counted(parts.iter().map(log_count).sum(), "log"),
            false => Vec::from_iter(parts.iter().map(ReadRun::name)).join(" + "),
        };
        let (mut logs, mut zips) = (Vec::new(), Vec::new());
        for part in parts {
            zips.extend(self.is_zip(&part.blob).await.then_some(logs.len()));
            logs.push((path_of(part), part.blob.clone()));
        }
        // The jobs of the only zip keep their names, by which the baseline's are matched to them.
        if let [only] = zips[..] {
            logs[only].0.clear();
        }
        let joined = self.read_together(&name, logs).await?;
        // The zip's bytes aren't those of the logs, whose copies only the parts can tell.
        self.drop_copies_of(parts).await;
        Some(joined)
    }

    /// One file is read as it came, and several are packed into a zip.
    pub(super) async fn read_together(
        &self,
        name: &str,
        mut logs: Vec<(String, Blob)>,
    ) -> Option<ReadRun> {
        let blob = match logs.len() {
            0 | 1 => logs.pop()?.1,
            _ => self.or_notice(name, self.pack(logs).await)?,
        };
        self.read_run(name, blob).await
    }

    async fn pack(&self, mut logs: Vec<(String, Blob)>) -> Result<Blob, Refusal> {
        // So the same logs have the same fingerprint in whatever order they come.
        logs.sort_by(|one, other| one.0.cmp(&other.0));
        let mut packer = Packer::default();
        for (path, blob) in &logs {
            packer.start(path)?;
            let (slices, label) = (self.slices(blob).await, format!("Packing {path}"));
            self.read_slices(slices, &label, async |bytes, _| packer.push(bytes))
                .await?;
        }
        Ok(self.host.blob(&packer.finish()?))
    }

    pub(super) async fn read_run(&self, name: &str, blob: Blob) -> Option<ReadRun> {
        let mut run = self.or_notice(name, self.take_in(name, &blob).await)?;
        for problem in run.problems.drain(..) {
            self.notify(problem.about(name));
        }
        let source = RunFile::kept(FileRef {
            name: name.into(),
            fingerprint: run.fingerprint,
        });
        let run = Rc::new(run);
        Some(ReadRun { source, blob, run })
    }

    async fn take_in(&self, name: &str, blob: &Blob) -> Result<Run, Refusal> {
        let mut intake = Intake::new(self.host.size(blob), ReadAs::Log);
        let (slices, label) = (self.slices(blob).await, format!("Reading {name}"));
        self.read_slices(slices, &label, async |bytes, _| intake.push_log(bytes))
            .await?;
        intake.finish_log()
    }

    async fn is_zip(&self, blob: &Blob) -> bool {
        let start = self.host.read(blob, 0..self.host.size(blob).min(4096));
        start.await.is_some_and(|start| is_zip(&start))
    }

    fn or_notice<T>(&self, name: &str, result: Result<T, Refusal>) -> Option<T> {
        let notify = |refusal| self.notify(Problem::from(refusal).about(name));
        result.map_err(notify).ok()
    }
}

/// The path that a run's file has when it is packed with others.
pub fn path_of(read: &ReadRun) -> String {
    // A slash would make a folder of a name such as "owner/repo #12 log".
    read.name().replace('/', " ")
}
