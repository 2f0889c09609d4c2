//! Decides whether an excerpt shows the lines that someone has labelled as a log's failure.

use std::sync::LazyLock;

use import::failure::Line;
use regex::Regex;

/// A line with fewer letters and digits could be anywhere.
const SHORTEST: usize = 10;

/// Colours, and a CI system's time.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?:\x1b|\^\[)\[[\d;?]*[A-Za-z]|^(?:[^\t]*\t[^\t]*\t)?\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z",
    )
    .expect("it is valid")
});
const VERDICTS: [&str; 3] = [
    "Process completed with exit code",
    "\" exited with ",
    "Your build exited with",
];

/// The labelled lines, each as its letters and digits.
pub struct Label(Vec<String>);

impl Label {
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        Self(lines.filter_map(letters).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One line in common is enough. A label may start or end inside a line, and a shown line may
    /// have lost a prefix.
    pub fn is_shown_by(&self, excerpt: &[Line]) -> bool {
        excerpt
            .iter()
            .filter_map(|line| letters(&line.text))
            .any(|shown| {
                let is_most_of_it = |labelled: &String| {
                    labelled.len() >= 2 * SHORTEST || labelled.len() * 2 >= shown.len()
                };
                self.0
                    .iter()
                    .any(|it| it.contains(&shown) || shown.contains(it) && is_most_of_it(it))
            })
    }
}

fn letters(line: &str) -> Option<String> {
    let mut letters = FRAME.replace_all(line, "").into_owned();
    letters.retain(char::is_alphanumeric);
    let is_verdict = VERDICTS.iter().any(|verdict| line.contains(verdict));
    (letters.len() >= SHORTEST && !is_verdict).then_some(letters)
}

#[cfg(test)]
mod tests {
    use import::failure::read;

    use super::Label;

    #[test]
    fn a_label_is_shown_whatever_its_colours_but_not_by_a_short_line() {
        let excerpt = &read("cart.c:3:1: error: no tax\n  int x;\n").failures[0].excerpt;
        let is_shown = |line| Label::new([line].into_iter()).is_shown_by(excerpt);
        assert!(is_shown(
            "2026-03-02T10:00:00.1Z \x1b[1mcart.c:3:1:\x1b[0m error: no tax"
        ));
        assert!(!is_shown("till.c:9:1: error: int x; is unused"));
    }
}
