//! One line for each commit, for a terminal or a chat.

use std::io;

use model::Kind;

use super::{Format, Row, one_line};

// These are the parameters of ANSI colour sequences.
const YELLOW: &str = "33";
const MAGENTA: &str = "35";
const CYAN: &str = "36";
const FAINT: &str = "2";

/// These kinds are printed after the subject, because its words don't reveal them.
const MARKED: [Kind; 6] = [
    Kind::Reverted,
    Kind::Reland,
    Kind::Duplicate,
    Kind::Uncertain,
    Kind::Starred,
    Kind::Reviewed,
];

pub struct Text {
    pub colour: bool,
}

impl Format for Text {
    fn row(&mut self, row: &Row, out: &mut dyn io::Write) -> io::Result<()> {
        let commit = &row.commit;
        let marks: Vec<_> = MARKED
            .into_iter()
            .filter(|&kind| row.kinds.contains(kind))
            .map(|kind| kind.word().to_owned())
            .chain(row.sent_words().map(|word| format!("{word} by the sender")))
            .collect();
        let columns = [
            (row.short_id(), Some(YELLOW)),
            (
                commit.time().map(|date| date.day().to_string()),
                Some(FAINT),
            ),
            (Some(commit.subject().to_owned()), None),
            (
                commit.author.as_ref().map(|author| format!("({author})")),
                Some(FAINT),
            ),
            (
                (!marks.is_empty()).then(|| format!("[{}]", marks.join(", "))),
                Some(MAGENTA),
            ),
        ];
        let notes = row
            .notes()
            .map(|(label, note)| (Some(format!("{label}: {note}")), Some(CYAN)));
        let line: Vec<_> = columns
            .into_iter()
            .chain(notes)
            .filter_map(|(text, shade)| {
                let text = one_line(&text?);
                Some(match shade {
                    Some(shade) if self.colour => format!("\x1b[{shade}m{text}\x1b[0m"),
                    _ => text,
                })
            })
            .collect();
        writeln!(out, "{}", line.join("  "))
    }
}
