//! From a run's URL to its suspects.

use std::{fs, io, path::Path};

use serde_json::{Value, json};

use super::{
    changeline,
    github::{API, GitHub, Run},
    project::{CULPRIT, NEW_FAILURE, NO_FAILURE, OLD_FAILURE, Project},
    run,
};
use crate::{
    interface::outcome,
    open::Served,
    stand_in::{Login, Reply, TOKEN},
};

fn red_run() -> (GitHub, String) {
    let (github, red) = (GitHub::new(), Run::push(2, "red", NEW_FAILURE));
    github.add(red);
    (github, red.url())
}

/// The subjects, likeliest first, and the first one's reasons.
fn ranking(project: &Project, folder: &Path, arguments: &[&str]) -> (Vec<String>, String) {
    let mut suspects = changeline(&project.server, &["suspects", "--format", "jsonl"]);
    suspects.args(arguments).current_dir(folder);
    let (code, out, said) = outcome(suspects, "");
    assert_eq!(code, 0, "{said}");
    let rows: Vec<Value> = out.lines().map(|line| line.parse().unwrap()).collect();
    let subjects = rows
        .iter()
        .map(|row| row["subject"].as_str().unwrap().into());
    (subjects.collect(), rows[0]["reasons"].to_string())
}

#[test]
fn outside_a_clone_a_url_brings_the_commits_their_diffs_and_the_logs() {
    let (github, url) = red_run();
    let project = &github.project;
    github.serve_diffs("good..red");
    let (subjects, reasons) = ranking(project, &project.empty_folder(), &[&url]);
    assert_eq!((&*subjects[0], subjects.len()), (CULPRIT, 3));
    assert!(reasons.contains("parser.c"), "{reasons}");
    assert_eq!(github.diffs_asked_for(), 3);
    let mut stored = project.server.requests();
    stored.retain(|request| request.host == "storage.example");
    assert_eq!(stored.len(), 4);
    assert!(stored.iter().all(|it| it.header("authorization").is_none()));
}

#[test]
fn a_clone_that_has_the_range_gives_the_diffs_and_the_url_gives_the_links() {
    let (github, url) = red_run();
    let project = &github.project;
    project.git("remote add origin https://github.com/fork/r");
    let mut suspects = changeline(&project.server, &["suspects", &url, "--format", "markdown"]);
    suspects.current_dir(project.origin());
    let (_, report, said) = outcome(suspects, "");
    let link = format!("https://github.com/o/r/commit/{}", project.hash("culprit"));
    assert!(
        report.contains(&link) && report.contains("in both jobs"),
        "{report}{said}"
    );
    assert_eq!(github.diffs_asked_for(), 0);
}

#[test]
fn a_shallow_or_partial_clone_that_lacks_some_of_the_range_is_not_used_or_changed() {
    let (github, url) = red_run();
    let project = &github.project;
    github.serve_diffs("good..red");
    let (shallow, partial) = (project.shallow_clone("red"), project.empty_folder());
    let fetch = format!(
        "git fetch -q --no-tags --depth=1 origin {}",
        project.hash("good")
    );
    project.server.sh(&fetch, &shallow);
    project.git("config uploadpack.allowFilter true");
    let clone = format!(
        "git clone -qn --filter=blob:none 'file://{}' .",
        project.origin().display()
    );
    project.server.sh(&clone, &partial);
    for clone in [shallow, partial] {
        let files = || {
            project
                .server
                .sh("find . -type f | sort | xargs cksum", &clone)
        };
        let before = files();
        let (subjects, _) = ranking(project, &clone, &[&url]);
        assert_eq!((&*subjects[0], subjects.len()), (CULPRIT, 3));
        assert_eq!(files(), before);
    }
    assert_eq!(github.diffs_asked_for(), 6);
}

#[test]
fn a_long_range_gets_the_diffs_of_its_top_suspects_and_a_refusal_ends_the_fetching() {
    let (github, url) = red_run();
    let (project, server) = (&github.project, &github.project.server);
    let commits = Vec::from_iter((1..=60).map(|number| {
        json!({ "sha": format!("{number:02x}{:a<38}", ""), "commit": { "message": format!("Change {number}") } })
    }));
    let range = format!("{}...{}", project.hash("good"), project.hash("red"));
    server.get(
        &format!("{API}/compare/{range}"),
        Reply::json(json!({ "total_commits": 60, "commits": commits })),
    );
    let (code, _, said) = run(server, &["suspects", &url]);
    assert_eq!((code, github.diffs_asked_for()), (0, 1));
    assert!(
        said.contains("Fetching 10 diffs from api.github.com, for the top suspects alone."),
        "{said}"
    );
    assert!(
        said.contains("10 diffs couldn't be fetched. api.github.com answered with HTTP 404."),
        "{said}"
    );
}

#[test]
fn a_given_log_or_baseline_takes_the_place_of_the_runs_own() {
    let (github, both) = (GitHub::new(), format!("{OLD_FAILURE}{NEW_FAILURE}"));
    let (project, red) = (&github.project, Run::push(2, "red", &both));
    github.add(red);
    fs::write(project.origin().join("old.log"), OLD_FAILURE).unwrap();
    fs::write(
        project.origin().join("net.log"),
        "net.c:1:6: error: conflicting types for 'close_all'\n",
    )
    .unwrap();
    let said = |arguments: &[&str]| {
        let mut suspects = changeline(&project.server, &["suspects", &red.url()]);
        suspects.args(arguments).current_dir(project.origin());
        outcome(suspects, "").2.to_lowercase()
    };
    assert!(!said(&[]).contains("already failing"));
    assert!(said(&["--baseline", "old.log"]).contains("already failing"));
    let (subjects, _) = ranking(
        project,
        &project.origin(),
        &[&red.url(), "--failure", "net.log"],
    );
    assert_eq!(subjects[0], "Close the sockets");
    let (subjects, _) = ranking(
        project,
        &project.origin(),
        &["good..fixed", "--failure", &red.url()],
    );
    assert_eq!(subjects.len(), 5);
}

#[test]
fn a_run_that_passed_or_whose_commit_passed_before_gets_a_plain_answer() {
    let github = GitHub::new();
    let (green, red) = (
        Run::push(2, "before", NO_FAILURE),
        Run::push(3, "before", NEW_FAILURE),
    );
    github.add(green);
    github.add(red);
    let server = &github.project.server;
    let (code, out, _) = run(server, &["suspects", &green.url()]);
    assert_eq!(
        (code, &*out),
        (
            1,
            "No job of r run 2 has failed, so there are no suspects.\n"
        )
    );
    let (code, out, _) = run(server, &["suspects", &red.url(), "--format", "markdown"]);
    assert_eq!(code, 1);
    assert!(
        out.starts_with("No commit is to blame: run") && out.contains("undeclared identifier"),
        "{out}"
    );
    assert_eq!(
        run(server, &["suspects", &red.url(), "--format", "jsonl"]).1,
        ""
    );
    assert_eq!(run(server, &["range", &red.url()]).0, 1);
}

#[test]
fn the_range_of_a_second_red_run_ends_at_the_first() {
    let (github, _) = red_run();
    let (project, again) = (&github.project, Run::push(3, "redder", NEW_FAILURE));
    github.add(again);
    assert_eq!(
        run(&project.server, &["range", &again.url()]).1,
        format!("{}..{}\n", project.hash("good"), project.hash("red"))
    );
}

#[test]
fn open_serves_the_commits_with_their_diffs_the_logs_and_the_baseline() {
    let (github, url) = red_run();
    github.serve_diffs("good..red");
    let open = changeline(
        &github.project.server,
        &["open", &url, "--no-browser", "--port", "0"],
    );
    let served = Served::of(open, "");
    let fragment = &served.fragment;
    assert!(
        fragment.contains("data/log/") && fragment.contains("data/baseline/"),
        "{fragment}"
    );
    assert!(
        fragment.contains("repo=https://github.com/o/r"),
        "{fragment}"
    );
    let list = fragment
        .split('&')
        .find_map(|it| it.strip_prefix("src="))
        .unwrap();
    let saved = served.body(&list.split("%23").next().unwrap().replace("%25", "%"));
    let saved = io::read_to_string(flate2::read::MultiGzDecoder::new(&saved[..])).unwrap();
    assert!(
        saved.contains("int n = token_count;") && !saved.contains(TOKEN),
        "{saved}"
    );
}

#[test]
fn a_site_has_a_runs_failing_lines_only_if_they_are_asked_for() {
    let (github, url) = red_run();
    let site = |more: &[&str]| {
        let out = github.project.empty_folder();
        let mut site = changeline(&github.project.server, &["site", &url, "--out", "."]);
        site.args(more).current_dir(&out);
        assert_eq!(outcome(site, "").0, 0);
        fs::read_to_string(out.join("index.html")).unwrap()
    };
    assert!(!site(&[]).contains("suspects"));
    assert!(site(&["--failure", &url]).contains("suspects"));
}

#[test]
fn a_locked_jenkins_build_is_ranked_with_the_login_in_netrc() {
    let project = Project::new();
    let (server, job) = (&project.server, "http://ci.example/job/kiln");
    server.require("ci.example", Login::Basic("tess:made-up"));
    server.sh(
        "echo machine ci.example login tess password made-up > ~/.netrc",
        "/",
    );
    let build = |number, result, tag, range| {
        let items = project
            .commits(range)
            .into_iter()
            .map(|it| json!({ "commitId": it.hash, "msg": it.subject }));
        json!({
            "_class": "hudson.model.FreeStyleBuild", "number": number, "result": result,
            "actions": [{ "lastBuiltRevision": { "SHA1": project.hash(tag) }, "remoteUrls": ["https://github.com/o/r.git"] }],
            "changeSet": { "kind": "git", "items": Vec::from_iter(items) },
        })
    };
    let builds = [
        build(2, "FAILURE", "red", "good..red"),
        build(1, "SUCCESS", "good", "old..good"),
    ];
    server.get(
        &format!("{job}/api/json"),
        Reply::json(json!({ "builds": builds, "allBuilds": builds })),
    );
    for (build, log) in builds.into_iter().zip([NEW_FAILURE, NO_FAILURE]) {
        server.get(
            &format!("{job}/{}/consoleText", build["number"]),
            Reply::bytes(log),
        );
        server.get(
            &format!("{job}/{}/api/json", build["number"]),
            Reply::json(build),
        );
    }
    let (subjects, reasons) = ranking(&project, &project.origin(), &[&format!("{job}/2/console")]);
    assert_eq!((&*subjects[0], subjects.len()), (CULPRIT, 3));
    assert!(reasons.contains("parser.c"), "{reasons}");
}
