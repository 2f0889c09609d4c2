//! Finds the failure's symbols, texts and words in the lines of a commit's diff.

use super::{
    Notes, Spot,
    definition::defines,
    diff::ChangedFile,
    edits::Edit,
    ledger::Ledger,
    literals::{literals, literals_in_failure},
    wording::{Field, Tally, Vocabulary},
};
use crate::suspects::{
    clues::{Clues, Fault, Side},
    signal::Signal,
    words::{Phrase, is_commonplace, squeezed, token_ranges},
};

pub struct Reader<'a> {
    clues: &'a Clues,
    vocabulary: &'a Vocabulary,
    squeezed: Vec<u8>,
    symbols: Ledger,
    definitions: Ledger,
    /// Those of the file that is being read. One that moves to another file is no longer where it was.
    definitions_in_file: Ledger,
    differences: Ledger,
    literals: Ledger,
    tests: Ledger,
    last_scopes: [String; 2],
    code_words: Tally,
    scope_words: Tally,
    changelog_words: Tally,
    test_words: Tally,
}

impl<'a> Reader<'a> {
    pub fn new(clues: &'a Clues, vocabulary: &'a Vocabulary) -> Self {
        Self {
            clues,
            vocabulary,
            squeezed: Vec::new(),
            symbols: Ledger::default(),
            definitions: Ledger::default(),
            definitions_in_file: Ledger::default(),
            differences: Ledger::default(),
            literals: Ledger::default(),
            tests: Ledger::default(),
            last_scopes: Default::default(),
            code_words: Tally::default(),
            scope_words: Tally::default(),
            changelog_words: Tally::default(),
            test_words: Tally::default(),
        }
    }

    pub fn read_changelog(&mut self, text: &str, spot: Spot) {
        self.vocabulary
            .count(text, Some(spot), &mut self.changelog_words);
    }

    pub fn read_context(&mut self, text: &str, spot: Spot, notes: &mut Notes) {
        let mut has_symbol = false;
        for range in token_ranges(text) {
            if let Some((id, symbol)) = self.clues.symbols.find(&text[range]) {
                notes.hit(Signal::BesideSymbol, id, symbol.weight, Some(spot));
                has_symbol = true;
            }
        }
        if has_symbol {
            self.note_echo(Signal::BesideEcho, text, spot, notes);
        }
    }

    pub fn read_file(&mut self, file: &ChangedFile, notes: &mut Notes) {
        for edit in file.edits.iter().filter(|edit| !edit.is_moved) {
            self.read_for_tests(edit, file.is_test_code, notes);
            if file.is_test_code {
                self.vocabulary
                    .count(edit.text, Some(edit.spot), &mut self.test_words);
            } else {
                self.read_changed(edit, notes);
            }
        }
        self.note_losses(file, notes);
    }

    fn read_changed(&mut self, edit: &Edit, notes: &mut Notes) {
        let (text, spot) = (edit.text, edit.spot);
        self.read_scopes(edit);
        self.read_symbols(text, spot, notes);
        for (id, strength) in literals_in_failure(text, self.clues) {
            self.literals.enter(id, strength, spot);
        }
        if self
            .vocabulary
            .count(text, Some(spot), &mut self.code_words)
            && text.contains('.')
        {
            self.note_file_names(text, spot, notes);
        }
        if !self.clues.kind.has_run() {
            note_build_changes(text, spot, self.clues, notes);
        }
    }

    /// Some languages keep tests in the product's own files, so any line may be a failing test's.
    fn read_for_tests(&mut self, edit: &Edit, is_test_code: bool, notes: &mut Notes) {
        let tests = &self.clues.tests;
        if tests.clues.is_empty() {
            return;
        }
        for name in edit.scopes.into_iter().flatten() {
            if let Some((id, test)) = tests.find(name) {
                notes.hit(Signal::EditsTest, id, test.weight, Some(edit.spot));
                if edit.text.contains(name) {
                    self.tests.enter(id, test.weight, edit.spot);
                }
            }
        }
        // Some runners put the titles of a test's groups before its own.
        let title = literals(edit.text)
            .next()
            .filter(|title| is_test_code && title.len() >= 8);
        if let Some((id, _, test)) =
            title.and_then(|title| tests.iter().find(|(_, name, _)| name.ends_with(title)))
        {
            self.tests.enter(id, test.weight, edit.spot);
        }
    }

    fn read_scopes(&mut self, edit: &Edit) {
        for (name, last) in edit.scopes.into_iter().zip(&mut self.last_scopes) {
            let Some(name) = name.filter(|name| name != last) else {
                continue;
            };
            name.clone_into(last);
            self.vocabulary
                .count(name, Some(edit.spot), &mut self.scope_words);
        }
    }

    fn read_symbols(&mut self, text: &str, spot: Spot, notes: &mut Notes) {
        let (clues, mut found) = (self.clues, Vec::new());
        for range in token_ranges(text) {
            if let Some((id, difference)) = clues.differences.find(&text[range.clone()]) {
                self.differences.enter(id, difference.weight, spot);
            }
            if let Some((id, symbol)) = clues.symbols.find(&text[range.clone()]) {
                self.symbols.enter(id, symbol.weight, spot);
                if symbol.about.is_name && defines(text, range) {
                    self.definitions.enter(id, symbol.weight, spot);
                    self.definitions_in_file.enter(id, symbol.weight, spot);
                }
                found.push(id);
            }
        }
        if spot.is_removal || found.is_empty() {
            return;
        }
        self.note_echo(Signal::AddsEcho, text, spot, notes);
        found.sort_unstable();
        found.dedup();
        if found.len() > 1 {
            let weight: f32 = found.iter().map(|&id| clues.symbols.get(id).weight).sum();
            notes.hit(Signal::SymbolsTogether, 0, weight.ln_1p(), Some(spot));
        }
        let all: Vec<_> = token_ranges(text).map(|range| &text[range]).collect();
        for run in all.windows(Phrase::LONGEST) {
            if let Some((id, phrase)) = clues.phrases.find(&Phrase::of(run))
                && run
                    .iter()
                    .any(|token| token.len() > 1 && !is_commonplace(token))
            {
                notes.hit(Signal::AddsPhrase, id, phrase.weight, Some(spot));
            }
        }
    }

    fn note_echo(&mut self, signal: Signal, text: &str, spot: Spot, notes: &mut Notes) {
        squeezed(text, &mut self.squeezed);
        if let Some((id, echo)) = self.clues.echoes.find(&self.squeezed) {
            notes.hit(signal, id, echo.weight, Some(spot));
        }
    }

    fn note_file_names(&mut self, text: &str, spot: Spot, notes: &mut Notes) {
        let is_in_name = |letter: char| letter.is_alphanumeric() || "._-+".contains(letter);
        for name in text
            .split(|letter| !is_in_name(letter))
            .filter(|name| name.contains('.'))
        {
            for (id, _, file) in self.clues.files.iter() {
                if file.text.eq_ignore_ascii_case(name) {
                    notes.hit(Signal::RefersToFile, id, file.weight, Some(spot));
                }
            }
        }
    }

    /// Notes whether the file has lost a definition that the failure misses, or was itself a module that it misses.
    fn note_losses(&mut self, file: &ChangedFile, notes: &mut Notes) {
        let symbols = &self.clues.symbols;
        let definitions = std::mem::take(&mut self.definitions_in_file).0.into_iter();
        let gone = definitions
            .filter_map(|(id, it)| Some((id, it.removed.filter(|_| it.added.is_none())?)));
        let module = file
            .lost_name()
            .and_then(|(name, spot)| Some((symbols.find(name)?.0, spot)));
        for (id, spot) in gone.chain(module) {
            if symbols.get(id).about.fault == Some(Fault::Missing) {
                notes.hit(
                    Signal::RemovesMissing,
                    id,
                    symbols.get(id).weight,
                    Some(spot),
                );
            }
        }
    }

    /// Notes what only the whole diff can show.
    pub fn finish(self, notes: &mut Notes) {
        for (field, tally) in [
            (Field::Code, &self.code_words),
            (Field::Scopes, &self.scope_words),
            (Field::Changelog, &self.changelog_words),
            (Field::TestCode, &self.test_words),
        ] {
            self.vocabulary.note(field, tally, notes);
        }
        self.note_symbols(notes);
        for (id, strength, spot) in self.differences.uneven() {
            let is_expected = self.clues.differences.get(id).about == Side::Expected;
            if is_expected == spot.is_removal {
                notes.hit(Signal::MakesDifference, id, strength, Some(spot));
            }
        }
        for (id, strength, spot) in self.literals.uneven() {
            let signal = if spot.is_removal {
                Signal::RemovesLiteral
            } else {
                Signal::AddsLiteral
            };
            notes.hit(signal, id, strength, Some(spot));
        }
        for (id, strength, spot) in self.tests.uneven().filter(|(.., spot)| !spot.is_removal) {
            notes.hit(Signal::AddsTest, id, strength, Some(spot));
        }
    }

    fn note_symbols(&self, notes: &mut Notes) {
        for (&id, uses) in &self.symbols.0 {
            let fault = self.clues.symbols.get(id).about.fault;
            let is_missing = fault == Some(Fault::Missing);
            let definition = self.definitions.0.get(&id);
            let (defined, undefined) = definition.map_or((None, None), |it| (it.added, it.removed));
            let only = |spot: Option<Spot>, other: Option<Spot>| spot.filter(|_| other.is_none());
            let if_missing = |spot: Option<Spot>| spot.filter(|_| is_missing);
            let if_fault = |spot: Option<Spot>| spot.filter(|_| fault.is_some());
            for (signal, spot) in [
                (Signal::AddsSymbol, uses.added),
                (Signal::UsesFault, if_fault(uses.added.or(uses.removed))),
                (Signal::DefinesFault, if_fault(defined.or(undefined))),
                (
                    Signal::DropsMissing,
                    if_missing(only(uses.removed, uses.added)),
                ),
            ] {
                if spot.is_some() {
                    notes.hit(signal, id, uses.strength, spot);
                }
            }
            notes.shows(
                Signal::AddsMissing,
                if_missing(only(defined, undefined)).is_some(),
            );
        }
    }
}

/// Notes a change that can break code far from it, and that shares no word with the error.
fn note_build_changes(text: &str, spot: Spot, clues: &Clues, notes: &mut Notes) {
    let starts_with = |starts: &[&str]| {
        starts
            .iter()
            .any(|start| text.trim_start().starts_with(start))
    };
    let is_flag = |word: &str| {
        let options = ["-W", "-D", "-march", "-std=", "-flto", "-pedantic"];
        options.iter().any(|option| word.starts_with(option))
    };
    let lack = |holds: bool| holds && clues.lacks_something;
    for (signal, holds) in [
        (
            Signal::ConditionForLack,
            lack(!spot.is_removal && starts_with(&["#if", "#[cfg("])),
        ),
        (
            Signal::RemovesImportForLack,
            lack(spot.is_removal && starts_with(&["#include", "import ", "use ", "using "])),
        ),
        (
            Signal::ChangesFlags,
            text.split([' ', '\t', '\'', '"']).any(is_flag),
        ),
    ] {
        if holds {
            notes.hit(signal, 0, 1.0, Some(spot));
        }
    }
}
