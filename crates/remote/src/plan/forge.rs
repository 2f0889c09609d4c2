//! The calls to GitHub's and GitLab's REST APIs, which have the same parts under different names.

use model::{
    Problem, Severity,
    command::LOG,
    remote::{Forge, Project, Selection, Target, Url, encode, readings},
    thousands,
};
use serde_json::{Value, json};

use super::{
    Changes, Filter, Nothing,
    client::{self, Failure, Pages, text},
    release,
};
use crate::Http;

/// Without a login GitHub allows 60 calls an hour, and each brings 100 commits. A branch has no
/// natural end, so it gets only five of them.
pub const MOST_OF_A_BRANCH: usize = 500;
const MOST_OF_A_RANGE: usize = 5_000;
const MOST_RELEASES: usize = 500;
const MOST_FILES: usize = 3_000;
/// GitHub lists no more of a pull request's commits than this, in any number of pages.
const PULL_REQUEST_CAP: usize = 250;

/// The call that lists a selection's commits, relative to the project. A release has none, since
/// its range must be looked up first, and a branch's is made by [`Filter`].
pub fn endpoint(forge: Forge, selection: &Selection, page: &Url) -> Option<String> {
    Some(match selection {
        Selection::Comparison { base, head } => {
            comparison_endpoint(forge, base.as_deref().unwrap_or("HEAD"), head, page)
        }
        Selection::Request(number) => request_endpoint(forge, number),
        Selection::Commit(id) => commit_endpoint(forge, id),
        Selection::History(_) | Selection::Release(_) => return None,
    })
}

fn comparison_endpoint(forge: Forge, base: &str, head: &str, page: &Url) -> String {
    let (base, head) = (encode(base), encode(head));
    match forge {
        // Without a paging parameter, GitHub would stop at 250 commits.
        Forge::GitHub => format!("compare/{base}...{head}?per_page=100"),
        // GitLab sends all the commits in one answer.
        Forge::GitLab => {
            // The page has this parameter when the base is in another fork.
            let fork = page.parameter("from_project_id");
            let fork = fork.map(|id| format!("&from_project_id={}", encode(&id)));
            format!(
                "repository/compare?from={base}&to={head}{}",
                fork.unwrap_or_default()
            )
        }
    }
}

fn request_endpoint(forge: Forge, number: &str) -> String {
    match forge {
        Forge::GitHub => format!("pulls/{number}/commits?per_page=100"),
        Forge::GitLab => format!("merge_requests/{number}/commits?per_page=100"),
    }
}

fn commit_endpoint(forge: Forge, id: &str) -> String {
    match forge {
        Forge::GitHub => format!("commits/{}", encode(id)),
        Forge::GitLab => format!("repository/commits/{}", encode(id)),
    }
}

pub async fn changes<H: Http>(
    http: &H,
    target: &Target,
    project: &Project,
    selection: &Selection,
) -> Result<Changes<H::Body>, Failure> {
    in_either_place(project, async |project| {
        Api { http, project }.changes(target, selection).await
    })
    .await
}

/// One commit with its changed files and their patches, as JSON that `import` reads.
pub async fn commit_with_diff(
    http: &impl Http,
    project: &Project,
    id: &str,
) -> Result<String, Failure> {
    let commit = in_either_place(project, async |project| {
        Api { http, project }.commit(id).await
    });
    Ok(commit.await?.to_string())
}

/// Tries again under [`Project::installed_under_a_path`] if the API isn't at the host's root.
pub async fn in_either_place<T>(
    project: &Project,
    call: impl AsyncFn(&Project) -> Result<T, Failure>,
) -> Result<T, Failure> {
    match (call(project).await, project.installed_under_a_path()) {
        (Err(failure), Some(other)) if failure.may_be_the_wrong_url() => match call(&other).await {
            Err(second) if second.may_be_the_wrong_url() => Err(failure),
            result => result,
        },
        (result, _) => result,
    }
}

pub struct Api<'a, H> {
    pub http: &'a H,
    pub project: &'a Project,
}

/// A list of commits, as far as it could be read.
pub struct List {
    pub pages: Pages,
    pub interruption: Option<Failure>,
}

impl<H: Http> Api<'_, H> {
    pub fn url(&self, endpoint: &str) -> String {
        format!("{}/{endpoint}", self.project.api())
    }

    async fn changes(
        &self,
        target: &Target,
        selection: &Selection,
    ) -> Result<Changes<H::Body>, Failure> {
        let mut notes = Vec::new();
        let List {
            mut pages,
            interruption,
        } = match selection {
            Selection::Commit(id) => {
                return Ok(Changes::of_json(target.name(), &self.commit(id).await?));
            }
            Selection::Comparison { base, head } => {
                let base = match base {
                    Some(base) => base.clone(),
                    None => text(
                        &client::json(self.http, &self.project.api()).await?,
                        "/default_branch",
                    )?,
                };
                self.comparison(&base, head, &target.url).await?
            }
            Selection::Request(number) => self.request(number, &target.url).await?,
            Selection::History(place) => {
                if target.url.parameter("search").is_some() {
                    let cause = "The API can't search messages as that page does. Type the words into the filter.";
                    notes.push(Problem::new(Severity::Info, cause));
                }
                self.history(place.as_deref(), &target.url).await?
            }
            Selection::Release(tag) => {
                self.release(tag.as_deref(), &target.url, &mut notes)
                    .await?
            }
        };
        let count = pages.items().len();
        let runs_oldest_first = !pages.answer.is_array()
            || matches!(selection, Selection::Request(_)) && self.project.forge == Forge::GitHub;
        let gap = gap(&pages, interruption.is_some(), runs_oldest_first);
        if matches!(selection, Selection::Request(_))
            && let Value::Array(commits) = &mut pages.answer
        {
            // The importer can't tell a bare list's direction. It can for a comparison, which runs oldest first.
            if self.project.forge == Forge::GitLab {
                commits.reverse();
            }
            pages.answer = json!({ "commits": commits });
        }
        if count == 0 {
            return Err(Failure::Nothing(match selection {
                Selection::History(_) => Nothing::EmptyHistory,
                _ => Nothing::EmptyRange,
            }));
        }
        Ok(Changes {
            notes,
            interruption,
            ..Changes::of_pages(target.name(), &pages.answer, gap)
        })
    }

    /// Only the first page must arrive. A later failure, such as the rate limit, keeps what was read.
    async fn list(&self, url: &str, list: &'static str, most: usize) -> Result<List, Failure> {
        let mut pages = Pages::first(self.http, url, list).await?;
        let total = pages.answer["total_commits"]
            .as_u64()
            .map(|total| total as usize);
        let mut interruption = None;
        while pages.has_more() && pages.items().len() < most && interruption.is_none() {
            self.http.progress(pages.items().len(), total);
            interruption = pages.read_next(self.http).await.err();
        }
        match interruption {
            Some(failure) if failure.is_cancelled() => Err(failure),
            interruption => Ok(List {
                pages,
                interruption,
            }),
        }
    }

    pub async fn comparison(&self, base: &str, head: &str, page: &Url) -> Result<List, Failure> {
        let url = self.url(&comparison_endpoint(self.project.forge, base, head, page));
        self.list(&url, "/commits", MOST_OF_A_RANGE).await
    }

    pub async fn request(&self, number: &str, page: &Url) -> Result<List, Failure> {
        let url = self.url(&request_endpoint(self.project.forge, number));
        let list = self.list(&url, "", MOST_OF_A_RANGE).await?;
        if self.project.forge == Forge::GitLab || list.pages.items().len() < PULL_REQUEST_CAP {
            return Ok(list);
        }
        let whole = async {
            let pull = client::json(self.http, &self.url(&format!("pulls/{number}"))).await?;
            self.comparison(&text(&pull, "/base/sha")?, &text(&pull, "/head/sha")?, page)
                .await
        };
        match whole.await {
            Err(failure) if !failure.is_cancelled() => Ok(List {
                interruption: Some(failure),
                ..list
            }),
            whole => whole,
        }
    }

    async fn history(&self, place: Option<&str>, page: &Url) -> Result<List, Failure> {
        let (forge, filter) = (self.project.forge, Filter::of(page));
        let mut result = Err(Failure::Nothing(Nothing::EmptyHistory));
        for reading in readings(place.unwrap_or_default()) {
            let url = self.url(&filter.endpoint(forge, reading));
            result = self.list(&url, "", MOST_OF_A_BRANCH).await;
            // For an unknown branch GitHub answers 404, and GitLab an empty list.
            match &result {
                Err(failure) if failure.is_not_found() => {}
                Ok(list) if list.pages.items().is_empty() && forge == Forge::GitLab => {}
                _ => break,
            }
        }
        result
    }

    async fn release(
        &self,
        tag: Option<&str>,
        page: &Url,
        notes: &mut Vec<Problem>,
    ) -> Result<List, Failure> {
        let (latest, tags) = match self.project.forge {
            Forge::GitHub => ("releases/latest", "tags"),
            Forge::GitLab => ("releases/permalink/latest", "repository/tags"),
        };
        let tag = match tag {
            Some(tag) => tag.into(),
            None => text(
                &client::json(self.http, &self.url(latest)).await?,
                "/tag_name",
            )?,
        };
        let mut note = |cause: String| notes.push(Problem::new(Severity::Info, cause));
        let mut floating = Vec::new();
        loop {
            // Many projects push tags and publish no releases.
            let previous = match self
                .previous_tag(&tag, &floating, "releases", "tag_name")
                .await?
            {
                None => self.previous_tag(&tag, &floating, tags, "name").await?,
                found => found,
            };
            let Some(previous) = previous else {
                note(format!(
                    "No release before {tag} was found, so this is the history that leads up to it."
                ));
                let url = self.url(&Filter::default().endpoint(self.project.forge, (&tag, "")));
                return self.list(&url, "", MOST_OF_A_BRANCH).await;
            };
            let list = self.comparison(&previous, &tag, page).await?;
            if list.pages.items().is_empty() && release::may_float(&previous, &tag) {
                floating.push(previous);
                continue;
            }
            note(format!(
                "These are the commits since {previous}, the version before {tag}. For another start, use a comparison's URL."
            ));
            return Ok(list);
        }
    }

    /// Reads a list of releases or tags, until it has shown `tag` itself and a version before it.
    async fn previous_tag(
        &self,
        tag: &str,
        left_out: &[String],
        endpoint: &str,
        key: &str,
    ) -> Result<Option<String>, Failure> {
        let mut pages = Pages::first(
            self.http,
            &self.url(&format!("{endpoint}?per_page=100")),
            "",
        )
        .await?;
        loop {
            let tags: Vec<_> = pages
                .items()
                .iter()
                .filter_map(|item| item[key].as_str())
                .filter(|name| !left_out.iter().any(|other| other == name))
                .collect();
            let previous = release::previous(tag, &tags).filter(|_| tags.contains(&tag));
            if previous.is_some() || !pages.has_more() || pages.items().len() >= MOST_RELEASES {
                return Ok(previous.map(String::from));
            }
            pages.read_next(self.http).await?;
        }
    }

    async fn commit(&self, id: &str) -> Result<Value, Failure> {
        let url = self.url(&commit_endpoint(self.project.forge, id));
        let all_files = async |url: &str, list| {
            let mut pages = Pages::first(self.http, url, list).await?;
            pages.read_up_to(self.http, MOST_FILES).await?;
            Ok::<_, Failure>(pages.answer)
        };
        if self.project.forge == Forge::GitHub {
            return all_files(&url, "/files").await;
        }
        let Value::Object(mut commit) = client::json(self.http, &url).await? else {
            return Err(Failure::NotTheApi);
        };
        commit.insert(
            "diffs".into(),
            all_files(&format!("{url}/diff?per_page=100"), "").await?,
        );
        Ok(commit.into())
    }
}

/// Why commits are missing from a list, if any are.
pub fn gap(pages: &Pages, was_interrupted: bool, runs_oldest_first: bool) -> Option<String> {
    let count = pages.items().len();
    let total = pages.answer["total_commits"]
        .as_u64()
        .map(|total| total as usize);
    let cause = match () {
        () if total.is_some_and(|total| total <= count) => return None,
        () if was_interrupted => "A later page couldn't be loaded.".into(),
        () if pages.is_stuck => {
            "The server sent the same page again in place of the next one.".into()
        }
        () if pages.has_more() => {
            format!("No more are loaded at once. For the others, use a comparison's URL, or {LOG}.")
        }
        () if total.is_some() => format!("The server sent no more. For the others, use {LOG}."),
        () => return None,
    };
    let (has, lacks) = if runs_oldest_first {
        ("oldest", "newest")
    } else {
        ("newest", "older")
    };
    let of_total = total.map(|total| format!(" of {}", thousands(total)));
    Some(format!(
        "This list is incomplete: it has only the {has} {}{} commits, and lacks the {lacks} ones. {cause}",
        thousands(count),
        of_total.unwrap_or_default(),
    ))
}
