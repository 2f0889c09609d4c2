//! Finds a word, a phrase or a regular expression in folded text.
//!
//! Case-insensitive matching is twenty times slower than matching folded text exactly, so an
//! expression is folded too, and runs only on the commits that hold a literal that it needs.

use std::ops::Range;

use memchr::memmem::Finder;
use regex_automata::meta::Regex;
use regex_syntax::{
    ParserBuilder,
    hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition},
};

use crate::{
    diff,
    model::{fold, fold_char},
    query::Pattern,
    store::{Block, Probe},
};

const REGEX_BYTES: usize = 2 << 20;
/// For all the expressions of a query together. A link can carry a query, so its cost needs a limit.
const QUERY_BYTES: usize = 12 << 20;
const MOST_EXPRESSIONS: usize = 100;
const REGEX_DEPTH: u32 = 50;
/// Each needle costs a pass over the text, so an expression that needs more is run without any.
const MOST_NEEDLES: usize = 4;
const NOWHERE: usize = usize::MAX;

/// What the expressions of one query have cost so far.
#[derive(Default)]
pub struct Budget {
    expressions: usize,
    bytes: usize,
}

impl Budget {
    /// The error is a hint for the user.
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.expressions += 1;
        self.bytes += bytes;
        match self.expressions <= MOST_EXPRESSIONS && self.bytes <= QUERY_BYTES {
true => Ok(()),
false => Err("From here on the query costs too much. Use fewer or smaller expressions, globs and ranges.".into()),
}
    }
}

pub struct Matcher {
    /// Literals that are quick to find. If there are any, every match contains one of them.
    needles: Vec<Needle>,
    /// The same needles, for the index of a diff.
    diff_probes: Vec<diff::Probe>,
    /// `None` for a plain word, where finding the needle is finding the match.
    regex: Option<Regex>,
}

impl Matcher {
    /// The error is a hint for the user.
    pub fn new(pattern: &Pattern, budget: &mut Budget) -> Result<Self, String> {
        match pattern {
            Pattern::Literal(text) if text.contains(char::is_whitespace) => {
                let gap = |is_there| if is_there { r"\s" } else { "" };
                let words: Vec<_> = text.split_whitespace().map(regex::escape).collect();
                let before = gap(text.starts_with(char::is_whitespace));
                let after = gap(text.ends_with(char::is_whitespace));
                Self::regex(&format!("{before}{}{after}", words.join(r"\s+")))
            }
            Pattern::Literal(word) => Ok(Self::word(word)),
            Pattern::Regex(source) => {
                let matcher = Self::regex(source)?;
                budget.spend(matcher.regex.as_ref().map_or(0, Regex::memory_usage))?;
                Ok(matcher)
            }
        }
    }

    pub fn word(word: &str) -> Self {
        Self {
            needles: vec![Needle::new(fold(word).as_bytes())],
            diff_probes: vec![diff::Probe::new(&fold(word))],
            regex: None,
        }
    }

    fn regex(source: &str) -> Result<Self, String> {
        let mut parser = ParserBuilder::new();
        parser
            .case_insensitive(true)
            .multi_line(true)
            .nest_limit(REGEX_DEPTH);
        let hir = folded(&parser.build().parse(source).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => format!("In this expression: {}.", error.kind()),
            regex_syntax::Error::Translate(error) => {
                format!("In this expression: {}.", error.kind())
            }
            _ => "This expression can't be read.".into(),
        })?);
        let regex = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(REGEX_BYTES)))
            .build_from_hir(&hir);
        let needles = needed(&hir).unwrap_or_default();
        Ok(Self {
            diff_probes: needles
                .iter()
                .map(|needle| diff::Probe::new(&String::from_utf8_lossy(needle)))
                .collect(),
            needles: needles.into_iter().map(Needle::new).collect(),
            regex: Some(
                regex.map_err(|_| "This expression is too large. Try smaller counts in {…}.")?,
            ),
        })
    }

    pub fn diff_probes(&self) -> &[diff::Probe] {
        &self.diff_probes
    }

    pub fn is_plain_word(&self) -> bool {
        self.regex.is_none()
    }

    pub fn is_match(&self, folded: &str) -> bool {
        match &self.regex {
            Some(regex) => regex.is_match(folded),
            None => self.needles[0].finder.find(folded.as_bytes()).is_some(),
        }
    }

    pub fn find_all(&self, folded: &str, most: usize) -> Vec<Range<usize>> {
        match &self.regex {
            Some(regex) => {
                let found = regex.find_iter(folded).map(|found| found.range());
                found.filter(|range| !range.is_empty()).take(most).collect()
            }
            None => {
                let needle = &self.needles[0].finder;
                let starts = needle.find_iter(folded.as_bytes()).take(most);
                starts
                    .map(|start| start..start + needle.needle().len())
                    .collect()
            }
        }
    }

    /// Drops the candidates whose texts can't match. For a plain word, those left do match.
    pub fn narrow(&self, block: &Block, candidates: &mut Vec<u32>) {
        let Some(&last) = candidates.last().filter(|_| !self.needles.is_empty()) else {
            return;
        };
        let end = block.folded.span(last as usize).end;
        // The block's texts are scanned as one. Each needle's next position is remembered, and is
        // looked for again only once the candidates have gone past it.
        let start = block.folded.span(candidates[0] as usize).start;
        let mut finds: Vec<_> = self
            .needles
            .iter()
            .map(|needle| needle.find(block, start..end))
            .collect();
        let mut nearest = finds.iter().copied().min().unwrap_or(NOWHERE);
        let mut kept = 0;
        for index in 0..candidates.len() {
            let span = block.folded.span(candidates[index] as usize);
            if nearest < span.start {
                nearest = NOWHERE;
                for (needle, find) in self.needles.iter().zip(&mut finds) {
                    if *find < span.start {
                        *find = needle.find(block, span.start..end);
                    }
                    nearest = nearest.min(*find);
                }
            }
            if nearest < span.end {
                candidates[kept] = candidates[index];
                kept += 1;
            } else if nearest == NOWHERE {
                break;
            }
        }
        candidates.truncate(kept);
    }
}

struct Needle {
    finder: Finder<'static>,
    probe: Probe,
}

impl Needle {
    fn new(bytes: &[u8]) -> Self {
        Self {
            finder: Finder::new(bytes).into_owned(),
            probe: Probe::new(bytes),
        }
    }

    /// Where in the block's folded text it first starts, or `NOWHERE`.
    #[inline(always)]
    fn find(&self, block: &Block, mut within: Range<usize>) -> usize {
        let text = block.folded.all().as_bytes();
        while let Some(starts) = block.sieve.next(&self.probe, within.clone()) {
            let end = within.end.min(starts.end + self.finder.needle().len());
            if let Some(offset) = self.finder.find(&text[starts.start..end]) {
                return starts.start + offset;
            }
            within.start = starts.end;
        }
        NOWHERE
    }
}

fn folded(hir: &Hir) -> Hir {
    let each = |parts: &[Hir]| parts.iter().map(folded).collect();
    match hir.kind() {
        HirKind::Literal(literal) => {
            Hir::literal(fold(&String::from_utf8_lossy(&literal.0)).into_bytes())
        }
        HirKind::Class(Class::Unicode(class)) => Hir::class(Class::Unicode(folded_class(class))),
        HirKind::Repetition(repetition) => Hir::repetition(Repetition {
            sub: Box::new(folded(&repetition.sub)),
            ..*repetition
        }),
        HirKind::Capture(capture) => folded(&capture.sub),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => hir.clone(),
    }
}

/// A class of one letter's cases, such as `[Aa]`, becomes that letter, which can then be part of a
/// literal. A larger class already has the lower-case letters, and stays as it is.
fn folded_class(class: &ClassUnicode) -> ClassUnicode {
    const MOST_CASES: usize = 4;
    if class.iter().map(ClassUnicodeRange::len).sum::<usize>() > MOST_CASES {
        return class.clone();
    }
    let letters = class
        .iter()
        .flat_map(|range| range.start()..=range.end())
        .map(fold_char);
    ClassUnicode::new(letters.map(|letter| ClassUnicodeRange::new(letter, letter)))
}

/// Literals of which every match holds at least one.
fn needed(hir: &Hir) -> Option<Vec<&[u8]>> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(vec![&literal.0]),
        HirKind::Repetition(repetition) if repetition.min > 0 => needed(&repetition.sub),
        HirKind::Concat(parts) => parts.iter().filter_map(needed).max_by_key(|needles| {
            let shortest = needles.iter().map(|needle| needle.len()).min().unwrap_or(0);
            shortest * MOST_NEEDLES / needles.len()
        }),
        HirKind::Alternation(parts) => {
            let needles = parts
                .iter()
                .map(needed)
                .collect::<Option<Vec<_>>>()?
                .concat();
            Some(needles).filter(|needles| needles.len() <= MOST_NEEDLES)
        }
        _ => None,
    }
}
