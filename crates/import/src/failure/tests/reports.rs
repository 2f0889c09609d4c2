//! JUnit reports.

use crate::failure::{Scanner, read};

const FAILS: &str =
    r#"<testcase classname="Cart" name="total"><failure>no tax</failure></testcase>"#;
const PASSES: &str = r#"<testcase classname="Cart" name="total"/>"#;

fn suite(cases: &str) -> String {
    format!("<testsuite name=\"shop\">{cases}</testsuite>")
}

/// Each failure's lines.
fn shown(report: &str) -> Vec<Vec<String>> {
    let failures = read(report).failures.into_iter();
    let lines = failures.map(|failure| failure.lines.into_iter().map(|line| line.text));
    lines.map(Vec::from_iter).collect()
}

#[test]
fn a_failure_has_its_tests_name_its_message_and_what_the_test_printed() {
    let report = suite(
        r#"<testcase classname="Cart" name="total"><failure message="1 &lt; 2">at the till</failure>
        <system-out>--- Captured Out ---&#10;rates loaded</system-out><system-err><![CDATA[<b>]]]></system-err></testcase>
        <testcase name="fee"><system-out>all is well</system-out></testcase>"#,
    );
    assert_eq!(
        shown(&report),
        [["Cart.total", "1 < 2", "at the till", "rates loaded", "<b>]"]]
    );
}

#[test]
fn a_failure_is_found_behind_any_amount_of_text() {
    let (output, long) = ("chatter\n".repeat(50_000), "&lt;x".repeat(90_000));
    let report = suite(&format!(
        "<testcase name=\"total\" note=\"{long}\"><system-out>{output}the last word</system-out>\
         <failure>it began\n{output}it ended</failure></testcase>"
    ));
    let lines = &shown(&report)[0];
    for wanted in ["shop.total", "it began", "it ended", "the last word"] {
        assert!(lines.contains(&wanted.into()), "{wanted}");
    }
}

#[test]
fn what_a_suite_printed_stands_in_for_a_failure_with_no_text() {
    let report = suite(&format!(
        r#"{FAILS}<testcase name="fee"><error message="exited"/></testcase><system-out>no fee</system-out>"#
    ));
    assert_eq!(
        shown(&report),
        [
            &["Cart.total", "no tax"][..],
            &["shop.fee", "exited", "no fee"]
        ]
    );
}

#[test]
fn a_case_that_passed_on_a_retry_or_is_still_to_do_is_no_failure() {
    for cases in [
        &format!("{FAILS}{FAILS}{PASSES}"),
        r#"<testcase name="a"><flakyFailure message="late"><stackTrace>late</stackTrace></flakyFailure></testcase>"#,
        r#"<testcase name="a"><skipped type="todo"/><failure>not yet</failure></testcase>"#,
    ] {
        assert_eq!(read(&suite(cases)).failures, [], "{cases}");
    }
}

#[test]
fn a_namesake_an_earlier_pass_or_a_failed_rerun_excuses_no_failure() {
    let rerun = "</failure><rerunFailure><system-out>again</system-out></rerunFailure>";
    for report in [
        suite(FAILS) + &suite(PASSES),
        format!("<testsuites>{FAILS}{PASSES}</testsuites>"),
        suite(&format!("{PASSES}{FAILS}")),
        suite(&format!(
            "{FAILS}{}",
            PASSES.replace("/>", "><skipped/></testcase>")
        )),
        suite(&FAILS.replace("</failure>", rerun)),
    ] {
        assert_eq!(shown(&report), [["Cart.total", "no tax"]], "{report}");
    }
}

#[test]
fn markup_that_is_only_quoted_is_no_case() {
    let quoted = format!(
        "<!-- {FAILS} --><testcase name=\"a>b\"><system-out><![CDATA[{FAILS}]]></system-out></testcase>"
    );
    assert_eq!(read(&suite(&quoted)).failures, []);
}

#[test]
fn a_report_that_is_cut_short_gives_what_it_has() {
    let report = "<testsuite><testcase name=\"total\"><failure>no t";
    assert_eq!(shown(report), [["total", "no t"]]);
}

#[test]
fn where_the_pieces_are_cut_changes_nothing() {
    let report = suite(
        "<!-- a - b -->\r\n<testcase name='é'>\r\n<failure>a &amp; b&#10;c & d\r\n<![CDATA[e]]f\r\n]]></failure></testcase>",
    );
    let mut scanner = Scanner::new(&report);
    for letter in report.chars() {
        scanner.push(letter.encode_utf8(&mut [0; 4]));
    }
    let log = scanner.finish();
    assert_eq!(log, read(&report));
    let lines = log.failures[0].lines.iter();
    assert_eq!(
        lines.map(|it| (it.number, &*it.text)).collect::<Vec<_>>(),
        [(2, "shop.é"), (3, "a & b"), (3, "c & d"), (4, "e]]f")]
    );
}

#[test]
fn a_long_failure_still_shows_its_tests_name() {
    let text = "looking\n".repeat(30) + "AssertionError: no tax";
    let lines = &shown(&suite(&FAILS.replace("no tax", &text)))[0];
    assert_eq!(lines[0], "Cart.total");
    assert_eq!(lines[lines.len() - 1], "AssertionError: no tax");
}
