//! Rewrites a page's messages in the ways of other projects and later years.

use super::random::Random;
use crate::boundary::histories::Message;

/// Rewrites one message. It may borrow from the other messages given.
type Style = fn(&mut Message, &[Message], &mut Random);

/// Each style with its chance of being used on a page, in the order that they build on each other.
const STYLES: [(f32, Style); 14] = [
    (0.6, drop_trailers),
    (0.25, drop_label),
    (0.1, drop_body),
    (0.15, unwrap_lines),
    (0.08, lower_subject),
    (0.08, lower_body),
    (0.1, conventional_label),
    (0.06, ticket_label),
    (0.1, add_headings),
    (0.25, squash),
    (0.2, add_reference),
    (0.2, add_trailers),
    (0.35, add_pull_number),
    (0.08, merge),
];

pub fn restyle(page: &mut [Message], donors: &[Message], random: &mut Random) {
    if random.chance(0.05) {
        disguise_words(page, random);
    }
    for (chance, style) in STYLES {
        if random.chance(chance) {
            let share = *random.pick(&[0.2, 0.6, 0.9, 1.0, 1.0]);
            for message in page.iter_mut() {
                if random.chance(share) {
                    style(message, donors, random);
                }
            }
        }
    }
}

/// Stands in for another language: the layout stays, and no word is known.
fn disguise_words(page: &mut [Message], random: &mut Random) {
    let shift = random.within(1..=25) as u32;
    let (small, capital) = *random.pick(&[('a', 'A'), ('\u{430}', '\u{410}')]);
    let disguise = |letter: char| {
        let alphabet = match letter {
            'a'..='z' => small,
            'A'..='Z' => capital,
            _ => return letter,
        };
        char::from_u32(u32::from(alphabet) + (u32::from(letter) % 32 + shift) % 26)
            .unwrap_or(letter)
    };
    for paragraph in page
        .iter_mut()
        .flatten()
        .filter(|paragraph| !is_trailer(paragraph))
    {
        *paragraph = paragraph.chars().map(disguise).collect();
    }
}

/// Cuts some paragraphs down to one sentence: one-line bodies are the hard cases, and rare.
pub fn shorten_body(message: &mut Message, random: &mut Random) {
    let is_sentence = |text: &&str| text.starts_with(char::is_uppercase);
    for paragraph in &mut message[1..] {
        if random.chance(0.25) && is_sentence(&paragraph.as_str()) && !is_trailer(paragraph) {
            let line = paragraph.replace('\n', " ");
            let sentences: Vec<&str> = line
                .split_inclusive(". ")
                .map(str::trim)
                .filter(is_sentence)
                .collect();
            let mut sentence = *random.pick(&sentences);
            if random.chance(0.2) {
                sentence = sentence.trim_end_matches('.');
            }
            *paragraph = sentence.to_owned();
        }
    }
}

fn subject(message: &Message) -> &str {
    message[0].lines().next().unwrap_or_default()
}

/// Puts the rest of the first paragraph, if any, in one of its own.
fn isolate_subject(message: &mut Message) {
    if let Some(end) = message[0].find('\n') {
        let rest = message[0].split_off(end);
        message.insert(1, rest[1..].to_owned());
    }
}

fn is_trailer(paragraph: &str) -> bool {
    const REVIEW_KEYS: [&str; 5] = [
        "reviewers",
        "reviewed by",
        "subscribers",
        "tags",
        "differential revision",
    ];
    let key = paragraph
        .split_once(':')
        .map_or("", |(key, _)| key)
        .to_ascii_lowercase();
    REVIEW_KEYS.contains(&key.as_str()) || key.ends_with("-by") && !key.contains(' ')
}

fn drop_trailers(message: &mut Message, _: &[Message], _: &mut Random) {
    let body = message.split_off(1);
    for paragraph in body.iter().filter(|paragraph| !is_trailer(paragraph)) {
        let text = paragraph
            .strip_prefix("Summary:")
            .map_or(paragraph.as_str(), str::trim_start);
        message.extend((!text.is_empty()).then(|| text.to_owned()));
    }
}

fn without_label(mut subject: &str) -> &str {
    while let Some((_, rest)) = subject.split_once(']').filter(|_| subject.starts_with('[')) {
        subject = rest.trim_start();
    }
    match subject.split_once(": ") {
        Some((label, rest)) if !label.contains([' ', '\n']) => rest,
        _ => subject,
    }
}

fn drop_label(message: &mut Message, _: &[Message], _: &mut Random) {
    let mut rest = without_label(&message[0]).to_owned();
    if let Some(initial) = rest.get_mut(..1) {
        initial.make_ascii_uppercase();
        message[0] = rest;
    }
}

fn drop_body(message: &mut Message, _: &[Message], _: &mut Random) {
    *message = vec![subject(message).to_owned()];
}

/// As written in a web form, with a paragraph on one line.
fn unwrap_lines(message: &mut Message, _: &[Message], _: &mut Random) {
    for paragraph in &mut message[1..] {
        let is_prose = |line: &str| line.starts_with(char::is_alphabetic);
        if paragraph.lines().all(is_prose) && !is_trailer(paragraph) {
            *paragraph = paragraph.replace('\n', " ");
        }
    }
}

fn lower_subject(message: &mut Message, _: &[Message], _: &mut Random) {
    lower_initial(&mut message[0]);
}

fn lower_body(message: &mut Message, _: &[Message], _: &mut Random) {
    for paragraph in message[1..]
        .iter_mut()
        .filter(|paragraph| !is_trailer(paragraph))
    {
        lower_initial(paragraph);
        if paragraph.len() > 1 && paragraph.ends_with('.') {
            paragraph.pop();
        }
    }
}

fn lower_initial(text: &mut str) {
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
}

fn conventional_label(message: &mut Message, donors: &[Message], random: &mut Random) {
    drop_label(message, donors, random);
    lower_subject(message, donors, random);
    let kind = random.pick(&[
        "feat", "fix", "fix", "chore", "docs", "refactor", "test", "ci", "perf", "build",
    ]);
    let scope = match random.chance(0.5) {
        true => format!("({})", some_word(donors, random).to_ascii_lowercase()),
        false => String::new(),
    };
    message[0].insert_str(0, &format!("{kind}{scope}: "));
}

fn ticket_label(message: &mut Message, donors: &[Message], random: &mut Random) {
    let project = some_word(donors, random).to_ascii_uppercase();
    let number = some_number(random);
    let label = match random.within(0..=5) {
        0 => format!("{project}-{number}: "),
        1 => format!("{project}-{number} "),
        2 => format!("[{project}-{number}] "),
        3 => format!("{}-{number}: ", project.to_ascii_lowercase()),
        4 => format!("Bug {number} - "),
        _ => format!("{number}: "),
    };
    message[0].insert_str(0, &label);
}

/// A pull request's template, kept as the body.
fn add_headings(message: &mut Message, _: &[Message], random: &mut Random) {
    const TITLES: [&str; 10] = [
        "Summary",
        "Description",
        "Motivation",
        "Changes",
        "Testing",
        "Test Plan",
        "Background",
        "Problem",
        "Solution",
        "Why is this needed?",
    ];
    let (before, after) = *random.pick(&[
        ("## ", ""),
        ("### ", ""),
        ("# ", ""),
        ("**", "**"),
        ("", ":"),
    ]);
    let is_apart = random.chance(0.6);
    for paragraph in message.split_off(1) {
        let heading = format!("{before}{}{after}", random.pick(&TITLES));
        if is_trailer(&paragraph) || random.chance(0.4) {
            message.push(paragraph);
        } else if is_apart {
            message.extend([heading, paragraph]);
        } else {
            message.push(format!("{heading}\n{paragraph}"));
        }
    }
}

/// GitHub's squash merge lists the messages of a branch, each subject after a `* `.
fn squash(message: &mut Message, donors: &[Message], random: &mut Random) {
    if random.chance(0.6) {
        return;
    }
    let own = message.clone();
    *message = vec![subject(&own).to_owned()];
    let from = random.within(0..=donors.len() - 1);
    let others = donors[from..].iter().take(random.within(1..=4));
    let opens_with_own = random.chance(0.7);
    for part in opens_with_own.then_some(&own).into_iter().chain(others) {
        message.push(format!("* {}", part[0]));
        if random.chance(0.4) {
            message.extend(part[1..].iter().take(3).cloned());
        }
    }
    if random.chance(0.4) {
        message.extend(random.chance(0.7).then(|| "---------".to_owned()));
        message.push(format!("Co-authored-by: {}", some_person(donors, random)));
    }
    if random.chance(0.8) {
        add_pull_number(message, donors, random);
    }
}

fn add_reference(message: &mut Message, donors: &[Message], random: &mut Random) {
    if random.chance(0.5) {
        return;
    }
    let verb = random.pick(&[
        "Fixes",
        "Fixes:",
        "Closes",
        "Resolves",
        "Refs:",
        "Part of",
        "See",
        "Related to",
        "Follow-up to",
        "fixes",
        "closes",
        "Fix",
        "fix",
        "close",
        "Updates",
    ]);
    let number = some_number(random);
    let target = match random.chance(0.7) {
        true => format!("#{number}"),
        false => format!(
            "https://github.com/{0}/{0}/issues/{number}",
            some_word(donors, random)
        ),
    };
    let place = if random.chance(0.3) { 1 } else { message.len() };
    message.insert(
        place,
        format!("{verb} {target}{}", random.pick(&["", "", "."])),
    );
}

fn add_trailers(message: &mut Message, donors: &[Message], random: &mut Random) {
    let mut lines = Vec::new();
    for _ in 0..*random.pick(&[1, 1, 1, 2, 3]) {
        let [word, other] = [(); 2].map(|()| some_word(donors, random));
        let number = some_number(random);
        lines.push(match random.within(0..=9) {
            0..=1 => format!("Signed-off-by: {}", some_person(donors, random)),
            2..=3 => format!("Co-authored-by: {}", some_person(donors, random)),
            4 => format!(
                "Change-Id: I{:x}{number:x}",
                random.within(1 << 28..=1 << 31)
            ),
            5 => format!(
                "{}: {number}",
                random.pick(&["Bug", "Task-number", "Issue", "PR"])
            ),
            6 => format!(
                "{}: https://{word}.org/{other}/{number}",
                random.pick(&["Link", "PR-URL", "Reviewed-on", "Pull Request"])
            ),
            7 => format!(
                "(cherry picked from commit {:x}f{number})",
                random.within(1 << 28..=1 << 31)
            ),
            8 => format!("{}-by: {other}", capitalised(word)),
            _ => format!("{}-{}: {number}", capitalised(word), capitalised(other)),
        });
    }
    message.push(lines.join("\n"));
}

fn add_pull_number(message: &mut Message, _: &[Message], random: &mut Random) {
    if !subject(message).contains("(#") {
        isolate_subject(message);
        message[0] += &format!(" (#{})", some_number(random));
    }
}

/// A merge commit's body is the title of its request, which reads just like a subject.
fn merge(message: &mut Message, donors: &[Message], random: &mut Random) {
    if random.chance(0.6) {
        return;
    }
    let [owner, word, other] = [(); 3].map(|()| some_word(donors, random).to_ascii_lowercase());
    let number = some_number(random);
    let title = subject(message).to_owned();
    *message = match random.within(0..=5) {
        0 => vec![format!(
            "Merge branch '{}' into {word}-{other}",
            random.pick(&["main", "master"])
        )],
        1 => vec![
            format!(
                "Merge branch '{word}-{other}' into '{}'",
                random.pick(&["main", "master"])
            ),
            title,
            format!("See merge request {owner}/{word}!{number}"),
        ],
        _ => vec![
            format!("Merge pull request #{number} from {owner}/{word}-{other}"),
            title,
        ],
    };
}

fn some_number(random: &mut Random) -> usize {
    let largest = *random.pick(&[99, 999, 9_999, 99_999, 199_999]);
    random.within(1..=largest)
}

fn some_word<'a>(donors: &'a [Message], random: &mut Random) -> &'a str {
    let words = subject(random.pick(donors)).split(|letter: char| !letter.is_ascii_alphabetic());
    let long = words.filter(|word| word.len() > 2);
    long.take(random.within(2..=6)).last().unwrap_or("core")
}

fn some_person(donors: &[Message], random: &mut Random) -> String {
    let [given, family] = [(); 2].map(|()| some_word(donors, random));
    let host = random.pick(&["example.org", "example.com", "users.noreply.github.com"]);
    format!(
        "{} {} <{given}@{host}>",
        capitalised(given),
        capitalised(family)
    )
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase()
}
