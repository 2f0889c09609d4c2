//! One item of the notes: what is read from its commit, and how it is written.

use analysis::message::{Subject, is_bots_bump, is_release};
use model::{Aside, Kind, fold};

use super::{
    Standing, credits,
    explanation::explanation,
    links::{self, Links},
};
use crate::export::{Row, escape};

pub struct Change {
    pub number: u32,
    pub standing: Standing,
    pub aside: Option<Aside>,
    pub is_breaking: bool,
    pub is_revert: bool,
    /// The tags before the subject's own words.
    pub tags: Vec<String>,
    /// The subject's own words, with letter case folded.
    pub folded_words: String,
    /// Commits with the same tags and words have the same key.
    pub subject_key: String,
    /// The folder or file that most of its paths are in.
    pub folder: Option<String>,
    pub authors: Vec<String>,
    pub reporters: Vec<String>,
    words: String,
    links: Links,
    explanation: String,
    /// In Markdown.
    notes: String,
}

impl Change {
    pub fn new(row: &Row, standing: Standing) -> Self {
        let own = row.commit.subject();
        let line = standing.first_subject.as_deref().unwrap_or(own);
        let mut subject = Subject::default();
        subject.read(line);
        let leading = subject
            .tags
            .iter()
            .filter(|tag| tag.end <= subject.words_start);
        // The row's spelling is the one that most commits use.
        let spelled = |written: &str| {
            (*row
                .tags
                .iter()
                .find(|tag| tag.eq_ignore_ascii_case(written))
                .unwrap_or(&written))
            .to_owned()
        };
        let tags: Vec<_> = leading.map(|tag| spelled(&line[tag.clone()])).collect();
        let words = links::without_numbers(&line[subject.words_start..]);
        let folded_words = fold(words);
        let is_breaking = row.kinds.contains(Kind::Breaking);
        Self {
            number: row.number,
            aside: aside(row, &standing),
            is_breaking,
            is_revert: row.kinds.contains(Kind::Revert),
            subject_key: format!("{}\n{folded_words}", fold(&tags.join("\n"))),
            tags,
            folded_words,
            folder: main_folder(row),
            authors: credits::authors(row),
            reporters: credits::reporters(&row.commit.message),
            links: links::of(row, words),
            words: escape::subject(words, row.trackers),
            explanation: if is_breaking {
                explanation(row)
            } else {
                String::new()
            },
            notes: row.markdown_notes("  "),
            standing,
        }
    }

    /// Whether it may be folded into the item that it follows up. A feature or a breaking change
    /// keeps an item of its own.
    pub fn may_fold(&self) -> bool {
        !self.is_breaking
            && self
                .tags
                .first()
                .is_none_or(|tag| !tag.eq_ignore_ascii_case("feat"))
    }

    pub fn absorb(&mut self, other: Change) {
        self.links.absorb(other.links);
        self.notes += &other.notes;
    }

    pub fn markdown(&self, scope: &str) -> String {
        let mut item = match scope {
            "" => format!("- {}", escape::list_marker(self.words.clone())),
            _ => format!("- **{}:** {}", escape::text(scope), self.words),
        };
        item += &self.links.in_brackets();
        item + &self.notes + &self.explanation
    }
}

/// Why the commit would be left out of the notes, if it would. A breaking change is left out only
/// if it was reverted.
fn aside(row: &Row, standing: &Standing) -> Option<Aside> {
    let (subject, author) = (row.commit.subject(), row.commit.author.as_deref());
    Some(match () {
        () if standing.is_cancelled => Aside::Cancelled,
        () if row.kinds.contains(Kind::Breaking) => return None,
        () if row.kinds.contains(Kind::Merge) => Aside::Merges,
        () if is_bots_bump(subject, author) => Aside::Bumps,
        () if is_release(subject) => Aside::Releases,
        () if row.kinds.contains(Kind::Nfc) => Aside::Nfc,
        () => return None,
    })
}

/// The folder with most of the commit's paths. Folders of tests and documents count only if nothing
/// else changed.
fn main_folder(row: &Row) -> Option<String> {
    let mut folders: Vec<_> = row
        .commit
        .paths
        .iter()
        .filter_map(|path| telling_folder(path))
        .collect();
    folders.sort_unstable();
    let is_code = |folder: &str| {
        !folder.starts_with("test") && !folder.to_ascii_lowercase().starts_with("doc")
    };
    let runs = folders.chunk_by(|left, right| left == right);
    Some(runs.max_by_key(|run| (is_code(run[0]), run.len()))?[0].to_owned())
}

/// A folder such as `src` names no component, but the folder or the file inside it does.
fn telling_folder(path: &str) -> Option<&str> {
    let path = Some(path.trim_start_matches(['/', '.'])).filter(|path| path.contains('/'))?;
    let is_generic = |name: &&str| {
        matches!(
            *name,
            "src" | "source" | "lib" | "include" | "packages" | "crates" | "pkg" | "internal"
        )
    };
    path.split('/')
        .find(|name| !is_generic(name))?
        .split('.')
        .next()
        .filter(|name| !name.is_empty())
}
