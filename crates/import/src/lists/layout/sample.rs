//! Which of a file's first lines are commits, and whether they make a list. Bare messages hold
//! lists too, and must not be taken for one.

use model::text::AnyOf;

use super::{
    column::{Content, Side},
    columns::Columns,
};
use crate::lists::{
    fields,
    git::{Graph, Stripped},
    head::{Head, is_prompt},
};

/// The columns are worked out from this many commits.
const MOST_ENTRIES: usize = 200;
/// The most lines of title above a list.
const TITLE_LINES: usize = 4;
/// The most lines of introduction above a changelog's first entry, or of notes under a roll's list.
const NOTE_LINES: usize = 30;

/// What the line of every commit starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// `- `, `* ` or `1. `.
    Bullet,
    Date,
    Hash,
    Text,
}

impl Lead {
    /// The line without its bullet, if it starts in this way.
    pub fn strip(self, line: &str) -> Option<&str> {
        let starts_with = |kind: Content| {
            let value =
                line.trim_start_matches(['[', '(', '"', '\'', '`', '|', '-', '<', '>', '#']);
            let padded = value.strip_prefix(' ').filter(|_| value.len() < line.len());
            kind.cut(Side::Start, padded.unwrap_or(value)).map(|_| line)
        };
        match self {
            Self::Bullet => {
                let (mark, rest) = line.split_once([' ', '\t'])?;
                let is_number = mark.strip_suffix(['.', ')']).is_some_and(fields::is_number);
                (is_number || ["-", "*", "+", "•"].contains(&mark)).then(|| rest.trim_start())
            }
            Self::Date => starts_with(Content::Date),
            Self::Hash => starts_with(Content::Hash),
            Self::Text => Some(line),
        }
    }
}

/// One way to read a file's start as a list.
pub struct Sample<'a> {
    /// The line of the first commit, among the head's lines.
    pub first: usize,
    pub lead: Lead,
    /// The lines of the first commits, without rails and bullets.
    pub entries: Vec<&'a str>,
    /// How many lines among those are neither commits, paths nor headings.
    prose: usize,
    headings: usize,
    has_blank_lines: bool,
    pub is_changelog: bool,
}

impl<'a> Sample<'a> {
    pub fn candidates(head: &'a Head) -> impl Iterator<Item = Self> {
        let is_changelog = head.heading.is_none()
            && head.texts(0).take(NOTE_LINES).any(is_changelog_heading)
            && head.texts(0).take(2).any(is_heading);
        let starts = head.starts();
        let end = if is_changelog {
            head.lines.len().min(NOTE_LINES)
        } else {
            starts.end.min(starts.start + TITLE_LINES + 1)
        };
        // A title is text too, so every line is tried with the other leads first.
        let marked = (starts.start..end)
            .flat_map(|first| [Lead::Bullet, Lead::Date, Lead::Hash].map(|lead| (first, lead)));
        let plain = (starts.start..end.min(starts.start + 3)).map(|first| (first, Lead::Text));
        marked
            .chain(plain)
            .filter_map(move |(first, lead)| Self::new(head, first, lead, is_changelog))
    }

    fn new(head: &'a Head, first: usize, lead: Lead, is_changelog: bool) -> Option<Self> {
        let headings = head
            .texts(0)
            .take(first)
            .filter(|line| is_heading(line))
            .count();
        let mut sample = Self {
            first,
            lead,
            entries: Vec::new(),
            prose: 0,
            headings,
            has_blank_lines: false,
            is_changelog,
        };
        let mut graph = sample.graph(head);
        let mut in_diff = false;
        for (index, line) in head.lines.iter().enumerate().skip(first) {
            let Stripped {
                text, may_start, ..
            } = graph.strip(&line.text);
            in_diff |= text.starts_with("diff --");
            let is_code = in_diff && (lead == Lead::Text || text.starts_with(['+', '-', ' ']));
            let is_other =
                is_prompt(text) || is_heading(text) || (lead == Lead::Text && is_listing(text));
            let entry = lead
                .strip(text)
                .filter(|_| may_start && !is_code && !is_other);
            if index == first
                && (entry.is_none() && (lead != Lead::Text || is_prompt(text) || is_heading(text)))
            {
                return None;
            }
            sample.has_blank_lines |= index > first && line.after_blank && !is_prompt(text);
            sample.headings += usize::from(!in_diff && is_heading(text));
            match entry {
                Some(entry) => {
                    in_diff = false;
                    sample.entries.push(entry);
                }
                None if in_diff || is_statistics(text) => {}
                // A bullet's text may be wrapped.
                None if text.starts_with([' ', '\t']) => {
                    sample.prose += usize::from(lead != Lead::Bullet)
                }
                None => sample.prose += usize::from(!is_other && !is_listing(text)),
            }
            if sample.entries.len() == MOST_ENTRIES {
                break;
            }
        }
        // The head's last line may be cut.
        if !head.whole && (2..MOST_ENTRIES).contains(&sample.entries.len()) {
            sample.entries.pop();
        }
        Some(sample).filter(|sample| !sample.entries.is_empty())
    }

    /// A `*` is a bullet unless there are rails under it.
    pub fn graph(&self, head: &Head) -> Graph {
        let has_rails = head
            .texts(self.first)
            .any(|line| line == "|" || line.starts_with_any(&["| ", "|\\", "|/"]));
        Graph::starting(if has_rails {
            &head.lines[self.first].text
        } else {
            ""
        })
    }

    /// Whether other text follows the commits' lines, as with `--format='%h %as %s%n%b'` or `%H%n%B`.
    pub fn has_bodies(&self, columns: &Columns) -> bool {
        let has_more =
            columns.has(|kind| matches!(kind, Content::Date | Content::Name(_) | Content::Email));
        // A message may list hashes too, but then it has a subject of its own above them.
        let is_header = columns.has(|kind| kind == Content::Hash)
            && (has_more
                || (self.first == 0
                    && self.entries.len() > 2
                    && self.prose * 3 > self.entries.len()));
        is_header
            && matches!(self.lead, Lead::Date | Lead::Hash)
            && self.prose * 10 > self.entries.len()
    }

    pub fn is_list(&self, head: &Head, columns: &Columns, subjects: &[&str]) -> bool {
        let count = self.entries.len();
        let has_id = columns.has(|kind| matches!(kind, Content::Hash | Content::Revision));
        let has_facts = has_id
            || columns.has(|kind| {
                matches!(
                    kind,
                    Content::Date | Content::Email | Content::Name(_) | Content::Handle
                )
            });
        let has_several_words = |subject: &&&str| {
            subject
                .split(' ')
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
                > 1
                || !subject.is_ascii()
        };
        let fits_columns = subjects.len() * 3 >= count * 2;
        if !fits_columns
            || !(has_id || subjects.iter().filter(has_several_words).count() * 2 > subjects.len())
        {
            return false;
        }
        if head.heading.is_some() {
            return has_id && count > 1 && self.prose == 0;
        }
        let above: Vec<&str> = head.texts(0).take(self.first).collect();
        // A bot that updates a dependency writes the log's URL, or its git command, above the list.
        let is_roll = above
            .last()
            .is_some_and(|line| line.contains("/+log/") || line.starts_with("$ git log"));
        if is_roll && has_facts && head.whole && self.prose <= NOTE_LINES {
            return true;
        }
        if self.has_bodies(columns) {
            return count > 1 + usize::from(self.first > 0) && count * 20 > self.prose;
        }
        if self.is_changelog && self.lead == Lead::Bullet {
            return true;
        }
        let is_dense = self.prose * 4 <= count;
        let is_under_title = above.iter().all(|line| {
            is_heading(line) || is_prompt(line) || line.contains("$ ") || announces_list(line)
        });
        // Under a subject, trailers have names and e-mail addresses in columns too.
        let trailers = self
            .entries
            .iter()
            .filter(|line| line.contains("-by: "))
            .count();
        match (has_facts, self.lead) {
            (true, Lead::Text) if trailers * 2 >= count => false,
            (true, Lead::Text) if self.has_blank_lines && (!has_id || count < 4) => false,
            (true, _) => is_dense && (count > 1 || (has_id && self.first == 0)),
            (false, Lead::Bullet) => is_dense && count > 1 && self.headings <= 1 && is_under_title,
            (false, Lead::Text) if columns.words().len() == 1 => {
                self.are_subjects(head, is_under_title)
            }
            (false, Lead::Date | Lead::Hash) => false,
            (false, Lead::Text) => is_dense && count > 1 && !self.has_blank_lines && is_under_title,
        }
    }

    /// Subjects have no blank lines between them, and don't run on as the lines of a paragraph do.
    fn are_subjects(&self, head: &Head, is_under_title: bool) -> bool {
        let lines = &self.entries;
        let starts_in_lower_case = |line: &str| {
            line.starts_with(char::is_lowercase)
                && !line
                    .split(' ')
                    .next()
                    .is_some_and(|word| word.ends_with(':'))
        };
        // Some projects write every subject in lower case, and there only a full line runs on.
        let is_short_list = lines.len() <= 4 && !starts_in_lower_case(lines[0]);
        let runs_on = |pair: &&[&str]| {
            starts_in_lower_case(pair[1]) && (is_short_list || (50..=80).contains(&pair[0].len()))
        };
        let running_on = lines.windows(2).filter(runs_on).count();
        let is_body = |line: &&&str| {
            line.contains("-by: ") || line.contains("://") || Lead::Bullet.strip(line).is_some()
        };
        let in_body = lines.iter().filter(is_body).count() + self.prose;
        // `--format=%B` ends a message with a blank line, and `%s` has none.
        let ends_as_message = head
            .text
            .trim_end_matches([' ', '\r'])
            .strip_suffix('\n')
            .is_some_and(|text| text.trim_end_matches([' ', '\r']).ends_with('\n'));
        let sentences = lines.iter().filter(|line| line.ends_with('.')).count();
        if (lines.len() <= 3 && (ends_as_message || sentences > 0))
            || (lines.len() <= 10 && ends_as_message && sentences > 0)
        {
            return false;
        }
        if lines.len() < 2
            || self.has_blank_lines
            || running_on * if lines.len() > 6 { 2 } else { 3 } >= lines.len()
            || in_body * 5 > lines.len()
        {
            return false;
        }
        // Any other line on top may be a subject, and the rest its body.
        let is_no_body =
            (lines.len() > 3 && running_on + in_body + sentences == 0) || lines.len() > 20;
        is_under_title || (self.first == 1 && head.lines[1].after_blank && is_no_body)
    }
}

/// A Markdown heading or rule, or a spreadsheet's empty row.
pub fn is_heading(line: &str) -> bool {
    let is_rule = line.len() > 2 && line.bytes().all(|byte| b"-=,;|".contains(&byte));
    is_rule || (line.starts_with('#') && line.trim_start_matches('#').starts_with(' '))
}

/// "Changes since Monday:". A subject may end in a colon too.
fn announces_list(line: &str) -> bool {
    let line = line.to_lowercase();
    line.ends_with(':') && (line.contains("commits") || line.starts_with("change"))
}

fn is_changelog_heading(line: &str) -> bool {
    let title = line.trim_start_matches(['#', ' ', '[']).to_lowercase();
    let title = title.trim_start_matches("version ").trim_start_matches('v');
    let is_version = title.split_once('.').is_some_and(|(major, rest)| {
        fields::is_number(major) && rest.starts_with(|letter: char| letter.is_ascii_digit())
    });
    let words = [
        "changelog",
        "change log",
        "release notes",
        "what's changed",
        "unreleased",
    ];
    is_heading(line) && (is_version || words.iter().any(|word| title.starts_with(word)))
}

/// A line of `--stat`, `--numstat`, `--name-status` or `--raw`.
pub fn is_statistics(line: &str) -> bool {
    let is_status = |word: &str| {
        word.starts_with(':')
            || word == "-"
            || (word.len() <= 4
                && word.starts_with(|letter| "ACDMRT".contains(letter))
                && (word.len() == 1 || fields::is_number(&word[1..])))
    };
    let mut cells = line.split('\t');
    match (cells.next(), cells.next(), cells.next()) {
        (Some(first), Some(second), path) => {
            is_status(first)
                || (fields::is_number(first) && fields::is_number(second) && path.is_some())
        }
        _ => line.starts_with(' ') && (line.contains(" | ") || line.contains(" changed")),
    }
}

/// Statistics, or a path as `--name-only` prints it.
pub fn is_listing(line: &str) -> bool {
    let is_path = !line.contains(['\t', '|', ',', ';'])
        && line.split(' ').next().is_some_and(|word| {
            word == line
                || (word.contains('/')
                    && !line.contains(": ")
                    && line
                        .rsplit(' ')
                        .next()
                        .is_some_and(|last| last.contains('.') && !last.ends_with('.')))
        });
    is_statistics(line) || is_path || line.starts_with([' ', '\t'])
}
