//! One item of the notes: what is read from its commit, and how it is written.

use analysis::component::Wrappers;
use analysis::message::{
    Action, Merged, Subject, is_bots_bump, is_nfc, is_release, is_release_file, without_backport,
};
use model::{Aside, Kind, fold};

use super::{
    credits::Credits,
    document::Item,
    explanation::{explanation, footers},
    landed::Place,
    links::{self, Links},
    people::People,
    plan::Standing,
};
use crate::export::{Row, escape};

pub struct Change {
    pub number: u32,
    /// The numbers of the commits inside, if it is a topic.
    pub inside: Vec<u32>,
    pub standing: Standing,
    pub aside: Option<Aside>,
    pub is_breaking: bool,
    pub is_revert: bool,
    pub is_merge: bool,
    /// False for a merge whose message doesn't say what the change is.
    pub has_title: bool,
    /// The tags before the subject's own words.
    pub tags: Vec<String>,
    /// The first tag of most of the commits inside.
    pub commits_tag: Option<String>,
    /// The subject's own words, with letter case folded.
    pub folded_words: String,
    /// The folder or file that most of its paths are in.
    pub folder: Option<String>,
    /// The branch that a topic was merged from.
    pub branch: Option<String>,
    pub credits: Credits,
    /// Its pull request's number, as `#12` or `!12`.
    pub pull: Option<String>,
    pub links: Links,
    short_id: Option<String>,
    /// This and the fields below are Markdown.
    words: String,
    explanation: String,
    /// The commits inside that get a line under the item.
    parts: String,
    notes: String,
}

impl Change {
    pub fn new(row: &Row, standing: Standing) -> Self {
        let (own, is_topic) = (row.commit.subject(), standing.place == Place::Topic);
        let is_merge = row.kinds.contains(Kind::Merge);
        // Bitbucket gives a squashed pull request the message of a merge.
        let is_squashed = !is_merge && own.starts_with("Merged in ");
        let merged = (is_topic || is_squashed).then(|| Merged::read(&row.commit.message));
        let Merged {
            title,
            number,
            branch,
            ..
        } = merged.unwrap_or_default();
        let written = (standing.better_subject.as_deref())
            .or(title)
            .or(branch.filter(|_| is_topic));
        let unwrapped = written.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let whole = unwrapped.as_deref().unwrap_or(own);
        let line = without_backport(links::without_numbers(whole));
        let mut subject = Subject::default();
        subject.read(line);
        let words = links::without_numbers(&line[subject.words_start..]);
        let pull = match number.filter(|number| number.starts_with(['#', '!'])) {
            Some(number) => Some(number.to_owned()),
            None => links::pull_number(own),
        };
        let is_breaking = row.kinds.contains(Kind::Breaking) || title.is_some() && subject.breaking;
        Self {
            number: row.number,
            inside: Vec::new(),
            aside: aside(row, &standing, line, is_breaking, pull.is_some()),
            is_breaking,
            is_revert: row.kinds.contains(Kind::Revert) || subject.action == Some(Action::Revert),
            is_merge,
            has_title: !is_topic || title.is_some() && subject.action != Some(Action::Reland),
            tags: leading_tags(row, line, &subject),
            commits_tag: None,
            folded_words: fold(words),
            folder: (Wrappers::default().component(row.commit.paths.iter().map(|path| &**path)))
                .filter(|it| it.has_telling_name())
                .map(|it| it.name.into()),
            branch: branch.map(String::from),
            credits: Credits::of(row, &standing.author_emails),
            links: links::of(
                row,
                if is_topic { whole } else { own },
                words,
                pull.as_deref(),
            ),
            pull,
            short_id: links::short_id(row),
            words: escape::subject(words, row.trackers),
            explanation: match (is_breaking, title) {
                (false, _) => String::new(),
                // The body's first paragraph is the title.
                (true, Some(title)) if !own.contains(title) => footers(row),
                (true, _) => explanation(row),
            },
            parts: String::new(),
            notes: row.markdown_notes("  "),
            standing,
        }
    }

    /// Changes with the same key are repeats. Topics with no number may share a vague title such as
    /// "Code clean-up", so their branches must agree too.
    pub fn repeat_key(&self) -> String {
        let branch = self.branch_to_name().unwrap_or_default();
        format!(
            "{}\n{}\n{branch}",
            fold(&self.tags.join("\n")),
            self.folded_words
        )
    }

    /// A topic that has no number is known by its branch.
    fn branch_to_name(&self) -> Option<&str> {
        let is_named = self.standing.place == Place::Topic && self.has_title && self.pull.is_none();
        (self.branch.as_deref()).filter(|branch| is_named && fold(branch) != self.folded_words)
    }

    pub fn is_feature(&self) -> bool {
        (self.tags.first()).is_some_and(|tag| tag.eq_ignore_ascii_case("feat"))
    }

    /// Whether it may be folded into the item that it follows up. A feature or a breaking change
    /// keeps an item of its own.
    pub fn may_fold(&self) -> bool {
        !self.is_breaking && !self.is_feature()
    }

    /// Takes the links, people and notes of a follow-up or a repeat.
    pub fn absorb(&mut self, other: Change) {
        self.links.absorb(other.links);
        self.credits.absorb(other.credits);
        self.notes += &other.notes;
    }

    /// As [`Self::absorb`], for a commit inside this topic. The topic's own link leads to it.
    pub fn take_in(&mut self, mut commit: Change) {
        self.inside.push(commit.number);
        if let Some(id) = &commit.short_id {
            commit.links.remove(id);
        }
        self.absorb(commit);
    }

    /// Gives a commit inside a line under this item, if it is breaking or the item has no title.
    pub fn describe(&mut self, commit: &Change) {
        self.is_breaking |= commit.is_breaking;
        // A merge's body may quote its commits' subjects or footers, and those are told only once.
        if !commit.explanation.is_empty() {
            self.explanation = self.explanation.replace(&commit.explanation, "");
        }
        if self.explanation.trim_start() == commit.words {
            self.explanation.clear();
        }
        if commit.folded_words == self.folded_words {
            self.explanation += &commit.explanation;
        } else if commit.is_breaking || !self.has_title {
            self.parts += &format!("\n  - {}", escape::list_marker(commit.words.clone()));
            self.parts += &commit.explanation.replace("\n  ", "\n    ");
        }
    }

    /// Makes this commit the item of a merge that has no title.
    pub fn land_by(&mut self, merge: &Change) {
        if let Some(pull) = &merge.pull {
            let mut links = std::mem::replace(&mut self.links, merge.links.clone());
            if let Some(id) = &self.short_id {
                links.remove(id);
            }
            self.links.absorb(links);
            self.pull = Some(pull.clone());
        }
        self.inside.push(merge.number);
        self.branch = merge.branch.clone();
        self.is_breaking |= merge.is_breaking;
        self.explanation += &merge.explanation;
        self.notes += &merge.notes;
    }

    pub fn into_item(self, scope: &str, people: &People) -> Item {
        let mut markdown = match scope {
            "" => format!("- {}", escape::list_marker(self.words.clone())),
            _ => format!("- **{}:** {}", escape::text(scope), self.words),
        };
        markdown += &self.links.in_brackets(self.branch_to_name());
        if self.pull.is_some() || self.standing.place != Place::Alone {
            markdown += &self.credits.byline(people);
        }
        Item {
            markdown: markdown + &self.notes + &self.explanation + &self.parts,
            reference: self.pull.or(self.short_id),
        }
    }
}

/// The tags before the subject's own words, each in the spelling that most commits use.
fn leading_tags(row: &Row, line: &str, subject: &Subject) -> Vec<String> {
    let leading = subject
        .tags
        .iter()
        .filter(|tag| tag.end <= subject.words_start);
    let spelled = |written: &str| {
        let usual = row
            .tags
            .iter()
            .find(|tag| tag.eq_ignore_ascii_case(written));
        usual.map_or(written, |tag| tag).to_owned()
    };
    let mut tags: Vec<_> = leading.map(|tag| spelled(&line[tag.clone()])).collect();
    // The first tag decides the heading, so in `[ui] fix: …` the type moves to the front.
    if let Some(at) = tags.iter().position(|tag| tag == "feat" || tag == "fix") {
        tags[..=at].rotate_right(1);
    }
    tags
}

/// Why the commit would be left out of the notes, if it would. A breaking change is left out only
/// if it was reverted.
fn aside(
    row: &Row,
    standing: &Standing,
    title: &str,
    is_breaking: bool,
    is_pull: bool,
) -> Option<Aside> {
    let (is_topic, paths) = (standing.place == Place::Topic, &row.commit.paths);
    // A topic's merge has the wrong author, and its body may quote the subjects of its commits.
    let (author, is_nfc) = match is_topic {
        true => (None, is_nfc(&fold(title))),
        false => (row.commit.author.as_deref(), row.kinds.contains(Kind::Nfc)),
    };
    let keeps_records = !is_pull && !paths.is_empty() && paths.iter().all(|it| is_release_file(it));
    Some(match () {
        () if standing.is_cancelled => Aside::Cancelled,
        () if is_breaking => return None,
        () if row.kinds.contains(Kind::Merge) && !is_topic => Aside::Merges,
        () if is_bots_bump(title, author) => Aside::Bumps,
        () if is_release(title) || keeps_records && standing.place == Place::Alone => {
            Aside::Releases
        }
        () if is_nfc => Aside::Nfc,
        () => return None,
    })
}
