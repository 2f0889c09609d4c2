//! Parents at the edges of what a file says. The samples and `random_histories` have the usual cases.

use super::*;

/// Each commit's parents: `?` if they are unknown, and nothing for a root.
fn parents(text: &str) -> Vec<String> {
    let shown = |commit: &Commit| match &commit.parents {
        Some(ids) => ids.join(" "),
        None => "?".to_owned(),
    };
    read(text).commits.iter().map(shown).collect()
}

#[test]
fn the_commit_where_a_shallow_clone_is_cut_off_is_no_root() {
    let log = "b2b2b2b a1a1a1a (HEAD -> main) Second\na1a1a1a (grafted) First\n";
    assert_eq!(parents(log), ["a1a1a1a", "?"]);
    assert_eq!(parents(&log.replace("(grafted) ", "")), ["a1a1a1a", ""]);
}

#[test]
fn a_merge_that_is_drawn_with_one_parent_has_that_one_and_lacks_the_other() {
    let log = "\
*   e5e5e5e Merge branch 'two'
|\\
| * d4d4d4d Add the second part
|/
* c3c3c3c Merge pull request #1 from ann/one
* b2b2b2b Add the first part
";
    assert_eq!(parents(log), ["c3c3c3c d4d4d4d", "c3c3c3c", "b2b2b2b", "?"]);
    assert_eq!(read(log).commits[2].all_parents(), None);
}

#[test]
fn two_hashes_after_a_commits_own_are_parents_even_with_no_merge_line() {
    let entry = |ids| format!("commit {ids}\nAuthor: A <a@example.org>\n\n    Change\n\n");
    let log = ["c3c3c3c a1a1a1a b2b2b2b", "b2b2b2b a1a1a1a", "a1a1a1a"].map(entry);
    assert_eq!(parents(&log.concat()), ["a1a1a1a b2b2b2b", "a1a1a1a", ""]);
}

#[test]
fn stars_with_no_lines_give_no_parents() {
    let bullets = "* c3c3c3c Add a part\n* b2b2b2b Fix a part\n* a1a1a1a Start\n";
    assert_eq!(parents(bullets), ["?", "?", "?"]);
}

#[test]
fn a_graph_with_no_merge_gives_parents_if_its_branches_have_names() {
    let log = "* c3c3c3c (main) Add a part\n| * b2b2b2b (topic) Fix a part\n|/\n* a1a1a1a Start\n";
    assert_eq!(parents(log), ["a1a1a1a", "a1a1a1a", "?"]);
    assert_eq!(parents(&log.replace("(topic) ", "")), ["?"; 3]);
}

#[test]
fn a_graph_whose_merges_are_filtered_out_gives_no_parents() {
    let log = "\
* e5e5e5e Five
* d4d4d4d Four
| * c3c3c3c Three
* b2b2b2b Two
* a1a1a1a One
";
    assert_eq!(parents(log), ["?"; 5]);
}

#[test]
fn a_graph_as_git_drew_it_before_2_25_is_followed_too() {
    let log = "\
*   e5e5e5e Merge branch 'two'
|\\
| *   d4d4d4d Merge branch 'main' into two
| |\\
| |/
|/|
* | c3c3c3c Three
| * b2b2b2b Two
|/
* a1a1a1a One
";
    assert_eq!(
        parents(log),
        [
            "c3c3c3c d4d4d4d",
            "b2b2b2b c3c3c3c",
            "a1a1a1a",
            "a1a1a1a",
            "?"
        ]
    );
}

#[test]
fn a_hash_in_a_subject_is_no_parent() {
    let log = "b2b2b2b Revert a1a1a1a\na1a1a1a Add a part\n";
    assert_eq!(parents(log), ["?", "?"]);
    assert_eq!(read(log).messages(), ["Revert a1a1a1a", "Add a part"]);
    let log = "c3c3c3c Fix it\nb2b2b2b a1a1a1a broke the build\na1a1a1a Add a part\n";
    assert_eq!(parents(log), ["?", "?", "?"]);
}

#[test]
fn children_in_a_line_of_commits_are_told_by_the_dates_or_by_the_head() {
    let entry = |line: String, day: u8| {
        format!("commit {line}\nAuthor: Ann <a@example.org>\nDate:   2026-06-0{day}\n\n    Fix\n\n")
    };
    let log = |days: [u8; 2]| {
        entry(HASH_B.into(), days[0]) + &entry(format!("{HASH_A} {HASH_B}"), days[1])
    };
    assert_eq!(parents(&log([2, 1])), ["?", "?"]);
    assert_eq!(parents(&log([1, 2])), ["", HASH_B]);
    let log = "b2b2b2b (HEAD -> main) Second\na1a1a1a b2b2b2b First\n";
    assert_eq!(parents(log), ["?", "?"]);
    assert_eq!(read(log).messages(), ["Second", "First"]);
}

#[test]
fn json_gives_all_parents_or_none() {
    for (value, expected) in [
        (r#"["A1A1A1A", "c3c3c3c"]"#, "a1a1a1a c3c3c3c"),
        (r#""a1a1a1a c3c3c3c""#, "a1a1a1a c3c3c3c"),
        (r#"[{"url": "x", "sha": "a1a1a1a"}]"#, "a1a1a1a"),
        (r#"{"nodes": [{"oid": "a1a1a1a"}]}"#, "a1a1a1a"),
        (r#"{"edges": [{"node": {"oid": "a1a1a1a"}}]}"#, "a1a1a1a"),
        (r#"{"totalCount": 2, "nodes": [{"oid": "a1a1a1a"}]}"#, "?"),
        (r#"{"totalCount": 1}"#, "?"),
        (r#"["a1a1a1a", "main"]"#, "?"),
        ("null", "?"),
        ("[]", ""),
    ] {
        for start in [
            r#""commitId": "b2b2b2b", "author": {"name": "Ann"}, "comment": "Fix""#,
            r#""sha": "b2b2b2b", "commit": {"message": "Fix"}"#,
            r#""id": "b2b2b2b", "subject": "Fix", "sources": []"#,
        ] {
            let json = format!(r#"{{{start}, "parents": {value}}}"#);
            assert_eq!(parents(&json), [expected], "{json}");
        }
    }
}

#[test]
fn gitlabs_empty_list_means_a_root_only_if_it_names_other_parents() {
    let list = |first: &str| {
        format!(
            r#"[{{"id": "b2b2b2b", "title": "Second", "parent_ids": [{first}]}},
                {{"id": "a1a1a1a", "title": "First", "parent_ids": []}}]"#
        )
    };
    assert_eq!(parents(&list("")), ["?", "?"]);
    assert_eq!(parents(&list(r#""a1a1a1a""#)), ["a1a1a1a", ""]);
}

#[test]
fn a_table_gives_parents_and_an_empty_cell_is_a_root() {
    let table = "hash,parents,subject\nc3c3c3c,a1a1a1a b2b2b2b,Join\na1a1a1a,,Start\n";
    assert_eq!(parents(table), ["a1a1a1a b2b2b2b", ""]);
}

/// `#` in a row stands for the facts of a commit whose hash is the digit after it, eight times over.
fn jujutsu_log(rows: &[&str]) -> String {
    let line = |row: &&str| match row.split_once('#') {
        Some((rails, digit)) => {
            let hash = digit.repeat(8);
            format!("{rails}qpvuntsm ann 2026-06-0{digit} 10:00:00 {hash} Fix\n")
        }
        None => format!("{row}\n"),
    };
    rows.iter().map(line).collect()
}

#[test]
fn jujutsus_lanes_fork_cross_and_move_over() {
    let log = jujutsu_log(&[
        "@      #7",
        "├─┬─╮",
        "│ │ ○  #6",
        "│ ○ │  #5",
        "╭─┤ │",
        "○ │ │  #4",
        "├───╯",
        "│ ○  #3",
        "├─╯",
        "◆  #2",
        "◆  zzzzzzzz root() 00000000",
    ]);
    let expected = [
        "44444444 55555555 66666666",
        "22222222",
        "33333333 44444444",
        "22222222",
        "22222222",
        "",
    ];
    assert_eq!(parents(&log), expected);
}

#[test]
fn jujutsus_line_through_elided_revisions_leads_to_no_parent() {
    let log = jujutsu_log(&[
        "@  #5",
        "○  #4",
        "~  (elided revisions)",
        "│ ○  #3",
        "├─╯",
        "◆  #2",
        "│",
        "~",
    ]);
    assert_eq!(parents(&log), ["44444444", "?", "22222222", "?"]);
}

#[test]
fn jujutsus_merge_is_read_where_its_lanes_are_much_wider_than_those_above() {
    let log = jujutsu_log(&[
        "@  #5",
        "○      #4",
        "├─┬─╮",
        "│ │ ○  #3",
        "│ ○ │  #2",
        "○ │ │  #1",
    ]);
    assert_eq!(
        parents(&log),
        ["44444444", "11111111 22222222 33333333", "?", "?", "?"]
    );
}

#[test]
fn jujutsus_reversed_graph_gives_no_parents() {
    let log = jujutsu_log(&["◆  #1", "○  #2", "@  #3"]);
    assert_eq!(parents(&log), ["?"; 3]);
}

#[test]
fn mercurials_unnamed_parent_is_the_revision_before_if_that_is_listed() {
    let entry = |name: &str, more: &str| {
        format!("changeset:   {name}\n{more}user:        Ann\nsummary:     Fix\n\n")
    };
    let mut entries = [
        entry("7:d4d4d4d4d4d4", ""),
        entry("6:c3c3c3c3c3c3", ""),
        entry("2:b2b2b2b2b2b2", "parent:      -1:000000000000\n"),
        entry("0:a1a1a1a1a1a1", ""),
    ];
    assert_eq!(parents(&entries.concat()), ["c3c3c3c3c3c3", "?", "", ""]);
    entries.reverse();
    assert_eq!(parents(&entries.concat()), ["", "", "?", "c3c3c3c3c3c3"]);
}
