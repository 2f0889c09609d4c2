//! The word "Changes", then whole messages with only blank lines between them.

use model::{Direction, Problem};

use super::{
    head::{Head, is_footer, says_no_changes},
    output::{Order, Output},
    paragraphs::Paragraphs,
    parser::Opened,
};

pub fn open(head: &Head) -> Option<Opened> {
    let order = Order::Always(Direction::OldestFirst);
    let first = head.heading.map_or(0, |heading| heading + 1);
    let mut content = head.texts(first).filter(|line| !is_footer(line));
    let no_changes = content
        .next()
        .map_or(head.heading.is_some(), says_no_changes);
    if head.whole && no_changes && content.next().is_none() {
        return Some(Opened::whole(0, order, |_, _| Ok(())));
    }
    let heading = &head.lines[head.heading?];
    let start = heading.start + heading.raw.len();
    Some(Opened::by_line(start, order, Paragraphs::new(conclude)))
}

/// With no separators, a title can't be told for sure from a message that has a line "Changes".
fn conclude(out: &mut Output) -> Result<(), Problem> {
    match out.tally.lines_above {
        ..=1 => {}
        2 => out.inform("The line above “Changes” was taken for a title and left out."),
        lines => out.inform(format!(
            "The {} lines above “Changes” were taken for a title or menu and left out.",
            lines - 1
        )),
    }
    Ok(())
}
