//! Loading from a URL: the field, the request to approve a host, and what a host refused.

use model::{
    counted,
    remote::{Command, typed_urls},
    visible,
};
use protocol::{DiffsToFetch, Refused, Row};
use yew::prelude::*;

use super::{
    Act, ActProps, button, copy_command, icon_button, on, on_single_click, use_focused, use_form,
};
use crate::{
    browser::history::{follow_link, resolve},
    state::{Access, Action, LinkAction, Remote, State, UrlAction},
};

#[function_component]
pub fn UrlForm(ActProps { act }: &ActProps) -> Html {
    let (field, onsubmit, is_wrong) = use_form(act, |typed| {
        follow_link(typed).or_else(|| Some(UrlAction::Add(read_urls(typed)?).into()))
    });
    html! {
        <form class="url-form" {onsubmit}>
            <div class="field">
                <input ref={field} type="text" inputmode="url" autocapitalize="off" spellcheck="false" aria-label="URL" placeholder="Build or pull request URL" />
                <button class="button">{ "Open" }</button>
            </div>
            <p class="complaint" aria-live="polite">{ is_wrong.then_some("Give a URL, as in https://github.com/OWNER/REPO/pull/123.") }</p>
        </form>
    }
}

/// What is typed here is meant as a URL, so a bare host will do.
fn read_urls(typed: &str) -> Option<Vec<Remote>> {
    let urls = typed_urls(typed).or_else(|| typed_urls(&format!("{typed}/")))?;
    let is_valid = |remote: &Remote| remote.access != Access::NotHttp;
    urls.into_iter()
        .map(|url| Some(resolve(&url)).filter(is_valid))
        .collect()
}

/// One request for each host, first for the open link's and then for the user's own URLs.
pub fn approvals(state: &State, act: &Act) -> Html {
    let approval = |text: &str, urls: &[&str], approve: Html, decline: Action| {
        html! {
            <div class="notice request">
                <p>{ format!("{text} No cookies or login will be sent.") }<code>{ urls.join("\n") }</code></p>
                { approve }
                { button("button", "Not now", act, decline) }
            </div>
        }
    };
    let of_link = by_host(state.opening.unapproved()).map(|(host, urls)| {
        let text = format!(
            "This link asks for {} from another site.",
            counted(urls.len(), "file")
        );
        let approve = LinkAction::ApproveHost(host.into());
        let approve = button("button primary", format!("Load from {host}"), act, approve);
        approval(&text, &urls, approve, LinkAction::GoWithout.into())
    });
    let own = by_host(state.urls.unapproved()).map(|(host, urls)| {
        let text = "Your browser will ask another site for this.";
        let onclick = on(act, UrlAction::Approve(host.into()));
        let approve = html! { <FocusedButton label={format!("Load from {host}")} {onclick} /> };
        approval(text, &urls, approve, UrlAction::Decline(host.into()).into())
    });
    of_link.chain(own).collect()
}

/// Each host with its URLs, in the order in which the hosts first appear.
fn by_host(remotes: &[Remote]) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let mut hosts = Vec::new();
    for host in remotes.iter().filter_map(Remote::host) {
        if !hosts.contains(&host) {
            hosts.push(host);
        }
    }
    hosts.into_iter().map(|host| {
        let on_host = remotes.iter().filter(|remote| remote.host() == Some(host));
        let mut urls: Vec<_> = on_host.map(|remote| remote.url.as_str()).collect();
        // A build's URL comes twice, for its changes and for its log.
        urls.dedup();
        (host, urls)
    })
}

#[derive(PartialEq, Properties)]
struct FocusedButtonProps {
    label: AttrValue,
    onclick: Callback<MouseEvent>,
}

/// It takes the focus when it appears, so that Enter approves what the user has just pasted.
#[function_component]
fn FocusedButton(props: &FocusedButtonProps) -> Html {
    let node = use_focused();
    html! { <button ref={node} type="button" class="button primary" onclick={props.onclick.clone()}>{ props.label.clone() }</button> }
}

pub fn refusals(state: &State, act: &Act) -> Html {
    let refused = state.urls.refused().iter().enumerate();
    refused
        .map(|(position, refused)| refusal(position, refused, act))
        .collect()
}

fn refusal(position: usize, Refused { refusal, retry }: &Refused, act: &Act) -> Html {
    let command = |Command { purpose, line }: &Command| {
        html! {
            <li>
                <div><span>{ purpose.clone() }</span><code>{ line.clone() }</code></div>
                { copy_command(format!("Copy the command: {purpose}"), line, act) }
            </li>
        }
    };
    let commands = html! { <ul>{ for refusal.commands.iter().map(command) }</ul> };
    let role = (!refusal.is_expected).then_some("alert");
    html! {
        <div class={classes!("notice", role.and(Some("error")), "refusal")} {role}>
            <p><b><bdi>{ visible(&refusal.about).into_owned() }</bdi></b>{ visible(&refusal.cause).into_owned() }</p>
            { icon_button("icon i-close", "Dismiss", None, act, UrlAction::Dismiss(position)) }
            if let Some(url) = &refusal.download {
                <div class="commands">
                    <p>
                        <a href={url.clone()} target="_blank" rel="noopener noreferrer">{ "Download the logs" }</a>
                        { " where you are logged in, and drop the zip here." }
                    </p>
                </div>
            }
            if refusal.is_expected {
                <details class="commands">
                    <summary>{ "Get them in a terminal, and drop the saved files here" }</summary>
                    { commands }
                </details>
            } else if !refusal.commands.is_empty() {
                <div class="commands">
                    <p>{ "You can get it in a terminal instead, and drop the saved file here:" }</p>
                    { commands }
                </div>
            }
            if retry.is_some() {
                { button("button", "Try again", act, UrlAction::Retry(position)) }
            }
        </div>
    }
}

/// An open row's button. Its label names the host, so a click on it counts as approval.
pub fn diff_button(row: &Row, act: &Act) -> Option<Html> {
    let host = row.body.as_ref()?.diff_host.clone()?;
    let (label, commit) = (format!("Load diff from {host}"), Some(row.address.clone()));
    let onclick = on_single_click(act, UrlAction::FetchDiffs(host, commit));
    Some(html! { <button type="button" class="quiet" {onclick}>{ label }</button> })
}

pub fn suspects_diffs_button(class: &'static str, state: &State, act: &Act) -> Option<Html> {
    let DiffsToFetch { host, count } = state.summary.diffs_to_fetch.clone()?;
    let label = format!("Load {} from {host}", counted(count, "diff"));
    let onclick = on_single_click(act, UrlAction::FetchDiffs(host, None));
    Some(html! {
        <button type="button" {class} title="Fetches the top suspects' diffs, and ranks again" disabled={state.is_loading()} {onclick}>{ label }</button>
    })
}
