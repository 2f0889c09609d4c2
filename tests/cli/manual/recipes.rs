//! Runs the shell parts of the recipes in `docs/ci.md` on a small real repository.

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use tempfile::TempDir;

const NO_COMMIT: &str = "0000000000000000000000000000000000000000";
const CULPRIT: &str = "Count the tokens";

/// The code block under `<!-- recipe: NAME -->`. Of a YAML block, only its last script is taken.
fn recipe(name: &str) -> &'static str {
    let manual = include_str!("../../../docs/ci.md");
    let (_, below) = manual
        .split_once(&format!("<!-- recipe: {name} -->\n```"))
        .unwrap();
    let (block, _) = below.split_once('\n').unwrap().1.split_once("```").unwrap();
    block.rsplit(" |\n").next().unwrap()
}

/// A checkout of four commits, whose build has just failed because of the third.
struct Build(TempDir);

impl Build {
    fn new() -> Self {
        let build = Self(tempfile::tempdir().unwrap());
        build.run(
            &format!(
                r#"git init -q
                add() {{ echo "$2" > "$1"; git add "$1"; git -c user.name=A -c user.email=a@example.org commit -qm "$3"; }}
                add main.c 'int main();' Start
                add README 'Hello' 'Write a README'
                add parser.c 'int n = token_count;' '{CULPRIT}'
                add net.c 'void close_all();' 'Close the sockets'
                echo "parser.c:1:9: error: use of undeclared identifier 'token_count'" > build.log"#
            ),
            &[],
        );
        fs::create_dir(build.0.path().join("bin")).unwrap();
        for program in ["gh", "curl"] {
            let path = build.0.path().join("bin").join(program);
            fs::write(&path, "#!/bin/sh\necho \"$@\" > posted\n").unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        build
    }

    /// Stops at the first failed command, as the CI services' shells do.
    fn run(&self, script: &str, variables: &[(&str, &str)]) -> String {
        let program = Path::new(env!("CARGO_BIN_EXE_changeline"));
        let folders = [self.0.path().join("bin"), program.parent().unwrap().into()];
        let system = env::var_os("PATH").unwrap();
        let output = Command::new("sh")
            .args(["-ec", script])
            .current_dir(self.0.path())
            .env_clear()
            .env(
                "PATH",
                env::join_paths(folders.into_iter().chain(env::split_paths(&system))).unwrap(),
            )
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn commits_listed(&self) -> usize {
        self.run("changeline list changes.txt", &[]).lines().count()
    }
}

#[test]
fn the_jenkins_recipe_survives_a_first_build_a_lost_commit_and_an_empty_range() {
    let (build, script) = (Build::new(), recipe("jenkins-link"));
    let after = |commit| [("GIT_PREVIOUS_SUCCESSFUL_COMMIT", commit)];
    for (variables, count) in [(&[][..], 4), (&after(NO_COMMIT), 4), (&after("HEAD~2"), 2)] {
        assert!(
            build
                .run(script, variables)
                .starts_with("https://example.org/changeline/#v=1")
        );
        assert_eq!(build.commits_listed(), count);
    }
    assert_eq!(
        build.run(script, &after("HEAD")),
        "No commits since the last good build.\n"
    );
}

#[test]
fn the_github_recipe_writes_a_summary_and_comments_on_a_pull_request() {
    let run = |base, pull_request| {
        let build = Build::new();
        let variables = [
            ("BASE", base),
            ("PULL_REQUEST", pull_request),
            ("GITHUB_SERVER_URL", "https://github.com"),
            ("GITHUB_REPOSITORY", "o/r"),
            ("GITHUB_STEP_SUMMARY", "summary"),
        ];
        build.run(recipe("github"), &variables);
        build
    };
    let pull_request = run("HEAD~3", "7");
    assert!(pull_request.file("summary").unwrap().contains(CULPRIT));
    assert_eq!(
        pull_request.file("posted").unwrap(),
        "pr comment 7 --body-file suspects.md\n"
    );
    let first_push = run(NO_COMMIT, "");
    assert_eq!(
        (first_push.commits_listed(), first_push.file("posted")),
        (4, None)
    );
    assert_eq!(run("HEAD", "").file("summary"), None);
}

#[test]
fn the_gitlab_recipe_prints_the_report_and_comments_on_a_merge_request() {
    let push = [
        ("CI_JOB_STATUS", "failed"),
        ("CI_COMMIT_BEFORE_SHA", NO_COMMIT),
        ("CI_PROJECT_URL", "https://gitlab.com/g/p"),
        ("CI_API_V4_URL", "https://gitlab.com/api/v4"),
        ("COMMENT_TOKEN", "secret"),
    ];
    let build = Build::new();
    let run = |more: &[(&str, &str)]| build.run(recipe("gitlab"), &[&push, more].concat());
    assert_eq!(run(&[("CI_JOB_STATUS", "success")]), "");
    assert_eq!(run(&[("CI_COMMIT_BEFORE_SHA", "HEAD")]), "");
    assert!(run(&[]).contains(CULPRIT));
    assert_eq!(build.file("posted"), None);
    run(&[
        ("CI_MERGE_REQUEST_DIFF_BASE_SHA", "HEAD~3"),
        ("CI_MERGE_REQUEST_PROJECT_ID", "5"),
        ("CI_MERGE_REQUEST_IID", "7"),
    ]);
    assert_eq!(build.commits_listed(), 3);
    let posted = build.file("posted").unwrap();
    assert!(posted.ends_with(
        "body@suspects.md https://gitlab.com/api/v4/projects/5/merge_requests/7/notes\n"
    ));
}
