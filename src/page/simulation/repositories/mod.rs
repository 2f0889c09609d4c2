//! A dropped repository. The two that the tests drop are made here.

mod changes;
mod ranges;

use std::{fmt::Write, sync::LazyLock};

use protocol::{List as Facet, repository::Range};
use testing::Repository as Git;

use super::{browser::blob, *};

type Files = Vec<(String, Vec<u8>)>;

/// `main` has "Start", "Add the parser" (v1), "Fix the parser" and "Add the docs" (v2).
/// `stable` has v1, the fix under another title, and "Bump the version".
static SMALL: LazyLock<Files> = LazyLock::new(|| {
    let mut git = Git::empty("");
    git.git("remote add origin https://ci:hunter2@github.com/o/app.git");
    git.commit("Start", &[("README", b"app\n")]);
    git.commit("Add the parser", &[("src/parse.c", b"int parse(void);\n")]);
    git.git("tag v1");
    let fixed: [(_, &[u8]); 1] = [("src/parse.c", b"int parse(int depth);\n")];
    git.commit("Fix the parser", &fixed);
    git.commit("Add the docs", &[("docs/guide.md", b"Guide\n")]);
    git.git("tag -am v2 v2");
    git.git("checkout -qb stable v1");
    git.commit("Limit the depth", &fixed);
    git.commit("Bump the version", &[("VERSION", b"1.1\n")]);
    git.git("checkout -q main");
    git.files()
});

/// Too long for its diffs to be read unasked. Commit `c7` writes `line 7` to `d7/f`, and `c17` writes there next.
static LONG: LazyLock<Files> = LazyLock::new(|| long_history("[app] "));

fn long_history(tag: &str) -> Files {
    let (git, mut script) = (Git::empty(""), String::new());
    for at in 0..3000 {
        let (date, folder, body) = (1_600_000_000 + at, at % 10, "Words. ".repeat(40));
        _ = writeln!(
            script,
            "commit refs/heads/main\ncommitter A <a@example.org> {date} +0000"
        );
        _ = writeln!(
            script,
            "data <<END\n{tag}c{at}\n\n{body}\nEND\nM 644 inline d{folder}/f\ndata <<END\nline {at}\nEND"
        );
    }
    git.git_with_input("fast-import --quiet", script);
    git.git("tag v1 main~4");
    git.files()
}

impl Tab {
    fn drop_repository(&mut self, files: &Files) {
        self.add_tree(&Vec::from_iter(
            files
                .iter()
                .map(|(path, bytes)| (format!("app/{path}"), blob(bytes))),
        ));
    }

    fn choose_range(&mut self, range: &str, compares: bool) {
        let range = Range::of_source(&format!("app {range}"), "app").unwrap();
        self.act(RepositoryAction::Choose(Choice { range, compares }));
    }

    fn chosen_range(&self) -> Option<String> {
        Some(self.state.repository.choice(&self.state)?.range.to_string())
    }

    fn found(&mut self, query: &str) -> Vec<String> {
        self.filter(query);
        self.subjects()
    }

    fn caveat(&self) -> &str {
        self.state.summary.caveat.as_deref().unwrap_or_default()
    }

    fn folders(&self) -> usize {
        self.state.summary.lists[Facet::Paths as usize].distinct
    }
}

fn tab_on(files: &Files) -> Tab {
    let mut tab = fresh("");
    tab.drop_repository(files);
    tab
}
