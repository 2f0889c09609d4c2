//! `changeline suspects`: ranks the commits against a build's log.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
};

use clap::{Args, ValueEnum};
use engine::Engine;
use import::run::Diagnosis;

use super::{
    NO_MATCHES,
    arguments::Selection,
    complain,
    git::Detail,
    run::{self, Diagnosed, RunOptions},
    with_engine,
};

pub const EXAMPLES: &str = "\
Examples:
  changeline suspects good..bad --failure console.log
  changeline suspects changes.txt --failure console.log --format markdown
  changeline suspects good..bad --failure red.zip --baseline green.zip
  make 2>&1 | changeline suspects changes.patch --failure -

Exit codes: 0 with a ranking, even if no commit stands out; 1 if no commit matches the
query; 2 on an error.";

const LISTED_FAILURES: usize = 20;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    run: RunOptions,
    /// Rank against the Nth failure alone, even if it is flaky or was already failing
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
    let Some(Diagnosed { diagnosis, .. }) = options.run.diagnose(&mut options.selection)? else {
        return Ok(complain("Give the red build's log with --failure."));
    };
    let chosen = run::chosen(&diagnosis, options.only)?;
    if chosen.is_none() {
        list_failures(&diagnosis);
    }
    with_engine(options.selection, Detail::Diffs, |engine, _| {
        run::rank_by(engine, diagnosis, chosen);
        write(engine, options.format, options.top)?;
        Ok(if engine.match_count() == 0 {
            NO_MATCHES
        } else {
            0
        })
    })
}

/// With several failures, their numbers go to standard error.
fn list_failures(diagnosis: &Diagnosis) {
    let count = diagnosis.shown().count();
    if count > 1 {
        complain(&format!("There are {count} failures. --only N takes one:"));
        for (index, found) in diagnosis.shown().take(LISTED_FAILURES) {
            let facts = [
                found.standing.label(),
                found.whereabouts.as_deref().unwrap_or_default(),
            ];
            let facts: Vec<_> = facts.into_iter().filter(|it| !it.is_empty()).collect();
            let facts = (!facts.is_empty()).then(|| format!(" ({})", facts.join(", ")));
            complain(&format!(
                "  {}. {}{}",
                index + 1,
                found.failure.title,
                facts.unwrap_or_default()
            ));
        }
    }
    if diagnosis.left_out > 0 {
        complain(&format!(
            "The log has {} more failures, which are left out.",
            diagnosis.left_out
        ));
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
