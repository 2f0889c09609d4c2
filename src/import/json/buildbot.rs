//! Buildbot's `/api/v2/changes` and `/api/v2/builds/N/changes`.

use super::paging::Total;
use super::{Object, Shape};
use crate::import::output::{Order, Output};
use crate::import::{dates, fields};
use crate::model::{Commit, Direction, Problem};

pub fn claims(object: &Object) -> bool {
    object.lists("changes", |change| {
        is_change(change) || change.has_any(&["comments", "revision"])
    }) || is_change(object)
}

fn is_change(object: &Object) -> bool {
    object.has_any(&["changeid", "when_timestamp"])
        || (object.get("comments").is_string() && object.has_any(&["revision"]))
}

/// Held to the end, since only `changeid` tells their order.
#[derive(Default)]
pub struct Changes {
    changes: Vec<(Option<i64>, Commit<'static>)>,
    total: Total,
}

impl Changes {
    fn add(&mut self, change: &Object, out: &mut Output) {
        let message = change.string("comments");
        if message.is_none() {
            out.warn("Some changes have no message. Ask Buildbot for the field “comments” too.");
        }
        let stamp = change.get("sourcestamp").object();
        let remote = change
            .string("repository")
            .or_else(|| stamp.string("repository"));
        let by_link = || fields::repository_of_commit(&change.string("revlink")?);
        let commit = Commit {
            id: super::id(change.get("revision")).or_else(|| super::id(stamp.get("revision"))),
            message: fields::message(message.unwrap_or_default()),
            author: change.first(&["author", "who"], super::author),
            date: change
                .get("when_timestamp")
                .number()
                .and_then(dates::from_epoch),
            paths: change.get("files").strings().collect(),
            repository: by_link().or_else(|| fields::repository(&remote?)),
            ..Commit::default()
        };
        self.changes
            .push((change.get("changeid").number(), commit.into_owned()));
    }
}

impl Shape for Changes {
    fn read(&mut self, object: &Object, out: &mut Output) {
        let list = object.get("changes");
        if list.is_array() {
            let given = list.objects().map(|change| self.add(&change, out)).count();
            self.total
                .add_page(object.get("meta").object().get("total"), given);
        } else if !object.is_broken() {
            self.add(object, out);
        }
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        out.tally.order = if self.changes.iter().all(|(number, _)| number.is_some()) {
            self.changes.sort_by_key(|(number, _)| *number);
            Order::Always(Direction::OldestFirst)
        } else {
            Order::Usually(Direction::NewestFirst)
        };
        self.changes
            .drain(..)
            .for_each(|(_, commit)| out.commit(commit));
        self.total.check("Ask Buildbot again without “limit”.", out);
        Ok(())
    }
}
