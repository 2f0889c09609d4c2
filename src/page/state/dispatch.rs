//! Hands each action, and each of the worker's replies, to the part of the state that it is for.

use std::rc::Rc;

use model::{MarkEdit, counted, visible};
use protocol::{Blob, Incoming, Job, Reply, Request, Target, query::Term};

use super::{Action, Dialog, Effect, FailureAction, State, work::Activity};

impl State {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Navigated(navigation) => self.navigate_with_log(*navigation),
            Action::ApproveHost(host) => self.approve(&host),
            Action::Url(action) => self.act_on_url(action),
            Action::GoWithout => self.go_without(),
            Action::RetryLink => self.effects.push(Effect::ReadLocation),

            Action::ChooseFiles => self.effects.push(Effect::ChooseFiles),
            Action::AddFiles(files) => {
                let named = files
                    .into_iter()
                    .map(|(name, blob)| (Incoming { name, url: None }, blob));
                let (files, blobs) = named.unzip();
                self.add_files(Job::Load(files), blobs);
            }
            Action::Paste { text, html } => self.add_files(Job::Paste { text, html }, Vec::new()),
            Action::ReadAnyway(name) => self.read_anyway(name),
            Action::TryExample => self.add_files(Job::LoadExample, Vec::new()),
            Action::OpenKept(file) => self.open_kept(file),
            Action::Remove(file) => self.remove_file(file),
            Action::Forget(file) => self.forget(file),
            Action::Unforget => {
                self.overlays.toast = None;
                self.submit(Job::Unforget, Activity::Other);
            }
            Action::ForgetEverything => self.forget_everything(),
            Action::Cancel => self.cancel(),
            Action::Dragging(is_dragging) => self.overlays.is_dragging = is_dragging,
            Action::Painted => self.post(Request::Painted),
            Action::WorkerDied => self.recover(),

            Action::Type(query) => self.type_query(query),
            Action::StopTyping => self.filter.stop_typing(),
            Action::Complete(Some(completion)) => self.post(Request::Complete(completion)),
            Action::Complete(None) => self.filter.suggestions = None,
            Action::SetQuery(query) => self.set_query(query),
            Action::Toggle(term, inclusion) => self.toggle(&term, inclusion),
            Action::Choose(term, inclusion) => self.choose(&term, inclusion),
            Action::LeaveFacets => self.leave_facets(),
            Action::PickEnd(name) => self.pick_end(name),
            Action::SetRange(range) => self.set_stretch(&Term::Range(range).to_string()),
            Action::Compare { file, only_here } => self.compare(file, only_here),
            Action::Narrow { first, last } => self.narrow(first, last),
            Action::SearchList(list, search) => self.search_facet(list, search),
            Action::LengthenList(list) => self.lengthen_facet(list),
            Action::ToggleFolder(folder) => self.toggle_folder(folder),
            Action::LengthenFolder(folder) => self.lengthen_folder(&folder),

            Action::SaveView(name) => self.save_view(&name),
            Action::ApplyView(view) => self.apply_view(&view),
            Action::DeleteView(view) => self.delete_view(&view),
            Action::SetViews(views) => self.set_views(views),
            Action::ViewsChanged(views) => self.preferences.views = views,
            Action::Flip(switch) => self.flip_switch(switch),
            Action::Resized(width) => self.resize(width),

            Action::SetOrder(order) => self.set_order(order),
            Action::SetGrouping(grouping) => self.set_grouping(grouping),
            Action::Fold(key) => self.fold(key),
            Action::Scrolled {
                first_in_view,
                screenful,
            } => {
                self.list.screenful = screenful;
                self.show(Target::Item(first_in_view));
            }
            Action::Saw(seen) => self.see(seen),
            Action::NotePlace => self.note_place(),
            Action::Zoom(zoom) => {
                self.list.zoom = Some(zoom);
                self.show(Target::Same);
            }
            Action::JumpToBar(bar) => self.show(Target::Bar(bar)),
            Action::JumpTo(address) => self.jump_to(address),
            Action::PutCursor(address) => self.list.cursor = Some(address),
            Action::MoveCursor(steps) => self.move_cursor(steps),
            Action::ToggleRow(address) => self.toggle_row(address),
            Action::ToggleAll => self.toggle_all(),
            Action::ShowMore(address) => {
                self.list.lengthened.push(address);
                self.show(Target::Same);
            }
            Action::Diff(action) => self.act_on_diff(action),
            Action::PaneDiff(action) => self.act_on_pane(action),
            Action::ToggleCursorRow => self.toggle_cursor_row(),
            Action::StarCursorRow => self.on_cursor(|row| {
                Action::Mark(row.address.clone(), MarkEdit::Star(!row.mark.starred))
            }),
            Action::ReviewCursorRow => self.on_cursor(|row| {
                Action::Mark(row.address.clone(), MarkEdit::Review(!row.mark.reviewed))
            }),
            Action::RuleOutCursorRow if self.summary.verdict.is_some() => {
                self.on_cursor(|row| FailureAction::flip_ruling(row).into())
            }
            Action::RuleOutCursorRow => {}
            Action::NoteCursorRow => self.on_cursor(|row| Action::Open(Dialog::note(row))),

            Action::Mark(address, edit) => self.mark(address, edit),
            Action::TypeNote(text) => self.type_note(text),
            Action::ReviewMatches(is_reviewed) => self.review_matches(is_reviewed),
            Action::Review(commits, is_reviewed) => {
                self.overlays.toast = None;
                self.post(Request::Review(commits, is_reviewed));
            }
            Action::KeepSentMarks => self.keep_sent_marks(),
            Action::HideSentMarks => self.hide_sent_marks(),
            Action::ShowSentMarks(marks) => {
                self.overlays.toast = None;
                self.set_sent_marks(marks);
            }
            Action::Correct(correction) => self.correct(correction),
            Action::UndoCorrection => self.undo_correction(),
            Action::SetRepository(repository) => self.set_repository(repository),
            Action::SetLinkPatterns(patterns) => self.set_link_patterns(patterns),

            Action::Failure(action) => self.act_on_failure(action),

            Action::Open(dialog) => self.open_dialog(dialog),
            Action::CloseDialog => self.close_dialog(),
            Action::ToggleFacets => {
                self.overlays.shows_facets ^= true;
                self.leave_facets();
            }
            Action::ToggleSharingOwnMarks => self
                .overlays
                .edit_share(|share| share.with_own_marks ^= true),
            Action::ToggleSharingSentMarks => self
                .overlays
                .edit_share(|share| share.with_sent_marks ^= true),
            Action::Escape => {
                (self.overlays.shows_facets, self.overlays.toast) = (false, None);
                self.filter.range_end = None;
            }
            Action::ToggleInNotes(aside) => self.toggle_in_notes(aside),
            Action::Export(style, destination) => self.export(style, destination),
            Action::Save { with_diffs } => {
                self.submit(Job::Save { with_diffs }, Activity::Exporting)
            }
            Action::Copy { text, name } => self.effects.push(Effect::Copy { text, name }),
            Action::CopyMessage(address) => {
                self.effects.push(Effect::ExpectCopy);
                self.post(Request::CopyMessage(address));
            }
            Action::Say(text) => self.say(text, None),
            Action::HideToast => self.overlays.toast = None,
            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(Some(index)) if index < self.notices.len() => {
                Rc::make_mut(&mut self.notices).remove(index);
            }
            Action::Dismiss(_) => self.notices = Rc::default(),
        }
        self.move_pane_to_cursor();
    }

    pub fn hear(&mut self, reply: Reply, mut blobs: Vec<Blob>) {
        match reply {
            Reply::Shown(summary, window) => {
                let is_same_filter = summary
                    .as_ref()
                    .is_some_and(|summary| summary.query == self.summary.query);
                self.list.take_window(window, is_same_filter);
                if let Some(summary) = summary {
                    self.summary = summary.into();
                }
                self.move_pane_to_cursor();
            }
            Reply::Done(report) => self.finish_job(*report),
            Reply::Progress(progress) => self.work.progress = Some(progress),
            Reply::AwaitingPaint => self.effects.push(Effect::AwaitPaint),
            Reply::Reloading(name) => self.drop_notices(|about| about == name),
            Reply::Get(url) => self.get(url),
            Reply::Notice(notice) => self.notify(notice),
            Reply::Hold(files) => self.work.held.extend(files.into_iter().zip(blobs)),
            Reply::Kept(files) => {
                self.kept = Rc::new(files);
                self.recall_decisions();
            }
            Reply::MarkStored => self.effects.push(Effect::PersistStorage),
            Reply::Reviewed(commits, is_reviewed) => {
                self.offer_to_undo_review(commits, is_reviewed)
            }
            Reply::Forgot { name, marks } => {
                let with = if marks > 0 {
                    format!(" and {}", counted(marks, "mark"))
                } else {
                    String::new()
                };
                self.say(
                    format!("Forgot {}{with}", visible(&name)),
                    Some(Action::Unforget),
                );
            }
            Reply::Suggestions(completion, suggestions) => {
                self.filter.suggest(completion, suggestions)
            }
            Reply::Log(log, arrival) => self.take_log(log.map(|log| *log), arrival),
            Reply::LogLines(lines) => self.failure.viewer_lines = Rc::new(lines),
            Reply::Preview(preview) => self.overlays.preview = Some(Rc::new(preview)),
            Reply::ShareData(data) => self.take_share_data(data),
            Reply::Copy { text, name } => self.effects.push(Effect::Copy { text, name }),
            Reply::Download(name) => self
                .effects
                .extend(blobs.pop().map(|blob| Effect::Download(name, blob))),
        }
    }
}
