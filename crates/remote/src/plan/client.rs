//! Requests to a JSON API, one answer or a list in pages.

use std::collections::HashSet;

use model::remote::{Head, NetworkError, Response, Url};
use serde_json::Value;

use super::Locked;
use crate::Http;

/// Why a call failed. `refusal` puts it into words.
#[derive(Debug, PartialEq)]
pub enum Failure {
    Network(NetworkError),
    /// The status was not a success. `message` is the reason that a JSON body gave.
    Status {
        head: Head,
        message: Option<String>,
    },
    /// The answer was a web page or other text, not what the API sends.
    NotTheApi,
    /// No call was made, since it would have been refused.
    Locked(Box<Locked>),
    Nothing(Nothing),
}

/// Why there is nothing to load, though no call has failed.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Nothing {
    #[error(
        "This page doesn't list commits. Use the URL of a comparison, a pull or merge request, a commit, \
        a branch, a release or a run."
    )]
    PageWithoutCommits,
    #[error("This page has no log. Use the URL of a build, or of a log file.")]
    PageWithoutLog,
    #[error(
        "There are no commits here. Check the branch, the path and any dates or author in the URL."
    )]
    EmptyHistory,
    #[error("There are no commits in this range. In a comparison, the older end comes first.")]
    EmptyRange,
    #[error("This job has no builds yet.")]
    JobWithoutBuilds,
    #[error(
        "This is a folder or a multibranch project, which has no builds of its own. Use the URL of one \
        of its jobs or branches."
    )]
    Folder,
    #[error("No step of this build failed, so it has no log to read.")]
    NoFailedStep,
    #[error(
        "This request has no build. It is still waiting, or was cancelled, or was merged into a later request."
    )]
    RequestWithoutBuild,
    #[error(
        "GitLab tells nothing about a job without a login. The URL of its pipeline needs none."
    )]
    JobNeedsLogin,
}

impl From<NetworkError> for Failure {
    fn from(error: NetworkError) -> Self {
        Self::Network(error)
    }
}

impl Failure {
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Status { head, .. } if head.status == 404)
    }

    /// Whether this is how a server answers when it has no such API at all. Its error page may
    /// lack the CORS header, or be a login page.
    pub fn may_be_the_wrong_url(&self) -> bool {
        match self {
            Self::Status { head, .. } => matches!(head.status, 400 | 401 | 403 | 404),
            Self::Network(error) => *error == NetworkError::Cors,
            Self::NotTheApi => true,
            Self::Locked(_) | Self::Nothing(_) => false,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        *self == Self::Network(NetworkError::Cancelled)
    }
}

/// Fails unless the status is a success.
pub async fn download<H: Http>(http: &H, url: &str) -> Result<Response<H::Body>, Failure> {
    let Response { head, body } = http.get(url).await?;
    if (200..300).contains(&head.status) {
        return Ok(Response { head, body });
    }
    let bytes = http.bytes(&body).await.unwrap_or_default();
    let error: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let message = error["message"].as_str().or(error["error"].as_str());
    Err(Failure::Status {
        message: message.map(String::from),
        head,
    })
}

async fn json_with_head(http: &impl Http, url: &str) -> Result<Response<Value>, Failure> {
    let Response { head, body } = download(http, url).await?;
    let body = serde_json::from_slice(&http.bytes(&body).await?).map_err(|_| Failure::NotTheApi)?;
    Ok(Response { head, body })
}

pub async fn json(http: &impl Http, url: &str) -> Result<Value, Failure> {
    Ok(json_with_head(http, url).await?.body)
}

/// The text at a JSON pointer such as `/base/sha`.
pub fn text(answer: &Value, pointer: &str) -> Result<String, Failure> {
    let text = answer.pointer(pointer).and_then(Value::as_str);
    text.map(String::from).ok_or(Failure::NotTheApi)
}

/// A list that arrives in pages. Each later page's items are appended to the first page's answer.
pub struct Pages {
    pub answer: Value,
    /// The JSON pointer to the list within an answer. It is empty if the answer is the list.
    list: &'static str,
    next: Option<String>,
    /// The server names a next page, but that brings nothing new.
    pub is_stuck: bool,
}

impl Pages {
    pub async fn first(http: &impl Http, url: &str, list: &'static str) -> Result<Self, Failure> {
        let Response { head, body } = json_with_head(http, url).await?;
        if !body.pointer(list).is_some_and(Value::is_array) {
            return Err(Failure::NotTheApi);
        }
        Ok(Self {
            answer: body,
            list,
            next: next_page(url, &head),
            is_stuck: false,
        })
    }

    pub fn items(&self) -> &[Value] {
        let items = self.answer.pointer(self.list).and_then(Value::as_array);
        items.map_or(&[], Vec::as_slice)
    }

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }

    /// After a failure, the pages so far are still there.
    pub async fn read_next(&mut self, http: &impl Http) -> Result<(), Failure> {
        let Some(url) = &self.next else { return Ok(()) };
        let mut page = Self::first(http, url, self.list).await?;
        // An empty page ends the list whatever its headers say, so paging can't go on for ever.
        self.next = page.next.take().filter(|_| !page.items().is_empty());
        if let Some(Value::Array(items)) = self.answer.pointer_mut(self.list)
            && let Some(Value::Array(more)) = page.answer.pointer_mut(self.list)
        {
            let (known, was_empty): (HashSet<_>, _) = (items.iter().collect(), more.is_empty());
            more.retain(|item| !known.contains(item));
            self.is_stuck = more.is_empty() && !was_empty;
            self.next.take_if(|_| self.is_stuck);
            items.append(more);
        }
        Ok(())
    }

    /// Reads pages until there are none left, or the list has at least `most` items.
    pub async fn read_up_to(&mut self, http: &impl Http, most: usize) -> Result<(), Failure> {
        while self.has_more() && self.items().len() < most {
            self.read_next(http).await?;
        }
        Ok(())
    }
}

/// GitHub and GitLab name the next page in the `Link` header. A server behind a proxy may give its
/// internal host there, which the user hasn't approved, so then only the page's number is used.
fn next_page(url: &str, head: &Head) -> Option<String> {
    let url = Url::parse(url)?;
    let linked = head.header("link").and_then(|links| {
        let next = links
            .split('<')
            .find(|link| link.contains("rel=\"next\""))?;
        Url::parse(next.split_once('>')?.0)
    });
    let number = match linked {
        Some(linked) if linked.origin() == url.origin() => return Some(linked.to_string()),
        Some(linked) => linked.parameter("page")?,
        None => head
            .header("x-next-page")
            .filter(|page| !page.is_empty())?
            .into(),
    };
    Some(url.with_parameter("page", &number).to_string())
}
