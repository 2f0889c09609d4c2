//! Made-up secrets are planted in all that a tab takes in, and looked for in all that leaves it.

use std::io::Read;

use engine::saved::from_link_data;
use flate2::read::GzDecoder;
use model::Style;
use percent_encoding::percent_decode_str;
use proptest::{collection::vec, prelude::*, sample::select};
use protocol::{Destination, RunRole, link::Link};
use testing::seeded;

use super::{
    browser::{blob, bytes},
    tab::fragment,
    *,
};

/// `{}` stands for the secret.
const IN_ANY_TEXT: &[&str] = &[
    "ghp_{}",
    "glpat-{}",
    "npm_{}",
    "https://ci:{}@bugs.example/issues/7",
    "https://{}@bugs.example/issues/7",
    "https://bugs.example/7?private_token={}",
    "password={}",
    "DEPLOY_TOKEN={}",
    "\"api_key\": \"{}\"",
    "Authorization: Bearer {}",
];
const ONLY_IN_LOGS: &[&str] = &["/home/{}/a.txt", "ci:{}@db.example", "Cookie: id={}"];
const IN_A_URL: &[&str] = &["private_token={}", "X-Amz-Signature={}", "a=1&k={}"];
const ADDRESS: &str = "ann@private.example";

fn unpacked(packed: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(packed).read_to_string(&mut text).unwrap();
    text
}

fn load_url(tab: &mut Tab, remote: Remote, text: &str) {
    tab.act(UrlAction::Add(vec![remote]));
    tab.serve(blob(text));
}

/// The address bar, each kind of link with all that it can hold, and the saved files.
fn links_and_saved_files(tab: &mut Tab) -> Vec<String> {
    tab.act(Dialog::share(None));
    tab.act(OverlayAction::ToggleExtra(Extra::OwnMarks));
    tab.act(OverlayAction::ToggleExtra(Extra::FailureLines));
    let mut texts: Vec<_> = tab.offered().unwrap().iter().map(fragment).collect();
    texts.push(tab.location().fragment.clone());
    for link in texts.clone() {
        let data = Link::from_fragment(&link).unwrap().data;
        texts.extend(data.map(|data| unpacked(&from_link_data(&data).unwrap())));
    }
    for with_diffs in [false, true] {
        texts.push(unpacked(bytes(&tab.save(with_diffs))));
    }
    let decoded = |text: &String| percent_decode_str(text).decode_utf8_lossy().into();
    texts.iter().map(decoded).collect()
}

fn exports_and_report(tab: &mut Tab) -> Vec<String> {
    for style in Style::ALL {
        tab.act(ExportAction::Matches(style, Destination::Clipboard));
    }
    tab.act(ExportAction::CopyReport);
    let copies = tab.effects.drain(..).filter_map(|effect| match effect {
        Effect::Copy { text, .. } => Some(text),
        _ => None,
    });
    copies.collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_planted_secret_is_in_anything_that_leaves(
        secret in "[A-Z][a-z][0-9][A-Za-z0-9]{33}",
        forms in vec(select(IN_ANY_TEXT), 6),
        log_form in select(ONLY_IN_LOGS),
        query in select(IN_A_URL),
        padding in 930..1000_usize,
    ) {
        let planted: Vec<_> = forms.iter().map(|form| form.replace("{}", &secret)).collect();
        let [subject, body, code, note, error, long] = &planted[..] else { unreachable!() };
        let changes = format!(
            "commit {:b<40}\nAuthor: Ann <{ADDRESS}>\n\n    net: Retry with {subject}\n\n    Closes: {body}\n    Signed-off-by: Ann <{ADDRESS}>\n\n\
             diff --git a/net/socket.c b/net/socket.c\n--- a/net/socket.c\n+++ b/net/socket.c\n@@ -1 +1,2 @@\n a\n+{code}\n\n\
             commit {:a<40}\nAuthor: Ann <{ADDRESS}>\n\n    Mend a typo\n",
            "", ""
        );
        let log = format!(
            "net/socket.c:2:9: error: refused {error} for {}\n{} {long}\n",
            log_form.replace("{}", &secret),
            "w".repeat(padding),
        );
        let url = |name| Remote::new(&format!("https://example.org/{name}?{}", query.replace("{}", &secret)), "https://example.org/");
        let mut tab = fresh("");
        load_url(&mut tab, url("changes.txt"), &changes);
        load_url(&mut tab, url("build.log").for_log(RunRole::Unsaid), &log);
        let jobs = [(format!("deploy (ghp_{secret}).txt"), runs::CACHE_LOG.1)];
        let jobs = jobs.each_ref().map(|(name, text)| (&**name, *text));
        tab.act(FailureAction::Add(vec![("more.zip".into(), runs::zip(&jobs))], RunRole::Part));
        load_url(&mut tab, url("green.log").for_log(RunRole::Baseline), runs::PASSING.1);
        prop_assert!(tab.state.failure.baseline().is_some());
        tab.mark("Retry", MarkEdit::note("", note));
        tab.filter("Retry");

        let (shared, exported) = (links_and_saved_files(&mut tab), exports_and_report(&mut tab));
        prop_assert_eq!((shared.len(), exported.len()), (8, 6));
        prop_assert!(exported[5].contains("net/socket.c:2:9: error: refused "), "{}", exported[5]);
        for text in &exported {
            prop_assert!(text.contains("Retry with"), "{text}");
        }
        for text in shared.iter().chain(&exported) {
            // A reason names a log's words in lower case, and a cut line holds a secret's start.
            prop_assert!(!text.to_lowercase().contains(&secret[..8].to_lowercase()), "{text}");
        }
        prop_assert!(!shared.concat().contains(ADDRESS));
    }
}

#[test]
fn a_link_whose_urls_hold_tokens_leaves_the_address_bar_and_still_reloads() {
    let mut tab = fresh(
        "src=https://example.org/log.txt?token=a1&logsrc=https://example.org/ci.log?token=a1",
    );
    tab.serve(blob(files::LOG.1));
    tab.serve(blob("a.c:1:1: error: the stack isn't aligned\n"));
    assert!(!tab.location().fragment.contains("token"));
    tab.reload();
    assert_eq!((tab.fetching(), tab.status()), (None, "3 of 3".into()));
    assert_eq!(tab.state.failure.lines().len(), 1);
}

#[test]
fn the_viewer_shows_the_log_whole_and_the_card_shows_what_would_leave() {
    let line = "/home/ann/a.c:1:1: error: password=hunter2";
    let mut tab = fresh("");
    tab.add_log("log", line);
    tab.act(FailureAction::ReadLines(0, 1..2));
    assert_eq!(tab.state.failure.viewer_lines(0)[0].text, line);
    assert_eq!(
        tab.state.failure.lines()[0].text,
        "~/a.c:1:1: error: password=[masked]"
    );
}

#[test]
fn a_secret_that_looks_like_a_files_name_is_no_clue() {
    let mut tab = tab_with(&[failures::CHANGES]);
    let log = "error: refused with password=k9/hunter.cpp\n";
    tab.add_log("log", log);
    let report = exports_and_report(&mut tab).pop().unwrap();
    assert!(
        report.contains("password=[masked]") && !report.contains("hunter"),
        "{report}"
    );
}

#[test]
fn a_note_with_a_secret_is_not_doubled_by_its_own_saved_file() {
    let mut tab = tab_with(&[files::LOG]);
    tab.mark("Align", MarkEdit::note("", "try password=hunter2"));
    let saved = tab.save(false);
    tab.add_blob("saved", saved);
    assert_eq!(tab.row("Align").mark.note, "try password=hunter2");
}
