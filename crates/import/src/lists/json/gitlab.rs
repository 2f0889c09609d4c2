//! GitLab's lists of commits, comparisons and push events.

use std::borrow::Cow;

use model::{Commit, Direction, Problem, command::LOG};

use super::{
    Object, Shape, Value, diffs,
    paging::{Listed, Total},
};
use crate::lists::{
    fields,
    output::{Order, Output},
};

pub fn claims(object: &Object) -> bool {
    let marks = [
        "object_kind",
        "total_commits_count",
        "compare_timeout",
        "compare_same_ref",
        "diffs",
    ];
    let list = object.get("commits");
    is_commit(object)
        || (list.is_array() && object.has_any(&marks))
        || list
            .elements()
            .next()
            .is_some_and(|first| is_commit(&first.object()))
}

fn is_commit(item: &Object) -> bool {
    let marks = [
        "short_id",
        "author_name",
        "authored_date",
        "committed_date",
        "parent_ids",
    ];
    (item.has_any(&["title", "message"])
        && item.has_any(&marks)
        && item.has_any(&["id", "short_id"]))
        || (item.has_any(&["title"]) && super::holds_hash(item.get("id")))
}

#[derive(Default)]
pub struct Commits {
    listed: Listed,
}

impl Shape for Commits {
    fn read(&mut self, object: &Object, out: &mut Output) {
        let list = object.get("commits");
        if list.is_array() {
            out.tally.order = Order::Always(Direction::OldestFirst);
            let page = object.object("project").string("web_url");
            let repository = page.and_then(|page| fields::repository(&page));
            // A comparison's diffs are those of the whole range, which says nothing of one commit among several.
            let files = match list.elements().count() {
                1 => object.get("diffs"),
                _ => Value::default(),
            };
            let given = list
                .objects()
                .map(|item| emit(&item, repository.as_deref(), files, false, out))
                .count();
            let mut total = Total::default();
            total.add_page(object.get("total_commits_count"), given);
            total.check(
                &format!("A push event holds only the newest 20; use {LOG} for all."),
                out,
            );
        } else if !object.is_broken() {
            out.tally.order = Order::Usually(Direction::NewestFirst);
            emit(
                object,
                None,
                object.get("diffs"),
                self.listed.names_parents,
                out,
            );
            self.listed.add(object.get("parent_ids"));
        }
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        self.listed.check(
            [20, 100],
            &format!("Fetch it with glab api --paginate, or use {LOG}."),
            out,
        );
        Ok(())
    }
}

/// `shows_roots`: an empty list of parents can be believed. GitLab may send one for every commit.
fn emit(
    item: &Object,
    repository: Option<&str>,
    files: Value,
    shows_roots: bool,
    out: &mut Output,
) {
    let pushed_author = || super::author(item.object("author").get("name"));
    let link = item.first(&["web_url", "url"], Value::string);
    let mut commit = Commit {
        id: item.first(&["id", "short_id"], super::id),
        message: fields::message(
            item.first(&["message", "title"], Value::string)
                .unwrap_or_default(),
        ),
        author: super::author(item.get("author_name")).or_else(pushed_author),
        date: item.first(
            &["authored_date", "timestamp", "committed_date", "created_at"],
            Value::date,
        ),
        landed: item.get("committed_date").date(),
        paths: ["added", "modified", "removed"]
            .into_iter()
            .flat_map(|key| item.get(key).strings())
            .collect(),
        size: diffs::size(&item.object("stats")),
        parents: super::parents(item.get("parent_ids"))
            .filter(|ids| shows_roots || !ids.is_empty()),
        repository: repository
            .map(Cow::from)
            .or_else(|| fields::repository_of_commit(&link?)),
        ..Commit::default()
    };
    diffs::add_files(&mut commit, files, out);
    out.commit(commit);
}
