use std::fs;

use proptest::{collection::vec, prelude::*};
use testing::seeded;

use super::*;

fn remove(repository: &Repository, paths: &[&str]) {
    paths
        .iter()
        .for_each(|path| fs::remove_file(repository.folder.path().join(path)).unwrap());
}

#[test]
fn hunks_have_gits_context_functions_and_line_ends() {
    let mut repository = Repository::empty("");
    let body = |numbers: &[u32]| -> Vec<u8> {
        numbers
            .iter()
            .flat_map(|it| format!("  step({it});\n").into_bytes())
            .collect()
    };
    let (first, second): (Vec<_>, Vec<_>) = ((0..30).collect(), (30..60).collect());
    let source = |first: &[u32], second: &[u32]| {
        [
            &b"int one()  \n{\n"[..],
            &body(first),
            b"}\n\n_two:\n",
            &body(second),
        ]
        .concat()
    };
    repository.commit(
        "Start",
        &[
            ("a.c", &source(&first, &second)),
            ("open", b"a\nb"),
            ("dos", b"a\r\nb\r\n"),
            ("empty", b""),
        ],
    );
    let without = |all: &[u32], gone: &[u32]| -> Vec<u32> {
        all.iter()
            .copied()
            .filter(|it| !gone.contains(it))
            .collect()
    };
    let edited = source(&without(&first, &[5, 12, 20]), &without(&second, &[45, 59]));
    repository.commit(
        "Edit",
        &[
            ("a.c", &edited),
            ("open", b"a\nb\n"),
            ("dos", b"a\r\nc\r\n"),
            ("empty", b"-- \n"),
        ],
    );
    repository.commit("Empty", &[("open", b""), ("dos", b"caf\xe9")]);
    remove(&repository, &["open", "dos"]);
    repository.commit("Remove", &[]);
    assert_as_git(&repository);
}

#[test]
fn binary_files_modes_links_and_submodules_are_shown_as_git_does() {
    let mut repository = Repository::empty("");
    repository.commit(
        "Start",
        &[
            ("logo.png", b"\x89PNG\0one"),
            ("run", b"echo\n"),
            ("link", b"run"),
            ("dir", b"file\n"),
        ],
    );
    remove(&repository, &["dir"]);
    repository.commit(
        "Change",
        &[
            ("logo.png", b"\x89PNG\0two"),
            ("dir/inner", b"other\n"),
            ("dir.txt", b"beside\n"),
        ],
    );
    let (link, [one, two]) = (
        repository.git("rev-parse HEAD:link"),
        [0, 1].map(|at| repository.hashes[at].clone()),
    );
    for entries in [
        format!(
            "--chmod=+x run --add --cacheinfo 120000,{},link --cacheinfo 160000,{one},vendor/lib",
            link.trim()
        ),
        format!("--cacheinfo 160000,{two},vendor/lib --force-remove logo.png"),
    ] {
        repository.git(&format!("update-index {entries}"));
        repository.commit_index("Index");
    }
    assert_as_git(&repository);
}

#[test]
fn a_late_nul_in_a_text_file_does_not_spoil_the_diff() {
    let mut repository = Repository::empty("");
    repository.commit("Start", &[("a", &lines(0..2000))]);
    repository.commit("Add", &[("a", &[&lines(0..2000)[..], b"a\0b\n"].concat())]);
    let question = Question::Changes(vec![repository.hashes[1].clone()], Detail::Diffs);
    let list = import::read_list(Opened::of(&repository).ask(question).text.as_bytes()).unwrap();
    assert_eq!(list.commits[0].size.unwrap().added, 1);
}

#[test]
fn unusual_paths_are_quoted_and_read_back() {
    let mut repository = Repository::empty("");
    let paths = ["a b.txt", "gap x", "say \"hi\"", "tab\there", "日本 語.md"];
    repository.commit("Start", &paths.map(|path| (path, path.as_bytes())));
    assert_as_git(&repository);
    for detail in [Detail::Paths, Detail::Diffs] {
        let text = Opened::of(&repository)
            .ask(Question::Changes(repository.hashes.clone(), detail))
            .text;
        assert_eq!(
            import::read_list(text.as_bytes()).unwrap().commits[0].paths,
            paths
        );
    }
}

#[test]
fn renames_are_paired_as_git_pairs_them() {
    let mut repository = Repository::empty("");
    let (same, kept_name, alike, unlike) = (
        lines(0..20),
        lines(100..120),
        lines(200..220),
        lines(300..320),
    );
    repository.commit(
        "Start",
        &[
            ("old/one", &same),
            ("old/two", &same),
            ("old/name.c", &kept_name),
            ("old/alike", &alike),
            ("old/unlike", &unlike),
        ],
    );
    remove(
        &repository,
        &[
            "old/one",
            "old/two",
            "old/name.c",
            "old/alike",
            "old/unlike",
        ],
    );
    repository.commit(
        "Move",
        &[
            ("new/two", &same),
            ("new/name.c", &lines(103..120)),
            ("new/nearer", &lines(101..120)),
            ("a", &lines(208..222)),
            ("b", &lines(312..330)),
        ],
    );
    assert_as_git(&repository);
    assert_eq!(
        Opened::of(&repository).changes(&repository.hashes[1], Detail::Paths),
        "R060\told/alike\ta\nA\tb\nR085\told/name.c\tnew/name.c\nA\tnew/nearer\nR100\told/two\tnew/two\nD\told/one\nD\told/unlike\n"
    );
}

#[test]
fn of_equally_alike_files_the_one_that_git_takes_is_renamed() {
    let mut repository = Repository::empty("");
    let texts =
        [0, 10, 0, 0, 11].map(|own| [lines(0..own.min(10)), lines(100 + own..110)].concat());
    let names = ["a", "b", "c", "d", "e"];
    let files: Vec<_> = names
        .into_iter()
        .zip(texts.iter().map(|it| &it[..]))
        .collect();
    repository.commit("Start", &files);
    remove(&repository, &names);
    repository.commit("Move", &[("new", &lines(0..11))]);
    assert_as_git(&repository);
    let paths = Opened::of(&repository).changes(&repository.hashes[1], Detail::Paths);
    assert!(paths.ends_with("\te\tnew\n"), "{paths}");
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Each commit has a few files of overlapping lines, under names that come and go.
    #[test]
    fn any_shuffle_of_files_has_gits_paths(commits in vec(vec((0..3_u8, 0..4_u8, 0..12_u32, 0..14_u32), 0..7), 6)) {
        let mut repository = Repository::empty("");
        for files in commits {
            repository.git("rm -rq --ignore-unmatch .");
            let file = |&(folder, name, start, count): &(u8, u8, u32, u32)| (format!("{folder}/{name}"), lines(start..start + count));
            let files: Vec<_> = files.iter().map(file).collect();
            repository.commit("Shuffle", &Vec::from_iter(files.iter().map(|(path, text)| (&path[..], &text[..]))));
        }
        let mut opened = Opened::of(&repository);
        for id in &repository.hashes {
            prop_assert_eq!(opened.changes(id, Detail::Paths), gits_changes(&repository, id, Detail::Paths));
        }
    }
}
