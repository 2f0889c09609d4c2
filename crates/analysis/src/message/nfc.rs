//! Decides whether a message says that it makes no functional change ("NFC").

use std::sync::LazyLock;

use memchr::{memchr, memmem::Finder};
use model::text::is_among;

static ABBREVIATION: LazyLock<Finder> = LazyLock::new(|| Finder::new("nfc"));
static PHRASE: LazyLock<Finder> = LazyLock::new(|| Finder::new("functional"));

/// How much text is examined on each side of a mention. Without a limit, a long line with many
/// mentions would take quadratic time.
const CONTEXT_BYTES: usize = 160;

/// `folded` is the whole message after [`model::fold`].
pub fn is_nfc(folded: &str) -> bool {
    let bytes = folded.as_bytes();
    let mut subject_end = None;
    let mut any = |finder: &Finder, says_nfc: fn(&Mention) -> bool| {
        let mut from = 0;
        while let Some(found) = finder.find(&bytes[from..]) {
            let start = from + found;
            from = start + finder.needle().len();
            let mention = Mention {
                before: &bytes[start.saturating_sub(CONTEXT_BYTES)..start],
                after: &bytes[from..bytes.len().min(from + CONTEXT_BYTES)],
                in_subject: start
                    < *subject_end
                        .get_or_insert_with(|| memchr(b'\n', bytes).unwrap_or(bytes.len())),
            };
            if says_nfc(&mention) && (mention.in_subject || !mention.is_of_a_part()) {
                return true;
            }
        }
        false
    };
    any(&ABBREVIATION, abbreviation_says_nfc) || any(&PHRASE, phrase_says_nfc)
}

/// One occurrence of "nfc" or "functional", with the text around it.
struct Mention<'a> {
    before: &'a [u8],
    after: &'a [u8],
    in_subject: bool,
}

impl Mention<'_> {
    fn is_of_a_part(&self) -> bool {
        self.is_in_a_list() || self.sentence_names_a_part()
    }

    /// As in "The rest is NFC", "The change to the parser is NFC" or "On ARM, no functional change".
    fn sentence_names_a_part(&self) -> bool {
        const PARTS: &str = "part parts rest portion half remainder remaining else";
        let ends = |pair: &[u8]| matches!(pair, b"\n\n" | [b'.' | b';' | b'!', b' ' | b'\n']);
        let start = self
            .before
            .windows(2)
            .rposition(ends)
            .map_or(0, |at| at + 2);
        let sentence = &self.before[start..];
        let mut clauses = sentence.rsplit(|&byte| byte == b',');
        let own: Vec<_> = words(clauses.next().unwrap_or_default()).collect();
        let is_part = |word: &&[u8]| is_among(PARTS, word);
        // Only the last few words count. Earlier ones describe the commit, and don't qualify the
        // remark.
        let near = &own[own.len().saturating_sub(9)..];
        let is_predicate = near
            .iter()
            .any(|word| matches!(*word, b"is" | b"are" | b"be"));
        let names_a_change = near.windows(2).any(|pair| {
            matches!(
                pair,
                [b"change" | b"changes", b"to" | b"in"] | [b"other", b"changes"]
            )
        });
        let opening: Vec<_> = words(clauses.next().unwrap_or_default()).collect();
        let sets_a_scope = matches!(
            opening[..],
            [
                b"for" | b"on" | b"otherwise" | b"except" | b"apart" | b"besides",
                ..
            ] | [b"other", b"than", ..]
        ) && !matches!(opening[..], [_, b"now"]);
        is_predicate && (near.iter().any(is_part) || names_a_change) || sets_a_scope
    }

    /// A squashed commit lists its parts as bullets. One part being NFC says nothing about the rest.
    fn is_in_a_list(&self) -> bool {
        let line = self
            .before
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        match line.trim_ascii_start() {
            b"- no " | b"* no " => false,
            item => item.starts_with(b"* ") || item.starts_with(b"- "),
        }
    }
}

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'')
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = text.split(|byte| !is_word_byte(byte));
    words.filter(|word| !word.is_empty())
}

/// Returns the last word and the text before it. The word is empty if the text ends in punctuation.
fn last_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_end();
    let length = text
        .iter()
        .rev()
        .take_while(|byte| is_word_byte(byte))
        .count();
    let (before, word) = text.split_at(text.len() - length);
    (word, before)
}

/// Returns the first word and the text after it. The word is empty if punctuation comes first.
fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    text.split_at(text.iter().take_while(|byte| is_word_byte(byte)).count())
}

fn is_negation(word: &[u8]) -> bool {
    word.ends_with(b"n't") || matches!(word, b"not" | b"never" | b"cannot")
}

fn is_hedge(word: &[u8]) -> bool {
    const HEDGES: &str = "almost partly partially mostly nearly largely otherwise longer";
    is_among(HEDGES, word)
}

/// Whether a mention of `NFC` or `NFCI` says that this commit is one.
fn abbreviation_says_nfc(mention: &Mention) -> bool {
    const CHANGES: &str = "intended change changes patch commit cleanup cleanups refactor \
        refactoring";
    const THINGS: &str = "driver drivers tag tags reader chip card device controller \
        normalization normalisation form nfd";
    const BEFORE_A_THING: &str = "the to for of in into from with over via and or use using add \
        support enable disable unicode";
    let before = mention.before;
    let after = mention.after.strip_prefix(b"i").unwrap_or(mention.after);
    let joined = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let in_brackets = before.iter().rev().find(|byte| b"[]\n".contains(byte)) == Some(&b'[');
    let in_a_name = matches!(after, [b'.' | b'/' | b'-', next, ..] if joined(next))
        || before.ends_with(b"non-");
    if before.last().is_some_and(joined) || after.first().is_some_and(joined) {
        return false;
    }
    let (previous, earlier) = last_word(before);
    let denied = is_negation(previous)
        || is_hedge(previous)
        || (!previous.is_empty() && is_negation(last_word(earlier).0));
    if denied || (in_a_name && !(in_brackets && after.starts_with(b"/"))) {
        return false;
    }
    let ends_line = after.is_empty() || after.starts_with(b"\n");
    let next = if ends_line {
        &[][..]
    } else {
        first_word(after).0
    };
    // Next to these words, NFC means near-field communication or Unicode's Normalization Form C.
    if is_among(BEFORE_A_THING, previous) || is_among(THINGS, next) {
        return false;
    }
    let names_a_change = is_among(CHANGES, next);
    let is_predicate = matches!(previous, b"is" | b"be" | b"it's" | b"are");

    if mention.in_subject {
        return (previous.is_empty() || next.is_empty() || names_a_change || is_predicate)
            && (next.is_empty() || !is_qualified(after));
    }
    let quoted = in_brackets && !after.starts_with(b"]\n") && after != b"]"
        || after.starts_with(b"\"")
        || after.starts_with(b".\"");
    let opens = previous.is_empty() || before.ends_with(b"\n");
    let ends_clause = matches!(next, b"" | b"since" | b"because" | b"but" | b"for");
    let is_complement =
        matches!(previous, b"a" | b"an") && matches!(last_word(earlier).0, b"is" | b"be" | b"it's");
    !quoted
        && (opens || is_predicate || is_complement)
        && (ends_clause || names_a_change)
        && !is_qualified(after)
}

/// Whether a mention of "functional" is part of a phrase such as "no functional change" or
/// "no change in functionality".
fn phrase_says_nfc(mention: &Mention) -> bool {
    let after = mention.after.strip_prefix(b"ity").unwrap_or(mention.after);
    let (next, rest) = first_word(after);
    let (before, rest) = if matches!(
        next,
        b"change" | b"changes" | b"changed" | b"difference" | b"impact" | b"effect" | b"effects"
    ) {
        if let Some(before) = mention.before.strip_suffix(b"non-") {
            let previous = last_word(before).0;
            return mention.in_subject || matches!(previous, b"" | b"a");
        }
        (mention.before, rest)
    } else {
        let (word, before) = last_word(mention.before);
        let (word, before) = if matches!(word, b"in" | b"to" | b"of" | b"any") {
            last_word(before)
        } else {
            (word, before)
        };
        if !matches!(word, b"change" | b"changes") {
            return false;
        }
        (before, after)
    };
    denies(before) && !is_qualified(rest)
}

/// Whether the text ends in "no", "without any", "does not introduce any" or the like.
fn denies(mut text: &[u8]) -> bool {
    loop {
        let trimmed = text.trim_ascii_end();
        let (word, before) = last_word(trimmed.strip_suffix(b"(intended)").unwrap_or(trimmed));
        match word {
            b"intended" | b"intentional" | b"expected" | b"real" | b"actual" | b"visible"
            | b"any" | b"a" | b"be" | b"introduce" | b"cause" | b"make" | b"contain" | b"have" => {
                text = before
            }
            b"no" | b"without" => return !is_hedge(last_word(before).0),
            _ => return is_negation(word),
        }
    }
}

/// Whether what follows narrows the remark, as in "no functional change, except on ARM", "… in the
/// parser" or "… since the last version".
fn is_qualified(mut text: &[u8]) -> bool {
    loop {
        let rest = text
            .strip_prefix(b",")
            .or_else(|| text.strip_prefix(b" ("))
            .unwrap_or(text);
        let (word, rest) = first_word(rest);
        // A new line may as well start a new sentence.
        let same_line = !text.starts_with(b"\n");
        match word {
            b"is" | b"are" | b"was" | b"were" | b"has" | b"have" | b"been" | b"made"
            | b"intended" | b"expected" | b"here" | b"change" | b"changes" => text = rest,
            b"in" | b"to" | b"within" if same_line && !text.starts_with(b",") => {
                match after_the_whole(rest) {
                    Some(after) => text = after,
                    None => return true,
                }
            }
            b"since" | b"from" | b"compared" | b"relative" | b"versus" | b"vs" => {
                return same_line && names_an_earlier_version(rest);
            }
            b"except" | b"apart" | b"aside" | b"besides" | b"beyond" | b"unless" => return true,
            b"other" => return first_word(rest).0 == b"than",
            b"for" | b"on" | b"when" | b"if" => {
                return same_line && !matches!(first_word(rest).0, b"now" | b"its");
            }
            _ => return false,
        }
    }
}

/// Skips "this patch", "behaviour" or the like, which name no part.
fn after_the_whole(text: &[u8]) -> Option<&[u8]> {
    const WHOLES: &str = "patch commit change cl pr diff revision series itself behavior \
        behaviour functionality code output practice general preparation prepare";
    let (word, rest) = match first_word(text) {
        (b"the" | b"this" | b"any" | b"its", rest) => first_word(rest),
        bare => bare,
    };
    (word.is_empty() || is_among(WHOLES, word)).then_some(rest)
}

/// A commit that comes back may say that nothing has changed since its first version. That says
/// nothing about what the commit itself does.
fn names_an_earlier_version(text: &[u8]) -> bool {
    const EARLIER: &str = "then last previous original first earlier revert reverted review";
    let mut near = words(text).take(3);
    near.any(|word| is_among(EARLIER, word) || matches!(word, [b'v' | b'r', b'0'..=b'9', ..]))
}
