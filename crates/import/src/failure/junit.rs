//! Reads the failing tests of a JUnit XML report.
//!
//! `quick-xml` can't be given its input in pieces, so the report is cut at each `<testcase`, and
//! only the cases that failed are parsed.

use model::text::start_of;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{assembler::Assembler, lines::Splitter};

const CASE: &str = "<testcase";
/// The rest of a longer case is output that no failure would have room for.
const LONGEST_CASE: usize = 256 << 10;

pub fn is_report(head: &str) -> bool {
    let head = head.trim_start_matches('\u{feff}').trim_start();
    head.starts_with('<') && head.contains("<testsuite")
}

#[derive(Default)]
pub struct JUnit {
    /// The end of the last piece, if it could be the start of a `<testcase`.
    undecided: String,
    case: String,
    is_overlong: bool,
    /// The lines before the current case.
    lines_above: u32,
    splitter: Splitter,
    lines_seen: u32,
}

impl JUnit {
    pub fn push(&mut self, text: &str, assembler: &mut Assembler) {
        let text = std::mem::take(&mut self.undecided) + text;
        let last_tag = text.rfind('<').filter(|&at| CASE.starts_with(&text[at..]));
        let (text, undecided) = text.split_at(last_tag.unwrap_or(text.len()));
        let mut start = 0;
        for (at, _) in text.match_indices(CASE) {
            self.extend(&text[start..at]);
            self.end_case(assembler);
            start = at;
        }
        self.extend(&text[start..]);
        self.undecided = undecided.to_owned();
    }

    /// Returns the number of lines.
    pub fn finish(mut self, assembler: &mut Assembler) -> u32 {
        let undecided = std::mem::take(&mut self.undecided);
        self.extend(&undecided);
        self.end_case(assembler);
        self.splitter.finish(&mut |_, _| {})
    }

    fn extend(&mut self, text: &str) {
        let seen = &mut self.lines_seen;
        self.splitter.push(text, &mut |number, _| *seen = number);
        if !self.is_overlong {
            let fitting = start_of(text, LONGEST_CASE - self.case.len());
            self.case.push_str(fitting);
            self.is_overlong = fitting.len() < text.len();
        }
    }

    fn end_case(&mut self, assembler: &mut Assembler) {
        let xml = &self.case;
        if (xml.contains("<failure") || xml.contains("<error"))
            && let Some(case) = failed_case(xml)
        {
            // Line breaks that are written as entities aren't lines of the report.
            let first = self.lines_above + 1 + count_lines(&xml[..case.start]);
            let last = first + count_lines(&xml[case.start..case.end]);
            let lines = (first..).map(|number| number.min(last));
            assembler.push_test(case.name, lines.zip(case.output.lines()));
        }
        self.case.clear();
        self.is_overlong = false;
        self.lines_above = self.lines_seen;
    }
}

fn count_lines(text: &str) -> u32 {
    text.matches('\n').count() as u32
}

struct FailedCase {
    name: String,
    output: String,
    /// Where the output lies in the case's XML.
    start: usize,
    end: usize,
}

/// A case that is cut short or malformed gives what was read before the fault.
fn failed_case(xml: &str) -> Option<FailedCase> {
    let mut reader = Reader::from_str(xml);
    let is_failure = |tag: &BytesStart| matches!(tag.name().as_ref(), b"failure" | b"error");
    let mut name = None;
    let (failure, has_text) = loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if tag.name().as_ref() == b"testcase" => name = test_name(&tag),
            Event::Start(tag) if is_failure(&tag) => break (tag, true),
            Event::Empty(tag) if is_failure(&tag) => break (tag, false),
            Event::Eof => return None,
            _ => {}
        }
    };
    let position = |reader: &Reader<&[u8]>| start_of(xml, reader.buffer_position() as usize).len();
    let start = position(&reader);
    let mut output = String::new();
    while let Some(event) = has_text.then(|| reader.read_event().ok()).flatten() {
        match event {
            Event::Text(text) => output += &String::from_utf8_lossy(&text),
            Event::CData(text) => output += &String::from_utf8_lossy(&text),
            Event::GeneralRef(entity) => {
                let entity = format!("&{};", String::from_utf8_lossy(&entity));
                output += &unescape(&entity).unwrap_or_default();
            }
            _ => break,
        }
    }
    let name = name?;
    if output.trim().is_empty() {
        output = attribute(&failure, "message").unwrap_or_else(|| format!("{name} failed"));
    }
    Some(FailedCase {
        name,
        output,
        start,
        end: position(&reader),
    })
}

fn test_name(case: &BytesStart) -> Option<String> {
    let name = attribute(case, "name")?;
    Some(match attribute(case, "classname") {
        Some(class) if class != name => format!("{class}.{name}"),
        _ => name,
    })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    let value = unescape(str::from_utf8(&value).ok()?).ok()?.into_owned();
    (!value.is_empty()).then_some(value)
}
