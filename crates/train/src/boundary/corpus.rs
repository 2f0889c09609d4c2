//! Decides which commits are for training, which for tuning, and which only for scoring.

use std::{fs, io, path::Path};

use import::boundary::tokens::last;

use crate::boundary::histories::{self, Message, training_and_test};

/// Tuning doesn't train on these. They show how a change does on new projects, so that the projects
/// kept for the final score stay unseen.
const TUNING_PROJECTS: [&str; 6] = [
    "binaryen",
    "fish",
    "libgit2",
    "pandoc",
    "prometheus",
    "pytest",
];
/// How many of the newest commits of each are scored.
const TUNING_COMMITS: usize = 4_000;
/// A shorter history has too little in its tuning slice to give a score.
const FEWEST_COMMITS: usize = 100;
/// A main history with fewer commits than this is dealt several times, so that its style is learnt too.
const SMALL_HISTORY: usize = 8_000;
/// This many of a main history's newest commits, and at most half, are dealt twice as often, because
/// users' commits are newer still.
const RECENT: usize = 5_000;
/// The share of each other project that is dealt in one epoch.
const OTHERS_SHARE: f32 = 0.4;

pub type Named<'a> = (&'a str, &'a [Message]);
type Histories = Vec<(String, Vec<Message>)>;

pub struct Corpus {
    /// The newest fifth of each is only for scoring.
    main: Histories,
    others: Histories,
    unseen: Histories,
}

/// Messages to learn from, and how many times each is dealt in an epoch, on average.
pub struct Lesson<'a> {
    pub messages: &'a [Message],
    pub times: f32,
}

#[derive(Default)]
pub struct Tuning<'a> {
    pub lessons: Vec<Lesson<'a>>,
    /// The newest sixth of each main history's training part.
    pub slices: Vec<Named<'a>>,
    pub left_out: Vec<Named<'a>>,
}

impl Corpus {
    pub fn load(histories: &Path, corpus: &Path) -> io::Result<Self> {
        Ok(Self {
            main: load_folder(histories)?,
            others: load_folder(&corpus.join("training"))?,
            unseen: load_folder(&corpus.join("unseen"))?,
        })
    }

    pub fn for_training(&self) -> Vec<Lesson<'_>> {
        let main = named(&self.main).flat_map(|(_, all)| main_lessons(training_and_test(all).0));
        let others = named(&self.others).map(|(_, all)| other_lesson(all));
        main.chain(others).collect()
    }

    pub fn for_tuning(&self) -> Tuning<'_> {
        let mut tuning = Tuning::default();
        for (name, all) in named(&self.main) {
            let training = training_and_test(all).0;
            let (older, slice) = training.split_at(training.len() * 5 / 6);
            tuning.lessons.extend(main_lessons(older));
            tuning.slices.push((name, slice));
        }
        for (name, all) in named(&self.others) {
            if TUNING_PROJECTS.contains(&name) {
                tuning.left_out.push((name, last(all, TUNING_COMMITS)));
            } else {
                tuning.lessons.push(other_lesson(all));
            }
        }
        tuning
    }

    pub fn tests(&self) -> Vec<Named<'_>> {
        let test = |(name, all)| (name, training_and_test(all).1);
        named(&self.main).map(test).collect()
    }

    pub fn unseen(&self) -> Vec<Named<'_>> {
        named(&self.unseen).collect()
    }
}

fn main_lessons(messages: &[Message]) -> [Lesson<'_>; 2] {
    let recent = &messages[messages.len() - RECENT.min(messages.len() / 2)..];
    let times = (SMALL_HISTORY / messages.len()).max(1) as f32;
    [messages, recent].map(|messages| Lesson { messages, times })
}

fn other_lesson(messages: &[Message]) -> Lesson<'_> {
    Lesson {
        messages,
        times: OTHERS_SHARE,
    }
}

fn named(histories: &Histories) -> impl Iterator<Item = Named<'_>> {
    histories.iter().map(|(name, all)| (&name[..], &all[..]))
}

/// Every history in the folder, by name, since their order decides the weights.
fn load_folder(folder: &Path) -> io::Result<Histories> {
    let failed = |cause: String| io::Error::other(format!("{}: {cause}", folder.display()));
    let advice = |error| failed(format!("{error}. Make it with: ./dev corpus --clone"));
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(advice)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".jsonl.gz").map(String::from));
    }
    names.sort();
    let load = |name: String| match histories::load(folder, &name) {
        Ok(messages) if messages.len() >= FEWEST_COMMITS => Ok((name, messages)),
        Ok(_) => Err(failed(format!("{name} has under {FEWEST_COMMITS} commits"))),
        Err(error) => Err(failed(format!("can't read {name}: {error}"))),
    };
    names.into_iter().map(load).collect()
}
