//! Deals the training messages out as pages: long and short, in either order, mixed, and restyled.

use super::{corpus::Lesson, random::Random, styles};
use crate::boundary::histories::Message;

/// The shares of pages that are varied in each way.
const MIXED: f32 = 0.1;
const RESTYLED: f32 = 0.25;
const SHORTENED: f32 = 0.5;

/// Deals each lesson's share of messages, in pages that differ from one call to the next.
pub fn deal(lessons: &[Lesson], random: &mut Random) -> Vec<Vec<Message>> {
    let histories: Vec<_> = lessons.iter().map(|lesson| lesson.messages).collect();
    let mut pages = Vec::new();
    for lesson in lessons {
        for _ in 0..lesson.times.ceil() as usize {
            let mut rest = lesson.messages;
            while !rest.is_empty() {
                let sizes = if random.chance(0.3) { 1..=4 } else { 5..=40 };
                let (page, after) = rest.split_at(random.within(sizes).min(rest.len()));
                if random.chance(lesson.times / lesson.times.ceil()) {
                    pages.push(vary(page.to_vec(), &histories, random));
                }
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
    if random.chance(MIXED) {
        let other = *random.pick(histories);
        for _ in 0..random.within(1..=page.len().div_ceil(2)) {
            page.insert(random.within(0..=page.len()), random.pick(other).clone());
        }
    }
    if random.chance(SHORTENED) {
        for message in &mut page {
            styles::shorten_body(message, random);
        }
    }
    if random.chance(RESTYLED) {
        let donors = *random.pick(histories);
        styles::restyle(&mut page, donors, random);
    }
    page
}
