//! `changeline bisect`, in real repositories.

mod repository;

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use proptest::{collection::vec, prelude::*, sample::Index};
use testing::seeded;

use self::repository::Repository;

/// Commit 0 is followed by three branches of two commits, which 3, 6 and 9 merge.
const BRANCHES: [&[usize]; 10] = [
    &[],
    &[0],
    &[1],
    &[0, 2],
    &[0],
    &[4],
    &[3, 5],
    &[0],
    &[7],
    &[6, 8],
];

#[test]
fn it_ends_with_the_proof_a_revert_and_the_hash_whatever_the_command_prints() {
    let repository = Repository::of(&BRANCHES);
    let ending = repository.bisect("c0..main", "printf noise; test ! -e src/5.c");
    let (id, parent) = (repository.id(5), repository.id(4));
    let expected = format!(
        "Proved in 4 builds. This commit fails, and its parent passes:\n  failed   {} Change 5\n  passed   {} Change 4\n\n\
         To undo it:\n  git revert {id}\n\n{id} is the first bad commit: Change 5\n",
        &id[..7],
        &parent[..7]
    );
    assert_eq!((ending.code, ending.out), (0, expected));
    assert!(
        ending.progress.contains("Step 1 (9 commits left") && ending.progress.contains("noise")
    );
}

#[test]
fn a_merge_of_two_good_branches_is_reverted_against_its_first_parent() {
    let repository = Repository::of(&BRANCHES);
    let ending = repository.bisect("c0..c9", "test ! -e src/2.c || test ! -e src/5.c");
    ending.assert_proves(&repository.id(6));
    assert!(
        ending
            .out
            .contains(&format!("git revert -m 1 {}", repository.id(6)))
    );
}

#[test]
fn a_log_that_points_to_the_culprit_cuts_the_builds_to_two() {
    let repository = Repository::line(41);
    repository.write(
        "build.log",
        "src/29.c:1:5: error: redefinition of 'part29'\n",
    );
    let ending = repository.bisect("c0..c40 --failure build.log", "test $n -lt 29");
    ending.assert_proves(&repository.id(29));
    assert_eq!(repository.built().len(), 2);
}

#[test]
fn all_good_or_all_bad_tests_that_end_and_proves_nothing() {
    let repository = Repository::of(&BRANCHES);
    for (script, end) in [("true", 9), ("false", 0)] {
        let ending = repository.bisect("c0..c9", script);
        ending.assert_says(1, "not in this range, or the test is flaky");
        assert_eq!(repository.built().last(), Some(&end));
    }
}

#[test]
fn a_good_commit_on_another_branch_is_no_proof_of_the_fork() {
    let repository = Repository::of(&BRANCHES);
    let ending = repository.bisect("c2..c5", "test ! -e src/4.c");
    ending.assert_proves(&repository.id(4));
    assert!(ending.progress.contains("no ancestor"));
    let mended_on_good = repository.bisect("c2..c5", "test -e src/2.c");
    mended_on_good.assert_says(1, "not in this range");
}

#[test]
fn a_root_is_the_culprit_only_if_the_good_commit_passes() {
    let repository = Repository::of(&[&[][..], &[], &[0, 1]]);
    let ending = repository.bisect("c0..c2", "test ! -e src/1.c");
    ending.assert_proves(&repository.id(1));
    repository
        .bisect("c0..c2", "false")
        .assert_says(1, "not in this range");
}

#[test]
fn the_cut_of_a_shallow_clone_is_not_taken_for_a_root() {
    let repository = Repository::of(&BRANCHES);
    repository.write(".git/shallow", &format!("{}\n", repository.id(8)));
    let ending = repository.bisect("c6..c9", "test ! -e src/7.c");
    ending.assert_says(1, "git fetch --unshallow");
}

#[test]
fn code_125_skips_a_commit() {
    let repository = Repository::line(9);
    let script = |skipped| format!("test $n = {skipped} && exit 125; test $n -lt 7");
    repository
        .bisect("c0..c8", &script(4))
        .assert_proves(&repository.id(7));
    repository
        .bisect("c0..c8", &script(6))
        .assert_says(1, "2 commits could be it");
}

#[test]
fn a_code_of_128_or_more_or_a_signal_stops_it_at_once() {
    let repository = Repository::line(9);
    for script in ["exit 128", "exit 255", "kill -KILL $$"] {
        repository
            .bisect("c0..c8", script)
            .assert_says(2, "Stopped");
        assert_eq!(repository.built(), [4]);
    }
}

#[test]
fn codes_126_and_127_are_bad_unless_the_good_commit_gives_them_too() {
    let repository = Repository::line(9);
    for code in [126, 127] {
        let ending = repository.bisect("c0..c8", &format!("test $n -lt 3 || exit {code}"));
        ending.assert_proves(&repository.id(3));
        let ending = repository.bisect("c0..c8", &format!("exit {code}"));
        ending.assert_says(2, "even on the good commit");
        assert_eq!(repository.built(), [4, 0]);
    }
    let line_for_a_shell = repository.changeline("c0..c8", &["true && true"]);
    repository
        .run(line_for_a_shell)
        .assert_says(2, "put sh -c before it");
}

#[test]
fn repeats_see_through_false_passes_false_failures_and_a_single_slip() {
    let repository = Repository::line(9);
    for (script, rule) in [
        (
            "test $n -lt 3 || test $runs != 2",
            "one failure made a commit bad",
        ),
        (
            "test $n -lt 3 && test $runs = 2",
            "one pass made a commit good",
        ),
        (
            "test $n -lt 3 || test $n.$runs = 4.1",
            "the majority decided",
        ),
    ] {
        let ending = repository.bisect("c0..c8 --repeat 3", script);
        ending.assert_proves(&repository.id(3));
        assert!(ending.out.contains(rule), "{}", ending.out);
    }
}

#[test]
fn a_wrong_range_is_refused() {
    let repository = Repository::line(3);
    for (range, words) in [
        ("c2", "GOOD..BAD"),
        ("c0...c2", "GOOD..BAD"),
        ("c0..c7", "c7 names no commit"),
        ("c2..c0", "has no commits"),
    ] {
        repository.bisect(range, "true").assert_says(2, words);
    }
}

#[test]
fn work_that_a_checkout_could_lose_is_refused() {
    let repository = Repository::of(&BRANCHES);
    let refuses = |words| {
        repository.bisect("c0..c9", "true").assert_says(2, words);
        assert_eq!(repository.built(), [0; 0]);
    };
    repository.write("src/1.c", "edited");
    refuses("uncommitted changes, as in src/1.c");
    repository.git("update-index --assume-unchanged src/1.c");
    refuses("assume-unchanged");
    repository.git("update-index --no-assume-unchanged src/1.c");
    repository.git("checkout --quiet --force c0");
    repository.git("bisect start");
    refuses("A git bisect is in progress");
    repository.git("bisect reset");
    repository.git("merge --no-ff --no-commit --strategy=ours c2");
    refuses("A merge is in progress");
    repository.git("merge --abort");
    repository.write(".git/info/exclude", "*.c");
    repository.write("src/1.c", "mine");
    refuses("overwrite the untracked src/1.c");
    assert_eq!(repository.read("src/1.c"), "mine");
}

#[test]
fn the_command_may_change_tracked_files_and_make_ones_that_other_commits_track() {
    let repository = Repository::line(9);
    repository.git("checkout --quiet --detach");
    let script =
        "grep -q spoilt src/0.c && exit 200; echo spoilt | tee src/0.c src/8.c; test $n -lt 3";
    let ending = repository.bisect("c0..c8 --repeat 2", script);
    ending.assert_proves(&repository.id(3));
}

#[test]
fn a_tracked_script_runs_from_its_folder_on_commits_that_have_neither() {
    let repository = Repository::line(9);
    repository.write("checks/run", "#!/bin/sh\ntest ! -e ../src/3.c\n");
    let folder = repository.0.path().join("checks");
    fs::set_permissions(folder.join("run"), PermissionsExt::from_mode(0o755)).unwrap();
    repository.git("add checks");
    repository.git("commit --quiet --message Check");
    for command in [&["./run"][..], &["sh", "run"]] {
        let mut changeline = repository.changeline("c0..", command);
        changeline.current_dir(&folder);
        repository.run(changeline).assert_proves(&repository.id(3));
    }
}

#[test]
fn a_signal_stops_all_that_the_command_started_and_puts_the_checkout_back() {
    let repository = Repository::line(9);
    let before = repository.state();
    for (signal, code) in [("-INT", 130), ("-TERM", 143)] {
        let script = "echo spoilt >number; (sleep 20; echo survived) & echo started; wait";
        let mut changeline = repository.changeline("c0..c8", &["sh", "-c", script]);
        let mut child = changeline.stderr(Stdio::piped()).spawn().unwrap();
        let mut progress = BufReader::new(child.stderr.take().unwrap());
        (&mut progress)
            .lines()
            .find(|line| line.as_ref().unwrap() == "started");
        let kill = format!("kill {signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        let mut rest = String::new();
        progress.read_to_string(&mut rest).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(rest.ends_with("changeline: Interrupted.\n"), "{rest}");
        assert_eq!(repository.state(), before);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn on_any_graph_it_proves_the_commit_that_git_finds(
        picks in vec(vec(any::<Index>(), 1..4), 4..24),
        good: Index,
        culprit: Index,
    ) {
        let mut commits = vec![Vec::new()];
        for picks in picks {
            let count = commits.len();
            let mut parents: Vec<_> = picks.iter().map(|it| count - 1 - it.index(count.min(5))).collect();
            parents.sort_unstable();
            parents.dedup();
            commits.push(parents);
        }
        let (repository, bad) = (Repository::of(&commits), commits.len() - 1);
        let good = good.index(bad / 2);
        let in_range = repository.git(&format!("log --format=%s c{good}..c{bad}"));
        let in_range: Vec<_> = in_range.lines().collect();
        let culprit: usize = culprit.get(&in_range)["Change ".len()..].parse().unwrap();
        let test = format!("test ! -e src/{culprit}.c");

        repository.git(&format!("bisect start c{bad} c{good}"));
        repository.git(&format!("bisect run {test}"));
        let by_git = repository.git("rev-parse refs/bisect/bad");
        repository.git("bisect reset");
        repository.bisect(&format!("c{good}..c{bad}"), &test).assert_proves(&by_git);
        let built = repository.built();
        prop_assert!(commits[culprit].iter().chain([&culprit]).all(|it| built.contains(it)));
    }
}
