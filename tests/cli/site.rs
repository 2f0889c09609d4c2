//! The folder that `changeline site` writes.

use std::fs;

use crate::{checkout::Checkout, interface::outcome};

fn read(checkout: &Checkout, name: &str) -> Option<String> {
    fs::read_to_string(checkout.path().join(name)).ok()
}

#[test]
fn a_site_has_the_page_the_files_and_a_link_to_them() {
    let checkout = Checkout::new();
    checkout.write("builds/a & b.txt", "aaaa111 First\n");
    let arguments = ["site", "builds", "-q", "\"<b>\"", "--out", "public"];
    assert_eq!(checkout.run(&arguments), (0, "".into(), "".into()));
    let (_, listed, _) = checkout.run(&["list", "public/data", "-q", "file:\"a & b.txt\""]);
    assert_eq!(listed, "aaaa111  First\n");
    assert!(read(&checkout, "public/start.js").is_some());
    let link =
        r#"content="v=1&amp;q=%22%3Cb%3E%22&amp;src=data/1/commits.changeline&amp;end"></head>"#;
    let page = read(&checkout, "public/index.html").unwrap();
    assert!(page.contains(link), "{page}");
}

#[test]
fn writing_it_again_removes_the_old_data_and_nothing_else() {
    let checkout = Checkout::new();
    checkout.run(&["site", "v1", "v2", "--out", "public"]);
    checkout.write("public/data/1/mine.txt", "Mine");
    assert!(
        checkout
            .path()
            .join("public/data/2/commits.changeline")
            .exists()
    );
    let piped = checkout.changeline(&["site", "--out", "public"]);
    assert_eq!(outcome(piped, "aaaa111 Piped\n").0, 0);
    assert_eq!(read(&checkout, "public/data/1/mine.txt").unwrap(), "Mine");
    assert!(
        !checkout
            .path()
            .join("public/data/2/commits.changeline")
            .exists()
    );
    assert_eq!(
        checkout
            .run(&["list", "public/data/1/commits.changeline"])
            .1,
        "aaaa111  Piped\n"
    );
}

#[test]
fn nothing_is_written_over_another_site_or_with_a_file_missing() {
    let checkout = Checkout::new();
    checkout.write("home/index.html", "My home page");
    assert_eq!(checkout.run(&["site", "v1", "--out", "home"]).0, 2);
    assert_eq!(read(&checkout, "home/index.html").unwrap(), "My home page");
    assert_eq!(
        checkout.run(&["site", "v1", "absent", "--out", "public"]).0,
        2
    );
    assert!(!checkout.path().join("public").exists());
}

#[test]
fn a_file_that_list_refuses_is_never_published() {
    let checkout = Checkout::new();
    checkout.write("builds/changes.txt", "aaaa111 First\n");
    checkout.write(
        "builds/prod.env",
        "DB_HOST=db.example\nDB_USER=shop\nDB_PORT=5432\nDEBUG=false\n",
    );
    let (code, _, notices) = checkout.run(&["site", "builds", "--out", "public"]);
    assert_eq!((code, checkout.path().join("public").exists()), (2, false));
    assert!(notices.contains("prod.env"), "{notices}");
}

#[test]
fn diffs_are_published_only_on_request() {
    let checkout = Checkout::new();
    checkout.write(
        "make.log",
        "src/parse.c:1:6: error: conflicting types for 'parse'\n",
    );
    let finds_code = |options: &[&str]| {
        let arguments = ["site", "v1..v3", "--failure", "make.log", "--out", "public"];
        assert_eq!(checkout.run(&[&arguments, options].concat()).0, 0);
        checkout.run(&["list", "public/data", "-q", "added:long"]).0 == 0
    };
    assert_eq!([finds_code(&["--diffs"]), finds_code(&[])], [true, false]);
    let (code, _, notice) = checkout.run(&["site", "v3", "-q", "diff:long", "--out", "public"]);
    assert!(code == 2 && notice.contains("add --diffs"), "{notice}");
}

#[test]
fn a_run_that_fails_leaves_the_earlier_site_as_it_was() {
    let checkout = Checkout::new();
    checkout.run(&["site", "v1", "--out", "public"]);
    let site = || {
        [
            "index.html",
            "changeline-files.txt",
            "data/1/commits.changeline",
        ]
        .map(|name| fs::read(checkout.path().join("public").join(name)).unwrap())
    };
    let before = site();
    checkout.write("public/data/2", "In the way of a folder");
    assert_eq!(checkout.run(&["site", "v2", "v3", "--out", "public"]).0, 2);
    assert_eq!(site(), before);
    assert!(!checkout.path().join("public/.changeline-staging").exists());
}
