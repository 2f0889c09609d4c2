//! Removes people's e-mail addresses from a message before it goes into a link, a saved file or a site.

use std::borrow::Cow;

use model::text::AnyOf;

use super::{
    trailers::Trailer,
    words::{leading, range_in},
};

/// No line is removed or left blank, because a commit with no id is known by the number of
/// non-blank lines above it.
pub fn without_emails(message: &str) -> Cow<'_, str> {
    if !message.contains('@') {
        return Cow::Borrowed(message);
    }
    let mut kept = String::new();
    let mut copied = 0;
    for line in message.split('\n').filter(|line| line.contains('@')) {
        if let Some(cleaned) = line_without_emails(line) {
            let range = range_in(message, line);
            kept.push_str(&message[copied..range.start]);
            kept.push_str(if cleaned.trim().is_empty() {
                "…"
            } else {
                cleaned.trim_end()
            });
            copied = range.end;
        }
    }
    if copied == 0 {
        return Cow::Borrowed(message);
    }
    Cow::Owned(kept + &message[copied..])
}

/// Returns `None` if the line has no e-mail address to remove.
fn line_without_emails(line: &str) -> Option<String> {
    // An `a@b.c` without brackets is removed only from a line that credits someone. On other lines
    // it may be a package's version, a symbol or a login.
    let credits = Trailer::read(line.trim_start()).is_some()
        || line.contains_any(&["From: ", "To: ", " by ", " by: ", "Patch from ", "Thanks"]);
    let mut kept = String::new();
    let (mut copied, mut from) = (0, 0);
    while let Some(at) = line[from..].find('@').map(|found| from + found) {
        let is_local = |letter: char| letter.is_alphanumeric() || "._+-=%[]".contains(letter);
        let start = from + line[from..at].trim_end_matches(is_local).len();
        let host = leading(&line[at + 1..], |byte| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-')
        })
        .trim_end_matches('.');
        from = at + 1 + host.len();
        if start == at || host.is_empty() {
            continue;
        }
        let (before, after) = (&line[copied..start], &line[from..]);
        let is_domain = host.rsplit_once('.').is_some_and(|(_, top)| {
            top.len() > 1 && top.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
        let within = |open, close| before.strip_suffix(open).zip(after.strip_prefix(close));
        let (before, after) = if let Some(around) = within("<", ">")
            .or_else(|| within("<mailto:", ">"))
            .filter(|_| is_domain || credits)
        {
            around
        } else if let Some(around) = within("(", ")").filter(|_| is_domain) {
            around
        } else if credits
            && is_domain
            && before.ends_with([' ', ','])
            && !after.starts_with([':', '/'])
        {
            (before, after)
        } else {
            continue;
        };
        kept.push_str(before.trim_end());
        from = line.len() - after.len();
        copied = from;
    }
    (copied > 0).then(|| kept + &line[copied..])
}
