//! Text that is plainly no list of changes. It is refused by name, where reading it as bare messages
//! would make nonsense commits. Messages quote code and logs, so only a file's bulk counts.

use model::{command::LOG, text::AnyOf};

use super::head::{Head, is_prompt};
use crate::pattern::Pattern;

/// This many lines decide.
const SAMPLE_LINES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OtherText {
    #[error(
        "This seems to be a URL, not a list of changes. Load what it points to, such as a build's Changes page."
    )]
    Url,
    #[error("This seems to be an SVG picture, not a list of changes.")]
    Picture,
    #[error("This seems to be HTML or XML, not a list of changes.")]
    Markup,
    #[error(
        "This seems to be a diff with no commit message, not a list of changes. Use {LOG} -p or git format-patch."
    )]
    Diff,
    #[error("This seems to be a licence, not a list of changes.")]
    Licence,
    #[error("This seems to be source code, not a list of changes.")]
    Code,
    #[error("This seems to be a file of settings, not a list of changes.")]
    Settings,
    #[error("This seems to be a document, such as a README, not a list of changes.")]
    Document,
    #[error("This seems to be a table of other data, not a list of changes.")]
    Data,
}

static CODE: Pattern = Pattern::new(
    r#"[{};(\[]$ | ^[)\]}] | ^(?://|/\*|\*/|\*$|\#!|\#\[|"""|--\[|;;|<\?php)
        | ^\#\s*(?:include|define|undef|ifn?def|if\s|else|endif|pragma)
        | ^(?:import\s[\w."{*]+(?:$|[,;]|\s(?:as|from)\s) | from\s[\w.]+\simport\s | package\s[\w.]+$ | require\s['"])
        | ^(?:async\s)?(?:def|class|if|elif|else|for|while|try|except|finally|with)\b.*:$
        | ^(?:def|module|class)\s[\w:.?]+(?:\(|\s<\s|$) | ^(?:fi|done|esac|end|then|do|else|pass|break|continue|return)$ | ;\s*(?:then|do)$
        | ^(?:return|raise|yield|assert|echo|export|local|let|const|var)\s.*[^.]$ | ^@[\w.]+(?:\(|$)
        | ^[\w.\[\]$]+\s(?:[-+*|]|:)?=\s\S | ^[\w.$]+\([^:]*[),]$ | ^["'].*["'][,)]$
        | ^(?:FROM|RUN|COPY|ENV|WORKDIR|CMD|SELECT|INSERT|CREATE)\s"#,
);
static SETTING: Pattern = Pattern::new(
    r#"^\[+[\w.\-"'\ /*:()=]+\]+$ | ^[\w.\-"/]+\s*=(?:$|[^=]) | ^(?:-\s)?[\w.\-"/]+:(?:$|\s+(?:\S+$|["'\[{$])) | ^-\s\S+$ | ^---$ | ^".*",$ | ^\]$"#,
);
static YAML: Pattern = Pattern::new(r#"^\s*(?:-\s|[\w.\-"]+:(?:\s|$)|\#)"#);

pub fn recognise(head: &Head) -> Option<OtherText> {
    let lines = head
        .texts(0)
        .filter(|line| !is_prompt(line))
        .take(SAMPLE_LINES)
        .collect::<Vec<_>>();
    let first = lines
        .first()
        .filter(|_| head.heading.is_none())?
        .trim_start();
    let stands_alone = head.lines.get(1).is_none_or(|second| second.after_blank);
    let text = Text {
        first,
        stands_alone,
        lines,
    };
    let is_url =
        |line: &str| line.starts_with("http") && line.contains("://") && !line.contains(' ');
    let has_svg = text.lines.iter().take(5).any(|line| line.contains("<svg"));
    Some(match text {
        // A diff can change any of the others.
        _ if text.is_diff() => OtherText::Diff,
        _ if text.share(is_url) == 100 => OtherText::Url,
        _ if text.is_markup() && has_svg => OtherText::Picture,
        _ if text.is_markup() => OtherText::Markup,
        _ if text.is_licence() => OtherText::Licence,
        _ if text.is_settings() => OtherText::Settings,
        _ if text.is_document() => OtherText::Document,
        _ if text.is_code() => OtherText::Code,
        _ if text.is_data() => OtherText::Data,
        _ => return None,
    })
}

/// The first lines of a file that aren't blank.
struct Text<'a> {
    lines: Vec<&'a str>,
    first: &'a str,
    /// The first line has a blank one under it, as a subject does.
    stands_alone: bool,
}

impl Text<'_> {
    /// The percentage of lines for which something holds. They come without their indents.
    fn share(&self, holds: impl Fn(&str) -> bool) -> usize {
        self.lines
            .iter()
            .filter(|line| holds(line.trim_start()))
            .count()
            * 100
            / self.lines.len()
    }

    /// The same for a pattern, among the lines that aren't comments. One match alone counts for nothing.
    fn share_matching(&self, pattern: &Pattern) -> usize {
        let lines = self.lines.iter().map(|line| line.trim_start());
        let counted: Vec<&str> = lines
            .filter(|line| !is_comment(line) || pattern.matches(line))
            .collect();
        match counted.iter().filter(|line| pattern.matches(line)).count() {
            0 | 1 => 0,
            count => count * 100 / counted.len(),
        }
    }

    /// Under what may be a subject, a message can be nearly all code.
    fn has_subject(&self) -> bool {
        let is_setting = SETTING.matches(self.first) && !self.first.contains(": ");
        self.stands_alone
            && self
                .first
                .starts_with(|letter: char| letter.is_alphanumeric() || letter == '[')
            && !is_setting
            && !CODE.matches(self.first)
    }

    fn is_markup(&self) -> bool {
        self.first.starts_with('<')
            && self.share(|line| line.starts_with('<') || line.ends_with('>')) > 50
            && self
                .lines
                .iter()
                .any(|line| line.contains("</") || line.ends_with("/>"))
    }

    fn is_diff(&self) -> bool {
        self.first.starts_with_any(&["diff -", "Index: ", "--- "])
            && self.lines.iter().any(|line| line.starts_with("@@ "))
    }

    fn is_licence(&self) -> bool {
        let starts = [
            "Copyright ",
            "MIT License",
            "The MIT License",
            "Apache License",
            "GNU ",
            "BSD ",
            "ISC License",
            "Permission is",
        ];
        self.first.starts_with_any(&starts)
            && self.lines.iter().any(|line| line.contains("WARRANT"))
    }

    fn is_settings(&self) -> bool {
        // In YAML, a key with no value has more keys indented under it.
        let indent = |line: &str| line.len() - line.trim_start().len();
        let opens_block = |pair: &&[&str]| {
            pair[0].ends_with(':')
                && !pair[0].trim().contains(' ')
                && indent(pair[1]) > indent(pair[0])
        };
        let is_yaml = YAML.matches(self.first)
            && self.lines.windows(2).filter(opens_block).count() > 2
            && self.share(|line| YAML.matches(line)) > 60;
        let is_program =
            self.first.starts_with("#!") || self.share(|line| line.ends_with(';')) > 10;
        !is_program && (is_yaml || (!self.has_subject() && self.share_matching(&SETTING) >= 70))
    }

    /// Markdown or reStructuredText that starts with its title, perhaps under badges.
    fn is_document(&self) -> bool {
        let is_heading =
            |line: &&str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        let is_underline = |line: &&str| {
            line.len() > 2
                && ["=", "-", "~", "*"]
                    .iter()
                    .any(|mark| line.trim_start_matches(mark).is_empty())
        };
        let (first, second) = (self.lines.first(), self.lines.get(1));
        let is_underlined = second.is_some_and(|line| {
            is_underline(line) && (line.starts_with('=') || line.len() == self.first.len())
        }) || (first.is_some_and(is_underline)
            && self.lines.get(2).is_some_and(is_underline));
        // A script's comments start with `#` too, but stand on lines in a row.
        let has_title = first.is_some_and(is_heading)
            && second.is_some_and(|line| !line.starts_with('#') || line.starts_with("## "));
        let has_badges =
            self.first.starts_with_any(&["<", "![", "[!["]) && self.lines.iter().any(is_heading);
        is_underlined || ((has_title || has_badges) && self.share_matching(&CODE) < 50)
    }

    fn is_code(&self) -> bool {
        // git drops a message's lines that start with `#`, so no subject starts like these.
        let opens_as_code = self.first == "#"
            || self
                .first
                .starts_with_any(&["# ", "#!/", "/*", "\"\"\"", "<?php"]);
        let is_minified = self.first.len() > 500
            && self.first.matches([';', '{', '}']).count() * 50 > self.first.len();
        let least = if is_comment(self.first) || CODE.matches(self.first) {
            30
        } else {
            70
        };
        opens_as_code || is_minified || (!self.has_subject() && self.share_matching(&CODE) >= least)
    }

    fn is_data(&self) -> bool {
        let is_figures = |line: &str| {
            line.chars().filter(|letter| letter.is_alphabetic()).count() * 3 < line.chars().count()
        };
        let is_cells =
            |line: &str| !line.contains(' ') && line.matches([',', '\t', ';']).count() > 1;
        !self.stands_alone
            && self.lines.len() > 2
            && self.share(|line| is_figures(line) || is_cells(line)) > 70
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with_any(&["#", "//", "/*", "*", ";", "--"])
}
