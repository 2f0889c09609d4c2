//! Puts the signals that raised a commit's score into words.
//!
//! Only what a person would accept as a reason is said. Weaker signals move the chance in silence.
//! A reason goes into links that hold nothing of the log, so it names only what the commit has too.

use std::ops::RangeInclusive;

use import::failure::Role;
use model::{HunkRef, Reason};

use super::{
    clues::{Clue, Clues},
    examine::{Findings, Hit},
    files::{FilePath, name_of},
    scale::Scale,
    signal::Signal,
    weights::Model,
    words::looks_like_code,
};

/// Each range is a group of signals that make the same point. A group gives one reason, worded by
/// its most exact signal.
const POINTS: [RangeInclusive<Signal>; 9] = [
    Signal::WroteLine..=Signal::Stem,
    Signal::AddsTest..=Signal::EditsTest,
    Signal::RemovesMissing..=Signal::SymbolsTogether,
    Signal::MakesDifference..=Signal::BesideEcho,
    Signal::RefersToFile..=Signal::RefersToFile,
    Signal::MessageSymbol..=Signal::MessageFile,
    WORDS,
    Signal::BuildForSetup..=Signal::OnlyBuildForSetup,
    Signal::ConditionForLack..=Signal::ConditionForLack,
];
const WORDS: RangeInclusive<Signal> = Signal::SubjectPairs..=Signal::AnyWords;
/// The signals whose clues are the failure's single words.
const SINGLE_WORDS: [Signal; 4] = [
    Signal::SubjectWords,
    Signal::BodyWords,
    Signal::ChangelogWords,
    Signal::PathWords,
];
/// A point that adds less than this to the score raises the odds by under a third, so it isn't shown.
const LEAST_EFFECT: f32 = 0.3;
/// A name or a word is worth less than this if it is short, is in few of the failures, or is in
/// many of the commits. It is then a coincidence, and no reason.
const LEAST_WORTH: f32 = 0.2;
/// One word in common must be worth more than each of several.
const LEAST_WORTH_ALONE: f32 = 0.45;
/// A word weighs this much if it is from the name of a test, a file or the symbol at fault. One from
/// a sentence of the log, such as "result", weighs less.
const LEAST_NAME_WEIGHT: f32 = 0.75;
const MOST_REASONS: usize = 4;
const MOST_NAMES: usize = 3;

pub fn reasons(findings: &Findings, clues: &Clues, scale: &Scale) -> Vec<Reason> {
    let weights = Model::built_in().weights(clues.kind, findings.detail);
    let values = scale.values(findings);
    let effect = |signal: &Signal| weights[*signal as usize] * values[*signal as usize];
    let wording = Wording { findings, clues };
    let mut weighed = Vec::new();
    for point in POINTS {
        let mut signals = Signal::ALL.iter().filter(|signal| point.contains(signal));
        let total: f32 = signals.clone().map(effect).sum();
        if total < LEAST_EFFECT {
            continue;
        }
        let reason =
            signals.find_map(|&signal| wording.reason(&best_hits(findings, signal, clues, scale)));
        // Words in common are the vaguest of reasons, so they go last.
        weighed.extend(reason.map(|reason| (point == WORDS, total, reason)));
    }
    weighed.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
    let reasons = weighed.into_iter().map(|(.., reason)| reason);
    reasons.take(MOST_REASONS).collect()
}

/// The signal's hits that are worth naming, the best first.
fn best_hits<'a>(
    findings: &'a Findings,
    signal: Signal,
    clues: &Clues,
    scale: &Scale,
) -> Vec<&'a Hit> {
    // To have changed the failure's file or its missing symbol is a reason, even if others have too.
    let is_fact = signal <= Signal::UsesFault;
    let mut hits: Vec<_> = findings
        .hits
        .iter()
        .filter(|hit| hit.signal == signal)
        .collect();
    hits.retain(|hit| is_fact || scale.worth(hit) >= LEAST_WORTH);
    if SINGLE_WORDS.contains(&signal) {
        let is_of_a_name = |hit: &Hit| clues.words.get(hit.clue).weight >= LEAST_NAME_WEIGHT;
        hits.retain(|hit| is_of_a_name(hit) && !scale.is_everywhere(hit.clue));
    }
    if matches!(hits[..], [only] if WORDS.contains(&signal) && scale.worth(only) < LEAST_WORTH_ALONE)
    {
        hits.clear();
    }
    hits.sort_by(|one, other| scale.worth(other).total_cmp(&scale.worth(one)));
    hits.truncate(MOST_NAMES);
    hits
}

struct Wording<'a> {
    findings: &'a Findings,
    clues: &'a Clues,
}

/// A reason's text, and the line of the log.
type Said = Option<(String, Option<u32>)>;

impl Wording<'_> {
    /// `hits` all belong to one signal, and the best is first. It gives `None` for a signal with no
    /// wording of its own.
    fn reason(&self, hits: &[&Hit]) -> Option<Reason> {
        let hit = *hits.first()?;
        let path = hit
            .spot
            .map(|spot| &*self.findings.paths[spot.path as usize]);
        let (text, log_line) = (self.on_place(hit, path.unwrap_or_default()))
            .or_else(|| self.on_symbol(hits))
            .or_else(|| self.on_text(hit))
            .or_else(|| self.on_words(hits))?;
        let hunk = path.zip(hit.spot).map(|(path, spot)| HunkRef {
            path: path.to_owned(),
            line: spot.line.map(u32::from),
        });
        Some(Reason {
            text,
            hunk,
            log_line,
            job: 0,
        })
    }

    fn on_place(&self, hit: &Hit, path: &str) -> Said {
        let (clues, name) = (self.clues, code(name_of(path)));
        match hit.signal {
            Signal::WroteLine | Signal::NearLine | Signal::WroteTestLine => {
                let line = clues.lines.get(hit.clue);
                let near = match hit.signal {
                    Signal::NearLine => " near",
                    _ if hit.strength < line.weight => " at what was then",
                    _ => "",
                };
                let part = match hit.signal {
                    Signal::WroteTestLine => "where a test fails",
                    _ => part_in_failure(line.about.role),
                };
                let number = line.about.number;
                said(format!("changed {name}{near} line {number}, {part}"), line)
            }
            Signal::File => {
                let file = clues.files.get(hit.clue);
                said(
                    format!("changed {name}, {}", part_in_failure(file.about.role)),
                    file,
                )
            }
            Signal::FileName => {
                let text = format!("changed {}, a file whose name the log gives", code(path));
                said(text, clues.files.get(hit.clue))
            }
            Signal::Stem => {
                let stem = clues.stems.get(hit.clue);
                said(
                    format!(
                        "changed {name}, which goes with the log's {}",
                        code(&stem.text)
                    ),
                    stem,
                )
            }
            Signal::AddsTest => said(
                format!("added a test that fails, in {name}"),
                clues.tests.get(hit.clue),
            ),
            Signal::EditsTest => said(
                format!("changed a test that fails, in {name}"),
                clues.tests.get(hit.clue),
            ),
            Signal::RefersToFile => {
                let file = clues.files.get(hit.clue);
                said(
                    format!("changed a line of {name} that names {}", code(&file.text)),
                    file,
                )
            }
            Signal::BuildForSetup => Some((
                format!("changed {name}, and the failure may come from how the code is built"),
                clues.setup_line,
            )),
            _ => None,
        }
    }

    fn on_symbol(&self, hits: &[&Hit]) -> Said {
        let hit = hits[0];
        let verb = match hit.spot.is_some_and(|spot| spot.is_removal) {
            true => "removed",
            false => "wrote",
        };
        let (deed, part, count) = match hit.signal {
            Signal::RemovesMissing => ("removed the definition of".into(), "the error is about", 1),
            Signal::DefinesFault => (format!("{verb} the definition of"), "the error is about", 1),
            Signal::DropsMissing | Signal::UsesFault => {
                (format!("{verb} a line with"), "the error is about", 1)
            }
            Signal::AddsSymbol => ("added code with".into(), "the log names", MOST_NAMES),
            Signal::MessageSymbol => ("has a message with".into(), "the log names", MOST_NAMES),
            _ => return None,
        };
        let symbols = hits.iter().map(|hit| self.clues.symbols.get(hit.clue));
        let names: Vec<_> = symbols
            .filter(|symbol| symbol.about.fault.is_some() || looks_like_code(&symbol.text))
            .take(count)
            .collect();
        said(
            format!("{deed} {}, which {part}", listed(&names)),
            names.first()?,
        )
    }

    fn on_text(&self, hit: &Hit) -> Said {
        let (clues, id) = (self.clues, hit.clue);
        match hit.signal {
            Signal::MakesDifference => {
                let difference = clues.differences.get(id);
                let verb = if hit.spot?.is_removal {
                    "removed"
                } else {
                    "added"
                };
                // Many assertions don't say which of their sides is the expected one, so neither does this.
                let name = code(&difference.text);
                let text = format!("{verb} {name}, which only one side of a failed comparison has");
                said(text, difference)
            }
            Signal::AddsLiteral => said(
                "added a string that the log shows".into(),
                clues.phrases.get(id),
            ),
            Signal::RemovesLiteral => said(
                "removed a string that the log shows".into(),
                clues.phrases.get(id),
            ),
            Signal::AddsEcho => said(
                "added a line that the log shows".into(),
                clues.echoes.get(id),
            ),
            Signal::BesideEcho => said(
                "changed code beside a line that the log shows".into(),
                clues.echoes.get(id),
            ),
            // A test is named after its subject, so the word itself is the better reason.
            Signal::MessageFile if !FilePath::new(&clues.stems.get(id).text).is_test() => {
                let stem = clues.stems.get(id);
                said(
                    format!(
                        "has a message that points to the log's {}",
                        code(&stem.text)
                    ),
                    stem,
                )
            }
            Signal::ConditionForLack => Some((
                "added conditional compilation, and the log finds something missing or unused"
                    .into(),
                None,
            )),
            _ => None,
        }
    }

    /// A word that is somewhere in a diff is no reason. One in what the commit says of itself is.
    fn on_words(&self, hits: &[&Hit]) -> Said {
        let clues = self.clues;
        // The path of a file that the log names has the log's words as a matter of course.
        let is_named = |hit: &Hit| matches!(hit.signal, Signal::FileName | Signal::Stem);
        let paths_say_more = !self.findings.hits.iter().any(is_named);
        let (table, owner, part) = match hits[0].signal {
            Signal::SubjectPairs => (&clues.pairs, "the log's", "its subject"),
            Signal::SubjectWords => (&clues.words, "the log's", "its subject"),
            Signal::BodyPairs => (&clues.pairs, "the log's", "its message"),
            Signal::ChangelogWords if hits.len() > 1 => {
                (&clues.words, "the log's", "its changelog entry")
            }
            Signal::BodyWords if hits.len() > 1 => (&clues.words, "the log's", "its message"),
            Signal::PathTestWords if paths_say_more => {
                (&clues.test_words, "the failing test's", "its paths")
            }
            Signal::PathWords if paths_say_more => (&clues.words, "the log's", "its paths"),
            Signal::ScopeTestWords => (
                &clues.test_words,
                "the failing test's",
                "the names of what it changed",
            ),
            _ => return None,
        };
        let words: Vec<_> = hits.iter().map(|hit| table.get(hit.clue)).collect();
        said(
            format!("has {owner} {} in {part}", listed(&words)),
            words[0],
        )
    }
}

fn said<T>(text: String, clue: &Clue<T>) -> Said {
    Some((text, Some(clue.log_line)))
}

fn part_in_failure(role: Role) -> &'static str {
    match role {
        Role::Error => "where the error is",
        Role::Warning => "where the warning is",
        Role::Note => "which the error points to",
        Role::IncludedFrom => "which leads to the error",
        Role::Frame { .. } => "which is on the stack",
        Role::Test => "where the failing test is",
        Role::Target => "which failed to build",
        Role::Mention => "which the log names",
    }
}

fn code(name: &str) -> String {
    format!("`{}`", name.replace('`', "'"))
}

/// As in "`a`, `b` and `c`".
fn listed<T>(clues: &[&Clue<T>]) -> String {
    let mut names: Vec<_> = clues.iter().map(|clue| code(&clue.text)).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}
