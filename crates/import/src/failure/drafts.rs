//! The drafts of a step's failures: a bounded number of each strength, and one for each failing test.

use std::collections::BTreeMap;

use super::{
    draft::{Draft, Strength},
    held::Held,
    places,
    routine::Routine,
};

/// The first ones are kept, since later errors tend to follow from earlier ones.
pub const MOST_FAILURES: usize = 100;
/// So are a few of the last, in case all the first were harmless.
const LAST: usize = 20;
const MOST_RECOVERED: usize = 1000;

#[derive(Default)]
pub struct Drafts {
    /// By strength, and by whether they only name a test. A runner may name hundreds before it
    /// gives the output of the first.
    shelves: BTreeMap<(Strength, bool), Shelf>,
    /// The tests that passed after some test had failed, each with the number of the line that says so.
    recovered: Vec<(String, u32)>,
    /// The tests that were run again, once each.
    pub retried: Vec<Draft>,
}

#[derive(Default)]
struct Shelf {
    drafts: Vec<Draft>,
    left_out: usize,
}

impl Drafts {
    pub fn add(&mut self, draft: Draft) {
        if draft.is_only_a_parent() {
            return;
        }
        let key = (draft.strength, draft.is_bare_name());
        let Shelf { drafts, left_out } = self.shelves.entry(key).or_default();
        if drafts.len() == MOST_FAILURES + LAST {
            drafts.remove(MOST_FAILURES);
            *left_out += 1;
        } else if drafts.iter().any(|kept| kept.repeats(&draft)) {
            return;
        }
        drafts.push(draft);
    }

    /// Takes note that a test has passed. It matters only if the test failed before.
    pub fn recover(&mut self, number: u32, test: impl FnOnce() -> Option<String>) {
        if self.error_count() > 0 && self.recovered.len() < MOST_RECOVERED {
            self.recovered.extend(test().map(|test| (test, number)));
        }
    }

    pub fn add_retried(&mut self, retried: Draft) {
        let is_known = self.retried.iter().any(|it| it.test == retried.test);
        if !is_known && self.retried.len() < MOST_FAILURES {
            self.retried.push(retried);
        }
    }

    /// Whether a test of this name has failed in the step.
    pub fn has_failed(&self, test: &str) -> bool {
        let errors = self.shelves.range((Strength::Error, false)..);
        let mut drafts = errors.flat_map(|(_, shelf)| &shelf.drafts);
        let mentions = |draft: &Draft| draft.lines.iter().any(|line| line.text.contains(test));
        drafts.any(|draft| mentions(draft) && draft.tests().first().is_some_and(|it| it == test))
    }

    /// A test is mostly on both shelves of errors, so it is the larger that counts.
    fn count(&self, of: impl Fn(&Shelf) -> usize) -> usize {
        let errors = self.shelves.range((Strength::Error, false)..);
        errors.map(|(_, shelf)| of(shelf)).max().unwrap_or(0)
    }

    pub fn error_count(&self) -> usize {
        self.count(|shelf| shelf.drafts.len())
    }

    pub fn has_failing_test(&self) -> bool {
        let errors = self.shelves.range((Strength::Error, false)..);
        let mut drafts = errors.flat_map(|(_, shelf)| &shelf.drafts);
        drafts.any(|draft| draft.lines.iter().any(Held::names_test))
    }

    /// How many errors there was no room for.
    pub fn left_out(&self) -> usize {
        self.count(|shelf| shelf.left_out)
    }

    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    /// In the order of the log.
    pub fn finish(self, routine: &Routine) -> Vec<Draft> {
        let mut drafts: Vec<_> = self
            .shelves
            .into_values()
            .flat_map(|it| it.drafts)
            .collect();
        drafts.sort_by_key(Draft::first_line);
        for draft in &mut drafts {
            let has_recovered = |test: &String| {
                let mut passes = self.recovered.iter();
                passes.any(|(name, number)| name == test && Some(*number) > draft.first_line())
            };
            let tests = draft.tests();
            // The first copies of a frequent warning were kept before it was known to be frequent.
            if draft.is_habitual(routine) || tests.first().is_some_and(has_recovered) {
                draft.strength = Strength::Excused;
            }
            draft.drop_routine(routine);
        }
        without_parents(join_by_test(drafts))
    }
}

/// A runner names a failing test as it ends, above its output, and again in a summary. So does
/// Gradle a task.
fn join_by_test(drafts: Vec<Draft>) -> Vec<(Vec<String>, Draft)> {
    let mut joined: Vec<(Vec<String>, Draft)> = Vec::new();
    // Two files may each have a test of one name. These are the files of each that is joined.
    let mut files: Vec<Vec<String>> = Vec::new();
    for draft in drafts {
        let own_files = places::test_files(&places::in_lines(&draft.lines));
        let mut tests = draft.tests();
        tests.extend(draft.gradle_task().filter(|_| tests.is_empty()));
        let is_same = |(names, earlier): &(Vec<String>, Draft)| {
            let same = |name: &String| tests.first().is_some_and(|it| is_same_test(it, name));
            (earlier.strength == Strength::Excused) == (draft.strength == Strength::Excused)
                && names.iter().any(same)
        };
        let is_in_file = |at: &usize| places::may_share_a_file(&own_files, &files[*at]);
        let same = (0..joined.len())
            .filter(|&at| is_same(&joined[at]))
            .filter(is_in_file);
        match same.min_by_key(|&at| !joined[at].1.is_bare_name()) {
            Some(at) => {
                joined[at].1.join(draft);
                files[at].extend(own_files);
            }
            None => {
                joined.push((tests, draft));
                files.push(own_files);
            }
        }
    }
    joined
}

/// pytest writes `Cart.test_total` in one place and `tests/cart.py::Cart::test_total` in another.
pub fn is_same_test(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let inside_file = long.split_once(".py::").map(|(_, name)| name);
    short == long
        || inside_file.is_some_and(|name| name.replace("::", ".") == short.replace("::", "."))
}

/// A test or a suite that fails only through the tests inside it is no failure of its own.
fn without_parents(drafts: Vec<(Vec<String>, Draft)>) -> Vec<Draft> {
    let names: Vec<String> = drafts
        .iter()
        .flat_map(|(tests, _)| tests)
        .cloned()
        .collect();
    let has_child = |parent: &String| {
        let mut rests = names.iter().filter_map(|name| name.strip_prefix(parent));
        rests.any(|rest| rest.starts_with('/'))
    };
    let is_parent = |(tests, draft): &(Vec<String>, Draft)| {
        draft.is_bare_name() && (tests.first().is_some_and(has_child) || draft.is_node_suite())
    };
    let own = drafts.into_iter().filter(|it| !is_parent(it));
    own.map(|(_, draft)| draft).collect()
}
