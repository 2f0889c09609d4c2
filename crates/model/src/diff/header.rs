//! Gathers what a diff says about one file: its paths, its modes and the kind of change.

use super::{
    ChangeKind, FileChange,
    quoting::{second_path, unquote},
    scanner::Role,
};
use crate::text::AnyOf;

/// Takes the lines of one file's diff, from its `Role::FileStart` on.
#[derive(Default)]
pub struct FileReader {
    pub change: FileChange,
    /// The first line gave the path, so the `---` and `+++` lines need not.
    named: bool,
}

impl FileReader {
    #[inline]
    pub fn read(&mut self, line: &str, role: &Role) {
        match role {
            Role::Line(line) => self.change.size.count(line.kind),
            Role::FileStart | Role::Header => self.header(line.trim_end()),
            Role::HunkStart(_) | Role::Remark | Role::Foreign => {}
        }
    }

    fn header(&mut self, line: &str) {
        let change = &mut self.change;
        let after = |start: &str| line.strip_prefix(start);
        if let Some(both) = after("diff --git ") {
            change.path = git_path(both);
            self.named = true;
        } else if let Some(path) = after("diff --cc ").or_else(|| after("diff --combined ")) {
            change.path = unquote(path);
            change.combined = true;
            self.named = true;
        } else if let Some(path) = submodule_path(line) {
            change.path = path.into();
            self.named = true;
        } else if let Some(path) = after("Index: ") {
            change.path = unquote(path);
            self.named = true;
        } else if let Some(name) = after("--- ") {
            self.side(name, ChangeKind::Added);
        } else if let Some(name) = after("+++ ") {
            self.side(name, ChangeKind::Deleted);
        } else if let Some(mode) = after("new file mode ") {
            (change.kind, change.new_mode) = (ChangeKind::Added, Some(mode.into()));
        } else if let Some(mode) = after("deleted file mode ") {
            (change.kind, change.old_mode) = (ChangeKind::Deleted, Some(mode.into()));
        } else if let Some(mode) = after("old mode ") {
            change.old_mode = Some(mode.into());
        } else if let Some(mode) = after("new mode ") {
            change.new_mode = Some(mode.into());
        } else if let Some((parents, mode)) =
            after("mode ").and_then(|modes| modes.split_once(".."))
        {
            change.old_mode = parents.split(',').find(|old| *old != mode).map(Into::into);
            change.new_mode = Some(mode.into());
        } else if let Some(path) = after("rename from ") {
            (change.kind, change.old_path) = (ChangeKind::Renamed, Some(unquote(path)));
        } else if let Some(path) = after("copy from ") {
            (change.kind, change.old_path) = (ChangeKind::Copied, Some(unquote(path)));
        } else if let Some(path) = after("rename to ").or_else(|| after("copy to ")) {
            change.path = unquote(path);
        } else {
            let signs = ["Binary files ", "GIT binary patch", "Cannot display: "];
            change.binary |= line.starts_with_any(&signs);
        }
    }

    /// Reads a `---` or `+++` line. A tab parts the path from a date or a revision.
    fn side(&mut self, name: &str, kind_if_absent: ChangeKind) {
        let (path, note) = name.split_once('\t').unwrap_or((name, ""));
        if path == "/dev/null" || note == "(nonexistent)" {
            self.change.kind = kind_if_absent;
        } else if !self.named {
            // The first folder is dropped, as `patch -p1` does.
            self.change.path = without_prefix(&unquote(path)).into();
        }
    }
}

/// The new path in `a/old b/new`.
fn git_path(both: &str) -> String {
    let new = second_path(both);
    let path = unquote(new);
    // Under `--no-prefix` both sides are the same; else each starts with a folder of its own.
    match both.starts_with(new) {
        true => path,
        false => without_prefix(&path).into(),
    }
}

/// A prefix may end in several slashes, as Bitbucket's `dst://` does.
fn without_prefix(path: &str) -> &str {
    (path.split_once('/')).map_or(path, |(_, rest)| rest.trim_start_matches('/'))
}

/// Under `--submodule=log` or `=diff`, git has this line in place of a submodule's diff:
/// `Submodule lib/a 1a2b3c4..5d6e7f8:`. A remark such as `(rewind)` may follow the range.
pub fn submodule_path(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("Submodule ")?.trim_end();
    let rest = rest.strip_suffix(':').unwrap_or(rest);
    let remarked = rest.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    let (path, range) = remarked.map_or(rest, |it| it.0).rsplit_once(' ')?;
    let (from, to) = range.split_once("..")?;
    let is_hex = |hash: &str| hash.len() >= 4 && hash.bytes().all(|it| it.is_ascii_hexdigit());
    (is_hex(from) && is_hex(to.trim_start_matches('.'))).then_some(path)
}
