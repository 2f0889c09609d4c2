//! Fetches diffs from a code host, for commits that came from a URL without them.

use engine::{Engine, MissingDiff};
use futures::executor::block_on;
use import::read_list;
use model::{
    counted,
    remote::{Resource, Selection, Target, Url},
};
use remote::{Failure, Http};

use super::client::Client;
use crate::{complain, input::report};

/// Each diff costs a request, and without a login GitHub allows 60 an hour.
const SHORT_RANGE: usize = 20;
const SHORT_RANGE_WITH_LOGIN: usize = 50;

/// All those of a short range, and otherwise those of the top suspects. It stops at the first refusal,
/// which would most likely be repeated.
pub fn fetch(engine: &mut Engine) {
    // Asking for chances finishes the ranking.
    engine.chances(std::iter::empty());
    let top = engine.missing_diffs(None);
    let all = engine.all_missing_diffs(SHORT_RANGE_WITH_LOGIN + 1);
    let Some(client) = top.iter().chain(&all).find_map(client_for) else {
        return;
    };
    let is_short = all.len() <= short_range(&client);
    let mut wanted = if is_short { all } else { top };
    wanted.retain(|diff| client.reaches(&diff.project));
    if let Some(first) = wanted.first() {
        let (diffs, host) = (counted(wanted.len(), "diff"), first.host());
        complain(&match is_short {
            true => format!("Fetching {diffs} from {host}."),
            false => format!(
                "Fetching {diffs} from {host}, for the top suspects alone. In a clone that has these commits, all diffs are read."
            ),
        });
    }
    for (done, diff) in wanted.iter().enumerate() {
        if let Err(failure) = add(engine, &client, diff) {
            let left = counted(wanted.len() - done, "diff");
            complain(&format!(
                "{left} couldn't be fetched. {}",
                client.explain(&failure)
            ));
            break;
        }
    }
    engine.settle();
}

fn short_range(client: &Client) -> usize {
    match client.is_logged_in() {
        true => SHORT_RANGE_WITH_LOGIN,
        false => SHORT_RANGE,
    }
}

fn client_for(MissingDiff { project, id }: &MissingDiff) -> Option<Client> {
    Some(Client::new(&Target {
        url: Url::parse(&project.web_url())?,
        kind: Resource::Commits(project.clone(), Selection::Commit(id.clone())),
    }))
}

fn add(engine: &mut Engine, client: &Client, diff: &MissingDiff) -> Result<(), Failure> {
    let json = block_on(remote::commit_with_diff(client, &diff.project, &diff.id))?;
    let mut list = read_list(json.as_bytes()).map_err(|_| Failure::NotTheApi)?;
    let commit = list.commits.pop().ok_or(Failure::NotTheApi)?;
    let about = format!("Diff of {:.10}", diff.id);
    for problem in list.summary.problems {
        report(&problem.about(&about));
    }
    if commit.diff.is_some() && engine.library.add_changes(vec![commit]).is_memory_full {
        complain(&format!("{about}: The memory for diffs is full."));
    }
    Ok(())
}
