//! Finds the paragraphs that are inside a Markdown code fence.

use memchr::memmem::Finder;

/// A fence that stays open for more paragraphs than this is taken for a typing mistake.
const LONGEST_FENCE: usize = 16;

/// Whether each paragraph begins between a code fence and its end.
pub fn fenced(paragraphs: &[&str]) -> Vec<bool> {
    let fence = Finder::new("```");
    let mut fenced = vec![false; paragraphs.len()];
    let mut open = None;
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let text = paragraph.as_bytes();
        for at in fence.find_iter(text) {
            let starts_line = at == 0 || text[at - 1] == b'\n';
            let names_language = text.get(at + 3).is_some_and(u8::is_ascii_alphabetic);
            match open.take() {
                Some(from) if index - from <= LONGEST_FENCE && !(starts_line && names_language) => {
                    fenced[from + 1..=index].fill(true);
                }
                _ => open = Some(index),
            }
        }
    }
    fenced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fence_that_is_closed_counts() {
        let paragraphs = ["```\nslip", "a", "```c\nb", "c", "d\n```", "```e```", "f"];
        assert_eq!(
            fenced(&paragraphs),
            [false, false, false, true, true, false, false]
        );
    }
}
