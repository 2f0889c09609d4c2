//! Lists with a line for each commit, in any layout: `--pretty=format:…`, aliases, CSV, bullets and
//! bare subjects. `sample` finds the lines that are commits, `infer` works out their columns, and
//! `columns` reads each line with those. A table that names its columns needs no guess: see `table`.
//!
//! This module is frozen: add no guess to it. Its guesses all weigh the same lines, so a new one changes
//! how other files are read, in ways that no sample shows. A layout that it misreads gets a parser of its
//! own, with a row in `formats`.

pub mod table;

mod column;
mod columns;
mod infer;
mod names;
mod sample;

use model::{Commit, Direction, Problem};

use super::{
    dates,
    entry::Entry,
    fields,
    git::{self, Graph, Lanes, ParentColumn, Parted, Stripped},
    head::{Head, is_prompt},
    not_a_list,
    output::{Order, Output},
    parser::{LineParser, Opened},
};
use column::{Content, Side};
use columns::Columns;
use sample::{Lead, Sample};

pub fn open(head: &Head) -> Option<Opened> {
    open_if(head, |_, _| true)
}

/// A list with a column of hashes. Programs label their lines as `1a2b3c4d5e6f: …` too.
pub fn open_with_hashes(head: &Head) -> Option<Opened> {
    let is_label = |line: &str| line.split_once(": ").is_some_and(|it| model::is_hash(it.0));
    open_if(head, |columns, first_line| {
        columns.has(|kind| kind == Content::Hash) && !is_label(first_line)
    })
}

fn open_if(head: &Head, is_wanted: impl Fn(&Columns, &str) -> bool) -> Option<Opened> {
    // Under the heading "Changes", blank lines part messages, whatever their lines look like.
    if head.heading.is_some_and(|heading| {
        head.lines
            .iter()
            .skip(heading + 2)
            .any(|line| line.after_blank)
    }) {
        return None;
    }
    let (sample, parents, columns) = Sample::candidates(head).find_map(|sample| {
        let parents = ParentColumn::find(&sample.entries);
        let parted: Vec<Parted> = (sample.entries.iter())
            .map(|line| Parted::by(parents, line))
            .collect();
        let lines: Vec<&str> = parted.iter().map(|line| &*line.rest).collect();
        let inferred = infer::infer(&lines);
        let subjects = inferred.subjects.clone();
        let mut columns = Columns::new(inferred);
        // A first line that lacks the columns is a title.
        if sample.lead == Lead::Text && !columns.read(lines[0]).is_whole {
            return None;
        }
        sample
            .is_list(head, &columns, &subjects)
            .then_some((sample, parents, columns))
    })?;
    if !is_wanted(&columns, &head.lines[sample.first].text) {
        return None;
    }
    let has_hash = columns.has(|kind| kind == Content::Hash);
    if (columns.are_gits_own() || !has_hash) && git::oneline::open(head).is_some() {
        return None;
    }
    let names_commits = columns.has(|kind| matches!(kind, Content::Hash | Content::Email));
    if !names_commits && !sample.is_changelog && not_a_list::recognise(head).is_some() {
        return None;
    }
    let graph = sample.graph(head);
    let list = List {
        lanes: graph.lanes(parents.is_some_and(ParentColumn::holds_parents)),
        graph,
        parents,
        lead: sample.lead,
        has_bodies: sample.has_bodies(&columns),
        columns,
        entry: Entry::default(),
        has_subjects: false,
    };
    // A list of bullets is as a rule in the order of the log that it was made from.
    let order = Order::Usually(Direction::NewestFirst);
    Some(Opened::by_line(head.offset(sample.first), order, list))
}

struct List {
    graph: Graph,
    lanes: Option<Lanes>,
    parents: Option<ParentColumn>,
    lead: Lead,
    columns: Columns,
    /// The lines between those with columns are the messages' bodies.
    has_bodies: bool,
    entry: Entry,
    has_subjects: bool,
}

impl List {
    /// Returns whether the line starts a commit.
    fn start_commit(&mut self, Stripped { rails, text, .. }: Stripped, out: &mut Output) -> bool {
        let is_code = self.entry.changes.in_diff() && text.starts_with(['+', '-', ' ']);
        let Some(inner) = self.lead.strip(text).filter(|_| !is_code) else {
            return false;
        };
        let Parted { parents, rest } = Parted::by(self.parents, inner);
        let line = self.columns.read(&rest);
        let is_doubtful = self.has_bodies
            || (self.lead == Lead::Text
                && (sample::is_listing(text) || self.entry.changes.in_diff()));
        if is_doubtful && !line.is_whole {
            return false;
        }
        if line.record.has_vague_date {
            git::report_vague_date(out);
        }
        self.has_subjects |= !line.subject.is_empty();
        let mut commit = Commit {
            parents,
            ..line.record.into_commit()
        };
        self.entry.emit(out);
        if let Some(lanes) = &mut self.lanes {
            lanes.commit(rails, commit.id.as_deref(), &mut out.tally.drawing);
            commit.merge = git::is_merges_subject(&line.subject);
        }
        self.entry.commit = Some(commit);
        self.entry.message = line.subject;
        true
    }

    /// Where a commit's own line has no subject, its other facts may have lines of their own first.
    fn body_line(&mut self, text: &str) {
        let Entry {
            commit: Some(commit),
            message,
            ..
        } = &mut self.entry
        else {
            return;
        };
        let text_alone = text.trim_start();
        let is_all = |kind: Content| {
            kind.cut(Side::Start, text_alone)
                .is_some_and(|cut| cut.rest.is_empty())
        };
        let name = fields::author(text_alone)
            .filter(|name| names::is_full_name(name) || is_all(Content::Email));
        if message.contains('\n') {
            message.extend(["\n", text]);
        } else if text.is_empty() {
        } else if !message.is_empty() {
            message.extend(["\n\n", text]);
        } else if commit.date.is_none() && is_all(Content::Date) {
            commit.date = dates::parse(text);
        } else if name.is_some() && (commit.author.is_none() || is_all(Content::Email)) {
            commit.author = commit.author.take().or_else(|| fields::owned_author(text));
        } else {
            message.push_str(text_alone);
            self.has_subjects = true;
        }
    }

    fn other_line(&mut self, text: &str, out: &mut Output) {
        let entry = &mut self.entry;
        let is_indented = text.starts_with([' ', '\t']);
        if self.has_bodies
            && !text.starts_with([',', ';', '|'])
            && !entry.changes.in_diff()
            && !sample::is_statistics(text)
        {
            self.body_line(text);
        } else if text.is_empty() || sample::is_heading(text) {
        } else if self.lead == Lead::Bullet && is_indented && !sample::is_statistics(text) {
            // A long entry is wrapped, and may have a list of its own under it.
            let gap = match (
                entry.message.contains('\n'),
                Lead::Bullet.strip(text.trim_start()),
            ) {
                (true, _) => "\n",
                (false, Some(_)) => "\n\n",
                (false, None) => " ",
            };
            entry.message.extend([gap, text.trim_start()]);
        } else if !(entry.changes.in_diff() || sample::is_listing(text))
            || !entry.changes.line(text)
        {
            out.warn_at(
                out.tally.line,
                "Text that isn't in the list's layout was left out, first on this line.",
            );
        }
    }
}

impl LineParser for List {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        if self
            .entry
            .changes
            .take_diff_line(self.graph.beside_rails(&line))
        {
            return;
        }
        for line in fields::plain_spaces(line.trim_end()).split('\r') {
            let stripped = self.graph.strip(line.trim_end());
            let Stripped {
                text, may_start, ..
            } = stripped;
            if is_prompt(text) {
                continue;
            }
            if text.is_empty() || !may_start || !self.start_commit(stripped, out) {
                if let Some(lanes) = &mut self.lanes {
                    lanes.row(stripped, &mut out.tally.drawing);
                }
                self.other_line(text, out);
            }
        }
    }

    /// `--pretty=format:` ends with no line break, so that is no sign of a cut here.
    fn end(mut self, _: bool, out: &mut Output) -> Result<(), Problem> {
        let mut words = self.columns.words();
        if self.parents.is_some_and(ParentColumn::holds_parents) {
            words.push("parents");
        }
        if !self.has_subjects {
            return Err(Problem::error(
                "This lists commits without their subjects. Add %s to the format of git log.",
            ));
        }
        self.entry.emit(out);
        report_columns(&words, "line", out);
        Ok(())
    }
}

/// Says how the columns were read, since that is a guess.
fn report_columns(words: &[&str], unit: &str, out: &mut Output) {
    let reading = match words {
        [only] => format!("Each {unit} was read as one commit's {only}."),
        _ => format!(
            "Each {unit} was read as one commit, with the columns: {}.",
            words.join(", ")
        ),
    };
    out.inform(match out.tally.lines_above {
        0 => reading,
        1 => format!("{reading} The line above the list was left out."),
        lines => format!("{reading} The {lines} lines above the list were left out."),
    });
}
