//! What a ranking comes to, for people: as a comment in Markdown, or as text for a terminal.

mod comment;
mod hunk;
mod terminal;

use std::fmt;

use import::{
    failure::Line,
    run::{Diagnosis, RunFailure},
};
use model::{Cleared, Kind, Standing, Verdict, WORTH_LISTING, counted, gate, percent, visible};

use super::Row;
use crate::{
    findings::{Blame, Results},
    store::{CommitIndex, Source},
};

/// Of each cause. A report is read at a glance, and the log has the rest.
const MOST_QUOTED: usize = 3;
/// In characters.
const LONGEST_LINE: usize = 240;
/// In each list of tests or commits.
const MOST_LISTED: usize = 10;
/// How many suspects a report has for each cause, unless the user asks for another number.
const SUSPECTS: usize = 5;

pub struct Report<'a> {
    diagnosis: Option<&'a Diagnosis>,
    /// There is at least one, and the first is what the list is ranked by.
    causes: Vec<Cause<'a>>,
    /// The failures that no cause has: those that are old, flaky or the machine's, or weren't chosen.
    set_aside: Vec<&'a RunFailure>,
    /// How many commits were ranked. It is `None` if no failure is a commit's fault.
    total: Option<usize>,
    /// Those commits as git names them, if that is known.
    range: Option<String>,
    /// Why commits are missing from those.
    missing: Vec<String>,
    /// The filter that the suspects match, if there is one.
    query: &'a str,
    /// The user has asked for some number of suspects.
    has_count: bool,
    /// The other commits that have a note, are ruled out, or are reverted.
    others: Vec<Row<'a>>,
    cleared_by_bisecting: usize,
}

/// Failures that seem to have one cause, and the commits that could be it.
struct Cause<'a> {
    /// Empty for a ranking that came without its log.
    failures: Vec<&'a RunFailure>,
    verdict: Verdict,
    /// The likeliest first. Each has its `suspect`.
    suspects: Vec<Row<'a>>,
}

impl<'a> Report<'a> {
    /// A report on the `count` likeliest matches, or on the few that are worth listing. It is `None`
    /// without a verdict.
    pub(crate) fn new(results: Results<'a>, count: Option<usize>) -> Option<Self> {
        let (suspects, diagnosis) = (results.suspects, results.diagnosis);
        let verdict = suspects.verdict()?;
        let failures_at = |indexes: &[usize]| {
            let found = indexes.iter().filter_map(|&at| diagnosis?.failures.get(at));
            found.collect::<Vec<_>>()
        };
        let cause = |blame: &Blame<'a>| {
            let is_listed = |&row: &CommitIndex| {
                (count.is_some() || blame.chance(row) >= WORTH_LISTING)
                    && results.search.matches(row)
            };
            let listed = blame.left().into_iter().filter(is_listed);
            let row = |row| Row {
                suspect: blame.suspect(row),
                ..Row::new(results, row)
            };
            Cause {
                failures: failures_at(blame.failures),
                verdict: blame.verdict.clone(),
                suspects: listed.take(count.unwrap_or(SUSPECTS)).map(row).collect(),
            }
        };
        let blames = suspects.blames(results.store);
        let mut causes: Vec<_> = blames.iter().map(cause).collect();
        let mut explained: Vec<_> = blames.iter().flat_map(|it| it.failures).copied().collect();
        if blames.is_empty() {
            explained =
                diagnosis.map_or_else(Vec::new, |it| it.in_focus(results.view.failure.chosen));
            let (failures, suspects) = (failures_at(&explained), Vec::new());
            causes.push(Cause {
                failures,
                verdict,
                suspects,
            });
        }
        let shown = diagnosis.into_iter().flat_map(Diagnosis::shown);
        let set_aside = shown.filter(|(at, _)| !explained.contains(at));

        let ranked = results.likeliest_first();
        let is_bisected = |row: &CommitIndex| suspects.cleared(*row) == Some(Cleared::Bisected);
        let is_of_note = |row: &&CommitIndex| {
            let is_noted = results.timeline.notes.contains_key(*row);
            let mut listed = causes.iter().flat_map(|cause| &cause.suspects);
            (is_noted || suspects.cleared(**row).is_some() && !is_bisected(row))
                && listed.all(|suspect| suspect.number != row.0)
        };
        Some(Self {
            diagnosis,
            set_aside: set_aside.map(|(_, found)| found).collect(),
            total: suspects.is_ranked().then_some(ranked.len()),
            range: range_of(results),
            missing: results.what_is_missing(),
            query: &results.matches.in_force,
            has_count: count.is_some(),
            others: (ranked
                .iter()
                .filter(is_of_note)
                .map(|&row| Row::new(results, row)))
            .collect(),
            cleared_by_bisecting: ranked.iter().copied().filter(is_bisected).count(),
            causes,
        })
    }

    pub fn markdown(&self) -> String {
        written(|out| comment::write(self, out))
    }

    pub fn text(&self) -> String {
        written(|out| terminal::write(self, out))
    }

    /// Such as "2 new failures in all 3 jobs". It is `None` without a log.
    fn heading(&self, cause: &Cause) -> Option<String> {
        let first = cause.failures.first()?;
        let is_shared = |is_same: fn(&RunFailure, &RunFailure) -> bool| {
            cause.failures.iter().all(|it| is_same(it, first))
        };
        let noun = match first.standing {
            _ if !is_shared(|one, other| one.standing == other.standing) => "failure",
            Standing::New => "new failure",
            Standing::AlreadyFailing => "old failure",
            Standing::Flaky => "flaky test",
            _ => "failure",
        };
        let place = first
            .whereabouts
            .as_ref()
            .filter(|_| is_shared(|one, other| one.whereabouts == other.whereabouts));
        let what = counted(cause.failures.len(), noun);
        Some(place.map_or(what.clone(), |place| format!("{what} {place}")))
    }

    /// Why the verdict may not hold, or covers less than it seems to.
    fn caveats(&self, cause: &Cause) -> Vec<String> {
        let mut sentences = Vec::from_iter(cause.verdict.caveat.clone());
        if self.total.is_some() {
            sentences.extend(self.missing.iter().map(|reason| reason.replace('`', "'")));
        }
        if !self.query.is_empty() {
            let query = gate::mask(self.query).replace('`', "'");
            sentences.push(format!("Only commits that match `{query}` are listed."));
        }
        sentences
    }

    fn chance_of_none(&self, cause: &Cause) -> Option<String> {
        let chance = percent(cause.verdict.none_chance);
        Some(match self.total? {
            1 => format!("The chance that it is not this commit is {chance}."),
            total => format!("The chance that it is none of the {total} is {chance}."),
        })
    }

    /// The failures that no cause has, under a heading for each standing.
    fn failures_set_aside(&self) -> Vec<(&'static str, Vec<&RunFailure>)> {
        let heading = |found: &RunFailure| match found.standing {
            Standing::AlreadyFailing => "Already failing",
            Standing::Flaky => "Flaky",
            Standing::Machine(_) => "The machine's",
            _ => "Also failing",
        };
        let section = |wanted| {
            let all = self.set_aside.iter().copied();
            (
                wanted,
                all.filter(|it| heading(it) == wanted).collect::<Vec<_>>(),
            )
        };
        let sections = ["Also failing", "Already failing", "Flaky", "The machine's"].map(section);
        sections
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
            .collect()
    }

    fn other_commits(&self) -> Vec<(&'static str, Vec<&Row<'_>>)> {
        let heading = |row: &Row| match row.suspect.as_ref().and_then(|it| it.cleared) {
            Some(Cleared::RuledOut) => "Ruled out",
            Some(Cleared::Reverted) => "Reverted before the build",
            _ => "Notes",
        };
        let section = |wanted| {
            let all = self.others.iter();
            (
                wanted,
                all.filter(|it| heading(it) == wanted).collect::<Vec<_>>(),
            )
        };
        let sections = ["Notes", "Ruled out", "Reverted before the build"].map(section);
        sections
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
            .collect()
    }
}

impl Cause<'_> {
    /// The excerpts of its first failures.
    fn quoted(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for found in self.failures.iter().take(MOST_QUOTED) {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend(found.failure.excerpt.iter().map(shown));
        }
        if let more @ 1.. = self.failures.len().saturating_sub(MOST_QUOTED) {
            lines.extend([
                String::new(),
                format!("… and {}", counted(more, "more failure")),
            ]);
        }
        lines
    }
}

/// `GOOD..BAD`, for one whole list in which each commit follows the one before.
fn range_of(results: Results) -> Option<String> {
    let (store, timeline) = (results.store, results.timeline);
    let rows = &timeline.history.rows;
    let is_merge = |row: &CommitIndex| timeline.kinds[row.index()].contains(Kind::Merge);
    let is_one_list = store.sources.len() == 1 && store.sources.iter().all(Source::is_whole);
    (is_one_list && timeline.history.is_exact() && !rows.iter().any(is_merge)).then_some(())?;
    let good = store.entry(*rows.first()?).parents()?.next()?;
    let bad = store.entry(*rows.last()?).id()?;
    (good.is_hash() && bad.is_hash()).then(|| format!("{}..{}", good.short(), bad.short()))
}

fn written(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut out = String::new();
    write(&mut out).expect("writing to a string doesn't fail");
    out
}

fn shown(line: &Line) -> String {
    shorten(&line.text)
}

fn shorten(text: &str) -> String {
    let text = visible(text);
    match text.char_indices().nth(LONGEST_LINE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into_owned(),
    }
}

/// The first few items, each as `write` gives it, and then how many more there are.
fn listed<T>(items: &[T], write: impl Fn(&T) -> String) -> Vec<String> {
    let mut lines: Vec<_> = items.iter().take(MOST_LISTED).map(write).collect();
    if items.len() > MOST_LISTED {
        lines.push(format!("and {} more", items.len() - MOST_LISTED));
    }
    lines
}

/// What follows a failure's title in a list: where it fails and, if it is the machine's, why.
fn circumstances(found: &RunFailure) -> String {
    let place = found.whereabouts.iter().map(|place| format!(", {place}"));
    let trouble = match found.standing {
        Standing::Machine(trouble) => format!(": it looks as if {}", trouble.description()),
        _ => String::new(),
    };
    place.chain([trouble]).collect()
}
