//! The pull requests, issues and reviews that an item of the notes links to.

use std::sync::LazyLock;

use analysis::message::{Reference, Target, forge_prefix};
use foldhash::HashSet;
use model::{CommitId, gate, text::is_number, thousands};
use regex::Regex;

use crate::export::{Row, escape};

/// A longer list would bury the item, so the rest is only counted.
pub const MOST_SHOWN: usize = 8;

/// An item's links, each once.
#[derive(Clone, Default)]
pub struct Links {
    shown: Vec<Link>,
    /// The labels of the others.
    more: HashSet<String>,
}

impl Links {
    fn add(&mut self, link: Link) {
        match self.shown.iter().all(|known| known.label != link.label) {
            true if self.shown.len() < MOST_SHOWN => self.shown.push(link),
            true => _ = self.more.insert(link.label),
            false => {}
        }
    }

    pub fn absorb(&mut self, other: Self) {
        other.shown.into_iter().for_each(|link| self.add(link));
        self.more.extend(other.more);
    }

    pub fn remove(&mut self, label: &str) {
        self.shown.retain(|link| link.label != label);
        self.more.remove(label);
    }

    /// The link that has this label, as Markdown.
    pub fn find(&self, label: &str) -> Option<&str> {
        let link = self.shown.iter().find(|link| link.label == label)?;
        Some(&link.markdown)
    }

    /// The links as they follow an item's words, after the name of its branch if there is one.
    pub fn in_brackets(&self, branch: Option<&str>) -> String {
        let mut parts: Vec<_> = branch.map(escape::text).into_iter().collect();
        parts.extend(self.shown.iter().map(|link| link.markdown.clone()));
        parts.extend(
            (!self.more.is_empty()).then(|| format!("and {} more", thousands(self.more.len()))),
        );
        match parts.is_empty() {
            true => String::new(),
            false => format!(" ({})", parts.join(", ")),
        }
    }
}

/// Two ways of writing one reference give the same label.
#[derive(Clone)]
struct Link {
    markdown: String,
    label: String,
}

impl Link {
    fn new(label: &str, url: Option<&str>) -> Self {
        Self {
            markdown: escape::link(label, url),
            label: label.to_owned(),
        }
    }
}

/// The subject without the `(#123)`s and the full stop at its end.
pub fn without_numbers(subject: &str) -> &str {
    static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"( \(((?i:fix|fixes|close|closes) )?(#|!|GH-)[0-9]+\))+$")
            .expect("the pattern is valid")
    });
    let words = NUMBERS
        .find(subject)
        .map_or(subject, |numbers| &subject[..numbers.start()]);
    words
        .strip_suffix('.')
        .filter(|shorter| !shorter.ends_with('.'))
        .unwrap_or(words)
        .trim()
}

/// The number of the pull request that a subject names as its own, as `#12` or `!12`.
pub fn pull_number(subject: &str) -> Option<String> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\(([#!][0-9]+)\)").expect("the pattern is valid"));
    if let Some((number, _)) = forge_prefix(subject) {
        let sign = if subject.starts_with("Merged") {
            '!'
        } else {
            '#'
        };
        return Some(format!("{sign}{number}"));
    }
    let last = NUMBER.captures_iter(subject).last()?;
    subject.ends_with(')').then(|| last[1].to_owned())
}

pub fn short_id(row: &Row) -> Option<String> {
    Some(CommitId::new(row.commit.id.as_deref()?).short().into())
}

/// The references in the subject and the commit's body, apart from those in `words`, which are linked where they stand. Its hash
/// is given if it has no pull request.
pub fn of(row: &Row, subject: &str, words: &str, pull: Option<&str>) -> Links {
    const MOST_LINES: usize = 500;
    let in_text = |text: &str, is_wanted: &dyn Fn(&str) -> bool| -> Vec<Link> {
        let found = row.trackers.references(text).into_iter();
        let wanted = found.filter(|reference| is_wanted(&text[..reference.range.start]));
        wanted
            .filter_map(|reference| link(row, text, &reference))
            .collect()
    };
    let mut links = Vec::new();
    let to_pull = pull.map(|pull| Link::new(pull, row.trackers.pull_link(pull).as_deref()));
    let mut in_subject = in_text(subject, &|_| true);
    if let Some(to_pull) = to_pull {
        match in_subject
            .iter()
            .position(|link| link.label == to_pull.label)
        {
            Some(at) => in_subject[at] = to_pull,
            None => links.push(to_pull),
        }
    }
    links.extend(in_subject);
    for line in row.commit.message.lines().skip(1).take(MOST_LINES) {
        if line.contains(|letter: char| letter.is_ascii_digit()) && !line.starts_with('>') {
            links.extend(in_text(line, &|before| {
                lists_references(line) || ends_in_closing_word(before)
            }));
        }
    }
    let in_words: HashSet<_> = in_text(words, &|_| true)
        .into_iter()
        .map(|link| link.label)
        .collect();
    links.retain(|link| !in_words.contains(&link.label));
    if let (None, Some(id), Some(short)) = (pull, &row.commit.id, short_id(row)) {
        links.push(Link::new(&short, row.trackers.commit_link(id).as_deref()));
    }
    let mut all = Links::default();
    links.into_iter().for_each(|link| all.add(link));
    all
}

fn lists_references(line: &str) -> bool {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let keys = "close[sd]?|fix(e[sd])?|resolve[sd]?|bugs?|issues?|refs?|pr|pr-url|pull[ -]request( resolved)?|reviewed-on|differential revision|ticket|jira";
        Regex::new(&format!(r"(?i-u)^(({keys}) ?[:=]|(close[sd]|fixe[sd]|resolve[sd]) ([#!]|http)|see merge request)")).expect("the pattern is valid")
    });
    LABEL.is_match(line)
}

fn ends_in_closing_word(before: &str) -> bool {
    let mut words = before
        .rsplit(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let word = words
        .find(|word| !word.eq_ignore_ascii_case("issue"))
        .unwrap_or_default();
    matches!(
        &*word.to_ascii_lowercase(),
        "close"
            | "closes"
            | "closed"
            | "fix"
            | "fixes"
            | "fixed"
            | "resolve"
            | "resolves"
            | "resolved"
    )
}

/// A hash gets no link: in `Fixes:` it names the commit that had the fault, which readers of the
/// notes don't need.
fn link(row: &Row, text: &str, reference: &Reference) -> Option<Link> {
    let written = &text[reference.range.clone()];
    let label = match reference.target {
        Target::Hash => return None,
        Target::Url => short_label(
            &gate::without_masked_login(written),
            row.trackers.repository,
        ),
        _ => written.trim_start_matches("Bug: ").to_owned(),
    };
    Some(Link::new(
        &label,
        row.trackers.link(text, reference).as_deref(),
    ))
}

/// `#12` for the repository's own pages, a name such as `D12345` if the URL ends in one, and otherwise
/// the host, with the number if there is one.
fn short_label(url: &str, repository: Option<&str>) -> String {
    let page = url.split('#').next().unwrap_or(url).trim_end_matches('/');
    let (rest, last) = page.rsplit_once(['/', '=']).unwrap_or_default();
    let host = page.split('/').nth(2).unwrap_or(page);
    let is_own = repository.is_none_or(|repository| page.starts_with(&format!("{repository}/")));
    match rest.rsplit('/').next() {
        Some("issues" | "pull") if is_own && is_number(last) => format!("#{last}"),
        Some("merge_requests") if is_own && is_number(last) => format!("!{last}"),
        _ if is_number(last) => format!("{host} {last}"),
        _ if last.len() <= 20
            && last.starts_with(char::is_uppercase)
            && last.ends_with(|end: char| end.is_ascii_digit()) =>
        {
            last.to_owned()
        }
        _ => host.to_owned(),
    }
}
