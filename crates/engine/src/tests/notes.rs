//! Release notes, their preview, and the cherry-pick command.

mod changelog;
mod topics;

use model::Aside;

use super::*;

fn notes_of(log: &str, view: View) -> String {
    let mut engine = engine(&[("log", log)]);
    look(&mut engine, view, Target::Top);
    exported(&mut engine, Style::Notes)
}

/// A log in which each commit has the tag beside it, if any.
fn tagged_log(commits: &[(&str, &str)]) -> String {
    let one = |(day, &(tag, message)): (usize, &(&str, &str))| {
        let log = git_log(&[(&format!("a{day:03}bcd"), (day % 28) as u8 + 1, message)]);
        let decoration = if tag.is_empty() {
            String::new()
        } else {
            format!(" (tag: {tag})")
        };
        log.replacen('\n', &format!("{decoration}\n"), 1)
    };
    commits.iter().enumerate().rev().map(one).collect()
}

fn log(messages: &[&str]) -> String {
    tagged_log(
        &messages
            .iter()
            .map(|&message| ("", message))
            .collect::<Vec<_>>(),
    )
}

const RELEASE: [&str; 10] = [
    "feat(api): add `@retry` (#1)\n\nCloses #20\nReported-by: R. Reporter <r@example.org>",
    "fix(api): retry twice (#2)\n\nFollow-up to #1",
    "feat!: drop the old flag (#3)\n\nBREAKING CHANGE: use `--new`\ninstead.\n\nCo-authored-by: C. Helper <c@example.org>",
    "fix: trim input (#4)\n\nRegression from 1234abc",
    "feat: add a banner (#5)",
    "Revert \"feat: add a banner (#5)\" (#6)",
    "Merge branch 'main' into topic",
    "Bump zlib from 1.2 to 1.3 (#8)",
    "refactor: rename a helper, NFC (#9)",
    "SHOP-4 docs: explain retries (#10)",
];

#[test]
fn notes_give_the_net_changes_by_sort_and_count_what_they_leave_out() {
    assert_eq!(
        notes_of(&log(&RELEASE), View::default()),
        "## Breaking changes\n\n- drop the old flag (\\#3) by A. Author\n\n  use `--new` instead.\n\n\
         ## Features\n\n- **api:** add `@retry` (\\#1, \\#20, \\#2) by A. Author\n\n\
         ## Fixes\n\n- trim input (\\#4) by A. Author\n\n\
         ## Documentation\n\n- explain retries (SHOP-4, \\#10) by A. Author\n\n\
         ## Contributors\n\nWritten by A. Author, C. Helper.\n\nReported by R. Reporter.\n\n\
         _Not listed separately: 2 commits that cancel out, 1 fix to a change above, 1 merge, \
         1 commit with no functional change, 1 dependency bump (\\#8)._\n"
    );
}

#[test]
fn what_is_left_out_can_be_switched_on_and_references_are_links() {
    let view = View {
        in_notes: vec![Aside::Followups, Aside::Bumps],
        repository: "https://github.com/a/b".into(),
        ..View::default()
    };
    let notes = notes_of(&log(&RELEASE), view);
    for part in [
        "- **api:** retry twice ([\\#2](https://github.com/a/b/issues/2))",
        "[\\#20](https://github.com/a/b/issues/20)",
        "## Dependency bumps\n\n- Bump zlib",
        "2 commits that cancel out, 1 merge, 1 commit with no functional change._",
    ] {
        assert!(notes.contains(part), "{part} in {notes}");
    }
}

#[test]
fn each_release_has_a_section_that_is_net_of_its_own_reverts() {
    let log = tagged_log(&[
        ("v1.0-rc1", "feat: add a banner (#1)"),
        ("plugin@3.0", "feat: add a menu (#2)"),
        ("v1.0", "release: v1.0"),
        ("", "Revert \"feat: add a banner (#1)\" (#3)"),
        ("", "fix: close the menu (#4)\n\nFollow-up to #2"),
    ]);
    let notes = notes_of(&log, View::default());
    let lines: Vec<_> = notes
        .lines()
        .filter(|line| line.starts_with(['#', '-']) && !line.contains("Contributors"))
        .collect();
    assert_eq!(
        lines,
        [
            "## Unreleased",
            "### Fixes",
            "- close the menu (\\#4) by A. Author",
            "### Reverts",
            "- Revert \"feat: add a banner (\\#1)\" (\\#3) by A. Author",
            "## v1.0 (2021-05-03)",
            "### Features",
            "- add a banner (\\#1) by A. Author",
            "- add a menu (\\#2) by A. Author",
        ]
    );
}

#[test]
fn rare_components_are_gathered_and_no_commit_is_lost() {
    let messages: Vec<_> = (0..400)
        .map(|number| format!("part{}: change thing {number}", number % 100))
        .collect();
    let notes = notes_of(
        &log(&messages.iter().map(String::as_str).collect::<Vec<_>>()),
        View::default(),
    );
    let count = |start| notes.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("#"), count("- ")), (25, 400));
}

#[test]
fn repeated_subjects_share_an_item_whose_links_are_bounded() {
    let messages: Vec<_> = (1..=12)
        .map(|number| format!("docs: mend a link (#{number})"))
        .collect();
    let notes = notes_of(
        &log(&messages.iter().map(String::as_str).collect::<Vec<_>>()),
        View::default(),
    );
    assert!(
        notes.contains("\\#7, \\#8, and 4 more) by A. Author\n"),
        "{notes}"
    );
    assert!(notes.ends_with("11 repeated subjects._\n"), "{notes}");
}

#[test]
fn where_releases_would_make_too_many_headings_only_they_are_headings() {
    let commits: Vec<_> = (1..=10)
        .map(|number| (format!("v{number}.0"), format!("fix: mend part {number}")))
        .collect();
    let commits: Vec<_> = commits
        .iter()
        .map(|(tag, message)| (&tag[..], &message[..]))
        .collect();
    let notes = notes_of(&tagged_log(&commits), View::default());
    assert!(
        notes.starts_with("## v10.0 (2021-05-10)\n\n**Fixes**\n\n- mend part 10"),
        "{notes}"
    );
    assert_eq!(
        notes.lines().filter(|line| line.starts_with('#')).count(),
        10
    );
}

#[test]
fn no_text_of_a_commit_becomes_markup_in_the_notes() {
    let message = "feat!: <img src=x> [a](javascript:b) @all :smile:\n\nBREAKING CHANGE: <b>bold</b>\n\n```\n````\n# no\n```\n\nReported-by: *x* @y";
    let notes = notes_of(&log(&[message]), View::default());
    use pulldown_cmark::{Event, Parser, Tag};
    for event in Parser::new(&notes) {
        assert!(
            !matches!(
                event,
                Event::Html(_)
                    | Event::InlineHtml(_)
                    | Event::Start(Tag::Link { .. } | Tag::Emphasis)
            ),
            "{event:?} in {notes}"
        );
    }
    assert!(notes.contains("`@all` `:smile:`"), "{notes}");
}

#[test]
fn a_commits_paths_can_give_its_heading_or_show_that_it_only_records_a_release() {
    let changes = [
        ("The first batch", "RelNotes/2.1.txt\nKILN-VERSION-GEN"),
        ("Parse a changelog", "src/changelog.rs\nt/changelog.sh"),
        ("Cover one", "t/one.sh"),
        ("Cover two", "t/two.sh"),
        ("Cover three", "t/three.sh"),
        ("Trim names", "names.c\nt/names.sh"),
    ];
    let one = |(at, (subject, paths))| git_log(&[(&format!("a{at}"), 1, subject)]) + paths + "\n\n";
    let log: String = changes.into_iter().enumerate().rev().map(one).collect();
    assert_eq!(
        notes_of(&log, View::default()),
        "## Other changes\n\n- Parse a changelog (a100000)\n- Trim names (a500000)\n\n\
         ## Tests\n\n- Cover one (a200000)\n- Cover two (a300000)\n- Cover three (a400000)\n\n\
         ## Contributors\n\nWritten by A. Author.\n\n_Not listed separately: 1 release commit._\n"
    );
}

#[test]
fn two_people_who_share_an_address_are_both_credited() {
    let message = "fix: mend\n\nCo-authored-by: Bo Li <team@example.org>\nCo-authored-by: Cy <team@example.org>";
    let notes = notes_of(&log(&[message]), View::default());
    assert!(
        notes.ends_with("Written by A. Author, Bo Li, Cy.\n"),
        "{notes}"
    );
}

#[test]
fn an_authors_address_ties_their_login_to_their_name() {
    let log = log(&["fix: mend one", "fix: mend two"]).replacen("A. Author", "toad", 1);
    let notes = notes_of(&log, View::default());
    assert!(notes.ends_with("Written by A. Author.\n"), "{notes}");
}

#[test]
fn each_breaking_footer_is_told() {
    let message = "feat: rework\n\nBREAKING CHANGE: no colour.\nRefs: the plan\n\nSigned-off-by: A\nBREAKING-CHANGE: no sound.";
    let notes = notes_of(&log(&[message]), View::default());
    assert!(
        notes.contains("\n\n  no colour. Refs: the plan\n\n  no sound.\n\n## "),
        "{notes}"
    );
}

#[test]
fn a_backport_is_listed_as_the_change_that_it_copies() {
    let log = log(&[
        "[Backport v2-dev] fix(wallet): round fees up",
        "Backport \"feat: add a menu\" to 2.x",
        "[2.x] Fix a leak",
        "[legacy] fix: trim names",
    ]);
    let notes = notes_of(&log, View::default());
    assert!(
        notes.starts_with(
            "## Features\n\n- add a menu (a001bcd)\n\n## Fixes\n\n- Fix a leak (a002bcd)\n\
             - **legacy:** trim names (a003bcd)\n- **wallet:** round fees up (a000bcd)\n"
        ),
        "{notes}"
    );
}

#[test]
fn one_person_is_credited_once_under_their_fullest_name() {
    let by = |author: &str, message: &str| {
        format!(
            "commit {:040x}\nAuthor: {author} <x@example.org>\n\n    fix: mend\n    \n    {message}\n\n",
            xxhash_rust::xxh3::xxh3_64(author.as_bytes())
        )
    };
    let log = [
        by("jose-nunez", "Co-authored-by: JOSE NUNEZ <j@example.org>"),
        by(
            "Jose\u{301} Nu\u{301}n\u{303}ez",
            "Co-authored-by: pepe <J@example.org>",
        ),
        by(
            "kw",
            "Co-authored-by: Kim Ware <47+KW@users.noreply.github.com>",
        ),
        by("Soren Bo", "Co-Authored-By: Søren Bo <s@example.org>"),
        by(
            "helper[bot]",
            "Co-authored-by: Model 4 <noreply@example.org>",
        ),
        by(
            "GitHub Action",
            "Co-authored-by: Copilot <1+Copilot@users.noreply.github.com>",
        ),
        by("unknown", "Signed-off-by: Only Signed <o@example.org>"),
        by(
            "Kim",
            "Co-authored-by: が <g@example.org>\n    Co-authored-by: か <k@example.org>",
        ),
    ];
    let notes = notes_of(&log.concat(), View::default());
    assert!(
        notes.contains(
            "Written by Jose\u{301} Nu\u{301}n\u{303}ez, Kim, Kim Ware, Søren Bo, か, が.\n"
        ),
        "{notes}"
    );
}

#[test]
fn the_cherry_pick_command_is_oldest_first_and_offers_the_fixes_of_fixes() {
    let log = log(&[
        "tls: add reuse",
        "Merge branch 'tls' into main",
        "net: free it\n\nFixes: a000bcd",
        "tls: add more",
        "net: free it once\n\nFixes: a002bcd",
    ]);
    let mut engine = engine(&[("log", &log)]);
    look(&mut engine, query("subject:tls"), Target::Top);
    let pick = engine.preview().cherry_pick.unwrap();
    let short = |command: &str| command.replace(&"0".repeat(33), "");
    assert_eq!(
        short(&pick.command.line),
        "git cherry-pick -x a000bcd a003bcd"
    );
    assert_eq!(
        short(&pick.command_with_fixes.line),
        "git cherry-pick -x a000bcd a002bcd a003bcd a004bcd"
    );
    assert_eq!((pick.command.commits, pick.left_out), (2, 1));
    assert_eq!(pick.fixes, ["net: free it", "net: free it once"]);
}
