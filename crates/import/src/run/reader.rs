//! Reads one file's text to its jobs. That is one job, except in what `gh run view --log` prints.

use model::gate;

use super::Job;
use crate::{
    failure::{Recorder, Scanner, Splitter},
    pattern::Pattern,
};

/// GitHub allows a matrix 256 jobs. The lines of any past this go to the last.
const MOST_JOBS: usize = 300;

/// `gh` starts each line with its job, its step and its time.
static JOB_AND_STEP: Pattern =
    Pattern::new(r"^[^\t\n]{1,200}\t[^\t\n]{1,200}\t(?:\xEF\xBB\xBF)?\d{4}-\d\d-\d\dT");

pub struct LogReader {
    /// Only for a text that names each line's job.
    splitter: Option<Splitter>,
    jobs: Jobs,
}

#[derive(Default)]
struct Jobs {
    all: Vec<JobReader>,
    current: usize,
}

struct JobReader {
    name: String,
    scanner: Scanner,
    recorder: Recorder,
}

impl LogReader {
    /// For a log that starts like this. The start is still to be pushed.
    pub fn new(start: &str) -> Self {
        let names_jobs = JOB_AND_STEP.matches(start.trim_start());
        let mut jobs = Jobs::default();
        if !names_jobs {
            jobs.all.push(JobReader::new("", start));
        }
        let splitter = names_jobs.then(Splitter::default);
        Self { splitter, jobs }
    }

    pub fn push(&mut self, text: &str) {
        match &mut self.splitter {
            Some(splitter) => splitter.push(text, &mut |_, line| self.jobs.push_line(line)),
            None => self.jobs.all[0].push(text),
        }
    }

    /// `name` is that of the file's job, for a text that names none itself.
    pub fn finish(mut self, name: &str) -> Vec<Job> {
        if let Some(splitter) = self.splitter {
            splitter.finish(&mut |_, line| self.jobs.push_line(line));
        }
        let is_alone = self.jobs.all.len() == 1;
        let job = |reader: JobReader| {
            let name = gate::mask_log(if is_alone { name } else { &reader.name }).into();
            Job::new(name, reader.scanner.finish(), reader.recorder.finish())
        };
        self.jobs.all.into_iter().map(job).collect()
    }
}

impl Jobs {
    fn push_line(&mut self, line: &str) {
        let name = line.split('\t').next().unwrap_or_default();
        let is_current = self.all.get(self.current).is_some_and(|it| it.name == name);
        if !is_current && JOB_AND_STEP.matches(line) {
            let known = self.all.iter().position(|job| job.name == name);
            if known.is_none() && self.all.len() < MOST_JOBS {
                self.all.push(JobReader::new(name, ""));
            }
            self.current = known.unwrap_or(self.all.len() - 1);
        }
        if let Some(job) = self.all.get_mut(self.current) {
            job.push(line);
            job.push("\n");
        }
    }
}

impl JobReader {
    fn new(name: &str, start: &str) -> Self {
        Self {
            name: name.into(),
            scanner: Scanner::new(start),
            recorder: Recorder::default(),
        }
    }

    fn push(&mut self, text: &str) {
        self.scanner.push(text);
        self.recorder.push(text);
    }
}
