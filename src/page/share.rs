//! The kinds of link that the Share dialog offers, how each would differ for its receiver, and which
//! of them is best.

use model::{FailureView, counted, thousands};
use protocol::{
    LinkData, ShareData, SharedMark,
    link::{COMFORTABLE_LENGTH, Link},
    query,
};

use crate::state::{Extra, ShareDialog, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub title: &'static str,
    /// What the link holds, and what the other person needs.
    pub explanation: String,
    /// `None` if there are too many commits for any link.
    pub url: Option<String>,
    /// Why the other person would see other commits than are shown here.
    pub difference: Option<String>,
}

const WITHOUT_MARKS: &str = "The filter uses marks that the link leaves out, so the other person will see different commits.";

const WITHOUT_FETCHED_DIFFS: &str = "The filter searches diffs that you loaded one by one, so the other person will see different commits.";

/// The links in order of preference, were they all short enough.
pub fn candidates(state: &State, dialog: &ShareDialog, data: &ShareData) -> Vec<Candidate> {
    let summary = &state.summary;
    let is_shared = |mark: &&SharedMark| match mark.is_sent {
        true => dialog.has(Extra::SentMarks),
        false => dialog.has(Extra::OwnMarks),
    };
    let query = query::parse(state.query_in_force()).unwrap_or_default();
    let lacks_marks = query.looks_at_marks() && !data.marks.iter().all(|mark| is_shared(&mark));
    let marks_differ = lacks_marks.then(|| WITHOUT_MARKS.to_owned());
    let url = |mut link: Link, is_excerpt: bool| {
        let marks = data.marks.iter().filter(is_shared);
        let marks = marks.filter(|mark| mark.matches || !is_excerpt);
        link.marks
            .extend(marks.map(|mark| mark.for_link(is_excerpt)));
        link.view.ranking = data.ranking.clone().filter(|_| dialog.has(Extra::Ranking));
        if !dialog.has(Extra::Ranking) {
            link.view.failure.clear_decisions();
        } else if is_excerpt {
            let cleared = data.cleared_from_outside.iter().cloned();
            link.view.failure.ruled_out.extend(cleared);
        }
        if dialog.has(Extra::FailureLines) {
            link.failure_lines = state.failure.lines_to_share().into();
        }
        // A link that carries its commits must open anywhere, so it doesn't ask for the log.
        if link.data.is_some() {
            link.view.failure = link.view.failure.without_sources();
            if link.view.ranking.is_none() && link.view.failure.trials.is_none() {
                link.view.failure = FailureView::default();
            }
        }
        if let Some(address) = &dialog.commit {
            link.view.commit = Some(address.clone());
            if !link.view.all_open && !link.view.toggled.contains(address) {
                link.view.toggled.push(address.clone());
            }
        }
        link.to_url(&state.base)
    };
    let carrying = |packed: &LinkData, drops_filter: bool| {
        let mut view = state.view_to_share();
        if drops_filter {
            (view.query, view.last_good_query) = Default::default();
            // It was the filter that held them open.
            view.unfold_ranking();
        }
        Link {
            view,
            data: Some(packed.data.clone()),
            ..Link::default()
        }
    };

    let mut candidates = Vec::new();
    candidates.extend(state.link_by_url().map(|link| Candidate {
        title: "By address",
        explanation: "Holds this view and the files' URLs, but no commit text. The other person must be able to reach those URLs.".into(),
        url: Some(url(link, false)),
        difference: (data.has_fetched_diffs && query.looks_at_diffs()).then(|| WITHOUT_FETCHED_DIFFS.into()).or(marks_differ.clone()),
    }));
    let other_matches = data.all.as_ref().and_then(|all| all.other_matches);
    let text_differs = other_matches.map(|other| {
        let cause = match query.looks_at_diffs() {
            true => "The filter searches diffs, which no link holds.",
            false => "Links leave out e-mail addresses and secrets, and the filter matches some.",
        };
        format!(
            "{cause} The other person will see different commits: {}, where you see {}.",
            thousands(other),
            thousands(summary.matches)
        )
    });
    let all_differ = text_differs.or(marks_differ.clone());
    // A filter that hides nothing here isn't needed there.
    let drops_filter = all_differ.is_some() && summary.matches == summary.total;
    candidates.push(Candidate {
        title: "All commits",
        explanation: format!(
            "Holds this view and the text of {}. The other person needs nothing else.",
            counted(summary.total, "commit")
        ),
        url: data
            .all
            .as_ref()
            .map(|all| url(carrying(all, drops_filter), false)),
        difference: all_differ.filter(|_| !drops_filter),
    });
    let shared_row = dialog
        .commit
        .as_ref()
        .and_then(|address| state.list.row(address));
    if (1..summary.total).contains(&summary.matches)
        && !shared_row.is_some_and(|row| row.outside_filter)
    {
        candidates.push(Candidate {
            title: "Matching commits only",
            explanation: format!(
                "Holds the text of just {}. The other person needs nothing else, and is told that it is an excerpt.",
                counted(summary.matches, "commit")
            ),
            url: data.matching.as_ref().map(|matching| {
                // The excerpt is the matches, so a filter that would hide any of them is left out.
                url(carrying(matching, lacks_marks || matching.other_matches.is_some()), true)
            }),
            difference: None,
        });
    }
    candidates.push(Candidate {
        title: "View only",
        explanation: "Holds this view and names the files, but has no commit text. The other person needs the very same files.".into(),
        url: Some(url(state.link_to_view(), false)),
        difference: marks_differ,
    });
    candidates
}

/// A link that shows what its maker sees comes first, and then one that chat tools will keep whole.
pub fn best(candidates: &[Candidate]) -> usize {
    let faults = |&index: &usize| {
        let candidate = &candidates[index];
        let length = candidate.url.as_ref().map(String::len);
        let excess = length.map(|length| length.saturating_sub(COMFORTABLE_LENGTH));
        (excess.is_none(), candidate.difference.is_some(), excess)
    };
    (0..candidates.len()).min_by_key(faults).unwrap_or(0)
}
