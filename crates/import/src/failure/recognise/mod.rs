//! Tells a build's log from a list of changes, for text that has no header or markup to say which it is.
//!
//! Messages quote logs, and logs hold sentences, so no single line decides. A list opens with a subject,
//! and goes on describing changes. A log is mostly what programs print, and describes none.

mod voice;

use std::borrow::Cow;

use foldhash::HashMap;
use model::text::start_of;

use super::{HEAD, frame::clean, junit, routine::Shape};
use crate::{colours::colourless, pattern::Pattern};
use voice::Voice;

/// This many lines decide.
const SAMPLE_LINES: usize = 600;
/// Only a program writes this many lines that differ just in their names and numbers.
const MANY: usize = 10;
/// Hardly any message quotes more lines than this.
const LONG_QUOTE: usize = 100;
/// A title, or one error as it was pasted, has up to this many lines.
const FEW: usize = 3;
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
        | program\sfinished\swith\sexit\scode | Done\.\sYour\sbuild\sexited\s | CircleCI\sreceived\sexit\scode\s
        | Exited\swith\scode\sexit\sstatus\s | (?:Bash|PowerShell|Cmd\.exe)\sexited\swith\scode\s')",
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

impl Opening {
    /// `voices` are those of the lines that aren't blank.
    fn of(lines: &[Line], margin: usize, voices: &[Voice]) -> Self {
        let stands_alone = lines.get(1).is_none_or(Line::is_blank);
        let is_small_letter = |letter: char| letter.is_alphabetic() && !letter.is_uppercase();
        match voices {
            [] => Self::Other,
            [Voice::Program, ..] => Self::Output,
            _ if lines[0].indent() > margin => Self::Output,
            [Voice::Complaint, ..] if voices.len() <= FEW => Self::Other,
            [Voice::Change, ..] if stands_alone => Self::Subject,
            [Voice::Change, ..] => Self::Change,
            [_, Voice::Change, ..] if stands_alone => Self::Message,
            _ if !lines[0].text.contains(is_small_letter) => Self::Other,
            [_, Voice::Prose, ..] if stands_alone => Self::Message,
            [Voice::Prose, second, ..] if *second != Voice::Program => Self::Words,
            _ if stands_alone => Self::Words,
            _ => Self::Other,
        }
    }
}

struct Line<'a> {
    raw: &'a str,
    /// Without its colours.
    text: Cow<'a, str>,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    fn is_coloured(&self) -> bool {
        self.raw.contains('\x1b') || self.raw.contains("^[[")
    }
}

/// Whether the line may be one of a run that a program prints for each file or test. Source code, data
/// and the subjects of releases repeat their shapes too.
fn may_be_routine(line: &str) -> bool {
    static RELEASE: Pattern = Pattern::new(r"^(?:[-*]\s)?(?:\w+:?\s)?v?\d+(?:\.\d+)+$");
    let has_names = line.contains(|it: char| it.is_ascii_digit() || "/\\_".contains(it));
    let is_code = line.trim_start().starts_with(['"', '\'', '{', '<', '#'])
        || line.ends_with([';', ',', '{']);
    has_names && !is_code && !RELEASE.matches(line)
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
            .map(|raw| Line {
                raw,
                text: colourless(raw),
            })
            .skip_while(Line::is_blank)
            .take(SAMPLE_LINES)
            .collect();
        let filled = lines.iter().filter(|line| !line.is_blank());
        let margin = filled.clone().map(Line::indent).min().unwrap_or(0);

        let (mut voices, mut is_framed, mut scratch) = (Vec::new(), false, String::new());
        let mut alike = HashMap::<Shape, Vec<usize>>::default();
        for (index, line) in filled.enumerate() {
            let bare = clean(line.raw, &mut scratch);
            let mut voice = Voice::of(&line.text[margin..], bare);
            if voice != Voice::Change {
                let opens = index < FEW && OPENING.matches(bare.trim_start());
                let is_frame = opens || CLOSING.matches(bare);
                is_framed |= is_frame;
                if is_frame || line.is_coloured() {
                    voice = Voice::Program;
                } else if may_be_routine(bare) {
                    alike.entry(Shape::of(bare)).or_default().push(index);
                }
            }
            voices.push(voice);
        }
        for index in alike.into_values().filter(|it| it.len() >= MANY).flatten() {
            voices[index] = Voice::Program;
        }

        let count = |voice| voices.iter().filter(|&&it| it == voice).count();
        Self {
            opening: Opening::of(&lines, margin, &voices),
            is_framed,
            lines: voices.len(),
            changes: count(Voice::Change),
            printed: count(Voice::Program),
            complaints: count(Voice::Complaint),
            prose: count(Voice::Prose),
        }
    }

    /// The more the opening is like a subject, the more of the rest a program may have printed.
    fn seems(&self) -> Seems {
        use Opening::{Change, Message, Other, Output, Subject, Words};
        let (lines, printed) = (self.lines, self.printed);
        match self.opening {
            // It may be a title that someone has put above a whole log.
            Subject if self.is_framed || self.is_long_output() && printed > LONG_QUOTE => {
                Seems::Either
            }
            Subject => Seems::NoLog,
            Output | Other if self.is_framed => Seems::Log,
            _ if self.is_framed && (self.is_long_output() || self.changes == 0) => Seems::Log,
            _ if self.is_framed => Seems::Either,

            Output if self.changes > 0 && self.by_people() >= printed * 4 => Seems::NoLog,
            Change | Message | Words | Other if self.describes_changes() => Seems::NoLog,
            Change if printed * 2 <= lines => Seems::NoLog,
            Message if self.changes > 0 || printed <= self.prose * 3 => Seems::NoLog,
            Words if self.is_mostly_words() => Seems::NoLog,

            Message | Words if self.changes > 0 || printed <= LONG_QUOTE => Seems::Either,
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

    /// Changes are described all through it, and aren't lost among a program's lines.
    fn describes_changes(&self) -> bool {
        self.changes * 2 >= self.printed && self.changes * 20 >= self.lines
    }

    fn is_mostly_words(&self) -> bool {
        let quotes_little = self.printed <= self.by_people() + self.complaints;
        quotes_little && (self.changes > 0 || self.lines < 3 * MANY || !self.lacks_words())
    }

    /// Programs also print sentences, such as licences and advice, so a long log needn't outweigh those.
    fn is_long_output(&self) -> bool {
        let outweighs_people = self.printed > self.changes * MANY && self.printed * 2 > self.prose;
        self.printed >= MANY && self.printed * 6 >= self.lines && outweighs_people
    }

    fn has_trouble(&self) -> bool {
        self.printed * 4 + self.complaints * 2 > self.by_people()
    }

    fn lacks_words(&self) -> bool {
        self.lines >= MANY && self.by_people() * 4 < self.lines
    }
}
