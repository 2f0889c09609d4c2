//! Which of a ranking's commits are folded away, and which commit the card names.

use model::{Address, Decision, Lead, Outcome};

use super::{
    failures::{CHANGES, SOCKET_LOG, record},
    *,
};

const CULPRIT: &str = "Limit the retries";

fn red_build() -> Tab {
    tab_with(&[CHANGES, SOCKET_LOG])
}

fn folded(tab: &Tab) -> Vec<String> {
    let headings = tab.headings().into_iter().filter(|it| it.folded);
    headings.map(|it| it.label).collect()
}

fn lead(tab: &Tab) -> Option<Lead> {
    tab.state.summary.verdict.clone()?.lead
}

#[test]
fn the_unlikely_commits_start_folded_and_the_url_holds_a_click_that_opens_them() {
    let mut tab = red_build();
    let at_first = tab.location().fragment.clone();
    assert_eq!(tab.subjects(), [CULPRIT]);
    assert_eq!(tab.status(), "4 of 4");
    tab.unfold();
    tab.reload();
    assert_eq!(tab.subjects().len(), 4);
    assert_eq!(fresh(&tab.share(ALL)).subjects().len(), 4);
    tab.act(RowAction::Fold(tab.headings().remove(1)));
    assert_eq!(folded(&tab), ["Unlikely"]);
    assert_eq!(tab.location().fragment, at_first);
}

#[test]
fn a_link_that_folds_them_itself_keeps_them_folded_until_one_click() {
    let mut tab = red_build();
    tab.follow(&format!("{}&fold=rank:unlikely", tab.location().fragment));
    assert_eq!(folded(&tab), ["Unlikely"]);
    tab.unfold();
    assert_eq!(folded(&tab), NONE);
}

#[test]
fn a_filter_or_a_jump_shows_an_unlikely_commit() {
    let mut tab = red_build();
    tab.filter("typo");
    assert_eq!(tab.subjects(), ["Mend a typo"]);
    tab.filter("e");
    assert_eq!((tab.status(), tab.rows().len()), ("4 of 4".into(), 4));
    tab.filter("");
    assert_eq!(folded(&tab), ["Unlikely"]);
    let typo = Address::Hash(format!("{:0<40}", "dddd"));
    tab.act(RowAction::JumpTo(typo.clone()));
    assert_eq!(tab.state.list.cursor(), Some(&typo));
}

#[test]
fn a_link_that_leaves_out_its_filter_still_shows_the_unlikely_match() {
    let mut tab = red_build();
    tab.filter("path:docs OR path:net");
    tab.mark("typo", MarkEdit::Star(true));
    tab.mark(CULPRIT, MarkEdit::Star(true));
    tab.filter("is:starred");
    let reader = fresh(&tab::fragment(&tab.candidate(EXCERPT, false)));
    assert_eq!(reader.state.view.query, "");
    assert_eq!(reader.subjects(), [CULPRIT, "Mend a typo"]);
}

#[test]
fn the_list_has_rows_however_many_commits_are_ruled_out() {
    let mut tab = red_build();
    for _ in 0..4 {
        tab.act(FailureAction::flip_ruling(&tab.rows()[0]));
    }
    assert_eq!((tab.rows().len(), lead(&tab)), (4, None));
}

#[test]
fn a_commit_that_is_ruled_out_is_folded_away_and_the_toast_brings_it_back() {
    let mut tab = red_build();
    tab.act(FailureAction::flip_ruling(&tab.row(CULPRIT)));
    assert_eq!(folded(&tab), ["Unlikely", "Cleared"]);
    tab.undo();
    assert_eq!(tab.subjects(), [CULPRIT]);
}

#[test]
fn the_commit_to_build_next_is_never_folded_away() {
    let mut tab = red_build();
    tab.act(FailureAction::decide(Decision::StartBisecting));
    record(&mut tab, "bbbb", Outcome::Bad);
    assert_eq!(tab.subjects(), [CULPRIT, "Sort the table"]);
    record(&mut tab, "aaaa", Outcome::Good);
    assert_eq!(tab.subjects(), [CULPRIT]);
    let suspect = tab.row(CULPRIT).suspect.clone().unwrap();
    assert_eq!(suspect.chance_in_words(), "proved");
}

#[test]
fn the_card_names_the_lead_for_whoever_opens_the_link_too() {
    let mut tab = red_build();
    for tab in [fresh(&tab.share(ALL)), tab] {
        let lead = lead(&tab).unwrap();
        assert_eq!((&*lead.subject, lead.is_likely), (CULPRIT, true));
        assert_eq!(lead.short_id.unwrap(), "bbbb000");
        assert_eq!(lead.author.unwrap(), "A. Author");
    }
}

#[test]
fn a_bisection_without_a_log_has_no_lead_however_few_commits_are_left() {
    let mut tab = tab_with(&[CHANGES]);
    record(&mut tab, "bbbb", Outcome::Good);
    assert_eq!(lead(&tab), None);
}
