//! Makes one item of a pull request's or a topic's merge and the commits that it brought.

use foldhash::HashMap;
use model::Aside;

use super::{change::Change, headings::states_its_type, landed::Place};

/// Returns the changes with each topic's commits folded into its merge. They are oldest first, so a
/// merge comes after its commits.
pub fn fold_topics(changes: Vec<Change>) -> Vec<Change> {
    let mut inside = HashMap::<u32, Vec<Change>>::default();
    let mut items = Vec::new();
    for change in changes {
        match change.standing.place {
            Place::Alone => items.push(change),
            // A merge inside a topic only brought its branch up to date.
            Place::Inside(_) if change.is_merge => {}
            Place::Inside(merge) => inside.entry(merge.0).or_default().push(change),
            Place::Topic => {
                let commits = inside.remove(&change.number).unwrap_or_default();
                items.extend(items_of(change, commits));
            }
        }
    }
    items
}

fn items_of(mut merge: Change, commits: Vec<Change>) -> Vec<Change> {
    let is_cancelled = |change: &Change| change.aside == Some(Aside::Cancelled);
    if is_cancelled(&merge) || !commits.is_empty() && commits.iter().all(is_cancelled) {
        merge.aside = Some(Aside::Cancelled);
        commits.into_iter().for_each(|commit| merge.take_in(commit));
        return vec![merge];
    }
    let (cancelled, mut commits): (Vec<_>, Vec<_>) = commits.into_iter().partition(is_cancelled);
    let speak_for_themselves = commits.len() == 1 || commits.iter().any(states_its_type);
    if !merge.has_title && speak_for_themselves {
        if commits.iter().any(|commit| !commit.standing.is_unmatched) {
            commits.retain(|commit| !commit.standing.is_unmatched);
        }
        commits.iter_mut().for_each(|commit| commit.land_by(&merge));
        return commits;
    }
    merge.aside = shared_aside(&merge, &commits);
    merge.commits_tag = commonest(commits.iter().map(|commit| commit.tags.first()));
    merge.folder = commonest(commits.iter().map(|commit| commit.folder.as_ref()));
    for commit in commits {
        merge.describe(&commit);
        merge.take_in(commit);
    }
    for commit in cancelled {
        merge.credits.absorb_as_helpers(commit.credits);
    }
    vec![merge]
}

/// A topic is left out for what its title says, or for what all its commits are.
fn shared_aside(merge: &Change, commits: &[Change]) -> Option<Aside> {
    if merge.is_breaking || commits.iter().any(|commit| commit.is_breaking) {
        return None;
    }
    let first = commits.first().and_then(|commit| commit.aside);
    let is_shared = commits.iter().all(|commit| commit.aside == first);
    merge
        .aside
        .or(first.filter(|_| is_shared && !merge.is_feature()))
}

/// The name that more than half of them have.
fn commonest<'a>(names: impl ExactSizeIterator<Item = Option<&'a String>>) -> Option<String> {
    let half = names.len() / 2;
    let mut counts = HashMap::<&String, usize>::default();
    for name in names.flatten() {
        *counts.entry(name).or_default() += 1;
    }
    let mut counts = counts.into_iter();
    counts.find_map(|(name, count)| (count > half).then(|| name.clone()))
}
