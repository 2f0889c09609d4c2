//! Recognises the commits that come round again and again: bumps of dependencies, and releases.

use model::text::is_among;

use super::{
    subject::after_tags,
    words::{is_hex, is_number},
};

pub fn is_bot(name: &str) -> bool {
    const WORDS: &str = "bot robot dependabot renovate renovatebot greenkeeper autoroll autoroller \
        copilot cursoragent";
    let name = name.to_ascii_lowercase();
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .collect();
    words.iter().any(|word| is_among(WORDS, word))
        || matches!(words[..], ["github", "action" | "actions"])
}

/// Whether a bot updated a dependency. Dependabot's or Renovate's wording is enough, whoever the
/// author is. Bots also write features and fixes, so their name alone is not.
pub fn is_bots_bump(subject: &str, author: Option<&str>) -> bool {
    let own_words = after_tags(subject);
    let tags = subject[..subject.len() - own_words.len()].to_ascii_lowercase();
    let has_tag = |names| {
        let mut tags = tags.split(|letter: char| !letter.is_alphanumeric());
        tags.any(|tag| is_among(names, tag))
    };
    if has_tag("feat feature") {
        return false;
    }
    let text = own_words.to_ascii_lowercase();
    let words = words(&text);
    let is_tagged = has_tag("deps dependencies");
    let updates = words.iter().take(2).any(|word| is_updating(word));
    let has_bots_wording = matches!(
        words[..],
        ["bump", _, "from", _, "to", ..]
            | ["bump", "the", _, "group", ..]
            | ["update", "dependency", _, "to", ..]
            | ["pre-commit", "autoupdate"]
    );
    has_bots_wording
        || match author {
            Some(name) => is_bot(name) && (is_tagged || updates && names_a_dependency(&words)),
            None => updates && is_tagged,
        }
}

/// Whether the words give a version or a hash, or call what is updated a dependency or the like.
fn names_a_dependency(words: &[&str]) -> bool {
    const SIGNS: &str = "bump bumps roll pin lock autoupdate dependency dependencies dep deps \
        devdependencies requirement requirements lockfile submodule submodules monorepo packages \
        digest flake.lock";
    words
        .iter()
        .any(|word| is_among(SIGNS, word) || is_exact(word))
}

/// Whether the subject is one that recurs unchanged, such as "Update all dependencies". A subject
/// that names the new version describes just one change.
pub fn is_routine(subject: &str) -> bool {
    const CHORES: &str = "dependencie dependency dep translation submodule lockfile changelog \
        readme snapshot version latest";
    let text = after_tags(subject).to_ascii_lowercase();
    let words = words(&text);
    let is_chore =
        |word: &&str| is_among(CHORES, word.trim_end_matches(".md").trim_end_matches('s'));
    let recurs = match words[..] {
        ["bump" | "roll" | "integrate", ..] | ["lock", "file", ..] | [_, "autoupdate"] => true,
        [verb, ..] => is_updating(verb) && words.iter().any(is_chore),
        [] => false,
    };
    recurs
        && !words.iter().any(|word| is_exact(word))
        && !matches!(words[..], [.., "to", last] if is_number(last))
}

/// Whether the commit only marks a release, as "release: v7.0.0" or "Bump version to 1.2" does.
pub fn is_release(subject: &str) -> bool {
    const FILLERS: &str = "chore bump start version to for the main skip ci";
    const RELEASING: &str = "release released releasing prepare publish tag";
    let text = subject.to_ascii_lowercase();
    let words = words(&text);
    let says_release = |word: &&str| is_among(RELEASING, word);
    let is_filler = |word: &&str| is_among(FILLERS, word) || word.starts_with('#');
    let others = words
        .iter()
        .filter(|word| !is_version(word) && !says_release(word) && !is_filler(word));
    // The one other word is the project's name.
    words.iter().any(|word| is_version(word))
        && others.count() <= usize::from(words.iter().any(says_release))
}

/// Whether the file only records releases, as `CHANGELOG.md`, `RelNotes/2.1.txt` and `VERSION` do.
pub fn is_release_file(path: &str) -> bool {
    const RECORDS: &str =
        "changelog changes news relnotes releasenotes release-notes release_notes";
    let path = path.to_ascii_lowercase();
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_record = is_among(RECORDS, stem)
        || folder.split('/').any(|name| is_among(RECORDS, name))
        || folder.is_empty() && stem.split(['-', '_']).any(|word| word == "version");
    is_record && matches!(extension, "" | "md" | "txt" | "rst" | "adoc")
}

fn words(text: &str) -> Vec<&str> {
    const MOST: usize = 24;
    let words = text.split([' ', ':', ',', '(', ')', '[', ']', '`']);
    words.filter(|word| !word.is_empty()).take(MOST).collect()
}

fn is_updating(word: &str) -> bool {
    const UPDATING: &str = "bump bumps update updates updated upgrade roll pin lock sync \
        autoupdate";
    is_among(UPDATING, word)
}

/// Whether the word is a version or a hash.
fn is_exact(word: &str) -> bool {
    is_version(word) || word.len() >= 7 && is_hex(word)
}

/// `1.2`, `v3`, `v7.0.0-beta.1` or `package@1.2`.
fn is_version(word: &str) -> bool {
    let word = word.rsplit('@').next().unwrap_or(word);
    let number = word.trim_start_matches(['v', '^', '~']);
    match number.split_once('.') {
        Some((major, rest)) => {
            is_number(major) && rest.starts_with(|next: char| next.is_ascii_digit())
        }
        None => number.len() < word.len() && is_number(number),
    }
}
