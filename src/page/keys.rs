//! The keyboard's shortcuts, which work wherever no text is being typed.

use crate::state::{Action, Dialog, ListAction, OverlayAction, RowAction, RowKey, SettingAction};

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
    let moved = |steps| ListAction::MoveCursor(steps).into();
    let at_cursor = |key| RowAction::AtCursor(key).into();
    Some(match key {
        "j" => moved(1),
        "k" => moved(-1),
        "ArrowDown" if focus == Focus::Row => moved(1),
        "ArrowUp" if focus == Focus::Row => moved(-1),
        "g" | "Home" => moved(i32::MIN),
        "G" | "End" => moved(i32::MAX),
        "Enter" if focus != Focus::Control => at_cursor(RowKey::Toggle),
        "x" => at_cursor(RowKey::Review),
        "r" => at_cursor(RowKey::RuleOut),
        "s" => at_cursor(RowKey::Star),
        "n" => at_cursor(RowKey::Note),
        "e" => RowAction::ToggleAll.into(),
        "u" => SettingAction::UndoCorrection.into(),
        "?" => Dialog::Help.into(),
        "Escape" => OverlayAction::Escape.into(),
        _ => return None,
    })
}
