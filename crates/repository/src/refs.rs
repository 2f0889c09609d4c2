//! A repository's branches and tags, packed and loose, and the names by which git knows them.

use std::collections::BTreeMap;

use gix_hash::ObjectId;
use gix_ref::{FullName, Target, file::loose, packed};
use model::{Problem, Severity};

use crate::{files::Files, trouble::Trouble};

pub const BRANCHES: &str = "refs/heads/";
pub const REMOTE_BRANCHES: &str = "refs/remotes/";
pub const REPLACEMENTS: &str = "refs/replace/";
pub const TAGS: &str = "refs/tags/";

/// Where git looks for a short name, in its order.
const FOLDERS: [&str; 5] = ["", "refs/", TAGS, BRANCHES, REMOTE_BRANCHES];
/// git follows no more refs that point to refs.
const MOST_HOPS: usize = 5;

#[derive(Clone)]
pub enum Ref {
    /// An object that may be an annotated tag.
    Object(ObjectId),
    /// An object that is known not to be one.
    Peeled(ObjectId),
    Symbolic(String),
}

/// By their whole names, such as `HEAD` and `refs/tags/v1`.
pub struct Refs(BTreeMap<String, Ref>);

impl Refs {
    /// Damaged refs are left out, and named among the problems.
    pub fn read(
        files: &Files,
        hash: gix_hash::Kind,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Trouble> {
        let (mut refs, mut damaged) = (BTreeMap::new(), Vec::new());
        let bytes = files.read("packed-refs")?;
        let heading = bytes
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let has_peeled_tags = String::from_utf8_lossy(heading).contains(" peeled ");
        let entries = packed::Iter::new(&bytes, hash).inspect_err(|_| damaged.push("packed-refs"));
        for entry in entries.into_iter().flatten() {
            match entry {
                Ok(it) if has_peeled_tags => {
                    refs.insert(it.name.as_bstr().to_string(), Ref::Peeled(it.object()))
                }
                Ok(it) => refs.insert(it.name.as_bstr().to_string(), Ref::Object(it.target())),
                Err(_) => {
                    damaged.push("packed-refs");
                    continue;
                }
            };
        }
        let head = files.get("HEAD").map(|file| ("HEAD", file));
        for (path, file) in files.under("refs/").chain(head) {
            // git passes over a file that has no ref's name, such as `.DS_Store`.
            let Ok(name) = FullName::try_from(path) else {
                continue;
            };
            match loose::Reference::try_from_path(name, &file.whole()?, hash).map(|it| it.target) {
                Ok(Target::Object(id)) => refs.insert(path.into(), Ref::Object(id)),
                Ok(Target::Symbolic(name)) => {
                    refs.insert(path.into(), Ref::Symbolic(name.to_string()))
                }
                Err(_) => {
                    damaged.push(path);
                    // What was packed under its name is out of date.
                    refs.remove(path)
                }
            };
        }
        if let Some(first) = damaged.first() {
            let cause = format!(
                "{first} is damaged, so some branches or tags are left out. git fsck says more."
            );
            problems.push(Problem::new(Severity::Warning, cause));
        }
        Ok(Self(refs))
    }

    /// The whole name of the ref that a name means, at the end of any refs that point to refs.
    pub fn find(&self, name: &str) -> Option<(&str, ObjectId)> {
        let mut found = self.first_called(name)?;
        for _ in 0..MOST_HOPS {
            match found {
                (whole, Ref::Object(id) | Ref::Peeled(id)) => return Some((whole, *id)),
                (_, Ref::Symbolic(next)) => found = self.0.get_key_value(next)?,
            }
        }
        None
    }

    fn first_called(&self, name: &str) -> Option<(&String, &Ref)> {
        FOLDERS
            .iter()
            .find_map(|folder| self.0.get_key_value(&format!("{folder}{name}")))
    }

    /// The refs in a folder, each without the folder's name.
    pub fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a Ref)> {
        let from_there = self.0.range(folder.to_owned()..);
        from_there.map_while(move |(name, target)| Some((name.strip_prefix(folder)?, target)))
    }

    /// The shortest name that means this ref and no other: `heads/v1` for a branch, if a tag is called `v1` too.
    pub fn short_name(&self, whole: &str) -> String {
        let mut names = FOLDERS
            .iter()
            .rev()
            .filter_map(|folder| whole.strip_prefix(folder));
        let means_it = |name: &&str| {
            self.first_called(name)
                .is_some_and(|(found, _)| found == whole)
        };
        names.find(means_it).unwrap_or(whole).into()
    }

    /// The short names of the refs in a folder, but for those that only point to another, as `origin/HEAD` does.
    pub fn names_under(&self, folder: &str) -> Vec<String> {
        let own = self
            .under(folder)
            .filter(|(_, target)| !matches!(target, Ref::Symbolic(_)));
        own.map(|(name, _)| self.short_name(&format!("{folder}{name}")))
            .collect()
    }
}
