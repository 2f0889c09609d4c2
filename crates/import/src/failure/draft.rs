//! A failure while its lines are still being gathered.

use model::{gate, text::start_of};

use super::{
    excerpt::{self, Row},
    found::{Failure, GAP, Line, Tool},
    held::{Held, Recognition},
    look::{COMPARISON, DIFF, is_alarming},
    places,
    readers::{LineRole, Reading},
    routine::{Routine, Shape},
};
use crate::pattern::Pattern;

/// Once a draft has this many lines, it takes only lines that a reader recognises. At twice as many,
/// each of those pushes out an older one, since a stack may end with its exception.
const ROOMY: usize = 150;
const LONGEST_TITLE: usize = 200;
const MOST_SUITES: usize = 8;

/// How likely it is that a draft is why the build failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// It is from a test that passed, if only on a retry, or is a habitual warning.
    Excused,
    Warning,
    Vague,
    /// A step failed, but no reader knows its output.
    Step,
    Error,
}

/// How a draft's lines were chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Reader,
    /// They are alarming, or stand beside one that is.
    Block,
    /// They are the last of their step that aren't routine.
    Tail,
    /// They are the last of their step, though many are routine.
    RoutineTail,
}

pub struct Draft {
    pub source: Source,
    pub tool: Tool,
    pub strength: Strength,
    /// The role of the line that opened it.
    pub opener: LineRole,
    /// The file of its first error, if that names one.
    pub file: Option<String>,
    pub lines: Vec<Held>,
    /// The name of a test whose output has no lines of the log to itself, as in a JUnit report.
    pub test: Option<String>,
}

impl Draft {
    pub fn new(tool: Tool, opener: LineRole, strength: Strength) -> Self {
        Self {
            source: Source::Reader,
            tool,
            strength,
            opener,
            file: None,
            lines: Vec::new(),
            test: None,
        }
    }

    /// Lines that no reader has put together.
    pub fn guess(source: Source, lines: Vec<Held>) -> Self {
        Self {
            source,
            lines: lines.into_iter().map(Held::shortened).collect(),
            ..Self::new(Tool::Unknown, LineRole::Vague, Strength::Vague)
        }
    }

    /// A test that passed on a retry, with the line that says so.
    pub fn retried(tool: Tool, test: String, line: Held) -> Self {
        Self {
            test: Some(test),
            lines: vec![line.shortened()],
            ..Self::new(tool, LineRole::Test, Strength::Excused)
        }
    }

    pub fn push(&mut self, line: Held) {
        let is_known = line.reading().is_some();
        if is_known && self.lines.len() >= 2 * ROOMY {
            self.lines.remove(ROOMY + ROOMY / 2);
        }
        if is_known || self.lines.len() < ROOMY {
            self.lines.push(line.shortened());
        }
    }

    /// Adds more of the same failure.
    pub fn join(&mut self, later: Self) {
        if self.is_bare_name() {
            self.tool = later.tool;
        }
        self.strength = self.strength.max(later.strength);
        later.lines.into_iter().for_each(|line| self.push(line));
    }

    pub fn first_line(&self) -> Option<u32> {
        self.lines.first().map(|line| line.number)
    }

    /// Whether it names a failing test, and has none of its output.
    pub fn is_bare_name(&self) -> bool {
        self.test.is_none()
            && self
                .lines
                .iter()
                .all(|line| line.names_test() || line.is_blank())
    }

    pub fn is_test_with_output(&self) -> bool {
        self.lines.iter().any(Held::names_test) && !self.is_bare_name()
    }

    /// Node's runner says in TAP that a suite has failed only through its tests.
    pub fn is_only_a_parent(&self) -> bool {
        self.lines
            .iter()
            .any(|line| line.text.ends_with("failureType: 'subtestsFailed'"))
    }

    /// Node's runner repeats each failing test with its error, and names a suite with none.
    pub fn is_node_suite(&self) -> bool {
        self.tool == Tool::JavaScript && self.headline().starts_with('✖')
    }

    pub fn gradle_task(&self) -> Option<String> {
        static TASK: Pattern =
            Pattern::new(r"^(?:>\sTask\s|Execution\sfailed\sfor\stask\s')(:[\w:.-]+)");
        let step = self
            .lines
            .iter()
            .find(|line| line.line_role() == Some(LineRole::Step))?;
        TASK.groups(&step.text).first().map(|&task| task.to_owned())
    }

    pub fn is_python(&self) -> bool {
        let is_frame = |it: Reading| it.tool == Tool::Python && it.line_role == LineRole::Frame;
        self.lines.iter().filter_map(Held::reading).any(is_frame)
    }

    /// What tells one failure from a repeat of it, as when many files include one broken header.
    pub fn headline(&self) -> &str {
        let first = |line_roles: &[LineRole]| {
            let mut lines = self.lines.iter();
            lines.position(|line| {
                line.line_role()
                    .is_some_and(|line_role| line_roles.contains(&line_role))
            })
        };
        // A Python traceback says what went wrong in its last line.
        let is_exception = |line: &Held| {
            line.line_role() == Some(LineRole::Error) && !line.text.contains("Traceback (most")
        };
        let found = first(&[LineRole::Test, LineRole::Listed])
            .or_else(|| self.lines.iter().position(is_exception))
            .or_else(|| first(&[LineRole::Error, LineRole::Vague]))
            .or_else(|| first(&[LineRole::Step, LineRole::Warning]))
            .or_else(|| self.lines.iter().position(|line| is_alarming(&line.text)));
        let line = self.lines.get(found.unwrap_or(0));
        line.map_or("", |line| line.text.trim())
    }

    /// Whether it is a warning of a kind that the build prints all the time.
    pub fn is_habitual(&self, routine: &Routine) -> bool {
        self.strength == Strength::Warning && routine.holds(Shape::of(self.headline()))
    }

    /// Whether the two state the same errors at the same places.
    pub fn repeats(&self, other: &Self) -> bool {
        fn statements(draft: &Draft) -> impl Iterator<Item = &str> {
            let states = |line: &&Held| {
                use LineRole::{Detail, Error, Frame, Listed, Test};
                matches!(
                    line.line_role(),
                    Some(Detail | Error | Frame | Listed | Test)
                )
            };
            draft
                .lines
                .iter()
                .filter(states)
                .map(|line| line.text.trim_start())
        }
        self.test == other.test
            && statements(self).eq(statements(other))
            && self.headline() == other.headline()
    }

    pub fn tests(&self) -> Vec<String> {
        let named_by = |line_roles: &[LineRole]| {
            let names = self.lines.iter().enumerate().filter_map(|(at, line)| {
                let reading = line
                    .reading()
                    .filter(|it| line_roles.contains(&it.line_role))?;
                let name = reading.test_name(&line.text)?;
                Some(match reading.tool {
                    Tool::Tests if self.tool == Tool::JavaScript => {
                        self.with_titles_below(name, at)
                    }
                    _ => name,
                })
            });
            names.collect::<Vec<_>>()
        };
        let mut tests = named_by(&[LineRole::Test, LineRole::Listed]);
        if tests.is_empty() {
            tests = named_by(&[LineRole::Begins]);
        }
        tests.splice(..0, self.test.clone());
        let mut seen = foldhash::HashSet::default();
        tests.retain(|test| seen.insert(test.clone()));
        tests
    }

    /// Mocha writes a test's suites and title on a line each, and ends the last with a colon.
    fn with_titles_below(&self, name: String, at: usize) -> String {
        let below = self.lines[at + 1..]
            .iter()
            .take_while(|line| matches!(line.kind, Recognition::Unknown(_)));
        let mut titles = vec![&*name];
        titles.extend(below.take(MOST_SUITES).map(|line| line.text.trim()));
        match titles.iter().position(|title| title.ends_with(':')) {
            Some(last) => titles[..=last]
                .join(" ")
                .trim_end_matches(':')
                .trim()
                .to_owned(),
            None => name,
        }
    }

    /// Takes out the log's routine lines, and the unknown lines that they cut off from the error.
    pub fn drop_routine(&mut self, routine: &Routine) {
        let is_known = |line: &Held| line.reading().is_some();
        // When many tests fail alike, their messages have the same shape too.
        let is_test = self.opener == LineRole::Test;
        let is_message = |text: &str| {
            text.starts_with([' ', '\t']) || COMPARISON.matches(text) || DIFF.matches(text)
        };
        let is_routine = |line: &Held| {
            !is_known(line) && line.is_routine(routine) && !(is_test && is_message(&line.text))
        };
        let first = self.lines.iter().position(is_known).unwrap_or(0);
        let last = self.lines.iter().rposition(is_known).unwrap_or(0);
        if let Some(cut_off) = self.lines[last..].iter().position(is_routine) {
            self.lines.truncate(last + cut_off);
        }
        if let Some(cut_off) = self.lines[..first].iter().rposition(is_routine) {
            self.lines.drain(..=cut_off);
        }
        // The line above a caret is source code, and so is an indented line below a frame.
        let line_roles: Vec<_> = self.lines.iter().map(Held::line_role).collect();
        let mut at = 0;
        self.lines.retain(|line| {
            at += 1;
            line_roles.get(at) == Some(&Some(LineRole::Excerpt))
                || (at > 1
                    && line_roles[at - 2] == Some(LineRole::Frame)
                    && line.text.starts_with(' '))
                || !is_routine(line)
        });
    }

    /// Takes out the blank lines at its ends, and those that follow another.
    pub fn trim(&mut self) {
        self.lines.dedup_by(|a, b| a.is_blank() && b.is_blank());
        self.lines.pop_if(|line| line.is_blank());
        if self.lines.first().is_some_and(Held::is_blank) {
            self.lines.remove(0);
        }
    }

    /// Secrets are masked here, so that nothing which is made from a failure can hold one.
    pub fn into_failure(mut self, excerpt: &[Row]) -> Failure {
        // Places are found before masking, since a masked folder would match no commit's path, and
        // folders are never shown. A file's name is shown, though, and a piece of a secret can look
        // like one.
        let mut places = places::in_lines(&self.lines);
        let key_lines = excerpt::key_lines(&self);
        self.mask();
        places.retain(|place| {
            let name = place.path.rsplit('/').next().unwrap_or_default();
            let hides_it = |line: &Held| {
                line.number == place.log_line
                    && line.text.contains(gate::MASK)
                    && !line.text.contains(name)
            };
            !self.lines.iter().any(hides_it)
        });
        let tests = self.tests();
        let title = match tests.first() {
            Some(test) => test.clone(),
            None => self.title(),
        };
        let is_warning = self.strength == Strength::Warning;
        let line = |held: &Held| Line {
            number: held.number,
            text: held.text.clone(),
            is_error: match held.line_role() {
                Some(
                    LineRole::Error
                    | LineRole::Vague
                    | LineRole::Test
                    | LineRole::Listed
                    | LineRole::Step,
                ) => true,
                Some(LineRole::Detail) => held.text.starts_with('E'),
                Some(LineRole::Warning) => is_warning,
                _ => held.is_marked,
            },
        };
        let row = |row: &Row| match *row {
            Row::Line(at) => line(&self.lines[at]),
            Row::Gap(at) => Line {
                number: self.lines[at].number,
                text: GAP.into(),
                is_error: false,
            },
        };
        Failure {
            title: shorten(&title),
            tool: self.tool,
            places,
            lines: self.lines.iter().map(line).collect(),
            excerpt: excerpt.iter().map(row).collect(),
            key_lines: key_lines.iter().map(|&at| line(&self.lines[at])).collect(),
            tests,
        }
    }

    /// The lines are masked together, since a key takes several.
    fn mask(&mut self) {
        let lines: Vec<_> = self.lines.iter().map(|line| &*line.text).collect();
        let text = lines.join("\n");
        for (line, masked) in self.lines.iter_mut().zip(gate::mask_log(&text).split('\n')) {
            line.text = masked.into();
        }
        self.test = self.test.as_deref().map(|test| gate::mask_log(test).into());
    }

    /// The headline, with the line below it when the message goes on there.
    fn title(&self) -> String {
        let headline = self.headline();
        let mut lines = self.lines.iter().map(|line| line.text.trim());
        let below = lines.by_ref().find(|&line| line == headline);
        let below = below.and_then(|_| lines.next());
        let title = places::without_folders(headline);
        match below {
            Some(below) if headline.ends_with(':') => format!("{title} {below}"),
            _ => title,
        }
    }
}

pub fn shorten(title: &str) -> String {
    let kept = start_of(title, LONGEST_TITLE);
    let ellipsis = if kept.len() < title.len() { "…" } else { "" };
    format!("{kept}{ellipsis}")
}
