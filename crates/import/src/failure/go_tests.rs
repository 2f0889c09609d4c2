//! Holds what each Go test prints until its result comes. With `-v` a test's output comes long before
//! the line that says that it failed, with that of its subtests and of parallel tests in between.

use foldhash::HashMap;

use super::draft::Held;

/// A test that prints more keeps the first half of these, and the newest.
const MOST_OF_A_TEST: usize = 200;
/// More lines than this are waiting only if results are missing from the log.
const MOST_LINES: usize = 20_000;

#[derive(Default)]
pub struct GoTests {
    /// The test that is writing, and the number of the line that says so.
    running: Option<(String, u32)>,
    printed: HashMap<String, Vec<Held>>,
    line_count: usize,
}

impl GoTests {
    /// Takes a line that says which test writes next. Returns whether it is one.
    pub fn turn(&mut self, number: u32, text: &str) -> bool {
        let words = text.strip_prefix("=== ").and_then(|it| it.split_once(' '));
        match words {
            Some(("RUN" | "CONT" | "NAME", name)) => self.running = Some((name.trim().to_owned(), number)),
            Some(("PAUSE", _)) => self.running = None,
            _ => return false,
        }
        true
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn hold(&mut self, line: Held) {
        let Some((name, _)) = &self.running else { return };
        if self.line_count >= MOST_LINES {
            self.printed.clear();
            self.line_count = 0;
        }
        let lines = self.printed.entry(name.clone()).or_default();
        if lines.len() == MOST_OF_A_TEST {
            lines.remove(MOST_OF_A_TEST / 2);
        } else {
            self.line_count += 1;
        }
        lines.push(line);
    }

    /// What was printed by the test whose result is in a line such as `--- FAIL: TestTax (0.00s)`.
    pub fn end(&mut self, result: &str) -> Vec<Held> {
        self.running = None;
        self.take(result.split_whitespace().nth(2).unwrap_or_default())
    }

    /// The running test, which will get no result: its name, the line that began it, and what it printed.
    pub fn abandon(&mut self) -> Option<(String, u32, Vec<Held>)> {
        let (name, number) = self.running.take()?;
        let lines = self.take(&name);
        Some((name, number, lines))
    }

    fn take(&mut self, name: &str) -> Vec<Held> {
        let lines = self.printed.remove(name).unwrap_or_default();
        self.line_count -= lines.len();
        lines
    }
}
