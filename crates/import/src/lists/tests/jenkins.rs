//! Jenkins' pages in forms that the samples lack.

use super::*;

fn table(rows: &str) -> String {
    format!("<meta charset='utf-8'><table><tr><td><div class=\"changeset-message\">{rows}</table>")
}

#[test]
fn a_subversion_page_is_read_as_text_and_as_html() {
    let text = "Changes\nSummary\nOne (details)\nRevision 39 by author:\nOne\n\nBody\n\
        Change Type\tPath in Repository\tPath in Workspace\nThe file was modified\t/trunk/a (diff)\ta\n";
    let html = table(
        "<b>Revision\n <a href='/r/39'>39</a> by <a href='/user/author'>author</a>:</b><br>\n  One<br><br>Body\n</div></td></tr>\
         <tr><th>Change Type<th>Path in Repository<tr><td><img alt='The file was modified'><td>/trunk/a <a>(diff)</a><td>a",
    );
    for page in [text, &html] {
        let file = read(page);
        assert_eq!(file.rows(), ["39|author||/trunk/a||One\n\nBody"]);
        assert_eq!(file.direction, Direction::NewestFirst);
    }
}

#[test]
fn paths_are_found_when_the_icons_texts_are_lost() {
    let file = read(format!(
        "Commit {HASH_A} by A. Author\nOne\n\nSee the docs.\n\tsrc/a.c\n\tJenkinsfile\nCommit {HASH_B} by B\nv1.2\n"
    ));
    assert_eq!(
        file.rows(),
        [
            "a1a1a1a|A. Author||src/a.c Jenkinsfile||One\n\nSee the docs.",
            "b2b2b2b|B||||v1.2"
        ]
    );
}

#[test]
fn a_glued_subject_is_found_though_its_body_starts_the_same() {
    let file = read(format!(
        "Summary\nAdd a new test (details)\nCommit\n{HASH_A}\nby A. AuthorAdd a new test\n\nAdd a new test for it."
    ));
    assert_eq!(
        file.rows(),
        ["a1a1a1a|A. Author||||Add a new test\n\nAdd a new test for it."]
    );
}

#[test]
fn a_translated_page_is_read_under_its_menu() {
    let file = read(format!(
        "Stato\nModifiche\nOutput console\nModifiche\nRiassunto\nOne (dettagli)\nCommit {HASH_A} by A. Author\nOne\nThe file was addeda.c\n"
    ));
    assert_eq!(file.rows(), ["a1a1a1a|A. Author||a.c||One"]);
}

#[test]
fn a_header_that_a_message_quotes_starts_no_commit() {
    let message = format!("One\n\nSummary\nCommit {HASH_B} by B broke it.\nAnd more");
    let file = read(format!(
        "Changes\nSummary\nOne (details)\nCommit {HASH_A} by A\n{message}\nThe file was addeda.c\n"
    ));
    assert_eq!(file.messages(), [message]);
}

#[test]
fn a_page_with_fewer_commits_than_its_summary_is_cut_short() {
    let file = read(format!(
        "Changes\nSummary\nOne (details)\nTwo (details)\nCommit {HASH_A} by A\nOne\n"
    ));
    assert_eq!(file.messages(), ["One"]);
    assert!(file.says(Severity::Warning, "lists 2 commits, but only 1"));
    assert!(read("Changes\n1. One (details)\n2. Tw").says(Severity::Warning, "cut short"));
}

#[test]
fn cards_are_read_however_a_copy_breaks_their_lines() {
    for card in [
        "One\n( 1a2b3c4 )\na.c\nA. Author at 7:47 PM 7/28/20\n",
        "One ( 1a2b3c4 )\n\na.c\nA. Author at 19:47 28.07.20\n",
        "One\n(\n1a2b3c4\n)\na.c\nA. Author\nat\n7:47\u{202f}PM 7/28/20\n",
    ] {
        for above in ["", "Changes\n"] {
            assert_eq!(
                read(format!("{above}{card}REST API\n")).rows(),
                ["1a2b3c4|A. Author||a.c||One"],
                "{card}"
            );
        }
    }
}

#[test]
fn cards_with_no_links_have_whole_messages_and_no_hash() {
    let file = read(
        "Changes\nOne\n\nA body.\nsrc/a.c\nA at 7:47 PM 7/28/20\nTwo\nMakefile\nB at 7:48 PM 7/28/20\nThr",
    );
    assert_eq!(
        file.rows(),
        ["|A||src/a.c||One\n\nA body.", "|B||Makefile||Two"]
    );
    assert!(file.says(Severity::Warning, "cut short"));
}

#[test]
fn an_old_page_has_its_hash_only_in_the_header() {
    let link = format!("https://example.org/o/r/commit/{HASH_A}");
    let html = table(&format!(
        "<b>Commit <a href='{link}'>{HASH_A}</a> by <a>A</a></b><pre>One<br><br>&nbsp; a &lt; b<script>x<y</script></pre></div>"
    ));
    assert_eq!(
        read(html).rows(),
        ["a1a1a1a|A|||https://example.org/o/r|One\n\n  a < b"]
    );
}

#[test]
fn a_page_saved_as_a_single_file_is_unpacked() {
    let archive = format!(
        "From: <Saved by Blink>\nSubject: Changes\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\ttype=\"text/html\";\n\tboundary=\"--B\"\n\n\
         ----B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n\
         <html><div class=3D\"git-changeset\" id=3D\"{HASH_A}\"><div class=3D\"a__mes=\nsage\">Gr=C3=B6=C3=9Fe</div></div></html>\n\
         ----B\nContent-Type: text/css\n\na {{}}\n----B--\n"
    );
    let file = read(archive.replace('\n', "\r\n"));
    assert_eq!(
        (file.rows(), file.problems),
        (vec!["a1a1a1a|||||Größe".to_owned()], vec![])
    );
}

#[test]
fn a_builds_front_page_gives_its_short_messages() {
    let file = read(format!(
        "<!DOCTYPE html><ul><li>Menu</ul><ol><li>One (<a href='changes#{HASH_A}'>details</a> / <a>githubweb</a>)</li></ol>"
    ));
    assert_eq!(file.rows(), ["a1a1a1a|||||One"]);
    assert!(file.says(Severity::Info, "short messages"));
}

#[test]
fn other_pages_are_refused_as_what_they_seem_to_be() {
    assert_refused(
        "<!DOCTYPE html><title>Sign in [Jenkins]</title><input type=password>",
        "a login page",
    );
    assert_refused(
        "<html><head><meta http-equiv='refresh' content='1;url=/login?from=%2F'/></head><body>Authentication required</body></html>",
        "a login page",
    );
    assert_refused(
        "<html><head><title>404 Not Found</title></head></html>",
        "web page (“404 Not Found”)",
    );
    assert_refused(
        "<freeStyleBuild _class='hudson.model.FreeStyleBuild'></freeStyleBuild>",
        "api/json",
    );
}

#[test]
fn a_checkout_of_1024_commits_is_said_to_be_capped_in_every_format() {
    for (count, capped) in [(1023, false), (1024, true)] {
        let each = |entry: &str| entry.repeat(count);
        for text in [
            format!(
                "{{\"changeSet\":{{\"items\":[{}]}}}}",
                each("{\"comment\":\"One\"},").trim_end_matches(',')
            ),
            each(&format!(
                "commit {HASH_A}\nauthor A <a> 2017-06-20 13:41:31 +0200\n\n    One\n"
            )),
            format!(
                "Changes\nSummary\n{}{}",
                each("One (details)\n"),
                each(&format!("Commit {HASH_A} by A\nOne\n"))
            ),
            each("One\n( 1a2b3c4 )\nA at 7:47 PM 7/28/20\n"),
            each("<div class='git-changeset'><div class='a__message'>One</div></div>"),
        ] {
            let file = read(&text);
            assert_eq!(
                (file.commits.len(), file.says(Severity::Warning, "1,024")),
                (count, capped),
                "{}",
                file.format
            );
        }
    }
}

#[test]
fn a_paste_uses_its_html_only_when_that_gives_more() {
    let html = format!(
        "<meta charset='utf-8'><div class='git-changeset' id='{HASH_A}'><div class='a__message'>One</div><div class='a__user'><a>A</a> at <time datetime='2020-07-28T19:47:00Z'></time></div></div>"
    );
    assert!(html_gives_more(
        &html,
        "One\n( a1a1a1a )\nA at 7:47 PM 7/28/20"
    ));
    assert!(html_gives_more(&html, "One"));
    assert!(!html_gives_more(
        &html,
        &(log_entry(1, "One") + &log_entry(2, "Two"))
    ));
    assert!(!html_gives_more(
        "<meta charset='utf-8'><pre>1a2b3c4 One</pre>",
        "1a2b3c4 One"
    ));
    assert!(!html_gives_more("<b>One</b>", "One"));
}

#[test]
fn subversion_xml_resolves_references_and_runs_as_its_dates_do() {
    let entry = |number| {
        format!(
            "<logentry revision='{number}'><date>2014-05-0{number}T12:45:33.6Z</date><msg>a &lt; b&#33;\n<![CDATA[<c>]]></msg></logentry>"
        )
    };
    let file = read(format!("<log>{}{}<logentry revis", entry(2), entry(1)));
    assert_eq!(file.rows()[0], "2||2014-05-02T12:45:33Z|||a < b!\n<c>");
    assert_eq!(
        (file.commits.len(), file.direction),
        (2, Direction::NewestFirst)
    );
    assert!(file.says(Severity::Warning, "cut short"));
}
