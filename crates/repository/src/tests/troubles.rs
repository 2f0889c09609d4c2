use std::{cell::RefCell, rc::Rc};

use proptest::{collection::vec, prelude::*, sample::Index};
use testing::seeded;

use super::*;
use crate::fuzz;

const LOG: &str = "git log --parents --format=fuller --decorate";

/// The files, with the end of this loose object spoilt.
fn with_damaged(repository: &Repository, name: &str) -> Vec<(String, Vec<u8>)> {
    let (id, mut files) = (
        repository.git(&format!("rev-parse {name}")),
        dropped(repository),
    );
    let (_, bytes) = files
        .iter_mut()
        .find(|(path, _)| path.ends_with(&id.trim()[2..]))
        .unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    files
}

#[test]
fn a_shallow_clone_is_incomplete_and_its_oldest_commit_changes_nothing() {
    let clone = five_commits("").cloned("--depth=2");
    let mut opened = Opened::of(&clone);
    assert_eq!(opened.list("main"), gits_list(&clone, "main"));
    opened.assert_said(&["shallow", "git fetch --unshallow"]);
    assert_eq!(opened.changes(&clone.hashes[3], Detail::Diffs), "");
    assert_eq!(
        opened.changes(&clone.hashes[4], Detail::Paths),
        "M\tlong.txt\nA\tsrc/4.txt\n"
    );
}

#[test]
fn a_partial_clone_gives_paths_and_names_the_command_for_diffs() {
    let clone = five_commits("").cloned("--filter=blob:none");
    let mut opened = Opened::of(&clone);
    assert_eq!(
        opened.changes(&clone.hashes[2], Detail::Diffs),
        "M\tlong.txt\nA\tsrc/2.txt\n"
    );
    opened.assert_said(&["partial clone", &format!("{LOG} -p > changes.txt")]);
}

#[test]
fn what_is_kept_in_another_folder_is_named_with_the_command_that_reads_it() {
    let (repository, linked) = (five_commits(""), Repository::empty(""));
    Opened::of(&repository.cloned("--shared")).assert_said(&["alternates", LOG]);

    std::fs::remove_dir_all(linked.folder.path().join(".git")).unwrap();
    repository.git(&format!(
        "worktree add -qd {}",
        linked.folder.path().display()
    ));
    let main = repository
        .folder
        .path()
        .file_name()
        .unwrap()
        .to_string_lossy();
    Opened::of(&linked).assert_said(&["linked worktree", &format!("{main}/.git. Drop"), LOG]);
}

#[test]
fn a_reftable_is_named_with_the_command_that_reads_it() {
    let repository = five_commits("");
    let mut files = dropped(&repository);
    let (_, config) = files.iter_mut().find(|(path, _)| path == "config").unwrap();
    config.extend(b"[extensions]\n\trefStorage = reftable\n");
    Opened::from_files(files).assert_said(&["reftable", LOG]);
}

#[test]
fn a_repository_or_a_name_with_no_commit_says_so() {
    Opened::of(&Repository::empty("")).assert_said(&["no commits yet"]);

    let repository = five_commits("");
    repository.git("tag key HEAD:long.txt");
    repository.git("checkout -q --orphan new");
    let mut opened = Opened::of(&repository);
    opened.assert_said(&["current branch has no commits, so main is shown"]);
    for name in ["key", "v9", "abcdef1"] {
        assert_eq!(opened.list(name), []);
        opened.assert_said(&[name, "is no branch, tag or hash of a commit"]);
    }
}

#[test]
fn a_damaged_file_loses_only_its_own_diff() {
    let repository = five_commits("");
    let mut opened = Opened::from_files(with_damaged(&repository, "HEAD~1:long.txt"));
    assert_eq!(opened.list("main").len(), 5);
    let diff = opened.changes(&repository.hashes[3], Detail::Diffs);
    assert!(
        diff.contains("diff --git a/long.txt")
            && !diff.contains("+line")
            && diff.contains("+only in 3"),
        "{diff}"
    );
    opened.assert_said(&["The diff of long.txt in commit", "damaged"]);
}

#[test]
fn a_damaged_object_is_read_from_another_copy() {
    let repository = five_commits("");
    repository.git("repack -aq");
    let mut files = dropped(&repository);
    let (_, pack) = files
        .iter_mut()
        .find(|(path, _)| path.ends_with(".pack"))
        .unwrap();
    pack.truncate(40);
    let mut opened = Opened::from_files(files);
    assert_eq!((opened.list("main").len(), opened.problems.len()), (5, 0));
}

#[test]
fn a_damaged_commit_leaves_a_gap_that_is_named() {
    let repository = five_commits("");
    let mut files = dropped(&repository);
    files.retain(|(path, _)| !path.ends_with(&repository.hashes[2][2..]));
    let mut opened = Opened::from_files(files);
    assert_eq!(opened.subjects("main"), ["c4", "c3"]);
    opened.assert_said(&["incomplete", &repository.hashes[2][..12], "missing"]);
}

#[test]
fn a_commit_that_is_damaged_below_its_parents_loses_only_itself() {
    let repository = five_commits("");
    let mut opened = Opened::from_files(with_damaged(&repository, "HEAD~2"));
    assert_eq!(opened.subjects("main"), ["c4", "c3", "c1", "c0"]);
    assert_eq!(
        opened.subjects(&format!("{}..main", repository.hashes[0])),
        ["c4", "c3", "c1"]
    );
    assert_eq!(
        opened.subjects(&format!(
            "{}..{}",
            repository.hashes[3], repository.hashes[1]
        )),
        [""; 0]
    );
    opened.assert_said(&["incomplete", &repository.hashes[2][..12], "damaged"]);
}

#[test]
fn a_damaged_ref_or_index_loses_nothing_else() {
    let mut files = dropped(&five_commits(""));
    let damaged = [
        "refs/heads/topic",
        "objects/pack/p.idx",
        "objects/pack/p.pack",
    ];
    files.extend(damaged.map(|path| (path.into(), b"?".to_vec())));
    let mut opened = Opened::from_files(files);
    assert_eq!(opened.list("main").len(), 5);
    opened.assert_said(&["refs/heads/topic is damaged"]);
    opened.assert_said(&["objects/pack/p.pack is damaged"]);
}

/// A file that the test can change or take away after it has been dropped.
#[derive(Clone)]
struct OnDisk(u64, Rc<RefCell<Vec<u8>>>);

impl File for OnDisk {
    fn size(&self) -> u64 {
        self.0
    }

    fn read(&self, range: std::ops::Range<u64>) -> Option<Vec<u8>> {
        self.1.borrow().read(range)
    }
}

#[test]
fn a_repository_that_git_has_changed_since_the_drop_says_so() {
    let repository = five_commits("");
    let on_disk =
        |(path, bytes): (String, Vec<u8>)| (path, OnDisk(bytes.size(), Rc::new(bytes.into())));
    let files: Vec<_> = dropped(&repository).into_iter().map(on_disk).collect();
    let mut opened = Opened::from_files(files.clone());
    assert_eq!((opened.list("main").len(), opened.problems.len()), (5, 0));

    let (_, main) = files
        .iter()
        .find(|(path, _)| path == "refs/heads/main")
        .unwrap();
    main.1.replace(format!("{}\n", repository.hashes[0]).into());
    assert_eq!(opened.list("main").len(), 5);
    opened.assert_said(&["as it was at the drop", "Drop it again"]);

    opened.problems.clear();
    files.iter().for_each(|(_, file)| _ = file.1.take());
    assert_eq!(opened.changes(&repository.hashes[4], Detail::Diffs), "");
    assert_eq!(opened.problems, [crate::trouble::CHANGED]);
}

#[test]
fn a_list_past_the_limit_ends_there_and_says_so() {
    let line = (0..700_usize).map(|at| (Vec::from_iter(at.checked_sub(1)), at as u32));
    let mut opened = Opened::of(&Repository::of(&testing::History(line.collect())));
    opened.ask(Question::List(Range {
        from: None,
        to: "main".into(),
    }));
    opened.reader.list.as_mut().unwrap().room = 1000;
    let answer = opened.ask(Question::More);
    assert_eq!((answer.commits, answer.is_last), (600, true));
    assert!(answer.text.ends_with("Choose a shorter range.\n"));
}

#[test]
fn trees_that_hold_each_other_many_times_are_refused() {
    let repository = five_commits("");
    let mut tree = repository.git("rev-parse HEAD:src");
    for _ in 0..9 {
        let entry = |at| format!("040000 tree {}\t{}{at}\n", tree.trim(), "d".repeat(200));
        tree = repository.git_with_input("mktree", (0..10).map(entry).collect::<String>());
    }
    let id = repository.git(&format!("commit-tree -m Bomb {tree}"));
    let mut opened = Opened::of(&repository);
    assert_eq!(opened.changes(id.trim(), Detail::Paths), "");
    opened.assert_said(&["past the limit", LOG]);
}

const SEED: &[u8] = include_bytes!("../../../../.fuzz/seeds/repository.bin");

#[test]
fn the_fuzzers_seed_reaches_both_kinds_of_delta() {
    let written = fuzz::repository(SEED);
    for part in [
        "(tag: v1)",
        "author B <",
        "R090\ta.c\tb.c",
        "+six\n",
        "+seven\n",
        "T\tsub",
    ] {
        assert!(written.contains(part), "{part:?} isn't in {written}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn whatever_is_damaged_the_reader_writes_only_commits(edits in vec(any::<(Index, u8)>(), 1..5)) {
        let mut input = SEED.to_vec();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut input) = byte);
        let written = format!("{}\n{}", model::repository_text::TITLE, fuzz::repository(&input));
        let commits = written.lines().filter(|line| line.starts_with("commit ")).count();
        prop_assert_eq!(import::read_list(written.as_bytes()).unwrap().commits.len(), commits);
    }
}
