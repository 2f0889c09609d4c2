//! Reads what a backport says about the commit that it was made from.

use std::sync::LazyLock;

use model::CommitId;
use regex::Regex;

/// The hashes in `(cherry picked from commit …)`, `commit … upstream` and their kin. `folded` is the
/// message after [`model::fold`].
pub fn origins(folded: &str) -> impl Iterator<Item = CommitId<'_>> {
    // Only the start of a line counts, so that a revert's quotation of the message doesn't.
    static ORIGIN: LazyLock<Regex> = LazyLock::new(|| {
        let lead = r"(?:cherry[ -]picked|back-?ported|cherry[ -]pick|backport)[ -](?:from|of)(?: commit)?|upstream[ -]commit|git-commit";
        let hash = "([0-9a-f]{7,64})";
        Regex::new(&format!(
            r"(?-u)\n[(\[]? ?(?:(?:{lead}):? {hash}\b|commit {hash} upstream)"
        ))
        .expect("the pattern is valid")
    });
    const MOST: usize = 64;
    let may_have = ORIGIN.is_match(folded);
    let found = may_have
        .then(|| ORIGIN.captures_iter(folded))
        .into_iter()
        .flatten();
    found
        .take(MOST)
        .filter_map(|found| Some(CommitId::new(found.get(1).or(found.get(2))?.as_str())))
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
