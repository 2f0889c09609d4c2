//! Takes off what terminals, CI systems, task runners and loggers add to one line of a tool's output.

use xxhash_rust::xxh3::xxh3_64;

use crate::{colours::colourless, pattern::Pattern};

/// Jenkins hides its own markup in a line between this and the code that resets the style.
const JENKINS_NOTE: &str = "\x1b[8mha:";
const RESET: &str = "\x1b[0m";
const ERROR_MARK: &str = "##[error]";

/// GitHub's command line writes the escape byte as `^[`.
static CARET_CODE: Pattern = Pattern::new(r"\^\[\[[\d;?]*[mKGJ]");
static RED: Pattern = Pattern::new(
    r"\x1b\[(?:\d\d?;)*(?:31|91|41)(?:;\d+)*m[^\x1b]*\w|\x1b\[(?:1;)?(?:31|91)m\x1b\[1m",
);

static TIME: Pattern = Pattern::new(
    r"^(?:
        # GitHub's command line puts the job and the step before the time.
        (?:[^\t]{1,120}\t[^\t]{1,120}\t(?:\xEF\xBB\xBF)?)?
        # Taskcluster names the phase before the time. GitLab follows it with the number and kind of the stream.
        (?:\[(?:(?:task|vcs|setup|fetches|cache)\s)?)?
        \d{4}[-/]\d\d[-/]\d\d[T\s]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|\s?[+-]\d\d:?\d\d)?\]?
        (?:\s[0-9a-f]{2}[OE](?:[+\s]|$)|:?\s|$)
      | \[?\d\d:\d\d:\d\d(?:[.,]\d+)?\]?(?:\s|$)
    )",
);

/// What a logger writes between the time and the message. Without a dash, only the calm levels are
/// taken for a logger's, since `ERROR x` may be the message.
static LEVEL: Pattern = Pattern::new(
    r"^\s*(?:(?:-\s[\w.]+\s)?-\s)?(?:
        (?:INFO|DEBUG|WARNING|WARN|ERROR|CRITICAL|FATAL)\s+[-|](?:\s|$) | (?:INFO|DEBUG)(?:\s|$)
    )",
);

static PREFIX: Pattern = Pattern::new(
    r"^(?:
        # The time since a kernel started, and Docker's step and time.
        \[\s*\d+\.\d{3,}\]\s
      | \#\d+\s\d+\.\d+\s
      # MSBuild's project and CTest's test.
      | \s{0,5}\d{1,3}(?::\d+)?>
      | \d{1,4}:(?:\s|$)
      # What lit and BitBake quote of a command's output.
      | (?:\#\s)?\|(?:\s|$)
      | \#\#\[(?:error|warning)\]
    )",
);

/// Names one of several programs that write side by side.
static STREAM: Pattern = Pattern::new(
    r"^(?:
        # Turborepo's package and task.
        (?:@[\w.-]+/)?[a-z][\w-]*(?::[a-z][a-z\d-]*)+:(?:\s|$)
        # The service of Docker Compose.
      | [a-z][\w.-]*[-_]\d+\s+\|(?:\s|$)
        # pnpm's folder and script.
      | [\w.-]+(?:/[\w.-]+)+\s(?:build|test|lint|typecheck|check)(?::[\w-]+)*:(?:\s|$)
    )",
);
static SEVERITY: Pattern = Pattern::new(r"(?:^|:)(?:error|fatal|warning|note):");

/// The name of a Jenkins pipeline's branch or of an Ant task.
static LABEL: Pattern = Pattern::new(r"^\s*\[[A-Za-z][\w.:/\x20-]{0,60}\](?:\s|$)");
/// Words in brackets that are a tool's or a CI system's own, and so are left for its reader.
static STATUS: Pattern = Pattern::new(
    r"(?i)^\s*\[(?:error|warn|warning|info|debug|trace|pipeline|taskcluster[^\]]*|ok|(?:pass|fail)(?:ed)?|skip(?:ped)?)\s*\]",
);

/// A line as its tool wrote it, and what the rest said of it.
#[derive(Clone, Copy, Default)]
pub struct Cleaned<'a> {
    pub text: &'a str,
    /// Tells apart the programs that write side by side. It is 0 for a line that names none.
    pub stream: u64,
    /// Some of it was red, or a logger called it an error.
    pub is_red: bool,
    /// The CI system marked it as an error.
    pub is_marked: bool,
}

/// `scratch` holds the result if the line has escape sequences to take out.
pub fn clean<'a>(line: &'a str, scratch: &'a mut String) -> &'a str {
    Cleaned::new(line, scratch).text
}

impl<'a> Cleaned<'a> {
    pub fn new(text: &'a str, scratch: &'a mut String) -> Self {
        let mut line = Self {
            text,
            ..Self::default()
        };
        if memchr::memchr2(0x1b, b'^', text.as_bytes()).is_some() {
            line.take_off_colours(scratch);
        }
        // One system's prefix often wraps another's.
        for _ in 0..4 {
            if line.take_off_prefix().is_none() {
                break;
            }
        }
        let text = line.text.trim_ascii_end();
        // MSBuild ends each message with its project.
        let before_project = text
            .strip_suffix("proj]")
            .and_then(|it| it.rsplit_once(" ["));
        line.text = before_project.map_or(text, |(message, _)| message);
        line
    }

    fn take_off_colours(&mut self, scratch: &'a mut String) {
        let has_escape = memchr::memchr(0x1b, self.text.as_bytes()).is_some();
        if !has_escape && !CARET_CODE.matches(self.text) {
            return;
        }
        let restored = (!has_escape).then(|| self.text.replace("^[", "\x1b"));
        let text = restored.as_deref().unwrap_or(self.text);
        self.is_red = RED.matches(text);
        scratch.clear();
        for (index, part) in text.split(JENKINS_NOTE).enumerate() {
            let after_note = || part.split_once(RESET).map_or("", |(_, shown)| shown);
            scratch.push_str(&colourless(if index == 0 { part } else { after_note() }));
        }
        self.text = scratch;
    }

    /// This runs on every line, so a look at a few bytes comes before each pattern.
    fn take_off_prefix(&mut self) -> Option<()> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let may_have_time = match bytes {
            [b'0'..=b'9', ..] | [b'[', b'a'..=b'z', ..] | [b'[', _, _, b':', ..] => true,
            [b'[', _, _, _, _, b'-' | b'/', ..] => true,
            _ => memchr::memchr(b'\t', bytes).is_some(),
        };
        let end = if may_have_time && let Some(time) = TIME.find(text) {
            time.end + self.read_level(text.get(time.end..)?)
        } else if let [b'[', inside @ ..] = bytes.trim_ascii_start() {
            // Most lines of a build start with its progress, as in `[12/80]` or `[ 15%]`, which is neither of these.
            match inside
                .trim_ascii_start()
                .iter()
                .find(|byte| !byte.is_ascii_digit())?
            {
                b'.' => PREFIX.find(text)?.end,
                b'A'..=b'Z' | b'a'..=b'z' => {
                    LABEL.find(text).filter(|_| !STATUS.matches(text))?.end
                }
                _ => return None,
            }
        } else if matches!(bytes.trim_ascii_start().first()?, b'0'..=b'9' | b'#' | b'|') {
            self.is_marked |= text.starts_with(ERROR_MARK);
            PREFIX.find(text)?.end
        } else if matches!(bytes[0], b'a'..=b'z' | b'@') {
            let name = STREAM
                .find(text)
                .map(|name| &text[name])
                .filter(|name| !SEVERITY.matches(name))?;
            self.stream = xxh3_64(name.trim_end().as_bytes());
            name.len()
        } else {
            return None;
        };
        self.text = text.get(end..)?;
        Some(())
    }

    /// Returns the length of the logger's level with which the text starts.
    fn read_level(&mut self, text: &str) -> usize {
        let may_have_one = matches!(
            text.as_bytes().trim_ascii_start(),
            [b'-', b' ', ..] | [b'A'..=b'Z', b'A'..=b'Z', ..]
        );
        let Some(level) = may_have_one.then(|| LEVEL.find(text)).flatten() else {
            return 0;
        };
        let is_grave = |word: &&str| text[..level.end].contains(word);
        self.is_red |= ["ERROR", "CRITICAL", "FATAL"].iter().any(is_grave);
        level.end
    }
}
