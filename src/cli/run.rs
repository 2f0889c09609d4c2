//! `--failure` and `--baseline`: makes a run of the logs, folders and zips that they name.

use std::{
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    rc::Rc,
};

use clap::Args;
use engine::Engine;
use import::{
    Intake, ReadAs, Refusal,
    run::{Diagnosis, Packer, Run},
};
use model::{Fingerprint, Problem, counted};

use super::{
    arguments::Selection,
    git::Detail,
    input::{each_piece, report},
    operand::{Opened, Operand},
    urls::{BuildLogs, Wanted, is_url},
};

#[derive(Args, Default)]
pub struct RunOptions {
    /// The red build's console log or JUnit report, a folder or a zip of them, a URL, or - for standard input. Repeat it for several jobs
    #[arg(long, value_name = "LOG")]
    pub failure: Vec<PathBuf>,
    /// The same of the last good or the previous build. Only failures that it lacks are ranked
    #[arg(long, value_name = "LOG")]
    pub baseline: Vec<PathBuf>,
    /// The logs that came with a build's URL. Those that are given take their place.
    #[arg(skip)]
    fetched: BuildLogs,
}

/// A run as one file, which is still to be read.
pub enum RunFile {
    /// A lone log or zip.
    Given(Operand),
    Packed {
        name: String,
        zip: Vec<u8>,
    },
}

/// What failed in a run, and the fingerprint of its file.
pub struct Diagnosed {
    pub diagnosis: Diagnosis,
    pub fingerprint: Fingerprint,
}

impl RunOptions {
    /// Fetches the logs of the builds that the selection's URLs name, unless all are given.
    pub fn fetch(&mut self, selection: &mut Selection, wanted: Wanted) -> io::Result<()> {
        selection.urls.fetch(&selection.files);
        self.fetched = match (&self.failure[..], &self.baseline[..]) {
            ([], _) => selection.urls.take_logs(wanted)?,
            (_, []) => selection.urls.take_logs(Wanted::Baseline)?,
            _ => BuildLogs::default(),
        };
        Ok(())
    }

    /// The files of the run and of its baseline.
    pub fn files(&self, selection: &Selection) -> io::Result<[Option<RunFile>; 2]> {
        let all = self
            .failure
            .iter()
            .chain(&self.baseline)
            .chain(&selection.files);
        if all.filter(|path| is_standard_input(path)).count() > 1 {
            return Err(both_from_standard_input());
        }
        if self.failure.is_empty() && self.fetched.run.is_empty() && !self.baseline.is_empty() {
            return Err(io::Error::other(
                "A baseline is compared with a red build. Give that with --failure.",
            ));
        }
        let file = |given: &[PathBuf], fetched: &[Operand], what| match (given, fetched) {
            ([], [_, ..]) => {
                RunFile::packed(format!("{} {what}", self.fetched.name), fetched).map(Some)
            }
            _ => RunFile::of(given),
        };
        Ok([
            file(&self.failure, &self.fetched.run, "logs")?,
            file(&self.baseline, &self.fetched.baseline, "baseline")?,
        ])
    }

    /// `None` if no log is given. The selection is told to leave out the log's own text.
    pub fn diagnose(&self, selection: &mut Selection) -> io::Result<Option<Diagnosed>> {
        let mut logs = self.failure.iter().chain(&self.baseline);
        if selection.files.is_empty() && logs.any(|path| is_standard_input(path)) {
            return Err(both_from_standard_input());
        }
        let [Some(run), baseline] = self.files(selection)? else {
            return Ok(None);
        };
        let (run, baseline) = (run.read()?, baseline.map(RunFile::read).transpose()?);
        let diagnosis = Diagnosis::of(&run, baseline.as_ref());
        selection.copies_of_log = run.copies;
        Ok(Some(Diagnosed {
            diagnosis,
            fingerprint: run.fingerprint,
        }))
    }
}

impl RunFile {
    fn of(paths: &[PathBuf]) -> io::Result<Option<Self>> {
        let name = match paths {
            [] => return Ok(None),
            [url] if is_url(url) => "logs".into(),
            [file] if !file.is_dir() => {
                return Ok(Some(Self::Given(Operand::file_or_standard_input(file))));
            }
            [folder] => folder.to_string_lossy().trim_end_matches('/').into(),
            _ => counted(paths.len(), "log"),
        };
        let files = paths.iter().flat_map(|path| Operand::files_at(path));
        Self::packed(name, &files.collect::<Vec<_>>()).map(Some)
    }

    fn packed(name: String, operands: &[Operand]) -> io::Result<Self> {
        let mut packer = Packer::default();
        for operand in operands {
            let mut pack = || {
                packer.start(&operand.name())?;
                each_piece(operand.open(Detail::Paths)?.reader, |piece| {
                    packer.push(piece)
                })
            };
            pack().map_err(|refusal| refused(refusal, &operand.name()))?;
        }
        let zip = packer.finish().map_err(|it| refused(it, &name))?;
        Ok(Self::Packed { name, zip })
    }

    /// Reports what was left out of it.
    pub fn read(self) -> io::Result<Run> {
        let (name, read) = match self {
            Self::Given(operand) => (operand.name(), read_in_pieces(&operand)),
            Self::Packed { name, zip } => (name, Run::read(&zip)),
        };
        let mut run = read.map_err(|refusal| refused(refusal, &name))?;
        for problem in run.problems.drain(..) {
            report(&problem.about(&name));
        }
        Ok(run)
    }
}

/// The index of the failure that `--only` names.
pub fn chosen(diagnosis: &Diagnosis, only: Option<NonZeroUsize>) -> io::Result<Option<u32>> {
    let Some(number) = only else { return Ok(None) };
    let index = u32::try_from(number.get() - 1).ok();
    match diagnosis.chosen(index) {
        Some(_) => Ok(index),
        None => Err(io::Error::other(format!(
            "There is no failure number {number}. The number of failures found is {}.",
            diagnosis.shown().count()
        ))),
    }
}

pub fn rank_by(engine: &mut Engine, diagnosis: Diagnosis, chosen: Option<u32>) {
    let mut view = engine.view().clone();
    view.failure.chosen = chosen;
    engine.show_view(view);
    engine.set_diagnosis(Some(Rc::new(diagnosis)));
}

fn read_in_pieces(operand: &Operand) -> Result<Run, Refusal> {
    let Opened { size, reader } = operand.open(Detail::Paths)?;
    let mut intake = Intake::new(size, ReadAs::Log);
    each_piece(reader, |piece| intake.push_log(piece))?;
    intake.finish_log()
}

fn refused(refusal: Refusal, name: &str) -> io::Error {
    io::Error::other(Problem::from(refusal).about(name).to_string())
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn both_from_standard_input() -> io::Error {
    io::Error::other(
        "The changes and the log can't both come from standard input. Name a file for one.",
    )
}
