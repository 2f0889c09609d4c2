//! Packs commits into a link's data, and checks what the link would show to the person who opens
//! it.

use model::{Cleared, Excerpt, Fingerprint, MarkList, Problem, SourceId};
use protocol::{
    LinkData, ShareData, SharedMark,
    link::{Link, MAX_LENGTH},
};
use xxhash_rust::xxh3::Xxh3;

use super::pieces::save_commit;
use crate::{
    findings::{Findings, Results},
    library::Library,
    saved::{self, LINK_BYTES, Purpose},
    store::{CommitIndex, Source, Store},
};

/// Messages never compress by this factor, so more text than that is refused without trying.
const BEST_COMPRESSION: usize = 40;

pub fn share_data(results: Results) -> ShareData {
    let store = results.store;
    let ranking = results.suspects.to_send(store);
    let mut marks = Vec::new();
    for (row, on_row) in results.marks.on_rows() {
        for (list, is_sent) in [(&on_row.own, false), (&on_row.sent, true)] {
            marks.extend(list.iter().cloned().map(|(address, mark)| SharedMark {
                address,
                mark,
                is_sent,
                row: store.lasting_address(store.entry(row).address()),
                matches: results.search.matches(row),
            }));
        }
    }
    let try_out = |data: String, is_excerpt| {
        let marks = marks
            .iter()
            .map(|shared| shared.for_link(is_excerpt))
            .collect();
        LinkData {
            other_matches: matches_if_different(results, &data, marks),
            data,
        }
    };
    let is_a_part = (1..results.timeline.rows.len()).contains(&results.search.counts.all);
    let excerpt = is_a_part.then(|| excerpt_data(results)).flatten();
    let trials = results.view.failure.trials.iter().flatten();
    let mut built = trials.filter_map(|trial| results.timeline.find(results.store, &trial.commit));
    let excerpt_lacks_trial = excerpt.is_some() && built.any(|row| !results.search.matches(row));
    ShareData {
        all: link_data(results.store, MAX_LENGTH).map(|data| try_out(data, false)),
        matching: excerpt.map(|data| try_out(data, true)),
        marks,
        ranking,
        cleared_from_outside: if excerpt_lacks_trial {
            results.addresses_of_matches(|row| {
                results.suspects.cleared(row) == Some(Cleared::Bisected)
            })
        } else {
            Vec::new()
        },
        has_fetched_diffs: store.sources.iter().any(|source| source.has_fetched_diffs),
    }
}

/// All the commits as a link's data, if that takes at most `length` characters.
pub fn link_data(store: &Store, length: usize) -> Option<String> {
    pack(store, store.all_commits(), length, |writer| {
        for (id, source) in store.sources.iter_enumerated() {
            writer.file(source);
            store
                .commits_of(id)
                .for_each(|commit| save_commit(store, commit, writer));
        }
    })
}

/// A link's data with only the matches. It has their corrections applied, since an excerpt can't be
/// corrected later.
fn excerpt_data(results: Results) -> Option<String> {
    let sources = || results.store.sources.indices();
    let commits = sources().flat_map(|source| matches_in(results, source));
    pack(results.store, commits, MAX_LENGTH, |writer| {
        for source in sources().filter(|&source| matches_in(results, source).next().is_some()) {
            writer.file(&excerpt_of(results, source));
            for commit in matches_in(results, source) {
                writer.commit(
                    results.store.entry(commit).commit(),
                    results.timeline.kinds_of(commit),
                );
            }
        }
    })
}

fn matches_in(results: Results, source: SourceId) -> impl Iterator<Item = CommitIndex> {
    let commits = results.store.commits_of(source);
    let row_of = &results.timeline.row_of;
    commits.filter(move |commit| results.search.matches(row_of[commit.index()]))
}

fn excerpt_of(results: Results, id: SourceId) -> Source {
    let (source, query) = (&results.store.sources[id], &results.matches.in_force);
    // The same head keeps the commits' addresses. The rest of the fingerprint is new, so that the
    // excerpt passes neither for the whole file nor for another excerpt.
    let mut digest = Xxh3::with_seed(source.fingerprint.whole);
    digest.update(query.as_bytes());
    for commit in matches_in(results, id) {
        let entry = results.store.entry(commit);
        let kinds = results.timeline.kinds_of(commit).as_usize();
        for number in [entry.place() as usize, entry.message().len(), kinds] {
            digest.update(&(number as u32).to_le_bytes());
        }
    }
    let mut excerpt = source.excerpt.clone().unwrap_or(Excerpt {
        of: results.timeline.rows.len(),
        queries: Vec::new(),
    });
    excerpt.queries.push(query.into());
    excerpt.queries.dedup();
    Source {
        fingerprint: Fingerprint {
            head: source.fingerprint.head,
            whole: digest.digest(),
        },
        guessed_boundaries: false,
        doubts: Vec::new(),
        excerpt: Some(excerpt),
        warnings: source
            .warnings
            .iter()
            .cloned()
            .chain(results.unread.gap().map(Problem::gap))
            .collect(),
        ..source.clone()
    }
}

fn pack(
    store: &Store,
    commits: impl Iterator<Item = CommitIndex>,
    length: usize,
    write: impl FnOnce(&mut saved::Writer),
) -> Option<String> {
    let most_bytes = (length * BEST_COMPRESSION).min(LINK_BYTES / 4);
    let mut sizes = commits.map(|commit| store.entry(commit).bytes());
    sizes.try_fold(0, |sum, size| {
        Some(sum + size).filter(|&sum| sum <= most_bytes)
    })?;
    let mut writer = saved::Writer::new(Purpose::Link, None);
    write(&mut writer);
    let can_be_opened = writer.unpacked() < LINK_BYTES as u64;
    Some(saved::to_link_data(&writer.finish())).filter(|data| can_be_opened && data.len() <= length)
}

/// Opens the data as its receiver would, and counts the matches if they differ from those shown
/// here. They can, since a link has no diffs, e-mail addresses or secrets, and an excerpt lacks the
/// other commits.
fn matches_if_different(results: Results, data: &str, marks: MarkList) -> Option<usize> {
    if results.matches.query.0.is_empty() {
        return None;
    }

    let link = Link {
        view: results.view.clone(),
        marks,
        ..Link::default()
    };
    let Link { view, marks, .. } = link.masked();
    let (mut library, mut findings) = (Library::default(), Findings::default());
    library.marks.set_sent(marks);
    library.load_whole("Link", &saved::from_link_data(data).ok()?);
    library.is_busy = false;
    library.refresh(&view.corrections);
    findings.matches.refresh(&library, &view, || true);
    let received = findings.results(&library, &view);
    let [theirs, ours] = [received, results].map(|results| {
        let mut addresses = results.addresses_of_matches(|_| true);
        addresses.sort_unstable();
        addresses
    });
    (theirs != ours).then_some(theirs.len())
}
