//! The finished notes of a release, and how they are laid out as Markdown.

use model::Date;

use crate::export::escape;

pub const MOST_HEADINGS: usize = 25;
/// The level of the headings that have none above them, as in `## v1.0`.
pub const TOP_LEVEL: usize = 2;
pub const UNRELEASED: &str = "Unreleased";
const CONTRIBUTORS: &str = "Contributors";

#[derive(Clone)]
pub struct Tag {
    pub name: String,
    pub date: Option<Date>,
}

/// All its text is Markdown, apart from the tag's name.
pub struct ReleaseNotes {
    /// `None` for what is not released yet.
    pub tag: Option<Tag>,
    pub groups: Vec<Group>,
    /// The paragraphs that credit people.
    pub contributors: Vec<String>,
    /// The sentence that counts the commits which have no item.
    pub left_out: Option<String>,
}

/// The items under one heading.
pub struct Group {
    pub heading: String,
    pub items: Vec<Item>,
}

pub struct Item {
    pub markdown: String,
    /// The pull request's number or the commit's short id, by which a changelog may mention it.
    pub reference: Option<String>,
}

/// The releases one after another. If they would have too many headings in all, their groups are
/// named in bold instead.
pub fn markdown(releases: &[ReleaseNotes], has_titles: bool) -> String {
    let headings_of = |release: &ReleaseNotes| {
        usize::from(has_titles) + release.groups.len() + release.contributors.len().min(1)
    };
    let has_room = releases.iter().map(headings_of).sum::<usize>() <= MOST_HEADINGS;
    let group_level = has_room.then_some(TOP_LEVEL + usize::from(has_titles));
    let title_level = has_titles.then_some(TOP_LEVEL);
    let written = releases.iter();
    let written = written.map(|release| release.markdown(title_level, group_level));
    written.collect::<Vec<_>>().join("\n")
}

/// A heading of this level or, with no level, a paragraph in bold.
pub fn heading(level: Option<usize>, name: &str) -> String {
    match level {
        Some(level @ ..=6) => format!("{} {name}", "#".repeat(level)),
        _ => format!("**{name}**"),
    }
}

impl ReleaseNotes {
    /// It has a title only if there is a level for one.
    pub fn markdown(&self, title_level: Option<usize>, group_level: Option<usize>) -> String {
        let mut blocks = Vec::new();
        blocks.extend(title_level.map(|level| heading(Some(level), &self.title())));
        blocks.extend(self.groups.iter().map(|group| group.markdown(group_level)));
        blocks.extend((!self.contributors.is_empty()).then(|| heading(group_level, CONTRIBUTORS)));
        blocks.extend(self.contributors.iter().chain(&self.left_out).cloned());
        blocks.join("\n\n") + "\n"
    }

    fn title(&self) -> String {
        let Some(Tag { name, date }) = &self.tag else {
            return UNRELEASED.into();
        };
        escape::text(&match date {
            Some(date) => format!("{name} ({})", date.written("%Y-%m-%d")),
            None => name.clone(),
        })
    }
}

impl Group {
    pub fn markdown(&self, level: Option<usize>) -> String {
        format!("{}\n\n{}", heading(level, &self.heading), self.list())
    }

    pub fn list(&self) -> String {
        let items: Vec<_> = self.items.iter().map(|item| &*item.markdown).collect();
        items.join("\n")
    }
}
