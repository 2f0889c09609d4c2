//! Reads packs in pages, and keeps the latest. A browser takes about as long over one byte as over a page.

use std::{ops::Deref, rc::Rc};

use super::{
    Place,
    cache::{Cache, Weight},
};
use crate::{files::File, trouble::Trouble};

const PAGE_BYTES: u64 = 128 << 10;
const CACHE_BYTES: usize = 32 << 20;
/// A pack has its commits in the order of a log, so reads that follow each other take ever more pages, up to this many.
const MOST_PAGES_AT_ONCE: u64 = 16;

impl Weight for Rc<[u8]> {
    fn bytes(&self) -> usize {
        self.len()
    }
}

pub struct Pages {
    packs: Vec<Rc<dyn File>>,
    cache: Cache<Place, Rc<[u8]>>,
    /// Where the last read ended, and how many pages it took.
    last_read: Option<(Place, u64)>,
}

/// A page from some byte on.
pub struct Rest(Rc<[u8]>, usize);

impl Deref for Rest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.get(self.1..).unwrap_or_default()
    }
}

impl Pages {
    pub fn new(packs: Vec<Rc<dyn File>>) -> Self {
        Self {
            packs,
            cache: Cache::new(CACHE_BYTES),
            last_read: None,
        }
    }

    /// The bytes from this place to the end of its page. There are none past the end of the pack.
    pub fn from(&mut self, place: Place) -> Result<Rest, Trouble> {
        if place.offset >= self.packs[place.pack].size() {
            return Ok(Rest(Rc::default(), 0));
        }
        let within = place.offset % PAGE_BYTES;
        let start = Place {
            offset: place.offset - within,
            ..place
        };
        let page = match self.cache.get(&start) {
            Some(page) => page,
            None => self.read(start)?,
        };
        Ok(Rest(page, within as usize))
    }

    fn read(&mut self, start: Place) -> Result<Rc<[u8]>, Trouble> {
        let page = |number: u64| Place {
            offset: start.offset + number * PAGE_BYTES,
            ..start
        };
        let most = match self.last_read {
            Some((end, count)) if end == start => (2 * count).min(MOST_PAGES_AT_ONCE),
            _ => 1,
        };
        let count = (1..most)
            .find(|&number| self.cache.has(&page(number)))
            .unwrap_or(most);
        self.last_read = Some((page(count), count));
        let bytes = self.packs[start.pack].slice(start.offset..page(count).offset)?;
        let pages = (0..).zip(bytes.chunks(PAGE_BYTES as usize));
        let pages: Vec<_> = pages
            .map(|(number, bytes)| self.cache.put(page(number), bytes.into()))
            .collect();
        Ok(pages[0].clone())
    }
}
