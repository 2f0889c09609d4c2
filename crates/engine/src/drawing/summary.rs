//! Makes the summary: the counts, facets, overview and verdict that go with a view.

use std::rc::Rc;

use foldhash::HashMap;
use model::{Kind, LandmarkKind, SourceId, Zone, given_name, text::start_of, visible};
use protocol::{FileSummary, Gist, Reviewed, Summary, query::Term};

use super::{chart::Chart, facets::Facets};
use crate::{
    findings::{Results, diffs_to_fetch},
    library::excerpts,
    store::{Source, Store},
};

pub fn summary(
    results: Results,
    facets: &Facets,
    chart: &Chart,
    gist: Gist,
    own_zone: &Zone,
    url_data: Option<&str>,
) -> Summary {
    let (counts, totals) = (&results.search.counts, &results.timeline.totals);
    let mut uses = HashMap::<&str, u32>::default();
    for source in &results.store.sources {
        *uses.entry(given_name(&source.name)).or_default() += 1;
    }
    let file = |id| {
        let source: &Source = &results.store.sources[id];
        FileSummary {
            file: source.file(),
            url: source.url.clone(),
            format: source.format.clone(),
            description: (uses[given_name(&source.name)] > 1)
                .then(|| description(results.store, id)),
            total: totals.sources[id] as usize,
            matches: counts.sources[id] as usize,
            only_here: counts.unshared[id] as usize,
            unpicked: counts.unpicked[id] as usize,
            excerpt: source.excerpt.clone(),
            gap: source.gap().cloned(),
        }
    };
    Summary {
        query: results.view.query.clone(),
        error: results.matches.error.clone(),
        guesses: results.matches.guesses.good.clone(),
        has_diffs: results.store.has_diffs(),
        caveat: results.caveat(),
        matches: counts.all,
        total: results.timeline.rows.len(),
        gist,
        reviewed: reviewed(results),
        sent_marks: results
            .marks
            .on_rows()
            .filter(|(_, marks)| !marks.sent.is_empty())
            .count(),
        verdict: results.suspects.verdict(),
        diffs_to_fetch: diffs_to_fetch(results),
        to_read: results.unread.to_read(results),
        has_dates: totals.has_dates,
        has_local_times: totals.has_instants && !own_zone.is_utc(),
        has_authors: totals.authors.iter().any(|&count| count > 0),
        wants_repository: totals.lacks_repository,
        files: Rc::new(totals.sources.indices().map(file).collect()),
        kinds: facets.kinds.clone(),
        lists: facets.lists.clone(),
        overview: Rc::new(chart.overview(results)),
        excerpts: excerpts(results.store, results.timeline),
        own_marks: results.marks.own_count(),
        data: url_data.map(Into::into),
    }
}

/// How many of the matches are ticked. If the filter itself has `is:reviewed`, that would be all of
/// them or none, so all the commits are counted instead.
fn reviewed(results: Results) -> Reviewed {
    let terms = results.matches.query.terms();
    let counts_all = terms.contains(&&Term::Is(Kind::Reviewed));
    let ticked = results.marks.on_rows().filter(|&(row, marks)| {
        marks.own.iter().any(|(_, mark)| mark.reviewed)
            && (counts_all || results.search.matches(row))
    });
    Reviewed {
        ticked: ticked.count(),
        of: if counts_all {
            results.timeline.rows.len()
        } else {
            results.search.counts.all
        },
    }
}

/// A few words that tell a file from others of its name: its build, or else its first subject.
pub fn description(store: &Store, source: SourceId) -> String {
    let Some(first) = store.commits_of(source).next() else {
        return String::new();
    };
    let first = store.entry(first);
    let build = first
        .landmark(LandmarkKind::Build)
        .map(|build| format!("{} · ", build.name))
        .unwrap_or_default();
    visible(&(build + start_of(first.subject(), 80))).into()
}
