//! The keyboard's shortcuts, which work wherever no text is being typed.

use super::state::{Action, Dialog};

/// For the help panel.
pub const SHORTCUTS: [(&[&str], &str); 12] = [
    (&["/"], "Go to the filter"),
    (&["j", "k"], "Next and previous commit"),
    (&["g", "G"], "First and last commit; Home and End too"),
    (&["Enter"], "Open or close the commit"),
    (&["e"], "Expand or collapse all"),
    (&["x"], "Tick as reviewed"),
    (&["r"], "Rule out, in a ranking"),
    (&["s"], "Star"),
    (&["n"], "Write a note"),
    (&["u"], "Undo a split or join"),
    (&["?"], "This help"),
    (&["Esc"], "Close, or leave the filter"),
];

/// What has the focus.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    /// A button or a link, which has its own use for Enter.
    Control,
    Row,
    Elsewhere,
}

pub fn action(key: &str, focus: Focus) -> Option<Action> {
    Some(match key {
        "j" => Action::MoveCursor(1),
        "k" => Action::MoveCursor(-1),
        "ArrowDown" if focus == Focus::Row => Action::MoveCursor(1),
        "ArrowUp" if focus == Focus::Row => Action::MoveCursor(-1),
        "g" | "Home" => Action::MoveCursor(i32::MIN),
        "G" | "End" => Action::MoveCursor(i32::MAX),
        "Enter" if focus != Focus::Control => Action::ToggleCursorRow,
        "e" => Action::ToggleAll,
        "x" => Action::ReviewCursorRow,
        "r" => Action::RuleOutCursorRow,
        "s" => Action::StarCursorRow,
        "n" => Action::NoteCursorRow,
        "u" => Action::UndoCorrection,
        "?" => Action::Open(Dialog::Help),
        "Escape" => Action::Escape,
        _ => return None,
    })
}
