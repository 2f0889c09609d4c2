//! The weights, and the odds that they give.
//!
//! The model is a choice among the commits and "none of these". A commit's score is the sum of its
//! signals' values times their weights, and its odds against "none" are the exponential of that.

use std::{fmt, sync::LazyLock};

use super::{
    kind::{KINDS, Kind},
    scale::Values,
    signal::{Detail, SIGNALS, Signal},
};

/// The weights apply unchanged to a list of this many commits, and are scaled for other lengths.
pub const USUAL_COUNT: usize = 40;

const HEADING: &str = "\
# Written by `./dev train suspects`. A signal's weight is what it adds, at its full value, to the
# logarithm of a commit's odds. There is a table for each level of what is known of the commit, with
# a column for each kind of failure.
";

/// By [`Detail`].
pub struct Model(pub [Table; 3]);

#[derive(Clone, Copy)]
pub struct Table {
    /// By [`Kind`].
    pub weights: [Values; KINDS],
    pub growth: Growth,
}

/// How the odds change with the number of commits.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    /// How fast each commit's odds fall. In a longer list, more commits match by chance.
    pub fall: f32,
    /// How fast the evidence gains. The best match among many says more than the best among few.
    pub gain: f32,
}

/// A commit's score in a list of the usual length.
#[derive(Clone, Copy)]
pub struct Score {
    /// What every commit of the list has.
    common: f32,
    evidence: f32,
}

impl Table {
    pub fn score(&self, kind: Kind, values: &Values) -> Score {
        let weights = &self.weights[kind as usize];
        let effects = || {
            weights
                .iter()
                .zip(values)
                .map(|(weight, value)| weight * value)
        };
        let own = Signal::KnownFiles as usize;
        Score {
            common: effects().skip(own).sum(),
            evidence: effects().take(own).sum(),
        }
    }
}

impl Growth {
    /// The odds of a commit with this score against "none of these", among `count` commits.
    pub fn odds(self, score: Score, count: usize) -> f64 {
        let size = (count.max(1) as f32 / USUAL_COUNT as f32).ln();
        f64::from(score.evidence * (1.0 + self.gain * size) + score.common - self.fall * size).exp()
    }
}

impl Model {
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::read(include_str!("weights.txt")).expect("the trainer wrote every row")
        });
        &MODEL
    }

    pub fn weights(&self, kind: Kind, detail: Detail) -> &Values {
        &self.0[detail as usize].weights[kind as usize]
    }

    /// The odds of each commit of a list against "none of these".
    pub fn odds(&self, kind: Kind, commits: impl Iterator<Item = (Detail, Values)>) -> Vec<f64> {
        let score = |(detail, values): (Detail, Values)| {
            let table = &self.0[detail as usize];
            (table.growth, table.score(kind, &values))
        };
        let scores: Vec<_> = commits.map(score).collect();
        let odds = scores
            .iter()
            .map(|(growth, score)| growth.odds(*score, scores.len()));
        match kind {
            Kind::BuildInC => odds.collect(),
            _ => with_doubt(odds.collect()),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let mut tables = text.split("\n\n").skip(1);
        let [message, paths, diff] = Detail::ALL.map(|detail| read_table(tables.next()?, detail));
        Some(Self([message?, paths?, diff?]))
    }
}

/// Many signals rest on the same words, so where all of them agree their sum is too sure. This mixes
/// in a share of flatter chances, which keeps the order. Only the chances for errors in C, which have
/// hundreds of real cases behind them, hold without it.
fn with_doubt(mut odds: Vec<f64>) -> Vec<f64> {
    const DOUBT: f64 = 0.1;
    let total = 1.0 + odds.iter().sum::<f64>();
    let flat_total = 1.0 + odds.iter().map(|odds| odds.sqrt()).sum::<f64>();
    let chance = |odds: f64| (1.0 - DOUBT) * odds / total + DOUBT * odds.sqrt() / flat_total;
    for odds in &mut odds {
        *odds = chance(*odds) / chance(1.0);
    }
    odds
}

fn read_table(text: &str, detail: Detail) -> Option<Table> {
    let cell = |name: &str, column: usize| {
        let mut rows = text.lines().map(str::split_whitespace);
        let mut row = rows.find(|row| row.clone().next() == Some(name))?;
        row.nth(column + 1)?.parse().ok()
    };
    let mut weights = [[0.0; SIGNALS]; KINDS];
    for signal in Signal::ALL.iter().filter(|signal| signal.needs() <= detail) {
        for (column, weights) in weights.iter_mut().enumerate() {
            weights[*signal as usize] = cell(signal.name(), column)?;
        }
    }
    let (fall, gain) = (cell("growth-fall", 0)?, cell("growth-gain", 0)?);
    let growth = Growth { fall, gain };
    Some(Table { weights, growth })
}

/// As `weights.txt` has it.
impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(HEADING)?;
        for (detail, table) in Detail::ALL.into_iter().zip(&self.0) {
            let kinds = Kind::ALL.map(|kind| format!("{:>9}", kind.name()));
            writeln!(out, "\n# {:21}{}", detail.name(), kinds.concat())?;
            for signal in Signal::ALL.iter().filter(|signal| signal.needs() <= detail) {
                let cells = table
                    .weights
                    .map(|weights| format!("{:9.2}", weights[*signal as usize]));
                writeln!(out, "{:23}{}", signal.name(), cells.concat())?;
            }
            writeln!(out, "{:23}{:9.2}", "growth-fall", table.growth.fall)?;
            writeln!(out, "{:23}{:9.2}", "growth-gain", table.growth.gain)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Model;

    #[test]
    fn the_weights_are_written_as_they_are_read() {
        assert_eq!(Model::built_in().to_string(), include_str!("weights.txt"));
    }
}
