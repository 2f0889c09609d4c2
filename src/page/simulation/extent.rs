//! An incomplete list always says so, and a sender's work is never shown as the reader's own.

use model::{
    Decision, Outcome, Style,
    remote::{Head, Response},
};
use protocol::{Destination, Extent};
use serde_json::json;

use super::{browser::blob, files::*, tab::fragment, *};
use crate::share::best;

fn exported(tab: &mut Tab, style: Style) -> String {
    tab.copied(ExportAction::Matches(style, Destination::Clipboard))
}

/// The first page of a branch's commits arrives, and the second is refused.
fn cut_list() -> Tab {
    let mut tab = fresh("src=https://github.com/o/r/commits/main");
    tab.act(LinkAction::ApproveHost("api.github.com".into()));
    let url = tab.fetching().unwrap().to_owned();
    let commit =
        |id: &str| json!({"sha": id.repeat(20), "commit": {"message": format!("Change {id}")}});
    let headers = vec![("link".into(), format!("<{url}&page=2>; rel=\"next\""))];
    let head = Head {
        status: 200,
        headers,
    };
    let body = blob(json!([commit("b2"), commit("a1")]).to_string());
    tab.act(UrlAction::Fetched(url, Ok(Response { head, body })));
    tab.answer(500, blob(""));
    tab
}

#[test]
fn a_cut_list_is_incomplete_in_recent_in_links_in_saved_files_and_in_exports() {
    const CAUSE: &str = "This list is incomplete: it has only the newest 2 commits, and lacks the older ones. \
        A later page couldn't be loaded.";
    let mut tab = cut_list();
    let from_file = restored(tab.save(false));
    let name = tab.file_names()[0].to_owned();
    for mut tab in [
        tab.reopened(&[&name]),
        fresh(&tab.share(ALL)),
        from_file,
        tab,
    ] {
        assert_eq!(tab.state.summary.files[0].gap.clone().unwrap().cause, CAUSE);
        assert_eq!(tab.state.kept[0].extent, Extent::Incomplete);
        assert!(exported(&mut tab, Style::Notes).starts_with(&format!("_{CAUSE}_\n\n")));
    }
}

#[test]
fn recent_labels_an_excerpt_even_of_a_cut_list() {
    let label = |mut sender: Tab, query| {
        sender.filter(query);
        let kept = fresh(&sender.share(EXCERPT)).state.kept[0].clone();
        kept.extent.count(kept.commits)
    };
    assert_eq!(label(tab_with(&[MONDAY]), "[X86]"), "2 commits, excerpt");
    assert_eq!(label(cut_list(), "b2"), "1 commit, incomplete excerpt");
}

#[test]
fn a_bisection_of_a_cut_list_claims_no_more_than_it_has_shown() {
    let mut tab = cut_list();
    tab.add(&[failures::SOCKET_LOG]);
    let older = tab.row("a1").address.clone();
    tab.act(FailureAction::decide(Decision::Record(older, Outcome::Bad)));
    let verdict = tab.state.summary.verdict.clone().unwrap();
    assert_eq!(
        verdict.caveat.unwrap(),
        "The culprit may be a commit that the list lacks."
    );
    assert_eq!(
        verdict.bisection.unwrap().command.unwrap(),
        format!("git checkout {}~", "a1".repeat(20))
    );
}

#[test]
fn an_excerpt_of_an_excerpt_names_both_filters() {
    let mut tab = tab_with(&[MONDAY]);
    for query in ["-[docs]", "[X86]"] {
        tab.filter(query);
        tab = fresh(&tab.share(EXCERPT));
    }
    let (excerpt, rows) = &tab.state.summary.excerpts[0];
    assert_eq!(
        excerpt.describe(*rows),
        "This is an excerpt: only the 2 commits that matched “-[docs]” and then “[X86]”, out of 5."
    );
    assert_eq!(tab.state.kept[0].extent, Extent::Excerpt);
}

#[test]
fn share_starts_with_a_link_that_shows_the_senders_rows() {
    let mut tab = tab_with(&[PATCHES]);
    tab.mark("Raise", MarkEdit::Star(true));
    for (query, title) in [
        ("diff:timeout", EXCERPT),
        ("is:starred", EXCERPT),
        ("diff:int", ALL),
        ("Raise", ALL),
    ] {
        tab.filter(query);
        let candidates = tab.candidates(false);
        let first = &candidates[best(&candidates)];
        assert_eq!(first.title, title);
        assert_eq!(fresh(&fragment(first)).subjects(), tab.subjects());
    }
    tab.filter("diff:timeout");
    let difference = tab.candidate(ALL, false).difference.unwrap();
    assert!(difference.starts_with("The filter searches diffs, which no link holds."));
}

#[test]
fn exports_give_a_senders_marks_as_the_senders_and_the_date_that_the_page_shows() {
    let mut sender = tab_with(&[PATCHES]);
    sender.mark("Raise", MarkEdit::Star(true));
    sender.mark("Raise", MarkEdit::note("", "look"));
    sender.filter("Raise");
    let mut tab = fresh(&sender.share(ALL));
    assert_eq!(
        exported(&mut tab, Style::Text),
        "f6f6f6f6f6  2026-03-09  [net] Raise the limit  (F. Author)  [starred by the sender]  Sender's note: look\n"
    );
    assert!(exported(&mut tab, Style::Markdown).ends_with("\n  - Sender's note: look\n"));
    let row: serde_json::Value = serde_json::from_str(&exported(&mut tab, Style::Jsonl)).unwrap();
    assert_eq!(row["is"], json!([]));
    assert_eq!(row["note"], json!(null));
    assert_eq!(
        row["sender"],
        json!({"starred": true, "reviewed": false, "note": "look"})
    );
    let table = exported(&mut tab, Style::Csv);
    assert!(
        table.contains("f6\",\"2026-03-09T10:00:00Z\",\"F. Author\""),
        "{table}"
    );
    assert!(
        table.ends_with("\"2026-03-06T10:00:00Z\",\"starred\",\"look\"\n"),
        "{table}"
    );

    let mut reader = fresh("");
    reader.add_blob("table.csv", blob(table));
    let row = exported(&mut reader, Style::Jsonl);
    assert!(
        row.contains(r#""date":"2026-03-06T10:00:00Z""#)
            && row.contains(r#""landed":"2026-03-09T10:00:00Z""#)
    );
}
