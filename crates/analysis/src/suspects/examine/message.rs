//! The signals of a commit's message.

use std::iter::once;

use super::{Examiner, Notes, wording::Field};
use crate::suspects::{
    files::{stem_of, stem_start},
    signal::Signal,
    words::{tokens, words},
};

const ADDING: [&str; 6] = ["add", "support", "introduc", "implement", "enabl", "feat"];
const DOCUMENTING: [&str; 8] = [
    "doc",
    "typo",
    "comment",
    "maintainer",
    "release",
    "version",
    "readme",
    "spelling",
];
const CHORES: [&str; 9] = [
    "chore",
    "ci",
    "lint",
    "bump",
    "dependabot",
    "upgrad",
    "workflow",
    "changelog",
    "action",
];
const BUILDING: [&str; 14] = [
    "build",
    "cmake",
    "meson",
    "makefile",
    "mk",
    "config",
    "link",
    "librar",
    "shared",
    "dependenc",
    "deps",
    "bump",
    "gcc",
    "warning",
];

pub fn examine(message: &str, examiner: &Examiner, notes: &mut Notes) {
    let clues = &examiner.clues;
    let (subject, rest) = message.split_once('\n').unwrap_or((message, ""));
    let body = || rest.lines().filter(|line| !is_signature(line));

    let (vocabulary, tally) = (&examiner.vocabulary, examiner.vocabulary.tally([subject]));
    vocabulary.note(Field::Subject, &tally, notes);
    vocabulary.note_kin(Signal::SubjectKin, [subject], &tally, notes);
    notes.hit(Signal::SubjectShare, 0, vocabulary.share(&tally), None);
    vocabulary.note(Field::Body, &vocabulary.tally(body()), notes);

    let mut length = 0.0_f32;
    for token in once(subject).chain(body()).flat_map(tokens) {
        length += 1.0;
        let symbol = clues.symbols.find(token);
        if let Some((id, symbol)) = symbol.filter(|(_, symbol)| symbol.about.is_name) {
            notes.hit(Signal::MessageSymbol, id, symbol.weight, None);
        }
        let may_be_stem =
            stem_start(token).is_none_or(|start| examiner.stem_starts[usize::from(start)]);
        if may_be_stem && let Some((id, stem)) = clues.stems.find(&stem_of(token)) {
            notes.hit(Signal::MessageFile, id, stem.weight, None);
        }
    }
    notes.hit(Signal::LongMessage, 0, length.ln_1p() - 3.5, None);

    let says = |starts: &[&str]| {
        let starts_so = |word: &str, start: &str| {
            let first = word.get(..start.len());
            // The limit lets "docs" and "added" through, but not "docker" or "address".
            first.is_some_and(|first| first.eq_ignore_ascii_case(start))
                && (start.len() > 4 || word.len() <= start.len() + 2)
        };
        words(subject).any(|word| starts.iter().any(|start| starts_so(word, start)))
    };
    let says_build = says(&BUILDING);
    notes.shows(Signal::SaysBuild, says_build);
    notes.shows(
        Signal::SaysBuildForSetup,
        says_build && clues.setup_line.is_some(),
    );
    notes.shows(Signal::SaysAdd, says(&ADDING));
    notes.shows(Signal::SaysDocs, says(&DOCUMENTING));
    notes.shows(Signal::SaysChore, says(&CHORES));
    notes.shows(Signal::SaysTest, says(&["test"]));
    notes.shows(Signal::SaysFix, rest.contains("\nFixes: "));
    notes.shows(
        Signal::SaysFixesBuild,
        says(&["fix"]) && says(&["build", "compil", "warning"]),
    );
    notes.shows(Signal::SaysReland, says(&["reland", "reapply", "recommit"]));
    notes.shows(Signal::SaysRevert, subject.starts_with("Revert"));
}

/// A trailer such as `Signed-off-by:` names people and reviews, never code.
fn is_signature(line: &str) -> bool {
    let key = line.split_once(": ").map_or("", |halves| halves.0);
    !key.contains(' ')
        && ["-by", "-By", "-Id", "-id", "-on"]
            .iter()
            .any(|end| key.ends_with(end))
}
