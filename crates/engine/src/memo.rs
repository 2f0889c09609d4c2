//! Keeps a result until the inputs that it was made from change.
//!
//! A small input, such as the order of the rows, is compared by value. A large one, such as the
//! timeline, is compared by its [`Revision`].

use std::{
    ops::{Deref, DerefMut},
    sync::atomic::{AtomicU64, Ordering},
};

/// Stands for one state of a value. No revision is given out twice, so replacing a value with a new
/// one can't make it look unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Revision(u64);

impl Revision {
    pub fn advance(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.0 = NEXT.fetch_add(1, Ordering::Relaxed);
    }
}

/// An input whose revision advances whenever it is changed.
#[derive(Default)]
pub struct Tracked<T> {
    value: T,
    revision: Revision,
}

impl<T> Tracked<T> {
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn edit(&mut self) -> &mut T {
        self.revision.advance();
        &mut self.value
    }

    /// Setting the value that it already has is not a change.
    pub fn set(&mut self, value: T)
    where
        T: PartialEq,
    {
        if self.value != value {
            *self.edit() = value;
        }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A result, and the inputs that it was made from. Work whose result is kept elsewhere uses a memo
/// of the inputs alone.
pub struct Memo<Inputs, T = ()> {
    inputs: Option<Inputs>,
    value: T,
    revision: Revision,
}

impl<Inputs: PartialEq, T> Memo<Inputs, T> {
    /// Advances each time that the inputs change.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Makes the result again, unless the inputs are the same as last time.
    pub fn refresh(&mut self, inputs: Inputs, make: impl FnOnce() -> T) {
        if self.update(inputs) {
            self.value = make();
        }
    }

    /// Records the inputs, and returns whether they differ from the last. If so, the caller must
    /// redo its work.
    pub fn update(&mut self, inputs: Inputs) -> bool {
        let have_changed = self.inputs.as_ref() != Some(&inputs);
        if have_changed {
            self.inputs = Some(inputs);
            self.revision.advance();
        }
        have_changed
    }
}

impl<Inputs, T: Default> Default for Memo<Inputs, T> {
    fn default() -> Self {
        Self {
            inputs: None,
            value: T::default(),
            revision: Revision::default(),
        }
    }
}

impl<Inputs, T> Deref for Memo<Inputs, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// For a result that is completed in steps. Those don't advance its revision.
impl<Inputs, T> DerefMut for Memo<Inputs, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
