//! Output that comes cut up or packed: GitLab's continued lines, and the events of `go test -json`.

use serde::Deserialize;

use crate::{failure::lines::LONGEST, pattern::Pattern};

/// The time, the stream, and a plus if the line goes on from the stream's last one.
static GITLAB: Pattern = Pattern::new(r"^\d{4}-\d\d-\d\dT[\d:.]+Z\s[0-9a-f]{2}[OE][+\s]");

/// Holds each of GitLab's lines back until it is known to be whole.
#[derive(Default)]
pub struct Joiner {
    held: String,
    number: u32,
}

impl Joiner {
    pub fn push(&mut self, number: u32, raw: &str, sink: &mut impl FnMut(u32, &str)) {
        // The prefix has a fixed width, so one byte rules out most other logs.
        let may_match = matches!(raw.as_bytes().get(30), Some(b'O' | b'E'));
        let Some(prefix) = may_match.then(|| GITLAB.find(raw)).flatten() else {
            self.flush(sink);
            return sink(number, raw);
        };
        let stream = prefix.end - 4..prefix.end - 1;
        let (prefix, text) = raw.split_at(prefix.end);
        if prefix.ends_with('+') && self.held.get(stream.clone()) == prefix.get(stream) {
            if self.held.len() < LONGEST {
                self.held.push_str(text);
            }
        } else {
            self.flush(sink);
            self.held.push_str(raw);
            self.number = number;
        }
    }

    pub fn flush(&mut self, sink: &mut impl FnMut(u32, &str)) {
        if !self.held.is_empty() {
            sink(self.number, &self.held);
            self.held.clear();
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct GoEvent {
    #[serde(rename = "Action")]
    _action: String,
    pub test: Option<String>,
    pub output: Option<String>,
}

impl GoEvent {
    pub fn parse(line: &str) -> Option<Self> {
        let may_be_one = line.starts_with("{\"") && line.contains("\"Action\":");
        may_be_one.then(|| serde_json::from_str(line).ok())?
    }
}
