//! What the reader has chosen for this browser, whatever the files, and how that is written in
//! `localStorage`. None of it goes into a link.

use model::{Order, Problem, View, visible};
use protocol::{Target, link::Link};

use super::{FilterAction, List};
use crate::state::{Effect, Shared, flip};

/// Each line of its value holds one view: its fragment, a space and its name.
const VIEWS_KEY: &str = "changeline.v1.views";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preferences {
    /// The switches that are not at their default.
    flipped: Vec<Switch>,
    views: Vec<NamedView>,
    /// The name of the view that this tab last applied or saved. It is not stored.
    last_used: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// The page's URL may hold the commits.
    TextInUrl,
    /// Times are in the reader's zone, and not in UTC.
    LocalTime,
    Pane,
    /// Single letters are shortcuts.
    Shortcuts,
}

/// A filter, an order and a grouping that the reader has kept, to use on any file.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedView {
    pub name: String,
    /// The view is written as a link's fragment, since that carries its format's version.
    fragment: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PreferenceAction {
    Flip(Switch),
    /// Keeps the current view under this name.
    SaveView(String),
    ApplyView(NamedView),
    DeleteView(NamedView),
    SetViews(Vec<NamedView>),
    ChangedInOtherTab(Preferences),
}

impl Switch {
    const ALL: [Self; 4] = [
        Self::TextInUrl,
        Self::LocalTime,
        Self::Pane,
        Self::Shortcuts,
    ];

    fn key(self) -> &'static str {
        match self {
            Self::TextInUrl => "changeline.v1.text-in-address",
            Self::LocalTime => "changeline.v1.local-time",
            Self::Pane => "changeline.v1.side-pane",
            Self::Shortcuts => "changeline.v1.shortcuts",
        }
    }

    /// The commits stay out of the URL unless asked for, since a browser's history may be synced elsewhere.
    fn is_on_by_default(self) -> bool {
        self != Self::TextInUrl
    }
}

impl NamedView {
    fn of(name: &str, shared: &Shared) -> Self {
        let mut link = Link::default();
        link.view.query = shared.query_in_force().trim().into();
        link.view.grouping = shared.view.grouping;
        // A ranking belongs to one failure.
        if shared.view.order != Order::Suspects {
            link.view.order = shared.view.order;
        }
        Self {
            name: name.split_whitespace().collect::<Vec<_>>().join(" "),
            fragment: link.to_fragment(),
        }
    }

    pub fn view(&self) -> View {
        Link::from_fragment(&self.fragment).unwrap_or_default().view
    }
}

impl Preferences {
    /// `stored` gives the value under a key.
    pub fn read(stored: impl Fn(&str) -> Option<String>) -> Self {
        let is_flipped = |switch: &Switch| {
            stored(switch.key()).is_some_and(|value| (value == "on") != switch.is_on_by_default())
        };
        let view = |line: &str| {
            let (fragment, name) = line.split_once(' ')?;
            let (fragment, name) = (fragment.into(), name.into());
            Some(NamedView { name, fragment })
        };
        let views = stored(VIEWS_KEY).unwrap_or_default();
        Self {
            flipped: Switch::ALL.into_iter().filter(is_flipped).collect(),
            views: views.lines().filter_map(view).collect(),
            last_used: None,
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        switch.is_on_by_default() != self.flipped.contains(&switch)
    }

    pub fn views(&self) -> &[NamedView] {
        &self.views
    }

    /// The named view that the page shows. Of several that would show the same, it is the one last used.
    pub fn view_in_use(&self, view: &View) -> Option<&NamedView> {
        let is_shown = |named: &&NamedView| {
            let named = named.view();
            named.query == view.query.trim()
                && named.grouping == view.grouping
                && (named.order == view.order || view.order == Order::Suspects)
        };
        let shown = || self.views.iter().filter(is_shown);
        let last_used = shown().find(|named| Some(&named.name) == self.last_used.as_ref());
        last_used.or_else(|| shown().next())
    }

    pub fn act(&mut self, action: PreferenceAction, list: &List, shared: &mut Shared) {
        let undo = Some(PreferenceAction::SetViews(self.views.clone()).into());
        match action {
            PreferenceAction::Flip(switch) => {
                flip(&mut self.flipped, switch);
                let value = if self.is_on(switch) { "on" } else { "off" };
                shared.effect(Effect::Remember(switch.key(), value.into()));
                return shared.show(match switch {
                    Switch::TextInUrl | Switch::Shortcuts => Target::Same,
                    Switch::LocalTime | Switch::Pane => list.same_place(),
                });
            }
            PreferenceAction::ChangedInOtherTab(preferences) => {
                (self.flipped, self.views) = (preferences.flipped, preferences.views);
                return shared.show(Target::Same);
            }
            PreferenceAction::ApplyView(named) => {
                self.last_used = Some(named.name.clone());
                return apply(&named, shared);
            }
            PreferenceAction::SaveView(name) => {
                let saved = NamedView::of(&name, shared);
                self.last_used = Some(saved.name.clone());
                match self.views.iter_mut().find(|other| other.name == saved.name) {
                    Some(namesake) => *namesake = saved,
                    None => self.views.push(saved),
                }
                shared.say(format!("Saved the view “{}”", visible(&name)), undo);
            }
            PreferenceAction::DeleteView(view) => {
                self.views.retain(|other| *other != view);
                shared.say(format!("Deleted the view “{}”", visible(&view.name)), undo);
            }
            PreferenceAction::SetViews(views) => self.views = views,
        }
        let line = |view: &NamedView| format!("{} {}\n", view.fragment, view.name);
        let lines = self.views.iter().map(line).collect();
        shared.effect(Effect::Remember(VIEWS_KEY, lines));
    }
}

fn apply(named: &NamedView, shared: &mut Shared) {
    match Link::from_fragment(&named.fragment) {
        Ok(Link { view, .. }) => {
            if shared.view.order != Order::Suspects {
                shared.view.order = view.order;
            }
            shared.view.grouping = view.grouping;
            shared.then(FilterAction::Set(view.query));
        }
        Err(error) => shared.notices.add(Problem::from(error).about(&named.name)),
    }
}
