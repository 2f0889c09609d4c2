//! Chooses the stretch of the list that the page gets, and joins its reverts with arcs.

use std::rc::Rc;

use model::{Address, Date, LandmarkKind, Order, visible};
use protocol::{Arc, Content, Heading, Item, Marker, Role, Scroll, Target, Window};

use super::{
    layout::{Category, Layout},
    listing::{Listed, Listing, Section},
    row::{MOST_RELATIONS, RowMaker},
    signs::{Says, Sign},
};
use crate::{
    findings::Results,
    memo::{Memo, Revision},
    store::CommitIndex,
    timeline::Timeline,
};

/// This many items are sent beyond each edge of the screen, so that scrolling doesn't outrun the
/// worker.
const OVERSCAN: usize = 14;
/// A list this short is sent whole.
pub const SHORT_LIST: usize = 64;

/// Two listed days that are this far apart have a gap between them. A weekend is enough.
const GAP_DAYS: i64 = 3;

/// Where the last window was: the item at its top, and the commit at or just below that item. The next
/// window starts at the same commit, wherever that has moved to.
#[derive(Default)]
pub struct Anchor {
    item: usize,
    commit: Option<Address>,
    /// The revision of the suspects that the last window showed.
    suspects: Memo<Revision>,
}

pub fn window(
    maker: &RowMaker,
    layout: &Layout,
    listing: &Listing,
    target: &Target,
    anchor: &mut Anchor,
) -> Window {
    let (store, suspects) = (maker.results.store, maker.results.suspects);
    let timeline = maker.results.timeline;
    let is_reranked = anchor.suspects.update(suspects.revision()) && suspects.is_ranked();
    if (is_reranked || suspects.is_working()) && maker.results.view.order == Order::Suspects {
        // The window would otherwise follow a commit that has been ruled out to the end of the list,
        // or to its place in the unranked list that is shown while a long ranking is made again.
        anchor.commit = None;
    }
    let (aim, scroll) = aim(maker, layout, listing, target, anchor);
    let aim = aim.min(listing.length.saturating_sub(1));
    let commit = (aim..aim + 4).find_map(|item| listing.commit_at(item));
    anchor.item = aim;
    anchor.commit = commit.map(|commit| store.entry(commit).address());

    // After a key press only what is in view is drawn; the page asks for the rest once typing pauses.
    let ahead =
        maker.showing.screenful as usize + if *target == Target::Top { 0 } else { OVERSCAN };
    let end = listing.length.min(aim + ahead);
    // A commit that is held in place may be at the bottom of the screen, so a whole screenful above
    // it is sent too.
    let behind = if matches!(scroll, Scroll::Hold(_)) {
        ahead
    } else {
        OVERSCAN
    };
    let range = match listing.length {
        0..=SHORT_LIST => 0..listing.length,
        _ => aim.saturating_sub(behind).min(end.saturating_sub(ahead))..end,
    };
    let day_at = |item| match layout.signs[listing.heading_of(item, layout)?.sign].category()? {
        Category::Day(day) => day,
        _ => None,
    };
    let heading = |section: &Section, day_above: Option<i64>| {
        let sign = &layout.signs[section.sign];
        let category = sign.category()?;
        let (colour, gap) = match (category, day_above) {
            (Category::Tag(Some(tag)), _) => (Some(timeline.palette.colour(tag)), None),
            (Category::Day(Some(day)), Some(above)) => (None, Some((day - above) / Date::DAY)),
            _ => (None, None),
        };
        Some(Heading {
            key: category.key(store),
            id: format!("{}@{}", category.key(store), sign.at),
            label: visible(&category.label(store, timeline)).into(),
            colour,
            count: section.count,
            folded: section.folded,
            starts_folded: section.starts_folded,
            gap: gap.filter(|days| days.abs() >= GAP_DAYS),
        })
    };
    let content = |item: usize| match listing.get(item) {
        Listed::Commit(commit, position) => {
            Content::Commit(Rc::new(maker.row(commit, position, day_at(item))))
        }
        Listed::Sign(section) => match &layout.signs[section.sign].says {
            Says::Marker(landmarks) => Content::Marker(Marker {
                id: format!(
                    "marker:{}@{}",
                    landmarks[0].name, layout.signs[section.sign].at
                ),
                count: match layout.signs[section.sign].release(timeline) {
                    Some(_) if !maker.results.search.is_done() => None,
                    Some(release) => (timeline.new_in(store, release)).map(|rows| {
                        rows.filter(|&row| maker.results.search.matches(row))
                            .count()
                    }),
                    None => section
                        .count
                        .filter(|_| landmarks[0].kind == LandmarkKind::Build),
                },
                landmarks: landmarks.clone(),
            }),
            _ => Content::Heading(
                heading(section, item.checked_sub(1).and_then(day_at)).expect("it is no marker"),
            ),
        },
    };
    let item = |item| Item {
        content: content(item),
        lanes: [None; 3],
    };
    let mut items: Vec<_> = range.clone().map(item).collect();
    let commits: Vec<_> = range.clone().map(|item| listing.commit_at(item)).collect();
    let is_ranking = maker.results.view.order == Order::Suspects && suspects.is_ranked();
    if !is_ranking {
        add_arcs(timeline, &commits, &mut items);
    }
    let is_day = |sign: &Sign| matches!(sign.category(), Some(Category::Day(_)));
    Window {
        heading_above: range
            .start
            .checked_sub(1)
            .and_then(|item| heading(listing.heading_of(item, layout)?, None)),
        has_times: layout.signs.iter().take(2).any(is_day) && timeline.totals.has_times,
        is_ranking,
        pane: maker.pane(&listing.commits).map(Rc::new),
        start: range.start as u32,
        items,
        length: listing.length as u32,
        commits: listing.commits.len() as u32,
        scroll,
    }
}

fn aim(
    maker: &RowMaker,
    layout: &Layout,
    listing: &Listing,
    target: &Target,
    anchor: &Anchor,
) -> (usize, Scroll) {
    let find = |address: &Option<Address>| {
        let Results {
            store, timeline, ..
        } = maker.results;
        listing.find(
            timeline.row_showing(store, address.as_ref()?)?,
            maker.results,
        )
    };
    match target {
        Target::Same => (find(&anchor.commit).unwrap_or(anchor.item), Scroll::Stay),
        Target::Item(item) => (*item as usize, Scroll::Stay),
        Target::Top => (0, Scroll::Show(0)),
        Target::Near(address) => {
            let nearest = |commit| listing.find_nearest(commit, layout, maker.results);
            match maker.results.row_at(address).and_then(nearest) {
                Some(item) => (item, Scroll::Hold(item as u32)),
                None => (0, Scroll::Show(0)),
            }
        }
        Target::Bar(bar) => {
            let distance = |&(_, commit): &(_, &CommitIndex)| {
                maker
                    .chart
                    .bar_of(*commit)
                    .map_or(u8::MAX, |other| other.abs_diff(*bar))
            };
            let nearest = listing.commits.iter().enumerate().min_by_key(distance);
            let item = nearest.map_or(0, |(position, _)| listing.item_of(position));
            (item, Scroll::Show(item as u32))
        }
        Target::Step(from, steps) => {
            let item = match find(from) {
                Some(item) => listing.step(item, *steps),
                None => listing.step(0, (*steps).max(1)),
            };
            (item, Scroll::Focus(item as u32))
        }
    }
}

/// Joins each revert and reland to its target. Short arcs get the lanes nearest the timeline's
/// line, and an arc that finds no free lane isn't drawn.
fn add_arcs(timeline: &Timeline, commits: &[Option<CommitIndex>], items: &mut [Item]) {
    let mut arcs = Vec::new();
    for (from, commit) in commits.iter().enumerate() {
        let Some(commit) = *commit else { continue };
        // A reland is joined to the revert that it undoes, which is joined to the original.
        let others = |wanted| {
            let relations = timeline.relations_of(commit).take(MOST_RELATIONS);
            relations
                .filter(move |&(role, _)| role == wanted)
                .map(|(_, other)| other)
        };
        let is_shown = others(Role::Reverts).any(|other| commits.contains(&Some(other)));
        let role = match is_shown {
            true => Role::Reverts,
            false => Role::Relands,
        };
        for other in others(role) {
            let to = commits.iter().position(|&commit| commit == Some(other));
            arcs.extend(to.map(|to| (from.min(to), from.max(to))));
        }
    }
    arcs.sort_by_key(|&(top, bottom)| (bottom - top, top));
    for (top, bottom) in arcs {
        let spanned = &mut items[top..=bottom];
        if let Some(lane) =
            (0..3).find(|&lane| spanned.iter().all(|item| item.lanes[lane].is_none()))
        {
            spanned
                .iter_mut()
                .for_each(|item| item.lanes[lane] = Some(Arc::Passes));
            items[top].lanes[lane] = Some(Arc::Starts);
            items[bottom].lanes[lane] = Some(Arc::Ends);
        }
    }
}
