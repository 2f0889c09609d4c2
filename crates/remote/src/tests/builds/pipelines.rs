//! GitLab's pipelines, on a server that is installed under a path. Pipeline N builds commit N.

use serde_json::{Value, json};

use super::{super::head, Loaded, PASSING, Server, failing, hash, paths};
use crate::{Failure, Nothing};

const API: &str = "https://code.example.org/lab/api/v4/projects/g%2Fp";
const PAGE: &str = "https://code.example.org/lab/g/p/-/pipelines/9/failures";

fn pipeline(id: u64, status: &str) -> Value {
    json!({"id": id, "project_id": 1, "sha": hash(id), "ref": "main", "source": "push", "status": status, "created_at": "T"})
}

fn job(id: u64, name: &str, status: &str) -> Value {
    json!({"id": id, "name": name, "status": status})
}

fn commits(numbers: impl Iterator<Item = u64>) -> Value {
    numbers.map(|it| json!({"id": hash(it), "short_id": "c", "message": format!("c{it}"), "author_name": "A"})).collect()
}

fn earlier(bound: &str) -> String {
    format!("{API}/pipelines?ref=main&per_page=100&{bound}=T")
}

impl Server {
    fn jobs(self, pipeline: u64, jobs: Value) -> Self {
        self.ok(
            &format!("{API}/pipelines/{pipeline}/jobs?include_retried=true&per_page=100"),
            jobs,
        )
    }

    /// The pipeline has the one job `test`, whose id is ten times its own.
    fn tested(self, id: u64, failed: &[&str]) -> Self {
        let case = |name: &&str| json!({"status": "failed", "name": name, "classname": "app", "system_output": format!("{name}: 1 < 2 & more")});
        let cases: Vec<_> = failed
            .iter()
            .map(case)
            .chain([json!({"status": "success", "name": "Fine"})])
            .collect();
        let (status, log) = if failed.is_empty() {
            ("success", PASSING.into())
        } else {
            ("failed", failing(failed))
        };
        self.jobs(id, json!([job(10 * id, "test 1/2", status)]))
            .ok(&format!("{API}/jobs/{id}0/trace"), log)
            .ok(
                &format!("{API}/pipelines/{id}/test_report"),
                json!({"test_suites": [{"name": "test", "test_cases": cases}]}),
            )
    }
}

fn gitlab() -> Server {
    let mut server = Server::default()
        .ok(&format!("{API}/pipelines/9"), pipeline(9, "failed"))
        .ok(
            &earlier("created_before"),
            json!([
                pipeline(8, "failed"),
                pipeline(6, "failed"),
                pipeline(4, "success")
            ]),
        )
        .tested(9, &["Old", "Sum"])
        .tested(8, &["Old", "Sum"])
        .tested(6, &["Old"])
        .tested(4, &[]);
    for (good, bad) in [(6, 8), (4, 8), (4, 9), (7, 9)] {
        let url = format!(
            "{API}/repository/compare?from={}&to={}",
            hash(good),
            hash(bad)
        );
        server = server.ok(&url, json!({"commits": commits(good + 1..=bad)}));
    }
    server
}

#[test]
fn without_a_login_test_reports_stand_in_for_the_logs_and_narrow_the_range() {
    let loaded = Loaded::of(&gitlab(), PAGE);
    assert_eq!(loaded.subjects, ["c7", "c8"]);
    assert_eq!(
        loaded.failures(),
        ["app.Old: AlreadyFailing", "app.Sum: New"]
    );
    assert_eq!(
        loaded.diagnosis().failures[1].failure.lines[1].text,
        "Sum: 1 < 2 & more"
    );
    assert!(loaded.notices[1].starts_with("This is only the pipeline's test report"));
    let Some(Failure::Locked(locked)) = &loaded.logs().withheld else {
        panic!()
    };
    assert_eq!(
        (&*locked.downloads[0].endpoint, &*locked.downloads[0].file),
        ("projects/g%2Fp/jobs/90/trace", "test-1-2.log")
    );
}

#[test]
fn a_pipeline_that_failed_with_no_failed_test_tells_nothing() {
    let passed = json!({"test_suites": [{"name": "test", "test_cases": [{"status": "success", "name": "Fine"}]}]});
    for report in [json!({"test_suites": []}), passed] {
        let loaded = Loaded::of(
            &gitlab().ok(&format!("{API}/pipelines/6/test_report"), report),
            PAGE,
        );
        assert_eq!(loaded.ends(), "c4..c8");
    }
}

#[test]
fn a_job_s_url_needs_a_login_and_then_brings_traces() {
    let (url, call) = (
        "https://code.example.org/lab/g/p/-/jobs/90",
        format!("{API}/jobs/90"),
    );
    let refused = gitlab().answer(&call, head(401, &[]), "").load(url);
    assert_eq!(
        refused.err(),
        Some(Failure::Nothing(Nothing::JobNeedsLogin))
    );
    let loaded = Loaded::of(
        &gitlab()
            .ok(&call, json!({"pipeline": {"id": 9}}))
            .logged_in(),
        url,
    );
    assert_eq!(loaded.ends(), "c6..c8");
    assert_eq!(
        loaded.failures(),
        ["TestOld: AlreadyFailing", "TestSum: New"]
    );
}

#[test]
fn a_child_pipeline_s_jobs_count_but_not_one_that_may_fail_or_that_passed_on_a_retry() {
    let mut optional = job(93, "audit", "failed");
    optional["allow_failure"] = true.into();
    let server = gitlab()
        .jobs(9, json!([optional, job(92, "lint", "success"), job(91, "lint", "failed")]))
        .ok(&format!("{API}/jobs/92/trace"), PASSING)
        .ok(&format!("{API}/pipelines/9/bridges?per_page=100"), json!([{"name": "idle"}, {"name": "app", "downstream_pipeline": pipeline(11, "failed")}]))
        .tested(11, &["Sum"]);
    let loaded = Loaded::of(&server.logged_in(), PAGE);
    assert_eq!(
        paths(&loaded.logs().run),
        ["app > test 1_2.txt", "lint.txt"]
    );
    assert!(loaded.notices[1].starts_with("“lint” is flaky"));
}

#[test]
fn an_older_server_that_ignores_created_before_is_asked_with_updated_before() {
    let server = gitlab()
        .paged(
            &earlier("created_before"),
            [json!([pipeline(12, "success")]), json!([])],
        )
        .ok(&earlier("updated_before"), json!([pipeline(4, "success")]));
    assert_eq!(Loaded::of(&server, PAGE).ends(), "c4..c9");
}

#[test]
fn a_good_commit_that_is_no_ancestor_leaves_an_incomplete_list() {
    let url = format!(
        "{API}/repository/merge_base?refs%5B%5D={}&refs%5B%5D={}",
        hash(6),
        hash(8)
    );
    let ends = |base| Loaded::of(&gitlab().ok(&url, json!({"id": hash(base)})), PAGE).ends();
    assert_eq!([ends(6), ends(5)], ["c6..c8", "..c8"]);
}

#[test]
fn a_merge_request_s_pipeline_lists_the_request_s_commits_and_not_their_merge() {
    for (kind, built) in [("head", 9), ("merge", 20)] {
        let mut own = pipeline(9, "failed");
        (own["ref"], own["sha"]) = (
            format!("refs/merge-requests/3/{kind}").into(),
            hash(built).into(),
        );
        let server = gitlab()
            .ok(&format!("{API}/pipelines/9"), own)
            .ok(&format!("{API}/merge_requests/3"), json!({"sha": hash(9), "target_branch": "main", "diff_refs": {"base_sha": hash(7)}}))
            .ok(&format!("{API}/merge_requests/3/commits?per_page=100"), commits([9, 8].into_iter()))
            .ok(&format!("{API}/repository/commits/{}", hash(20)), json!({"parent_ids": [hash(7), hash(9)]}))
            .tested(8, &["Old"]);
        let loaded = Loaded::of(&server, PAGE);
        assert_eq!(loaded.subjects, ["c8", "c9"]);
        assert_eq!(loaded.ends(), "c7..c9");
        assert_eq!(
            loaded.failures(),
            ["app.Old: AlreadyFailing", "app.Sum: New"]
        );
    }
}
