//! Deals the training messages out as pages: long and short, in either order, mixed, and restyled.

use super::{random::Random, styles};
use crate::boundary::histories::Message;

/// A history with fewer commits than this is dealt several times, so that its style is learnt too.
const SMALL_HISTORY: usize = 8_000;
/// This many of a history's newest commits, and at most half, are dealt twice, because users' commits
/// are newer still.
const RECENT: usize = 5_000;

/// Deals every message at least once, in pages that differ from one call to the next.
pub fn deal(histories: &[&[Message]], random: &mut Random) -> Vec<Vec<Message>> {
    let mut pages = Vec::new();
    for history in histories {
        let recent = &history[history.len() - RECENT.min(history.len() / 2)..];
        let times = (SMALL_HISTORY / history.len()).max(1);
        for mut rest in [history, recent].repeat(times) {
            while !rest.is_empty() {
                let sizes = if random.chance(0.3) { 1..=4 } else { 5..=40 };
                let (page, after) = rest.split_at(random.within(sizes).min(rest.len()));
                pages.push(vary(page.to_vec(), histories, random));
                rest = after;
            }
        }
    }
    random.shuffle(&mut pages);
    pages
}

fn vary(mut page: Vec<Message>, histories: &[&[Message]], random: &mut Random) -> Vec<Message> {
    if random.chance(0.1) {
        page.reverse();
    }
    // One build can take changes from several repositories.
    if random.chance(0.25) {
        let other = *random.pick(histories);
        for _ in 0..random.within(1..=page.len().div_ceil(2)) {
            page.insert(random.within(0..=page.len()), random.pick(other).clone());
        }
    }
    for message in &mut page {
        styles::shorten_body(message, random);
    }
    if random.chance(0.45) {
        let donors = *random.pick(histories);
        styles::restyle(&mut page, donors, random);
    }
    page
}
