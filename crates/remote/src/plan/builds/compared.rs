//! The commits between two builds, from the comparisons of GitHub and GitLab.

use model::remote::{Forge, Project, Url};
use serde_json::json;

use super::{Failure, Listed, Request, optional, span::Span};
use crate::{
    Http,
    plan::{
        Filter,
        client::{self, text},
        forge::{Api, List, gap},
    },
};

pub async fn commits(http: &impl Http, project: &Project, span: &Span) -> Result<Listed, Failure> {
    let page = Url::parse(&project.web_url()).ok_or(Failure::NotTheApi)?;
    let host = Host {
        api: Api { http, project },
        page,
    };
    if let Some(request) = &span.request {
        return host.of_request(request).await;
    }
    let bad = span.bad().commit.as_deref().ok_or(Failure::NotTheApi)?;
    let Some((good, commit)) = span
        .good()
        .and_then(|good| Some((good, good.commit.as_deref()?)))
    else {
        return host.without_start(bad).await;
    };
    let mut listed = match host.comparison(commit, bad).await {
        Err(failure) if failure.is_not_found() => Listed::default(),
        listed => listed?,
    };
    if listed.answer.is_some() && !host.has_diverged(&listed, commit, bad).await? {
        return Ok(listed);
    }
    let cause = format!(
        "This list may be incomplete: the last good {}, #{}, built {commit:.10}, which isn't in this one's history, as after a force-push.",
        span.noun, good.number
    );
    match listed.answer {
        Some(_) => listed
            .gaps
            .push("These are the commits that it lacked.".into()),
        None => listed = host.without_start(bad).await?,
    }
    listed.gaps.insert(0, cause);
    Ok(Listed {
        is_rewritten: true,
        ..listed
    })
}

struct Host<'a, H> {
    api: Api<'a, H>,
    page: Url,
}

impl<H: Http> Host<'_, H> {
    async fn comparison(&self, base: &str, head: &str) -> Result<Listed, Failure> {
        Ok(listed(self.api.comparison(base, head, &self.page).await?))
    }

    async fn has_diverged(
        &self,
        comparison: &Listed,
        good: &str,
        bad: &str,
    ) -> Result<bool, Failure> {
        if self.api.project.forge == Forge::GitHub {
            return Ok(comparison
                .answer
                .as_ref()
                .is_some_and(|it| it["status"] == "diverged"));
        }
        let url = self.api.url(&format!(
            "repository/merge_base?refs%5B%5D={good}&refs%5B%5D={bad}"
        ));
        let base = optional(client::json(self.api.http, &url).await)?;
        Ok(base.is_some_and(|base| base["id"] != good))
    }

    async fn of_request(&self, request: &Request) -> Result<Listed, Failure> {
        match (&request.number, &request.base) {
            (Some(number), _) if request.is_current => {
                let mut list = self.api.request(number, &self.page).await?;
                if let Some(commits) = list.pages.answer.as_array_mut()
                    && self.api.project.forge == Forge::GitLab
                {
                    commits.reverse();
                }
                Ok(listed(list))
            }
            (_, Some(base)) => self.comparison(&base.commit, &request.head).await,
            (_, None) => {
                let mut listed = self.without_start(&request.head).await?;
                let cause = "This list may be incomplete: the request that was built wasn't found.";
                listed.gaps.insert(0, cause.into());
                Ok(listed)
            }
        }
    }

    /// On a new branch, its own commits are the likely ones. Otherwise there is only the history.
    async fn without_start(&self, bad: &str) -> Result<Listed, Failure> {
        let of_branch = async {
            let default = text(
                &client::json(self.api.http, &self.api.project.api()).await?,
                "/default_branch",
            )?;
            let mut listed = self.comparison(&default, bad).await?;
            listed
                .gaps
                .insert(0, format!("These are the commits that {default} lacks."));
            Ok(listed)
        };
        if let Some(listed) = optional(of_branch.await)?.filter(|it| it.answer.is_some()) {
            return Ok(listed);
        }
        let history = Filter::of(&self.page).endpoint(self.api.project.forge, (bad, ""));
        let url = self.api.url(&history);
        let pages = client::Pages::first(self.api.http, &url, "").await?;
        Ok(Listed {
            gaps: vec![format!("These are the newest commits up to {bad:.10}.")],
            answer: (!pages.items().is_empty()).then_some(pages.answer),
            ..Listed::default()
        })
    }
}

/// The commits must run oldest first.
fn listed(
    List {
        pages,
        interruption,
    }: List,
) -> Listed {
    Listed {
        gaps: Vec::from_iter(gap(&pages, interruption.is_some(), true)),
        // The importer can't tell a bare list's direction.
        answer: (!pages.items().is_empty()).then(|| match pages.answer.is_array() {
            true => json!({ "commits": pages.answer }),
            false => pages.answer,
        }),
        interruption,
        is_rewritten: false,
    }
}
