//! The GitHub Action, run as `action.yml` says, with the real `gh` and `git` against a stand-in.

mod comments;
mod program;
mod runner;

use std::fs;

use crate::urls::{
    github::{Run, Stage},
    project::{CULPRIT, CULPRIT_OF_TOPIC, NEW_FAILURE, NO_FAILURE},
};
use comments::BOT;
use runner::Runner;

fn pull_request<'a>(id: u64, commit: &'a str, log: &'a str) -> Run<'a> {
    Run {
        event: "pull_request",
        ..Run::push(id, commit, log)
    }
}

#[test]
fn pushes_get_one_comment_from_the_first_red_run_until_the_branch_is_green_again() {
    let runner = Runner::new();
    let first = runner.later_job(Run::push(2, "red", NEW_FAILURE));
    assert!(first.summary.contains(CULPRIT), "{first:?}");
    assert_eq!(runner.commits_in(&first), 4);
    let thread = format!("commits/{}", runner.github.project.hash("red"));
    let comment = runner.comments.only_one_on(&thread);
    assert!(
        comment.contains(&first.summary) && comment.contains("/actions/runs/2)"),
        "{comment}"
    );

    let second = Run::push(3, "redder", NEW_FAILURE);
    for attempt in [1, 2] {
        runner.later_job(Run { attempt, ..second });
        let comment = runner.comments.only_one_on(&thread);
        assert!(
            comment.contains(CULPRIT) && comment.contains(&format!(" 3 {attempt} red -->")),
            "{comment}"
        );
    }
    assert_eq!(runner.github.diffs_asked_for(), 0);

    let green = runner.later_job(Run::push(4, "fixed", NO_FAILURE));
    assert_eq!((&*green.summary, runner.commits_in(&green)), ("", 1));
    let comment = runner.comments.only_one_on(&thread);
    assert!(
        comment.contains("No longer failing") && !comment.contains(CULPRIT),
        "{comment}"
    );
}

#[test]
fn a_pull_request_keeps_one_comment_and_leaves_those_of_other_authors_and_workflows_alone() {
    let runner = Runner::new();
    let first = runner.later_job(pull_request(2, "pushed", NEW_FAILURE));
    let comment = runner.comments.only_one_on("issues/7");
    assert!(comment.contains(CULPRIT_OF_TOPIC), "{first:?}");
    // The merge, its base, the branch's two commits, and the one that it started from.
    assert_eq!(
        (runner.commits_in(&first), runner.github.diffs_asked_for()),
        (5, 0)
    );

    let of_another_workflow = "<!-- changeline 1 2 1 red -->\nOther";
    runner.comments.add_first("issues/7", "mallory", &comment);
    runner
        .comments
        .add_first("issues/7", BOT, of_another_workflow);
    runner.later_job(pull_request(4, "again", NO_FAILURE));
    // This run is older, though it ends later.
    runner.later_job(pull_request(3, "pushed", NEW_FAILURE));
    let bodies = runner.comments.bodies();
    assert_eq!(
        (bodies.len(), &*bodies[0], &bodies[1]),
        (3, of_another_workflow, &comment)
    );
    assert!(bodies[2].contains("No longer failing"), "{bodies:?}");
}

#[test]
fn a_nightly_run_blames_nobody_for_a_commit_that_passed_and_a_green_re_run_closes_the_comment() {
    let runner = Runner::new();
    let nightly = |id, commit, log| Run {
        event: "schedule",
        ..Run::push(id, commit, log)
    };
    let red = runner.later_job(nightly(2, "good", NEW_FAILURE));
    assert!(red.summary.starts_with("No commit is to blame"), "{red:?}");
    runner.later_job(Run {
        attempt: 2,
        ..nightly(2, "good", NO_FAILURE)
    });
    // A new breakage gets a comment of its own, so that people are told of it.
    runner.later_job(nightly(3, "red", NEW_FAILURE));
    let bodies = runner.comments.bodies();
    assert_eq!(bodies.len(), 2);
    assert!(
        bodies[0].contains("No longer failing") && bodies[1].contains(CULPRIT),
        "{bodies:?}"
    );
}

#[test]
fn as_a_step_of_a_matrix_it_reads_its_log_and_a_job_that_passed_does_not_speak_over_it() {
    let runner = Runner::new();
    let run = Run {
        logs: [NEW_FAILURE, NO_FAILURE],
        stage: Stage::Testing,
        ..pull_request(2, "pushed", NEW_FAILURE)
    };
    let name = "-my $(touch oops) build.log";
    for (status, log) in [("failure", NEW_FAILURE), ("success", NO_FAILURE)] {
        let folder = runner.github.project.shallow_clone("merge");
        fs::write(folder.join(name), log).unwrap();
        let step = runner.step(
            run,
            &folder,
            &[("inputs.log", name), ("job.status", status)],
        );
        assert_eq!(
            step.summary.contains(CULPRIT_OF_TOPIC),
            status == "failure",
            "{step:?}"
        );
        assert!(
            !step.said.contains("::warning") && !folder.join("oops").exists(),
            "{step:?}"
        );
        assert!(
            runner
                .comments
                .only_one_on("issues/7")
                .contains(CULPRIT_OF_TOPIC)
        );
    }
    // The base's last run is the baseline.
    let asked = runner.github.project.server.requests();
    assert!(
        asked
            .iter()
            .any(|it| it.summary() == "GET storage.example/110")
    );
}

#[test]
fn the_clone_is_deepened_to_where_a_merged_branch_began() {
    let runner = Runner::new();
    let project = &runner.github.project;
    runner.github.add(Run::push(2, "later", NO_FAILURE));
    (runner.github).add_comparison(&project.hash("later"), &project.hash("merged"), false);
    let step = runner.later_job(Run::push(3, "merged", NEW_FAILURE));
    assert!(step.summary.contains(CULPRIT_OF_TOPIC), "{step:?}");
    assert_eq!(runner.github.diffs_asked_for(), 0);
}

#[test]
fn of_two_jobs_that_comment_at_once_the_later_takes_its_comment_back() {
    let runner = Runner::new();
    runner.comments.let_another_job_post_first();
    runner.later_job(pull_request(2, "pushed", NEW_FAILURE));
    assert!(
        runner
            .comments
            .only_one_on("issues/7")
            .contains(CULPRIT_OF_TOPIC)
    );
}

#[test]
fn a_read_only_token_costs_only_the_comment_and_no_checkout_is_needed() {
    let runner = Runner::new();
    runner.comments.refuse_writing();
    runner.github.serve_diffs("good..pushed");
    let run = Run {
        stage: Stage::Reporting,
        ..pull_request(2, "pushed", NEW_FAILURE)
    };
    let step = runner.step(run, &runner.github.project.empty_folder(), &[]);
    assert!(step.summary.contains(CULPRIT_OF_TOPIC), "{step:?}");
    assert!(
        step.said
            .contains("::warning title=changeline::The comment couldn't be written."),
        "{step:?}"
    );
    assert_eq!(runner.github.diffs_asked_for(), 2);
}
