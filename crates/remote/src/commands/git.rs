//! The commands for a clone. Each name is fetched from `origin` and read from `FETCH_HEAD`, since the clone's own
//! branches and tags may be missing, out of date or something else.

use model::{
    Version,
    command::{LOG, quoted},
    is_hash,
    remote::{Command, Forge, Selection, Url},
};

use super::{command, likely_readings, until_one_works};
use crate::plan::{Filter, MOST_OF_A_BRANCH};

const IN_A_CLONE: &str = "In a clone";
const NEAREST_TAG: &str = "git describe --tags --abbrev=0";

/// `None` where git can't tell which commits the page shows.
pub fn for_commits(forge: Forge, selection: &Selection, page: &Url) -> Option<Command> {
    let log = format!("{LOG} --name-status");
    let (purpose, line) = match selection {
        // The base is in a fork.
        Selection::Comparison { .. } if page.parameter("from_project_id").is_some() => return None,
        Selection::Comparison { base, head } => {
            let (get_base, base) = fetch(base.as_deref().unwrap_or("HEAD"))?;
            let (get_head, head) = fetch(head)?;
            let line = format!(
                "{get_base} && base=$(git rev-parse --verify {base}) && {get_head} && {log} \"$base\"..{head}"
            );
            (IN_A_CLONE, line)
        }
        Selection::Request(number) => (
            "In a clone. If it is closed, it must have been for the default branch, and not fast-forwarded",
            request(forge, number, &log),
        ),
        Selection::Commit(id) => {
            let (get, id) = fetch(id)?;
            (IN_A_CLONE, format!("{get} && {LOG} --cc -n 1 {id}"))
        }
        Selection::History(place) => {
            let log = format!("{log} -n {MOST_OF_A_BRANCH}{}", narrowing(forge, page)?);
            history(place.as_deref().unwrap_or("HEAD"), &log)?
        }
        Selection::Release(Some(tag)) => (IN_A_CLONE, release(tag, &log)?),
        Selection::Release(None) => (
            "In a clone, for the newest version on the default branch",
            latest_release(&log),
        ),
    };
    Some(command(purpose, line + " > changes.txt"))
}

/// Prints just these commits, with their diffs. Loading its output adds the diffs to the list.
pub fn for_diffs(ids: &[&str]) -> Vec<Command> {
    let words: Vec<_> = ids.iter().map(|id| quoted(id)).collect();
    let line = format!(
        "{} && {LOG} --cc --no-walk --end-of-options {} > diffs.txt",
        fetch_hashes(ids),
        words.join(" ")
    );
    vec![command(IN_A_CLONE, line)]
}

/// The command that fetches a name such as `main~3`, and the word that then stands for it.
fn fetch(revision: &str) -> Option<(String, String)> {
    let (name, steps) = revision.split_at(revision.find(['~', '^']).unwrap_or(revision.len()));
    if is_hash(name) {
        return Some((fetch_hashes(&[name]), quoted(revision)));
    }
    let get = format!("git fetch origin {}", quoted(name));
    is_plain_name(name).then(|| (get, quoted(&format!("FETCH_HEAD{steps}"))))
}

/// Only a whole hash can be asked for. That also finds a commit that is on no branch.
fn fetch_hashes(ids: &[&str]) -> String {
    match ids
        .iter()
        .all(|id| is_hash(id) && matches!(id.len(), 40 | 64))
    {
        true => format!("git fetch origin {}", ids.join(" ")),
        false => "git fetch origin".into(),
    }
}

/// Anything else would be an option or a refspec to `git fetch`: `owner:main`, a fork's branch on GitHub, would write to
/// the clone's `main`.
fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(['-', '+', '^'])
        && !name.contains([':', '*'])
        && !name.contains("@{")
}

/// An open request has a trial merge, whose first parent is its target. A merged one's commits are in the default
/// branch, so its base is the first parent of the merge that brought them. A squashed one's aren't there.
fn request(forge: Forge, number: &str, log: &str) -> String {
    let folder = match forge {
        Forge::GitHub => "pull",
        Forge::GitLab => "merge-requests",
    };
    format!(
        "git fetch origin {folder}/{number}/head && head=$(git rev-parse FETCH_HEAD) && \
         if git fetch origin {folder}/{number}/merge 2>/dev/null; then base=FETCH_HEAD~; \
         else git fetch origin HEAD && \
         base=$(git rev-list --parents \"$head..FETCH_HEAD\" | sed -n \"s/^.* \\(.*\\) $head\\$/\\1/p\" | tail -n 1); fi && \
         {log} \"${{base:-FETCH_HEAD}}..$head\""
    )
}

/// `None` for an account's name on GitHub, which commits don't hold.
fn narrowing(forge: Forge, page: &Url) -> Option<String> {
    let Filter {
        since,
        until,
        author,
    } = Filter::of(page);
    if forge == Forge::GitHub && author.as_ref().is_some_and(|name| !name.contains('@')) {
        return None;
    }
    let options = [
        ("--since", since),
        ("--until", until),
        ("-i -F --author", author),
    ];
    let given = (options.into_iter())
        .filter_map(|(option, value)| Some(format!(" {option}={}", quoted(&value?))));
    Some(given.collect())
}

fn history(place: &str, log: &str) -> Option<(&'static str, String)> {
    const FROM_THE_TOP: &str = ":(top,literal)";
    let mut readings = likely_readings(place);
    readings.retain(|(branch, _)| is_plain_name(branch));
    if let [(branch, path)] = readings[..] {
        let (get, branch) = fetch(branch)?;
        let path = (!path.is_empty()).then(|| quoted(&format!("{FROM_THE_TOP}{path}")));
        let paths = path.map(|path| format!(" -- {path}")).unwrap_or_default();
        return Some((IN_A_CLONE, format!("{get} && {log} {branch}{paths}")));
    }
    let pairs = readings
        .iter()
        .map(|(branch, path)| format!("{branch}:{path}"));
    let get = until_one_works(&pairs.collect::<Vec<_>>(), |_| {
        "git fetch origin \"${each%%:*}\"".into()
    });
    let line = format!(
        "{get} && file=${{each#*:}} && {log} FETCH_HEAD -- ${{file:+\"{FROM_THE_TOP}$file\"}}"
    );
    (!readings.is_empty()).then_some((
        "In a clone. It tries each name that the branch may have",
        line,
    ))
}

/// Fetching a tag by name brings the tags in its history too. A first release has no tag before it, and gets that history.
fn release(tag: &str, log: &str) -> Option<String> {
    let nearest = match Version::read(tag) {
        Some(own) => nearest_version(own.package, !own.is_preview() && !own.has_suffix()),
        None => NEAREST_TAG.into(),
    };
    let (own, parent) = (format!("refs/tags/{tag}"), format!("refs/tags/{tag}~"));
    is_plain_name(tag).then(|| {
        format!(
            "git fetch origin tag {} && {log} {} --not --end-of-options $({nearest} {} 2>/dev/null)",
            quoted(tag),
            quoted(&own),
            quoted(&parent)
        )
    })
}

fn latest_release(log: &str) -> String {
    let nearest = nearest_version("", true);
    format!(
        "git fetch origin && git fetch origin HEAD && tag=$({nearest} FETCH_HEAD) && \
         {log} \"$tag\" --not $({nearest} \"$tag~\" 2>/dev/null)"
    )
}

/// The command that names the nearest version of a package in a commit's history. A preview has a letter after its number.
fn nearest_version(package: &str, skips_previews: bool) -> String {
    let option = |name, rest| format!(" --{name} {}", quoted(&format!("{package}{rest}")));
    let mut line =
        NEAREST_TAG.to_owned() + &option("match", "[0-9]*") + &option("match", "[vV][0-9]*");
    if skips_previews {
        line += &option("exclude", "*[0-9]*[a-zA-Z]*");
    }
    line
}
