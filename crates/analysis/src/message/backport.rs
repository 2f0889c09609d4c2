//! Recognises what people and bots put around a subject when they copy its commit to another branch.

use std::sync::LazyLock;

use model::text::{AnyOf, is_among};
use regex::Regex;

use super::{
    prefix::after_prefixes,
    tags::Group,
    words::{Lowered, is_number, leading},
};

const LONGEST_LABEL: usize = 60;

/// The text after a leading label that names a backport or its branch, such as `[Backport v2]`,
/// `(cherry-pick)`, `[3.12]` or `release/18.x:`.
pub fn after_backport_label(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['[', '(']).unwrap_or(text);
    // This runs for every commit that is loaded, and the first word rules out nearly all of them.
    if !may_start_a_label(inside) {
        return None;
    }
    let (label, rest) = match text.as_bytes()[0] {
        b'[' => inside.split_once(']')?,
        b'(' => inside.split_once(')')?,
        _ => text.split_once(": ")?,
    };
    if label.len() > LONGEST_LABEL {
        return None;
    }
    let rest = rest.trim_start_matches([' ', ':']);
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    let label = label.to_ascii_lowercase();
    let words = || label.split([' ', '/', '-', '_', ',', ':', '(', ')']);
    if !words()
        .all(|word| is_label_word(word) || word.contains(|letter: char| letter.is_ascii_digit()))
    {
        // In brackets, any name of a branch may follow the word "backport".
        let is_backport = label.starts_with_any(&["backport ", "backport/", "cherry-pick "]);
        return (is_backport && inside.len() < text.len()).then_some(rest);
    }
    // `cherry-pick:`, `release:` and `[v8]` also name components, so they count only before a tag.
    let is_certain = label.starts_with("backport")
        || text.starts_with_any(&["UPSTREAM", "FROMGIT", "FROMLIST"])
        || words().any(|word| is_branch_version(word) || word.starts_with('#'));
    (is_certain || Group::read(after_prefixes(rest), false).is_some()).then_some(rest)
}

fn may_start_a_label(text: &str) -> bool {
    let word = leading(text, |byte| byte.is_ascii_alphabetic());
    match Lowered::new(word).get() {
        b"" | b"v" => text[word.len()..].starts_with(|next: char| next.is_ascii_digit()),
        b"backport" | b"backported" | b"back" | b"bp" | b"cherry" | b"cherrypick" | b"cp"
        | b"automated" | b"upstream" | b"fromgit" | b"fromlist" | b"release" | b"releases"
        | b"rel" | b"stable" | b"lts" | b"maint" | b"branch" | b"main" | b"master" => true,
        b"hotfix" | b"support" => text[word.len()..].starts_with('/'),
        b"chore" => text.starts_with("chore(backport)"),
        _ => false,
    }
}

fn is_label_word(word: &str) -> bool {
    const WORDS: &str = "backport backported back port bp cherry pick picked cherrypick cp \
        automated upstream fromgit fromlist release releases rel stable lts maint maintenance \
        branch main master dev x hotfix support chore pr of to on for from into";
    word.is_empty() || is_among(WORDS, word)
}

/// `1.2`, `v1.2.x` or `18.x`.
fn is_branch_version(word: &str) -> bool {
    let mut parts = word.trim_start_matches('v').split('.');
    word.contains('.')
        && parts.next().is_some_and(is_number)
        && parts.all(|part| is_number(part) || matches!(part, "x" | "y"))
}

/// The subject that the commit had before it was backported. Any other subject is returned whole.
pub fn without_backport(subject: &str) -> &str {
    // Each alternative captures the first subject, as one of the usual bots wraps it.
    static WRAPPED: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r#"^(?:backport|cherry[ -]pick)(?: of)? "(.+)"(?: (?:to|into|onto) .+)?$"#,
            r"^backport pr #[0-9]+ on branch [^ ]+ \((.+)\)$",
            r"^backport of (.+) into [^ ]+$",
            r"^(?:backport|cherry[ -]pick)(?: of)? ([a-z]+(?:\([^)]+\))?!?: .+)$",
            r"^(.+) [(\[]backport(?: [^)\]]+)?[)\]]$",
        ];
        Regex::new(&format!("(?i){}", forms.join("|"))).expect("the pattern is valid")
    });
    let mut rest = subject;
    while let Some(after) = after_backport_label(after_prefixes(rest)) {
        rest = after;
    }
    let inner = (WRAPPED.captures(rest)).and_then(|found| found.iter().skip(1).flatten().next());
    let first = inner.map_or(rest, |inner| inner.as_str());
    match first.contains(char::is_alphanumeric) {
        true => first,
        false => subject,
    }
}
