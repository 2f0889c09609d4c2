//! The engine behind a command line.

mod arguments;
mod bisect;
mod bundle;
mod git;
mod input;
mod link;
mod manual;
mod open;
mod operand;
mod page_files;
mod prepend;
mod publish;
mod range;
mod run;
mod server;
mod short_names;
mod site;
mod suspects;
mod urls;

use std::{
    env,
    ffi::OsString,
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
};

use clap::Parser;
use engine::Engine;
use model::{Aside, LinkPattern, Style, View, gate, visible};
use protocol::query::{self, QueryError};

use arguments::{Arguments, Command, Selection};
use git::Detail;
use operand::Operand;

const NO_MATCHES: u8 = 1;
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    let as_text =
        |(name, value): (OsString, OsString)| name.into_string().ok().zip(value.into_string().ok());
    gate::mask_values_of(env::vars_os().filter_map(as_text));
    let outcome = match Arguments::parse().command {
        Command::List {
            selection,
            format,
            include,
            prepend: Some(changelog),
        } => prepend::run(selection, format, include, &changelog),
        Command::List {
            selection,
            format,
            include,
            prepend: None,
        } => with_engine(selection, Detail::Paths, |engine, _| {
            list(engine, format, include)
        }),
        Command::Link { selection, base } => with_engine(selection, Detail::Paths, |engine, _| {
            link::print(engine, &base)
        }),
        Command::Open(options) => open::run(options),
        Command::Suspects(options) => suspects::run(options),
        Command::Bisect(options) => bisect::run(options),
        Command::Range { url } => range::print(&url),
        Command::Site(options) => site::run(options),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    ExitCode::from(match outcome {
        Ok(code) => code,
        // Whoever was reading, `head` say, has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => complain_in_lines(&worded(error)),
    })
}

/// An error that is laid out in several lines. Whatever it quotes must be `in_one_line` already.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct InLines(String);

fn worded(error: io::Error) -> String {
    match error.downcast() {
        Ok(InLines(lines)) => lines,
        Err(error) => in_one_line(&error.to_string()),
    }
}

/// As with grep, a file that can't be read makes the exit code 2, but the others are still used.
/// `command` is told whether all of them were read.
fn with_engine(
    mut selection: Selection,
    detail: Detail,
    command: impl FnOnce(&mut Engine, bool) -> io::Result<u8>,
) -> io::Result<u8> {
    let (view, mut operands) = view_and_operands(&mut selection)?;
    if selection.files.is_empty() {
        operands.push(Operand::StandardInput);
    }
    let searches_diffs = query::parse(&view.query).is_ok_and(|query| query.looks_at_diffs());
    let detail = if searches_diffs {
        Detail::Diffs
    } else {
        detail
    };
    let mut engine = Engine::default();
    engine.show_view(view);
    if operand::drop_empty_ranges(&mut operands) {
        return Ok(NO_MATCHES);
    }
    let all_were_read = input::load(&mut engine, &operands, detail, &selection);
    if engine.sources().is_empty() {
        return Ok(TROUBLE);
    }
    if searches_diffs && selection.urls.may_lack_diffs() {
        urls::fetch_diffs(&mut engine);
    }
    if let Ok(Some(caveat)) = engine.check_query() {
        complain(&caveat);
    }
    if engine.is_query_undecided() {
        return Ok(TROUBLE);
    }
    command(&mut engine, all_were_read).map(|code| if all_were_read { code } else { TROUBLE })
}

/// Fetches the URLs. Unless a repository is given, the view has theirs or that of a range.
fn view_and_operands(selection: &mut Selection) -> io::Result<(View, Vec<Operand>)> {
    let mut view = checked_view(selection)?;
    let operands = Operand::all_in(&selection.files, &mut selection.urls);
    if view.repository.is_empty() {
        let has_range = operands.iter().any(Operand::is_range);
        let from_remote = || has_range.then(git::repository_url).flatten();
        let repository = selection.urls.repository().or_else(from_remote);
        view.repository = repository.unwrap_or_default();
    }
    Ok((view, operands))
}

/// The view that the options ask for. A wrong query is an error before any input is read.
fn checked_view(selection: &Selection) -> io::Result<View> {
    let link_patterns: Vec<_> = selection
        .link_patterns
        .iter()
        .flat_map(|given| given.0.clone())
        .collect();
    if link_patterns.len() > LinkPattern::MOST {
        return Err(io::Error::other(format!(
            "Give at most {} link patterns.",
            LinkPattern::MOST
        )));
    }
    let view = View {
        query: selection.query.clone().unwrap_or_default(),
        repository: selection.repository.clone().unwrap_or_default(),
        link_patterns,
        ..View::default()
    };
    let mut engine = Engine::default();
    engine.show_view(view.clone());
    match engine.check_query() {
        Ok(_) => Ok(view),
        Err(error) => Err(io::Error::other(with_carets(&view.query, &error))),
    }
}

fn list(engine: &mut Engine, style: Style, in_notes: Vec<Aside>) -> io::Result<u8> {
    let view = View {
        in_notes,
        ..engine.view().clone()
    };
    engine.show_view(view);
    let stdout = io::stdout().lock();
    let colour =
        stdout.is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut out = BufWriter::new(stdout);
    let matches = engine.export_as_given(style, colour, &mut out)?;
    out.flush()?;
    Ok(if matches == 0 { NO_MATCHES } else { 0 })
}

/// The hint, and the query with a line of carets under its fault.
fn with_carets(query: &str, QueryError { span, hint }: &QueryError) -> InLines {
    let width = |text: &str| in_one_line(text).chars().count();
    let indent = " ".repeat(width(&query[..span.start]));
    let carets = "^".repeat(width(&query[span.clone()]).max(1));
    let (hint, query) = (in_one_line(hint), in_one_line(query));
    InLines(format!("{hint}\n  {query}\n  {indent}{carets}"))
}

/// A file's name can hold a line break, and could otherwise pass for a complaint of its own.
fn in_one_line(text: &str) -> String {
    visible(text).replace('\n', "␊")
}

fn complain(text: &str) -> u8 {
    complain_in_lines(&in_one_line(text))
}

fn complain_in_lines(lines: &str) -> u8 {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "changeline: {}", gate::mask(lines));
    TROUBLE
}
