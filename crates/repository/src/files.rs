//! The files of a git folder, which can only be read.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use crate::trouble::Trouble;

pub trait File {
    fn size(&self) -> u64;
    /// `None` if it can't be read, as a browser's file can't once it has changed on disk.
    fn read(&self, range: Range<u64>) -> Option<Vec<u8>>;
}

impl File for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read(&self, range: Range<u64>) -> Option<Vec<u8>> {
        Some(self.get(range.start as usize..range.end as usize)?.into())
    }
}

/// The most that is read of a file in one piece. The index of a pack of 35 million objects is this large.
const MOST_BYTES: u64 = 1_000_000_000;
/// A long file is copied in pieces, so that the browser never holds a second copy of it all.
const PIECE_BYTES: u64 = 4 << 20;

impl dyn File {
    /// The range ends with the file, if it would go further.
    pub(crate) fn slice(&self, range: Range<u64>) -> Result<Vec<u8>, Trouble> {
        let range = range.start.min(self.size())..range.end.min(self.size());
        let length = range.end - range.start;
        let bytes = self.read(range).filter(|it| it.len() as u64 == length);
        bytes.ok_or(Trouble::Changed)
    }

    pub(crate) fn whole(&self) -> Result<Vec<u8>, Trouble> {
        if self.size() > MOST_BYTES {
            return Err(Trouble::TooLarge);
        }
        let mut bytes = Vec::with_capacity(self.size() as usize);
        for start in (0..self.size()).step_by(PIECE_BYTES as usize) {
            bytes.extend(self.slice(start..start + PIECE_BYTES)?);
        }
        Ok(bytes)
    }
}

/// By their paths in the git folder.
pub struct Files(BTreeMap<String, Rc<dyn File>>);

impl Files {
    pub fn new(paths: Vec<String>, files: Vec<Box<dyn File>>) -> Self {
        Self(
            paths
                .into_iter()
                .zip(files.into_iter().map(Rc::from))
                .collect(),
        )
    }

    pub fn get(&self, path: &str) -> Option<&Rc<dyn File>> {
        self.0.get(path)
    }

    /// A file that isn't there reads as an empty one.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Trouble> {
        self.get(path).map_or(Ok(Vec::new()), |file| file.whole())
    }

    pub fn text(&self, path: &str) -> Result<String, Trouble> {
        Ok(String::from_utf8_lossy(&self.read(path)?).into())
    }

    /// The files whose paths start so, with their whole paths.
    pub fn under<'a>(
        &'a self,
        start: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Rc<dyn File>)> {
        let from_there = self
            .0
            .range(start.to_owned()..)
            .map(|(path, file)| (path.as_str(), file));
        from_there.take_while(move |(path, _)| path.starts_with(start))
    }
}
