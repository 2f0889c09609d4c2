//! Has the browser compile the code of a load and a search while the user is still looking for a file.
//!
//! A browser compiles a function of WebAssembly when it is first called, and optimises it once it has run for a
//! while. That takes several times as long as loading 10,000 commits does. So a made-up list is loaded into an
//! engine of its own, of which the page sees nothing.

use std::{fmt::Write, rc::Rc};

use engine::{Engine, Provenance, Step};
use model::View;
use protocol::{Incoming, Showing};
use xxhash_rust::xxh3::xxh3_128;

use super::{Host, Session};

/// With fewer, the browser leaves much of the code unoptimised.
const COMMITS: usize = 12_000;
/// A job waits no longer than it takes to load this many.
const COMMITS_IN_A_PIECE: usize = 500;
const QUERIES: [&str; 6] = ["", "e", "the", "the fix", "[vm] -is:nfc s", "/r[0-9]+/"];

/// `@` stands for the commit's number, and `HASH` for the hash of the one before it.
const MESSAGES: [&str; 10] = [
    "[vm][jit] Add a table of @ entries (#@)\n\nThe lookup was slow.\nThis breaks it up.\n\nDifferential Revision: https://reviews.llvm.org/D@",
    "Revert \"[vm][jit] Add a table of @ entries\"\n\nThis reverts commit HASH.\n\nIt fails on the 32-bit bots.",
    "parser: accept a trailing comma\n\nIt was an error in a list, but not in a call.\n\nSigned-off-by: A",
    "Fix the warning after r@. NFC.\n\nllvm-svn: @",
    "fix(css): keep the order of imports, fixes #@\n\nFollow-up to HASH, which missed the café.",
    "Merge pull request #@ from dev/tables\n\nReapply the change to v1.2 of the tables",
    "Rename the helpers\n\nNo functional change intended.\n\n * one for x86_64\n * one for arm64",
    "[ELF] Handle an empty section\n\nSummary:\nSee https://example.org/project/pull/@ and PR@.",
    "Update the notes for release @",
    "docs: say how to build it (take 2)",
];

impl<H: Host> Session<H> {
    /// It stops as soon as there is a job, which then has the rest compiled as it goes.
    pub(super) async fn warm_up(self: Rc<Self>) {
        rehearse(async || {
            self.host.pause().await;
            self.jobs.borrow().is_empty() && self.library().sources().is_empty()
        })
        .await;
    }
}

/// Gives the engine as it was left, unless `may_go_on` has said no.
async fn rehearse(may_go_on: impl AsyncFn() -> bool) -> Option<Engine> {
    let turn = async || may_go_on().await.then_some(());
    // Telling text with no separators from the other formats takes most of their expressions.
    turn().await?;
    Engine::default().load_whole(
        "",
        format!("Changes\n\n{}", MESSAGES.join("\n\n")).as_bytes(),
    );

    let mut engine = Engine::default();
    let mut load = (engine.library).begin(Incoming::named(""), 0, Provenance::Outside);
    for start in (0..COMMITS).step_by(COMMITS_IN_A_PIECE) {
        turn().await?;
        let mut text = String::new();
        (start..start + COMMITS_IN_A_PIECE).for_each(|at| write_commit(COMMITS - at, &mut text));
        engine.library.feed(&mut load, text.as_bytes()).ok()?;
    }
    engine.library.finish(load, Ok(()));
    turn().await?;
    engine.settle();
    while !engine.library.index(|| false) {
        turn().await?;
    }
    for query in QUERIES {
        turn().await?;
        engine.show(Showing {
            view: View {
                query: query.into(),
                ..View::default()
            },
            screenful: 30,
            ..Showing::default()
        });
        while !matches!(engine.step(|| true), Step::Idle) {}
    }
    Some(engine)
}

fn write_commit(number: usize, out: &mut String) {
    let hash = |number: usize| format!("{:032x}{number:08x}", xxh3_128(&number.to_le_bytes()));
    let message = MESSAGES[number % MESSAGES.len()]
        .replace("HASH", &hash(number - 1))
        .replace('@', &(100_000 + number).to_string())
        .replace('\n', "\n    ");
    let (author, day, hour) = (number % 50, 1 + number / 480, number / 20 % 24);
    _ = write!(
        out,
        "commit {}\nAuthor: Author {author} <a@example.org>\nDate:   Sun Mar {day} {hour:02}:00:00 2026 +0000\n\n    {message}\n\n",
        hash(number)
    );
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn the_made_up_list_loads_whole_and_has_relations_to_find() {
        let mut engine = block_on(rehearse(async || true)).unwrap();
        assert_eq!(engine.row_count(), COMMITS);
        for query in ["is:reverted", "is:merge", "is:nfc", "[vm]"] {
            engine.show_view(View {
                query: query.into(),
                ..View::default()
            });
            assert!(engine.match_count() > 0, "{query}");
        }
    }
}
