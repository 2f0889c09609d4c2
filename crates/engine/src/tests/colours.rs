//! The colours of tags and of guessed components, in the rows and in the overview.

use protocol::Chip;

use super::*;

/// `git log --parents --decorate --name-status`, of commits given newest first: what follows the
/// word `commit`, a subject, and paths with spaces between them. Each digit stands for a hash.
fn log(commits: &[(&str, &str, &str)]) -> String {
    let one = |(day, &(head, subject, paths)): (usize, &(&str, &str, &str))| {
        let whole = |word: &str| {
            if word.len() == 1 {
                format!("a{word:b<39}")
            } else {
                word.into()
            }
        };
        let head = Vec::from_iter(head.split(' ').map(whole)).join(" ");
        let paths = String::from_iter(paths.split_whitespace().map(|it| format!("M\t{it}\n")));
        format!(
            "commit {head}\nAuthor: A <a@example.org>\nDate:   2021-05-{:02}\n\n    {subject}\n\n{paths}\n",
            28 - day
        )
    };
    commits.iter().enumerate().map(one).collect()
}

fn shop() -> Engine {
    let log = log(&[
        ("7 4 6", "Merge pull request #7 from ann/coupons", ""),
        ("6 5", "Test coupons", "tests/cart.py"),
        ("5 4", "Add coupons", "NEWS.md src/shop/cart.py"),
        ("4 3", "docs: explain the till", "docs/till.md"),
        ("3 2", "Explain refunds", "NEWS.md docs/refunds.md"),
        ("2 1", "Round the total", "src/shop/till.py"),
        ("1", "Empty the cart", "src/shop/cart.py"),
    ]);
    engine(&[("log", &log)])
}

fn chips(engine: &mut Engine, view: View) -> Vec<Chip> {
    (rows(engine, view).into_iter().flat_map(|row| row.tags)).collect()
}

#[test]
fn an_untagged_commit_gets_its_component_and_a_pull_request_that_of_its_commits() {
    let chips = chips(&mut shop(), all_open());
    let shown = chips
        .iter()
        .map(|it| (&*it.name, it.guessed_path.as_deref()));
    let cart = ("cart.py", Some("src/shop/cart.py"));
    let mut shown = Vec::from_iter(shown);
    // The order of a topic's own commits is not what is tested here.
    shown[1..3].sort_unstable();
    assert_eq!(
        shown,
        [
            cart,
            cart,
            ("tests/", Some("tests/")),
            ("docs", None),
            ("docs/", Some("docs/")),
            ("till.py", Some("src/shop/till.py")),
            cart
        ]
    );
    let mut colours = Vec::from_iter(chips.iter().map(|it| it.colour.index));
    assert_eq!(colours[3], colours[4]);
    colours.sort_unstable();
    colours.dedup();
    assert_eq!(colours.len(), 4);
}

#[test]
fn a_guess_is_no_tag_and_keeps_its_colour_whatever_the_filter() {
    let mut engine = shop();
    let till = chips(&mut engine, View::default()).remove(3);
    assert_eq!(chips(&mut engine, query("path:=src/shop/till.py")), [till]);
    assert_eq!(summary_of(&mut engine, "is:untagged").matches, 6);
    assert_eq!(subjects(&mut engine, "[docs]"), ["explain the till"]);
    engine.show_view(query("refunds"));
    assert!(exported(&mut engine, Style::Jsonl).contains(r#""tags":[]"#));
}

#[test]
fn the_bars_are_stacked_by_first_tag_or_guess() {
    let overview = summary_of(&mut shop(), "-empty").overview;
    let names = overview.axis.layers.iter().map(|(name, _)| name.as_str());
    assert_eq!(Vec::from_iter(names), ["cart.py"]);
    let counts = overview.bars.iter().map(|bar| bar.layers[0]);
    assert_eq!(Vec::from_iter(counts), [0, 0, 0, 0, 1, 0, 1]);
}

#[test]
fn the_overview_names_large_releases_before_small_ones_and_no_branch() {
    let log = log(&[
        ("5 4 (HEAD -> main, tag: v2.1.0-rc.1)", "Five", ""),
        ("4 3 (tag: plugin@3.0.0)", "Four", ""),
        ("3 2 (tag: v2.0.1)", "Three", ""),
        ("2 1 (tag: v2.0.0)", "Two", ""),
        ("1 (tag: v1.9.0)", "One", ""),
    ]);
    let overview = summary_of(&mut engine(&[("log", &log)]), "").overview;
    let named = (overview.axis.landmarks.iter()).map(|(it, bar)| format!("{} {bar}", it.name));
    assert_eq!(
        Vec::from_iter(named),
        [
            "v2.0.0 1",
            "v1.9.0 0",
            "v2.0.1 2",
            "v2.1.0-rc.1 4",
            "plugin@3.0.0 3"
        ]
    );
}
