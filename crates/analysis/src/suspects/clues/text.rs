//! The clues in the text of a failure's lines.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

use super::{Clues, Fault, Symbol, clue};
use crate::suspects::words::{Phrase, is_commonplace, looks_like_code, squeezed, tokens};

/// In characters. A longer line is a template's expansion or a command, and holds few clues.
const LONGEST_LINE: usize = 1000;

macro_rules! pattern {
    ($name:ident, $($part:literal),+) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!($($part),+)).expect("the pattern is valid"));
    };
}
pub(super) use pattern;

pattern!(ESCAPE, r"\\+[nrt]");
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
// Each has the name after the complaint in its first group, and the name before it in its second.
pattern!(
    MISSING,
    r"(?:reference to(?: symbol)?|symbol:?(?: +(?:method|class|variable))?|identifier",
    r"|of function|(?:member|method|module|field|variant|item) named|type name|attribute",
    r"|undefined:|[Cc]annot (?:find|import) [a-z]+|no field|unknown field|unresolved import",
    r"|field or method|exported member|export named|[Pp]roperty|keyword argument",
    r"|undefined (?:local variable or )?method|uninitialized constant|undefined name)",
    r#"\s+['`"]?([A-Za-z0-9_:.]+)"#,
    r#"|([A-Za-z0-9_:.]+)['`"]?:? (?:undeclared|was not|is undefined|identifier not"#,
    r"|is not (?:defined|a member|a function|a constructor))"
);
pattern!(
    MISUSED,
    r"(?:(?:re)?definition of|types for|unused [a-z]+:?|in (?:call|argument) to|to function",
    r"|constructor|method found for|missing field|positional arguments?:)",
    r#"\s+['`"]?([A-Za-z0-9_:.]+)"#,
    r#"|([A-Za-z0-9_:.]+)(?:\(\))?['`"]?:? (?:defined but|redefined|redeclared|is deprecated"#,
    r"|is never used|in class \S+ cannot be applied|takes (?:\d|no|from)|missing \d+ required",
    r"|got an unexpected|returns \d+ value)"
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
            self.words.add_words(&flag[1], 0.6, number);
        }
        let text = FLAG.replace_all(text, " ");
        for path in PATH.find_iter(&text) {
            let (folders, name) = path
                .as_str()
                .rsplit_once(['/', '\\'])
                .unwrap_or(("", path.as_str()));
            self.words.add_words(folders, 0.8, number);
            self.words
                .add_words(name.split('.').next().unwrap_or_default(), 1.0, number);
        }
        let code = GUTTER.replace(&text, "");
        let mut echo = Vec::new();
        squeezed(&code, &mut echo);
        if echo.len() >= 6 && echo.iter().any(u8::is_ascii_alphabetic) {
            let weight = (echo.len() as f32 / 25.0).min(1.0);
            self.echoes.add(echo, clue("", weight, number));
        }
        let rest = unescaped(&PATH.replace_all(&code, " ")).into_owned();
        self.add_symbols(&rest, number);
        self.add_phrases(&rest, number);
        self.pairs.add_pairs(&rest, 0.5, number);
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
            self.add_symbol(token, weight, number);
            self.words.add_words(token, weight_of_words, number);
        }
    }

    pub(super) fn add_symbol(
        &mut self,
        name: &str,
        weight: f32,
        number: u32,
    ) -> Option<&mut Symbol> {
        let id = self
            .symbols
            .add(name.to_owned(), clue(name, weight, number))?;
        let symbol = &mut self.symbols.clues[usize::from(id)].about;
        symbol.is_name |= weight >= 0.5;
        Some(symbol)
    }

    fn add_complaint(&mut self, text: &str, number: u32) {
        self.lacks_something |= LACK.is_match(text);
        if SETUP.is_match(text) {
            self.setup_line.get_or_insert(number);
        }
        let missing = MISSING.captures_iter(text).map(|it| (it, Fault::Missing));
        let misused = MISUSED.captures_iter(text).map(|it| (it, Fault::Other));
        for (found, fault) in missing.chain(misused) {
            let qualified = found.get(1).or(found.get(2)).map_or("", |run| run.as_str());
            let is_quoted = found[0].contains(['\'', '`', '"', ':', '.', '(']);
            let is_meant = |name: &&str| {
                is_name(name) && !name.ends_with("__") && (is_quoted || looks_like_code(name))
            };
            let Some(name) = tokens(qualified).last().filter(is_meant) else {
                continue;
            };
            self.words.add_words(name, 1.0, number);
            // Some linkers put an underscore before every name.
            for name in [name, name.strip_prefix('_').unwrap_or(name)] {
                let weight = if looks_like_code(name) { 1.0 } else { 0.7 };
                if let Some(symbol) = self.add_symbol(name, weight, number) {
                    symbol.fault = Some(fault);
                }
            }
        }
    }

    fn add_phrases(&mut self, text: &str, number: u32) {
        let all: Vec<_> = tokens(text).collect();
        for run in (1..=Phrase::LONGEST).flat_map(|length| all.windows(length)) {
            self.phrases.add(Phrase::of(run), clue("", 1.0, number));
        }
    }
}

/// A value is printed with its line breaks as `\n`, which would join the words around them.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    ESCAPE.replace_all(text, " ")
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

pub(super) fn is_name(token: &str) -> bool {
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
