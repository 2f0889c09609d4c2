//! Which of a long failure's lines are shown.

use super::numbered;
use crate::failure::read;

fn excerpt(log: &str) -> Vec<String> {
    let first = read(log).failures.swap_remove(0);
    first.excerpt.into_iter().map(|line| line.text).collect()
}

#[track_caller]
fn assert_shows(log: &str, wanted: &[&str]) {
    let shown = excerpt(log);
    assert!(shown.len() <= 12, "{shown:#?}");
    let mut rest = shown.iter();
    for line in wanted {
        assert!(rest.any(|it| it.trim() == *line), "{line} in {shown:#?}");
    }
}

#[test]
fn a_traceback_of_any_depth_keeps_the_projects_innermost_frame_and_the_exception() {
    for depth in [20, 500] {
        let own = numbered("  File \"till/step{n}.py\", line 2, in go\n    go()", depth);
        let foreign = numbered(
            "  File \"/usr/lib/python3/json/part{n}.py\", line 9, in load\n    load()",
            9,
        );
        let log = format!("Traceback (most recent call last):\n{own}{foreign}KeyError: 'coins'\n");
        let innermost = format!("File \"till/step{}.py\", line 2, in go", depth - 1);
        assert_shows(&log, &["…", &innermost, "…", "KeyError: 'coins'"]);
    }
}

#[test]
fn a_long_test_is_shown_by_its_name_and_its_assertion() {
    let source = numbered("        assert till.add({n})", 90);
    let log = format!(
        "____ test_total ____\n{source}>       assert till.total == 5\nE       assert 4 == 5\n\ntest_till.py:99: AssertionError"
    );
    let wanted = [
        "____ test_total ____",
        "…",
        ">       assert till.total == 5",
        "E       assert 4 == 5",
        "test_till.py:99: AssertionError",
    ];
    assert_shows(&log, &wanted);
}

#[test]
fn both_sides_of_a_diff_are_shown_however_far_down() {
    let same = numbered("  coin{n}", 40);
    let log = format!(
        " FAIL  till.test.js > counts\nAssertionError: the lists differ\n{same}- 4\n+ 5\n{same} ❯ till.test.js:4:24"
    );
    assert_shows(
        &log,
        &[
            "AssertionError: the lists differ",
            "- 4",
            "+ 5",
            "❯ till.test.js:4:24",
        ],
    );
}

#[test]
fn a_gap_has_the_number_of_the_first_line_that_it_stands_for() {
    let log = format!(
        "a.c:1:1: error: no\n{}",
        numbered("b{n}.h:1:1: note: here", 30)
    );
    let failure = &read(&log).failures[0];
    let last = failure.excerpt.last().unwrap();
    assert_eq!(
        (failure.lines.len(), last.number, &*last.text),
        (31, 12, "…")
    );
}

#[test]
fn many_removed_lines_leave_room_for_the_added_ones() {
    let log = format!("  ● counts\n{}    + notes", numbered("    - coin{n}", 30));
    assert_shows(&log, &["● counts", "- coin0", "…", "+ notes"]);
}
