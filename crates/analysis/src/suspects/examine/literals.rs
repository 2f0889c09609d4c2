//! Finds the quoted texts in a line of code, and the parts of them that a program prints unchanged.

use crate::suspects::{
    clues::{ClueId, Clues},
    words::{Phrase, is_commonplace, token_ranges},
};

/// A literal with this many letters counts in full.
const LONG_LITERAL: f32 = 20.0;

/// The parts of the line's literals that the failure has, each with a strength that grows with its length.
pub fn literals_in_failure<'a>(
    text: &'a str,
    clues: &'a Clues,
) -> impl Iterator<Item = (ClueId, f32)> {
    literals(text).flat_map(fixed_parts).filter_map(|part| {
        let mut runs = part
            .windows(part.len().min(Phrase::LONGEST))
            .map(|run| clues.phrases.find(&Phrase::of(run)));
        let (id, first) = runs.next()??;
        let telling = part.iter().filter(|token| !is_commonplace(token));
        let letters: usize = telling.map(|token| token.len()).sum();
        let strength = first.weight * (letters as f32 / LONG_LITERAL).min(1.0);
        (letters >= 4 && runs.all(|run| run.is_some())).then_some((id, strength))
    })
}

/// What stands between each pair of quotation marks.
pub fn literals(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let start = rest.find(['"', '\'', '`'])?;
        let (mark, inside) = (rest.as_bytes()[start], &rest[start + 1..]);
        let mut is_escaped = false;
        let end = inside.bytes().position(|byte| {
            let ends = byte == mark && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        })?;
        rest = &inside[end + 1..];
        Some(&inside[..end])
    })
}

/// The runs of tokens between a literal's holes, such as `%s`, `{name}` and `${name}`, and its escapes.
fn fixed_parts(literal: &str) -> Vec<Vec<&str>> {
    let (mut parts, mut last_end, mut is_in_braces) = (vec![Vec::new()], 0, false);
    for range in token_ranges(literal) {
        let between = &literal[last_end..range.start];
        last_end = range.end;
        if let Some(brace) = between.rfind(['{', '}']) {
            is_in_braces = between[brace..].starts_with('{');
        }
        // Python's `%(name)s` has a letter after the name.
        let is_conversion = between == ")" && literal[..range.start].contains("%(");
        let is_hole = is_in_braces
            || between.ends_with(['%', '$'])
            || between.ends_with("%(")
            || is_conversion;
        if is_hole || between.contains(['{', '}']) {
            parts.push(Vec::new());
        }
        // The letter after a backslash is the escape's.
        let escape = usize::from(between.ends_with('\\'));
        let token = literal
            .get(range.start + escape..range.end)
            .unwrap_or_default();
        if let Some(part) = parts.last_mut().filter(|_| !is_hole && !token.is_empty()) {
            part.push(token);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::{fixed_parts, literals};

    #[test]
    fn a_literal_is_cut_at_the_holes_of_any_language() {
        let line = r#"fail("no \"such\" key %q\nin {}", 'got ${a.b} of %(all)s items', `x`)"#;
        let parts: Vec<_> = literals(line)
            .flat_map(fixed_parts)
            .map(|part| part.join(" "))
            .collect();
        assert_eq!(parts, ["no such key", "in", "got", "of", "items", "x"]);
    }
}
