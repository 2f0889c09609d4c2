//! Git ranges in place of files.

use std::fs;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use crate::checkout::Checkout;

fn rows(checkout: &Checkout, range: &str, keys: &[&str]) -> Value {
    let (code, out, complaint) = checkout.run(&["list", "--format", "jsonl", range]);
    assert_eq!((code, &*complaint), (0, ""));
    let values = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        Value::from_iter(keys.iter().map(|key| row[key].clone()))
    };
    out.lines().map(values).collect()
}

#[test]
fn a_range_lists_its_commits_with_their_paths_and_the_remote() {
    let keys = ["message", "paths", "sources", "repository"];
    let remote = "https://github.com/example/kiln";
    assert_eq!(
        rows(&Checkout::new(), "v1..v3", &keys),
        json!([
            ["Fix the parser (#7)", ["src/parse.c"], ["v1..v3"], remote],
            [
                "[Docs] Describe the café\n\n\tIndented.",
                ["docs/café.md"],
                ["v1..v3"],
                remote
            ],
        ])
    );
}

#[test]
fn a_range_lists_its_merges_and_gives_every_commits_parents() {
    let checkout = Checkout::new();
    checkout.git(&["checkout", "--quiet", "-b", "topic", "v1"]);
    checkout.git(&["commit", "--quiet", "--allow-empty", "--message", "Aside"]);
    checkout.git(&["checkout", "--quiet", "main"]);
    checkout.git(&["merge", "--quiet", "--message", "Join", "topic"]);
    let id = |name: &str| rows(&checkout, &format!("{name}^!"), &["id"])[0][0].clone();
    assert_eq!(
        rows(&checkout, "v3..main", &["subject", "parents"]),
        json!([["Join", [id("v3"), id("topic")]], ["Aside", [id("v1")]]])
    );
    assert_eq!(rows(&checkout, "v3", &["parents"])[2], json!([[]]));
}

#[test]
fn one_revision_stands_for_its_history() {
    let checkout = Checkout::new();
    assert_eq!(
        rows(&checkout, "HEAD~2", &["subject"]),
        json!([["Add a parser"]])
    );
    assert_eq!(
        rows(&checkout, "main^!", &["subject"]),
        json!([["Fix the parser (#7)"]])
    );
}

#[test]
fn a_file_wins_over_a_range_of_the_same_name() {
    let checkout = Checkout::new();
    checkout.write("v1..v3", "aaaa111 From the file\n");
    assert_eq!(
        rows(&checkout, "v1..v3", &["subject"]),
        json!([["From the file"]])
    );
}

#[test]
fn a_range_never_reaches_git_as_an_option() {
    let checkout = Checkout::new();
    for option in ["--output=a..b", "--all"] {
        let (code, out, _) = checkout.run(&["list", "--", option]);
        assert_eq!((code, &*out), (2, ""));
    }
    assert!(!checkout.path().join("a..b").exists());
}

#[test]
fn an_empty_range_has_no_matches_and_a_wrong_one_is_an_error() {
    let checkout = Checkout::new();
    let empty = "changeline: v3..v1: This range has no commits.\n";
    assert_eq!(
        checkout.run(&["list", "v3..v1"]),
        (1, "".into(), empty.into())
    );
    let wrong =
        "changeline: v1..v9: It is neither a file nor a range of commits: bad revision 'v1..v9'.\n";
    assert_eq!(
        checkout.run(&["list", "v1..v9"]),
        (2, "".into(), wrong.into())
    );
    let (_, _, missing) = checkout.run(&["list", "../absent.txt"]);
    assert!(
        missing.contains("absent.txt: It can't be read"),
        "{missing}"
    );
}

#[test]
fn a_link_to_a_range_has_the_remote_but_not_its_password() {
    let checkout = Checkout::new();
    checkout.git(&["remote", "rename", "origin", "work"]);
    checkout.git(&[
        "remote",
        "set-url",
        "work",
        "https://me:secret@git.example.org/kiln.git",
    ]);
    let (_, link, _) = checkout.run(&["link", "v1..v3", "--base", "https://example.org/"]);
    assert!(
        link.contains("&repo=https://git.example.org/kiln&"),
        "{link}"
    );
}

#[test]
fn a_branch_has_the_remote_of_the_local_branch_that_it_tracks() {
    let checkout = Checkout::new();
    let git = |line: &str| checkout.git(&line.split(' ').collect::<Vec<_>>());
    let repository = || rows(&checkout, "v1", &["repository"])[0][0].clone();
    git("checkout --quiet --track -b topic main");
    assert_eq!(repository(), "https://github.com/example/kiln");
    git("remote add work ssh://git@code.example.org:2222/team/kiln.git");
    git("config branch.main.remote work");
    assert_eq!(repository(), "https://code.example.org/team/kiln");
    git("branch --quiet --set-upstream-to=topic main");
    assert_eq!(repository(), "https://github.com/example/kiln");
    git("remote set-url origin /srv/kiln");
    assert_eq!(repository(), "https://code.example.org/team/kiln");
}

#[test]
fn a_range_keeps_its_whole_name_in_a_site_and_in_a_link() {
    let checkout = Checkout::new();
    checkout.git(&["update-ref", "refs/remotes/origin/main", "v1"]);
    checkout.run(&["site", "origin/main", "--out", "public"]);
    assert_eq!(
        rows(&checkout, "public/data", &["sources"]),
        json!([[["origin/main"]]])
    );
    let (_, link, _) = checkout.run(&["link", "origin/main", "--base", "https://example.org/"]);
    let data = link
        .split(['&', '='])
        .skip_while(|key| *key != "data")
        .nth(1);
    let saved = BASE64_URL_SAFE_NO_PAD.decode(data.unwrap()).unwrap();
    assert_eq!(
        crate::list(&[saved]).values(&["sources"]),
        [json!([["origin/main"]])]
    );
}

#[test]
fn the_users_git_settings_change_nothing() {
    let checkout = Checkout::new();
    checkout.write("src/new.c", "a\n\nb\nc\nd\ne\n");
    checkout.git(&["mv", "docs/café.md", "docs/bar.md"]);
    checkout.git(&["add", "."]);
    checkout.git(&["commit", "--quiet", "--message", "Rename the café"]);
    checkout.write("src/new.c", "a\n\nb\nC\nd\ne\n");
    checkout.git(&["commit", "--quiet", "--all", "--message", "Shout"]);
    checkout.git(&["notes", "add", "--message", "A note"]);
    checkout.write(".git/order", "src/*\n");
    checkout.write(".git/user-attributes", "* -diff\n");
    let outputs = || {
        let mut site = checkout.changeline(&["site", "main", "--diffs", "--out", "../.git/site"]);
        site.current_dir(checkout.path().join("src"));
        assert!(site.output().unwrap().status.success());
        let saved = fs::File::open(checkout.path().join(".git/site/data/1/commits.changeline"));
        // It holds the fingerprint of git's whole output.
        let saved = std::io::read_to_string(flate2::read::GzDecoder::new(saved.unwrap()));
        let listing = checkout.run(&["list", "main", "--format", "jsonl"]);
        (saved.unwrap(), listing)
    };
    let by_default = outputs();
    assert!(by_default.0.contains(r"\n-c\n+C\n"), "{}", by_default.0);
    let order = checkout.path().join(".git/order");
    let attributes = checkout.path().join(".git/user-attributes");
    for (key, value) in [
        ("color.ui", "always"),
        ("core.abbrev", "5"),
        ("core.attributesFile", attributes.to_str().unwrap()),
        ("core.quotePath", "false"),
        ("diff.context", "0"),
        ("diff.external", "false"),
        ("diff.noprefix", "true"),
        ("diff.orderFile", order.to_str().unwrap()),
        ("diff.relative", "true"),
        ("diff.renames", "false"),
        ("diff.suppressBlankEmpty", "true"),
        ("format.pretty", "oneline"),
        ("i18n.logOutputEncoding", "ISO-8859-1"),
        ("log.abbrevCommit", "true"),
        ("log.date", "relative"),
        ("log.decorate", "full"),
        ("log.diffMerges", "first-parent"),
        ("log.excludeDecoration", "refs/tags/*"),
        ("log.follow", "true"),
        ("log.showRoot", "false"),
        ("log.showSignature", "true"),
    ] {
        checkout.git(&["config", key, value]);
    }
    assert_eq!(outputs(), by_default);
}

#[test]
fn a_link_for_a_search_of_diffs_holds_its_matches_and_no_filter() {
    let arguments = [
        "link",
        "v3",
        "-q",
        "added:long",
        "--base",
        "https://example.org/",
    ];
    let (code, link, notice) = Checkout::new().run(&arguments);
    assert!(
        code == 0 && link.contains("&data=") && !link.contains("&q="),
        "{link}"
    );
    assert!(
        notice.contains("the link holds just its matches"),
        "{notice}"
    );
}
