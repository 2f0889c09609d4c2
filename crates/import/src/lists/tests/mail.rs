//! Mailed patches in forms that the samples lack.

use super::*;

const DIFF: &str = "---\n a.c | 1 +\n 1 file changed\n\ndiff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -0,0 +1 @@\n+a\n-- \n2.47.3\n\n";

fn mail(subject: &str, rest: &str) -> String {
    format!(
        "From s at example.org  Sun Sep 11 23:22:13 2016\nFrom: S. Sender <s@example.org>\nSubject: {subject}\n{rest}"
    )
}

#[test]
fn a_subject_loses_its_series_mark_and_keeps_its_tags() {
    for subject in [
        "[PATCH] [X86] One",
        "[list] [RFC PATCH v2 03/10] [X86] One",
        "[v2,1/3] [X86] One",
        "[X86]\n One",
    ] {
        assert_eq!(
            read(mail(subject, &format!("\n{DIFF}"))).messages(),
            ["[X86] One"]
        );
    }
}

#[test]
fn a_from_line_in_the_body_names_the_true_author() {
    let file = read(mail(
        "[PATCH] One",
        &format!("\nFrom: A. Author <a@example.org>\n\n>From now on\n---\nv2: fewer bugs\n{DIFF}"),
    ));
    assert_eq!(file.rows(), ["|A. Author||a.c||One\n\nFrom now on"]);
}

#[test]
fn an_encoded_body_is_decoded_and_a_plain_one_only_once() {
    for (encoding, body) in [
        ("quoted-printable", "Gr=F6=\n=DFe"),
        ("base64", "R3L232U="),
        ("8bit", "Größe"),
    ] {
        let rest = format!(
            "Content-Type: text/plain; charset=ISO-8859-1\nContent-Transfer-Encoding: {encoding}\n\n{body}\n"
        );
        assert_eq!(
            read(mail("[PATCH] One", &rest)).messages(),
            ["One\n\nGröße"],
            "{encoding}"
        );
    }
}

#[test]
fn chinese_and_japanese_mail_is_read_in_the_character_set_that_it_names() {
    let mails: [(&str, &[u8], &str); 4] = [
        ("GB2312", b"\xd6\xd0\xce\xc4", "中文"),
        ("Big5", b"\xa4\xa4\xa4\xe5", "中文"),
        ("Shift_JIS", b"\x93\xfa\x96\x7b", "日本"),
        ("ISO-2022-JP", b"\x1b$BF|K\\\x1b(B", "日本"),
    ];
    for (charset, bytes, word) in mails {
        let escaped: String = bytes.iter().map(|byte| format!("={byte:02X}")).collect();
        for (transfer, body) in [("quoted-printable", escaped.as_bytes()), ("8bit", bytes)] {
            let header = mail(
                &format!("[PATCH] =?{charset}?Q?{escaped}?="),
                &format!(
                    "Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: {transfer}\n\n"
                ),
            );
            let file = read([header.as_bytes(), body, b"\n", DIFF.as_bytes()].concat());
            assert_eq!(
                file.messages(),
                [format!("{word}\n\n{word}")],
                "{charset} {transfer}"
            );
            assert_eq!(file.problems, []);
        }
    }
}

#[test]
fn a_single_mail_needs_no_separator_and_its_diff_need_not_be_gits() {
    let file = read(
        "From: a@example.org\nSubject: [PATCH] One\n\nBody\n\n--- old/a.c\t2016\n+++ new/a.c\t2016\n@@ -1 +1 @@\n",
    );
    assert_eq!(file.rows(), ["|a||a.c||One\n\nBody"]);
}

#[test]
fn replies_and_cover_letters_are_left_out_with_a_notice() {
    let others =
        mail("[PATCH 00/12] Series", "\nHello\n\n") + &mail("Re: [PATCH] One", "\nThanks\n\n");
    let file = read(others.clone() + &mail("[PATCH] One", &format!("\n{DIFF}")));
    assert_eq!(file.messages(), ["One"]);
    assert!(file.says(Severity::Info, "2 mails"));
    assert_refused(others, "no patch");
}

#[test]
fn a_patch_that_a_message_quotes_is_not_another() {
    let header = |hash| {
        format!("From {hash} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: [PATCH] One")
    };
    let file = read(format!(
        "{}\n\nIt prints:\n\n{}\n{DIFF}",
        header(HASH_A),
        header(HASH_B)
    ));
    assert_eq!(
        file.messages(),
        [format!("One\n\nIt prints:\n\n{}", header(HASH_B))]
    );
}

#[test]
fn blank_lines_in_gits_header_lose_no_patch() {
    let patch = format!(
        "From {HASH_A} Mon Sep 17 00:00:00 2001\n\nFrom: a@example.org\n\nSubject: [PATCH] One\n\n{DIFF}"
    );
    assert_eq!(read(patch.repeat(2)).rows(), ["a1a1a1a|a||a.c||One"; 2]);
}

#[test]
fn a_cut_series_gives_the_whole_messages_before_the_cut() {
    let patch = |hash| {
        format!(
            "From {hash} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: [PATCH] One\n\nA body\n{DIFF}"
        )
    };
    let second = patch(HASH_B);
    for (cut_at, count) in [("Subject", 1), (" body", 1), ("diff --git", 2), ("+a\n", 2)] {
        let file = read(patch(HASH_A) + &second[..second.find(cut_at).unwrap()]);
        assert_eq!(file.messages(), vec!["One\n\nA body"; count], "{cut_at}");
        assert!(file.says(Severity::Warning, "cut short"), "{cut_at}");
    }
}
