//! Gathers a step's lines into failures: each error with what leads to it and what follows it.

use std::collections::VecDeque;

use super::{
    candidates::Step,
    draft::{Draft, Held, Recognition, Strength},
    drafts::Drafts,
    found::Tool,
    frame::{Cleaned, clean},
    go_tests::GoTests,
    open::{LONG_TAIL, Open},
    output::Output,
    places,
    readers::{self, LineRole, Reading},
    routine::{Routine, Shape},
};
use crate::pattern::Pattern;

/// How many unknown lines above an error are kept when it doesn't name its own place.
const CONTEXT: usize = 8;
const MOST_WAITING: usize = 60;
const MOST_STREAMS: usize = 16;

static GO_RESULT: Pattern = Pattern::new(r"^\s*---\s(?:PASS|FAIL|SKIP):\s");
/// The whole program of tests has stopped.
static GO_END: Pattern = Pattern::new(r"^(?:panic:\s | fatal\serror:\s | FAIL(?:$|\t) | PASS$ | ok\s+\t | exit\sstatus\s\d)");

#[derive(Default)]
pub struct Assembler {
    scratch: String,
    routine: Routine,
    output: Output,
    drafts: Drafts,
    go_tests: GoTests,
    stream: Stream,
    /// The other programs that write side by side with this one, the least recent first.
    parked: Vec<Stream>,
}

/// Where the reading of one program's output stands.
#[derive(Default)]
struct Stream {
    name: u64,
    open: Option<Open>,
    /// The lines since the last noise that no failure has taken. The next one may.
    waiting: VecDeque<Held>,
    /// Some of the waiting lines announce an error.
    leading: bool,
    /// The line that began the test that is running.
    running: Option<Held>,
    /// The heading of the list of tests that is being read.
    heading: Option<Reading>,
}

impl Assembler {
    pub fn push(&mut self, number: u32, line: Cleaned) {
        self.turn_to(line.stream);
        if self.go_tests.turn(number, line.text) {
            return self.interrupt();
        }
        let reading = readers::read(line.text).and_then(|it| self.in_context(it, number, line));
        if self.go_tests.is_running() && self.hold_for_go_test(number, line, reading) {
            return;
        }
        if self.stream.heading.is_some_and(|it| it.line_role == LineRole::FlakyHeading) && reading.is_none_or(|it| it.line_role != LineRole::Verdict) && !line.text.is_empty() {
            return self.drafts.recover(|| readers::listed_name(line.text));
        }
        match reading {
            Some(reading) => self.push_known(number, line, reading),
            None if line.text.is_empty() => {
                self.stream.heading.take_if(|it| it.line_role == LineRole::FlakyHeading);
                let blank = Held::new(number, "", Recognition::Blank);
                self.output.push(&blank);
                self.push_other(blank);
            }
            None => self.push_unknown(number, line),
        }
    }

    fn turn_to(&mut self, name: u64) {
        if name == self.stream.name {
            return;
        }
        let next = match self.parked.iter().position(|stream| stream.name == name) {
            Some(at) => self.parked.remove(at),
            None => Stream { name, ..Stream::default() },
        };
        self.parked.push(std::mem::replace(&mut self.stream, next));
        if self.parked.len() > MOST_STREAMS {
            let oldest = self.parked.remove(0);
            let current = std::mem::replace(&mut self.stream, oldest);
            self.close();
            self.stream = current;
        }
    }

    /// Some lines mean what their rule says only in some places.
    fn in_context(&self, reading: Reading, number: u32, line: Cleaned) -> Option<Reading> {
        let is_in_diff = || self.stream.open.as_ref().is_some_and(|open| open.is_in_diff(number));
        match reading.line_role {
            _ if line.text.starts_with([' ', '\t']) && line.text.trim_start().starts_with('+') => None,
            LineRole::Command if line.text.starts_with('+') && is_in_diff() => None,
            LineRole::Noise | LineRole::Command if line.is_marked => None,
            LineRole::Numbered => {
                let heading = self.stream.heading?;
                (heading.line_role == LineRole::FailuresHeading).then(|| reading.with_role(LineRole::Test))
            }
            _ => Some(reading),
        }
    }

    /// Returns whether the line is the running Go test's own.
    fn hold_for_go_test(&mut self, number: u32, line: Cleaned, reading: Option<Reading>) -> bool {
        let text = line.text;
        if GO_RESULT.matches(text) {
            return false;
        }
        if GO_END.matches(text) {
            self.abandon_go_test();
            return false;
        }
        // The test's own messages are indented, and may look like anything.
        let is_noise = |it: &Reading| matches!(it.line_role, LineRole::Noise | LineRole::Command | LineRole::Verdict);
        if text.starts_with([' ', '\t']) || !reading.is_some_and(|it| is_noise(&it)) {
            let reading = reading.filter(|it| !is_noise(it) && it.line_role != LineRole::Test);
            self.go_tests.hold(Held::of(number, line, Recognition::of(reading, text)));
        }
        true
    }

    /// The running Go test has crashed, or the log has ended.
    fn abandon_go_test(&mut self) {
        let Some((name, number, lines)) = self.go_tests.abandon() else { return };
        self.close();
        let begins = format!("=== RUN   {name}");
        let number = lines.first().map_or(number, |first| number.min(first.number));
        self.stream.running = Some(Held::new(number, &begins, Recognition::of(readers::read(&begins), &begins)));
        for Held { number, text, is_red, is_marked, .. } in lines {
            self.push(number, Cleaned { text: &text, stream: self.stream.name, is_red, is_marked });
        }
    }

    /// Adds a test whose name and output come from a report, and not from a console.
    pub fn push_test<'a>(&mut self, name: String, lines: impl Iterator<Item = (u32, &'a str)>) {
        let mut draft = Draft::new(Tool::JUnit, LineRole::Test, Strength::Error);
        draft.test = Some(name);
        for (number, raw) in lines {
            let text = clean(raw, &mut self.scratch);
            let kind = Recognition::of(readers::read(text), text);
            draft.push(Held::new(number, text, kind));
        }
        self.drafts.add(draft);
    }

    pub fn finish(mut self) -> Step {
        self.abandon_go_test();
        loop {
            self.interrupt();
            self.close();
            let Some(next) = self.parked.pop() else { break };
            self.stream = next;
        }
        Step {
            drafts: self.drafts,
            output: self.output,
            routine: self.routine,
            ..Step::default()
        }
    }

    fn push_unknown(&mut self, number: u32, line: Cleaned) {
        let shape = Shape::of(line.text);
        let open = self.stream.open.as_mut();
        let open = open.filter(|open| open.takes_unknown(number));
        let inside = self.stream.leading || open.is_some();
        // A test's message lasts for as long as it is indented.
        if let Some(open) = open.filter(|it| it.draft.opener == LineRole::Test) && line.text.starts_with([' ', '\t']) {
            open.last_known = number;
        }
        self.routine.count(shape, inside);
        if !inside && !line.is_marked && self.routine.holds(shape) {
            self.output.push_routine(number, line, shape);
            return self.interrupt();
        }
        let line = Held::of(number, line, Recognition::Unknown(shape));
        self.output.push(&line);
        self.push_other(line);
    }

    /// Takes a line that neither starts a failure nor proves that one goes on.
    fn push_other(&mut self, line: Held) {
        match &mut self.stream.open {
            Some(open) if !self.stream.leading && open.takes_unknown(line.number) => {
                open.last = line.number;
                open.draft.push(line);
            }
            _ => {
                if self.stream.waiting.len() == MOST_WAITING {
                    self.stream.waiting.pop_front();
                    self.stream.leading = self.stream.waiting.iter().any(is_lead);
                }
                self.stream.waiting.push_back(line);
            }
        }
    }

    fn push_known(&mut self, number: u32, cleaned: Cleaned, reading: Reading) {
        let text = cleaned.text;
        let line = || Held::of(number, cleaned, Recognition::Known(reading));
        if reading.line_role.is_telling() {
            self.output.push(&line());
        }
        let open = self.stream.open.as_ref();
        let near = open.filter(|open| open.under_test || open.is_near(number, self.stream.waiting.len()));
        // What lit quotes of a test's output may hold another runner's progress.
        let is_quoted = near.is_some_and(|open| open.draft.tool == Tool::Lit && !open.interrupted);
        match reading.line_role {
            LineRole::Noise | LineRole::Begins | LineRole::Passed | LineRole::Ticked
                if is_quoted && !text.contains("::") => {}
            LineRole::Command if near.is_some_and(Open::is_container) => {}
            LineRole::Noise | LineRole::Numbered => self.interrupt(),
            LineRole::Command => {
                if text.starts_with(['+', '$']) {
                    self.output.last_command = number;
                }
                self.interrupt();
            }
            LineRole::Ticked => {
                if let Some(open) = self.stream.open.as_mut().filter(|open| open.is_stray_stack()) {
                    open.draft.strength = Strength::Excused;
                    self.close();
                }
                self.interrupt();
            }
            LineRole::FailuresHeading | LineRole::FlakyHeading | LineRole::OtherHeading => {
                self.interrupt();
                self.close();
                self.stream.heading = Some(reading);
            }
            LineRole::Recovered => {
                self.interrupt();
                self.close();
                self.drafts.recover(|| reading.test_name(text));
            }
            LineRole::Verdict | LineRole::Begins | LineRole::Passed => {
                self.interrupt();
                self.end_test(reading.line_role == LineRole::Passed);
                self.stream.heading.take_if(|it| it.line_role == LineRole::FlakyHeading);
                if reading.line_role == LineRole::Passed {
                    self.go_tests.end(text);
                    self.drafts.recover(|| reading.test_name(text));
                }
                if reading.line_role == LineRole::Begins {
                    self.close();
                    self.stream.running = Some(line());
                }
            }
            LineRole::Lead => {
                self.stream.leading = true;
                self.push_other(line());
            }
            LineRole::Test if reading.tool == Tool::Go && !is_quoted => {
                self.interrupt();
                self.stream.running = None;
                self.stream.waiting = self.go_tests.end(text).into();
                self.stream.leading = false;
                self.start_with_waiting(line(), reading, None);
            }
            LineRole::Test => {
                let ends_its_output = near.is_some_and(|open| {
                    let is_unnamed = open.draft.opener == LineRole::Error && !open.interrupted;
                    open.under_test || (is_unnamed && open.draft.tool == Tool::GoogleTest)
                });
                if ends_its_output || (is_quoted && reading.tool != Tool::Lit) {
                    self.extend(line(), reading);
                } else {
                    self.start(line(), reading, None);
                }
                self.name_test(reading);
                if let (Tool::Tests, Some(heading), Some(open)) = (reading.tool, self.stream.heading, &mut self.stream.open) {
                    open.draft.tool = heading.tool;
                }
            }
            LineRole::Step | LineRole::Listed => {
                self.end_test(false);
                self.start(line(), reading, None);
            }
            LineRole::Error | LineRole::Vague | LineRole::Warning => {
                let file = places::first_file(text);
                if near.is_some_and(|open| open.continues_with(reading, file)) {
                    self.extend(line(), reading);
                } else {
                    if reading.line_role == LineRole::Warning {
                        self.routine.count(Shape::of(text), false);
                    }
                    self.start(line(), reading, file);
                }
            }
            LineRole::Note | LineRole::Detail | LineRole::Excerpt | LineRole::Frame
                if near.is_some() =>
            {
                self.extend(line(), reading);
            }
            LineRole::Frame => self.start(line(), reading, None),
            LineRole::Note | LineRole::Detail | LineRole::Excerpt => {
                self.push_other(line());
            }
        }
    }

    pub fn interrupt(&mut self) {
        if let Some(open) = &mut self.stream.open {
            // A lead with no error after it is the end of a message that was cut short.
            if self.stream.leading && !open.interrupted && open.draft.opener != LineRole::Listed {
                let lines = self.stream.waiting.drain(..).take(LONG_TAIL as usize);
                lines.for_each(|line| open.draft.push(line));
            }
            open.interrupted = true;
        }
        self.stream.waiting.clear();
        self.stream.leading = false;
    }

    /// Ends the running test, if there is one.
    fn end_test(&mut self, passed: bool) {
        self.stream.running = None;
        if let Some(open) = self.stream.open.as_mut().filter(|open| open.under_test) {
            if passed {
                open.draft.strength = Strength::Excused;
                let lines = &mut open.draft.lines;
                lines.retain(|line| line.line_role() != Some(LineRole::Begins));
            }
            self.close();
        }
    }

    /// The open failure has just been given the line that names its test.
    fn name_test(&mut self, reading: Reading) {
        self.stream.running = None;
        let Some(open) = &mut self.stream.open else { return };
        // Tests that run side by side don't end in the order in which they began.
        let lines = &mut open.draft.lines;
        lines.retain(|line| line.line_role() != Some(LineRole::Begins));
        if open.draft.tool != Tool::Lit {
            open.draft.tool = reading.tool;
            // GoogleTest names a failing test after its output, where the others do so before.
            open.interrupted = reading.tool == Tool::GoogleTest;
        }
        open.draft.opener = LineRole::Test;
        open.under_test = false;
    }

    fn start(&mut self, line: Held, reading: Reading, file: Option<&str>) {
        let under_test = self.stream.running.is_some();
        let needs_context = match reading.line_role {
            LineRole::Error | LineRole::Vague => file.is_none() || reading.tool == Tool::Crash,
            line_role => line_role == LineRole::Frame,
        };
        let waiting = self.stream.waiting.len();
        let lead = self.stream.waiting.iter().position(is_lead).unwrap_or(waiting);
        let names_place = |line: &&Held| places::first_file(&line.text).is_some();
        let context = if under_test {
            waiting
        } else if needs_context {
            CONTEXT
        } else {
            // This is the end of a lead that was wrapped, or cut short.
            usize::from(self.stream.waiting.back().filter(names_place).is_some())
        };
        let first = lead.min(waiting.saturating_sub(context));
        self.stream.waiting.drain(..first);
        self.start_with_waiting(line, reading, file);
    }

    /// Opens a failure with all the lines that wait.
    fn start_with_waiting(&mut self, line: Held, reading: Reading, file: Option<&str>) {
        self.close();
        let mut draft = Draft::new(reading.tool, reading.line_role, strength(reading.line_role));
        draft.file = file.map(str::to_owned);
        let under_test = self.stream.running.is_some();
        draft.lines.extend(self.stream.running.take());
        self.stream.open = Some(Open {
            draft,
            last_known: line.number,
            last: line.number,
            interrupted: false,
            under_test,
        });
        self.extend(line, reading);
    }

    /// Adds a known line to the open failure, after the lines that wait above it.
    fn extend(&mut self, line: Held, reading: Reading) {
        let Some(open) = &mut self.stream.open else { return };
        let draft = &mut open.draft;
        let gained = match reading.line_role {
            LineRole::Detail | LineRole::Frame if draft.strength == Strength::Warning => {
                Strength::Warning
            }
            line_role => strength(line_role),
        };
        // The line with the strongest evidence decides which tool failed, except that a stack's
        // frames decide its language.
        let says_more = gained > draft.strength && draft.opener != LineRole::Test;
        let is_unsure = match draft.tool {
            Tool::Unknown => true,
            Tool::Python => draft.opener == LineRole::Error && reading.tool == Tool::JavaScript,
            _ => false,
        };
        let tells_tool = !matches!(
            reading.line_role,
            LineRole::Excerpt | LineRole::Note | LineRole::Vague
        );
        if tells_tool && (says_more || is_unsure) {
            draft.tool = reading.tool;
        }
        draft.strength = draft.strength.max(gained);
        (open.last, open.last_known) = (line.number, line.number);
        open.interrupted = false;
        self.stream.leading = false;
        for line in self.stream.waiting.drain(..).chain([line]) {
            draft.push(line);
        }
    }

    fn close(&mut self) {
        if let Some(Open { mut draft, .. }) = self.stream.open.take() {
            if draft.is_habitual(&self.routine) {
                draft.strength = Strength::Excused;
            }
            self.drafts.add(draft);
        }
    }
}

fn is_lead(line: &Held) -> bool {
    line.line_role() == Some(LineRole::Lead)
}

fn strength(line_role: LineRole) -> Strength {
    match line_role {
        LineRole::Error
        | LineRole::Test
        | LineRole::Listed
        | LineRole::Frame
        | LineRole::Detail => Strength::Error,
        LineRole::Step => Strength::Step,
        LineRole::Vague => Strength::Vague,
        _ => Strength::Warning,
    }
}
