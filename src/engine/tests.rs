use proptest::{collection::vec, prelude::*};

use super::*;
use crate::{
    link::{CUT_SHORT, Link, tests::any_view},
    model::{Correction, Grouping, Kind, Order},
    protocol::{Arc, Arrival, Colour, Content, Href, Row, Span},
    saved,
    testing::seeded,
};

/// `git log` output, newest first, of commits given oldest first: an id, a day of May 2021, a message.
pub fn git_log(commits: &[(&str, u8, &str)]) -> String {
    let one = |&(id, day, message): &(&str, u8, &str)| {
        let message = message.replace('\n', "\n    ");
        format!(
            "commit {id:0<40}\nAuthor: A. Author <a@example.org>\nDate:   2021-05-{day:02} 12:00:00 +0000\n\n    {message}\n\n"
        )
    };
    commits.iter().rev().map(one).collect()
}

pub fn add(engine: &mut Engine, name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    let bytes = bytes.as_ref();
    let mut load = engine.begin(
        Incoming {
            name: name.into(),
            url: None,
        },
        bytes.len() as u64,
    );
    let reading = engine.feed(&mut load, bytes);
    let loaded = engine.finish(load, reading);
    engine.settle();
    loaded
}

pub fn engine(files: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::default();
    files
        .iter()
        .for_each(|(name, text)| _ = add(&mut engine, name, text));
    engine
}

fn look(engine: &mut Engine, view: View, target: Target) -> (Option<Box<Summary>>, Window) {
    engine.show(Showing {
        view,
        target,
        reach: 30,
        ..Showing::default()
    });
    loop {
        if let Step::Done(summary, window) = engine.step(|| false) {
            return (summary, window);
        }
    }
}

fn query(text: &str) -> View {
    View {
        query: text.into(),
        ..View::default()
    }
}

fn rows(engine: &mut Engine, view: View) -> Vec<Row> {
    look(engine, view, Target::Top)
        .1
        .items
        .iter()
        .filter_map(|item| item.row())
        .map(|row| Row::clone(row))
        .collect()
}

/// Matches are in «».
fn text(spans: &[Span]) -> String {
    spans
        .iter()
        .map(|span| {
            if span.matched {
                format!("«{}»", span.text)
            } else {
                span.text.clone()
            }
        })
        .collect()
}

fn outline(engine: &mut Engine, view: View) -> Vec<String> {
    let line = |item: &crate::protocol::Item| match &item.content {
        Content::Heading(heading) => format!("# {} ({})", heading.label, heading.count),
        Content::Commit(row) => text(&row.subject),
    };
    look(engine, view, Target::Top)
        .1
        .items
        .iter()
        .map(line)
        .collect()
}

fn subjects(engine: &mut Engine, filter: &str) -> Vec<String> {
    rows(engine, query(filter))
        .iter()
        .map(|row| text(&row.subject))
        .collect()
}

const PAGE: &str = "Changes\n\n[X86] Add a shuffle\n\nThis one is needed for the null\ncheck to be folded away.\n\n\
    Differential Revision: https://reviews.llvm.org/D100001\n\n[ARM] Tidy the tables. NFC\n\n[x86][SSE] Drop a shuffle\n";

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
        let summary = look(&mut engine, query(wrong), Target::Same).0.unwrap();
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
        let stretch = look(&mut engine(&[("file", file)]), query(""), Target::Top)
            .0
            .unwrap()
            .overview
            .stretches[bar]
            .clone();
        [stretch.start, stretch.end, stretch.first, stretch.last]
    };
    assert_eq!(
        stretch(&git_log(&[("a1", 1, "One"), ("a2", 29, "Two")]), 1),
        ["2021-05-02", "2021-05-03", "2021-05-02", "2021-05-02"]
    );
    assert_eq!(stretch(PAGE, 1), ["2", "2", "2", "2"]);
}

#[test]
fn a_field_that_no_file_has_says_so() {
    let summary = look(
        &mut engine(&[("page", PAGE)]),
        query("author:x"),
        Target::Top,
    )
    .0
    .unwrap();
    assert_eq!(
        summary.caveat.unwrap(),
        "No loaded file has authors, so author: matches nothing."
    );
}

#[test]
fn facets_follow_the_filter_and_show_the_commonest_spelling() {
    let log = git_log(&[
        ("a1", 1, "[x86] One"),
        ("a2", 2, "[X86] Two"),
        ("a3", 3, "X86: Three"),
        ("a4", 4, "[ARM] Two"),
    ]);
    let summary = look(&mut engine(&[("log", &log)]), query("-[arm]"), Target::Top)
        .0
        .unwrap();
    let tags: Vec<_> = summary.lists[0]
        .values
        .iter()
        .map(|value| (value.name.as_str(), value.count))
        .collect();
    assert_eq!(tags, [("X86", 3), ("ARM", 0)]);
    assert_eq!(
        summary
            .overview
            .bars
            .iter()
            .flat_map(|bar| bar.matches)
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
        .filter(|colour| colour.leading)
        .map(|colour| usize::from(colour.index))
        .collect();
    leading.sort_unstable();
    assert_eq!(leading, Vec::from_iter(0..Colour::COUNT));
    assert!(colours[12..].iter().all(|colour| !colour.leading));
}

#[test]
fn copies_of_a_commit_are_one_row_with_all_that_any_of_them_says() {
    let full = git_log(&[("abcdef12", 1, "Fix the thing\n\nAt length.")]);
    let mut engine = engine(&[
        ("short", "abcdef1 Fix the thing\n\nsrc/thing.c\n"),
        ("full", &full),
    ]);
    let json: serde_json::Value =
        serde_json::from_slice(&engine.export_view(crate::model::Style::Jsonl)).unwrap();
    assert_eq!(json["id"], "abcdef1200000000000000000000000000000000");
    assert_eq!(json["message"], "Fix the thing\n\nAt length.");
    assert_eq!(json["sources"], serde_json::json!(["short", "full"]));
    assert_eq!(json["paths"], serde_json::json!(["src/thing.c"]));
    engine.remove(1);
    engine.settle();
    assert_eq!(rows(&mut engine, query(""))[0].address.0, "abcdef1");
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
        "Earlier",
        "Try a thing",
        "# newer (2)",
        "Revert \"Try a thing\"",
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
            Some(Arc::Starts),
            Some(Arc::Passes),
            Some(Arc::Ends),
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
    assert_eq!(window.arrival, Arrival::Focus(2));
    assert!(window.items[2].row().unwrap().outside_filter);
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
            "# 2021-05-01 (1)",
            "Two",
            "# 2021-05-02 (2)",
            "Three",
            "One"
        ]
    );
}

#[test]
fn a_split_and_a_join_can_be_undone_and_lose_no_text() {
    let mut engine = engine(&[("page", PAGE)]);
    let open = rows(
        &mut engine,
        View {
            all_open: true,
            ..View::default()
        },
    );
    let split = Correction {
        at: open[0].body.as_ref().unwrap().blocks[0]
            .split
            .clone()
            .unwrap()
            .0,
        starts: true,
    };
    let join = Correction {
        at: open[2].address.clone(),
        starts: false,
    };
    let corrected = View {
        corrections: vec![split, join],
        ..View::default()
    };
    let after = rows(&mut engine, corrected);
    let messages: Vec<_> = after
        .iter()
        .map(|row| engine.message(&row.address).unwrap())
        .collect();
    assert_eq!(messages[0], "[X86] Add a shuffle");
    assert_eq!(
        messages[2],
        "[ARM] Tidy the tables. NFC\n\n[x86][SSE] Drop a shuffle"
    );
    assert_eq!(format!("Changes\n\n{}\n", messages.join("\n\n")), PAGE);
    assert_eq!(
        subjects(&mut engine, ""),
        ["Add a shuffle", "Tidy the tables. NFC", "Drop a shuffle"]
    );
}

#[test]
fn a_mark_made_under_a_short_hash_follows_the_commit() {
    let mut engine = engine(&[("short", "abcdef1 Fix the thing\n")]);
    engine.edit_marks([(Address("abcdef1".into()), MarkEdit::Star(true))]);
    add(
        &mut engine,
        "full",
        git_log(&[("abcdef12", 1, "Fix the thing"), ("b1", 2, "Other")]),
    );
    let starred = rows(&mut engine, query("is:starred"));
    assert_eq!(starred.len(), 1);
    engine.edit_marks([(starred[0].address.clone(), MarkEdit::Star(false))]);
    assert_eq!(subjects(&mut engine, "is:starred"), [""; 0]);
}

#[test]
fn keeping_a_senders_marks_replaces_none() {
    let mut engine = engine(&[("log", "abcdef1 Fix the thing\n")]);
    let address = Address("abcdef1".into());
    engine.set_own_marks([(
        address.clone(),
        Mark {
            starred: true,
            reviewed: false,
            note: "mine".into(),
        },
    )]);
    engine.set_sent_marks(vec![(
        address,
        Mark {
            starred: false,
            reviewed: true,
            note: "theirs".into(),
        },
    )]);
    assert_eq!(rows(&mut engine, query(""))[0].mark.note, "mine");
    engine.keep_sent_marks();
    assert_eq!(
        rows(&mut engine, query(""))[0].mark,
        Mark {
            starred: true,
            reviewed: true,
            note: "mine · theirs".into()
        }
    );
}

#[test]
fn a_bad_or_repeated_file_changes_nothing_and_a_namesake_is_numbered() {
    let mut engine = engine(&[("page", PAGE)]);
    assert_eq!(
        add(&mut engine, "picture", b"\x89PNG\r\n\x1a\n\0\0").notices[0].about,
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
    let mut load = engine.begin(
        Incoming {
            name: "log".into(),
            url: None,
        },
        log.len() as u64,
    );
    engine
        .feed(&mut load, &log.as_bytes()[..log.len() / 2])
        .unwrap();
    assert!(engine.show_progress());
    assert_eq!(subjects(&mut engine, "5999"), ["Change «5999»"]);
    engine.finish(load, Err(Problem::error("Cancelled.")));
    assert_eq!(subjects(&mut engine, "").len(), 3);
}

#[test]
fn a_gzip_bomb_is_refused() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut gzip, &[b'a'; 1 << 20]).unwrap();
    let bomb = gzip.finish().unwrap().repeat(900);
    assert!(
        add(&mut Engine::default(), "bomb", &bomb).notices[0]
            .problem
            .cause
            .contains("over 250 times its size")
    );
    assert!(
        saved::list_files(&bomb)
            .unwrap_err()
            .cause
            .contains("over 32 MB")
    );
}

fn open_data(data: &str) -> Engine {
    let mut engine = Engine::default();
    assert_eq!(
        add(&mut engine, "Link", saved::from_link_data(data).unwrap()).notices,
        []
    );
    engine
}

#[test]
fn a_links_data_has_the_same_rows_and_no_addresses() {
    let log = git_log(&[(
        "a1",
        1,
        "Fix it\n\nSigned-off-by: A. Author <a@example.org>",
    )]);
    let mut sender = engine(&[("page", PAGE), ("log", &log)]);
    let mut receiver = open_data(&sender.link_data(COMFORTABLE_LENGTH).unwrap());
    assert_eq!(rows(&mut receiver, query("")), rows(&mut sender, query("")));
    assert_eq!(
        receiver.message(&Address(format!("{:0<40}", "a1"))),
        Some("Fix it\n\nSigned-off-by: A. Author")
    );
    assert_eq!(sender.link_data(100), None);
}

#[test]
fn an_excerpt_knows_what_its_commits_were_in_the_whole_list() {
    let log = git_log(&[
        ("a1", 1, "Land"),
        ("a2", 2, "Secret"),
        ("a3", 3, "Revert \"Land\""),
    ]);
    let mut sender = engine(&[("log", &log)]);
    rows(&mut sender, query("is:reverted"));
    let mut receiver = open_data(&sender.offer().matching.unwrap());
    let (summary, window) = look(&mut receiver, query(""), Target::Top);
    assert_eq!(
        (
            window.commits,
            summary.unwrap().files[0].excerpt.as_ref().unwrap().of
        ),
        (1, 3)
    );
    assert!(window.items[1].row().unwrap().kinds.has(Kind::Reverted));
    assert_ne!(
        receiver.sources()[0].fingerprint,
        sender.sources()[0].fingerprint
    );
}

#[test]
fn version_1_links_and_saved_files_keep_opening() {
    let link = Link::from_fragment(include_str!("samples/v1.link").trim()).unwrap();
    let mut linked = open_data(&link.data.unwrap());
    assert_eq!(
        outline(&mut linked, link.view),
        [
            "# log (1)",
            "Fix the «shuffle»",
            "# page (1)",
            "Add a «shuffle»"
        ]
    );

    let mut engine = Engine::default();
    let link = add(&mut engine, "saved", include_str!("samples/v1.jsonl"))
        .link
        .unwrap();
    engine.set_own_marks(link.marks);
    let row = rows(&mut engine, link.view).remove(0);
    assert_eq!(
        (text(&row.subject).as_str(), row.date.as_deref()),
        ("Fix the shuffle", Some("2021-05-01T12:00:00Z"))
    );
    assert_eq!(
        (row.mark.note.as_str(), row.body.unwrap().paths.len()),
        ("a note", 1)
    );

    let newer = add(&mut engine, "newer", "{\"changeline\":2,\"link\":[]}\n");
    assert!(newer.notices[0].problem.cause.contains("newer version"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_view_and_note_survive_a_saved_file(view in any_view(), note in ".{1,20}") {
        let mut saver = engine(&[("page", PAGE), ("log", &git_log(&[("a1", 1, "Fix <a@example.org>")]))]);
        let address = rows(&mut saver, View::default())[1].address.clone();
        saver.edit_marks([(address, MarkEdit::Note(note))]);
        let before = rows(&mut saver, view.clone());
        let mut opener = Engine::default();
        let link = add(&mut opener, "saved", saver.saved_file()).link.unwrap();
        prop_assert_eq!(&link.view, &view);
        opener.set_own_marks(link.marks);
        prop_assert_eq!(rows(&mut opener, view), before);
    }

    #[test]
    fn link_data_that_was_cut_is_refused(share in 0.0..1.0) {
        let data = engine(&[("page", PAGE)]).link_data(COMFORTABLE_LENGTH).unwrap();
        let cut = &data[..(data.len() as f64 * share) as usize];
        let listed = saved::from_link_data(cut).and_then(|bytes| saved::list_files(&bytes));
        prop_assert_eq!(listed, Err(Problem::error(CUT_SHORT)));
    }

    #[test]
    fn any_corrections_keep_all_the_text_in_order(places in vec((0u32..9, any::<bool>()), 0..8)) {
        let mut engine = engine(&[("page", PAGE)]);
        let head = engine.sources()[0].head;
        let corrections = places.iter().map(|&(place, starts)| Correction { at: Address::in_file(head, place), starts }).collect();
        let rows = rows(&mut engine, View { corrections, ..View::default() });
        let messages: Vec<_> = rows.iter().map(|row| engine.message(&row.address).unwrap()).collect();
        prop_assert_eq!(format!("Changes\n\n{}\n", messages.join("\n\n")), PAGE);
    }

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
