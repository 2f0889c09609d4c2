//! Pairs deleted files with added ones in git's three rounds: those that are the same, those that have kept their name
//! and most of their text, and then the most alike of the rest.

use std::{cmp::Reverse, collections::VecDeque};

use foldhash::HashMap;
use gix_object::{Kind, bstr::ByteSlice};

use super::{
    Change, Side,
    similarity::{Spans, WHOLE},
};
use crate::{objects::Objects, trouble::Trouble};

const LEAST_SCORE: u64 = WHOLE / 2;
const LEAST_SCORE_BY_NAME: u64 = WHOLE * 3 / 4;
/// With more pairs than this, the last round is left out. It is git's `diff.renameLimit`, squared.
const MOST_PAIRS: usize = 1000 * 1000;
const CANDIDATES_PER_FILE: usize = 4;
/// Of the deleted copies of one file, only the first few are looked through for one of the same name.
const MOST_COPIES: usize = 100;

/// Takes and gives changes in order of path. A rename stands where its new path does.
pub fn pair(changes: Vec<Change>, objects: &mut Objects) -> Result<Vec<Change>, Trouble> {
    let mut pairing = Pairing {
        changes: &changes,
        partners: vec![None; changes.len()],
        spans: HashMap::default(),
        objects,
    };
    pairing.pair_the_same();
    pairing.pair_by_name()?;
    pairing.pair_the_most_alike()?;
    let partners = pairing.partners;
    let renamed = |(new, partner): (&Change, &Option<(usize, u64)>)| {
        let (old, score) = partner.filter(|_| matches!(new, Change::Added(_)))?;
        Some(Change::Renamed(
            changes[old].latest().clone(),
            new.latest().clone(),
            (score * 100 / WHOLE) as u32,
        ))
    };
    let renames: Vec<_> = changes.iter().zip(&partners).map(renamed).collect();
    let all = changes.into_iter().zip(partners).zip(renames);
    Ok(all
        .filter_map(|((change, partner), rename)| rename.or(partner.is_none().then_some(change)))
        .collect())
}

/// A file is known by its change's index.
struct Pairing<'a> {
    changes: &'a [Change],
    /// For each file, the other end of its rename, and their score.
    partners: Vec<Option<(usize, u64)>>,
    /// `None` for a file that can't be compared.
    spans: HashMap<usize, Option<Spans>>,
    objects: &'a mut Objects,
}

impl<'a> Pairing<'a> {
    /// The deleted files and the added ones that have no partner yet.
    fn unpaired(&self) -> [Vec<usize>; 2] {
        let free = || (0..self.changes.len()).filter(|&at| self.partners[at].is_none());
        [
            free()
                .filter(|&at| matches!(self.changes[at], Change::Deleted(_)))
                .collect(),
            free()
                .filter(|&at| matches!(self.changes[at], Change::Added(_)))
                .collect(),
        ]
    }

    fn side(&self, file: usize) -> &'a Side {
        self.changes[file].latest()
    }

    fn name(&self, file: usize) -> &'a [u8] {
        self.side(file)
            .path
            .rsplit_str("/")
            .next()
            .unwrap_or_default()
    }

    fn join(&mut self, old: usize, new: usize, score: u64) {
        if self.partners[old].is_none() && self.partners[new].is_none() {
            (self.partners[old], self.partners[new]) = (Some((new, score)), Some((old, score)));
        }
    }

    fn pair_the_same(&mut self) {
        let [deleted, added] = self.unpaired();
        let mut copies = HashMap::<_, VecDeque<usize>>::default();
        for old in deleted {
            copies.entry(self.side(old).id).or_default().push_back(old);
        }
        for new in added {
            let Some(copies) = copies.get_mut(&self.side(new).id) else {
                continue;
            };
            let fitting = (0..copies.len().min(MOST_COPIES))
                .filter(|&at| self.side(copies[at]).is_same_type(self.side(new)));
            let best = fitting.min_by_key(|&at| self.name(copies[at]) != self.name(new));
            if let Some(old) = best.and_then(|at| copies.remove(at)) {
                self.join(old, new, WHOLE);
            }
        }
    }

    fn pair_by_name(&mut self) -> Result<(), Trouble> {
        let mut by_name = HashMap::<_, [Vec<usize>; 2]>::default();
        for (side, files) in self.unpaired().into_iter().enumerate() {
            files
                .into_iter()
                .for_each(|file| by_name.entry(self.name(file)).or_default()[side].push(file));
        }
        let unique = by_name
            .into_values()
            .filter_map(|[old, new]| (old.len() == 1 && new.len() == 1).then(|| (old[0], new[0])));
        let mut pairs: Vec<_> = unique.collect();
        // Neighbours in a tree tend to be neighbours in a pack.
        pairs.sort_unstable();
        for (old, new) in pairs {
            let score = self.score(old, new, LEAST_SCORE_BY_NAME)?;
            if score >= LEAST_SCORE_BY_NAME {
                self.join(old, new, score);
                self.spans.remove(&old);
                self.spans.remove(&new);
            }
        }
        Ok(())
    }

    fn pair_the_most_alike(&mut self) -> Result<(), Trouble> {
        let [deleted, added] = self.unpaired();
        if deleted.len().saturating_mul(added.len()) > MOST_PAIRS {
            return Ok(());
        }
        let mut candidates = Vec::new();
        for new in added {
            // A better candidate takes the place of the first of the worst. As in git, their places settle a tie.
            let mut best = [None; CANDIDATES_PER_FILE];
            for &old in &deleted {
                let likeness = (
                    self.score(old, new, LEAST_SCORE)?,
                    self.name(old) == self.name(new),
                );
                let held = |place: &Option<(_, usize)>| place.map(|(likeness, _)| likeness);
                let worst = best.iter_mut().min_by_key(|place| held(place));
                if let Some(place) = worst.filter(|place| held(place) < Some(likeness)) {
                    *place = Some((likeness, old));
                }
            }
            let alike = best
                .into_iter()
                .flatten()
                .filter(|((score, _), _)| *score >= LEAST_SCORE);
            candidates.extend(alike.map(|(likeness, old)| (likeness, new, old)));
            self.spans.remove(&new);
        }
        candidates.sort_by_key(|&(likeness, ..)| Reverse(likeness));
        for ((score, _), new, old) in candidates {
            self.join(old, new, score);
        }
        Ok(())
    }

    fn score(&mut self, old: usize, new: usize, least: u64) -> Result<u64, Trouble> {
        if !(self.side(old).is_regular() && self.side(new).is_regular()) {
            return Ok(0);
        }
        for file in [old, new] {
            if !self.spans.contains_key(&file) {
                let spans = match self.objects.find_as(Kind::Blob, &self.side(file).id) {
                    Err(Trouble::Changed) => return Err(Trouble::Changed),
                    // The file is then listed as deleted or added, which is true too.
                    found => found.ok().map(|data| Spans::of(&data)),
                };
                self.spans.insert(file, spans);
            }
        }
        let both = self.spans[&old].as_ref().zip(self.spans[&new].as_ref());
        Ok(both.map_or(0, |(old, new)| old.score(new, least)))
    }
}
