//! An engine redoes the work whose inputs have changed, and no other.

use import::failure;
use model::{FailureView, Outcome, Trial, Zone};
use proptest::sample::select;
use protocol::Zoom;

use super::*;

const LOGS: [&str; 2] = [
    "src/shuffle.c:3:1: error: unknown type name 'Shuffle'\n",
    "src/tables.c:9:2: error: 'tables' undeclared\n",
];
const QUERIES: &[&str] = &[
    "",
    "a",
    "ad",
    "add",
    "add [X86]",
    "[X86] OR [ARM]",
    "is:starred",
    "-is:reviewed",
    "note:why",
    "file:renamed",
    "-is:cancelled",
    "\"half",
    "/(/",
    "nothing",
    "range:v1.1",
];

fn files() -> [(&'static str, String); 6] {
    let [add, tidy, revert] = [
        ("a1", 1, "[X86] Add a Shuffle"),
        ("a2", 2, "[ARM] Tidy the tables"),
        ("a3", 9, "Revert \"[X86] Add a Shuffle\""),
    ];
    [
        ("green", git_log(&[add, tidy])),
        ("red", git_log(&[tidy, revert, ("a4", 9, "[X86] Add more")])),
        ("page", PAGE.into()),
        ("short", "abcdef1 Add a thing\nabcdef2 Drop it\n".into()),
        ("merges", super::history::raw_log(&super::history::SHOP)),
        ("refused", "\0\u{1}\u{2}\0".into()),
    ]
}

fn address(number: usize) -> Address {
    Address::parse(&format!("{:0<40}", format!("a{}", number + 1)))
}

/// Puts `item` in the list or, if it is there, takes it out.
fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|other| *other == item) {
        Some(at) => _ = list.remove(at),
        None => list.push(item),
    }
}

/// One thing that a user does. The numbers choose a file, a commit or a place.
#[derive(Clone, Debug)]
enum Change {
    Load(usize),
    CancelLoad(usize),
    Remove(usize),
    ReverseFiles,
    Rename(usize),
    Query(&'static str),
    LastGoodQuery(&'static str),
    Order(Order),
    Grouping(Grouping),
    Fold(&'static str),
    Reveal(usize),
    Open(usize),
    Correct(u32, bool),
    Repository,
    Log(Option<&'static str>),
    RuleOut(usize),
    Trial(usize),
    OwnMark(usize),
    SentMark(usize),
    Zone(i64),
    Utc,
    Zoom(i64),
    UrlData,
    HoldFacets,
    FindTag,
}

fn any_change() -> impl Strategy<Value = Change> {
    use Change as C;
    let orders = [
        Order::default(),
        Order::Reversed,
        Order::Oldest,
        Order::Suspects,
    ];
    let groupings = [Grouping::File, Grouping::Day, Grouping::Tag];
    let of_number: [fn(usize) -> Change; 9] = [
        C::CancelLoad,
        C::Remove,
        C::Rename,
        C::Reveal,
        C::Open,
        C::RuleOut,
        C::Trial,
        C::OwnMark,
        C::SentMark,
    ];
    let switches = [
        C::ReverseFiles,
        C::Repository,
        C::Utc,
        C::UrlData,
        C::HoldFacets,
        C::FindTag,
    ];
    prop_oneof![
        4 => (0..6usize).prop_map(C::Load),
        8 => (select(of_number.to_vec()), 0..4usize).prop_map(|(make, number)| make(number)),
        6 => select(switches.to_vec()),
        4 => select(QUERIES).prop_map(C::Query),
        1 => select(QUERIES).prop_map(C::LastGoodQuery),
        2 => select(orders.to_vec()).prop_map(C::Order),
        1 => select(groupings.to_vec()).prop_map(C::Grouping),
        1 => select(&["file:page", "file:renamed", "tag:x86"][..]).prop_map(C::Fold),
        1 => (1..7u32, any::<bool>()).prop_map(|(place, starts)| C::Correct(place, starts)),
        2 => proptest::option::weighted(0.8, select(&LOGS[..])).prop_map(C::Log),
        1 => select(&[0, 13][..]).prop_map(C::Zone),
        1 => (0..3i64).prop_map(C::Zoom),
    ]
}

/// All that an engine has been given.
#[derive(Default)]
struct Given {
    /// The loaded files, each as its position in `files` and its name.
    files: Vec<(usize, String)>,
    showing: Showing,
    log: Option<&'static str>,
    own: Vec<Address>,
    sent: Vec<Address>,
    hours_east: i64,
}

impl Given {
    fn change(&mut self, change: Change, engine: &mut Engine) {
        let (showing, count) = (&mut self.showing, self.files.len());
        let view = &mut showing.view;
        match change {
            Change::Load(file) | Change::CancelLoad(file)
                if self.files.iter().any(|(other, _)| *other == file) => {}
            Change::Load(file) | Change::CancelLoad(file) => {
                let (name, text) = &files()[file];
                let (incoming, size) = (Incoming::named(name), text.len() as u64);
                let mut load = engine.library.begin(incoming, size, Provenance::Outside);
                let mut reading = engine.library.feed(&mut load, text.as_bytes());
                if matches!(change, Change::CancelLoad(_)) {
                    reading = Err(Problem::error("Cancelled.").into());
                }
                engine.show_progress();
                let added = engine.library.finish(load, reading).added;
                self.files
                    .extend(added.into_iter().map(|added| (file, added.name)));
            }
            Change::Remove(at) | Change::Rename(at) if at >= count => {}
            Change::Remove(at) => {
                self.files.remove(at);
                engine.library.retain(|id, _| id != at);
            }
            Change::Rename(at) => {
                self.files[at].1.insert_str(0, "renamed ");
                engine.library.rename(at.into(), &self.files[at].1);
            }
            Change::ReverseFiles => {
                self.files.reverse();
                let reversed = Vec::from_iter(engine.sources().indices().rev());
                engine.library.arrange(&reversed);
            }
            Change::Query(text) => view.query = text.into(),
            Change::LastGoodQuery(text) => view.last_good_query = text.into(),
            Change::Order(order) => view.order = order,
            Change::Grouping(grouping) => view.grouping = grouping,
            Change::Fold(key) => toggle(&mut view.folded, key.into()),
            Change::Open(commit) => toggle(&mut view.toggled, address(commit)),
            Change::Reveal(commit) => view.commit = Some(address(commit)),
            Change::Correct(place, starts) => {
                let at = super::engine(&[("page", PAGE)]).sources()[0].place(place);
                toggle(&mut view.corrections, Correction { at, starts });
            }
            Change::Repository => view.repository = "https://github.com/llvm/circt".into(),
            Change::Log(log) => self.log = log,
            Change::RuleOut(commit) => toggle(&mut view.failure.ruled_out, address(commit)),
            Change::Trial(commit) => {
                let trial = Trial {
                    commit: address(commit),
                    outcome: Outcome::Good,
                };
                toggle(view.failure.trials.get_or_insert_default(), trial);
            }
            Change::OwnMark(commit) => toggle(&mut self.own, address(commit)),
            Change::SentMark(commit) => toggle(&mut self.sent, address(commit)),
            Change::Zone(hours) => self.hours_east = hours,
            Change::Utc => showing.in_utc ^= true,
            Change::Zoom(start) => {
                showing.zoom = Some(Zoom {
                    by_time: false,
                    values: start..3,
                })
            }
            Change::UrlData => showing.wants_url_data ^= true,
            Change::HoldFacets => showing.holds_facets ^= true,
            Change::FindTag => showing.lists[0].search = "x".into(),
        }
    }

    /// Gives the engine everything but the files.
    fn give_to(&self, engine: &mut Engine) {
        let mark = Mark {
            starred: true,
            reviewed: true,
            note: "Why?".into(),
        };
        let marked = |address: &Address| (address.clone(), mark.clone());
        let marks = &mut engine.library.marks;
        marks.set_own(self.own.iter().map(marked));
        marks.set_sent(self.sent.iter().map(marked).collect());
        engine.set_diagnosis(
            self.log
                .map(|log| std::rc::Rc::new(failure::read(log).failures.into())),
        );
        engine.set_zone(Zone::sampled(1_700_000_000, |_| self.hours_east * 3600));
        engine.show(Showing {
            target: Target::Top,
            screenful: 30,
            ..self.showing.clone()
        });
    }
}

/// What the page holds, after the replies that it has had.
#[derive(Debug, Default, PartialEq)]
struct Page {
    summary: Option<Box<Summary>>,
    window: Window,
}

impl Page {
    fn take_steps(&mut self, engine: &mut Engine, most: usize) {
        for _ in 0..most {
            match engine.step(|| false) {
                Step::Idle => return,
                Step::Working => {}
                Step::FirstRows(window) => self.window = window,
                Step::Done(summary, window) => {
                    self.summary = summary.or(self.summary.take());
                    self.window = window;
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn after_any_changes_an_engine_shows_what_a_fresh_one_would(
        changes in vec((any_change(), select(&[0, 1, 2, 99, 99, 99][..]), any::<bool>()), 1..30),
    ) {
        let (mut given, mut driven, mut page) = (Given::default(), Engine::default(), Page::default());
        for (change, steps, settles_first) in changes {
            given.change(change, &mut driven);
            given.give_to(&mut driven);
            if settles_first {
                driven.settle();
            }
            page.take_steps(&mut driven, steps);
            driven.settle();
            // Facets that are held still depend on what they showed before.
            if steps < 99 || given.showing.holds_facets {
                continue;
            }
            given.give_to(&mut driven);
            page.take_steps(&mut driven, 99);
            let (mut fresh, mut expected) = (Engine::default(), Page::default());
            for (file, name) in &given.files {
                add(&mut fresh, name, &files()[*file].1);
            }
            given.give_to(&mut fresh);
            expected.take_steps(&mut fresh, 99);
            prop_assert!(expected.summary.is_some());
            prop_assert_eq!(&page, &expected);
        }
    }
}

#[test]
fn scrolling_opening_or_reordering_neither_searches_nor_summarises_again() {
    let engine = &mut engine(&files().each_ref().map(|(name, text)| (*name, &text[..])));
    assert!(look(engine, query("a"), Target::Top).0.is_some());
    let ruled_out = FailureView {
        ruled_out: vec![address(0)],
        ..FailureView::default()
    };
    for view in [
        query("a"),
        View {
            all_open: true,
            ..query("a")
        },
        View {
            order: Order::Oldest,
            ..query("a")
        },
        View {
            last_good_query: "b".into(),
            ..query("a")
        },
        View {
            failure: ruled_out,
            ..query("a")
        },
    ] {
        engine.show(Showing {
            view,
            target: Target::Item(2),
            holds_facets: true,
            ..Showing::default()
        });
        // With no time to spare, a search would pause after the first file.
        assert!(matches!(engine.step(|| false), Step::Done(None, _)));
        assert!(matches!(engine.step(|| false), Step::Idle));
    }
    add(engine, "page", PAGE);
    assert!(matches!(engine.step(|| false), Step::Idle));
}

#[test]
fn a_growing_query_searches_only_the_last_matches() {
    let long = format!("First\n\n{}", "Some filler.\n".repeat(20_000));
    let engine = &mut engine(&[("log", &git_log(&[("a1", 1, &long), ("a2", 2, "Other")]))]);
    // The long message takes many pauses to search, and the expression finds nothing in it.
    assert!(pauses_and_matches(engine, "/r.*r.*r|oth/").0 >= 15);
    let (pauses, matches) = pauses_and_matches(engine, "/r.*r.*r|oth/ /r.*r.*r|her/");
    assert!(pauses <= 2, "it paused {pauses} times");
    assert_eq!(matches, 1);
}
