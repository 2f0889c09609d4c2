//! Marks and corrections.

use super::*;

#[test]
fn a_split_and_a_join_can_be_undone_and_lose_no_text() {
    let mut engine = engine(&[("page", PAGE)]);
    let open = rows(&mut engine, all_open());
    let split = Correction {
        at: open[0].body.as_ref().unwrap().blocks[0].split.unwrap().at,
        starts: true,
    };
    let join = Correction {
        at: open[2].address.place().unwrap(),
        starts: false,
    };
    let corrected = View {
        corrections: vec![split, join],
        ..View::default()
    };
    let after = rows(&mut engine, corrected);
    let messages: Vec<_> = after
        .iter()
        .map(|row| engine.message(&row.address).unwrap())
        .collect();
    assert_eq!(messages[0], "[X86] Add a shuffle");
    assert_eq!(
        messages[2],
        "[ARM] Tidy the tables. NFC\n\n[x86][SSE] Drop a shuffle"
    );
    assert_eq!(format!("Changes\n\n{}\n", messages.join("\n\n")), PAGE);
    assert_eq!(
        subjects(&mut engine, ""),
        ["Add a shuffle", "Tidy the tables. NFC", "Drop a shuffle"]
    );
}

#[test]
fn a_joined_commit_shows_the_marks_of_both_parts() {
    let mut engine = engine(&[("page", PAGE)]);
    let at = rows(&mut engine, query(""))[2].address.clone();
    engine.edit_marks(std::slice::from_ref(&at), MarkEdit::note("", "mine"));
    let at = at.place().unwrap();
    let joined = View {
        corrections: vec![Correction { at, starts: false }],
        ..View::default()
    };
    let notes = |rows: Vec<Row>| {
        rows.into_iter()
            .map(|row| row.mark.note)
            .collect::<Vec<_>>()
    };
    assert_eq!(notes(rows(&mut engine, joined)), ["", "mine"]);
    assert_eq!(notes(rows(&mut engine, query(""))), ["", "", "mine"]);
}

#[test]
fn a_mark_made_under_a_short_hash_follows_the_commit() {
    let mut engine = engine(&[("short", "abcdef1 Fix the thing\n")]);
    engine.edit_marks(&[Address::parse("abcdef1")], MarkEdit::Star(true));
    add(
        &mut engine,
        "full",
        git_log(&[("abcdef12", 1, "Fix the thing"), ("b1", 2, "Other")]),
    );
    let starred = rows(&mut engine, query("is:starred"));
    assert_eq!(starred.len(), 1);
    engine.edit_marks(&[starred[0].address.clone()], MarkEdit::Star(false));
    assert_eq!(subjects(&mut engine, "is:starred"), [""; 0]);
}

#[test]
fn keeping_a_senders_marks_replaces_none() {
    let mut engine = engine(&[("log", "abcdef1 Fix the thing\n")]);
    let address = Address::parse("abcdef1");
    engine.library.marks.set_own([(
        address.clone(),
        Mark {
            starred: true,
            reviewed: false,
            note: "mine".into(),
        },
    )]);
    engine.library.marks.set_sent(vec![(
        address,
        Mark {
            starred: false,
            reviewed: true,
            note: "theirs".into(),
        },
    )]);
    assert_eq!(rows(&mut engine, query(""))[0].mark.note, "mine");
    engine.keep_sent_marks();
    assert_eq!(
        rows(&mut engine, query(""))[0].mark,
        Mark {
            starred: true,
            reviewed: true,
            note: "mine · theirs".into()
        }
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_corrections_keep_all_the_text_in_order(places in vec((0u32..9, any::<bool>()), 0..8)) {
        let mut engine = engine(&[("page", PAGE)]);
        let source = &engine.sources()[0];
        let corrections = places.iter().map(|&(place, starts)| Correction { at: source.place(place), starts }).collect();
        let rows = rows(&mut engine, View { corrections, ..View::default() });
        let messages: Vec<_> = rows.iter().map(|row| engine.message(&row.address).unwrap()).collect();
        prop_assert_eq!(format!("Changes\n\n{}\n", messages.join("\n\n")), PAGE);
    }
}
