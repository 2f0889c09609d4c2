//! Many small values in one allocation each. The worker is built for size, so the few accessors that
//! a search calls for every commit ask to be inlined.

use std::{ops::Range, rc::Rc};

use foldhash::HashMap;

use crate::model::fold;

/// Texts end to end, each followed by a line break so that no word is found across two.
#[derive(Default)]
pub struct Texts {
    all: String,
    ends: Vec<u32>,
}

impl Texts {
    pub fn push_with(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.all);
        self.all.push('\n');
        self.ends.push(self.all.len() as u32);
    }

    pub fn push(&mut self, text: &str) {
        self.push_with(|all| all.push_str(text));
    }

    pub fn all(&self) -> &str {
        &self.all
    }

    #[inline(always)]
    pub fn span(&self, index: usize) -> Range<usize> {
        let span = span(&self.ends, index);
        span.start..span.end - 1
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &str {
        &self.all[self.span(index)]
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.all.reserve(bytes);
    }

    pub fn shrink(&mut self) {
        self.all.shrink_to_fit();
        self.ends.shrink_to_fit();
    }
}

/// Lists of numbers, end to end.
#[derive(Default)]
pub struct Lists {
    all: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    pub fn push(&mut self, items: impl IntoIterator<Item = u32>) {
        self.all.extend(items);
        self.ends.push(self.all.len() as u32);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u32] {
        &self.all[span(&self.ends, index)]
    }

    pub fn shrink(&mut self) {
        self.all.shrink_to_fit();
        self.ends.shrink_to_fit();
    }
}

#[inline(always)]
fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[index] as usize
}

/// Each distinct name once, with a number. Number 0 is the empty name, which stands for none.
pub struct Names {
    spelled: Vec<Rc<str>>,
    folded: Texts,
    numbers: HashMap<Rc<str>, u32>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            spelled: Vec::new(),
            folded: Texts::default(),
            numbers: HashMap::default(),
        };
        names.number("");
        names
    }
}

impl Names {
    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// Adds the name if it is new.
    pub fn number(&mut self, name: &str) -> u32 {
        if let Some(number) = self.find(name) {
            return number;
        }
        let (name, number) = (Rc::<str>::from(name), self.len() as u32);
        self.folded.push(&fold(&name));
        self.spelled.push(name.clone());
        self.numbers.insert(name, number);
        number
    }

    pub fn len(&self) -> usize {
        self.spelled.len()
    }

    pub fn get(&self, number: u32) -> &str {
        &self.spelled[number as usize]
    }

    pub fn folded(&self, number: u32) -> &str {
        self.folded.get(number as usize)
    }

    /// For each number, whether its folded name passes.
    pub fn select(&self, passes: impl Fn(&str) -> bool) -> Vec<bool> {
        (0..self.len())
            .map(|number| number > 0 && passes(self.folded.get(number)))
            .collect()
    }
}
