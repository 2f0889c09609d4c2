//! Adding release notes to a changelog's text.

use super::*;
use crate::{Addition, Outcome};

const SECTION: &str = "## v1.1.0\n\n### Fixes\n\n- trim names (bbb2222)\n";

fn added_to(changelog: &str, log: &str) -> Addition {
    engine(&[("log", log)]).add_to_changelog(changelog).unwrap()
}

fn with_release(changelog: &str) -> String {
    added_to(changelog, "bbb2222 (tag: v1.1.0) fix: trim names\n").text
}

#[test]
fn a_release_goes_below_the_introduction_and_all_that_is_later() {
    for (above, below) in [
        ("", "## 1.0.0\n\nOld.\n"),
        (
            "# Changelog\n\nAll changes.\n\n",
            "## [1.0.0] - 2020-01-01\n",
        ),
        ("# Changes in Kiln 2.0\n\n", "## 1.0\n"),
        (
            "---\ntitle: 1.1.0\n---\n\n# Log\n\n## About\n\nUs.\n\n",
            "## 1.0\n",
        ),
        ("# Log\n\n```\n## 1.1.0\n```\n\n", "## Older changes\n"),
        (
            "# Log\n\n## [Unreleased]\n\n### Python 3.12\n\n- Mine\n\n",
            "## 1.0\n",
        ),
        (
            "# Log\n\n## 1.10.0\n\n### Upgrading from 1.1.0\n\n",
            "## 1.1.0-rc.1\n",
        ),
        (
            "# Log\n\n## 2.0.0 (replaces 1.1.0)\n\n",
            "[2.0.0]: https://example.org\n",
        ),
        (
            "History\n=======\n\n",
            "Version 1.0\n-----------\n\nReleased 2020-01-01\n",
        ),
        ("# Log\n\n", "**1.0.0** (May 3, 2020)\n- Old\n"),
        ("# Log\n\n", "## 2020-01-01\n"),
    ] {
        assert_eq!(
            with_release(&format!("{above}{below}")),
            format!("{above}{SECTION}\n{below}")
        );
    }
    assert_eq!(
        with_release("# Log\n\nIntro."),
        format!("# Log\n\nIntro.\n\n{SECTION}")
    );
}

#[test]
fn a_release_is_known_however_its_heading_is_spelt() {
    for heading in [
        "## v1.1.0",
        "## 1.1",
        "# V1.1.0 (2024-05-01)",
        "## [1.1.0](https://example.org/compare/v1.0.0...v1.1.0) - 2024-05-01",
        "## [1.1.0] - 2024-05-01\n\n[1.1.0]: https://example.org",
        "### Version 1.1.0: Spring",
        "## 2024-05-01, release `1.1.0`",
        "## <small>1.1.0 (2024-05-01)</small>",
        "## Kiln 1.1.0 🎉",
        "## kiln@1.1.0",
        "## 1\\.1\\.0",
        "1.1.0\n-----",
        "**v1.1.0**",
        "## 1.2.0\n\n### 1.1.0",
    ] {
        let changelog = format!("# Changelog\n\n{heading}\n\n- Mine\n");
        assert_eq!(with_release(&changelog), changelog);
    }
    for (tag, heading) in [
        ("spring", "## Spring (2024)"),
        ("v3", "## Version 3"),
        ("kiln@2.0.0-rc.1", "## 2.0.0rc1"),
    ] {
        let addition = added_to(heading, &format!("bbb2222 (tag: {tag}) fix: trim names\n"));
        assert_eq!(
            addition.outcomes,
            [Outcome::AlreadyThere { tag: tag.into() }]
        );
    }
}

#[test]
fn the_notes_take_the_changelogs_line_ends_and_level_of_headings() {
    assert_eq!(
        with_release("\u{feff}# 1.0\r\n\r\nOld.\r\n"),
        "\u{feff}# v1.1.0\r\n\r\n## Fixes\r\n\r\n- trim names (bbb2222)\r\n\r\n# 1.0\r\n\r\nOld.\r\n"
    );
}

#[test]
fn unreleased_items_join_what_people_wrote_and_later_move_to_their_release() {
    let written =
        "# Log\n\n## [Unreleased]\n\nRead this first.\n\n### Fixes\n\n- Mine, see #5\n\n## 1.0\n";
    let early =
        "ccc3333 fix: keep the cart (#5)\nbbb2222 fix: trim names\naaa1111 feat: add a menu\n";
    let first = added_to(written, early).text;
    assert_eq!(
        first,
        "# Log\n\n## [Unreleased]\n\nRead this first.\n\n### Fixes\n\n- Mine, see #5\n- trim names (bbb2222)\n\n\
         ### Features\n\n- add a menu (aaa1111)\n\n## 1.0\n"
    );
    let again = added_to(&first, early);
    assert_eq!(
        (&again.text, again.outcomes),
        (&first, vec![Outcome::Unreleased { added: 0 }])
    );

    let edited = first.replace("trim names", "trim long names");
    let later = format!("eee5555 fix: free it\nddd4444 (tag: v1.1) release: v1.1\n{early}");
    assert_eq!(
        added_to(&edited, &later).text,
        "# Log\n\n## [Unreleased]\n\nRead this first.\n\n### Fixes\n\n- Mine, see #5\n- trim long names (bbb2222)\n\
         - free it (eee5555)\n\n## v1.1\n\n### Features\n\n- add a menu (aaa1111)\n\n### Fixes\n\n\
         - trim names (bbb2222)\n- keep the cart (\\#5)\n\n_Not listed separately: 1 release commit._\n\n## 1.0\n"
    );
}

#[test]
fn untagged_notes_get_a_section_of_their_own_that_a_release_empties() {
    let log = "bbb2222 fix: trim names\n";
    let first = added_to("", log).text;
    assert_eq!(
        first,
        "# Changelog\n\n## Unreleased\n\n### Fixes\n\n- trim names (bbb2222)\n"
    );
    assert_eq!(
        with_release(&first),
        format!("# Changelog\n\n## Unreleased\n\n{SECTION}")
    );
    let renamed = first.replace("Unreleased", "1.1.0");
    assert_eq!(added_to(&renamed, log).text, renamed);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_line_is_lost_and_a_second_run_changes_nothing(
        lines in vec(prop::sample::select(vec![
            "# Log", "## Unreleased", "## 1.0", "### 2.0", "### Fixes", "#### é", "", " ", "- Mine", "  - Deep",
            "1. One", "Text", "---", "> Quote", "    code", "[1.0]: https://example.org", "<!-- note -->",
        ]), 0..10),
        line_end in prop::sample::select(vec!["\n", "\r\n"]),
    ) {
        let log = "ccc3333 fix: free it\nbbb2222 (tag: v1.1.0) fix: trim names\n";
        let first = added_to(&lines.join(line_end), log).text;
        let mut kept = first.lines();
        for line in lines.iter().filter(|line| !line.trim().is_empty()) {
            prop_assert!(kept.any(|kept| kept == *line), "{line} in {first}");
        }
        prop_assert_eq!(first.matches("- free it").count() + first.matches("- trim names").count(), 2);
        prop_assert_eq!(added_to(&first, log).text, first);
    }
}
