//! What each fuzz target does with its bytes. Every one goes on to draw and export what it read.

use crate::{
    engine::{Engine, Step},
    failure,
    link::{Link, MAX_LENGTH},
    model::{Grouping, Order, Style, View},
    protocol::Showing,
    query::{self, Inclusion, Term},
    saved,
};

const EXAMPLE: &[u8] = include_bytes!("session/example.txt");
const PAGE: &[u8] =
    "Changes\n\n[X86] İ one\n\nA `body`\nhere.\n\nRevert \"[X86] İ one\"\n\nTwo".as_bytes();

fn add(engine: &mut Engine, bytes: &[u8]) {
    engine.load_whole("file", bytes);
}

fn draw(engine: &mut Engine, view: View) {
    engine.show(Showing {
        view,
        screenful: 30,
        ..Showing::default()
    });
    assert!(matches!(engine.step(|| true), Step::Done(..)));
}

pub fn import(bytes: &[u8]) {
    let mut engine = Engine::default();
    add(&mut engine, bytes);
    let query = "e OR -e".into();
    draw(
        &mut engine,
        View {
            query,
            all_open: true,
            order: Order::Newest,
            grouping: Grouping::Day,
            ..View::default()
        },
    );
    Style::ALL
        .into_iter()
        .for_each(|style| _ = engine.write_whole(|engine| engine.export_view(style)));
    if let Some(data) = engine.link_data(MAX_LENGTH / 10) {
        let files = saved::from_link_data(&data).and_then(|bytes| saved::list_files(&bytes));
        assert_eq!(files.map(|files| files.len()), Ok(engine.sources().len()));
    }
}

/// The bytes are a log or, with a NUL among them, a log and then a change file.
pub fn suspects(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let log = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let mut engine = Engine::default();
    add(&mut engine, parts.next().unwrap_or(EXAMPLE));
    engine.set_failures(Some(failure::read(&log).failures));
    let view = View {
        order: Order::Suspects,
        ..View::default()
    };
    draw(&mut engine, view);
    engine.report();
    // Reading a link back checks that all its odds are finite, and none is negative.
    let mut link = Link::default();
    link.view.ranking = engine.ranking_to_send();
    assert!(Link::from_fragment(&link.to_fragment()).is_ok());
}

pub fn query(bytes: &[u8]) {
    thread_local! {
        static LOADED: std::cell::RefCell<Engine> = {
            let mut engine = Engine::default();
            [EXAMPLE, PAGE].into_iter().for_each(|file| add(&mut engine, file));
            engine.into()
        };
    }
    let text = String::from_utf8_lossy(bytes);
    if let Err(error) = query::parse(&text) {
        assert!(text.get(error.span).is_some());
    }
    query::toggle(&text, &Term::Tag("X86".into()), Inclusion::Included);
    LOADED.with_borrow_mut(|engine| {
        query::completion_at(&text, text.len()).map(|completion| engine.suggest(&completion));
        draw(
            engine,
            View {
                query: text.into(),
                ..View::default()
            },
        );
    });
}

/// The first line is a fragment. The rest stands for its data unpacked, which a fuzzer could never
/// get past the checksum.
pub fn link(bytes: &[u8]) {
    let (fragment, unpacked) = bytes.split_at(
        bytes
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(bytes.len(), |at| at + 1),
    );
    let Ok(link) = Link::from_fragment(String::from_utf8_lossy(fragment).trim_end()) else {
        return;
    };
    assert!(Link::from_fragment(&link.to_fragment()).is_ok());
    let mut engine = Engine::default();
    let data = link.data.and_then(|data| saved::from_link_data(&data).ok());
    for file in [data.as_deref().unwrap_or_default(), unpacked] {
        if saved::list_files(file).is_ok() {
            add(&mut engine, file);
        }
    }
    engine.set_sent_marks(link.marks);
    draw(&mut engine, link.view);
    engine.write_whole(Engine::export_saved_file);
}
