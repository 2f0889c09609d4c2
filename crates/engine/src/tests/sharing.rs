//! Link data and saved files.

use super::*;

pub fn open_data(data: &str) -> Engine {
    let mut engine = Engine::default();
    assert_eq!(
        add(&mut engine, "Link", saved::from_link_data(data).unwrap()).notices,
        []
    );
    engine
}

#[test]
fn a_gzip_bomb_is_refused() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut gzip, &[b'a'; 1 << 20]).unwrap();
    let bomb = gzip.finish().unwrap().repeat(900);
    assert!(
        add(&mut Engine::default(), "bomb", &bomb).notices[0]
            .problem
            .cause
            .contains("over 250 times its size")
    );
    assert_eq!(saved::list_files(&bomb), Err(LinkError::CutShort));
    let saved_file = saved::Writer::new(saved::Purpose::Link, None).finish();
    assert_eq!(
        saved::list_files(&[saved_file, bomb].concat()),
        Err(LinkError::TooLarge)
    );
}

#[test]
fn a_links_data_has_the_same_rows_and_no_addresses() {
    let log = git_log(&[(
        "a1",
        1,
        "Fix it\n\nSigned-off-by: A. Author <a@example.org>",
    )]);
    let mut sender = engine(&[("page", PAGE), ("log", &log)]);
    let mut receiver = open_data(&sender.link_data(COMFORTABLE_LENGTH).unwrap());
    assert_eq!(rows(&mut receiver, query("")), rows(&mut sender, query("")));
    assert_eq!(
        receiver.message(&Address::Hash(format!("{:0<40}", "a1"))),
        Some("Fix it\n\nSigned-off-by: A. Author")
    );
    assert_eq!(sender.link_data(100), None);
}

#[test]
fn an_excerpt_knows_what_its_commits_were_in_the_whole_list() {
    let log = git_log(&[
        ("a1", 1, "Land"),
        ("a2", 2, "Secret"),
        ("a3", 3, "Revert \"Land\""),
    ]);
    let mut sender = engine(&[("log", &log)]);
    rows(&mut sender, query("is:reverted"));
    let mut receiver = open_data(&sender.share_data().matching.unwrap().data);
    let (summary, window) = look(&mut receiver, query(""), Target::Top);
    assert_eq!(
        (
            window.commits,
            summary.unwrap().files[0].excerpt.as_ref().unwrap().of
        ),
        (1, 3)
    );
    assert!(
        window.items[1]
            .row()
            .unwrap()
            .kinds
            .contains(Kind::Reverted)
    );
    assert_ne!(
        receiver.sources()[0].fingerprint,
        sender.sources()[0].fingerprint
    );
}

#[test]
fn version_1_links_and_saved_files_keep_opening() {
    let link = Link::from_fragment(include_str!("samples/v1.link").trim()).unwrap();
    let mut linked = open_data(&link.data.unwrap());
    assert_eq!(
        outline(&mut linked, link.view),
        [
            "# log (1)",
            "# Saturday 1 May 2021 (1)",
            "Fix the «shuffle»",
            "# page (1)",
            "Add a «shuffle»"
        ]
    );

    let mut engine = Engine::default();
    let link = add(&mut engine, "saved", include_str!("samples/v1.jsonl"))
        .link
        .unwrap();
    engine.library.marks.set_own(link.marks);
    let row = rows(&mut engine, link.view).remove(0);
    assert_eq!(
        (
            text(&row.subject).as_str(),
            row.when.as_ref().map(|when| when.iso.as_str())
        ),
        ("Fix the shuffle", Some("2021-05-01T12:00:00Z"))
    );
    assert_eq!(
        (row.mark.note.as_str(), row.body.unwrap().paths.len()),
        ("a note", 1)
    );

    let newer = add(&mut engine, "newer", "{\"changeline\":4,\"link\":[]}\n");
    assert!(newer.notices[0].problem.cause.contains("newer version"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_view_and_note_survive_a_saved_file(view in any_view(), note in ".{1,20}") {
        let mut saver = engine(&[("page", PAGE), ("log", &git_log(&[("a1", 1, "Fix it")]))]);
        let address = rows(&mut saver, View::default())[1].address.clone();
        saver.edit_marks(&[address], MarkEdit::note("", &note));
        let before = rows(&mut saver, view.clone());
        let mut opener = Engine::default();
        let link = add(&mut opener, "saved", saved_file(&mut saver, saved::Purpose::File)).link.unwrap();
        prop_assert_eq!(&link.view, &view.to_share(saver.check_query().is_err()));
        opener.library.marks.set_own(link.marks);
        prop_assert_eq!(rows(&mut opener, view), before);
    }

    #[test]
    fn link_data_that_was_cut_is_refused(share in 0.0..1.0) {
        let data = engine(&[("page", PAGE)]).link_data(COMFORTABLE_LENGTH).unwrap();
        let cut = &data[..(data.len() as f64 * share) as usize];
        let listed = saved::from_link_data(cut).and_then(|bytes| saved::list_files(&bytes));
        prop_assert_eq!(listed, Err(LinkError::CutShort));
    }
}
