//! Does for the Action's one step what GitHub's runner does.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::comments::Comments;
use crate::{
    stand_in::TOKEN,
    urls::github::{GitHub, Run, Stage},
};

const ACTION: &str = include_str!("../../../action.yml");

pub struct Runner {
    pub github: GitHub,
    pub comments: Comments,
}

#[derive(Debug)]
pub struct Step {
    folder: PathBuf,
    pub summary: String,
    pub said: String,
}

impl Runner {
    pub fn new() -> Self {
        let github = GitHub::new();
        Self {
            comments: Comments::serve(&github.project),
            github,
        }
    }

    /// In a job of its own, with a shallow clone, that needs the others. Then the run ends.
    pub fn later_job(&self, run: Run) -> Step {
        let built = match run.event {
            "pull_request" => "merge",
            _ => run.commit,
        };
        let reporting = Run {
            stage: Stage::Reporting,
            ..run
        };
        let step = self.step(reporting, &self.github.project.shallow_clone(built), &[]);
        assert!(!step.said.contains("::warning"), "{step:?}");
        self.github.add(run);
        step
    }

    /// `given` holds the values of expressions, such as `inputs.log`. The step must succeed.
    pub fn step(&self, run: Run, folder: &Path, given: &[(&str, &str)]) -> Step {
        self.github.add(run);
        let (project, is_for_request) = (&self.github.project, run.event == "pull_request");
        let temporary = project.empty_folder();
        let [summary, output] = ["summary", "output"].map(|name| temporary.join(name));
        let (reference, name, built) = match is_for_request {
            true => ("refs/pull/7/merge", "7/merge", "merge"),
            false => ("refs/heads/main", "main", run.commit),
        };
        let request = [(
            "github.event.pull_request.number",
            if is_for_request { "7" } else { "" },
        )];
        let mut bash = project.server.command("bash");
        as_in_action(&mut bash, &[&request, given].concat());
        let ended = bash
            .current_dir(folder)
            .env_remove("GH_TOKEN")
            .env("GITHUB_ACTION_PATH", env!("CARGO_MANIFEST_DIR"))
            .env("GITHUB_SERVER_URL", "https://github.com")
            .env("GITHUB_API_URL", "https://api.github.com")
            .env("GITHUB_REPOSITORY", "o/r")
            .env(
                "GITHUB_WORKFLOW_REF",
                format!("o/r/.github/workflows/ci.yml@{reference}"),
            )
            .env("GITHUB_REF", reference)
            .env("GITHUB_REF_NAME", name)
            .env("GITHUB_SHA", project.hash(built))
            .env("GITHUB_RUN_ID", run.id.to_string())
            .env("GITHUB_RUN_NUMBER", run.id.to_string())
            .env("GITHUB_RUN_ATTEMPT", run.attempt.to_string())
            .env("GITHUB_STEP_SUMMARY", &summary)
            .env("GITHUB_OUTPUT", &output)
            .env("RUNNER_TEMP", &temporary)
            .output()
            .unwrap();
        let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
        let step = Step {
            folder: folder.into(),
            summary: read(&summary),
            said: String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap(),
        };
        assert!(
            ended.status.success() && !step.said.contains(TOKEN),
            "{step:?}"
        );
        assert_eq!(
            read(Path::new(
                read(&output).trim().trim_start_matches("report=")
            )),
            step.summary
        );
        step
    }

    /// How many the step's clone has in the end.
    pub fn commits_in(&self, step: &Step) -> usize {
        let list = "git cat-file --batch-all-objects --batch-check='%(objecttype)'";
        let objects = self.github.project.server.sh(list, &step.folder);
        objects.lines().filter(|kind| *kind == "commit").count()
    }
}

/// Gives the shell the step's script and its variables.
fn as_in_action(bash: &mut Command, given: &[(&str, &str)]) {
    let mut values = HashMap::from([
        ("github.token", TOKEN),
        ("job.status", "success"),
        ("github.action_repository", "someone/changeline"),
        ("github.action_ref", "main"),
    ]);
    values.extend(given.iter().copied());
    let expression = |text: &'static str| text.strip_prefix("${{ ")?.strip_suffix(" }}");
    let default = |input: &str| {
        let (_, below) = ACTION.split_once(&format!("\n  {input}:\n")).unwrap();
        let default = below
            .split_once("    default: ")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap();
        expression(default).map_or(default.trim_matches('"'), |name| values[name])
    };
    let (step, variables) = ACTION.split_once("\n      env:\n").unwrap();
    let script = step.rsplit_once("run: ").unwrap().1;
    assert!(!script.contains("${{"), "a value could become a command");
    bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]);
    for line in variables.lines() {
        let (variable, value) = line.trim().split_once(": ").unwrap();
        let name = expression(value).unwrap();
        let value = values.get(name).copied();
        bash.env(
            variable,
            value.unwrap_or_else(|| default(name.strip_prefix("inputs.").unwrap())),
        );
    }
}
