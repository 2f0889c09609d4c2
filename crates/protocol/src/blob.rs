//! A file's bytes, wherever they are.

use std::{any::Any, fmt, rc::Rc};

/// A handle that only the code which made it can open: a browser's `Blob`, or bytes in a test.
/// Everything in between passes it on without knowing which.
#[derive(Clone)]
pub struct Blob(Rc<dyn Any>);

impl Blob {
    pub fn new(contents: impl Any) -> Self {
        Self(Rc::new(contents))
    }

    pub fn contents<T: Any>(&self) -> &T {
        self.0
            .downcast_ref()
            .expect("a program makes all its blobs of one type")
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Blob")
    }
}
