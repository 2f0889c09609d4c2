//! Regular expressions that are compiled when first used, since most files need only a few.

use std::{ops::Range, sync::OnceLock};

use regex::bytes::{Regex, RegexBuilder};

/// Classes such as `\w` are ASCII, which is quicker. White space in the source means nothing, so
/// a space is written `\s` and a `#` is written `\#`.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            RegexBuilder::new(self.source)
                .unicode(false)
                .ignore_whitespace(true)
                .build()
                .expect("every pattern is compiled by a test")
        })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        Some(self.regex().find(text.as_bytes())?.range())
    }

    /// Each match, with where it starts.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
        let matches = self.regex().find_iter(text.as_bytes());
        matches.filter_map(|found| Some((found.start(), text.get(found.range())?)))
    }

    /// The text of the capturing groups that took part in the first match.
    pub fn groups<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let Some(captures) = self.regex().captures(text.as_bytes()) else {
            return Vec::new();
        };
        let groups = captures.iter().skip(1).flatten();
        groups.filter_map(|group| text.get(group.range())).collect()
    }
}
