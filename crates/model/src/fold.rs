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
    let start = out.len();
    let mut copied = 0;
    if !text.is_ascii() {
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            out.push_str(&text[copied..at]);
            out.push(fold_char(letter));
            copied = at + letter.len_utf8();
        }
    }
    // ASCII is folded last and all at once, which is many times quicker than letter by letter.
    out.push_str(&text[copied..]);
    out[start..].make_ascii_lowercase();
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}
