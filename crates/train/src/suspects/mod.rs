//! The trainer. It gives the same weights on every run, and reports how they do on projects that
//! they have not seen.

mod builds;
mod cases;
mod examples;
mod fit;
mod tally;

use std::{collections::BTreeMap, fmt::Write, fs, io, path::Path, process::ExitCode};

use analysis::suspects::{
    signal::{Detail, Signal},
    weights::{Model, USUAL_COUNT},
};

use self::{
    examples::{Example, SIZES, Truth},
    fit::{Sample, fit},
    tally::Tally,
};

const USAGE: &str = "usage: train suspects CASES CLONES [misses]

Writes crates/analysis/src/suspects/weights.txt, and prints the results of cross-validation by project.

  CASES   a folder of PROJECT.jsonl.gz files, as docs/suspects.md describes
  CLONES  a folder with a clone of each case's repository, named OWNER+NAME
  misses  also prints each case whose culprit is not in the top three with diffs";

const HEADING: &str = "\
# Written by `./dev train suspects`. A signal's weight is what it adds, at its full value, to the
# logarithm of a commit's odds. The columns are for what is known of the commit.
#                       message   paths    diff
";

/// Gives the detail that is known of the commit at each position in a build.
type Knowledge = fn(usize) -> Detail;

const KNOWLEDGE: [(&str, Knowledge); 4] = [
    ("messages", |_| Detail::Message),
    ("paths", |_| Detail::Paths),
    ("some diffs", |position| {
        [Detail::Paths, Detail::Diff][position % 2]
    }),
    ("diffs", |_| Detail::Diff),
];

pub fn main(arguments: &[String]) -> ExitCode {
    let outcome = match arguments {
        [cases, clones] => run(cases.as_ref(), clones.as_ref(), false),
        [cases, clones, word] if word == "misses" => run(cases.as_ref(), clones.as_ref(), true),
        _ => Err(io::Error::other(USAGE)),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(cases: &Path, clones: &Path, prints_misses: bool) -> io::Result<()> {
    let root = Path::new(crate::ROOT);
    let cases = cases::load(cases, clones, &root.join("target/case-diffs"))?;
    let mut projects = BTreeMap::<&str, f32>::new();
    for case in &cases {
        *projects.entry(&case.project).or_default() += 1.0;
    }
    let weight_in = |project: &str| projects[project].powf(-0.25);
    let weights = cases.iter().map(|case| weight_in(&case.project));
    let mean_weight = weights.sum::<f32>() / cases.len() as f32;
    let examples = examples::examples(&cases);
    let samples = Detail::ALL.map(|detail| {
        let samples = examples.iter().map(|example| Sample {
            example,
            values: example.values(|_| detail),
            weight: weight_in(&example.case.project) / mean_weight,
        });
        samples.collect::<Vec<_>>()
    });
    let train_without = |project: &str| {
        Model(samples.each_ref().map(|samples| {
            let kept = samples
                .iter()
                .filter(|sample| sample.example.case.project != project);
            fit(&kept.collect::<Vec<_>>())
        }))
    };
    let model = train_without("");
    let held_out = projects
        .keys()
        .map(|&project| (project, train_without(project)));
    let held_out: BTreeMap<_, _> = held_out.collect();

    println!("On the cases that the weights were fitted to");
    let usual = || {
        examples
            .iter()
            .filter(|example| example.size == USUAL_COUNT)
    };
    print_tallies("all", usual(), |_| &model);
    println!("\nEach project by weights fitted to the others");
    let unseen = |example: &Example| &held_out[&*example.case.project];
    for project in projects.keys() {
        print_tallies(
            project,
            usual().filter(|example| example.case.project == *project),
            unseen,
        );
    }
    for (size, _) in SIZES {
        let sized = examples.iter().filter(|example| example.size == size);
        print_tallies(&format!("of {size}"), sized, unseen);
    }
    for example in usual().filter(|_| prints_misses) {
        let chances = chances(example, |_| Detail::Diff, unseen(example));
        if let Truth::Culprit(culprit) = example.truth
            && let rank @ 4.. = tally::rank(&chances, culprit)
        {
            println!(
                "miss {} {} rank {rank}",
                example.case.repository, example.case.culprit
            );
        }
    }
    fs::write(
        root.join("crates/analysis/src/suspects/weights.txt"),
        written(model),
    )
}

fn chances(example: &Example, knowledge: Knowledge, model: &Model) -> Vec<f64> {
    let values = example.values(knowledge);
    let odds = values.iter().enumerate().map(|(position, commit)| {
        let weights = model.weights(knowledge(position));
        weights.odds(weights.score(commit), values.len())
    });
    let odds: Vec<_> = odds.collect();
    let total = 1.0 + odds.iter().sum::<f64>();
    odds.iter().map(|odds| odds / total).collect()
}

fn print_tallies<'a>(
    name: &str,
    examples: impl Iterator<Item = &'a Example<'a>> + Clone,
    model_for: impl Fn(&Example) -> &'a Model,
) {
    for (given, knowledge) in KNOWLEDGE {
        let mut tally = Tally::default();
        for example in examples.clone() {
            tally.add(
                &chances(example, knowledge, model_for(example)),
                example.truth,
            );
        }
        println!("{name:8} {given:11} {tally}");
    }
}

fn written(mut model: Model) -> String {
    let mut lines = Vec::new();
    for (detail, weights) in Detail::ALL.into_iter().zip(&mut model.0) {
        for (row, (name, weight)) in weights.rows().enumerate() {
            if row == lines.len() {
                lines.push(format!("{name:23}"));
            }
            let is_seen = Signal::ALL
                .get(row)
                .is_none_or(|signal| signal.needs() <= detail);
            let cell = if is_seen {
                format!("{weight:.2}")
            } else {
                "-".to_owned()
            };
            write!(lines[row], "{cell:>8}").expect("writing to a string doesn't fail");
        }
    }
    format!("{HEADING}{}\n", lines.join("\n"))
}
