//! Input of extreme shapes. How long it takes is for the benchmark to say.

use super::*;

fn body(message: &str, requests: usize) -> Body {
    let mut engine = engine(&[("log", &git_log(&[("a1", 1, message)]))]);
    let address = rows(&mut engine, query("")).remove(0).address;
    let showing = Showing {
        view: all_open(),
        lengthened: vec![address; requests],
        ..Showing::default()
    };
    first_body(&mut engine, showing)
}

#[test]
fn a_body_of_many_small_parts_is_shown_a_few_at_a_time() {
    for (part, blocks, last) in [
        ("- Item\n", 64, "- Item"),
        ("Acked-by: A\n", 64, "A"),
        ("`a` ", 1, &"a ".repeat(63)),
        ("http://a.b ", 1, &"http://a.b ".repeat(63)),
    ] {
        let message = format!("Squash\n\n{}", part.repeat(250));
        let first = body(&message, 0);
        assert_eq!(
            (first.blocks.len(), first.shortened),
            (blocks, true),
            "{part}"
        );
        assert_eq!(text(&first.blocks[blocks - 1].spans), last);
        assert!(!body(&message, 1).shortened, "{part}");
    }
}

#[test]
fn each_request_for_more_adds_no_more_than_can_be_drawn_at_once() {
    let message = format!("Squash\n\n{}", "- Item\n".repeat(5000));
    let shown = [0, 1, 2, 3, 4].map(|requests| body(&message, requests).blocks.len());
    assert_eq!(shown, [64, 256, 1024, 2048, 3072]);
}

#[test]
fn a_search_pauses_inside_one_huge_message_and_finds_a_match_that_spans_its_pauses() {
    let message = format!("First\n\n{}Last", "Some filler.\n".repeat(20_000));
    let engine = &mut engine(&[("log", &git_log(&[("a1", 1, &message)]))]);
    for (filter, expected) in [
        (r"/(?s)first.*last$/", 1),
        (r"/\blast\b/", 1),
        (r"body:/(?s)\A\s*some.*filler\.\slast\z/", 1),
        (r"/(?s)last.*first/", 0),
        (r"-/r\.\ssome$/", 1),
    ] {
        let (pauses, matches) = pauses_and_matches(engine, filter);
        assert!(pauses >= 15, "{filter} paused {pauses} times");
        assert_eq!(matches, expected, "{filter}");
    }
}

#[test]
fn a_word_boundary_is_judged_rightly_in_a_huge_message_outside_ascii() {
    let message = format!("First\n\n{}étage", "Some filler.\n".repeat(2000));
    let engine = &mut engine(&[("log", &git_log(&[("a1", 1, &message)]))]);
    assert_eq!(pauses_and_matches(engine, r"/\btage/").1, 0);
    assert_eq!(pauses_and_matches(engine, r"/\bétage/").1, 1);
}

#[test]
fn a_search_pauses_between_terms_and_inside_one_huge_diff_or_list_of_paths() {
    let start = git_log(&[("a1", 1, "Fix it")]);
    let diff = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -0,0 +1,50001 @@\n";
    let with_diff = format!(
        "{start}{diff}{}+last\n",
        "+a line of some length\n".repeat(50_000)
    );
    let paths: String = (0..20_000)
        .map(|number| format!("src/file{number}.c\n"))
        .collect();
    for (log, filter) in [
        (with_diff, "diff:/^l.st/".into()),
        (start.clone() + &paths, r"path:/19{4}\.c/".into()),
        (start, "fix ".repeat(20)),
    ] {
        let (pauses, matches) = pauses_and_matches(&mut engine(&[("log", &log)]), &filter);
        assert!(pauses >= 15, "{filter} paused {pauses} times");
        assert_eq!(matches, 1, "{filter}");
    }
}

#[test]
fn a_query_of_too_many_large_expressions_is_refused() {
    let engine = &mut engine(&[("page", PAGE)]);
    let summary = summary_of(engine, &r"/\w{30}/ ".repeat(1100));
    assert!(summary.error.unwrap().hint.contains("costs too much"));
}

#[test]
fn a_query_typed_key_by_key_shows_what_it_would_if_it_were_pasted() {
    let log = git_log(&[
        ("a1", 1, "[X86] Add a null check"),
        ("a2", 2, "[ARM] Drop a shuffle"),
        ("a3", 3, "[ARM][X86] Add tables. NFC"),
    ]);
    let files = [("log", &*log), ("page", PAGE)];
    let typing = &mut engine(&files);
    for whole in [
        "add [X86] [ARM] -nfc",
        "[ARM] file:log a OR shuffle",
        "-shuffle \"a null\" /ad+|x/",
        "author:a. subject:tables",
        "\" a\"",
    ] {
        for end in (1..=whole.len()).chain((0..whole.len()).rev()) {
            let [typed, pasted] = [&mut *typing, &mut engine(&files)].map(|engine| {
                let (summary, window) = look(engine, query(&whole[..end]), Target::Top);
                (summary.expect("a new query brings a summary"), window)
            });
            assert_eq!(typed, pasted, "{}", &whole[..end]);
        }
    }
}

#[test]
fn copies_of_a_file_under_other_names_are_all_loaded_and_a_second_drop_adds_none() {
    let mut engine = Engine::default();
    for _ in 0..2 {
        for number in 0..50 {
            add(
                &mut engine,
                &format!("{number}.json"),
                r#"{"changeSets":[]}"#,
            );
        }
        assert_eq!(engine.sources().len(), 50);
    }
}
