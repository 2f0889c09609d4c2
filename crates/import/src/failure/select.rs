//! Decides which of a log's errors and warnings are its failures.

use std::collections::BTreeMap;

use super::{
    draft::{Draft, Strength},
    found::Log,
    leftovers::Leftovers,
    routine::Routine,
};

/// The first ones are kept, since later errors tend to follow from earlier ones.
const MOST_OF_A_STRENGTH: usize = 100;
/// More warnings than this are a project's habit, and no reason for its build to fail.
const FEW_WARNINGS: usize = 5;

#[derive(Default)]
pub struct Drafts {
    by_strength: BTreeMap<Strength, Shelf>,
}

#[derive(Default)]
struct Shelf {
    drafts: Vec<Draft>,
    left_out: usize,
}

impl Drafts {
    pub fn add(&mut self, draft: Draft) {
        let shelf = self.by_strength.entry(draft.strength).or_default();
        if shelf.drafts.len() == MOST_OF_A_STRENGTH {
            shelf.left_out += 1;
        } else if !shelf.drafts.iter().any(|kept| kept.repeats(&draft)) {
            shelf.drafts.push(draft);
        }
    }

    pub fn select(mut self, leftovers: Leftovers, routine: &Routine) -> Log {
        // The first copies of a frequent warning were kept before it was known to be frequent, so
        // they are dropped now.
        if let Some(Shelf { drafts, .. }) = self.by_strength.remove(&Strength::Warning) {
            for mut draft in drafts {
                if draft.is_habitual(routine) {
                    draft.strength = Strength::Excused;
                }
                self.add(draft);
            }
        }
        let (strength, best) = match self.by_strength.pop_last() {
            Some((strength, shelf)) => (Some(strength), shelf),
            None => (None, Shelf::default()),
        };
        let (mut drafts, mut left_out) = (best.drafts, best.left_out);
        if strength == Some(Strength::Vague) {
            let warnings = self.by_strength.remove(&Strength::Warning);
            let few = warnings.filter(|shelf| shelf.drafts.len() <= FEW_WARNINGS);
            drafts.extend(few.into_iter().flat_map(|shelf| shelf.drafts));
        }
        for draft in &mut drafts {
            draft.drop_routine(routine);
        }
        if strength < Some(Strength::Step) {
            let guess = leftovers.into_draft(routine, &drafts);
            if guess.is_some() && strength == Some(Strength::Excused) {
                (drafts, left_out) = (Vec::new(), 0);
            }
            drafts.extend(guess);
        }
        drafts.sort_by_key(|draft| draft.lines.first().map(|line| line.number));
        let failures = join_by_test(drafts).into_iter().map(Draft::into_failure);
        Log {
            failures: failures.collect(),
            left_out,
            line_count: 0,
        }
    }
}

/// A runner names a failing test as it ends, above its output, and again in a summary.
fn join_by_test(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut joined: Vec<(Vec<String>, Draft)> = Vec::new();
    for draft in drafts {
        let tests = draft.tests();
        let is_same = |names: &[String]| {
            let same = |name: &String| tests.first().is_some_and(|it| is_same_test(it, name));
            names.iter().any(same)
        };
        match joined.iter_mut().find(|(names, _)| is_same(names)) {
            Some((_, earlier)) => earlier.lines.extend(draft.lines),
            None => joined.push((tests, draft)),
        }
    }
    joined.into_iter().map(|(_, draft)| draft).collect()
}

/// pytest writes `Cart.test_total` in one place and `tests/cart.py::Cart::test_total` in another.
fn is_same_test(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let inside_file = long.split_once(".py::").map(|(_, name)| name);
    short == long || inside_file.is_some_and(|name| name.replace("::", ".") == short)
}
