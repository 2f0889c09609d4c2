//! The `git` commands that the page offers for copying. Hashes and subjects come from files that
//! anyone may have written, so nothing in them may reach the shell as more than text.

use crate::{is_disguising, is_hash, visible};

/// Lists commits with all that a history needs: their parents, the dates on which they landed, and
/// their tags. Every hint that asks for a log starts with this.
pub const LOG: &str = "git log --parents --format=fuller --decorate";

/// Builds a commit. `None` unless `id` is a hash.
pub fn checkout(id: &str) -> Option<String> {
    is_hash(id).then(|| format!("git checkout {id}"))
}

/// Builds a commit's first parent. The `~` means the same as a `^`, which some shells take for their own.
pub fn checkout_parent(id: &str) -> Option<String> {
    is_hash(id).then(|| format!("git checkout {id}~"))
}

/// Undoes a commit. A merge is undone against its first parent, the branch that it went into.
pub fn revert(id: &str, is_merge: bool) -> Option<String> {
    let parent = if is_merge { "-m 1 " } else { "" };
    is_hash(id).then(|| format!("git revert {parent}{id}"))
}

/// The file from which a long cherry-pick command reads its hashes.
pub const PICK_LIST: &str = "picks.txt";

/// Applies the commits in this order, and notes in each where it came from. A merge is applied as its
/// difference from its first parent. If the hashes don't fit on a command line, the second text
/// lists them, and must be saved as [`PICK_LIST`]. `None` if there is no hash.
pub fn cherry_pick<'a>(
    ids: impl Iterator<Item = &'a str>,
    has_merge: bool,
) -> Option<(String, Option<String>)> {
    // Windows allows a command 32,767 characters.
    const LONGEST_LINE: usize = 32_000;
    let hashes: Vec<_> = ids.filter(|id| is_hash(id)).collect();
    let parent = if has_merge { "-m 1 " } else { "" };
    let start = format!("git cherry-pick -x {parent}");
    match hashes.join(" ") {
        words if words.is_empty() => None,
        words if words.len() <= LONGEST_LINE => Some((start + &words, None)),
        _ => Some((
            format!("{start}--stdin < {PICK_LIST}"),
            Some(hashes.join("\n") + "\n"),
        )),
    }
}

/// Finds the hash of a commit that is known only by its subject.
pub fn find(subject: &str) -> String {
    // A control character can't be in a command, so the search is for the longest part without one.
    let parts = subject.split(|letter: char| letter.is_control() || is_disguising(letter));
    let longest = parts.max_by_key(|part| part.len()).unwrap_or_default();
    format!("git log --oneline -F --grep={}", quoted(longest))
}

/// Makes any text one word of a command, for POSIX shells and fish. A control character could act as
/// soon as it is pasted into a terminal, quoted or not, so it is replaced by a symbol.
pub fn quoted(text: &str) -> String {
    let text = visible(text).replace('\n', "␊").replace('\t', "␉");
    let word = shlex::try_quote(&text).expect("only a NUL is refused, and `visible` leaves none");
    word.into_owned()
}
