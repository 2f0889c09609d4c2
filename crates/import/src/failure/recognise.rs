//! Tells a build's log from a list of changes.

use foldhash::HashMap;
use model::text::start_of;

use super::{
    HEAD,
    frame::clean,
    junit,
    readers::{self, LineRole},
    routine::Shape,
};
use crate::pattern::Pattern;

/// Lines that only a CI system or a test runner writes, and writes first.
static OPENING: Pattern = Pattern::new(
    r"^(?:Started\sby\s(?:user|an\sSCM|upstream|timer|GitHub|GitLab|remote) | Running\swith\sgitlab-runner | Current\srunner\sversion:
        | \#\#\[(?:group|section)\] | \[Pipeline\]\s(?:Start\sof|[a-z{}/]) | in\sdir\s\S+\s\(timeout | ={3,}\stest\ssession\sstarts | --\sTesting:\s\d
        | Test\sproject\s[/A-Z] | \[={10}\]\sRunning | GNU\sgdb\s | \[INFO\]\sScanning\sfor\sprojects | ninja:\sEntering)",
);
/// Lines with which a CI system ends a failing build. A message that quotes one indents it.
static CLOSING: Pattern = Pattern::new(
    r"^(?:Finished:\s(?:FAILURE|UNSTABLE|ABORTED)$ | Process\scompleted\swith\sexit\scode | ERROR:\sJob\sfailed
        | program\sfinished\swith\sexit\scode)",
);
/// The subjects of commits often start as progress lines do: "Updating the docs", "[3/5] Add a test".
static MACHINE_WRITTEN: Pattern = Pattern::new(r"\w[/\\]\w|\w\.[a-z]{1,4}\b|\d\.\d|::|\.\.\.");

/// Whether a CI system or a test runner opens the text and, if it is all there, closes it. Such a text
/// is a log even if the build has printed a list of commits.
pub fn is_console(start: &str, is_whole: bool) -> bool {
    let lines = start.split(['\n', '\r']);
    let mut scratch = String::new();
    let first = lines.clone().find(|line| !line.trim().is_empty());
    first.is_some_and(|line| OPENING.matches(clean(line, &mut scratch).trim_start()))
        && (!is_whole || (lines.rev()).any(|line| CLOSING.matches(clean(line, &mut scratch))))
}

/// Whether a text that starts like this is a log. Messages quote errors too, so the test is that
/// tools wrote a good share of it, and that it doesn't open with someone's own words.
pub fn is_log(start: &str) -> bool {
    let sample = start.trim_start_matches('\u{feff}');
    if junit::is_report(start_of(sample, HEAD)) {
        return true;
    }
    let mut scratch = String::new();
    let mut tally = Tally::default();
    for raw in sample.split(['\n', '\r']) {
        let line = clean(raw, &mut scratch);
        if line.is_empty() {
            continue;
        }
        if CLOSING.matches(line) && tally.lines > 0 && !tally.opens_with_prose {
            return true;
        }
        if tally.lines < 3 && OPENING.matches(line.trim_start()) {
            return true;
        }
        let line_role = readers::read(line).map(|reading| reading.line_role);
        tally.add(line, line_role);
    }
    tally.is_log()
}

#[derive(Default)]
struct Tally {
    lines: usize,
    /// Lines that a reader knows.
    known: usize,
    /// Lines that read as a person's sentences.
    prose: usize,
    errors: usize,
    /// How often each shape comes among the unknown lines that name a path.
    shapes: HashMap<Shape, usize>,
    opens_with_prose: bool,
}

impl Tally {
    fn add(&mut self, line: &str, line_role: Option<LineRole>) {
        let line_role = line_role
            .filter(|&line_role| line_role != LineRole::Noise || MACHINE_WRITTEN.matches(line));
        let is_prose = line_role.is_none() && is_prose(line);
        self.opens_with_prose |= self.lines == 0 && is_prose;
        self.lines += 1;
        if line_role.is_none() && line.contains(['/', '\\']) {
            *self.shapes.entry(Shape::of(line)).or_default() += 1;
        }
        self.known += usize::from(line_role.is_some());
        self.prose += usize::from(is_prose);
        self.errors += usize::from(matches!(
            line_role,
            Some(
                LineRole::Error
                    | LineRole::Warning
                    | LineRole::Test
                    | LineRole::Listed
                    | LineRole::Step
                    | LineRole::Frame
            )
        ));
    }

    fn is_log(&self) -> bool {
        let commonest = self.shapes.values().copied().max().unwrap_or(0);
        if commonest >= 40 && commonest * 4 >= self.lines * 3 {
            return true;
        }
        let margin = if self.opens_with_prose { 4 } else { 1 };
        let outweighs_prose = self.known >= self.prose * margin;
        let has_errors = self.errors > 0 && self.known * 8 >= self.lines;
        let is_progress = self.known >= 5 && self.known * 3 >= self.lines;
        let is_one_message = self.opens_with_prose && self.known < 8;
        outweighs_prose && (has_errors || is_progress) && !is_one_message
    }
}

/// An unindented line of several words, most of them plain.
fn is_prose(line: &str) -> bool {
    let is_plain = |word: &&str| {
        let word = word.trim_matches(['.', ',', ':', '[', ']', '"', '(', ')']);
        !word.is_empty() && word.chars().all(|it| it.is_alphabetic() || it == '\'')
    };
    let words = line.split_whitespace();
    let (all, plain) = (words.clone().count(), words.filter(is_plain).count());
    let is_message = line.contains(": warning: ") || line.contains(": error: ");
    !line.starts_with([' ', '\t']) && !is_message && plain >= 2 && plain * 3 >= all * 2
}
