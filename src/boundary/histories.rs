//! Reads the commit messages that the model is trained and scored on.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use flate2::read::GzDecoder;
use serde::Deserialize;

/// The histories that the committed weights were trained on.
pub const NAMES: [&str; 6] = ["llvm", "zorg", "circt", "buildbot", "git", "vite"];

/// A commit message's paragraphs; never empty.
pub type Message = Vec<String>;

/// A history cut in two. Both parts are oldest first.
pub struct Parts {
    pub training: Vec<Message>,
    /// The newest fifth, which nothing is trained or tuned on.
    pub test: Vec<Message>,
}

pub fn load(folder: &Path, name: &str) -> io::Result<Parts> {
    #[derive(Deserialize)]
    struct Row {
        message: String,
    }
    let file = File::open(folder.join(format!("{name}.jsonl.gz")))?;
    let mut training = Vec::new();
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        training.push(paragraphs(&serde_json::from_str::<Row>(&line?)?.message));
    }
    let mut test = training.split_off(training.len() * 4 / 5);
    training.retain(|message| !message.is_empty());
    test.retain(|message| !message.is_empty());
    Ok(Parts { training, test })
}

/// Paragraphs in the form that `decide` is given.
pub fn paragraphs(text: &str) -> Vec<String> {
    let text = text.replace('\u{a0}', " ").replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim_end).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect()
}

/// The messages as one page: its paragraphs, and whether each starts a commit.
pub fn lay_out(messages: &[Message]) -> (Vec<&str>, Vec<bool>) {
    messages
        .iter()
        .flat_map(|message| message.iter().enumerate())
        .map(|(index, paragraph)| (paragraph.as_str(), index == 0))
        .unzip()
}
