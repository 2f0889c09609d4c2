use proptest::{prelude::*, sample::Index};
use testing::{any_history, seeded};

use super::*;

#[test]
fn loose_objects_and_packs_with_either_kind_of_delta_read_the_same() {
    let repository = five_commits("");
    assert_as_git(&repository);
    for settings in [
        "repack.useDeltaBaseOffset=true",
        "repack.useDeltaBaseOffset=false",
        "pack.indexVersion=1",
    ] {
        repository.git(&format!("-c {settings} repack -adfq"));
        let pack = repository
            .files()
            .into_iter()
            .find(|(path, _)| path.ends_with(".idx"));
        assert!(
            repository
                .git(&format!("verify-pack -s {}", pack.unwrap().0))
                .contains("chain length")
        );
        assert_as_git(&repository);
    }
}

#[test]
fn a_history_can_be_spread_over_several_packs_and_loose_objects() {
    let mut repository = five_commits("");
    for at in 0..3 {
        repository.git("repack -dq");
        repository.commit("More", &[("long.txt", &lines(at..400))]);
    }
    assert_as_git(&repository);
    assert_as_git(&repository.cloned("--bare"));
}

#[test]
fn a_repository_of_sha_256_is_read() {
    let repository = five_commits("--object-format=sha256");
    assert_as_git(&repository);
    repository.git("-c repack.useDeltaBaseOffset=false gc -q");
    assert_as_git(&repository);
}

#[test]
fn an_object_is_read_across_the_pages_of_a_pack() {
    let mut repository = Repository::empty("");
    let noise =
        |seed: u32| lines((0..60_000).map(|at: u32| (at ^ seed).wrapping_mul(2_654_435_761)));
    repository.commit("Noise", &[("a", &noise(1 << 20)), ("b", &noise(2 << 20))]);
    repository.git("repack -adq");
    assert_as_git(&repository);
}

#[test]
fn tags_are_found_whether_annotated_nested_packed_or_loose() {
    let repository = five_commits("");
    for tag in [
        "v1.9 HEAD~3",
        "-am one v1.10 HEAD~2",
        "-am two v2.0-rc1 v1.10",
        "tool@3 HEAD",
        "v2.0 HEAD",
    ] {
        repository.git(&format!("-c advice.nestedTag=false tag {tag}"));
    }
    assert_as_git(&repository);
    repository.git("pack-refs --all");
    repository.git("tag -f v1.9 HEAD~4");
    assert_as_git(&repository);
    let mut opened = Opened::of(&repository);
    assert_eq!(opened.subjects("v1.9..v2.0-rc1"), ["c2", "c1"]);
    assert_eq!(
        opened.repository.unwrap().tags,
        ["v2.0", "v2.0-rc1", "v1.10", "v1.9", "tool@3"]
    );
}

#[test]
fn branches_and_recent_commits_are_offered_under_names_that_mean_them() {
    let clone = five_commits("").cloned("");
    clone.git("branch v1 HEAD~3");
    clone.git("tag v1 HEAD~1");
    let mut opened = Opened::of(&clone);
    let offered = opened.repository.clone().unwrap();
    assert_eq!(
        (offered.head, offered.branches),
        ("main".into(), vec!["main".into(), "heads/v1".into()])
    );
    assert_eq!(offered.remote_branches, ["origin/main"]);
    assert_eq!(
        offered.recent[1],
        (clone.hashes[3][..12].into(), "c3".into())
    );
    assert_eq!(opened.subjects("heads/v1..v1"), ["c3", "c2"]);
    assert_eq!(
        opened.subjects(&format!(
            "{:.7}..origin/main",
            clone.hashes[3].to_uppercase()
        )),
        ["c4"]
    );

    assert_eq!(opened.subjects("HEAD~3..v1~1"), ["c2"]);

    clone.git("checkout -q --detach HEAD~4");
    assert_eq!(Opened::of(&clone).repository.unwrap().head, "HEAD");
}

#[test]
fn the_mailmap_corrects_authors() {
    let mut repository = five_commits("");
    repository.commit(
        "Map",
        &[(
            ".mailmap",
            b"Writers <writers@example.org> <DOCS@example.org>\n",
        )],
    );
    assert_as_git(&repository);
    assert_eq!(
        Opened::of(&repository).list("main")[3].author.as_deref(),
        Some("Writers")
    );
}

#[test]
fn a_message_is_read_as_git_prints_it_whatever_it_holds() {
    let mut repository = five_commits("");
    let quoting = format!(
        "commit {}\ngap no\nurl https://example.org/a/b\n\ndiff --git a/a b/a\n",
        repository.hashes[0]
    );
    for message in [
        "",
        "\n\n  Indented\r\n\r\n\tBody  \n\n\n\nEnd",
        &quoting,
        "Ünïcode 日本語",
        "Last",
    ] {
        repository.commit(message, &[]);
    }
    repository.git_with_input(
        "-c i18n.commitEncoding=ISO-8859-1 commit -q --allow-empty -F -",
        b"Caf\xe9",
    );
    assert_as_git(&repository);
    assert_eq!(Opened::of(&repository).subjects("main")[0], "Café");
}

#[test]
fn a_commit_with_a_badly_written_header_is_listed_all_the_same() {
    let repository = five_commits("");
    let (tree, parent) = (
        repository.git("rev-parse HEAD^{tree}"),
        &repository.hashes[4],
    );
    let object = format!(
        "tree {tree}parent {parent}\nauthor Old tool <a <b>> 1800000000 +0100\ncommitter <> soon\n\nOdd\n"
    );
    let id = repository.git_with_input("hash-object -w -t commit --literally --stdin", object);
    let commits = Opened::of(&repository).list(id.trim());
    assert_eq!(
        (commits.len(), commits[0].author.as_deref()),
        (6, Some("Old tool"))
    );
    assert_eq!(commits[0].date.unwrap().seconds, 1_800_000_000);
}

#[test]
fn a_date_at_the_very_start_of_1970_is_kept() {
    let repository = five_commits("");
    let tree = repository.git("rev-parse HEAD^{tree}");
    let object = format!(
        "tree {tree}author A <a@example.org> 0 +0000\ncommitter A <a@example.org> 0 +0000\n\nImported\n"
    );
    let id = repository.git_with_input("hash-object -w -t commit --stdin", object);
    assert_eq!(
        Opened::of(&repository).list(id.trim())[0]
            .date
            .unwrap()
            .seconds,
        0
    );
}

#[test]
fn a_replaced_commit_is_shown_as_its_replacement() {
    let repository = five_commits("");
    repository.git("replace --graft HEAD~1 HEAD~4");
    assert_eq!(Opened::of(&repository).subjects("main"), ["c4", "c3", "c0"]);
}

#[test]
fn the_remote_is_each_commits_repository() {
    let repository = five_commits("");
    repository.git("remote add origin https://ci:hunter2@git.example.org/o/r.git");
    let commits = Opened::of(&repository).list("main");
    assert_eq!(
        commits[4].repository.as_deref(),
        Some("https://git.example.org/o/r")
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_range_has_gits_commits_in_gits_order(history in any_history(40), ends in any::<[[Index; 2]; 4]>()) {
        let repository = Repository::of(&history);
        let mut opened = Opened::of(&repository);
        prop_assert_eq!(opened.list("main"), gits_list(&repository, "main"));
        for ends in ends {
            let [from, to] = ends.map(|end| end.get(&repository.hashes));
            // With clocks that are wrong, git itself can list some of what `from` has.
            let hidden = repository.git(&format!("rev-list {from}"));
            let range = format!("{from}..{to}");
            let mut expected = gits_list(&repository, &range);
            expected.retain(|commit| !hidden.contains(commit.id.as_deref().unwrap()));
            prop_assert_eq!(opened.list(&range), expected);
        }
    }
}
