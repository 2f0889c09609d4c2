//! Writes what commits changed, as `git log --name-status` and `git log -p` do.

mod hunks;
mod patch;
mod renames;
mod similarity;
mod trees;

use std::{borrow::Cow, fmt::Write};

use gix_hash::ObjectId;
use gix_object::{
    bstr::{BString, ByteSlice},
    tree::EntryKind,
};
use model::repository_text::{TITLE, WARNING};
use protocol::repository::{Answer, Detail};

use crate::{
    objects::parse_id,
    repository::Repository,
    trouble::{CHANGED, Trouble},
};

/// No further commit is added to a piece of text this long.
const PIECE_BYTES: usize = 1 << 20;
/// Nor is one added once this much has been unpacked, as happens with large binary files.
const PIECE_WORK: u64 = 64 << 20;
/// A commit whose diff is longer gets only its paths.
const MOST_DIFF_BYTES: usize = 200 << 20;

/// A file as it is on one side of a change.
#[derive(Clone, Debug, PartialEq)]
struct Side {
    path: BString,
    kind: EntryKind,
    id: ObjectId,
}

#[derive(Debug, PartialEq)]
enum Change {
    Added(Side),
    Deleted(Side),
    Modified(Side, Side),
    /// With how alike the two are, in per cent.
    Renamed(Side, Side, u32),
}

impl Side {
    fn is_regular(&self) -> bool {
        matches!(self.kind, EntryKind::Blob | EntryKind::BlobExecutable)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.kind == other.kind || self.is_regular() && other.is_regular()
    }
}

impl Change {
    /// The new side, or else the old.
    fn latest(&self) -> &Side {
        let (Self::Added(side)
        | Self::Deleted(side)
        | Self::Modified(_, side)
        | Self::Renamed(_, side, _)) = self;
        side
    }
}

/// A commit that can't be read is left out of the text, and one whose files are elsewhere gets only its paths.
pub fn write(
    repository: &mut Repository,
    ids: &[String],
    detail: Detail,
    answer: &mut Answer,
) -> Result<(), String> {
    answer.text = format!("{TITLE}\n");
    let most_work = repository.objects.bytes_found + PIECE_WORK;
    for id in ids {
        let start = answer.text.len();
        let mut troubles = Vec::new();
        if let Err(trouble) = write_commit(repository, id, detail, &mut answer.text, &mut troubles)
        {
            answer.text.truncate(start);
            troubles.push((trouble, format!("What commit {id:.12} changed")));
        }
        for (trouble, what) in troubles {
            let cause = match trouble {
                Trouble::Changed => {
                    answer.text.truncate(start);
                    return Err(CHANGED.into());
                }
                // It would be said of nearly every commit.
                Trouble::Missing if repository.keeps_objects_elsewhere() => {
                    repository.explain(trouble, "Some commits' changes", "-p")
                }
                _ => repository.explain(trouble, &what, &format!("-p -1 {id:.12}")),
            };
            _ = writeln!(answer.text, "{WARNING}{cause}");
        }
        answer.commits += 1;
        if answer.text.len() > PIECE_BYTES || repository.objects.bytes_found > most_work {
            break;
        }
    }
    Ok(())
}

/// `troubles` gets those that leave something to be written, each with what it keeps from being read.
fn write_commit(
    repository: &mut Repository,
    id: &str,
    detail: Detail,
    out: &mut String,
    troubles: &mut Vec<(Trouble, String)>,
) -> Result<(), Trouble> {
    let parsed = parse_id(id, repository.objects.hash);
    let commit = repository.commit(parsed.ok_or(Trouble::Missing)?)?;
    let before = match commit.parents[..] {
        [] if !commit.is_grafted => None,
        [parent] => Some(repository.commit(parent)?.tree),
        // git shows no changes for a merge, and those of a shallow clone's first commit are unknown.
        _ => return Ok(()),
    };
    let (may_be_elsewhere, objects) = (
        repository.keeps_objects_elsewhere(),
        &mut repository.objects,
    );
    let changes = renames::pair(trees::compare(objects, before, commit.tree)?, objects)?;
    _ = write!(out, "commit {id}\n\n");
    let start = out.len();
    if detail == Detail::Diffs {
        let write_file = |change: &Change| match patch::write(change, objects, out) {
            _ if out.len() - start > MOST_DIFF_BYTES => Err(Trouble::TooLarge),
            Err(Trouble::Missing) if may_be_elsewhere => Err(Trouble::Missing),
            // The other files' diffs are worth having.
            Err(trouble) if trouble != Trouble::Changed => {
                troubles.push((
                    trouble,
                    format!(
                        "The diff of {} in commit {id:.12}",
                        quoted(&change.latest().path)
                    ),
                ));
                Ok(())
            }
            written => written,
        };
        match changes.iter().try_for_each(write_file) {
            Ok(()) => return Ok(()),
            Err(trouble) => troubles.push((trouble, format!("The diff of commit {id:.12}"))),
        }
        out.truncate(start);
    }
    for change in &changes {
        _ = match change {
            Change::Added(_) => write!(out, "A"),
            Change::Deleted(_) => write!(out, "D"),
            Change::Modified(old, new) => {
                write!(out, "{}", if old.is_same_type(new) { "M" } else { "T" })
            }
            Change::Renamed(old, _, percent) => write!(out, "R{percent:03}\t{}", quoted(&old.path)),
        };
        _ = writeln!(out, "\t{}", quoted(&change.latest().path));
    }
    Ok(())
}

/// A path as git prints it.
fn quoted(path: &[u8]) -> Cow<'_, str> {
    match gix_quote::ansi_c::quote(path.as_bstr()) {
        Cow::Borrowed(plain) => plain.to_str_lossy(),
        Cow::Owned(escaped) => escaped.to_string().into(),
    }
}
