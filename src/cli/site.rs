//! `changeline site`: writes the page and some commits to a folder, for any static host.
//!
//! No file is published as it came. The engine reads each, and writes what a link would hold of it.

use std::{
    fs,
    io::{self, BufRead, IsTerminal},
    path::{Path, PathBuf},
};

use engine::{Engine, saved::Purpose};
use import::run::Diagnosis;
use model::Order;
use protocol::{link::MOST_FAILURE_LINES, query};

use super::{
    arguments::Selection,
    bundle::{Bundle, is_own_index},
    checked_view, complain,
    git::Detail,
    page_files::INDEX,
    publish::publish,
    run::{self, RunOptions},
    short_names, urls, with_engine,
};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    run: RunOptions,
    /// Publish the commits' diffs too
    #[arg(long)]
    diffs: bool,
    /// The folder to write. It is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: Options) -> io::Result<u8> {
    let (mut selection, diffs, out) = (options.selection, options.diffs, options.out);
    if fs::read(out.join(INDEX)).is_ok_and(|page| !is_own_index(&page)) {
        return Err(io::Error::other(format!(
            "{} has an {INDEX} that this command didn't write. Choose another folder.",
            out.display()
        )));
    }
    let mut bundle = Bundle::new(checked_view(&selection)?)?;
    if query::parse(&bundle.link.view.query).is_ok_and(|query| query.looks_at_diffs()) && !diffs {
        return Ok(complain(
            "The filter searches diffs, so it would find nothing on the site. To publish them, add --diffs.",
        ));
    }
    let failures = options.run.diagnose(&mut selection)?;
    if selection.files.is_empty() && !is_piped()? {
        return match failures {
            Some(_) => Ok(complain(
                "There are no commits to rank. Name a range or a file.",
            )),
            None => write(&out, bundle),
        };
    }
    let detail = if diffs || failures.is_some() {
        Detail::Diffs
    } else {
        Detail::Paths
    };
    selection.urls.fetch(&selection.files);
    let needs_diffs = detail == Detail::Diffs && selection.urls.may_lack_diffs();
    with_engine(selection, detail, |engine, all_were_read| {
        // A site that lacks one of its files would mislead whoever reads it.
        if !all_were_read {
            return Ok(complain(
                "Nothing was written. Name only the files that are to be published.",
            ));
        }
        bundle.link.view = engine.view().clone();
        let purpose = match diffs {
            true => Purpose::FileWithDiffs,
            false => Purpose::File,
        };
        let is_ranked = failures.is_some();
        if let Some(run) = failures {
            bundle.link.view.failure.of_log = Some(run.fingerprint);
            add_failure(engine, run.diagnosis, &mut bundle);
        }
        if needs_diffs {
            urls::fetch_diffs(engine);
        }
        add_commits(engine, purpose, &mut bundle)?;
        if is_ranked {
            let view = &mut bundle.link.view;
            (view.ranking, view.order) = (engine.ranking_to_send(), Order::Suspects);
        }
        write(&out, bundle)
    })
}

fn is_piped() -> io::Result<bool> {
    Ok(!io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty())
}

fn add_commits(engine: &mut Engine, purpose: Purpose, bundle: &mut Bundle) -> io::Result<()> {
    short_names::apply(engine);
    for source in engine.sources().indices() {
        let copy = engine.write_whole(|engine| engine.export_source(source, purpose));
        bundle.add_copy(copy.map_err(|problem| io::Error::other(problem.cause))?);
    }
    Ok(())
}

fn add_failure(engine: &mut Engine, diagnosis: Diagnosis, bundle: &mut Bundle) {
    let link = &mut bundle.link;
    let ranked = diagnosis.ranked(None).into_iter();
    let lines = ranked.flat_map(|at| &diagnosis.failures[at].failure.excerpt);
    link.failure_lines = lines.take(MOST_FAILURE_LINES).cloned().collect();
    run::rank_by(engine, diagnosis, None);
}

fn write(folder: &Path, bundle: Bundle) -> io::Result<u8> {
    match publish(folder, &bundle.into_files()) {
        Ok(()) => Ok(0),
        Err(error) => Ok(complain(&format!(
            "{}: It can't be written: {error}.",
            folder.display()
        ))),
    }
}
