//! `git format-patch` and saved list mail: cuts the file into mails, one at a time.

use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders};
use model::{Commit, Date, Direction, Problem, text::strip_prefix_any_case};

use super::{
    dates, fields,
    git::patch::{self, Body},
    head::Head,
    mercurial,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

/// Parts can nest, so a mail with very many of them could overflow the stack.
pub const MOST_PARTS: usize = 200;

/// A mail is held until it ends or reaches this size. The rest of its diff is then read as it comes.
const HELD_BYTES: usize = 1 << 20;

/// Mail that says that it holds patches, by git's own first line or by a subject with `[PATCH]`.
pub fn open_series(head: &Head) -> Option<Opened> {
    let is_patch = |line: &str| {
        let subject = line.strip_prefix("Subject:").map(patch::Subject::of);
        subject.is_some_and(|subject| subject.is_marked && !subject.is_reply)
            || separator(line).is_some_and(|sender| sender.len() >= 40 && model::is_hash(sender))
    };
    open(head).filter(|_| head.texts(0).any(is_patch))
}

/// Any mail. One that doesn't say that it is a patch may be only the envelope of another format.
pub fn open(head: &Head) -> Option<Opened> {
    let first = head
        .starts()
        .filter(|_| head.heading.is_none())
        .find(|&first| {
            let separated = separator(&head.lines[first].text).is_some();
            let rest = &head.lines[first + usize::from(separated)..];
            let in_header = |(index, line): &(usize, &super::head::Line)| {
                (*index == 0 || separated || !line.after_blank)
                    && (is_field(&line.text) || (*index > 0 && line.text.starts_with([' ', '\t'])))
            };
            let header: Vec<&str> = rest
                .iter()
                .enumerate()
                .take_while(in_header)
                .map(|(_, line)| &*line.text)
                .collect();
            let has = |key| {
                header
                    .iter()
                    .any(|line| strip_prefix_any_case(line, key).is_some())
            };
            let is_mail = has("From:") && has("Subject:");
            let has_diff = || head.texts(first).any(mercurial::starts_diff);
            match first {
                0 => is_mail || (separated && (!header.is_empty() || rest.len() <= 1)),
                _ => is_mail && separated && has_diff(),
            }
        })?;
    let signed = head
        .texts(first)
        .zip(head.texts(first + 1))
        .any(|(rule, version)| {
            rule == "--" && version.starts_with(|letter: char| letter.is_ascii_digit())
        });
    let order = Order::Always(Direction::OldestFirst);
    Some(Opened::by_line(
        head.offset(first),
        order,
        Mailbox {
            signed,
            ..Mailbox::default()
        },
    ))
}

/// The sender, or git's hash, in `From sender Mon Sep 17 00:00:00 2001`.
fn separator(line: &str) -> Option<&str> {
    let (sender, time) = line.strip_prefix("From ")?.trim_start().split_once(' ')?;
    // Mailman spells an address "name at host".
    let time = time
        .strip_prefix("at ")
        .and_then(|rest| rest.split_once(' '))
        .map_or(time, |(_, time)| time);
    let weekday = time.split_whitespace().next()?;
    let is_time = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
        .contains(&weekday.trim_end_matches(','))
        && time.contains(':');
    (is_time && time.split_whitespace().count() <= 6 && dates::parse(time).is_some())
        .then_some(sender)
}

fn is_field(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.is_empty()
            && key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    line.split_once(':').is_some_and(|(key, _)| is_key(key))
}

#[derive(Default)]
struct Mailbox {
    mail: Mail,
    /// A `From …` line that is held back, since it separates mails only if a header follows.
    maybe_separator: Option<String>,
    /// The patches end in git's signature: `-- ` and its version.
    signed: bool,
    left_out: usize,
    /// How the last patch from git ended, which the next one should too.
    last_ending: Ending,
}

#[derive(Default)]
struct Mail {
    hash: Option<String>,
    text: String,
    has_subject: bool,
    in_body: bool,
    /// Past the message, at a diff or a signature.
    in_tail: bool,
    /// At or past a line that may start a diff, where white space counts.
    in_diff: bool,
    parts: usize,
    /// What `text` says, if the mail is too long to hold.
    begun: Option<Patch>,
}

/// What a mail says.
struct Patch {
    subject: String,
    author: Option<String>,
    date: Option<Date>,
    body: Body,
    /// Its last part isn't encoded, so the file's further lines are its body's.
    ends_plainly: bool,
}

#[derive(Clone, Copy, Default)]
struct Ending {
    diff: bool,
    signature: bool,
}

impl LineParser for Mailbox {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = raw.trim_end();
        let plain = fields::plain_spaces(line);
        // git's own header goes on to the subject, whatever blank lines an editor has put in.
        let awaits_header =
            self.mail.text.is_empty() || (self.mail.hash.is_some() && !self.mail.has_subject);
        if line.is_empty() && awaits_header {
            return;
        }
        if line.is_empty()
            && let Some(held) = &mut self.maybe_separator
        {
            return held.push('\n');
        }
        if let Some(held) = self.maybe_separator.take() {
            if is_field(line) {
                self.emit(false, out);
                self.mail.hash = separator(&held)
                    .filter(|word| word.len() >= 40)
                    .map(str::to_owned);
            } else {
                self.mail.add(&held, &held);
            }
        }
        // git doesn't escape a patch that a message quotes.
        let in_message = self.signed && self.mail.hash.is_some() && !self.mail.in_tail;
        if !in_message && separator(&plain).is_some() {
            self.maybe_separator = Some(plain.into_owned());
        } else {
            let line = if self.mail.in_body {
                patch::tidy(line)
            } else {
                plain
            };
            self.mail.add(&line, raw);
        }
    }

    fn end(mut self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        let is_whole = self.emit(true, out) && self.maybe_separator.is_none();
        if !is_whole {
            out.cut_short(out.tally.line)?;
        } else if out.tally.count == 0 {
            return Err(Problem::error(
                "This is mail with no patch in it: only a cover letter, replies or other messages. Save the patches too.",
            ));
        } else if open_line && !self.last_ending.signature {
            out.maybe_cut_short();
        }
        match self.left_out {
            0 => {}
            1 => out.inform("One mail is a cover letter, a reply or no patch, and was left out."),
            count => out.inform(format!(
                "{count} mails are cover letters, replies or no patches, and were left out."
            )),
        }
        Ok(())
    }
}

impl Mail {
    /// `raw` is the line as the file has it, and `line` is the same with its white space tidied.
    fn add(&mut self, line: &str, raw: &str) {
        self.has_subject |= line.starts_with("Subject:");
        self.in_body |= line.is_empty();
        self.in_tail |= line == "--" || line.starts_with("diff --git ");
        self.in_diff |= self.in_body && (line.starts_with("diff -") || line.starts_with("--- "));
        if let Some(patch) = &mut self.begun {
            return patch.body.push(raw);
        }
        self.parts += usize::from(strip_prefix_any_case(line, "content-type:").is_some());
        let is_escaped = line.starts_with('>') && line.trim_start_matches('>').starts_with("From ");
        let kept = if self.in_diff { raw } else { line };
        let held = self.text.len();
        self.text.push_str(&kept[usize::from(is_escaped)..]);
        self.text.push('\n');
        // Trying again only when the size has doubled keeps the time linear.
        if self.text.len() >= HELD_BYTES && self.text.len().checked_ilog2() > held.checked_ilog2() {
            self.begun = self
                .parse()
                .filter(|patch| patch.ends_plainly && patch.body.has_diff());
        }
    }

    fn parse(&self) -> Option<Patch> {
        let parsed =
            (self.parts <= MOST_PARTS).then(|| MessageParser::default().parse(&self.text))??;
        let body = Body::of(&body_text(&parsed, &self.text), self.hash.is_some());
        let sender = parsed.from().and_then(|from| from.first());
        let sender = sender.and_then(|sender| sender.name().or(sender.address()));
        let sender = sender.map(without_list);
        let sent = parsed
            .header_raw("Date")
            .and_then(dates::parse)
            .or_else(|| {
                dates::from_seconds(parsed.date().filter(|date| date.is_valid())?.to_timestamp())
            });
        let subject = body.field("Subject:").or(parsed.subject());
        Some(Patch {
            subject: subject.unwrap_or_default().into(),
            author: body
                .field("From:")
                .or(sender)
                .and_then(fields::author)
                .map(Into::into),
            date: body.field("Date:").and_then(dates::parse).or(sent),
            ends_plainly: parsed
                .parts
                .last()
                .is_some_and(|part| part.encoding == Encoding::None),
            body,
        })
    }
}

impl Mailbox {
    /// Returns whether the mail seems whole.
    fn emit(&mut self, is_last: bool, out: &mut Output) -> bool {
        let mut mail = std::mem::take(&mut self.mail);
        if mail.text.is_empty() || (is_last && !mail.in_body) {
            return false;
        }
        let Some(patch) = mail.begun.take().or_else(|| mail.parse()) else {
            out.report_gap_at(
                out.tally.line,
                "The mail that ends here can't be read, and was left out.",
            );
            return true;
        };
        let id = mail.hash.as_deref().and_then(fields::id);
        let (body, subject) = (patch.body, patch::Subject::of(&patch.subject));
        let is_patch = body.has_diff() || mail.hash.is_some() || subject.is_marked;
        if subject.is_cover_letter || (subject.is_reply && id.is_none()) || !is_patch {
            self.left_out += 1;
            return true;
        }
        let expected = self.last_ending;
        if is_last
            && expected.diff
            && !body.has_diff()
            && !body.has_signature()
            && !body.has_statistics()
        {
            return false;
        }
        self.last_ending = Ending {
            diff: body.has_diff(),
            signature: body.has_signature() && id.is_some(),
        };
        let ends_well = body.has_signature() || !expected.signature || id.is_none();
        let mut commit = Commit {
            id,
            message: fields::message(format!(
                "{}\n\n{}",
                subject.text,
                body.message.trim_start_matches('\n')
            )),
            author: patch.author.map(Into::into),
            date: patch.date,
            ..Commit::default()
        };
        if mail.hash.is_none() {
            mercurial::take_patch_header(&body.message, &mut commit);
        }
        let has_whole_diff = body.move_into(&mut commit, out);
        out.commit(commit);
        ends_well && has_whole_diff
    }
}

/// A list that sends mail on under its own name writes the sender as `A. Author via Dev-list`.
fn without_list(sender: &str) -> &str {
    sender
        .rsplit_once(" via ")
        .map_or(sender, |(name, _list)| name.trim_matches('\''))
}

/// ISO-2022-JP spells Japanese in ASCII bytes, so it is still encoded after the file is decoded.
fn is_in_shifted_ascii(part: &MessagePart) -> bool {
    let charset = part.content_type().and_then(|it| it.attribute("charset"));
    charset.is_some_and(|name| name.eq_ignore_ascii_case("iso-2022-jp"))
        && (part.text_contents()).is_some_and(|text| !text.contains(char::REPLACEMENT_CHARACTER))
}

/// The message, then any attached patches.
fn body_text(mail: &Message, raw: &str) -> String {
    let text_of = |part: &MessagePart| match part.encoding {
        // The file is decoded already, whatever character set the mail names.
        Encoding::None if !is_in_shifted_ascii(part) => raw
            .get(part.offset_body as usize..part.offset_end as usize)
            .map(str::to_owned),
        _ => part.text_contents().map(str::to_owned),
    };
    let parts = mail
        .parts
        .iter()
        .filter(|part| part.is_text() && !part.is_text_html());
    parts.filter_map(text_of).collect::<Vec<_>>().join("\n")
}
