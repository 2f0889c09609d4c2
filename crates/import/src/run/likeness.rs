//! Decides whether two logs show the same failure, or the same line, though folders, times and numbers differ.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::Xxh3;

use crate::failure::{Failure, Line, Role, Tool, is_alarming, may_share_a_file, test_files};

/// A hash of a line, without what varies from one run or machine to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gist(u64);

impl Gist {
    pub fn of(line: &str) -> Self {
        let mut hash = Xxh3::new();
        for word in line.split_ascii_whitespace() {
            let name = word.rsplit(['/', '\\']).next().unwrap_or_default();
            // Compilers choose their quotation marks by the locale.
            let pieces = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let mut follows_number = false;
            for piece in pieces.filter(|piece| !piece.is_empty()) {
                // "0 errors" and "2 errors" are not the same news.
                let is_number = word != "0" && is_number(piece);
                if !(is_number && follows_number) {
                    hash.update(if is_number { b"#" } else { piece.as_bytes() });
                    hash.update(b" ");
                }
                follows_number = is_number;
            }
        }
        Self(hash.digest())
    }
}

/// A count, a time such as `12ms`, an address or a hash.
fn is_number(piece: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    piece.starts_with(is_digit)
        || piece.len() >= 7
            && piece.contains(is_digit)
            && piece.chars().all(|it| it.is_ascii_hexdigit())
}

/// The lines in which a failure says what is wrong.
pub fn statements(failure: &Failure) -> impl Iterator<Item = Gist> {
    let lines = || {
        failure
            .lines
            .iter()
            .filter(|line| !line.text.trim().is_empty())
    };
    let is_guess = failure.is_guess();
    let states = move |line: &&Line| line.is_error || is_guess && is_alarming(&line.text);
    let takes_all = !lines().any(|line| states(&line));
    let stating = lines().filter(move |line| takes_all || states(line));
    stating.map(|line| Gist::of(&line.text))
}

/// What is compared of a failure.
pub enum Likeness {
    Test {
        /// The parts of its fullest name, which runners and reports join in different ways.
        name: Vec<String>,
        /// The name may start with more parts than it has elsewhere.
        is_from_report: bool,
        files: Vec<String>,
    },
    Error {
        statements: HashSet<Gist>,
        /// The name and the line of the file with the error. Two compilers agree on those alone.
        place: Option<(String, u32)>,
    },
}

impl Likeness {
    pub fn of(failure: &Failure) -> Self {
        let Some(test) = failure.tests.iter().max_by_key(|name| name.len()) else {
            let error = failure.places.iter().find(|it| it.role == Role::Error);
            let place = error.and_then(|place| {
                let name = place.path.rsplit('/').next()?.to_lowercase();
                Some((name, place.line?))
            });
            let statements = statements(failure).collect();
            return Self::Error { statements, place };
        };
        let test = test.replace(".py::", " ");
        let parts = test.split(|it: char| it.is_whitespace() || "./\\:#›>".contains(it));
        // Maven's reports name a method with its brackets, and its console without.
        let parts = parts.map(|part| part.trim_end_matches("()"));
        Self::Test {
            name: parts.filter(|it| !it.is_empty()).map(Into::into).collect(),
            is_from_report: failure.tool == Tool::JUnit,
            files: test_files(&failure.places),
        }
    }

    /// For two failures of one run, and so of the same code.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Error {
                    place: Some(own), ..
                },
                Self::Error {
                    place: Some(other), ..
                },
            ) => own == other,
            _ => self.is_within(other) && other.is_within(self),
        }
    }

    /// Whether the other failure says all that this one does. A linter's old complaint doesn't cover a new one beside it.
    pub fn is_within(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Test {
                    name,
                    is_from_report,
                    files,
                },
                Self::Test {
                    name: others,
                    is_from_report: other_is,
                    files: other_files,
                },
            ) => {
                let is_named_alike = name == others
                    || *is_from_report && name.ends_with(others)
                    || *other_is && others.ends_with(name);
                is_named_alike && may_share_a_file(files, other_files)
            }
            (
                Self::Error { statements, .. },
                Self::Error {
                    statements: others, ..
                },
            ) => statements.is_subset(others),
            _ => false,
        }
    }

    /// Two failures can be alike only if they share one of these.
    fn keys(&self) -> Vec<Gist> {
        match self {
            Self::Test { name, .. } => name.last().map(|it| Gist::of(it)).into_iter().collect(),
            Self::Error { statements, place } => {
                let place = place.iter().map(|(name, _)| Gist::of(name));
                statements.iter().copied().chain(place).collect()
            }
        }
    }
}

/// Failures, each with a value, that can be looked up by likeness without comparing every pair.
pub struct Index<T> {
    entries: Vec<(Likeness, T)>,
    by_key: HashMap<Gist, Vec<usize>>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            by_key: HashMap::default(),
        }
    }
}

impl<T> Index<T> {
    pub fn add(&mut self, likeness: Likeness, value: T) {
        for key in likeness.keys() {
            self.by_key.entry(key).or_default().push(self.entries.len());
        }
        self.entries.push((likeness, value));
    }

    /// The values of the entries that pass the test, in the order in which they were added.
    pub fn find(&self, wanted: &Likeness, is_alike: fn(&Likeness, &Likeness) -> bool) -> Vec<&T> {
        let keys = wanted.keys();
        let near = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let mut near: Vec<_> = near.collect();
        near.sort();
        near.dedup();
        let entries = near.into_iter().map(|&at| &self.entries[at]);
        let alike = entries.filter(|(likeness, _)| is_alike(wanted, likeness));
        alike.map(|(_, value)| value).collect()
    }
}
