//! The mails that Jenkins and Buildbot send about a build, saved or copied. They hold the failure
//! too, which is handed on in the summary.

use mail_parser::MessageParser;
use model::{Commit, Direction, Landmark, Problem};

use super::{
    fields,
    head::Head,
    jenkins,
    mbox::MOST_PARTS,
    output::{Order, Output},
    parser::{Opened, ReadWhole},
};

/// The most lines of headers, or of a forwarder's own words, above a mail's text.
const LINES_ABOVE: usize = 12;

pub fn open_jenkins(head: &Head) -> Option<Opened> {
    let text = body(head.text);
    let mut lines = filled_lines(&text);
    let is_link = |line: &str| jenkins_url(line).is_some();
    // A message may end in "See <URL>" too, but doesn't start with it.
    let is_mail = lines.by_ref().take(LINES_ABOVE).any(is_link)
        && (lines.next().is_some_and(is_changes_label) || is_only_a_link(&text));
    open_at(head, is_link, read_jenkins).filter(|_| is_mail)
}

pub fn open_buildbot(head: &Head) -> Option<Opened> {
    let text = body(head.text);

    let announces = |line: &str| {
        line.starts_with("The Buildbot has detected a")
            || (line.starts_with("A ") && line.contains(" has been detected on builder "))
    };
    // Someone who reverts a commit may quote the mail under their subject.
    let is_at_top = filled_lines(&text)
        .take(LINES_ABOVE)
        .take_while(|line| !line.starts_with("Revert ") && !line.starts_with("This reverts "))
        .any(announces);
    let is_mail = is_at_top && filled_lines(&text).any(|line| line.starts_with("Blamelist:"));
    open_at(head, announces, read_buildbot).filter(|_| is_mail)
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// A saved mail starts at its header, and a copied one at the first line that its sender wrote.
fn open_at(head: &Head, is_first: impl Fn(&str) -> bool, read: ReadWhole) -> Option<Opened> {
    let start = match header(head.text) {
        Some((start, _)) => start,
        None => {
            let mut lines = head.texts(0).take(LINES_ABOVE);
            head.offset(lines.position(|line| is_first(line.trim()))?)
        }
    };
    let order = Order::Always(Direction::OldestFirst);
    (head.heading.is_none()).then(|| Opened::whole(start, order, read))
}

/// Where a saved mail's header starts, which may be under a title, and its lines in lower case.
fn header(text: &str) -> Option<(usize, Vec<String>)> {
    let is_field = |line: &str| {
        line.split_once(": ").is_some_and(|(key, _)| {
            key.bytes()
                .all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
        })
    };
    let title = text
        .split_inclusive('\n')
        .take(LINES_ABOVE)
        .take_while(|line| !is_field(line));
    let start = title.map(str::len).sum();
    let lines: Vec<String> = text[start..]
        .lines()
        .take_while(|line| !line.trim().is_empty())
        .map(str::to_ascii_lowercase)
        .collect();
    let has = |key: &str| lines.iter().any(|line| line.starts_with(key));
    (has("subject:") && has("from:")).then_some((start, lines))
}

/// A saved mail's decoded text, or else the text as it is.
fn body(text: &str) -> String {
    let Some((start, header)) = header(text) else {
        return fields::plain_spaces(text).into_owned();
    };
    let mail = &text[start..];
    let has = |key: &str, word: &str| {
        header
            .iter()
            .any(|line| line.starts_with(key) && line.contains(word))
    };
    let is_encoded = has("content-type:", "multipart")
        || has("content-transfer-encoding:", "quoted")
        || has("content-transfer-encoding:", "base64")
        || (has("", "iso-2022-jp") && mail.is_ascii());
    if is_encoded && mail.to_ascii_lowercase().matches("content-type:").count() <= MOST_PARTS {
        // Spaces after a line's `=` would hide that the line goes on.
        let tidy: String = mail
            .lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect();
        let parsed = MessageParser::default().parse(&tidy);
        return parsed
            .and_then(|parsed| Some(parsed.body_text(0)?.into_owned()))
            .unwrap_or_default();
    }
    // The file is decoded already, whatever character set the mail names.
    mail.split_inclusive('\n')
        .skip(header.len())
        .map(fields::plain_spaces)
        .collect()
}

/// `See <https://ci.example.org/job/NAME/57/display/redirect>`, as the build's own URL.
fn jenkins_url(line: &str) -> Option<&str> {
    // The Email Extension plugin has words of its own.
    let by_plugin = line
        .strip_prefix("Check console output at ")
        .and_then(|rest| Some(("", rest.split(' ').next()?)));
    let (word, url) = by_plugin.or_else(|| line.split_once(' '))?;
    let url = url.trim_matches(['<', '>', ' ']);
    let url = url
        .split("display/redirect")
        .next()?
        .trim_end_matches("changes");
    (word.len() < 20 && url.starts_with("http") && url.contains("/job/") && !url.contains(' '))
        .then_some(url)
}

/// The mail for an unstable build, or the Email Extension plugin's usual one.
fn is_only_a_link(text: &str) -> bool {
    let lines: Vec<&str> = filled_lines(text).take(4).collect();
    match lines[..] {
        [link] => link.starts_with("See "),
        [title, link] | [_, title, link] => {
            title.contains(" - Build # ") && link.starts_with("Check console output at ")
        }
        _ => false,
    }
}

/// "Changes:", in any language.
fn is_changes_label(line: &str) -> bool {
    line.ends_with([':', '：']) && !line.contains(' ')
}

fn read_jenkins(text: &str, out: &mut Output) -> Result<(), Problem> {
    let text = body(text);
    let mut lines = text.lines().map(str::trim_end);
    let url = lines
        .by_ref()
        .find_map(|line| jenkins_url(line.trim()))
        .unwrap_or_default();
    let build = url
        .trim_end_matches('/')
        .rsplit('/')
        .next()
        .filter(|number| fields::is_number(number));
    out.tally.build = build.map(|number| Landmark::build(format!("#{number}")));
    let mut commit: Option<Commit> = None;
    let emit = |commit: Option<Commit>, out: &mut Output| {
        if let Some(commit) = commit {
            out.commit(Commit {
                message: fields::message(commit.message),
                ..commit
            });
        }
    };
    let mut may_start = true;
    for line in lines
        .by_ref()
        .take_while(|line| !(line.len() >= 40 && line.bytes().all(|byte| byte == b'-')))
    {
        let entry = line
            .strip_prefix('[')
            .filter(|_| may_start)
            .and_then(|rest| {
                rest.split_once("] ")
                    .or(rest.strip_suffix(']').map(|name| (name, "")))
            });
        if let Some((name, subject)) = entry {
            let next = Commit {
                message: subject.to_owned().into(),
                author: fields::owned_author(name),
                ..Commit::default()
            };
            emit(commit.replace(next), out);
        } else if let Some(commit) = &mut commit {
            // For Subversion and Mercurial, Jenkins writes the whole message.
            commit.message.to_mut().extend(["\n", line]);
        }
        may_start = line.is_empty() || entry.is_some() || commit.is_none();
    }
    emit(commit, out);
    out.tally.failure =
        Some(lines.collect::<Vec<_>>().join("\n")).filter(|log| !log.trim().is_empty());
    out.check_jenkins_cap(out.tally.count);
    match out.tally.count {
        0 => out.inform(format!(
            "This mail from Jenkins lists no commits. They are at {}/changes.",
            fields::excerpt(url.trim_end_matches('/'))
        )),
        _ => out.inform(jenkins::SHORT_MESSAGES),
    }
    Ok(())
}

fn read_buildbot(text: &str, out: &mut Output) -> Result<(), Problem> {
    let text = body(text);
    let changes_url = text.split_whitespace().find_map(|word| {
        let (site, build) = word.trim_matches(['<', '>']).split_once("builders/")?;
        let site = site.trim_end_matches(['#', '/']);
        (site.starts_with("http") && build.contains("/builds/")).then(|| {
            format!(
                "{site}/api/v2/builders/{}/changes",
                build.trim_end_matches('/')
            )
        })
    });
    let url = changes_url.map_or_else(
        || "/api/v2/builders/N/builds/M/changes".to_owned(),
        |url| fields::excerpt(&url),
    );
    out.inform(format!("A mail from Buildbot names the authors of a build's commits, but doesn't list the commits. They are at {url}."));
    out.tally.failure = Some(text);
    Ok(())
}
