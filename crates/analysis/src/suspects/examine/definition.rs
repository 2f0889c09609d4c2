//! Tells a symbol's definition from its uses, by the habits that common languages share.

use std::ops::Range;

use crate::suspects::words::tokens;

const DEFINING: [&str; 9] = [
    "define",
    "def",
    "fn",
    "func",
    "function",
    "trait",
    "interface",
    "type",
    "mod",
];
/// These also stand before the type of a variable.
const DEFINING_OR_USING: [&str; 5] = ["class", "struct", "enum", "union", "const"];
/// These start a member's declaration.
const MODIFIERS: [&str; 7] = [
    "public",
    "private",
    "protected",
    "static",
    "virtual",
    "export",
    "pub",
];

/// Whether the line defines or declares the symbol at `range`.
pub fn defines(line: &str, range: Range<usize>) -> bool {
    let (before, after) = (&line[..range.start], &line[range.end..]);
    let following = after.trim_start();
    // In `Type name` and `Type *name`, it is the name that is declared.
    let is_type =
        following.starts_with(|letter: char| letter.is_alphabetic() || "*&_".contains(letter));
    let keyword = before
        .strip_suffix(' ')
        .and_then(|before| before.rsplit([' ', '\t', '#']).next());
    let keyword = keyword.unwrap_or_default();
    if DEFINING.contains(&keyword) {
        return true;
    }
    if DEFINING_OR_USING.contains(&keyword) {
        return !is_type || following.starts_with("extends") || following.starts_with("implements");
    }
    if before.starts_with("func (") {
        return before.ends_with(") ") && after.starts_with('(');
    }
    if is_type || before.contains(['(', '=', '"']) || following.starts_with("::") {
        return false;
    }
    let is_at_top = line.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    let first = tokens(before).next();
    let is_constant = !line[range].contains(|letter: char| letter.is_lowercase());
    match first {
        Some("import" | "from" | "use" | "using" | "package") => false,
        Some(first) => is_at_top || MODIFIERS.contains(&first),
        // An enumerator, or an entry in a linker's list of exports.
        None => is_at_top || after == ";" || is_constant && following.starts_with([',', '=']),
    }
}
