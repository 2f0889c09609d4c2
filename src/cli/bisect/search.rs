//! Tests whichever commit the bisection asks for, until it asks for no more.

use std::collections::HashMap;

use analysis::bisect::{self, Candidate, Parent, Progress, Standing};
use model::{Choice, Outcome, counted, percent};

use super::{
    Error, Range, Repository,
    repository::short,
    tester::{Runs, Tester},
};
use crate::complain;

pub struct Search<'a> {
    pub repository: &'a Repository,
    pub range: &'a Range,
    pub tester: Tester<'a>,
    /// By hash. Some of these commits may be outside the range.
    pub tested: HashMap<&'a str, (Outcome, Runs)>,
    candidates: Vec<Candidate>,
}

impl<'a> Search<'a> {
    /// `chances` is in the order of the range, or else empty.
    pub fn new(
        repository: &'a Repository,
        range: &'a Range,
        chances: &[f32],
        tester: Tester<'a>,
    ) -> Self {
        let mut candidates = vec![Candidate::default(); range.ids.len()];
        for (candidate, &chance) in candidates.iter_mut().zip(chances) {
            candidate.chance = chance;
        }
        Self {
            repository,
            range,
            tester,
            tested: HashMap::new(),
            candidates,
        }
    }

    pub fn run(&mut self) -> Result<Progress, Error> {
        loop {
            let outcome = |id: &String| self.tested.get(id.as_str()).map(|it| it.0);
            let outcomes = |at| Some(self.range.witnesses(at)?.iter().map(outcome).collect());
            let progress = bisect::progress(&self.range.graph, &self.candidates, outcomes);
            let (id, why) = match progress.standing {
                Standing::Try { next, chance_bad } => {
                    let why = match progress.left.len() {
                        1 => "no other commit is left".into(),
                        count => {
                            let (count, chance) = (counted(count, "commit"), percent(chance_bad));
                            format!("{count} left, {chance} likely to fail")
                        }
                    };
                    (self.range.id(next), why)
                }
                Standing::TryParent(parent) => {
                    let child = short(self.range.id(parent.child));
                    (self.witness(parent), format!("to prove {child} guilty"))
                }
                _ => return Ok(progress),
            };
            self.test(id, &why)?;
        }
    }

    pub fn witness(&self, Parent { child, index }: Parent) -> &'a str {
        let witnesses = self.range.witnesses(child);
        &witnesses.expect("a parent that is asked for is known")[index]
    }

    fn test(&mut self, id: &'a str, why: &str) -> Result<(), Error> {
        let (step, name) = (self.tested.len() + 1, self.repository.name(id)?);
        complain(&format!("Step {step} ({why}): {name}"));
        let (outcome, runs) = self.tester.test(id)?;
        complain(&format!("{}: {}", short(id), outcome.word()));
        self.tested.insert(id, (outcome, runs));
        if let Some(at) = self.range.position(id) {
            self.candidates[at as usize].outcome = Some(outcome);
        }
        Ok(())
    }
}
