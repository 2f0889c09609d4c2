//! Properties that every parser must have on any text. The submodules test one topic each.

mod backports;
mod bodies;
mod impact;
mod links;
mod subjects;

use std::ops::Range;

use model::fold;
use proptest::{prelude::*, sample::select};
use testing::seeded;

use super::*;

/// Texts made of the pieces that the readers look for, and of characters longer than a byte.
fn awkward_text() -> impl Strategy<Value = String> {
    const PIECES: &str = "[¦]¦(¦)¦: ¦:¦ ¦  ¦\t¦\n¦\n\n¦\"¦“¦…¦é¦İ¦修¦\u{a0}¦/¦,¦.¦-¦- ¦+¦1. ¦> ¦`¦```¦~~~¦'¦!¦#¦@¦<¦>¦a¦X86¦NFC¦no functional change\
        ¦Revert ¦Reland¦Merge ¦Reviewed By: ¦Fixes: ¦Depends On ¦D¦PR¦r¦12345¦abc1234¦https://¦a.org¦llvm.org/";
    let pieces: Vec<_> = PIECES.split('¦').collect();
    prop::collection::vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

fn are_sorted_and_apart(text: &str, ranges: &[Range<usize>]) -> bool {
    ranges.iter().all(|range| text.get(range.clone()).is_some())
        && ranges.windows(2).all(|pair| pair[0].end <= pair[1].start)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_range_is_a_slice_of_the_text_and_in_order(text in awkward_text()) {
        let line = text.split('\n').next().unwrap();
        let mut subject = Subject::default();
        subject.read(line);
        prop_assert!(are_sorted_and_apart(line, &subject.tags));
        prop_assert!(are_sorted_and_apart(line, &subject.markup));
        prop_assert!(subject.markup.first() != Some(&(0..line.len())));
        prop_assert!(are_sorted_and_apart(&text, &code_spans(&text)));
        let trackers = Trackers { repository: Some("https://github.com/a/b"), llvm: true, ..Trackers::default() };
        let found = trackers.references(&text);
        let ranges: Vec<_> = found.iter().map(|reference| reference.range.clone()).collect();
        prop_assert!(are_sorted_and_apart(&text, &ranges));
        for link in found.iter().filter_map(|reference| trackers.link(&text, reference)) {
            prop_assert!(link.starts_with("https://"));
        }
    }

    #[test]
    fn an_nfc_that_a_row_leaves_out_is_a_badge(text in awkward_text()) {
        let line = text.split('\n').next().unwrap();
        let mut subject = Subject::default();
        subject.read(line);
        let hides_nfc = subject.markup.iter().any(|markup| line[markup.clone()].contains("[NFC]"));
        prop_assert!(is_nfc(&fold(line)) || !hides_nfc);
    }

    #[test]
    fn blocks_lose_nothing_but_fences_colons_and_white_space(body in awkward_text()) {
        let message = format!("Subject\n{body}");
        let mut ranges = Vec::new();
        for block in blocks(&message) {
            if let BlockKind::Trailer { key } = block.kind {
                ranges.push(key);
            }
            ranges.push(block.range);
        }
        prop_assert!(are_sorted_and_apart(&message, &ranges));
        let mut lost = message.clone();
        ranges.into_iter().rev().for_each(|range| lost.replace_range(range, "\n"));
        for line in lost.lines().skip(1).map(str::trim) {
            prop_assert!(matches!(line, "" | ":") || line.starts_with("```") || line.starts_with("~~~"), "{line:?}");
        }
    }

    #[test]
    fn removing_emails_keeps_the_shape_of_the_lines(text in awkward_text()) {
        let blanks = |text: &str| text.split('\n').map(|line| line.trim().is_empty()).collect::<Vec<_>>();
        prop_assert_eq!(blanks(&without_emails(&text)), blanks(&text));
    }

    #[test]
    fn a_message_that_refers_to_something_holds_its_needle(text in awkward_text(), wanted in select(vec!["d12345", "pr12345", "#12345", "12345", "r12345", "abc1", "abc1234ff", "é", ""])) {
        prop_assert!(reviewers(&text).all(|name| !name.is_empty()));
        prop_assert!(!refers_to(&text, wanted) || fold(&text).contains(reference_needle(wanted)));
    }
}

#[test]
fn a_piece_repeated_a_hundred_thousand_times_is_read_in_one_go() {
    let pieces = [
        "[",
        "[a]",
        "Revert \"",
        "a: ",
        "the nfc ",
        "```a\n",
        "~~~a\n",
        "`",
        "` ``",
        "a:\n",
        "- a\n",
        "  a\n\n",
        "a@",
        "#",
        "a/",
        "http://(",
        "CC: a,\n",
    ];
    for piece in pieces {
        let text = piece.repeat(100_000);
        let mut subject = Subject::default();
        subject.read(&text);
        assert!(subject.tags.len() <= 1, "{piece}");
        assert!(!is_nfc(&text), "{piece}");
        assert!(
            blocks(&text).len() <= 100_000 && code_spans(&text).len() <= 100_000,
            "{piece}"
        );
        assert_eq!(Trackers::default().references(&text), [], "{piece}");
        assert_eq!(without_emails(&text), text);
    }
}
