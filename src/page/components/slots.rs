//! Decides which of the list's elements draws which item.
//!
//! An item keeps its element for as long as it is in the window, so the focus and any selected text stay with it.
//! While the user types, nearly all items are new at each key, and changing an element is quicker than making one.

use std::collections::HashMap;

use protocol::{Content, Item};

use super::before::key;

#[derive(Default)]
pub struct Slots {
    /// In the order of the items.
    taken: Vec<Slot>,
    made: u32,
}

struct Slot {
    number: u32,
    item: String,
    /// `None` for a slot that is never given to another item.
    shape: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    ClosedRow,
    Heading,
}

impl Slots {
    /// With `recycles`, items take over the slots of the earlier ones, in order.
    pub fn assign(&mut self, items: &[Item], recycles: bool) {
        let mut old = std::mem::take(&mut self.taken);
        let own: HashMap<_, _> = old.iter().map(|it| (it.item.clone(), it.number)).collect();
        for item in items {
            let (item, shape) = (key(item), shape(item));
            let number = match recycles {
                true => (old
                    .iter()
                    .position(|it| shape.is_some() && it.shape == shape))
                .map(|at| old.remove(at).number),
                false => own.get(&item).copied(),
            };
            let number = number.unwrap_or_else(|| {
                self.made += 1;
                self.made
            });
            self.taken.push(Slot {
                number,
                item,
                shape,
            });
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.taken.iter().map(|slot| slot.number)
    }
}

/// An open row has state of its own, such as where its diff is scrolled to.
fn shape(item: &Item) -> Option<Shape> {
    match &item.content {
        Content::Commit(row) if row.body.is_none() => Some(Shape::ClosedRow),
        Content::Heading(_) => Some(Shape::Heading),
        _ => None,
    }
}
