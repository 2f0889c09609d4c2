//! The changed files of GitHub and GitLab, whose hunks come without git's header, as one diff.

use std::borrow::Cow;

use model::{
    Commit,
    command::LOG,
    diff::{ChangeKind, DiffBuilder, Size, quote},
    text::is_number,
};

use super::{Object, Value};
use crate::lists::output::Output;

/// Gives a commit the paths, the diff and the size that a list of files tells of.
pub fn add_files(commit: &mut Commit, files: Value, out: &mut Output) {
    let mut builder = DiffBuilder::default();
    let (mut has_hunks, mut lacks_hunks) = (false, false);
    let mut counted: Option<Size> = None;
    for item in files.objects() {
        let Some(file) = File::of(&item) else {
            continue;
        };
        builder.push_lines(&file.header());
        let hunks = item
            .first(&["patch", "diff"], Value::string)
            .unwrap_or_default();
        // Older versions of GitLab repeat the names above the hunks.
        let lines = hunks.split_terminator('\n');
        for line in lines.skip_while(|line| line.starts_with("--- ") || line.starts_with("+++ ")) {
            builder.push(line);
        }
        has_hunks |= !hunks.is_empty();
        let size = size(&item);
        let is_withheld = ["too_large", "collapsed"]
            .iter()
            .any(|key| item.get(key).is_true());
        lacks_hunks |=
            hunks.is_empty() && (is_withheld || size.is_some_and(|size| size != Size::default()));
        if let Some(size) = size {
            *counted.get_or_insert_default() += size;
        }
        commit.paths.push(file.path.into_owned().into());
    }
    if has_hunks && lacks_hunks {
        out.inform(format!(
            "The server left out the diffs of some large files. {LOG} -p has them all."
        ));
    }
    let built = builder.finish().filter(|_| has_hunks);
    commit.size = commit
        .size
        .or(counted)
        .or(built.as_ref().map(|built| built.size()));
    commit.diff = built.map(|built| built.diff);
}

/// The lines added and removed, from a file's object or from a commit's `stats`.
pub fn size(counts: &Object) -> Option<Size> {
    let count = |key| u32::try_from(counts.get(key).number()?).ok();
    Some(Size {
        added: count("additions")?,
        removed: count("deletions")?,
    })
}

struct File<'a> {
    path: Cow<'a, str>,
    old_path: Option<Cow<'a, str>>,
    kind: ChangeKind,
    /// The file's mode before and after, if they differ.
    modes: Option<(Cow<'a, str>, Cow<'a, str>)>,
}

impl<'a> File<'a> {
    fn of(item: &Object<'a>) -> Option<Self> {
        let status = item.string("status").unwrap_or_default();
        let kinds = [
            ("added", "new_file", ChangeKind::Added),
            ("removed", "deleted_file", ChangeKind::Deleted),
            ("renamed", "renamed_file", ChangeKind::Renamed),
            ("copied", "copied_file", ChangeKind::Copied),
        ];
        let kind = kinds
            .into_iter()
            .find(|(word, flag, _)| status == *word || item.get(flag).is_true());
        let is_mode = |mode: &str| mode.len() == 6 && is_number(mode);
        let modes = item.string("a_mode").zip(item.string("b_mode"));
        Some(Self {
            path: item.first(&["filename", "new_path"], Value::string)?,
            old_path: item.first(&["previous_filename", "old_path"], Value::string),
            kind: kind.map_or(ChangeKind::Modified, |(.., kind)| kind),
            modes: modes.filter(|(old, new)| old != new && is_mode(old) && is_mode(new)),
        })
    }

    fn header(&self) -> String {
        let (from, to) = (self.old_path.as_deref().unwrap_or(&self.path), &*self.path);
        let (old, new) = (quote(&format!("a/{from}")), quote(&format!("b/{to}")));
        let mut header = format!("diff --git {old} {new}\n");
        if let Some((before, after)) = &self.modes {
            header += &format!("old mode {before}\nnew mode {after}\n");
        }
        let moved = |verb| {
            format!(
                "{verb} from {}\n{verb} to {}\n--- {old}\n+++ {new}\n",
                quote(from),
                quote(to)
            )
        };
        header
            + &match self.kind {
                ChangeKind::Modified => format!("--- {old}\n+++ {new}\n"),
                ChangeKind::Added => format!("--- /dev/null\n+++ {new}\n"),
                ChangeKind::Deleted => format!("--- {old}\n+++ /dev/null\n"),
                ChangeKind::Renamed => moved("rename"),
                ChangeKind::Copied => moved("copy"),
            }
    }
}
