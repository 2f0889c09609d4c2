//! Writes the hunks of a unified diff. imara-diff finds the changed lines, but its own printer doesn't name the
//! function that a hunk is in, which the ranking of suspects reads.

use std::{fmt::Write, ops::Range};

use gix_imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token, sources::byte_lines};
use gix_object::bstr::ByteSlice;

const CONTEXT: u32 = 3;
const LONGEST_FUNCTION: usize = 80;

pub fn write(before: &[u8], after: &[u8], out: &mut String) {
    let input = InternedInput::new(byte_lines(before), byte_lines(after));
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let edits: Vec<Hunk> = diff.hunks().collect();
    let lines = |tokens: &[Token], range: Range<u32>| -> Vec<&[u8]> {
        let tokens = tokens[range.start as usize..range.end as usize].iter();
        tokens.map(|&token| input.interner[token]).collect()
    };
    let (mut function, mut searched) = (&[][..], 0);
    for near in edits.chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT) {
        let (first, last) = (&near[0], &near[near.len() - 1]);
        let above = first.before.start.min(CONTEXT);
        let below = (input.before.len() as u32 - last.before.end).min(CONTEXT);
        let old = first.before.start - above..last.before.end + below;
        let new = first.after.start - above..last.after.end + below;
        let passed = lines(
            &input.before,
            std::mem::replace(&mut searched, old.start)..old.start,
        );
        function = passed
            .into_iter()
            .rfind(|line| starts_function(line))
            .unwrap_or(function);
        _ = write!(out, "@@ -{} +{} @@", numbers(&old), numbers(&new));
        if !function.is_empty() {
            let start = String::from_utf8_lossy(&function[..function.len().min(LONGEST_FUNCTION)]);
            out.extend([
                " ",
                start
                    .trim_end_matches(char::REPLACEMENT_CHARACTER)
                    .trim_end(),
            ]);
        }
        out.push('\n');
        let mut next = old.start;
        for edit in near {
            write_lines(' ', lines(&input.before, next..edit.before.start), out);
            write_lines('-', lines(&input.before, edit.before.clone()), out);
            write_lines('+', lines(&input.after, edit.after.clone()), out);
            next = edit.before.end;
        }
        write_lines(' ', lines(&input.before, next..old.end), out);
    }
}

/// git's rule for a file whose language it hasn't been told.
fn starts_function(line: &[u8]) -> bool {
    line.first()
        .is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_' || byte == b'$')
}

/// The first line, counted from 1, and the number of lines. An empty stretch is named by the line above it.
fn numbers(lines: &Range<u32>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => (lines.start + 1).to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn write_lines(sign: char, lines: Vec<&[u8]>, out: &mut String) {
    for line in lines {
        out.push(sign);
        out.push_str(&line.to_str_lossy());
        if !line.ends_with(b"\n") {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}
