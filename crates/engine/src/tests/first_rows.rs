//! The top of the list is sent while the search of the rest goes on.

use model::Choice;

use super::*;

/// Each commit is long, so the search pauses many times. Every fifth merges the two before it.
fn long_history() -> Engine {
    let filler = "    Some filler.\n".repeat(150);
    let commit = |at: usize| {
        let id = |at: usize| format!("{at:04x}{:a<36}", "");
        let (parents, subject) = match at % 5 {
            0 => (
                format!("{} {}", id(at - 3), id(at - 1)),
                format!("Merge pull request #{at} from a/b"),
            ),
            _ => (id(at - 1), format!("[tag{}] Change {at}", at % 3)),
        };
        let tag = if at.is_multiple_of(20) {
            format!(" (tag: v1.{at})")
        } else {
            String::new()
        };
        let (id, day) = (id(at), 1 + at / 40);
        format!(
            "commit {id} {parents}{tag}\nAuthor: A <a@example.org>\nDate:   2021-05-{day:02} 12:00:00 +0000\n\n    {subject}\n\n{filler}\n"
        )
    };
    engine(&[("log", &(1..=1000).rev().map(commit).collect::<String>())])
}

fn first_and_last(engine: &mut Engine, view: View) -> (Vec<Window>, Window) {
    engine.show(Showing {
        view,
        target: Target::Top,
        screenful: 30,
        ..Showing::default()
    });
    let mut first = Vec::new();
    loop {
        match engine.step(|| false) {
            Step::FirstRows(window) => first.push(window),
            Step::Done(_, window) => return (first, window),
            _ => {}
        }
    }
}

#[test]
fn the_first_rows_are_the_final_ones_and_no_count_is_given_before_it_is_known() {
    let (engine, mut early) = (&mut long_history(), 0);
    for &(grouping, ..) in Grouping::ALL {
        for order in [Order::File, Order::Newest, Order::Oldest] {
            for filter in ["filler", "change -[tag1]"] {
                let view = View {
                    grouping,
                    order,
                    ..query(filter)
                };
                let (first, last) = first_and_last(engine, view);
                assert!(first.len() <= 1);
                early += first.len();
                for (first, last) in first.iter().flat_map(|it| it.items.iter().zip(&last.items)) {
                    match (&first.content, &last.content) {
                        (Content::Heading(first), Content::Heading(last)) => {
                            assert_eq!(first.id, last.id);
                            assert!(first.count.is_none() || first.count == last.count);
                        }
                        (Content::Marker(first), Content::Marker(last)) => {
                            assert_eq!(first.id, last.id);
                            assert!(first.count.is_none() || first.count == last.count);
                        }
                        (first, last) => assert_eq!(first, last, "{grouping:?} {order:?} {filter}"),
                    }
                }
            }
        }
    }
    assert!(early >= 4, "only {early} searches sent rows early");
}

#[test]
fn a_short_list_comes_only_once() {
    let (first, last) = first_and_last(&mut long_history(), query("/change 99\\d/"));
    assert_eq!((first.len(), last.items.is_empty()), (0, false));
}
