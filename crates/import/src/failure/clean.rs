//! Takes off what terminals and CI systems add to a tool's output.

use crate::{colours::colourless, pattern::Pattern};

/// Jenkins hides its own markup in a line between this and the code that resets the style.
const JENKINS_NOTE: &str = "\x1b[8mha:";
const RESET: &str = "\x1b[0m";

static PREFIX: Pattern = Pattern::new(
    r"^(?:
        # GitHub's command line puts the job and the step before the time.
        (?:[^\t]{1,120}\t[^\t]{1,120}\t(?:\xEF\xBB\xBF)?)?
        # A date and time. GitLab follows it with the number and kind of the stream.
        \[?\d{4}[-/]\d\d[-/]\d\d[T\s]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|\s?[+-]\d\d:?\d\d)?\]?
        (?:\s[0-9a-f]{2}[OE](?:[+\s]|$)|:?\s|$)
      | \[?\d\d:\d\d:\d\d(?:[.,]\d+)?\]?(?:\s|$)
      # The time since a kernel started, and Docker's step and time.
      | \[\s*\d+\.\d{3,}\]\s
      | \#\d+\s\d+\.\d+\s
      # MSBuild's project and CTest's test.
      | \s{0,5}\d{1,3}(?::\d+)?>
      | \d{1,4}:(?:\s|$)
      # What lit and BitBake quote of a command's output.
      | (?:\#\s)?\|(?:\s|$)
      | \#\#\[(?:error|warning)\]
    )",
);

/// The name of a Jenkins pipeline's branch or of an Ant task.
static LABEL: Pattern = Pattern::new(r"^\s*\[[A-Za-z][\w.:/\x20-]{0,60}\](?:\s|$)");
/// Words in brackets that are a tool's own, and so are left for the readers.
static STATUS: Pattern = Pattern::new(
    r"(?i)^\s*\[(?:error|warn|warning|info|debug|trace|pipeline|ok|(?:pass|fail)(?:ed)?|skip(?:ped)?)\s*\]",
);

/// `scratch` holds the result if the line has escape sequences to take out.
pub fn clean<'a>(line: &'a str, scratch: &'a mut String) -> &'a str {
    let mut line = line;
    if line.contains('\x1b') {
        scratch.clear();
        for (index, part) in line.split(JENKINS_NOTE).enumerate() {
            let after_note = || part.split_once(RESET).map_or("", |(_, shown)| shown);
            scratch.push_str(&colourless(if index == 0 { part } else { after_note() }));
        }
        line = scratch;
    }
    // One system's prefix often wraps another's.
    for _ in 0..4 {
        let Some(rest) = prefix_end(line).and_then(|end| line.get(end..)) else {
            break;
        };
        line = rest;
    }
    let line = line.trim_end();
    // MSBuild ends each message with its project.
    let before_project = line
        .strip_suffix("proj]")
        .and_then(|it| it.rsplit_once(" ["));
    before_project.map_or(line, |(message, _)| message)
}

fn prefix_end(line: &str) -> Option<usize> {
    let first = line.trim_ascii_start().bytes().next()?;
    let may_have_prefix = matches!(first, b'0'..=b'9' | b'[' | b'#' | b'|') || line.contains('\t');
    if !may_have_prefix {
        return None;
    }
    let label = || LABEL.find(line).filter(|_| !STATUS.matches(line));
    PREFIX.find(line).or_else(label).map(|found| found.end)
}
