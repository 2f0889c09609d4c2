//! Takes off what terminals and CI systems add to a tool's output.

use super::pattern::Pattern;

const ESCAPE: char = '\x1b';
/// Jenkins hides its own markup in a line between this and the code that resets the style.
const JENKINS_NOTE: &str = "[8mha:";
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

/// `scratch` holds the result when the line has codes to take out.
pub fn clean<'a>(line: &'a str, scratch: &'a mut String) -> &'a str {
    let mut line = line;
    if line.contains(ESCAPE) {
        scratch.clear();
        copy_without_codes(line, scratch);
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

fn copy_without_codes(mut line: &str, out: &mut String) {
    while let Some((text, code)) = line.split_once(ESCAPE) {
        out.push_str(text);
        line = after_code(code);
    }
    out.push_str(line);
}

/// What follows an escape sequence, given what follows its first byte.
fn after_code(code: &str) -> &str {
    if code.starts_with(JENKINS_NOTE) {
        return code.split_once(RESET).map_or("", |(_, rest)| rest);
    }
    let is_parameter = |letter| matches!(letter, ' '..='?');
    let last = if let Some(control) = code.strip_prefix('[') {
        control.trim_start_matches(is_parameter)
    } else if let Some(command) = code.strip_prefix(']') {
        // A link or a window's title runs to a bell, or to an escape and a backslash.
        let rest = command.trim_start_matches(|letter| letter != '\x07' && letter != ESCAPE);
        return rest.strip_prefix('\x07').unwrap_or(rest);
    } else {
        code.trim_start_matches(['(', ')'])
    };
    last.strip_prefix(|letter| matches!(letter, '0'..='~'))
        .unwrap_or(last)
}
