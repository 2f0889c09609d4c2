//! A real repository, in which one commit of `main` and one of `topic` break the build.

use std::path::PathBuf;

use tempfile::TempDir;

use crate::stand_in::StandIn;

pub const CULPRIT: &str = "Count the tokens";
pub const CULPRIT_OF_TOPIC: &str = "Count the tokens early";
pub const NEW_FAILURE: &str = "parser.c:1:9: error: use of undeclared identifier 'token_count'\n";
pub const OLD_FAILURE: &str = "legacy.c:3:1: error: unknown type name 'old_size'\n";
pub const NO_FAILURE: &str = "make: Nothing to be done for 'check'.\n";

/// The tags name the commits of `main`, oldest first. `topic` leaves it at `old`, and is merged into `good` as `merge`.
/// Its first commit is also merged six commits `later`, as `merged`.
const HISTORY: &str = r#"
git init -q
add() { echo "$3" > "$2"; git add "$2"; git commit -qm "$4"; git tag "$1"; }
add first   main.c   'int main();'           'Start'
add older   README   'Hello'                 'Write a README'
add old     LICENSE  'Free'                  'Add a licence'
add good    Makefile 'check:'                'Add a Makefile'
add before  OPTIONS  '-v'                    'Describe the options'
add culprit parser.c 'int n = token_count;'  'Count the tokens'
add red     net.c    'void close_all();'     'Close the sockets'
add redder  README   'Hello there'           'Tidy the README'
add fixed   parser.c 'int n = 0;'            'Start the count at zero'
git switch -qc topic old
add early   parser.c 'long n = token_count;' 'Count the tokens early'
add pushed  NOTES    'To do'                 'Take notes'
add again   NOTES    'Done'                  'Finish the notes'
git switch -q --detach good
git merge -q --no-edit pushed
git tag merge
git switch -q --detach good
for n in 1 2 3 4 5 6; do git commit -q --allow-empty -m "Wait $n"; done
git tag later
git merge -q --no-edit early
git tag merged
"#;

pub struct Project {
    pub server: StandIn,
    folder: TempDir,
}

pub struct Commit {
    pub hash: String,
    pub parents: Vec<String>,
    pub subject: String,
}

impl Project {
    pub fn new() -> Self {
        let (server, folder) = (StandIn::start(), tempfile::tempdir().unwrap());
        server.sh(
            &format!("set -e; mkdir origin; cd origin\n{HISTORY}"),
            &folder,
        );
        Self { server, folder }
    }

    pub fn origin(&self) -> PathBuf {
        self.folder.path().join("origin")
    }

    pub fn git(&self, arguments: &str) -> String {
        let printed = self.server.sh(&format!("git {arguments}"), self.origin());
        printed.trim_end().into()
    }

    pub fn hash(&self, name: &str) -> String {
        self.git(&format!("rev-parse {name}"))
    }

    /// Oldest first.
    pub fn commits(&self, range: &str) -> Vec<Commit> {
        let commit = |line: &str| {
            let (hashes, subject) = line.split_once('\t').unwrap();
            let mut hashes = hashes.split_whitespace().map(String::from);
            Commit {
                hash: hashes.next().unwrap(),
                parents: hashes.collect(),
                subject: subject.into(),
            }
        };
        let log = self.git(&format!("log --reverse --format='%H %P%x09%s' {range}"));
        log.lines().map(commit).collect()
    }

    pub fn empty_folder(&self) -> PathBuf {
        tempfile::tempdir_in(&self.folder).unwrap().keep()
    }

    /// A clone of one commit, as CI services make it.
    pub fn shallow_clone(&self, name: &str) -> PathBuf {
        let (clone, origin) = (self.empty_folder(), self.origin());
        let script = format!(
            "git init -q && git remote add origin 'file://{}' && git fetch -q --no-tags --depth=1 origin {} && git checkout -q FETCH_HEAD",
            origin.display(),
            self.hash(name)
        );
        self.server.sh(&script, &clone);
        clone
    }
}
