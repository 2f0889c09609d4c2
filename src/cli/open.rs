//! `changeline open`: serves the page with some commits, and opens it in the browser.

use std::{
    io::{self, Write},
    net::TcpListener,
    thread,
};

use super::{
    NO_MATCHES, TROUBLE,
    arguments::Selection,
    bundle::{Bundle, Data},
    complain,
    git::{self, Range},
    operand::{Operand, drop_empty_ranges},
    run::RunOptions,
    server::{self, Server},
    urls::Wanted,
    view_and_operands,
};

const RECENT_COMMITS: usize = 500;

/// A browser keeps marks apart for each port, so every run tries the same one.
const USUAL_PORT: u16 = 24264;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    run: RunOptions,
    /// Only print the URL
    #[arg(long)]
    no_browser: bool,
    /// The port to serve on, or 0 for any [default: 24264, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(mut options: Options) -> io::Result<u8> {
    options.selection.check_for_page()?;
    let (view, mut operands) = view_and_operands(&mut options.selection)?;
    let mut bundle = Bundle::new(view)?;
    if drop_empty_ranges(&mut operands) {
        return Ok(NO_MATCHES);
    }
    options
        .run
        .fetch(&mut options.selection, Wanted::BothIfPossible)?;
    let [run, baseline] = options.run.files(&options.selection)?;
    if run.is_some_and(|run| !bundle.add_run(run, baseline)) {
        return Ok(TROUBLE);
    }
    let mut changes: Vec<_> = operands.iter().filter_map(Data::read).collect();
    if options.selection.files.is_empty() {
        changes.extend(piped_or_recent()?);
        // A pipe most likely comes from a git command in this checkout.
        let repository = options.selection.repository.or_else(git::repository_url);
        bundle.link.view.repository = repository.unwrap_or_default();
    }
    bundle.drop_copies_of_log(&mut changes);
    if changes.is_empty() {
        return Ok(TROUBLE);
    }
    if options.selection.urls.may_lack_diffs() {
        bundle.fetch_diffs(&mut changes, &options.selection.urls);
    }
    bundle.add_changes(changes);

    let link = bundle.link.clone();
    let server = Server::new(listen(options.port)?, bundle.into_files())?;
    let url = link.to_url(&server.url());
    writeln!(io::stdout(), "{url}")?;
    complain("Serving to this machine only. Press Ctrl+C to stop.");
    if !options.no_browser {
        // Some launchers don't return until the browser is closed.
        thread::spawn(move || {
            if ::open::that(url).is_err() {
                complain("No browser could be started. Open the URL above in one.");
            }
        });
    }
    match server.run()? {}
}

fn piped_or_recent() -> io::Result<Option<Data>> {
    if let Some(piped) = Data::piped()? {
        return Ok(Some(piped));
    }
    let recent = Range::recent(RECENT_COMMITS).map_err(|reason| {
        io::Error::other(format!(
            "There is no history to show here: {reason}. Name a file, or pipe in a log."
        ))
    })?;
    complain(&format!(
        "With no range, file or pipe, it shows up to {RECENT_COMMITS} of the newest commits."
    ));
    Ok(Data::read(&Operand::Range(recent)))
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    match port {
        Some(port) => server::listen(port)
            .map_err(|error| io::Error::other(format!("Port {port} can't be used: {error}."))),
        None => server::listen(USUAL_PORT).or_else(|_| {
            complain(&format!(
                "Port {USUAL_PORT} is taken. The browser keeps marks apart for each port, so \
                export a saved file if you want to keep those that you make now."
            ));
            server::listen(0)
        }),
    }
}
