//! Applies the user's answers to the loaded history, and says where the bisection stands.

use analysis::{
    bisect::{self, Candidate, Parent, Progress, Standing},
    graph::Graph,
};
use model::{
    Address, BisectRole, Bisection, CommitId, Kind, Outcome, Trial, command, counted,
    text::start_of, visible,
};

use crate::{
    store::{CommitIndex, Entry, Source, Store},
    timeline::{GIVES_PARENTS, Timeline},
};

const SUBJECT_BYTES: usize = 100;

const NOT_HERE: &str = "So the culprit is not in this range, or the test is flaky.";
const GUESS: &str =
    "This list lacks some parents, so the choice is a guess, and the builds may prove nothing.";

pub struct Bisected {
    /// By position in the history.
    roles: Vec<BisectRole>,
    /// By position: builds have shown that it isn't the first bad commit.
    cleared: Vec<bool>,
    pub summary: Bisection,
    pub first_bad: Option<CommitIndex>,
}

impl Bisected {
    /// `suspicion` gives a row's chance before any build, and whether the user has ruled it out.
    pub fn new(
        store: &Store,
        timeline: &Timeline,
        trials: &[Trial],
        suspicion: impl Fn(CommitIndex) -> (f32, bool),
    ) -> Self {
        let answers = Answers::new(store, timeline, trials, suspicion);
        let progress = answers.progress();
        let Progress { standing, left } = &progress;
        let first_bad = match *standing {
            Standing::Proved(at) => Some(timeline.history.row(at)),
            _ => None,
        };
        let clears_others = !left.is_empty() && (answers.is_exact || first_bad.is_some());
        let mut cleared = vec![clears_others; answers.candidates.len()];
        left.iter().for_each(|&at| cleared[at as usize] = false);

        let role = |(candidate, &is_cleared): (&Candidate, &bool)| match candidate.outcome {
            Some(outcome) => BisectRole::Built(outcome),
            None if is_cleared => BisectRole::OutOfRange,
            None => BisectRole::InRange,
        };
        let mut roles: Vec<_> = answers.candidates.iter().zip(&cleared).map(role).collect();
        match *standing {
            Standing::Proved(at) => roles[at as usize] = BisectRole::FirstBad,
            Standing::Try { next, .. } => roles[next as usize] = BisectRole::Next,
            Standing::TryParent(parent) => {
                if let Build::Listed(at) = answers.parent(parent) {
                    roles[at as usize] = BisectRole::Next;
                }
            }
            _ => {}
        }
        Self {
            roles,
            cleared,
            summary: answers.summary(&progress),
            first_bad,
        }
    }

    pub fn role(&self, position: usize) -> BisectRole {
        self.roles[position]
    }

    pub fn has_cleared(&self, position: usize) -> bool {
        self.cleared[position]
    }
}

/// A commit that can be built. Numbers are positions in the history.
#[derive(Clone, Copy)]
enum Build<'a> {
    Listed(u32),
    /// A parent that its child names, and that no file lists.
    Named(CommitId<'a>),
    /// The parent of a commit whose file doesn't name it.
    ParentOf(u32),
}

/// The history, with what the user has said of its commits.
struct Answers<'a> {
    store: &'a Store,
    timeline: &'a Timeline,
    /// The history knows how all its commits descend from each other.
    is_exact: bool,
    /// No file is known to lack commits.
    is_whole: bool,
    /// By position in the history.
    candidates: Vec<Candidate>,
    /// The answers for commits that aren't listed.
    unlisted: Vec<Trial>,
    /// How many answers there are in all.
    builds: usize,
}

impl<'a> Answers<'a> {
    fn new(
        store: &'a Store,
        timeline: &'a Timeline,
        trials: &[Trial],
        suspicion: impl Fn(CommitIndex) -> (f32, bool),
    ) -> Self {
        let candidate = |(chance, ruled_out)| Candidate {
            chance,
            ruled_out,
            outcome: None,
        };
        let rows = timeline.history.rows.iter().copied();
        let mut answers = Self {
            store,
            timeline,
            is_exact: timeline.history.is_exact(),
            is_whole: store.sources.iter().all(Source::is_whole),
            candidates: rows.map(suspicion).map(candidate).collect(),
            unlisted: Vec::new(),
            builds: trials.len(),
        };
        trials.iter().for_each(|trial| answers.record(trial));
        answers
    }

    fn record(
        &mut self,
        &Trial {
            ref commit,
            outcome,
        }: &Trial,
    ) {
        let find = |address: &Address| self.position(self.timeline.find(self.store, address)?);
        let build = match commit.child() {
            // A file that was loaded after the answer was given may say which commit this is.
            Some(child) => find(&child).and_then(|at| self.parents(at)?.first().copied()),
            None => find(commit).map(Build::Listed),
        };
        match build {
            Some(Build::Listed(at)) => self.candidates[at as usize].outcome = Some(outcome),
            _ => self.unlisted.push(Trial {
                commit: build.map_or_else(|| commit.clone(), |build| self.address(build)),
                outcome,
            }),
        }
    }

    fn progress(&self) -> Progress {
        let outcomes = |at| {
            let parents = self.parents(at)?.into_iter();
            Some(parents.map(|parent| self.outcome(parent)).collect())
        };
        if self.is_exact {
            return bisect::progress(&self.timeline.history.graph, &self.candidates, outcomes);
        }
        bisect::progress(&self.guessed_graph(), &self.candidates, outcomes)
    }

    /// Where a commit's parents aren't named, the row before it stands in. That may still lead to the
    /// culprit, and can't blame another commit, since a proof rests on real parents alone.
    fn guessed_graph(&self) -> Graph {
        let mut graph = Graph::default();
        for at in 0..self.candidates.len() as u32 {
            match self.entry(at).parents() {
                Some(ids) => {
                    graph.push(ids.filter_map(|id| self.find_id(id)).filter(|&it| it < at))
                }
                None => graph.push(at.checked_sub(1)),
            }
        }
        graph
    }

    /// The commits that must pass for this one to be proved guilty. It is `None` for a merge whose
    /// file doesn't name them.
    fn parents(&self, at: u32) -> Option<Vec<Build<'a>>> {
        let entry = self.entry(at);
        let build = |id| self.find_id(id).map_or(Build::Named(id), Build::Listed);
        let named: Option<Vec<_>> = entry.parents().map(|ids| ids.map(build).collect());
        match (named, self.timeline.history.graph.parents(at)) {
            (named, _) if entry.shows(Kind::Merge) => named.filter(|all| all.len() > 1),
            // Git shows the oldest commit of a shallow clone with no parents, although it has some.
            (Some(named), _) if !named.is_empty() || self.is_whole => Some(named),
            (_, &[below]) if self.is_exact && self.is_whole => Some(vec![Build::Listed(below)]),
            _ => Some(vec![Build::ParentOf(at)]),
        }
    }

    fn parent(&self, Parent { child, index }: Parent) -> Build<'a> {
        self.parents(child)
            .expect("a parent that is asked for is known")[index]
    }

    fn outcome(&self, build: Build) -> Option<Outcome> {
        if let Build::Listed(at) = build {
            return self.candidates[at as usize].outcome;
        }
        let address = self.address(build);
        let trial = self.unlisted.iter().rfind(|it| it.commit.is_same(&address));
        trial.map(|trial| trial.outcome)
    }

    fn position(&self, row: CommitIndex) -> Option<u32> {
        self.timeline.history.position(row)
    }

    fn find_id(&self, id: CommitId) -> Option<u32> {
        self.position(self.timeline.find_id(self.store, id)?)
    }

    fn entry(&self, at: u32) -> Entry<'a> {
        self.store.entry(self.timeline.history.row(at))
    }

    fn address(&self, build: Build) -> Address {
        match build {
            Build::Listed(at) => self.entry(at).address(),
            Build::Named(id) => Address::Hash(id.as_str().into()),
            Build::ParentOf(at) => self.entry(at).address().first_parent(),
        }
    }
}

/// The words that the page shows.
impl Answers<'_> {
    fn summary(&self, Progress { standing, left }: &Progress) -> Bisection {
        let short = |at| self.short_name(Build::Listed(at));
        match *standing {
            Standing::Try { next, .. } => {
                let count = counted(left.len(), "commit");
                let text = match left.len() {
                    _ if !self.is_exact => "Build next:".into(),
                    1 => "No build has failed yet. Build the one commit that is left:".into(),
                    _ => format!("{count} are left. Build next:"),
                };
                self.ask(text, Build::Listed(next))
            }
            Standing::TryParent(parent) => {
                let (child, build) = (short(parent.child), self.parent(parent));
                let text = match build {
                    Build::ParentOf(_) => "To finish the proof, build".into(),
                    _ => format!("To prove {child} guilty, build its parent"),
                };
                self.ask(text, build)
            }
            Standing::Proved(at) => self.proof(at),
            Standing::ParentsUnknown(at) => self.tell(
                "A merge fails, but this list doesn't give its parents:",
                Build::Listed(at),
                format!("The culprit may be a commit that it brought in. {GIVES_PARENTS}"),
            ),
            Standing::ParentSkipped(parent) => {
                let skipped = self.short_name(self.parent(parent));
                let detail = format!("The proof needs {skipped} to pass, and that was skipped.");
                let text = "Nothing is proved, but the builds point to";
                self.tell(text, Build::Listed(parent.child), detail)
            }
            // Even if the history isn't exact, nothing that is listed comes before its oldest commit.
            Standing::ParentFails(parent) if self.is_exact || parent.child == 0 => {
                let detail = match parent.index {
                    0 => NOT_HERE.into(),
                    _ => format!(
                        "{NOT_HERE} To go on, load the commits that {} merged.",
                        short(parent.child)
                    ),
                };
                let text = "A commit that this list lacks fails too:";
                self.tell(text, self.parent(parent), detail)
            }
            Standing::Stuck if self.is_exact => {
                let text = match left.len() {
                    1 => "The one commit that is left was skipped:".into(),
                    count => format!(
                        "With the skipped builds, it could be any of {}, ending with",
                        counted(count, "commit")
                    ),
                };
                self.about(text, Build::Listed(left[left.len() - 1]))
            }
            Standing::Contradiction { good, bad } if self.is_exact => self.tell(
                format!("{} is bad, yet a descendant of it is good:", short(bad)),
                Build::Listed(good),
                "The test is flaky, or a commit between them mended it.".into(),
            ),
            Standing::AllGood => Bisection {
                detail: Some(match self.is_exact {
                    true => NOT_HERE.into(),
                    false => format!("{NOT_HERE} Or the list has another branch. {GIVES_PARENTS}"),
                }),
                ..without_commit("The newest commit is good.".into())
            },
            Standing::ParentFails(_) | Standing::Stuck | Standing::Contradiction { .. } => {
                Bisection {
                    detail: Some(GIVES_PARENTS.into()),
                    ..without_commit(
                        "This list lacks some parents, and these builds prove nothing.".into(),
                    )
                }
            }
        }
    }

    fn proof(&self, at: u32) -> Bisection {
        let parents = self.parents(at).unwrap_or_default();
        let names: Vec<_> = parents.iter().map(|&it| self.short_name(it)).collect();
        let detail = match parents[..] {
            [] => "It failed, and it has no parent.".into(),
            [Build::ParentOf(_)] => "It failed, and its parent passed.".into(),
            [_] => format!("It failed, and its parent {} passed.", names[0]),
            _ => format!("It failed, and its parents {} passed.", names.join(" and ")),
        };
        let detail = format!("{detail} That took {}.", counted(self.builds, "build"));
        let revert = |id: &str| command::revert(id, parents.len() > 1);
        Bisection {
            command: Some(self.command_for(at, revert)),
            is_proved: true,
            ..self.tell("The first bad commit is", Build::Listed(at), detail)
        }
    }

    fn ask(&self, text: String, build: Build) -> Bisection {
        Bisection {
            command: match build {
                Build::Listed(at) => Some(self.command_for(at, command::checkout)),
                Build::Named(id) => hash(id).and_then(command::checkout),
                Build::ParentOf(at) => Some(self.command_for(at, command::checkout_parent)),
            },
            detail: (!self.is_exact).then(|| format!("{GUESS} {GIVES_PARENTS}")),
            awaits_outcome: true,
            ..self.about(text, build)
        }
    }

    fn tell(&self, text: impl Into<String>, build: Build, detail: String) -> Bisection {
        Bisection {
            detail: Some(detail),
            ..self.about(text.into(), build)
        }
    }

    fn about(&self, text: String, build: Build) -> Bisection {
        Bisection {
            commit: Some((self.address(build), self.name(build))),
            is_listed: matches!(build, Build::Listed(_)),
            ..without_commit(text)
        }
    }

    /// The command for the commit's hash or, if it has none, one that finds the hash.
    fn command_for(&self, at: u32, for_hash: impl Fn(&str) -> Option<String>) -> String {
        let entry = self.entry(at);
        let command = entry.id().and_then(hash).and_then(for_hash);
        command.unwrap_or_else(|| command::find(entry.subject()))
    }

    /// Its id and its subject, as far as they are known.
    fn name(&self, build: Build) -> String {
        match build {
            Build::Listed(at) => title(self.entry(at)),
            Build::Named(id) => visible(id.short()).into(),
            Build::ParentOf(at) => format!("the parent of {}", self.name(Build::Listed(at))),
        }
    }

    /// Its id, or else its subject in quotes.
    fn short_name(&self, build: Build) -> String {
        match build {
            Build::Listed(at) => match self.entry(at).id() {
                Some(id) => self.name(Build::Named(id)),
                None => format!("“{}”", self.name(build)),
            },
            Build::Named(_) => self.name(build),
            Build::ParentOf(at) => format!("the parent of {}", self.short_name(Build::Listed(at))),
        }
    }
}

/// Its short id, if it has one, and its subject.
pub fn title(entry: Entry) -> String {
    let id = entry.id().map_or("", CommitId::short);
    let title = format!("{id} {}", start_of(entry.subject(), SUBJECT_BYTES));
    visible(&title).trim().into()
}

fn hash(id: CommitId<'_>) -> Option<&str> {
    id.is_hash().then(|| id.as_str())
}

fn without_commit(standing: String) -> Bisection {
    Bisection {
        standing,
        commit: None,
        is_listed: false,
        detail: None,
        command: None,
        awaits_outcome: false,
        is_proved: false,
    }
}
