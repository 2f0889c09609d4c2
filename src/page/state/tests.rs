//! The reducer by itself. `simulation` tests it together with the worker and storage.

use std::rc::Rc;

use model::{Address, FileRef, Fingerprint, MarkEdit};
use protocol::{
    Content, FileSummary, Item, Job, LinkData, Row, Scroll, ShareData, Summary, Window,
};

use super::*;
use crate::share::{best, candidates};

const VIEW_ONLY: &str = "v=1&f=00000000010000000000000002:a.txt&end";

/// Answers as the worker would with one file loaded, and a row for each address.
fn answer(state: &mut State, data: Option<&str>, rows: &[&str]) {
    let file = FileSummary {
        file: FileRef {
            name: "a.txt".into(),
            fingerprint: Fingerprint { head: 1, whole: 2 },
        },
        ..FileSummary::default()
    };
    let summary = Summary {
        query: state.view.query.clone(),
        files: Rc::new(vec![file]),
        data: data.map(Into::into),
        total: 9,
        matches: rows.len(),
        ..Summary::default()
    };
    let item = |&address: &&str| Item {
        content: Content::Commit(Rc::new(Row {
            address: Address::parse(address),
            ..Row::default()
        })),
        lanes: [None; 3],
    };
    let window = Window {
        items: rows.iter().map(item).collect(),
        length: rows.len() as u32,
        ..Window::default()
    };
    state.hear(Reply::Shown(Some(Box::new(summary)), window), Vec::new());
    state.hear(Reply::Done(Box::default()), Vec::new());
}

fn loaded(data: Option<&str>, rows: &[&str]) -> State {
    let mut state = State::new(
        "https://example.org/".into(),
        Preferences::default(),
        Width::Medium,
    );
    state.act(FileAction::TryExample(protocol::Example::RedBuild));
    answer(&mut state, data, rows);
    take_step(&mut state);
    state
}

/// Whether a change of the URL would now make a new entry.
fn take_step(state: &mut State) -> bool {
    state.take_step(&state.location().unwrap(), &Location::default())
}

fn remote(url: &str) -> Remote {
    Remote::new(url, "https://example.org/")
}

fn navigate(state: &mut State, fragment: &str) {
    let location = Location {
        fragment: fragment.into(),
        tab_state: None,
    };
    state.act(LinkAction::Navigated(Box::new(Navigation::new(
        &location, 7, remote,
    ))));
}

#[test]
fn the_url_holds_the_commits_only_by_choice_and_while_they_fit() {
    let mut state = loaded(Some("DATA"), &[]);
    assert_eq!(state.location().unwrap().fragment, VIEW_ONLY);
    state.act(PreferenceAction::Flip(Switch::TextInUrl));
    assert_eq!(state.location().unwrap().fragment, "v=1&data=DATA&end");
    let mut too_long = loaded(Some(&"A".repeat(15_990)), &[]);
    too_long.act(PreferenceAction::Flip(Switch::TextInUrl));
    assert_eq!(too_long.location().unwrap().fragment, VIEW_ONLY);
}

#[test]
fn a_run_of_typing_is_one_step_of_the_history() {
    let mut state = loaded(None, &[]);
    let mut is_step = |action: Action| {
        state.act(action);
        take_step(&mut state)
    };
    let typing = |text: &str| Action::from(FilterAction::Type(text.into(), None));
    let actions = [
        typing("a"),
        typing("ab"),
        FilterAction::StopTyping.into(),
        typing("abc"),
        RowAction::ToggleAll.into(),
    ];
    assert_eq!(actions.map(&mut is_step), [true, false, false, true, false]);
}

#[test]
fn a_key_press_is_not_drawn_until_its_results_come() {
    let mut state = loaded(None, &["a"]);
    assert!(!state.act(FilterAction::Type("fix".into(), None)));
    assert!(state.hear(Reply::Shown(None, Window::default()), Vec::new()));
}

#[test]
fn an_action_is_drawn_even_if_the_one_that_it_leads_to_is_not() {
    let mut state = loaded(None, &["a"]);
    assert!(!state.act(FacetAction::Leave));
    assert!(state.act(OverlayAction::ToggleFacets));
}

#[test]
fn the_filter_box_is_filled_only_with_a_query_that_was_not_typed_into_it() {
    let mut state = loaded(None, &["a"]);
    let mut fills_box = |action, text: &str| {
        state.act(action);
        state
            .take_effects()
            .contains(&Effect::FillFilterBox(text.into()))
    };
    assert!(!fills_box(FilterAction::Type("a".into(), None), "a"));
    assert!(fills_box(FilterAction::Set("b".into()), "b"));
}

#[test]
fn preferences_are_read_and_written_as_earlier_releases_stored_them() {
    let preferences = Preferences::read(|key| match key {
        "changeline.v1.views" => Some("v=1&q=-is:nfc&end Real changes\n".into()),
        "changeline.v1.text-in-address" | "changeline.v1.side-pane" => Some("on".into()),
        "changeline.v1.shortcuts" | "changeline.v1.local-time" => Some("off".into()),
        _ => None,
    });
    let switches = [
        Switch::TextInUrl,
        Switch::Pane,
        Switch::Shortcuts,
        Switch::LocalTime,
    ];
    assert_eq!(
        switches.map(|switch| preferences.is_on(switch)),
        [true, true, false, false]
    );
    let named = &preferences.views()[0];
    assert_eq!(named.name, "Real changes");
    assert_eq!(named.view().query, "-is:nfc");
    let mut state = State::new(String::new(), preferences, Width::Medium);
    state.act(PreferenceAction::Flip(Switch::Shortcuts));
    assert_eq!(
        state.take_effects()[0],
        Effect::Remember("changeline.v1.shortcuts", "on".into())
    );
}

#[test]
fn a_senders_marks_stay_with_the_tab_but_out_of_the_url() {
    let mut state = State::default();
    navigate(
        &mut state,
        "v=1&m=abc1234:s:secret&f=00000000010000000000000002:a.txt&end",
    );
    assert_eq!(state.location(), None);
    answer(&mut state, None, &[]);
    let expected = Location {
        fragment: VIEW_ONLY.into(),
        tab_state: Some("v=1&m=abc1234:s:secret&end&visit=7".into()),
    };
    assert_eq!(state.location(), Some(expected));
}

#[test]
fn a_cut_link_leaves_the_files_and_its_own_url_alone() {
    let mut state = loaded(None, &[]);
    state.take_effects();
    navigate(&mut state, "v=1&q=a&data=H4s");
    assert_eq!(state.notices.all().len(), 1);
    assert_eq!(state.take_effects(), []);
    assert_eq!(state.location(), None);
}

#[test]
fn another_site_is_fetched_only_after_its_host_is_approved() {
    let (own, other) = ("https://example.org/a", "https://ci.example.org/a");
    let mut state = State::default();
    navigate(&mut state, &format!("src={other}&src={own}"));
    assert_eq!(urls_loaded(&mut state), [own]);
    state.act(LinkAction::ApproveHost("ci.example.org".into()));
    assert_eq!(urls_loaded(&mut state), [other]);
}

fn urls_loaded(state: &mut State) -> Vec<String> {
    let url = |effect| match effect {
        Effect::Post(Request::Job(Job::LoadUrl(job)), _) => Some(job.url),
        _ => None,
    };
    state.take_effects().into_iter().filter_map(url).collect()
}

#[test]
fn a_pasted_url_waits_for_the_host_of_its_api_and_cancel_stops_further_requests() {
    let (page, call) = ("https://github.com/o/r/pull/7", "https://api.github.com/x");
    let mut state = State::default();
    state.act(UrlAction::Add(vec![remote(page), remote(page)]));
    state.act(UrlAction::Approve("github.com".into()));
    assert_eq!(urls_loaded(&mut state), [""; 0]);
    state.act(UrlAction::Approve("api.github.com".into()));
    assert_eq!(urls_loaded(&mut state), [page]);
    let is_fetched = |state: &mut State| {
        state.hear(Reply::Get(call.into()), Vec::new());
        state.take_effects().contains(&Effect::Fetch(call.into()))
    };
    assert!(is_fetched(&mut state));
    state.act(WorkerAction::Cancel);
    assert!(!is_fetched(&mut state));
}

#[test]
fn keys_act_on_the_cursor_which_goes_on_when_its_row_is_filtered_out() {
    let mut state = loaded(None, &["a", "b", "c"]);
    state.act(ListAction::MoveCursor(1));
    state.act(ListAction::MoveCursor(1));
    state.act(RowAction::AtCursor(RowKey::Review));
    let tick = Request::Mark(Address::parse("b"), MarkEdit::Review(true));
    assert_eq!(
        state.take_effects().pop(),
        Some(Effect::Post(tick, Vec::new()))
    );
    answer(&mut state, None, &["a", "c"]);
    assert_eq!(state.list.cursor(), Some(&Address::parse("c")));
}

#[test]
fn a_move_that_the_list_has_yet_to_make_outlasts_the_next_window() {
    let mut state = loaded(None, &["a", "b"]);
    state.act(ListAction::MoveCursor(1));
    answer(&mut state, None, &["a", "b"]);
    assert_eq!(state.list.window().scroll, Scroll::Focus(0));
    state.act(ListAction::Saw(Seen::default()));
    answer(&mut state, None, &["a", "b"]);
    assert_eq!(state.list.window().scroll, Scroll::Stay);
}

#[test]
fn the_best_link_is_the_fullest_that_chat_tools_keep() {
    let state = loaded(None, &["a"]);
    let pick = |all: usize, matching: usize| {
        let [all, matching] = [all, matching].map(|length| {
            Some(LinkData {
                data: "A".repeat(length),
                other_matches: None,
            })
        });
        let data = ShareData {
            all,
            matching,
            ..ShareData::default()
        };
        let candidates = candidates(&state, &ShareDialog::default(), &data);
        candidates[best(&candidates)].title
    };
    assert_eq!(pick(9_000, 900), "All commits");
    assert_eq!(pick(90_000, 900), "Matching commits only");
    assert_eq!(pick(90_000, 30_000), "View only");
}
