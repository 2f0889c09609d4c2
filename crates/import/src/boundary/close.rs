//! The second look at a paragraph that may or may not start a commit: its outline, its ends and its lines.

use memchr::memchr_iter;

use super::{
    features::{Features, magnitude},
    skim::Skim,
    tokens::{Token, first, hash, last, nth, outline},
};

/// `subject` is the nearest likely one above.
pub fn add_features(skim: &Skim, subject: &Skim, tokens: &[Token], features: &mut Features) {
    let after_label = skim.after_label(tokens);
    features.add("tokens", [skim.label_kind(), magnitude(tokens.len())]);
    features.add("long outline", [outline(first(tokens, 5))]);
    let lead = nth(after_label, 0);
    features.add("lead stem", [hash(first(lead.text(skim.text), 3))]);
    features.add(
        "lead and shape",
        [lead.word(), nth(after_label, 1).shape.into()],
    );
    features.add("last outline", [outline(last(tokens, 3))]);
    let last_word = tokens.iter().rfind(|token| token.is_word());
    features.add("last word", [last_word.map_or(0, Token::word)]);
    let same = [
        skim.label_text() == subject.label_text(),
        skim.lead_word() == subject.lead_word(),
    ]
    .map(u32::from);
    features.add(
        "like the subject",
        [same[0], same[1], skim.label_kind(), subject.label_kind()],
    );
    if skim.height > 1 {
        add_wrapping(skim, tokens, features);
    }
}

/// Tells a subject that runs over several lines from wrapped prose.
fn add_wrapping(skim: &Skim, tokens: &[Token], features: &mut Features) {
    let (text, width) = (skim.text, skim.first_line.len());
    let (mut lines, mut widest, mut line_start) = (0, 0, 0);
    for end in memchr_iter(b'\n', text).chain([text.len()]).take(12) {
        widest = widest.max(end - line_start);
        line_start = end + 1;
        lines += 1;
    }
    let on_first_line = tokens.partition_point(|token| usize::from(token.start) < width);
    let next = nth(tokens, on_first_line);
    let line_end = nth(last(&tokens[..on_first_line], 1), 0);
    // A line that had room for the next word was ended on purpose, as a subject is.
    let room = magnitude(widest.saturating_sub(width + usize::from(next.len))) / 2;
    features.add("lines", [lines]);
    features.add("widest", [widest.min(120).div_ceil(4) as u32]);
    features.add("room", [room, line_end.is_word().into(), next.shape.into()]);
    features.add("line end", [line_end.word()]);
    features.add("second line", [next.word(), next.shape.into()]);
}
