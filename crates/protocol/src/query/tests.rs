use model::Kind;
use proptest::prelude::*;
use testing::seeded;

use super::*;

/// The query's structure, with every literal in «».
fn read(text: &str) -> String {
    fn show(node: &Node) -> String {
        let list =
            |nodes: &[Node], between| nodes.iter().map(show).collect::<Vec<_>>().join(between);
        match &node.expr {
            Expr::All(nodes) => format!("({})", list(nodes, " & ")),
            Expr::Any(nodes) => format!("({})", list(nodes, " | ")),
            Expr::Not(node) => format!("!{}", show(node)),
            Expr::Term(Term::Text(Field::Message, SearchText::Literal(text))) => {
                format!("«{text}»")
            }
            Expr::Term(term) => term.to_string(),
        }
    }
    parse(text)
        .unwrap()
        .0
        .iter()
        .map(show)
        .collect::<Vec<_>>()
        .join(" & ")
}

#[test]
fn code_needs_no_escaping() {
    let words = "c++ foo( a::b https://llvm.org/PR1 --time-trace getCost() /usr/lib/ a[i] \
                 [[nodiscard]] warning: path::join ->next or :) // /usr";
    for word in words.split_whitespace() {
        assert_eq!(read(word), format!("«{word}»"));
    }
}

#[test]
fn each_form_is_read_as_the_manual_says() {
    for (text, structure) in [
        ("vector cost", "«vector» & «cost»"),
        ("\"null check\" \"-O2\" -O2", "«null check» & «-O2» & !«O2»"),
        (
            "“null check” \"say \"\"hi\"\"\"",
            "«null check» & «say \"hi\"»",
        ),
        ("[X86] OR [ARM] -is:nfc", "([X86] | [ARM]) & !is:nfc"),
        (
            "(a b) OR -(c OR getCost())",
            "((«a» & «b») | !(«c» | «getCost()»))",
        ),
        ("( a OR b )", "(«a» | «b»)"),
        (r"/v[48]x32/ (/a\/b c/)", r"/v[48]x32/ & /a\/b c/"),
        ("TAG:x86,arm tag:clang*", "([x86] | [arm]) & [clang*]"),
        (
            "[X86][SSE] [Static Analyzer]",
            "([X86] & [SSE]) & [Static Analyzer]",
        ),
        (
            "author:\"A. Author\" subject:/^fix/",
            "author:\"A. Author\" & subject:/^fix/",
        ),
        (
            "row:3..9 path:^src/ ref:#12",
            "row:3..9 & path:^src/ & ref:#12",
        ),
    ] {
        assert_eq!(read(text), structure);
    }
}

#[test]
fn every_keyword_is_written_as_it_is_read() {
    for &keyword in Keyword::ALL {
        let value = match keyword {
            Keyword::Is => "nfc",
            Keyword::Row => "3..9",
            _ => "\"2 weeks, ago\"",
        };
        let text = format!("{}:{value}", keyword.name());
        assert_eq!(parse(&text).unwrap().terms()[0].keyword(), Some(keyword));
        assert_eq!(read(&text), text);
    }
}

#[test]
fn a_half_typed_query_points_at_the_place() {
    for (text, place) in [
        ("a \"null ch", "\"null ch"),
        ("a [X8", "[X8"),
        ("a OR", "OR"),
        ("OR a", "OR"),
        ("x (a OR b", "("),
        ("is:rev a", "is:rev"),
        ("a tag:", "tag:"),
        ("a - b", "-"),
    ] {
        assert_eq!(&text[parse(text).unwrap_err().span], place);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let hint = parse(&"(".repeat(9_000)).unwrap_err().hint;
    assert_eq!(hint, "Groups can be nested 32 deep at most.");
}

#[test]
fn a_clicked_facet_edits_the_text() {
    use Inclusion::{Excluded, Included};
    let tag = |name: &str| Term::Tag(name.into());
    for (before, term, inclusion, after) in [
        ("", tag("X86"), Included, "[X86]"),
        ("[X86] cost", tag("ARM"), Included, "[X86] OR [ARM] cost"),
        ("tag:x86,arm c++", tag("X86"), Included, "[arm] c++"),
        ("[X86] OR [ARM]", tag("x86"), Excluded, "[ARM] -[x86]"),
        ("-tag:mlir a", tag("mlir"), Excluded, "a"),
        (
            "is:revert",
            Term::Is(Kind::Nfc),
            Included,
            "is:revert is:nfc",
        ),
        (
            "cost",
            Term::Author("A. Author".into()),
            Included,
            "cost author:=\"A. Author\"",
        ),
        (
            "cost \"half ty",
            tag("X86"),
            Included,
            "cost [X86] \"half ty",
        ),
        ("[ARM] -tag:", tag("X86"), Included, "[ARM] OR [X86] -tag:"),
        (
            "path:^src/",
            Term::Path("README".into()),
            Included,
            "path:^src/ OR path:=README",
        ),
    ] {
        assert_eq!(toggle(before, &term, inclusion), after);
    }
    assert_eq!(
        replace(
            "a row:1..2 b",
            |term| matches!(term, Term::Rows(..)),
            "row:5..6"
        ),
        "a b row:5..6"
    );
}

#[test]
fn completion_finds_the_value_being_typed() {
    let at_end = |text: &'static str| {
        completion_at(text, text.len()).map(|found| (found.wanted, found.typed, &text[found.span]))
    };
    assert_eq!(
        at_end("a -[Static An"),
        Some((Wanted::Tag, "Static An".into(), "[Static An"))
    );
    assert_eq!(
        at_end("tag:x86,a"),
        Some((Wanted::Tag, "a".into(), "tag:x86,a"))
    );
    assert_eq!(
        at_end("(author:\"A. A"),
        Some((Wanted::Author, "A. A".into(), "author:\"A. A"))
    );
    assert_eq!(
        at_end("[X86] au"),
        Some((Wanted::Keyword, "au".into(), "au"))
    );
    assert_eq!(at_end("[X86]"), None);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_parses_or_points_inside_itself(text in r#"(OR|tag:|is:|path:\^|[-()\[\]"/\\ é“a,*]){0,14}"#) {
        if let Err(error) = parse(&text) {
            prop_assert!(text.get(error.span).is_some());
        }
    }

    #[test]
    fn a_facets_term_reads_back_whatever_its_name(name in r#"[aO(\["/*^:-][aR ()\[\]"/*,é]{0,5}[a)\]"/*]"#) {
        for term in [Term::Tag(name.clone()), Term::Author(name.clone()), Term::File(name.clone()), Term::PathPrefix(name.clone()), Term::Path(name.clone()), Term::Range(name.clone())] {
            let query = parse(&term.to_string()).unwrap();
            prop_assert_eq!(query.terms(), [&term]);
        }
    }
}
