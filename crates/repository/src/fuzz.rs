//! What the fuzz target does with its bytes. Checksums would turn nearly every input away, so the input is a
//! description of a repository, which is packed here and then damaged.
//!
//! Each part of the input ends at a line `%`, and starts with a line that says what it is:
//!
//! | First line | The rest is |
//! |---|---|
//! | `loose 1` | A loose object, with its header. Its id is that character's code, repeated: `3131…` |
//! | `packed 1 K` | A packed object of the kind with git's number K. For a delta, the next character names its base |
//! | `flip PATH` | Pairs of bytes: where in that file to change a byte, and by what |
//! | Any other | The file with that path |

use std::{collections::BTreeMap, io::Write};

use flate2::{Compression, write::ZlibEncoder};
use gix_hash::ObjectId;
use gix_object::bstr::ByteSlice;
use gix_pack::data::entry::Header;
use protocol::repository::{Detail, Folder, Question, Range};

use crate::Reader;

const PACK: &str = "objects/pack/p.pack";

/// Returns all that was written, so that a test can see that an input gets somewhere.
pub fn repository(input: &[u8]) -> String {
    let (paths, files): (Vec<_>, Vec<_>) = unpack(input).into_iter().unzip();
    let (mut reader, name) = (Reader::default(), "fuzz".into());
    let files = files
        .into_iter()
        .map(|bytes| Box::new(bytes) as _)
        .collect();
    let Some(opened) = reader
        .answer(Question::Open(Folder { name, paths }), files)
        .opened
    else {
        return String::new();
    };
    let mut ask = |question| reader.answer(question, Vec::new());
    let recent = opened.recent.into_iter().map(|(hash, _)| hash);
    let ends = (opened.branches.into_iter().chain(opened.tags)).chain(recent);
    let mut written = String::new();
    for from in [None].into_iter().chain(ends.take(4).map(Some)) {
        let to = opened.head.clone();
        let mut answer = ask(Question::List(Range { from, to }));
        while !answer.is_last && answer.problems.is_empty() {
            answer = ask(Question::More);
            written.push_str(&answer.text);
        }
    }
    let ids = written
        .lines()
        .filter_map(|line| line.strip_prefix("commit ")?.get(..40));
    let ids: Vec<String> = ids.take(8).map(Into::into).collect();
    for detail in [Detail::Paths, Detail::Diffs] {
        written.push_str(&ask(Question::Changes(ids.clone(), detail)).text);
    }
    written
}

fn unpack(input: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::from([(PACK.to_owned(), b"PACK\0\0\0\x02\0\0\0\0".to_vec())]);
    let (mut offsets, mut flips) = (BTreeMap::new(), Vec::new());
    for (first, rest) in input
        .split_str("\n%\n")
        .filter_map(|part| part.split_once_str("\n"))
    {
        match first {
            [b'l', b'o', b'o', b's', b'e', b' ', name] => {
                let hex = id(*name).to_string();
                files.insert(
                    format!("objects/{}/{}", &hex[..2], &hex[2..]),
                    deflated(rest),
                );
            }
            [
                b'p',
                b'a',
                b'c',
                b'k',
                b'e',
                b'd',
                b' ',
                name,
                b' ',
                kind,
                base @ ..,
            ] => {
                let pack = files.entry(PACK.into()).or_default();
                let (offset, base) = (pack.len() as u64, base.first().unwrap_or(name));
                let header = match kind {
                    b'1' => Header::Commit,
                    b'2' => Header::Tree,
                    b'4' => Header::Tag,
                    b'6' => Header::OfsDelta {
                        base_distance: offset.saturating_sub(*offsets.get(base).unwrap_or(&0)),
                    },
                    b'7' => Header::RefDelta { base_id: id(*base) },
                    _ => Header::Blob,
                };
                _ = header.write_to(rest.len() as u64, pack);
                pack.extend(deflated(rest));
                offsets.insert(*name, offset);
            }
            [b'f', b'l', b'i', b'p', b' ', path @ ..] => flips.push((path, rest)),
            path => _ = files.insert(path.to_str_lossy().into(), rest.into()),
        }
    }
    files.insert(PACK.replace(".pack", ".idx"), index(&offsets));
    for (path, pairs) in flips {
        let file = files
            .get_mut(&*path.to_str_lossy())
            .filter(|it| !it.is_empty());
        for file in file.into_iter() {
            for pair in pairs.chunks_exact(2) {
                let at = usize::from(pair[0]) * file.len() / 256;
                file[at] ^= pair[1];
            }
        }
    }
    files
}

fn id(name: u8) -> ObjectId {
    ObjectId::from([name; 20])
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    _ = encoder.write_all(bytes);
    encoder.finish().unwrap_or_default()
}

/// The first version of an index, which is the simpler.
fn index(offsets: &BTreeMap<u8, u64>) -> Vec<u8> {
    let up_to = |first| (offsets.range(..=first).count() as u32).to_be_bytes();
    let entry =
        |(&name, &offset): (&u8, &u64)| [&(offset as u32).to_be_bytes()[..], &[name; 20]].concat();
    let fan_out = (0..=u8::MAX).flat_map(up_to);
    fan_out
        .chain(offsets.iter().flat_map(entry))
        .chain([0; 40])
        .collect()
}
