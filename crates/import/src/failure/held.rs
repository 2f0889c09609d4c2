//! A line that is kept because it may be part of a failure.

use model::{gate, text::start_of};

use super::{
    frame::Cleaned,
    look,
    readers::{LineRole, Reading},
    routine::{Routine, Shape},
};

const LONGEST_LINE: usize = 1000;

#[derive(Clone)]
pub struct Held {
    pub number: u32,
    pub text: String,
    pub kind: Recognition,
    pub is_red: bool,
    /// The CI system marked it as an error.
    pub is_marked: bool,
}

#[derive(Clone, Copy)]
pub enum Recognition {
    Known(Reading),
    Unknown(Shape),
    Blank,
    /// No reader has been asked.
    Unread,
}

impl Recognition {
    pub fn of(reading: Option<Reading>, text: &str) -> Self {
        match reading {
            Some(reading) => Self::Known(reading),
            None if text.is_empty() => Self::Blank,
            None => Self::Unknown(Shape::of(text)),
        }
    }
}

impl Held {
    pub fn new(number: u32, text: &str, kind: Recognition) -> Self {
        Self {
            number,
            text: text.to_owned(),
            kind,
            is_red: false,
            is_marked: false,
        }
    }

    pub fn of(number: u32, line: Cleaned, kind: Recognition) -> Self {
        Self {
            is_red: line.is_red,
            is_marked: line.is_marked,
            ..Self::new(number, line.text, kind)
        }
    }

    /// Secrets are masked before a long line is cut, since a part of one wouldn't be recognised.
    pub fn shortened(mut self) -> Self {
        if self.text.len() > LONGEST_LINE {
            self.text = start_of(&gate::mask_log(&self.text), LONGEST_LINE).to_owned();
        }
        self
    }

    pub fn cleaned(&self) -> Cleaned<'_> {
        Cleaned {
            text: &self.text,
            is_red: self.is_red,
            is_marked: self.is_marked,
            ..Cleaned::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Recognition::Blank)
    }

    pub fn names_test(&self) -> bool {
        matches!(self.line_role(), Some(LineRole::Test | LineRole::Listed))
    }

    pub fn is_alarming(&self) -> bool {
        self.is_red || self.is_marked || look::is_alarming(&self.text)
    }

    pub fn reading(&self) -> Option<Reading> {
        match self.kind {
            Recognition::Known(reading) => Some(reading),
            _ => None,
        }
    }

    pub fn line_role(&self) -> Option<LineRole> {
        self.reading().map(|reading| reading.line_role)
    }

    pub fn is_routine(&self, routine: &Routine) -> bool {
        match self.kind {
            Recognition::Unknown(shape) => routine.holds(shape),
            _ => {
                self.line_role() == Some(LineRole::Warning) && routine.holds(Shape::of(&self.text))
            }
        }
    }
}
