//! The call for a branch's commits, narrowed as its web page is.

use jiff::civil::Date;
use model::remote::{Forge, Url, encode};

/// What a page of commits is narrowed by, besides its path.
#[derive(Default)]
pub struct Filter {
    /// This and `until` have a time of day, since git would fill in the present one.
    pub since: Option<String>,
    pub until: Option<String>,
    pub author: Option<String>,
}

impl Filter {
    /// GitHub's `until` takes in the day that it names. GitLab's `committed_before` ends as that day starts.
    pub fn of(page: &Url) -> Self {
        let time = |name, of_day| {
            let written = page.parameter(name)?;
            Some(match Date::strptime("%Y-%m-%d", &written) {
                Ok(day) => format!("{day}T{of_day}Z"),
                Err(_) => written,
            })
        };
        Self {
            since: time("committed_after", "00:00:00").or_else(|| time("since", "00:00:00")),
            until: time("committed_before", "00:00:00").or_else(|| time("until", "23:59:59")),
            author: page.parameter("author"),
        }
    }

    /// Relative to the project. An empty branch is the default one, and an empty path is every file.
    pub fn endpoint(&self, forge: Forge, (branch, path): (&str, &str)) -> String {
        let (list, branch_key) = match forge {
            Forge::GitHub => ("commits", "sha"),
            Forge::GitLab => ("repository/commits", "ref_name"),
        };
        let parameters = [
            (branch_key, Some(branch)),
            ("since", self.since.as_deref()),
            ("until", self.until.as_deref()),
            ("author", self.author.as_deref()),
            ("path", Some(path)),
        ];
        let given = parameters.into_iter().filter_map(|(name, value)| {
            let value = value.filter(|value| !value.is_empty())?;
            Some(format!("&{name}={}", encode(value)))
        });
        format!("{list}?per_page=100{}", given.collect::<String>())
    }
}
