//! Reads what a backport says about the commit that it was made from.

use std::sync::LazyLock;

use model::CommitId;
use regex::Regex;

use super::names::MOST_TARGETS;
use crate::message::is_hex;

/// The hashes in `(cherry picked from commit …)`, `Rebased-From: …` and the like. `folded` is the
/// message after [`model::fold`].
pub fn origins(folded: &str) -> impl Iterator<Item = CommitId<'_>> {
    // Only the start of a line counts, so that a revert's quotation of the message doesn't.
    static ORIGIN: LazyLock<Regex> = LazyLock::new(|| {
        let picked =
            "(?:cherry[ -]picked|back-?ported|cherry[ -]pick|backport)[ -](?:from|of)(?: commit)?";
        let lead = format!("{picked}|upstream[ -]commit|git-commit|rebased-from");
        let hash = "[0-9a-f]{7,64}";
        Regex::new(&format!(
            r"(?-u)\n[(\[]? ?(?:(?:{lead}):? {hash}\b(?:,? {hash}\b)*|commit {hash} upstream)"
        ))
        .expect("the pattern is valid")
    });
    // Linux's reverts say "This reverts commit abc1234 which is", and then name its origin.
    let own = (ORIGIN.find_iter(folded)).filter(|it| !folded[..it.start()].ends_with("which is"));
    own.flat_map(|found| found.as_str().split([' ', ',']))
        .filter(|word| word.len() >= 7 && is_hex(word))
        .take(MOST_TARGETS)
        .map(CommitId::new)
}

/// Gerrit's id, which a change keeps on every branch.
pub fn change_id(folded: &str) -> Option<&str> {
    static KEY: LazyLock<memchr::memmem::Finder> =
        LazyLock::new(|| memchr::memmem::Finder::new("\nchange-id: i"));
    let at = KEY.find_iter(folded.as_bytes()).last()?;
    folded[at + KEY.needle().len()..]
        .lines()
        .next()
        .filter(|id| id.len() >= 8)
}
