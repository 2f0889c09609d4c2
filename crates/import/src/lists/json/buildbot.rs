//! Buildbot's `/api/v2/changes` and `/api/v2/builds/N/changes`.

use model::{Commit, Direction, Problem};

use super::{Object, Shape, paging::Total};
use crate::lists::{
    dates, fields,
    output::{Order, Output},
};

pub fn claims(object: &Object) -> bool {
    object.lists("changes", |change| {
        is_change(change)
            || (change.has_any(&["comments", "revision"])
                && !change.has_any(&["message", "subject"]))
    }) || is_change(object)
}

fn is_change(object: &Object) -> bool {
    object.has_any(&["changeid", "when_timestamp"])
        || (object.get("comments").is_string() && object.has_any(&["revision"]))
}

/// The changes are held until the file ends, since they must be sorted by `changeid`.
#[derive(Default)]
pub struct Changes {
    changes: Vec<Change>,
    total: Total,
}

struct Change {
    /// Its `changeid`.
    number: Option<i64>,
    commit: Commit<'static>,
}

impl Changes {
    fn add(&mut self, change: &Object, out: &mut Output) {
        if !out.has_room_for(self.changes.len() + 1) {
            return;
        }
        // The git poller stores the time of the commit, not that of its writing.
        let date = change
            .get("when_timestamp")
            .number()
            .and_then(dates::from_epoch);
        let message = change.string("comments");
        if message.is_none() {
            out.warn("Some changes have no message. Ask Buildbot for the field “comments” too.");
        }
        let stamp = change.object("sourcestamp");
        let remote = change
            .string("repository")
            .or_else(|| stamp.string("repository"));
        let by_link = || fields::repository_of_commit(&change.string("revlink")?);
        let commit = Commit {
            id: super::id(change.get("revision")).or_else(|| super::id(stamp.get("revision"))),
            message: fields::message(message.unwrap_or_default()),
            author: change.first(&["author", "who"], super::author),
            date,
            landed: date,
            paths: change.get("files").strings().collect(),
            repository: by_link().or_else(|| fields::repository(&remote?)),
            ..Commit::default()
        };
        self.changes.push(Change {
            number: change.get("changeid").number(),
            commit: commit.into_owned(),
        });
    }
}

impl Shape for Changes {
    fn read(&mut self, object: &Object, out: &mut Output) {
        let list = object.get("changes");
        if list.is_array() {
            let given = list.objects().map(|change| self.add(&change, out)).count();
            self.total
                .add_page(object.object("meta").get("total"), given);
        } else if !object.is_broken() {
            self.add(object, out);
        }
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        out.tally.order = if self.changes.iter().all(|change| change.number.is_some()) {
            self.changes.sort_by_key(|change| change.number);
            Order::Always(Direction::OldestFirst)
        } else {
            Order::Usually(Direction::NewestFirst)
        };
        self.changes
            .drain(..)
            .for_each(|change| out.commit(change.commit));
        self.total.check("Ask Buildbot again without “limit”.", out);
        Ok(())
    }
}
