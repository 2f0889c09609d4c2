//! Each style on ordinary rows and on hostile ones.

use std::io;

use analysis::message::Trackers;
use model::{Commit, Date, Kind, Kinds, Mark, Precision, Style};
use serde_json::{Value, json};

use super::{Row, Writer};

fn write<'a>(
    style: Style,
    colour: bool,
    rows: impl Iterator<Item = Row<'a>>,
    out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    let mut writer = Writer::new(style, colour);
    for row in rows {
        writer.row(&row, out)?;
    }
    writer.finish(out)
}

fn plain(message: &str) -> Row<'_> {
    Row {
        number: 0,
        commit: Commit {
            message: message.into(),
            ..Commit::default()
        },
        tags: Vec::new(),
        kinds: Kinds::default(),
        sources: vec!["a.txt"],
        trackers: Trackers::default(),
        note: None,
        sent: Mark::default(),
        suspect: None,
        failures: None,
        jobs: &[],
    }
}

fn tagged<'a>(message: &'a str, tags: &[&'a str]) -> Row<'a> {
    Row {
        tags: tags.to_vec(),
        ..plain(message)
    }
}

fn full() -> Row<'static> {
    let mut row = tagged(
        "[x86][SSE][NFC] Fold (#7)\n\nIt is \"quick\".",
        &["X86", "SSE"],
    );
    row.commit.id = Some("abc1234def5678".into());
    row.commit.author = Some("A. Author".into());
    row.commit.date = Date::new(1_620_725_400, Precision::Instant);
    row.commit.paths = vec!["a.c".into(), "b.c".into()];
    row.kinds = [Kind::Nfc, Kind::Reverted].into_iter().collect();
    row.trackers.repository = Some("https://github.com/a/b");
    row.note = Some("suspect".into());
    row
}

fn written<'a>(style: Style, colour: bool, rows: impl IntoIterator<Item = Row<'a>>) -> String {
    let mut out = Vec::new();
    write(style, colour, rows.into_iter(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn text_has_a_line_for_each_commit_with_what_is_known() {
    assert_eq!(
        written(Style::Text, false, [full(), plain("Fix\tit\n\nBody")]),
        "abc1234def  2021-05-11  [x86][SSE][NFC] Fold (#7)  (A. Author)  [reverted]  Note: suspect\nFix it\n"
    );
    assert!(written(Style::Text, true, [full()]).starts_with("\x1b[33mabc1234def\x1b[0m  "));
}

#[test]
fn a_json_line_has_every_field_and_null_for_what_is_unknown() {
    let lines = written(Style::Jsonl, false, [full(), plain("Fix")]);
    let rows: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let expected = [
        json!({
            "id": "abc1234def5678", "subject": "[x86][SSE][NFC] Fold (#7)", "author": "A. Author",
            "message": "[x86][SSE][NFC] Fold (#7)\n\nIt is \"quick\".", "date": "2021-05-11T09:30:00Z",
            "tags": ["x86", "sse"], "is": ["nfc", "reverted"], "sources": ["a.txt"],
            "paths": ["a.c", "b.c"], "repository": "https://github.com/a/b", "parents": null, "note": "suspect",
        }),
        json!({
            "id": null, "subject": "Fix", "author": null, "message": "Fix", "date": null, "tags": [],
            "is": [], "sources": ["a.txt"], "paths": [], "parents": null, "repository": null, "note": null,
        }),
    ];
    assert_eq!(rows, expected);
}

fn cells(table: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(table.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn csv_has_a_header_and_a_record_for_each_commit() {
    assert_eq!(
        cells(&written(Style::Csv, false, [full()])),
        [
            [
                "id",
                "date",
                "author",
                "subject",
                "tags",
                "is",
                "sources",
                "paths",
                "link",
                "note",
                "message",
                "authored_date",
                "sender_is",
                "sender_note"
            ],
            [
                "abc1234def5678",
                "2021-05-11T09:30:00Z",
                "A. Author",
                "[x86][SSE][NFC] Fold (#7)",
                "X86, SSE",
                "nfc, reverted",
                "a.txt",
                "a.c\nb.c",
                "https://github.com/a/b/commit/abc1234def5678",
                "suspect",
                "[x86][SSE][NFC] Fold (#7)\n\nIt is \"quick\".",
                "",
                "",
                ""
            ],
        ]
    );
}

fn everywhere(text: &str) -> Row<'_> {
    let mut row = tagged(text, &[text]);
    row.commit.id = Some(text.into());
    row.commit.author = Some(text.into());
    row.commit.paths = vec![text.into()];
    row.sources = vec![text];
    row.note = Some(text.into());
    row
}

#[test]
fn no_cell_is_a_formula() {
    for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1"] {
        let record = cells(&written(Style::Csv, false, [everywhere(formula)])).remove(1);
        let filled: Vec<_> = record.into_iter().filter(|cell| !cell.is_empty()).collect();
        assert_eq!(filled, vec![format!("'{formula}"); 8]);
    }
}

#[test]
fn markdown_groups_by_first_tag_with_the_untagged_last() {
    let rows = [
        plain("Fix typo"),
        full(),
        tagged("arm: Add", &["arm"]),
        tagged("Revert \"[X86][AVX] Add\"", &["X86", "AVX"]),
    ];
    assert_eq!(
        written(Style::Markdown, false, rows),
        r#"## arm

- Add

## X86

- **SSE:** Fold ([\#7](https://github.com/a/b/issues/7)) ([abc1234def](https://github.com/a/b/commit/abc1234def5678), A. Author, NFC, reverted)
  - Note: suspect
- Revert "\[X86\]\[AVX\] Add"

## Other changes

- Fix typo
"#
    );
}

#[test]
fn markdown_links_a_commit_to_its_review() {
    let row = plain(
        "Fix\n\nSee https://a.org/1\n\nDifferential Revision: https://reviews.llvm.org/D101115",
    );
    let notes = written(Style::Markdown, false, [row]);
    assert_eq!(
        notes,
        "## Other changes\n\n- Fix ([D101115](https://reviews.llvm.org/D101115))\n"
    );
}

fn item(subject: &str) -> String {
    written(Style::Markdown, false, [plain(subject)]).replace("## Other changes\n\n- ", "")
}

#[test]
fn a_word_that_would_become_a_link_a_mention_or_an_emoji_is_code() {
    let cases = [
        ("See www.example.org/a_b.", "See `www.example.org/a_b`.\n"),
        (
            "Ask (@name), or @org/team",
            "Ask (`@name`), or `@org/team`\n",
        ),
        ("Mail a@example.org", "Mail `a@example.org`\n"),
        (
            ":smile: Use std::thread::id",
            "`:smile:` Use `std::thread::id`\n",
        ),
        ("Get ftp://example.org", "Get `ftp://example.org`\n"),
        ("Pin @abc1234", "Pin `@abc1234`\n"),
        ("Drop the www. part", "Drop the `www`. part\n"),
        ("Note: a @ b, std::map, www", "Note: a @ b, std::map, www\n"),
    ];
    for (subject, expected) in cases {
        assert_eq!(item(subject), expected);
    }
    assert_eq!(
        written(Style::Markdown, false, [everywhere("@a")]),
        "## `@a`\n\n- `@a` (`@a`, `@a`)\n  - Note: `@a`\n"
    );
}

#[test]
fn a_code_span_stays_code_and_cannot_be_closed_from_inside() {
    assert_eq!(item("Add the `@retry` flag"), "Add the `@retry` flag\n");
    assert_eq!(item("Use `a_b`@c"), "Use `a_b@c`\n");
    assert_eq!(item("Use @a`<b>"), "Use `` @a`<b> ``\n");
    assert_eq!(item("Use `` a`b `` or `c"), "Use `` a`b `` or \\`c\n");
}

#[test]
fn csv_for_a_spreadsheet_has_a_byte_order_mark_and_crlf_between_records() {
    let header = r#""id","date","author","subject","tags","is","sources","paths","link","note","message","authored_date","sender_is","sender_note""#;
    let record =
        "\"\",\"\",\"\",\"Füx\",\"\",\"\",\"a.txt\",\"\",\"\",\"\",\"Füx\n\nIt\",\"\",\"\",\"\"";
    let table = |style| written(style, false, [plain("Füx\n\nIt")]);
    assert_eq!(
        table(Style::Spreadsheet),
        format!("\u{feff}{header}\r\n{record}\r\n")
    );
    assert_eq!(table(Style::Csv), format!("{header}\n{record}\n"));
    assert_eq!(written(Style::Csv, false, []), format!("{header}\n"));
}

#[test]
fn each_row_can_go_to_a_buffer_of_its_own() {
    let pieces = |style| {
        let mut writer = Writer::new(style, false);
        let [mut first, mut second, mut last] = [(); 3].map(|()| Vec::new());
        writer.row(&plain("One"), &mut first).unwrap();
        writer.row(&plain("Two"), &mut second).unwrap();
        writer.finish(&mut last).unwrap();
        [first, second, last].map(|piece| String::from_utf8(piece).unwrap())
    };
    assert_eq!(pieces(Style::Text), ["One\n", "Two\n", ""]);
    assert_eq!(
        pieces(Style::Csv).map(|piece| piece.lines().count()),
        [2, 1, 0]
    );
    assert_eq!(
        pieces(Style::Markdown),
        ["", "", "## Other changes\n\n- One\n- Two\n"]
    );
}

#[test]
fn commit_text_is_never_markdown_or_html() {
    assert_eq!(
        item("<img onerror=x> &lt; *a* __b__ `c` ~~d~~"),
        "&lt;img onerror=x&gt; &amp;lt; \\*a\\* \\_\\_b\\_\\_ `c` \\~\\~d\\~\\~\n"
    );
    assert_eq!(
        item("![a](javascript:b) \\"),
        "\\!\\[a\\](javascript:b) \\\\\n"
    );
    assert_eq!(
        item("https://a.org/(b)"),
        "[https://a.org/(b)](https://a.org/%28b%29)\n"
    );
    assert_eq!(
        [item("# a"), item("1. a"), item("---")],
        ["\\# a\n", "1\\. a\n", "\\---\n"]
    );
    let hostile = written(Style::Markdown, false, [everywhere("<b>\n# a")]);
    assert_eq!(
        hostile,
        "## &lt;b&gt; \\# a\n\n- &lt;b&gt; (&lt;b&gt; \\# a, &lt;b&gt; \\# a)\n  - Note: &lt;b&gt; \\# a\n"
    );
}

#[test]
fn no_style_lets_an_escape_or_a_direction_override_through() {
    let text = "a\x1b\u{9b}\x7f\r\u{202e}\u{2066}";
    for style in Style::ALL {
        let out = written(style, false, [everywhere(text)]);
        assert!(
            !out.contains(|letter| text[1..].contains(letter)),
            "{out:?}"
        );
    }
    let row: Value = serde_json::from_str(&written(Style::Jsonl, false, [plain(text)])).unwrap();
    assert_eq!(row["message"], text);
}

#[test]
fn a_closed_pipe_is_reported_as_one() {
    struct Closed;
    impl io::Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for style in Style::ALL {
        for count in [1, 1000] {
            let error = write(style, false, (0..count).map(|_| full()), &mut Closed).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::BrokenPipe, "{style:?}");
        }
    }
}
