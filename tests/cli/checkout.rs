//! A small git repository, and the program run inside it.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

/// Three commits, tagged `v1` to `v3`, with a remote on GitHub.
pub struct Checkout(TempDir);

impl Checkout {
    pub fn new() -> Self {
        let checkout = Self(tempfile::tempdir().unwrap());
        checkout.git(&["init", "--quiet", "--initial-branch=main"]);
        checkout.git(&["remote", "add", "origin", "git@github.com:example/kiln.git"]);
        checkout.commit("v1", "Add a parser", "src/parse.c", "int parse;\n");
        checkout.commit(
            "v2",
            "[Docs] Describe the café\n\n\tIndented.",
            "docs/café.md",
            "Open\n",
        );
        checkout.commit("v3", "Fix the parser (#7)", "src/parse.c", "long parse;\n");
        checkout
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn commit(&self, tag: &str, message: &str, file: &str, text: &str) {
        self.write(file, text);
        self.git(&["add", "."]);
        self.git(&["commit", "--quiet", "--message", message]);
        self.git(&["tag", tag]);
    }

    pub fn git(&self, arguments: &[&str]) {
        let mut git = self.isolated(Command::new("git"));
        git.args([
            "-c",
            "user.name=A. Author",
            "-c",
            "user.email=a@example.org",
        ]);
        assert!(git.args(arguments).status().unwrap().success());
    }

    /// The program, with a stand-in for the built page.
    pub fn changeline(&self, arguments: &[&str]) -> Command {
        let mut command = self.isolated(crate::changeline());
        command.env("CHANGELINE_PAGE", testing::fixture("page"));
        command.args(arguments);
        command
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        crate::interface::outcome(self.changeline(arguments), "")
    }

    /// Keeps out the git settings of whoever runs the tests.
    fn isolated(&self, mut command: Command) -> Command {
        command.current_dir(self.path());
        command.env("GIT_CONFIG_GLOBAL", "/dev/null");
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("LC_ALL", "C");
        command
    }
}
