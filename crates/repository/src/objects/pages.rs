//! Reads packs in pages, and keeps the latest. A browser takes about as long over one byte as over a page.

use std::{
    ops::{Deref, Range},
    rc::Rc,
};

use super::{
    Place,
    cache::{Cache, Weight},
};
use crate::{files::File, trouble::Trouble};

const PAGE_BYTES: u64 = 64 << 10;
const CACHE_BYTES: usize = 16 << 20;
/// A pack has its commits in the order of a log, or in the opposite one. So reads that follow each other in either
/// direction take ever more pages, up to this many.
const MOST_PAGES_AT_ONCE: u64 = 16;

impl Weight for Rc<[u8]> {
    fn bytes(&self) -> usize {
        self.len()
    }
}

pub struct Pages {
    packs: Vec<Rc<dyn File>>,
    cache: Cache<Place, Rc<[u8]>>,
    /// The pack, and the numbers of the pages.
    last_read: (usize, Range<u64>),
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
            last_read: (0, 0..0),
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

    fn read(&mut self, wanted: Place) -> Result<Rc<[u8]>, Trouble> {
        let (pack, number) = (wanted.pack, wanted.offset / PAGE_BYTES);
        let page = |number| Place {
            pack,
            offset: number * PAGE_BYTES,
        };
        let (last_pack, last) = &self.last_read;
        let more = (2 * (last.end - last.start)).clamp(1, MOST_PAGES_AT_ONCE) - 1;
        let is_new = |number: &u64| !self.cache.has(&page(*number));
        let mut pages = number..number + 1;
        if pack == *last_pack && number == last.end {
            pages.end += (pages.end..pages.end + more).take_while(is_new).count() as u64;
        } else if pack == *last_pack && number + 1 == last.start {
            pages.start -= (number.saturating_sub(more)..number)
                .rev()
                .take_while(is_new)
                .count() as u64;
        }
        let bytes = self.packs[pack].slice(page(pages.start).offset..page(pages.end).offset)?;
        let numbered = pages.clone().zip(bytes.chunks(PAGE_BYTES as usize));
        let read: Vec<_> = numbered
            .map(|(number, bytes)| self.cache.put(page(number), bytes.into()))
            .collect();
        let found = read[(number - pages.start) as usize].clone();
        self.last_read = (pack, pages);
        Ok(found)
    }
}
