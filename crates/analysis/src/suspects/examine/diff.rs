//! The signals of a commit's diff.

use std::num::NonZeroU32;

use foldhash::HashMap;
use model::diff::{self, File, LineKind};

use super::{Notes, Spot, definition::defines};
use crate::suspects::{
    clues::{ClueId, Clues},
    files::FilePath,
    signal::Signal,
    words::{Key, squeezed, token_ranges, words},
};

/// In bytes. A longer line is generated, and would match almost anything.
const LONGEST_LINE: usize = 1000;
/// A change that is this many lines from the failing line counts half.
pub const AROUND: f32 = 60.0;
/// Line numbers are traced back through later commits. The log may be from an earlier build, though,
/// so the number as the log gives it counts too, with this weight.
const TRUST_IN_UNMOVED: f32 = 0.7;

/// Where each line of the failure was before the commits that have been examined, by file.
#[derive(Default)]
pub struct Trail(HashMap<String, Vec<Traced>>);

#[derive(Clone, Copy)]
struct Traced {
    clue: ClueId,
    number: u32,
    /// A later commit rewrote the line, so the number only says where the new line was put.
    is_overwritten: bool,
}

/// A changed line, by its number after the commit.
#[derive(Clone, Copy)]
struct Edit {
    number: u32,
    is_removal: bool,
}

impl Edit {
    /// A removed line lies between two of those that are left.
    fn distance(self, number: u32) -> f32 {
        let position = self.number as f32 - if self.is_removal { 0.5 } else { 0.0 };
        (position - number as f32).abs()
    }

    fn spot(self, file: Spot) -> Option<Spot> {
        Some(Spot {
            line: NonZeroU32::new(self.number.max(1)),
            is_removal: self.is_removal,
            ..file
        })
    }
}

pub fn examine(text: &str, clues: &Clues, trail: &mut Trail, notes: &mut Notes) {
    let mut reader = Reader {
        clues,
        notes,
        squeezed: Vec::new(),
        symbols: Vec::new(),
        seen_words: vec![false; clues.words.clues.len()],
    };
    for file in diff::files(text) {
        let path = FilePath::new(&file.change.path);
        let named = clues
            .files
            .iter()
            .filter(|(_, _, file)| file.about.path.agreement(&path).name);
        let named: Vec<_> = named.map(|(id, ..)| id).collect();
        if path.is_prose() && named.is_empty() {
            continue;
        }
        let spot = reader.notes.file(&file.change.path);
        let edits = reader.read_file(&file, spot);
        let traced = trail.0.remove(&file.change.path).unwrap_or_else(|| {
            let lines = clues
                .lines
                .iter()
                .filter(|(_, _, line)| named.contains(&line.about.file));
            let start = lines.map(|(clue, _, line)| Traced {
                clue,
                number: line.about.number,
                is_overwritten: false,
            });
            start.collect()
        });
        if !traced.is_empty() {
            let earlier = traced
                .into_iter()
                .map(|line| reader.follow(line, &edits, spot));
            let path = file.change.old_path.unwrap_or(file.change.path);
            trail.0.insert(path, earlier.collect());
        }
    }
}

struct Reader<'a> {
    clues: &'a Clues,
    notes: &'a mut Notes,
    squeezed: Vec<u8>,
    /// The failure's symbols that are in the current line.
    symbols: Vec<ClueId>,
    seen_words: Vec<bool>,
}

impl Reader<'_> {
    fn read_file(&mut self, file: &File, whole: Spot) -> Vec<Edit> {
        let mut edits = Vec::new();
        for hunk in file.hunks() {
            let mut number = hunk.new_start;
            let at = |number, is_removal| Edit { number, is_removal };
            self.read_context(hunk.heading, at(number, false).spot(whole));
            for line in hunk.lines() {
                let edit = at(line.new.unwrap_or(number), line.kind == LineKind::Removed);
                number = line.new.map_or(number, |new| new.saturating_add(1));
                let text = if line.text.len() > LONGEST_LINE {
                    ""
                } else {
                    line.text
                };
                if line.kind == LineKind::Context {
                    self.read_context(text, edit.spot(whole));
                } else {
                    self.read_changed(text, edit.is_removal, edit.spot(whole));
                    edits.push(edit);
                }
            }
        }
        edits
    }

    fn read_context(&mut self, text: &str, spot: Option<Spot>) {
        let mut has_symbol = false;
        for range in token_ranges(text) {
            if let Some((id, symbol)) = self.clues.symbols.find(&text[range]) {
                self.notes
                    .hit(Signal::BesideSymbol, id, symbol.weight, spot);
                has_symbol = true;
            }
        }
        if has_symbol {
            self.note_echo(Signal::BesideEcho, text, spot);
        }
    }

    fn read_changed(&mut self, text: &str, is_removal: bool, spot: Option<Spot>) {
        let clues = self.clues;
        self.symbols.clear();
        for range in token_ranges(text) {
            let Some((id, symbol)) = clues.symbols.find(&text[range.clone()]) else {
                continue;
            };
            let is_definition = symbol.weight >= 0.5 && defines(text, range);
            let signals = [
                (Signal::AddsSymbol, !is_removal),
                (Signal::Defines, is_definition),
                (Signal::UsesFault, symbol.about.is_at_fault),
                (
                    Signal::DefinesFault,
                    symbol.about.is_at_fault && is_definition,
                ),
            ];
            for (signal, _) in signals.into_iter().filter(|(_, holds)| *holds) {
                self.notes.hit(signal, id, symbol.weight, spot);
            }
            self.symbols.push(id);
        }
        let mut has_word = false;
        for key in words(text).filter_map(Key::of) {
            if let Some((id, word)) = clues.words.find(&key) {
                has_word = true;
                if !std::mem::replace(&mut self.seen_words[usize::from(id)], true) {
                    self.notes.hit(Signal::DiffWords, id, word.weight, spot);
                }
            }
        }
        if has_word && text.contains('.') {
            self.note_file_names(text, spot);
        }
        if !is_removal {
            self.read_added(text, spot);
        }
    }

    fn read_added(&mut self, text: &str, spot: Option<Spot>) {
        let clues = self.clues;
        let is_condition = text.starts_with("#if") || text.trim_start().starts_with("#[cfg(");
        if is_condition && clues.lacks_something {
            self.notes.hit(Signal::ConditionForLack, 0, 1.0, spot);
        }
        if self.symbols.is_empty() {
            return;
        }
        self.note_echo(Signal::AddsEcho, text, spot);
        self.symbols.sort_unstable();
        self.symbols.dedup();
        if self.symbols.len() > 1 {
            let weights = self.symbols.iter().map(|&id| clues.symbols.get(id).weight);
            self.notes.hit(
                Signal::SymbolsTogether,
                0,
                weights.sum::<f32>().ln_1p(),
                spot,
            );
        }
        let mut run = [None; 3];
        for range in token_ranges(text) {
            run = [
                run[1],
                run[2],
                clues.tokens.find(&text[range]).map(|(id, _)| id),
            ];
            if let [Some(first), Some(second), Some(third)] = run
                && let Some((id, _)) = clues.phrases.find(&[first, second, third])
            {
                self.notes.hit(Signal::AddsPhrase, id, 1.0, spot);
            }
        }
    }

    fn note_echo(&mut self, signal: Signal, text: &str, spot: Option<Spot>) {
        squeezed(text, &mut self.squeezed);
        if let Some((id, echo)) = self.clues.echoes.find(&self.squeezed) {
            self.notes.hit(signal, id, echo.weight, spot);
        }
    }

    fn note_file_names(&mut self, text: &str, spot: Option<Spot>) {
        let is_in_name = |letter: char| letter.is_alphanumeric() || "._-+".contains(letter);
        for name in text
            .split(|letter| !is_in_name(letter))
            .filter(|name| name.contains('.'))
        {
            for (id, _, file) in self.clues.files.iter() {
                if file.text.eq_ignore_ascii_case(name) {
                    self.notes.hit(Signal::RefersToFile, id, file.weight, spot);
                }
            }
        }
    }

    /// Notes how near the edits come to a line of the failure, and finds where it was before them.
    fn follow(&mut self, traced: Traced, edits: &[Edit], file: Spot) -> Traced {
        let line = self.clues.lines.get(traced.clue);
        let nearest = |number: u32| {
            let measured = edits
                .iter()
                .map(|edit| (edit.distance(number), edit.spot(file)));
            measured.min_by(|one, other| one.0.total_cmp(&other.0))
        };
        let (Some(moved), Some(logged)) = (nearest(traced.number), nearest(line.about.number))
        else {
            return traced;
        };
        for ((distance, spot), trust, is_overwritten) in [
            (moved, 1.0, traced.is_overwritten),
            (logged, TRUST_IN_UNMOVED, false),
        ] {
            let strength = trust * line.weight / (1.0 + distance / AROUND);
            self.notes
                .hit(Signal::AroundLine, traced.clue, strength, spot);
            if distance == 0.0 && !is_overwritten {
                self.notes
                    .hit(Signal::WroteLine, traced.clue, strength, spot);
            }
        }
        let shift = |edit: &Edit| match edit.is_removal {
            true => i32::from(edit.number <= traced.number),
            false => -i32::from(edit.number < traced.number),
        };
        Traced {
            number: traced
                .number
                .saturating_add_signed(edits.iter().map(shift).sum()),
            is_overwritten: traced.is_overwritten || moved.0 == 0.0,
            ..traced
        }
    }
}
