//! changeline's own JSON Lines, as `changeline list --format jsonl` prints them.

use model::{Commit, Kind, text::is_among};

use super::{Object, Shape};
use crate::lists::{fields, output::Output, record::meaning};

const KEYS: &str = "subject message id author date landed paths parents repository";

pub fn claims(row: &Object) -> bool {
    // A row with other names for a commit's facts is some other tool's, and is read by those names.
    let is_foreign = row.get("author").is_object()
        || row
            .members()
            .any(|(key, _)| !is_among(KEYS, key) && meaning(key).is_some());
    if is_foreign && !row.has_any(&["sources"]) {
        return false;
    }
    // An error reply has a `message` too, and may have an `id` or a `date`.
    let has_more = row.has_any(&["tags", "is", "sources", "paths", "author"])
        || super::holds_hash(row.get("id"));
    row.get("subject").is_string() || (row.get("message").is_string() && has_more)
}

#[derive(Default)]
pub struct Rows;

impl Shape for Rows {
    fn read(&mut self, row: &Object, out: &mut Output) {
        if row.is_broken() {
            return;
        }
        out.commit(Commit {
            id: super::id(row.get("id")),
            message: fields::message(
                row.first(&["message", "subject"], |value| {
                    value.string().filter(|text| !text.is_empty())
                })
                .unwrap_or_default(),
            ),
            author: super::author(row.get("author")),
            date: row.get("date").date(),
            landed: row.get("landed").date(),
            paths: row.get("paths").strings().collect(),
            parents: super::parents(row.get("parents")),
            merge: row
                .get("is")
                .strings()
                .any(|word| word == Kind::Merge.word()),
            repository: row
                .string("repository")
                .and_then(|remote| fields::repository(&remote)),
            ..Commit::default()
        });
    }
}
