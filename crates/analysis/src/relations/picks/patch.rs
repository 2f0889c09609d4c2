//! A digest of what a diff changes, which is the same on every branch that the change is applied to.

use model::diff::{self, Diff, LineKind};
use xxhash_rust::xxh3::Xxh3Default;

/// Like git's patch id, it ignores line numbers and white space. It also ignores the lines around a
/// large change, which differ between branches. For a small one they tell where it was made.
pub fn patch_id(diff: &Diff) -> Option<u64> {
    const LARGEST_PACKED: usize = 4 << 20;
    const FEWEST_ALONE: u32 = 6;
    let text = (diff.bytes() <= LARGEST_PACKED).then(|| diff.text())?;
    let (mut with_context, mut alone, mut changed) = (Xxh3Default::new(), Xxh3Default::new(), 0);
    let mut bytes = Vec::new();
    for file in diff::files(&text) {
        // The diff of a binary file or of a merge doesn't show the whole change.
        if file.change.binary || file.change.combined {
            return None;
        }
        with_context.update(file.change.path.as_bytes());
        alone.update(file.change.path.as_bytes());
        for line in file.hunks().flat_map(|hunk| hunk.lines()) {
            bytes.clear();
            bytes.push(line.kind as u8);
            bytes.extend(line.text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
            with_context.update(&bytes);
            if line.kind != LineKind::Context {
                alone.update(&bytes);
                changed += 1;
            }
        }
    }
    (changed > 0).then(|| {
        if changed >= FEWEST_ALONE {
            alone
        } else {
            with_context
        }
        .digest()
    })
}
