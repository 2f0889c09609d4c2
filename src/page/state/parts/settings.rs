//! Corrections, the repository and link patterns. They are a part of the view, and the reader's changes to
//! them are also stored with the files. A sender's corrections are not stored.

use model::{Address, Correction, LinkPattern, Order, Place, View};
use protocol::{Job, Settings, Target};

use crate::state::{Shared, shared::Activity};

#[derive(Clone, Debug, PartialEq)]
pub enum SettingAction {
    Correct(Correction),
    UndoCorrection,
    SetRepository(String),
    SetLinkPatterns(Vec<LinkPattern>),
}

impl SettingAction {
    pub fn act(self, shared: &mut Shared) {
        let corrected = match self {
            Self::Correct(correction) => {
                let done = match correction.starts {
                    true => "Started a new commit",
                    false => "Joined with the previous commit",
                };
                shared.say(done, Some(Self::UndoCorrection.into()));
                shared.view.corrections.push(correction);
                Some(correction.at)
            }
            Self::UndoCorrection => {
                let Some(correction) = shared.view.corrections.pop() else {
                    return;
                };
                let undone = if correction.starts { "split" } else { "join" };
                shared.say(format!("Undid the {undone}"), None);
                show_commit_at(correction.at, shared);
                Some(correction.at)
            }
            Self::SetRepository(repository) => {
                shared.view.repository = repository;
                None
            }
            Self::SetLinkPatterns(mut patterns) => {
                patterns.truncate(LinkPattern::MOST);
                shared.view.link_patterns = patterns;
                None
            }
        };
        shared.step();
        let places = corrected.into_iter().collect();
        store(places, corrected.is_none(), Activity::Other, shared);
    }
}

/// The commit may be anywhere, and the filter or a folded heading may hide it. A ranking starts with some folded.
fn show_commit_at(place: Place, shared: &mut Shared) {
    let (view, commit) = (&mut shared.view, Some(Address::Place(place)));
    if !view.query.trim().is_empty() || !view.folded.is_empty() || view.order == Order::Suspects {
        view.commit.clone_from(&commit);
    }
    shared.show(Target::Step(commit, 0));
}

/// Back and Forward undo and redo the reader's own changes, so storage follows them. Only the files that
/// were loaded `before` can have been changed.
pub fn store_changes_since(before: &View, shared: &mut Shared) {
    let now = &shared.view;
    let was_loaded = |place: &Place| {
        let mut files = shared.summary.files.iter();
        files.any(|file| file.file.fingerprint.head == place.head)
    };
    let changed: Vec<_> = (before.corrections.iter().chain(&now.corrections))
        .map(|correction| correction.at)
        .filter(was_loaded)
        .filter(|&place| corrections_at(before, &[place]) != corrections_at(now, &[place]))
        .collect();
    let has_new_links = !shared.is_empty()
        && (before.repository != now.repository || before.link_patterns != now.link_patterns);
    if has_new_links || !changed.is_empty() {
        store(changed, has_new_links, Activity::Other, shared);
    }
}

/// Shows the view, and stores its links and its corrections at these places.
pub fn store(places: Vec<Place>, replaces_links: bool, activity: Activity, shared: &mut Shared) {
    shared.show(Target::Same);
    let settings = Settings {
        corrections: corrections_at(&shared.view, &places),
        places,
        repository: shared.view.repository.clone(),
        link_patterns: shared.view.link_patterns.clone(),
        replaces_links,
    };
    shared.submit(Job::KeepSettings(settings), activity);
}

fn corrections_at(view: &View, places: &[Place]) -> Vec<Correction> {
    let all = view.corrections.iter().copied();
    all.filter(|one| places.contains(&one.at)).collect()
}
