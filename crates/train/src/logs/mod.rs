//! Trains the scorer that chooses a log's first failure. It gives the same weights on every run, and
//! reports how they do on projects that they have not seen.

mod fit;
mod label;
mod sets;

use std::{collections::BTreeMap, fs, io, path::Path, process::ExitCode};

use import::failure::{self, Values, Weights};

use self::{fit::fit, sets::SETS};

const USAGE: &str = "usage: train logs CLONES [misses]

Writes crates/import/src/failure/weights.txt, and prints the results of cross-validation by project.

  CLONES  a folder with the clones lacinoire+master-thesis and eyuansu62+LogDx
  misses  also prints each log whose first failure is not the labelled one";

const HEADING: &str = "\
# Written by `./dev train logs`. A feature's weight is what it adds, at the value 1, to the
# logarithm of a candidate's odds.
";

/// How many groups of projects there are, each of which is left out in turn.
const FOLDS: usize = 10;

struct Example {
    set: &'static str,
    project: String,
    name: String,
    candidates: Vec<Candidate>,
}

struct Candidate {
    title: String,
    values: Values,
    is_right: bool,
}

impl Example {
    /// The earliest wins a tie.
    fn first(&self, weights: &Weights) -> Option<&Candidate> {
        let score = |candidate: &Candidate| weights.score(&candidate.values);
        self.candidates
            .iter()
            .min_by(|a, b| score(b).total_cmp(&score(a)))
    }

    fn is_solved_by(&self, weights: &Weights) -> bool {
        self.first(weights).is_some_and(|first| first.is_right)
    }

    fn has_right_candidate(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.is_right)
    }
}

pub fn main(arguments: &[String]) -> ExitCode {
    let outcome = match arguments {
        [clones] => run(clones.as_ref(), false),
        [clones, word] if word == "misses" => run(clones.as_ref(), true),
        _ => Err(io::Error::other(USAGE)),
    };
    if let Err(error) = &outcome {
        eprintln!("{error}");
    }
    ExitCode::from(if outcome.is_ok() { 0 } else { 2 })
}

fn examples(clones: &Path) -> io::Result<Vec<Example>> {
    let mut examples = Vec::new();
    sets::read(clones, |case| {
        let candidates = failure::contenders(&case.log)
            .into_iter()
            .map(|(failure, values)| Candidate {
                is_right: case.label.is_shown_by(&failure.excerpt),
                title: failure.title,
                values,
            });
        examples.push(Example {
            candidates: candidates.collect(),
            set: case.set,
            project: case.project,
            name: case.name,
        });
    })?;
    Ok(examples)
}

/// For each example, weights that were fitted without its project.
fn held_out(examples: &[Example]) -> Vec<Weights> {
    // The sets spell one project as `Owner@name` and as `owner/name`.
    let key = |example: &Example| example.project.to_lowercase().replace('@', "/");
    let mut folds: BTreeMap<_, _> = examples.iter().map(|it| (key(it), 0)).collect();
    for (index, fold) in folds.values_mut().enumerate() {
        *fold = index % FOLDS;
    }
    let without = |fold: usize| {
        let others = examples.iter().filter(|it| folds[&key(it)] != fold);
        fit(&others.collect::<Vec<_>>())
    };
    let weights: Vec<_> = (0..FOLDS).map(without).collect();
    examples.iter().map(|it| weights[folds[&key(it)]]).collect()
}

/// The share of a set's examples for which something holds. It is also given each one's index.
fn rate(examples: &[Example], set: &str, holds: impl Fn(usize, &Example) -> bool) -> f32 {
    let of_set = || examples.iter().enumerate().filter(|(_, it)| it.set == set);
    of_set().filter(|&(at, it)| holds(at, it)).count() as f32 / of_set().count() as f32
}

fn run(clones: &Path, prints_misses: bool) -> io::Result<()> {
    let examples = examples(clones)?;
    let weights = fit(&examples.iter().collect::<Vec<_>>());
    let held_out = held_out(&examples);
    for (example, weights) in examples.iter().zip(&held_out) {
        if prints_misses && !example.is_solved_by(weights) {
            let right = example.candidates.iter().find(|it| it.is_right);
            let [first, right] =
                [example.first(weights), right].map(|it| it.map_or("none", |it| &it.title));
            println!("miss {}\n  first: {first}\n  right: {right}", example.name);
        }
    }
    println!("How often the first failure is the labelled one");
    println!("set         logs  fitted  cross-validated  at best");
    for set in SETS {
        println!(
            "{set:10}{:6}{:8.3}{:17.3}{:9.3}",
            examples.iter().filter(|it| it.set == set).count(),
            rate(&examples, set, |_, it| it.is_solved_by(&weights)),
            rate(&examples, set, |at, it| it.is_solved_by(&held_out[at])),
            rate(&examples, set, |_, it| it.has_right_candidate()),
        );
    }
    let rows = weights
        .rows()
        .map(|(name, weight)| format!("{name:20}{weight:6.2}\n"));
    let path = Path::new(crate::ROOT).join("crates/import/src/failure/weights.txt");
    fs::write(path, HEADING.to_owned() + &rows.collect::<String>())
}

#[cfg(test)]
mod with_clones {
    use import::failure;

    use super::{SETS, examples, held_out, rate, sets};

    #[test]
    #[ignore = "needs CHANGELINE_CLONES"]
    fn the_first_failure_of_a_real_log_is_mostly_the_labelled_one() {
        let mut results = Vec::new();
        sets::read(&testing::clones(), |case| {
            let failures = failure::read(&case.log).failures;
            let first = failures.first();
            results.push((
                case.set,
                first.is_some_and(|it| case.label.is_shown_by(&it.excerpt)),
            ));
        })
        .unwrap();
        for set in SETS {
            let count = |is_right| results.iter().filter(|&&it| it == (set, is_right)).count();
            let (right, all) = (count(true), count(true) + count(false));
            assert!(
                all >= 30 && right * 100 >= all * 85,
                "{set}: {right} of {all}"
            );
        }
    }

    #[test]
    #[ignore = "needs CHANGELINE_CLONES"]
    fn every_real_log_is_recognised_as_one() {
        sets::read(&testing::clones(), |case| {
            let refusal = import::read_list(case.log.as_bytes()).err();
            assert_eq!(refusal, Some(import::Refusal::Log), "{}", case.name);
        })
        .unwrap();
    }

    #[test]
    #[ignore = "needs CHANGELINE_CLONES"]
    fn the_scorer_holds_on_projects_that_it_was_not_fitted_to() {
        let examples = examples(&testing::clones()).unwrap();
        let held_out = held_out(&examples);
        for set in SETS {
            let rate = rate(&examples, set, |at, it| it.is_solved_by(&held_out[at]));
            assert!(rate >= 0.8, "{set}: {rate}");
        }
    }
}
