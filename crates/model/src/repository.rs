//! Where a repository is on the web.

/// The URL of the web pages of a git remote. An SSH remote has a known one only on the public forges.
pub fn repository_url(remote: &str) -> Option<String> {
    let remote = remote.trim().split(['?', '#']).next()?;
    if remote.contains(|letter: char| letter.is_whitespace() || "$<>\"\\".contains(letter)) {
        return None;
    }
    let (scheme, host, path) = match remote.split_once("://") {
        Some((scheme, rest)) => rest
            .split_once('/')
            .map(|(host, path)| (scheme, host, path))?,
        None => remote
            .split_once(':')
            .map(|(host, path)| ("ssh", host, path))?,
    };
    let host = host.rsplit('@').next()?;
    let (scheme, host) = match (scheme, host.split(':').next()?) {
        (_, "") => return None,
        ("http" | "https", _) => (scheme, host),
        (_, forge @ ("github.com" | "gitlab.com" | "bitbucket.org" | "codeberg.org")) => {
            ("https", forge)
        }
        _ => return None,
    };
    let path = path.trim_matches('/');
    let path = path.strip_suffix(".git").unwrap_or(path);
    // An `@` here is the end of a password that holds a slash.
    (!path.is_empty() && !path.contains('@')).then(|| format!("{scheme}://{host}/{path}"))
}
