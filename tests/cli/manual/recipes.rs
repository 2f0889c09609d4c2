//! Runs the shell parts of the recipes in `docs/ci.md` on a small real repository, with the real programs.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::{
    interface::outcome,
    stand_in::{Login, Reply},
    urls::project::{CULPRIT, CULPRIT_OF_TOPIC, NEW_FAILURE, NO_FAILURE, Project},
};

const API: &str = "/lab/api/v4/projects/g%2Fp";
const NOTES: &str = "/lab/api/v4/projects/5/merge_requests/7/notes";

/// The code block under `<!-- recipe: NAME -->`. Of a YAML block, only its last script is taken.
fn recipe(name: &str) -> &'static str {
    let manual = include_str!("../../../docs/ci.md");
    let (_, below) = manual
        .split_once(&format!("<!-- recipe: {name} -->\n```"))
        .unwrap();
    let (block, _) = below.split_once('\n').unwrap().1.split_once("```").unwrap();
    block.rsplit(" |\n").next().unwrap()
}

/// It stops at the first failed command, as the CI services' shells do.
fn run(project: &Project, script: &str, variables: &[(&str, &str)]) -> String {
    let mut sh = project.server.command("sh");
    sh.args(["-ec", script]).current_dir(project.origin());
    sh.envs(variables.iter().copied());
    let (code, out, said) = outcome(sh, "");
    assert_eq!(code, 0, "{said}");
    out
}

#[test]
fn the_jenkins_recipe_survives_a_first_build_a_lost_commit_and_an_empty_range() {
    let (project, script) = (Project::new(), recipe("jenkins-link"));
    project.git("switch -q --detach good");
    let (after, lost) = (
        |commit| [("GIT_PREVIOUS_SUCCESSFUL_COMMIT", commit)],
        "0".repeat(40),
    );
    for (variables, count) in [(&[][..], 4), (&after(&*lost), 4), (&after("HEAD~2"), 2)] {
        assert!(
            run(&project, script, variables).starts_with("https://example.org/changeline/#v=1")
        );
        assert_eq!(
            run(&project, "changeline list changes.txt", &[])
                .lines()
                .count(),
            count
        );
    }
    assert_eq!(
        run(&project, script, &after("HEAD")),
        "No commits since the last good build.\n"
    );
}

/// A private GitLab on http and under a path, whose pipeline 1 has passed.
fn gitlab() -> Project {
    let project = Project::new();
    project.server.require("git.example", Login::Token);
    project
        .server
        .get("/lab/api/v4/user", Reply::json(json!({ "id": 3 })));
    let passed = add_pipeline(&project, 1, "main", "good", NO_FAILURE, "success");
    project
        .server
        .get(&format!("{API}/pipelines"), Reply::json(json!([passed])));
    project
}

fn add_pipeline(
    project: &Project,
    id: u64,
    branch: &str,
    commit: &str,
    log: &str,
    status: &str,
) -> Value {
    let (server, hash) = (&project.server, project.hash(commit));
    let pipeline = json!({ "id": id, "sha": hash, "ref": branch, "status": status, "created_at": "2026-03-01T00:00:00Z" });
    let get = |endpoint: String, answer: Value| {
        server.get(&format!("{API}/{endpoint}"), Reply::json(answer))
    };
    get(format!("pipelines/{id}"), pipeline.clone());
    let test = json!({ "id": id, "name": "test", "status": if log == NO_FAILURE { "success" } else { "failed" } });
    let own = json!({ "id": 99, "name": "suspects", "status": "running", "allow_failure": true });
    get(format!("pipelines/{id}/jobs"), json!([own, test]));
    server.get(&format!("{API}/jobs/{id}/trace"), Reply::bytes(log));
    let commits = project.commits(&format!("good..{commit}")).into_iter();
    let commits = Vec::from_iter(
        commits.map(|it| json!({ "id": it.hash, "title": it.subject, "message": it.subject })),
    );
    get(
        format!("repository/compare?to={hash}"),
        json!({ "commits": commits }),
    );
    pipeline
}

fn run_gitlab_job(project: &Project, pipeline: u64, request: &str) -> String {
    let variables = [
        ("CI_SERVER_URL", "http://git.example/lab"),
        ("CI_API_V4_URL", "http://git.example/lab/api/v4"),
        (
            "CI_PIPELINE_URL",
            &format!("http://git.example/lab/g/p/-/pipelines/{pipeline}"),
        ),
        ("CI_MERGE_REQUEST_PROJECT_ID", "5"),
        ("CI_MERGE_REQUEST_IID", request),
    ];
    run(project, recipe("gitlab"), &variables)
}

#[test]
fn the_gitlab_recipe_finds_a_culprit_that_came_before_the_last_push() {
    let project = gitlab();
    add_pipeline(&project, 3, "main", "redder", NEW_FAILURE, "running");
    let report = run_gitlab_job(&project, 3, "");
    assert!(
        report.contains(CULPRIT) && report.contains("http://git.example/lab/g/p/-/commit/"),
        "{report}"
    );
}

#[test]
fn the_gitlab_recipe_keeps_one_comment_on_a_merge_request() {
    let project = gitlab();
    let server = &project.server;
    let request =
        json!({ "target_branch": "main", "diff_refs": { "base_sha": project.hash("old") } });
    server.get(&format!("{API}/merge_requests/7"), Reply::json(request));
    let of_another = json!({ "id": 1, "author": { "id": 4 }, "body": "<!-- changeline -->" });
    let notes = Arc::new(Mutex::new(vec![of_another]));
    for (method, url) in [
        ("GET", NOTES),
        ("POST", NOTES),
        ("PUT", &format!("{NOTES}/2")),
    ] {
        let notes = notes.clone();
        server.route(method, url, move |request| {
            let mut notes = notes.lock().unwrap();
            let body = || request.body.parse::<Value>().unwrap()["body"].take();
            match method {
                "POST" => notes.push(json!({ "id": 2, "author": { "id": 3 }, "body": body() })),
                "PUT" => notes[1]["body"] = body(),
                _ => {}
            }
            Reply::json(json!(*notes))
        });
    }
    let own_notes_after = |id, commit, log| {
        add_pipeline(
            &project,
            id,
            "refs/merge-requests/7/head",
            commit,
            log,
            "running",
        );
        run_gitlab_job(&project, id, "7");
        Vec::from_iter(
            notes.lock().unwrap()[1..]
                .iter()
                .map(|note| note["body"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(own_notes_after(2, "early", NO_FAILURE), [""; 0]);
    let red = own_notes_after(3, "pushed", NEW_FAILURE);
    assert!(
        red.len() == 1 && red[0].contains(CULPRIT_OF_TOPIC),
        "{red:?}"
    );
    assert_eq!(
        own_notes_after(4, "again", NO_FAILURE),
        ["<!-- changeline -->\nNo job of p pipeline 4 has failed, so there are no suspects.\n"]
    );
}
