//! The part of a file that a link carries.

use serde::{Deserialize, Serialize};

use crate::{counted, thousands};

/// Says that a file holds only the commits that matched someone's filter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Excerpt {
    pub of: usize,
    /// An excerpt of an excerpt has been through several, of which the latest is last.
    pub queries: Vec<String>,
}

impl Excerpt {
    pub fn describe(&self, rows: usize) -> String {
        let filters = match &self.queries[..] {
            [only] => format!("the sender's filter, “{only}”,"),
            several => format!("“{}”,", several.join("” and then “")),
        };
        format!(
            "This is an excerpt: only the {} that matched {filters} out of {}.",
            counted(rows, "commit"),
            thousands(self.of)
        )
    }
}
