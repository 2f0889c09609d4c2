//! The rows in view, ready to be drawn.

use std::rc::Rc;

use model::{Address, Kinds, Landmark, Mark, Place, Suspect, diff::Size};
use serde::{Deserialize, Serialize};

use super::{ChangedFile, MatchingChange};

/// A stretch of the list, whose items are headings and commits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub start: u32,
    pub items: Vec<Item>,
    /// How many items the whole list has.
    pub length: u32,
    pub commits: u32,
    pub scroll: Scroll,
    /// The heading that the first item is under, if that is above the window.
    pub heading_above: Option<Heading>,
    /// The commits are under day headings, and have their times beside the rail.
    pub has_times: bool,
    /// The commits are in order of their chances, so the list is no timeline.
    pub is_ranking: bool,
    /// The commit for the side pane, opened.
    pub pane: Option<Rc<Row>>,
}

impl Window {
    /// The hashes of the open commits whose diffs the open repository could give.
    pub fn awaiting_diffs(&self) -> Vec<String> {
        let listed = self.items.iter().filter_map(Item::row);
        let awaits = |row: &&Rc<Row>| row.body.as_ref().is_some_and(|body| body.awaits_diff);
        let awaiting = self.pane.iter().chain(listed).filter(awaits);
        let mut hashes: Vec<_> = awaiting.map(|row| row.address.to_string()).collect();
        hashes.sort_unstable();
        hashes.dedup();
        hashes
    }
}

/// What the page does with its scroll position when a window arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scroll {
    #[default]
    Stay,
    /// Scrolls this item to the top.
    Show(u32),
    /// Puts this item where the commit that was being read was.
    Hold(u32),
    /// Brings this item into view, and gives it the focus.
    Focus(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub content: Content,
    /// The arcs that pass the item, nearest the rail first.
    pub lanes: [Option<Arc>; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Heading(Heading),
    Marker(Marker),
    Commit(Rc<Row>),
}

impl Item {
    pub fn row(&self) -> Option<&Rc<Row>> {
        match &self.content {
            Content::Commit(row) => Some(row),
            Content::Heading(_) | Content::Marker(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arc {
    Starts,
    Passes,
    Ends,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    /// How a view names this group, to say that it is folded.
    pub key: String,
    /// Unique in the list, though two files can each have a heading for one day.
    pub id: String,
    pub label: String,
    pub colour: Option<Colour>,
    /// `None` while some of its commits have yet to be searched.
    pub count: Option<usize>,
    pub folded: bool,
    /// It is folded unless the view says otherwise.
    pub starts_folded: bool,
    /// For a day that is well apart from the one above it: how many days later it is, or earlier if negative.
    pub gap: Option<i64>,
}

/// The releases, branch heads or builds at one point of the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// Unique in the list.
    pub id: String,
    pub landmarks: Vec<Landmark>,
    /// How many of the matches came with the first landmark. A branch head has no count, nor has a
    /// release whose commits the files don't decide.
    pub count: Option<usize>,
}

/// When a commit landed, in the user's time zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct When {
    pub iso: String,
    /// What the row shows. Under the heading of its own day, that is only the time.
    pub short: String,
    pub full: String,
    /// The row is under the heading of its own day, so the time is shown beside the rail.
    pub is_under_day: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Colour {
    pub index: u8,
}

impl Colour {
    pub const COUNT: usize = 12;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub address: Address,
    /// Its position among the listed commits, counted from 1.
    pub position: u32,
    /// The overview's bar that counts it. `None` if it is outside the part that the overview shows.
    pub bar: Option<u8>,
    /// The filter doesn't match it. The user has jumped to it, or it is a part of a listed topic.
    pub outside_filter: bool,
    pub nesting: Nesting,
    /// If it has none, the component that is guessed from its paths stands here.
    pub tags: Vec<Chip>,
    pub subject: Vec<Span>,
    /// The body's first matching line, if the subject doesn't show why the row matches.
    pub matching_line: Vec<Span>,
    /// The line of its diff that matches the filter, while the row is closed.
    pub matching_change: Option<MatchingChange>,
    pub size: Option<Size>,
    pub kinds: Kinds,
    pub relations: Vec<Relation>,
    pub author: Option<String>,
    pub when: Option<When>,
    pub short_id: Option<String>,
    pub id_link: Option<String>,
    /// Its place in the ranking, while there is one.
    pub suspect: Option<Suspect>,
    pub mark: Mark,
    pub sent_mark: Mark,
    pub doubtful_start: bool,
    pub has_body: bool,
    /// `None` unless the row is open.
    pub body: Option<Body>,
}

/// A row's part in a merged pull request or topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Nesting {
    #[default]
    Alone,
    /// It is the merge. The counts are of the commits inside.
    Merge {
        matches: usize,
        commits: usize,
    },
    Inside,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    pub name: String,
    pub colour: Colour,
    pub matched: bool,
    /// It is no tag, but this folder or file, which the commit mostly changes.
    pub guessed_path: Option<String>,
}

impl Chip {
    /// What a click on it filters by.
    pub fn term(&self) -> crate::query::Term {
        match &self.guessed_path {
            Some(path) => crate::List::Paths.term(path),
            None => crate::List::Tags.term(&self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    pub role: Role,
    /// The other commit and its subject, if it is loaded.
    pub other: Option<(Address, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Role {
    Reverts,
    RevertedBy,
    Relands,
    RelandedBy,
    Fixes,
    FixedBy,
    /// It fixes a commit of a file that lacks it.
    NeededBy,
    LacksFix,
    PickedFrom,
    PickedAs,
    /// The two are alike, though neither names the other.
    SameAs,
}

impl Role {
    pub fn words(self) -> &'static str {
        match self {
            Self::Reverts => "reverts",
            Self::RevertedBy => "reverted by",
            Self::Relands => "relands",
            Self::RelandedBy => "relanded by",
            Self::Fixes => "follows up",
            Self::FixedBy => "fixed by",
            Self::NeededBy => "needed by",
            Self::LacksFix => "lacks the fix",
            Self::PickedFrom => "picked from",
            Self::PickedAs => "picked as",
            Self::SameAs => "looks the same as",
        }
    }

    /// The role of the commit at the other end.
    pub fn opposite(self) -> Self {
        match self {
            Self::Reverts => Self::RevertedBy,
            Self::RevertedBy => Self::Reverts,
            Self::Relands => Self::RelandedBy,
            Self::RelandedBy => Self::Relands,
            Self::Fixes => Self::FixedBy,
            Self::FixedBy => Self::Fixes,
            Self::NeededBy => Self::LacksFix,
            Self::LacksFix => Self::NeededBy,
            Self::PickedFrom => Self::PickedAs,
            Self::PickedAs => Self::PickedFrom,
            Self::SameAs => Self::SameAs,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub blocks: Vec<BodyBlock>,
    pub raw: String,
    pub changed_files: Vec<ChangedFile>,
    /// The changed paths that have no diff.
    pub paths: Vec<Vec<Span>>,
    /// The text or the paths go on beyond what is here.
    pub shortened: bool,
    pub files: Vec<String>,
    /// For a merge, the first few of the commits that it brought, each with its subject.
    pub merged: Vec<(Address, String)>,
    /// Where the commit starts, if it could be joined to the one before.
    pub join: Option<Place>,
    /// The commit has no diff, and this host could give it.
    pub diff_host: Option<String>,
    /// The commit has no diff, and the open repository could give it.
    pub awaits_diff: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyBlock {
    pub shape: Shape,
    pub spans: Vec<Span>,
    pub starts_paragraph: bool,
    pub split: Option<Split>,
}

/// A paragraph at which a new commit could start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub at: Place,
    pub was_close_call: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Prose,
    Lines,
    Item,
    Quote,
    Code,
    Trailer(Vec<Span>),
}

/// A run of text with one look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub matched: bool,
    pub code: bool,
    pub link: Option<Href>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Href {
    Web(String),
    Commit(Address),
}

impl Row {
    /// It has no chance of being the culprit, for whatever reason.
    pub fn is_cleared(&self) -> bool {
        self.suspect.as_ref().is_some_and(|it| it.cleared.is_some())
    }

    pub fn is_ruled_out(&self) -> bool {
        self.suspect
            .as_ref()
            .is_some_and(|it| it.cleared == Some(model::Cleared::RuledOut))
    }
}
