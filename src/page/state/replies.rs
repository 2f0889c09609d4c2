//! What each of the worker's replies does.

use std::{mem, rc::Rc};

use web_sys::Blob;

use super::{Effect, State};
use crate::{
    model::Address,
    protocol::{Arrival, Reply, Summary, Target, Window},
};

impl State {
    pub fn hear(&mut self, reply: Reply, blobs: Vec<Blob>) {
        match reply {
            Reply::Shown(summary, window) => {
                let is_same_filter = summary
                    .as_ref()
                    .map(|summary| summary.query == self.summary.query);
                self.take_window(window, is_same_filter);
                summary
                    .into_iter()
                    .for_each(|summary| self.take_summary(*summary));
            }
            Reply::Progress(progress) => self.progress = Some(progress),
            Reply::Notice(notice) => self.notify(notice),
            Reply::Hold(files) => {
                self.held.retain(|held| !files.contains(&held.0));
                self.held.extend(files.into_iter().zip(blobs));
            }
            Reply::Missing(files) => self.missing = Rc::new(files),
            Reply::LinkRefused(notice) => {
                self.keeps_address = true;
                self.notify(notice);
            }
            Reply::Restore(view) => {
                let corrections = mem::replace(&mut self.view, *view).corrections;
                self.view
                    .corrections
                    .retain(|restored| !corrections.contains(restored));
                self.view.corrections.splice(..0, corrections);
                self.awaits_commit = self.view.commit.is_some();
                self.show(Target::Top);
            }
            Reply::Settings {
                mut corrections,
                repository,
            } => {
                // A link that was waiting for this file has the last word on it.
                corrections.retain(|kept| {
                    self.missing.is_empty() && !self.view.corrections.contains(kept)
                });
                self.view.corrections.extend(corrections);
                if self.view.repository.is_empty() {
                    self.view.repository = repository;
                }
                self.show(Target::Same);
            }
            Reply::Kept(files) => self.kept = Rc::new(files),
            Reply::Suggestions(completion, suggestions) => {
                self.suggestions = (self.is_typing && !suggestions.is_empty())
                    .then(|| Rc::new((completion, suggestions)));
            }
            Reply::Offer(offer) => self.offer = Some(Rc::new(offer)),
            Reply::Copy(text, name) => self.effects.push(Effect::Copy(text, name)),
            Reply::Download(name) => self.effects.extend(
                blobs
                    .into_iter()
                    .next()
                    .map(|blob| Effect::Download(name, blob)),
            ),
        }
    }

    fn take_summary(&mut self, summary: Summary) {
        self.summary = Rc::new(summary);
        if self.is_loading() {
            return;
        }
        self.progress = None;
        let files = self
            .summary
            .files
            .iter()
            .map(|file| file.file.clone())
            .collect();
        let known = mem::replace(&mut self.settled_files, files);
        if !self.missing.is_empty() {
            self.check_arrivals(&known);
        }
        if !self.is_empty() && mem::take(&mut self.awaits_commit) {
            self.show(Target::Step(self.view.commit.clone(), 0));
        }
    }

    /// `is_same_filter` is `None` if the list is the same, and only the window has moved.
    fn take_window(&mut self, window: Window, is_same_filter: Option<bool>) {
        let index_in = |window: &Window, address: &Address| {
            let is_it = |item: &crate::protocol::Item| {
                item.row().is_some_and(|row| row.address == *address)
            };
            window
                .items
                .iter()
                .position(is_it)
                .map(|offset| window.start + offset as u32)
        };
        let nearest = |index: u32| {
            let (before, after) = window
                .items
                .split_at((index.saturating_sub(window.start) as usize).min(window.items.len()));
            after
                .iter()
                .chain(before.iter().rev())
                .find_map(|item| item.row())
                .map(|row| row.address.clone())
        };
        let cursor = self.cursor.as_ref();
        let was_at = cursor.and_then(|address| index_in(&self.window, address));
        let is_gone = cursor.is_some_and(|address| index_in(&window, address).is_none());
        match (window.arrival, was_at, is_same_filter) {
            (Arrival::Focus(index), ..) => self.cursor = nearest(index),
            // Ticked off under -is:reviewed, or joined to another: the cursor goes on to the next.
            (_, Some(index), Some(true)) if is_gone => self.cursor = nearest(index),
            _ => {}
        }
        self.window = Rc::new(window);
        self.arrivals += 1;
    }
}
