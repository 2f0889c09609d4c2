//! Writes a GitLab pipeline's test report as JUnit reports, one for each job. It needs no login.

use quick_xml::escape::escape;
use serde_json::Value;

use super::{
    Build, Failure, Outcome, elements, gather::path, jobs::Job, optional, pipelines::Pipelines,
    string,
};
use crate::{Content, Http, LogFiles, plan::client::json};

pub const WARNING: &str = "This is only the pipeline's test report, not its logs, so it lacks any failure that isn't a test's.";

pub async fn as_logs<H: Http>(
    http: &H,
    pipelines: &Pipelines,
    pipeline: &Build,
    jobs: &[Job],
) -> Result<LogFiles<H::Body>, Failure> {
    let (mut logs, mut has_failure) = (Vec::new(), false);
    for member in pipelines.family(http, pipeline).await? {
        let report = optional(json(http, &member.url("test_report")).await)?.unwrap_or_default();
        for suite in elements(&report["test_suites"]) {
            let name = member.prefix.clone() + suite["name"].as_str().unwrap_or_default();
            let cases = elements(&suite["test_cases"]);
            let is_wanted = jobs.iter().any(|job| is_of(&name, job));
            if is_wanted && !cases.is_empty() {
                has_failure |= cases.iter().any(has_failed);
                logs.push((
                    path(&name, "xml"),
                    Content::Bytes(junit(&name, cases).into()),
                ));
            }
        }
    }
    // If a job has failed and no test has, the tests may never have run.
    let tells_why = has_failure || jobs.iter().all(|job| job.outcome == Outcome::Passed);
    Ok(if tells_why { logs } else { Vec::new() })
}

/// A suite has its job's name. Parallel jobs, such as `test 1/3` or `test: [a, b]`, may share one called `test`.
fn is_of(suite: &str, job: &Job) -> bool {
    let is_numbering = |letter: char| letter.is_ascii_digit() || " /:".contains(letter);
    let rest = job.name.strip_prefix(suite);
    rest.is_some_and(|rest| rest.starts_with(": [") || rest.chars().all(is_numbering))
}

fn has_failed(case: &Value) -> bool {
    matches!(case["status"].as_str(), Some("failed" | "error"))
}

fn junit(suite: &str, cases: &[Value]) -> String {
    let mut xml = format!(
        "<testsuite name=\"{}\" tests=\"{}\">\n",
        escape(suite),
        cases.len()
    );
    for case in cases.iter().filter(|case| has_failed(case)) {
        xml += "<testcase";
        for key in ["classname", "name", "file"] {
            xml.extend(string(&case[key]).map(|value| format!(" {key}=\"{}\"", escape(value))));
        }
        let output = ["system_output", "stack_trace"]
            .into_iter()
            .filter_map(|key| string(&case[key]));
        let output = output.collect::<Vec<_>>().join("\n");
        xml += &format!("><failure>\n{}\n</failure></testcase>\n", escape(output));
    }
    xml + "</testsuite>\n"
}
