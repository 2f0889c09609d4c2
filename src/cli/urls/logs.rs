//! The logs that come with a build's URL, and those of its baseline.

use std::{io, path::Path, rc::Rc};

use futures::executor::block_on;
use remote::{Failure, LogFiles, LogLocation, Logs, Nothing};

use super::{Fetched, Page, Refused, client::Client, download::Download, target_of};
use crate::{complain, input::report, operand::Operand};

/// The logs of the builds that URLs name.
#[derive(Default)]
pub struct BuildLogs {
    pub name: String,
    pub run: Vec<Operand>,
    pub baseline: Vec<Operand>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// It is an error if a build's own logs can't be had.
    Both,
    BothIfPossible,
    Baseline,
}

pub fn of_builds(
    builds: Vec<(LogLocation<Download>, &Page)>,
    wanted: Wanted,
) -> io::Result<BuildLogs> {
    let (mut all, has_several) = (BuildLogs::default(), builds.len() > 1);
    for (location, Page { client, name, .. }) in builds {
        let logs = match wanted {
            Wanted::Baseline => fetch_baseline(client, location, name),
            _ => fetch_logs(client, location, name),
        };
        match logs.map_err(io::Error::from) {
            Ok(logs) => {
                let folder = has_several.then_some(&**name);
                all.run.extend(operands(logs.run, folder));
                all.baseline.extend(operands(logs.baseline, folder));
                all.name.clone_from(name);
            }
            Err(error) if wanted == Wanted::Both => return Err(error),
            Err(error) => _ = complain(&error.to_string()),
        }
    }
    Ok(all)
}

/// For a URL that is given as a log. A build's page stands for the build's logs.
pub fn logs_at(argument: &Path) -> Result<Vec<Operand>, Refused> {
    let target = target_of(argument)?;
    let (client, name) = (Client::new(&target), target.name());
    let refused = |failure: Failure| Refused {
        about: target.url.to_string(),
        cause: client.explain(&failure),
    };
    let logs = fetch_logs(&client, LogLocation::of(&target).map_err(refused)?, &name)?;
    match operands(logs.run, None).collect::<Vec<_>>() {
        logs if logs.is_empty() => Err(refused(Failure::Nothing(Nothing::NoFailedStep))),
        logs => Ok(logs),
    }
}

/// Reports the notes, and says so if something stands in for the real logs.
fn fetch_logs(
    client: &Client,
    location: LogLocation<Download>,
    name: &str,
) -> Result<Logs<Download>, Refused> {
    let refused = |failure: &Failure| Refused {
        about: format!("Logs of {name}"),
        cause: client.explain(failure),
    };
    let mut logs = block_on(remote::logs(client, location)).map_err(|it| refused(&it))?;
    logs.notes.drain(..).for_each(|it| report(&it.about(name)));
    match logs.withheld.as_ref().map(refused) {
        Some(refused) if logs.run.is_empty() => return Err(refused),
        Some(refused) => _ = complain(&io::Error::from(refused).to_string()),
        None => {}
    }
    Ok(logs)
}

fn fetch_baseline(
    client: &Client,
    location: LogLocation<Download>,
    name: &str,
) -> Result<Logs<Download>, Refused> {
    let baseline = block_on(remote::baseline(client, location)).map_err(|failure| Refused {
        about: format!("Baseline of {name}"),
        cause: client.explain(&failure),
    })?;
    Ok(Logs {
        baseline,
        ..Logs::default()
    })
}

fn operands(logs: LogFiles<Download>, folder: Option<&str>) -> impl Iterator<Item = Operand> {
    logs.into_iter().map(move |(path, content)| {
        Operand::Fetched(Fetched {
            name: folder.map_or_else(|| path.clone(), |folder| format!("{folder}/{path}")),
            content: Rc::new(content),
        })
    })
}
