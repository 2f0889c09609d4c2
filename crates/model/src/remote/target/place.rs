//! A branch followed by a path, as a forge's URL writes it. In `release/1.x/src`, only the server knows where one ends.

use super::forge::{Forge, Project, forge_by_host};
use crate::remote::url::{Url, decode, encode};

/// Each way to divide a place into a branch and a path, the shortest branch first. In the last, the path is empty.
pub fn readings(place: &str) -> Vec<(&str, &str)> {
    // Each reading may cost a request.
    const MOST_SLASHES: usize = 8;
    let slashes = place.match_indices('/').take(MOST_SLASHES);
    let divided = slashes.map(|(at, _)| (&place[..at], &place[at + 1..]));
    divided.chain([(place, "")]).collect()
}

/// A file in a repository on a forge.
pub struct RepositoryFile {
    pub project: Project,
    /// Not percent-encoded. It has at least one slash.
    pub place: String,
}

impl RepositoryFile {
    /// The file that a page shows, or whose raw content is at this URL.
    pub fn at(url: &Url) -> Option<Self> {
        let segments = url.segments();
        let dash = segments.iter().position(|segment| *segment == "-");
        let (project, place) = match (&segments[..], dash.map(|at| segments.split_at(at))) {
            ([_, _, place @ ..], _) if url.host == "raw.githubusercontent.com" => {
                let site = Url::parse("https://github.com")?;
                (Project::new(Forge::GitHub, &site, &segments[..2]), place)
            }
            ([_, _, "blob" | "raw", place @ ..], _)
                if forge_by_host(url) == Some(Forge::GitHub) =>
            {
                (Project::new(Forge::GitHub, url, &segments[..2]), place)
            }
            (_, Some((path @ [_, _, ..], [_, "blob" | "raw", place @ ..]))) => {
                (Project::new(Forge::GitLab, url, path), place)
            }
            _ => return None,
        };
        let place = decode(&place.join("/"));
        place.contains('/').then_some(Self { project, place })
    }

    /// The call for the file's content under one reading, relative to the project.
    pub fn endpoint(&self, (branch, path): (&str, &str)) -> Option<String> {
        let (branch, path) = (encode(branch), encode(path));
        (!path.is_empty()).then(|| match self.project.forge {
            Forge::GitHub => format!("contents/{}?ref={branch}", path.replace("%2F", "/")),
            Forge::GitLab => format!("repository/files/{path}/raw?ref={branch}"),
        })
    }

    /// Every URL at which the API may have the file's content, the likeliest first.
    pub fn api_urls(&self) -> Vec<String> {
        let in_project = |project: Project| {
            let readings = readings(&self.place).into_iter();
            let endpoints = readings.filter_map(|reading| self.endpoint(reading));
            endpoints.map(move |endpoint| format!("{}/{endpoint}", project.api()))
        };
        let projects = [
            Some(self.project.clone()),
            self.project.installed_under_a_path(),
        ];
        projects
            .into_iter()
            .flatten()
            .flat_map(in_project)
            .collect()
    }
}
