//! The operating system that a job ran on.

use crate::{failure::Transcript, pattern::Pattern};

/// A CI system says what the machine is within this many lines.
const FIRST_LINES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Windows,
    MacOs,
    Linux,
}

/// Each platform, with the words for it in a job's name, and the lines of a log that give it away.
#[rustfmt::skip]
static SIGNS: [(Platform, Pattern, Pattern); 3] = [
    (
        Platform::Windows,
        Pattern::new(r"(?i)(?:^|[^a-z])(?:windows|win(?:32|64)?|msvc|mingw|msys)(?:$|[^a-z])"),
        Pattern::new(r"^Microsoft\sWindows | ^Image:\swindows | ^platform\swin32\b | \b[CD]:\\\w+\\"),
    ),
    (
        Platform::MacOs,
        Pattern::new(r"(?i)(?:^|[^a-z])(?:mac(?:os)?|osx|darwin)(?:$|[^a-z])"),
        Pattern::new(r"^macOS$ | ^Image:\smacos | ^platform\sdarwin\b | (?:^|[\s'])/Users/\w+/"),
    ),
    (
        Platform::Linux,
        Pattern::new(r"(?i)(?:^|[^a-z])(?:linux|ubuntu|debian|alpine|fedora|centos|rhel)(?:$|[^a-z])"),
        Pattern::new(r"^Ubuntu$ | ^Image:\subuntu | ^platform\slinux\b | (?:^|[\s'])/home/\w+/"),
    ),
];

impl Platform {
    /// A name that has two platforms, as a cross-build's may, decides nothing.
    pub fn of(name: &str, transcript: &Transcript) -> Option<Self> {
        if name.is_empty() {
            return None;
        }
        let mut named = SIGNS.iter().filter(|(_, words, _)| words.matches(name));
        let found = match (named.next(), named.next()) {
            (Some(only), None) => Some(only),
            _ => (transcript.lines(1..FIRST_LINES).iter())
                .find_map(|line| SIGNS.iter().find(|(_, _, signs)| signs.matches(line))),
        };
        found.map(|(platform, ..)| *platform)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Linux => "Linux",
        }
    }

    /// What code that is for this platform calls it, in lower case.
    pub fn words_in_code(self) -> &'static [&'static str] {
        match self {
            Self::Windows => &["windows", "win32", "win64", "msvc", "msc", "mingw"],
            Self::MacOs => &["macos", "macosx", "osx", "darwin", "apple"],
            Self::Linux => &["linux"],
        }
    }
}
