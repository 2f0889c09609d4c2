//! A `path:` glob, which fits the paths that the same line of a `.gitignore` would ignore.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use model::fold;

use super::error::BindError;

pub struct PathGlob {
    globs: GlobSet,
    /// Web frameworks put brackets in file names, as in `app/[id]/page.tsx`. So, as in git's pathspecs,
    /// a path that holds the glob's own text matches too.
    text: String,
}

impl PathGlob {
    /// A leading `^` ties the glob to the top of the tree, as a leading slash does.
    pub fn new(written: &str) -> Result<Self, BindError> {
        let glob = with_plain_braces(&fold(written));
        let glob = glob.strip_prefix('^').unwrap_or(&glob);
        let depth = if starts_at_top(written) { "" } else { "**/" };
        let named = format!("{depth}{}", glob.trim_matches('/'));
        let build = |text: &str| {
            let mut builder = GlobBuilder::new(text);
            builder.literal_separator(true).backslash_escape(true);
            // Both sides are folded, but `[[:upper:]]` must still fit a letter.
            builder.case_insensitive(true).build()
        };
        let set = || {
            let (itself, inside) = (build(&named)?, build(&format!("{named}/**"))?);
            let mut set = GlobSetBuilder::new();
            // A trailing slash asks for a folder, and so for only the paths inside it.
            if !glob.ends_with('/') {
                set.add(itself);
            }
            set.add(inside).build()
        };
        set()
            .map(|globs| Self {
                globs,
                text: fold(written),
            })
            .map_err(|error| BindError::Glob(error.kind().clone()))
    }

    /// Subversion's paths start with a slash, which is ignored.
    pub fn is_match(&self, folded_path: &str) -> bool {
        let path = folded_path.trim_start_matches('/');
        self.globs.is_match(path)
            || match self.text.strip_prefix('^') {
                Some(start) => path.starts_with(start),
                None => path.contains(&self.text),
            }
    }
}

/// A glob with a slash anywhere but at its end starts at the top of the tree. Any other fits at
/// every depth.
pub fn starts_at_top(glob: &str) -> bool {
    glob.starts_with('^') || glob.trim_end_matches('/').contains('/')
}

/// To git, braces are text. To `globset` they are a choice, unless they are escaped.
fn with_plain_braces(glob: &str) -> String {
    let (mut plain, mut is_escaped) = (String::new(), false);
    for letter in glob.chars() {
        if matches!(letter, '{' | '}') && !is_escaped {
            plain.push('\\');
        }
        is_escaped = letter == '\\' && !is_escaped;
        plain.push(letter);
    }
    plain
}
