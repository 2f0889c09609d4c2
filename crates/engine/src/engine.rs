//! The front that the session and the command line call. Each method brings the parts that it needs
//! up to date, and hands the work to one of them. What needs the library alone is asked of that.
//!
//! The engine is synchronous and knows no browser. Long work runs in steps, so that whoever drives
//! it can put a newer request first.

use std::{
    io::{self, Write},
    iter, mem,
    rc::Rc,
};

use import::run::Diagnosis;
use index_vec::IndexSlice;
use model::{Address, MarkEdit, MarkList, Problem, SentRanking, SourceId, Style, View, Zone};
use protocol::{
    Preview, ShareData, Showing, Suggestion, Summary, Window,
    link::COMFORTABLE_LENGTH,
    query::{Completion, QueryError},
    repository::{Detail, Scope},
};

use crate::{
    drawing::{self, Drawing},
    export::{self, Addition, ChangelogError, Export, Report},
    findings::{self, Findings, MissingDiff, Results},
    library::{Library, Loaded, StoredEdit},
    memo::{Memo, Revision, Tracked},
    saved::Purpose,
    store::Source,
};

#[derive(Default)]
pub struct Engine {
    showing: Tracked<Showing>,
    /// Call `settle` after a run of changes to its files.
    pub library: Library,
    findings: Findings,
    drawing: Drawing,
    /// The commits as a link's data, if the user keeps them in the page's URL.
    url_data: Memo<Option<(Revision, Revision)>, Option<String>>,
}

pub enum Step {
    Idle,
    Working,
    /// The search goes on, but has found what the top of the list will be.
    FirstRows(Window),
    Done(Option<Box<Summary>>, Window),
}

/// Showing a view.
impl Engine {
    pub fn show(&mut self, mut showing: Showing) {
        self.drawing.aim_at(mem::take(&mut showing.target));
        *self.showing.edit() = showing;
    }

    /// For a caller that wants the results and no window of rows.
    pub fn show_view(&mut self, view: View) {
        self.show(Showing {
            view,
            ..Showing::default()
        });
    }

    pub fn view(&self) -> &View {
        &self.showing.view
    }

    pub fn set_zone(&mut self, zone: Zone) {
        self.drawing.zone.set(zone);
    }

    /// Ranks the commits against what failed in a run: the failure that the view has chosen, or else those
    /// that may be new. `None` stands for no log.
    pub fn set_diagnosis(&mut self, diagnosis: Option<Rc<Diagnosis>>) {
        self.findings.diagnosis.set(diagnosis);
    }

    /// Works towards what the page hasn't been sent, for as long as `has_time` allows.
    pub fn step(&mut self, mut has_time: impl FnMut() -> bool) -> Step {
        self.refresh_library();
        self.refresh_url_data();
        let (library, findings, view) = (&self.library, &mut self.findings, &self.showing.view);
        if !findings.matches.refresh(library, view, &mut has_time) {
            let results = findings.results(library, view);
            let first_rows = self.drawing.first_rows(results, &self.showing);
            return first_rows.map_or(Step::Working, Step::FirstRows);
        }
        findings.find_unread(library, view);
        findings.rank(library, view, has_time);
        let results = findings.results(library, view);
        if results.suspects.is_awaited() {
            return Step::Working;
        }
        let url_data = (self.url_data.revision(), self.url_data.as_deref());
        match self.drawing.draw(results, &self.showing, url_data) {
            Some((summary, window)) => Step::Done(summary, window),
            None if self.is_ranking() => Step::Working,
            None => Step::Idle,
        }
    }

    /// Whether `step` has more to show, even after it has given rows.
    pub fn is_ranking(&self) -> bool {
        self.results().suspects.is_working()
    }

    pub fn suggest(&self, completion: &Completion) -> Vec<Suggestion> {
        drawing::suggest(self.results(), completion)
    }

    /// The query's error, or else any warning about it.
    pub fn check_query(&mut self) -> Result<Option<String>, QueryError> {
        self.searched().check_query()
    }

    /// Whether the query has a range that the files don't decide.
    pub fn is_query_undecided(&mut self) -> bool {
        self.searched().search.is_undecided
    }

    pub fn match_count(&mut self) -> usize {
        self.searched().search.counts.all
    }

    fn refresh_library(&mut self) {
        self.library.refresh(&self.showing.view.corrections);
        // A ranking of rows that are no longer there is dropped.
        let rows = self.library.revisions().rows;
        self.findings.suspects.refresh(rows, Default::default);
    }

    fn refresh_url_data(&mut self) {
        if !self.library.is_busy {
            let (store, revisions) = (&self.library.store, self.library.revisions());
            let inputs = (self.showing.wants_url_data).then_some((revisions.rows, revisions.names));
            let pack = || inputs.and_then(|_| export::link_data(store, COMFORTABLE_LENGTH));
            self.url_data.refresh(inputs, pack);
        }
    }

    fn results(&self) -> Results<'_> {
        self.findings.results(&self.library, self.view())
    }

    /// The results once the search has been run to its end.
    fn searched(&mut self) -> Results<'_> {
        self.refresh_library();
        self.findings
            .matches
            .refresh(&self.library, &self.showing.view, || true);
        self.findings.find_unread(&self.library, &self.showing.view);
        self.results()
    }

    /// The results once the search and the ranking have been run to their ends.
    fn ranked(&mut self) -> Results<'_> {
        self.searched();
        self.findings
            .rank(&self.library, &self.showing.view, || true);
        self.results()
    }
}

/// The loaded files.
impl Engine {
    /// Loads a file that is in memory, and settles.
    pub fn load_whole(&mut self, name: &str, bytes: &[u8]) -> Loaded {
        let loaded = self.library.load_whole(name, bytes);
        self.settle();
        loaded
    }

    /// Has the next `step` list the commits that have been loaded so far, unless a search is under
    /// way, which would then have to start again. Returns whether there will be new rows.
    pub fn show_progress(&mut self) -> bool {
        self.results().search.is_done() && self.library.list_progress()
    }

    /// Ends a run of loads, or an export.
    pub fn settle(&mut self) {
        self.library.is_busy = false;
        self.refresh_library();
    }

    pub fn sources(&self) -> &IndexSlice<SourceId, [Source]> {
        self.library.sources()
    }

    /// A few words that tell a file from others of its name.
    pub fn description(&self, source: SourceId) -> String {
        drawing::description(&self.library.store, source)
    }

    pub fn row_count(&self) -> usize {
        self.library.timeline.rows.len()
    }

    /// Whether a mark at this address would be on a row.
    pub fn holds(&self, address: &Address) -> bool {
        let (store, timeline) = (&self.library.store, &self.library.timeline);
        !timeline.rows_holding(store, address).is_empty()
    }

    pub fn message(&self, address: &Address) -> Option<&str> {
        let results = self.results();
        Some(results.store.entry(results.row_at(address)?).message())
    }

    /// The diffs that a code host could give for one commit or, with `None`, for the top suspects.
    pub fn missing_diffs(&self, commit: Option<&Address>) -> Vec<MissingDiff> {
        findings::missing_diffs(self.results(), commit)
    }

    /// Those of all the rows, up to `most`.
    pub fn all_missing_diffs(&self, most: usize) -> Vec<MissingDiff> {
        let results = self.results();
        let rows = results.timeline.rows.iter();
        let missing = |&row| MissingDiff::of(results.store.entry(row), results);
        rows.filter_map(missing).take(most).collect()
    }

    /// What the open repository is to be asked for, and of which commits. The view must have been shown.
    pub fn unread_commits(&self, scope: Scope) -> Option<(Detail, Vec<String>)> {
        self.results().unread_commits(scope)
    }

    /// How many of the matches are from a repository, and lack their paths.
    pub fn matches_without_paths(&mut self) -> usize {
        self.searched().matches_without_paths().len()
    }

    /// Advances whenever `unread_commits` may have another answer.
    pub fn unread_revision(&self) -> Revision {
        self.findings.unread.revision()
    }
}

/// Marks. Each edit returns what storage must do to match.
impl Engine {
    pub fn keep_sent_marks(&mut self) -> Vec<StoredEdit> {
        let sent = self.library.marks.take_sent();
        self.add_marks(sent)
    }

    /// Adds these to the user's own marks, and replaces nothing.
    pub fn add_marks(&mut self, marks: MarkList) -> Vec<StoredEdit> {
        self.refresh_library();
        self.library.add_marks(marks)
    }

    /// Makes the same edit to the row of each address.
    pub fn edit_marks(&mut self, addresses: &[Address], edit: MarkEdit) -> Vec<StoredEdit> {
        self.refresh_library();
        let edit_row = |address| self.library.edit_row(address, edit.clone());
        addresses.iter().flat_map(edit_row).collect()
    }

    /// The matches that are ticked, or those that aren't.
    pub fn matches_with_tick(&mut self, is_ticked: bool) -> Vec<Address> {
        let results = self.searched();
        results.addresses_of_matches(|row| results.marks.own_on(row).reviewed == is_ticked)
    }
}

/// Exports. After an [`Export`] is over or given up, call `settle`.
impl Engine {
    /// The matches, in the order that the page lists them.
    pub fn export_view(&mut self, style: Style) -> Export {
        self.ranked();
        self.library.is_busy = true;
        let results = self.findings.results(&self.library, &self.showing.view);
        Export::of_matches(results, self.drawing.listed(results, &self.showing), style)
    }

    /// All the commits, the view and the marks.
    pub fn export_everything(&mut self, purpose: Purpose) -> Export {
        let export = Export::of_everything(self.ranked(), purpose);
        self.library.is_busy = true;
        export
    }

    /// One file's commits alone, with no view and no marks.
    pub fn export_source(&mut self, source: SourceId, purpose: Purpose) -> Export {
        self.library.is_busy = true;
        Export::of_source(&self.library.store, source, purpose)
    }

    /// `None` after the last piece. A saved file that couldn't be opened again gives an error.
    pub fn next_piece(&self, export: &mut Export) -> Result<Option<Vec<u8>>, Problem> {
        export.next_piece(self.results())
    }

    /// Runs an export to its end, in memory.
    pub fn write_whole(
        &mut self,
        start: impl FnOnce(&mut Self) -> Export,
    ) -> Result<Vec<u8>, Problem> {
        let mut export = start(self);
        let pieces = iter::from_fn(|| self.next_piece(&mut export).transpose());
        let pieces: Result<Vec<_>, _> = pieces.collect();
        self.settle();
        pieces.map(|pieces| pieces.concat())
    }

    /// Writes the matches in input order, and counts them.
    pub fn export_as_given(
        &mut self,
        style: Style,
        colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        let results = self.searched();
        let matches = results.matches_among(&results.timeline.rows);
        export::write_rows(results, &matches, style, colour, out).map(|()| matches.len())
    }

    /// A changelog's text with the release notes of the matches added.
    pub fn add_to_changelog(&mut self, changelog: &str) -> Result<Addition, ChangelogError> {
        export::add_to_changelog(self.searched(), changelog)
    }

    /// Writes at most `count` matches as JSON Lines, likeliest first.
    pub fn export_ranked(&mut self, count: usize, out: &mut dyn Write) -> io::Result<()> {
        export::write_ranked(self.ranked(), count, out)
    }

    /// A report on the `count` likeliest matches, or on the few that are worth listing. It is `None`
    /// without a ranking.
    pub fn report(&mut self, count: Option<usize>) -> Option<Report<'_>> {
        Report::new(self.ranked(), count)
    }

    /// The chance that each of these commits caused the failure. It is 0 for one that isn't loaded.
    pub fn chances(&mut self, commits: impl Iterator<Item = Address>) -> Vec<f32> {
        let results = self.ranked();
        let rows = commits.map(|commit| results.row_at(&commit));
        rows.map(|row| row.map_or(0.0, |row| results.suspects.chance(row)))
            .collect()
    }

    pub fn ranking_to_send(&mut self) -> Option<SentRanking> {
        let results = self.ranked();
        results.suspects.to_send(results.store)
    }

    pub fn share_data(&mut self) -> ShareData {
        export::share_data(self.ranked())
    }

    /// All the commits as a link's data, if that takes at most `length` characters.
    pub fn link_data(&self, length: usize) -> Option<String> {
        export::link_data(&self.library.store, length)
    }

    pub fn preview(&mut self) -> Preview {
        export::preview(self.searched())
    }
}
