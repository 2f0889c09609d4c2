//! The kinds of link that the Share dialog offers, and which of them is best.

use super::state::State;
use crate::{
    link::{COMFORTABLE_LENGTH, Link},
    model::{Address, Kind, counted},
    protocol::Offer,
    query::{self, Term},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub title: &'static str,
    /// What the link holds, and what the other person needs.
    pub explanation: String,
    /// `None` if there are too many commits for any link.
    pub url: Option<String>,
}

/// Best first, where length allows. With `commit`, each link opens that commit.
pub fn candidates(
    state: &State,
    offer: &Offer,
    commit: Option<&Address>,
    with_marks: bool,
) -> Vec<Candidate> {
    let summary = &state.summary;
    let url = |mut link: Link, only_matching: bool| {
        let marks = offer
            .marks
            .iter()
            .filter(|(.., matches)| with_marks && (*matches || !only_matching));
        link.marks = marks
            .map(|(address, mark, _)| (address.clone(), mark.clone()))
            .collect();
        if let Some(address) = commit {
            link.view.commit = Some(address.clone());
            if !link.view.all_open && !link.view.toggled.contains(address) {
                link.view.toggled.push(address.clone());
            }
        }
        link.to_url(&state.base)
    };
    let carrying = |data: &Option<String>| {
        data.clone().map(|data| Link {
            view: state.view.clone(),
            data: Some(data),
            ..Link::default()
        })
    };

    let mut candidates = Vec::new();
    candidates.extend(state.link_by_address().map(|link| Candidate {
        title: "By address",
        explanation: "Holds this view and the files' URLs, but no commit text. The other person must be able to reach those URLs.".into(),
        url: Some(url(link, false)),
    }));
    candidates.push(Candidate {
        title: "All commits",
        explanation: format!(
            "Holds this view and the text of {}. The other person needs nothing else.",
            counted(summary.total, "commit")
        ),
        url: carrying(&offer.all).map(|link| url(link, false)),
    });
    let is_left_out = commit
        .and_then(|address| state.row(address))
        .is_some_and(|row| row.outside_filter);
    if (1..summary.total).contains(&summary.matches) && !is_left_out {
        candidates.push(Candidate {
            title: "Matching commits only",
            explanation: format!(
                "Holds the text of just {}. The other person needs nothing else, and is told that it is an excerpt.",
                counted(summary.matches, "commit")
            ),
            url: carrying(&offer.matching).map(|mut link| {
                if !holds_in_excerpt(&link.view.query, with_marks) {
                    link.view.query.clear();
                }
                url(link, true)
            }),
        });
    }
    candidates.push(Candidate {
        title: "View only",
        explanation: "Holds this view and each file's name and fingerprint, but no commit text. The other person needs the same files.".into(),
        url: Some(url(state.link_to_view(), false)),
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

pub fn filters_by_marks(query: &str) -> bool {
    has_term(query, |term| {
        matches!(term, Term::Is(Kind::Starred | Kind::Reviewed))
    })
}

/// Would the query still match all of its own matches, once they stand alone?
fn holds_in_excerpt(query: &str, with_marks: bool) -> bool {
    let needs_the_rest = has_term(query, |term| {
        matches!(term, Term::Rows(..) | Term::Only(_) | Term::File(_))
    });
    !needs_the_rest && (with_marks || !filters_by_marks(query))
}

fn has_term(query: &str, is_it: fn(&Term) -> bool) -> bool {
    query::parse(query).is_ok_and(|query| query.terms().into_iter().any(is_it))
}
