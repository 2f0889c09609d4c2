//! What Jenkins shows and serves of a build's changes, and the parts that those formats share.
//! Its `changelog.xml` is git's or Subversion's own output, and is read as that.

pub mod api;
pub mod archive;
pub mod builds;
pub mod cards;
pub mod html;
pub mod text;

mod markup;

use std::borrow::Cow;

use model::text::{AnyOf, is_among};

use super::{
    fields,
    head::{is_footer, is_menu_entry},
};

pub const SHORT_MESSAGES: &str = "This has only Jenkins' short messages, which have no bodies and may \
    be cut at 72 characters. The build's api/json has the whole ones.";

/// Who made which commit: `Commit 1a2b… by A. Author`, `Revision 39 by author:` or
/// `Changeset 3:1a2b… by A. Author:`.
struct Header<'a> {
    id: &'a str,
    /// The author. In copied text the subject may follow it with no space between.
    name: &'a str,
    subversion: bool,
    /// A colon ends the name.
    has_colon: bool,
}

fn header(line: &str) -> Option<Header<'_>> {
    let (word, rest) = line.trim().split_once([' ', '\t'])?;
    let (id, rest) = rest.trim_start().split_once([' ', '\t'])?;
    let name = rest.trim_start().strip_prefix("by ")?.trim_start();
    let subversion =
        fields::is_number(id) && id.len() < 40 && word == "Revision" && name.contains(':');
    let mercurial = id
        .split_once(':')
        .filter(|(_, hash)| word == "Changeset" && model::is_hash(hash));
    let id = mercurial.map_or(id, |(_, hash)| hash);
    // The word for "Commit" may be translated.
    let git = id.len() >= 40
        && model::is_hash(id)
        && word.chars().all(char::is_alphabetic)
        && !word.starts_with(char::is_lowercase);
    (git || subversion || mercurial.is_some()).then_some(Header {
        id,
        name,
        subversion,
        has_colon: !git,
    })
}

struct Linked<'a> {
    text: &'a str,
    hash: Option<&'a str>,
}

/// The GitHub plugin adds ` (commit: 1a2b3c4)` to a message.
fn without_commit_link(text: &str) -> Linked<'_> {
    let link = text
        .trim_end()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once("(commit: "));
    match link {
        Some((before, hash)) if model::is_hash(hash) => Linked {
            text: before.trim_end(),
            hash: Some(hash),
        },
        _ => Linked { text, hash: None },
    }
}

/// An entry of a list of changes, `Subject (details / githubweb)`, without its links.
fn summary_item(line: &str) -> Option<&str> {
    const WORDS: &str = "details detail dettagli détails detalles detalhes 詳細 详细 подробности";
    let (text, links) = line.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let first = links.split('/').next()?.trim().to_lowercase();
    (is_among(WORDS, first) && (text.is_empty() || text.ends_with(char::is_whitespace)))
        .then(|| text.trim())
}

struct JobItem<'a> {
    subject: &'a str,
    author: &'a str,
}

/// An entry of a job's Changes page: `Subject — A. Author / githubweb`.
fn job_item(line: &str) -> Option<JobItem<'_>> {
    let (subject, rest) = line.rsplit_once("— ")?;
    let (author, link) = rest.rsplit_once(" / ")?;
    (link.split(' ').count() <= 3).then(|| JobItem {
        subject: subject.trim_end(),
        author,
    })
}

/// The build's name in `#12 (Mar 12, 2026, 9:36:22 PM)`, whatever the language of the date.
fn build_heading(line: &str) -> Option<&str> {
    let (name, time) = line.strip_suffix(')')?.split_once(" (")?;
    let numbers = || {
        time.split(|letter: char| !letter.is_ascii_digit())
            .filter(|part| !part.is_empty())
    };
    let is_time = time.len() <= 50
        && (5..=6).contains(&numbers().count())
        && numbers().any(|number| number.len() == 4)
        && time.contains(':');
    // A build may have been given a name, and a front page has its result and the word "Build" first.
    let numbered = name
        .rfind('#')
        .map(|at| &name[at..])
        .filter(|number| fields::is_number(&number[1..]));
    numbered
        .or((!name.contains(' ')).then_some(name))
        .filter(|_| is_time && name.len() <= 60)
}

/// What a build's pages say around its changes.
fn is_page_furniture(line: &str) -> bool {
    let line = line.trim();
    let starts = [
        "Started by ",
        "Revision: ",
        "Repository: ",
        "refs/",
        "origin/",
        "Test Result",
        "This run spent",
        "Keep this build",
        "Add description",
        "Edit description",
        "Build Artifacts",
        "Build has been executing",
        "Progress:",
    ];
    let is_timing = (line.starts_with("Started ") && line.ends_with(" ago"))
        || line
            .strip_prefix("Took ")
            .is_some_and(|time| time.starts_with(|letter: char| letter.is_ascii_digit()));
    // Subversion lists each location with its revision.
    let is_location = line.contains("://")
        && line
            .rsplit_once(" : ")
            .is_some_and(|(_, revision)| fields::is_number(revision));
    ["Changes", "Revisions"].contains(&line)
        || is_timing
        || is_location
        || is_menu_entry(line)
        || line.starts_with_any(&starts)
}

/// A changed file's line without the link that follows it.
fn path(line: &str) -> Cow<'static, str> {
    let line = line.trim();
    model::diff::unquote(line.strip_suffix("(diff)").unwrap_or(line).trim_end()).into()
}

/// For copied text in which nothing parts a message from the paths under it.
fn looks_like_path(line: &str) -> bool {
    let word = line.trim();
    if word.ends_with(" (diff)") {
        return true;
    }
    const KNOWN: &str =
        "LICENSE README NOTICE COPYING AUTHORS CODEOWNERS VERSION BUILD configure gradlew mvnw";
    let is_named = word.contains(['/', '.']) || word.ends_with("file") || is_among(KNOWN, word);
    is_named
        && word.ends_with(char::is_alphanumeric)
        && !word.contains([' ', ':', '#', '(', '<', '='])
}

/// How many of a commit's lines are its message, when the rest are paths. The first line is never a path.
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
