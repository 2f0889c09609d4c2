//! Where parsers put commits and problems. It numbers the commits and sees which way time runs.

use model::{Commit, CommitId, Direction, Landmark, Problem, Severity, command::LOG, thousands};

use super::{drawing::Drawing, git::decorations::GRAFTED};
use crate::limits::MOST_COMMITS;

/// Jenkins keeps this many commits of a build, and drops the older ones without a word.
const JENKINS_CAP: usize = 1024;
const MOST_PROBLEMS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The name that the user sees, as in "git log", "GitHub JSON".
    pub name: &'static str,
    pub(crate) evidence: Evidence,
}

/// What a format knows its files by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// A header or markup that only this format has.
    Structure,
    /// Hashes, authors or dates, laid out as only this format has them.
    Facts,
    /// The look of the lines as a whole.
    Looks,
    /// No firm sign: the text doesn't even mark where each commit starts.
    Prose,
}

impl Format {
    /// Whether it has found more than lines that could be subjects, as a log's lines could.
    pub(crate) fn rules_out_a_log(self) -> bool {
        matches!(self.evidence, Evidence::Structure | Evidence::Facts)
    }

    /// Whether a model decides where the commits start.
    pub fn guesses_boundaries(self) -> bool {
        self.evidence == Evidence::Prose
    }
}

#[derive(Debug, PartialEq)]
pub struct Summary {
    pub format: Format,
    /// Which way time runs in the order that the commits came out in.
    pub direction: Direction,
    pub problems: Vec<Problem>,
    /// In a file of several builds, the number of each build's first commit, counted from 0.
    pub build_starts: Vec<u32>,
    /// The console's text, in a mail about a failed build.
    pub failure: Option<String>,
}

/// What a format knows of the order of its commits.
#[derive(Clone, Copy)]
pub enum Order {
    Always(Direction),
    /// This order is taken unless the parents, or else most of the dates, show the other.
    Usually(Direction),
}

/// What is known of a file so far.
pub struct Tally {
    pub format: Format,
    pub order: Order,
    pub count: usize,
    /// The line being read, from 1. For a parser of whole files, the line where its text starts.
    pub line: u64,
    /// How many non-blank lines stand above the parser's text.
    pub lines_above: u32,
    /// The build that the next commits came in. It is added to their landmarks.
    pub build: Option<Landmark>,
    /// The web address of the repository that the next commits are in, if the file names it only once.
    pub repository: Option<String>,
    pub failure: Option<String>,
    /// The file itself says whether it is whole, so that needn't be guessed from its number of commits.
    pub states_extent: bool,
    /// The commits that wait for a drawn graph to show their parents.
    pub drawing: Drawing,
    most_commits: usize,
    is_over_limit: bool,
    problems: Vec<Problem>,
    build_starts: Vec<u32>,
    last_build: Option<Landmark>,
    /// How often a commit was the child of the one before it, less how often it was the parent.
    parent_votes: i64,
    /// How often a commit was newer than the one before it, less how often it was older.
    date_votes: i64,
    /// The id of the commit before, or nothing.
    last_id: String,
    /// The ids of its parents, each followed by a space.
    last_parents: String,
    last_seconds: Option<i64>,
}

impl Tally {
    pub fn new(format: Format, order: Order, above: &str, most_commits: usize) -> Self {
        Self {
            format,
            order,
            count: 0,
            line: 1 + above.matches('\n').count() as u64,
            lines_above: above.lines().filter(|line| !line.trim().is_empty()).count() as u32,
            build: None,
            repository: None,
            failure: None,
            states_extent: false,
            drawing: Drawing::default(),
            most_commits,
            is_over_limit: false,
            build_starts: Vec::new(),
            last_build: None,
            problems: Vec::new(),
            parent_votes: 0,
            date_votes: 0,
            last_id: String::new(),
            last_parents: String::new(),
            last_seconds: None,
        }
    }

    pub fn check_limit(&self) -> Result<(), Problem> {
        if !self.is_over_limit {
            return Ok(());
        }
        Err(Problem::error(format!(
            "With it, what is loaded would pass the limit of {} commits. Remove a file, or list fewer commits.",
            thousands(MOST_COMMITS)
        )))
    }

    pub fn into_summary(mut self) -> Summary {
        if self.count == 0 && self.problems.is_empty() {
            let cause = "This lists no changes, as for a build that had none.";
            self.problems.push(Problem::new(Severity::Info, cause));
        }
        let votes = [self.parent_votes, self.date_votes];
        let direction = match (self.order, votes.into_iter().find(|&votes| votes != 0)) {
            // A job lists its builds newest first, and the commits of each oldest first.
            (Order::Always(Direction::OldestFirst), _) if self.build_starts.len() > 1 => {
                Direction::Mixed
            }
            (Order::Always(direction), _) | (Order::Usually(direction), None) => direction,
            (_, Some(1..)) => Direction::OldestFirst,
            (_, Some(_)) => Direction::NewestFirst,
        };
        Summary {
            format: self.format,
            direction,
            problems: self.problems,
            build_starts: if direction == Direction::Mixed {
                self.build_starts
            } else {
                Vec::new()
            },
            failure: self.failure,
        }
    }

    /// Compares a commit with the one before it, to learn which way time runs.
    fn vote(&mut self, commit: &Commit) {
        let id = commit.id.as_deref().unwrap_or_default();
        let parents = commit.parents.as_deref().unwrap_or_default();
        let is_same = |left: &str, right: &str| CommitId::new(left).is_same(CommitId::new(right));
        let is_child = parents.iter().any(|parent| is_same(parent, &self.last_id));
        let is_parent = (self.last_parents.split_terminator(' ')).any(|parent| is_same(parent, id));
        self.parent_votes += i64::from(is_child) - i64::from(is_parent);
        id.clone_into(&mut self.last_id);
        self.last_parents.clear();
        for parent in parents {
            self.last_parents.extend([parent, " "]);
        }
        if let Some(date) = commit.date
            && let Some(last) = self.last_seconds.replace(date.seconds)
        {
            self.date_votes += (date.seconds - last).signum();
        }
    }
}

pub struct Output<'a> {
    pub tally: &'a mut Tally,
    sink: &'a mut dyn FnMut(&Commit),
}

impl<'a> Output<'a> {
    pub fn new(tally: &'a mut Tally, sink: &'a mut dyn FnMut(&Commit)) -> Self {
        Self { tally, sink }
    }

    pub fn commit(&mut self, mut commit: Commit) {
        if !self.has_room_for(1) {
            return;
        }
        if self.tally.build != self.tally.last_build {
            self.tally.last_build.clone_from(&self.tally.build);
            self.tally.build_starts.push(self.tally.count as u32);
        }
        if let Some(at) = commit.landmarks.iter().position(|it| it.name == GRAFTED) {
            commit.landmarks.remove(at);
            // git shows it as a root, which adds every file.
            commit.parents.take_if(|parents| parents.is_empty());
            (commit.paths, commit.size, commit.diff) = Default::default();
            self.report_gap(
                "This list is incomplete: the clone is shallow, so older commits are missing, and what its \
                 oldest one changed is unknown. Run git fetch --unshallow, or check out with the full history.",
            );
        }
        commit.landmarks.extend(self.tally.build.clone());
        commit.repository = commit
            .repository
            .or(self.tally.repository.clone().map(Into::into));
        if !self.tally.format.guesses_boundaries() {
            commit.place = self.tally.count as u32;
        }
        self.tally.count += 1;
        commit.merge |= commit.parents.as_ref().is_some_and(|ids| ids.len() > 1);
        if self.tally.drawing.is_empty() {
            self.hand_on(&commit);
        } else {
            self.tally.drawing.hold(commit.into_owned());
            self.hand_on_drawn();
        }
    }

    /// Hands on the commits that still wait for their parents when the file ends.
    pub fn end_drawing(&mut self) {
        self.tally.drawing.end();
        self.hand_on_drawn();
    }

    fn hand_on_drawn(&mut self) {
        while let Some(commit) = self.tally.drawing.release() {
            self.hand_on(&commit);
        }
    }

    fn hand_on(&mut self, commit: &Commit) {
        self.tally.vote(commit);
        (self.sink)(commit);
    }

    /// A parser that holds commits back asks this before it takes another. If there is no room, the
    /// file is refused.
    pub fn has_room_for(&mut self, commits: usize) -> bool {
        self.tally.is_over_limit |= self.tally.count + commits > self.tally.most_commits;
        !self.tally.is_over_limit
    }

    /// Once this is true the file will be refused, so a parser can skip the rest of its text.
    pub fn is_over_limit(&self) -> bool {
        self.tally.is_over_limit
    }

    /// Each cause is reported once, and only the first few, so that a broken file doesn't flood the page.
    pub fn report(&mut self, problem: Problem) {
        let problems = &mut self.tally.problems;
        let is_first_gap = problem.leaves_gap && !problems.iter().any(|told| told.leaves_gap);
        if (problems.len() < MOST_PROBLEMS || is_first_gap)
            && problems.iter().all(|told| told.cause != problem.cause)
        {
            problems.push(problem);
        }
    }

    pub fn inform(&mut self, cause: impl Into<String>) {
        self.report(Problem::new(Severity::Info, cause));
    }

    pub fn warn(&mut self, cause: impl Into<String>) {
        self.report(Problem::new(Severity::Warning, cause));
    }

    pub fn warn_at(&mut self, line: u64, cause: impl Into<String>) {
        self.report(Problem::new(Severity::Warning, cause).at_line(line));
    }

    /// For a cause that leaves commits out.
    pub fn report_gap(&mut self, cause: impl Into<String>) {
        self.report(Problem::gap(cause));
    }

    pub fn report_gap_at(&mut self, line: u64, cause: impl Into<String>) {
        self.report(Problem::gap(cause).at_line(line));
    }

    /// The file stops at `line`, before its format lets it. With no commit yet, that is an error.
    pub fn cut_short(&mut self, line: u64) -> Result<(), Problem> {
        if self.tally.count == 0 {
            let cause = "This is cut short before its first whole commit. Save it again.";
            return Err(Problem::error(cause).at_line(line));
        }
        let cause =
            "This is cut short. The commits before the cut are shown; save it again for the rest.";
        self.report_gap_at(line, cause);
        Ok(())
    }

    /// For formats whose only sign of a cut is a last line with no line break.
    pub fn maybe_cut_short(&mut self) {
        let cause = "The last line has no line break, so this may be cut short.";
        self.report(Problem::new(Severity::Info, cause).at_line(self.tally.line));
    }

    pub fn check_jenkins_cap(&mut self, commits_of_checkout: usize) {
        if commits_of_checkout == JENKINS_CAP {
            self.report_gap(format!(
                "This list is probably incomplete: Jenkins keeps only the newest 1,024 commits of \
                 a build. Use {LOG} for the whole range."
            ));
        }
    }
}
