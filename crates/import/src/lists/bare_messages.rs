//! Text with no sign of any format, read as commit messages.

use model::{Direction, Problem};

use super::{
    output::{Order, Output},
    paragraphs::Paragraphs,
    parser::Opened,
};

pub fn open() -> Opened {
    let order = Order::Always(Direction::OldestFirst);
    Opened::by_line(0, order, Paragraphs::new(conclude))
}

fn conclude(out: &mut Output) -> Result<(), Problem> {
    if out.tally.count == 0 {
        return Err(Problem::error(
            "This file is empty. Jenkins writes an empty changelog.xml for a build with no \
             changes; if this is something else, save it again.",
        ));
    }
    out.inform(
        "This was read as bare commit messages, not as a known format, so where each one starts is a guess.",
    );
    Ok(())
}
