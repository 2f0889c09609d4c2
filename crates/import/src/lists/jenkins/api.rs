//! Jenkins' `api/json`, of a freestyle build, a pipeline's run, or a job with its builds.

use std::{borrow::Cow, collections::BTreeMap};

use model::{Commit, Direction, Landmark, Problem, command::LOG, diff::unquote};

use crate::lists::{
    dates, fields,
    json::{self, Object, Shape, Value},
    output::{Order, Output},
};

/// Enough for builds in jobs in several folders.
const DEEPEST: usize = 12;
/// At `?depth=1` a pipeline's run comes with the runs before and after it, whose changes aren't its own.
const NOT_ITS_OWN: [&str; 3] = ["actions", "nextBuild", "previousBuild"];
/// A job's `builds` has no more than this many, the newest.
const BUILDS_CAP: usize = 100;

pub fn claims(object: &Object) -> bool {
    let holds_builds = |(key, _): (&str, Value)| {
        key.ends_with("Build") || ["builds", "allBuilds", "jobs"].contains(&key)
    };
    object.has_any(&["changeSet", "changeSets", "_class"])
        || is_item(object)
        || is_set(object)
        // Buildbot has `builds` too.
        || (object.members().any(holds_builds) && !object.has_any(&["meta"]))
}

fn is_item(object: &Object) -> bool {
    // Azure DevOps has a `commitId` too, and a Blue Ocean run has one beside its changes.
    let is_anothers = object.has_any(&["committer", "message", "changeSet"])
        || object.object("author").has_any(&["name"]);
    object.has_any(&["affectedPaths"]) || (object.has_any(&["commitId"]) && !is_anothers)
}

fn is_set(object: &Object) -> bool {
    !object.has_any(&["total_count"])
        && object.lists("items", |item| is_item(item) || item.has_any(&["msg"]))
}

#[derive(Default)]
pub struct Builds {
    /// The answer has a list of changes, though it may be empty.
    has_lists: bool,
    builds_with_changes: usize,
}

impl Shape for Builds {
    fn read(&mut self, object: &Object, out: &mut Output) {
        if is_set(object) {
            self.has_lists = true;
            read_set(object, &Remotes::default(), out);
        } else if is_item(object) && !object.is_broken() {
            emit(object, None, out);
        } else {
            self.search(object, 0, out);
        }
    }

    fn finish(&mut self, out: &mut Output) -> Result<(), Problem> {
        // A job lists its builds newest first, whichever way the commits run in each.
        if self.builds_with_changes > 1 {
            out.tally.order = Order::Always(Direction::Mixed);
        }
        if self.has_lists || out.tally.count > 0 {
            return Ok(());
        }
        Err(Problem::error(
            "This seems to be an answer of Jenkins' API that leaves out the changes. Fetch a \
             build's api/json, or a job's api/json?depth=1.",
        ))
    }
}

impl Builds {
    fn search(&mut self, object: &Object, depth: usize, out: &mut Output) {
        let before = out.tally.count;
        let sets = ["changeSet", "changeSets"];
        if object.has_any(&sets) {
            self.has_lists = true;
            out.tally.build = build_name(object).map(Landmark::build);
            // Blue Ocean lists the commits themselves, where the others have sets of them.
            let (items, sets): (Vec<Object>, Vec<Object>) = sets
                .iter()
                .flat_map(|key| object.get(key).one_or_more_objects())
                .partition(is_item);
            let remotes = Remotes::of(object, sets.len());
            sets.iter().for_each(|set| read_set(set, &remotes, out));
            items
                .iter()
                .filter(|item| !item.is_broken())
                .for_each(|item| emit(item, None, out));
            self.builds_with_changes += usize::from(out.tally.count > before);
        }
        if object.get("builds").elements().count() == BUILDS_CAP && !object.has_any(&["allBuilds"])
        {
            out.report_gap(format!("This list is probably incomplete: a job's answer holds only its newest 100 builds. For the others, ask for \
                 allBuilds in the tree, or use {LOG}."));
        }
        for (key, value) in object.members() {
            if depth < DEEPEST && !NOT_ITS_OWN.contains(&key) && !sets.contains(&key) {
                for inner in value.one_or_more_objects() {
                    self.search(&inner, depth + 1, out);
                }
            }
        }
    }
}

/// `#12`, unless the build was given a name.
fn build_name(build: &Object) -> Option<String> {
    if let Some(name) = build.string("displayName") {
        return Some(name.into_owned());
    }
    let number = build.first(&["number", "id"], Value::number)?;
    Some(format!("#{number}"))
}

/// The repositories that a build checked out.
#[derive(Default)]
struct Remotes {
    by_tip: BTreeMap<String, Cow<'static, str>>,
    /// The repository of a build that has just one checkout.
    only: Option<Cow<'static, str>>,
}

impl Remotes {
    fn of(build: &Object, sets: usize) -> Self {
        let mut remotes = Self::default();
        let mut urls = Vec::new();
        for action in build.get("actions").objects() {
            let Some(remote) = action.get("remoteUrls").strings().next() else {
                continue;
            };
            let url = fields::repository(&remote);
            let tip = action.object("lastBuiltRevision").string("SHA1");
            remotes
                .by_tip
                .extend(tip.map(Cow::into_owned).zip(url.clone()));
            urls.push(url);
        }
        urls.dedup();
        if sets == 1 && urls.len() == 1 {
            remotes.only = urls.remove(0);
        }
        remotes
    }
}

fn read_set(set: &Object, remotes: &Remotes, out: &mut Output) {
    let items = set.get("items");
    let by_tip = items
        .objects()
        .find_map(|item| remotes.by_tip.get(&*item.string("commitId")?));
    let modules: Vec<_> = set
        .get("revisions")
        .objects()
        .filter_map(|revision| revision.string("module"))
        .collect();
    let module = if let [module] = &modules[..] {
        fields::repository(module)
    } else {
        None
    };
    let repository = by_tip
        .or(remotes.only.as_ref())
        .or(module.as_ref())
        .map(|url| &**url);
    let count = items
        .objects()
        .map(|item| emit(&item, repository, out))
        .count();
    out.check_jenkins_cap(count);
}

fn emit(item: &Object, repository: Option<&str>, out: &mut Output) {
    let id = item.first(&["commitId", "node", "id", "revision"], json::id);
    let subversion = id
        .as_ref()
        .is_some_and(|id| id.len() < 40 && fields::is_number(id));
    out.tally.order = Order::Always(if subversion {
        Direction::NewestFirst
    } else {
        Direction::OldestFirst
    });
    let message = item.first(&["comment", "msg"], Value::string);
    if message.is_none() {
        out.warn("Some changes have no message. Add “comment” and “msg” to the tree that you ask Jenkins for.");
    } else if !subversion && !item.has_any(&["comment", "node"]) {
        out.inform(
            "This has only Jenkins' short messages. The build's api/json has the whole ones, as “comment”.",
        );
    }
    let mut paths: Vec<_> = item.get("affectedPaths").strings().collect();
    if paths.is_empty() {
        paths.extend(
            item.get("paths")
                .objects()
                .filter_map(|path| path.first(&["file", "path"], Value::string)),
        );
    }
    let timestamp = item.get("timestamp").number().filter(|&time| time > 0);
    // Jenkins gives the committer's time, unless the job is set to use the author.
    let date = timestamp
        .and_then(dates::from_epoch)
        .or_else(|| item.first(&["date", "timestamp"], Value::date));
    out.commit(Commit {
        id,
        message: fields::message(message.unwrap_or_default()),
        author: json::author(item.object("author").get("fullName"))
            .or_else(|| item.first(&["author", "user"], json::author)),
        date,
        landed: date,
        // Jenkins hands on a path as git quoted it.
        paths: paths.iter().map(|path| unquote(path).into()).collect(),
        repository: repository
            .map(Cow::from)
            .or_else(|| fields::repository_of_commit(&item.string("url")?)),
        ..Commit::default()
    });
}
