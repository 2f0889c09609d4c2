//! The kinds of link that the Share dialog offers, how each would differ for its receiver, and which
//! of them is best.

use super::state::{ShareDialog, State};
use crate::{
    link::{COMFORTABLE_LENGTH, Link},
    model::{Kind, counted, thousands},
    protocol::{LinkData, ShareData, SharedMark},
    query::{self, Field, Term},
};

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

/// Best first, where length allows.
pub fn candidates(state: &State, dialog: &ShareDialog, data: &ShareData) -> Vec<Candidate> {
    let summary = &state.summary;
    let is_shared = |mark: &&SharedMark| {
        if mark.is_sent {
            dialog.with_sent_marks
        } else {
            dialog.with_own_marks
        }
    };
    let lacks_marks =
        filters_by_marks(state.query_in_force()) && !data.marks.iter().all(|mark| is_shared(&mark));
    let marks_differ = lacks_marks.then(|| WITHOUT_MARKS.to_owned());
    let url = |mut link: Link, is_excerpt: bool| {
        for mark in data
            .marks
            .iter()
            .filter(is_shared)
            .filter(|mark| mark.matches || !is_excerpt)
        {
            link.marks.push(mark.for_link(is_excerpt));
        }
        link.view.ranking = data.ranking.clone().filter(|_| !dialog.without_ranking);
        if dialog.with_failure_lines {
            link.failure_lines = state.failure.lines_to_share().into();
        }
        // A link that needs nothing else doesn't name the log, whose URL may hold a token.
        if link.data.is_some() {
            (link.view.failure.log, link.view.failure.chosen) = (None, None);
        }
        if let Some(address) = &dialog.commit {
            link.view.commit = Some(address.clone());
            if !link.view.all_open && !link.view.toggled.contains(address) {
                link.view.toggled.push(address.clone());
            }
        }
        link.to_url(&state.history.base)
    };
    let carrying = |packed: &LinkData| Link {
        view: state.view_to_share(),
        data: Some(packed.data.clone()),
        ..Link::default()
    };

    let mut candidates = Vec::new();
    candidates.extend(state.link_by_url().map(|link| Candidate {
        title: "By address",
        explanation: "Holds this view and the files' URLs, but no commit text. The other person must be able to reach those URLs.".into(),
        url: Some(url(link, false)),
        difference: marks_differ.clone(),
    }));
    let emails_differ = data.all.as_ref().and_then(|all| all.other_matches).map(|other| {
        format!(
            "Links leave out e-mail addresses, and the filter matches some. The other person will see different commits: {}, where you see {}.",
            thousands(other),
            thousands(summary.matches)
        )
    });
    candidates.push(Candidate {
        title: "All commits",
        explanation: format!(
            "Holds this view and the text of {}. The other person needs nothing else.",
            counted(summary.total, "commit")
        ),
        url: data.all.as_ref().map(|all| url(carrying(all), false)),
        difference: emails_differ.or(marks_differ.clone()),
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
                let mut link = carrying(matching);
                // The excerpt is the matches, so a filter that would hide any of them is left out.
                if lacks_marks || matching.other_matches.is_some() {
                    (link.view.query, link.view.last_good_query) = Default::default();
                }
                url(link, true)
            }),
            difference: None,
        });
    }
    candidates.push(Candidate {
        title: "View only",
        explanation: "Holds this view and each file's name and fingerprint, but no commit text. The other person needs the same files.".into(),
        url: Some(url(state.link_to_view(), false)),
        difference: marks_differ,
    });
    candidates
}

/// The first that chat tools will keep whole, or else the last, which is the shortest.
pub fn best(candidates: &[Candidate]) -> usize {
    let fits = |candidate: &Candidate| {
        candidate
            .url
            .as_ref()
            .is_some_and(|url| url.len() <= COMFORTABLE_LENGTH)
    };
    candidates
        .iter()
        .position(fits)
        .unwrap_or(candidates.len() - 1)
}

fn filters_by_marks(query: &str) -> bool {
    let is_on_marks = |term: &Term| {
        matches!(
            term,
            Term::Is(Kind::Starred | Kind::Reviewed) | Term::Text(Field::Note, _)
        )
    };
    query::parse(query).is_ok_and(|query| query.terms().into_iter().any(is_on_marks))
}
