//! Random runs of what users do, in two tabs of one browser and one of another. After every step
//! each tab is checked against a naive model, which knows a commit only by its first line.

mod copies;
mod decisions;
mod logs;
mod steps;

use std::collections::{BTreeMap, BTreeSet};

use model::{Address, Choice, Correction, Fingerprint, Mark, Outcome};
use proptest::{collection::vec, prelude::*, sample::Index};
use protocol::{Blob, KeptFile, Row, link::Link};
use session::Table;
use testing::seeded;

use self::{
    copies::Copies,
    decisions::Decisions,
    steps::{Step, any_step},
};
use super::{failures::SOCKET_LOG, files::*, tab::fragment, *};

const FILES: [File; 6] = [MONDAY, MONDAY_AGAIN, TUESDAY, LOG, SHORT_LOG, PATCHES];
const BUILD_LOGS: [File; 3] = [SOCKET_LOG, runs::CACHE_LOG, runs::PASSING];
const QUERIES: [&str; 10] = [
    "",
    "diff:timeout",
    "[ARM]",
    "[X86]",
    "-[X86]",
    "is:starred",
    "vendor.example",
    "row:2..4",
    "file:monday",
    "[ARM] \"ha",
];
/// Tabs 0 and 1 are in one browser.
const BROWSER_OF: [usize; 3] = [0, 0, 1];

#[derive(Clone, Debug, Default, PartialEq)]
struct Said {
    starred: bool,
    notes: BTreeSet<String>,
}

impl Said {
    fn of(mark: &Mark) -> Self {
        let notes = mark.note.split(" · ").filter(|note| !note.is_empty());
        Self {
            starred: mark.starred,
            notes: notes.map(Into::into).collect(),
        }
    }

    fn add(&mut self, other: &Said) {
        self.starred |= other.starred;
        self.notes.extend(other.notes.iter().cloned());
    }
}

/// A paragraph of a Changes page, or a commit of a log.
struct Piece {
    address: Address,
    first_line: String,
    starts_commit: bool,
}

struct World {
    tabs: [Tab; 3],
    /// The pieces of each file, as a tab with nothing else in it shows them.
    pieces: Vec<(Fingerprint, Vec<Piece>)>,
    /// For each browser, the mark on each commit, by its first line.
    said: [BTreeMap<String, Said>; 2],
    copies: [Copies; 2],
    decisions: Decisions,
    saved_files: [Blob; 3],
    notes_written: usize,
}

fn pieces_of(file: File) -> (Fingerprint, Vec<Piece>) {
    let mut tab = tab_with(&[file]);
    let lines: Vec<_> = file.1.lines().filter(|line| !line.is_empty()).collect();
    let mut pieces = Vec::new();
    for row in tab.rows() {
        for (number, paragraph) in tab.message(&row).split("\n\n").enumerate() {
            let first_line = paragraph.lines().next().unwrap().to_owned();
            let address = match row.address.place() {
                Some(mut place) => {
                    place.number =
                        lines.iter().position(|&line| line == first_line).unwrap() as u32;
                    Address::Place(place)
                }
                None if number == 0 => row.address.clone(),
                None => break,
            };
            pieces.push(Piece {
                address,
                first_line,
                starts_commit: number == 0,
            });
        }
    }
    (tab.state.summary.files[0].file.fingerprint, pieces)
}

fn pick<T: Clone>(index: &Index, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| index.get(items).clone())
}

impl World {
    fn new() -> Self {
        let browsers = [Browser::default(), Browser::default()];
        let mut tabs = BROWSER_OF.map(|browser| browsers[browser].open(""));
        // The other browser starts with nothing, so that files first reach it in links.
        tabs[0].add(&[MONDAY, SHORT_LOG, SOCKET_LOG]);
        tabs[1].add(&[TUESDAY, MONDAY, LOG]);
        Self {
            tabs,
            pieces: FILES.map(pieces_of).into(),
            said: Default::default(),
            copies: Default::default(),
            decisions: Decisions::default(),
            saved_files: [
                saved(LOG, false),
                saved(PATCHES, false),
                saved(PATCHES, true),
            ],
            notes_written: 0,
        }
    }

    fn take(&mut self, number: usize, step: &Step) {
        let tab = &mut self.tabs[number];
        let (files, kept) = (tab.state.summary.files.clone(), tab.state.kept.clone());
        let rows = tab.rows();
        match step {
            Step::Add(file) => tab.add(&[*file.get(&FILES)]),
            Step::Reopen(file) => {
                pick(file, &kept)
                    .into_iter()
                    .for_each(|kept| tab.act(FileAction::OpenKept(kept.file)));
                self.decisions.may_adopt(BROWSER_OF[number], tab);
            }
            Step::Remove(_) if files.is_empty() => {}
            Step::Remove(file) => tab.act(FileAction::Remove(file.get(&files).file.clone())),
            Step::Filter(_) | Step::Send { .. } if files.is_empty() => {}
            Step::Star(_) | Step::AddToNote(_) if rows.is_empty() => {}
            Step::Filter(query) => tab.filter(QUERIES[query.index(QUERIES.len())]),
            Step::Star(row) => self.star(number, &rows[row.index(rows.len())]),
            Step::AddToNote(row) => self.add_to_note(number, &rows[row.index(rows.len())]),
            Step::Correct(file, paragraph) => _ = self.correct(number, file, paragraph),
            Step::Undo => tab.act(SettingAction::UndoCorrection),
            Step::Send {
                kind,
                with_marks,
                to,
            } => self.send(number, kind, *with_marks, *to),
            Step::Keep => self.keep(number),
            Step::Go(steps) => tab.go(*steps),
            Step::Reload => tab.reload(),
            Step::Restart => *tab = tab.browser.open(""),
            Step::Forget(files, undoes) => {
                let mut files: Vec<_> = files.iter().filter_map(|file| pick(file, &kept)).collect();
                files.dedup();
                self.forget(number, &files, *undoes);
            }
            Step::PassThrough(file, row) => {
                tab.follow("");
                tab.add(&[*file.get(&[LOG, SHORT_LOG])]);
                let (row, latest) = (row.get(&tab.rows()).clone(), tab.state.kept[0].clone());
                self.star(number, &row);
                self.forget(number, &[latest], false);
            }
            Step::AddCopy(copy) => tab.add_blob("saved", copy.get(&self.saved_files).clone()),
            Step::ReplaceLog(log) => {
                let (name, text) = log.get(&BUILD_LOGS);
                tab.add_log(name, text);
                self.decisions.may_adopt(BROWSER_OF[number], tab);
            }
            Step::DropLog(log, answer) => {
                let (browser, decisions) = (BROWSER_OF[number], &mut self.decisions);
                logs::drop_log(tab, *log.get(&BUILD_LOGS), browser, decisions);
                (answer.iter()).for_each(|answer| logs::answer(tab, answer, browser, decisions));
            }
            Step::RemoveBaseline if tab.state.failure.log().is_none() => {}
            Step::RemoveBaseline => tab.act(FailureAction::RemoveBaseline),
            Step::Decide(row, outcome) => {
                let outcome = outcome.map(|outcome| outcome.get(Outcome::ALL).0);
                let with_hash: Vec<_> = rows.iter().filter(|row| row.short_id.is_some()).collect();
                if let Some(row) = pick(row, &with_hash) {
                    self.decisions.decide(BROWSER_OF[number], tab, row, outcome);
                }
            }
        }
    }

    /// A mark may go only if no kept file has its commit.
    fn forget(&mut self, number: usize, files: &[KeptFile], undoes: bool) {
        let (tab, browser) = (&mut self.tabs[number], BROWSER_OF[number]);
        files
            .iter()
            .for_each(|kept| tab.act(FileAction::Forget(kept.file.fingerprint)));
        if undoes {
            return files.iter().for_each(|_| tab.undo());
        }
        for kept in files {
            self.copies[browser].forget(kept.file.fingerprint);
            self.decisions.forget(browser, kept.file.fingerprint);
        }
        let (copies, records) = (&self.copies[browser], tab.browser.0.records.borrow());
        self.said[browser].retain(|line, _| {
            let mut pieces = self
                .pieces
                .iter()
                .flat_map(|(file, pieces)| pieces.iter().map(move |piece| (file, piece)));
            let is_stored =
                |piece: &Piece| records.contains_key(&(Table::Marks, piece.address.to_string()));
            copies.any_has(line)
                || pieces.any(|(file, piece)| {
                    piece.first_line == *line && (copies.get(file).is_some() || is_stored(piece))
                })
        });
    }

    /// The first lines whose marks a row shows. An excerpt holds joined commits as one.
    fn first_lines(&mut self, number: usize, row: &Row) -> Vec<String> {
        let tab = &mut self.tabs[number];
        let is_whole = |head: u64| {
            let mut files = tab.state.summary.files.iter();
            files.any(|file| {
                file.excerpt.is_none()
                    && (0..5).contains(&head.wrapping_sub(file.file.fingerprint.head))
            })
        };
        let place = row.address.place();
        let is_in_whole_file = place.is_some_and(|place| is_whole(place.head));
        let count = if is_in_whole_file { usize::MAX } else { 1 };
        let message = tab.message(row);
        message
            .split("\n\n")
            .take(count)
            .map(|paragraph| paragraph.lines().next().unwrap().into())
            .collect()
    }

    /// What the tab's browser should hold for the commit with this first line.
    fn said(&mut self, number: usize, line: String) -> &mut Said {
        self.said[BROWSER_OF[number]].entry(line).or_default()
    }

    fn star(&mut self, number: usize, row: &Row) {
        let (lines, starred) = (self.first_lines(number, row), !row.mark.starred);
        for line in lines.into_iter().take(if starred { 1 } else { usize::MAX }) {
            self.said(number, line).starred = starred;
        }
        let edit = MarkEdit::Star(starred);
        self.tabs[number].act(MarkAction::Edit(row.address.clone(), edit));
    }

    fn add_to_note(&mut self, number: usize, row: &Row) {
        self.notes_written += 1;
        // Each note is a piece of the next, which a careless comparison would take for a repeat.
        let note = "n".repeat(self.notes_written);
        let line = self.first_lines(number, row).remove(0);
        self.said(number, line).notes.insert(note.clone());
        let edit = match row.mark.note.as_str() {
            "" => MarkEdit::note("", &note),
            old => MarkEdit::note(old, &format!("{old} · {note}")),
        };
        self.tabs[number].act(MarkAction::Edit(row.address.clone(), edit));
    }

    fn correct(&mut self, number: usize, file: &Index, paragraph: &Index) -> Option<()> {
        let tab = &mut self.tabs[number];
        let file = pick(file, &tab.state.summary.files)?.file.fingerprint;
        let (_, pieces) = self.pieces.iter().find(|known| known.0 == file)?;
        let piece = paragraph.get(&pieces[1..]);
        let correction = Correction {
            at: piece.address.place()?,
            starts: !starts_commit(piece, tab),
        };
        tab.act(SettingAction::Correct(correction));
        Some(())
    }

    /// A reader with nothing stored sees the sender's rows, unless Share has said otherwise.
    fn send(&mut self, number: usize, kind: &Index, with_marks: bool, to: usize) {
        let sender = &mut self.tabs[number];
        let candidate = kind.get(&sender.candidates(with_marks)).clone();
        let link = fragment(&candidate);
        let mut reader = fresh(&link);
        let needs_files = matches!(reader.state.opening, Opening::Missing(_));
        if needs_files {
            reader.add_blob("saved", sender.save(true));
        }
        let is_ranked = sender.state.summary.verdict.is_some();
        if is_ranked {
            let mut received = decisions::shown(&reader);
            // An excerpt also rules out the commits that were cleared by those that it lacks.
            if candidate.title == EXCERPT {
                received.keep_rulings_of(&decisions::shown(sender));
            }
            assert_eq!(received, decisions::shown(sender));
        }
        // The saved file has no e-mail addresses for a filter to find.
        let lacks_addresses = needs_files && sender.state.view.query == "vendor.example";
        if candidate.difference.is_none()
            && sender.state.opening == Opening::Idle
            && !lacks_addresses
        {
            let mut rows = [reader.subjects(), sender.subjects()];
            // A file that is turned round to match another runs its own way again in an excerpt, and a link
            // ranks only the likeliest commits.
            if candidate.title == EXCERPT || is_ranked {
                rows.iter_mut().for_each(|rows| rows.sort());
            }
            assert_eq!(rows[0], rows[1], "{}", candidate.title);
        }
        self.tabs[to].follow(&link);
    }

    fn keep(&mut self, number: usize) {
        let tab = &self.tabs[number];
        let sent = Link::from_fragment(tab.location().tab_state.as_deref().unwrap_or_default());
        for (address, mark) in sent.unwrap().marks {
            let mut pieces = self.pieces.iter().flat_map(|file| &file.1);
            let piece = pieces.find(|piece| piece.address == address).unwrap();
            let line = piece.first_line.clone();
            self.said(number, line).add(&Said::of(&mark));
        }
        self.tabs[number].act(MarkAction::KeepSent);
    }

    fn check(&mut self, number: usize) {
        self.tabs[number].catch_up();
        for row in self.tabs[number].rows() {
            let (lines, mut expected) = (self.first_lines(number, &row), Said::default());
            let said = lines
                .iter()
                .filter_map(|line| self.said[BROWSER_OF[number]].get(line));
            said.for_each(|said| expected.add(said));
            assert_eq!(
                Said::of(&row.mark),
                expected,
                "the mark on {lines:?} in tab {number}"
            );
        }
        let tab = &self.tabs[number];
        for file in tab.state.summary.files.iter() {
            let mut known = self.pieces.iter();
            if let Some((_, pieces)) = known.find(|it| it.0 == file.file.fingerprint) {
                let starts = pieces.iter().filter(|piece| starts_commit(piece, tab));
                assert_eq!(
                    file.total,
                    starts.count(),
                    "the commits of {} in tab {number}",
                    file.file.name
                );
            }
        }
        self.decisions.check(BROWSER_OF[number], tab);
        self.copies[BROWSER_OF[number]].check(&tab.browser);
        assert_eq!(
            tab.browser.count(Table::Files),
            tab.browser.0.blobs.borrow().len()
        );
    }

    /// A stored copy holds the commits that its file does, whatever was corrected in it.
    fn check_stored_copies(&self, number: usize) {
        for (file, pieces) in &self.pieces {
            if let Some(copy) = self.copies[BROWSER_OF[number]].get(file) {
                let commits = pieces.iter().filter(|piece| piece.starts_commit).count();
                assert_eq!(copy.commits, commits, "a stored copy");
            }
        }
    }

    /// Whatever is loaded by now, a tab that loads every file finds every mark and decision.
    fn check_nothing_is_lost(&mut self) {
        for number in [0, 2] {
            self.check_stored_copies(number);
            self.tabs[number] = self.tabs[number].browser.open("");
            self.tabs[number].add(&FILES);
            self.check(number);
            for (name, text) in BUILD_LOGS {
                self.tabs[number].add_log(name, text);
                self.decisions
                    .check_exactly(BROWSER_OF[number], &self.tabs[number]);
            }
        }
    }
}

fn starts_commit(piece: &Piece, tab: &Tab) -> bool {
    let mut corrections = tab.state.view.corrections.iter().rev();
    let last = corrections.find(|correction| Some(correction.at) == piece.address.place());
    last.map_or(piece.starts_commit, |correction| correction.starts)
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn no_work_is_lost_or_misplaced_and_a_link_shows_what_its_sender_saw(steps in vec((0..3usize, any_step()), 20..60)) {
        let mut world = World::new();
        for (tab, step) in &steps {
            world.take(*tab, step);
            (0..3).for_each(|tab| world.check(tab));
        }
        world.check_nothing_is_lost();
    }
}
