//! Logs through the intake. The tests of lists are in `lists::tests`.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use super::*;

const LOG: &str = "[1/2] Building C object a.c.o\r\nb.c:7:2: error: ‘tax’ undeclared\r\n";
const TITLE: &str = "b.c:7:2: error: ‘tax’ undeclared";

#[test]
fn a_log_is_read_gzipped_and_as_powershell_saves_it() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(LOG.as_bytes()).unwrap();
    let units = [0xfeff].into_iter().chain(LOG.encode_utf16());
    let utf16 = units.flat_map(u16::to_le_bytes).collect();
    for bytes in [gzip.finish().unwrap(), utf16] {
        let file = Run::read(&bytes).unwrap();
        assert_eq!(file.jobs[0].log.failures[0].title, TITLE);
        assert_eq!(file.jobs[0].transcript.lines(2..3), [TITLE]);
        assert_eq!(read_list(&bytes).err(), Some(Refusal::Log));
    }
}

#[test]
fn a_stray_nul_does_not_make_a_log_a_binary_file() {
    let log = format!("ld\0\n{LOG}");
    assert_eq!(
        Run::read(log.as_bytes()).unwrap().jobs[0].log.failures[0].title,
        TITLE
    );
    assert_eq!(read_list(log.as_bytes()).err(), Some(Refusal::Log));
}

#[test]
fn a_junit_report_is_a_log_and_not_xml_of_an_unknown_kind() {
    let report = b"<?xml version=\"1.0\"?>\n<testsuite><testcase name=\"a\"/></testsuite>\n";
    assert_eq!(read_list(report).err(), Some(Refusal::Log));
}

#[test]
fn a_saved_file_and_a_log_past_the_limit_are_refused_as_logs() {
    assert_eq!(
        Run::read(b"{\"changeline\":3}\n").err(),
        Some(Refusal::NotALog)
    );
    let mut intake = Intake::new((1 << 30) + 1, ReadAs::Log);
    assert_eq!(intake.push_log(b"a"), Err(Refusal::LogTooLarge));
}

#[test]
fn a_log_with_nothing_but_white_space_is_refused() {
    for blank in ["", "\n", "\u{feff} \t\r\n\r\n", &"\n".repeat(200_000)] {
        assert_eq!(Run::read(blank.as_bytes()).err(), Some(Refusal::EmptyLog));
        assert_eq!(Intake::check_log(blank.as_bytes()), Err(Refusal::EmptyLog));
        assert_eq!(Intake::check_log(format!("{blank}x").as_bytes()), Ok(()));
    }
}

#[test]
fn a_logs_copy_is_known_whatever_its_line_endings() {
    let copies = Run::read(b"It broke\nbadly\n").unwrap().copies;
    let is_copy = |text: &str| {
        let mut check = copies.check();
        text.as_bytes()
            .chunks(3)
            .for_each(|piece| _ = check.push(piece));
        check.is_copy()
    };
    assert!(is_copy("It broke\nbadly\n") && is_copy("It broke\r\nbadly"));
    assert!(!is_copy("It broke\n") && !is_copy("It broke\nbadly\nand again\n"));
}

#[test]
fn a_log_is_no_list_for_having_its_menu_or_a_column_of_ids() {
    let console = "Dashboard\nStatus\nChanges\nConsole Output\nView as plain text\n".to_owned()
        + &LOG.repeat(9);
    let layers: String = (10..30)
        .map(|layer| format!("1a2b3c4d5e{layer}: Pull complete\n"))
        .collect();
    for log in [console, layers] {
        assert_eq!(read_list(log.as_bytes()).err(), Some(Refusal::Log), "{log}");
    }
}
