//! Reads the pull requests that a message says it backports.
//!
//! A wrong "the branch has it" is worse than a missed pick. So a number counts only where the
//! wording is that of a backport, and never where a backport is planned, partial or just cited.

use std::sync::LazyLock;

use model::text::{AnyOf, is_among, start_of};
use regex::Regex;

use super::pulls::{Number, Pull};
use crate::{
    message::{Lowered, Merged, is_hex, is_release},
    relations::{
        names::MOST_TARGETS,
        title::{Title, first_line, without_pull},
    },
};

/// These bound the work on a huge message.
const LONGEST_TITLE: usize = 1024;
const LONGEST_MESSAGE: usize = 65_536;

/// How much of a pull request a backport holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent<'a> {
    Whole,
    /// One of its commits, as Bitcoin's `Github-Pull:` says.
    OneCommit,
    /// All of it, if it has this title. Otherwise the number is there for some other reason.
    IfTitled(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backported<'a> {
    pub pull: Pull<'a>,
    pub extent: Extent<'a>,
}

static VERB: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\b(?:(?:back|forward)[ -]?port|port|cherry[ -]?pick)(?:s|ed|ing)?\b")
        .expect("the pattern is valid")
});

pub fn backported(message: &str, is_merge: bool) -> Vec<Backported<'_>> {
    let message = start_of(message, LONGEST_MESSAGE);
    let (subject, body) = message.split_at(first_line(message).len());
    let mut found = Vec::new();
    let body_has_numbers = body.contains_any(&["#", "!", "/pull", "/merge_requests/", "GH-"]);
    // This runs for every commit, and most have no number but their own.
    if !body_has_numbers && !without_pull(subject).ends_with(')') && !VERB.is_match(subject) {
        return found;
    }
    let merged = match is_merge {
        true => Merged::read(message),
        false => Merged::default(),
    };
    found.extend(merged.branch.into_iter().flat_map(in_branch_name));
    let title = start_of(first_line(merged.title.unwrap_or(subject)), LONGEST_TITLE);
    let says_backport = read_title(title, &mut found);
    // The body of a revert or a release lists changes that the commit doesn't hold.
    let only_lists = || says_revert(title) || is_release(title);
    if body_has_numbers {
        read_sentences(body, &mut found);
        read_lines(body, says_backport, only_lists, &mut found);
    }
    found.truncate(MOST_TARGETS);
    found
}

/// The subject without what a backport adds: `[3.12]`, `release/18.x:`, `UPSTREAM:`, `(#123)`.
pub fn plain_title(message: &str) -> &str {
    let mut title = Title::of(message).text;
    while let Some((label, rest)) = match title.strip_prefix('[') {
        Some(inside) => inside.split_once(']'),
        None => title.split_once(": "),
    } && names_a_branch(label)
    {
        title = rest.trim_start_matches([' ', ':']);
    }
    title
}

fn names_a_branch(label: &str) -> bool {
    const BRANCHES: &str = "backport upstream fromgit cherry stable release lts beta";
    let has_version = label
        .as_bytes()
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9' | b'x']));
    label.len() <= 40 && (has_version || words(label).any(|word| is_one_of(BRANCHES, word)))
}

/// Returns whether the title calls the commit a backport.
fn read_title<'a>(title: &'a str, found: &mut Vec<Backported<'a>>) -> bool {
    // What a revert quotes is about the commit that it undoes.
    let own = match says_revert(title) {
        true => title.rsplit_once('"').map_or("", |(_, after)| after),
        false => title,
    };
    let (mut described, mut is_partial) = (None, false);
    for verb in VERB.find_iter(own) {
        let (before, after) = (&own[..verb.start()], &own[verb.end()..]);
        let clause = before.rsplit([':', ',', '(', '[', ']']).next();
        let clause = clause.unwrap_or_default();
        let (named, _) = listed(after);
        let is_port = verb.as_str()[..4].eq_ignore_ascii_case("port");
        if let Some(pull) = clause.strip_prefix("PR ").and_then(in_patchback_label) {
            found.push(whole(pull));
        } else if !leads_to_verb(clause) || is_port && !is_to_a_branch(after) {
            is_partial |= words(clause).any(says_partial);
        } else {
            described = Some(Title::new(after).text);
            found.extend(named);
        }
    }
    is_partial |= described.is_some() && words(own).any(says_partial);
    let has_label = plain_title(title).len() < Title::new(title).text.len();
    let mut numbers = Pull::after_title(title);
    // The last number is as a rule the backport's own pull request.
    let last = numbers.pop();
    if (described.is_some() || has_label) && !is_partial {
        found.extend(numbers.into_iter().map(whole));
    }
    found.extend(last.zip(described).map(|(pull, text)| Backported {
        pull,
        extent: Extent::IfTitled(text),
    }));
    described.is_some() && !is_partial
}

/// The number in Patchback's `[PR #12/0a1b2c3d backport]`.
fn in_patchback_label(label: &str) -> Option<Pull<'_>> {
    Pull::read(label.trim_ascii_end().split('/').next()?)
}

/// The numbers in a bot's branch, such as `automated-cherry-pick-of-#12-#13-upstream-release-1.30`.
fn in_branch_name(branch: &str) -> Vec<Backported<'_>> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let numbers = r"((?:-#[0-9]+)+)|(-[0-9]+)-(?:to|on)-";
        Regex::new(&format!(
            "(?:cherry-?pick|backport)(?:-of)?(?:-pr)?(?:{numbers})"
        ))
        .expect("the pattern is valid")
    });
    let numbers = NAME.captures(branch).and_then(|it| it.get(1).or(it.get(2)));
    let numbers = numbers.map_or("", |it| it.as_str()).split(['-', '#']);
    let pull = |digits: &str| {
        Some(Pull {
            number: Number::Hash(digits.parse().ok()?),
            repository: None,
        })
    };
    numbers.filter_map(pull).map(whole).collect()
}

/// Reads sentences such as "This is a backport of #12".
fn read_sentences<'a>(body: &'a str, found: &mut Vec<Backported<'a>>) {
    for verb in VERB.find_iter(body).take(MOST_TARGETS) {
        let is_port = verb.as_str()[..4].eq_ignore_ascii_case("port");
        if !is_port && sentence_before(body, verb.start()).is_some_and(leads_to_verb) {
            found.extend(listed(&body[verb.end()..]).0);
        }
    }
}

/// The start of the sentence that reaches `at`. `None` if that is long, or in a quotation.
fn sentence_before(body: &str, at: usize) -> Option<&str> {
    const LONGEST: usize = 80;
    let bytes = body.as_bytes();
    let starts_here = |&start: &usize| match (&bytes[..start], bytes.get(start)) {
        ([.., b'.', b' ' | b'\n'] | [.., b'\n', b'\n'] | [b'\n'], _) => true,
        ([.., b'\n'], Some(next)) => !next.is_ascii_lowercase(),
        ([.., b'(' | b']'], _) => true,
        _ => false,
    };
    let start = (at.saturating_sub(LONGEST)..=at).rfind(starts_here)?;
    let line = body[..at].rsplit('\n').next()?;
    (!line.starts_with(['>', '<'])).then(|| &body[start..at])
}

/// Reads trailers, lists of backports, and the subjects that a squash repeats in its body.
fn read_lines<'a>(
    body: &'a str,
    title_says_backport: bool,
    only_lists: impl Fn() -> bool,
    found: &mut Vec<Backported<'a>>,
) {
    let mut lines = body.lines().map(str::trim_ascii).peekable();
    let (mut is_in_list, mut previous) = (title_says_backport, "");
    let mut is_squash = None;
    while let Some(line) = lines.next() {
        let follows_gap = std::mem::replace(&mut previous, line).is_empty();
        if line.is_empty() {
            continue;
        }
        let item = line.strip_prefix("* ").or(line.strip_prefix("- "));
        let is_alone = follows_gap && lines.peek().is_none_or(|next| next.is_empty());
        let is_first = is_squash.is_none();
        let is_squash = *is_squash.get_or_insert(line.starts_with("* "));
        if let Some((key, value)) = line.split_once(": ")
            && key.eq_ignore_ascii_case("github-pull")
        {
            let pulls = value.split([' ', ',']).filter_map(Pull::read);
            found.extend(pulls.map(|pull| Backported {
                pull,
                extent: Extent::OneCommit,
            }));
        } else if let Some(item) = item.filter(|_| is_in_list) {
            found.extend(in_item(item).into_iter().filter(|_| !only_lists()));
        } else if is_alone && (is_first || is_squash && line.starts_with("* ")) {
            let subject = item.unwrap_or(line);
            let pulls = Pull::after_title(subject).into_iter();
            found.extend(pulls.filter(|_| !only_lists()).map(|pull| Backported {
                pull,
                extent: Extent::IfTitled(plain_title(subject)),
            }));
        }
        if item.is_none() {
            is_in_list = introduces_backports(line) || is_in_list && !line.ends_with(':');
        }
    }
}

/// Whether the line is a heading such as "Beta backports:" or "These are also cherry-picked:".
fn introduces_backports(line: &str) -> bool {
    const DOUBTS: &str = "not no never without skipped pending future later next still todo need \
        needs needed will should to after before";
    let Some(verb) = VERB.find(line).filter(|verb| verb.len() > "porting".len()) else {
        return false;
    };
    let clause = line[..verb.start()].rsplit(',').next().unwrap_or_default();
    let after = &line[verb.end()..];
    let is_doubt = |word: &str| is_one_of(DOUBTS, word) || says_partial(word);
    (line.ends_with(':') || after.is_empty() && leads_to_verb(clause))
        && !clause.contains("n't")
        && !words(clause).any(is_doubt)
        && !words(after).any(|word| word != "to" && is_doubt(word))
}

/// The pull requests that start or end an item of a list of backports.
fn in_item(item: &str) -> Vec<Backported<'_>> {
    const CITING: &str = "fix fixes fixed close closes resolves see issue bug ref refs for in of \
        to from by after with revert reverts";
    if words(item).any(says_partial) {
        return Vec::new();
    }
    let (leading, is_a_list) = listed(item);
    if is_a_list {
        return leading;
    }
    let ending = Pull::after_title(item).pop().or_else(|| {
        let (text, last) = item.rsplit_once(' ')?;
        let is_cited = is_one_of(CITING, words(text).last()?);
        Pull::read(last).filter(|_| !is_cited)
    });
    ending.map(whole).into_iter().collect()
}

/// Reads the pull requests that start the text, as in " of PR #12 and #13", and says whether there are
/// any. The list is empty if the words after them show that they are not backported whole.
fn listed(text: &str) -> (Vec<Backported<'_>>, bool) {
    const JOINTS: &str = "of from and the pr prs pull request requests mr merge commit upstream";
    const DENIALS: &str = "is was are were has had broke breaks will would should needs caused \
        introduced later except only test tests";
    const LINES: &str = "main master trunk develop dev upstream next nightly the";
    let is_gap = |letter: char| " \n,&+()[]<>`*".contains(letter);
    let (mut found, mut extent) = (Vec::new(), Extent::Whole);
    let mut rest = text.strip_prefix("-of").unwrap_or(text);
    let mut after = rest;
    for _ in 0..MOST_TARGETS * 2 {
        let next = rest.trim_start_matches(|letter| is_gap(letter) || letter == ':');
        let gap = &rest[..rest.len() - next.len()];
        let word = next.split(is_gap).next().unwrap_or_default();
        let ends_list = gap.contains("\n\n") || gap == "\n" && rest.len() == after.len();
        if ends_list {
            break;
        }
        rest = &next[word.len()..];
        if let Some(pull) = Pull::read(word) {
            found.push(Backported { pull, extent });
            after = rest;
            if word.ends_with(':') {
                // Kubernetes follows each number with its title: `#12: One #13: Another`.
                let labels = first_line(rest).split(' ').filter(|it| it.ends_with(':'));
                found.extend(labels.filter_map(Pull::read).map(whole));
            }
            if word.ends_with([':', '.']) {
                return (found, true);
            }
        } else if found.is_empty() && word.len() >= 7 && is_hex(word) {
            extent = Extent::OneCommit;
        } else if !is_one_of(JOINTS, word) || word == "from" && !found.is_empty() {
            break;
        }
    }
    let is_a_list = !found.is_empty();
    let mut next = first_line(after).split_ascii_whitespace();
    let [first, second] = [(); 2].map(|()| next.next().unwrap_or_default());
    let [first, second] = [first, second].map(|it| it.trim_matches(['(', ')', '`', '.', ',']));
    let is_elsewhere = first == "from" && !is_one_of(LINES, second) && !names_a_branch(second);
    let is_denied = is_one_of(DENIALS, first) && after.starts_with(' ');
    if is_elsewhere || is_denied || says_partial(first) || first == "in" && says_partial(second) {
        found.clear();
    }
    (found, is_a_list)
}

/// Whether these words may come before the verb in a statement that the commit is a backport.
fn leads_to_verb(lead: &str) -> bool {
    const LEADS: &str = "this it is a an the pr commit change patch also manual manually automated \
        automatic auto clean direct beta stable summary";
    let is_version = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    words(lead).all(|word| is_one_of(LEADS, word) || word == "x" || is_version(word))
}

/// "Port" has other meanings, so it counts only in the form "port #12 to v2".
fn is_to_a_branch(after: &str) -> bool {
    let target = after.split_once(" to ").map_or("", |(_, target)| target);
    let target = target.strip_prefix('v').unwrap_or(target);
    target.starts_with(|letter: char| letter.is_ascii_digit()) && listed(after).1
}

fn says_revert(title: &str) -> bool {
    let unquoted = title.split('"').next().unwrap_or_default();
    words(unquoted).any(|word| is_one_of("revert reverts", word))
}

fn says_partial(word: &str) -> bool {
    is_one_of("part parts partial partially partly portion", word)
}

fn whole(pull: Pull) -> Backported {
    Backported {
        pull,
        extent: Extent::Whole,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

fn is_one_of(list: &str, word: &str) -> bool {
    is_among(list, Lowered::new(word).get())
}
