//! Compares a run's failures with an earlier run: with its failures, and with all that it printed.

use foldhash::{HashMap, HashSet};
use model::Standing;

use super::{
    Job, Run,
    likeness::{Gist, Index, Likeness, statements},
};
use crate::failure::{Failure, GAP, Line, Tool, is_calm};

/// A shorter line, such as `}` or `Traceback`, is in many logs, and belongs to its neighbours.
const SHORTEST_NOISE: usize = 20;
const EXCERPT_LINES: usize = 12;

pub struct Baseline<'a> {
    jobs: &'a [Job],
    by_name: HashMap<&'a str, usize>,
    /// Each with the index of its job.
    failures: Index<usize>,
    /// The jobs that stopped at an error which the later run has too, and so got just as far as that.
    stopped_alike: HashSet<usize>,
    /// For the jobs that stopped early: each one's index, with the name of a failing test that it did run.
    ran: HashSet<(usize, String)>,
    /// The lines of the later run's failures that this one printed too, outside any failure.
    noise: HashSet<Gist>,
}

impl<'a> Baseline<'a> {
    /// Only the lines of `compared` are looked for, so the memory that this takes doesn't grow with the baseline.
    pub fn new<'b>(run: &'a Run, compared: impl Iterator<Item = &'b Failure> + Clone) -> Self {
        let gists = |failure: &Failure| {
            failure
                .lines
                .iter()
                .map(|line| Gist::of(&line.text))
                .collect::<Vec<_>>()
        };
        let mut wanted: HashSet<_> = compared.clone().flat_map(gists).collect();
        let mut failures = Index::default();
        for (at, job) in run
            .jobs
            .iter()
            .enumerate()
            .filter(|(_, job)| job.has_failed())
        {
            for failure in &job.log.failures {
                failures.add(Likeness::of(failure), at);
                gists(failure)
                    .iter()
                    .for_each(|gist| _ = wanted.remove(gist));
            }
        }
        let names: HashSet<_> = compared.clone().filter_map(function_of).collect();
        let errors = compared.filter(|failure| failure.tests.is_empty());
        let had = |error| failures.find(&Likeness::of(error), Likeness::is_within);
        let stopped_alike = errors.flat_map(had).copied().collect();
        let (mut noise, mut ran) = (HashSet::default(), HashSet::default());
        for (at, job) in run.jobs.iter().enumerate() {
            job.transcript.each_line(|line| {
                noise.extend(wanted.take(&Gist::of(line)));
                if job.stopped_early && is_calm(line) {
                    let named = line
                        .split(is_between_names)
                        .filter(|word| names.contains(word));
                    ran.extend(named.map(|name| (at, name.to_owned())));
                }
            });
        }
        Self {
            jobs: &run.jobs,
            by_name: (run.jobs.iter().map(|job| &*job.name)).zip(0..).collect(),
            failures,
            stopped_alike,
            ran,
            noise,
        }
    }

    /// `failing` are the later run's jobs that have the failure.
    pub fn standing(&self, failure: &Failure, failing: &[&Job]) -> Standing {
        let had_it = self
            .failures
            .find(&Likeness::of(failure), Likeness::is_within);
        let namesakes = failing
            .iter()
            .filter_map(|job| self.by_name.get(&*job.name));
        let namesakes: Vec<_> = namesakes.collect();
        let lacked_it = |at: &usize| {
            let is_as_far = match function_of(failure) {
                Some(name) => self.ran.contains(&(*at, name.to_owned())),
                None => failure.tests.is_empty() && self.stopped_alike.contains(at),
            };
            !had_it.contains(&at) && (is_as_far || self.jobs[*at].would_show(failure))
        };
        let is_new = match namesakes[..] {
            // The jobs can't be paired, so any that had the failure speaks for all, and all must have got that far.
            [] => had_it.is_empty() && (0..self.jobs.len()).all(|at| lacked_it(&at)),
            // A failure that has spread to another job is news.
            _ => namesakes.into_iter().any(lacked_it),
        };
        match (is_new, had_it.is_empty()) {
            (true, _) => Standing::New,
            (false, false) => Standing::AlreadyFailing,
            (false, true) => Standing::Uncompared,
        }
    }

    /// A failing test is never noise, though a passing one may print much the same.
    pub fn is_noise(&self, failure: &Failure) -> bool {
        failure.tests.is_empty() && statements(failure).all(|gist| self.noise.contains(&gist))
    }

    /// Takes out the lines that the baseline has too, so that they are neither shown nor taken as clues.
    pub fn drop_noise(&self, failure: &mut Failure) {
        // If its very errors are noise, whatever else it has is no more than a guess.
        let is_guess = failure.is_guess() || self.is_noise(failure);
        // In a known tool's output, what is indented is source code or a frame.
        let may_go = |line: &Line| {
            is_guess
                || !line.is_error
                    && !line.text.starts_with([' ', '\t'])
                    && line.text.len() >= SHORTEST_NOISE
        };
        let is_noise = |line: &&Line| may_go(line) && self.noise.contains(&Gist::of(&line.text));
        let gone: HashSet<_> = failure
            .lines
            .iter()
            .filter(is_noise)
            .map(|it| it.number)
            .collect();
        if gone.is_empty() || failure.lines.iter().all(|it| gone.contains(&it.number)) {
            return;
        }
        failure.lines.retain(|line| !gone.contains(&line.number));
        failure
            .places
            .retain(|place| !gone.contains(&place.log_line));
        failure.excerpt.retain(|line| !gone.contains(&line.number));
        failure
            .excerpt
            .dedup_by(|one, other| one.text == GAP && other.text == GAP);
        failure
            .key_lines
            .retain(|line| !gone.contains(&line.number));
        if failure.key_lines.is_empty() {
            failure.key_lines.extend(failure.lines.last().cloned());
        }
        if is_guess {
            if failure.lines.len() <= EXCERPT_LINES
                || failure.excerpt.iter().all(|it| it.text == GAP)
            {
                let first = failure.lines.len().saturating_sub(EXCERPT_LINES);
                failure.excerpt = failure.lines[first..].to_vec();
            }
            failure.tool = Tool::Unknown;
            failure.retitle();
        }
    }
}

/// The last part of a failing test's name, if that is one word.
fn function_of(failure: &Failure) -> Option<&str> {
    let name = failure.tests.first().filter(|name| !name.contains(' '))?;
    name.rsplit(is_between_names).next()
}

fn is_between_names(letter: char) -> bool {
    letter.is_whitespace() || ":./".contains(letter)
}
