//! The trainer. It gives the same weights on every run, and reports how they do on projects that
//! they have not seen.

mod builds;
mod cases;
mod examples;
mod fit;
mod tally;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, fs, io, path::Path, process::ExitCode};

use analysis::suspects::{
    signal::Detail,
    weights::{Model, USUAL_COUNT},
};

use self::{
    examples::Example,
    fit::{Sample, fit},
    tally::Tally,
};

const USAGE: &str = "usage: train suspects CLONES CASES…

Writes crates/analysis/src/suspects/weights.txt, and prints the results of cross-validation by project.

  CLONES  a folder with a clone of each case's repository, named OWNER+NAME
  CASES   a folder of PROJECT.jsonl.gz files, as docs/suspects.md describes";

/// A failure from a project's history counts for this many made ones, whose kinds have give-aways.
const REAL_WEIGHT: f32 = 3.0;
/// Cross-validation splits the projects into this many parts, and leaves out one at a time.
const FOLDS: usize = 5;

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
        [clones, sets @ ..] if !sets.is_empty() => run(clones.as_ref(), sets),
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

fn run(clones: &Path, sets: &[String]) -> io::Result<()> {
    let (root, mut cases) = (Path::new(crate::ROOT), Vec::new());
    for set in sets {
        cases.extend(cases::load(set.as_ref())?);
    }
    for case in &mut cases {
        case.add_diffs(clones)?;
    }
    let mut projects = BTreeMap::<&str, f32>::new();
    for case in &cases {
        *projects.entry(&case.project).or_default() += 1.0;
    }
    let weight_in = |project: &str| projects[project].powf(-0.25);
    let weights = cases.iter().map(|case| weight_in(&case.project));
    let mean_weight = weights.sum::<f32>() / cases.len() as f32;
    let examples = examples::examples(&cases);
    let samples = Detail::ALL.map(|detail| {
        let samples = examples.iter().map(|example| {
            let realness = if example.case.is_made() {
                1.0
            } else {
                REAL_WEIGHT
            };
            let weight = realness * weight_in(&example.case.project) / mean_weight;
            Sample::new(example, example.values(|_| detail), weight)
        });
        samples.collect::<Vec<_>>()
    });
    // The cases come set by set, so each set's projects are spread evenly over the folds.
    let mut in_order: Vec<_> = cases.iter().map(|case| &*case.project).collect();
    in_order.dedup();
    let folds: BTreeMap<_, _> = in_order.into_iter().zip((0..FOLDS).cycle()).collect();
    let fold_of = |example: &Example| folds[&*example.case.project];
    let train_without = |fold: Option<usize>| {
        Model(samples.each_ref().map(|samples| {
            let kept = samples
                .iter()
                .filter(|sample| Some(fold_of(sample.example)) != fold);
            fit(&kept.collect::<Vec<_>>())
        }))
    };
    let model = train_without(None);
    let weights_file = root.join("crates/analysis/src/suspects/weights.txt");
    fs::write(weights_file, model.to_string())?;
    println!("On the cases that the weights were fitted to");
    print_groups(
        &examples,
        |example| usual(example, &example.case.set),
        |_| &model,
    );

    println!("\nBy weights fitted to other projects");
    let held_out: Vec<_> = (0..FOLDS).map(Some).map(train_without).collect();
    let groupings: [Grouping; 5] = [
        |example| usual(example, &example.case.project),
        |example| usual(example, &example.case.slip),
        |example| usual(example, example.kind.name()),
        |example| usual(example, &example.case.set),
        |example| {
            (example.size != USUAL_COUNT)
                .then(|| format!("{} of {}", example.case.set, example.size))
        },
    ];
    for grouping in groupings {
        print_groups(&examples, grouping, |example| &held_out[fold_of(example)]);
    }
    Ok(())
}

/// Gives the name of an example's group, or `None` to leave it out.
type Grouping = fn(&Example) -> Option<String>;

fn usual(example: &Example, name: &str) -> Option<String> {
    (example.size == USUAL_COUNT && !name.is_empty()).then(|| name.to_owned())
}

fn chances(example: &Example, knowledge: Knowledge, model: &Model) -> Vec<f64> {
    let values = example.values(knowledge);
    let odds = model.odds(example.kind, (0..).map(knowledge).zip(values));
    let total = 1.0 + odds.iter().sum::<f64>();
    odds.iter().map(|odds| odds / total).collect()
}

fn print_groups<'a>(
    examples: &[Example],
    grouping: Grouping,
    model_for: impl Fn(&Example) -> &'a Model,
) {
    let mut groups = BTreeMap::<_, [Tally; KNOWLEDGE.len()]>::new();
    for example in examples {
        let Some(name) = grouping(example) else {
            continue;
        };
        for (tally, (_, knowledge)) in groups.entry(name).or_default().iter_mut().zip(KNOWLEDGE) {
            tally.add(
                &chances(example, knowledge, model_for(example)),
                example.truth,
            );
        }
    }
    println!();
    for (name, tallies) in groups {
        for (tally, (given, _)) in tallies.iter().zip(KNOWLEDGE) {
            println!("{name:20} {given:11} {tally}");
        }
    }
}
