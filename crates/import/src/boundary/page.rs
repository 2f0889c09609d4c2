//! Reads a page twice: all of it quickly, and then closely around the breaks that are still open.

use std::ops::Range;

use super::{
    close,
    conventions::Breaks,
    crf::{self, Roles},
    features::{Embedding, Features},
    fences,
    network::add_scaled,
    skim::Skim,
    ties::{Recent, Subjects},
    tokens::{Token, tokenise},
    wording,
};

/// The skim settles a break if it gives the other decision less than this chance.
const SETTLED: f32 = 0.02;
/// A close reading takes in this many tokens of a paragraph.
const CLOSE_TOKENS: usize = 32;

/// What some features describe: a paragraph or one of [`Page::tokens`], by its index.
#[derive(Clone, Copy)]
pub enum Reading {
    Skim(usize),
    Close(usize),
    Token(usize),
}

pub struct Page {
    /// One for each paragraph. Its first four numbers score the paragraph's roles.
    pub embeddings: Vec<Embedding>,
    /// The chances of each paragraph's roles, by the skim alone.
    pub skimmed: Vec<Roles>,
    pub breaks: Breaks,
    pub open: Vec<OpenBreak>,
    /// The first tokens below each open break.
    pub tokens: Vec<Embedding>,
}

/// A break that the skim left open.
pub struct OpenBreak {
    /// The index of the paragraph that may start a commit.
    pub below: usize,
    /// The index of the nearest likely subject above.
    pub subject: usize,
    /// Its part of [`Page::tokens`].
    pub tokens: Range<usize>,
}

pub fn role_scores(embedding: &Embedding) -> Roles {
    std::array::from_fn(|role| embedding[role])
}

impl Page {
    pub fn read(paragraphs: &[&str], mut embed: impl FnMut(Reading, &[u32]) -> Embedding) -> Self {
        let mut features = Features::default();
        let mut skims: Vec<Skim> = Vec::with_capacity(paragraphs.len());
        let mut embeddings = Vec::with_capacity(paragraphs.len());
        let mut looks = Vec::with_capacity(paragraphs.len());
        for (index, fenced) in fences::fenced(paragraphs).into_iter().enumerate() {
            let skim = Skim::read(paragraphs[index].as_bytes());
            skim.add_features(skims.last(), &mut features);
            features.add("fenced", [fenced.into()]);
            embeddings.push(features.spend(|all| embed(Reading::Skim(index), all)));
            looks.push(skim.looks());
            skims.push(skim);
        }
        let skimmed = crf::roles(&embeddings.iter().map(role_scores).collect::<Vec<_>>());
        let chances: Vec<f32> = skimmed.iter().map(crf::start_chance).collect();
        let mut page = Self {
            embeddings,
            skimmed,
            breaks: Breaks::new(&looks, &chances),
            open: Vec::new(),
            tokens: Vec::new(),
        };
        page.read_closely(&skims, &chances, embed);
        page
    }

    fn read_closely(
        &mut self,
        skims: &[Skim],
        chances: &[f32],
        mut embed: impl FnMut(Reading, &[u32]) -> Embedding,
    ) {
        let is_open = |index: usize| (SETTLED..=1.0 - SETTLED).contains(&chances[index]);
        let subjects = subjects_above(chances);
        let mut is_near_open = vec![false; skims.len() + 1];
        for below in (1..skims.len()).filter(|&below| is_open(below)) {
            is_near_open[subjects[below]] = true;
            is_near_open[below - 1..=below + 1].fill(true);
        }

        let (mut features, mut recent) = (Features::default(), Recent::new());
        let mut buffer = [Token::default(); CLOSE_TOKENS];
        for index in (0..skims.len()).filter(|&index| is_near_open[index]) {
            let (skim, subject, above) = (&skims[index], subjects[index], index.saturating_sub(1));
            let tokens = tokenise(skim.text, &mut buffer);
            let distances = Subjects {
                nearest: index - subject,
                past_neighbour: index - subjects[above],
            };
            recent.add_features(index, skim.text, tokens, &distances, &mut features);
            if is_open(index) {
                close::add_features(skim, &skims[subject], tokens, &mut features);
            } else if !is_open(above) {
                // Its features aren't needed. It was read only to note its words for the paragraphs
                // below.
                features.spend(|_| ());
                continue;
            }
            let more = features.spend(|all| embed(Reading::Close(index), all));
            add_scaled(&mut self.embeddings[index], &more, 1.0);
            if is_open(index) {
                let from = self.tokens.len();
                let words = skim.after_label(tokens);
                wording::for_each_token(skim.text, words, &mut features, |all| {
                    let reading = Reading::Token(self.tokens.len());
                    self.tokens.push(embed(reading, all));
                });
                self.open.push(OpenBreak {
                    below: index,
                    subject,
                    tokens: from..self.tokens.len(),
                });
            }
        }
    }
}

/// For each paragraph, the nearest one above that is likely to start a commit.
fn subjects_above(chances: &[f32]) -> Vec<usize> {
    let mut subjects = Vec::with_capacity(chances.len());
    let mut subject = 0;
    for (index, &chance) in chances.iter().enumerate() {
        subjects.push(subject);
        if chance > 0.5 {
            subject = index;
        }
    }
    subjects
}
