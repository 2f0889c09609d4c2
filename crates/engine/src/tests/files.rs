//! Several files as one list.

use super::*;

#[test]
fn copies_of_a_commit_are_one_row_with_all_that_any_of_them_says() {
    let full = git_log(&[("abcdef12", 1, "Fix the thing\n\nAt length.")]);
    let mut engine = engine(&[
        ("short", "abcdef1 Fix the thing\n\nsrc/thing.c\n"),
        ("full", &full),
    ]);
    let json: serde_json::Value = exported(&mut engine, Style::Jsonl).parse().unwrap();
    assert_eq!(json["id"], "abcdef1200000000000000000000000000000000");
    assert_eq!(json["message"], "Fix the thing\n\nAt length.");
    assert_eq!(json["sources"], serde_json::json!(["short", "full"]));
    assert_eq!(json["paths"], serde_json::json!(["src/thing.c"]));
    engine.library.arrange(&[SourceId::new(0)]);
    engine.settle();
    assert_eq!(
        rows(&mut engine, query(""))[0].address.to_string(),
        "abcdef1"
    );
}

#[test]
fn a_short_hash_that_starts_two_full_ones_stays_apart() {
    let full = git_log(&[("abcdef12", 1, "One"), ("abcdef13", 2, "Two")]);
    assert_eq!(
        subjects(
            &mut engine(&[("full", &full), ("short", "abcdef1 One\n")]),
            ""
        ),
        ["Two", "One", "One"]
    );
}

#[test]
fn equal_revision_numbers_match_only_if_the_subjects_agree() {
    let log = |entries: &[(u32, &str)]| {
        let entry = |(revision, message): &(u32, &str)| {
            format!("<logentry revision=\"{revision}\"><msg>{message}</msg></logentry>")
        };
        format!(
            "<log>{}</log>",
            entries.iter().map(entry).collect::<String>()
        )
    };
    let mut engine = engine(&[
        ("a", &log(&[(39, "Fix"), (40, "Add")])),
        ("b", &log(&[(39, "Fix"), (40, "Drop"), (391, "Fix")])),
    ]);
    assert_eq!(subjects(&mut engine, ""), ["Fix", "Add", "Drop", "Fix"]);
}

#[test]
fn builds_are_compared_by_id_or_else_by_text() {
    let green = git_log(&[
        ("a1", 1, "[A] First change"),
        ("a2", 2, "[B] Second change"),
    ]);
    let red = git_log(&[
        ("a2", 2, "[B] Second change"),
        ("a3", 3, "[C] Third change"),
    ]);
    let mut engine = engine(&[("green", &green), ("red", &red)]);
    assert_eq!(subjects(&mut engine, "only:red"), ["Third change"]);
    assert_eq!(
        subjects(&mut engine, "file:red file:green"),
        ["Second change"]
    );
    add(
        &mut engine,
        "page",
        "Changes\n\n[C] Third change\n\n[D] Fourth change",
    );
    assert_eq!(
        subjects(&mut engine, "only:red OR only:page"),
        ["Fourth change"]
    );
    assert_eq!(subjects(&mut engine, "is:duplicate"), ["Third change"]);
}

#[test]
fn reverts_pair_across_files_that_run_either_way_and_time_runs_one_way() {
    let newer = git_log(&[
        ("b1", 8, "Revert \"[A] Try a thing\""),
        ("b2", 9, "[B] Later"),
    ]);
    let older = git_log(&[("a2", 2, "[A] Try a thing"), ("a1", 1, "[B] Earlier")]);
    let mut engine = engine(&[("older", &older), ("newer", &newer)]);
    assert_eq!(subjects(&mut engine, "is:reverted"), ["Try a thing"]);
    let lines = [
        "# older (2)",
        "# Saturday 1 May 2021 (1)",
        "Earlier",
        "# Sunday 2 May 2021 (1)",
        "Try a thing",
        "# newer (2)",
        "# Saturday 8 May 2021 (1)",
        "Revert \"Try a thing\"",
        "# Sunday 9 May 2021 (1)",
        "Later",
    ];
    assert_eq!(outline(&mut engine, query("")), lines);
    let arcs: Vec<_> = look(&mut engine, query(""), Target::Top)
        .1
        .items
        .iter()
        .map(|item| item.lanes[0])
        .collect();
    assert_eq!(
        arcs,
        [
            None,
            None,
            None,
            None,
            Some(Arc::Starts),
            Some(Arc::Passes),
            Some(Arc::Passes),
            Some(Arc::Ends),
            None,
            None
        ]
    );
}

#[test]
fn reverts_pair_within_and_across_the_builds_of_a_jenkins_job() {
    let build = |items: &[(u8, &str)]| {
        let item = |&(time, comment): &(u8, &str)| serde_json::json!({ "commitId": format!("{time:a<40}"), "timestamp": 1_600_000_000_000 + u64::from(time) * 1000, "comment": comment });
        serde_json::json!({ "changeSet": { "items": items.iter().map(item).collect::<Vec<_>>() } })
    };
    let builds = [
        build(&[
            (3, "Add two"),
            (4, "Revert \"Add two\""),
            (5, "Revert \"Add one\""),
        ]),
        build(&[(1, "Add one"), (2, "Other")]),
    ];
    let mut engine = engine(&[("job", &serde_json::json!({ "builds": builds }).to_string())]);
    assert_eq!(subjects(&mut engine, "is:reverted"), ["Add two", "Add one"]);
}

#[test]
fn a_bad_or_repeated_file_changes_nothing_and_a_namesake_is_numbered() {
    let mut engine = engine(&[("page", PAGE)]);
    assert_eq!(
        add(&mut engine, "picture", b"\x89PNG\r\n\x1a\n\0\0").notices[0].place(),
        "picture"
    );
    assert_eq!(
        add(&mut engine, "page", PAGE).notices[0].to_string(),
        "page: It is already loaded."
    );
    add(&mut engine, "page", "Changes\n\n[Other] Change");
    let names: Vec<_> = engine
        .sources()
        .iter()
        .map(|source| source.name.as_str())
        .collect();
    assert_eq!(names, ["page", "page (2)"]);
    assert_eq!(subjects(&mut engine, "").len(), 4);
}

#[test]
fn a_file_can_be_searched_as_it_arrives_and_is_gone_if_cancelled() {
    let commits: Vec<_> = (0..6000)
        .map(|number| (format!("{number:07x}f"), format!("Change {number}")))
        .collect();
    let log = git_log(
        &commits
            .iter()
            .map(|(id, message)| (id.as_str(), 1, message.as_str()))
            .collect::<Vec<_>>(),
    );
    let mut engine = engine(&[("page", PAGE)]);
    let (file, size) = (Incoming::named("log"), log.len() as u64);
    let mut load = engine.library.begin(file, size, Provenance::Outside);
    engine
        .library
        .feed(&mut load, &log.as_bytes()[..log.len() / 2])
        .unwrap();
    assert!(engine.show_progress());
    assert_eq!(subjects(&mut engine, "5999"), ["Change «5999»"]);
    engine
        .library
        .finish(load, Err(Problem::error("Cancelled.").into()));
    assert_eq!(subjects(&mut engine, "").len(), 3);
}

#[test]
fn a_commit_in_two_files_is_the_same_whichever_is_loaded_first() {
    let entry = |author: &str, paths: &str| {
        format!(
            "commit {:0<40}\nAuthor: {author} <a@example.org>\nDate:   2021-05-01 12:00:00 +0000\n\n    Fix it\n\n{paths}",
            "abc"
        )
    };
    let with_stat = entry(
        "aauthor",
        " .../deep/thing.c | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n",
    );
    let with_names = entry("A. Author", "M\tsrc/very/deep/thing.c\n");
    let mut files = [("stat", &*with_stat), ("names", &*with_names)];
    for _ in 0..2 {
        let json: serde_json::Value = exported(&mut engine(&files), Style::Jsonl).parse().unwrap();
        assert_eq!(json["author"], "A. Author");
        assert_eq!(json["paths"], serde_json::json!(["src/very/deep/thing.c"]));
        files.reverse();
    }
}

#[test]
fn a_longer_id_finds_a_commit_that_is_listed_short() {
    let mut engine = engine(&[("log", "abc1234 Fix it\nabc1299 Break it\n")]);
    assert_eq!(subjects(&mut engine, "id:abc1234de"), ["Fix it"]);
    assert_eq!(subjects(&mut engine, "id:abc12"), ["Fix it", "Break it"]);
}
