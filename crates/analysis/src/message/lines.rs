//! Classifies single lines of a body, for the parser in `blocks`.

use model::text::AnyOf;

use super::words::{is_number, leading};

/// The line's indentation in columns. A tab counts as eight.
pub fn indent(line: &str) -> usize {
    let space = leading(line, |byte| byte == b' ' || byte == b'\t');
    space
        .bytes()
        .map(|byte| if byte == b'\t' { 8 } else { 1 })
        .sum()
}

/// The `-`, `*`, `1.`, `2)` or `(a)` that makes the line a list item.
pub fn marker(line: &str) -> Option<&str> {
    let (marker, _) = line.trim_ascii_start().split_once(' ')?;
    let is_count = |count: &str| count.len() <= 2 && is_number(count);
    let is_letter = |letter: &str| matches!(letter.as_bytes(), [b'a'..=b'h']);
    let counted = match marker.strip_suffix(')') {
        Some(count) => {
            let count = count.strip_prefix('(').unwrap_or(count);
            is_count(count) || is_letter(count)
        }
        None => marker.strip_suffix('.').is_some_and(is_count),
    };
    (counted || matches!(marker, "-" | "*" | "+" | "•")).then_some(marker)
}

/// The backticks or tildes that open a fenced block. Only exactly three tildes count, because
/// longer runs are used to underline headings and compilers' errors.
pub fn fence(line: &str) -> Option<&str> {
    let line = line.trim_ascii();
    let ticks = leading(line, |byte| byte == b'`');
    let marks = if ticks.len() >= 3 {
        ticks
    } else {
        Some(leading(line, |byte| byte == b'~')).filter(|marks| marks.len() == 3)?
    };
    let language = line[marks.len()..].trim_ascii_start();
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"+-#=_.".contains(&byte);
    (language.len() <= 20 && language.bytes().all(is_name)).then_some(marks)
}

pub fn starts_diff(line: &str) -> bool {
    line.starts_with_any(&["@@ ", "diff --git ", "--- a/", "+++ "])
}

/// Whether the line looks like source code, compiler IR, a table's row or a tool's output, whatever
/// its indentation. Phabricator's links, `[[ URL | text ]]`, are not taken for tables.
pub fn looks_like_code(line: &str) -> bool {
    const STARTS: [&str; 10] = [
        "$ ",
        "#include ",
        "#define ",
        "#if",
        "#endif",
        "#pragma ",
        "// ",
        "/* ",
        "; ",
        "|",
    ];
    let line = line.trim_ascii();
    let is_statement = || {
        line.ends_with(';')
            && (line.ends_with(");") || line.contains(" = ") || line.split(' ').count() <= 3)
    };
    let is_value = || line.starts_with(['%', '@']) && line.split(' ').nth(1) == Some("=");
    let is_rule = || line.len() >= 3 && line.bytes().all(|byte| b"-=+~^|_ ".contains(&byte));
    let has_columns = || {
        line.contains('\t')
            || line
                .match_indices("   ")
                .any(|(at, _)| !line[..at].ends_with(['.', ' ', '!', '?']))
    };
    let is_diagnostic = || line.contains_any(&[": error: ", ": warning: ", ": note: "]);
    line.starts_with_any(&STARTS)
        || line.ends_with('{')
        || line.starts_with('}')
        || line.ends_with("; }")
        || (line.matches(" | ").count() >= 2 && !line.contains("[[ "))
        || is_statement()
        || is_value()
        || is_rule()
        || has_columns()
        || is_diagnostic()
}

/// Whether the lines were broken only to fit a margin, so that nothing is lost by joining them.
pub fn are_wrapped(lines: &[&str]) -> bool {
    const NARROWEST: usize = 48;
    const WIDEST: usize = 100;
    const USUAL: usize = 72;
    const RAGGED: usize = 10;
    let width = |text: &str| text.chars().count();
    let widest = lines
        .iter()
        .map(|line| width(line))
        .filter(|&width| width <= WIDEST)
        .max();
    let margin = (widest.unwrap_or(0).min(USUAL).saturating_sub(RAGGED)).max(NARROWEST);
    lines.windows(2).all(|pair| {
        let next_word = leading(pair[1].trim_ascii_start(), |byte| byte != b' ');
        let mid_sentence = next_word.starts_with(char::is_lowercase) && pair[0].contains(' ');
        let was_full = width(pair[0]) + 1 + width(next_word) > margin;
        was_full && (width(pair[0]) <= WIDEST || mid_sentence)
    })
}
