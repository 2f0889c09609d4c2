//! GitHub's lists of commits, comparisons and push events, and `gh pr view --json commits`.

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

const GH_CAP: usize = 100;
const PULL_REQUEST_CAP: usize = 250;
const UNPAGED_CAP: i64 = 250;
const PUSH_CAP: usize = 2048;

fn how_to_get_all() -> String {
    format!("Fetch it with gh api --paginate, or use {LOG}.")
}

pub fn claims(object: &Object) -> bool {
    object.lists("commits", is_commit)
        || (object.has_any(&["total_count"]) && object.lists("items", is_commit))
        || is_commit(object)
}

fn is_commit(item: &Object) -> bool {
    let is_pushed = item.has_any(&["timestamp", "tree_id"]) && super::holds_hash(item.get("id"));
    let details = item.object("commit");
    let is_another_tools = item.get("author").is_string() || item.has_any(&["date", "author_name"]);
    // An object with both a name and a commit is a branch.
    (details.has_any(&["message"])
        && !item.has_any(&["name"])
        && (item.has_any(&["sha"]) || details.get("author").is_object()))
        || item.has_any(&["messageHeadline"])
        || (item.has_any(&["message"])
            && (is_pushed || item.has_any(&["sha", "oid"]))
            && !is_another_tools)
}

#[derive(Default)]
pub struct Commits {
    total: Total,
    listed: Listed,
    is_comparison: bool,
}

impl Shape for Commits {
    fn read(&mut self, object: &Object, out: &mut Output) {
        if object.get("commits").is_array() {
            out.tally.order = Order::Always(Direction::OldestFirst);
            let given = read_list(object, out);
            self.is_comparison = true;
            self.total.add_page(object.get("total_commits"), given);
        } else if object.get("items").is_array() {
            out.tally.order = Order::Usually(Direction::NewestFirst);
            let given = object
                .get("items")
                .objects()
                .map(|item| emit(&item, None, item.get("files"), out))
                .count();
            self.total.add_page(object.get("total_count"), given);
        } else if !object.is_broken() {
            out.tally.order = Order::Usually(Direction::NewestFirst);
            emit(object, None, object.get("files"), out);
            self.listed.add(object.get("parents"));
        }
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        let get_all = how_to_get_all();
        let advice = match (self.is_comparison, self.total.given()) {
            (false, _) => get_all.clone(),
            // Without a paging parameter GitHub gives the newest commits, but its pages start at the oldest.
            (true, UNPAGED_CAP) => format!("The oldest are missing. {get_all}"),
            (true, _) => format!("A comparison's first pages lack its newest commits. {get_all}"),
        };
        self.total.check(&advice, out);
        self.listed.check([30, 100], &get_all, out);
        if self.listed.count == PULL_REQUEST_CAP && !out.tally.states_extent {
            out.report_gap(format!("This list may be incomplete: GitHub gives at most 250 commits of a pull request. Use {LOG}."));
        }
        Ok(())
    }
}

/// A comparison, a push or an answer of `gh`.
fn read_list(object: &Object, out: &mut Output) -> usize {
    let repository = repository_of_list(object);
    // A comparison's files are those of the whole range, which says nothing of one commit among several.
    let is_alone = object.get("total_commits").number() == Some(1);
    let (mut given, mut from_gh) = (0, false);
    for item in object.get("commits").objects() {
        let files = if is_alone { object } else { &item }.get("files");
        emit(&item, repository.as_deref(), files, out);
        from_gh |= item.has_any(&["messageHeadline"]);
        given += 1;
    }
    if from_gh && given == GH_CAP {
        out.report_gap(format!(
            "This list is probably incomplete: gh pr view gives only the first 100 commits. {}",
            how_to_get_all()
        ));
    } else if given == PUSH_CAP && object.has_any(&["pusher", "after"]) {
        out.report_gap(format!(
            "This list is probably incomplete: a push event holds at most 2,048 commits. Use {LOG}."
        ));
    }
    given
}

fn repository_of_list(object: &Object) -> Option<Cow<'static, str>> {
    let page = object.object("repository").string("html_url");
    let of_pull_request = || fields::repository(object.string("url")?.split_once("/pull/")?.0);
    page.and_then(|page| fields::repository(&page))
        .or_else(of_pull_request)
}

fn emit(item: &Object, repository: Option<&str>, files: Value, out: &mut Output) {
    let inner = item.object("commit");
    // The outer `author` of a listed commit is an account, not the name in the commit.
    let details = if item.get("commit").is_object() {
        &inner
    } else {
        item
    };
    let author = details
        .get("authors")
        .elements()
        .next()
        .unwrap_or(details.get("author"))
        .object();
    let landed = details
        .object("committer")
        .get("date")
        .date()
        .or_else(|| details.get("committedDate").date());
    let date = author
        .get("date")
        .date()
        .or_else(|| details.first(&["authoredDate", "timestamp", "committedDate"], Value::date))
        .or(landed);
    let pushed = ["added", "removed", "modified"]
        .into_iter()
        .flat_map(|key| item.get(key).strings());
    // The API's own `url` has `/commits/` where a web page has `/commit/`.
    let link = item
        .string("html_url")
        .or_else(|| item.string("url").filter(|url| url.contains("/commit/")));
    let mut commit = Commit {
        id: item.first(&["sha", "oid", "id"], super::id),
        message: fields::message(
            details
                .string("message")
                .unwrap_or_else(|| rejoined(details).into()),
        ),
        author: author.first(&["name", "login", "username"], super::author),
        date,
        landed,
        paths: pushed.collect(),
        size: diffs::size(&item.object("stats")),
        parents: super::parents(item.get("parents")),
        repository: repository
            .map(Cow::from)
            .or_else(|| fields::repository_of_commit(&link?)),
        ..Commit::default()
    };
    diffs::add_files(&mut commit, files, out);
    out.commit(commit);
}

/// GitHub moves the end of a long subject to the body, and marks both sides of the cut.
fn rejoined(item: &Object) -> String {
    let headline = item.string("messageHeadline").unwrap_or_default();
    let body = item.string("messageBody").unwrap_or_default();
    match (headline.strip_suffix('…'), body.strip_prefix('…')) {
        (Some(start), Some(rest)) => format!("{start}{rest}"),
        _ => format!("{headline}\n\n{body}"),
    }
}
