//! Where the reader is left by a search, an undo and Back.

use model::Address;
use protocol::Scroll;

use super::{browser::blob, files::*, *};

/// `Change 0` is the first of 300, and the only one without the word "later".
fn long_list() -> Tab {
    let line = |at| {
        format!(
            "a{at:06} Change {at}{}\n",
            if at > 0 { " later" } else { "" }
        )
    };
    let mut tab = fresh("");
    tab.add_blob("long.txt", blob(String::from_iter((0..300).map(line))));
    tab
}

fn change(number: u32) -> Address {
    Address::parse(&format!("a{number:06}"))
}

impl Tab {
    /// Does what the list does when it has come to rest with this commit at its top.
    fn rest_at(&mut self, commit: Address) {
        self.act(ListAction::Saw(Seen {
            commits: vec![commit],
            bars: None,
            is_scrolled: true,
        }));
        self.act(LinkAction::NotePlace);
    }

    fn scroll(&self) -> Scroll {
        self.state.list.window().scroll
    }
}

#[test]
fn enter_after_a_search_goes_to_the_first_match_whether_or_not_the_results_have_come() {
    for (waits, has_cursor) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut tab = long_list();
        tab.rest_at(change(20));
        if has_cursor {
            tab.act(ListAction::PutCursor(change(20)));
        }
        tab.state.act(FilterAction::Type("later".into(), None));
        if waits {
            tab.catch_up();
        }
        tab.state.act(ListAction::MoveCursor(0));
        tab.catch_up();
        assert_eq!(tab.state.list.cursor(), Some(&change(1)));
    }
}

#[test]
fn taking_a_search_back_returns_the_cursor() {
    let mut tab = long_list();
    tab.act(ListAction::PutCursor(change(20)));
    tab.filter("later");
    assert_eq!(tab.state.list.cursor(), None);
    tab.filter("");
    assert_eq!(tab.state.list.cursor(), Some(&change(20)));
}

#[test]
fn undoing_a_correction_shows_its_commit_even_if_the_filter_hides_it() {
    for query in ["", "[docs]"] {
        let mut tab = tab_with(&[MONDAY]);
        let at = tab.row("Tidy the cost").address.place().unwrap();
        tab.join("Tidy the cost");
        tab.act(SettingAction::Correct(model::Correction {
            at,
            starts: true,
        }));
        tab.filter(query);
        for changed in ["Fold shuffles", "Tidy the cost"] {
            tab.act(SettingAction::UndoCorrection);
            assert_eq!(tab.state.list.cursor(), Some(&tab.row(changed).address));
            assert!(matches!(tab.scroll(), Scroll::Focus(_)));
        }
    }
}

#[test]
fn back_and_forward_go_through_each_jump_in_the_overview() {
    let mut tab = long_list();
    for (bar, top) in [(20, 100), (40, 200)] {
        tab.act(RowAction::JumpToBar(bar));
        tab.rest_at(change(top));
    }
    // The list's first item is its heading.
    tab.go(-1);
    assert_eq!(tab.scroll(), Scroll::Hold(101));
    tab.rest_at(change(100));
    tab.go(-1);
    assert_eq!(tab.subjects()[0], "Change 0");
    tab.go(2);
    assert_eq!(tab.scroll(), Scroll::Hold(201));
}

#[test]
fn back_closes_the_facets_and_never_does_nothing() {
    let toggle = || Action::from(OverlayAction::ToggleFacets);
    let choose = || Action::from(FilterAction::Set("[ARM]".into()));
    // What is done after the first search, and how many presses of Back then undo that search.
    for (actions, presses) in [
        (vec![toggle()], 2),
        (vec![toggle(), toggle()], 1),
        (vec![toggle(), toggle(), toggle()], 2),
        (vec![toggle(), choose()], 2),
        (vec![toggle(), choose(), toggle()], 2),
        (vec![toggle(), toggle(), choose()], 2),
    ] {
        let mut tab = tab_with(&[MONDAY]);
        tab.filter("[X86]");
        actions.into_iter().for_each(|action| tab.act(action));
        for query in &["[X86]", ""][2 - presses..] {
            tab.go(-1);
            assert!(!tab.state.overlays.shows_facets());
            assert_eq!(tab.state.view.query, *query);
        }
        assert_eq!(tab.status(), "5 of 5");
    }
}

#[test]
fn what_is_done_after_a_look_at_the_facets_is_there_after_back() {
    let mut tab = tab_with(&[MONDAY]);
    tab.act(OverlayAction::ToggleFacets);
    tab.act(OverlayAction::ToggleFacets);
    let row = tab.state.list.window().items.iter().find_map(|it| it.row());
    let opened = row.unwrap().address.clone();
    tab.act(RowAction::Toggle(opened.clone()));
    tab.act(OverlayAction::ToggleFacets);
    tab.act(FilterAction::Set("[ARM]".into()));
    tab.go(-1);
    assert_eq!(tab.status(), "5 of 5");
    assert_eq!(tab.state.view.toggled, [opened]);
}
