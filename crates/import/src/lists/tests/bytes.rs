//! Encodings, gzip, and files that aren't text.

use super::*;

#[test]
fn a_file_that_is_not_text_is_refused_as_what_it_seems_to_be() {
    assert_refused(b"%PDF-1.7\n1 0 obj", "a PDF");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture");
    assert_refused(b"PK\x03\x04\x14\0", "zip archive is cut short");
    assert_refused(gzip(b"\xff\xd8\xff\xe0"), "a JPEG picture");
    assert_refused(gzip(&[&[0; 257][..], b"ustar"].concat()), "a tar archive");
    assert_refused(b"text\0text", "binary");
    assert_refused(b"\x01\x02\x03\x04a", "binary");
    assert_refused("<?xml version=\"1.0\"?>\n<svg></svg>", "an SVG picture");
}

#[test]
fn text_is_not_taken_for_a_binary_file_whose_signature_it_has() {
    for subject in [
        "BMP files load faster",
        "MZ headers are checked",
        "Look for %PDF-1.7",
    ] {
        assert_eq!(read(subject).messages(), [subject]);
    }
}

#[test]
fn a_message_may_hold_the_odd_control_character() {
    assert_eq!(
        read(log_entry(1, "Ring \x07 and \x1b[1m")).messages(),
        ["Ring \x07 and \x1b[1m"]
    );
}

#[test]
fn an_empty_file_is_refused_with_a_word_on_jenkins() {
    for empty in [&b""[..], b" \r\n", b"\xef\xbb\xbf", &gzip(b"")] {
        assert_refused(empty, "empty changelog.xml for a build with no changes");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_replaced_with_a_warning_at_their_line() {
    let file = read(b"Changes\n\nGr\xf6\xdfe\n");
    assert_eq!(file.messages(), ["Gr\u{fffd}\u{fffd}e"]);
    assert_eq!(file.problems[0].line, Some(3));
    assert!(file.says(Severity::Warning, "again as UTF-8"));
}

#[test]
fn cut_gzip_keeps_the_commits_before_the_cut() {
    let packed = gzip(
        (0..3000)
            .map(|number| log_entry(number, "Fix"))
            .collect::<String>()
            .as_bytes(),
    );
    let file = read(&packed[..packed.len() / 2]);
    assert!((1000..2000).contains(&file.commits.len()));
    assert!(file.says(Severity::Warning, "gzip file is cut short"));
    assert_refused(&packed[..5], "gzip file is cut short");
}

#[test]
fn a_gzip_bomb_is_stopped_long_before_its_end() {
    let mut best = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    std::io::Write::write_all(&mut best, &[b'a'; 1 << 20]).unwrap();
    let bomb = best.finish().unwrap().repeat(2000);
    let bomb = [gzip(br#"{"changeline":"#), bomb].concat();
    let mut inflated = 0;
    let refusal = Intake::new(0, ReadAs::Detected).push(&bomb, &mut |found| {
        if let Found::SavedText(text) = found {
            inflated += text.len();
        }
        Ok(())
    });
    assert_eq!(refusal, Err(crate::Refusal::InflatesTooFar));
    assert!(inflated <= 64 << 20);
}

#[test]
fn long_files_give_commits_before_their_end() {
    let mail =
        format!("From {HASH_A} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: Fix\n\n");
    for (start, entry, format) in [
        ("", &*log_entry(1, "Fix"), "git log"),
        ("", "1a2b3c4 Fix the build\n", "git log"),
        ("", "{\"subject\":\"Fix the build\"}\n", "JSON Lines"),
        ("", &mail, "Patches"),
        ("Changes\n\n", "[X86] Fix the build\n\n", "Changes text"),
    ] {
        let (mut intake, mut count) = (Intake::new(0, ReadAs::Detected), 0);
        assert_eq!(intake.format(), None);
        let text = start.to_owned() + &entry.repeat(70_000 / entry.len());
        intake
            .push(text.as_bytes(), &mut counting(&mut count))
            .unwrap();
        assert!(count > 300, "{format}: {count}");
        assert_eq!(intake.format(), Some(format));
    }
}
