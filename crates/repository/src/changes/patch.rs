//! Writes one file's diff, with the headers that git gives it.

use std::{fmt::Write, rc::Rc};

use gix_object::{Kind, bstr::ByteSlice, tree::EntryKind};

use super::{Change, Side, hunks, quoted};
use crate::{objects::Objects, trouble::Trouble};

/// git takes a file for binary if it has a NUL this near its start.
const SNIFFED_BYTES: usize = 8000;

pub fn is_binary(data: &[u8]) -> bool {
    data[..data.len().min(SNIFFED_BYTES)].find_byte(0).is_some()
}

/// If the file can't be read, its headers have been written all the same.
pub fn write(change: &Change, objects: &mut Objects, out: &mut String) -> Result<(), Trouble> {
    match change {
        Change::Added(new) => write_sides(None, Some(new), None, objects, out),
        Change::Deleted(old) => write_sides(Some(old), None, None, objects, out),
        Change::Renamed(old, new, percent) => {
            write_sides(Some(old), Some(new), Some(*percent), objects, out)
        }
        Change::Modified(old, new) if old.is_same_type(new) => {
            write_sides(Some(old), Some(new), None, objects, out)
        }
        Change::Modified(old, new) => {
            let deleted = write_sides(Some(old), None, None, objects, out);
            write_sides(None, Some(new), None, objects, out).and(deleted)
        }
    }
}

fn write_sides(
    old: Option<&Side>,
    new: Option<&Side>,
    similarity: Option<u32>,
    objects: &mut Objects,
    out: &mut String,
) -> Result<(), Trouble> {
    let (Some(first), Some(second)) = (old.or(new), new.or(old)) else {
        return Ok(());
    };
    let name =
        |prefix: &str, side: &Side| quoted(&[prefix.as_bytes(), &side.path].concat()).into_owned();
    let (old_name, new_name) = (name("a/", first), name("b/", second));
    let (old_mode, new_mode) = (first.kind.as_octal_str(), second.kind.as_octal_str());
    _ = writeln!(out, "diff --git {old_name} {new_name}");
    _ = match (old, new) {
        (None, _) => writeln!(out, "new file mode {new_mode}"),
        (_, None) => writeln!(out, "deleted file mode {old_mode}"),
        _ if old_mode != new_mode => writeln!(out, "old mode {old_mode}\nnew mode {new_mode}"),
        _ => Ok(()),
    };
    if let Some(percent) = similarity {
        let (from, to) = (quoted(&first.path), quoted(&second.path));
        _ = writeln!(
            out,
            "similarity index {percent}%\nrename from {from}\nrename to {to}"
        );
    }
    let [old_id, new_id] = [old, new].map(|side| side.map_or(objects.hash.null(), |side| side.id));
    if old_id == new_id {
        return Ok(());
    }
    _ = match old.and(new).filter(|_| old_mode == new_mode) {
        Some(_) => writeln!(out, "index {old_id}..{new_id} {new_mode}"),
        None => writeln!(out, "index {old_id}..{new_id}"),
    };
    let (before, after) = (contents(old, objects)?, contents(new, objects)?);
    let [old_name, new_name] =
        [(old, &old_name), (new, &new_name)].map(|(side, name)| side.map_or("/dev/null", |_| name));
    if is_binary(&before) || is_binary(&after) {
        _ = writeln!(out, "Binary files {old_name} and {new_name} differ");
    } else if before != after {
        // The tab tells `patch` where a name with a space in it ends.
        let end = |name: &str| if name.contains(' ') { "\t" } else { "" };
        _ = writeln!(
            out,
            "--- {old_name}{}\n+++ {new_name}{}",
            end(old_name),
            end(new_name)
        );
        hunks::write(&before, &after, out);
    }
    Ok(())
}

fn contents(side: Option<&Side>, objects: &mut Objects) -> Result<Rc<Vec<u8>>, Trouble> {
    match side {
        None => Ok(Rc::default()),
        // A submodule's commit is in another repository.
        Some(side) if side.kind == EntryKind::Commit => {
            Ok(format!("Subproject commit {}\n", side.id)
                .into_bytes()
                .into())
        }
        Some(side) => objects.find_as(Kind::Blob, &side.id),
    }
}
