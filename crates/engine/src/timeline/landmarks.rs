//! The releases, branch heads and builds of the loaded files, and what is new in each.

use std::cell::OnceCell;

use foldhash::HashMap;
use model::{Landmark, LandmarkKind, Version, fold};
use serde::{Deserialize, Serialize};

use super::{History, RowSet, Timeline};
use crate::store::{CommitIndex, Store};

#[derive(Default, Serialize, Deserialize)]
pub struct Landmarks {
    /// Newest first.
    pub all: Vec<Milestone>,
    positions: HashMap<Landmark, usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Milestone {
    pub landmark: Landmark,
    /// The commit that it points at. For a build, that is the last one that it brought.
    pub row: CommitIndex,
    /// It is worked out when first needed, since a repository can have thousands of tags.
    #[serde(skip)]
    new_rows: OnceCell<Option<RowSet>>,
}

impl Landmarks {
    pub fn of(store: &Store, history: &History) -> Self {
        let mut landmarks = Self::default();
        if store.blocks.iter().all(|block| block.landmarks.is_empty()) {
            return landmarks;
        }
        for &row in history.rows.iter().rev() {
            for landmark in store.entry(row).landmarks() {
                if !landmarks.positions.contains_key(landmark) {
                    (landmarks.positions).insert(landmark.clone(), landmarks.all.len());
                    landmarks.all.push(Milestone {
                        landmark: landmark.clone(),
                        row,
                        new_rows: OnceCell::new(),
                    });
                }
            }
        }
        landmarks
    }

    pub fn get(&self, landmark: &Landmark) -> Option<&Milestone> {
        self.positions.get(landmark).map(|&at| &self.all[at])
    }

    /// A build can be named without its `#`.
    pub(super) fn named(&self, name: &str) -> Option<&Milestone> {
        let folded = fold(name);
        let is_like =
            |known: &&Milestone| fold(known.landmark.name.trim_start_matches('#')) == folded;
        let mut all = self.all.iter();
        all.clone()
            .find(|known| known.landmark.name == name)
            .or_else(|| all.find(is_like))
    }
}

/// The package that a release's tag is a version of. A branch, or a tag with no number, has none.
pub fn package_of(landmark: &Landmark) -> Option<&str> {
    let version = Version::read(&landmark.name).filter(|_| landmark.kind == LandmarkKind::Tag);
    version.map(|version| version.package)
}

/// Whether what is new in a later landmark of this package ends at `older`.
fn bounds(older: &Landmark, package: Option<&str>) -> bool {
    older.kind == LandmarkKind::Tag && (package.is_none() || package_of(older) == package)
}

impl Timeline {
    /// The row of the nearest older release of the same package.
    pub(super) fn release_before(&self, milestone: &Milestone) -> Option<CommitIndex> {
        let older = &self.landmarks.all[*self.landmarks.positions.get(&milestone.landmark)?..];
        let is_before = |other: &&Milestone| {
            other.row != milestone.row && bounds(&other.landmark, package_of(&milestone.landmark))
        };
        older.iter().find(is_before).map(|found| found.row)
    }

    /// The rows that a build brought, or that a release has and the releases of its package among
    /// its ancestors lack. It is `None` if the files don't decide that.
    pub fn new_in<'a>(
        &'a self,
        store: &Store,
        milestone: &'a Milestone,
    ) -> Option<impl Iterator<Item = CommitIndex> + use<'a>> {
        let (landmark, history) = (&milestone.landmark, &self.history);
        let landmarks = |at| store.entry(history.row(at)).landmarks();
        let find = || {
            let tip = history.position(milestone.row)?;
            if landmark.kind == LandmarkKind::Build {
                let all = (0..=tip).filter(|&at| landmarks(at).contains(landmark));
                return Some(RowSet::of(all));
            }
            let package = package_of(landmark);
            history.between(&[tip], &[], |at| {
                at != tip && landmarks(at).iter().any(|other| bounds(other, package))
            })
        };
        let set = milestone.new_rows.get_or_init(find).as_ref()?;
        Some(history.rows_of(set))
    }
}
