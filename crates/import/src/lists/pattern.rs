//! Regular expressions that are written in the importers' code.

use regex::bytes::{Regex, RegexBuilder};

/// Its classes are ASCII only, which compiles many times faster than Unicode's.
pub struct Pattern(Regex);

impl Pattern {
    pub fn new(source: &str) -> Self {
        Self(
            RegexBuilder::new(source)
                .unicode(false)
                .build()
                .expect("the pattern is valid"),
        )
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    pub fn find<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.get(self.0.find(text.as_bytes())?.range())
    }
}
