//! `changeline suspects`: ranks the commits against a build's log.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use engine::Engine;
use import::failure::{Failure, Log};
use model::{Fingerprint, Problem};

use super::{
    NO_MATCHES, arguments::Selection, complain, git::Detail, input, operand::Operand, with_engine,
};

pub const EXAMPLES: &str = "\
Examples:
  changeline suspects good..bad --failure console.log
  changeline suspects changes.txt --failure console.log --format markdown
  make 2>&1 | changeline suspects changes.patch --failure -

Exit codes: 0 with a ranking, even if no commit stands out; 1 if no commit matches the
query; 2 on an error.";

const LISTED_FAILURES: usize = 20;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The build's console log or JUnit report, or - for standard input
    #[arg(long, value_name = "LOG")]
    failure: PathBuf,
    /// Rank against the log's Nth failure alone
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    /// List the N likeliest [default: up to 5, or every commit as jsonl]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// How to write them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Jsonl,
}

pub fn run(mut options: Options) -> io::Result<u8> {
    let (failures, _) = read_failures(&options.failure, options.only, &mut options.selection)?;
    with_engine(options.selection, Detail::Diffs, |engine, _| {
        engine.set_failures(Some(failures));
        write(engine, options.format, options.top)?;
        Ok(if engine.match_count() == 0 {
            NO_MATCHES
        } else {
            0
        })
    })
}

/// The failures of the log at `path`, to rank the selection's commits against, and its fingerprint.
/// The selection is told to leave out the log's own text.
pub fn read_failures(
    path: &Path,
    only: Option<NonZeroUsize>,
    selection: &mut Selection,
) -> io::Result<(Vec<Failure>, Fingerprint)> {
    let is_standard_input = |path: &Path| path == Path::new("-");
    let files = &selection.files;
    if is_standard_input(path)
        && (files.is_empty() || files.iter().any(|file| is_standard_input(file)))
    {
        return Err(io::Error::other(
            "The changes and the log can't both come from standard input. Name a file for one.",
        ));
    }
    let file = input::read_log(&Operand::file_or_standard_input(path)).map_err(Problem::from);
    let failures = file.and_then(|file| {
        selection.copies_of_log = file.copies;
        Ok((chosen(file.log, only)?, file.fingerprint))
    });
    failures.map_err(|problem| io::Error::other(problem.about(path.to_string_lossy()).to_string()))
}

/// With several failures and no choice among them, their numbers go to standard error.
fn chosen(mut log: Log, only: Option<NonZeroUsize>) -> Result<Vec<Failure>, Problem> {
    let count = log.failures.len();
    match only.map(NonZeroUsize::get) {
        Some(number) if number > count => Err(Problem::error(format!(
            "It has no failure number {number}. The number of failures found is {count}."
        ))),
        Some(number) => Ok(vec![log.failures.swap_remove(number - 1)]),
        None => {
            if count > 1 {
                complain(&format!(
                    "Ranking against {count} failures together. --only N takes one:"
                ));
                for (number, failure) in (1..=LISTED_FAILURES).zip(&log.failures) {
                    complain(&format!("  {number}. {}", failure.title));
                }
            }
            if log.left_out > 0 {
                complain(&format!(
                    "The log has {} more failures, which are left out.",
                    log.left_out
                ));
            }
            Ok(log.failures)
        }
    }
}

fn write(engine: &mut Engine, format: Format, top: Option<usize>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match format {
        Format::Jsonl => engine.export_ranked(top.unwrap_or(usize::MAX), &mut out)?,
        Format::Text | Format::Markdown => {
            let written = engine.report(top).map(|report| match format {
                Format::Markdown => report.markdown(),
                _ => report.text(),
            });
            out.write_all(written.unwrap_or_default().as_bytes())?
        }
    }
    out.flush()
}
