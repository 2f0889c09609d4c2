//! Reads the subjects that a revert or a reland quotes.

use super::{names::list, title::Title};
use crate::message::Verb;

#[derive(Clone, Copy, Debug)]
pub struct Quotation<'a> {
    pub title: Title<'a>,
    /// The quotation was shortened, so it may be only the start of the target's subject.
    pub cut: bool,
    /// The text has no quotation marks, so it may be a description or a reason and not a subject.
    pub bare: bool,
}

impl<'a> Quotation<'a> {
    pub fn bare(text: &'a str) -> Self {
        Self {
            bare: true,
            ..Self::new(text, false)
        }
    }

    fn new(text: &'a str, unclosed: bool) -> Self {
        let start = text.strip_suffix('…').or_else(|| text.strip_suffix("..."));
        let cut = unclosed || start.is_some();
        let mut text = start.unwrap_or(text);
        // A shortened subject may end in a part of its pull request number, such as "(#12".
        if let Some((title, number)) = text.rsplit_once(" (").filter(|_| cut)
            && number
                .bytes()
                .all(|byte| byte == b'#' || byte.is_ascii_digit())
        {
            text = title;
        }
        // Some people put the revision inside the quotes, as in "r123456 - Subject".
        let named = list(text);
        let text = named
            .rest
            .strip_prefix(" - ")
            .filter(|_| !named.names.is_empty())
            .unwrap_or(text);
        Self {
            title: Title::new(text),
            cut,
            bare: false,
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let starts =
            |whole: &Self, part: &Self| part.cut && whole.title.text.starts_with(part.title.text);
        self.title.text == other.title.text || starts(self, other) || starts(other, self)
    }
}

/// The quotations that `text` starts with, and the text after them.
pub fn quotations(text: &str) -> (Vec<Quotation<'_>>, &str) {
    const MARKS: [(&str, char); 7] = [
        ("\"", '"'),
        ("“", '”'),
        ("(\"", '"'),
        ("'", '\''),
        ("‘", '’'),
        ("`", '`'),
        ("(", ')'),
    ];
    let text = text.trim_start_matches([' ', ':', ',', '-', '.']);
    let mut marked = text.strip_prefix("of ").unwrap_or(text);
    // A remark may come before the quotation, as in `(second try) "…"`.
    if let Some((remark, rest)) = marked.split_once(')')
        && remark.starts_with('(')
        && !remark.contains('"')
        && rest.trim_start_matches([' ', ',', ':']).starts_with('"')
    {
        marked = rest.trim_start_matches([' ', ',', ':']);
    }
    let Some((inside, close)) = MARKS
        .iter()
        .find_map(|(open, close)| Some((marked.strip_prefix(open)?, *close)))
    else {
        return (vec![Quotation::bare(text)], "");
    };
    // If the last quotation mark follows a space, it opens a nested quotation. The line was then
    // cut off before either quotation was closed.
    let Some((quoted, after)) = inside
        .rsplit_once(close)
        .filter(|(quoted, after)| !quoted.ends_with(' ') || after.is_empty())
    else {
        return (vec![Quotation::new(inside, true)], "");
    };
    let joins_subjects = |joint: &&str| {
        quoted.contains(joint)
            && Verb::read(quoted).is_none()
            && quoted
                .split(joint)
                .all(|one| !one.contains('"') && one.contains(' '))
    };
    let found = match ["\" and \"", "\", \""].into_iter().find(joins_subjects) {
        Some(joint) => quoted
            .split(joint)
            .map(|one| Quotation::new(one, false))
            .collect(),
        None => vec![Quotation {
            bare: close == ')',
            ..Quotation::new(quoted, false)
        }],
    };
    (found, after)
}
