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
    assert_eq!(
        read(&checkout, "public/data/1/a & b.txt").unwrap(),
        "aaaa111 First\n"
    );
    assert!(read(&checkout, "public/start.js").is_some());
    let link =
        r#"content="v=1&amp;q=%22%3Cb%3E%22&amp;src=data/1/a%2520%2526%2520b.txt&amp;end"></head>"#;
    let page = read(&checkout, "public/index.html").unwrap();
    assert!(page.contains(link), "{page}");
}

#[test]
fn writing_it_again_removes_the_old_data_and_nothing_else() {
    let checkout = Checkout::new();
    checkout.run(&["site", "v1", "--out", "public"]);
    checkout.write("public/data/1/mine.txt", "Mine");
    assert!(read(&checkout, "public/data/1/v1.txt").is_some());
    let piped = checkout.changeline(&["site", "--out", "public"]);
    assert_eq!(outcome(piped, "aaaa111 Piped\n").0, 0);
    let files = ["v1.txt", "mine.txt", "standard input.txt"];
    assert_eq!(
        files.map(|name| read(&checkout, &format!("public/data/1/{name}"))),
        [None, Some("Mine".into()), Some("aaaa111 Piped\n".into())]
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
