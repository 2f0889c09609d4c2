//! What the reader has chosen for this browser, whatever the files. None of it goes into a link.

use std::rc::Rc;

use model::{Order, View, visible};
use protocol::{Target, link::Link};

use super::{Action, Effect, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// The page's URL may hold the commits.
    TextInUrl,
    /// Times are in the reader's zone, and not in UTC.
    LocalTime,
    Pane,
}

impl Switch {
    pub const ALL: [Self; 3] = [Self::TextInUrl, Self::LocalTime, Self::Pane];

    /// Whatever is in the address bar also goes into the browser's history, and wherever that is synced to.
    pub fn is_on_by_default(self) -> bool {
        self != Self::TextInUrl
    }
}

#[derive(Default)]
pub struct Preferences {
    /// The switches that are not at their default.
    pub flipped: Vec<Switch>,
    pub views: Rc<Vec<NamedView>>,
}

/// A filter, an order and a grouping that the reader has kept, to use on any file.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedView {
    pub name: String,
    /// As a link's fragment, which carries its format's version.
    fragment: String,
}

impl Preferences {
    pub fn is_on(&self, switch: Switch) -> bool {
        switch.is_on_by_default() != self.flipped.contains(&switch)
    }
}

impl NamedView {
    /// Reads what is stored: a line for each view, with its fragment, a space and its name.
    pub fn read_all(stored: &str) -> Rc<Vec<Self>> {
        let lines = stored.lines().filter_map(|line| line.split_once(' '));
        let view = |(fragment, name): (&str, &str)| Self {
            name: name.into(),
            fragment: fragment.into(),
        };
        Rc::new(lines.map(view).collect())
    }

    pub fn query(&self) -> String {
        Link::from_fragment(&self.fragment)
            .unwrap_or_default()
            .view
            .query
    }
}

impl State {
    pub(super) fn flip_switch(&mut self, switch: Switch) {
        super::flip(&mut self.preferences.flipped, switch);
        self.effects
            .push(Effect::Remember(switch, self.preferences.is_on(switch)));
        self.show(match switch {
            Switch::TextInUrl => Target::Same,
            _ => self.same_place(),
        });
    }

    pub(super) fn save_view(&mut self, name: &str) {
        let view = View {
            query: self.query_in_force().trim().into(),
            // A ranking belongs to one failure.
            order: Some(self.view.order)
                .filter(|&order| order != Order::Suspects)
                .unwrap_or_default(),
            grouping: self.view.grouping,
            ..View::default()
        };
        let saved = NamedView {
            name: name.split_whitespace().collect::<Vec<_>>().join(" "),
            fragment: Link {
                view,
                ..Link::default()
            }
            .to_fragment(),
        };
        let before = self.preferences.views.clone();
        let mut views = before.to_vec();
        match views.iter_mut().find(|other| other.name == saved.name) {
            Some(namesake) => *namesake = saved,
            None => views.push(saved),
        }
        self.overlays.dialog = None;
        self.set_views(Rc::new(views));
        self.say(
            format!("Saved the view “{}”", visible(name)),
            Some(Action::SetViews(before)),
        );
    }

    pub(super) fn delete_view(&mut self, view: &NamedView) {
        let before = self.preferences.views.clone();
        self.set_views(Rc::new(
            before
                .iter()
                .filter(|other| *other != view)
                .cloned()
                .collect(),
        ));
        self.say(
            format!("Deleted the view “{}”", visible(&view.name)),
            Some(Action::SetViews(before)),
        );
    }

    pub(super) fn set_views(&mut self, views: Rc<Vec<NamedView>>) {
        let line = |view: &NamedView| format!("{} {}\n", view.fragment, view.name);
        self.effects
            .push(Effect::RememberViews(views.iter().map(line).collect()));
        (self.preferences.views, self.overlays.toast) = (views, None);
    }

    pub(super) fn apply_view(&mut self, named: &NamedView) {
        match Link::from_fragment(&named.fragment) {
            Ok(Link { view, .. }) => {
                if self.view.order != Order::Suspects {
                    self.view.order = view.order;
                }
                self.view.grouping = view.grouping;
                self.set_query(view.query);
            }
            Err(problem) => self.notify(problem.about(&named.name)),
        }
    }
}
