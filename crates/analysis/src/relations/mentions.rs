//! Finds the commits that a message names in passing, and tells from the words around each name why
//! it does: "Follow-up to abc1234", "a second attempt of #410".

use std::ops::Range;

use model::text::{is_among, start_of};

use super::{
    names::{Name, PARTS, after_remark, list},
    title::first_line,
};

/// These bound the work on a huge message, such as a log or a table.
const LONGEST_MESSAGE: usize = 32_768;
const LONGEST_NAME: usize = 200;
const MOST_MENTIONS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The commit mends or completes the named one.
    Followup,
    /// It "fixes" a number, which is as a rule an issue's and not a pull request's.
    FixesNumber,
    /// It tries the named change again.
    Retry,
    /// The number is that of the commit's own pull request.
    Own,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention<'a> {
    pub cue: Cue,
    pub name: Name<'a>,
    /// The subject that follows the name, as in `Fixes: abc1234 ("Subject")`.
    pub quoted: Option<&'a str>,
}

pub fn read(message: &str) -> Vec<Mention<'_>> {
    let message = start_of(message, LONGEST_MESSAGE);
    let mut mentions = Vec::new();
    let mut read_up_to = 0;
    for (range, name) in names_in(message) {
        if range.start < read_up_to || mentions.len() >= MOST_MENTIONS {
            continue;
        }
        let (before, after) = (&message[..range.start], &message[range.end..]);
        let Some(cue) = cue(before, name, after) else {
            continue;
        };
        // `other/project#12` is an issue elsewhere, though a pull request here may have that number.
        if cue == Cue::FixesNumber
            && message[range.clone()].contains('/')
            && message[range.clone()].contains('#')
        {
            continue;
        }
        // A name on the next line is a remark of its own, as "#12" is under "Follow-up to abc1234".
        let line = start_of(first_line(&message[range.start..]), 2 * LONGEST_NAME);
        let listed = list(line);
        read_up_to = range.start + line.len() - listed.rest.len();
        mentions.push(Mention {
            cue,
            name,
            quoted: quoted(after),
        });
        let others = listed.names.into_iter().skip(1);
        mentions.extend(others.map(|name| Mention {
            cue,
            name,
            quoted: None,
        }));
    }
    mentions
}

/// Every name has a digit and few other words do, so only the words with one are examined.
pub fn names_in(text: &str) -> impl Iterator<Item = (Range<usize>, Name<'_>)> {
    // A table, since a hash or a URL has this tested on dozens of bytes.
    static IS_GAP: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = matches!(byte as u8, 0..=b' ' | 0x80.. | b',' | b';' | b'(' | b')' | b'[' | b']' | b'<' | b'>' | b'"' | b'\'' | b'`');
            byte += 1;
        }
        table
    };
    let is_gap = |byte: &u8| IS_GAP[usize::from(*byte)];
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let digit = end + first_digit(&bytes[end..])?;
            let start = bytes[end..digit]
                .iter()
                .rposition(is_gap)
                .map_or(end, |gap| end + gap + 1);
            end = bytes[digit..]
                .iter()
                .position(is_gap)
                .map_or(bytes.len(), |gap| digit + gap);
            let word = text[start..end].trim_end_matches(['.', ':']);
            let may_be_name =
                matches!(bytes[start], b'#' | b'!') || (5..=LONGEST_NAME).contains(&word.len());
            // A bare number in passing is more often a size or a bug than a revision.
            let is_bare = || word.len() < 7 && word.bytes().all(|byte| byte.is_ascii_digit());
            if may_be_name
                && !is_bare()
                && let Some(name) = Name::read(word)
            {
                return Some((start..start + word.len(), name));
            }
        }
    })
}

/// It tests eight bytes at once as one number, since the worker is built without vectorised loops.
fn first_digit(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (chunks, rest) = bytes.as_chunks();
    for (index, &chunk) in chunks.iter().enumerate() {
        // Digits become 0 to 9. Taking 10 from those sets a top bit that was clear.
        let values = u64::from_le_bytes(chunk) ^ (ONES * u64::from(b'0'));
        let digits = values.wrapping_sub(ONES * 10) & !values & (ONES * 0x80);
        if digits != 0 {
            return Some(index * 8 + digits.trailing_zeros() as usize / 8);
        }
    }
    Some(chunks.len() * 8 + rest.iter().position(u8::is_ascii_digit)?)
}

fn quoted(after: &str) -> Option<&str> {
    let inside = first_line(after).trim_start().strip_prefix("(\"")?;
    Some(inside.rsplit_once("\")")?.0)
}

fn cue(before: &str, name: Name, after: &str) -> Option<Cue> {
    // The `(#123)` that ends a subject is the commit's own pull request, which `Title` reads.
    if before.ends_with('(')
        && matches!(name, Name::Pull(_))
        && (after == ")" || after.starts_with(")\n") || after.starts_with(") ("))
    {
        return None;
    }
    let sentence = sentence_end(before)?.to_ascii_lowercase();
    let mut words: Vec<_> = words_of(&sentence).collect();
    let is_number = matches!(name, Name::Pull(_));
    if is_number
        && matches!(
            words[..],
            ["closes"]
                | ["pr", "url"]
                | ["pull", "request"]
                | ["pull", "request", "resolved"]
                | ["see", "merge", "request"]
        )
    {
        return Some(Cue::Own);
    }
    while words.pop_if(|word| is_filler(word)).is_some() {}
    let is_plain_fix = matches!(
        words[..],
        [.., "fix" | "fixes" | "fixed" | "fixing"] | [.., "fix", "for"]
    );
    let may_be_bug =
        is_number || matches!(name, Name::Hash(id) if id.is_number() && id.as_str().len() < 12);
    if says_retry(&words) && !is_only_planned(&words) || says_brought_back(&words, after) {
        Some(Cue::Retry)
    } else if is_plain_fix && may_be_bug {
        Some(Cue::FixesNumber)
    } else {
        let is_followup = is_plain_fix
            || says_followup(&words, first_line(before), may_be_bug)
            || is_blamed(after);
        is_followup.then_some(Cue::Followup)
    }
}

/// The last words of the text's last sentence. `None` if they are quoted from another message.
fn sentence_end(text: &str) -> Option<&str> {
    const LONGEST: usize = 120;
    let near = &text[start_of(text, text.len().saturating_sub(LONGEST)).len()..];
    let bytes = near.as_bytes();
    let line = memchr::memrchr(b'\n', bytes).map_or(near, |at| &near[at + 1..]);
    // A line that starts with a capital is a new sentence or a trailer.
    let ends = |pair: &[u8]| {
        matches!(
            pair,
            [b'.' | b';', b' ' | b'\n'] | [b'\n', b'\n' | b'A'..=b'Z' | b'-' | b'*']
        )
    };
    let start = bytes.windows(2).rposition(ends).map_or(0, |at| at + 1);
    (!line.starts_with('>')).then(|| &near[start..])
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
}

fn is_filler(word: &str) -> bool {
    const FILLERS: &str = "commit commits changeset revision rev svn pr mr pull merge request \
        the my upstream previous earlier recent";
    is_among(FILLERS, word)
}

fn says_retry(words: &[&str]) -> bool {
    const RETRIES: &str = "reland relands relanding reapply reapplies reapplying recommit \
        recommits resubmit resubmits resubmission retry retries redo redoes reattempt reinstate \
        reinstates restores reintroduce reintroduces revives reverted supersedes original \
        reapplication";
    const AFTER_RE: &str = "land lands landing apply applies submit submission do try attempt \
        introduce introduces commit commits application";
    const LATER: &str = "second 2nd third another new next";
    let words = match words {
        [rest @ .., joint] if is_among("of at for in as by to from", joint) => rest,
        _ => words,
    };
    match words {
        [.., last] if is_among(RETRIES, last) => true,
        [.., "re", verb] => is_among(AFTER_RE, verb),
        [.., which, "attempt" | "try" | "take" | "go"] => is_among(LATER, which),
        [.., "fixed" | "new" | "updated" | "corrected", "version"]
        | [.., "take" | "attempt" | "try", "2" | "two" | "3"]
        | [.., "bring" | "brings" | "bringing", "back"] => true,
        [.., when, "landed" | "merged" | "committed"] => {
            matches!(*when, "originally" | "previously" | "first")
        }
        _ => false,
    }
}

/// Whether the sentence is about a reland to come, as in "With this we can reland #88".
fn is_only_planned(words: &[&str]) -> bool {
    const PLANS: &str = "not never will ll would should can could able before unblock unblocks \
        unblocking prepare prepares preparation prerequisite required";
    // In "This can land now, and was reverted in #90" the name is in a clause of its own.
    const MOST_WORDS: usize = 5;
    let mut last = words.iter().rev().take(MOST_WORDS);
    !words.contains(&"reverted") && last.any(|word| is_among(PLANS, word))
}

/// Whether the sentence starts by saying that the commit brings something back, and the name says
/// where that came from or went: "This brings back the pooling from #88", "Add r123456 back".
fn says_brought_back(words: &[&str], after: &str) -> bool {
    const LEADS: &str = "this it we i patch pr commit change also now finally effectively and";
    const BRINGS: &str = "bring brings bringing add adds adding put puts putting";
    const RESTORES: &str = "restore restores restoring reinstate reinstates reinstating \
        reintroduce reintroduces reintroducing revive revives resurrect resurrects readd readds \
        reland relands reapply reapplies reimplements";
    const AFTER_RE: &str =
        "add adds introduce introduces instate instates land lands apply applies";
    // These make it a part of the named change, or what there was without that change.
    const OTHER_THINGS: &str = "test tests testcase comment comments doc docs documentation before \
        prior old previous but except without because since so not";
    const HISTORY: &str = "added introduced landed merged committed implemented reverted removed \
        dropped out";
    let leads = words.iter().take_while(|word| is_among(LEADS, word));
    let is_back_next = matches!(
        after.split_ascii_whitespace().next(),
        Some("back" | "back," | "back.")
    );
    let object = match &words[leads.count()..] {
        [verb, "back", object @ ..] if is_among(BRINGS, verb) => object,
        [verb, object @ ..]
            if is_among(BRINGS, verb) && (is_back_next || object.contains(&"back")) =>
        {
            object
        }
        ["re", verb, object @ ..] if is_among(AFTER_RE, verb) => object,
        [verb, object @ ..] if is_among(RESTORES, verb) => object,
        _ => return false,
    };
    let is_other = |word: &&str| is_among(OTHER_THINGS, word) || is_among(PARTS, word);
    !object.iter().any(is_other)
        && match object {
            [] | [.., "from" | "of" | "that" | "which"] => true,
            [.., past, "in" | "by" | "with"] => is_among(HISTORY, past),
            _ => false,
        }
}

/// `subject` is the part of the subject before the name. "The crash in #12" may be about a bug
/// report, so such wording counts only if the name can't be a bug's number.
fn says_followup(words: &[&str], subject: &str, may_be_bug: bool) -> bool {
    const JOINTS: &str = "to for of on from in by with since after";
    const FOLLOWUPS: &str = "followup followups fixup fixups amends addendum";
    const DAMAGE: &str = "regression regressed broken broke breakage fallout missed forgotten \
        overlooked leftover oversight";
    let (lead, joint) = match words {
        [lead @ .., joint] if is_among(JOINTS, joint) => (lead, *joint),
        _ => (words, ""),
    };
    let is_fix = |word: &str| matches!(word, "fix" | "fixes" | "fixed" | "unbreak" | "repair");
    let tells_of_a_fault = || lead.iter().any(|word| is_fault(word) || is_fix(word));
    let subject_fixes = || words_of(&subject.to_ascii_lowercase()).any(is_fix);
    match (lead, joint) {
        ([.., last], _) if is_among(FOLLOWUPS, last) => true,
        ([.., "follow" | "following" | "follows" | "fix", "up"], _)
        | ([.., "follow", "on"] | [.., "followup" | "up", "fix"], _) => true,
        // "A fix to abc1234" mends that commit, whereas "the fix in abc1234" only cites it.
        ([.., "fix" | "correction"], "to") => true,
        (_, "" | "to" | "on") => false,
        ([.., last], _) if is_among(DAMAGE, last) => joint != "for",
        ([.., "introduced" | "caused"], _) => tells_of_a_fault() || subject_fixes(),
        ([.., "added" | "changed"], "in" | "by") => lead.iter().any(|word| is_fix(word)),
        (_, "after") => lead.iter().any(|word| is_fix(word)),
        ([.., last], "in" | "from") => !may_be_bug && is_fault(last),
        _ => false,
    }
}

/// Whether the words after a name blame it, as in "abc1234 broke the build".
fn is_blamed(after: &str) -> bool {
    let after = after.trim_start_matches(' ');
    let after = after_remark(after)
        .unwrap_or(after)
        .trim_start_matches([' ', '\n', ',']);
    let mut words = after.splitn(6, [' ', '\n', '.', ',']);
    match words.next() {
        Some(
            "broke" | "regressed" | "forgot" | "accidentally" | "inadvertently" | "mistakenly",
        ) => true,
        Some("introduced" | "caused") => words.any(is_fault),
        _ => false,
    }
}

fn is_fault(word: &str) -> bool {
    const FAULTS: &str = "bug regression typo mistake leak crash error warning failure breakage \
        problem issue race deadlock";
    is_among(FAULTS, word.trim_end_matches('s'))
}

#[cfg(test)]
mod tests {
    use super::first_digit;

    #[test]
    fn the_first_digit_is_found_among_any_other_bytes() {
        for other in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
            assert_eq!(first_digit(&[other; 19]), None, "{other}");
            for (at, digit) in (0..19).zip((b'0'..=b'9').cycle()) {
                let mut bytes = [other; 19];
                bytes[at] = digit;
                assert_eq!(first_digit(&bytes), Some(at), "{other}");
            }
        }
    }
}
