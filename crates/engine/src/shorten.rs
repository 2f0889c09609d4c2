//! Cuts text and ids down to a size that can be shown.

use model::CommitId;

/// The longest start of `text` that has at most `bytes`.
pub fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// A hash as git abbreviates it, or the whole of a revision number.
pub fn short_id(id: CommitId<'_>) -> &str {
    match id.is_number() {
        true => id.as_str(),
        false => start_of(id.as_str(), 7),
    }
}
