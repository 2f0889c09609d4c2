//! `git log` with a header for each commit: the formats short, medium, full, fuller and raw.
//! Jenkins' `changelog.xml` for git is the raw one.

use std::borrow::Cow;

use model::{Commit, Date, Direction, Landmark, Problem};

use super::{
    decorations,
    graph::{Graph, Stripped},
    header::{
        commit_line, first_commit, first_commits, is_header, is_rest_of_commit, lost_first_word,
    },
    lanes::Lanes,
    paths::{Changes, is_furniture, is_prose},
    relatives,
};
use crate::lists::{
    dates, fields,
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

const INDENT: &str = "    ";

/// No terminal or mail program wraps lines at a width below this.
const NARROWEST_WRAP: usize = 55;

/// Jenkins' git client wraps messages at this column, subjects too.
const JENKINS_WRAP: usize = 72;

pub fn open(head: &Head) -> Option<Opened> {
    Some(open_at(head, first_commit(head)?, false))
}

/// Jenkins' variant of the raw format spells out its dates or its files' hashes, which git's own doesn't.
pub fn open_changelog(head: &Head) -> Option<Opened> {
    let first = first_commit(head)?;
    let author = head
        .texts(first)
        .take(8)
        .find(|line| line.starts_with("author "))?;
    let date = author.rsplit_once("> ")?.1.split(' ').next()?;
    let has_full_blob = |line: &str| {
        line.starts_with(':') && line.split(' ').nth(2).is_some_and(|blob| blob.len() >= 40)
    };
    (!fields::is_number(date) || head.texts(first).any(has_full_blob))
        .then(|| open_at(head, first, true))
}

fn open_at(head: &Head, first: usize, from_jenkins: bool) -> Opened {
    let line = &head.lines[first];
    let graph = Graph::starting(&line.text);
    let order = match from_jenkins || graph.is_drawn() {
        true => Order::Always(Direction::NewestFirst),
        false => Order::Usually(Direction::NewestFirst),
    };
    let commits = first_commits(head, first);
    let relatives = if commits.iter().all(|commit| commit.relatives.is_empty()) {
        Relatives::NoneYet
    } else if relatives::are_children(&commits) {
        Relatives::Children
    } else {
        Relatives::Parents
    };
    let log = Log {
        coloured: line.raw.contains('\x1b'),
        from_jenkins,
        starts_in_a_commit: first > 0 && is_rest_of_commit(head, first),
        ..Log::new(graph, relatives)
    };
    Opened::by_line(line.start, order, log)
}

pub struct Log {
    graph: Graph,
    lanes: Option<Lanes>,
    relatives: Relatives,
    coloured: bool,
    from_jenkins: bool,
    margin: Margin,
    part: Part,
    entry: Entry,
    changes: Changes,
    last_had_date: bool,
    /// The copy starts in the middle of a commit, above the first line that is read.
    starts_in_a_commit: bool,
    is_at_first_line: bool,
}

/// What the hashes after a commit's own are.
#[derive(Clone, Copy, PartialEq)]
enum Relatives {
    NoneYet,
    /// So a commit with no such hash is a root.
    Parents,
    Children,
}

/// Whether messages still have git's indent. They lose it in a program that trims lines.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Unknown,
    Indented,
    Lost,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Header,
    /// A signature in the raw format's header. Its blank lines don't end the header.
    Signature,
    BeforeMessage,
    Message,
    /// Notes, lists of files and diffs.
    Below,
}

/// The commit being read. Its buffers serve every commit in turn.
#[derive(Default)]
struct Entry {
    id: String,
    /// Hashes, each followed by a space.
    parents: String,
    knows_parents: bool,
    author: String,
    email: String,
    message: String,
    date: Option<Date>,
    landed: Option<Date>,
    landmarks: Vec<Landmark>,
    has_author: bool,
    has_date: bool,
    /// Blank lines since the message's last text: git indents its own, and people add bare ones.
    indented_blanks: usize,
    bare_blanks: usize,
}

impl Log {
    fn new(graph: Graph, relatives: Relatives) -> Self {
        Self {
            lanes: graph.lanes(relatives == Relatives::Parents),
            graph,
            relatives,
            coloured: false,
            from_jenkins: false,
            margin: Margin::Unknown,
            part: Part::Header,
            entry: Entry::default(),
            changes: Changes::default(),
            last_had_date: false,
            starts_in_a_commit: false,
            is_at_first_line: true,
        }
    }

    /// For a log that is known to be as `git log --parents` prints it.
    pub fn with_parents() -> Self {
        Self::new(Graph::starting("commit"), Relatives::Parents)
    }

    fn read(&mut self, line: &str, out: &mut Output) {
        let stripped = self.graph.strip(line);
        let Stripped {
            rails,
            text: line,
            may_start,
        } = stripped;
        let text = line.trim_end();
        if may_start && let Some(first_line) = commit_line(text) {
            self.emit(out);
            self.entry.id.push_str(first_line.hash);
            if self.relatives != Relatives::Children {
                self.entry.set_parents(first_line.relatives());
                if !self.entry.parents.is_empty() {
                    self.relatives = Relatives::Parents;
                }
            }
            self.entry.knows_parents = self.relatives == Relatives::Parents;
            if let Some(lanes) = &mut self.lanes {
                lanes.commit(rails, Some(first_line.hash), &mut out.tally.drawing);
            }
            if let Some(found) = decorations::at_end(text) {
                self.entry.landmarks = decorations::landmarks(found.names);
            }
            self.part = Part::Header;
            return;
        }
        if let Some(lanes) = &mut self.lanes {
            lanes.row(stripped, &mut out.tally.drawing);
        }
        if text.is_empty() {
            match self.part {
                Part::Header => self.part = Part::BeforeMessage,
                Part::Message if line.starts_with(INDENT) => self.entry.indented_blanks += 1,
                Part::Message => self.entry.bare_blanks += 1,
                _ => {}
            }
            return;
        }
        let indented = text
            .strip_prefix(INDENT)
            .or_else(|| text.strip_prefix('\t'));
        match (self.part, indented) {
            (Part::Signature, _) if text.contains("-----END ") => self.part = Part::Header,
            (Part::Signature, _) => {}
            (Part::Header, _)
                if !self.entry.has_author
                    && !text.starts_with("Author:")
                    && super::is_signature(text) => {}
            (Part::Header | Part::BeforeMessage | Part::Message, Some(text))
                if self.margin != Margin::Lost =>
            {
                self.margin = Margin::Indented;
                self.add_to_message(text);
            }
            (Part::Header, _) => self.header(text, out),
            (Part::BeforeMessage, _) if is_header(text) => self.header(text, out),
            (Part::BeforeMessage, _)
                if self.margin == Margin::Unknown
                    && is_prose(text)
                    && !text.starts_with([' ', ':'])
                    && !text.starts_with("diff --") =>
            {
                self.margin = Margin::Lost;
                self.add_to_message(text);
            }
            _ if self.margin == Margin::Lost => self.add_to_message(text),
            (Part::Message, _) if self.entry.runs_on_with(text) => self.add_to_message(text),
            _ => {
                self.part = Part::Below;
                if !self.changes.line(text) {
                    super::report_stray(out);
                }
            }
        }
    }

    fn is_in_plain_message(&self) -> bool {
        self.part == Part::Message
            && self.margin == Margin::Indented
            && !self.coloured
            && !self.graph.is_drawn()
    }

    fn header(&mut self, line: &str, out: &mut Output) {
        let entry = &mut self.entry;
        let key = line
            .bytes()
            .position(|byte| matches!(byte, b':' | b' '))
            .map_or(0, |at| at + 1);
        match line.split_at(key) {
            ("Author:", person) => entry.set_author(person),
            ("Date:" | "AuthorDate:", date) => entry.set_date(dates::parse(date), out),
            ("author ", rest) => {
                entry.set_author(rest);
                entry.set_date(raw_date(rest), out);
            }
            ("CommitDate:", date) => entry.landed = dates::parse(date),
            ("committer ", rest) => entry.landed = raw_date(rest),
            // This line shortens the hashes, so those of the first line are better if it has them all.
            ("Merge:", parents) if entry.parents.matches(' ').count() < hashes(parents).count() => {
                entry.set_parents(hashes(parents));
            }
            // The raw format prints the commit as it is stored, so its parents are the true ones.
            ("tree ", _) => entry.set_parents(std::iter::empty()),
            ("parent ", parents) => entry.add_parents(hashes(parents)),
            ("gpgsig " | "gpgsig-sha256 " | "mergetag ", _) => self.part = Part::Signature,
            _ => {}
        }
    }

    fn add_to_message(&mut self, text: &str) {
        let entry = &mut self.entry;
        if !entry.message.is_empty() {
            let blanks = match entry.indented_blanks {
                0 => entry.bare_blanks,
                blanks => blanks,
            };
            match self.from_jenkins && blanks == 0 && is_wrapped_subject(&entry.message, text) {
                true => entry.message.push(' '),
                false => entry.message.extend(std::iter::repeat_n('\n', blanks + 1)),
            }
        }
        entry.message.push_str(text);
        (entry.indented_blanks, entry.bare_blanks) = (0, 0);
        self.part = Part::Message;
    }

    pub fn emit(&mut self, out: &mut Output) {
        let entry = &mut self.entry;
        if entry.id.is_empty() {
            return;
        }
        entry.id.make_ascii_lowercase();
        entry.parents.make_ascii_lowercase();
        let message = match memchr::memchr(b'\r', entry.message.as_bytes()) {
            Some(_) => fields::message(&entry.message),
            None => Cow::from(&entry.message),
        };
        let mut commit = Commit {
            id: Some(Cow::from(&entry.id)),
            message,
            author: (!entry.author.is_empty()).then(|| Cow::from(&entry.author)),
            author_email: (!entry.email.is_empty()).then(|| Cow::from(&entry.email)),
            date: entry.date.take(),
            landed: entry.landed.take(),
            landmarks: std::mem::take(&mut entry.landmarks),
            parents: (entry.knows_parents)
                .then(|| entry.parents.split_terminator(' ').map(Cow::from).collect()),
            ..Commit::default()
        };
        self.changes.move_into(&mut commit, out);
        out.commit(commit);
        self.last_had_date = entry.has_date;
        (entry.has_author, entry.has_date) = (false, false);
        for buffer in [
            &mut entry.id,
            &mut entry.parents,
            &mut entry.author,
            &mut entry.email,
            &mut entry.message,
        ] {
            buffer.clear();
        }
    }
}

/// Whether `next` goes on with a subject, because its first word didn't fit on the line above.
fn is_wrapped_subject(message: &str, next: &str) -> bool {
    let word = next.split(' ').next().unwrap_or_default();
    message.len() < 4 * JENKINS_WRAP
        && message.chars().count() + 1 + word.chars().count() > JENKINS_WRAP
        && !message.contains('\n')
        && !message.ends_with('.')
        && next.starts_with(|letter: char| !letter.is_uppercase() && !" *-".contains(letter))
}

fn raw_date(person: &str) -> Option<Date> {
    dates::parse_raw(person.rsplit_once('>')?.1)
}

fn hashes(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|word| model::is_hash(word))
}

impl Entry {
    fn set_parents<'a>(&mut self, hashes: impl Iterator<Item = &'a str>) {
        self.parents.clear();
        self.add_parents(hashes);
    }

    fn add_parents<'a>(&mut self, hashes: impl Iterator<Item = &'a str>) {
        self.knows_parents = true;
        hashes.for_each(|hash| self.parents.extend([hash, " "]));
    }

    /// A terminal or a mail program wraps a long line, and doesn't indent the rest. git itself
    /// leaves a blank line under a message.
    fn runs_on_with(&self, line: &str) -> bool {
        let above = self.message.bytes().rev().take_while(|&byte| byte != b'\n');
        self.indented_blanks + self.bare_blanks == 0
            && above.take(NARROWEST_WRAP).count() == NARROWEST_WRAP
            && !line.contains('\t')
            && !is_furniture(line)
    }

    fn set_author(&mut self, person: &str) {
        self.has_author = true;
        fields::author(person)
            .unwrap_or_default()
            .clone_into(&mut self.author);
        let address = memchr::memchr(b'<', person.as_bytes()).and_then(|open| {
            let rest = &person[open + 1..];
            Some(&rest[..memchr::memchr(b'>', rest.as_bytes())?])
        });
        address.unwrap_or_default().clone_into(&mut self.email);
    }

    fn set_date(&mut self, date: Option<Date>, out: &mut Output) {
        self.has_date = true;
        self.date = date;
        if self.date.is_none() {
            super::report_vague_date(out);
        }
    }
}

impl LineParser for Log {
    fn line(&mut self, line: &str, out: &mut Output) {
        // Most lines of most logs go on with a message, and need none of the checks below.
        if self.is_in_plain_message()
            && let Some(text) = line.strip_prefix(INDENT)
        {
            return match text.trim_end() {
                "" => self.entry.indented_blanks += 1,
                text => self.add_to_message(text),
            };
        }
        let line = if self.coloured || line.starts_with('\x1b') {
            fields::colourless(line)
        } else {
            line.into()
        };
        if std::mem::take(&mut self.is_at_first_line) {
            if self.starts_in_a_commit {
                out.report_gap_at(
                    out.tally.line,
                    "This starts in the middle of a commit. The text above this line was left out.",
                );
            }
            if let Some(line) = lost_first_word(&line) {
                return self.read(&line, out);
            }
        }
        if self.margin != Margin::Lost
            && self.changes.take_diff_line(self.graph.beside_rails(&line))
        {
            self.part = Part::Below;
            return;
        }
        // If the indent has survived, no browser has changed the line, so the author typed any no-break space.
        if line.starts_with(INDENT) || line.is_ascii() {
            self.read(&line, out);
        } else {
            self.read(&fields::plain_spaces(&line), out);
        }
    }

    fn end(mut self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        let entry = &self.entry;
        // After the header of a commit with no message, git prints no blank line.
        let is_whole = match self.part {
            Part::Header => entry.has_author && entry.has_date >= self.last_had_date && !open_line,
            Part::Signature | Part::BeforeMessage => false,
            Part::Message | Part::Below => true,
        };
        if !is_whole {
            return out.cut_short(out.tally.line);
        }
        self.emit(out);
        if open_line {
            out.maybe_cut_short();
        }
        if self.from_jenkins {
            out.check_jenkins_cap(out.tally.count);
        }
        Ok(())
    }
}
