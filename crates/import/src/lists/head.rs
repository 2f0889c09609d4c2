//! The start of a file, laid out for formats to look at. Messages can quote any format, so a format
//! looks for its signs only where a file's own content can start: see `Head::starts`.

use std::{borrow::Cow, ops::Range};

use model::text::AnyOf;

use super::fields::{colourless, plain_spaces};
use crate::pattern::Pattern;

/// The most lines of menu above a page's content.
const MENU_LINES: usize = 100;
/// The most lines of title, prompt or HTTP headers above other content, when they aren't short.
const TITLE_LINES: usize = 4;

/// Entries that follow "Changes" in Jenkins' side menu.
const MENU: [&str; 10] = [
    "build now",
    "build with parameters",
    "configure",
    "console output",
    "edit build information",
    "git build data",
    "parameters",
    "view as plain text",
    "view build information",
    "workspace",
];

pub struct Head<'a> {
    pub text: &'a str,
    /// The file has no more than this.
    pub whole: bool,
    /// The lines that aren't blank.
    pub lines: Vec<Line<'a>>,
    /// The index of the line that is the heading "Changes".
    pub heading: Option<usize>,
}

#[derive(Clone)]
pub struct Line<'a> {
    pub start: usize,
    pub raw: &'a str,
    /// Without colours, no-break spaces and trailing white space.
    pub text: Cow<'a, str>,
    pub after_blank: bool,
}

impl<'a> Head<'a> {
    pub fn new(text: &'a str, whole: bool) -> Self {
        let (mut lines, mut start, mut after_blank) = (Vec::new(), 0, false);
        for raw in text.split_inclusive('\n') {
            let plain = cleaned(raw);
            let blank = plain.is_empty();
            if !blank {
                lines.push(Line {
                    start,
                    raw,
                    text: plain,
                    after_blank,
                });
            }
            after_blank = blank;
            start += raw.len();
        }
        let heading = heading(&lines);
        Self {
            text,
            whole,
            lines,
            heading,
        }
    }

    pub fn without_heading(&self) -> Self {
        Self {
            lines: self.lines.clone(),
            heading: None,
            ..*self
        }
    }

    /// Whether "Changes" heads the content. On a copy of another of Jenkins' pages it is just in the menu.
    pub fn is_changes_page(&self) -> bool {
        let is_in_menu = |heading: usize| {
            self.texts(heading + 1)
                .take(1)
                .any(|line| is_menu_entry(line.trim()))
        };
        self.heading.is_some_and(|heading| !is_in_menu(heading))
    }

    /// Whether the line at this offset is a line of a file that a diff changes.
    pub fn is_in_diff(&self, offset: usize) -> bool {
        let mut above = self.lines.iter().take_while(|line| line.start < offset);
        self.text[offset..].starts_with([' ', '+', '-'])
            && above.any(|line| line.text.starts_with("@@ -"))
    }

    /// Like `texts`, but without the lines of files that a diff changes.
    pub fn texts_outside_diffs(&self, from: usize) -> impl Iterator<Item = &str> {
        let mut is_in_hunk = false;
        self.texts(from).filter(move |line| {
            is_in_hunk =
                line.starts_with("@@ -") || is_in_hunk && line.starts_with([' ', '+', '-', '\\']);
            !is_in_hunk
        })
    }

    /// The lines where content may start: the one under the heading, or else any that has nothing
    /// above it but a title or a menu.
    pub fn starts(&self) -> Range<usize> {
        let all = self.lines.len();
        if let Some(heading) = self.heading {
            return heading + 1..all.min(heading + 2);
        }
        let menu = self
            .lines
            .iter()
            .take(MENU_LINES)
            .take_while(|line| is_label(&line.text));
        0..all.min(menu.count().max(TITLE_LINES) + 1)
    }

    /// The first of `starts` whose text is wanted.
    pub fn find_start(&self, wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.starts().find(|&index| wanted(&self.lines[index].text))
    }

    /// Whether a log that starts on line `first` is the file's own content. Under a title it must have
    /// several commits, since a message may quote one under its subject.
    pub fn is_log_from(&self, first: usize, starts_commit: impl Fn(&str) -> bool) -> bool {
        let commits = self.texts(first).filter(|line| starts_commit(line)).count();
        self.texts(0).take(first).all(is_prompt) || (self.heading.is_none() && commits > 1)
    }

    /// Whether nearly all lines from `first` on are a format's own.
    pub fn has_only(&self, first: usize, is_own: impl Fn(&str) -> bool) -> bool {
        let others = self
            .texts(first)
            .filter(|line| !is_own(line) && !is_prompt(line))
            .count();
        others * 20 <= self.lines.len()
    }

    /// The text from a line on.
    pub fn from(&self, line: usize) -> &'a str {
        &self.text[self.offset(line)..]
    }

    pub fn offset(&self, line: usize) -> usize {
        self.lines
            .get(line)
            .map_or(self.text.len(), |line| line.start)
    }

    pub fn texts(&self, from: usize) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().skip(from).map(|line| &*line.text)
    }
}

fn cleaned(raw: &str) -> Cow<'_, str> {
    let raw = raw.trim_start_matches('\u{feff}').trim_end();
    if raw.is_ascii() && !raw.contains('\x1b') {
        return raw.into();
    }
    plain_spaces(&colourless(raw)).trim_end().to_owned().into()
}

/// "Changes" is the heading if only a title or a menu is above it. That menu lists "Changes" too.
fn heading(lines: &[Line]) -> Option<usize> {
    let mut found = None;
    let mut sentences = 0;
    for (index, line) in lines.iter().enumerate().take(MENU_LINES) {
        if is_heading(&line.text) {
            let Some(next) = lines.get(index + 1) else {
                return Some(index);
            };
            let next_text = next.text.trim();
            // Under a subject, "Changes" and a list are a message's body.
            if index > 0 && next_text.starts_with(['-', '*', '=']) {
                break;
            }
            let in_menu = is_menu_entry(next_text) || is_heading(next_text);
            if !in_menu && (next.after_blank || index == 0) {
                return Some(index);
            }
            found = Some(index);
        } else if !is_label(&line.text) {
            sentences += 1;
            if found.is_some() || sentences > 2 || line.text.starts_with("    ") {
                break;
            }
        }
        // A tagged subject or a commit's header has content above it, not a menu.
        if is_content(&line.text) {
            break;
        }
    }
    found
}

fn is_heading(line: &str) -> bool {
    let line = line.trim_start_matches(['#', ' ', '\t']);
    let Some((status, word)) = line.split_at_checked(line.len().saturating_sub(7)) else {
        return false;
    };
    // The icon of the build's result has a text, which is copied with the heading.
    let results = [
        "",
        "Success",
        "Failed",
        "Unstable",
        "Aborted",
        "In progress",
        "Not built",
    ];
    word.eq_ignore_ascii_case("changes") && results.contains(&status.trim_end())
}

pub fn is_menu_entry(line: &str) -> bool {
    MENU.iter().any(|entry| entry.eq_ignore_ascii_case(line))
}

fn is_content(line: &str) -> bool {
    let tagged = line.starts_with('[') && line.contains("] ") && !line.contains("[Jenkins]");
    let signs = [
        "commit ",
        "@@ -",
        "Subject: ",
        "Signed-off-by: ",
        "Differential Revision: ",
        "{",
        "<",
    ];
    tagged || line.starts_with_any(&signs)
}

/// Could this be a menu's entry, a breadcrumb or an HTTP header?
pub fn is_label(line: &str) -> bool {
    let is_header = line
        .split_once(": ")
        .is_some_and(|(key, _)| key.contains('-') && !key.contains(' '));
    is_header || (line.split_whitespace().count() <= 7 && !line.ends_with('.'))
}

/// A shell's or a pager's prompt, or a code fence: what is copied along with a program's output.
pub fn is_prompt(line: &str) -> bool {
    static PROMPT: Pattern = Pattern::new(
        r"^(?:\(\S+\)\s)? \[?[\w.-]+@[\w.-]+ (?:[:\s]\S+){0,2} (?:\s?\$|\#|\s%) (?:\s|$)
            | ^(?:[~/]\S*|(?:ba|z)?sh-[\d.]+)\s?[$\#%](?:\s|$) | ^(?:PS\s)?[A-Z]:\\[^>]*> | ^(?:[$%]|❯|➜)(?:\s|$)",
    );
    let has_sign = line.contains(['$', '#', '%', '\\', '❯', '➜']);
    line.starts_with("```")
        || ["(END)", ":"].contains(&line)
        || (has_sign && line.len() < 300 && PROMPT.matches(line))
}

/// What Jenkins puts under every page.
pub fn is_footer(line: &str) -> bool {
    let line = line.trim();
    let version = line
        .strip_prefix("Jenkins ")
        .map(|rest| rest.trim_start_matches("ver. "));
    version.is_some_and(|number| {
        number
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    }) || line == "REST API"
        || line.starts_with_any(&[
            "REST APIJenkins ",
            "REST API Jenkins ",
            "Page generated: ",
            "Help us localize",
        ])
}

pub fn says_no_changes(line: &str) -> bool {
    let phrases = [
        "No changes",
        "No changes from last build",
        "No changes in any of the builds",
    ];
    let line = line.trim().trim_end_matches('.');
    phrases
        .iter()
        .any(|phrase| phrase.eq_ignore_ascii_case(line))
}
