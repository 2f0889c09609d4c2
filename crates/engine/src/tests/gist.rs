//! The line above the list, and the facets' values that are left out because they would say nothing.

use model::Zone;

use super::*;

fn sample() -> Engine {
    let revert = format!("Revert \"[ARM] Two\"\n\nThis reverts commit {:0<40}.", "b2");
    let log = git_log(&[
        ("a1", 1, "[X86][SSE] One"),
        ("b2", 3, "[ARM] Two"),
        ("c3", 9, "[X86][SSE] Three"),
        ("d4", 20, &revert),
        ("e5", 21, "[X86] Five\n\nBREAKING CHANGE: it is gone"),
    ]);
    engine(&[("log", &log)])
}

/// An untagged commit for each path.
fn changing(paths: &[&str]) -> Engine {
    let commit = |(index, path)| {
        format!(
            "commit {index:a<40}\nAuthor: A <a@example.org>\n\n    Change {index}\n\nM\t{path}\n\n"
        )
    };
    engine(&[(
        "log",
        &String::from_iter(paths.iter().enumerate().map(commit)),
    )])
}

fn tags(summary: &Summary) -> Vec<(&str, usize)> {
    let tags = summary.gist.tags.iter();
    tags.map(|tag| (&tag.name[..], tag.count.unwrap()))
        .collect()
}

#[test]
fn it_gives_the_span_the_leading_tags_and_what_deserves_a_look() {
    let summary = summary_of(&mut sample(), "");
    assert_eq!(summary.gist.span.as_deref(), Some("1 to 21 May 2021"));
    assert_eq!(tags(&summary), [("X86", 3), ("ARM", 2), ("SSE", 2)]);
    assert_eq!(
        summary.gist.notable,
        [(Kind::Revert, 1), (Kind::Breaking, 1)]
    );
    assert!(summary.gist.has_cancelled);
}

#[test]
fn it_speaks_of_the_matches_and_offers_no_tag_that_would_widen_them() {
    let summary = summary_of(&mut sample(), "[SSE]");
    assert_eq!(summary.gist.span.as_deref(), Some("1 to 9 May 2021"));
    assert_eq!(tags(&summary), [("SSE", 2)]);
    assert_eq!(summary.gist.notable, []);
    assert!(!summary.gist.has_cancelled);
}

#[test]
fn a_span_writes_once_what_its_ends_share() {
    let span = |first: &str, last: &str| {
        let log = git_log(&[("a1", 1, "One"), ("b2", 2, "Two")]);
        let log = log.replace("2021-05-01", first).replace("2021-05-02", last);
        summary_of(&mut engine(&[("log", &log)]), "")
            .gist
            .span
            .unwrap()
    };
    assert_eq!(span("2021-06-07", "2021-06-07"), "7 Jun 2021");
    assert_eq!(span("2021-04-07", "2021-06-07"), "7 Apr to 7 Jun 2021");
    assert_eq!(span("2020-06-07", "2021-06-07"), "7 Jun 2020 to 7 Jun 2021");
}

#[test]
fn the_last_days_are_those_of_the_users_clock() {
    let mut engine = sample();
    engine.set_zone(Zone::sampled(1_700_000_000, |_| 13 * 3600));
    let gist = summary_of(&mut engine, "").gist;
    assert_eq!(gist.span.as_deref(), Some("2 to 22 May 2021"));
    let terms: Vec<_> = gist.lately.iter().map(|it| &it.term[..]).collect();
    assert_eq!(terms, ["since:2021-05-22+13:00", "since:2021-05-16+13:00"]);
    assert_eq!(subjects(&mut engine, terms[0]), ["Five"]);
}

#[test]
fn there_is_no_span_if_some_matches_have_no_date() {
    let mut engine = sample();
    add(&mut engine, "page", PAGE);
    assert_eq!(summary_of(&mut engine, "").gist.span, None);
    assert!(summary_of(&mut engine, "file:log").gist.span.is_some());
}

#[test]
fn a_kind_that_every_match_has_is_listed_only_if_it_was_chosen() {
    let mut engine = engine(&[("log", &git_log(&[("a1", 1, "One"), ("b2", 2, "Two")]))]);
    assert_eq!(summary_of(&mut engine, "").kinds, []);
    assert_eq!(
        summary_of(&mut engine, "is:untagged").kinds,
        [(Kind::Untagged, 2)]
    );
}

#[test]
fn an_author_of_every_commit_is_listed_only_if_chosen() {
    let listed = |filter| {
        summary_of(&mut sample(), filter).lists[protocol::List::Authors as usize]
            .values
            .len()
    };
    assert_eq!(listed("One"), 0);
    assert_eq!(listed("author:=\"A. Author\""), 1);
}

#[test]
fn guessed_folders_stand_in_for_tags() {
    let mut engine = changing(&[
        "net/a.c", "disk/a.c", "disk/b.c", "net/b.c", "disk/c.c", "ui/a.c",
    ]);
    let mut names = |filter| {
        let components = summary_of(&mut engine, filter).gist.components;
        Vec::from_iter(components.into_iter().map(|chip| chip.name))
    };
    assert_eq!(names(""), ["disk/", "net/"]);
    assert_eq!(names("path:^net/"), ["net/"]);
}

#[test]
fn a_header_does_not_lend_its_name_to_the_commits_of_its_source() {
    let mut engine = changing(&["lib/net.h", "lib/net.c", "lib/net.c", "lib/disk.c"]);
    let components = summary_of(&mut engine, "").gist.components;
    assert_eq!(
        Vec::from_iter(components.iter().map(|chip| chip.term().to_string())),
        ["path:=lib/net.c"]
    );
}
