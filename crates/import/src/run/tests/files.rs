//! Zips, folders and what `gh` prints, to their jobs.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::{limits::MOST_FILES_OF_RUN, read_list};

const CHANGES: &str = "commit 1a2b3c4d5e6f1a2b3c4d5e6f1a2b3c4d5e6f1a2b\nAuthor: A <a@example.org>\n\
    Date:   Mon Mar 2 10:00:00 2026 +0000\n\n    Add the tax\n";

/// A zip that some other program has made.
fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names(run: &Run) -> Vec<&str> {
    run.jobs.iter().map(|job| &*job.name).collect()
}

#[test]
fn githubs_zip_gives_each_job_once_whether_it_has_it_whole_by_step_or_both() {
    let log = format!("\u{feff}{}", pytest(&["test_tax"]));
    let (start, rest) = log.split_at(log.find('\n').unwrap() + 1);
    let rest = format!("\u{feff}{rest}");
    let scheduling = "2026-03-02T10:42:07.1234567Z Waiting for a runner to pick up this job...\n";
    let files = [
        ("test (b)/1_Set up job.txt", start),
        ("test (b)/2_Run make check.txt", &rest),
        ("test (b)/system.txt", scheduling),
        ("10_test (b).txt", &log),
        ("-2147483648_test (b).txt", scheduling),
        ("9_test (a).txt", &log),
        ("test (a)/system.txt", scheduling),
        ("test (c)/10_Run make check.txt", &rest),
        ("test (c)/1_Set up job.txt", start),
        ("skipped/system.txt", scheduling),
    ];
    let in_folder = files.map(|(path, text)| (format!("logs_7/{path}"), text.as_bytes()));
    let in_folder: Vec<_> = in_folder
        .iter()
        .map(|(path, text)| (&**path, *text))
        .collect();
    for bytes in [
        zip(&files),
        packed(&in_folder),
        packed(&[("a.zip", &zip(&files))]),
    ] {
        let run = Run::read(&bytes).unwrap();
        assert_eq!(names(&run), ["test (a)", "test (b)", "test (c)"]);
        assert_eq!(found(&run, None), ["test_tax | in all 3 jobs"]);
        assert_eq!(run.jobs[2].log, run.jobs[0].log);
        assert_eq!(run.problems, []);
    }
}

#[test]
fn jobs_are_named_by_what_differs_in_their_paths_and_none_is_lost_to_a_namesake() {
    let log = pytest(&[]);
    let named = |paths: &[&str]| {
        let run = run(&Vec::from_iter(
            paths.iter().map(|&path| (path, log.clone())),
        ));
        names(&run).join(", ")
    };
    assert_eq!(
        named(&["ci/linux/build.log", "ci\\win\\build.log"]),
        "linux, win"
    );
    assert_eq!(named(&["../b.txt", "../a.log"]), "b, a");
    assert_eq!(named(&["a.log", "a.log", "a.txt"]), "a, a (2), a (3)");
}

#[test]
fn a_log_that_is_added_to_a_packed_run_leaves_the_names_of_its_jobs() {
    let log = pytest(&[]);
    let first = packed(&[("a.log", log.as_bytes()), ("b.log", log.as_bytes())]);
    let add = || packed(&[("2 logs", &first), ("c.log", log.as_bytes())]);
    assert_eq!(names(&Run::read(&add()).unwrap()), ["a", "b", "c"]);
    assert_eq!(add(), add());
}

#[test]
fn what_is_no_log_is_left_out_by_name_and_a_gzipped_log_is_read() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(pytest(&["test_tax"]).as_bytes()).unwrap();
    let run = Run::read(&packed(&[
        ("changes.txt", CHANGES.as_bytes()),
        ("shot.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"),
        ("a.log.gz", &gzip.finish().unwrap()),
        ("__MACOSX/._a.log.gz", b"\0\x05\x16\x07"),
    ]))
    .unwrap();
    assert_eq!(names(&run), ["a"]);
    assert_eq!(found(&run, None), ["test_tax"]);
    assert!(
        run.problems[0]
            .cause
            .contains("left out: changes.txt, shot.png."),
        "{:?}",
        run.problems
    );
}

#[test]
fn a_zip_is_taken_for_a_run_only_if_it_has_a_log() {
    assert_eq!(
        read_list(&zip(&[("a.txt", &pytest(&[]))])).err(),
        Some(Refusal::ZipOfLogs)
    );
    for text in [CHANGES, "Add the tax\n\nDrop the coupon\n"] {
        let bytes = zip(&[("a.txt", text)]);
        assert_eq!(read_list(&bytes).err(), Some(Refusal::RunWithoutLogs));
        assert_eq!(Run::read(&bytes).err(), Some(Refusal::RunWithoutLogs));
    }
}

#[test]
fn a_cut_zip_is_refused_and_a_damaged_file_in_one_loses_no_other() {
    let mut bytes = zip(&[
        ("a.txt", &pytest(&["test_tax"])),
        ("b.txt", &pytest(&["test_sum"])),
    ]);
    assert_eq!(
        Run::read(&bytes[..bytes.len() / 2]).err(),
        Some(Refusal::BrokenZip)
    );
    bytes[100] ^= 0xff;
    let run = Run::read(&bytes).unwrap();
    assert_eq!(found(&run, None), ["test_sum"]);
    assert!(
        run.problems[0]
            .cause
            .ends_with("couldn't be unpacked whole: a.txt.")
    );
}

#[test]
fn a_zip_past_a_limit_is_refused_before_it_is_unpacked() {
    let mut bytes = packed(&[("a.log", pytest(&[]).as_bytes())]);
    // The central directory has a file's unpacked size 24 bytes into its record.
    let size = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap() + 24;
    bytes[size..size + 4].copy_from_slice(&(3_u32 << 29).to_le_bytes());
    assert_eq!(Run::read(&bytes).err(), Some(Refusal::RunTooLarge));

    let paths: Vec<_> = (0..=MOST_FILES_OF_RUN).map(|it| format!("{it}/")).collect();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    (paths.iter()).for_each(|path| {
        many.add_directory(path, SimpleFileOptions::DEFAULT)
            .unwrap()
    });
    assert_eq!(
        Run::read(many.finish().unwrap().get_ref()).err(),
        Some(Refusal::RunTooLarge)
    );
}

#[test]
fn what_gh_prints_of_a_whole_run_is_read_job_by_job() {
    let printed = |job: &str, log: String| {
        String::from_iter(
            log.lines()
                .map(|line| format!("{job}\tUNKNOWN STEP\t{line}\n")),
        )
    };
    let text =
        printed("test (ubuntu)", pytest(&[])) + &printed("test (windows)", pytest(&["test_tax"]));
    let run = Run::read(text.as_bytes()).unwrap();
    assert_eq!(names(&run), ["test (ubuntu)", "test (windows)"]);
    assert_eq!(found(&run, None), ["test_tax | only on Windows"]);
}
