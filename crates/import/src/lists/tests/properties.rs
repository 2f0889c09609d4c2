//! What holds for any input.

use std::sync::LazyLock;

use proptest::{
    prelude::*,
    sample::{Index, select},
};
use testing::seeded;

use super::*;

/// Pieces that mean something to some format.
const PIECES: &[&str] = &[
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "\u{a0}",
    "é",
    "…",
    "\u{feff}",
    "\x1b[33m",
    "\x1b[",
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "<",
    ">",
    "(",
    ")",
    "* ",
    "| ",
    "|\\",
    "-",
    "1e999",
    "null",
    "Changes\n",
    "Summary\n",
    " (details)\n",
    "Commit ",
    " by ",
    "Revision 1 by ",
    "The file was added",
    "( 1a2b3c4 )\n",
    " at 1:00 1/2/03\n",
    "commit ",
    HASH_A,
    "1a2b3c4 ",
    "Author: ",
    "Date: ",
    "---\n",
    "-- \n",
    "diff --git ",
    " a | 1 +\n",
    "R100\t",
    " => ",
    "From x Mon Sep 17 00:00:00 2001\n",
    "Subject: ",
    "=?UTF-8?q?",
    "<div class=git-changeset>",
    "</div>",
    "<td>",
    "<br>",
    "&#",
    "<logentry>",
    "<changeset node='1'>",
    "<![CDATA[",
    "changeset:   1:1a2b3c4d5e6f\n",
    "user: ",
    "description:\n",
    "# HG changeset patch\n",
    "r1 | a | 2026-06-01 | 2 lines\n",
    "------------------------------------------------------------------------\n",
    "Change 1 on 2026/06/01 by a@b",
    "○  qpvuntsm a@example.org 2026-06-01 10:00:00 1a2b3c4d\n",
    "│  ",
    "A. Author (1):\n",
    "A. Author",
    "[bot]",
    "2026-06-01",
    ";",
    "hash,subject\n",
    "> ",
    "#1 (Jun 1, 2026, 9:05:10 PM)\n",
    " — A / detail\n",
    "See <https://ci.example.org/job/a/1/>\n",
    ")]}'\n",
];

static FILES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let own = [
        (0..700).map(|number| log_entry(number, "Größe\n\nBody")).collect(),
        "{\"subject\":\"é\",\"id\":12,\"date\":\"2021-05-11\"}\n".repeat(1600),
        "*   1a2b3c4 (HEAD -> main) Merge\n|\\  \n| * 2a2b3c4 Two\n| |  a | 1 +\n|/  \n* 3a2b3c4 One\n".into(),
        "1a2b3c4 (One, 2021-05-11)\n2a2b3c4 (Two, 2021-05-10)\n".into(),
        "Changes\n\n[a] One\n\nBody.\n\n[b] Two\n".into(),
        String::new(),
    ];
    samples::samples()
        .into_iter()
        .map(|sample| sample.text)
        .chain(own)
        .collect()
});

/// A file with pieces put in, taken out or cut off.
fn changed_file() -> impl Strategy<Value = Vec<u8>> {
    let edit = (
        any::<Index>(),
        0..40_usize,
        prop::collection::vec(select(PIECES), 0..6),
    );
    let parts = (
        any::<Index>(),
        prop::collection::vec(edit, 0..6),
        any::<Option<Index>>(),
    );
    parts.prop_map(|(file, edits, cut)| {
        let mut bytes = file.get(&FILES).clone().into_bytes();
        for (at, length, pieces) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(
                at..bytes.len().min(at + length),
                pieces.concat().into_bytes(),
            );
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        bytes
    })
}

fn assert_well_formed(file: &File) {
    assert!(
        file.commits
            .is_sorted_by(|one, next| one.place < next.place)
    );
    assert!(!file.commits.is_empty() || !file.problems.is_empty());
    for commit in &file.commits {
        let message = &commit.message;
        assert!(
            !message.contains('\r') && message.trim_matches('\n') == message,
            "{message:?}"
        );
        assert!(
            message.lines().all(|line| line == line.trim_end()),
            "{message:?}"
        );
        let is_id = |id: &str| {
            id.bytes()
                .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        };
        assert!(commit.id.as_deref().is_none_or(is_id), "{commit:?}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_cut_or_changed_file_reads_the_same_in_pieces_of_any_size(bytes in changed_file(), size in 1..300_usize) {
        let whole = read_in_pieces(&bytes, usize::MAX);
        prop_assert_eq!(&whole, &read_in_pieces(&bytes, size));
        whole.iter().for_each(assert_well_formed);
    }

    #[test]
    fn any_jumble_of_formats_gives_well_formed_commits_or_a_refusal(pieces in prop::collection::vec(select(PIECES), 0..30)) {
        try_read(pieces.concat()).iter().for_each(assert_well_formed);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn damaged_gzip_reads_the_same_in_pieces_of_any_size(file: Index, at: Index, byte: u8, size in 1..3000_usize) {
        let mut bytes = gzip(file.get(&FILES).as_bytes());
        *at.get_mut(&mut bytes) = byte;
        prop_assert_eq!(read_in_pieces(&bytes, usize::MAX), read_in_pieces(&bytes, size));
    }

    #[test]
    fn no_text_under_the_heading_is_lost_or_moved(
        pieces in prop::collection::vec(select(PIECES), 0..60),
        copies in select(&[1, 1, 1, 400][..]),
    ) {
        // A byte-order mark is no text, and cards and builds are formats of their own.
        let pieces = pieces.into_iter().filter(|&piece| piece != "\u{feff}" && !piece.starts_with(" at ") && !piece.starts_with("#1 ("));
        let body = format!("Fix the build\n\n{}\n\n", pieces.collect::<String>()).repeat(copies);
        let file = read(format!("Changes\n\n{body}"));
        let messages = file.messages().join("\n");
        prop_assert!(messages.split_whitespace().eq(body.split_whitespace()));
        assert_well_formed(&file);
    }
}

/// Each would take minutes, or overflow the stack, if its reading weren't linear and flat.
#[test]
fn odd_shapes_are_read_to_the_end() {
    let many = |piece: &str| piece.repeat(100_000);
    let header = format!("Changes\nSummary\nOne (details)\nCommit {HASH_A} by A. Author\nOne\n");
    let mail =
        format!("From {HASH_A} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: One\n\n");
    let card = format!("<html><div class=git-changeset id={HASH_A}><div class=a__message>");
    for text in [
        log_entry(1, &many("line\n")),
        log_entry(1, &many("word ")),
        format!("{{\"subject\":\"One\",\"x\":{}{}}}", many("["), many("]")),
        format!(
            "{{\"changeSet\":{{\"items\":[{{\"msg\":\"One\"}}]}},\"x\":{}1{}}}",
            many("{\"x\":"),
            many("}")
        ),
        format!("{header}{}", many("Commit\n\n(\n")),
        format!("{header}{}a", many("\n")),
        format!(
            "Changes\nOne\n( 1a2b3c4 )\nA at 1:00 1/2/03\n{}",
            many("1:00 1/2/03\n\n")
        ),
        format!("{mail}{}", many("---\n a | 1\nb\n")),
        format!(
            "{card}{}{}</div></div></html>",
            many("<b> \n"),
            many(" </b>")
        ),
        format!("{card}<pre>{}</pre></div></div></html>", many("    \n")),
        format!("1a2b3c4 - {}", many("(a) ")),
        format!(
            "{{\"sha\":\"1a2b3c4\",\"desc\":\"One\",{}\"tags\":[{}1]}}",
            many("\"k\":1,"),
            many("\"a\",")
        ),
        format!("{}One | 1a2b3c4", many("a ")),
        format!("hash,subject\n1a2b3c4,\"{}\"", many("\"\",\n")),
        format!(
            "changeset:   1:1a2b3c4d5e6f\nuser: A\ndescription:\n{}",
            many("line\n\n")
        ),
        format!(
            "#1 (Jun 1, 2026, 9:05:10 PM)\nOne — A / detail\n{}",
            many("by\n\n")
        ),
        format!(
            "See <https://ci.example.org/job/a/1/>\nChanges:\n[A] {}\n{}",
            many("a"),
            many("line\n")
        ),
        format!(
            "<log><logentry><msg><![CDATA[{}]]></msg></logentry></log>",
            many("<a>")
        ),
        format!(
            "{{\"log\":[{{\"commit\":\"1a2b3c4\",\"message\":\"One\",\"files\":{}{}}}]}}",
            many("["),
            many("]")
        ),
        format!(
            "<log><logentry>{}{}</logentry></log>",
            many("<a>"),
            many("</a>")
        ),
    ] {
        assert_eq!(read(&text).commits.len(), 1, "{}", &text[..100]);
    }
    let nested = format!(
        "{mail}One\n{}Content-Type: message/rfc822\n\n{}",
        mail.trim_end_matches('\n').to_owned() + "\n",
        many("Content-Type: message/rfc822\n\n")
    );
    assert!(read(nested).says(Severity::Warning, "can't be read"));
}
