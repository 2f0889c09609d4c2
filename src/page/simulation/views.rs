//! Named views.

use model::{Grouping, Order};

use super::{files::*, *};

fn in_use(tab: &Tab) -> Option<&str> {
    Some(&tab.state.preferences.view_in_use(&tab.state.view)?.name)
}

#[test]
fn of_several_views_with_one_filter_only_the_one_that_is_shown_is_in_use() {
    let mut tab = tab_with(&[MONDAY]);
    tab.filter("[X86]");
    tab.act(PreferenceAction::SaveView("Plain".into()));
    tab.act(PreferenceAction::SaveView("Twin".into()));
    assert_eq!(in_use(&tab), Some("Twin"));
    tab.act(RowAction::SetOrder(Order::Reversed));
    assert_eq!(in_use(&tab), None);
    tab.act(PreferenceAction::SaveView("Reversed".into()));
    tab.act(RowAction::SetGrouping(Grouping::Tag));
    assert_eq!(in_use(&tab), None);
    tab.act(PreferenceAction::SaveView("By tag".into()));

    for (position, name) in ["Plain", "Twin", "Reversed", "By tag"]
        .into_iter()
        .enumerate()
    {
        let view = tab.state.preferences.views()[position].clone();
        tab.act(PreferenceAction::ApplyView(view));
        assert_eq!(in_use(&tab), Some(name));
    }
    tab.go(-1);
    assert_eq!(in_use(&tab), Some("Reversed"));
}
