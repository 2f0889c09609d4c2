//! An open repository: its refs and objects, and the settings that change what a log shows.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use gix_hash::{ObjectId, Prefix};
use gix_mailmap::Snapshot;
use gix_object::{Kind, TagRefIter, TreeRefIter};
use model::{Problem, Severity, Version, text::start_of};
use protocol::repository::{self as wire, POINTER};

use crate::{
    commit::Commit,
    config::Config,
    files::Files,
    objects::{Objects, parse_id},
    refs::{BRANCHES, REMOTE_BRANCHES, REPLACEMENTS, Ref, Refs, TAGS},
    trouble::{Elsewhere, Trouble, instead},
    walk::{Step, Walk},
};

const RECENT_COMMITS: usize = 50;
/// Enough for a hash to stay unique in the largest projects.
const SHORT_HASH: usize = 12;
/// A tag can be of a tag. Only a damaged pack has a circle of them.
const MOST_NESTED_TAGS: usize = 20;
/// git writes to one of these whenever it commits, switches branch or packs its refs.
const WITNESSES: [&str; 3] = ["HEAD", "logs/HEAD", "packed-refs"];
const WITNESS_BYTES: u64 = 256;

pub struct Repository {
    files: Files,
    pub objects: Objects,
    refs: Refs,
    /// The whole name of the current branch, or `HEAD`.
    head: String,
    /// The commits at which a shallow clone is cut off.
    shallow: HashSet<ObjectId>,
    pub tags_of: HashMap<ObjectId, Vec<String>>,
    pub mailmap: Snapshot,
    pub url: Option<String>,
    elsewhere: Option<Elsewhere>,
    /// How each of the `WITNESSES` ended when the repository was opened.
    witnessed: [Result<Vec<u8>, Trouble>; 3],
}

impl Repository {
    pub fn open(files: Files, problems: &mut Vec<Problem>) -> Result<Self, String> {
        let unreadable = |trouble: Trouble| trouble.explain("It", None, "--name-status");
        let config = Config::parse(&files.text("config").map_err(unreadable)?);
        let hash =
            layout(&files, &config).map_err(|why| format!("{why} {}", instead("--name-status")))?;
        let refs = Refs::read(&files, hash, problems).map_err(unreadable)?;
        let mut objects = Objects::open(&files, hash, problems).map_err(unreadable)?;
        let parse = |digits: &str| parse_id(digits, hash);
        let replacement =
            |(old, _)| Some((parse(old)?, refs.find(&format!("{REPLACEMENTS}{old}"))?.1));
        objects.replacements = refs.under(REPLACEMENTS).filter_map(replacement).collect();
        let head = head(&refs, problems).ok_or("This repository has no commits yet.")?;
        let elsewhere = if files
            .get("objects/info/alternates")
            .is_some_and(|it| it.size() > 0)
        {
            Some(Elsewhere::Alternates)
        } else {
            let is_partial = files
                .under("objects/pack/")
                .any(|(path, _)| path.ends_with(".promisor"));
            is_partial.then_some(Elsewhere::PartialClone)
        };
        let mut repository = Self {
            shallow: files
                .text("shallow")
                .map_err(unreadable)?
                .lines()
                .filter_map(parse)
                .collect(),
            url: config.repository_url(head.strip_prefix(BRANCHES).unwrap_or_default()),
            witnessed: WITNESSES.map(|path| end_of(&files, path)),
            tags_of: HashMap::default(),
            mailmap: Snapshot::default(),
            files,
            objects,
            refs,
            head,
            elsewhere,
        };
        repository.place_tags();
        match repository.read_mailmap() {
            Ok(mailmap) => repository.mailmap = mailmap,
            Err(trouble) => {
                let cause = repository.explain(
                    trouble,
                    "The .mailmap, which corrects authors' names,",
                    "--name-status",
                );
                problems.push(Problem::new(Severity::Warning, cause));
            }
        }
        Ok(repository)
    }

    fn place_tags(&mut self) {
        let tags: Vec<_> = self
            .refs
            .under(TAGS)
            .map(|(name, it)| (name.to_owned(), it.clone()))
            .collect();
        // git prints the last name first.
        for (name, target) in tags.into_iter().rev() {
            let id = match target {
                Ref::Peeled(id) => Some(id),
                Ref::Object(id) => self.peel(id).ok().map(|(id, _)| id),
                Ref::Symbolic(_) => None,
            };
            id.into_iter()
                .for_each(|id| self.tags_of.entry(id).or_default().push(name.clone()));
        }
    }

    /// The work tree isn't read, so this is the file as it was last committed.
    fn read_mailmap(&mut self) -> Result<Snapshot, Trouble> {
        // If the commit itself can't be read, the list says so.
        let Ok(head) = self.resolve(&self.head.clone()) else {
            return Ok(Snapshot::default());
        };
        let tree = self.objects.find_as(Kind::Tree, &head.tree)?;
        let mut entries = TreeRefIter::from_bytes(&tree, self.objects.hash).map_while(Result::ok);
        match entries.find(|entry| entry.filename == ".mailmap" && entry.mode.is_blob()) {
            Some(entry) => Ok(Snapshot::from_bytes(
                &self.objects.find_as(Kind::Blob, entry.oid)?,
            )),
            None => Ok(Snapshot::default()),
        }
    }

    pub fn describe(&mut self, folder: &str) -> Result<wire::Repository, String> {
        let mut walk = Walk::new(self.resolve(&self.head.clone())?, None);
        let mut recent = Vec::new();
        while recent.len() < RECENT_COMMITS
            && let Step::Listed(commit) = walk.step(self)
        {
            let short = commit.id.to_hex_with_len(SHORT_HASH).to_string();
            recent.push((short, start_of(&commit.subject(), 72).into()));
        }
        // A folder such as `.git` doesn't say whose it is.
        let of_remote = self.url.as_deref().and_then(|url| url.rsplit('/').next());
        let name = match folder.starts_with('.') {
            true => of_remote.unwrap_or("repository"),
            false => folder.trim_end_matches(".git"),
        };
        Ok(wire::Repository {
            name: name.into(),
            head: self.refs.short_name(&self.head),
            branches: self.refs.names_under(BRANCHES),
            remote_branches: self.refs.names_under(REMOTE_BRANCHES),
            tags: highest_first(self.refs.names_under(TAGS)),
            recent,
        })
    }

    pub fn commit(&mut self, id: ObjectId) -> Result<Commit, Trouble> {
        let data = self.objects.find_as(Kind::Commit, &id)?;
        Commit::parse(id, data, self.shallow.contains(&id))
    }

    /// What is left of a damaged commit, if that still names its parents. A spoilt hash would name no commit.
    pub fn damaged_commit(&mut self, id: ObjectId, seconds: i64) -> Option<Commit> {
        let commit = Commit::from_remains(id, self.objects.remains_of_commit(&id)?, seconds)?;
        let is_there = |&parent: &ObjectId| self.commit(parent).err() != Some(Trouble::Missing);
        commit.parents.iter().all(is_there).then_some(commit)
    }

    /// The commit that a branch, a tag or the start of a hash names, or that is some steps before it, as in `main~3`.
    pub fn resolve(&mut self, name: &str) -> Result<Commit, String> {
        let Some((start, Ok(steps))) = name
            .split_once('~')
            .map(|(start, steps)| (start, steps.parse::<u16>()))
        else {
            return self.named(name);
        };
        (0..steps).try_fold(self.named(start)?, |commit, _| {
            let parent = commit
                .parents
                .first()
                .ok_or(format!("{name} is before the first commit."))?;
            self.named(&parent.to_string())
        })
    }

    fn named(&mut self, name: &str) -> Result<Commit, String> {
        let prefix = Prefix::from_hex(name)
            .ok()
            .filter(|it| it.hex_len() <= self.objects.hash.len_in_hex());
        let ids = match self.refs.find(name) {
            Some((_, id)) => vec![id],
            None => prefix
                .map(|it| self.objects.starting_with(it))
                .unwrap_or_default(),
        };
        let mut commits = Vec::new();
        for id in ids {
            match self.peel(id) {
                Ok((id, Kind::Commit)) => commits.push(self.commit(id)),
                Ok(_) => {}
                Err(trouble) => commits.push(Err(trouble)),
            }
        }
        let shown = self.refs.short_name(name);
        match commits.pop() {
            None => Err(format!(
                "{shown} is no branch, tag or hash of a commit in this repository."
            )),
            Some(_) if !commits.is_empty() => Err(format!(
                "Several commits' hashes start with {name}. Give more of it."
            )),
            Some(commit) => commit
                .map_err(|it| self.explain(it, &format!("The commit at {shown}"), "--name-status")),
        }
    }

    /// What an annotated tag is of. Any other object is itself.
    fn peel(&mut self, mut id: ObjectId) -> Result<(ObjectId, Kind), Trouble> {
        for _ in 0..MOST_NESTED_TAGS {
            let object = self.objects.find(&id)?;
            if object.kind != Kind::Tag {
                return Ok((id, object.kind));
            }
            id = (TagRefIter::from_bytes(&object.data, id.kind()).target_id())
                .map_err(|_| Trouble::Damaged)?;
        }
        Err(Trouble::Damaged)
    }

    /// Whether git is seen to have changed the repository, or one of these refs, since it was opened.
    pub fn has_changed<'a>(&self, mut names: impl Iterator<Item = &'a String>) -> bool {
        let has_moved = |(path, id): (&str, ObjectId)| {
            let now = self.files.get(path).map(|_| self.files.text(path));
            now.is_some_and(|now| {
                !now.is_ok_and(|text| text.to_lowercase().starts_with(&id.to_string()))
            })
        };
        self.witnessed != WITNESSES.map(|path| end_of(&self.files, path))
            || names.any(|name| self.refs.find(name).is_some_and(has_moved))
    }

    pub fn explain(&self, trouble: Trouble, what: &str, more: &str) -> String {
        trouble.explain(what, self.elsewhere.as_ref(), more)
    }

    /// Whether an object that is missing is only kept somewhere else.
    pub fn keeps_objects_elsewhere(&self) -> bool {
        self.elsewhere.is_some()
    }
}

/// The kind of hash that the repository uses, or else why it can't be read here.
fn layout(files: &Files, config: &Config) -> Result<gix_hash::Kind, String> {
    if files.get(POINTER).is_some() || files.get("commondir").is_some() {
        let pointer = files.text(POINTER).unwrap_or_default();
        let place = pointer
            .trim()
            .strip_prefix("gitdir: ")
            .unwrap_or("another folder");
        let (kind, place) = match place.rsplit_once("/worktrees/") {
            Some((main, _)) => ("is a linked worktree, whose", main),
            None => ("is a checkout whose", place),
        };
        let place = start_of(place, 300);
        return Err(format!(
            "This {kind} commits are kept in {place}. Drop that folder instead, or use git."
        ));
    }
    if config
        .get("extensions.refstorage")
        .is_some_and(|it| it != "files")
    {
        return Err(
            "This repository keeps its branches and tags in a reftable, which can't be read here."
                .into(),
        );
    }
    match config.get("extensions.objectformat") {
        Some("sha256") => Ok(gix_hash::Kind::Sha256),
        None | Some("sha1") => Ok(gix_hash::Kind::Sha1),
        Some(_) => Err("This repository uses a kind of hash that can't be read here.".into()),
    }
}

/// The whole name of what is checked out. If that has no commit, as a bare repository's `HEAD` may not, it is another branch.
fn head(refs: &Refs, problems: &mut Vec<Problem>) -> Option<String> {
    if let Some((name, _)) = refs.find("HEAD") {
        return Some(name.into());
    }
    let all = [BRANCHES, REMOTE_BRANCHES, TAGS].map(|folder| refs.names_under(folder));
    let mut names = ["main", "master"]
        .into_iter()
        .chain(all.iter().flatten().map(String::as_str));
    let (name, _) = names.find_map(|name| refs.find(name))?;
    let cause = format!(
        "Its current branch has no commits, so {} is shown.",
        refs.short_name(name)
    );
    problems.push(Problem::new(Severity::Info, cause));
    Some(name.into())
}

fn end_of(files: &Files, path: &str) -> Result<Vec<u8>, Trouble> {
    let Some(file) = files.get(path) else {
        return Ok(Vec::new());
    };
    file.slice(file.size().saturating_sub(WITNESS_BYTES)..file.size())
}

/// The package with the most tags comes first, since that is usually the project itself.
fn highest_first(tags: Vec<String>) -> Vec<String> {
    let mut versions: Vec<_> = tags.iter().map(|tag| (Version::read(tag), tag)).collect();
    let mut counts = HashMap::<Option<&str>, usize>::default();
    for (version, _) in &versions {
        *counts
            .entry(version.as_ref().map(|it| it.package))
            .or_default() += 1;
    }
    versions.sort_by(|(one, _), (other, _)| {
        let weight =
            |it: &Option<Version>| Reverse(it.as_ref().map(|it| counts[&Some(it.package)]));
        weight(one).cmp(&weight(other)).then(other.cmp(one))
    });
    versions.into_iter().map(|(_, tag)| tag.clone()).collect()
}
