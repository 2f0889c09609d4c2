//! What a search says about the whole list.

use std::rc::Rc;

use foldhash::HashMap;
use model::{Kind, LandmarkKind, SourceId, given_name, visible};
use protocol::{FileSummary, Reviewed, Summary, query::Term};

use super::{Engine, spans::start_of};
use crate::{search::caveat, store::Source};

impl Engine {
    pub(super) fn summary(&mut self) -> Summary {
        self.list_facets();
        let (counts, totals) = (&self.search.counts, &self.timeline.totals);
        let mut uses = HashMap::<&str, u32>::default();
        self.store
            .sources
            .iter()
            .for_each(|source| *uses.entry(given_name(&source.name)).or_default() += 1);
        let file = |id| {
            let source: &Source = &self.store.sources[id];
            FileSummary {
                file: source.file(),
                url: source.url.clone(),
                format: source.format.clone(),
                description: (uses[given_name(&source.name)] > 1).then(|| self.description(id)),
                total: totals.sources[id] as usize,
                matches: counts.sources[id] as usize,
                only_here: counts.unshared[id] as usize,
                excerpt: source.excerpt.clone(),
                gap: source.gap().cloned(),
            }
        };
        Summary {
            query: self.showing.view.query.clone(),
            error: self.error.clone(),
            guesses: self.guesses.good.clone(),
            has_diffs: self.store.has_diffs(),
            caveat: caveat(&self.query, &self.store, &self.timeline),
            matches: counts.all,
            total: self.timeline.rows.len(),
            reviewed: self.reviewed(),
            sent_marks: self
                .marks
                .on_rows()
                .filter(|(_, marks)| !marks.sent.is_empty())
                .count(),
            verdict: self.suspects.verdict(),
            diffs_to_fetch: self.suspects_diffs_to_fetch(),
            has_dates: totals.has_dates,
            has_local_times: totals.has_instants && !self.zone.is_utc(),
            has_authors: totals.authors.iter().any(|&count| count > 0),
            wants_repository: totals.lacks_repository,
            files: Rc::new(totals.sources.indices().map(file).collect()),
            kinds: self.listed.kinds.clone(),
            lists: self.listed.lists.clone(),
            overview: Rc::new(self.overview()),
            excerpts: self.excerpts(),
            own_marks: self.marks.own_count(),
            data: self.url_data.clone(),
        }
    }

    /// Among the matches. If the filter itself is about being reviewed, that would be all of them
    /// or none, so it is among all commits.
    fn reviewed(&self) -> Reviewed {
        let counts_all = self.query.terms().contains(&&Term::Is(Kind::Reviewed));
        let ticked = self.marks.on_rows().filter(|&(row, marks)| {
            marks.own.iter().any(|(_, mark)| mark.reviewed)
                && (counts_all || self.search.matches(row))
        });
        Reviewed {
            ticked: ticked.count(),
            of: if counts_all {
                self.timeline.rows.len()
            } else {
                self.search.counts.all
            },
        }
    }

    /// A few words that tell a file from others of its name: its build, or else its first subject.
    pub fn description(&self, source: SourceId) -> String {
        let Some(first) = self
            .store
            .commits_of(source)
            .next()
            .map(|commit| self.store.entry(commit))
        else {
            return String::new();
        };
        let build = first
            .landmarks()
            .iter()
            .find(|mark| mark.kind == LandmarkKind::Build);
        let build = build
            .map(|build| format!("{} · ", build.name))
            .unwrap_or_default();
        visible(&(build + start_of(first.subject(), 80))).into()
    }
}
