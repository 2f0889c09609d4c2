//! `changeline suspects`: ranks the commits against a build's log.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
};

use clap::{Args, ValueEnum};
use engine::{Engine, markdown_text};
use import::run::{Diagnosis, RunFailure};
use model::gate;

use super::{
    NO_MATCHES,
    arguments::Selection,
    checked_view, complain,
    git::Detail,
    in_one_line,
    operand::Operand,
    run::{self, Diagnosed, RunOptions},
    urls::{self, Wanted},
    with_engine,
};

pub const EXAMPLES: &str = "\
Examples:
  changeline suspects https://github.com/OWNER/REPO/actions/runs/812
  changeline suspects good..bad --failure console.log
  changeline suspects changes.txt --failure console.log --format markdown
  changeline suspects good..bad --failure red.zip --baseline green.zip
  make 2>&1 | changeline suspects changes.patch --failure -

Exit codes: 0 with a ranking, even if no commit stands out; 1 if no commit matches the
query, or a build has nothing to rank; 2 on an error.";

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
    let selection = &mut options.selection;
    checked_view(selection)?;
    options.run.fetch(selection, Wanted::Both)?;
    selection.urls.check()?;
    let Some(Diagnosed { diagnosis, .. }) = options.run.diagnose(selection)? else {
        return match selection.urls.nothing_failed() {
            Some(answer) => write_plainly(&answer, None, options.format),
            None => Ok(complain("Give the red build's log with --failure.")),
        };
    };
    if let [only] = &selection.files[..]
        && let Some(Operand::NoCommits { reason, .. }) = selection.urls.operand(only)
    {
        return write_plainly(&reason, Some(&diagnosis), options.format);
    }
    let (may_lack_diffs, remarks) = (selection.urls.may_lack_diffs(), selection.urls.remarks());
    let chosen = run::chosen(&diagnosis, options.only)?;
    if chosen.is_none() {
        list_failures(&diagnosis);
    }
    with_engine(options.selection, Detail::Diffs, |engine, _| {
        run::rank_by(engine, diagnosis, chosen);
        if may_lack_diffs {
            urls::fetch_diffs(engine);
        }
        write(engine, options.format, options.top)?;
        if matches!(options.format, Format::Markdown) && !remarks.is_empty() {
            writeln!(
                io::stdout(),
                "\n<sub>{}</sub>",
                markdown_text(&gate::mask(&remarks))
            )?;
        }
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
            complain(&format!("  {}. {}", index + 1, with_facts(found)));
        }
    }
    if diagnosis.left_out > 0 {
        complain(&format!(
            "The log has {} more failures, which are left out.",
            diagnosis.left_out
        ));
    }
}

fn with_facts(found: &RunFailure) -> String {
    let facts = [
        found.standing.label(),
        found.whereabouts.as_deref().unwrap_or_default(),
    ];
    let facts: Vec<_> = facts.into_iter().filter(|it| !it.is_empty()).collect();
    let facts = (!facts.is_empty()).then(|| format!(" ({})", facts.join(", ")));
    format!("{}{}", found.failure.title, facts.unwrap_or_default())
}

/// For a build with no commit to rank: why not, and what failed.
fn write_plainly(answer: &str, diagnosis: Option<&Diagnosis>, format: Format) -> io::Result<u8> {
    let escaped = match format {
        Format::Jsonl => {
            complain(answer);
            return Ok(NO_MATCHES);
        }
        Format::Text => in_one_line,
        Format::Markdown => markdown_text,
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{}", escaped(&gate::mask(answer)))?;
    let failures = diagnosis.into_iter().flat_map(Diagnosis::shown);
    for (number, (_, found)) in failures.take(LISTED_FAILURES).enumerate() {
        let gap = if number == 0 { "\n" } else { "" };
        writeln!(out, "{gap}- {}", escaped(&gate::mask(&with_facts(found))))?;
    }
    Ok(NO_MATCHES)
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
