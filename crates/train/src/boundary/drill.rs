//! A side exercise: to tell a subject from a body by the words of its first sentence alone.
//!
//! Layout gives most paragraphs away, so the main task would teach the filters only on the few that
//! are left open. This lets them learn from all. What it adds isn't part of the weights file.

use import::boundary::{
    crf,
    features::{Features, WIDTH},
    network::{add_scaled, dot},
    page::Reading,
    skim::Skim,
    tokens::{Token, tokenise},
    wording::{self, Filters, Matches},
};

use super::{
    gradient::{self, NEGLIGIBLE},
    rows::{Rows, Used},
};

const RATE: f32 = 0.002;

/// A logistic regression on the filters' best matches.
#[derive(Default)]
pub struct Drill {
    weights: Matches,
    bias: f32,
}

impl Drill {
    /// Moves the tokens' rows, and adds to the gradient for the filters.
    pub fn practise(
        &mut self,
        (paragraph, starts): (&str, bool),
        rows: &mut Rows,
        filters: &Filters,
        for_filters: &mut Filters,
        pace: f32,
    ) {
        let skim = Skim::read(paragraph.as_bytes());
        let mut buffer = [Token::default(); 28];
        let sentence = first_sentence(skim.after_label(tokenise(skim.text, &mut buffer)));
        if !sentence.first().is_some_and(Token::is_word) {
            return;
        }
        let (mut used, mut tokens) = (Used::default(), Vec::new());
        wording::for_each_token(skim.text, sentence, &mut Features::default(), |features| {
            tokens.push(rows.embed(Reading::Token(tokens.len()), features, &mut used));
        });
        let best = wording::best_matches(filters, &tokens);
        let chance = 1.0 / (1.0 + crf::exp(-dot(&best, &self.weights) - self.bias));
        let error = chance - f32::from(starts);
        if error.abs() < NEGLIGIBLE {
            return;
        }
        let for_best = self.weights.map(|weight| weight * error);
        add_scaled(&mut self.weights, &best, -RATE * pace * error);
        self.bias -= RATE * pace * error;
        let mut for_tokens = vec![[0.0; WIDTH]; tokens.len()];
        gradient::through_filters(filters, &tokens, &for_best, for_filters, &mut for_tokens);
        rows.descend(&used, pace, |reading| match reading {
            Reading::Token(index) => for_tokens[index],
            Reading::Skim(_) | Reading::Close(_) => unreachable!("a drill reads only tokens"),
        });
    }
}

/// It stops before a full stop or a `(#123)`, since either would give the answer away.
fn first_sentence(tokens: &[Token]) -> &[Token] {
    let is_end = |&at: &usize| match (tokens[at].shape, tokens.get(at + 1)) {
        (b'.', next) => next.is_none_or(|next| next.after_space),
        (b'(', Some(next)) => next.shape == b'#',
        _ => false,
    };
    &tokens[..(0..tokens.len()).find(is_end).unwrap_or(tokens.len())]
}
