//! `path:` globs, with git as the judge of what each one fits.

use std::{fs, process::Command};

use super::*;

const PATHS: [&str; 12] = [
    "a.c",
    "b.c",
    "C.c",
    "README.md",
    "docs/guide.md",
    "docs/api/a.md",
    "lib/docs/b.md",
    "lib/x86/Regs.td",
    "lib/a.c/inner.h",
    "pages/[id].js",
    "{a,b}.txt",
    "v1",
];

/// One commit for each path, with the path as its subject.
fn a_commit_for_each(paths: &[&str]) -> Engine {
    let commit = |(number, path): (usize, &&str)| {
        git_log(&[(&format!("a{number:x}"), 1, &format!("Edit {path}"))]) + path + "\n\n"
    };
    engine(&[(
        "log",
        &paths.iter().enumerate().map(commit).collect::<String>(),
    )])
}

fn found(engine: &mut Engine, filter: &str) -> String {
    subjects(engine, filter).join(" ").replace("Edit ", "")
}

#[test]
fn a_glob_fits_the_paths_that_git_would_ignore() {
    let repository = tempfile::tempdir().unwrap();
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(&repository)
            .env_remove("GIT_DIR")
            .env_remove("GIT_WORK_TREE");
        git.args(["-c", "core.ignoreCase=true", "-c", "core.excludesFile="]);
        let output = git.args(arguments).output().unwrap();
        Vec::from_iter(str::from_utf8(&output.stdout).unwrap().lines()).join(" ")
    };
    git(&["init"]);
    let engine = &mut a_commit_for_each(&PATHS);
    for (glob, expected) in [
        (
            "*.md",
            "README.md docs/guide.md docs/api/a.md lib/docs/b.md",
        ),
        ("/*.md", "README.md"),
        ("readme.*", "README.md"),
        ("[ab].c", "a.c b.c lib/a.c/inner.h"),
        ("[!ab].c", "C.c"),
        ("[b-d].?", "b.c C.c"),
        ("v[[:digit:]]", "v1"),
        ("?.c/", "lib/a.c/inner.h"),
        ("doc?", "docs/guide.md docs/api/a.md lib/docs/b.md"),
        ("docs/*.md", "docs/guide.md"),
        ("docs/*", "docs/guide.md docs/api/a.md"),
        ("docs/**", "docs/guide.md docs/api/a.md"),
        ("docs/**/*.md", "docs/guide.md docs/api/a.md"),
        ("docs/**.md", "docs/guide.md"),
        ("**/docs/*.md", "docs/guide.md lib/docs/b.md"),
        ("x86/*.td", ""),
        ("lib/*/regs.TD", "lib/x86/Regs.td"),
        (r"\[id\].*", "pages/[id].js"),
        ("{a,b}.*", "{a,b}.txt"),
        (r"\{a*", "{a,b}.txt"),
    ] {
        fs::write(repository.path().join(".gitignore"), glob).unwrap();
        assert_eq!(
            git(&[&["check-ignore"], &PATHS[..]].concat()),
            expected,
            "git, {glob}"
        );
        assert_eq!(found(engine, &format!("path:{glob}")), expected, "{glob}");
    }
}

#[test]
fn a_caret_ties_a_glob_to_the_top_and_quotes_make_it_text() {
    let engine = &mut a_commit_for_each(&PATHS);
    assert_eq!(found(engine, "path:^*.md"), "README.md");
    assert_eq!(found(engine, "path:[id].js"), "pages/[id].js");
    assert_eq!(found(engine, "path:^pages/[id]"), "pages/[id].js");
    assert_eq!(found(engine, "path:\"[id]\""), "pages/[id].js");
}

#[test]
fn a_glob_ignores_letter_case_outside_ascii_too() {
    let engine = &mut a_commit_for_each(&["src/Été.c", "src/ete.c"]);
    assert_eq!(found(engine, "path:éTÉ.*"), "src/Été.c");
}

#[test]
fn a_whole_path_finds_no_path_that_merely_holds_it() {
    let engine = &mut a_commit_for_each(&["main.c", "data/day=main.csv"]);
    assert_eq!(found(engine, "path:=main.c"), "main.c");
}

#[test]
fn a_bad_glob_is_an_error_that_says_what_is_wrong() {
    let engine = &mut a_commit_for_each(&PATHS);
    for (typed, why) in [
        ("a path:[ab", "unclosed character class; missing ']'"),
        ("a path:[z-a]", "invalid range; 'z' > 'a'"),
        (r"a path:*\", r"dangling '\'"),
    ] {
        let error = summary_of(engine, typed).error.unwrap();
        let hint = format!("In this glob: {why}. To search for the text itself, put it in quotes.");
        assert_eq!((error.span, error.hint), (2..typed.len(), hint));
    }
}

#[test]
fn a_glob_that_starts_with_no_top_folder_gets_a_hint() {
    let engine = &mut a_commit_for_each(&PATHS);
    let mut caveat = |text| summary_of(engine, text).caveat;
    assert_eq!(
        caveat("path:x86/*.td").unwrap(),
        "A glob with a slash starts at the top of the tree. For any depth, write path:**/x86/*.td."
    );
    for text in [
        "path:LIB/*.td",
        "path:*/x86/*.td",
        "path:^x86/*.td",
        "path:*.td",
    ] {
        assert_eq!(caveat(text), None, "{text}");
    }
}
