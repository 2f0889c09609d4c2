//! Paths as git writes them: an unusual one is quoted as in C, with the bytes of UTF-8 in octal.

use gix_quote::ansi_c;

/// A path whose quoting is broken stays as it is written.
pub fn unquote(path: &str) -> String {
    ansi_c::undo(path.into()).map_or_else(|_| path.into(), |(bytes, _)| bytes.to_string())
}

pub fn quote(path: &str) -> String {
    ansi_c::quote(path.into()).to_string()
}

/// The second of two paths with a space between them. The paths may hold spaces too. They usually
/// hold equally many, so the middle space is taken as the divider.
pub fn second_path(both: &str) -> &str {
    let space = match both.ends_with('"') {
        true => both.rfind(" \""),
        false => both
            .match_indices(' ')
            .nth(both.matches(' ').count() / 2)
            .map(|(at, _)| at),
    };
    space.map_or(both, |at| &both[at + 1..])
}
