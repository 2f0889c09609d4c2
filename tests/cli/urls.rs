//! URLs as arguments, fetched by the real `gh`, `glab` and `curl` from a stand-in.

pub mod github;
mod logins;
pub mod project;
mod runs;

use std::process::Command;

use crate::{interface::outcome, stand_in::StandIn};

pub fn changeline(server: &StandIn, arguments: &[&str]) -> Command {
    let mut command = server.command(env!("CARGO_BIN_EXE_changeline"));
    command.env("CHANGELINE_PAGE", testing::fixture("page"));
    command.args(arguments);
    command
}

/// The exit code, standard output and standard error.
fn run(server: &StandIn, arguments: &[&str]) -> (i32, String, String) {
    outcome(changeline(server, arguments), "")
}
