//! Finds the files that the failing tests exercise, from those that the list's commits change together with them.

use foldhash::HashMap;

use super::{examine::Findings, signal::Signal};

#[derive(Default)]
pub struct Companions {
    /// By the hash of a path.
    files: HashMap<u64, History>,
    /// The highest closeness of any commit.
    best: f32,
}

#[derive(Default)]
struct History {
    /// How many commits change the file.
    commits: f32,
    /// The sum of their [`tie`]s.
    ties: f32,
}

/// How closely a commit ties each of its files to the failing tests. It is 0 unless it changes one of those.
fn tie(findings: &Findings) -> f32 {
    let test_file = findings
        .hits
        .iter()
        .find(|hit| hit.signal == Signal::TestFile);
    test_file.map_or(0.0, |hit| {
        hit.strength / findings.sources.len().max(1) as f32
    })
}

impl Companions {
    pub fn of<'a>(all: impl Iterator<Item = &'a Findings> + Clone) -> Self {
        let mut companions = Self::default();
        for (findings, tie) in all.clone().map(|findings| (findings, tie(findings))) {
            for &source in findings.sources.iter().filter(|_| tie > 0.0) {
                companions.files.entry(source).or_default().ties += tie;
            }
        }
        for source in all.clone().flat_map(|findings| &findings.sources) {
            companions
                .files
                .entry(*source)
                .and_modify(|file| file.commits += 1.0);
        }
        companions.best = all
            .map(|findings| companions.closeness(findings))
            .fold(0.0, f32::max);
        companions
    }

    /// How often other commits change one of this one's files together with a failing test.
    fn closeness(&self, findings: &Findings) -> f32 {
        let files = findings
            .sources
            .iter()
            .filter_map(|source| self.files.get(source));
        files
            .map(|file| (file.ties - tie(findings)) / file.commits)
            .fold(0.0, f32::max)
    }

    /// From 0 to 1.
    pub fn value(&self, findings: &Findings) -> f32 {
        self.closeness(findings) / (self.best + 0.1)
    }
}
