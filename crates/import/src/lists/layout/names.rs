//! Whether a column's text looks like a person's name or like the start of a subject.

/// Words that start subjects and no names, so "Fix Windows" isn't taken for a person.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "add", "adjust", "allow", "apply", "avoid", "bump", "change", "clean", "convert", "correct", "create",
    "delete", "disable", "document", "don't", "drop", "enable", "fix", "handle", "implement", "import",
    "improve", "initial", "make", "merge", "move", "prepare", "refactor", "reland", "release",
    "remove", "rename", "replace", "revert", "roll", "set", "simplify", "support", "switch", "sync",
    "update", "upgrade", "use", "version",
];

fn starts_like_a_subject(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default().to_lowercase();
    VERBS.iter().any(|verb| {
        let ending = word.strip_prefix(verb);
        ending.is_some_and(|ending| ["", "s", "es", "d", "ed", "ing"].contains(&ending))
    })
}

/// A few words that could be anyone's name, whatever their letter case.
pub fn could_be_a_name(text: &str) -> bool {
    let text = text.trim_matches('"');
    text.starts_with(char::is_alphanumeric)
        && text.split_whitespace().count() <= 5
        && !text.contains([':', '=', '|', '\t', '<', '>'])
        && (!text.contains('/') || text.contains(" / "))
        && !starts_like_a_subject(text)
}

/// Two or more words, of which the first and the last start with a capital.
pub fn is_full_name(text: &str) -> bool {
    let text = text.trim_matches('"');
    // An initial is a name's word, but an acronym or an identifier is not.
    let is_capitalised = |word: &str| {
        word.starts_with(char::is_uppercase)
            && (word.ends_with(char::is_lowercase) || word.ends_with('.'))
    };
    let mut words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches(','));
    could_be_a_name(text)
        && words.next().is_some_and(is_capitalised)
        && words.next_back().is_some_and(is_capitalised)
        && text
            .chars()
            .all(|letter| letter.is_alphabetic() || " .,-'’".contains(letter))
}

pub fn is_login(text: &str) -> bool {
    could_be_a_name(text)
        && !text.contains(' ')
        && !model::is_hash(text)
        && text.contains(char::is_alphabetic)
}
