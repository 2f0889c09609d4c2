//! The first screen: where to drop or paste, the recent files, and an example of each job.

use model::command::LOG;
use protocol::Example;
use yew::prelude::*;

use super::{Act, button, copy_command, recent::recent, urls::UrlForm};
use crate::state::{FileAction, State};

/// Each job, what it takes and gives, and the button for its example.
const JOBS: [(&str, &str, &str, Example); 4] = [
    (
        "See what went into a build",
        "A Changes page or a git log becomes a timeline to filter and share.",
        "Try an example",
        Example::Timeline,
    ),
    (
        "Find the commit that broke it",
        "Add the failed build's log, and get the likeliest culprit, with reasons.",
        "Try a red build",
        Example::RedBuild,
    ),
    (
        "Pick what your branch lacks",
        "Compare two branches, and get the commits to pick, with their later fixes.",
        "Try two branches",
        Example::Branches,
    ),
    (
        "Write release notes",
        "Choose two tags of a repository, and get notes that are net of reverts.",
        "Try release notes",
        Example::ReleaseNotes,
    ),
];

/// Each source of changes, and the command that saves them.
fn recipes() -> [(&'static str, String); 4] {
    [
        (
            "git",
            format!("{LOG} --name-status good..bad > changes.txt"),
        ),
        (
            "GitHub",
            "gh api --paginate repos/OWNER/REPO/compare/good...bad > changes.json".into(),
        ),
        (
            "Jenkins",
            "curl -o changes.json \"$BUILD_URL/api/json\"".into(),
        ),
        (
            "Buildbot",
            "curl -o changes.json \"$BUILDBOT/api/v2/builders/$ID/builds/$N/changes\"".into(),
        ),
    ]
}

/// `site/start.js` has a copy of the top, which it shows until the page has started.
pub fn welcome(state: &State, act: &Act) -> Html {
    let job = |(title, about, label, example): (&'static str, &'static str, &'static str, _)| {
        html! {
            <li>
                <h3>{ title }</h3>
                <p>{ about }</p>
                { button("link", label, act, FileAction::TryExample(example)) }
            </li>
        }
    };
    let recipe = |(source, command): (&'static str, String)| {
        html! {
            <li>
                <b>{ source }</b>
                <code>{ command.clone() }</code>
                { copy_command(format!("Copy the {source} command"), &command, act) }
            </li>
        }
    };
    html! {
        <div class="welcome">
            <h2>{ "Read what changed. Find what broke." }</h2>
            <p class="lead">{ "It all happens in your browser, and nothing is uploaded." }</p>
            <div class="drop-target">
                <p><b>{ "Drop or paste here" }</b>{ "a Changes page, a git log, a repository's folder, or a failed build's log" }</p>
                <div>
                    { button("button primary", "Choose files", act, FileAction::Choose) }
                    { button("button", "Choose a repository", act, FileAction::ChooseFolder) }
                </div>
                <UrlForm act={act} />
            </div>
            { recent(state, act) }
            <ul class="jobs">{ for JOBS.map(job) }</ul>
            <details class="fold">
                <summary>{ "Get a file with a command" }</summary>
                <ul class="recipes">{ for recipes().map(recipe) }</ul>
                <p class="aside">{ "Saved Jenkins pages, changelog.xml, patches, GitLab JSON, gzipped files and folders work too." }</p>
            </details>
        </div>
    }
}
