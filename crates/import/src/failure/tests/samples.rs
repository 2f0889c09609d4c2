//! Every log in `tests/fixtures/logs/` goes through the same checks.

use std::fs;

use testing::{assert_reading, fixture};

use super::describe;
use crate::failure::{Failure, Log, Scanner, is_log, read};

struct Sample {
    name: String,
    text: String,
}

fn samples() -> Vec<Sample> {
    let entries = fs::read_dir(fixture("logs")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let logs = names.filter(|name| name.ends_with(".log") || name.ends_with(".xml"));
    let sample = |name: String| Sample {
        text: fs::read_to_string(fixture("logs").join(&name)).unwrap(),
        name,
    };
    let samples: Vec<_> = logs.map(sample).collect();
    assert!(samples.len() >= 25);
    samples
}

fn console_samples() -> impl Iterator<Item = Sample> {
    samples().into_iter().filter(|it| it.name.ends_with(".log"))
}

/// The failures, less what depends on the lines around them.
fn unnumbered(log: Log) -> Vec<Failure> {
    let mut failures = log.failures;
    for failure in &mut failures {
        let lines = [
            &mut failure.lines,
            &mut failure.excerpt,
            &mut failure.key_lines,
        ];
        lines.into_iter().flatten().for_each(|line| line.number = 0);
        failure.places.iter_mut().for_each(|it| it.log_line = 0);
    }
    failures
}

#[test]
fn each_log_gives_its_expected_failures() {
    for Sample { name, text } in samples() {
        assert_reading(&fixture("logs").join(name), &describe(&read(&text)));
    }
}

#[test]
fn the_key_line_says_what_went_wrong_and_not_only_where() {
    let expected = [
        ("pytest.log", "KeyError: 'fr'"),
        ("python.log", "KeyError: 'fr'"),
        ("ctest.log", "total was 11, wanted 12"),
        ("ld.log", "main.c:3: undefined reference to `discount'"),
        (
            "clang-ninja.log",
            "basket.cpp:1:59: error: no member named 'grams' in 'Voucher'",
        ),
        (
            "googletest.log",
            "Expected equality of these values: gross Which is: 11 12",
        ),
        (
            "cargo-test.log",
            "thread 'adds_a_fifth' (2153) panicked at lib.rs:4:29: assertion `left == right` failed left: 11 right: 12",
        ),
    ];
    for (name, line) in expected {
        let log = read(&fs::read_to_string(fixture("logs").join(name)).unwrap());
        assert_eq!(log.failures[0].key_line().unwrap().text, line);
    }
}

#[test]
fn each_log_is_recognised_as_one() {
    for Sample { name, text } in samples() {
        assert!(is_log(&text), "{name}");
    }
}

#[test]
fn where_the_pieces_are_cut_changes_nothing() {
    for Sample { name, text } in samples() {
        // The padding takes the text past the part that the scanner gathers before it starts.
        let padding = "ok 1 - a test\r\n".repeat(300);
        let text = match text.split_once("<testcase") {
            Some((head, rest)) => format!("{head}<!--{padding}--><testcase{rest}"),
            None => padding + &text.replace('\n', "\r\n"),
        };
        let mut scanner = Scanner::new(&text);
        for letter in text.chars() {
            scanner.push(letter.encode_utf8(&mut [0; 4]));
        }
        assert_eq!(scanner.finish(), read(&text), "{name}");
    }
}

#[test]
fn what_ci_systems_add_to_each_line_changes_nothing() {
    let around = [
        ("", "\r\n"),
        ("", "\r"),
        ("\x1b[1;31m", "\x1b[0m\x1b[K\n"),
        // Jenkins.
        ("10:42:07 ", "\n"),
        ("[2026-03-02T10:42:07.123Z] [linux-debug] ", "\n"),
        ("\x1b[8mha:////4KsXb+LCAAAAP9b85aB==\x1b[0m", "\n"),
        // GitHub Actions, and its command line.
        ("2026-03-02T10:42:07.1234567Z ", "\n"),
        (
            "build (ubuntu)\tRun tests\t2026-03-02T10:42:07.1234567Z ",
            "\n",
        ),
        // GitLab.
        ("2026-03-02T10:42:07.123456Z 01O \x1b[0K", "\n"),
        // Docker and CTest.
        ("#14 3.207 ", "\n"),
        ("12: ", "\n"),
    ];
    for Sample { name, text } in console_samples() {
        let plain = read(&text).failures;
        for (before, after) in around {
            // A lone carriage return after another ends no line, so blank lines get a space.
            let lines = text.lines().map(|line| format!("{before}{line} {after}"));
            let wrapped = format!("\u{feff}{}", lines.collect::<String>());
            assert_eq!(read(&wrapped).failures, plain, "{name} with {before:?}");
        }
    }
}

#[test]
fn a_failure_that_is_buried_in_noise_comes_out_as_the_bare_one() {
    let noises = [
        "[{n}/900] Building CXX object lib/error{n}.cpp.o",
        "[ 40%] Built target unit{n}",
        "cc -O2 -Wall -Werror -c lib/unit{n}.c -o lib/unit{n}.o",
        "  CC      lib/unit{n}.o",
        "   Compiling unit{n} v0.1.0 (/jobs/unit{n})",
        "PASS: Shop :: Errors/unit{n}.test ({n} of 900)",
        "ok {n} - tests/failure{n}.t",
        "test errors::case{n} ... ok",
        "tests/test_error{n}.py::test_fails PASSED [ 10%]",
        "=== RUN   Test{n}\n--- PASS: Test{n} (0.00s)",
        "[ RUN      ] Errors.Case{n}\n[       OK ] Errors.Case{n} (0 ms)",
        // No reader knows these.
        "mulling over lib/unit{n}.c took {n}ms",
        "lib/unit{n}.c",
    ];
    for Sample { name, text } in console_samples() {
        let bare = unnumbered(read(&text));
        for noise in noises {
            let lines = (1..150).map(|number| noise.replace("{n}", &number.to_string()) + "\n");
            let lines = lines.collect::<String>();
            let buried = format!("{lines}{text}{lines}Finished: FAILURE\n");
            assert_eq!(unnumbered(read(&buried)), bare, "{name} in {noise:?}");
        }
    }
}
