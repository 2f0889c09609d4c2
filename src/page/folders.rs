//! Sorts a dropped or chosen folder into repositories and other files. Of a repository only the git folder is
//! looked into, and there only where the reader may want something.

use futures::future::join_all;
use model::{Notice, Problem, Severity, text::AnyOf};
use protocol::{
    Blob, Job,
    repository::{Folder, POINTER, is_wanted_file, is_wanted_folder},
};

use crate::state::{Action, FileAction, NoticeAction};

const MOST_FILES: usize = 10_000;
/// git packs its loose objects once there are about 6,700.
const MOST_GIT_FILES: usize = 200_000;

const UNREADABLE: &str = "The browser couldn't read it.";
const NO_GIT_FOLDER: &str = "This looks like a project's files, but no .git folder came with them. Drop the top folder \
    of a clone. Safari hides .git, so there drop .git itself, which ⇧⌘. shows in the Finder.";

/// Any of these shows that a folder is a project's top one.
const MANIFESTS: [&str; 13] = [
    "CMakeLists.txt",
    "Cargo.toml",
    "Gemfile",
    "build.gradle",
    "composer.json",
    "configure.ac",
    "go.mod",
    "meson.build",
    "node_modules",
    "package.json",
    "pom.xml",
    "pyproject.toml",
    "setup.py",
];
/// So does a README or a licence beside one of these, or beside a file of code.
const USUAL_ENTRIES: [&str; 7] = ["Makefile", "docs", "include", "lib", "src", "test", "tests"];
const CODE_ENDINGS: [&str; 13] = [
    "c", "cc", "cpp", "cs", "go", "h", "java", "js", "py", "rb", "rs", "sln", "ts",
];

/// A file or a folder, as the browser gives it. Each call that can fail gives `None` then.
pub trait Entry: Sized {
    fn name(&self) -> String;
    fn is_folder(&self) -> bool;
    async fn children(&self) -> Option<Vec<Self>>;
    async fn blob(&self) -> Option<Blob>;
}

#[derive(Default)]
struct Sorted {
    repository: Option<(Folder, Vec<Blob>)>,
    files: Vec<(String, Blob)>,
    notices: Vec<Notice>,
}

/// What the page is to do about these entries.
pub async fn sort<E: Entry>(entries: Vec<E>) -> Vec<Action> {
    let mut sorted = Sorted::default();
    let first_name = entries.first().map(E::name).unwrap_or_default();
    // The next entry is the last, and each has the path of its folder.
    let mut pending: Vec<_> = entries
        .into_iter()
        .rev()
        .map(|it| (String::new(), it))
        .collect();
    while let Some((above, entry)) = pending.pop() {
        let path = above + &entry.name();
        let read = match entry.is_folder() {
            false => (entry.blob().await).map(|blob| sorted.files.push((path.clone(), blob))),
            true => match entry.children().await {
                Some(children) => {
                    let plain = sorted.take_folder(&path, children).await;
                    pending.extend(plain.into_iter().rev().map(|it| (format!("{path}/"), it)));
                    Some(())
                }
                None => None,
            },
        };
        if read.is_none() {
            sorted.refuse(&path, UNREADABLE);
        }
        if sorted.files.len() + pending.len() > MOST_FILES {
            sorted.refuse(
                &first_name,
                "It holds over 10,000 files, which is past the limit. Drop a smaller folder.",
            );
            (sorted.files, pending) = Default::default();
        }
    }
    if sorted.repository.is_none() && sorted.files.is_empty() && sorted.notices.is_empty() {
        sorted.refuse(&first_name, "This folder has no files.");
    }
    let repository = (sorted.repository)
        .map(|(folder, blobs)| FileAction::Load(Job::OpenRepository(folder), blobs));
    let files = (!sorted.files.is_empty()).then(|| FileAction::add(sorted.files));
    let notices = sorted
        .notices
        .into_iter()
        .map(|it| NoticeAction::Add(it).into());
    repository
        .into_iter()
        .chain(files)
        .map(Into::into)
        .chain(notices)
        .collect()
}

impl Sorted {
    fn refuse(&mut self, path: &str, cause: &str) {
        self.notices.push(Problem::error(cause).about(path));
    }

    /// Gives back the entries of a plain folder in order of name, without the hidden ones.
    async fn take_folder<E: Entry>(&mut self, path: &str, mut children: Vec<E>) -> Vec<E> {
        let names: Vec<_> = children.iter().map(E::name).collect();
        let has = |name: &str| names.iter().any(|it| it == name);
        let git = names.iter().position(|name| name == POINTER);
        if git.is_some() || has("HEAD") && (has("objects") || has("commondir")) {
            self.take_repository(path, git.map(|at| children.swap_remove(at)), children)
                .await;
            return Vec::new();
        }
        if is_project(&names) {
            self.refuse(path, NO_GIT_FOLDER);
            return Vec::new();
        }
        let mut named: Vec<_> = names
            .into_iter()
            .zip(children)
            .filter(|(name, _)| !name.starts_with('.'))
            .collect();
        named.sort_by(|one, other| one.0.cmp(&other.0));
        named.into_iter().map(|(_, entry)| entry).collect()
    }

    /// `git` is a checkout's `.git`. Without one, the `children` are those of a git folder.
    async fn take_repository<E: Entry>(&mut self, path: &str, git: Option<E>, children: Vec<E>) {
        if path.contains('/') || self.repository.is_some() {
            let cause = "This is a repository, so it was left out. Drop it by itself to read it.";
            return self
                .notices
                .push(Problem::new(Severity::Info, cause).about(path));
        }
        let top = match git {
            Some(git) if git.is_folder() => git.children().await,
            Some(pointer) => Some(vec![pointer]),
            None => Some(children),
        };
        let found = match top {
            Some(top) => git_files(top).await,
            None => Err(UNREADABLE),
        };
        match found {
            Ok((paths, blobs)) => {
                self.repository = Some((
                    Folder {
                        name: path.into(),
                        paths,
                    },
                    blobs,
                ))
            }
            Err(cause) => self.refuse(path, cause),
        }
    }
}

/// Its files would otherwise be read as lists of changes, and give false commits.
fn is_project(names: &[String]) -> bool {
    let introduces = |name: &String| {
        name.to_ascii_uppercase()
            .starts_with_any(&["README", "LICEN", "COPYING"])
    };
    let is_usual = |name: &String| {
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        USUAL_ENTRIES.contains(&name.as_str()) || CODE_ENDINGS.contains(&ending)
    };
    names.iter().any(|name| MANIFESTS.contains(&name.as_str()))
        || names.iter().any(introduces) && names.iter().any(is_usual)
}

/// Each level of folders is asked for at once, since a checkout can have thousands of loose objects.
async fn git_files<E: Entry>(top: Vec<E>) -> Result<(Vec<String>, Vec<Blob>), &'static str> {
    const CHANGING: &str = "The browser couldn't read all of its .git folder, perhaps because git was changing it. Drop it again.";
    let mut level: Vec<_> = top.into_iter().map(|it| (it.name(), it)).collect();
    let mut files = Vec::new();
    while !level.is_empty() {
        let (mut folders, others): (Vec<_>, Vec<_>) =
            level.into_iter().partition(|(_, it)| it.is_folder());
        files.extend(
            others
                .into_iter()
                .filter(|(path, _)| path == POINTER || is_wanted_file(path)),
        );
        if files.len() > MOST_GIT_FILES {
            return Err(
                "It has over 200,000 loose objects and refs, which is past the limit. Run git gc, and drop it again.",
            );
        }
        folders.retain(|(path, _)| is_wanted_folder(&format!("{path}/")));
        let listings = join_all(folders.iter().map(|(_, it)| it.children())).await;
        level = Vec::new();
        for ((path, _), children) in folders.iter().zip(listings) {
            level.extend(
                children
                    .ok_or(CHANGING)?
                    .into_iter()
                    .map(|it| (format!("{path}/{}", it.name()), it)),
            );
        }
    }
    let blobs = join_all(files.iter().map(|(_, it)| it.blob())).await;
    let blobs = blobs.into_iter().collect::<Option<_>>().ok_or(CHANGING)?;
    Ok((files.into_iter().map(|(path, _)| path).collect(), blobs))
}

/// An entry of a chosen folder. The browser gives that as a list of all the files in it, each with its path.
pub struct Chosen {
    name: String,
    /// The files below it, with their paths from it. A file has itself, with no path.
    files: Vec<(String, Blob)>,
}

impl Chosen {
    pub fn all(files: &[(String, Blob)]) -> Vec<Self> {
        let mut by_name = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (path, blob) in files {
            let (name, rest) = path.split_once('/').unwrap_or((path, ""));
            by_name
                .entry(name)
                .or_default()
                .push((rest.into(), blob.clone()));
        }
        by_name
            .into_iter()
            .map(|(name, files)| Self {
                name: name.into(),
                files,
            })
            .collect()
    }
}

impl Entry for Chosen {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn is_folder(&self) -> bool {
        !self.files[0].0.is_empty()
    }

    async fn children(&self) -> Option<Vec<Self>> {
        Some(Self::all(&self.files))
    }

    async fn blob(&self) -> Option<Blob> {
        Some(self.files[0].1.clone())
    }
}
