//! The model of kept copies: what each stored blob holds, found by reading it.

use std::collections::{BTreeMap, BTreeSet};

use engine::Engine;
use model::Style;

use super::super::{Browser, browser::bytes};

#[derive(Clone, Debug)]
pub struct Copy {
    pub commits: usize,
    pub subjects: BTreeSet<String>,
    has_diffs: bool,
    has_addresses: bool,
}

/// By fingerprint, each with the size of the blob that it was read from.
#[derive(Default)]
pub struct Copies(BTreeMap<String, (usize, Option<Copy>)>);

/// `None` for a log.
fn read(bytes: &[u8]) -> Option<Copy> {
    let mut engine = Engine::default();
    engine.load_whole("stored", bytes).added.first()?;
    let mut lines = Vec::new();
    engine
        .export_as_given(Style::Jsonl, false, &mut lines)
        .unwrap();
    let rows: Vec<serde_json::Value> = serde_json::Deserializer::from_slice(&lines)
        .into_iter()
        .flatten()
        .collect();
    Some(Copy {
        commits: engine.library.commits_as_read_in(0.into()),
        subjects: rows
            .iter()
            .map(|row| row["subject"].as_str().unwrap().into())
            .collect(),
        has_diffs: engine.sources()[0].fullness.diffs > 0,
        has_addresses: lines.contains(&b'@'),
    })
}

impl Copies {
    /// Nothing that was kept has gone, and no copy has lost its diffs or its e-mail addresses.
    pub fn check(&mut self, browser: &Browser) {
        let blobs = browser.0.blobs.borrow();
        assert!(self.0.keys().all(|file| blobs.contains_key(file)));
        for (file, blob) in blobs.iter() {
            let (size, before) = (bytes(blob).len(), self.0.get(file));
            if before.is_none_or(|before| before.0 != size) {
                let now = read(bytes(blob));
                if let (Some((_, Some(before))), Some(now)) = (before, &now) {
                    assert!(
                        now.has_diffs >= before.has_diffs
                            && now.has_addresses >= before.has_addresses
                    );
                }
                self.0.insert(file.clone(), (size, now));
            }
        }
    }

    pub fn get(&self, file: impl ToString) -> Option<&Copy> {
        self.0.get(&file.to_string())?.1.as_ref()
    }

    pub fn forget(&mut self, file: impl ToString) {
        self.0.remove(&file.to_string());
    }

    pub fn any_has(&self, subject: &str) -> bool {
        let mut copies = self.0.values().flat_map(|(_, copy)| copy);
        copies.any(|copy| copy.subjects.contains(subject))
    }
}
