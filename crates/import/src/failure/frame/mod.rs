//! Takes a CI system's frame off a log. What is left is the steps, each with its tools' output and
//! how it ended.

mod clean;
mod marks;
mod script;
mod wrapped;

pub use clean::{Cleaned, clean};
pub use wrapped::Joiner;

use marks::{Mark, Until};
use script::Script;
use wrapped::GoEvent;

use super::{look::is_alarming, steps::Steps};
use crate::pattern::Pattern;

/// An echo that is longer has lost its end, as in a log that someone has cut.
const LONGEST_ECHO: u32 = 1000;
/// The most lines of a command that Travis is taken to quote.
const LONGEST_QUOTE: u32 = 60;
const RULE: &str = "=====";

/// GitHub colours the script that it echoes, and lists an action's inputs.
static GITHUB_ECHO: Pattern =
    Pattern::new(r"\[36;1m | (?:^|\s)(?:with:|env:|shell:\s.*|\#\#\[endgroup\])\s*$");
/// GitLab's own echo of a command is green. A bare `exit` only passes on an earlier failure.
static GITLAB_COMMAND: Pattern = Pattern::new(r"\[32;1m\$\s");
static QUOTE_END: Pattern =
    Pattern::new(r"\x22\s(?:failed\sand\s)?exited\swith\s(\d+)(?:\.$|\sduring)");

#[derive(Default)]
pub struct Frame {
    scratch: String,
    state: State,
    /// The line at which the state began.
    since: u32,
    is_parallel: bool,
    /// The test that the last event of `go test -json` was about.
    go_test: String,
}

#[derive(Default)]
enum State {
    #[default]
    Output,
    Echo(Until),
    /// The line after this title of a group tells whether it starts a step.
    Titled(String),
    Timed,
    BeforeCommand,
    /// CircleCI has begun to echo a script that isn't yet complete.
    Script(Script),
    BeforeHeader,
    /// A step starts if any output comes.
    Staged,
    /// Travis has begun to quote a command, and will end with how it exited.
    Quote,
    Tidying,
    PostActions,
}

impl Frame {
    pub fn push(&mut self, number: u32, raw: &str, steps: &mut Steps) {
        let mut scratch = std::mem::take(&mut self.scratch);
        let line = Cleaned::new(raw, &mut scratch);
        if let State::Titled(title) = &self.state {
            let is_step = GITHUB_ECHO.matches(raw) || line.text == title;
            if is_step {
                steps.start(Some((self.since, title)));
            }
            self.state = match is_step {
                true => State::Echo(Until::Mark),
                false => State::Output,
            };
        }
        match Mark::of(line.text) {
            Some(mark) => self.take_mark(mark, number, line, steps),
            None if self.is_output(number, raw, line.text, steps) => {
                self.pass_on(number, line, steps)
            }
            None => {}
        }
        self.scratch = scratch;
    }

    fn take_mark(&mut self, mark: Mark, number: u32, line: Cleaned, steps: &mut Steps) {
        if mark == Mark::Script && matches!(self.state, State::PostActions) {
            return;
        }
        if matches!(
            mark,
            Mark::Starts
                | Mark::Script
                | Mark::StartsWithCommand
                | Mark::StartsWithHeader
                | Mark::StartsWithEcho(_)
        ) {
            steps.start(None);
        }
        match mark {
            Mark::Passed => steps.pass(),
            Mark::Failed => steps.fail(number, line.text),
            Mark::JobFailed => steps.fail_job(number, line.text),
            Mark::JobEnded => steps.end_job(),
            Mark::Stopped => {
                let is_marked = true;
                steps.push(number, Cleaned { is_marked, ..line });
                steps.fail(number, line.text);
            }
            Mark::Parallel(is_parallel) => {
                if matches!(self.state, State::Staged) {
                    steps.start(None);
                }
                self.is_parallel = is_parallel;
            }
            _ => steps.interrupt(),
        }
        self.state = match mark {
            Mark::Aside if !matches!(self.state, State::Echo(_)) => return,
            Mark::RunGroup => {
                let title = line.text.split_once(' ').map_or("", |(_, title)| title);
                State::Titled(title.to_owned())
            }
            Mark::Timed => State::Timed,
            Mark::StartsWithCommand => State::BeforeCommand,
            Mark::StartsWithHeader => State::BeforeHeader,
            Mark::Stage if !self.is_parallel => State::Staged,
            Mark::Echo(until) | Mark::StartsWithEcho(until) => State::Echo(until),
            Mark::Tidying => State::Tidying,
            Mark::PostActions => State::PostActions,
            _ => State::Output,
        };
        self.since = number;
    }

    /// Whether a tool wrote a line that is no mark.
    fn is_output(&mut self, number: u32, raw: &str, text: &str, steps: &mut Steps) -> bool {
        let age = number - self.since;
        let is_output = match self.state {
            State::Tidying => return false,
            State::PostActions => return is_alarming(text),
            State::BeforeHeader if text.starts_with(RULE) => {
                self.state = State::Echo(Until::Rule);
                return false;
            }
            State::Echo(_) if age > LONGEST_ECHO => true,
            State::Echo(Until::Rule) if text.starts_with(RULE) => false,
            State::Echo(Until::Margin) if !text.starts_with(' ') => true,
            State::Echo(_) => return false,
            State::Quote if age <= LONGEST_QUOTE => {
                match QUOTE_END.groups(text)[..] {
                    ["0"] => steps.pass(),
                    [_] => steps.fail(number, text),
                    _ => return false,
                }
                false
            }
            State::Script(script) if age <= LONGEST_ECHO => {
                self.state = script.after(text).map_or(State::Output, State::Script);
                return false;
            }
            State::BeforeCommand => {
                steps.start(Some((number, text)));
                self.state = Script::default()
                    .after(text)
                    .map_or(State::Output, State::Script);
                return false;
            }
            State::Staged if text.is_empty() => return false,
            State::Staged => {
                steps.start(None);
                true
            }
            _ if self.is_command(raw, text) => {
                steps.start(Some((number, text)));
                false
            }
            _ if text.starts_with("The command \"") && raw.contains(";1mThe command") => {
                (self.state, self.since) = (State::Quote, number);
                return false;
            }
            _ => true,
        };
        self.state = State::Output;
        is_output
    }

    /// Whether the line is the command with which a step starts.
    fn is_command(&self, raw: &str, text: &str) -> bool {
        match self.state {
            _ if !text.starts_with("$ ") => false,
            State::Timed => true,
            _ => GITLAB_COMMAND.matches(raw) && !text.starts_with("$ exit"),
        }
    }

    fn pass_on(&mut self, number: u32, line: Cleaned, steps: &mut Steps) {
        let Some(event) = GoEvent::parse(line.text) else {
            return steps.push(number, line);
        };
        let Some(output) = event.output else { return };
        // Plain output names the test whenever another one starts to write.
        if let Some(test) = event.test.filter(|test| *test != self.go_test) {
            let text = &format!("=== NAME {test}");
            steps.push(number, Cleaned { text, ..line });
            self.go_test = test;
        }
        let mut scratch = String::new();
        for text in output.lines() {
            steps.push(number, Cleaned::new(text, &mut scratch));
        }
    }
}
