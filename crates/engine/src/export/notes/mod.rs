//! Release notes: the net changes of each release, under a few headings, with links and credits.

mod change;
mod credits;
mod explanation;
mod headings;
mod links;
mod plan;

use std::{collections::BTreeMap, io};

use foldhash::HashMap;
use model::{Aside, Kind, thousands};

use super::{Format, Row, escape};
use change::Change;
use headings::Heading;

pub use plan::plan;

const MOST_HEADINGS: usize = 25;

/// What the notes must know beyond each commit. Commits are known by `Row::number`.
#[derive(Default)]
pub struct Plan {
    /// Newest first. With none, the notes have no title.
    pub titles: Vec<String>,
    pub standings: HashMap<u32, Standing>,
    /// The sorts of commit that are usually left out, and that the user has switched back on.
    pub included: Vec<Aside>,
}

#[derive(Default)]
pub struct Standing {
    /// An index into the titles.
    pub release: usize,
    /// Its place in its release, counted from the commit that landed first.
    pub position: usize,
    /// It cancels out with another commit of its release.
    pub is_cancelled: bool,
    /// The commits that it follows up, if all of them are loaded.
    pub follows: Vec<u32>,
    /// For a reland, the subject of the original commit, which says what the change is.
    pub first_subject: Option<String>,
}

/// Nothing is written before the end, because any row may belong under the first heading.
#[derive(Default)]
pub struct Notes {
    plan: Plan,
    releases: BTreeMap<usize, Vec<Change>>,
}

/// How many commits there are of each sort that can be left out.
pub type AsideCounts = BTreeMap<Aside, usize>;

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
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            ..Self::default()
        }
    }

    pub fn add(&mut self, row: &Row) {
        let standing = self
            .plan
            .standings
            .remove(&row.number)
            .unwrap_or_else(|| Standing {
                is_cancelled: row.kinds.contains(Kind::Cancelled),
                ..Standing::default()
            });
        self.releases
            .entry(standing.release)
            .or_default()
            .push(Change::new(row, standing));
    }

    pub fn write(self) -> (String, AsideCounts) {
        let (mut parts, mut all_counts) = (Vec::new(), AsideCounts::new());
        for (index, mut changes) in self.releases {
            changes.sort_by_key(|change| change.standing.position);
            let title = self.plan.titles.get(index);
            parts.extend(title.map(|title| Part::Release(escape::text(title))));
            let credits = credits::paragraphs(&changes);
            let mut counts = AsideCounts::new();
            let items = gather(changes, &self.plan.included, &mut counts);
            let most =
                MOST_HEADINGS - usize::from(title.is_some()) - usize::from(!credits.is_empty());
            for (heading, items) in headings::arrange(items, most) {
                parts.push(Part::Heading(escape::text(heading.name())));
                parts.push(Part::Text(list(&heading, items)));
            }
            parts.extend((!credits.is_empty()).then(|| Part::Heading("Contributors".into())));
            parts.extend(
                credits
                    .into_iter()
                    .chain(left_out(&counts, &self.plan.included))
                    .map(Part::Text),
            );
            for (aside, count) in counts {
                *all_counts.entry(aside).or_default() += count;
            }
        }
        (joined(parts), all_counts)
    }
}

/// A piece of the notes, as Markdown.
enum Part {
    Release(String),
    Heading(String),
    Text(String),
}

/// Where many releases would make too many headings, only the releases are headings.
fn joined(parts: Vec<Part>) -> String {
    let has_releases = matches!(parts.first(), Some(Part::Release(_)));
    let headings = parts
        .iter()
        .filter(|part| !matches!(part, Part::Text(_)))
        .count();
    let written = parts.into_iter().map(|part| match part {
        Part::Heading(name) if headings > MOST_HEADINGS => format!("**{name}**\n"),
        Part::Heading(name) if has_releases => format!("### {name}\n"),
        Part::Heading(name) | Part::Release(name) => format!("## {name}\n"),
        Part::Text(text) => text + "\n",
    });
    written.collect::<Vec<_>>().join("\n")
}

/// Makes one item of each change with its follow-ups and repeats, and counts what has no item.
fn gather(changes: Vec<Change>, included: &[Aside], counts: &mut AsideCounts) -> Vec<Change> {
    let mut items: Vec<Change> = Vec::new();
    let mut item_of = HashMap::<u32, usize>::default();
    let mut by_subject = HashMap::<String, usize>::default();
    let mut leaves_out = |aside| {
        *counts.entry(aside).or_default() += 1;
        !included.contains(&aside)
    };
    for change in changes {
        if let Some(aside) = change.aside {
            items.extend((!leaves_out(aside)).then_some(change));
            continue;
        }
        // A fix is folded in only if all that it fixes is in this release. Otherwise users of an
        // earlier release need to see it.
        let targets: Option<Vec<_>> = change
            .standing
            .follows
            .iter()
            .map(|target| item_of.get(target).copied())
            .collect();
        let followed = targets
            .and_then(|targets| targets.last().copied())
            .filter(|_| change.may_fold());
        let repeated = by_subject
            .get(&change.subject_key)
            .copied()
            .filter(|_| !change.is_breaking);
        let host = (followed.filter(|_| leaves_out(Aside::Followups)))
            .or_else(|| repeated.filter(|_| leaves_out(Aside::Repeats)));
        item_of.insert(change.number, host.unwrap_or(items.len()));
        match host {
            Some(host) => items[host].absorb(change),
            None => {
                by_subject.insert(change.subject_key.clone(), items.len());
                items.push(change);
            }
        }
    }
    items
}

/// Items of one component stand together, and otherwise in the order of landing.
fn list(heading: &Heading, items: Vec<Change>) -> String {
    let mut scoped: Vec<_> = items
        .into_iter()
        .map(|item| (heading.scope_of(&item), item))
        .collect();
    scoped.sort_by_cached_key(|(scope, _)| scope.to_lowercase());
    let lines: Vec<_> = scoped
        .iter()
        .map(|(scope, item)| item.markdown(scope))
        .collect();
    lines.join("\n")
}

fn left_out(counts: &AsideCounts, included: &[Aside]) -> Option<String> {
    let left = counts.iter().filter(|(aside, _)| !included.contains(aside));
    let parts: Vec<_> = left
        .map(|(aside, &count)| format!("{} {}", thousands(count), aside.noun(count)))
        .collect();
    (!parts.is_empty()).then(|| format!("_Not listed separately: {}._", parts.join(", ")))
}
