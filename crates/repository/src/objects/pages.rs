//! Reads packs in pages, and keeps the latest. A browser takes about as long over one byte as over a page.

use std::{ops::Deref, rc::Rc};

use super::{
    Place,
    cache::{Cache, Weight},
};
use crate::{files::File, trouble::Trouble};

const PAGE_BYTES: u64 = 64 << 10;
const CACHE_BYTES: usize = 16 << 20;
/// A pack has its commits in runs that are in the order of a log, or in the opposite one.
const MOST_PAGES_AHEAD: u64 = 15;

impl Weight for Rc<[u8]> {
    fn bytes(&self) -> usize {
        self.len()
    }
}

pub struct Pages {
    packs: Vec<Rc<dyn File>>,
    cache: Cache<Place, Rc<[u8]>>,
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
        let is_held = |number: &u64| self.cache.has(&page(*number));
        let before = (number.saturating_sub(MOST_PAGES_AHEAD)..number).rev();
        let after = number + 1..=number + MOST_PAGES_AHEAD;
        // A run of pages that ends here is being read through, so as many again are read on the other side.
        let more = |run: usize, side: &mut dyn Iterator<Item = u64>| {
            side.take(run).take_while(|it| !is_held(it)).count() as u64
        };
        let behind = more(
            after.clone().take_while(is_held).count(),
            &mut before.clone(),
        );
        let ahead = more(before.take_while(is_held).count(), &mut after.clone());
        let pages = number - behind..number + 1 + ahead;
        let bytes = self.packs[pack].slice(page(pages.start).offset..page(pages.end).offset)?;
        let numbered = pages.zip(bytes.chunks(PAGE_BYTES as usize));
        let read: Vec<_> = numbered
            .map(|(number, bytes)| self.cache.put(page(number), bytes.into()))
            .collect();
        Ok(read[behind as usize].clone())
    }
}
