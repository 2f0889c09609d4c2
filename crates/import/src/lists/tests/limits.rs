//! The limit on commits, and the caps that servers put on their answers.

use serde_json::json;

use super::*;

#[test]
fn every_sample_stops_at_the_limit_on_commits() {
    for sample in samples::samples() {
        let count = try_read(&sample.text).map_or(0, |file| file.commits.len());
        for most_commits in count.saturating_sub(1)..=count {
            let mut given = 0;
            let mut intake = Intake::new(0, ReadAs::Detected);
            intake.options.most_commits = most_commits;
            let pushed = intake.push(sample.text.as_bytes(), &mut counting(&mut given));
            let reading = pushed.and_then(|()| intake.finish(&mut counting(&mut given)));
            let is_stopped = reading.is_err_and(|refusal| refusal.to_string().contains("limit of"));
            assert_eq!(is_stopped, most_commits < count, "{}", sample.name);
            assert!(given <= most_commits, "{}", sample.name);
        }
    }
}

#[test]
fn a_file_is_stopped_before_its_end_even_if_its_commits_are_held_back() {
    for (start, entry) in [
        (
            "",
            "{\"changes\": [{\"changeid\": 1, \"comments\": \"Fix\"}]}\n",
        ),
        ("<log>", "<logentry><msg>Fix</msg></logentry>\n"),
    ] {
        let mut intake = Intake::new(0, ReadAs::Detected);
        intake.options.most_commits = 100;
        let text = start.to_owned() + &entry.repeat(3000);
        let refusal = intake.push(text.as_bytes(), &mut |_| Ok(())).unwrap_err();
        assert!(refusal.to_string().contains("limit of"), "{entry}");
    }
}

#[test]
fn a_job_with_100_builds_is_said_to_be_capped() {
    let build = json!({"changeSets": [{"items": [{"comment": "Fix"}]}]});
    for (key, count, is_capped) in [
        ("builds", 99, false),
        ("builds", 100, true),
        ("allBuilds", 100, false),
    ] {
        let file = read(json!({key: vec![&build; count]}).to_string());
        assert_eq!(
            file.says(Severity::Warning, "newest 100 builds"),
            is_capped,
            "{count} {key}"
        );
    }
}

#[test]
fn a_page_from_gitlab_that_names_no_parents_may_still_be_incomplete() {
    let page = |parents_of: fn(usize) -> Vec<String>| {
        let commit = |number: usize| json!({"id": format!("a{number:039}"), "title": "Fix", "parent_ids": parents_of(number)});
        read(json!((0..20).rev().map(commit).collect::<Vec<_>>()).to_string())
    };
    assert!(page(|_| Vec::new()).says(Severity::Info, "exactly one page"));
    let down_to_the_root = page(|number| {
        (0..number)
            .last()
            .map(|parent| format!("a{parent:039}"))
            .into_iter()
            .collect()
    });
    assert_eq!(down_to_the_root.problems, []);
}
