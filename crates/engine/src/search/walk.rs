//! Runs a regular expression over a long text a piece at a time, which `regex` itself can't.

use regex_automata::{
    Input,
    hybrid::{
        LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson::{self, WhichCaptures},
};
use regex_syntax::hir::Hir;

/// The automaton can't go on. That happens when `\b` meets a letter outside ASCII.
pub struct Stuck;

pub fn automaton(hir: &Hir) -> Option<DFA> {
    let nfa = thompson::Compiler::new()
        .configure(thompson::Config::new().which_captures(WhichCaptures::None))
        .build_from_hir(hir);
    let config = DFA::config()
        .unicode_word_boundary(true)
        .skip_cache_capacity_check(true);
    DFA::builder()
        .configure(config)
        .build_from_nfa(nfa.ok()?)
        .ok()
}

pub struct Walk {
    cache: Box<Cache>,
    state: LazyStateID,
    /// The first byte not yet read.
    next: usize,
}

impl Walk {
    pub fn new(automaton: &DFA) -> Result<Self, Stuck> {
        let mut cache = Box::new(automaton.create_cache());
        let state = automaton.start_state_forward(&mut cache, &Input::new(""));
        Ok(Self {
            state: state.map_err(|_| Stuck)?,
            cache,
            next: 0,
        })
    }

    /// Reads up to `bytes` more of the text. Gives whether it matches, once that is known.
    pub fn go_on(
        &mut self,
        automaton: &DFA,
        text: &str,
        bytes: usize,
    ) -> Result<Option<bool>, Stuck> {
        let end = text.len().min(self.next + bytes);
        for &byte in &text.as_bytes()[self.next..end] {
            self.state = automaton
                .next_state(&mut self.cache, self.state, byte)
                .map_err(|_| Stuck)?;
            if self.state.is_quit() {
                return Err(Stuck);
            } else if self.state.is_match() {
                return Ok(Some(true));
            }
        }
        self.next = end;
        if end < text.len() {
            return Ok(None);
        }
        let last = automaton.next_eoi_state(&mut self.cache, self.state);
        Ok(Some(last.map_err(|_| Stuck)?.is_match()))
    }
}
