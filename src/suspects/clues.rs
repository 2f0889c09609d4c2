//! What a failure gives to look for in commits: files, lines, symbols, words and echoed source.

use std::{borrow::Borrow, hash::Hash, sync::LazyLock};

use foldhash::HashMap;
use regex::Regex;

use super::{
    files::{FilePath, name_of, stem_of},
    words::{Key, is_commonplace, looks_like_code, squeezed, tokens, words},
};
use crate::failure::{Failure, Place, Role};

/// Of each kind. They bound the work for each commit, however long the failure is.
const MOST_CLUES: usize = 1024;
const MOST_FILES: usize = 128;
/// In characters. What goes on for longer is a template's expansion or a command.
const LONGEST_LINE: usize = 1000;

/// A clue's number among those of its kind.
pub type ClueId = u16;

pub struct Clue<T = ()> {
    /// As the log spells it.
    pub text: String,
    /// From 0 to 1: how near it is to the heart of the failure.
    pub weight: f32,
    pub log_line: u32,
    pub about: T,
}

/// The clues of one kind, found by a key.
pub struct Table<K, T = ()> {
    ids: HashMap<K, ClueId>,
    keys: Vec<K>,
    pub clues: Vec<Clue<T>>,
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self {
            ids: HashMap::default(),
            keys: Vec::new(),
            clues: Vec::new(),
        }
    }
}

impl<K: Hash + Eq + Clone, T> Table<K, T> {
    /// A clue that comes again keeps its weightiest mention.
    fn add(&mut self, key: K, clue: Clue<T>) -> Option<ClueId> {
        if let Some(&id) = self.ids.get(&key) {
            let known = &mut self.clues[usize::from(id)];
            if clue.weight > known.weight {
                (known.text, known.weight, known.log_line) =
                    (clue.text, clue.weight, clue.log_line);
            }
            return Some(id);
        }
        (self.clues.len() < MOST_CLUES).then(|| {
            let id = self.clues.len() as ClueId;
            self.ids.insert(key.clone(), id);
            self.keys.push(key);
            self.clues.push(clue);
            id
        })
    }

    pub fn find<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<(ClueId, &Clue<T>)>
    where
        K: Borrow<Q>,
    {
        self.ids.get(key).map(|&id| (id, self.get(id)))
    }

    pub fn get(&self, id: ClueId) -> &Clue<T> {
        &self.clues[usize::from(id)]
    }

    pub fn iter(&self) -> impl Iterator<Item = (ClueId, &K, &Clue<T>)> {
        let numbered = (0..).zip(self.keys.iter().zip(&self.clues));
        numbered.map(|(id, (key, clue))| (id, key, clue))
    }
}

pub struct NamedFile {
    pub path: FilePath,
    pub role: Role,
}

pub struct NamedLine {
    pub file: ClueId,
    pub number: u32,
    pub role: Role,
}

#[derive(Clone, Copy, Default)]
pub struct Symbol {
    /// The error is about this very symbol: it is undefined, say, or unused.
    pub is_at_fault: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Word {
    pub is_in_path: bool,
}

#[derive(Default)]
pub struct Clues {
    pub files: Table<String, NamedFile>,
    pub lines: Table<(ClueId, u32), NamedLine>,
    pub stems: Table<String>,
    pub symbols: Table<String, Symbol>,
    pub words: Table<Key, Word>,
    /// Whole lines without their white space, in case they are echoed source.
    pub echoes: Table<Vec<u8>>,
    /// Runs of three tokens, which find an assertion or a message inside a longer line.
    pub phrases: Table<[ClueId; 3]>,
    /// Every token that is a part of a phrase.
    pub tokens: Table<String>,
    /// The first line that blames a linker, a missing file or somebody else's code.
    pub setup_line: Option<u32>,
    /// Something is undeclared or unused, which is what conditional compilation brings about.
    pub lacks_something: bool,
}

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
    r#"|([A-Za-z0-9_:.]+)['`"]?:? (?:undeclared|was not|is not|is undefined|defined but"#,
    r"|redefined|redeclared|identifier not|is deprecated|is never used)"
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

fn clue<T: Default>(text: &str, weight: f32, log_line: u32) -> Clue<T> {
    Clue {
        text: text.to_owned(),
        weight,
        log_line,
        about: T::default(),
    }
}

impl Clues {
    pub fn of(failures: &[Failure]) -> Self {
        let mut clues = Self::default();
        clues.add_places(failures);
        for failure in failures {
            for (index, line) in failure.lines.iter().enumerate() {
                let next = failure.lines.get(index + 1).map_or("", |next| &next.text);
                clues.add_line(&plain(&line.text), &plain(next), line.number);
            }
            for test in &failure.tests {
                let naming = failure.lines.iter().find(|line| line.text.contains(test));
                let line = naming.or(failure.lines.first());
                clues.add_test(test, line.map_or(1, |line| line.number));
            }
        }
        clues
    }

    pub fn is_empty(&self) -> bool {
        self.files.clues.is_empty() && self.words.clues.is_empty()
    }

    /// The file that the failure is most about.
    pub fn main_file(&self) -> Option<ClueId> {
        let files = self.files.iter().map(|(id, _, file)| (id, file.weight));
        let weightiest = files.reduce(|best, next| if next.1 > best.1 { next } else { best });
        weightiest.map(|(id, _)| id)
    }

    fn add_places(&mut self, failures: &[Failure]) {
        let places = || failures.iter().flat_map(|failure| &failure.places);
        let is_foreign = |place: &&Place| FilePath::new(&place.path).is_foreign();
        let in_foreign_code = |place: &&Place| place.role == Role::Error && is_foreign(place);
        self.setup_line = places().find(in_foreign_code).map(|place| place.log_line);
        for place in places().filter(|place| !is_foreign(place)) {
            self.add_place(place, 1.0);
        }
        // The best place that the project owns counts in full, whatever its role.
        let best = self.main_file().map_or(1.0, |id| self.files.get(id).weight);
        let files = self.files.clues.iter_mut().map(|file| &mut file.weight);
        let lines = self.lines.clues.iter_mut().map(|line| &mut line.weight);
        let stems = self.stems.clues.iter_mut().map(|stem| &mut stem.weight);
        for weight in files.chain(lines).chain(stems) {
            *weight /= best;
        }
        // The project itself may have been installed among other people's code.
        for place in places().filter(is_foreign) {
            self.add_place(place, 0.3);
        }
    }

    fn add_place(&mut self, place: &Place, trust: f32) {
        let (role, log_line) = (place.role, place.log_line);
        let known = self.files.find(&place.path).map(|(id, _)| usize::from(id));
        let earlier_files = known.unwrap_or(self.files.clues.len());
        if earlier_files >= MOST_FILES {
            return;
        }
        let by_role = match role {
            Role::Error | Role::Warning | Role::Test => 1.0,
            Role::Mention if place.line.is_some() => 0.9,
            Role::Frame { .. } | Role::Target | Role::Mention => 0.7,
            Role::Note => 0.6,
            Role::IncludedFrom => 0.5,
        };
        // Later errors often follow from the first, and outer frames only passed the call on.
        let weight = trust * by_role / (1.0 + 0.1 * earlier_files as f32);
        let (path, name) = (FilePath::new(&place.path), name_of(&place.path));
        if !path.stem().is_empty() {
            self.stems.add(path.stem(), clue(name, weight, log_line));
        }
        let file = Clue {
            text: name.to_owned(),
            weight,
            log_line,
            about: NamedFile { path, role },
        };
        let file = self.files.add(place.path.clone(), file);
        // A heading such as "In function" names the file before its error does.
        if let Some(known) = file.map(|id| &mut self.files.clues[usize::from(id)])
            && known.log_line == log_line
        {
            known.about.role = role;
        }
        if let (Some(file), Some(number)) = (file, place.line) {
            let line = Clue {
                text: name.to_owned(),
                weight,
                log_line,
                about: NamedLine { file, number, role },
            };
            self.lines.add((file, number), line);
        }
    }

    fn add_line(&mut self, text: &str, next: &str, number: u32) {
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
    fn add_test(&mut self, test: &str, number: u32) {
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
                // Short words meet by chance.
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
