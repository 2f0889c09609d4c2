//! Finds an object by its id, in a pack or loose.

mod cache;
mod delta;
mod inflate;
mod pages;

use std::{collections::BTreeMap, rc::Rc};

use foldhash::HashMap;
use gix_hash::{ObjectId, Prefix, oid};
use gix_object::Kind;
use gix_pack::{
    data::{Entry, entry::Header},
    index,
};
use model::{Problem, Severity};

use crate::{
    files::{File, Files},
    trouble::Trouble,
};
use cache::{Cache, Weight};
use inflate::Inflater;
use pages::Pages;

/// No larger object is unpacked.
pub const MOST_BYTES: usize = 64 << 20;
/// The memory for unpacked objects. Most are the bases of the next ones.
const CACHE_BYTES: usize = 16 << 20;
/// git makes no chain of deltas longer than 4,095. Only deltas that name each other in a circle reach this.
const LONGEST_CHAIN: usize = 10_000;
/// An entry's header has at most two numbers, or a number and a hash.
const HEADER_BYTES: u64 = 48;
/// Enough for a commit's tree and a dozen parents.
const REMAINS_BYTES: usize = 1024;
/// The packs' indexes are held in memory. These are enough for 50 million objects.
const MOST_INDEX_BYTES: u64 = 1_400_000_000;

#[derive(Clone)]
pub struct Object {
    pub kind: Kind,
    pub data: Rc<Vec<u8>>,
}

impl Weight for Object {
    fn bytes(&self) -> usize {
        self.data.capacity()
    }
}

/// A byte in one of the packs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    pack: usize,
    offset: u64,
}

pub struct Objects {
    pub hash: gix_hash::Kind,
    indexes: Vec<index::File<Vec<u8>>>,
    pages: Pages,
    loose: BTreeMap<ObjectId, Rc<dyn File>>,
    /// What `git replace` has put in the place of other objects.
    pub replacements: HashMap<ObjectId, ObjectId>,
    cache: Cache<Place, Object>,
    inflater: Inflater,
    /// The size of all that `find_as` has given, as a measure of the work done.
    pub bytes_found: u64,
}

/// A whole hash of the repository's kind.
pub fn parse_id(digits: &str, hash: gix_hash::Kind) -> Option<ObjectId> {
    ObjectId::from_hex(digits.as_bytes())
        .ok()
        .filter(|id| id.kind() == hash)
}

impl Objects {
    /// A pack that can't be opened is left out, and named among the problems.
    pub fn open(
        files: &Files,
        hash: gix_hash::Kind,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Trouble> {
        let packs = files.under("objects/pack/").filter_map(|(path, pack)| {
            // git writes the index last, so a pack without one is still on its way.
            let index = files.get(&format!("{}.idx", path.strip_suffix(".pack")?))?;
            Some((path, pack, index))
        });
        let packs: Vec<_> = packs.collect();
        if packs.iter().map(|(.., index)| index.size()).sum::<u64>() > MOST_INDEX_BYTES {
            return Err(Trouble::TooLarge);
        }
        let (mut indexes, mut readable) = (Vec::new(), Vec::new());
        for (path, pack, index) in packs {
            match index::File::from_data(index.whole()?, Default::default(), hash) {
                Ok(index) => {
                    indexes.push(index);
                    readable.push(pack.clone());
                }
                Err(_) => problems.push(Problem::new(
                    Severity::Warning,
                    format!("The index of {path} is damaged, so that pack was left out. git index-pack makes a new one."),
                )),
            }
        }
        let loose = files.under("objects/").filter_map(|(path, file)| {
            let digits = path["objects/".len()..].replace('/', "");
            Some((parse_id(&digits, hash)?, file.clone()))
        });
        Ok(Self {
            hash,
            indexes,
            pages: Pages::new(readable),
            loose: loose.collect(),
            replacements: HashMap::default(),
            cache: Cache::new(CACHE_BYTES),
            inflater: Inflater::default(),
            bytes_found: 0,
        })
    }

    /// If one copy of the object is damaged, any other is tried.
    pub fn find(&mut self, id: &oid) -> Result<Object, Trouble> {
        let id = self.replacements.get(id).copied().unwrap_or(id.to_owned());
        let mut found = Err(Trouble::Missing);
        for pack in 0..self.indexes.len() {
            if let Some(place) = self.place_in(pack, &id) {
                found = self.unpack(place);
                if found.is_ok() {
                    return found;
                }
            }
        }
        match self.loose.get(&id) {
            Some(file) => self.inflater.loose(&file.whole()?),
            None => found,
        }
    }

    pub fn find_as(&mut self, kind: Kind, id: &oid) -> Result<Rc<Vec<u8>>, Trouble> {
        let object = self.find(id)?;
        self.bytes_found += object.data.len() as u64;
        (object.kind == kind)
            .then_some(object.data)
            .ok_or(Trouble::Damaged)
    }

    /// As much of a damaged commit's start as can be unpacked. It may be wrong.
    pub fn remains_of_commit(&mut self, id: &oid) -> Option<Vec<u8>> {
        if let Some(file) = self.loose.get(id) {
            let start = self.inflater.start(&file.whole().ok()?, REMAINS_BYTES);
            let (.., header) = gix_object::decode::loose_header(&start).ok()?;
            return Some(start[header..].into());
        }
        let place = (0..self.indexes.len()).find_map(|pack| self.place_in(pack, id))?;
        let entry = self
            .entry_at(place)
            .ok()
            .filter(|it| it.header == Header::Commit)?;
        let offset = entry.data_offset;
        Some(self.inflater.start(
            &self.pages.from(Place { offset, ..place }).ok()?,
            REMAINS_BYTES,
        ))
    }

    /// The ids that start with these digits.
    pub fn starting_with(&self, prefix: Prefix) -> Vec<ObjectId> {
        let loose = self.loose.keys().filter(|id| prefix.cmp_oid(id).is_eq());
        let mut ids: Vec<_> = loose.copied().collect();
        for index in &self.indexes {
            let mut entries = 0..0;
            index.lookup_prefix(prefix, Some(&mut entries));
            ids.extend(entries.map(|entry| index.oid_at_index(entry).to_owned()));
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn place_in(&self, pack: usize, id: &oid) -> Option<Place> {
        let index = &self.indexes[pack];
        let offset = index.pack_offset_at_index(index.lookup(id)?);
        Some(Place { pack, offset })
    }

    /// Follows the deltas down to an object that is whole or cached, and then applies them on the way back up.
    fn unpack(&mut self, mut place: Place) -> Result<Object, Trouble> {
        let mut deltas = Vec::new();
        let mut object = loop {
            if let Some(object) = self.cache.get(&place) {
                break object;
            }
            let entry = self.entry_at(place)?;
            let base = match entry.header {
                Header::OfsDelta { base_distance } => (entry
                    .checked_base_pack_offset(base_distance))
                .map(|offset| Place { offset, ..place }),
                // git completes a pack that it stores, so the base is in the same one.
                Header::RefDelta { base_id } => self.place_in(place.pack, &base_id),
                whole => {
                    let kind = whole.as_kind().ok_or(Trouble::Damaged)?;
                    let data = self.contents(place, &entry)?.into();
                    // A list reads each commit once, and would only fill the cache with them.
                    if kind == Kind::Commit && deltas.is_empty() {
                        return Ok(Object { kind, data });
                    }
                    break self.cache.put(place, Object { kind, data });
                }
            };
            deltas.push((place, entry));
            place = base
                .filter(|_| deltas.len() < LONGEST_CHAIN)
                .ok_or(Trouble::Damaged)?;
        };
        while let Some((place, entry)) = deltas.pop() {
            let data = delta::apply(&object.data, &self.contents(place, &entry)?)?.into();
            object = self.cache.put(place, Object { data, ..object });
        }
        Ok(object)
    }

    fn entry_at(&mut self, place: Place) -> Result<Entry, Trouble> {
        let decode = |bytes: &[u8]| {
            Entry::from_bytes(bytes, place.offset, self.hash).map_err(|_| Trouble::Damaged)
        };
        let page = self.pages.from(place)?;
        if page.len() as u64 >= HEADER_BYTES {
            return decode(&page);
        }
        let offset = place.offset + page.len() as u64;
        decode(&[&page[..], &self.pages.from(Place { offset, ..place })?[..]].concat())
    }

    fn contents(&mut self, place: Place, entry: &Entry) -> Result<Vec<u8>, Trouble> {
        let input = |taken| {
            let offset = entry.data_offset + taken;
            self.pages.from(Place { offset, ..place })
        };
        self.inflater.exactly(entry.decompressed_size, input)
    }
}
