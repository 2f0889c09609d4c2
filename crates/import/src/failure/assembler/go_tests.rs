//! Holds what each Go test prints until its result comes. With `-v` a test's output comes long before
//! the line that says that it failed, with that of its subtests and of parallel tests in between.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::{
    failure::{
        frame::Cleaned,
        held::{Held, Recognition},
        output::Output,
        readers::{self, LineRole, Reading},
    },
    pattern::Pattern,
};

/// A test that prints more keeps this many of its first lines, and as many of its last.
const AT_EACH_END: usize = 100;
/// More lines than this are waiting only if results are missing from the log.
const MOST_LINES: usize = 10_000;

/// The whole program of tests has stopped.
static END: Pattern = Pattern::new(
    r"^(?:panic:\s | fatal\serror:\s | FAIL(?:$|\t) | PASS$ | ok\s+\t | exit\sstatus\s\d)",
);

#[derive(Default)]
pub struct GoTests {
    /// The test that is writing, and the number of the line that says so.
    running: Option<(String, u32)>,
    printed: HashMap<String, VecDeque<Held>>,
    line_count: usize,
}

/// What a line is to Go's tests.
pub enum Taken {
    /// It says which test writes next.
    Turn,
    /// It is the running test's, and is held.
    Output,
    /// It says that a test has failed, which printed these lines.
    Failed(Vec<Held>),
    /// The running test will get no result.
    Stopped,
    Nothing,
}

impl GoTests {
    /// What is too much to hold goes to `overflow`.
    pub fn take(&mut self, number: u32, line: Cleaned, overflow: &mut Output) -> Taken {
        let text = line.text.trim_ascii_start();
        if text.starts_with("=== ") || text.starts_with("--- ") {
            let mut words = text.split_ascii_whitespace().skip(1);
            match (text.starts_with('='), words.next(), words.next()) {
                (true, Some(word @ ("RUN" | "CONT" | "NAME" | "PAUSE")), Some(name)) => {
                    self.running = (word != "PAUSE").then(|| (name.to_owned(), number));
                    return Taken::Turn;
                }
                (false, Some("FAIL:"), Some(name)) => {
                    return Taken::Failed(self.end(name).into_iter().filter_map(read).collect());
                }
                (false, Some("PASS:" | "SKIP:"), Some(name)) => {
                    self.end(name);
                    return Taken::Nothing;
                }
                _ => {}
            }
        }
        if self.running.is_none() {
            Taken::Nothing
        } else if END.matches(line.text) {
            Taken::Stopped
        } else {
            self.hold(Held::of(number, line, Recognition::Unread), overflow);
            Taken::Output
        }
    }

    /// A line that begins the running test, and what the test printed.
    pub fn abandon(&mut self) -> Option<(Held, VecDeque<Held>)> {
        let (name, number) = self.running.take()?;
        let printed = self.release(&name);
        let number = printed
            .front()
            .map_or(number, |first| number.min(first.number));
        let begins = Held::new(number, &format!("=== RUN   {name}"), Recognition::Unread);
        Some((begins, printed))
    }

    fn hold(&mut self, line: Held, overflow: &mut Output) {
        let Some((name, _)) = &self.running else {
            return;
        };
        if self.line_count >= MOST_LINES {
            self.printed.clear();
            self.line_count = 0;
        }
        let lines = match self.printed.get_mut(name) {
            Some(lines) => lines,
            None => self.printed.entry(name.clone()).or_default(),
        };
        if lines.len() < 2 * AT_EACH_END {
            self.line_count += 1;
        } else if let Some(middle) = lines.remove(AT_EACH_END).and_then(read) {
            overflow.push(&middle);
        }
        lines.push_back(line);
    }

    /// Returns what the test printed.
    fn end(&mut self, name: &str) -> VecDeque<Held> {
        self.running = None;
        self.release(name)
    }

    fn release(&mut self, name: &str) -> VecDeque<Held> {
        let lines = self.printed.remove(name).unwrap_or_default();
        self.line_count -= lines.len();
        lines
    }
}

/// `None` for noise. A test's own messages are indented, and are kept whatever they look like.
fn read(line: Held) -> Option<Held> {
    let reading = readers::read(&line.text);
    let is_noise = reading.is_some_and(|it| !it.line_role.is_telling());
    if is_noise && !line.text.starts_with([' ', '\t']) {
        return None;
    }
    let is_part =
        |it: &Reading| !is_noise && !matches!(it.line_role, LineRole::Test | LineRole::Listed);
    let kind = Recognition::of(reading.filter(is_part), &line.text);
    Some(Held { kind, ..line })
}
