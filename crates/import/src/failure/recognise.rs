//! Tells a build's log from a list of changes, for text that has no header or markup to say which it is.
//!
//! Messages quote logs, and logs hold sentences, so no single line decides. A list opens with a subject,
//! and goes on describing changes. A log is mostly what programs print, and describes none.

mod voice;

use foldhash::HashMap;
use model::text::start_of;

use super::{HEAD, frame::clean, junit, routine::Shape};
use crate::{colours::colourless, pattern::Pattern};
use voice::Voice;

/// This many lines decide.
const SAMPLE_LINES: usize = 600;
/// Only a program writes this many lines that differ just in their names and numbers.
const MANY: usize = 10;
/// A line that describes a change outweighs this many of a program's, since its message may quote them.
const CHANGE_WEIGHT: usize = 4;

/// Lines that only a CI system or a test runner writes, and writes first.
static OPENING: Pattern = Pattern::new(
    r"^(?:Started\sby\s(?:user|an\sSCM|upstream|timer|GitHub|GitLab|remote) | Running\swith\sgitlab-runner | Current\srunner\sversion:
        | \#\#\[(?:group|section)\] | \[Pipeline\]\s(?:Start\sof|[a-z{}/]) | in\sdir\s\S+\s\(timeout | ={3,}\stest\ssession\sstarts | --\sTesting:\s\d
        | Test\sproject\s[/A-Z] | \[={10}\]\sRunning | GNU\sgdb\s | \[INFO\]\sScanning\sfor\sprojects | ninja:\sEntering
        | travis_(?:fold|time):start: | Using\sworker:\s | Worker\sinformation$ | \[taskcluster[\s:] | Sending\sbuild\scontext\sto\s)",
);
/// Lines with which a CI system ends a failing build. A message that quotes one indents it.
static CLOSING: Pattern = Pattern::new(
    r"^(?:Finished:\s(?:FAILURE|UNSTABLE|ABORTED)$ | Process\scompleted\swith\sexit\scode | ERROR:\sJob\sfailed
        | program\sfinished\swith\sexit\scode | Done\.\sYour\sbuild\sexited\s)",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seems {
    Log,
    /// It is no list, but programs wrote less than half of it. It may be source code or settings.
    LikelyLog,
    /// Only the user can say.
    Either,
    NoLog,
}

/// Whether a CI system or a test runner opens the text and, if it is all there, closes it. Such a text
/// is a log even if the build has printed a list of commits.
pub fn is_console(start: &str, is_whole: bool) -> bool {
    let lines = start.split(['\n', '\r']);
    let mut scratch = String::new();
    let first = lines.clone().find(|line| !line.trim().is_empty());
    first.is_some_and(|line| OPENING.matches(clean(line, &mut scratch).trim_start()))
        && (!is_whole || (lines.rev()).any(|line| CLOSING.matches(clean(line, &mut scratch))))
}

/// What a text that starts like this seems to be.
pub fn seems(start: &str) -> Seems {
    let start = start.trim_start_matches('\u{feff}');
    if junit::is_report(start_of(start, HEAD)) {
        return Seems::Log;
    }
    Tally::of(start).seems()
}

pub fn is_log(start: &str) -> bool {
    matches!(seems(start), Seems::Log | Seems::LikelyLog)
}

/// How a text begins.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// A line that describes a change, and stands alone as a message's subject does.
    Subject,
    /// A line that describes a change, with more right under it.
    Change,
    /// Another line that stands alone, with a sentence under it.
    Message,
    /// Someone's own words: any other line that stands alone, or a paragraph.
    Words,
    /// A program's line, or an indented one. No list starts so.
    Output,
    Other,
}

/// How many lines have each voice.
struct Tally {
    opening: Opening,
    /// A CI system or a test runner has opened or closed it.
    is_framed: bool,
    lines: usize,
    changes: usize,
    printed: usize,
    complaints: usize,
    prose: usize,
}

impl Tally {
    fn of(text: &str) -> Self {
        let lines: Vec<_> = (text.lines().flat_map(|line| line.trim_end().split('\r')))
            .map(|raw| (raw, colourless(raw)))
            .skip_while(|(_, line)| line.trim().is_empty())
            .take(SAMPLE_LINES)
            .collect();
        let indent = |line: &str| line.len() - line.trim_ascii_start().len();
        let filled = lines.iter().filter(|(_, line)| !line.trim().is_empty());
        let indents = filled.clone().map(|(_, line)| indent(line));
        let margin = indents.min().unwrap_or(0);

        let (mut voices, mut is_framed, mut scratch) = (Vec::new(), false, String::new());
        let mut alike = HashMap::<Shape, Vec<usize>>::default();
        for (index, (raw, line)) in filled.enumerate() {
            let bare = clean(raw, &mut scratch);
            let mut voice = Voice::of(&line[margin..], bare);
            let opens = index < 3 && voice != Voice::Change && OPENING.matches(bare.trim_start());
            if opens || CLOSING.matches(bare) {
                (is_framed, voice) = (true, Voice::Program);
            }
            let has_names = bare.contains(|it: char| it.is_ascii_digit() || "/\\_".contains(it));
            let is_code = bare.trim_start().starts_with(['"', '\'', '{', '<', '#'])
                || bare.ends_with([';', ',', '{']);
            match voice {
                Voice::Change => {}
                _ if raw.contains('\x1b') || raw.contains("^[[") => voice = Voice::Program,
                _ if has_names && !is_code => alike.entry(Shape::of(bare)).or_default().push(index),
                _ => {}
            }
            voices.push(voice);
        }
        for index in alike.into_values().filter(|it| it.len() >= MANY).flatten() {
            voices[index] = Voice::Program;
        }

        let stands_alone = lines.get(1).is_none_or(|(_, line)| line.trim().is_empty());
        let is_small_letter = |letter: char| letter.is_alphabetic() && !letter.is_uppercase();
        let opening = match voices[..] {
            [] | [Voice::Complaint] => Opening::Other,
            [first, ..] if first == Voice::Program || indent(&lines[0].1) > margin => {
                Opening::Output
            }
            [Voice::Change, ..] if stands_alone => Opening::Subject,
            [Voice::Change, ..] => Opening::Change,
            _ if !lines[0].1.contains(is_small_letter) => Opening::Other,
            [_, Voice::Prose, ..] if stands_alone => Opening::Message,
            [Voice::Prose, second, ..] if second != Voice::Program => Opening::Words,
            _ if stands_alone => Opening::Words,
            _ => Opening::Other,
        };
        let count = |voice| voices.iter().filter(|&&it| it == voice).count();
        Self {
            opening,
            is_framed,
            lines: voices.len(),
            changes: count(Voice::Change),
            printed: count(Voice::Program),
            complaints: count(Voice::Complaint),
            prose: count(Voice::Prose),
        }
    }

    fn seems(&self) -> Seems {
        use Opening::{Change, Message, Other, Output, Subject, Words};
        let (lines, printed) = (self.lines, self.printed);
        match self.opening {
            Subject => Seems::NoLog,
            Output | Other if self.is_framed => Seems::Log,
            _ if self.is_framed && (self.is_long_output() || self.changes == 0) => Seems::Log,
            _ if self.is_framed => Seems::Either,

            Output if self.changes > 0 && self.by_people() >= printed * 4 => Seems::NoLog,
            Change | Message | Words | Other if self.describes_changes() => Seems::NoLog,
            Change if printed * 2 <= lines => Seems::NoLog,
            Message if self.changes > 0 || printed <= self.prose * 3 => Seems::NoLog,
            Words if self.is_mostly_words() => Seems::NoLog,

            Message | Words if self.changes > 0 || printed < 5 * MANY => Seems::Either,
            Change => Seems::Either,
            _ if printed > self.by_people() && printed * 2 >= lines => Seems::Log,
            _ if printed > self.by_people() && printed * 4 >= lines => Seems::LikelyLog,
            _ if self.is_long_output() => Seems::LikelyLog,
            Other if !self.has_trouble() && !self.lacks_words() => Seems::NoLog,
            _ => Seems::Either,
        }
    }

    /// The weight of what people seem to have written.
    fn by_people(&self) -> usize {
        self.changes * CHANGE_WEIGHT + self.prose
    }

    fn describes_changes(&self) -> bool {
        self.changes * 2 >= self.printed && self.changes * 20 >= self.lines
    }

    fn is_mostly_words(&self) -> bool {
        let quotes_little = self.printed <= self.by_people() + self.complaints;
        quotes_little && (self.changes > 0 || self.lines < 3 * MANY || !self.lacks_words())
    }

    fn is_long_output(&self) -> bool {
        let outweighs_people = self.printed > self.changes * MANY && self.printed * 2 > self.prose;
        self.printed >= MANY && self.printed * 6 >= self.lines && outweighs_people
    }

    fn has_trouble(&self) -> bool {
        self.printed * 4 + self.complaints > self.by_people()
    }

    fn lacks_words(&self) -> bool {
        self.lines >= MANY && self.by_people() * 4 < self.lines
    }
}
