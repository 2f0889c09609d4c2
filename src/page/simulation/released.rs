//! Links, saved files and browser storage that each release wrote.

use std::{collections::BTreeMap, fs};

use model::{BisectRole, Outcome};
use serde::Deserialize;
use session::Table;
use testing::outside;

use super::{browser::blob, *};

#[derive(Deserialize)]
struct Sample {
    fragment: String,
    #[serde(default)]
    needs_storage: bool,
    /// The status for each filter. An empty one stands for the link's own.
    shows: BTreeMap<String, String>,
}

const FIRST: &str = "c914387";
const SECOND: &str = "d0da0e5";

fn read(release: &str, name: &str) -> Vec<u8> {
    fs::read(outside(&format!("released/{release}/{name}"))).unwrap()
}

fn links(release: &str) -> BTreeMap<String, Sample> {
    serde_json::from_slice(&read(release, "links.json")).unwrap()
}

fn used_browser(release: &str) -> Browser {
    let tables: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_slice(&read(release, "storage.json")).unwrap();
    let browser = Browser::default();
    for table in Table::ALL {
        for (key, value) in tables[table.name()].clone() {
            match table {
                Table::Blobs => _ = browser.0.blobs.borrow_mut().insert(key, blob(value)),
                _ => _ = browser.0.records.borrow_mut().insert((table, key), value),
            }
        }
    }
    browser
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn each_link_shows_what_it_did_whatever_was_opened_before() {
    [FIRST, SECOND].into_iter().for_each(check_links);
}

fn check_links(release: &str) {
    let links = links(release);
    for earlier in links.values() {
        for (name, sample) in &links {
            let browser = if sample.needs_storage {
                used_browser(release)
            } else {
                Browser::default()
            };
            browser.open(&earlier.fragment);
            let mut tab = browser.open(&sample.fragment);
            for (query, status) in &sample.shows {
                if !query.is_empty() {
                    tab.filter(query);
                }
                assert_eq!(tab.status() + " commits", *status, "{name}: {query}");
            }
        }
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn the_saved_file_and_the_storage_have_their_marks_and_a_join_that_can_be_undone() {
    let from_file = restored(blob(read(FIRST, "view.changeline")));
    assert_eq!(from_file.status(), "6 of 18");
    let mut from_storage = used_browser(FIRST).open("");
    from_storage.open_kept("2021-05.txt");
    from_storage.open_kept("follow-ups.txt");
    for mut tab in [from_file, from_storage] {
        tab.filter("is:starred OR is:reviewed");
        assert_eq!(tab.status(), "2 of 18");
        assert_eq!(tab.row("Move code sinking").mark.note, "please look");
        tab.act(SettingAction::UndoCorrection);
        assert_eq!(tab.status(), "2 of 19");
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn a_star_on_the_real_page_is_on_no_row_of_the_excerpt() {
    let mut tab = fresh("");
    tab.add_blob(
        "2021-05.txt",
        blob(fs::read(outside("changes-pages/2021-05.txt")).unwrap()),
    );
    tab.mark("restrict matching", MarkEdit::Star(true));
    tab.follow(&links(FIRST)["an excerpt"].fragment);
    assert_eq!((tab.status(), tab.starred()), ("2 of 2".into(), vec![]));
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn a_ranking_opens_with_its_bisection_and_a_stored_tick_rules_nothing_out() {
    let links = links(SECOND);
    let from_file = restored(blob(read(SECOND, "view.changeline")));
    assert!(from_file.state.summary.has_diffs);
    let from_link = fresh(&links["the same with marks and the failure's lines"].fragment);
    assert!(
        from_link.state.failure.lines()[0]
            .text
            .starts_with("FAIL: kiln")
    );
    let from_storage = used_browser(SECOND).open(&links["the view alone"].fragment);
    for mut tab in [from_file, from_link, from_storage] {
        assert_eq!((tab.status(), tab.ruled_out()), ("20 of 22".into(), vec![]));
        let top = tab.rows()[0].suspect.clone().unwrap();
        assert_eq!(top.bisect, Some(BisectRole::Built(Outcome::Bad)));
        tab.filter("is:reviewed OR note:suspect");
        assert_eq!(tab.status(), "2 of 22");
    }
}
