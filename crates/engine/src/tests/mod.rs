//! The engine as the page drives it, and what those tests share.

mod bisection;
mod changes;
mod colours;
mod diffs;
mod edits;
mod files;
mod first_rows;
mod gist;
mod globs;
mod history;
mod notes;
mod picks;
mod relations;
mod runs;
mod sharing;
mod snapshots;
mod stress;
mod suspects;
mod timeline;
mod views;

use model::{
    Address, Correction, Grouping, Kind, Mark, MarkEdit, Order, Problem, SourceId, Style, View,
};
use proptest::{collection::vec, prelude::*};
use protocol::{
    Arc, Body, Colour, Content, Href, Incoming, Row, Scroll, Showing, Span, Summary, Target,
    Window,
    link::{COMFORTABLE_LENGTH, Link, LinkError},
};
use testing::{any_view, seeded};

use crate::{Engine, Loaded, Provenance, Step, saved};

/// `git log` output, newest first, of commits given oldest first: an id, a day of May 2021, a message.
fn git_log(commits: &[(&str, u8, &str)]) -> String {
    let one = |&(id, day, message): &(&str, u8, &str)| {
        let message = message.replace('\n', "\n    ");
        format!(
            "commit {id:0<40}\nAuthor: A. Author <a@example.org>\nDate:   2021-05-{day:02} 12:00:00 +0000\n\n    {message}\n\n"
        )
    };
    commits.iter().rev().map(one).collect()
}

fn add(engine: &mut Engine, name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    engine.load_whole(name, bytes.as_ref())
}

fn engine(files: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::default();
    files
        .iter()
        .for_each(|(name, text)| _ = add(&mut engine, name, text));
    engine
}

fn look(engine: &mut Engine, view: View, target: Target) -> (Option<Box<Summary>>, Window) {
    engine.show(Showing {
        view,
        target,
        screenful: 30,
        ..Showing::default()
    });
    loop {
        if let Step::Done(summary, window) = engine.step(|| false) {
            return (summary, window);
        }
    }
}

/// How many times the search pauses if it never has time, and how many commits it finds.
fn pauses_and_matches(engine: &mut Engine, filter: &str) -> (usize, usize) {
    engine.show_view(query(filter));
    let mut pauses = 0;
    loop {
        match engine.step(|| false) {
            Step::Done(summary, _) => return (pauses, summary.unwrap().matches),
            _ => pauses += 1,
        }
    }
}

fn query(text: &str) -> View {
    View {
        query: text.into(),
        ..View::default()
    }
}

fn summary_of(engine: &mut Engine, filter: &str) -> Summary {
    *look(engine, query(filter), Target::Top).0.unwrap()
}

/// The body of the first row that is shown.
fn first_body(engine: &mut Engine, showing: Showing) -> Body {
    engine.show(showing);
    let Step::Done(_, window) = engine.step(|| true) else {
        panic!("there was time for it all")
    };
    let row = window.items.iter().find_map(|item| item.row());
    row.unwrap().body.clone().unwrap()
}

fn all_open() -> View {
    View {
        all_open: true,
        ..View::default()
    }
}

fn exported(engine: &mut Engine, style: Style) -> String {
    let bytes = engine.write_whole(|engine| engine.export_view(style));
    String::from_utf8(bytes.unwrap()).unwrap()
}

fn saved_file(engine: &mut Engine, purpose: saved::Purpose) -> Vec<u8> {
    let bytes = engine.write_whole(|engine| engine.export_everything(purpose));
    bytes.unwrap()
}

fn rows(engine: &mut Engine, view: View) -> Vec<Row> {
    look(engine, view, Target::Top)
        .1
        .items
        .iter()
        .filter_map(|item| item.row())
        .map(|row| Row::clone(row))
        .collect()
}

/// Matches are in «».
fn text(spans: &[Span]) -> String {
    spans
        .iter()
        .map(|span| {
            if span.matched {
                format!("«{}»", span.text)
            } else {
                span.text.clone()
            }
        })
        .collect()
}

fn outline(engine: &mut Engine, view: View) -> Vec<String> {
    let line = |item: &protocol::Item| match &item.content {
        Content::Heading(heading) => format!("# {} ({})", heading.label, heading.count.unwrap()),
        Content::Marker(marker) => {
            let names: Vec<_> = marker
                .landmarks
                .iter()
                .map(|landmark| &landmark.name[..])
                .collect();
            format!("◆ {} ({})", names.join(", "), marker.count.unwrap_or(0))
        }
        Content::Commit(row) => text(&row.subject),
    };
    look(engine, view, Target::Top)
        .1
        .items
        .iter()
        .map(line)
        .collect()
}

fn subjects(engine: &mut Engine, filter: &str) -> Vec<String> {
    rows(engine, query(filter))
        .iter()
        .map(|row| text(&row.subject))
        .collect()
}

const PAGE: &str = "Changes\n\n[X86] Add a shuffle\n\nThis one is needed for the null\ncheck to be folded away.\n\n\
    Differential Revision: https://reviews.llvm.org/D100001\n\n[ARM] Tidy the tables. NFC\n\n[x86][SSE] Drop a shuffle\n";
