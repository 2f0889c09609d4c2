//! Finds a word, a phrase or a regular expression in folded text.
//!
//! Case-insensitive matching is twenty times slower than matching folded text exactly, so an
//! expression is folded too, and runs only on the commits that hold the needles that it needs.

use std::{
    cell::OnceCell,
    iter,
    ops::{Range, RangeInclusive},
};

use memchr::memmem::Finder;
use model::{diff, fold, fold_char, fold_into};
use protocol::query::{Field, SearchText};
use regex_automata::{Input, hybrid::dfa::DFA, meta::Regex};
use regex_syntax::{
    ParserBuilder,
    hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition},
};

use super::{
    error::BindError,
    needed::{Need, needs},
    needle::{LONGEST_NEEDLE, Needle, known_bytes, shape_of},
    pass::{Bookmark, Look, PIECE_BYTES},
    walk::{self, Stuck, Walk},
};
use crate::store::Block;

const REGEX_BYTES: usize = 2 << 20;
/// The limit for all the expressions of a query together. A link can carry any query, so its cost
/// must be bounded.
const QUERY_BYTES: usize = 12 << 20;
const MOST_EXPRESSIONS: usize = 100;
const REGEX_DEPTH: u32 = 50;

/// Highlighting can't pause, so an expression that may be slow is highlighted only this far into a text.
const HIGHLIGHTED_BYTES: usize = 64 << 10;

/// What the expressions of one query have cost so far.
#[derive(Default)]
pub struct Budget {
    expressions: usize,
    bytes: usize,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<(), BindError> {
        self.expressions += 1;
        self.bytes += bytes;
        match self.expressions <= MOST_EXPRESSIONS && self.bytes <= QUERY_BYTES {
            true => Ok(()),
            false => Err(BindError::TooCostly),
        }
    }
}

pub struct Matcher {
    /// Every match contains a needle of each of these lists.
    needles: Vec<Vec<Needle>>,
    /// For the index of a diff. If there are any, every match contains one of them.
    diff_probes: Vec<diff::Probe>,
    sought: Sought,
}

enum Sought {
    Word(Box<Finder<'static>>),
    Expression(Box<Expression>),
}

struct Expression {
    regex: Regex,
    hir: Hir,
    /// Built when the first long text is met.
    automaton: OnceCell<Option<DFA>>,
    /// It stands for a phrase in quotes, and so is never slow.
    is_phrase: bool,
}

impl Matcher {
    pub fn new(text: &SearchText, budget: &mut Budget) -> Result<Self, BindError> {
        match text {
            SearchText::Literal(text) if text.contains(char::is_whitespace) => {
                let gap = |is_there| if is_there { r"\s" } else { "" };
                let words: Vec<_> = text.split_whitespace().map(regex::escape).collect();
                let before = gap(text.starts_with(char::is_whitespace));
                let after = gap(text.ends_with(char::is_whitespace));
                Ok(Self::of(Expression {
                    is_phrase: true,
                    ..Expression::new(&format!("{before}{}{after}", words.join(r"\s+")))?
                }))
            }
            SearchText::Literal(word) => Ok(Self::word(word)),
            SearchText::Regex(source) => {
                let expression = Expression::new(source)?;
                budget.spend(expression.regex.memory_usage())?;
                Ok(Self::of(expression))
            }
        }
    }

    pub fn word(word: &str) -> Self {
        let word = fold(word);
        let need = (!word.is_empty()).then(|| vec![shape_of(word.as_bytes()).collect()]);
        Self::needing(
            need.as_slice(),
            Sought::Word(Box::new(Finder::new(&word).into_owned())),
        )
    }

    fn of(expression: Expression) -> Self {
        Self::needing(
            &needs(&expression.hir),
            Sought::Expression(Box::new(expression)),
        )
    }

    fn needing(needs: &[Need], sought: Sought) -> Self {
        let needles = |need: &Need| need.iter().map(|shape| Needle::new(shape)).collect();
        let diff_probe = |shape: &Vec<_>| {
            let bytes = known_bytes(shape);
            let longest = bytes.split(Option::is_none).max_by_key(|run| run.len());
            let word: Vec<_> = longest.into_iter().flatten().flatten().copied().collect();
            diff::Probe::new(&String::from_utf8_lossy(&word))
        };
        Self {
            needles: needs.iter().map(needles).collect(),
            diff_probes: needs.iter().take(1).flatten().map(diff_probe).collect(),
            sought,
        }
    }

    pub fn diff_probes(&self) -> &[diff::Probe] {
        &self.diff_probes
    }

    pub fn is_plain_word(&self) -> bool {
        matches!(self.sought, Sought::Word(_))
    }

    /// Whether every commit that `narrow` leaves has a match.
    pub fn narrows_exactly(&self) -> bool {
        matches!(&self.sought, Sought::Word(word) if word.needle().len() <= LONGEST_NEEDLE)
    }

    pub fn is_match(&self, folded: &str) -> bool {
        match &self.sought {
            Sought::Expression(expression) => expression.regex.is_match(folded),
            Sought::Word(word) => word.find(folded.as_bytes()).is_some(),
        }
    }

    /// Searches a short text whole, and the next piece of a long one.
    pub fn look(&self, folded: &str, bookmark: &mut Bookmark) -> Look {
        if let Sought::Expression(expression) = &self.sought
            && folded.len() > PIECE_BYTES
            && let Ok(matches) = expression.walk_on(folded, &mut bookmark.walk)
        {
            return Look {
                matches,
                bytes: PIECE_BYTES,
            };
        }
        Look {
            matches: Some(self.is_match(folded)),
            bytes: folded.len(),
        }
    }

    pub fn find_all(&self, folded: &str, most: usize) -> Vec<Range<usize>> {
        match &self.sought {
            Sought::Expression(expression) => {
                let end = if expression.is_phrase {
                    folded.len()
                } else {
                    folded.len().min(HIGHLIGHTED_BYTES)
                };
                let found = expression
                    .regex
                    .find_iter(Input::new(folded).range(..end))
                    .map(|found| found.range());
                found.filter(|range| !range.is_empty()).take(most).collect()
            }
            Sought::Word(needle) => {
                let starts = needle.find_iter(folded.as_bytes()).take(most);
                starts
                    .map(|start| start..start + needle.needle().len())
                    .collect()
            }
        }
    }

    /// Drops those of a block's commits whose texts can't match.
    pub fn narrow(&self, block: &Block, commits: &mut Vec<u32>) {
        for needles in &self.needles {
            let mut found = Vec::new();
            for needle in needles {
                // The texts of neighbours are scanned as one.
                for run in runs(commits) {
                    needle.find_in(block, run, &mut found);
                }
            }
            if needles.len() > 1 {
                found.sort_unstable();
                found.dedup();
            }
            *commits = found;
        }
    }
}

impl Expression {
    fn new(source: &str) -> Result<Self, BindError> {
        let mut parser = ParserBuilder::new();
        parser
            .case_insensitive(true)
            .multi_line(true)
            .nest_limit(REGEX_DEPTH);
        let hir = folded(&parser.build().parse(source).map_err(|error| {
            BindError::Expression(match error {
                regex_syntax::Error::Parse(error) => error.kind().to_string(),
                regex_syntax::Error::Translate(error) => error.kind().to_string(),
                other => other.to_string(),
            })
        })?);
        let regex = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(REGEX_BYTES)))
            .build_from_hir(&hir);
        Ok(Self {
            regex: regex.map_err(|_| BindError::ExpressionTooLarge)?,
            hir,
            automaton: OnceCell::new(),
            is_phrase: false,
        })
    }

    fn walk_on(&self, folded: &str, walk: &mut Option<Walk>) -> Result<Option<bool>, Stuck> {
        let automaton = self.automaton.get_or_init(|| walk::automaton(&self.hir));
        let automaton = automaton.as_ref().ok_or(Stuck)?;
        let walk = match walk {
            Some(walk) => walk,
            None => walk.insert(Walk::new(automaton)?),
        };
        walk.go_on(automaton, folded, PIECE_BYTES)
    }
}

/// Folds one text after another, without allocating for each.
#[derive(Default)]
pub struct FoldBuffer(String);

impl FoldBuffer {
    pub fn fold(&mut self, text: &str) -> &str {
        self.0.clear();
        fold_into(text, &mut self.0);
        &self.0
    }
}

/// Where a folded message's subject or body is. Other fields can be anywhere in it.
pub fn part_of(folded: &str, field: Field) -> Range<usize> {
    let subject_end = || folded.find('\n').unwrap_or(folded.len());
    match field {
        Field::Subject => 0..subject_end(),
        Field::Body => (subject_end() + 1).min(folded.len())..folded.len(),
        _ => 0..folded.len(),
    }
}

/// The stretches without a gap in a rising list.
fn runs(mut numbers: &[u32]) -> impl Iterator<Item = RangeInclusive<usize>> {
    iter::from_fn(move || {
        let (first, last) = (*numbers.first()?, *numbers.last()?);
        let length = match (last - first) as usize + 1 == numbers.len() {
            true => numbers.len(),
            false => (first..)
                .zip(numbers)
                .take_while(|(next, number)| next == *number)
                .count(),
        };
        numbers = &numbers[length..];
        Some(first as usize..=first as usize + length - 1)
    })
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
