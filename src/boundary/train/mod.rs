//! The trainer. It gives the same weights on every run, and reports how well a recipe does.

mod learner;
mod pages;
mod random;
mod styles;

use std::{cmp::Reverse, collections::HashMap, fs, io, path::Path, process::ExitCode};

use self::{learner::Learner, random::Random};
use super::{
    decide_with, features,
    histories::{self, Message, lay_out},
    score::{self, BUILD_PAGE, Score},
    vocabulary,
    weights::{FEATURES, Weights},
};

const USAGE: &str = "usage: train FOLDER [tune | misses | leave-out | report]

  FOLDER     holds the histories, as NAME.jsonl.gz
  (nothing)  train on the training parts, and write src/boundary/weights.bin
  tune       train without the tuning slices, and score on them
  misses     the same, and print each wrong decision
  leave-out  train without each history in turn, and score on its tuning slice
  report     score the weights file on the test parts, then each history left out";

/// A shorter history has too little in its tuning slice to give a score.
const FEWEST_COMMITS: usize = 100;
const SEED: u64 = 1;
const EPOCHS: usize = 40;
/// A feature must occur this often in one epoch to be learnt.
const RAREST: u32 = 4;

struct History {
    name: String,
    training: Vec<Message>,
    test: Vec<Message>,
}

impl History {
    /// The training part without its newest sixth, and that sixth, which is for tuning.
    fn tuning_split(&self) -> (&[Message], &[Message]) {
        self.training.split_at(self.training.len() * 5 / 6)
    }
}

pub fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((folder, command)) => run(Path::new(folder), &command.join(" ")),
        None => Err(io::Error::other(USAGE)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run(folder: &Path, command: &str) -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let weights_file = root.join("src/boundary/weights.bin");
    let load = || load(folder);
    match command {
        "" => {
            let histories = load()?;
            let bytes = train(histories.iter().map(|history| &history.training[..]));
            parse(&bytes)?;
            fs::write(&weights_file, &bytes)?;
            println!("wrote {} bytes to {}", bytes.len(), weights_file.display());
        }
        "tune" | "misses" => {
            let histories = load()?;
            let bytes = train(histories.iter().map(|history| history.tuning_split().0));
            let weights = parse(&bytes)?;
            print_heading("tuning");
            for history in &histories {
                print_scores(&history.name, history.tuning_split().1, &weights);
            }
            for history in histories.iter().filter(|_| command == "misses") {
                print_misses(&history.name, history.tuning_split().1, &weights);
            }
        }
        "leave-out" => print_left_out(&load()?, |history| history.tuning_split().1)?,
        "report" => {
            let histories = load()?;
            let weights = parse(&fs::read(weights_file)?)?;
            print_heading("test");
            for history in &histories {
                print_scores(&history.name, &history.test, &weights);
            }
            print_left_out(&histories, |history| &history.test)?;
        }
        _ => return Err(io::Error::other(USAGE)),
    }
    Ok(())
}

fn parse(weights: &[u8]) -> io::Result<Weights> {
    Weights::from_bytes(weights).ok_or_else(|| {
        let cause = format!("the histories are too short to give {FEATURES} features");
        io::Error::other(cause)
    })
}

/// Every history in the folder.
fn load(folder: &Path) -> io::Result<Vec<History>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".jsonl.gz").map(String::from));
    }
    // The order decides the weights, so the usual histories keep theirs.
    let rank = |name: &String| histories::NAMES.iter().position(|usual| usual == name);
    names.sort_by_key(|name| (rank(name), name.clone()));
    let load = |name: String| match histories::load(folder, &name) {
        Ok(parts) if parts.training.len() >= FEWEST_COMMITS => Ok(History {
            name,
            training: parts.training,
            test: parts.test,
        }),
        Ok(_) => Err(format!(
            "{name} has under {FEWEST_COMMITS} commits to train on"
        )),
        Err(error) => Err(format!(
            "can't read {name} in {}: {error}",
            folder.display()
        )),
    };
    let histories: Result<_, _> = names.into_iter().map(load).collect();
    histories.map_err(io::Error::other)
}

/// Trains a model, and returns its weights file.
fn train<'a>(histories: impl Iterator<Item = &'a [Message]>) -> Vec<u8> {
    let histories: Vec<_> = histories.collect();
    let mut random = Random(SEED);
    let features = common_features(&pages::deal(&histories, &mut random));
    let mut learner = Learner::new(features, Random(SEED + 1));
    for epoch in 0..EPOCHS {
        // Early enough for the features that stay to make up for the others.
        if epoch == EPOCHS / 2 {
            learner.prune(FEATURES);
        }
        let pages = pages::deal(&histories, &mut random);
        for (index, page) in pages.iter().enumerate() {
            let progress = (epoch as f32 + index as f32 / pages.len() as f32) / EPOCHS as f32;
            let (paragraphs, starts) = lay_out(page);
            learner.learn(&paragraphs, &starts, 1.0 - progress);
        }
    }
    learner.into_bytes()
}

/// The features worth learning, commonest first. Of two that fall in one slot of the vocabulary,
/// only the commoner is kept.
fn common_features(pages: &[Vec<Message>]) -> Vec<u32> {
    let mut counts: HashMap<u32, u32, foldhash::fast::FixedState> = HashMap::default();
    for page in pages {
        features::for_each(&lay_out(page).0, |features, _| {
            for &feature in features {
                *counts.entry(feature).or_default() += 1;
            }
        });
    }
    counts.retain(|_, count| *count >= RAREST);
    let mut features: Vec<u32> = counts.keys().copied().collect();
    features.sort_by_cached_key(|feature| (Reverse(counts[feature]), *feature));
    let mut taken = std::collections::HashSet::new();
    features.retain(|&feature| taken.insert(vocabulary::slot(feature)));
    features.truncate(u16::MAX.into());
    features
}

fn print_left_out(histories: &[History], part: fn(&History) -> &[Message]) -> io::Result<()> {
    print_heading("left out");
    for history in histories {
        let others = histories.iter().filter(|other| other.name != history.name);
        let weights = parse(&train(others.map(|other| &other.training[..])))?;
        print_scores(&history.name, part(history), &weights);
    }
    Ok(())
}

fn print_heading(title: &str) {
    println!("{title:9}  F1      marked  covered  F1: 1 to 3  800     newest first");
}

fn print_scores(name: &str, messages: &[Message], weights: &Weights) {
    let score = |messages, sizes| {
        Score::of(score::pages(messages, sizes), |page| {
            decide_with(weights, page)
        })
    };
    let reversed: Vec<Message> = messages.iter().rev().cloned().collect();
    let usual = score(messages, BUILD_PAGE);
    println!(
        "{name:9}  {:.4}  {:5.1}%  {:6.1}%      {:.4}  {:.4}  {:.4}",
        usual.f1(),
        100.0 * usual.marked(),
        100.0 * usual.covered(),
        score(messages, 1..=3).f1(),
        score(messages, 800..=800).f1(),
        score(&reversed, BUILD_PAGE).f1(),
    );
}

fn print_misses(name: &str, messages: &[Message], weights: &Weights) {
    for page in score::pages(messages, BUILD_PAGE) {
        let (paragraphs, starts) = lay_out(page);
        for (index, decision) in decide_with(weights, &paragraphs).iter().enumerate() {
            if decision.starts != starts[index] {
                let mistake = if decision.starts { "false" } else { "missed" };
                let doubt = if decision.doubtful { ", marked" } else { "" };
                println!("\n{name}: {mistake} start{doubt}");
                for (shown, text) in paragraphs.iter().enumerate().skip(index - 1).take(3) {
                    let pointer = if shown == index { '>' } else { ' ' };
                    println!("{pointer} {:.160}", text.replace('\n', "⏎"));
                }
            }
        }
    }
}
