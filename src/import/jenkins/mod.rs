//! What Jenkins shows and serves of a build's changes, and the parts that those formats share.
//! Its `changelog.xml` is git's or Subversion's own output, and is read as that.

pub mod api;
pub mod archive;
pub mod cards;
pub mod html;
pub mod text;

mod markup;

use std::borrow::Cow;

use super::fields;
use super::head::is_footer;

const SHORT_MESSAGES: &str = "This has only Jenkins' short messages, which have no bodies and may \
    be cut at 72 characters. The build's api/json has the whole ones.";

/// Who made which commit: `Commit 1a2b… by A. Author`, or `Revision 39 by author:`.
struct Header<'a> {
    id: &'a str,
    /// In copied text the subject may be glued to it.
    name: &'a str,
    subversion: bool,
}

fn header(line: &str) -> Option<Header<'_>> {
    let (word, rest) = line.trim().split_once([' ', '\t'])?;
    let (id, rest) = rest.trim_start().split_once([' ', '\t'])?;
    let name = rest.trim_start().strip_prefix("by ")?.trim_start();
    let subversion =
        fields::is_number(id) && id.len() < 40 && word == "Revision" && name.contains(':');
    // The word for "Commit" may be translated.
    let git = id.len() >= 40
        && fields::is_hash(id)
        && word.chars().all(char::is_alphabetic)
        && !word.starts_with(char::is_lowercase);
    (git || subversion).then_some(Header {
        id,
        name,
        subversion,
    })
}

/// The GitHub plugin adds ` (commit: 1a2b3c4)` to a message. Gives the text before it, and the hash.
fn without_commit_link(text: &str) -> (&str, Option<&str>) {
    let link = text
        .trim_end()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once("(commit: "));
    match link {
        Some((before, hash)) if fields::is_hash(hash) => (before.trim_end(), Some(hash)),
        _ => (text, None),
    }
}

/// An entry of a list of changes, `Subject (details / githubweb)`, without its links.
fn summary_item(line: &str) -> Option<&str> {
    let words = [
        "details",
        "detail",
        "dettagli",
        "détails",
        "detalles",
        "detalhes",
        "詳細",
        "详细",
        "подробности",
    ];
    let (text, links) = line.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let first = links.split('/').next()?.trim().to_lowercase();
    (words.contains(&&*first) && (text.is_empty() || text.ends_with(char::is_whitespace)))
        .then(|| text.trim())
}

/// A changed file's line without the link that follows it.
fn path(line: &str) -> Cow<'static, str> {
    let line = line.trim();
    line.strip_suffix("(diff)")
        .unwrap_or(line)
        .trim_end()
        .to_owned()
        .into()
}

/// For copied text in which nothing parts a message from the paths under it.
fn looks_like_path(line: &str) -> bool {
    let word = line.trim();
    if word.ends_with(" (diff)") {
        return true;
    }
    let known = [
        "LICENSE",
        "README",
        "NOTICE",
        "COPYING",
        "AUTHORS",
        "CODEOWNERS",
        "VERSION",
        "BUILD",
        "configure",
        "gradlew",
        "mvnw",
    ];
    let is_named = word.contains(['/', '.']) || word.ends_with("file") || known.contains(&word);
    is_named
        && word.ends_with(char::is_alphanumeric)
        && !word.contains([' ', ':', '#', '(', '<', '='])
}

/// How many of a commit's lines are its message, when the rest are paths. The first always is.
fn message_length(lines: &[&str]) -> usize {
    // A message may end in a list of files too, but hardly with the same indent.
    let indent = |line: &str| line.len() - line.trim_start().len();
    let of_paths = lines
        .iter()
        .rfind(|line| !line.is_empty())
        .map(|line| indent(line));
    let is_message = |line: &&str| {
        !line.is_empty() && (Some(indent(line)) != of_paths || !looks_like_path(line))
    };
    let first = lines.iter().position(|line| !line.is_empty());
    lines
        .iter()
        .rposition(is_message)
        .or(first)
        .map_or(0, |last| last + 1)
}

/// A copied page's lines, down to its footer.
fn page_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    while lines
        .pop_if(|line| line.is_empty() || *line == "```" || is_footer(line))
        .is_some()
    {}
    lines
}
