//! Loading a build from its URL, and fetching diffs on request.

use serde_json::json;

use super::{browser::blob, *};

const BUILD: &str = "https://example.org/job/app/812";
const GREEN_BUILD: &str = r#"{"number": 811, "result": "SUCCESS"}"#;
const LOG: &str = "src/all.c:2:5: error: use of undeclared identifier 'token_count'\n";

fn hash(number: usize) -> String {
    format!("c{number:e<39}")
}

/// A red build of twelve commits that all change one file, so that only diffs tell them apart.
fn red_build() -> Tab {
    let item = |number| json!({"commitId": hash(number), "comment": format!("Change {number}."), "affectedPaths": ["src/all.c"]});
    let build = json!({
        "number": 812, "result": "FAILURE", "actions": [{"remoteUrls": ["https://github.com/o/r"]}],
        "changeSet": {"items": (1..=12).map(item).collect::<Vec<_>>()},
    });
    let mut tab = fresh(&format!("src={BUILD}"));
    tab.serve(blob(build.to_string()));
    tab.serve(blob(GREEN_BUILD));
    assert_eq!(tab.fetching(), Some(&*format!("{BUILD}/consoleText")));
    tab.serve(blob(LOG));
    // The green build's log has expired.
    tab.answer(404, blob(""));
    tab
}

fn requested_commit(tab: &Tab) -> String {
    let commits = "https://api.github.com/repos/o/r/commits/";
    let id = tab.fetching().unwrap().strip_prefix(commits);
    id.unwrap().into()
}

fn serve_diff(tab: &mut Tab, added: &str) {
    let id = requested_commit(tab);
    let file = json!({"filename": "src/all.c", "status": "modified", "patch": format!("@@ -1 +1,2 @@\n a\n+{added}")});
    tab.serve(blob(
        json!({"sha": id, "commit": {"message": "Ignored"}, "files": [file]}).to_string(),
    ));
}

fn ask_for_diffs(tab: &mut Tab, subject: Option<&str>, host: &str) {
    let commit = subject.map(|subject| tab.row(subject).address.clone());
    tab.act(UrlAction::FetchDiffs(host.into(), commit));
}

#[test]
fn a_builds_log_that_was_removed_does_not_come_back_with_a_reload() {
    let mut tab = red_build();
    assert!(
        tab.location()
            .fragment
            .contains("logsrc=https://example.org/job/app/812&")
    );
    tab.act(FailureAction::Remove);
    tab.reload();
    tab.serve(blob(r#"{"number": 812, "result": "FAILURE", "changeSet": {"items": [{"commitId": "abc1234", "comment": "Fix"}]}}"#));
    tab.serve(blob(GREEN_BUILD));
    assert_eq!((tab.status(), tab.fetching()), ("1 of 1".into(), None));
}

#[test]
fn one_commits_diff_is_added_to_its_row_and_makes_no_new_file() {
    let mut tab = red_build();
    ask_for_diffs(&mut tab, Some("Change 7."), "other.example.org");
    assert_eq!(tab.fetching(), None);
    ask_for_diffs(&mut tab, Some("Change 7."), "api.github.com");
    serve_diff(&mut tab, "token_count++;");
    tab.filter("added:token_count");
    assert_eq!(tab.subjects(), ["Change 7."]);
    assert_eq!(tab.file_names(), ["app #812"]);
}

#[test]
fn the_top_suspects_diffs_change_the_ranking_and_a_refusal_keeps_those_that_came() {
    let mut tab = red_build();
    assert_eq!(tab.state.summary.diffs_to_fetch.as_ref().unwrap().count, 10);
    ask_for_diffs(&mut tab, None, "api.github.com");
    serve_diff(&mut tab, "other++;");
    let culprit = requested_commit(&tab);
    serve_diff(&mut tab, "token_count++;");
    tab.answer(429, blob(""));

    let chance = |row: &std::rc::Rc<protocol::Row>| row.suspect.as_ref().unwrap().chance;
    let likeliest = tab
        .rows()
        .into_iter()
        .max_by(|one, other| chance(one).total_cmp(&chance(other)));
    assert_eq!(likeliest.unwrap().address.to_string(), culprit);
    let refusal = &tab.state.urls.refused()[0].refusal;
    assert!(refusal.cause.contains("rate limit"));
    let (_, listing) = refusal.commands[0].line.split_once(" && ").unwrap();
    assert_eq!(listing.matches("eeee ").count(), 8);
}

#[test]
fn fetched_diffs_come_back_after_a_reload_and_go_with_their_file() {
    let mut tab = red_build();
    ask_for_diffs(&mut tab, Some("Change 7."), "api.github.com");
    serve_diff(&mut tab, "use(token_count);");
    let chance = |tab: &Tab| tab.row("Change 7.").suspect.clone().unwrap().chance;
    let mut later = tab.reopened(&["app #812", "app #812 log"]);
    assert!(later.state.summary.has_diffs);
    assert_eq!(chance(&later), chance(&tab));

    later.forget("app #812");
    assert_eq!(later.browser.0.blobs.borrow().len(), 1);
    later.undo();
    assert!(later.reopened(&["app #812"]).state.summary.has_diffs);
}
