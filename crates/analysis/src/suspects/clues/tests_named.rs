//! The clues in the names of the failing tests.

use super::{Clues, clue, text::is_name};
use crate::suspects::{
    files::{FilePath, stem_of},
    words::tokens,
};

impl Clues {
    pub(super) fn add_test(&mut self, test: &str, number: u32) {
        // A test's suite, class or module is often named after the file that it tests.
        for name in tokens(test).filter(|name| is_name(name)) {
            self.words.add_words(name, 1.0, number);
            let stem = stem_of(name);
            if stem.len() > 3 {
                self.stems.add(stem, clue(name, 0.6, number));
            }
        }
        // Its folders are those of every other test.
        let name = match test.split_once("::") {
            Some((path, name)) if path.contains('.') => {
                format!("{} {name}", FilePath::new(path).stem())
            }
            _ => test.to_owned(),
        };
        self.test_words.add_words(&name, 1.0, number);
        self.pairs.add_pairs(&name, 1.0, number);
        // A test of a mended bug often has its number, and so has the commit that mended it.
        for digits in name
            .split(|letter: char| !letter.is_ascii_digit())
            .filter(|digits| (3..8).contains(&digits.len()))
        {
            self.add_symbol(digits, 1.0, number);
        }
        let own = own_name(test);
        self.tests.add(own.to_owned(), clue(own, 1.0, number));
    }
}

/// The name by which its source knows a test: a function's, or else a title.
fn own_name(test: &str) -> &str {
    if let Some((_, title)) = test.rsplit_once(" › ").or(test.rsplit_once(" > ")) {
        return title.trim_end_matches("()");
    }
    // What follows these tells one run of a function from another.
    let function = match test.rsplit_once(".py::") {
        Some((_, rest)) => rest.split('[').next(),
        None => test.split(['[', '(', '/']).next(),
    };
    match function.filter(|function| !function.trim().contains(' ')) {
        Some(function) => tokens(function).last().unwrap_or(test),
        None => test,
    }
}
