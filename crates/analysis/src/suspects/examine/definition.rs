//! Tells a symbol's definition from its uses, by the habits that common languages share.

use std::ops::Range;

use crate::suspects::words::{token_ranges, tokens};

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
    if DEFINING.contains(&keyword) || opened_by(line) == Some(&line[range.clone()]) {
        return true;
    }
    if DEFINING_OR_USING.contains(&keyword) {
        return !is_type || following.starts_with("extends") || following.starts_with("implements");
    }
    if before.starts_with("func (") {
        return before.ends_with(") ") && after.starts_with('(');
    }
    let is_assigned = following.starts_with('=') && !following.starts_with("==");
    let owners = ["self.", "this.", "exports.", ".prototype."];
    if is_assigned && owners.iter().any(|owner| before.ends_with(owner)) {
        return true;
    }
    // A field of a Go struct is its name and its type.
    if before == "\t"
        && after.starts_with(' ')
        && (is_type || following.starts_with('['))
        && !line.contains(['=', ';', ','])
    {
        return true;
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

/// The function or class whose body starts at this line, if one does.
pub fn opened_by(line: &str) -> Option<&str> {
    const OPENING: [&str; 8] = [
        "def", "fn", "func", "function", "class", "struct", "enum", "type",
    ];
    const NOT_NAMES: [&str; 11] = [
        "if", "for", "while", "switch", "catch", "return", "else", "new", "match", "func",
        "function",
    ];
    let line = line.trim();
    if !line.ends_with(['{', ':', '(']) && !line.starts_with("def ") {
        return None;
    }
    // A Go method's receiver stands before its name.
    let line = line
        .strip_prefix("func (")
        .and_then(|rest| rest.split_once(") "))
        .map_or(line, |halves| halves.1);
    let mut follows_keyword = false;
    for range in token_ranges(line) {
        let (name, before, after) = (
            &line[range.clone()],
            &line[..range.start],
            &line[range.end..],
        );
        if follows_keyword && before.ends_with(' ') {
            return Some(name);
        }
        if NOT_NAMES.contains(&name) && !OPENING.contains(&name) || before.contains(['=', '(', '.'])
        {
            return None;
        }
        if after.starts_with('(')
            && line.ends_with('{')
            && !line.contains("=>")
            && !NOT_NAMES.contains(&name)
        {
            return Some(name);
        }
        follows_keyword = OPENING.contains(&name);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::opened_by;

    #[test]
    fn a_function_is_known_by_its_first_line_in_any_language() {
        let opening = [
            "    def pay(self, coins):",
            "func (t *Till) pay(coins int) error {",
            "pub async fn pay<T>(coins: T) -> u32 {",
            "  pay(coins, { quiet } = {}) {",
            "    public static int pay(int coins) throws IOException {",
        ];
        assert_eq!(opening.map(opened_by), [Some("pay"); 5]);
        let others = [
            "  if (pay(3)) {",
            "pay(3);",
            "  it('pays', () => {",
            "} else if (due) {",
            "for coin in pay():",
        ];
        assert_eq!(others.map(opened_by), [None; 5]);
    }
}
