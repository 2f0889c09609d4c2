//! Folds letter case, in the same way for queries, messages and tags.

/// Gives exactly one character, though its length in bytes may differ.
pub fn fold_char(letter: char) -> char {
    match letter {
        'ς' => 'σ',
        'ſ' => 's',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

pub fn fold_into(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        out[start..].make_ascii_lowercase();
    } else {
        out.extend(text.chars().map(fold_char));
    }
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}
