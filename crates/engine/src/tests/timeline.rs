//! Time, landmarks and paths.

use protocol::ListOptions;

use super::*;

/// Newest first: a subject, the days of May 2021 on which it was written and landed, a decoration, a path.
const HISTORY: [(&str, u8, u8, &str, &str); 5] = [
    ("Five", 20, 20, " (HEAD -> main)", "README.md"),
    ("Four", 2, 11, " (tag: v1.1)", "README"),
    ("Three", 10, 10, "", "lib/x86/Regs.td"),
    ("Two", 3, 3, " (tag: v1.0)", "lib/x86/Lower.cpp"),
    ("One", 3, 3, "", "lib/Main.cpp"),
];

fn history() -> Engine {
    let entry = |(number, (subject, written, landed, names, path)): (
        usize,
        (&str, u8, u8, &str, &str),
    )| {
        format!(
            "commit a{number:0<39}{names}\nAuthor:     A <a@example.org>\nAuthorDate: 2021-05-{written:02} 12:00:00 +0000\n\
            Commit:     A <a@example.org>\nCommitDate: 2021-05-{landed:02} 23:00:00 +0000\n\n    {subject}\n\nM\t{path}\n\n"
        )
    };
    engine(&[(
        "log",
        &HISTORY
            .into_iter()
            .enumerate()
            .map(entry)
            .collect::<String>(),
    )])
}

#[test]
fn days_are_those_of_landing_and_landmarks_stand_among_them() {
    assert_eq!(
        outline(&mut history(), query("")),
        [
            "# Thursday 20 May 2021 (1)",
            "◆ main (0)",
            "Five",
            "# Tuesday 11 May 2021 (1)",
            "◆ v1.1 (2)",
            "Four",
            "# Monday 10 May 2021 (1)",
            "Three",
            "# Monday 3 May 2021 (2)",
            "◆ v1.0 (2)",
            "Two",
            "One"
        ]
    );
}

#[test]
fn since_and_until_go_by_landing_and_after_and_before_by_writing() {
    let engine = &mut history();
    assert_eq!(
        subjects(engine, "since:2021-05-10 until:2021-05-11"),
        ["Four", "Three"]
    );
    assert_eq!(subjects(engine, "after:2021-05-10"), ["Five", "Three"]);
    assert_eq!(subjects(engine, "until:7d").len(), 5);
    assert_eq!(subjects(engine, "since:7d"), [""; 0]);
}

#[test]
fn a_range_leaves_out_its_older_end_whichever_is_named_first() {
    let engine = &mut history();
    for range in ["range:v1.0..v1.1", "range:v1.1..v1.0", "range:v1.1"] {
        assert_eq!(subjects(engine, range), ["Four", "Three"], "{range}");
    }
    assert_eq!(subjects(engine, "range:v1.1.."), ["Five"]);
    assert_eq!(subjects(engine, "range:..v1.0"), ["Two", "One"]);
}

#[test]
fn a_saved_file_keeps_landing_dates_and_landmarks() {
    let mut original = history();
    let expected = outline(&mut original, query(""));
    let data = original.link_data(COMFORTABLE_LENGTH).unwrap();
    assert_eq!(
        outline(&mut super::sharing::open_data(&data), query("")),
        expected
    );
}

#[test]
fn each_value_in_the_tree_of_paths_finds_its_count() {
    let engine = &mut history();
    let mut showing = Showing::default();
    showing.lists[2] = ListOptions {
        open: vec![("lib/".into(), 0), ("lib/x86/".into(), 0)],
        ..ListOptions::default()
    };
    engine.show(showing);
    let Step::Done(Some(summary), _) = engine.step(|| true) else {
        panic!("no summary came")
    };
    let (mut pending, mut listed) = (summary.lists[2].values.clone(), Vec::new());
    while let Some(value) = pending.pop() {
        let term = protocol::List::Paths.term(&value.name).to_string();
        let count = value.count.unwrap();
        assert_eq!(subjects(engine, &term).len(), count, "{term}");
        listed.push(format!("{} {count}", value.name));
        pending.extend(value.inside.into_iter().flat_map(|inside| inside.values));
    }
    listed.sort();
    assert_eq!(
        listed,
        [
            "README 1",
            "README.md 1",
            "lib/ 3",
            "lib/Main.cpp 1",
            "lib/x86/ 2",
            "lib/x86/Lower.cpp 1",
            "lib/x86/Regs.td 1"
        ]
    );
}

#[test]
fn a_query_that_finds_nothing_is_offered_the_one_that_was_meant() {
    let mut engine = history();
    add(
        &mut engine,
        "more",
        git_log(&[("b1", 1, "Keep bits [31:0] alone")]),
    );
    assert_eq!(subjects(&mut engine, "path:*.td"), ["Three"]);
    for (typed, meant) in [
        ("[31:0]", "\"[31:0]\""),
        ("path:Regs,Main", "path:Regs OR path:Main"),
        ("Lower.cpp", "path:Lower.cpp"),
    ] {
        let summary = summary_of(&mut engine, typed);
        assert_eq!(summary.guesses[0].query, meant);
    }
}

#[test]
fn a_commit_that_is_filtered_out_leaves_its_nearest_neighbour_in_its_place() {
    let engine = &mut history();
    let two = rows(engine, query("two")).remove(0).address;
    let window = look(engine, query("five OR one"), Target::Near(two)).1;
    let Scroll::Hold(item) = window.scroll else {
        panic!("{:?}", window.scroll)
    };
    assert_eq!(
        text(&window.items[item as usize].row().unwrap().subject),
        "«One»"
    );
}
