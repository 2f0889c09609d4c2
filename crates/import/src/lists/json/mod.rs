//! JSON values put end to end: one answer, pages of answers, or a value on each line.
//! Arrays are unwrapped, and each object goes to the format that claims it.

pub mod any_list;
pub mod buildbot;
mod diffs;
pub mod github;
pub mod gitlab;
pub mod rows;

mod paging;
mod parents;
mod view;

use std::borrow::Cow;

use model::{Direction, Problem, text::start_of};

use super::{
    fields::{self, NO_BREAK_SPACE},
    head::Head,
    output::{Format, Order, Output},
    parser::{HELD_LIMIT, Opened, Parser, too_large},
};
use parents::parents;

pub use paging::FETCHED_KEY;

pub use view::{Object, Value};

/// Arrays in arrays, as of pages that were collected, are unwrapped this deep.
const DEEPEST_LIST: usize = 4;
/// JSON that is copied from a chat or an issue may end in its code fence.
const FENCE: char = '`';
/// Gerrit and Gitiles put this line above each answer, so that no other site can run it as a script.
const GUARD: &str = ")]}'";

/// A format's reader of the objects that it claims.
pub trait Shape {
    fn read(&mut self, object: &Object, out: &mut Output);

    fn finish(&mut self, _out: &mut Output) -> Result<(), Problem> {
        Ok(())
    }
}

pub fn boxed<S: Shape + Default + 'static>() -> Box<dyn Shape> {
    Box::<S>::default()
}

/// Finds the format that an object belongs to, and a reader for it.
pub type Claim = fn(&Object) -> Option<(Format, Box<dyn Shape>)>;

pub fn open(head: &Head, claim: Claim) -> Option<Opened> {
    let first = head.starts().find(|&index| {
        head.lines[index].text.trim_start().starts_with(['{', '[']) && is_json(head, index)
    })?;
    let spaced_oddly = view::measure(head.from(first)).is_err_and(|error| !error.is_eof())
        && head.from(first).contains(NO_BREAK_SPACE);
    Some(Opened {
        start: head.offset(first),
        order: Order::Usually(Direction::OldestFirst),
        parser: Box::new(Values {
            claim,
            spaced_oddly,
            text: String::new(),
            next_try: 0,
            skipping: false,
            shapes: Vec::new(),
            refusal: None,
            cut_at: None,
        }),
    })
}

/// A subject can start with a bracket too, and a message can quote JSON.
fn is_json(head: &Head, first: usize) -> bool {
    let text = fields::plain_spaces(head.from(first));
    let text = text.trim().trim_end_matches(FENCE).trim_end();
    let inner = text.trim_start_matches(|letter: char| letter == '[' || letter.is_whitespace());
    let has_key = inner
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    if has_key && first == 0 {
        return true;
    }
    let mut rest = text;
    while rest.starts_with(['{', '[']) {
        match view::measure(rest) {
            Ok(length) => {
                rest = rest[length..]
                    .trim_start()
                    .trim_start_matches(GUARD)
                    .trim_start()
            }
            Err(error) => return error.is_eof() && (has_key || (first == 0 && !head.whole)),
        }
    }
    // Under a prompt there may be another at the end.
    rest.is_empty()
        || (has_key
            && head.heading.is_none()
            && rest.ends_with(['$', '>', '%', '#'])
            && !rest.contains('\n'))
}

struct Values {
    claim: Claim,
    /// From the start of the first value that isn't read yet.
    text: String,
    /// An unfinished value is tried again once the text is this long, which keeps the work linear.
    next_try: usize,
    /// There was a fault, and text is skipped until a line starts a new value.
    skipping: bool,
    /// A browser has put no-break spaces between the tokens.
    spaced_oddly: bool,
    /// A reader for each format that has claimed an object. The first gives the file its format.
    shapes: Vec<(Format, Box<dyn Shape>)>,
    /// Why the first value that wasn't a commit was left out. If the file has no commits, this is its error.
    refusal: Option<Problem>,
    cut_at: Option<u64>,
}

impl Values {
    fn read(&mut self, last: bool, out: &mut Output) -> Result<(), Problem> {
        let mut text = std::mem::take(&mut self.text);
        // A number that a piece's end cuts would look like a fault.
        let end = if last {
            text.len()
        } else {
            text.rfind(['}', ']', '\n']).map_or(0, |at| at + 1)
        };
        let mut rest = &text[..end];
        while let Some(length) = self.step(rest, last, out)? {
            out.tally.line += memchr::memchr_iter(b'\n', &rest.as_bytes()[..length]).count() as u64;
            rest = &rest[length..];
        }
        text.drain(..end - rest.len());
        self.next_try = (text.len() * 2).min(HELD_LIMIT);
        self.text = text;
        match self.text.len() > HELD_LIMIT {
            true => Err(too_large("one JSON value")),
            false => Ok(()),
        }
    }

    /// How much of `text` was dealt with; `None` to wait for more.
    fn step(&mut self, text: &str, last: bool, out: &mut Output) -> Result<Option<usize>, Problem> {
        if self.skipping {
            let starts_value = |at: &usize| text[at + 1..].starts_with(['{', '[']);
            let next = memchr::memchr_iter(b'\n', text.as_bytes()).find(starts_value);
            self.skipping = next.is_none();
            return Ok(next.or_else(|| text.rfind('\n').filter(|&at| at > 0)));
        }
        let value = text.trim_start_matches(|letter: char| {
            letter.is_whitespace() || letter == FENCE || ",\u{feff}".contains(letter)
        });
        if value.len() < text.len() {
            return Ok(Some(text.len() - value.len()));
        } else if text.is_empty() {
            return Ok(None);
        }
        if text.starts_with(GUARD) {
            return Ok(Some(GUARD.len()));
        } else if GUARD.starts_with(text) && !last {
            return Ok(None);
        }
        match view::measure(text) {
            Ok(length) if length > HELD_LIMIT => Err(too_large("one JSON value")),
            Ok(length) => {
                self.unwrap(Value::new(&text[..length], false), 0, out);
                Ok(Some(length))
            }
            Err(error) if error.is_eof() && !last => Ok(None),
            Err(error) => {
                let line = out.tally.line + error.line().saturating_sub(1) as u64;
                let sound = text_before(&error, text);
                self.unwrap(Value::new(sound, true), 0, out);
                if error.is_eof() {
                    self.cut_at = Some(line);
                    return Ok(Some(text.len()));
                }
                let cause = "This isn't valid JSON here, so a part was left out. Save it again as the server sent it.";
                self.refuse(Problem::error(cause).at_line(line), out);
                self.skipping = true;
                // A cut line is noticed only on the next one, so skipping starts before that.
                Ok(Some(sound.rfind('\n').unwrap_or(0)))
            }
        }
    }

    fn unwrap(&mut self, value: Value, depth: usize, out: &mut Output) {
        if value.is_array() && depth < DEEPEST_LIST {
            return value
                .elements()
                .for_each(|element| self.unwrap(element, depth + 1, out));
        }
        if out.is_over_limit() {
            return;
        }
        let object = value.object();
        if depth == 0 && paging::take_statement(&object, out) {
            return;
        }
        let Some((format, fresh)) = (self.claim)(&object) else {
            if !value.is_broken() {
                self.refuse(
                    Problem::error(what_else(&object)).at_line(out.tally.line),
                    out,
                );
            }
            return;
        };
        let known = self.shapes.iter().position(|(known, _)| *known == format);
        let index = known.unwrap_or_else(|| {
            self.shapes.push((format, fresh));
            self.shapes.len() - 1
        });
        out.tally.format = self.shapes[0].0;
        self.shapes[index].1.read(&object, out);
    }

    fn refuse(&mut self, problem: Problem, out: &mut Output) {
        out.report_gap_at(problem.line.unwrap_or(1), &problem.cause);
        self.refusal.get_or_insert(problem);
    }
}

fn text_before<'a>(error: &serde_json::Error, text: &'a str) -> &'a str {
    if error.is_eof() {
        return text;
    }
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column();
    start_of(text, at)
}

fn what_else(object: &Object) -> String {
    let reasons = ["message", "error_description", "error", "errors", "detail"];
    let reason = object.first(&reasons, |value| {
        let value = value.elements().next().unwrap_or(value);
        value.string().or_else(|| value.object().string("message"))
    });
    if let Some(reason) = reason {
        let reason = fields::excerpt(&reason);
        return format!(
            "This seems to be an API's error reply: “{reason}”. Check the URL and your access, and fetch it again."
        );
    }
    let keys: Vec<&str> = object.members().take(5).map(|(key, _)| key).collect();
    let keys = match keys.is_empty() {
        true => String::new(),
        false => format!(" (its keys include {})", fields::excerpt(&keys.join(", "))),
    };
    format!(
        "This is JSON of another shape{keys}, with no commits in it. A commit needs a message or a subject, and a hash or an author."
    )
}

impl Parser for Values {
    fn push(&mut self, text: &str, out: &mut Output) -> Result<(), Problem> {
        let text = if self.spaced_oddly {
            fields::plain_spaces(text)
        } else {
            text.into()
        };
        self.text.push_str(&text);
        if self.text.len() > self.next_try {
            self.read(false, out)
        } else {
            Ok(())
        }
    }

    fn finish(mut self: Box<Self>, out: &mut Output) -> Result<(), Problem> {
        self.read(true, out)?;
        let mut ending = Ok(());
        for (_, shape) in &mut self.shapes {
            ending = ending.and(shape.finish(out));
        }
        if let Some(refusal) = self.refusal.filter(|_| out.tally.count == 0) {
            return Err(refusal);
        }
        self.cut_at.map_or(ending, |line| out.cut_short(line))
    }
}

pub fn id(value: Value) -> Option<Cow<'static, str>> {
    fields::owned_id(&value.word()?)
}

pub fn author(value: Value) -> Option<Cow<'static, str>> {
    fields::owned_author(&value.string()?)
}

/// Is this a string that can only be a commit's hash?
fn holds_hash(value: Value) -> bool {
    value
        .string()
        .is_some_and(|word| fields::is_long_hash(&word))
}
