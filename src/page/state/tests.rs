use super::*;
use crate::{
    link::Link,
    model::{MarkEdit, Problem},
    page::share::{best, candidates},
    protocol::{Content, FileSummary, Item, Reply},
};

fn file(name: &str, whole: u64) -> FileRef {
    FileRef {
        name: name.into(),
        fingerprint: Fingerprint { head: 1, whole },
    }
}

/// Answers as the worker would once these files are loaded, with a row for each address.
fn answer(state: &mut State, files: &[FileRef], data: Option<&str>, rows: &[&str]) {
    let summarise = |file: &FileRef| FileSummary {
        file: file.clone(),
        ..FileSummary::default()
    };
    let summary = Summary {
        query: state.view.query.clone(),
        files: Rc::new(files.iter().map(summarise).collect()),
        changes_done: state.changes_asked,
        data: data.map(Into::into),
        total: 9,
        matches: rows.len(),
        ..Summary::default()
    };
    let item = |&address: &&str| Item {
        content: Content::Commit(Rc::new(Row {
            address: Address(address.into()),
            ..Row::default()
        })),
        lanes: [None; 3],
    };
    let window = Window {
        items: rows.iter().map(item).collect(),
        ..Window::default()
    };
    state.hear(Reply::Shown(Some(Box::new(summary)), window), Vec::new());
}

fn loaded(data: Option<&str>, rows: &[&str]) -> State {
    let mut state = State::new("https://example.org/".into(), true);
    state.act(Action::TryExample);
    answer(&mut state, &[file("a.txt", 2)], data, rows);
    state.take_step();
    state
}

fn navigate(state: &mut State, fragment: &str, remotes: Vec<Remote>) {
    state.act(Action::Navigated(
        Box::new(Link::from_fragment(fragment)),
        remotes,
    ));
}

const VIEW_ONLY: &str = "v=1&f=00000000010000000000000002:a.txt&end";

#[test]
fn the_address_holds_the_commits_while_they_fit_and_the_user_allows() {
    let mut state = loaded(Some("DATA"), &[]);
    assert_eq!(state.location().unwrap().fragment, "v=1&data=DATA&end");
    state.act(Action::ToggleTextInAddress);
    assert_eq!(state.location().unwrap().fragment, VIEW_ONLY);
    assert_eq!(
        loaded(Some(&"A".repeat(15_990)), &[])
            .location()
            .unwrap()
            .fragment,
        VIEW_ONLY
    );
}

#[test]
fn a_run_of_typing_is_one_step_of_the_history() {
    let mut state = loaded(None, &[]);
    let mut is_step = |action| {
        state.act(action);
        state.take_step()
    };
    let typing = |text: &str| Action::Type(text.into());
    let actions = [
        typing("a"),
        typing("ab"),
        Action::StopTyping,
        typing("abc"),
        Action::ToggleAll,
    ];
    assert_eq!(actions.map(&mut is_step), [true, false, false, true, false]);
}

#[test]
fn a_senders_marks_stay_with_the_tab_but_out_of_the_address() {
    let mut state = State::default();
    navigate(
        &mut state,
        "v=1&m=abc1234:s:secret&f=00000000010000000000000002:a.txt&end",
        Vec::new(),
    );
    assert_eq!(state.location(), None);
    answer(&mut state, &[file("a.txt", 2)], None, &[]);
    let expected = Location {
        fragment: VIEW_ONLY.into(),
        sent_marks: "v=1&m=abc1234:s:secret&end".into(),
    };
    assert_eq!(state.location(), Some(expected));
}

#[test]
fn a_cut_link_leaves_the_files_and_its_own_address_alone() {
    let mut state = loaded(None, &[]);
    state.effects.clear();
    navigate(&mut state, "v=1&q=a&data=H4s", Vec::new());
    assert_eq!(
        (state.notices.len(), &state.effects[..], state.location()),
        (1, &[][..], None)
    );
}

#[test]
fn a_different_file_is_used_with_a_warning() {
    let mut state = State::default();
    navigate(&mut state, VIEW_ONLY, Vec::new());
    state.hear(Reply::Missing(vec![file("a.txt", 2)]), Vec::new());
    answer(&mut state, &[], None, &[]);
    assert_eq!(state.location().unwrap().fragment, VIEW_ONLY);
    state.act(Action::AddFiles(Vec::new()));
    answer(&mut state, &[file("a.txt", 3)], None, &[]);
    assert!(state.missing.is_empty());
    assert!(
        state.notices[0]
            .to_string()
            .starts_with("a.txt: This is a different file")
    );
}

#[test]
fn another_site_is_fetched_only_after_its_host_is_approved() {
    let remote = |host: &str, is_same_origin| Remote {
        url: format!("https://{host}/a"),
        name: "a".into(),
        host: Some(host.into()),
        is_same_origin,
    };
    let fetches = |state: &mut State| {
        state
            .effects
            .drain(..)
            .filter(|effect| matches!(effect, Effect::Fetch(_)))
            .collect::<Vec<_>>()
    };
    let (own, other) = (remote("example.org", true), remote("ci.example.org", false));
    let mut state = State::default();
    navigate(&mut state, "", vec![other.clone(), own.clone()]);
    assert_eq!(fetches(&mut state), [Effect::Fetch(own.clone())]);
    state.act(Action::Fetched(own, Err(Problem::error("Gone."))));
    assert_eq!(fetches(&mut state), []);
    state.act(Action::ApproveHost("ci.example.org".into()));
    assert_eq!(fetches(&mut state), [Effect::Fetch(other)]);
}

#[test]
fn keys_act_on_the_cursor_which_goes_on_when_its_row_is_filtered_out() {
    let mut state = loaded(None, &["a", "b", "c"]);
    [
        Action::MoveCursor(1),
        Action::MoveCursor(1),
        Action::ReviewCursorRow,
    ]
    .into_iter()
    .for_each(|action| state.act(action));
    let tick = Request::Mark(Address("b".into()), MarkEdit::Review(true));
    assert_eq!(state.effects.last(), Some(&Effect::Post(tick, Vec::new())));
    answer(&mut state, &[file("a.txt", 2)], None, &["a", "c"]);
    assert_eq!(state.cursor, Some(Address("c".into())));
}

#[test]
fn the_best_link_is_the_fullest_that_chat_tools_keep() {
    let state = loaded(None, &["a"]);
    let pick = |all: usize, matching: usize| {
        let offer = Offer {
            all: Some("A".repeat(all)),
            matching: Some("A".repeat(matching)),
            marks: Vec::new(),
        };
        let candidates = candidates(&state, &offer, None, false);
        candidates[best(&candidates)].title
    };
    assert_eq!(
        [pick(9_000, 900), pick(90_000, 900), pick(90_000, 30_000)],
        ["All commits", "Matching commits only", "View only"]
    );
}
