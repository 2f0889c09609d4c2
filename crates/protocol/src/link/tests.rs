use model::{Grouping, LogSource, Order};
use proptest::{collection::vec, option, prelude::*};
use testing::{any_address, any_view, seeded};

use super::*;

prop_compose! {
    fn any_link()(
        view in any_view(), files in vec((".{0,9}", 0..Fingerprint::HEAD_MASK, any::<u64>()), 0..3),
        urls in vec(".{1,30}", 0..3), data in option::of("[A-Za-z0-9_-]{1,30}"),
        marks in vec((any_address(), any::<(bool, bool)>(), ".{0,9}"), 0..3),
    ) -> Link {
        let file = |(name, head, whole)| FileRef { name, fingerprint: Fingerprint { head, whole } };
        let mark = |(address, (starred, reviewed), note)| (address, Mark { starred, reviewed, note });
        let mut marks: MarkList = marks.into_iter().map(mark).collect();
        let sent_marks = marks.split_off(marks.len() / 2);
        Link { view, files: files.into_iter().map(file).collect(), urls, data, marks, sent_marks, ..Link::default() }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_link_survives_a_url_and_has_nothing_that_chat_trips_on(link in any_link()) {
        let url = link.to_url("https://example.org/a (b)/#old");
        prop_assert!(!url.contains([' ', '(', ')', '[', ']', '<', '>', '"', '*', '`']));
        prop_assert!(url.ends_with(char::is_alphabetic));
        prop_assert_eq!(Link::from_fragment(url.split_once('#').unwrap().1), Ok(link));
    }

    #[test]
    fn a_link_cut_anywhere_is_refused(link in any_link(), share in 0.0..1.0) {
        let fragment = link.to_fragment();
        let kept = 1 + ((fragment.len() - 1) as f64 * share) as usize;
        prop_assert_eq!(Link::from_fragment(&fragment[..kept]), Err(LinkError::CutShort));
    }
}

#[test]
fn a_version_1_link_keeps_its_meaning() {
    let fragment = "#v=1&q=%5BX86%5D%20-is:nfc&order=newest&group=tag&expand=all&t=abc1234&fold=tag:x86\
        &split=p00000000ff-12&join=p00000000ff-20&repo=https://example.org/r&commit=abc1234\
        &m=abc1234:sx:see%20this&f=00000000ff0000000000000001:build%20812.txt&end";
    let id = || Address::Hash("abc1234".into());
    let correction = |number, starts| Correction {
        at: Place { head: 255, number },
        starts,
    };
    let expected = Link {
        view: View {
            query: "[X86] -is:nfc".into(),
            order: Order::Newest,
            grouping: Grouping::Tag,
            all_open: true,
            toggled: vec![id()],
            folded: vec!["tag:x86".into()],
            corrections: vec![correction(12, true), correction(20, false)],
            repository: "https://example.org/r".into(),
            commit: Some(id()),
            ..View::default()
        },
        files: vec![FileRef {
            name: "build 812.txt".into(),
            fingerprint: Fingerprint {
                head: 255,
                whole: 1,
            },
        }],
        marks: vec![(
            id(),
            Mark {
                starred: true,
                reviewed: true,
                note: "see this".into(),
            },
        )],
        ..Link::default()
    };
    assert_eq!(Link::from_fragment(fragment), Ok(expected));
}

#[test]
fn a_link_written_by_hand_needs_no_version_or_end() {
    let link =
        Link::from_fragment("#src=https://ci.example.org/c++/api/json?depth=1&q=a+b").unwrap();
    assert_eq!(link.urls, ["https://ci.example.org/c++/api/json?depth=1"]);
    assert_eq!(link.view.query, "a b");
}

#[test]
fn a_newer_link_says_so() {
    assert_eq!(Link::from_fragment("#v=2&anything"), Err(LinkError::TooNew));
}

#[test]
fn a_link_names_its_baseline_as_it_does_its_log() {
    let kept = LogSource::Kept(FileRef {
        name: "green.zip".into(),
        fingerprint: Fingerprint {
            head: 255,
            whole: 1,
        },
    });
    let fetched = LogSource::Url("https://ci.example.org/7.zip".into());
    for (key, baseline, is_declined) in [
        (
            "baseline=00000000ff0000000000000001:green.zip",
            Some(kept),
            false,
        ),
        (
            "baselinesrc=https://ci.example.org/7.zip",
            Some(fetched),
            false,
        ),
        ("baseline=none", None, true),
    ] {
        let fragment = format!("v=1&{key}&end");
        let link = Link::from_fragment(&fragment).unwrap();
        assert_eq!(link.view.failure.baseline, baseline);
        assert_eq!(link.view.failure.declines_baseline, is_declined);
        assert_eq!(link.to_fragment(), fragment);
    }
}

#[test]
fn a_link_to_changeline_is_told_from_other_urls_by_its_fragment() {
    for (page, fragment) in [
        ("https://example.org/changeline/", "v=1&q=fix&data=H4s&end"),
        ("file:///home/ann/index.html", "v=1&data=H4"),
        ("localhost:8080/", "src=changes.txt"),
    ] {
        let text = format!(" <{page}#{fragment}>\n");
        assert_eq!(Link::split_url(&text), Some((page, fragment)));
    }
    for text in [
        "https://example.org/changes.txt#name=monday",
        "https://example.org/#/builders/1/builds/2",
        "https://example.org/#v=onepage&q=fix",
        "Fix https://example.org/#v=1&end",
    ] {
        assert_eq!(Link::split_url(text), None, "{text}");
    }
}
