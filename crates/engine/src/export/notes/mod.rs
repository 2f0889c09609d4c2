//! Release notes: the net changes of each release, under a few headings, with links and credits.

mod caveat;
mod change;
mod changelog;
mod credits;
mod document;
mod explanation;
mod gather;
mod headings;
mod landed;
mod links;
mod people;
mod plan;
mod topic;
mod undone;

use std::{collections::BTreeMap, io};

use analysis::message::Trackers;
use model::Kind;

use super::{Format, Row, escape};
use crate::{findings::Results, store::CommitIndex};
use caveat::Caveat;
use change::Change;
use document::{Group, MOST_HEADINGS, ReleaseNotes};
use gather::{AsideCounts, Tally};
use headings::Heading;
use people::People;
use plan::{Plan, Standing};

pub use changelog::{Addition, ChangelogError, Outcome, add_to_changelog};
pub use plan::plan;

/// Nothing is written before the end, because any row may belong under the first heading.
#[derive(Default)]
pub struct Notes {
    plan: Plan,
    /// By their index in `Plan::tags`.
    releases: BTreeMap<usize, Vec<Change>>,
}

impl Format for Notes {
    fn row(&mut self, row: &Row, _: &mut dyn io::Write) -> io::Result<()> {
        self.add(row);
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut dyn io::Write) -> io::Result<()> {
        out.write_all(self.write().0.as_bytes())
    }
}

impl Notes {
    pub fn new(mut plan: Plan) -> Self {
        let mut releases = BTreeMap::<_, Vec<_>>::new();
        for change in plan.unmatched.drain(..) {
            releases
                .entry(change.standing.release)
                .or_default()
                .push(change);
        }
        Self { plan, releases }
    }

    /// The notes of these matches, made without a pause.
    pub fn of(results: Results, matches: &[CommitIndex]) -> Self {
        let mut notes = Self::new(plan(results, matches));
        for &row in matches {
            notes.add(&Row::new(results, row));
        }
        notes
    }

    fn add(&mut self, row: &Row) {
        let standing = self.plan.standings.remove(&row.number);
        let standing = standing.unwrap_or_else(|| Standing {
            is_cancelled: row.kinds.contains(Kind::Cancelled),
            ..Standing::default()
        });
        let changes = self.releases.entry(standing.release).or_default();
        changes.push(Change::new(row, standing));
    }

    /// The Markdown, and how many commits there are of each sort that can be left out.
    pub fn write(self) -> (String, AsideCounts) {
        let has_titles = self.has_titles();
        let paragraph = |caveat: Caveat| {
            format!(
                "_{}_\n\n",
                escape::subject(&caveat.to_string(), Trackers::default())
            )
        };
        let caveat = self.plan.caveat.map(paragraph).unwrap_or_default();
        let (releases, counts) = self.arrange();
        (caveat + &document::markdown(&releases, has_titles), counts)
    }

    fn has_titles(&self) -> bool {
        self.plan.tags.iter().any(Option::is_some)
    }

    fn arrange(self) -> (Vec<ReleaseNotes>, AsideCounts) {
        let has_titles = self.has_titles();
        let Self { plan, releases } = self;
        let all_changes = releases.values().flatten();
        let people = People::among(all_changes.flat_map(|change| change.credits.everyone()));
        let (mut arranged, mut all_counts) = (Vec::new(), AsideCounts::new());
        for (index, mut changes) in releases {
            changes.sort_by_key(|change| change.standing.position);
            let changes = topic::fold_topics(changes);
            let contributors = credits::paragraphs(&changes, &people);
            let mut tally = Tally::new(&plan.included);
            let items = gather::gather(changes, &mut tally);
            let most =
                MOST_HEADINGS - usize::from(has_titles) - usize::from(!contributors.is_empty());
            let groups = headings::arrange(items, most).into_iter();
            arranged.push(ReleaseNotes {
                tag: plan.tags.get(index).cloned().flatten(),
                groups: groups
                    .map(|(heading, items)| group(&heading, items, &people))
                    .collect(),
                contributors,
                left_out: tally.sentence(),
            });
            for (aside, count) in tally.counts {
                *all_counts.entry(aside).or_default() += count;
            }
        }
        (arranged, all_counts)
    }
}

/// Items of one component stand together, and otherwise in the order of landing.
fn group(heading: &Heading, items: Vec<Change>, people: &People) -> Group {
    let scoped = items
        .into_iter()
        .map(|item| (heading.scope_of(&item), item));
    let mut scoped: Vec<_> = scoped.collect();
    scoped.sort_by_cached_key(|(scope, _)| scope.to_lowercase());
    let items = scoped.into_iter();
    Group {
        heading: escape::text(heading.name()),
        items: items
            .map(|(scope, item)| item.into_item(&scope, people))
            .collect(),
    }
}
