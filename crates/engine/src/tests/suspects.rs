//! Ranking against a failure: the order, ticks, reverts, links and the report.

use std::rc::Rc;

use import::failure;
use model::Cleared;

use super::*;

const LOG: &str = "net/socket.c:41:9: error: 'retry_limit' undeclared\n";

/// `git log --name-only`, from commits given oldest first: an id, a message and a path.
fn changes(commits: &[(&str, &str, &str)]) -> String {
    let one = |&(id, message, path): &(&str, &str, &str)| {
        format!("{}{path}\n\n", git_log(&[(id, 1, message)]))
    };
    commits.iter().rev().map(one).collect()
}

const COMMITS: [(&str, &str, &str); 4] = [
    ("a1", "Add retry_limit", "net/socket.c"),
    ("b2", "Tune the cache", "store/cache.c"),
    ("c3", "Log the peer", "net/socket.c"),
    ("d4", "Mend a typo", "docs/using.md"),
];

fn red_build(commits: &[(&str, &str, &str)]) -> Engine {
    let mut engine = engine(&[("changes", &changes(commits))]);
    engine.set_diagnosis(Some(Rc::new(failure::read(LOG).failures.into())));
    engine
}

/// With every heading open.
fn ranked(filter: &str) -> View {
    View {
        unfolded: vec!["rank:unlikely".into(), "rank:cleared".into()],
        order: Order::Suspects,
        ..query(filter)
    }
}

fn ranked_subjects(engine: &mut Engine, view: View) -> Vec<String> {
    rows(engine, view)
        .iter()
        .map(|row| text(&row.subject))
        .collect()
}

fn report(engine: &mut Engine) -> String {
    engine.report(None).unwrap().markdown()
}

fn chance(row: &Row) -> f32 {
    row.suspect.as_ref().unwrap().chance
}

#[test]
fn an_unlikely_commit_that_a_link_has_open_is_not_folded_away() {
    let mut engine = red_build(&COMMITS);
    let view = View {
        unfolded: Vec::new(),
        ..ranked("")
    };
    let listed = rows(&mut engine, view.clone()).len();
    let unlikely = rows(&mut engine, ranked("")).remove(listed).address;
    for view in [
        View {
            toggled: vec![unlikely.clone()],
            ..view.clone()
        },
        View {
            all_open: true,
            ..view
        },
    ] {
        let row = &rows(&mut engine, view)[listed];
        assert_eq!((&row.address, row.body.is_some()), (&unlikely, true));
    }
}

#[test]
fn a_ranked_list_still_filters_and_a_filter_changes_no_chance() {
    let mut engine = red_build(&COMMITS);
    let all = rows(&mut engine, ranked(""));
    assert_eq!(
        ranked_subjects(&mut engine, ranked("")),
        [
            "Add retry_limit",
            "Log the peer",
            "Tune the cache",
            "Mend a typo"
        ]
    );
    let filtered = rows(&mut engine, ranked("-retry"));
    assert_eq!((filtered.len(), chance(&filtered[0])), (3, chance(&all[1])));
}

#[test]
fn a_commit_that_is_ruled_out_goes_last_and_the_next_takes_its_place() {
    let mut engine = red_build(&COMMITS);
    let before = rows(&mut engine, ranked(""));
    let mut view = ranked("");
    view.failure.ruled_out.push(before[0].address.clone());
    let after = rows(&mut engine, view);
    assert_eq!(
        (&after[0].address, &after[3].address),
        (&before[1].address, &before[0].address)
    );
    assert!(chance(&after[0]) > chance(&before[1]));
    let last = after[3].suspect.clone().unwrap();
    assert_eq!((last.chance, last.cleared), (0.0, Some(Cleared::RuledOut)));
}

#[test]
fn a_reverted_commit_is_no_suspect_until_it_is_relanded() {
    let mut commits = COMMITS.to_vec();
    commits.push(("e5", "Revert \"Add retry_limit\"", "net/socket.c"));
    let cleared = |commits: &[_]| {
        let rows = rows(&mut red_build(commits), query("id:a100000"));
        rows[0].suspect.as_ref().unwrap().cleared
    };
    assert_eq!(cleared(&commits), Some(Cleared::Reverted));
    commits.push(("f6", "Reland \"Add retry_limit\"", "net/socket.c"));
    assert_eq!(cleared(&commits), None);
}

#[test]
fn a_second_file_is_ranked_with_the_first_and_removing_the_failure_ends_the_ranking() {
    let mut engine = red_build(&COMMITS[1..]);
    assert_eq!(ranked_subjects(&mut engine, ranked(""))[0], "Log the peer");
    add(&mut engine, "earlier", changes(&COMMITS[..1]));
    assert_eq!(
        ranked_subjects(&mut engine, ranked(""))[0],
        "Add retry_limit"
    );
    engine.set_diagnosis(None);
    let (summary, window) = look(&mut engine, ranked(""), Target::Top);
    assert_eq!(summary.unwrap().verdict, None);
    let first = window.items.iter().find_map(|item| item.row()).unwrap();
    assert_eq!(
        (text(&first.subject).as_str(), &first.suspect),
        ("Mend a typo", &None)
    );
}

#[test]
fn a_slow_ranking_does_not_hold_up_the_list() {
    let ids: Vec<_> = (1000..1200).map(|number| format!("{number}f")).collect();
    let mut commits: Vec<_> = ids
        .iter()
        .map(|id| (id.as_str(), "Tune the cache", "store/cache.c"))
        .collect();
    commits.insert(50, COMMITS[0]);
    let mut engine = red_build(&commits);
    let (summary, _) = look(&mut engine, ranked(""), Target::Top);
    assert!(summary.unwrap().verdict.unwrap().is_pending && engine.is_ranking());
    let Step::Done(summary, window) = engine.step(|| true) else {
        panic!("the ranking was not shown");
    };
    assert!(summary.unwrap().verdict.unwrap().stands_out);
    assert_eq!(
        text(&window.items[1].row().unwrap().subject),
        "Add retry_limit"
    );
}

#[test]
fn a_link_shows_the_same_chances_and_reasons_without_the_log() {
    let mut sender = red_build(&COMMITS);
    let link = Link {
        view: View {
            ranking: sender.share_data().ranking,
            ..ranked("")
        },
        ..Link::default()
    };
    let view = Link::from_fragment(&link.to_fragment()).unwrap().view;
    let mut receiver = engine(&[("changes", &changes(&COMMITS))]);
    let (sent, received) = (
        rows(&mut sender, ranked("")),
        rows(&mut receiver, view.clone()),
    );
    for (sent, received) in sent.iter().zip(&received) {
        assert!((chance(sent) - chance(received)).abs() < 0.001);
        let reasons = |row: &Row| row.suspect.clone().unwrap().reasons;
        // The receiver has no log for a reason to lead to.
        let mut expected = reasons(sent);
        for reason in &mut expected {
            reason.log_line = None;
        }
        assert_eq!(
            (&sent.address, expected),
            (&received.address, reasons(received))
        );
    }
    let mut stranger = engine(&[("other", &changes(&[("99", "Unrelated", "a.c")]))]);
    assert_eq!(rows(&mut stranger, view)[0].suspect, None);
}

#[test]
fn a_link_with_odds_that_are_no_odds_is_damaged() {
    for keys in [
        "sus=NaN:abc",
        "sus=-1:abc",
        "odds=inf",
        "why=1:text",
        "sus=1:abc&hunk=1:a.c",
    ] {
        assert_eq!(
            Link::from_fragment(keys),
            Err(LinkError::CutShort),
            "{keys}"
        );
    }
}

#[test]
fn the_report_has_the_failure_the_suspects_the_notes_and_what_was_ruled_out() {
    let mut engine = red_build(&COMMITS);
    let mut view = View {
        repository: "https://github.com/shop/shop".into(),
        ..ranked("")
    };
    let rows = rows(&mut engine, view.clone());
    engine.edit_marks(
        &[rows[0].address.clone()],
        MarkEdit::note("", "ask @net-team"),
    );
    view.failure.ruled_out.push(rows[1].address.clone());
    look(&mut engine, view, Target::Top);
    let percentages = regex::Regex::new(r"(&lt;)?\d+%").unwrap();
    let link = |id: &str| format!("[{id:0<10}](https://github.com/shop/shop/commit/{id:0<40})");
    let report = report(&mut engine);
    let report = percentages.replace_all(&report, "N%");
    let start = format!(
        "**1 failure**\n\n```text\n{LOG}```\n\n\
         **Likely cause (N%):** {} Add retry\\_limit (A. Author)\n- changed `socket.c`, where the error is\n",
        link("a1")
    );
    assert!(report.starts_with(&start), "{report}");
    assert!(
        report.contains("\n- Note: ask `@net-team`\n\n**Next:**"),
        "{report}"
    );
    let end = format!(
        "**Ruled out**\n\n- {} Log the peer (A. Author)\n\n</details>\n",
        link("c3")
    );
    assert!(report.ends_with(&end), "{report}");
}

#[test]
fn neither_a_log_nor_a_reason_from_a_link_becomes_markup_in_the_report() {
    let mut engine = red_build(&COMMITS);
    let log = failure::read("a.c:1:1: error: stray ```` here\n");
    engine.set_diagnosis(Some(Rc::new(log.failures.into())));
    assert!(report(&mut engine).contains("`````text\na.c:1:1: error: stray ```` here\n`````\n"));
    engine.set_diagnosis(None);
    let fragment = format!("sus=9:{:0<40}&why=:%3Cb%3E[x](y)%0A%23 `a``b", "a1");
    rows(&mut engine, Link::from_fragment(&fragment).unwrap().view);
    let report = report(&mut engine);
    assert!(
        report.contains("\n- &lt;b&gt;\\[x\\](y) \\# `ab`\n"),
        "{report}"
    );
}
