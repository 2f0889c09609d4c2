use proptest::prelude::*;
use testing::seeded;

use super::{Decision, decide, features::WIDTH, install, page::Page};

#[test]
fn a_download_that_is_not_the_whole_weights_file_is_refused() {
    let whole = include_bytes!("weights.bin");
    let longer = [whole, &b"\n"[..]].concat();
    for bytes in [
        &b"<html>Log in</html>"[..],
        &whole[..whole.len() - 12],
        &longer,
    ] {
        assert!(!install(bytes));
    }
    assert!(install(whole));
}

#[test]
fn a_huge_paragraph_has_few_enough_features_for_their_sum_to_fit() {
    let words: String = (0..100_000)
        .map(|n| format!("word{} and ", n % 50))
        .collect();
    let two_lines = format!("a\n{words}z");
    let odd = ["[", "`", "é", "a\n", "a_B"].map(|piece| piece.repeat(100_000) + ".");
    let page = [&two_lines, &two_lines].into_iter().chain(&odd);
    let page: Vec<&str> = page.map(String::as_str).collect();
    // With empty embeddings every break stays open, so every paragraph is read closely.
    Page::read(&page, |_, features| {
        assert!(features.len() < 256);
        [0.0; WIDTH]
    });
    assert_eq!(decide(&page).len(), 7);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_gets_a_decision_for_each_paragraph_and_a_sure_first_start(
        paragraphs in prop::collection::vec("(\\PC|[\\[\\]:(#)* \n\ta-cA-C0_]|```){0,80}", 0..12),
    ) {
        let paragraphs: Vec<&str> = paragraphs.iter().map(String::as_str).collect();
        let decisions = decide(&paragraphs);
        prop_assert_eq!(decisions.len(), paragraphs.len());
        if let Some(&first) = decisions.first() {
            prop_assert_eq!(first, Decision { starts: true, doubtful: false });
        }
    }
}
