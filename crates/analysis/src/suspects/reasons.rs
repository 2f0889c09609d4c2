//! Puts the signals that raised a commit's score into words.
//!
//! A reason goes into links that hold nothing of the log, so it names only what the commit has too.

use std::ops::RangeInclusive;

use import::failure::Role;
use model::{HunkRef, Reason};

use super::{
    clues::{Clue, Clues},
    examine::{AROUND, Findings, Hit},
    files::name_of,
    scale::Scale,
    signal::Signal,
    weights::Model,
};

/// Each range is a group of signals that make the same point. A group gives one reason, worded by
/// its most exact signal.
const POINTS: [RangeInclusive<Signal>; 10] = [
    Signal::WroteLine..=Signal::Folder,
    Signal::DefinesFault..=Signal::BesideSymbol,
    Signal::AddsEcho..=Signal::BesideEcho,
    Signal::RefersToFile..=Signal::RefersToFile,
    Signal::MessageSymbol..=Signal::MessageFile,
    Signal::SubjectWords..=Signal::BodyWords,
    Signal::PathWords..=Signal::PathKin,
    Signal::DiffWords..=Signal::DiffWords,
    Signal::BuildForSetup..=Signal::SaysBuildForSetup,
    Signal::ConditionForLack..=Signal::ConditionForLack,
];
/// A point that adds less than this to the score raises the odds by under a half, so it isn't shown.
const LEAST_EFFECT: f32 = 0.4;
/// Within so many lines, a change is said to be near the error.
const NEAR: f32 = 20.0;
const MOST_REASONS: usize = 4;
const MOST_NAMES: usize = 3;

pub fn reasons(findings: &Findings, clues: &Clues, scale: &Scale) -> Vec<Reason> {
    let (weights, values) = (
        Model::built_in().weights(findings.detail),
        scale.values(findings),
    );
    let effect = |signal: &Signal| weights.signals[*signal as usize] * values[*signal as usize];
    let wording = Wording { findings, clues };
    let mut weighed = Vec::new();
    for point in POINTS {
        let signals = Signal::ALL.iter().filter(|signal| point.contains(signal));
        let total: f32 = signals.clone().map(effect).sum();
        if total < LEAST_EFFECT {
            continue;
        }
        let reason = signals
            .filter(|signal| effect(signal) > 0.0)
            .find_map(|&signal| {
                let mut hits: Vec<_> = findings
                    .hits
                    .iter()
                    .filter(|hit| hit.signal == signal)
                    .collect();
                hits.sort_by(|one, other| scale.worth(other).total_cmp(&scale.worth(one)));
                let least = scale.worth(hits.first()?) / 3.0;
                hits.retain(|hit| scale.worth(hit) >= least);
                hits.truncate(MOST_NAMES);
                wording.reason(&hits)
            });
        // Words in common are the vaguest of reasons, so they go last.
        weighed.extend(reason.map(|reason| (point.start().counts_words(), total, reason)));
    }
    weighed.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
    weighed
        .into_iter()
        .take(MOST_REASONS)
        .map(|(.., reason)| reason)
        .collect()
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
            .or_else(|| self.on_text(hits))?;
        let hunk = path.zip(hit.spot).map(|(path, spot)| HunkRef {
            path: path.to_owned(),
            line: spot.line.map(u32::from),
        });
        Some(Reason {
            text,
            hunk,
            log_line,
        })
    }

    fn on_place(&self, hit: &Hit, path: &str) -> Said {
        let (clues, name) = (self.clues, code(name_of(path)));
        match hit.signal {
            Signal::WroteLine | Signal::AroundLine => {
                let line = clues.lines.get(hit.clue);
                let near = match hit.signal {
                    Signal::AroundLine => " near",
                    _ if hit.strength < line.weight => " at what was then",
                    _ => "",
                };
                let is_near = hit.strength >= line.weight / (1.0 + NEAR / AROUND);
                let (number, part) = (line.about.number, part_in_failure(line.about.role));
                said(format!("changed {name}{near} line {number}, {part}"), line)
                    .filter(|_| is_near || hit.signal == Signal::WroteLine)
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
            Signal::Folder => {
                let text = format!("changed {name}, in the folder of a file that the log names");
                said(text, clues.files.get(hit.clue))
            }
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
        let is_added = |other: &Hit| other.signal == Signal::AddsSymbol && other.clue == hit.clue;
        let verb = match hit.spot.is_some_and(|spot| spot.is_removal) {
            false => "added",
            true if self.findings.hits.iter().any(is_added) => "changed",
            true => "removed",
        };
        let (deed, part, count) = match hit.signal {
            Signal::DefinesFault => (format!("{verb} the definition of"), "the error is about", 1),
            Signal::UsesFault => (format!("{verb} a line with"), "the error is about", 1),
            Signal::Defines => (format!("{verb} the definition of"), "the log names", 1),
            Signal::AddsSymbol => ("added code with".into(), "the log names", MOST_NAMES),
            Signal::BesideSymbol => ("changed code beside".into(), "the log names", 1),
            Signal::MessageSymbol => ("has a message with".into(), "the log names", MOST_NAMES),
            _ => return None,
        };
        let symbols = hits
            .iter()
            .take(count)
            .map(|hit| self.clues.symbols.get(hit.clue));
        said(
            format!("{deed} {}, which {part}", listed(symbols)),
            self.clues.symbols.get(hit.clue),
        )
    }

    fn on_text(&self, hits: &[&Hit]) -> Said {
        let (clues, id) = (self.clues, hits[0].clue);
        let shares = |part: &str| {
            let words = listed(hits.iter().map(|hit| clues.words.get(hit.clue)));
            said(
                format!("has the log's {words} in its {part}"),
                clues.words.get(id),
            )
        };
        match hits[0].signal {
            Signal::AddsEcho => said(
                "added a line that the log shows".into(),
                clues.echoes.get(id),
            ),
            Signal::AddsPhrase => said(
                "added text that the log repeats".into(),
                clues.phrases.get(id),
            ),
            Signal::BesideEcho => said(
                "changed code beside a line that the log shows".into(),
                clues.echoes.get(id),
            ),
            Signal::MessageFile => {
                let stem = clues.stems.get(id);
                said(
                    format!(
                        "has a message that points to the log's {}",
                        code(&stem.text)
                    ),
                    stem,
                )
            }
            Signal::SubjectWords => shares("subject"),
            Signal::BodyWords => shares("message"),
            Signal::PathWords => shares("paths"),
            Signal::DiffWords => shares("changed lines"),
            Signal::SubjectKin if !self.shows(Signal::BodyWords) => said(
                "has a word in its subject that is like one in the log".into(),
                clues.words.get(id),
            ),
            Signal::PathKin => said(
                "has a word in its paths that is like one in the log".into(),
                clues.words.get(id),
            ),
            Signal::SaysBuildForSetup => Some((
                "is about the build, and the failure may come from how the code is built".into(),
                clues.setup_line,
            )),
            Signal::ConditionForLack => Some((
                "added conditional compilation, and the log finds something missing or unused"
                    .into(),
                None,
            )),
            _ => None,
        }
    }

    fn shows(&self, signal: Signal) -> bool {
        self.findings.hits.iter().any(|hit| hit.signal == signal)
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
fn listed<'a, T: 'a>(clues: impl Iterator<Item = &'a Clue<T>>) -> String {
    let mut names: Vec<_> = clues.map(|clue| code(&clue.text)).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}
