//! Blocks, trailers and e-mail addresses.

use crate::message::{BlockKind, blocks, code_spans, reviewers, without_emails};

/// Each block's kind, or a trailer's key, and its text.
#[track_caller]
fn assert_blocks(body: &str, expected: &[(&str, &str)]) {
    let message = format!("Subject\n\n{body}");
    let found: Vec<_> = (blocks(&message).into_iter())
        .map(|block| match block.kind {
            BlockKind::Trailer { key } => (message[key].to_owned(), &message[block.range]),
            kind => (format!("{kind:?}"), &message[block.range]),
        })
        .collect();
    let found: Vec<_> = found
        .iter()
        .map(|(kind, text)| (kind.as_str(), *text))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn wrapped_text_reflows_and_short_lines_do_not() {
    let wrapped = "The pass looked at each use twice, which took most of its time on large\ninputs, so it now keeps __a_b__ and *p in a set.";
    assert_blocks(wrapped, &[("Prose", wrapped)]);
    assert_blocks("Old: 12\nNew: 3", &[("Lines", "Old: 12\nNew: 3")]);
    assert_blocks(
        &format!("Summary:\n{wrapped}"),
        &[("Prose", "Summary:"), ("Prose", wrapped)],
    );
}

#[test]
fn a_paragraph_is_marked_where_a_blank_line_comes_first() {
    let starts = |message| {
        blocks(message)
            .into_iter()
            .map(|block| block.paragraph)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        starts("Subject\ngoes on\n\nAs in:\n  code\n\n```\na\n```"),
        [None, Some(17), None, Some(32)]
    );
    assert_eq!(starts("Subject"), []);
}

#[test]
fn fenced_code_keeps_its_blank_lines() {
    assert_blocks(
        "Before:\n```c++\na\n\n- b\n```\nAfter.",
        &[
            ("Prose", "Before:"),
            ("Code", "a\n\n- b"),
            ("Prose", "After."),
        ],
    );
    assert_blocks("```\na```", &[("Code", "a```")]);
}

#[test]
fn a_fence_that_never_closes_does_not_swallow_the_trailers() {
    assert_blocks(
        "```\n\nAcked-by: A. Author",
        &[("Prose", "```"), ("Acked-by", "A. Author")],
    );
}

#[test]
fn backticks_on_one_line_are_a_span_and_no_fence() {
    let spans = |text| {
        code_spans(text)
            .into_iter()
            .map(|span| &text[span])
            .collect::<Vec<&str>>()
    };
    assert_blocks(
        "```a b```\n\n```c```",
        &[("Prose", "```a b```"), ("Prose", "```c```")],
    );
    assert_eq!(
        spans("Use ```a ` b``` or `c`, not `d"),
        ["```a ` b```", "`c`"]
    );
    assert_eq!(spans("Don`t say `this' or `that'"), [""; 0]);
}

#[test]
fn unfenced_code_tables_and_diffs_stay_as_written() {
    let ir = "  %a = add <2 x i8> %b, %c\n\n  ret <2 x i8> %a";
    assert_blocks(
        &format!("It folds:\n{ir}\nand no more."),
        &[
            ("Prose", "It folds:"),
            ("Code", ir),
            ("Prose", "and no more."),
        ],
    );
    for code in [
        "void f() {\nlabel:\n  g();\n}",
        "Test     Time\n-------------\nclone    0.5",
        "- int a\n+ long a",
    ] {
        assert_blocks(code, &[("Code", code)]);
    }
}

#[test]
fn each_list_item_is_a_block_and_nesting_is_kept() {
    assert_blocks(
        "Changes:\n- one\n  goes on\n  - inner\n2. two\n> said\n> so",
        &[
            ("Prose", "Changes:"),
            ("Item", "- one\n  goes on"),
            ("Lines", "  - inner"),
            ("Item", "2. two"),
            ("Quote", "> said\n> so"),
        ],
    );
}

#[test]
fn trailers_may_have_spaces_in_their_keys_and_blank_lines_between_them() {
    assert_blocks(
        "Depends On D85020\n\nReviewed By: a\n\nSubscribers: b,\nc\n\nDone.\nDifferential Revision: https://reviews.llvm.org/D1",
        &[
            ("Depends On", "D85020"),
            ("Reviewed By", "a"),
            ("Subscribers", "b,\nc"),
            ("Prose", "Done."),
            ("Differential Revision", "https://reviews.llvm.org/D1"),
        ],
    );
}

#[test]
fn a_sentence_with_a_colon_is_no_trailer() {
    for text in [
        "Note: it is slow.",
        "clang-format: wraps it",
        "Depends on the target.",
        "https://a.org/b",
    ] {
        assert_blocks(text, &[("Prose", text)]);
    }
}

#[test]
fn only_approvals_name_reviewers() {
    let message = "Fix\n\nReviewers: a\nSubscribers: b\n\nReviewed By: c, d\nAcked-by: e\nReviewed-by: f\nTested-by: g\nIt was reviewed by: h";
    assert_eq!(reviewers(message).collect::<Vec<_>>(), ["c, d", "e", "f"]);
}

#[test]
fn the_email_addresses_of_people_are_taken_out() {
    let message = "Fix\n\nPatch by A. Author <a@b.org>, thanks!\nAsk A. Author (a@b.org).\n<a@b.org>\n\nCc: a@b.org\nSigned-off-by: A. Author <a@host>";
    assert_eq!(
        without_emails(message),
        "Fix\n\nPatch by A. Author, thanks!\nAsk A. Author.\n…\n\nCc:\nSigned-off-by: A. Author"
    );
}

#[test]
fn what_only_looks_like_an_email_address_stays() {
    let message = "release: plugin@4.0.1\n\ncall @f, <puts@plt>\nLink: https://lore.kernel.org/git/1@b.org/\nRef: git@github.com:a/b.git";
    assert_eq!(without_emails(message), message);
}
