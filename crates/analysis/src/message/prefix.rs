//! Skips what teams and their tools put before the real subject: an emoji, a ticket, or a forge's
//! `Merged PR 412:`.

use model::text::AnyOf;

use super::{
    tickets::ticket,
    words::{is_number, leading, strip_prefix_any_case},
};

/// The text after one prefix, if it starts with one.
pub fn after_prefix(text: &str) -> Option<&str> {
    let forge = || Some(forge_prefix(text)?.1);
    after_emoji(text)
        .or_else(forge)
        .or_else(|| after_ticket(text))
}

pub fn after_prefixes(mut text: &str) -> &str {
    while let Some(rest) = after_prefix(text) {
        text = rest;
    }
    text
}

/// The pull request's number and the real subject, as Azure DevOps and Bitbucket write them.
pub fn forge_prefix(text: &str) -> Option<(u32, &str)> {
    let rest = text
        .strip_prefix("Merged PR ")
        .or_else(|| text.strip_prefix("Pull request #"))?;
    let number = leading(rest, |byte| byte.is_ascii_digit());
    let subject = rest[number.len()..].strip_prefix(':')?;
    Some((number.parse().ok()?, subject.trim_start()))
}

fn after_emoji(text: &str) -> Option<&str> {
    let rest = match text.as_bytes() {
        [b':', b'a'..=b'z' | b'+', ..] => {
            let name = leading(&text[1..], |byte| {
                byte.is_ascii_alphanumeric() || b"_+-".contains(&byte)
            });
            text[1 + name.len()..].strip_prefix(':')?
        }
        [0x80..=0xff, ..] if text.starts_with(is_emoji) => text.trim_start_matches(is_emoji),
        _ => return None,
    };
    Some(after_separator(rest).unwrap_or(rest).trim_start())
}

/// The blocks of pictures and arrows, and the invisible characters that join or colour them.
fn is_emoji(letter: char) -> bool {
    matches!(
        letter,
        '\u{200d}' | '\u{203c}' | '\u{2049}' | '\u{20e3}' | '\u{2139}' | '\u{fe0f}'
            | '\u{2190}'..='\u{21ff}'
            | '\u{2300}'..='\u{23ff}'
            | '\u{25a0}'..='\u{27bf}'
            | '\u{2b00}'..='\u{2bff}'
            | '\u{1f000}'..='\u{1faff}'
    )
}

fn after_ticket(text: &str) -> Option<&str> {
    for (open, close) in [('[', ']'), ('(', ')')] {
        if let Some(inside) = text.strip_prefix(open) {
            let rest = after_ticket_name(inside)?.strip_prefix(close)?;
            return Some(after_separator(rest).unwrap_or(rest).trim_start());
        }
    }
    // OpenJDK's subjects start with the bug's number alone.
    let number = leading(text, |byte| byte.is_ascii_digit());
    if number.len() >= 5 {
        return Some(text[number.len()..].strip_prefix(": ")?.trim_start());
    }
    let rest = after_ticket_name(text)?;
    let spaced = || rest.starts_with(char::is_whitespace).then_some(rest);
    Some(after_separator(rest).or_else(spaced)?.trim_start())
}

/// Skips `SHOP-25`, `#25`, `AB#25`, `Bug 25` or the like.
fn after_ticket_name(text: &str) -> Option<&str> {
    if let Some(key) = ticket(text) {
        return Some(&text[key.len()..]);
    }
    let labels: &[&str] = match text.as_bytes().first()? {
        b'#' => &["#"],
        b'A' => &["AB#"],
        b'B' | b'b' => &["bug #", "bug#", "bug ", "b/"],
        b'I' | b'i' => &["issue #", "issue "],
        b'T' | b't' => &["ticket #", "ticket "],
        _ => return None,
    };
    let rest = labels
        .iter()
        .find_map(|label| strip_prefix_any_case(text, label))?;
    let number = leading(rest, |byte| byte.is_ascii_alphanumeric());
    is_number(number).then(|| &rest[number.len()..])
}

fn after_separator(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let spaced = text
        .strip_any_prefix(&[":", ".", "|", "--", "-", "–", "—"])
        .filter(|rest| rest.starts_with(char::is_whitespace));
    spaced.or_else(|| text.strip_prefix([',', ';', '/']))
}
