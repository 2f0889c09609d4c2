//! Which changes are breaking, and which only update a dependency.

use model::fold;

use super::subjects::read;
use crate::message::{breaking_notes, is_bots_bump};

#[test]
fn a_change_is_breaking_if_it_says_so_and_not_if_it_denies_it() {
    let is_breaking = |message: &str| {
        read(message.lines().next().unwrap()).breaking
            || crate::message::body_says_breaking(&fold(message))
    };
    for message in [
        "feat!: drop",
        "fix(css)!: drop",
        "[BREAKING] Drop",
        "💥 Drop",
        "Drop\n\nBREAKING CHANGE: gone",
        "Drop\n\nBREAKING-CHANGE: gone",
        "Drop\n\n## Breaking changes\n\nGone",
        "Drop\n\nThis is a breaking change.",
    ] {
        assert!(is_breaking(message), "{message}");
    }
    for message in [
        "Fix line breaking",
        "Revert \"feat!: drop\"",
        "Add\n\nBreaking change: none",
        "Add\n\nThis is not a breaking change.",
        "Add\n\n- [ ] Breaking change",
    ] {
        assert!(!is_breaking(message), "{message}");
    }
}

#[test]
fn each_breaking_footer_is_a_note_of_its_own() {
    let message = "feat: rework\n\nBREAKING CHANGE: one\nwraps.\nBREAKING-CHANGE: two.\n\nBREAKING CHANGES:\n\n- three";
    assert_eq!(breaking_notes(message), ["one\nwraps.", "two.", "- three"]);
}

#[test]
fn a_bots_commit_is_a_bump_only_if_it_updates_a_dependency() {
    let by_bot = |subject| is_bots_bump(subject, Some("helper[bot]"));
    for subject in [
        "fix(deps): update all non-major dependencies",
        "Update actions/cache action to v4",
        "[pre-commit.ci] pre-commit autoupdate",
        "Lock file maintenance",
        "[1.x] Bump zlib from 1.2 to 1.3",
    ] {
        assert!(by_bot(subject), "{subject}");
    }
    for subject in [
        "feat: update the API to v2",
        "feat(deps): add a resolver",
        "fix: update the cache when a file is renamed",
        "Sync the clock before a retry",
    ] {
        assert!(!by_bot(subject), "{subject}");
    }
}
