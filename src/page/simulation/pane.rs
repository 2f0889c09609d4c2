//! Which files the side pane opens.

use protocol::{ChangedFile, FileOf};

use super::{browser::blob, *};

/// Two commits, each of which adds `use_a` to `a.c`, and so on to `e.c`.
fn wide_tab() -> Tab {
    let file = |name| {
        format!(
            "diff --git a/{name}.c b/{name}.c\n--- a/{name}.c\n+++ b/{name}.c\n@@ -1 +1,2 @@\n x\n+use_{name}\n"
        )
    };
    let commit = |(id, subject): (&str, &str)| {
        let (id, files) = (id.repeat(20), String::from_iter(('a'..='e').map(file)));
        format!(
            "commit {id}\nAuthor: A <a@example.org>\nDate:   Mon Mar 2 10:00:00 2026 +0000\n\n    {subject}\n\n{files}\n"
        )
    };
    let mut tab = fresh("");
    tab.act(LayoutAction::Resize(Width::Wide));
    tab.add_blob(
        "log.txt",
        blob([("b2", "Second"), ("a1", "First")].map(commit).concat()),
    );
    tab
}

fn open_files(tab: &Tab) -> Vec<&ChangedFile> {
    let body = tab.state.list.window().pane.as_ref().unwrap().body.as_ref();
    let files = body.unwrap().changed_files.iter();
    files.filter(|file| file.window.is_some()).collect()
}

fn open_paths(tab: &Tab) -> Vec<&str> {
    Vec::from_iter(open_files(tab).iter().map(|file| &file.change.path[..]))
}

fn file_of(tab: &Tab, subject: &str, path: &str) -> FileOf {
    let (commit, path) = (tab.row(subject).address.clone(), path.into());
    FileOf { commit, path }
}

#[test]
fn a_search_of_diffs_opens_only_the_files_that_match() {
    let mut tab = wide_tab();
    assert_eq!(open_paths(&tab), ["a.c", "b.c", "c.c"]);
    let file = file_of(&tab, "Second", "a.c");
    tab.act(LayoutAction::PaneDiff(DiffAction::Toggle(file)));
    assert_eq!(open_paths(&tab), ["b.c", "c.c"]);
    tab.filter("diff:use_e OR added:use_b");
    assert_eq!(open_paths(&tab), ["b.c", "e.c"]);
    tab.filter("Second OR diff:absent");
    assert_eq!(open_paths(&tab), ["a.c", "b.c", "c.c"]);
}

#[test]
fn a_line_that_is_asked_for_in_the_list_is_shown_in_the_pane() {
    let mut tab = wide_tab();
    tab.act(DiffAction::Show(file_of(&tab, "First", "d.c"), Some(2)));
    let pane = tab.state.list.window().pane.as_ref().unwrap();
    assert_eq!(pane.address, tab.row("First").address);
    assert_eq!(open_paths(&tab), ["d.c"]);
    assert_eq!(
        open_files(&tab)[0].window.as_ref().unwrap().pointed_at,
        Some(2)
    );
    assert_eq!(tab.row("First").body, None);
}
