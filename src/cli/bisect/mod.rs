//! `changeline bisect`: tests commits with a command until one is proved to be the first bad one.

mod error;
mod process;
mod range;
mod report;
mod repository;
mod search;
mod tester;
mod work_tree;

use std::{
    ffi::OsString,
    io::{self, Write},
    num::NonZeroUsize,
};

use clap::Args;
use model::Address;

use super::{
    arguments::Selection,
    complain,
    git::Detail,
    run::{self, Diagnosed, RunOptions},
    with_engine,
};
use error::Error;
use process::Signals;
use range::Range;
use repository::Repository;
use search::Search;
use tester::Tester;
use work_tree::WorkTree;

pub const EXAMPLES: &str = "\
Examples:
  changeline bisect v1.0..main -- make check
  changeline bisect good..bad --failure console.log -- cargo test parser
  changeline bisect good..bad --repeat 5 -- sh -c 'make || exit 125; ./flaky-test'

The command exits with 0 on a good commit, 125 on one that can't be tested, and any other code up
to 127 on a bad one. A higher code, or a signal, stops the bisection.

Exit codes: 0 with a proof, and the last line then starts with the culprit's hash; 1 if the builds
prove nothing; 2 on an error; 128 and the signal's number if it is interrupted.";

const NO_PROOF: u8 = 1;
/// A shell reports a program that a signal ended as this plus the signal's number.
const SIGNALLED: u8 = 128;

#[derive(Args)]
pub struct Options {
    /// A commit that passes, and one that fails
    #[arg(value_name = "GOOD..BAD")]
    range: String,
    #[command(flatten)]
    run: RunOptions,
    /// Go by the log's Nth failure alone
    #[arg(long, value_name = "N", requires = "failure")]
    only: Option<NonZeroUsize>,
    /// Run the command N times on each commit, for a flaky test
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    /// The program that tests a commit, and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(options: Options) -> io::Result<u8> {
    let repository = Repository::here()?;
    let range = Range::find(&repository, &options.range)?;
    let work_tree = WorkTree::borrow(&repository, &options.command, &range.good)?;
    let chances = chances(&range, &options)?;
    if !range.descends_from_good {
        complain(
            "The good commit is no ancestor of the bad one, so the search goes back to where they forked.",
        );
    }

    let signals = Signals::catch()?;
    let tester = Tester::new(&work_tree, &range, &options, &signals);
    let mut search = Search::new(&repository, &range, &chances, tester);
    let ending = search.run().and_then(|ending| report::of(&ending, &search));
    let given_back = work_tree.give_back();
    let code = match ending {
        Ok(report) => {
            let written = io::stdout().write_all(report.text.as_bytes());
            // A closed pipe counts as success, which only a proof may give.
            match report.is_proof {
                true => written.map(|()| 0),
                false => Ok(NO_PROOF),
            }
        }
        Err(error @ Error::Interrupted(signal)) => {
            complain(&error.to_string());
            Ok(SIGNALLED + signal)
        }
        Err(error) => Ok(complain(&error.to_string())),
    };
    given_back?;
    code
}

/// Each commit's chance of having caused the log's failure, in the order of the range. It is empty
/// without a log.
fn chances(range: &Range, options: &Options) -> io::Result<Vec<f32>> {
    let mut selection = Selection {
        files: vec![format!("{}..{}", range.good, range.bad).into()],
        query: None,
        repository: None,
        link_patterns: Vec::new(),
        read_as: None,
        copies_of_log: Default::default(),
        urls: Default::default(),
    };
    let Some(Diagnosed { diagnosis, .. }) = options.run.diagnose(&mut selection)? else {
        return Ok(Vec::new());
    };
    let chosen = run::chosen(&diagnosis, options.only)?;
    let mut chances = Vec::new();
    with_engine(selection, Detail::Diffs, |engine, _| {
        run::rank_by(engine, diagnosis, chosen);
        chances = engine.chances(range.ids.iter().cloned().map(Address::Hash));
        Ok(0)
    })?;
    if chances.is_empty() {
        complain("The commits couldn't be ranked, so all count as equally likely.");
    }
    Ok(chances)
}
