//! A large list reopens from the cache, which nothing else depends on.

use super::{
    browser::{blob, bytes},
    files::*,
    *,
};

const STATUS: &str = "2001 of 2001";

/// A tab with a list that is large enough to be cached. Its newest commit reverts its oldest.
fn tab_with_long_list() -> Tab {
    let line = |number: u32| {
        format!(
            "{number:04x}abcf Change {number}{}\n",
            " of the code".repeat(50)
        )
    };
    let revert = "b000000f Revert 0000abcf\n".to_owned();
    let lines = [revert].into_iter().chain((0..2000).rev().map(line));
    let mut tab = fresh("");
    tab.add_blob("long.txt", blob(lines.collect::<String>()));
    tab
}

fn has_cache(tab: &Tab) -> bool {
    let blobs = tab.browser.0.blobs.borrow();
    blobs.keys().any(|key| key.starts_with("cache/"))
}

/// After this, only the cache can give the list.
fn spoil_the_original(tab: &Tab) {
    let mut blobs = tab.browser.0.blobs.borrow_mut();
    let originals = blobs
        .iter_mut()
        .filter(|(key, _)| !key.starts_with("cache/"));
    originals.for_each(|(_, original)| *original = blob([0; 100]));
}

#[test]
fn a_reload_and_a_recent_file_come_from_the_cache_with_their_relations() {
    let mut tab = tab_with_long_list();
    tab.filter("is:reverted");
    assert_eq!(tab.status(), "1 of 2001");
    tab.filter("");
    let rows = tab.rows();
    spoil_the_original(&tab);
    tab.reload();
    assert_eq!(tab.status(), STATUS);
    assert_eq!(tab.rows()[..20], rows[..20]);
    let mut later = tab.reopened(&["long.txt"]);
    later.filter("is:reverted");
    assert_eq!(later.status(), "1 of 2001");
}

#[test]
fn a_small_list_is_not_cached() {
    assert!(!has_cache(&tab_with(&[LOG])));
}

#[test]
fn another_builds_cache_is_passed_over() {
    let mut tab = tab_with_long_list();
    tab.browser.0.build.set("second");
    tab.reload();
    spoil_the_original(&tab);
    tab.reload();
    assert_eq!(tab.status(), STATUS, "it has made a cache of its own");
    tab.browser.0.build.set("third");
    tab.reload();
    assert_eq!(tab.status(), "0 of 0");
}

#[test]
fn a_damaged_cache_is_passed_over_in_silence_and_then_replaced() {
    for key in ["cache/contents", "cache/pieces"] {
        let mut tab = tab_with_long_list();
        let rows = tab.rows();
        let mut damaged = bytes(&tab.browser.0.blobs.borrow()[key]).to_vec();
        damaged[30] ^= 1;
        tab.browser
            .0
            .blobs
            .borrow_mut()
            .insert(key.into(), blob(damaged));
        tab.reload();
        assert_eq!(
            (&tab.rows()[..20], tab.notices()),
            (&rows[..20], vec![]),
            "{key}"
        );
        spoil_the_original(&tab);
        tab.reload();
        assert_eq!(tab.status(), STATUS, "{key}");
    }
}

#[test]
fn marks_are_those_of_now_and_not_of_when_the_cache_was_made() {
    let mut tab = tab_with_long_list();
    tab.mark("Change 1999", MarkEdit::Star(true));
    tab.browser.0.build.set("second");
    tab.reload();
    tab.mark("Change 1999", MarkEdit::Star(false));
    tab.mark("Change 1998", MarkEdit::Star(true));
    spoil_the_original(&tab);
    tab.reload();
    tab.filter("is:starred");
    assert_eq!(tab.status(), "1 of 2001");
    assert!(tab.row("Change 1998").mark.starred);
}

#[test]
fn a_correction_is_never_cached_and_applies_to_what_was() {
    let mut tab = tab_with_long_list();
    tab.add(&[MONDAY]);
    tab.filter("file:monday.txt");
    let plain = tab.location().fragment.clone();
    tab.join("Add a test");
    for build in ["", "second", "second"] {
        tab.browser.0.build.set(build);
        tab.reload();
        assert_eq!(tab.status(), "4 of 2005");
    }
    assert_eq!(tab.browser.open(&plain).status(), "5 of 2006");
}

#[test]
fn a_second_file_can_be_added_and_the_cached_one_removed() {
    let mut tab = tab_with_long_list();
    tab.reload();
    tab.add(&[LOG]);
    tab.remove("long.txt");
    assert_eq!(tab.status(), "3 of 3");
    tab.go(-1);
    assert_eq!(tab.status(), "2004 of 2004");
}

#[test]
fn forgetting_a_file_leaves_none_of_its_text_in_storage() {
    let mut tab = tab_with_long_list();
    assert!(has_cache(&tab));
    tab.forget("long.txt");
    assert!(tab.browser.0.blobs.borrow().is_empty());
    tab.filter("change");
    assert!(tab.browser.0.blobs.borrow().is_empty());
}

#[test]
fn the_cache_makes_room_for_a_file() {
    let tab = tab_with_long_list();
    tab.browser.0.most_blobs.set(Some(3));
    let mut other = tab.browser.open("");
    other.add(&[LOG]);
    assert_eq!((other.notices(), has_cache(&other)), (vec![], false));
    let both = tab.reopened(&["long.txt", "log.txt"]);
    assert_eq!(
        (both.status(), both.notices()),
        ("2004 of 2004".into(), vec![])
    );
}
