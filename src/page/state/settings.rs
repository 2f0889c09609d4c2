//! Corrections, the repository and link patterns. They are a part of the view, and what the reader does to
//! them is also stored with the files. A sender's corrections are not.

use model::{Correction, LinkPattern, Place, View};
use protocol::{Job, Settings, Target};

use super::{Action, State, work::Activity};

impl State {
    pub(super) fn correct(&mut self, correction: Correction) {
        self.step();
        let done = if correction.starts {
            "Started a new commit"
        } else {
            "Joined with the previous commit"
        };
        self.say(done, Some(Action::UndoCorrection));
        self.view.corrections.push(correction);
        self.keep_settings(vec![correction.at], false, Activity::Other);
    }

    pub(super) fn undo_correction(&mut self) {
        if let Some(correction) = self.view.corrections.pop() {
            self.step();
            self.say(
                if correction.starts {
                    "Undid the split"
                } else {
                    "Undid the join"
                },
                None,
            );
            self.keep_settings(vec![correction.at], false, Activity::Other);
        }
    }

    pub(super) fn set_repository(&mut self, repository: String) {
        self.step();
        self.overlays.dialog = None;
        self.view.repository = repository;
        self.keep_settings(Vec::new(), true, Activity::Other);
    }

    pub(super) fn set_link_patterns(&mut self, mut patterns: Vec<LinkPattern>) {
        self.step();
        patterns.truncate(LinkPattern::MOST);
        self.view.link_patterns = patterns;
        self.keep_settings(Vec::new(), true, Activity::Other);
    }

    /// Back and Forward undo and redo the reader's own changes, so storage follows them. A file that
    /// wasn't loaded `before` has had no change.
    pub(super) fn keep_changes_since(&mut self, before: &View) {
        let at = |view: &View, place: Place| -> Vec<_> {
            view.corrections
                .iter()
                .filter(|one| one.at == place)
                .copied()
                .collect()
        };
        let was_loaded = |place: &Place| {
            self.summary
                .files
                .iter()
                .any(|file| file.file.fingerprint.head == place.head)
        };
        let places = before
            .corrections
            .iter()
            .chain(&self.view.corrections)
            .map(|one| one.at);
        let changed: Vec<_> = places
            .filter(was_loaded)
            .filter(|&place| at(before, place) != at(&self.view, place))
            .collect();
        let links = |view: &View| (view.repository.clone(), view.link_patterns.clone());
        let has_new_links = links(before) != links(&self.view) && !self.is_empty();
        if has_new_links || !changed.is_empty() {
            self.keep_settings(changed, has_new_links, Activity::Other);
        }
    }

    /// Adds those of the corrections that are at places where the view has none.
    pub(super) fn add_corrections(&mut self, mut corrections: Vec<Correction>) {
        corrections.retain(|new| self.view.corrections.iter().all(|old| old.at != new.at));
        self.view.corrections.extend(corrections);
    }

    /// Shows the view, and stores what it says of these places.
    pub(super) fn keep_settings(
        &mut self,
        places: Vec<Place>,
        replaces_links: bool,
        activity: Activity,
    ) {
        self.show(Target::Same);
        let corrections = self
            .view
            .corrections
            .iter()
            .filter(|one| places.contains(&one.at));
        let settings = Settings {
            corrections: corrections.copied().collect(),
            places,
            repository: self.view.repository.clone(),
            link_patterns: self.view.link_patterns.clone(),
            replaces_links,
        };
        self.submit(Job::KeepSettings(settings), activity);
    }
}
