//! Reads the commit messages that the model is trained and scored on.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use flate2::read::GzDecoder;
use serde::Deserialize;

/// A commit message's paragraphs; never empty.
pub type Message = Vec<String>;

/// A history's messages, oldest first.
pub fn load(folder: &Path, name: &str) -> io::Result<Vec<Message>> {
    #[derive(Deserialize)]
    struct Row {
        message: String,
    }
    let file = File::open(folder.join(format!("{name}.jsonl.gz")))?;
    let mut messages = Vec::new();
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        messages.push(paragraphs(&serde_json::from_str::<Row>(&line?)?.message));
    }
    messages.retain(|message| !message.is_empty());
    Ok(messages)
}

/// The part to train on, and the newest fifth, which nothing is trained or tuned on.
pub fn training_and_test(messages: &[Message]) -> (&[Message], &[Message]) {
    messages.split_at(messages.len() * 4 / 5)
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
