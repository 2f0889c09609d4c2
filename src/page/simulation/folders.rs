//! What a dropped or chosen folder is taken for.

use std::cell::RefCell;

use futures::executor::block_on;
use protocol::Job;

use super::{browser::blob, *};
use crate::folders::{self, Chosen, Entry};

const LOG: &str =
    "commit 1234567890abcdef\nAuthor: Docs team <docs@example.org>\n\n    Fix a typo\n";

fn tree(paths: &str) -> Vec<(String, Blob)> {
    paths
        .split_whitespace()
        .map(|path| (path.into(), blob(LOG)))
        .collect()
}

/// Notes the name of each entry that is looked into or read.
struct Watched<'a>(Chosen, &'a RefCell<Vec<String>>);

impl Entry for Watched<'_> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn is_folder(&self) -> bool {
        self.0.is_folder()
    }

    async fn children(&self) -> Option<Vec<Self>> {
        self.1.borrow_mut().push(self.name());
        Some(
            self.0
                .children()
                .await?
                .into_iter()
                .map(|it| Self(it, self.1))
                .collect(),
        )
    }

    async fn blob(&self) -> Option<Blob> {
        self.1.borrow_mut().push(self.name());
        self.0.blob().await
    }
}

/// The paths that are sent to the reader, and the names of all that was touched.
fn as_repository(paths: &str) -> (String, String) {
    let touched = RefCell::default();
    let entries = Chosen::all(&tree(paths))
        .into_iter()
        .map(|it| Watched(it, &touched));
    match &block_on(folders::sort(entries.collect()))[..] {
        [Action::File(FileAction::Load(Job::OpenRepository(folder), _))] => {
            (folder.paths.join(" "), touched.take().join(" "))
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn of_a_checkout_only_the_refs_and_objects_in_its_git_folder_are_touched() {
    let (sent, touched) = as_repository(
        "app/README app/src/a.c app/node_modules/x/.git/HEAD app/.git/HEAD app/.git/index app/.git/hooks/pre-push \
         app/.git/modules/m/HEAD app/.git/objects/ab/cd app/.git/refs/heads/main",
    );
    assert_eq!(sent, "HEAD objects/ab/cd refs/heads/main");
    assert_eq!(touched, "app .git objects refs ab heads HEAD cd main");
}

#[test]
fn a_git_folder_a_bare_repository_and_a_linked_worktree_are_all_sent_to_the_reader() {
    assert_eq!(
        as_repository(".git/HEAD .git/objects/ab/cd").0,
        "HEAD objects/ab/cd"
    );
    assert_eq!(
        as_repository("app.git/HEAD app.git/objects/pack/p.idx").0,
        "HEAD objects/pack/p.idx"
    );
    assert_eq!(as_repository("topic/.git topic/src/a.c").0, ".git");
}

#[test]
fn a_projects_files_with_no_git_folder_get_one_notice_and_give_no_commits() {
    for paths in [
        "app/package.json app/a.js",
        "app/Readme.md app/src/a.zig",
        "app/LICENSE app/tool.py",
    ] {
        let mut tab = fresh("");
        tab.add_tree(&tree(paths));
        assert_eq!((tab.status(), tab.notices().len()), ("0 of 0".into(), 1));
        assert!(
            tab.notices()[0]
                .starts_with("app: This looks like a project's files, but no .git folder")
        );
    }
}

#[test]
fn a_repository_inside_a_folder_of_lists_is_left_out_and_named() {
    let mut tab = fresh("");
    tab.add_tree(&tree(
        "job/README.txt job/.hidden job/work/.git/HEAD job/work/a.c",
    ));
    assert_eq!(tab.file_names(), ["job/README.txt"]);
    assert_eq!(
        tab.notices(),
        ["job/work: This is a repository, so it was left out. Drop it by itself to read it."]
    );
}

#[test]
fn a_folder_that_is_cancelled_while_it_is_looked_through_is_not_loaded_in_place_of_the_next() {
    let mut tab = fresh("");
    tab.act(FileAction::Scanning(1));
    tab.act(WorkerAction::Cancel);
    tab.act(FileAction::Scanning(2));
    tab.act(FileAction::Scanned(
        1,
        block_on(folders::sort(Chosen::all(&tree("job/changes.txt")))),
    ));
    assert_eq!(tab.status(), "0 of 0");
}
