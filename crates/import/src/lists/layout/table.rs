//! A table whose first row names its columns: CSV or TSV, changeline's own CSV, or Markdown.

use std::io::Cursor;

use csv::{Position, ReaderBuilder, StringRecord};
use model::{Direction, Kind, Problem};

use crate::lists::{
    fields, git,
    head::{Head, is_prompt},
    output::{Order, Output},
    parser::Opened,
    record::{Field, Meaning, Record, meaning},
};

pub fn open(head: &Head) -> Option<Opened> {
    let first = head.find_start(|line| Header::of(line).is_some())?;
    // A message may quote a table, but then prose follows it.
    let delimiter = Header::of(&head.lines[first].text)?.delimiter;
    let rows = head
        .texts(first)
        .filter(|line| line.contains(delimiter))
        .count();
    let fills_file = rows * 2 > head.lines.len() || head.from(first).contains('"');
    let order = Order::Usually(Direction::NewestFirst);
    (first == 0 || (fills_file && head.heading.is_none() && first < 4))
        .then(|| Opened::whole(head.offset(first), order, read))
}

struct Header {
    delimiter: char,
    names: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    /// Where the message is. Delimiters that nobody quoted are taken to be in it.
    text_column: usize,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
            let names: Vec<String> = line
                .split('\r')
                .next()?
                .split(delimiter)
                .take(100)
                .map(|name| name.trim_matches(['"', '*', ' ', '\r']).to_lowercase())
                .collect();
            let meanings: Vec<Option<Meaning>> = names.iter().map(|name| meaning(name)).collect();
            let column_of = |wanted: &[Field]| {
                meanings.iter().position(|meaning| {
                    meaning.is_some_and(|meaning| wanted.contains(&meaning.field))
                })
            };
            let text_column = column_of(&[Field::Message, Field::Subject])?;
            // A list of tickets has an id and a title too, but no hash or author.
            let has_id = names.iter().zip(&meanings).any(|(name, meaning)| {
                !["id", "version"].contains(&name.as_str())
                    && meaning.is_some_and(|meaning| {
                        [Field::Hash, Field::Revision].contains(&meaning.field)
                    })
            });
            let is_usual = ["subject", "message"].contains(&names[text_column].as_str())
                && column_of(&[Field::Hash, Field::Date]).is_some();
            (has_id || is_usual || column_of(&[Field::Author]).is_some()).then_some(Self {
                delimiter,
                names,
                meanings,
                text_column,
            })
        })
    }

    /// The cells of a row that isn't sound CSV, as `git log --format` prints it: there a subject's
    /// quotes and delimiters stand unescaped.
    fn split_loosely<'a>(&self, row: &'a str) -> Vec<&'a str> {
        let quoted = row.strip_prefix('"').and_then(|row| row.strip_suffix('"'));
        let delimiter = if quoted.is_some() {
            format!("\"{}\"", self.delimiter)
        } else {
            self.delimiter.to_string()
        };
        let mut cells: Vec<&str> = quoted
            .unwrap_or(row)
            .splitn(self.text_column + 1, &delimiter)
            .collect();
        let rest = cells.pop().unwrap_or_default();
        let mut last: Vec<&str> = rest
            .rsplitn(self.names.len() - self.text_column, &delimiter)
            .collect();
        last.reverse();
        cells.extend(last);
        cells
    }

    /// Whether the row at the start of `text` has a quoted cell that runs on through the rows under it. A
    /// cell may have line breaks, but then its closing quote stands at its end, and the row has no cell too many.
    fn leaves_quote_open(&self, text: &str) -> bool {
        let (mut rest, ends) = (text, [self.delimiter, '\n', '\r']);
        let has_run_on = |rest: &str| text[..text.len() - rest.len()].contains(['\n', '\r']);
        for _ in &self.names {
            if let Some(mut cell) = rest.strip_prefix('"') {
                rest = loop {
                    match cell.split_once('"') {
                        Some((_, after)) if after.starts_with('"') => cell = &after[1..],
                        Some((_, after)) => break after.trim_start_matches(' '),
                        None => return true,
                    }
                };
                if !rest.is_empty() && !rest.starts_with(ends) {
                    return has_run_on(rest);
                }
            }
            match rest
                .trim_start_matches(|letter| !ends.contains(&letter))
                .strip_prefix(self.delimiter)
            {
                Some(next) => rest = next,
                None => return false,
            }
        }
        has_run_on(rest)
            && !rest
                .trim_start_matches(self.delimiter)
                .starts_with(['\n', '\r'])
            && !rest.is_empty()
    }

    /// A last cell with an open quote may be a message that the file's end has cut.
    fn is_whole_row(&self, line: &str) -> bool {
        let cells = self.split_loosely(line);
        cells.len() == self.names.len()
            && self.text_column + 1 < cells.len()
            && !line.starts_with('"')
    }

    fn starts_with_row(&self, text: &str) -> bool {
        let line = text.trim_start().lines().next().unwrap_or_default();
        let before_text = line.matches(self.delimiter).count();
        before_text >= self.text_column.max(1)
            && (before_text + 1 >= self.names.len() || line.contains('"'))
    }

    fn words(&self) -> Vec<&str> {
        let named = self
            .names
            .iter()
            .zip(&self.meanings)
            .filter(|(name, _)| !name.is_empty());
        let word = |meaning: &Option<Meaning>| match meaning.map(|meaning| meaning.field) {
            Some(Field::Hash) => "hash",
            Some(Field::Revision) => "revision",
            Some(Field::Message) => "message",
            Some(Field::Subject) => "subject",
            Some(Field::Body) => "body",
            Some(Field::Author) => "author",
            Some(Field::Date) => "date",
            Some(Field::Landed) => "commit date",
            Some(Field::Path) => "paths",
            Some(Field::Parent) => "parents",
            Some(Field::Link | Field::Repository) => "link",
            Some(Field::Refs) => "tags and branches",
            None => "(skipped)",
        };
        named.map(|(_, meaning)| word(meaning)).collect()
    }

    fn is_changelines_own(&self) -> bool {
        ["is", "sources"]
            .iter()
            .all(|own| self.names.iter().any(|name| name == own))
    }
}

fn read(text: &str, out: &mut Output) -> Result<(), Problem> {
    let (first_line, rows) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    let Some(header) = Header::of(&fields::plain_spaces(&fields::colourless(first_line))) else {
        return out.cut_short(out.tally.line);
    };
    let is_markdown = header.delimiter == '|';
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .quoting(!is_markdown)
        .delimiter(header.delimiter as u8)
        .from_reader(Cursor::new(rows));
    let (mut parsed, mut start) = (StringRecord::new(), 0);
    let (mut line_number, mut counted_to) = (out.tally.line + 1, 0);
    while !out.is_over_limit() {
        let rest = rows[start..].trim_start_matches(['\r', '\n']);
        if !is_markdown && header.leaves_quote_open(rest) {
            let (row, below) = rest.split_once(['\n', '\r']).unwrap_or((rest, ""));
            start = rows.len() - below.len();
            line_number += rows[counted_to..rows.len() - rest.len()]
                .matches('\n')
                .count() as u64;
            counted_to = rows.len() - rest.len();
            if !header.is_whole_row(row) && !header.starts_with_row(below) {
                return out.cut_short(line_number);
            }
            let cause = "A quote that opens on this line is never closed, so its row was taken to end there.";
            out.warn_at(line_number, cause);
            read_row(&header, &header.split_loosely(row.trim_end()), out);
            let mut position = Position::new();
            position.set_byte(start as u64);
            _ = reader.seek(position);
            continue;
        }
        if !reader.read_record(&mut parsed).unwrap_or(false) {
            break;
        }
        let end = reader.position().byte() as usize;
        let row = rows
            .get(start..end)
            .unwrap_or_default()
            .trim_matches(['\r', '\n', ' ']);
        start = end;
        let is_sound = parsed.len() <= header.names.len()
            && parsed.iter().all(|cell| {
                row.contains(cell.trim_end()) || row.contains(cell.replace('"', "\"\"").trim_end())
            });
        match is_sound {
            true => read_row(&header, &parsed.iter().collect::<Vec<_>>(), out),
            false => row
                .lines()
                .for_each(|row| read_row(&header, &header.split_loosely(row.trim_end()), out)),
        }
    }
    if !header.is_changelines_own() {
        super::report_columns(&header.words(), "row", out);
    }
    Ok(())
}

fn read_row(header: &Header, cells: &[&str], out: &mut Output) {
    let is_rule = |cell: &&str| cell.trim().chars().all(|letter| "-:".contains(letter));
    if cells.iter().all(is_rule) || matches!(cells, [only] if is_prompt(only.trim())) {
        return;
    }
    let (mut record, mut merge) = (Record::default(), false);
    let named = || cells.iter().zip(&header.names);
    // In changeline's own CSV, `date` is that of the landing wherever the author's is given beside it.
    let date_is_landing = header.is_changelines_own()
        && named().any(|(cell, name)| name == "authored_date" && !cell.is_empty());
    for ((cell, name), meaning) in named().zip(&header.meanings) {
        merge |= name == "is"
            && cell
                .trim()
                .split(", ")
                .any(|word| word == Kind::Merge.word());
        let Some(meaning) = meaning else {
            continue;
        };
        // An export puts an apostrophe before what a spreadsheet would run as a formula.
        let formula = cell.strip_prefix('\'').filter(|rest| {
            rest.trim_start()
                .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        });
        let cell = formula.unwrap_or(cell);
        match meaning.field {
            Field::Date if date_is_landing && name == "date" => record.add(
                Meaning {
                    field: Field::Landed,
                    ..*meaning
                },
                cell,
            ),
            Field::Hash | Field::Revision => {
                // Markdown has a hash as code, or as the text of a link.
                let id = cell
                    .trim()
                    .trim_start_matches(['[', '`'])
                    .split(['`', ']'])
                    .next();
                record.add(*meaning, id.unwrap_or_default());
            }
            _ if header.delimiter == '|' => record.add(*meaning, &cell.trim().replace("\\|", "|")),
            _ => record.add(*meaning, cell.trim_start_matches(' ')),
        }
    }
    if cells.len() <= header.text_column || !(record.has_text() || record.has_hash()) {
        return out.report_gap("Some rows have no message, and were left out.");
    }
    if record.has_vague_date {
        git::report_vague_date(out);
    }
    let mut commit = record.into_commit();
    commit.merge |= merge;
    out.commit(commit);
}
