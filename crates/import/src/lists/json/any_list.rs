//! Any other JSON that holds commits, read by the names of its fields: Azure DevOps, Bitbucket,
//! Gerrit, Gitiles, TeamCity, GraphQL, `hg log -T json`, or a template of one's own.

use model::{Direction, Problem, command::LOG};

use super::{Object, Shape, Value};
use crate::lists::{
    output::{Order, Output},
    record::{Field, Meaning, Record, meaning},
};

/// Enough for a GraphQL answer, and a bound on how often the same text is scanned.
const DEEPEST: usize = 10;
/// An empty array under one of these keys is a list with no changes.
const LIST_KEYS: &str = "value values log change changesets commits nodes";
/// Members that hold more of the same commit.
const PARTS: [&str; 4] = ["commit", "node", "currentPatchSet", "fields"];

pub fn claims(object: &Object) -> bool {
    let is_empty_list = |key| object.lists(key, |_| false);
    is_gerrits_summary(object)
        || LIST_KEYS.split(' ').any(is_empty_list)
        || holds_commit(object, "", 0)
}

/// The last line of `gerrit query`.
fn is_gerrits_summary(object: &Object) -> bool {
    object.has_any(&["rowCount"]) && object.string("type").is_some_and(|kind| kind == "stats")
}

fn holds_commit(object: &Object, key: &str, depth: usize) -> bool {
    commit_of(object, key, depth).is_some()
        || inner_values(object, depth).any(|(key, value)| {
            let first = value.elements().next().unwrap_or(value);
            first.is_object() && holds_commit(&first.object(), key, depth + 1)
        })
}

/// The members in which a list may be. A branch or a tag has a name and a commit, and is no list.
fn inner_values<'a, 'b>(
    object: &'b Object<'a>,
    depth: usize,
) -> impl Iterator<Item = (&'b str, Value<'a>)> {
    let is_ref = object.has_any(&["name"]);
    let is_cut = object.is_broken();
    object.members().filter(move |(key, value)| {
        let is_own_commit =
            is_ref && ["commit", "target"].contains(key) && value.object().has_any(&["message"]);
        // Before the cut, a comparison may have only its base, which is none of its commits.
        let may_hold_list =
            value.is_array() || (value.is_object() && (value.is_broken() || !is_cut));
        depth < DEEPEST && may_hold_list && !is_own_commit
    })
}

/// `key`: the name under which the object, or its array, stands.
fn commit_of(object: &Object, key: &str, depth: usize) -> Option<Record> {
    let mut record = Record::default();
    // Gerrit has a change's commits in a map by their hashes.
    if let Some(current) = object.string("current_revision") {
        add_commit(&object.object("revisions").object(&current), &mut record);
    }
    if !object.has_any(&["name"]) || object.has_any(&["message", "subject"]) {
        add_commit(object, &mut record);
    }
    // Tickets and error replies have titles, messages and ids too.
    let has_subject = object.get("subject").is_string();
    let has_message = ["message", "msg", "commitMessage"]
        .iter()
        .any(|key| object.get(key).is_string());
    let is_commit = record.has_hash()
        || (record.has_revision() && record.has_author() && record.has_date())
        || (has_subject && (depth == 0 || record.has_author()))
        || (has_message
            && (key == "commits" || (record.has_author() && (depth == 0 || record.has_date()))));
    (record.has_text() && is_commit).then_some(record)
}

fn add_commit(object: &Object, record: &mut Record) {
    for key in PARTS {
        add_members(&object.object(key), record);
    }
    add_members(object, record);
}

fn add_members(object: &Object, record: &mut Record) {
    let is_mercurials = object.has_any(&["node"]);
    for (key, value) in object.members() {
        match (meaning(key), key) {
            (Some(meaning), _) => add_value(meaning, key, value, record),
            (None, "tags" | "bookmarks") => {
                let prefix = if key == "tags" { "tag: " } else { "" };
                // Mercurial's `tip` is no release, and other tools' tags are labels.
                let names = value
                    .strings()
                    .filter(|name| name != "tip" && is_mercurials);
                names.for_each(|name| record.add_named("refs", &format!("{prefix}{name}")));
            }
            (None, "links") => add_word("link", value.object().object("html").get("href"), record),
            (None, _) => {}
        }
    }
}

fn add_value(meaning: Meaning, key: &str, value: Value, record: &mut Record) {
    let mut add = |value: Value| {
        value
            .word()
            .inspect(|word| record.add(meaning, &in_utc(meaning, word)))
            .is_some()
    };
    match meaning.field {
        Field::Path => add_paths(value, 0, record),
        Field::Parent => {
            if let Some(ids) = super::parents(value) {
                record.add(meaning, &ids.join(" "));
            }
        }
        // Mercurial gives seconds and an offset.
        Field::Date | Field::Landed => _ = add(value.elements().next().unwrap_or(value)),
        // `author.name` means what `author_name` does.
        Field::Author if value.is_object() => {
            for (inner, value) in value.object().members() {
                add_word(&format!("{key}{inner}"), value, record);
            }
        }
        Field::Message | Field::Subject | Field::Body | Field::Author if !value.is_string() => {}
        _ => _ = add(value),
    }
}

fn add_word(name: &str, value: Value, record: &mut Record) {
    if let (Some(meaning), Some(word)) = (meaning(name), value.word()) {
        record.add(meaning, &in_utc(meaning, &word));
    }
}

/// Gerrit's times are in UTC without saying so. It alone writes nine decimals after a space.
fn in_utc(meaning: Meaning, text: &str) -> String {
    let is_gerrits = [Field::Date, Field::Landed].contains(&meaning.field)
        && text.len() == 29
        && text.contains(' ')
        && text.ends_with("000000");
    format!("{text}{}", if is_gerrits { "Z" } else { "" })
}

/// Paths come as strings, as objects that name one, or as the keys of a map.
fn add_paths(value: Value, depth: usize, record: &mut Record) {
    if let Some(path) = value.string() {
        // Gerrit lists the message as a file, and Gitiles gives a removed file this new name.
        if !["/COMMIT_MSG", "/MERGE_LIST", "/dev/null"].contains(&&*path) {
            record.add_named("path", &path);
        }
    } else if depth < 4 {
        value
            .elements()
            .for_each(|element| add_paths(element, depth + 1, record));
        let object = value.object();
        let is_path = |key: &str| {
            meaning(key).is_some_and(|meaning| meaning.field == Field::Path) || key == "name"
        };
        let named = object.members().find(|(key, value)| {
            is_path(key)
                && value.number().is_none()
                && value.string().is_none_or(|path| path != "/dev/null")
        });
        match named
            .map(|(_, value)| value)
            .or(Some(object.get("old_path")).filter(|old| old.is_string()))
        {
            Some(inner) => add_paths(inner, depth + 1, record),
            None if depth == 0 && object.members().all(|(_, value)| value.is_object()) => {
                let keys = object
                    .members()
                    .map(|(key, _)| key)
                    .filter(|key| !key.starts_with('/'));
                keys.for_each(|path| record.add_named("path", path));
            }
            None => {}
        }
    }
}

#[derive(Default)]
pub struct AnyList {
    /// The last page names a next one.
    has_more: bool,
}

impl AnyList {
    fn search(&mut self, object: &Object, key: &str, depth: usize, out: &mut Output) {
        self.has_more |= names_next_page(object);
        let Some(record) = commit_of(object, key, depth) else {
            for (key, value) in inner_values(object, depth) {
                for inner in value.one_or_more_objects() {
                    if !out.is_over_limit() {
                        self.search(&inner, key, depth + 1, out);
                    }
                }
            }
            return;
        };
        if object.is_broken() {
            return;
        }
        if object.get("commentTruncated").is_true() {
            out.inform(format!("The server has shortened some messages, so their bodies are missing. {LOG} has the whole ones."));
        }
        // A push or a comparison lists its commits oldest first, and a history newest first.
        let direction = if key == "commits" {
            Direction::OldestFirst
        } else {
            Direction::NewestFirst
        };
        out.tally.order = Order::Usually(direction);
        out.commit(record.into_commit());
    }
}

fn names_next_page(object: &Object) -> bool {
    object.members().any(|(key, value)| match key {
        "next" | "nextHref" | "nextLink" => value.is_string(),
        "_more_changes" | "moreChanges" | "hasNextPage" => value.is_true(),
        "isLastPage" => !value.is_true(),
        _ => false,
    })
}

impl Shape for AnyList {
    fn read(&mut self, object: &Object, out: &mut Output) {
        self.has_more = false;
        self.search(object, "", 0, out);
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        if self.has_more {
            out.report_gap(format!("This list is incomplete: the server says that it has more. Fetch the next pages too, or use {LOG}."));
        }
        Ok(())
    }
}
