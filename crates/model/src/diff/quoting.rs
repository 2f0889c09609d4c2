//! Paths as git writes them: an unusual one is quoted as in C, with the bytes of UTF-8 in octal.

/// The letters of the escapes for the bytes from 7 on.
const CONTROL_ESCAPES: &[u8] = b"abtnvfr";
const FIRST_CONTROL: u8 = 7;

pub fn unquote(path: &str) -> String {
    let Some(quoted) = path
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    else {
        return path.to_owned();
    };
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = quoted.as_bytes();
    while let [first, tail @ ..] = rest {
        let (byte, tail) = match (first, tail) {
            (
                b'\\',
                [
                    high @ b'0'..=b'3',
                    middle @ b'0'..=b'7',
                    low @ b'0'..=b'7',
                    tail @ ..,
                ],
            ) => (
                (high - b'0') * 64 + (middle - b'0') * 8 + (low - b'0'),
                tail,
            ),
            (b'\\', [letter, tail @ ..]) => {
                let control = CONTROL_ESCAPES.iter().position(|name| name == letter);
                (
                    control.map_or(*letter, |index| FIRST_CONTROL + index as u8),
                    tail,
                )
            }
            _ => (*first, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Quotes a path if a diff's header could not hold it otherwise.
pub fn quote(path: &str) -> String {
    let needs_escape = |letter: char| letter.is_ascii_control() || matches!(letter, '"' | '\\');
    if !path.contains(needs_escape) {
        return path.to_owned();
    }
    let mut quoted = String::from('"');
    for letter in path.chars() {
        match needs_escape(letter) {
            true => quoted.push_str(&format!("\\{:03o}", u32::from(letter))),
            false => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// The second of two paths with a space between them. Either may hold spaces; as a rule, equally many.
pub fn second_path(both: &str) -> &str {
    let space = match both.ends_with('"') {
        true => both.rfind(" \""),
        false => both
            .match_indices(' ')
            .nth(both.matches(' ').count() / 2)
            .map(|(at, _)| at),
    };
    space.map_or(both, |at| &both[at + 1..])
}
