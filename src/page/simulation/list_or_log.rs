//! A text that could be a list or a log, and a log whose text has been read as commits too.

use model::WayOut;
use protocol::Job;

use super::{
    browser::blob,
    failures::{CHANGES, SOCKET_LOG, first},
    *,
};

const EITHER: File = (
    "notes.txt",
    "Cannot open socket.c\nLogin failed on a retry\n",
);
/// Nothing in it says that it is a log.
const WORDS: File = ("words.txt", "The nursery of socket.c is full\r\n");

/// The names of the files that the page asks about.
fn questions(tab: &Tab) -> Vec<String> {
    let notices = tab.state.notices.all().iter();
    let asked = notices.filter(|notice| notice.problem.way_out == Some(WayOut::SayWhich));
    asked.map(|notice| notice.about.to_string()).collect()
}

fn answer(tab: &mut Tab, job: fn(String) -> Job) {
    tab.act(FileAction::load(job(questions(tab).remove(0))));
}

fn log_name(tab: &Tab) -> Option<&str> {
    tab.state.failure.log().map(|log| &*log.source.file.name)
}

fn paste(tab: &mut Tab, text: &str) {
    let (text, html) = (text.into(), String::new());
    tab.act(FileAction::load(Job::Paste { text, html }));
}

#[test]
fn the_question_changes_nothing_and_outlasts_a_second_file() {
    for files in [[EITHER, CHANGES], [CHANGES, EITHER]] {
        let mut tab = fresh("");
        files.iter().for_each(|&file| tab.add(&[file]));
        assert_eq!(questions(&tab), ["notes.txt"]);
        assert_eq!((&*tab.status(), log_name(&tab)), ("4 of 4", None));
        assert_eq!(tab.state.kept.len(), 1);
    }
}

#[test]
fn the_answer_that_it_is_a_list_holds_after_a_reload_and_in_a_link() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG, EITHER]);
    answer(&mut tab, Job::ReadAnyway);
    tab.reload();
    assert_eq!(
        (&*tab.status(), log_name(&tab)),
        ("6 of 6", Some("socket.log"))
    );
    let colleague = fresh(&tab.share(ALL));
    assert_eq!(
        (&*colleague.status(), questions(&colleague).len()),
        ("6 of 6", 0)
    );
    tab.go(-1);
    assert_eq!(tab.file_names(), ["changes.txt"]);
}

#[test]
fn the_answer_that_it_is_a_log_holds_after_a_reload_and_back_undoes_it() {
    let mut tab = tab_with(&[CHANGES, EITHER]);
    answer(&mut tab, Job::ReadAsLog);
    assert_eq!(tab.notices(), NONE);
    tab.reload();
    assert_eq!(
        (&*tab.status(), log_name(&tab)),
        ("4 of 4", Some("notes.txt"))
    );
    assert_eq!(first(&tab), "Limit the retries");
    tab.go(-1);
    assert_eq!((&*tab.status(), log_name(&tab)), ("4 of 4", None));
}

#[test]
fn a_file_that_a_link_needs_or_fetches_is_asked_about_too() {
    let mut sender = tab_with(&[EITHER]);
    answer(&mut sender, Job::ReadAnyway);
    sender.filter("login");
    let mut tab = fresh(&sender.share(VIEW_ONLY));
    tab.add(&[EITHER]);
    answer(&mut tab, Job::ReadAnyway);
    assert_eq!(tab.status(), "1 of 2");

    let mut tab = fresh("src=https://example.org/notes.txt");
    tab.serve(blob(EITHER.1));
    answer(&mut tab, Job::ReadAnyway);
    tab.reload();
    assert_eq!(tab.status(), "2 of 2");
}

#[test]
fn an_answer_is_never_applied_to_a_later_paste() {
    let mut tab = tab_with(&[CHANGES]);
    paste(&mut tab, EITHER.1);
    paste(&mut tab, "#!/bin/sh\nset -e\nmake all\n");
    assert_eq!((questions(&tab).len(), tab.notices().len()), (0, 1));
}

#[test]
fn giving_a_text_as_the_log_takes_its_copy_out_of_the_commits_storage_and_links() {
    let mut tab = tab_with(&[CHANGES, WORDS]);
    assert_eq!(tab.status(), "5 of 5");
    tab.add_log("pasted log", WORDS.1.trim());
    assert_eq!(
        tab.notices(),
        ["words.txt: It is now the log, so it was taken out of the commits."]
    );
    for _ in 0..2 {
        assert_eq!(tab.file_names(), ["changes.txt"]);
        assert!(
            tab.state
                .kept
                .iter()
                .all(|kept| kept.file.name != "words.txt")
        );
        assert_eq!(fresh(&tab.share(ALL)).status(), "4 of 4");
        tab.reload();
    }
}

#[test]
fn a_list_that_is_given_as_the_log_by_mistake_comes_back_with_its_marks() {
    let mut tab = tab_with(&[CHANGES]);
    tab.mark("Tune the cache", MarkEdit::Star(true));
    tab.add_log("changes.txt", CHANGES.1);
    assert_eq!(tab.toast(), "Forgot changes.txt and 1 mark");
    tab.undo();
    tab.go(-1);
    assert_eq!(
        (tab.starred(), log_name(&tab)),
        (vec!["Tune the cache".into()], None)
    );
}

#[test]
fn the_text_of_the_log_is_not_added_to_the_commits_later() {
    let mut tab = tab_with(&[CHANGES]);
    tab.add_log("pasted log", WORDS.1);
    tab.add(&[WORDS]);
    assert_eq!((&*tab.status(), tab.state.kept.len()), ("4 of 4", 2));
    assert_eq!(
        tab.notices(),
        ["words.txt: It is loaded as the log, so it is left out of the commits."]
    );
}

#[test]
fn a_blank_log_is_an_error_and_leaves_the_log_that_was_there() {
    let mut tab = tab_with(&[CHANGES, SOCKET_LOG]);
    tab.add_log("blank.log", "\n  \r\n");
    assert!(tab.notices()[0].starts_with("blank.log: This log is empty."));
    assert_eq!(log_name(&tab), Some("socket.log"));
}
