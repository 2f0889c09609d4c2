//! Decides where commits start in text that has no separators.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub starts: bool,
    pub doubtful: bool,
}

/// Does a commit start at this paragraph? One answer for each; the first is always a sure yes.
///
/// A paragraph is a run of non-blank lines, joined by `\n`, with no trailing white space.
pub fn decide(paragraphs: &[&str]) -> Vec<Decision> {
    let after_trailer = |index: usize| paragraphs[index - 1].starts_with("Differential Revision:");
    (0..paragraphs.len())
        .map(|index| Decision {
            starts: index == 0 || paragraphs[index].starts_with('[') || after_trailer(index),
            doubtful: false,
        })
        .collect()
}
