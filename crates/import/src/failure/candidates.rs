//! Lists what in a step might be why it failed: the readers' drafts, the blocks of alarming lines
//! from tools that no reader knows, and the step's last lines.

use foldhash::HashSet;

use super::{
    draft::{Draft, Source, Strength},
    drafts::Drafts,
    excerpt::{self, Row},
    held::Held,
    output::Output,
    readers::LineRole,
    routine::Routine,
    scorer::{Surroundings, Values},
};

/// A step with no more lines than this, beside its noise, is taken whole and in its own order, as
/// when someone pastes just the part that matters.
const FEW: usize = 60;
const TAIL: usize = 24;
/// How many lines a block takes above its first alarming one, and below its last.
const ABOVE: usize = 2;
const BELOW: usize = 6;
const LONGEST_BLOCK: usize = 40;
/// The last ones are kept.
const MOST_BLOCKS: usize = 60;
/// In lines.
const CLOSE_TOGETHER: u32 = 100;
/// More warnings than this are a project's habit, and no reason for its build to fail.
const FEW_WARNINGS: usize = 5;

/// All that is held of a step that has ended.
#[derive(Default)]
pub struct Step {
    pub drafts: Drafts,
    pub output: Output,
    pub routine: Routine,
    pub command: Option<Held>,
    pub has_failed: bool,
    /// The line that says so, if it has an exit code.
    pub verdict: Option<Held>,
    pub last_line: u32,
}

impl Step {
    pub fn is_silent(&self) -> bool {
        self.drafts.is_empty() && self.output.is_empty()
    }
}

pub struct Candidate {
    pub draft: Draft,
    pub excerpt: Vec<Row>,
    pub values: Values,
    /// It is a failure whatever its score.
    pub is_sure: bool,
    /// It comes first if it has the best score.
    pub may_lead: bool,
    /// The last line of its step, if that is known to have failed.
    pub failed_step: Option<u32>,
}

/// `is_first` says that no step has failed before this one.
pub fn of(step: Step, is_first: bool) -> Vec<Candidate> {
    let Step {
        routine, output, ..
    } = step;
    let is_cut = output.is_cut;
    let lines = output.into_lines();
    let is_telling = |line: &&Held| !line.is_blank() && !line.is_routine(&routine);
    let telling: Vec<u32> = lines
        .iter()
        .filter(is_telling)
        .map(|it| it.number)
        .collect();
    let is_short = !is_cut && telling.len() <= FEW;

    let (excused, mut drafts): (Vec<_>, Vec<_>) = (step.drafts.finish(&routine).into_iter())
        .partition(|draft| draft.strength == Strength::Excused);
    let best = drafts.iter().map(|draft| draft.strength).max();
    let has_errors = best >= Some(Strength::Step);
    let warnings = drafts
        .iter()
        .filter(|it| it.strength == Strength::Warning)
        .count();
    let is_sure = |draft: &Draft| match draft.source {
        Source::Reader if has_errors || !is_short => has_errors && Some(draft.strength) == best,
        Source::Reader => Some(draft.strength) == best || warnings <= FEW_WARNINGS,
        Source::Tail => is_short && !has_errors && draft.lines.iter().any(Held::is_alarming),
        Source::Block | Source::RoutineTail => false,
    };

    // An error may be a probe's if the step goes on to complain of something else, and then fails.
    let errors_end = numbers(drafts.iter().filter(|it| is_sure(it)))
        .into_iter()
        .max();
    let is_later_alarm = |line: &Held| {
        Some(line.number) > errors_end
            && line.is_alarming()
            && !is_of_an_error(line)
            && is_telling(&line)
    };
    let keeps_order =
        is_short && has_errors && !(step.has_failed && lines.iter().any(is_later_alarm));
    if keeps_order {
        drafts.retain(is_sure);
    }
    let is_taken = |draft: &&Draft| draft.strength >= Strength::Step || is_sure(draft);
    let taken = numbers(drafts.iter().filter(is_taken).chain(&excused));
    let is_free =
        |line: &&Held| !(taken.contains(&line.number) || has_errors && is_of_an_error(line));
    let free: Vec<_> = lines.iter().filter(is_free).collect();
    if !is_short {
        drafts.extend(blocks(&free, &numbers(drafts.iter())));
    }
    // Where the errors keep their order, the last lines are only a spare, in case a baseline has the errors too.
    let count = if is_short { FEW } else { TAIL };
    drafts.extend(tails(&free, &routine, count, step.has_failed));
    if drafts.is_empty() {
        drafts = match (step.command, step.verdict) {
            // A step that printed nothing is known by its command.
            (Some(command), Some(verdict)) => {
                vec![Draft::guess(Source::Tail, vec![command, verdict])]
            }
            _ => excused,
        };
    }
    drafts.iter_mut().for_each(Draft::trim);

    let surroundings = Surroundings {
        drafts: &drafts,
        routine: &routine,
        telling: &telling,
        last_line: step.last_line,
        is_first,
    };
    let excerpts: Vec<_> = drafts.iter().map(excerpt::rows).collect();
    let values = surroundings.values(&excerpts);
    let may_lead = match keeps_order {
        true => (0..drafts.len()).map(|at| at == 0).collect(),
        false => may_lead(&drafts),
    };
    let described = drafts.into_iter().zip(excerpts).zip(values).enumerate();
    let candidates = described.map(|(at, ((draft, excerpt), values))| Candidate {
        is_sure: is_sure(&draft) || draft.strength == Strength::Excused,
        may_lead: may_lead[at],
        failed_step: step.has_failed.then_some(step.last_line),
        draft,
        excerpt,
        values,
    });
    candidates.collect()
}

/// Failing tests are equals, so they keep their order. So do errors that come close together, since
/// the later ones tend to follow from the first.
fn may_lead(drafts: &[Draft]) -> Vec<bool> {
    let (mut has_seen_test, mut last_error) = (false, None);
    let may_lead = |draft: &Draft| {
        if draft.is_test_with_output() {
            return !std::mem::replace(&mut has_seen_test, true);
        }
        if draft.strength != Strength::Error || draft.file.is_none() {
            return true;
        }
        let above = std::mem::replace(&mut last_error, draft.lines.last().map(|it| it.number));
        above.is_none_or(|above| Some(above.saturating_add(CLOSE_TOGETHER)) < draft.first_line())
    };
    drafts.iter().map(may_lead).collect()
}

/// Such a line is in no draft only if its error is a repeat, or one too many.
fn is_of_an_error(line: &Held) -> bool {
    let line_role = line.line_role();
    line_role.is_some_and(|it| !matches!(it, LineRole::Vague | LineRole::Warning))
}

fn numbers<'a>(drafts: impl Iterator<Item = &'a Draft>) -> HashSet<u32> {
    let lines = drafts.flat_map(|draft| &draft.lines);
    lines.map(|line| line.number).collect()
}

/// The alarming lines that no reader has `read`, each with its neighbours.
fn blocks(lines: &[&Held], read: &HashSet<u32>) -> Vec<Draft> {
    let mut blocks = Vec::new();
    // Noise has come between two lines whose numbers are further apart.
    for run in lines.chunk_by(|above, below| below.number - above.number <= 3) {
        let is_alarm = |&at: &usize| run[at].is_alarming() && !read.contains(&run[at].number);
        let mut spans = Vec::<std::ops::Range<usize>>::new();
        for alarm in (0..run.len()).filter(is_alarm) {
            let end = run.len().min(alarm + 1 + BELOW);
            match spans.last_mut() {
                Some(span) if alarm < span.end => span.end = end.min(span.start + LONGEST_BLOCK),
                last => {
                    let free_from = last.map_or(0, |span| span.end);
                    spans.push(alarm.saturating_sub(ABOVE).max(free_from)..end);
                }
            }
        }
        blocks.extend(spans.into_iter().map(|span| &run[span]));
    }
    let last = blocks[blocks.len().saturating_sub(MOST_BLOCKS)..].iter();
    last.map(|lines| Draft::guess(Source::Block, lines.iter().copied().cloned().collect()))
        .collect()
}

/// The last `count` lines that aren't routine. If the step `has_failed` right after routine lines, those too.
fn tails(lines: &[&Held], routine: &Routine, count: usize, has_failed: bool) -> Vec<Draft> {
    let last = |count: usize, takes_routine: bool| {
        let is_wanted =
            |line: &&&Held| !line.is_blank() && (takes_routine || !line.is_routine(routine));
        let backwards = lines.iter().rev().filter(is_wanted).take(count);
        let mut tail: Vec<Held> = backwards.copied().cloned().collect();
        tail.reverse();
        tail
    };
    let mut tails = vec![Draft::guess(Source::Tail, last(count, false))];
    let with_routine = last(TAIL, true);
    let routine_count = with_routine
        .iter()
        .filter(|line| line.is_routine(routine))
        .count();
    if has_failed && routine_count * 3 > with_routine.len() {
        tails.push(Draft::guess(Source::RoutineTail, with_routine));
    }
    tails.retain(|tail| !tail.lines.is_empty());
    tails
}
