//! Who wrote a release's changes, and who reported its faults.

use std::collections::BTreeMap;

use analysis::message::is_bot;
use model::{fold, text::strip_prefix_any_case};

use super::change::Change;
use crate::export::{Row, escape};

pub fn authors(row: &Row) -> Vec<String> {
    let helpers = named(
        &row.commit.message,
        &[
            "co-authored-by:",
            "co-developed-by:",
            "patch-by:",
            "patch by:",
        ],
    );
    let all = row.commit.author.as_deref().into_iter().chain(helpers);
    all.filter(|name| !is_bot(name)).map(String::from).collect()
}

pub fn reporters(message: &str) -> Vec<String> {
    let keys = [
        "reported-by:",
        "reported by:",
        "reported-and-tested-by:",
        "reported-and-fixed-by:",
        "found-by:",
        "noticed-by:",
    ];
    named(message, &keys).map(String::from).collect()
}

/// The names in the trailers with these keys. E-mail addresses are left out, since the notes are
/// published.
fn named<'a>(message: &'a str, keys: &[&str]) -> impl Iterator<Item = &'a str> {
    const LONGEST: usize = 80;
    let values = message
        .lines()
        .skip(1)
        .filter_map(move |line| keys.iter().find_map(|key| strip_prefix_any_case(line, key)));
    let names = values.map(|value| {
        value
            .split('<')
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches('"')
    });
    names.filter(|name| {
        (1..=LONGEST).contains(&name.len()) && !name.trim_start_matches('@').contains('@')
    })
}

/// Everyone is credited, whether or not their commit has an item.
pub fn paragraphs(changes: &[Change]) -> Vec<String> {
    let sentence = |lead: &str, of: fn(&Change) -> &Vec<String>| {
        let names: BTreeMap<_, _> = changes
            .iter()
            .flat_map(of)
            .map(|name| (fold(name), name))
            .collect();
        let names: Vec<_> = names.into_values().map(|name| escape::text(name)).collect();
        (!names.is_empty()).then(|| format!("{lead} {}.", names.join(", ").trim_end_matches('.')))
    };
    let written = sentence("Written by", |change| &change.authors);
    let reported = sentence("Reported by", |change| &change.reporters);
    written.into_iter().chain(reported).collect()
}
