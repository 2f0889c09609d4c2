//! `--format notes`, and the options that shape them.

use std::{fs, path::Path};

use crate::{checkout::Checkout, interface::run};

const LOG: &str =
    "bbb2222 Merge branch 'main' into topic\naaa1111 SHOP-25 fix(cart): keep the coupon (#7)\n";

#[test]
fn notes_link_a_teams_tickets_and_list_what_is_included() {
    let pattern = "SHOP-{n}=https://example.org/SHOP-{n}";
    let (code, notes, _) = run(
        &[
            "list",
            "--format",
            "notes",
            "--link",
            pattern,
            "--include",
            "merges",
        ],
        LOG,
    );
    assert_eq!(code, 0);
    assert_eq!(
        notes,
        "## Fixes\n\n- **cart:** keep the coupon ([SHOP-25](https://example.org/SHOP-25), \\#7)\n\n\
         ## Merges\n\n- Merge branch 'main' into topic (bbb2222)\n"
    );
}

#[test]
fn a_link_pattern_that_leads_to_no_web_page_is_an_error() {
    let (code, _, complaint) = run(&["list", "--link", "T{n}=javascript:alert({n})"], LOG);
    assert_eq!(code, 2);
    assert!(complaint.contains("Give a web address"), "{complaint}");
}

#[test]
fn a_release_is_named_by_its_own_tag_and_not_by_one_that_moves() {
    for tags in ["v4, tag: v4.0.0", "v4.0.0, tag: v4"] {
        let log = format!("bbb2222 (tag: {tags}) fix: trim names\n");
        let (_, notes, _) = run(&["list", "--format", "notes"], &log);
        assert!(notes.starts_with("## v4.0.0\n"), "{notes}");
    }
}

const TAGGED: &str = "bbb2222 (tag: v1.1) fix: trim names\n";
const SECTION: &str = "## v1.1\n\n### Fixes\n\n- trim names (bbb2222)\n";

fn prepend(path: &Path, more: &[&str]) -> (i32, String) {
    let arguments = [&["list", "--prepend", path.to_str().unwrap()], more].concat();
    let (code, out, said) = run(&arguments, TAGGED);
    assert_eq!(out, "");
    (code, said)
}

#[test]
fn prepending_creates_a_changelog_and_adds_a_release_only_once() {
    let checkout = Checkout::new();
    let arguments = ["list", "v2..v3", "--prepend", "CHANGELOG.md"];
    let read = || fs::read_to_string(checkout.path().join("CHANGELOG.md")).unwrap();
    let (code, _, said) = checkout.run(&arguments);
    assert_eq!(
        (code, &*said),
        (0, "changeline: CHANGELOG.md now has v3.\n")
    );
    let first = read();
    assert!(first.starts_with("# Changelog\n\n## v3 ("), "{first}");
    let (code, _, said) = checkout.run(&arguments);
    assert_eq!(
        (code, &*said),
        (
            0,
            "changeline: CHANGELOG.md already has v3, so it was not added again.\n"
        )
    );
    assert_eq!(read(), first);
}

#[test]
fn a_changelog_is_untouched_after_an_error_or_with_no_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("CHANGELOG.md");
    for (bytes, more, expected, reason) in [
        (
            &b"# Log\n"[..],
            &["-", "absent.log"][..],
            2,
            "couldn't be read",
        ),
        (b"# Log\n", &["--format", "csv"], 2, "no other --format"),
        (b"# Log\n", &["-q", "zebra"], 1, ""),
        (b"# Caf\xe9\n", &[], 2, "not UTF-8"),
        (b"#\0 \0L\0", &[], 2, "not UTF-8"),
        (b"# Log\n\n```\nopen\n", &[], 2, "never closed"),
    ] {
        fs::write(&path, bytes).unwrap();
        let (code, said) = prepend(&path, more);
        assert!(code == expected && said.contains(reason), "{code} {said}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    assert!(prepend(folder.path(), &[]).1.contains("not a regular file"));
}

#[cfg(unix)]
#[test]
fn a_changelog_keeps_its_permissions_and_the_link_that_leads_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, file] = ["CHANGELOG.md", "docs/log.md"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("docs")).unwrap();
    symlink("docs/log.md", &link).unwrap();
    assert_eq!(prepend(&link, &["--format", "notes"]).0, 0);
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        format!("# Changelog\n\n{SECTION}")
    );

    for (mode, expected, text) in [
        (0o664, 0, format!("# Log\n\n{SECTION}")),
        (0o444, 2, "# Log\n".into()),
    ] {
        fs::write(&file, "# Log\n").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        assert_eq!(prepend(&link, &[]).0, expected);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            mode
        );
        assert!(link.is_symlink());
    }
}
