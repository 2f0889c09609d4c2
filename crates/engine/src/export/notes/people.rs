//! Works out which names are one person's, and which of those names to print.

use std::cmp::Reverse;

use foldhash::HashMap;
use model::fold;
use unicode_normalization::UnicodeNormalization;

/// An e-mail address with more names than this is a shared one.
const MOST_NAMES: usize = 4;

/// Someone as one commit names them.
#[derive(Clone)]
pub struct Person {
    pub name: String,
    /// It only links names, and is never printed.
    pub email: Option<String>,
}

impl Person {
    /// Two people are the same if they share one of these: the plain name, or the login.
    fn keys(&self) -> impl Iterator<Item = String> {
        let login = self.email.as_deref().and_then(login_in).map(plain);
        [plain(&self.name)].into_iter().chain(login)
    }
}

/// Whether two names with one e-mail address are one person's. A team or a machine can share an
/// address, so one name must look like a login, or the two must have a word in common.
fn may_be_one(name: &str, other: &str) -> bool {
    let is_login = |name: &str| {
        let is_word =
            name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase);
        !name.contains(' ') && !is_word
    };
    let words = |name: &str| name.split(' ').map(plain).collect::<Vec<_>>();
    let others = words(other);
    is_login(name) || is_login(other) || words(name).iter().any(|word| others.contains(word))
}

/// GitHub's and GitLab's private addresses are an optional number and the login.
fn login_in(email: &str) -> Option<&str> {
    let (user, host) = email.split_once('@')?;
    let after_number = user.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let login = after_number.strip_prefix(['+', '-']).unwrap_or(user);
    host.starts_with("users.noreply.").then_some(login)
}

/// The name without letter case, accents, spaces and punctuation, so that `José Núñez` and the login
/// `jose-nunez` are equal.
fn plain(name: &str) -> String {
    let mut plain = String::new();
    for letter in fold(name).nfd() {
        match letter {
            '\u{300}'..='\u{36f}' | '’' => {}
            // Unicode doesn't split these into a letter and an accent.
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            _ if letter.is_whitespace() || letter.is_ascii_punctuation() => {}
            _ => plain.push(letter),
        }
    }
    if plain.is_empty() { name.into() } else { plain }
}

/// For each name that commits give, the one to print.
pub struct People(HashMap<String, String>);

impl People {
    pub fn among<'a>(everyone: impl Iterator<Item = &'a Person>) -> Self {
        let mut uses = HashMap::<&str, usize>::default();
        let mut distinct = HashMap::default();
        for person in everyone {
            *uses.entry(&person.name).or_default() += 1;
            distinct.insert((&person.name, &person.email), person);
        }
        let distinct: Vec<&Person> = distinct.into_values().collect();
        let mut sets = DisjointSets((0..distinct.len()).collect());
        let mut first_with = HashMap::default();
        for (index, person) in distinct.iter().enumerate() {
            for key in person.keys() {
                sets.join(index, *first_with.entry(key).or_insert(index));
            }
        }
        let mut by_email = HashMap::<String, Vec<usize>>::default();
        for (index, person) in distinct.iter().enumerate() {
            if let Some(email) = &person.email {
                by_email.entry(fold(email)).or_default().push(index);
            }
        }
        for users in by_email.values().filter(|users| users.len() <= MOST_NAMES) {
            for (&one, &other) in users
                .iter()
                .flat_map(|one| users.iter().map(move |it| (one, it)))
            {
                if may_be_one(&distinct[one].name, &distinct[other].name) {
                    sets.join(one, other);
                }
            }
        }
        // A full name is better than a login, and one with capitals and accents than one without.
        let merit = |name: &'a str| {
            let has_both_cases =
                name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
            let is_full = name.contains(' ') && !name.contains(['/', '|', '(']);
            let form = (is_full, has_both_cases, !name.is_ascii());
            (form, uses[name], Reverse(name))
        };
        let mut best: Vec<&str> = distinct.iter().map(|person| &*person.name).collect();
        for (index, person) in distinct.iter().enumerate() {
            let best = &mut best[sets.root(index)];
            if merit(&person.name) > merit(best) {
                *best = &person.name;
            }
        }
        let names = distinct.iter().enumerate();
        let names = names.map(|(at, person)| (person.name.clone(), best[sets.root(at)].into()));
        Self(names.collect())
    }

    /// The names to print for these people, each once, in the order given.
    pub fn names<'a>(&'a self, people: impl Iterator<Item = &'a Person>) -> Vec<&'a str> {
        let mut seen = foldhash::HashSet::default();
        let names = people.map(|person| self.0.get(&person.name).unwrap_or(&person.name).as_str());
        names.filter(|name| seen.insert(*name)).collect()
    }

    /// As [`Self::names`], in alphabetical order.
    pub fn sorted_names<'a>(&'a self, people: impl Iterator<Item = &'a Person>) -> Vec<&'a str> {
        let mut names = self.names(people);
        names.sort_by_cached_key(|name| plain(name));
        names
    }
}

/// Each member points at another of its set, and the set's root points at itself.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let root = self.root(one);
        self.0[root] = self.root(other);
    }
}
