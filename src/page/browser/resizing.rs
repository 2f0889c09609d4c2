//! Watches an element's size. A change is reported after the layout and before the paint.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// It watches until it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: &Element, on_change: impl Fn() + 'static) -> Option<Self> {
        let _callback = Closure::<dyn Fn()>::new(on_change);
        let observer = ResizeObserver::new(_callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self {
            observer,
            _callback,
        })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
