//! Takes a terminal's escape sequences out of a line.

use std::borrow::Cow;

use anstream::adapter::strip_str;

/// `git log --format` often parts its columns with this. `anstream` would drop it, as it does all
/// control characters.
const UNIT_SEPARATOR: &str = "\x1f";

pub fn colourless(line: &str) -> Cow<'_, str> {
    if !line.contains('\x1b') {
        return line.into();
    }
    let columns = line.split(UNIT_SEPARATOR);
    let columns: Vec<String> = columns.map(|text| strip_str(text).collect()).collect();
    columns.join(UNIT_SEPARATOR).into()
}

#[cfg(test)]
mod tests {
    use super::colourless;

    #[test]
    fn colours_and_links_go_and_the_marks_between_columns_stay() {
        let line = "\x1b[33m1a2b3c4\x1b[m\x1f\x1b]8;;https://example.org\x1b\\Größe\x1b]8;;\x07\tA";
        assert_eq!(colourless(line), "1a2b3c4\x1fGröße\tA");
    }
}
