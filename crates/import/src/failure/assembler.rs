//! Gathers a log's lines into failures: each error with what leads to it and what follows it.

use std::collections::VecDeque;

use super::{
    clean::clean,
    draft::{Draft, Held, Recognition, Strength},
    found::{Log, Tool},
    leftovers::Leftovers,
    places,
    readers::{self, LineRole, Reading},
    routine::{Routine, Shape},
    select::Drafts,
};

/// How many unknown lines may follow a compiler's message, and a test's or a crash's.
const SHORT_TAIL: u32 = 12;
const LONG_TAIL: u32 = 60;
/// How many unknown lines above an error are kept when it doesn't name its own place.
const CONTEXT: usize = 8;
const MOST_WAITING: usize = 60;
/// A parallel build writes progress into the middle of an error, which resumes within this many lines.
const LONGEST_GAP: u32 = 10;

#[derive(Default)]
pub struct Assembler {
    scratch: String,
    routine: Routine,
    leftovers: Leftovers,
    drafts: Drafts,
    open: Option<Open>,
    /// The lines since the last noise that no failure has taken. The next one may.
    waiting: VecDeque<Held>,
    /// Some of the waiting lines announce an error.
    leading: bool,
    /// The line that began the test that is running.
    running: Option<Held>,
}

/// The newest failure, which may still grow.
struct Open {
    draft: Draft,
    /// The number of its last line that a reader knows.
    last_known: u32,
    /// The number of its last line.
    last: u32,
    /// Noise has come since its last line.
    interrupted: bool,
    /// It is the output of the running test.
    under_test: bool,
}

impl Open {
    /// A test or a step holds whatever errors its output has.
    fn is_container(&self) -> bool {
        self.under_test || matches!(self.draft.opener, LineRole::Test | LineRole::Step)
    }

    fn takes_unknown(&self, number: u32) -> bool {
        let tail = match self.draft.tool {
            _ if self.draft.opener == LineRole::Listed => 0,
            _ if self.is_container() => LONG_TAIL,
            Tool::Crash | Tool::Sanitizer => LONG_TAIL,
            _ => SHORT_TAIL,
        };
        !self.interrupted && number - self.last_known <= tail
    }

    fn is_near(&self, number: u32, waiting: usize) -> bool {
        self.draft.opener != LineRole::Listed && number - self.last <= LONGEST_GAP + waiting as u32
    }

    /// Whether an error or a warning is more of this failure, and not the start of another.
    fn continues_with(&self, reading: Reading, file: Option<&str>) -> bool {
        use Tool::{Compiler, Crash, Go, Java, JavaScript, Linker, Msvc, Python, Sanitizer};
        let draft = &self.draft;
        if self.under_test || (self.is_container() && !self.interrupted) {
            return true;
        }
        if file.is_some() && file == draft.file.as_deref() && !self.is_container() {
            return true;
        }
        // Each of rustc's errors has its place on the next line, and so starts as a vague one.
        let is_vague = reading.line_role == LineRole::Vague || draft.strength == Strength::Vague;
        !self.interrupted
            && match (draft.tool, reading.tool) {
                _ if (reading.line_role == LineRole::Warning)
                    != (draft.strength == Strength::Warning) =>
                {
                    false
                }
                _ if is_vague && draft.tool != Tool::Rust => true,
                (Crash | Sanitizer, Crash | Sanitizer) | (Linker, Linker) => true,
                (Compiler | Go | Java | JavaScript | Msvc | Python, _) if file.is_none() => {
                    draft.tool == reading.tool
                }
                _ => false,
            }
    }
}

impl Assembler {
    pub fn push(&mut self, number: u32, raw: &str) {
        let mut scratch = std::mem::take(&mut self.scratch);
        let text = clean(raw, &mut scratch);
        match readers::read(text) {
            // A shell's trace starts its line, so an indented plus belongs to a test's diff.
            Some(_) if text.starts_with(' ') && text.trim_start().starts_with('+') => {
                self.push_unknown(number, text);
            }
            Some(reading) => self.push_known(number, text, reading),
            None if text.is_empty() => self.push_other(Held::new(number, text, Recognition::Blank)),
            None => self.push_unknown(number, text),
        }
        self.scratch = scratch;
    }

    /// Adds a test whose name and output come from a report, and not from a console.
    pub fn push_test<'a>(&mut self, name: String, lines: impl Iterator<Item = (u32, &'a str)>) {
        let mut draft = Draft::new(Tool::JUnit, LineRole::Test, Strength::Error);
        draft.test = Some(name);
        for (number, raw) in lines {
            let text = clean(raw, &mut self.scratch);
            let kind = match readers::read(text) {
                Some(reading) => Recognition::Known(reading),
                None if text.is_empty() => Recognition::Blank,
                None => Recognition::Unknown(Shape::of(text)),
            };
            draft.push(Held::new(number, text, kind));
        }
        self.drafts.add(draft);
    }

    pub fn finish(mut self) -> Log {
        self.interrupt();
        self.close();
        self.drafts.select(self.leftovers, &self.routine)
    }

    fn push_unknown(&mut self, number: u32, text: &str) {
        let shape = Shape::of(text);
        let open = self.open.as_ref();
        let inside = self.leading || open.is_some_and(|open| open.takes_unknown(number));
        self.routine.count(shape, inside);
        if !inside && self.routine.holds(shape) {
            return self.interrupt();
        }
        let line = Held::new(number, text, Recognition::Unknown(shape));
        self.leftovers.push(&line);
        self.push_other(line);
    }

    /// Takes a line that neither starts a failure nor proves that one goes on.
    fn push_other(&mut self, line: Held) {
        match &mut self.open {
            Some(open) if !self.leading && open.takes_unknown(line.number) => {
                open.last = line.number;
                open.draft.push(line);
            }
            _ => {
                if self.waiting.len() == MOST_WAITING {
                    self.waiting.pop_front();
                    self.leading = self.waiting.iter().any(is_lead);
                }
                self.waiting.push_back(line);
            }
        }
    }

    fn push_known(&mut self, number: u32, text: &str, reading: Reading) {
        let line = || Held::new(number, text, Recognition::Known(reading));
        let open = self.open.as_ref();
        let near = open.filter(|open| open.under_test || open.is_near(number, self.waiting.len()));
        // What lit quotes of a test's output may hold another runner's progress.
        let is_quoted = near.is_some_and(|open| open.draft.tool == Tool::Lit && !open.interrupted);
        match reading.line_role {
            LineRole::Noise | LineRole::Begins | LineRole::Passed
                if is_quoted && !text.contains("::") => {}
            LineRole::Command if near.is_some_and(Open::is_container) => {}
            LineRole::Noise | LineRole::Command => self.interrupt(),
            LineRole::Verdict | LineRole::Begins | LineRole::Passed => {
                self.interrupt();
                self.end_test(reading.line_role == LineRole::Passed);
                if reading.line_role == LineRole::Begins {
                    self.close();
                    self.running = Some(line());
                }
            }
            LineRole::Lead => {
                self.leading = true;
                self.leftovers.push(&line());
                self.push_other(line());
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
                self.leftovers.push(&line());
                self.push_other(line());
            }
        }
    }

    fn interrupt(&mut self) {
        if let Some(open) = &mut self.open {
            // A lead with no error after it is the end of a message that was cut short.
            if self.leading && !open.interrupted && open.draft.opener != LineRole::Listed {
                let lines = self.waiting.drain(..).take(LONG_TAIL as usize);
                lines.for_each(|line| open.draft.push(line));
            }
            open.interrupted = true;
        }
        self.waiting.clear();
        self.leading = false;
    }

    /// Ends the running test, if there is one.
    fn end_test(&mut self, passed: bool) {
        self.running = None;
        if let Some(open) = self.open.as_mut().filter(|open| open.under_test) {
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
        self.running = None;
        let Some(open) = &mut self.open else { return };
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
        self.close();
        let mut draft = Draft::new(reading.tool, reading.line_role, strength(reading.line_role));
        draft.file = file.map(str::to_owned);
        let under_test = self.running.is_some();
        let needs_context = match reading.line_role {
            LineRole::Error | LineRole::Vague => file.is_none() || reading.tool == Tool::Crash,
            line_role => line_role == LineRole::Frame,
        };
        let waiting = self.waiting.len();
        let lead = self.waiting.iter().position(is_lead).unwrap_or(waiting);
        let names_place = |line: &&Held| places::first_file(&line.text).is_some();
        let context = if under_test {
            waiting
        } else if needs_context {
            CONTEXT
        } else {
            // This is the end of a lead that was wrapped, or cut short.
            usize::from(self.waiting.back().filter(names_place).is_some())
        };
        let first = lead.min(waiting.saturating_sub(context));
        self.waiting.drain(..first);
        draft.lines.extend(self.running.take());
        self.open = Some(Open {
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
        let Some(open) = &mut self.open else { return };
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
        self.leading = false;
        for line in self.waiting.drain(..).chain([line]) {
            draft.push(line);
        }
    }

    fn close(&mut self) {
        if let Some(Open { mut draft, .. }) = self.open.take() {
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
