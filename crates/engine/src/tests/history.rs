//! Ranges, markers and releases in histories with merges, held to what git says.

use std::collections::BTreeSet;

use proptest::sample::Index;
use testing::{Repository, any_history};

use super::*;

const TAGS: [&str; 5] = ["v1.0", "tool@1.0", "v1.1", "tool@2.0", "v2.0"];

type Subjects = BTreeSet<String>;

fn by_git(repository: &Repository, revisions: &str) -> Subjects {
    let log = repository.git(&format!("log --format=%s {revisions}"));
    log.lines().map(Into::into).collect()
}

/// `None` if the engine says that the list doesn't decide it.
fn in_range(engine: &mut Engine, range: &str) -> Option<Subjects> {
    engine.show_view(query(&format!("range:{range}")));
    let mut lines = Vec::new();
    (engine.export_as_given(Style::Jsonl, false, &mut lines)).unwrap();
    let rows = serde_json::Deserializer::from_slice(&lines).into_iter::<serde_json::Value>();
    let subjects = rows.map(|row| row.unwrap()["subject"].as_str().unwrap().into());
    Some(subjects.collect()).filter(|_| !engine.is_query_undecided())
}

/// Git's own walk can stop too early where dates run backwards, so this takes whole sets of ancestors.
fn difference(repository: &Repository, tip: &str, ends: &[&str]) -> Subjects {
    let mut commits = by_git(repository, tip);
    for end in ends {
        commits = &commits - &by_git(repository, end);
    }
    commits
}

fn new_in(repository: &Repository, tag: &str) -> Subjects {
    let older = repository.git(&format!("tag --merged {tag} --no-contains {tag}"));
    let of_package = older.lines().filter(|other| other[..1] == tag[..1]);
    difference(repository, tag, &of_package.collect::<Vec<_>>())
}

fn tagged(history: &testing::History, places: [Index; 5]) -> Repository {
    let repository = Repository::of(history);
    let mut places = places.map(|place| place.index(history.0.len()));
    places.sort_unstable();
    for (tag, at) in TAGS.iter().zip(places) {
        repository.git(&format!("tag {tag} {}", repository.hashes[at]));
    }
    repository
}

/// Ranges, each with git's answer.
fn questions(repository: &Repository, ends: &[[Index; 2]]) -> Vec<(String, Subjects)> {
    let mut all: Vec<_> = TAGS.map(|tag| (tag.into(), new_in(repository, tag))).into();
    for ends in ends {
        let [from, to] = ends.map(|end| end.get(&repository.hashes));
        let [forwards, backwards] =
            [(to, from), (from, to)].map(|(tip, end)| difference(repository, tip, &[end]));
        all.push((format!("{from}...{to}"), &forwards | &backwards));
        all.push((format!("{from}.."), difference(repository, "main", &[from])));
        all.push((format!("..{to}"), by_git(repository, to)));
        all.extend((!forwards.is_empty()).then(|| (format!("{from}..{to}"), forwards)));
    }
    all
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn ranges_markers_and_releases_are_gits_in_any_order_of_the_list(
        history in any_history(30), places: [Index; 5], ends: [[Index; 2]; 3],
    ) {
        let repository = tagged(&history, places);
        let questions = questions(&repository, &ends);
        let raw = repository.git("log --pretty=raw --decorate");
        let mut shuffled: Vec<_> = raw["commit ".len()..].split("\ncommit ").collect();
        shuffled.sort_unstable();
        let mut logs = vec![format!("commit {}", shuffled.join("\ncommit ")), raw];
        for options in ["--reverse", "--topo-order --oneline", "--graph --format=fuller"] {
            logs.push(repository.git(&format!("log --parents --decorate {options}")));
        }
        logs.push(repository.git("log --graph --oneline --decorate"));
        for log in logs {
            let engine = &mut engine(&[("log", &log)]);
            for (range, right) in &questions {
                prop_assert_eq!(&in_range(engine, range), &Some(right.clone()), "{}\n{}", range, log);
            }
            let window = look(engine, query(""), Target::Top).1;
            let mut marked = 0;
            for item in &window.items {
                if let Content::Marker(marker) = &item.content && marker.count.is_some() {
                    let right = new_in(&repository, &marker.landmarks[0].name);
                    prop_assert_eq!(marker.count, Some(right.len()));
                    marked += marker.landmarks.iter().filter(|it| TAGS.contains(&&*it.name)).count();
                }
            }
            prop_assert_eq!(marked, TAGS.len());
            let (store, timeline) = (&engine.library.store, &engine.library.timeline);
            let mut earlier = Vec::new();
            for release in timeline.releases(store, &[SourceId::new(0)]).unwrap().iter().rev() {
                let found: Subjects = release.rows.iter().map(|&row| store.entry(row).subject().into()).collect();
                let tip = release.tag.unwrap_or("main");
                prop_assert_eq!(found, difference(&repository, tip, &earlier));
                earlier.push(tip);
            }
        }
    }

    #[test]
    fn a_graph_of_the_newest_commits_decides_every_range_among_them(
        history in any_history(30), count in 3..20_usize, ends: [[Index; 2]; 3],
    ) {
        let repository = Repository::of(&history);
        let options = format!("--topo-order -n {count}");
        let listed = by_git(&repository, &options);
        let hashes = repository.git(&format!("rev-list {options} main"));
        let hashes: Vec<_> = hashes.lines().collect();
        // If only merges have listed parents, it reads like a log that names only theirs.
        let has_listed_parent = |line: &str| hashes.contains(&line);
        prop_assume!(repository.git(&format!("log --format=%P {options}")).lines().any(has_listed_parent));
        let log = repository.git(&format!("log --graph --oneline {options}"));
        // An octopus merge that is cut off has no known parents.
        prop_assume!(!log.contains("*-"));
        let engine = &mut engine(&[("log", &log)]);
        for [from, to] in ends.map(|ends| ends.map(|end| *end.get(&hashes))) {
            let right = &difference(&repository, to, &[from]) & &listed;
            if !right.is_empty() {
                prop_assert_eq!(in_range(engine, &format!("{from}..{to}")), Some(right), "{}", log);
            }
        }
    }

    #[test]
    fn a_list_that_lacks_parents_or_commits_gives_gits_answer_or_none(
        mut history in any_history(20), places: [Index; 5], ends: [[Index; 2]; 3],
    ) {
        // Without parents, only the dates say which way a list runs, so these must be right.
        history.0.iter_mut().zip(0..).for_each(|((_, date), at)| *date = at);
        let repository = tagged(&history, places);
        let questions = questions(&repository, &ends);
        for options in ["--date-order", "--topo-order --reverse", "--date-order --parents --no-merges"] {
            let listed = by_git(&repository, options);
            let log = repository.git(&format!("log --decorate {options}"));
            let engine = &mut engine(&[("log", &log)]);
            for (range, right) in &questions {
                // A tag on a commit that is left out is unknown, and ends no release.
                let is_fair = listed.len() == history.0.len() || range.contains("..");
                if let Some(found) = in_range(engine, range).filter(|found| is_fair && !found.is_empty()) {
                    prop_assert_eq!(found, right & &listed, "{}\n{}", range, log);
                }
            }
        }
    }
}

/// Oldest first: an id, the parents, a decoration and the message.
pub const SHOP: [(&str, &str, &str, &str); 7] = [
    ("a1", "", "", "Start"),
    ("b1", "a1", "", "Add a coupon field"),
    ("a2", "a1", " (tag: v1.0)", "Trim names"),
    ("b2", "b1", "", "Address feedback"),
    ("a3", "a2", "", "Round fees"),
    (
        "a4",
        "a3 b2",
        "",
        "Merge pull request #7 from dev/c\n\nAdd coupons",
    ),
    ("a5", "a4", " (tag: v1.1)", "Release"),
];

/// `git log --pretty=raw` output, with all the commits on one day.
pub fn raw_log(commits: &[(&str, &str, &str, &str)]) -> String {
    let one = |(at, &(id, parents, names, message)): (usize, &(&str, &str, &str, &str))| {
        let parents = parents.split_whitespace();
        let parents: String = parents.map(|id| format!("parent {id:0<40}\n")).collect();
        let (person, tree) = (
            format!("A <a@example.org> {} +0000", 1_620_000_000 + at),
            "f".repeat(40),
        );
        let message = message.replace('\n', "\n    ");
        format!(
            "commit {id:0<40}{names}\ntree {tree}\n{parents}author {person}\ncommitter {person}\n\n    {message}\n\n"
        )
    };
    commits.iter().enumerate().rev().map(one).collect()
}

fn shop() -> Engine {
    engine(&[("log", &raw_log(&SHOP))])
}

#[test]
fn a_pull_request_is_one_entry_that_opens_to_its_commits() {
    let engine = &mut shop();
    let closed = [
        "# Monday 3 May 2021 (7)",
        "◆ v1.1 (5)",
        "Release",
        "Add coupons (#7)",
        "Round fees",
        "◆ v1.0 (2)",
        "Trim names",
        "Start",
    ];
    assert_eq!(outline(engine, query("")), closed);
    let open = View {
        toggled: vec![rows(engine, query("")).remove(1).address],
        ..View::default()
    };
    assert_eq!(
        outline(engine, open.clone())[3..7],
        [
            "Add coupons (#7)",
            "Address feedback",
            "Add a coupon field",
            "Round fees"
        ]
    );
    let reversed = View {
        order: Order::Reversed,
        ..open
    };
    assert_eq!(
        outline(engine, reversed)[5..8],
        ["Add coupons (#7)", "Add a coupon field", "Address feedback"]
    );
    let data = engine.link_data(COMFORTABLE_LENGTH).unwrap();
    assert_eq!(
        outline(&mut super::sharing::open_data(&data), query("")),
        closed
    );
}

#[test]
fn a_filter_finds_the_commits_inside_and_counts_and_exports_commits() {
    let engine = &mut shop();
    assert_eq!(
        outline(engine, query("feedback")),
        [
            "# Monday 3 May 2021 (1)",
            "◆ v1.1 (1)",
            "Add coupons (#7)",
            "Address «feedback»"
        ]
    );
    assert_eq!(exported(engine, Style::Text).lines().count(), 1);
    assert_eq!(subjects(engine, "range:v1.1").len(), 3);
    assert_eq!(exported(engine, Style::Text).lines().count(), 5);
}

#[test]
fn a_jump_shows_a_commit_inside_a_closed_entry() {
    let view = View {
        commit: Some(Address::Hash(format!("{:0<40}", "b1"))),
        ..View::default()
    };
    assert_eq!(
        outline(&mut shop(), view)[3..6],
        ["Add coupons (#7)", "Add a coupon field", "Round fees"]
    );
}

#[test]
fn a_sync_is_no_entry_but_the_pull_requests_that_it_brings_are() {
    let mut commits = SHOP[..6].to_vec();
    commits[2].2 = "";
    commits.extend([
        ("c1", "a1", "", "Go on"),
        ("c2", "c1 a4", "", "Merge branch 'stable'"),
    ]);
    assert_eq!(
        subjects(&mut engine(&[("log", &raw_log(&commits))]), ""),
        [
            "Merge branch 'stable'",
            "Go on",
            "Add coupons (#7)",
            "Round fees",
            "Trim names",
            "Start"
        ]
    );
}

#[test]
fn releases_are_listed_newest_first_whatever_is_chosen_among_them() {
    let summary = summary_of(&mut shop(), "range:v1.0 -feedback");
    let releases = &summary.lists[protocol::List::Releases as usize].values;
    let found: Vec<_> = releases.iter().map(|it| (&*it.name, it.count)).collect();
    assert_eq!(found, [("v1.1", Some(4)), ("v1.0", Some(2))]);
}

#[test]
fn reverting_a_merge_cancels_its_commits_and_a_pull_request_that_only_reverts() {
    let revert = format!(
        "Revert \"Add coupons\"\n\nThis reverts commit {:0<40}, reversing\nchanges made to {:0<40}.",
        "a4", "a3"
    );
    let mut commits = SHOP.to_vec();
    commits.extend([
        ("d1", "a5", "", &*revert),
        ("a6", "a5 d1", "", "Merge pull request #8 from dev/undo"),
    ]);
    let engine = &mut engine(&[("log", &raw_log(&commits))]);
    assert_eq!(
        subjects(engine, "-is:cancelled"),
        ["Release", "Round fees", "Trim names", "Start"]
    );
    assert_eq!(summary_of(engine, "is:reverted").matches, 3);
}

#[test]
fn a_revert_that_only_quotes_a_pull_requests_title_cancels_it_until_that_is_reverted() {
    let mut commits = SHOP.to_vec();
    commits.extend([
        ("d1", "a5", "", "Revert \"Add coupons\""),
        (
            "a6",
            "a5 d1",
            "",
            "Merge pull request #8 from dev/undo\n\nRevert \"Add coupons\"",
        ),
        ("d2", "a6", "", "Revert \"Revert \"Add coupons\"\""),
    ]);
    let reverted = |commits: &[_]| {
        summary_of(&mut engine(&[("log", &raw_log(commits))]), "is:reverted").matches
    };
    assert_eq!([reverted(&commits[..9]), reverted(&commits)], [3, 0]);
}

#[test]
fn without_parents_a_range_below_a_merge_names_the_command_and_offers_the_rows() {
    let log = "a500000 (tag: v1.1) Release\na400000 Merge branch 'c'\nb200000 Address feedback\n\
        a200000 (tag: v1.0) Trim names\nb100000 Add a coupon field\na100000 Start\n";
    let engine = &mut engine(&[("log", log)]);
    for range in ["range:v1.0..v1.1", "range:v1.1"] {
        let summary = summary_of(engine, range);
        assert_eq!(
            (summary.matches, &*summary.guesses[0].query),
            (0, "row:1..3")
        );
        assert!(summary.caveat.unwrap().contains(model::command::LOG));
    }
    assert_eq!(summary_of(engine, "-range:v1.1").matches, 0);
    assert_eq!(subjects(engine, "range:a400000.."), ["Release"]);
    assert_eq!(summary_of(engine, "range:..v1.1").matches, 6);

    add(engine, "with parents", raw_log(&SHOP));
    assert_eq!(summary_of(engine, "range:v1.1").matches, 5);
}

#[test]
fn an_unknown_end_is_called_unknown() {
    for range in ["range:v9", "range:v9..v1.1", "range:v1.0...v9"] {
        let caveat = summary_of(&mut shop(), range).caveat.unwrap();
        assert!(caveat.starts_with("v9 is unknown"), "{caveat}");
    }
}

#[test]
fn two_logs_that_nothing_joins_decide_no_range_from_one_to_the_other() {
    let engine = &mut engine(&[
        ("main", "a200000 (tag: v2.0) Two\na100000 One\n"),
        ("maint", "b200000 (tag: v1.1) Four\nb100000 Three\n"),
    ]);
    assert_eq!(in_range(engine, "v1.1..v2.0"), None);
    assert_eq!(subjects(engine, "range:v1.1"), ["Four", "Three"]);
}

#[test]
fn parents_that_form_a_circle_lose_no_row() {
    let log = raw_log(&[("a1", "a2", "", "One"), ("a2", "a1 a2", "", "Two")]);
    let engine = engine(&[("log", &log)]);
    assert_eq!(engine.library.timeline.history.rows.len(), 2);
}
