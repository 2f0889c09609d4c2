//! The fast search against a naive evaluator, which reads each commit as it is written.

use model::{Commit, Date, Kind, Precision};
use proptest::{collection::vec, option, prelude::*, sample::select};
use protocol::query::{Expr, Field, Node, SearchText, Term, parse};
use regex::RegexBuilder;
use testing::seeded;

use super::Search;
use crate::{
    store::{Describer, Source, Store},
    timeline::Timeline,
};

#[derive(Clone, Debug)]
struct Made {
    tags: Vec<&'static str>,
    subject: String,
    body: String,
    nfc: bool,
    reviewer: Option<&'static str>,
    review: Option<u32>,
    author: Option<&'static str>,
    day: Option<i64>,
    paths: Vec<&'static str>,
    has_id: bool,
}

impl Made {
    fn message(&self) -> String {
        let tags: String = self.tags.iter().map(|tag| format!("[{tag}]")).collect();
        let nfc = if self.nfc { ". NFC" } else { "" };
        let reviewer = self
            .reviewer
            .map(|name| format!("\n\nReviewed By: {name}"))
            .unwrap_or_default();
        let review = self
            .review
            .map(|number| format!("\n\nSee D{number}"))
            .unwrap_or_default();
        format!(
            "{tags} Do {}{nfc}\n\n{}{reviewer}{review}",
            self.subject, self.body
        )
        .trim()
        .into()
    }
}

const WORDS: &[&str] = &[
    "vec", "Vector", "COST", "c++", "f(x)", "Émile", "v4x32", "v8x32", "null", "check", "a::b",
];
/// Spreads the commits over many of the sieve's stripes.
const FILLER: &str =
    " 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 ";
const NAMES: &[&str] = &["Ann Author", "Anna", "Émile"];

prop_compose! {
    fn made()(
        tags in vec(select(&["X86", "x86", "ARM", "clang", "clang-tidy"][..]), 0..3),
        subject in vec(select(WORDS), 1..4), body in vec((select(WORDS), select(&[" ", "\n", "\n  ", FILLER][..])), 0..6),
        nfc: bool, reviewer in option::of(select(NAMES)), review in option::of(select(&[1019, 101923][..])),
        author in option::of(select(NAMES)), day in option::of(0i64..6),
        paths in vec(select(&["src/Vec.c", "lib/src/a.c", "README"][..]), 0..3), has_id: bool,
    ) -> Made {
        let body = body.iter().flat_map(|&(word, gap)| [word, gap]).collect::<String>().trim().into();
        Made { tags, subject: subject.join(" "), body, nfc, reviewer, review, author, day, paths, has_id }
    }
}

fn any_query() -> impl Strategy<Value = String> {
    let words = r"vec VECTOR c++ f(x) ÉMILE e ann src/ /v[48]x32/ /^null/ /t$/ /\bvec\b/ /c.{2}t/ /n(ull|fc)/
        /[^a-z\s]{3}/ /(vec|null|ann|e)\s+c/ /(?s)do.*null/ /x?/
        /v[0-9]x[0-9]{2,}/ /nul.*ch.ck|vec.*ch.ck|[0-9]{3}\s/ /(d[0-9]+|cost)+$/ /d10[12]{1,3}9/";
    let patterns: Vec<_> = words
        .split_whitespace()
        .chain(["\"null check\"", "\"cost vec\""])
        .collect();
    let fields = select(
        &[
            "",
            "",
            "",
            "subject:",
            "body:",
            "author:",
            "reviewer:",
            "path:",
        ][..],
    );
    let others = "[X86] tag:arm,clang tag:clang* is:nfc is:untagged is:duplicate path:^src/ file:one file:two only:two \
        id:a00 id:a001 ref:D1019 ref:d101923 after:1970-01-03 before:1970-01-05 row:2..6 author:=anna author:=an \
        path:=readme path:=src path:*.c since:1970-01-02 until:1970-01-04";
    let term = prop_oneof![
        3 => (fields, select(patterns)).prop_map(|(field, pattern)| format!("{field}{pattern}")),
        2 => select(others.split(' ').collect::<Vec<_>>()).prop_map(String::from),
    ];
    term.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            inner.clone().prop_map(|one| format!("-({one})")),
            vec(inner.clone(), 2..4).prop_map(|parts| format!("({})", parts.join(" "))),
            vec(inner, 2..4).prop_map(|parts| parts.join(" OR ")),
        ]
    })
}

fn id(position: usize) -> String {
    format!("a{position:03}ffff")
}

/// The first `split` commits are in the file "one", and the rest in "two".
fn holds(node: &Node, all: &[Made], split: usize, position: usize) -> bool {
    let (made, file) = (&all[position], if position < split { "one" } else { "two" });
    let (message, part) = (made.message(), |node| holds(node, all, split, position));
    let term = match &node.expr {
        Expr::All(nodes) => return nodes.iter().all(part),
        Expr::Any(nodes) => return nodes.iter().any(part),
        Expr::Not(node) => return !part(node),
        Expr::Term(term) => term,
    };
    let mut tags = made.tags.iter().map(|tag| tag.to_lowercase());
    let mut twins =
        (0..all.len()).filter(|&other| other != position && all[other].message() == message);
    match term {
        Term::Text(field, pattern) => {
            let (subject, body) = message.split_once('\n').unwrap_or((&message, ""));
            let texts = match field {
                Field::Message => vec![message.as_str()],
                Field::Subject => vec![subject],
                Field::Body => vec![body],
                Field::Author => Vec::from_iter(made.author),
                Field::Reviewer => Vec::from_iter(made.reviewer),
                Field::Path => made.paths.clone(),
                Field::Note | Field::Diff | Field::Added | Field::Removed => Vec::new(),
            };
            match pattern {
                SearchText::Literal(words) => texts.iter().any(|text| {
                    text.split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" ")
                        .to_lowercase()
                        .contains(&words.to_lowercase())
                }),
                SearchText::Regex(source) => {
                    let regex = RegexBuilder::new(source)
                        .case_insensitive(true)
                        .multi_line(true)
                        .build()
                        .unwrap();
                    texts.iter().any(|text| regex.is_match(text))
                }
            }
        }
        Term::Tag(name) => tags.any(|tag| tag == name.to_lowercase()),
        Term::TagPrefix(start) => tags.any(|tag| tag.starts_with(start)),
        Term::Author(name) => made
            .author
            .is_some_and(|author| author.to_lowercase() == *name),
        Term::PathPrefix(start) => made.paths.iter().any(|path| path.starts_with(start)),
        Term::Path(whole) => made.paths.iter().any(|path| path.to_lowercase() == *whole),
        Term::PathGlob(glob) => made.paths.iter().any(|path| path.ends_with(&glob[1..])),
        Term::Since(date) => made
            .day
            .is_some_and(|day| day * Date::DAY >= Date::parse(date).unwrap().seconds),
        Term::Until(date) => made
            .day
            .is_some_and(|day| day * Date::DAY <= Date::parse(date).unwrap().seconds),

        Term::File(name) => name == file,
        Term::Only(name) => {
            name == file
                && !twins.any(|other| {
                    (other < split) != (position < split) && !(made.has_id && all[other].has_id)
                })
        }
        Term::Id(start) => made.has_id && id(position).starts_with(start),
        Term::Ref(name) => made.review == name[1..].parse().ok(),
        Term::Is(Kind::Nfc) => made.nfc,
        Term::Is(Kind::Untagged) => made.tags.is_empty(),
        Term::Is(Kind::Duplicate) => !made.has_id && twins.any(|other| other < position),

        Term::After(date) => made
            .day
            .is_some_and(|day| day * Date::DAY >= Date::parse(date).unwrap().seconds),
        Term::Before(date) => made
            .day
            .is_some_and(|day| day * Date::DAY < Date::parse(date).unwrap().seconds),
        Term::Rows(first, last) => (*first..=*last).contains(&(position as u32 + 1)),
        other => unreachable!("no query asks for {other}"),
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_search_agrees_with_a_naive_evaluator(mut all in vec(made(), 2..14), split in 0usize..8, text in any_query(), is_indexed: bool) {
        all.push(Made { has_id: all[1].has_id, ..all[0].clone() });
        let mut store = Store::default();
        for (position, made) in all.iter().enumerate() {
            if position == 0 || position == split {
                store.begin(Source { name: if position < split { "one" } else { "two" }.into(), ..Source::default() });
            }
            store.push(&Describer::default().describe(&Commit {
                id: made.has_id.then(|| id(position).into()),
                message: made.message().into(),
                author: made.author.map(Into::into),
                date: made.day.and_then(|day| Date::new(day * Date::DAY, Precision::Day)),
                paths: made.paths.iter().map(|&path| path.into()).collect(),
                place: position as u32,
                ..Commit::default()
            }));
        }
        store.seal();
        if is_indexed {
            store.index(|| true);
        }
        let timeline = Timeline::of(&mut store);
        let query = parse(&text).unwrap();
        let mut search = Search::new(&query, &store, &timeline).unwrap();
        while !search.is_done() {
            search.run(&store, &timeline, || false);
        }
        let found: Vec<_> = timeline.rows.iter().map(|&row| search.matches(row)).collect();
        let expected: Vec<_> = (0..all.len()).map(|position| query.0.iter().all(|node| holds(node, &all, split, position))).collect();
        prop_assert_eq!(&found, &expected);
        let nfc = all.iter().zip(&expected).filter(|(made, matches)| made.nfc && **matches).count();
        prop_assert_eq!(search.counts.of_kind(Kind::Nfc), nfc);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn narrowing_by_needles_loses_no_match(
        texts in vec("([ab1]|é|ab1ab1ab1|\n| {200}){0,12}", 1..40),
        source in r"((ab|a|b|1|é|ab1ab1ab1|\[ab\]|\[0-9\]|\.|\(a\|b1\)|\(ab\))(\+|\?|\{2\}|\{1,3\}|)|\|){1,6}",
        is_indexed: bool,
    ) {
        let mut store = Store::default();
        store.begin(Source::default());
        for text in &texts {
            store.push(&Describer::default().describe(&Commit { message: text.into(), ..Commit::default() }));
        }
        store.seal();
        if is_indexed {
            store.index(|| true);
        }
        let timeline = Timeline::of(&mut store);
        let word = source.replace(|letter: char| !letter.is_alphanumeric(), "") + "a";
        for (text, source) in [(format!("/{source}/"), &source), (word.clone(), &word)] {
            let mut search = Search::new(&parse(&text).unwrap(), &store, &timeline).unwrap();
            search.run(&store, &timeline, || true);
            let found: Vec<_> = timeline.rows.iter().map(|&row| search.matches(row)).collect();
            let regex = RegexBuilder::new(source).build().unwrap();
            prop_assert_eq!(found, Vec::from_iter(texts.iter().map(|text| regex.is_match(text))), "{}", text);
        }
    }
}
