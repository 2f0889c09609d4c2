//! The parents that are read from logs of random histories, checked against what git says they are.

use std::{
    collections::HashMap,
    fmt::Write as _,
    io::Write as _,
    path::Path,
    process::{Command, Stdio},
};

use proptest::prelude::*;

use super::*;

/// For each commit, how far back each of its parents is. It is a root if it has none.
type Shape = Vec<Vec<usize>>;

fn any_shape() -> impl Strategy<Value = Shape> {
    let distance = || prop_oneof![1..3_usize, 1..12_usize];
    let parents = |count| prop::collection::vec(distance(), count);
    let commit = prop_oneof![
        1 => parents(0..1),
        20 => parents(1..2),
        16 => parents(2..3),
        4 => parents(3..7),
    ];
    prop::collection::vec(commit, 20..70)
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> String {
    let mut child = Command::new("git")
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

struct History {
    folder: tempfile::TempDir,
    /// Each commit's parents and subject, by the first seven digits of its hash.
    truth: HashMap<String, (Vec<String>, String)>,
}

impl History {
    /// The commits are the branches `c0`, `c1` and so on. `main` merges all that have no child.
    fn new(shape: &Shape) -> Self {
        let mut lists: Vec<Vec<usize>> = Vec::new();
        for (at, distances) in shape.iter().enumerate() {
            let mut parents = Vec::new();
            for parent in distances.iter().filter_map(|&back| at.checked_sub(back)) {
                if !parents.contains(&parent) {
                    parents.push(parent);
                }
            }
            lists.push(parents);
        }
        let is_tip = |at: &usize| !lists.iter().flatten().any(|parent| parent == at);
        lists.push((0..shape.len()).filter(is_tip).collect());
        let mut script = String::new();
        for (at, parents) in lists.iter().enumerate() {
            let branch = match at == shape.len() {
                true => "main".to_owned(),
                false => format!("c{at}"),
            };
            let subject = match parents.len() {
                2.. => format!("Merge branch 'c{at}'"),
                _ => format!("Change the part numbered {at}"),
            };
            let (mark, seconds) = (at + 1, 1_600_000_000 + at * 1000);
            _ = writeln!(
                script,
                "commit refs/heads/{branch}\nmark :{mark}\n\
                 committer Ann Author <a@example.org> {seconds} +0000\ndata <<END\n{subject}\nEND"
            );
            for (nth, parent) in parents.iter().enumerate() {
                let word = if nth == 0 { "from" } else { "merge" };
                _ = writeln!(script, "{word} :{}", parent + 1);
            }
            _ = writeln!(script, "M 644 inline f{at}.c\ndata <<END\n| * {at}\nEND\n");
        }
        let folder = tempfile::tempdir().unwrap();
        git(folder.path(), &["init", "-q", "-b", "main"], "");
        git(folder.path(), &["fast-import", "--quiet"], &script);
        let facts = git(folder.path(), &["log", "--format=%h|%p|%s"], "");
        let fact = |line: &str| {
            let [id, parents, subject] = line.split('|').collect::<Vec<_>>()[..] else {
                panic!("{line}");
            };
            let parents = parents.split_whitespace().map(str::to_owned).collect();
            (id.to_owned(), (parents, subject.to_owned()))
        };
        let truth = facts.lines().map(fact).collect();
        Self { folder, truth }
    }

    /// Reads a log, and checks that it has just the parents that `shows` expects. That is given a
    /// commit's true parents, and whether all of them are listed. `_` in an option is a space.
    fn check(&self, options: &str, shows: fn(&[String], bool) -> bool) -> File {
        let words = options.split(' ').map(|word| word.replace('_', " "));
        let words: Vec<String> = ["log".to_owned()].into_iter().chain(words).collect();
        let arguments: Vec<&str> = words.iter().map(String::as_str).collect();
        let log = git(self.folder.path(), &arguments, "");
        let file = read(&log);
        let short = |id: &str| id[..7].to_owned();
        let ids = (file.commits.iter()).map(|commit| short(commit.id.as_deref().expect(&log)));
        let listed: Vec<String> = ids.collect();
        for (commit, id) in file.commits.iter().zip(&listed) {
            let (parents, subject) = &self.truth[id];
            let are_listed = parents.iter().all(|parent| listed.contains(parent));
            let found = (commit.all_parents())
                .map(|ids| ids.iter().map(|id| short(id)).collect::<Vec<_>>());
            let expected = Some(parents.clone()).filter(|ids| shows(ids, are_listed));
            assert_eq!(
                (found, commit.subject()),
                (expected, &**subject),
                "{id} in git log {options}\n{log}"
            );
        }
        file
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..testing::seeded(12) })]

    #[test]
    fn the_lines_of_a_graph_give_the_parents_that_are_listed(shape in any_shape()) {
        let history = History::new(&shape);
        for options in [
            "--oneline",
            "--oneline --date-order",
            "--oneline --date-order -n 15",
            "--oneline --decorate --color=always --stat",
            "--oneline --date-order -p",
            "--format=%h_-%d_%s_(%as)_<%an> --date-order",
        ] {
            let options = format!("--graph {options}");
            history.check(&options, |parents, are_listed| are_listed && !parents.is_empty());
        }
        // The line `Merge:` names a merge's parents, whether or not they are listed.
        for options in ["--date-order", "--format=short c9..main", "-p --date-order c12..main"] {
            let options = format!("--graph {options}");
            history.check(&options, |parents, are_listed| match parents.len() {
                0 => false,
                1 => are_listed,
                _ => true,
            });
        }
    }

    #[test]
    fn a_log_that_names_parents_gives_them_all(shape in any_shape()) {
        let history = History::new(&shape);
        for options in [
            "--parents",
            "--parents --format=fuller --decorate --source --abbrev-commit",
            "--parents --graph --boundary c9..main",
            "--parents --left-right c19...main",
            "--parents -m --stat",
            "--parents --first-parent",
            "--parents --oneline",
            "--parents --oneline --decorate --graph",
            "--parents --oneline --boundary c9..main",
            "--parents --oneline --first-parent -m --name-only",
            "--parents --oneline -m --name-only",
            "--parents --oneline -n 1",
            "--parents --format=oneline --merges",
            "--format=raw --children",
            "--format=%h_%p_%s",
            "--format=%h%d_%p_%s",
            "--format=%H_%P_%ct_%s",
            "--format=%H|%P|%an|%aI|%s",
            "--format=%H%x09%T%x09%an%x09%s%x09%P",
            "--format=%h_[%p]_%s_(%an)",
            "--format=%h_%as_%p_%s --graph",
            "--format=%h_%s_(%p)",
        ] {
            history.check(options, |_, _| true);
        }
        for options in ["--parents", "--parents --oneline", "--format=%h,%p,%s"] {
            let file = history.check(&format!("{options} --reverse --topo-order"), |_, _| true);
            prop_assert_eq!(file.direction, Direction::OldestFirst);
        }
    }

    #[test]
    fn children_are_not_taken_for_parents(shape in any_shape()) {
        let history = History::new(&shape);
        for order in ["--date-order", "--reverse"] {
            history.check(&format!("--children {order}"), |parents, _| parents.len() > 1);
            history.check(&format!("--children --oneline {order}"), |_, _| false);
        }
    }
}
