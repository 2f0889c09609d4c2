//! A commit put together from named values. JSON keys, XML elements and the headings of tables
//! share this one vocabulary, so a name that is added here is understood in all three.

use model::{Commit, Date, Landmark, diff::unquote};

use super::{
    dates,
    fields::{self, is_long_hash},
    git::decorations,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A hash only. Under a name such as `id`, a short number is a database's key and not a revision.
    Hash,
    /// A hash or a revision number.
    Revision,
    Message,
    Subject,
    Body,
    Author,
    Date,
    Landed,
    Path,
    Parent,
    /// The commit's web page.
    Link,
    Repository,
    /// Tags and branches as git decorates a commit with them.
    Refs,
}

/// Names in lower case and without punctuation. Of two values, that with the earlier name is kept.
#[rustfmt::skip]
const NAMES: &[(Field, &[&str])] = &[
    (Field::Hash, &[
        "sha", "hash", "commit", "commitid", "commithash", "commitsha", "sha1", "oid", "node",
        "currentrevision", "identifier", "id", "shortid", "shorthash", "shortsha", "abbreviatedcommit",
    ]),
    (Field::Revision, &["revision", "rev", "changeset", "changesetid", "changeinfo", "change", "version"]),
    (Field::Message, &[
        "commitmessage", "fullmessage", "message", "msg", "comment", "desc", "description", "rawbody",
    ]),
    (Field::Subject, &["subject", "messageheadline", "title", "summary", "shortmessage"]),
    (Field::Body, &["body", "messagebody"]),
    (Field::Author, &[
        "authorfullname", "authordisplayname", "authorname", "authorraw", "author", "authorlogin",
        "authorusername", "ownername", "owner", "userdisplayname", "username", "user", "changeuser",
        "committername", "committer", "authoremail", "authoremailaddress", "email", "ownerusername",
    ]),
    (Field::Date, &[
        "authordate", "authoreddate", "authortime", "authortimestamp", "authorepoch", "date", "datetime", "timestamp",
        "time", "changetime", "created", "createdon", "createdat", "createddate",
    ]),
    (Field::Landed, &[
        "landed", "submitted", "committerdate", "committeddate", "commitdate", "committertime",
        "committertimestamp", "commitbydate",
    ]),
    (Field::Path, &[
        "paths", "path", "files", "file", "filename", "newpath", "changedfiles", "changes", "treediff",
        "item", "depot",
    ]),
    (Field::Parent, &["parents", "parentids", "parenthashes", "parentshas", "parent", "parenthash"]),
    (Field::Link, &["link", "htmlurl", "weburl", "remoteurl", "commiturl", "url"]),
    (Field::Repository, &["repository"]),
    (Field::Refs, &["refs", "refnames", "decorations"]),
];

/// What a name stands for, and how far down its list it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub field: Field,
    pub rank: usize,
}

/// Letter case and punctuation don't count: `author_name`, `authorName` and `Author Name` are one.
pub fn meaning(name: &str) -> Option<Meaning> {
    if name.len() > 40 {
        return None;
    }
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    let key: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    NAMES.iter().find_map(|&(field, names)| {
        let rank = names.iter().position(|name| *name == key)?;
        Some(Meaning { field, rank })
    })
}

/// The best value that was offered so far, which is the one of lowest rank.
struct Best<T> {
    rank: usize,
    value: Option<T>,
}

impl<T> Default for Best<T> {
    fn default() -> Self {
        Self {
            rank: 0,
            value: None,
        }
    }
}

impl<T> Best<T> {
    fn offer(&mut self, rank: usize, value: Option<T>) {
        if value.is_some() && (self.value.is_none() || rank < self.rank) {
            *self = Self { rank, value };
        }
    }
}

#[derive(Default)]
pub struct Record {
    hash: Best<String>,
    revision: Best<String>,
    message: Best<String>,
    subject: Best<String>,
    body: Best<String>,
    author: Best<String>,
    date: Best<Date>,
    landed: Best<Date>,
    repository: Best<String>,
    paths: Vec<String>,
    /// A list of ids, which is empty for a root.
    parents: Best<String>,
    landmarks: Vec<Landmark>,
    /// A date was given that names no one day, such as "3 days ago" or 01/02/03.
    pub has_vague_date: bool,
}

impl Record {
    /// Takes a value if its name is a known one.
    pub fn add_named(&mut self, name: &str, value: &str) {
        if let Some(meaning) = meaning(name) {
            self.add(meaning, value);
        }
    }

    pub fn add(&mut self, Meaning { field, rank }: Meaning, text: &str) {
        let value = text.trim();
        // An empty list of parents says that the commit is a root.
        if value.is_empty() && field != Field::Parent {
            return;
        }
        let owned = || Some(value.to_owned());
        // Mercurial puts a local revision number before a hash.
        let id = value.rsplit(':').next().unwrap_or(value);
        match field {
            Field::Hash if is_long_hash(id) => self.hash.offer(rank, Some(id.to_owned())),
            Field::Revision if is_long_hash(id) => self
                .hash
                .offer(rank + NAMES[0].1.len(), Some(id.to_owned())),
            Field::Hash => {}
            // Mercurial counts from 0, which is no id elsewhere.
            Field::Revision if value == "0" => self.revision.offer(rank, owned()),
            Field::Revision => self.revision.offer(rank, fields::id(value).and(owned())),
            Field::Message => self.message.offer(rank, Some(text.to_owned())),
            Field::Subject => self.subject.offer(rank, owned()),
            Field::Body => self.body.offer(rank, Some(text.to_owned())),
            Field::Author => self
                .author
                .offer(rank, fields::author(value).map(str::to_owned)),
            Field::Date | Field::Landed => {
                let date = dates::parse(value);
                self.has_vague_date |= date.is_none();
                let best = if field == Field::Date {
                    &mut self.date
                } else {
                    &mut self.landed
                };
                best.offer(rank, date);
            }
            Field::Path => self
                .paths
                .extend(value.lines().map(|path| unquote(path.trim()))),
            Field::Parent => self.parents.offer(rank, owned()),
            Field::Link => {
                if let Some(repository) = fields::repository_of_commit(value) {
                    self.repository.offer(1, Some(repository.into()));
                    let hash = value.rsplit('/').next().filter(|word| is_long_hash(word));
                    self.hash.offer(usize::MAX, hash.map(str::to_owned));
                }
            }
            Field::Repository => self
                .repository
                .offer(0, fields::repository(value).map(Into::into)),
            Field::Refs => self.landmarks.extend(decorations::landmarks(value)),
        }
    }

    pub fn has_text(&self) -> bool {
        self.message.value.is_some() || self.subject.value.is_some()
    }

    pub fn has_hash(&self) -> bool {
        self.hash.value.is_some()
    }

    pub fn has_revision(&self) -> bool {
        self.revision.value.is_some()
    }

    pub fn revision_number(&self) -> Option<u64> {
        self.revision.value.as_ref()?.parse().ok()
    }

    pub fn has_author(&self) -> bool {
        self.author.value.is_some()
    }

    pub fn has_date(&self) -> bool {
        self.date.value.is_some() || self.landed.value.is_some() || self.has_vague_date
    }

    pub fn into_commit(self) -> Commit<'static> {
        let subject = self.subject.value.unwrap_or_default();
        let is_whole = |message: &str| {
            let start = fields::plain_spaces(subject.trim_end_matches(['.', '…']));
            fields::plain_spaces(message.trim_start()).starts_with(&*start)
        };
        let message = match (self.message.value, self.body.value) {
            (Some(message), _) if is_whole(&message) => message,
            // Beside a subject that it doesn't start with, a description is the body.
            (Some(body), _) | (None, Some(body)) => format!("{subject}\n\n{body}"),
            (None, None) => subject,
        };
        Commit {
            id: self
                .hash
                .value
                .or(self.revision.value)
                .and_then(|id| fields::owned_id(&id)),
            message: fields::message(message),
            author: self.author.value.map(Into::into),
            date: self.date.value.or(self.landed.value),
            landed: self.landed.value,
            paths: self
                .paths
                .into_iter()
                .filter(|path| !path.is_empty())
                .map(Into::into)
                .collect(),
            parents: self.parents.value.and_then(|ids| fields::parents(&ids)),
            repository: self.repository.value.map(Into::into),
            landmarks: self.landmarks,
            ..Commit::default()
        }
    }
}
