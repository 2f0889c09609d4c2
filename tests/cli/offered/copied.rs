//! The `git` commands that are offered for copying while reading or bisecting.

use std::{fs, iter};

use model::command::{PICK_LIST, checkout, checkout_parent, cherry_pick, find, revert};

use super::Terminal;

/// `main` has `a`, `b`, a merge that brings `t`, and `c`. Each adds a file of its name, and is tagged with it.
fn repository() -> Terminal {
    let terminal = Terminal::new();
    terminal.sh(r#"set -e
        c() { echo "$1" > "$1"; git add "$1"; git commit -qm "$1"; git tag "$1"; }
        git init -q; c root; c a; git checkout -qb topic; c t; git checkout -q main; c b
        git merge -qm merge topic; git tag merge; c c"#);
    terminal
}

impl Terminal {
    fn hash(&self, tag: &str) -> String {
        self.sh(&format!("git rev-parse refs/tags/{tag}"))
            .trim()
            .into()
    }

    fn files_after(&self, line: &str) -> String {
        self.sh(line);
        self.sh("git ls-files").trim().replace('\n', " ")
    }
}

#[test]
fn a_revert_undoes_a_commit_or_all_that_a_merge_brought() {
    let terminal = repository();
    let after =
        |tag, is_merge| terminal.files_after(&revert(&terminal.hash(tag), is_merge).unwrap());
    assert_eq!(after("merge", true), "a b c root");
    assert_eq!(after("a", false), "b c root");
}

#[test]
fn a_checkout_goes_to_a_commit_or_to_its_first_parent() {
    let terminal = repository();
    let merge = terminal.hash("merge");
    assert_eq!(
        terminal.files_after(&checkout(&merge).unwrap()),
        "a b root t"
    );
    assert_eq!(
        terminal.files_after(&checkout_parent(&merge).unwrap()),
        "a b root"
    );
}

#[test]
fn a_cherry_pick_keeps_the_order_given_on_one_line_and_from_a_list() {
    let terminal = repository();
    let hashes = ["c", "merge", "a"].map(|tag| terminal.hash(tag));
    // Git picks a commit once however often it is named, so repeats make a long list that is quick.
    for repeats in [1, 300] {
        let ids = iter::repeat_n(&hashes, repeats)
            .flatten()
            .map(String::as_str);
        let (line, list) = cherry_pick(ids, true).unwrap();
        assert_eq!(list.is_some(), repeats > 1);
        fs::write(terminal.path().join(PICK_LIST), list.unwrap_or_default()).unwrap();
        terminal.sh("git checkout -q refs/tags/root");
        assert_eq!(terminal.files_after(&line), "a c root t");
        assert_eq!(terminal.sh("git log --format=%s"), "a\nmerge\nc\nroot\n");
        assert!(
            terminal
                .sh("git log -1")
                .contains(&format!("(cherry picked from commit {})", hashes[2]))
        );
    }
}

#[test]
fn a_commit_is_found_by_a_subject_that_looks_like_shell_or_a_pattern() {
    const SUBJECT: &str = "--[X86] Don't run $(false) or `false` on \"a.*\\\"!";
    let terminal = repository();
    fs::write(terminal.path().join("message"), SUBJECT).unwrap();
    terminal.sh("git commit -q --allow-empty -F message && git commit -q --allow-empty -m later");
    let found = terminal.sh(&find(SUBJECT));
    assert_eq!(found.trim_end().split_once(' ').unwrap().1, SUBJECT);
}
