//! Finds the commits that backports name as their origins, by hash or by pull request.

use foldhash::{HashMap, HashSet};
use model::{CommitId, Kind, fold};

use super::{
    Candidate, Logs, Stated,
    backport::{Backported, Extent, backported, plain_title},
    changes::Groups,
    pulls::{Number, Pull, pull_in_trailer, pull_landed_by},
};
use crate::{
    message::{Merged, after_tags},
    relations::origins::origins,
};

/// The result is sorted.
pub fn find<'a>(logs: &impl Logs<'a>, all: &[u32], groups: &mut Groups) -> Vec<Stated> {
    let by_hash = by_hash(logs, all, groups);
    let mut stated = by_pull(logs, all, &by_hash);
    for &Stated { backport, original } in &by_hash {
        // A pick of a merge applies all that the merge brought.
        let merged = logs.merged_by(original).into_iter();
        stated.extend(merged.map(|original| Stated { backport, original }));
    }
    stated.extend(by_hash);
    stated.retain(|&Stated { backport, original }| {
        let is_revert = |at| logs.commit(at).shows(Kind::Revert);
        // A revert that names an ordinary commit as its origin is quoting its target's message.
        logs.are_apart(backport, original) && (!is_revert(backport) || is_revert(original))
    });
    stated.sort_unstable_by_key(|pick| (pick.original, pick.backport));
    stated.dedup();
    for same in stated.chunk_by(|one, next| one.original == next.original) {
        groups.add(&[same[0].original], same.iter().map(|pick| pick.backport));
    }
    stated.sort_unstable();
    stated
}

/// The result is sorted. Backports of a commit that isn't loaded are added to `groups` directly.
fn by_hash<'a>(logs: &impl Logs<'a>, all: &[u32], groups: &mut Groups) -> Vec<Stated> {
    let named_by = |&at: &u32| origins(logs.commit(at).folded()).map(move |origin| (origin, at));
    let mut named: Vec<_> = all.iter().flat_map(named_by).collect();
    if named.is_empty() {
        return Vec::new();
    }
    named.sort_unstable();
    let with_id = |&at: &u32| Some((logs.commit(at).id()?, at));
    let mut ids: Vec<_> = all.iter().filter_map(with_id).collect();
    ids.sort_unstable();
    let loaded = |origin: CommitId| {
        // A shortened hash sorts just before the hashes that it starts.
        let after = ids.partition_point(|&(id, _)| id < origin);
        let near = ids[after.saturating_sub(1)..].iter().take(3);
        let mut same = near.filter(|(id, _)| id.is_same(origin));
        let only = same.next().filter(|_| same.next().is_none());
        only.map(|&(_, at)| at)
    };
    let mut stated = Vec::new();
    for same in named.chunk_by(|one, next| one.0.is_same(next.0)) {
        let backports = same.iter().map(|&(_, at)| at);
        match loaded(same[same.len() - 1].0) {
            Some(original) => {
                stated.extend(backports.map(|backport| Stated { backport, original }))
            }
            None if same.len() > 1 => groups.add(&[], backports),
            None => {}
        }
    }
    stated.sort_unstable();
    stated
}

/// The commits that one file has of a pull request.
struct Landed<'a> {
    /// The repository that their messages give for it.
    repository: Option<&'a str>,
    commits: Vec<u32>,
    /// Each commit names it in a trailer. A number that ends several subjects is an issue's instead.
    is_by_trailer: bool,
}

fn by_pull<'a>(logs: &impl Logs<'a>, all: &[u32], by_hash: &[Stated]) -> Vec<Stated> {
    let claims_of = |&at: &u32| {
        let commit = logs.commit(at);
        let claims = backported(commit.message(), commit.shows(Kind::Merge));
        claims.into_iter().map(move |claim| (at, claim))
    };
    let claims: Vec<_> = all.iter().flat_map(claims_of).collect();
    let landed = landed(logs, all, claims.iter().map(|(_, claim)| claim.pull.number));
    let matched = claims.iter().filter_map(|&(backport, claim)| {
        let mut files = landed[&claim.pull.number].iter();
        let pull = files.find(|pull| logs.are_apart(backport, pull.commits[0]))?;
        Some((backport, claim, pull))
    });
    let matched: Vec<_> = matched.collect();
    // A log seldom says which repository it is of, and other repositories use the same numbers. A
    // repository is taken to be this one if some backport from it repeats its origin's title.
    let own_repositories: HashSet<_> = (matched.iter())
        .filter_map(|&(backport, claim, pull)| {
            let repository = claim.pull.repository?;
            repeats_title(logs.commit(backport), logs.commit(pull.commits[0])).then_some(repository)
        })
        .collect();
    let mut stated = Vec::new();
    for (backport, claim, pull) in matched {
        let known = pull
            .repository
            .or(logs.commit(pull.commits[0]).repository());
        let is_this_repository = claim.pull.repository.is_none_or(|named| match known {
            Some(known) => is_repository(known, named),
            None => own_repositories.contains(named),
        });
        if is_this_repository {
            let first = by_hash.partition_point(|pick| pick.backport < backport);
            let names_commits = by_hash.get(first).is_some_and(|it| it.backport == backport);
            let originals = originals(logs, backport, claim, pull, names_commits).into_iter();
            stated.extend(originals.map(|original| Stated { backport, original }));
        }
    }
    stated
}

/// For each of these numbers, what each file has of that pull request.
fn landed<'a>(
    logs: &impl Logs<'a>,
    all: &[u32],
    numbers: impl Iterator<Item = Number>,
) -> HashMap<Number, Vec<Landed<'a>>> {
    let mut landed: HashMap<_, Vec<Landed>> = numbers.map(|it| (it, Vec::new())).collect();
    if landed.is_empty() {
        return landed;
    }
    let mut places = HashMap::default();
    for &at in all {
        let commit = logs.commit(at);
        let trailer = pull_in_trailer(commit.message());
        let Some(Pull { number, repository }) = trailer.or_else(|| pull_landed_by(commit)) else {
            continue;
        };
        let Some(files) = landed.get_mut(&number) else {
            continue;
        };
        let place = *places
            .entry((number, commit.source()))
            .or_insert(files.len());
        match files.get_mut(place) {
            Some(_) if logs.is_reland(at) => {}
            Some(pull) => pull.commits.push(at),
            None => files.push(Landed {
                repository,
                commits: vec![at],
                is_by_trailer: trailer.is_some(),
            }),
        }
    }
    landed
}

/// Which of a pull request's commits a backport holds. If it `names_commits` by their hashes, those
/// say more exactly than the number which part it has.
fn originals<'a>(
    logs: &impl Logs<'a>,
    backport: u32,
    claim: Backported,
    pull: &Landed,
    names_commits: bool,
) -> Vec<u32> {
    let (first, mut commits) = (pull.commits[0], pull.commits.clone());
    let merged = logs.merged_by(first);
    let title = |at| title_of(logs.commit(at));
    let has_parts = commits.len() > 1 || !merged.is_empty();
    if commits.len() > 1 && !pull.is_by_trailer || has_parts && names_commits {
        return Vec::new();
    }
    match claim.extent {
        Extent::OneCommit if names_commits => Vec::new(),
        Extent::OneCommit => {
            if logs.commit(first).shows(Kind::Merge) || !merged.is_empty() {
                commits = merged;
            }
            if commits.len() > 1 {
                commits.retain(|&at| title(at) == title(backport));
            }
            commits
        }
        Extent::IfTitled(text) if text != title(first) && text != after_tags(title(first)) => {
            Vec::new()
        }
        // The commits of a backport's own merge show for themselves what they are picks of.
        _ if !logs.merged_by(backport).is_empty() => commits,
        _ => [commits, merged].concat(),
    }
}

fn title_of<'a>(commit: impl Candidate<'a>) -> &'a str {
    let message = commit.message();
    let merged = commit.shows(Kind::Merge).then(|| Merged::read(message));
    plain_title(merged.and_then(|it| it.title).unwrap_or(message))
}

fn repeats_title<'a>(backport: impl Candidate<'a>, original: impl Candidate<'a>) -> bool {
    const FEWEST_WORDS: usize = 3;
    let title = after_tags(title_of(original));
    title.split(' ').count() >= FEWEST_WORDS && backport.folded().contains(&fold(title))
}

/// `known` is a URL or a name, and `named` is a name such as `owner/name`.
fn is_repository(known: &str, named: &str) -> bool {
    let (known, named) = (fold(known.trim_end_matches(".git")), fold(named));
    let before = known.strip_suffix(&named);
    before.is_some_and(|before| before.is_empty() || before.ends_with('/'))
}
