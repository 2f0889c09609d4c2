//! Reads the few settings that matter here from a repository's `config`. gitoxide's parser doesn't build for a browser.

use std::collections::HashSet;

/// Each key is as `git config --list` prints it, such as `remote.origin.url`.
pub struct Config(Vec<(String, String)>);

impl Config {
    /// A line that can't be read is passed over.
    pub fn parse(text: &str) -> Self {
        let (mut section, mut settings) = (String::new(), Vec::new());
        for line in text.trim_start_matches('\u{feff}').lines() {
            let mut line = line.trim();
            if let Some((heading, rest)) = line.strip_prefix('[').and_then(heading) {
                (section, line) = (heading, rest.trim());
            }
            if line.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
                let (key, written) = line.split_once('=').unwrap_or((line, "true"));
                settings.push((
                    format!("{section}.{}", key.trim().to_lowercase()),
                    value(written),
                ));
            }
        }
        Self(settings)
    }

    /// Of several values, the last counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values(key).last()
    }

    fn values<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .filter(move |it| it.0 == key)
            .map(|it| it.1.as_str())
    }

    /// The name and the value of each setting such as `remote.NAME.url`.
    fn each<'a>(
        &'a self,
        section: &'a str,
        key: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let name = move |whole: &'a str| whole.strip_prefix(section)?.strip_suffix(key);
        self.0
            .iter()
            .filter_map(move |(whole, value)| Some((name(whole)?, value.as_str())))
    }

    /// The web URL of the first remote that has one: the branch's, then `origin`, then the others.
    pub fn repository_url(&self, branch: &str) -> Option<String> {
        let preferred = self.tracked_remote(branch).into_iter().chain(["origin"]);
        let preferred =
            preferred.filter_map(|remote| self.values(&format!("remote.{remote}.url")).next());
        let mut urls = preferred.chain(self.each("remote.", ".url").map(|(_, url)| url));
        urls.find_map(|url| model::repository_url(&self.expanded(url)))
    }

    /// The remote that a branch tracks, directly or through other local branches.
    fn tracked_remote<'a>(&'a self, mut branch: &'a str) -> Option<&'a str> {
        // Branches can track each other in a circle.
        let mut seen = HashSet::new();
        while seen.insert(branch) {
            let setting = |key| self.get(&format!("branch.{branch}.{key}"));
            match setting("remote")? {
                "." => branch = setting("merge")?.strip_prefix("refs/heads/")?,
                remote => return Some(remote),
            }
        }
        None
    }

    /// The URL with its longest `insteadOf` applied.
    fn expanded(&self, url: &str) -> String {
        let fitting = self
            .each("url.", ".insteadof")
            .filter(|(_, short)| url.starts_with(short));
        match fitting.max_by_key(|(_, short)| short.len()) {
            Some((long, short)) => format!("{long}{}", &url[short.len()..]),
            None => url.into(),
        }
    }
}

/// Reads `core]` or `remote "origin"]`, and gives the rest of the line too.
fn heading(line: &str) -> Option<(String, &str)> {
    let (name, rest) = line.split_at(line.find([']', '"'])?);
    let name = name.trim().to_lowercase();
    match rest.strip_prefix('"') {
        Some(rest) => rest
            .split_once("\"]")
            .map(|(inner, rest)| (format!("{name}.{inner}"), rest)),
        None => Some((name, &rest[1..])),
    }
}

/// The value without its quotes, and without a comment after it.
fn value(written: &str) -> String {
    let (mut value, mut is_quoted, mut letters) = (String::new(), false, written.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '"' => is_quoted = !is_quoted,
            '#' | ';' if !is_quoted => break,
            '\\' => value.extend(letters.next()),
            _ => value.push(letter),
        }
    }
    value.trim().into()
}

#[cfg(test)]
mod tests {
    use super::Config;

    fn url(config: &str) -> Option<String> {
        Config::parse(config).repository_url("topic")
    }

    #[test]
    fn the_remote_gives_the_url_without_its_credentials() {
        let config =
            "[remote \"origin\"]\r\n\tURL = \"https://ann:hunter2@example.org/o/r.git\" ; mine\r\n";
        assert_eq!(url(config).unwrap(), "https://example.org/o/r");
        assert_eq!(
            url("[remote \"origin\"]\nurl = ../r\n#url = https://example.org/o/r"),
            None
        );
    }

    #[test]
    fn the_branchs_own_remote_comes_before_origin_and_that_before_the_others() {
        let remotes = "[remote \"a\"] url = git@github.com:a/r\n[remote \"origin\"]\nurl = gh:origin/r\n\
            [remote \"up\"]\nurl = gh:up/r\n[url \"git@github.com:\"]\ninsteadOf = gh:\n";
        assert_eq!(url(remotes).unwrap(), "https://github.com/origin/r");
        let tracking = "[branch \"topic\"]\nremote = .\nmerge = refs/heads/main\n[Branch \"main\"]\nremote = up\n";
        assert_eq!(
            url(&format!("{remotes}{tracking}")).unwrap(),
            "https://github.com/up/r"
        );
    }
}
