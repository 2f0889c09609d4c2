//! The clues in the text of a failure's lines and in the names of its tests.

use std::sync::LazyLock;

use regex::Regex;

use super::{Clues, clue};
use crate::suspects::{
    files::stem_of,
    words::{Key, is_commonplace, looks_like_code, squeezed, tokens, words},
};

/// In characters. A longer line is a template's expansion or a command, and holds few clues.
const LONGEST_LINE: usize = 1000;

macro_rules! pattern {
    ($name:ident, $($part:literal),+) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!($($part),+)).expect("the pattern is valid"));
    };
}

pattern!(URL, r"https?://\S+");
pattern!(FLAG, r"\[?-W(?:error[=,])?(?:-W)?([a-z][a-z-]+)=?\]?");
pattern!(GUTTER, r"^\s*(?:>\s*)?[0-9]+\s*\|[-+ ]?|^[>E]\s");
pattern!(
    PATH,
    r"(?:[A-Za-z0-9_.+@~-]*[/\\])+[A-Za-z0-9_.+-]*\.[A-Za-z][A-Za-z0-9_.+]*",
    r"|[A-Za-z0-9_.+-]+\.[A-Za-z]+[:(][0-9]+"
);
pattern!(QUOTED, r#"['`"][^'`"]*['`"]"#);
pattern!(FUNCTION, r"[Ii]n (?:member )?function|inlined from");
pattern!(
    AT_FAULT,
    r"(?:reference to(?: symbol)?|symbol:?(?: +(?:method|class|variable))?|identifier",
    r"|of function|(?:member|method|module|field) named|type name|attribute|(?:re)?definition of|types for",
    r"|unused [a-z]+:?|undefined:|[Cc]annot (?:find|import) [a-z]+|no field|unresolved import",
    r#"|field or method|exported member|[Pp]roperty)\s+['`"]?([A-Za-z0-9_:.]+)"#,
    r#"|([A-Za-z0-9_:.]+)['`"]?:? (?:undeclared|was not|is not (?:defined|a member)|is undefined"#,
    r"|defined but|redefined|redeclared|identifier not|is deprecated|is never used)"
);
pattern!(
    SETUP,
    r"undefined (?:reference|symbol)|unresolved external|multiple definition|No such file",
    r"|file not found|\bld:|No module named|[Cc]annot find (?:module|package)|NoClassDefFound"
);
pattern!(
    LACK,
    r"undefined|undeclared|unresolved|not declared|no member|implicit decl|not found",
    r"|unknown type|unused|not used|annot find"
);

impl Clues {
    pub(super) fn add_line(&mut self, text: &str, next: &str, number: u32) {
        let (text, next) = (&plain(text), plain(next));
        if is_command(text) {
            return;
        }
        for flag in FLAG.captures_iter(text) {
            self.add_words(&flag[1], 0.6, number);
        }
        let text = FLAG.replace_all(text, " ");
        for path in PATH.find_iter(&text) {
            let (folders, name) = path
                .as_str()
                .rsplit_once(['/', '\\'])
                .unwrap_or(("", path.as_str()));
            self.add_words(folders, 0.8, number);
            self.add_words(name.split('.').next().unwrap_or_default(), 1.0, number);
            for key in words(path.as_str()).filter_map(Key::of) {
                if let Some((id, _)) = self.words.find(&key) {
                    self.words.clues[usize::from(id)].about.is_in_path = true;
                }
            }
        }
        let code = GUTTER.replace(&text, "");
        let mut echo = Vec::new();
        squeezed(&code, &mut echo);
        if echo.len() >= 6 && echo.iter().any(u8::is_ascii_alphabetic) {
            let weight = (echo.len() as f32 / 25.0).min(1.0);
            self.echoes.add(echo, clue("", weight, number));
        }
        let rest = PATH.replace_all(&code, " ");
        self.add_symbols(&rest, number);
        self.add_phrases(&rest, number);
        // Mail and commit messages wrap long lines.
        self.add_complaint(&format!("{} {}", rest.trim(), next.trim()), number);
    }

    fn add_symbols(&mut self, text: &str, number: u32) {
        let quoted = QUOTED.find_iter(text);
        let quoted: Vec<_> = quoted.flat_map(|run| tokens(run.as_str())).collect();
        let names_function = FUNCTION.is_match(text) || text.trim_start().starts_with('#');
        for token in tokens(text).filter(|token| is_name(token)) {
            let (weight, weight_of_words) = match (looks_like_code(token), quoted.contains(&token))
            {
                (true, _) | (_, true) if names_function => (1.0, 1.0),
                (true, true) => (1.0, 0.7),
                (true, false) => (0.7, 0.7),
                (false, true) => (0.5, 0.7),
                (false, false) => (0.2, 0.6),
            };
            self.symbols
                .add(token.to_owned(), clue(token, weight, number));
            self.add_words(token, weight_of_words, number);
        }
    }

    fn add_complaint(&mut self, text: &str, number: u32) {
        self.lacks_something |= LACK.is_match(text);
        if SETUP.is_match(text) {
            self.setup_line.get_or_insert(number);
        }
        for found in AT_FAULT.captures_iter(text) {
            let qualified = found.get(1).or(found.get(2)).map_or("", |run| run.as_str());
            let is_quoted = found[0].contains(['\'', '`', '"', ':']);
            let is_meant = |name: &&str| is_name(name) && (is_quoted || looks_like_code(name));
            let Some(name) = tokens(qualified).last().filter(is_meant) else {
                continue;
            };
            self.add_words(name, 1.0, number);
            // Some linkers put an underscore before every name.
            for name in [name, name.strip_prefix('_').unwrap_or(name)] {
                let weight = if looks_like_code(name) { 1.0 } else { 0.7 };
                if let Some(id) = self
                    .symbols
                    .add(name.to_owned(), clue(name, weight, number))
                {
                    self.symbols.clues[usize::from(id)].about.is_at_fault = true;
                }
            }
        }
    }

    fn add_phrases(&mut self, text: &str, number: u32) {
        let all: Vec<_> = tokens(text).collect();
        for run in all.windows(3).map(|run| [run[0], run[1], run[2]]) {
            if !run.iter().any(|token| is_name(token)) {
                continue;
            }
            let ids = run.map(|token| self.tokens.add(token.to_owned(), clue("", 1.0, number)));
            if let [Some(first), Some(second), Some(third)] = ids {
                self.phrases
                    .add([first, second, third], clue("", 1.0, number));
            }
        }
    }

    /// A test's suite, class or module is often named after the file that it tests.
    pub(super) fn add_test(&mut self, test: &str, number: u32) {
        for name in tokens(test).filter(|name| is_name(name)) {
            self.add_words(name, 1.0, number);
            let stem = stem_of(name);
            if stem.len() > 3 {
                self.stems.add(stem, clue(name, 0.6, number));
            }
        }
    }

    fn add_words(&mut self, text: &str, weight: f32, number: u32) {
        for word in words(text).filter(|word| !is_commonplace(word)) {
            if let Some(key) = Key::of(word) {
                // Short words often match by chance, so they weigh less.
                let by_length = (0.4 + 0.12 * key.length() as f32).min(1.0);
                self.words.add(key, clue(word, weight * by_length, number));
            }
        }
    }
}

/// The start of a line, with no URLs and with plain quotation marks.
fn plain(line: &str) -> String {
    let letters = line.chars().take(LONGEST_LINE).map(|letter| match letter {
        '‘' | '’' | '“' | '”' => '\'',
        other if other.is_ascii() || other.is_alphanumeric() => other,
        _ => ' ',
    });
    URL.replace_all(&letters.collect::<String>(), " ").into()
}

fn is_name(token: &str) -> bool {
    (2..=120).contains(&token.len())
        && !token.starts_with(|letter: char| letter.is_ascii_digit())
        && !is_commonplace(token)
}

/// A compiler's command line names every option of the build, and says nothing of the error.
fn is_command(line: &str) -> bool {
    let is_option =
        |word: &&str| matches!(word.as_bytes(), [b'-', second, ..] if b"DILWflmo".contains(second));
    line.split(' ').filter(is_option).count() > 3
}
