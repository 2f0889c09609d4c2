//! The `git` commands for a refused URL, in a clone that has only the first commit.

use super::{Terminal, offered, status};

const GITHUB: &str = "https://github.com/o/r";
const GITLAB: &str = "https://gitlab.com/g/p/-";

/// `c SUBJECT DAY [FILE]` commits at noon on that day of January 2024. The clone is made before `script` runs in the origin.
fn stale_clone(script: &str) -> Terminal {
    let terminal = Terminal::new();
    terminal.sh(&format!(
        r#"set -e
        c() {{
            file=${{3:-$1}}; mkdir -p "$(dirname "$file")"; echo "$1" >> "$file"; git add .
            export GIT_AUTHOR_DATE=2024-01-$2T12:00:00Z GIT_COMMITTER_DATE=2024-01-$2T12:00:00Z
            git commit -qm "$1"
        }}
        git init -q ~/origin && (cd ~/origin && c root 01 && git tag v4)
        git clone -q ~/origin . && git remote set-head origin --delete
        cd ~/origin
        {script}
        git checkout -q main"#
    ));
    terminal
}

fn with_git(url: &str) -> Option<String> {
    let mut commands = offered(url, &status(404)).into_iter();
    commands.find(|line| line.contains("git fetch"))
}

#[track_caller]
fn assert_lists(terminal: &Terminal, cases: &[(&str, &str, &str)]) {
    for (site, page, subjects) in cases {
        let line = with_git(&format!("{site}/{page}")).unwrap();
        assert_eq!(terminal.subjects(&line, "changes.txt"), *subjects, "{line}");
    }
}

#[test]
fn a_comparison_takes_branches_tags_and_hashes_from_the_origin() {
    let terminal = stale_clone(
        "c m1 02; git tag -am v1 v1; c m2 03; git tag -f v4
        git checkout -qb fix/it; c t1 04; c t2 05; git checkout -q main; c m3 06",
    );
    let hash = terminal.sh("git -C ~/origin rev-parse v1");
    assert_lists(
        &terminal,
        &[
            (GITHUB, &format!("compare/{hash:.8}...main"), "m3 m2"),
            (GITHUB, "compare/main...fix/it", "t2 t1"),
            (GITHUB, "compare/fix/it", "t2 t1"),
            (GITHUB, "compare/v1...v4", "m2"),
            (GITHUB, "compare/main~2...fix/it%5E", "t1 m2"),
            (GITLAB, "compare?from=v4&to=main", "m3"),
        ],
    );
}

#[test]
fn a_request_has_its_own_commits_whether_it_is_open_merged_or_squashed() {
    let terminal = stale_clone(
        "git checkout -qb merged; c a1 02; c a2 03; git update-ref refs/pull/1/head HEAD
        git update-ref refs/merge-requests/1/head HEAD
        git checkout -q main; c m1 04; git merge -q --no-edit merged
        git checkout -qb squashed; c b1 05; c b2 06; git update-ref refs/pull/2/head HEAD
        git checkout -q main; git merge -q --squash squashed; c m2 07
        git checkout -qb stable; c s1 08; git checkout -qb open; c o1 09; git update-ref refs/pull/3/head HEAD
        git checkout -q --detach stable; git merge -q --no-ff --no-edit open; git update-ref refs/pull/3/merge HEAD
        git checkout -q main; git branch -qD merged squashed open",
    );
    assert_lists(
        &terminal,
        &[
            (GITHUB, "pull/1", "a2 a1"),
            (GITLAB, "merge_requests/1", "a2 a1"),
            (GITHUB, "pull/2/files", "b2 b1"),
            (GITHUB, "pull/3", "o1"),
        ],
    );
    assert!(!terminal.succeeds(&with_git(&format!("{GITHUB}/pull/4")).unwrap()));
}

#[test]
fn a_history_is_narrowed_by_its_path_dates_and_author() {
    let terminal = stale_clone(
        "c m1 02 src/a.c; c m2 03 'src/[a].c'; c m3 04 src/a.c
        git checkout -qb release/1.x; git commit -q --allow-empty -m empty
        export GIT_AUTHOR_NAME='Ann (Ops)'; c r1 05 src/a.c; c r2 06",
    );
    assert_lists(
        &terminal,
        &[
            (GITHUB, "", "m3 m2 m1 root"),
            (GITHUB, "commits/main/src/a.c", "m3 m1"),
            (GITHUB, "commits/main/src/%5Ba%5D.c", "m2"),
            (GITHUB, "commits/main/src?since=2024-01-03", "m3 m2"),
            (GITHUB, "commits?since=2024-01-03&until=2024-01-03", "m2"),
            (GITHUB, "commits/release/1.x/src/a.c", "r1 m3 m1"),
            (GITHUB, "tree/release/1.x", "r2 r1 empty m3 m2 m1 root"),
            (GITLAB, "commits/release/1.x?author=ann+(ops)", "r2 r1"),
            (
                GITLAB,
                "commits/main?committed_after=2024-01-02&committed_before=2024-01-04",
                "m2 m1",
            ),
        ],
    );
    assert!(!terminal.succeeds(&with_git(&format!("{GITHUB}/commits/no/such")).unwrap()));
}

#[test]
fn a_release_goes_back_to_the_version_before_it() {
    let terminal = stale_clone(
        "git tag -d v4; c m1 02; git tag v3.9.0; c m2 03; git tag ui@1.0.0; c m3 04; git tag -am rc v4.0.0-rc.1
        c m4 05; git tag v4.0.0-rc.2; c m5 06; git tag -am final v4.0.0; git tag v4; c m6 07",
    );
    assert_lists(
        &terminal,
        &[
            (GITHUB, "releases/tag/v4.0.0", "m5 m4 m3 m2"),
            (GITLAB, "releases/v4.0.0-rc.2", "m4"),
            (GITHUB, "releases/tag/ui%401.0.0", "m2 m1 root"),
            (GITHUB, "releases/latest", "m5 m4 m3 m2"),
        ],
    );
}

#[test]
fn a_commit_and_missing_diffs_are_fetched_though_no_branch_has_them() {
    let terminal = stale_clone(
        "git checkout -q --detach; c a1 02; c a2 03; git update-ref refs/pull/1/head HEAD",
    );
    let hashes = terminal.sh("git -C ~/origin rev-parse pull/1/head pull/1/head~");
    let hashes: Vec<_> = hashes.lines().collect();
    assert_lists(
        &terminal,
        &[(GITHUB, &format!("commit/{}", hashes[1]), "a1")],
    );
    assert!(terminal.read("changes.txt").contains("\n+a1\n"));

    let project = model::remote::Project::of_repository(GITHUB, None).unwrap();
    let context = remote::Context { origin: "", now: 0 };
    let refusal = context.diff_refusal(&project, &hashes, &status(403));
    let line = &refusal.unwrap().commands[0].line;
    assert_eq!(terminal.subjects(line, "diffs.txt"), "a2 a1");
    assert!(terminal.read("diffs.txt").contains("\n+a2\n"));
}

#[test]
fn names_that_look_like_shell_stay_text() {
    let terminal = stale_clone(
        r#"name='$(>made)`>made`;"&'"'"
        git checkout -qb "$name/x"; c t1 02 "$name.c"; git tag "$name-1.0""#,
    );
    let name = model::remote::encode("$(>made)`>made`;\"&'");
    assert_lists(
        &terminal,
        &[
            (GITHUB, &format!("compare/main...{name}/x"), "t1"),
            (GITHUB, &format!("commits/{name}/x/{name}.c"), "t1"),
            (GITHUB, &format!("releases/tag/{name}-1.0"), "t1 root"),
        ],
    );
    assert!(!terminal.path().join("made").exists());
}

#[test]
fn git_is_not_offered_for_what_it_would_get_wrong() {
    for page in [
        "compare/main...ann:main",
        "compare/main@%7B1day%7D...main",
        "compare/--all...main",
        "commits/--all",
        "commits/main?author=octocat",
    ] {
        assert_eq!(with_git(&format!("{GITHUB}/{page}")), None);
    }
    let from_a_fork = format!("{GITLAB}/compare/main...fix?from_project_id=7");
    assert_eq!(with_git(&from_a_fork), None);
}
