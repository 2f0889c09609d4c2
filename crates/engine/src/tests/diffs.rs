//! Diffs from loading to searching and saving.

use protocol::{FileOf, OpenFile, Pointer};

use super::*;

/// A commit of `git log -p` that changes `src/a.c` by these lines.
fn commit(id: &str, message: &str, lines: &str) -> String {
    let count = |other: char| {
        lines
            .lines()
            .filter(|line| !line.starts_with(other))
            .count()
    };
    format!(
        "{}diff --git a/src/a.c b/src/a.c\n--- a/src/a.c\n+++ b/src/a.c\n@@ -10,{} +10,{} @@ main()\n{lines}\n\n",
        git_log(&[(id, 1, message)]),
        count('+'),
        count('-'),
    )
}

fn log() -> String {
    commit(
        "a3",
        "Rename",
        " context_only();\n-foldLoad(node);\n+foldStore(node);",
    ) + &commit("a2", "Add", "+\tif (isLoad)  foldLoad(ÉCRAN);")
        + &commit("a1", "Comment", "--- src/a.c is new\n+done();")
}

#[test]
fn diff_terms_look_only_at_changed_lines() {
    let engine = &mut engine(&[("log", &log())]);
    for (filter, found) in [
        ("diff:FOLDLOAD", &["Rename", "Add"][..]),
        ("added:foldload", &["Add"]),
        ("removed:foldload", &["Rename"]),
        ("-diff:foldload", &["Comment"]),
        ("diff:écran", &["Add"]),
        ("diff:\"(isload) foldload\"", &["Add"]),
        (r"diff:/^fold(store|x)\(/", &["Rename"]),
        ("diff:a.c", &["Comment"]),
        ("diff:context_only OR diff:main", &[]),
        (r"diff:/;\s+foldstore/", &[]),
        ("foldload", &[]),
    ] {
        assert_eq!(subjects(engine, filter), found, "{filter}");
    }
}

#[test]
fn plain_words_that_only_diffs_hold_get_a_hint() {
    let engine = &mut engine(&[("log", &log())]);
    let mut hint = |filter| {
        summary_of(engine, filter)
            .guesses
            .pop()
            .map(|guess| guess.query)
    };
    assert_eq!(
        hint("-rename (foldLoad OR \"x y\")").as_deref(),
        Some("-rename (diff:foldLoad OR diff:\"x y\")")
    );
    assert_eq!(hint("nowhere"), None);
    assert_eq!(hint("foldStore -rename"), None);
    assert_eq!(hint("add"), None);
}

#[test]
fn a_commit_in_two_files_keeps_its_diff_whichever_comes_first() {
    let (with, without) = (log(), git_log(&[("a2", 1, "Add\n\nA fuller message.")]));
    for files in [
        [("a", &*with), ("b", &*without)],
        [("b", &*without), ("a", &*with)],
    ] {
        assert_eq!(subjects(&mut engine(&files), "diff:isLoad fuller"), ["Add"]);
    }
}

#[test]
fn a_saved_file_holds_diffs_only_by_choice() {
    let first = &mut engine(&[("log", &log())]);
    let files = [
        saved_file(first, saved::Purpose::File),
        saved_file(first, saved::Purpose::FileWithDiffs),
    ];
    for (bytes, found) in files.iter().zip([0, 2]) {
        let second = &mut Engine::default();
        add(second, "saved", bytes);
        assert_eq!(subjects(second, "diff:foldLoad").len(), found);
    }
}

#[test]
fn json_lines_give_the_size() {
    let mut out = Vec::new();
    engine(&[("log", &log())])
        .export_as_given(Style::Jsonl, false, &mut out)
        .unwrap();
    let second: serde_json::Value =
        serde_json::from_str(str::from_utf8(&out).unwrap().lines().nth(1).unwrap()).unwrap();
    assert_eq!([&second["lines_added"], &second["lines_removed"]], [1, 0]);
}

#[test]
fn an_open_file_has_the_rows_around_the_line_that_is_pointed_out() {
    let lines: Vec<_> = (10..2010)
        .map(|number| format!("+line({number});"))
        .collect();
    let engine = &mut engine(&[("log", &commit("a1", "Long", &lines.join("\n")))]);
    let closed = rows(engine, query("diff:(1500)")).remove(0);
    let found = closed.matching_change.unwrap();
    assert_eq!(
        (found.number, &*text(&found.spans)),
        (Some(1500), "line«(1500)»;")
    );
    let showing = Showing {
        view: all_open(),
        open_files: vec![OpenFile {
            file: FileOf {
                commit: closed.address,
                path: found.path,
            },
            pointer: Some(Pointer::Line(812)),
            top: None,
        }],
        ..Showing::default()
    };
    let body = first_body(engine, showing);
    let window = body.changed_files[0].window.as_ref().unwrap();
    let row = &window.rows[(window.pointed_at.unwrap() - window.start) as usize];
    assert_eq!((row.new, &*row.runs[0].text), (Some(812), "line(812);"));
    assert_eq!(
        (window.length, window.rows.len(), body.paths.len()),
        (2001, 240, 0)
    );
}

#[test]
fn a_link_holds_no_diffs_and_gives_way_to_the_file_itself() {
    let data = engine(&[("log", &log())]).link_data(10_000).unwrap();
    let engine = &mut Engine::default();
    add(engine, "Link", saved::from_link_data(&data).unwrap());
    let summary = summary_of(engine, "diff:foldLoad");
    assert!(summary.caveat.unwrap().contains("No loaded file has diffs"));
    add(engine, "log", log());
    assert_eq!(
        (
            subjects(engine, "diff:foldLoad").len(),
            engine.sources().len()
        ),
        (2, 1)
    );
}

#[test]
fn past_the_memory_limit_diffs_are_left_out_and_commits_stay() {
    let room = engine(&[("log", &log())]).library.store.diff_bytes() / 2;
    let engine = &mut Engine::default();
    let library = &mut engine.library;
    let mut load = library.begin(Incoming::named("log"), 0, Provenance::Outside);
    load.limit_diffs_to(room);
    let reading = library.feed(&mut load, log().as_bytes());
    let loaded = library.finish(load, reading);
    engine.settle();
    assert!(format!("{:?}", loaded.notices).contains("without its last 2 diffs"));
    assert_eq!(subjects(engine, "path:a.c"), ["Rename", "Add", "Comment"]);
    assert_eq!(subjects(engine, "diff:("), ["Rename"]);
}
