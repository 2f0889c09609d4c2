//! Writes users' text so that Markdown shows it as it is.
//!
//! A backslash is enough for Markdown's own syntax. It is not enough for mentions, emoji and e-mail
//! addresses, which GitHub looks for in the rendered text. It skips code, so a word that could
//! become one of those, or a link, is written as a code span.

use std::{mem, sync::LazyLock};

use analysis::message::{Trackers, code_spans};
use model::gate;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::Regex;

use super::one_line;

/// The characters that would end a link's URL early, or be read as markup inside it.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'"')
    .add(b'`');

static AUTOLINK_OR_MENTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)www\.|://|@[\w.-]").expect("the pattern is valid"));
/// GitHub finds these inside words too, as it does `:thread:` in `std::thread::id`.
static EMOJI: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":[A-Za-z0-9_+-]+:").expect("the pattern is valid"));

/// Any text, on one line and with no links.
pub fn text(text: &str) -> String {
    let mut line = Line::default();
    line.push_text(&one_line(text));
    line.finish()
}

/// Any text as a code span, on one line.
pub fn code(text: &str) -> String {
    code_span(one_line(text).trim())
}

/// A commit's subject. Its code spans stay code, and its references become links.
pub fn subject(subject: &str, trackers: Trackers) -> String {
    let subject = one_line(subject);
    let mut line = Line::default();
    let mut written = 0;
    for span in code_spans(&subject) {
        line.push_text_with_links(&subject[written..span.start], trackers);
        line.push_code(subject[span.clone()].trim_matches('`').trim());
        written = span.end;
    }
    line.push_text_with_links(&subject[written..], trackers);
    line.finish()
}

/// A link, or the label alone if there is no URL.
pub fn link(label: &str, url: Option<&str>) -> String {
    let Some(url) = url else { return text(label) };
    let label = one_line(label);
    // Links don't nest, so only an emoji could appear inside the label.
    let label = if EMOJI.is_match(&label) {
        code_span(&label)
    } else {
        with_backslashes(&label)
    };
    // It may come from a link pattern, and so not from text that is masked already.
    let url = gate::mask(url);
    format!("[{label}]({})", utf8_percent_encode(&url, UNSAFE_IN_URL))
}

#[derive(Default)]
struct Line {
    markdown: String,
    /// Code that is not written yet. Two spans that touch must become one, or their backticks
    /// would be read as a single longer run.
    code: String,
}

impl Line {
    fn push_code(&mut self, code: &str) {
        self.code.push_str(code);
    }

    fn push_markdown(&mut self, markdown: &str) {
        if !markdown.is_empty() {
            self.close_code();
            self.markdown.push_str(markdown);
        }
    }

    fn close_code(&mut self) {
        if !self.code.is_empty() {
            self.markdown += &code_span(&mem::take(&mut self.code));
        }
    }

    fn push_text(&mut self, text: &str) {
        if !needs_code_span(text) {
            return self.push_markdown(&with_backslashes(text));
        }
        for word in text.split_inclusive(' ') {
            if needs_code_span(word) {
                let from_core = word.trim_start_matches(['(', '"', '\'']);
                let core = from_core.trim_end_matches([' ', ')', '"', '\'', ',', ';', '.', '?']);
                self.push_markdown(&word[..word.len() - from_core.len()]);
                self.push_code(core);
                self.push_markdown(&from_core[core.len()..]);
            } else {
                self.push_markdown(&with_backslashes(word));
            }
        }
    }

    fn push_text_with_links(&mut self, text: &str, trackers: Trackers) {
        let mut written = 0;
        for reference in trackers.references(text) {
            if let Some(url) = trackers.link(text, &reference) {
                self.push_text(&text[written..reference.range.start]);
                self.push_markdown(&link(&text[reference.range.clone()], Some(&url)));
                written = reference.range.end;
            }
        }
        self.push_text(&text[written..]);
    }

    fn finish(mut self) -> String {
        self.close_code();
        self.markdown
    }
}

fn needs_code_span(text: &str) -> bool {
    AUTOLINK_OR_MENTION.is_match(text) || EMOJI.is_match(text)
}

/// Backticks to put around code. There are more than in any run in the code, so it can't close them.
pub fn fence_for(code: &str, shortest: usize) -> String {
    let longest_run = code.split(|letter| letter != '`').map(str::len).max();
    "`".repeat(shortest.max(longest_run.unwrap_or(0) + 1))
}

fn code_span(code: &str) -> String {
    let fence = fence_for(code, 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{padding}{code}{padding}{fence}")
}

fn with_backslashes(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            // Not every dialect honours a backslash before these three.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '!' | '~' | '|' | '$' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Escapes a leading `-`, `+` or `1.`, which would start a nested list or a rule in a list item.
pub fn list_marker(mut markdown: String) -> String {
    let rest = markdown.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = markdown.len() - rest.len();
    let ends_number = matches!(rest.as_bytes(), [b'.' | b')'] | [b'.' | b')', b' ', ..]);
    if markdown.starts_with(['-', '+']) || (digits > 0 && ends_number) {
        markdown.insert(digits, '\\');
    }
    markdown
}

pub fn code_block(code: &str) -> String {
    let fence = fence_for(code, 3);
    let lines: Vec<_> = code.lines().map(one_line).collect();
    format!("{fence}\n{}\n{fence}", lines.join("\n"))
}
