//! Downloads a file whose page doesn't show exactly where it is.

use model::remote::{Forge, RepositoryFile, Url};

use super::client::{Failure, download};
use crate::Http;

/// The URLs to try for the file that `page` shows, which is most likely at `url`. GitHub's server for raw content
/// finds the end of a branch's name by itself, but GitLab's API must be told.
pub fn places(page: &Url, url: &str) -> Vec<String> {
    RepositoryFile::at(page)
        .filter(|file| file.project.forge == Forge::GitLab)
        .map(|file| file.api_urls())
        .filter(|urls| urls[0] == url)
        .unwrap_or_else(|| vec![url.into()])
}

/// The first of these URLs that is there. If none is, the failure is that of the first, which is the likeliest.
pub async fn first_found<H: Http>(http: &H, urls: &[String]) -> Result<H::Body, Failure> {
    let mut first_failure = None;
    for url in urls {
        match download(http, url).await {
            // GitLab's API sends every file as plain text, so a page is from whatever else is on its host.
            Ok(file) if urls.len() > 1 && file.head.is_html() => {
                first_failure.get_or_insert(Failure::NotTheApi);
            }
            Ok(file) => return Ok(file.body),
            Err(failure) if failure.may_be_the_wrong_url() => {
                first_failure.get_or_insert(failure);
            }
            Err(failure) => return Err(failure),
        }
    }
    Err(first_failure.unwrap_or(Failure::NotTheApi))
}
