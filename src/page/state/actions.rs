//! The reducer: what each action does.

use std::rc::Rc;

use super::{Action, Dialog, Effect, State};
use crate::{
    model::{Address, Grouping, MarkEdit, Order},
    page::overview,
    protocol::{Arrival, Incoming, Request, Row, Setting, Target},
    query::{self, Term},
};

/// How many values "Show more" adds to a facet.
const MORE_VALUES: usize = 40;

impl State {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Navigated(link, remotes) => self.open_link(*link, remotes),
            Action::ChooseFiles => self.effects.push(Effect::ChooseFiles),
            Action::AddFiles(files) => {
                let (files, blobs) = files
                    .into_iter()
                    .map(|(name, blob)| (Incoming { name, url: None }, blob))
                    .unzip();
                self.add_files(Request::Load(files), blobs);
            }
            Action::Paste { text, html } => {
                self.add_files(Request::Paste { text, html }, Vec::new())
            }
            Action::TryExample => self.add_files(Request::LoadExample, Vec::new()),
            Action::OpenKept(file) => self.add_files(Request::OpenKept(file), Vec::new()),
            Action::Forget(file) => {
                self.held
                    .retain(|held| file.is_some_and(|file| file != held.0));
                self.post(Request::Forget(file));
            }
            Action::Remove(file) => self.remove_file(file),
            Action::CancelLoading => {
                self.fetching.clear();
                self.effects.push(Effect::AbortFetch);
                self.post(Request::CancelLoading);
            }
            Action::ApproveHost(host) => self.approve(&host),
            Action::Fetched(remote, result) => self.fetched(remote, result),
            Action::GoWithout => (self.missing, self.unapproved) = Default::default(),
            Action::Dragging(is_dragging) => self.is_dragging = is_dragging,

            Action::Type(query) => {
                if !self.is_typing {
                    self.step();
                }
                self.is_typing = true;
                self.filter_by(query);
            }
            Action::StopTyping => (self.is_typing, self.suggestions) = (false, None),
            Action::Complete(Some(completion)) => self.post(Request::Complete(completion)),
            Action::Complete(None) => self.suggestions = None,
            Action::SetQuery(query) => {
                self.step();
                self.dialog = None;
                self.filter_by(query);
            }
            Action::Toggle(term, stance) => self.act(Action::SetQuery(query::toggle(
                &self.view.query,
                &term,
                stance,
            ))),
            Action::Compare(name, is_alone) => {
                let (only, within) = (Term::Only(name.clone()), Term::File(name));
                let terms = if is_alone {
                    only.to_string()
                } else {
                    format!("{within} -{only}")
                };
                let is_on_files = |term: &Term| matches!(term, Term::File(_) | Term::Only(_));
                self.act(Action::SetQuery(query::replace(
                    &self.view.query,
                    is_on_files,
                    &terms,
                )));
            }
            Action::Narrow(first, last) => {
                let range =
                    overview::range_query(&self.summary.overview, first, last).unwrap_or_default();
                let is_range =
                    |term: &Term| matches!(term, Term::After(_) | Term::Before(_) | Term::Rows(..));
                self.act(Action::SetQuery(query::replace(
                    &self.view.query,
                    is_range,
                    &range,
                )));
            }
            Action::SearchList(list, search) => {
                self.lists[list as usize].search = search;
                self.lists[list as usize].more = 0;
                self.show(Target::Same);
            }
            Action::LengthenList(list) => {
                self.lists[list as usize].more += MORE_VALUES;
                self.show(Target::Same);
            }
            Action::SetOrder(order) => self.set_order(order),
            Action::SetGrouping(grouping) => {
                self.step();
                self.view.grouping = grouping;
                self.show(Target::Top);
            }
            Action::Fold(key) => {
                flip(&mut self.view.folded, key);
                self.view.commit = None;
                self.show(Target::Same);
            }
            Action::SetRepository(repository) => {
                self.step();
                self.dialog = None;
                self.view.repository.clone_from(&repository);
                self.post(Request::Keep(Setting::Repository(repository)));
                self.show(Target::Same);
            }

            Action::Scrolled { item, reach } => {
                self.reach = reach;
                self.show(Target::Item(item));
            }
            Action::Saw(bars) => self.bars_in_view = bars,
            Action::JumpToBar(bar) => self.show(Target::Bar(bar)),
            Action::JumpTo(address) => {
                self.step();
                self.view.commit = Some(address.clone());
                self.show(Target::Step(Some(address), 0));
            }
            Action::PutCursor(address) => self.cursor = Some(address),
            Action::MoveCursor(steps) => self.move_cursor(steps),
            Action::ToggleRow(address) => {
                flip(&mut self.view.toggled, address);
                self.show(Target::Same);
            }
            Action::ToggleAll => {
                self.view.all_open = !self.view.all_open;
                self.view.toggled.clear();
                self.show(Target::Same);
            }
            Action::ShowMore(address) => {
                self.longer.push(address);
                self.show(Target::Same);
            }
            Action::Mark(address, edit) => self.mark(address, edit),
            Action::ToggleCursorRow => self.on_cursor(|row| Action::ToggleRow(row.address.clone())),
            Action::StarCursorRow => self.on_cursor(|row| {
                Action::Mark(row.address.clone(), MarkEdit::Star(!row.mark.starred))
            }),
            Action::ReviewCursorRow => self.on_cursor(|row| {
                Action::Mark(row.address.clone(), MarkEdit::Review(!row.mark.reviewed))
            }),
            Action::NoteCursorRow => self.on_cursor(|row| {
                Action::Open(Dialog::Note(row.address.clone(), row.mark.note.clone()))
            }),
            Action::KeepSentMarks => {
                self.sent_marks.clear();
                self.post(Request::KeepSentMarks);
                self.say("The marks are now yours too", false);
            }
            Action::DropSentMarks => {
                self.sent_marks.clear();
                self.post(Request::SetSentMarks(Vec::new()));
            }
            Action::Correct(correction) => {
                self.step();
                self.say(
                    if correction.starts {
                        "Started a new commit"
                    } else {
                        "Joined with the previous commit"
                    },
                    true,
                );
                self.view.corrections.push(correction.clone());
                self.post(Request::Keep(Setting::Correct(correction)));
                self.show(Target::Same);
            }
            Action::Undo => {
                if let Some(correction) = self.view.corrections.pop() {
                    self.step();
                    self.say(
                        if correction.starts {
                            "Undid the split"
                        } else {
                            "Undid the join"
                        },
                        false,
                    );
                    self.post(Request::Keep(Setting::Undo(correction)));
                    self.show(Target::Same);
                }
            }

            Action::Open(dialog) => {
                if let Dialog::Share(_) = dialog {
                    (self.offer, self.shares_marks) = (None, false);
                    self.post(Request::Share);
                }
                self.toast = None;
                self.dialog = Some(dialog);
            }
            Action::CloseDialog => (self.dialog, self.offer) = (None, None),
            Action::ToggleFacets => self.shows_facets = !self.shows_facets,
            Action::Escape => (self.shows_facets, self.toast) = (false, None),
            Action::ToggleSharingMarks => self.shares_marks = !self.shares_marks,
            Action::ToggleTextInAddress => {
                self.text_in_address = !self.text_in_address;
                self.effects
                    .push(Effect::RememberTextInAddress(self.text_in_address));
            }
            Action::Export(style, destination) => self.post(Request::Export(style, destination)),
            Action::Save => self.post(Request::Save),
            Action::Copy(text, name) => self.effects.push(Effect::Copy(text, name)),
            Action::CopyMessage(address) => self.post(Request::CopyMessage(address)),
            Action::Say(text) => self.say(text, false),
            Action::HideToast => self.toast = None,
            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(Some(index)) if index < self.notices.len() => {
                _ = Rc::make_mut(&mut self.notices).remove(index)
            }
            Action::Dismiss(_) => self.notices = Rc::default(),
            Action::WorkerDied => self.recover(),
        }
    }

    fn filter_by(&mut self, query: String) {
        let is_readable = query::parse(&query).is_ok();
        self.view.query = query;
        self.view.commit = None;
        self.show(if is_readable {
            Target::Top
        } else {
            Target::Same
        });
    }

    /// Days are the natural headings of a list in date order, and files those of one in file order.
    fn set_order(&mut self, order: Order) {
        self.step();
        self.view.grouping = match (
            self.view.order.is_by_date(),
            order.is_by_date(),
            self.view.grouping,
        ) {
            (false, true, Grouping::File) => Grouping::Day,
            (true, false, Grouping::Day) => Grouping::File,
            (.., grouping) => grouping,
        };
        self.view.order = order;
        self.show(Target::Top);
    }

    /// Within the window the move is made at once, so that the next key acts on the right row.
    fn move_cursor(&mut self, steps: i32) {
        let rows = self.window.items.iter().zip(self.window.start..);
        let rows: Vec<_> = rows
            .filter_map(|(item, index)| Some((index, &item.row()?.address)))
            .collect();
        let from = rows
            .iter()
            .position(|(_, address)| Some(*address) == self.cursor.as_ref());
        let is_current = self.summary.query == self.view.query;
        let to = match from {
            Some(from) => from.checked_add_signed(steps as isize),
            None => (self.cursor.is_none() && self.window.start == 0 && steps.unsigned_abs() <= 1)
                .then_some(0),
        };
        match to.and_then(|to| rows.get(to)).filter(|_| is_current) {
            Some(&(index, address)) => {
                self.cursor = Some(address.clone());
                Rc::make_mut(&mut self.window).arrival = Arrival::Focus(index);
                self.arrivals += 1;
            }
            None => self.show(Target::Step(self.cursor.clone(), steps)),
        }
    }

    fn on_cursor(&mut self, action: fn(&Row) -> Action) {
        match self.cursor.as_ref().map(|address| self.row(address)) {
            Some(Some(row)) => self.act(action(row)),
            // A key never changes a row that can't be seen.
            _ => self.move_cursor(0),
        }
    }

    fn mark(&mut self, address: Address, edit: MarkEdit) {
        if let MarkEdit::Note(_) = edit {
            self.dialog = None;
        }
        self.post(Request::Mark(address, edit));
    }
}

fn flip<T: PartialEq>(set: &mut Vec<T>, member: T) {
    match set.iter().position(|other| *other == member) {
        Some(index) => _ = set.remove(index),
        None => set.push(member),
    }
}
