//! The trainer. It gives the same weights on every run, and reports how well a recipe does.

mod corpus;
mod drill;
mod gradient;
mod histories;
mod learner;
mod pages;
mod random;
mod report;
mod rows;
mod score;
mod styles;
#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    fs, io,
    path::Path,
    process::ExitCode,
};

use import::boundary::{
    features::WIDTH,
    page::Page,
    vocabulary,
    weights::{FEATURES, Weights},
};

use self::{
    corpus::{Corpus, Lesson},
    learner::Learner,
    random::Random,
    rows::Rows,
};
use crate::boundary::histories::{Message, lay_out};

const USAGE: &str = "usage: train HISTORIES CORPUS [tune | misses | report]

  HISTORIES  holds the histories whose newest fifth is for scoring, as NAME.jsonl.gz
  CORPUS     holds more in training/, and those that are never trained on in unseen/
  (nothing)  train, and write crates/import/src/boundary/weights.bin
  tune       train without the tuning slices and the tuning projects, and score on those
  misses     the same, and print each wrong decision
  report     score the weights file on the newest fifths and the unseen projects";

const SEED: u64 = 1;
const EPOCHS: usize = 28;
/// A feature must occur this often in one epoch to be learnt.
const RAREST: u32 = 4;

pub fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [histories, corpus, command @ ..] => {
            run(histories.as_ref(), corpus.as_ref(), &command.join(" "))
        }
        _ => Err(io::Error::other(USAGE)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run(histories: &Path, corpus: &Path, command: &str) -> io::Result<()> {
    let root = Path::new(crate::ROOT);
    let weights_file = root.join("crates/import/src/boundary/weights.bin");
    let load = || Corpus::load(histories, corpus);
    match command {
        "" => {
            let bytes = train(&load()?.for_training());
            parse(&bytes)?;
            fs::write(&weights_file, &bytes)?;
            println!("wrote {} bytes to {}", bytes.len(), weights_file.display());
        }
        "tune" | "misses" => {
            let corpus = load()?;
            let tuning = corpus.for_tuning();
            let weights = parse(&train(&tuning.lessons))?;
            report::print_scores("tuning", &tuning.slices, &weights);
            report::print_scores("left out", &tuning.left_out, &weights);
            if command == "misses" {
                report::print_misses(&tuning.slices, &weights);
                report::print_misses(&tuning.left_out, &weights);
            }
        }
        "report" => {
            let (corpus, weights) = (load()?, parse(&fs::read(weights_file)?)?);
            report::print_scores("test", &corpus.tests(), &weights);
            report::print_scores("unseen", &corpus.unseen(), &weights);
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

/// Trains a model, and returns its weights file.
fn train(lessons: &[Lesson]) -> Vec<u8> {
    let mut random = Random(SEED);
    let features = common_features(&pages::deal(lessons, &mut random));
    let mut learner = Learner::new(Rows::new(features, Random(SEED + 1)), Random(SEED + 2));
    for epoch in 0..EPOCHS {
        // Pruning halfway leaves time for the remaining features to make up for the dropped ones.
        if epoch == EPOCHS / 2 {
            learner.rows.prune(FEATURES);
        }
        let pages = pages::deal(lessons, &mut random);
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
        // With no weights every break is open, so every paragraph is read closely too.
        Page::read(&lay_out(page).0, |_, features| {
            for &feature in features {
                *counts.entry(feature).or_default() += 1;
            }
            [0.0; WIDTH]
        });
    }
    counts.retain(|_, count| *count >= RAREST);
    let mut features: Vec<u32> = counts.keys().copied().collect();
    features.sort_by_cached_key(|feature| (Reverse(counts[feature]), *feature));
    let mut taken = HashSet::new();
    features.retain(|&feature| taken.insert(vocabulary::slot(feature)));
    features.truncate(u16::MAX.into());
    features
}
