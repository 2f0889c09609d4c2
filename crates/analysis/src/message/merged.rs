//! Reads what a merge's message says was merged, in the wordings of git and of the code hosts.

use std::sync::LazyLock;

use model::text::{AnyOf, is_number};
use regex::Regex;

/// Each text is a part of the message.
#[derive(Debug, Default, PartialEq)]
pub struct Merged<'a> {
    /// It may run over several lines. It is `None` if the message names only a branch.
    pub title: Option<&'a str>,
    /// The pull request's number with its sign: `#7`, or GitLab's `!7`. Azure writes no sign.
    pub number: Option<&'a str>,
    pub branch: Option<&'a str>,
    /// It only brings in a long-lived branch or a release, and so is no change of its own.
    pub is_sync: bool,
}

/// Subjects that a tool writes. Where one has no title, the body starts with it.
#[rustfmt::skip]
const SUBJECTS: [&str; 10] = [
    // Gitea
    r"^Merge pull request '(?<title>.+)' \((?<number>#\d+)\) from (?<branch>\S+)",
    // GitHub, and Bitbucket Server
    r"^Merge pull request (?<number>#\d+)(?: in \S+)?(?: from (?<branch>\S+))?",
    r"^Pull request (?<number>#\d+): (?<title>.+)",
    // Bitbucket Cloud
    r"^Merged in (?<branch>\S+) \(pull request (?<number>#\d+)\)",
    // Azure
    r"^Merged PR (?<number>\d+): (?<title>.+)",
    // The merge bots, and scripts such as Bitcoin's
    r"^(?:Auto|Rollup) merge of (?<number>#\d+) - (?<branch>[^\s,]+)",
    r"^Merge (?:PR )?(?:[\w.-]+/[\w.-]+)?(?<number>#\d+)(?:: (?<title>.+))?",
    // Gerrit
    r#"^Merge "(?<title>.+)"(?: into \S+)?$"#,
    // Git, and GitLab
    r"^Merge (?:remote-tracking )?(?:branch|branches|tag|tags|commit) '?(?<branch>[^\s']+)",
    r"^(?:Merge|Sync with) '?(?<branch>[^\s']+)'?(?: into \S+)?$",
];

static PATTERNS: LazyLock<[Regex; 10]> =
    LazyLock::new(|| SUBJECTS.map(|it| Regex::new(it).expect("the pattern is valid")));

impl<'a> Merged<'a> {
    pub fn read(message: &'a str) -> Self {
        let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
        let Some(Parts {
            title,
            number,
            branch,
        }) = Parts::of(subject)
        else {
            // The merger, or the code host, has put the title in the subject.
            let (title, number) = numbered(subject).unzip();
            return Self {
                title: title.or(Some(subject)),
                number: number.or_else(|| merge_request(body)),
                branch: None,
                is_sync: number.is_none() && subject.starts_with("Sync ") || says_sync(subject),
            };
        };
        let number = number.or_else(|| merge_request(body));
        let is_sync = number.is_none() && branch.is_some_and(is_long_lived);
        let title = title.or_else(|| title_in(body, number).filter(|_| !is_sync));
        Self {
            title,
            number,
            branch,
            is_sync: is_sync || title.is_some_and(says_sync),
        }
    }
}

/// What a tool's subject says by itself.
struct Parts<'a> {
    title: Option<&'a str>,
    number: Option<&'a str>,
    branch: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(subject: &'a str) -> Option<Self> {
        // A history can have a million of GitHub's merges, and a regular expression is slow for that.
        if let Some(rest) = subject.strip_prefix("Merge pull request ")
            && let Some((number, rest)) = rest.split_once(' ')
            && let Some(branch) = rest.strip_prefix("from ")
            && number.strip_prefix('#').is_some_and(is_number)
        {
            return Some(Self {
                title: None,
                number: Some(number),
                branch: branch.split(' ').next(),
            });
        }
        let found = PATTERNS.iter().find_map(|it| it.captures(subject))?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some(Self {
            title: part("title"),
            number: part("number"),
            branch: part("branch"),
        })
    }
}

/// Whether a pull request's title is one such as "Merge `stable` into `main`".
fn says_sync(title: &str) -> bool {
    let words = title.split(' ').filter(|&word| word != "branch");
    let mut words = words.map(|word| word.trim_matches(['`', '\'', '"']));
    matches!(words.next(), Some("Merge" | "merge" | "Sync" | "sync"))
        && words.next().is_some_and(is_long_lived)
        && matches!(words.next(), None | Some("into" | "to" | "back" | "with"))
}

/// The title and the number of a subject such as `Add coupons (#7)`.
pub fn numbered(subject: &str) -> Option<(&str, &str)> {
    let (title, number) = subject.strip_suffix(')')?.rsplit_once('(')?;
    let title = title.strip_suffix(' ')?;
    is_number(number.strip_prefix(['#', '!'])?).then_some((title, number))
}

fn merge_request(body: &str) -> Option<&str> {
    let line = body
        .lines()
        .rfind(|line| line.starts_with("See merge request "))?;
    let number = &line[line.rfind('!')?..];
    is_number(&number[1..]).then_some(number)
}

/// The first paragraph, unless it is one that git or the code host adds.
fn title_in<'a>(body: &'a str, number: Option<&str>) -> Option<&'a str> {
    const ADDED: [&str; 5] = ["* ", "# ", "Conflicts:", "See merge request ", "-----"];
    let body = body.trim_start();
    // A line such as `cf. <message-id>` points at a discussion, and is no part of the title.
    let is_end = |&at: &usize| body[at + 1..].starts_with_any(&["\n", "cf. "]);
    let end = memchr::memchr_iter(b'\n', body.as_bytes()).find(is_end);
    let paragraph = &body[..end.unwrap_or(body.len())];
    let first_word = paragraph.split(' ').next()?;
    let is_trailer = first_word.ends_with_any(&["-by:", "-By:"]) || first_word == "Change-Id:";
    if is_trailer || ADDED.iter().any(|start| paragraph.starts_with(start)) {
        return None;
    }
    // bors writes `123: Title r=reviewer a=author`.
    let of_bors = number.and_then(|it| paragraph.strip_prefix(&it[1..])?.strip_prefix(": "));
    let title = of_bors.map_or(paragraph, |it| it.split(" r=").next().unwrap_or(it));
    Some(title).filter(|title| !title.is_empty())
}

/// Whether a branch or tag has the name of a line of development or of a release, and not of a topic.
fn is_long_lived(name: &str) -> bool {
    const LINES: [&str; 10] = [
        "main", "master", "trunk", "dev", "develop", "next", "stable", "maint", "release",
        "upstream",
    ];
    let name = name.trim_start_matches("refs/heads/");
    let name = (name
        .strip_prefix("origin/")
        .or(name.strip_prefix("upstream/")))
    .unwrap_or(name);
    let is_version = |text: &str| {
        let text = text.trim_start_matches('v');
        text.starts_with(|letter: char| letter.is_ascii_digit()) && text.contains('.')
    };
    match name.split_once(['-', '/']) {
        Some((line, version)) => LINES.contains(&line) && is_version(version) || is_version(line),
        None => LINES.contains(&name) || is_version(name),
    }
}

#[cfg(test)]
mod tests {
    use super::Merged;

    #[test]
    fn each_tools_merge_gives_its_title_and_number() {
        for (message, number) in [
            ("Merge pull request #7 from dev/main\n\nAdd coupons", "#7"),
            ("Add coupons (#7)\n\nThey expire.", "#7"),
            (
                "Merge pull request 'Add coupons' (#7) from c into main",
                "#7",
            ),
            ("Pull request #7: Add coupons\n\nMerge in SHOP/shop", "#7"),
            (
                "Merged in c (pull request #7)\n\nAdd coupons\n\nApproved-by: B",
                "#7",
            ),
            ("Merged PR 7: Add coupons", "7"),
            ("Merge branch 'c'\n\nAdd coupons\ncf. <1@example.org>", ""),
            ("Auto merge of #7 - dev:c, r=b\n\nAdd coupons\n\nWhy.", "#7"),
            ("Merge #7\n\n7: Add coupons r=b a=dev\n\nWhy.", "#7"),
            ("Merge shop/shop#7: Add coupons", "#7"),
            (
                "Merge branch 'dev' into 'main'\n\nAdd coupons\n\nSee merge request a/shop!7",
                "!7",
            ),
            ("Merge \"Add coupons\" into main", ""),
            (
                "Merge branch 'ab/coupons'\n\nAdd coupons\n\n* ab/coupons:\n  one",
                "",
            ),
        ] {
            let merged = Merged::read(message);
            let found = (merged.title, merged.number.unwrap_or(""), merged.is_sync);
            assert_eq!(found, (Some("Add coupons"), number, false), "{message}");
        }
    }

    #[test]
    fn what_git_adds_to_a_merge_is_no_title() {
        for body in ["", "* c:\n  one", "# Conflicts:\n#\ta", "Signed-off-by: A"] {
            let message = format!("Merge branch 'c'\n\n{body}");
            assert_eq!(Merged::read(&message).title, None, "{body}");
        }
    }

    #[test]
    fn a_merge_of_a_long_lived_branch_or_a_release_is_a_sync() {
        for (subject, is_sync) in [
            ("Merge branch 'stable'", true),
            ("Merge branch '8.1.x' into main", true),
            ("Merge branch 'maint-2.51'", true),
            ("Merge remote-tracking branch 'origin/main' into c", true),
            ("Merge tag 'v1.2'", true),
            ("Sync with Git 2.51.1", true),
            ("Merge `stable` into `main`; release 8.2 (#7)", true),
            (
                "Merge pull request #7 from a/b\n\nMerge 1.x into main",
                true,
            ),
            ("Merge main menus into one (#7)", false),
            ("Merge branch 'release-notes'", false),
            ("Merge branch '123-fix-login'", false),
            ("Merge branch 'dev/coupons'", false),
        ] {
            assert_eq!(Merged::read(subject).is_sync, is_sync, "{subject}");
        }
    }
}
