//! The project as a private repository on GitHub, with the runs of one workflow.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::project::{Commit, NO_FAILURE, Project};
use crate::stand_in::{Login, Reply};

pub const API: &str = "https://api.github.com/repos/o/r";

pub struct GitHub {
    pub project: Project,
    /// Newest first.
    runs: Arc<Mutex<Vec<Value>>>,
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub id: u64,
    pub attempt: u64,
    pub event: &'a str,
    /// A tag of the project.
    pub commit: &'a str,
    /// The logs of the jobs for Linux and for Windows. Any but [`NO_FAILURE`] fails its job.
    pub logs: [&'a str; 2],
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Both jobs are at their last steps.
    Testing,
    /// They have ended, and a later job runs.
    Reporting,
    Ended,
}

impl<'a> Run<'a> {
    pub fn push(id: u64, commit: &'a str, log: &'a str) -> Self {
        Self {
            id,
            attempt: 1,
            event: "push",
            commit,
            logs: [log; 2],
            stage: Stage::Ended,
        }
    }

    pub fn url(&self) -> String {
        format!("https://github.com/o/r/actions/runs/{}", self.id)
    }
}

impl GitHub {
    /// Run 1 has passed, on the commit `good`.
    pub fn new() -> Self {
        let github = Self {
            project: Project::new(),
            runs: Arc::default(),
        };
        let server = &github.project.server;
        server.require("api.github.com", Login::Token);
        for workflow in ["9", "ci.yml"] {
            let (url, runs) = (
                format!("{API}/actions/workflows/{workflow}/runs"),
                github.runs.clone(),
            );
            server.route("GET", &url, move |request| {
                let mut runs = runs.lock().unwrap().clone();
                runs.retain(|run| run["head_branch"].as_str() == request.parameter("branch"));
                Reply::json(json!({ "workflow_runs": runs }))
            });
        }
        github.add(Run::push(1, "good", NO_FAILURE));
        github
    }

    /// It takes the place of an earlier state of the same run.
    pub fn add(&self, run: Run) {
        let (server, hash) = (&self.project.server, self.project.hash(run.commit));
        let base = self.project.hash("good");
        let conclusion = |has_passed| if has_passed { "success" } else { "failure" };
        let is_for_request = run.event == "pull_request";
        let request = json!({ "number": 7, "head": { "sha": hash }, "base": { "ref": "main", "sha": base, "repo": { "id": 5 } } });
        let answer = json!({
            "id": run.id, "run_number": run.id, "run_attempt": run.attempt, "workflow_id": 9, "event": run.event,
            "head_sha": hash, "head_branch": if is_for_request { "topic" } else { "main" },
            "created_at": format!("2026-03-{:02}T00:00:00Z", run.id),
            "conclusion": (run.stage == Stage::Ended).then(|| conclusion(run.logs == [NO_FAILURE; 2])),
            "repository": { "id": 5 }, "pull_requests": Vec::from_iter(is_for_request.then_some(request)),
        });
        server.get(
            &format!("{API}/actions/runs/{}", run.id),
            Reply::json(answer.clone()),
        );
        let mut runs = self.runs.lock().unwrap();
        runs.retain(|other| other["id"] != run.id);
        runs.push(answer);
        runs.sort_by_key(|run| std::cmp::Reverse(run["id"].as_u64()));
        drop(runs);

        let mut jobs = Vec::new();
        let names = ["test (ubuntu-latest)", "test (windows-latest)"];
        for (id, (name, log)) in
            (100 * run.id + 10 * run.attempt..).zip(names.into_iter().zip(run.logs))
        {
            let (ending, has_ended) = (conclusion(log == NO_FAILURE), run.stage != Stage::Testing);
            jobs.push(json!({
                "id": id, "name": name, "run_attempt": run.attempt,
                "conclusion": has_ended.then_some(ending), "steps": [{ "conclusion": ending }],
            }));
            if has_ended {
                let stored = format!("https://storage.example/{id}?signature=s");
                server.get(
                    &format!("{API}/actions/jobs/{id}/logs"),
                    Reply::redirect(&stored),
                );
                server.get(
                    &stored,
                    Reply::bytes(format!("\x1b[36;1mmake check\x1b[0m\n{log}")),
                );
            }
        }
        if run.stage == Stage::Reporting {
            jobs.push(json!({ "id": 99, "name": "suspects", "run_attempt": run.attempt, "conclusion": null }));
        }
        server.get(
            &format!("{API}/actions/runs/{}/jobs", run.id),
            Reply::json(json!({ "jobs": jobs })),
        );
        self.add_comparison(&base, &hash, is_for_request);
    }

    pub fn add_comparison(&self, base: &str, head: &str, is_request: bool) {
        let (project, server) = (&self.project, &self.project.server);
        let commits: Vec<_> = project
            .commits(&format!("{base}..{head}"))
            .iter()
            .map(listed)
            .collect();
        let behind = project.commits(&format!("{head}..{base}")).len();
        let comparison = json!({ "total_commits": commits.len(), "ahead_by": commits.len(), "behind_by": behind, "commits": commits });
        server.get(
            &format!("{API}/compare/{base}...{head}"),
            Reply::json(comparison),
        );
        if is_request {
            server.get(
                &format!("{API}/pulls/7/commits"),
                Reply::json(json!(commits)),
            );
        }
    }

    pub fn serve_diffs(&self, range: &str) {
        for commit in self.project.commits(range) {
            let show = self.project.git(&format!("show --format= {}", commit.hash));
            let path = show.lines().find_map(|line| line.strip_prefix("+++ b/"));
            let mut answer = listed(&commit);
            answer["files"] = json!([{ "filename": path, "status": "modified", "patch": show[show.find("@@").unwrap()..] }]);
            let url = format!("{API}/commits/{}", commit.hash);
            self.project.server.get(&url, Reply::json(answer));
        }
    }

    pub fn diffs_asked_for(&self) -> usize {
        let is_diff = |path: &str| {
            path.strip_prefix("/repos/o/r/commits/")
                .is_some_and(|rest| !rest.contains('/'))
        };
        let requests = self.project.server.requests();
        requests.iter().filter(|it| is_diff(&it.path)).count()
    }
}

fn listed(commit: &Commit) -> Value {
    json!({
        "sha": commit.hash,
        "parents": Vec::from_iter(commit.parents.iter().map(|sha| json!({ "sha": sha }))),
        "commit": { "message": commit.subject, "author": { "name": "Tess Ter", "date": "2026-01-01T00:00:00Z" } },
    })
}
