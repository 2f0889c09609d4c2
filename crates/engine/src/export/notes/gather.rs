//! Decides which changes get an item, and counts the others.

use std::collections::BTreeMap;

use foldhash::HashMap;
use model::{Aside, thousands};

use super::{change::Change, links::MOST_SHOWN};

/// How many commits there are of each sort that can be left out.
pub type AsideCounts = BTreeMap<Aside, usize>;

/// What one release leaves out.
pub struct Tally<'a> {
    /// The sorts that are counted, but listed all the same.
    included: &'a [Aside],
    pub counts: AsideCounts,
    /// The links to the pull requests of dependency bumps, as Markdown.
    bumps: Vec<String>,
}

impl<'a> Tally<'a> {
    pub fn new(included: &'a [Aside]) -> Self {
        Self {
            included,
            counts: AsideCounts::new(),
            bumps: Vec::new(),
        }
    }

    /// Counts the change, and returns whether its sort is left out.
    fn leaves_out(&mut self, aside: Aside, change: &Change) -> bool {
        // This sort is counted in commits, where the others count a topic once.
        let inside = if aside == Aside::Cancelled {
            change.inside.len()
        } else {
            0
        };
        *self.counts.entry(aside).or_default() += 1 + inside;
        if let (Aside::Bumps, Some(pull)) = (aside, &change.pull) {
            self.bumps.extend(change.links.find(pull).map(String::from));
        }
        !self.included.contains(&aside)
    }

    pub fn sentence(&self) -> Option<String> {
        let part = |(&aside, &count): (&Aside, &usize)| {
            let counted = format!("{} {}", thousands(count), aside.noun(count));
            // A bump can matter to a reader, so a few are linked.
            match aside == Aside::Bumps && count == self.bumps.len() && count <= MOST_SHOWN {
                true => format!("{counted} ({})", self.bumps.join(", ")),
                false => counted,
            }
        };
        let left = (self.counts.iter()).filter(|(aside, _)| !self.included.contains(aside));
        let parts: Vec<_> = left.map(part).collect();
        (!parts.is_empty()).then(|| format!("_Not listed separately: {}._", parts.join(", ")))
    }
}

/// Makes one item of each change with its follow-ups and repeats. The changes are oldest first.
pub fn gather(changes: Vec<Change>, tally: &mut Tally) -> Vec<Change> {
    let mut items: Vec<Change> = Vec::new();
    let mut item_of = HashMap::<u32, usize>::default();
    let mut by_subject = HashMap::<String, usize>::default();
    for change in changes {
        if let Some(aside) = change.aside {
            items.extend((!tally.leaves_out(aside, &change)).then_some(change));
            continue;
        }
        // A fix is folded in only if all that it fixes is in this release. Otherwise users of an
        // earlier release need to see it.
        let targets = change.standing.follows.iter();
        let targets: Option<Vec<_>> = targets.map(|target| item_of.get(target).copied()).collect();
        let followed = targets.and_then(|targets| targets.last().copied());
        let followed = followed.filter(|_| change.may_fold());
        let key = change.repeat_key();
        let repeated = by_subject
            .get(&key)
            .copied()
            .filter(|_| !change.is_breaking);
        let host = (followed.filter(|_| tally.leaves_out(Aside::Followups, &change)))
            .or_else(|| repeated.filter(|_| tally.leaves_out(Aside::Repeats, &change)));
        for &number in change.inside.iter().chain([&change.number]) {
            item_of.insert(number, host.unwrap_or(items.len()));
        }
        match host {
            Some(host) => items[host].absorb(change),
            None => {
                by_subject.insert(key, items.len());
                items.push(change);
            }
        }
    }
    items
}
