//! `changeline link`: prints a link that carries the commits.

use std::io::{self, Write};

use engine::Engine;
use model::thousands;
use protocol::{
    link::{COMFORTABLE_LENGTH, Link, MAX_LENGTH},
    query,
};

use super::{complain, short_names};

pub fn print(engine: &mut Engine, base: &str) -> io::Result<u8> {
    short_names::apply(engine);
    let (shared, mut view) = (engine.share_data(), engine.view().clone());
    let query = query::parse(&view.query).unwrap_or_default();
    let would_differ = query.looks_at_diffs()
        || query.looks_at_marks() && !shared.marks.is_empty()
        || shared
            .all
            .as_ref()
            .is_some_and(|all| all.other_matches.is_some());
    let data = match engine.match_count() {
        matches if would_differ && matches > 0 => {
            complain(
                "The filter looks at something that links leave out, such as diffs or marks. So the link holds just its matches.",
            );
            view.query.clear();
            if matches < engine.row_count() {
                shared.matching
            } else {
                shared.all
            }
        }
        _ => shared.all,
    };
    let Some(data) = data else {
        return Ok(complain(&format!(
            "These commits don't fit in a link of {} characters. Publish them with changeline site instead.",
            thousands(MAX_LENGTH)
        )));
    };
    let link = Link {
        view,
        data: Some(data.data),
        ..Link::default()
    };
    let url = link.to_url(base);
    if url.len() > COMFORTABLE_LENGTH {
        complain(&format!(
            "The link has {} characters, so chat tools and trackers may cut it.",
            thousands(url.len())
        ));
    }
    writeln!(io::stdout(), "{url}").map(|()| 0)
}
