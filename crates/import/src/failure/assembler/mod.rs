//! Reads a step's lines, and keeps apart those of programs that write side by side.

mod go_tests;
mod open;
mod stream;

use foldhash::HashMap;

use go_tests::{GoTests, Taken};
use stream::Stream;

use super::{
    candidates::Step,
    draft::{Draft, Strength},
    drafts::MOST_FAILURES,
    found::Tool,
    frame::{Cleaned, clean},
    held::{Held, Recognition},
    readers::{self, LineRole, Reading},
    routine::Shape,
};

const MOST_PROGRAMS: usize = 16;

#[derive(Default)]
pub struct Assembler {
    scratch: String,
    step: Step,
    /// The tests that were listed as failing, and whose output is still to come. A runner may head it
    /// with the bare name.
    listed: HashMap<String, Tool>,
    program: Program,
    /// The others, the least recent first.
    parked: Vec<Program>,
}

#[derive(Default)]
struct Program {
    name: u64,
    stream: Stream,
    go_tests: GoTests,
}

impl Assembler {
    pub fn push(&mut self, number: u32, line: Cleaned) {
        self.turn_to(line.stream);
        match self
            .program
            .go_tests
            .take(number, line, &mut self.step.output)
        {
            Taken::Turn => self.interrupt(),
            Taken::Output => {}
            Taken::Failed(printed) => {
                let result = readers::read(line.text).filter(|it| it.line_role == LineRole::Test);
                if let Some(reading) = result {
                    let line = Held::of(number, line, Recognition::Known(reading));
                    self.step.output.push(&line);
                    self.program.stream.start_after(printed, line, reading);
                }
            }
            Taken::Stopped => {
                self.abandon_go_test();
                self.read(number, line);
            }
            Taken::Nothing => self.read(number, line),
        }
        self.collect();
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
        self.step.drafts.add(draft);
    }

    /// Takes note that the line says of a test that it has been run again.
    pub fn note_retry(&mut self, tool: Tool, test: Option<String>, number: u32, text: &str) {
        if let Some(test) = test {
            let line = Held::new(number, text.trim_start(), Recognition::Unread);
            (self.step.drafts).add_retried(Draft::retried(tool, test, line));
        }
    }

    /// Something that is no part of any failure has come between two lines.
    pub fn interrupt(&mut self) {
        self.program.stream.interrupt();
    }

    pub fn finish(mut self) -> Step {
        self.end_program();
        while let Some(next) = self.parked.pop() {
            self.program = next;
            self.end_program();
        }
        self.step
    }

    fn read(&mut self, number: u32, line: Cleaned) {
        let (stream, step) = (&mut self.program.stream, &mut self.step);
        let reading = readers::read(line.text).and_then(|it| stream.in_context(it, number, line));
        if stream.lists_flaky(line.text, reading) {
            let test = readers::listed_name(line.text);
            step.drafts.recover(number, || test.clone());
            return self.note_retry(Tool::Tests, test, number, line.text);
        }
        match reading {
            Some(reading) => self.push_known(number, line, reading),
            None if line.text.is_empty() => {
                let blank = Held::new(number, "", Recognition::Blank);
                step.output.push(&blank);
                stream.push_other(blank);
            }
            None => match self.listed.get(line.text.trim_ascii_start()) {
                Some(&tool) => self.push_known(number, line, readers::test_title(tool)),
                None => self.push_unknown(number, line),
            },
        }
    }

    fn push_known(&mut self, number: u32, line: Cleaned, reading: Reading) {
        let (stream, step) = (&mut self.program.stream, &mut self.step);
        let name = || reading.test_name(line.text);
        match reading.line_role {
            LineRole::Listed if self.listed.len() < MOST_FAILURES => {
                self.listed.extend(name().map(|name| (name, reading.tool)))
            }
            LineRole::Test if !self.listed.is_empty() => {
                _ = self.listed.remove(&name().unwrap_or_default())
            }
            _ => {}
        }
        if reading.line_role.is_telling() {
            let held = Held::of(number, line, Recognition::Known(reading));
            step.output.push(&held);
            return stream.push_telling(held, reading, &mut step.routine);
        }
        stream.push_other_known(number, line.text, reading);
        self.collect();
        if matches!(reading.line_role, LineRole::Passed | LineRole::Recovered) {
            self.step
                .drafts
                .recover(number, || reading.test_name(line.text));
        }
        let is_retry = |test: &String| {
            reading.line_role != LineRole::Passed || self.step.drafts.has_failed(test)
        };
        if matches!(reading.line_role, LineRole::Recovered | LineRole::Retried)
            || reading.line_role == LineRole::Passed && self.step.drafts.error_count() > 0
        {
            let test = reading.test_name(line.text).filter(is_retry);
            self.note_retry(reading.tool, test, number, line.text);
        }
    }

    fn push_unknown(&mut self, number: u32, line: Cleaned) {
        let (stream, step) = (&mut self.program.stream, &mut self.step);
        let (shape, inside) = (Shape::of(line.text), stream.is_inside_failure(number));
        step.routine.count(shape, inside);
        if !inside && !line.is_marked && step.routine.holds(shape) {
            step.output.push_routine(number, line, shape);
            return stream.interrupt();
        }
        let line = Held::of(number, line, Recognition::Unknown(shape));
        step.output.push(&line);
        stream.push_other(line);
    }

    /// The running Go test has crashed, or the step has ended. What it printed is read after all.
    fn abandon_go_test(&mut self) {
        let Some((begins, printed)) = self.program.go_tests.abandon() else {
            return;
        };
        self.read(begins.number, begins.cleaned());
        printed
            .iter()
            .for_each(|line| self.read(line.number, line.cleaned()));
    }

    fn turn_to(&mut self, name: u64) {
        if name == self.program.name {
            return;
        }
        let known = self.parked.iter().position(|program| program.name == name);
        let reused = known.or((self.parked.len() == MOST_PROGRAMS).then_some(0));
        let next = reused.map_or_else(Program::default, |at| self.parked.remove(at));
        self.parked.push(std::mem::replace(&mut self.program, next));
        if known.is_none() {
            self.end_program();
            self.program = Program {
                name,
                ..Program::default()
            };
        }
    }

    fn end_program(&mut self) {
        self.abandon_go_test();
        self.program.stream.interrupt();
        self.program.stream.close();
        self.collect();
    }

    fn collect(&mut self) {
        if self.program.stream.closed.is_empty() {
            return;
        }
        for mut draft in self.program.stream.closed.drain(..) {
            if draft.is_habitual(&self.step.routine) {
                draft.strength = Strength::Excused;
            }
            self.step.drafts.add(draft);
        }
    }
}
