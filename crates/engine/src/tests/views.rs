//! Filtering, facets, grouping and rows.

use super::*;

#[test]
fn a_row_that_matches_only_in_its_body_shows_the_line() {
    let rows = rows(
        &mut engine(&[("page", PAGE)]),
        query("shuffle \"null check\""),
    );
    assert_eq!(rows.len(), 1);
    assert_eq!(text(&rows[0].subject), "Add a «shuffle»");
    assert_eq!(
        text(&rows[0].matching_line),
        "This one is needed for the «null\ncheck» to be folded away."
    );
}

#[test]
fn highlights_land_right_where_folding_changes_a_letters_length() {
    let log = git_log(&[("a1", 1, "İİİ and STRAẞE then Ⱥ target")]);
    assert_eq!(
        subjects(&mut engine(&[("log", &log)]), "straße TARGET"),
        ["İİİ and «STRAẞE» then Ⱥ «target»"]
    );
}

#[test]
fn a_query_with_an_error_keeps_the_last_results() {
    let mut engine = engine(&[("page", PAGE)]);
    assert_eq!(subjects(&mut engine, "[arm]"), ["Tidy the tables. NFC"]);
    for (wrong, place) in [
        ("[arm] \"half", 6..11),
        ("a /(/", 2..5),
        ("after:05/01/2021", 0..16),
        ("after:2021-02-30", 0..16),
        ("/\\w{999}{999}/", 0..14),
    ] {
        let view = View {
            last_good_query: "[arm]".into(),
            ..query(wrong)
        };
        let summary = look(&mut engine, view, Target::Same).0.unwrap();
        assert_eq!((summary.matches, summary.error.unwrap().span), (1, place));
    }
}

#[test]
fn a_date_can_be_a_year_a_month_a_day_or_a_time() {
    let mut engine = engine(&[("log", &git_log(&[("a1", 1, "One"), ("a2", 2, "Two")]))]);
    assert_eq!(subjects(&mut engine, "after:2021 before:2021/5/2"), ["One"]);
    assert_eq!(
        subjects(&mut engine, "after:2021-05-02T14:00+02:00 before:2021-06"),
        ["Two"]
    );
    assert_eq!(subjects(&mut engine, "before:2021-05-02T12:00"), ["One"]);
}

#[test]
fn the_overview_runs_by_day_or_else_by_position() {
    let stretch = |file: &str, bar: usize| {
        let stretch = summary_of(&mut engine(&[("file", file)]), "")
            .overview
            .axis
            .stretches[bar]
            .clone();
        [stretch.start, stretch.end, stretch.first, stretch.last]
    };
    assert_eq!(
        stretch(&git_log(&[("a1", 1, "One"), ("a2", 29, "Two")]), 1),
        [
            "2021-05-02",
            "2021-05-02",
            "Sun 2 May 2021",
            "Sun 2 May 2021"
        ]
    );
    assert_eq!(stretch(PAGE, 1), ["2", "2", "2", "2"]);
}

#[test]
fn a_field_that_no_file_has_says_so() {
    let summary = summary_of(&mut engine(&[("page", PAGE)]), "author:x");
    assert_eq!(
        summary.caveat.unwrap(),
        "No loaded file has authors, so author: matches nothing."
    );
}

#[test]
fn a_query_that_likely_means_something_else_gets_a_hint() {
    let [land, other, revert] = [
        ("abc1234", 1, "[X86] Fix the spills"),
        ("a2", 2, "[ARM] Other"),
        ("a3", 3, "Revert \"[X86] Fix the spills\""),
    ];
    let mut engine = engine(&[
        ("green", &git_log(&[land])),
        ("red", &git_log(&[land, other, revert])),
    ]);
    let mut caveat = |text| summary_of(&mut engine, text).caveat;
    for (text, hint) in [
        ("abc1234", "write id:abc1234"),
        ("[NFC]", "Write is:nfc"),
        ("[X86] or [ARM]", "OR in capitals"),
        ("only:red -is:cancelled", "leave out 1 revert of"),
        ("-is:cancelled after:2021-05-02", "leave out 1 revert of"),
    ] {
        assert!(caveat(text).unwrap().contains(hint), "{text}");
    }
    for text in [
        "abc1235",
        "this or that",
        "-is:cancelled",
        "only:red",
        "file:red -is:cancelled",
    ] {
        assert_eq!(caveat(text), None, "{text}");
    }
}

#[test]
fn a_clicked_author_or_suggested_file_finds_as_many_as_it_says() {
    let by = |name, id| git_log(&[(id, 1, "Fix it")]).replace("A. Author", name);
    let green = by("Ann", "a1") + &by("Joanna", "a2");
    let mut engine = engine(&[("green", &green), ("red", &(by("Anne Lee", "a3") + &green))]);
    for (typed, expected) in [("author:ann", "author:=Ann"), ("only:ed", "only:red")] {
        let completion = protocol::query::completion_at(typed, typed.len()).unwrap();
        let first = engine.suggest(&completion).remove(0);
        assert_eq!((&first.text[..], &first.detail[..]), (expected, "1"));
        assert_eq!(subjects(&mut engine, expected).len(), 1);
    }
}

#[test]
fn facets_follow_the_filter_and_show_the_commonest_spelling() {
    let log = git_log(&[
        ("a1", 1, "[x86] One"),
        ("a2", 2, "[X86] Two"),
        ("a3", 3, "X86: Three"),
        ("a4", 4, "[ARM] Two"),
    ]);
    let summary = summary_of(&mut engine(&[("log", &log)]), "-[arm]");
    let tags: Vec<_> = summary.lists[0]
        .values
        .iter()
        .map(|value| (value.name.as_str(), value.count))
        .collect();
    assert_eq!(tags, [("X86", Some(3)), ("ARM", Some(0))]);
    assert_eq!(
        summary
            .overview
            .bars
            .iter()
            .map(|bar| bar.commits)
            .sum::<u32>(),
        3
    );
}

#[test]
fn the_twelve_commonest_tags_have_a_colour_each_whatever_the_filter() {
    let messages: Vec<_> = (0..20)
        .flat_map(|tag| {
            (tag..20).map(move |copy| {
                (
                    format!("a{tag:02}{copy:02}"),
                    format!("[tag{tag}] Change {copy}"),
                )
            })
        })
        .collect();
    let log = git_log(
        &messages
            .iter()
            .map(|(id, message)| (id.as_str(), 1, message.as_str()))
            .collect::<Vec<_>>(),
    );
    let mut engine = engine(&[("log", &log)]);
    let colours: Vec<_> = (0..20)
        .map(|tag| rows(&mut engine, query(&format!("[tag{tag}]")))[0].tags[0].colour)
        .collect();
    let mut leading: Vec<_> = colours[..12]
        .iter()
        .map(|colour| usize::from(colour.index))
        .collect();
    leading.sort_unstable();
    assert_eq!(leading, Vec::from_iter(0..Colour::COUNT));
}

#[test]
fn a_jump_reveals_a_commit_that_the_filter_hides() {
    let log = git_log(&[
        ("a1", 1, "Land"),
        ("a2", 2, "Other"),
        ("a3", 3, "Revert \"Land\"\n\nSee a100000000."),
    ]);
    let mut engine = engine(&[("log", &log)]);
    let revert = rows(
        &mut engine,
        View {
            all_open: true,
            ..query("is:revert")
        },
    )
    .remove(0);
    let target = revert.relations[0].other.clone().unwrap().0;
    assert_eq!(
        revert.body.unwrap().blocks[0].spans[1].link,
        Some(Href::Commit(target.clone()))
    );
    let view = View {
        commit: Some(target.clone()),
        ..query("is:revert")
    };
    let window = look(&mut engine, view, Target::Step(Some(target), 0)).1;
    assert_eq!(window.scroll, Scroll::Focus(3));
    assert!(window.items[3].row().unwrap().outside_filter);
}

#[test]
fn groups_have_counts_and_fold() {
    let log = git_log(&[
        ("a1", 2, "[A] One"),
        ("a2", 1, "[B] Two"),
        ("a3", 2, "Three"),
        ("a4", 3, "[B] Four"),
    ]);
    let mut engine = engine(&[("log", &log)]);
    let by_tag = View {
        grouping: Grouping::Tag,
        folded: vec!["tag:a".into()],
        ..View::default()
    };
    assert_eq!(
        outline(&mut engine, by_tag),
        ["# B (2)", "Four", "Two", "# A (1)", "# No tag (1)", "Three"]
    );
    let by_day = View {
        grouping: Grouping::Day,
        order: Order::Oldest,
        ..query("-four")
    };
    assert_eq!(
        outline(&mut engine, by_day),
        [
            "# Saturday 1 May 2021 (1)",
            "Two",
            "# Sunday 2 May 2021 (2)",
            "Three",
            "One"
        ]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_message_can_be_drawn_under_any_search(
        message in r#"[a\[](\[|\]|`|```|: |\n|\n\n| |    |İ|é|a|- |"|Revert |https://a\.b/|#1|NFC){0,40}"#,
        search in r#"(a|i|é|/\\s/|/.\$/|`|"a a") ?(a|/\\b./)?"#,
        all_open: bool,
    ) {
        let mut engine = engine(&[("log", &git_log(&[("a1", 1, &message)]))]);
        let view = View { all_open, ..query(&format!("({search}) OR id:a1")) };
        prop_assert_eq!(rows(&mut engine, view).len(), 1);
    }
}

#[test]
fn a_subject_links_its_references_and_keeps_its_words_apart() {
    let mut engine = engine(&[("log", &git_log(&[("a1", 1, "[1/3][X86] Fix it (#12)")]))]);
    let view = View {
        repository: "https://github.com/llvm/circt".into(),
        ..View::default()
    };
    let subject = rows(&mut engine, view).remove(0).subject;
    assert_eq!(text(&subject), "[1/3] Fix it (#12)");
    let links: Vec<_> = subject.into_iter().filter_map(|span| span.link).collect();
    assert_eq!(
        links,
        [Href::Web("https://github.com/llvm/circt/issues/12".into())]
    );
}
