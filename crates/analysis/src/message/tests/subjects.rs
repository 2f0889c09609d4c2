//! Tags, markup, actions and NFC.

use model::fold;

use crate::message::{Action, Subject, is_nfc};

pub fn read(text: &str) -> Subject {
    let mut subject = Subject::default();
    subject.read("[old] Revert what an earlier call left behind");
    subject.read(text);
    subject
}

pub fn tags(text: &str) -> Vec<&str> {
    read(text).tags.into_iter().map(|tag| &text[tag]).collect()
}

fn shown(text: &str) -> String {
    let mut shown = text.to_owned();
    read(text)
        .markup
        .into_iter()
        .rev()
        .for_each(|markup| shown.replace_range(markup, ""));
    shown
}

#[track_caller]
fn assert_actions(action: Option<Action>, subjects: &[&str]) {
    for subject in subjects {
        assert_eq!(read(subject).action, action, "{subject}");
    }
}

#[track_caller]
fn assert_nfc(holds: bool, messages: &[&str]) {
    for message in messages {
        assert_eq!(is_nfc(&fold(message)), holds, "{message}");
    }
}

#[test]
fn a_name_in_brackets_or_before_a_colon_is_one_tag() {
    assert_eq!(tags("CodeGen: Fix null dereference"), ["CodeGen"]);
    assert_eq!(tags("[clang-format] Wrap"), ["clang-format"]);
    assert_eq!(tags("clang-format: Wrap"), ["clang-format"]);
    assert_eq!(tags("[libc++] Add span"), ["libc++"]);
    assert_eq!(tags("[I/O] Flush"), ["I/O"]);
    assert_eq!(tags("[3.9] Backport"), ["3.9"]);
    assert_eq!(tags("文档: 更新"), ["文档"]);
}

#[test]
fn groups_lists_paths_and_scopes_give_a_tag_for_each_part() {
    assert_eq!(tags("[X86][SSE] Fold"), ["X86", "SSE"]);
    assert_eq!(tags("[LLD] [COFF] Omit"), ["LLD", "COFF"]);
    assert_eq!(tags("[ARM, AArch64] Add"), ["ARM", "AArch64"]);
    assert_eq!(tags("[mlir/Linalg] Add"), ["mlir", "Linalg"]);
    assert_eq!(tags("fix(css)!: drop"), ["fix", "css"]);
    assert_eq!(tags("builtin/log: free"), ["builtin", "log"]);
    assert_eq!(tags("sequencer, stash: fix"), ["sequencer", "stash"]);
    assert_eq!(tags("net: ipv4: fix"), ["net", "ipv4"]);
}

#[test]
fn a_short_phrase_before_a_colon_is_a_tag_unless_it_starts_a_sentence() {
    assert_eq!(tags("MS ABI: Emit thunks"), ["MS ABI"]);
    assert_eq!(tags("rebase -i: fix"), ["rebase"]);
    for subject in [
        "Fix typo: teh",
        "Follow-up for r215436: use size_t",
        "One more thing: tests",
        "Note: it is slow",
    ] {
        assert_eq!(tags(subject), [""; 0], "{subject}");
    }
}

#[test]
fn code_counters_and_references_are_not_tags() {
    let subjects = [
        "[[nodiscard]] on empty()",
        "a[i] is checked",
        "a[i]: checked",
        "[PATCH 2/5] Add",
        "[1/3] Add",
        "std::vector grows",
        "std::vector: grow",
        "free_all(): check",
        "PR17290: Use false",
        "[#123] Fix",
        "https://a.org is down",
        "[text](url) is a link",
        "[] is empty",
    ];
    for subject in subjects {
        assert_eq!(tags(subject), [""; 0], "{subject}");
        assert_eq!(shown(subject), subject);
    }
}

#[test]
fn a_name_before_a_colon_is_not_a_tag_once_tags_were_given() {
    assert_eq!(tags("[X86] combineShuffle: fold"), ["X86"]);
    assert_eq!(shown("[X86] combineShuffle: fold"), "combineShuffle: fold");
    assert_eq!(tags("fix(css): import: resolve"), ["fix", "css"]);
    assert_eq!(tags("[PATCH v2 1/3] net: fix"), ["net"]);
}

#[test]
fn tags_that_differ_only_in_case_count_once() {
    assert_eq!(tags("[ASan][asan][Ärm][äRM] Fix"), ["ASan", "Ärm"]);
}

#[test]
fn tags_beyond_the_eighth_stay_in_the_subject() {
    let subject = "[a][b][c][d][e][f][g][h][i] Fix";
    assert_eq!(tags(subject), ["a", "b", "c", "d", "e", "f", "g", "h"]);
    assert_eq!(shown(subject), "[i] Fix");
}

#[test]
fn a_row_leaves_out_only_what_chips_and_badges_show() {
    assert_eq!(shown("[X86][NFC] [SSE] Fold"), "Fold");
    assert_eq!(shown("[ELF] - Align"), "Align");
    assert_eq!(shown("Revert \"[NFC] CodeGen: Tidy\""), "Revert \"Tidy\"");
    assert_eq!(shown("[PATCH 2/5] [X86] Fold"), "[PATCH 2/5] Fold");
    for whole in [
        "fix!: drop",
        "fix(css)!: drop",
        "rebase -i: fix",
        "nfc/core: fix",
        "[X86, PR123] Fold",
        "[X86]",
        "Revert \"[X86]\"",
    ] {
        assert_eq!(shown(whole), whole);
    }
}

#[test]
fn a_revert_inherits_the_tags_that_it_quotes() {
    assert_eq!(
        tags("Revert \"[AMDGPU][OpenMP] Emit\""),
        ["AMDGPU", "OpenMP"]
    );
    assert_eq!(
        tags("[ELF] Revert r311310 - \"[COFF] Fill\""),
        ["ELF", "COFF"]
    );
    assert_eq!(tags("Reland [VFS] Ignore links"), ["VFS"]);
    assert_eq!(tags("revert: fix(logger): truncate"), ["fix", "logger"]);
    assert_eq!(tags("Revert \"Revert \"MS ABI: Emit\"\""), ["MS ABI"]);
    assert_eq!(tags("Revert accidental change: it broke"), [""; 0]);
}

#[test]
fn reverts_have_many_spellings() {
    assert_actions(
        Some(Action::Revert),
        &[
            "Revert \"Add\"",
            "Revert r123456",
            "[asan] Revert r221882.",
            "Back out the cache",
            "Reverting 178663",
            "fix: revert #7463",
            "revert: use chokidar",
            "revert(css): drop",
            "[Revert] Add",
            "Partially revert #1688",
            "This reverts commit r206934.",
            "Roll back r249726",
        ],
    );
}

#[test]
fn relands_have_many_spellings() {
    assert_actions(
        Some(Action::Reland),
        &[
            "Reland \"Add\"",
            "Re-land r234532",
            "Reapply [VFS] Ignore",
            "Recommit: Stop",
            "Resubmit r303861.",
            "[X86][Reland] Fold",
            "Reapply Reverted PR #488",
        ],
    );
}

#[test]
fn an_even_nest_of_reverts_is_a_reland() {
    let nested = |depth| format!("{}Add{}", "Revert \"".repeat(depth), "\"".repeat(depth));
    assert_actions(
        Some(Action::Revert),
        &[
            &nested(3),
            &nested(10_001),
            "Revert \"Reland \"Add\"\"",
            "Reapply \"Revert \"Add\"\"",
        ],
    );
    assert_actions(
        Some(Action::Reland),
        &[&nested(2), &nested(4), "Revert \"[X86] Revert r123456\""],
    );
}

#[test]
fn a_word_that_only_looks_like_revert_is_no_action() {
    assert_actions(
        None,
        &[
            "builtin/revert: fix a leak",
            "revert.c: free",
            "revert-me: disable",
            "Revertible traits",
            "Document revert",
            "Rollback failed writes",
            "Undo stack grows",
            "Back off on errors",
            "Recommend a flag",
        ],
    );
}

#[test]
fn merges_are_what_git_and_forges_write() {
    let merges = [
        "Merge pull request #12 from a/b",
        "Merge branch 'main' into x",
        "Merge remote-tracking branch 'origin/x'",
        "Merge tag 'v1' of git://a.org/b",
        "Merge \"Fix it\" into main",
        "Merged in x (pull request #3)",
        "Merge abc1234 into def5678",
    ];
    for subject in merges {
        assert!(read(subject).merge, "{subject}");
    }
    for subject in [
        "Merge two loops",
        "Merge branch weights",
        "merge: fix a leak",
        "Merge \"a\" and \"b\"",
        "Merge a into b",
    ] {
        assert!(!read(subject).merge, "{subject}");
    }
}

#[test]
fn nfc_is_a_flag_in_any_spelling_and_never_a_tag() {
    assert_nfc(
        true,
        &[
            "[NFC] Tidy",
            "Tidy. NFC",
            "Tidy (NFC)",
            "Tidy. NFCI.",
            "NFC: Tidy",
            "Tidy, nfc (#12)",
            "[X86/NFC] Tidy",
            "[NFC] Tag the types",
            "[X86] NFC cleanup",
            "Tidy. No functional change.",
            "Tidy (no change in functionality)",
            "Revert \"[NFC] Tidy\"",
        ],
    );
    assert_eq!(tags("[NFC,FIRRTL][NFCI] Tidy"), ["FIRRTL"]);
    assert_eq!(tags("NFC: Tidy"), [""; 0]);
    assert_eq!(tags("[mostly NFC] Tidy"), [""; 0]);
}

#[test]
fn a_plain_statement_in_the_body_is_nfc() {
    assert_nfc(
        true,
        &[
            "Tidy\n\nNFC.",
            "Tidy\n\nNo functional change intended.",
            "Tidy\n\nIt was dead. No\nfunctionality change.",
            "Tidy\n\nThis should be NFC.",
            "Tidy\n\nThis does not introduce any functional changes.",
            "Tidy\n\nNFC\n\nFor more, see the list.",
        ],
    );
}

#[test]
fn a_denial_a_hedge_or_another_meaning_is_not_nfc() {
    assert_nfc(
        false,
        &[
            "Fix\n\nThis is not NFC.",
            "Fix\n\nThis isn't quite\nNFC.",
            "Fix the NFC driver",
            "Normalize paths to NFC",
            "Bump tsconfck",
            "Move drivers/nfc/core.c",
            "Split a helper, almost NFC",
            "Fix\n\nNo functional change except on ARM.",
            "Fix\n\nNo other functional change.",
            "Fix\n\nThe functional change is small.",
            "Add a pass\n\n* Tidy, NFC\n* Add it",
            "Fix\n\nBroken by \"[NFC] Tidy\".",
        ],
    );
}

#[test]
fn a_ticket_an_emoji_or_a_forges_prefix_hides_no_tag_and_no_verb() {
    for prefix in [
        "SHOP-24 ",
        "SHOP-24: ",
        "[SHOP-24] ",
        "(SHOP-24) ",
        "SHOP-24 | ",
        "gh-12: ",
        "Bug 1200 - ",
        "#12 ",
        "✨ ",
        "⚡️ ",
        ":bug: ",
        "Merged PR 412: ",
        "Pull request #12: ",
        "Merged PR 4: SHOP-1 🐛 ",
    ] {
        assert_eq!(
            tags(&format!("{prefix}fix(cart): keep it")),
            ["fix", "cart"],
            "{prefix}"
        );
        assert_eq!(tags(&format!("{prefix}Keep it")), [""; 0], "{prefix}");
        assert_actions(
            Some(Action::Revert),
            &[&format!("{prefix}Revert \"Keep it\"")],
        );
        assert!(
            shown(&format!("{prefix}fix: keep it")).starts_with(prefix),
            "{prefix}"
        );
    }
}

#[test]
fn a_standards_name_is_a_tag_and_no_ticket() {
    assert_eq!(tags("[AVX-512] Fold"), ["AVX-512"]);
    assert_eq!(tags("UTF-8: Reject surrogates"), ["UTF-8"]);
}

#[test]
fn any_space_may_follow_a_tags_colon_or_surround_a_slash() {
    assert_eq!(tags("ci:\u{a0}Cache the tools"), ["ci"]);
    assert_eq!(tags("ci\u{202f}: Cache the tools"), ["ci"]);
    assert_eq!(tags("PM / sleep: Skip idle devices"), ["PM", "sleep"]);
}

#[test]
fn a_remark_about_a_part_or_an_earlier_version_is_not_nfc() {
    assert_nfc(
        false,
        &[
            "Add a comparison\n\nNo functional change in adder lowering.",
            "Bring it back\n\nNo functional changes were made to the patch since then.",
            "Add a pass\n\nThe rest is NFC.",
            "Add a pass\n\nOn ARM, no functional change.",
        ],
    );
    assert_nfc(
        true,
        &[
            "Rename\n\nNo functional change in this patch.",
            "Rename\n\nNo functional change to the output.",
        ],
    );
}
