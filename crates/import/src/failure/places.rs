//! Finds the files and lines that a failure's lines name.

use super::{
    found::{Place, Role, Tool},
    held::Held,
    readers::LineRole,
};
use crate::pattern::Pattern;

const MOST_PLACES: usize = 300;

/// A path with an ending or a well-known name, and any of the ways to write a line after it.
static PLACE: Pattern = Pattern::new(
    r"(?:\b[A-Za-z]:[/\\])?[\w.+@~$/\\\x80-\xE1\xE3-\xFF-]*
      (?:[\w+\x80-\xFF]\.[A-Za-z][\w+]{0,9}|Makefile|Kconfig|Dockerfile|BUILD)
      (?::(?:line\s)?\d+ | \(\d+[,)] | :\[\d+, | \x22,(?:\slines?\s)?\d+)?",
);
static JVM_FRAME: Pattern = Pattern::new(
    r"^\s*(?:at\s)?(?:\S*/)?((?:[a-z_]\w*\.)*)[\w$]+\.[\w$<>-]+\(([\w$-]+\.\w+):(\d+)\)",
);
/// Without a line or a folder, only these endings tell a file from `object.field`.
static FILE_ENDING: Pattern = Pattern::new(
    r"\.(?:c|cc|cpp|cxx|h|hh|hpp|inc|def|td|m|mm|S|cu|ll|mlir|rs|go|java|kt|py|js|jsx|ts|tsx|cs|swift|rb|ml|sh|cmake|mk|gn|proto|json|ya?ml|toml|txt|o|obj)$",
);
static OBJECT: Pattern = Pattern::new(r"\.(?:o|obj|lo)$");
static INNERMOST: Pattern = Pattern::new(r"^\s*(?:\*\s)?(?:frame\s)?\#?0:?\s");

/// A path as a line spells it.
struct Named<'a> {
    start: usize,
    path: &'a str,
    line: Option<u32>,
}

fn named(text: &str) -> impl Iterator<Item = Named<'_>> {
    PLACE.find_all(text).filter_map(|(start, found)| {
        let after_drive = if found.get(1..2) == Some(":") { 2 } else { 0 };
        let end = found[after_drive..].find([':', '(', '"']);
        let (path, rest) = found.split_at(end.map_or(found.len(), |end| end + after_drive));
        let line = rest.trim_matches(|c: char| !c.is_ascii_digit()).parse();
        let is_url = text[..start].ends_with("http:") || text[..start].ends_with("https:");
        // Go writes a function as `example.org/shop/tax.Rate`.
        let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
        let has_folder = path.contains(['/', '\\']) && !ending.starts_with(char::is_uppercase);
        // `list.at(3)` is a call, and `tool.cpp(3)` a place.
        let has_line = line.is_ok() && !rest.starts_with('(');
        let is_file = has_folder || has_line || FILE_ENDING.matches(path);
        let line = line.ok();
        (is_file && !is_url).then_some(Named { start, path, line })
    })
}

/// The first file that a line names together with a line in it.
pub fn first_file(text: &str) -> Option<&str> {
    Some(named(text).find(|named| named.line.is_some())?.path)
}

/// The line with its first path cut to the file's name.
pub fn without_folders(text: &str) -> String {
    let Some(Named { start, path, .. }) = named(text).find(|named| named.line.is_some()) else {
        return text.to_owned();
    };
    let folders = path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    format!("{}{}", &text[..start], &text[start + folders..])
}

/// The files of the project's tests among these places, by their names in lower case.
pub fn test_files(places: &[Place]) -> Vec<String> {
    let own = places
        .iter()
        .filter(|place| !super::look::is_foreign(&place.path));
    let names = own.filter_map(|place| Some(place.path.rsplit('/').next()?.to_lowercase()));
    names
        .filter(|name| name.contains("test") || name.contains("spec"))
        .collect()
}

/// Whether two tests of one name can be the same, given each one's [`test_files`].
pub fn may_share_a_file(own: &[String], others: &[String]) -> bool {
    own.is_empty() || others.is_empty() || own.iter().any(|name| others.contains(name))
}

pub fn in_lines(lines: &[Held]) -> Vec<Place> {
    let mut places = Vec::new();
    let mut stack = Stack::default();
    // A message that was wrapped, or one of rustc's, has its place on the next line.
    let mut unplaced: Option<Role> = None;
    let mut file_above: Option<String> = None;
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1);
        let line_role = line.line_role();
        if line_role == Some(LineRole::Excerpt) {
            continue;
        }
        if stack.ends_at(line) {
            stack.finish(&mut places);
        }
        let own = match line_role {
            Some(LineRole::Frame) => Some(stack.next_frame(line, places.len())),
            Some(LineRole::Detail) if line.text.trim_start().starts_with("-->") => {
                unplaced.or(Some(Role::Error))
            }
            Some(_) => role_of(line),
            None => unplaced.or_else(|| {
                let below = next.filter(|next| first_file(&next.text).is_none());
                below.filter(|it| it.line_role() == Some(LineRole::Error))?;
                Some(Role::Error)
            }),
        };
        let mut found = in_line(line, own);
        if let Some(number) = line_in_file_above(line) {
            found.splice(
                ..0,
                file_above.clone().zip(own).map(|(path, role)| Place {
                    path,
                    line: Some(number),
                    role,
                    log_line: line.number,
                }),
            );
        } else if let [
            Place {
                path, line: None, ..
            },
        ] = &found[..]
        {
            file_above = Some(path.clone());
        }
        let is_placed = found.iter().any(|place| place.line.is_some());
        unplaced = own.filter(|_| !is_placed && line_role.is_some());
        places.extend(found);
    }
    stack.finish(&mut places);
    places.truncate(MOST_PLACES);
    places
}

/// ESLint names a file once, and starts each complaint about it with a line and a column.
fn line_in_file_above(line: &Held) -> Option<u32> {
    line.reading().filter(|it| it.tool == Tool::Linter)?;
    line.text.trim_start().split_once(':')?.0.parse().ok()
}

fn role_of(line: &Held) -> Option<Role> {
    let reading = line.reading()?;
    Some(match reading.line_role {
        LineRole::Error | LineRole::Vague => Role::Error,
        LineRole::Warning => Role::Warning,
        LineRole::Note if line.text.contains("referenced by") => Role::Error,
        LineRole::Note => Role::Note,
        LineRole::Detail if reading.tool == Tool::Go => Role::Error,
        LineRole::Lead if reading.tool == Tool::JavaScript => Role::Test,
        LineRole::Lead if line.text.contains("from") => Role::IncludedFrom,
        LineRole::Step => Role::Target,
        LineRole::Test | LineRole::Listed | LineRole::Begins => Role::Test,
        _ => return None,
    })
}

/// The line's role goes to its first path with a line number, or else to its first path.
fn in_line(line: &Held, role: Option<Role>) -> Vec<Place> {
    let place = |path, number, role| Place {
        path,
        line: number,
        role,
        log_line: line.number,
    };
    if line.line_role() == Some(LineRole::Frame)
        && let [package, file, number] = JVM_FRAME.groups(&line.text)[..]
    {
        let path = format!("{}{file}", package.replace('.', "/"));
        let role = role.unwrap_or(Role::Mention);
        return vec![place(path, number.parse().ok(), role)];
    }
    let named: Vec<_> = named(&line.text).collect();
    let is_source = |named: &Named| !OBJECT.matches(named.path) && !is_program(named.path);
    let main = named.iter().position(|named| named.line.is_some());
    let main = main.or_else(|| {
        let first = named.iter().position(is_source)?;
        // In "error: can't open a.h" the file is what the message is about, and not where it is.
        let stands_first =
            line.text[named[first].start + named[first].path.len()..].starts_with(':');
        (stands_first || !matches!(role, Some(Role::Error | Role::Warning))).then_some(first)
    });
    let places = named.iter().enumerate().filter_map(|(at, named)| {
        let path = normalise(named.path);
        let (path, role) = match role {
            _ if is_program(&path) => return None,
            _ if OBJECT.matches(&path) => (source_of(&path), Role::Target),
            Some(role) if Some(at) == main => (path, role),
            _ => (path, Role::Mention),
        };
        Some(place(path, named.line, role))
    });
    places.collect()
}

fn is_program(path: &str) -> bool {
    let endings = [".exe", ".dll", ".so", "ld.lld", "ld.gold", "ld.bfd"];
    endings.iter().any(|ending| path.ends_with(ending))
}

fn normalise(path: &str) -> String {
    let path = path.split_once(':').map_or(path, |(_drive, rest)| rest);
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            ".." => drop(parts.pop()),
            // People write three dots for the folders that they leave out.
            _ if part.starts_with("...") => {
                parts.clear();
                parts.extend(Some(part.trim_start_matches('.')).filter(|it| !it.is_empty()));
            }
            "" | "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// CMake builds `lib/a.c` into `lib/CMakeFiles/target.dir/a.c.o`.
fn source_of(object: &str) -> String {
    let stem = object.rsplit_once('.').map_or(object, |(stem, _)| stem);
    let path = if FILE_ENDING.matches(stem) {
        stem
    } else {
        object
    };
    let parts = path.split('/');
    let parts = parts.filter(|part| *part != "CMakeFiles" && !part.ends_with(".dir"));
    parts.collect::<Vec<_>>().join("/")
}

/// Counts the frames of the stack that is being read.
#[derive(Default)]
struct Stack {
    frames: u32,
    /// Where its places start, if it lists the outermost call first, as Python does.
    reversed_from: Option<usize>,
}

impl Stack {
    fn ends_at(&self, line: &Held) -> bool {
        match line.line_role() {
            Some(LineRole::Error | LineRole::Test) => true,
            Some(LineRole::Detail) => !line.text.starts_with('E'),
            _ => INNERMOST.matches(&line.text),
        }
    }

    fn next_frame(&mut self, line: &Held, places: usize) -> Role {
        if line.reading().is_some_and(|it| it.tool == Tool::Python) {
            self.reversed_from.get_or_insert(places);
        }
        self.frames += 1;
        Role::Frame {
            depth: self.frames - 1,
        }
    }

    fn finish(&mut self, places: &mut [Place]) {
        let from = self.reversed_from.unwrap_or(places.len());
        for place in &mut places[from..] {
            if let Role::Frame { depth } = &mut place.role {
                *depth = self.frames.saturating_sub(*depth + 1);
            }
        }
        *self = Self::default();
    }
}
