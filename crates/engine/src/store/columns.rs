//! Columns that hold many small values in one allocation each.

use std::{ops::Range, rc::Rc};

use foldhash::HashMap;
use index_vec::{Idx, IndexVec};
use model::{fold, fold_into};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Texts end to end, each followed by a line break so that no word is found across two.
#[derive(Default, Serialize, Deserialize)]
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

    pub fn folded(&self) -> Self {
        let mut folded = Self {
            all: String::with_capacity(self.all.len()),
            ends: Vec::with_capacity(self.ends.len()),
        };
        for index in 0..self.ends.len() {
            folded.push_with(|all| fold_into(self.get(index), all));
        }
        folded.shrink();
        folded
    }

    pub fn all(&self) -> &str {
        &self.all
    }

    pub fn span(&self, index: usize) -> Range<usize> {
        let span = span(&self.ends, index);
        span.start..span.end - 1
    }

    /// The first text from `from` on that ends after this byte of `all`.
    pub fn holding(&self, byte: usize, from: usize) -> usize {
        from + self.ends[from..]
            .iter()
            .take_while(|&&end| end as usize <= byte)
            .count()
    }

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

/// Short lists, end to end.
#[derive(Serialize, Deserialize)]
pub struct Lists<T> {
    all: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            ends: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        self.all.extend(items);
        self.ends.push(self.all.len() as u32);
    }

    pub fn get(&self, index: usize) -> &[T] {
        &self.all[span(&self.ends, index)]
    }

    pub fn shrink(&mut self) {
        self.all.shrink_to_fit();
        self.ends.shrink_to_fit();
    }
}

fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[index] as usize
}

/// Each distinct name once, under an id.
pub struct Names<Id: Idx> {
    spelled: IndexVec<Id, Rc<str>>,
    folded: Texts,
    ids: HashMap<Rc<str>, Id>,
    /// For each name, the first that differs from it at most in letter case.
    first_alike: IndexVec<Id, Id>,
    by_folded: HashMap<Box<str>, Id>,
}

impl<Id: Idx> Default for Names<Id> {
    fn default() -> Self {
        Self {
            spelled: IndexVec::new(),
            folded: Texts::default(),
            ids: HashMap::default(),
            first_alike: IndexVec::new(),
            by_folded: HashMap::default(),
        }
    }
}

/// The names in the order of their ids are all that is written. The rest follows from those.
impl<Id: Idx> Serialize for Names<Id> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.spelled.serialize(serializer)
    }
}

impl<'de, Id: Idx> Deserialize<'de> for Names<Id> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut names = Self::default();
        for name in Vec::<&str>::deserialize(deserializer)? {
            names.intern(name);
        }
        Ok(names)
    }
}

impl<Id: Idx> Names<Id> {
    fn find(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    /// The name's id. A new name is added first.
    pub fn intern(&mut self, name: &str) -> Id {
        self.find(name).unwrap_or_else(|| {
            let name = Rc::<str>::from(name);
            let folded = fold(&name);
            self.folded.push(&folded);
            let id = self.spelled.push(name.clone());
            self.first_alike
                .push(*self.by_folded.entry(folded.into()).or_insert(id));
            self.ids.insert(name, id);
            id
        })
    }

    /// The id that stands for this name in any letter case.
    pub fn any_case(&self, id: Id) -> Id {
        self.first_alike[id]
    }

    pub fn find_in_any_case(&self, name: &str) -> Option<Id> {
        self.by_folded.get(&*fold(name)).copied()
    }

    pub fn get(&self, id: Id) -> &str {
        &self.spelled[id]
    }

    pub fn folded(&self, id: Id) -> &str {
        self.folded.get(id.index())
    }

    /// A count of zero for each name.
    pub fn zeros(&self) -> IndexVec<Id, u32> {
        IndexVec::from_vec(vec![0; self.spelled.len()])
    }

    /// For each name, whether its folded form passes.
    pub fn select(&self, passes: impl Fn(&str) -> bool) -> IndexVec<Id, bool> {
        let ids = self.spelled.indices();
        ids.map(|id| passes(self.folded(id))).collect()
    }
}

/// A value for some commits. It takes no room in a block whose file gives none.
#[derive(Serialize, Deserialize)]
pub struct Sparse<T>(Vec<Option<T>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Sparse<T> {
    pub fn get(&self, offset: usize) -> Option<&T> {
        self.0.get(offset)?.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Offsets must rise.
    pub fn set(&mut self, offset: usize, value: Option<T>) {
        if value.is_some() {
            self.0.resize_with(offset, || None);
            self.0.push(value);
        }
    }

    pub fn shrink(&mut self) {
        self.0.shrink_to_fit();
    }
}
