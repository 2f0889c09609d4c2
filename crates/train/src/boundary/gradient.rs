//! Works out how each number should change to make the true split likelier: backpropagation.

use import::boundary::{
    crf::{self, Roles},
    features::{Embedding, WIDTH},
    network::{self, HIDDEN, Network, OUTPUTS, SEEN, add_scaled, dot},
    page::Page,
    wording::{self, FILTERS, Filters, Matches, SPAN},
};

/// Most examples are easy. One whose error is below this teaches nothing, and is skipped.
pub const NEGLIGIBLE: f32 = 2e-3;

/// The gradient for each of a page's embeddings.
pub struct ForPage {
    pub paragraphs: Vec<Embedding>,
    pub tokens: Vec<Embedding>,
}

/// The gradient for each paragraph's scores, given the chances that they led to.
pub fn errors(mut chances: Vec<Roles>, starts: &[bool]) -> Vec<Roles> {
    for (index, roles) in chances.iter_mut().enumerate() {
        roles[crf::role(starts[index], *starts.get(index + 1).unwrap_or(&true))] -= 1.0;
    }
    chances
}

/// Adds to the gradient for the network's parameters, and returns that for the page's embeddings.
pub fn through_network(
    network: &Network,
    page: &Page,
    starts: &[bool],
    for_network: &mut Network,
) -> ForPage {
    let mut steps = Vec::with_capacity(page.open.len());
    let scores = network.score(page, |inputs, hidden| steps.push((*inputs, *hidden)));
    let errors = errors(crf::roles(&scores), starts);
    let mut for_page = ForPage {
        paragraphs: vec![[0.0; WIDTH]; starts.len()],
        tokens: vec![[0.0; WIDTH]; page.tokens.len()],
    };
    for (for_paragraph, errors) in for_page.paragraphs.iter_mut().zip(&errors) {
        add_scaled(for_paragraph, errors, 1.0);
    }
    for (open, (inputs, hidden)) in page.open.iter().zip(&steps) {
        let errors = OUTPUTS.map(|(up, role)| errors[open.below - up][role]);
        if errors.iter().all(|error| error.abs() < NEGLIGIBLE) {
            continue;
        }
        let mut for_hidden = [0.0; HIDDEN];
        for (output, error) in errors.into_iter().enumerate() {
            add_scaled(&mut for_network.to_outputs[output], hidden, error);
            add_scaled(&mut for_hidden, &network.to_outputs[output], error);
        }
        for (gradient, &output) in for_hidden.iter_mut().zip(hidden) {
            *gradient = if output > 0.0 { *gradient } else { 0.0 };
        }
        add_scaled(&mut for_network.bias, &for_hidden, 1.0);
        for (row, &input) in for_network.from_inputs.iter_mut().zip(inputs) {
            add_scaled(row, &for_hidden, input);
        }
        let for_input = |input: usize| dot(&network.from_inputs[input], &for_hidden);
        for (place, index) in network::seen(open).into_iter().enumerate() {
            if let Some(sum) = for_page.paragraphs.get_mut(index) {
                let gradient: Embedding = std::array::from_fn(|at| for_input(place * WIDTH + at));
                add_scaled(sum, &gradient, 1.0);
            }
        }
        through_filters(
            &network.filters,
            &page.tokens[open.tokens.clone()],
            &std::array::from_fn(|filter| for_input(SEEN * WIDTH + filter)),
            &mut for_network.filters,
            &mut for_page.tokens[open.tokens.clone()],
        );
    }
    for_page
}

/// Passes the gradient for each filter's best match on to the filter, and to the tokens that it matched.
pub fn through_filters(
    filters: &Filters,
    tokens: &[Embedding],
    for_best: &Matches,
    for_filters: &mut Filters,
    for_tokens: &mut [Embedding],
) {
    let (mut best, mut places) = ([0.0; FILTERS], [0u32; FILTERS]);
    for (place, matches) in (0..).zip(wording::matches(filters, tokens)) {
        for filter in 0..FILTERS {
            if matches[filter] > best[filter] {
                (best[filter], places[filter]) = (matches[filter], place);
            }
        }
    }
    for filter in (0..FILTERS).filter(|&filter| best[filter] > 0.0) {
        let place = places[filter] as usize;
        let run = tokens[place..place + SPAN].as_flattened();
        let for_run = for_tokens[place..place + SPAN].as_flattened_mut();
        for input in 0..SPAN * WIDTH {
            for_filters[input][filter] += for_best[filter] * run[input];
            for_run[input] += for_best[filter] * filters[input][filter];
        }
    }
}
