//! Works out a list's columns from its lines as a whole.
//!
//! It looks for a column that nearly all lines have at their start, takes it off each, and looks
//! again. Then it does the same from the lines' ends. What is left in the middle is the subject.

use model::text::is_among;

use super::{
    column::{Column, Content, Gap, Side, Taken, Until},
    names::{could_be_a_name, is_full_name, is_login},
};
use crate::lists::git::decorations;

const MOST_COLUMNS: usize = 12;
/// The punctuation of this many lines is tried as a gap.
const MODEL_LINES: usize = 4;
/// Marks that part cells and hardly ever stand in a subject.
pub const DELIMITERS: [&str; 4] = ["\t", "|", ";", "\x1f"];
/// What else may end a name.
const MARKS: [&str; 21] = [
    ",", "\"", "<", ">", "(", ")", "[", "]", ":", " - ", " – ", " — ", "  ", "~", "#", "•", "·",
    " by ", "(by ", " on ", " at ",
];

/// The columns at one end of the lines, from the outside in.
#[derive(Clone, Debug)]
pub struct Edge {
    pub side: Side,
    pub columns: Vec<Column>,
    /// What stands between the last column and the subject.
    pub closing: Gap,
}

pub struct Inferred<'a> {
    pub start: Edge,
    pub end: Edge,
    /// What the columns leave of the lines.
    pub subjects: Vec<&'a str>,
}

pub fn infer<'a>(lines: &[&'a str]) -> Inferred<'a> {
    let mut search = Search {
        lines: lines.to_vec(),
        found: Vec::new(),
        has_commas: false,
    };
    let start = search.edge(Side::Start);
    let end = search.edge(Side::End);
    Inferred {
        start,
        end,
        subjects: search.lines,
    }
}

struct Search<'a> {
    /// Without the columns found so far.
    lines: Vec<&'a str>,
    found: Vec<Content>,
    /// A comma has parted two columns, so further commas may too.
    has_commas: bool,
}

impl<'a> Search<'a> {
    fn edge(&mut self, side: Side) -> Edge {
        let mut columns: Vec<Column> = Vec::new();
        while columns.len() < MOST_COLUMNS
            && let Some(column) = self
                .evident_column(side)
                .or_else(|| self.text_column(side, columns.is_empty()))
        {
            self.lines = self
                .lines
                .iter()
                .filter_map(|line| Some(column.take(side, line)?.rest))
                .collect();
            self.has_commas |= column.gap.marks().any(|mark| mark == ",");
            self.found.push(column.kind);
            columns.push(column);
        }
        let closing = columns
            .last()
            .map(|last| self.closing(side, last))
            .unwrap_or_default();
        self.has_commas |= closing.marks().any(|mark| mark == ",");
        for line in &mut self.lines {
            *line = closing.strip(side, line).unwrap_or(line);
        }
        Edge {
            side,
            columns,
            closing,
        }
    }

    /// The starts of the first lines' punctuation, longest first.
    fn gaps(&self, side: Side) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for line in self.lines.iter().take(MODEL_LINES) {
            let undecorated = side.decoration(line).map(|found| found.rest);
            for Gap(parts) in [Some(*line), undecorated]
                .into_iter()
                .flatten()
                .map(|line| Gap::at(side, line))
            {
                for gap in (0..=parts.len()).map(|length| Gap(parts[..length].to_vec())) {
                    // Two delimiters in a row have an empty cell between them.
                    let delimiters = gap
                        .marks()
                        .filter(|mark| DELIMITERS.contains(mark) || *mark == ",")
                        .count();
                    if delimiters <= 1 && !gaps.contains(&gap) {
                        gaps.push(gap);
                    }
                }
            }
        }
        gaps.sort_by_key(|gap| std::cmp::Reverse(gap.0.len()));
        gaps
    }

    /// The column's values, if nearly all lines have one.
    fn values(&self, side: Side, column: &Column) -> Option<Vec<Taken<'a>>> {
        // In release notes some entries have no link, or more text after it.
        let count = self.lines.len();
        let mut misses_left = if column.kind == Content::Link {
            count / 3
        } else {
            allowed_misses(count)
        };
        let mut values = Vec::new();
        for line in &self.lines {
            match column.take(side, line) {
                Some(taken) => values.push(taken),
                None => misses_left = misses_left.checked_sub(1)?,
            }
        }
        Some(values).filter(|values| !values.is_empty())
    }

    fn evident_column(&self, side: Side) -> Option<Column> {
        let gaps = self.gaps(side);
        let mut columns = Content::EVIDENT.into_iter().flat_map(|kind| {
            gaps.iter().map(move |gap| Column {
                gap: gap.clone(),
                kind,
            })
        });
        columns.find(|column| {
            self.values(side, column)
                .is_some_and(|values| self.is_evident(side, column, &values))
        })
    }

    fn is_evident(&self, side: Side, column: &Column, values: &[Taken]) -> bool {
        const BEFORE_A_HASH: &str = "to of for from commit revert port after with see";
        // In "Roll it to 1a2b3c4", the hash is a part of the sentence.
        let ends_sentence = |taken: &Taken| {
            let word = taken.rest.trim_end().rsplit(' ').next().unwrap_or_default();
            is_among(BEFORE_A_HASH, word.to_lowercase())
        };
        if side == Side::End
            && (most(values, ends_sentence) || column.gap.marks().any(|mark| mark == "."))
        {
            return false;
        }
        let has =
            |wanted: fn(char) -> bool| values.iter().any(|taken| taken.value.contains(wanted));
        match column.kind {
            // Words such as "defaced" and numbers such as 20210511 are hexadecimal too.
            Content::Hash => {
                let is_mixed = has(|letter| letter.is_ascii_digit()) && has(char::is_alphabetic);
                let is_parent =
                    side == Side::Start && column.gap.marks().count() == 0 && values.len() > 2;
                is_mixed && (!self.found.contains(&Content::Hash) || is_parent)
            }
            Content::Revision => !self.found.contains(&Content::Hash) && values.len() > 1,
            // "@types/node" starts a subject.
            Content::Handle => {
                values.len() > 1 && !values.iter().any(|taken| taken.rest.starts_with('/'))
            }
            _ => true,
        }
    }

    /// Of the ways to end a column of free text, the one that takes the least.
    fn text_column(&self, side: Side, is_outermost: bool) -> Option<Column> {
        let ends = DELIMITERS
            .into_iter()
            .chain(MARKS)
            .map(Until::Mark)
            .chain([Until::NextValue]);
        let gaps = self.gaps(side);
        let with_end = |until| {
            gaps.iter().find_map(|gap| {
                let mut column = Column {
                    gap: gap.clone(),
                    kind: Content::Other(until),
                };
                let values = self.values(side, &column)?;
                column.kind = self.text_kind(side, gap, until, &values, is_outermost)?;
                Some((
                    values.iter().map(|taken| taken.value.len()).sum::<usize>(),
                    column,
                ))
            })
        };
        let shortest = ends.filter_map(with_end).min_by_key(|(length, _)| *length);
        Some(shortest.or_else(|| with_end(Until::TwoWords))?.1)
    }

    fn text_kind(
        &self,
        side: Side,
        gap: &Gap,
        until: Until,
        values: &[Taken],
        is_outermost: bool,
    ) -> Option<Content> {
        let share = |wanted: fn(&str) -> bool| {
            values.iter().filter(|taken| wanted(taken.value)).count() * 100 / values.len()
        };
        let leaves_subject = most(values, |taken| taken.rest.contains(char::is_alphabetic));
        let mark = if let Until::Mark(mark) = until {
            mark
        } else {
            ""
        };
        let follows_comma = gap.marks().any(|mark| mark == ",");
        let is_delimited = DELIMITERS.contains(&mark)
            || ((mark == "," || mark == "\"") && (self.has_commas || follows_comma));
        let is_cell = is_delimited && (is_outermost || gap.marks().any(|last| last == mark));
        if !leaves_subject || (values.len() < 2 && !is_delimited) {
            return None;
        }
        if until == Until::TwoWords {
            // Two capitalised words could start a subject, so they count as a name only if they come again.
            let recurs = (1..values.len()).any(|at| {
                values[..at]
                    .iter()
                    .any(|earlier| earlier.value == values[at].value)
            });
            let is_beside_value = side == Side::Start && !is_outermost && !self.has_person();
            let are_names = share(is_full_name) == 100
                && most(values, |taken| {
                    !taken.rest.trim_start().starts_with(char::is_lowercase)
                        || taken.rest.contains(':')
                });
            let differ = values.iter().any(|taken| taken.value != values[0].value)
                || values[0].value.contains('.');
            return (is_beside_value && recurs && differ && are_names && values.len() > 2)
                .then_some(Content::Name(until));
        }
        if share(is_full_name) >= 60 && share(could_be_a_name) >= 90 {
            return Some(Content::Name(until));
        }
        let precedes_value = most(values, |taken| {
            let next = side
                .cut_while(taken.rest, |letter| !letter.is_alphanumeric())
                .rest;
            let cut = [Content::Date, Content::Email]
                .iter()
                .find_map(|kind| kind.cut(side, next));
            cut.is_some_and(|cut| cut.rest.len() > taken.value.len())
        });
        let is_signature = side == Side::End
            && !self.has_person()
            && (["<", " by ", "(by "].contains(&mark)
                || (["[", "("].contains(&mark)
                    && self.found.contains(&Content::Date)
                    && !most(values, |taken| taken.value.starts_with(char::is_uppercase))));
        let are_logins = share(|value| is_login(value) || is_full_name(value)) >= 80;
        // A cell also counts as a login if it could be a name, and is much shorter than the subject.
        let is_short = |taken: &Taken| {
            taken.value.split(' ').count() <= 3
                && taken.value.len() * 3 < taken.rest.len() * 2
                && !model::is_hash(taken.value)
        };
        let are_logins = are_logins
            || (share(could_be_a_name) >= 90
                && share(|value| value.contains(char::is_alphabetic)) >= 90
                && most(values, is_short));
        let has_refs = values
            .iter()
            .any(|taken| decorations::are_certain(taken.value.trim_start_matches('(')));
        let is_refs = |value: &str| {
            value.is_empty() || decorations::are_names(value.trim_matches(['(', ')']))
        };
        let is_beside_value = !self.found.is_empty() || precedes_value || is_delimited;
        if is_cell
            && has_refs
            && share(is_refs) >= 90
            && values.windows(2).any(|pair| pair[0].value != pair[1].value)
        {
            Some(Content::Refs(until))
        } else if is_beside_value
            && ((precedes_value && share(could_be_a_name) >= 90)
                || (are_logins && (is_cell || is_signature)))
        {
            Some(Content::Login(until))
        } else {
            let is_token =
                |value: &str| !value.contains(' ') || value.split(' ').all(model::is_hash);
            let is_between_quotes =
                mark == "\"" && share(|value| value.contains(char::is_alphanumeric)) == 0;
            let labels_hash = until == Until::NextValue
                && side == Side::Start
                && is_outermost
                && share(|value| value.chars().all(char::is_lowercase)) == 100;
            (labels_hash || (is_cell && share(is_token) >= 90 && !is_between_quotes))
                .then_some(Content::Other(until))
        }
    }

    fn has_person(&self) -> bool {
        self.found.iter().any(|kind| {
            matches!(
                kind,
                Content::Name(_) | Content::Login(_) | Content::Email | Content::Handle
            )
        })
    }

    /// The longest gap that nearly all lines have and that takes nothing of a subject, such as the
    /// bracket of a tag.
    fn closing(&self, side: Side, last: &Column) -> Gap {
        let is_common = |gap: &Gap| {
            let has_gap = |line: &str| gap.strip(side, line).is_some();
            let lacks = |line: &&&str| {
                !has_gap(line)
                    && !side
                        .decoration(line)
                        .is_some_and(|found| has_gap(found.rest))
            };
            self.lines.iter().filter(lacks).count() <= allowed_misses(self.lines.len())
        };
        let mut gaps = self
            .gaps(side)
            .into_iter()
            .map(|gap| outside_subject(side, gap, &last.gap));
        gaps.find(is_common).unwrap_or_default()
    }
}

/// A tenth of the lines may lack a column, and one of a handful.
fn allowed_misses(lines: usize) -> usize {
    (lines / 10).max(usize::from(lines > 4))
}

fn most(values: &[Taken], holds: impl Fn(&Taken) -> bool) -> bool {
    values.iter().filter(|taken| holds(taken)).count() * 2 > values.len()
}

/// Cuts a gap where the subject's own punctuation may start. A quote belongs to the column if the
/// `outer` gap, on the column's other side, has one too.
fn outside_subject(side: Side, Gap(mut parts): Gap, outer: &Gap) -> Gap {
    let is_space = |part: &str| part.starts_with(' ') || DELIMITERS.contains(&part) || part == ",";
    let closers = if side == Side::Start { ")]}>" } else { "([{<" };
    let mut touches_column = true;
    let outside = parts.iter().take_while(|part| {
        touches_column &= !is_space(part);
        is_space(part)
            || closers.contains(part.as_str())
            || ":-–—•·~=/→»›".contains(part.as_str())
            || (touches_column
                && outer.marks().any(|mark| mark == *part)
                && "\"'`*".contains(part.as_str()))
            || (touches_column && *part == "#")
            || (side == Side::End && *part == "by")
    });
    let length = outside.count();
    // In `1a2b3c4 --help is fixed`, the dashes after the last space are the subject's.
    let last_space = parts[..length].iter().rposition(|part| is_space(part));
    parts.truncate(last_space.map_or(length, |at| at + 1));
    Gap(parts)
}
