//! A dropped git repository: which of its files are wanted, what the worker and the reader say to each other,
//! and what the page is told.

use model::{Problem, given_name};
use serde::{Deserialize, Serialize};

/// The files of a git folder that the reader may want, besides refs and objects.
const SINGLE_FILES: [&str; 7] = [
    "HEAD",
    "commondir",
    "config",
    "logs/HEAD",
    "objects/info/alternates",
    "packed-refs",
    "shallow",
];
const REF_FOLDERS: [&str; 4] = [
    "refs/heads/",
    "refs/remotes/",
    "refs/replace/",
    "refs/tags/",
];

/// In a linked worktree or a submodule, `.git` is a file. It is sent under this path.
pub const POINTER: &str = ".git";

/// Whether the reader wants the file at this path in a git folder.
pub fn is_wanted_file(path: &str) -> bool {
    let is_pack = || {
        [".pack", ".idx", ".promisor"]
            .iter()
            .any(|end| path.ends_with(end))
    };
    match path
        .strip_prefix("objects/")
        .and_then(|rest| rest.split_once('/'))
    {
        _ if SINGLE_FILES.contains(&path) => true,
        Some(("pack", _)) => is_pack(),
        Some((folder, _)) => folder.len() == 2,
        None => REF_FOLDERS.iter().any(|it| path.starts_with(it)) && !path.ends_with(".lock"),
    }
}

/// Whether a wanted file can be in the folder at this path, which ends in a slash.
pub fn is_wanted_folder(path: &str) -> bool {
    let leads_there = |wanted: &&str| wanted.starts_with(path);
    SINGLE_FILES.iter().chain(&REF_FOLDERS).any(leads_there)
        || is_wanted_file(&format!("{path}a.pack"))
}

/// The folder's name, and the path in its git folder of each blob that comes with this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    pub name: String,
    pub paths: Vec<String>,
}

/// The commits that `to` has and `from` lacks. Each end is a branch, a tag or a hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub from: Option<String>,
    pub to: String,
}

impl std::fmt::Display for Range {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.from {
            Some(from) => write!(out, "{from}..{}", self.to),
            None => out.write_str(&self.to),
        }
    }
}

impl Range {
    /// The name of the source that lists this range, as in `curl v1..v2`.
    pub fn source_name(&self, repository: &str) -> String {
        format!("{repository} {self}")
    }

    /// Undoes `source_name`. git allows neither a space nor two dots in a ref's name.
    pub fn of_source(name: &str, repository: &str) -> Option<Self> {
        let range = given_name(name)
            .strip_prefix(repository)?
            .strip_prefix(' ')?;
        let (from, to) = match range.split_once("..") {
            Some((from, to)) => (Some(from.into()), to.into()),
            None => (None, range.into()),
        };
        (!range.contains(' ')).then_some(Self { from, to })
    }

    pub fn reversed(&self) -> Option<Self> {
        Some(Self {
            from: Some(self.to.clone()),
            to: self.from.clone()?,
        })
    }
}

/// How much is read of what a commit changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    Paths,
    Diffs,
}

/// An open repository, and the ends that it offers for a range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repository {
    pub name: String,
    /// The current branch or, if there is none, `HEAD`.
    pub head: String,
    pub branches: Vec<String>,
    pub remote_branches: Vec<String>,
    /// The highest version first.
    pub tags: Vec<String>,
    /// The short hashes and the subjects of the current branch's newest commits.
    pub recent: Vec<(String, String)>,
}

/// What the worker asks of the reader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// If this fails, the repository that was open stays so.
    Open(Folder),
    /// Counts the commit with this hash, if the repository has it.
    Count(String),
    /// Starts a list, and gives its heading.
    List(Range),
    /// Gives the list's next commits.
    More,
    /// Gives what the first of these commits changed, and as many of the next as make a piece of fair size.
    Changes(Vec<String>, Detail),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// An error among them means that the question has failed.
    pub problems: Vec<Problem>,
    pub opened: Option<Repository>,
    /// A piece of text in the format of `model::repository_text`.
    pub text: String,
    /// How many commits have been dealt with in this answer.
    pub commits: usize,
    /// The list is over.
    pub is_last: bool,
}

/// Whose changes a job reads. Each reads those of the open commits first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    OpenCommits,
    /// Whatever the search or the ranking needs, or all the diffs of a short list.
    View,
    AllPaths,
    /// For an export that has a field for them.
    PathsOfMatches,
}

/// Why a view needs the paths or the diffs of commits that aren't open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Need {
    Search,
    Ranking,
    /// The list is short enough to have all its diffs.
    ShortList,
    /// Most commits have no tag, so only their paths can give them a colour.
    Colours,
}

/// What more the open repository could give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToRead {
    pub needed: Option<(Need, Detail)>,
    pub has_more_paths: bool,
}

impl ToRead {
    /// Whether the matches or the ranking may be wrong until it is read.
    pub fn affects_results(self) -> bool {
        matches!(self.needed, Some((Need::Search | Need::Ranking, _)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_refs_and_objects_of_a_git_folder_are_wanted() {
        let paths = "HEAD index hooks/pre-commit refs/heads/a/b refs/heads/a.lock refs/pull/1/head objects/ab/cd \
            objects/pack/p.pack objects/pack/p.rev objects/info/packs modules/m/HEAD lfs/objects/ab/cd logs/refs/heads/a";
        let wanted: Vec<_> = paths.split(' ').filter(|it| is_wanted_file(it)).collect();
        assert_eq!(
            wanted,
            [
                "HEAD",
                "refs/heads/a/b",
                "objects/ab/cd",
                "objects/pack/p.pack"
            ]
        );

        let folders = "hooks/ lfs/ logs/ logs/refs/ modules/ objects/ objects/ab/ objects/pack/ refs/ refs/pull/ refs/tags/a/";
        let wanted: Vec<_> = folders
            .split(' ')
            .filter(|it| is_wanted_folder(it))
            .collect();
        assert_eq!(
            wanted,
            [
                "logs/",
                "objects/",
                "objects/ab/",
                "objects/pack/",
                "refs/",
                "refs/tags/a/"
            ]
        );
    }

    #[test]
    fn a_sources_name_gives_back_its_range() {
        let range = |name| Range::of_source(name, "my app").map(|it| (it.from, it.to));
        assert_eq!(range("my app main"), Some((None, "main".into())));
        assert_eq!(
            range("my app v1.0..origin/x (2)"),
            Some((Some("v1.0".into()), "origin/x".into()))
        );
        assert_eq!(range("my app two main"), None);
        assert_eq!(range("my apps main"), None);
    }
}
