//! References, and where they lead.

use crate::message::{
    Target::{self, *},
    Trackers, mentions_llvm_trackers, refers_to,
};

fn found(text: &str) -> Vec<(Target, &str)> {
    Trackers {
        llvm: true,
        ..Trackers::default()
    }
    .references(text)
    .into_iter()
    .map(|reference| (reference.target, &text[reference.range]))
    .collect()
}

fn links(repository: Option<&str>, llvm: bool, text: &str) -> Vec<String> {
    let trackers = Trackers {
        repository,
        llvm,
        ..Trackers::default()
    };
    trackers
        .references(text)
        .iter()
        .filter_map(|reference| trackers.link(text, reference))
        .collect()
}

#[test]
fn each_kind_of_reference_is_found() {
    let tracked = |url: &str| Tracked(url.into());
    assert_eq!(
        found(
            "D101944, PR50298/PR50299 (llvm.org/PR50256), show_bug.cgi?id=52378 r123456: cf96470 (#123) a/b#4 !5 SHOP-25 UTF-8"
        ),
        [
            (tracked("https://reviews.llvm.org/D101944"), "D101944"),
            (tracked("https://llvm.org/PR50298"), "PR50298"),
            (tracked("https://llvm.org/PR50299"), "PR50299"),
            (tracked("https://llvm.org/PR50256"), "llvm.org/PR50256"),
            (tracked("https://llvm.org/PR52378"), "show_bug.cgi?id=52378"),
            (tracked("https://reviews.llvm.org/rL123456"), "r123456"),
            (Hash, "cf96470"),
            (Issue, "#123"),
            (Issue, "a/b#4"),
            (MergeRequest, "!5"),
            (Ticket, "SHOP-25")
        ]
    );
}

#[test]
fn a_users_pattern_links_whole_references_and_comes_before_the_forge() {
    let patterns = [
        "SHOP-{n}=https://example.org/browse/SHOP-{n}",
        "#{n}=https://example.org/ticket/{n}",
    ]
    .map(|pattern| model::LinkPattern::parse(pattern).unwrap());
    let trackers = Trackers {
        repository: Some("https://github.com/a/b"),
        patterns: &patterns,
        ..Trackers::default()
    };
    let text = "[SHOP-25] Fix #7, not WORKSHOP-3, SHOP-4x or docs/SHOP-5.md";
    let links: Vec<_> = trackers
        .references(text)
        .iter()
        .filter_map(|found| trackers.link(text, found))
        .collect();
    assert_eq!(
        links,
        [
            "https://example.org/browse/SHOP-25",
            "https://example.org/ticket/7"
        ]
    );
}

#[test]
fn a_url_ends_before_the_punctuation_around_it() {
    assert_eq!(
        found(
            "(https://a.org/b_(c)), <http://a.org/D12345>. https://a.org/x\u{202e}y https://a.org。"
        ),
        [
            (Url, "https://a.org/b_(c)"),
            (Url, "http://a.org/D12345"),
            (Url, "https://a.org/x"),
            (Url, "https://a.org")
        ]
    );
}

#[test]
fn code_numbers_and_other_schemes_are_not_references() {
    let texts = [
        "javascript:alert(1) file:///etc ftp://a.org",
        "-D12345 D16 r600 0xdeadbeef1 1234567 defaced",
        "test/PR12345.c pr12345.ll",
        "#0 0x1 frame #3 LWG#2583 &#123; #12ab",
        "123e4567-e89b-12d3-a456-426614174000",
        "index 1a2b3c4..5d6e7f8",
        "bugzilla.kernel.org/show_bug.cgi?id=67651",
    ];
    for text in texts {
        assert_eq!(found(text), [], "{text}");
    }
}

#[test]
fn a_reference_matches_in_any_spelling_but_only_as_a_whole_number() {
    let message = "Fix (#77)\n\nhttps://reviews.llvm.org/D101923 show_bug.cgi?id=50256 https://github.com/a/b/pull/123 rL123456 cf9647011c";
    for wanted in [
        "d101923",
        "pr50256",
        "#123",
        "123",
        "#77",
        "r123456",
        "cf96",
        "cf9647011c4f",
    ] {
        assert!(refers_to(message, wanted), "{wanted}");
    }
    for wanted in ["d1019", "d50256", "pr101923", "#12", "23", "#7", "9647", ""] {
        assert!(!refers_to(message, wanted), "{wanted}");
    }
}

#[test]
fn only_its_trackers_show_that_a_message_is_from_llvm() {
    for folded in [
        "see reviews.llvm.org/d1",
        "llvm.org/pr123",
        "x\n\nllvm-svn: 123456",
    ] {
        assert!(mentions_llvm_trackers(folded), "{folded}");
    }
    for folded in [
        "bump llvm",
        "https://llvm.org/docs/",
        "apt.llvm.org/",
        "llvm.org/projects",
    ] {
        assert!(!mentions_llvm_trackers(folded), "{folded}");
    }
}

#[test]
fn llvm_references_are_links_only_for_llvm() {
    let text = "D101944 PR50298 r123456 cf96470 #123";
    assert_eq!(links(None, false, text), [""; 0]);
    assert_eq!(
        links(None, true, text),
        [
            "https://reviews.llvm.org/D101944",
            "https://llvm.org/PR50298",
            "https://reviews.llvm.org/rL123456"
        ]
    );
    assert_eq!(
        links(None, false, "llvm.org/PR50256"),
        ["https://llvm.org/PR50256"]
    );
}

#[test]
fn a_number_that_may_belong_to_another_tracker_is_no_link() {
    let (circt, llvm) = (
        Some("https://github.com/llvm/circt"),
        Some("https://github.com/llvm/llvm-project"),
    );
    assert_eq!(
        links(circt, false, "PR1234 D101944"),
        ["https://reviews.llvm.org/D101944"]
    );
    assert_eq!(
        links(llvm, false, "#16 PR#13759 #98765 (#7)"),
        [
            "https://github.com/llvm/llvm-project/issues/98765",
            "https://github.com/llvm/llvm-project/issues/7"
        ]
    );
    assert_eq!(
        links(circt, false, "a/b#12 a/b@cf96470"),
        ["https://github.com/a/b/issues/12"]
    );
}

#[test]
fn each_known_forge_has_its_own_urls() {
    let on = |repository| links(Some(repository), false, "cf96470 #5");
    assert_eq!(
        on("https://github.com/a/b"),
        [
            "https://github.com/a/b/commit/cf96470",
            "https://github.com/a/b/issues/5"
        ]
    );
    assert_eq!(
        on("https://gitlab.example.org/a/b/c.git"),
        [
            "https://gitlab.example.org/a/b/c/-/commit/cf96470",
            "https://gitlab.example.org/a/b/c/-/issues/5"
        ]
    );
    assert_eq!(
        on("https://bitbucket.org/a/b"),
        ["https://bitbucket.org/a/b/commits/cf96470"]
    );
    assert_eq!(
        on("https://go.googlesource.com/go"),
        ["https://go.googlesource.com/go/+/cf96470"]
    );
    for unusable in [
        "https://example.org/a/b",
        "javascript://github.com/a/b",
        "https://github.com@example.org/a",
        "https://github.com/a/b?\"x",
    ] {
        assert_eq!(on(unusable), [""; 0], "{unusable}");
    }
}

#[test]
fn a_revision_number_is_not_linked_as_a_hash() {
    let github = Trackers {
        repository: Some("https://github.com/a/b"),
        llvm: false,
        ..Trackers::default()
    };
    assert_eq!(github.commit_link("1234"), None);
    assert_eq!(github.commit_link("../../x"), None);
}

#[test]
fn a_host_with_any_name_gets_links_once_its_kind_is_known() {
    let link = |forge| {
        let repository = Some("https://code.example.org/g/p");
        Trackers {
            repository,
            forge,
            ..Trackers::default()
        }
        .commit_link("abc1234")
    };
    assert_eq!(link(None), None);
    assert_eq!(
        link(Some(model::remote::Forge::GitLab)).unwrap(),
        "https://code.example.org/g/p/-/commit/abc1234"
    );
}

#[test]
fn a_pull_requests_number_leads_to_its_hosts_page() {
    for (repository, pull, page) in [
        ("https://github.com/a/b", "#7", "/issues/7"),
        ("https://gitlab.com/a/b", "!7", "/-/merge_requests/7"),
        ("https://bitbucket.org/a/b", "#7", "/pull-requests/7"),
    ] {
        let trackers = Trackers {
            repository: Some(repository),
            ..Trackers::default()
        };
        assert_eq!(
            trackers.pull_link(pull),
            Some(format!("{repository}{page}"))
        );
    }
}
