//! Where a repository is on the web.

const PUBLIC_FORGES: [&str; 4] = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

/// The URL of the web pages of a git remote, if it shows where they are.
pub fn repository_url(remote: &str) -> Option<String> {
    let remote = remote.trim().split(['?', '#']).next()?;
    if remote.contains(|letter: char| letter.is_whitespace() || "$<>\"\\".contains(letter)) {
        return None;
    }
    let (scheme, (authority, path)) = match remote.split_once("://") {
        Some((scheme, rest)) => (scheme, rest.split_once('/')?),
        None => ("ssh", remote.split_once(':')?),
    };
    let (user, address) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (host, port) = address.split_once(':').unwrap_or((address, ""));
    let root = match (scheme, public_forge(host)) {
        _ if host.is_empty() => return None,
        ("http" | "https", _) => format!("{scheme}://{address}"),
        (_, Some(forge)) => format!("https://{forge}"),
        ("ssh" | "git+ssh" | "ssh+git", _) if is_forge(user, host, port, path) => {
            format!("https://{host}")
        }
        _ => return None,
    };
    let path = path.trim_matches('/');
    let path = path.strip_suffix(".git").unwrap_or(path);
    // An `@` here is the end of a password that holds a slash.
    (!path.is_empty() && !path.contains('@')).then(|| format!("{root}/{path}"))
}

/// The forges have second hosts for SSH on port 443, and people with two accounts use aliases such as `github.com-work`.
fn public_forge(host: &str) -> Option<&'static str> {
    let host = host
        .trim_start_matches("altssh.")
        .trim_start_matches("ssh.");
    let host = host.split('-').next()?;
    PUBLIC_FORGES.into_iter().find(|forge| *forge == host)
}

/// Whether an SSH remote has the shape that GitLab, GitHub Enterprise and Gitea give it. Their pages are at the same
/// host and path.
fn is_forge(user: &str, host: &str, port: &str, path: &str) -> bool {
    // Without a domain, it is likely an alias from the user's SSH settings.
    let has_domain = (host.rsplit_once('.'))
        .is_some_and(|(_, last)| last.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    // A forge has one account for everyone. A personal one is a login to a plain server.
    let is_shared_account = ["", "git", "gitlab", "gitea", "forgejo"].contains(&user)
        || host.starts_with("git")
        || host.ends_with(".ghe.com");
    // Bitbucket Data Center, Gerrit and Azure DevOps have their pages at other paths.
    let is_laid_out_otherwise = ["7999", "29418"].contains(&port) || path.starts_with("v3/");
    let has_owner = path.split_once('/').is_some_and(|(owner, _)| {
        let is_folder = ["", "home", "mnt", "opt", "srv", "var"].contains(&owner);
        !is_folder && !owner.starts_with(['~', '.']) && !crate::text::is_number(owner)
    });
    has_domain && is_shared_account && has_owner && !is_laid_out_otherwise
}

#[cfg(test)]
mod tests {
    use super::repository_url;

    #[test]
    fn a_forges_ssh_remote_gives_its_pages_without_the_ssh_port() {
        for (remote, pages) in [
            ("git@code.example:o/r.git", "code.example/o/r"),
            ("code.example:o/r", "code.example/o/r"),
            (
                "ssh://git@code.example:2222/g/s/r.git",
                "code.example/g/s/r",
            ),
            ("git+ssh://git@code.example/o/r/", "code.example/o/r"),
            ("acme@acme.ghe.com:o/r.git", "acme.ghe.com/o/r"),
            ("ssh://git@ssh.github.com:443/o/r.git", "github.com/o/r"),
            ("git@github.com-work:o/r.git", "github.com/o/r"),
        ] {
            assert_eq!(repository_url(remote), Some(format!("https://{pages}")));
        }
    }

    #[test]
    fn a_remote_that_does_not_show_where_its_pages_are_gives_none() {
        for remote in [
            "git@work:o/r.git",
            "ann@box.example:src/r.git",
            "git@box.example:/srv/git/r.git",
            "git@box.example:~/r.git",
            "ssh://git@box.example/srv/git/r.git",
            "ssh://git@code.example:7999/key/r.git",
            "ssh://review.example:29418/tools/r",
            "git@ssh.dev.azure.com:v3/org/project/r",
            "git://box.example/o/r.git",
            "code.example:8443/o/r",
            "C:/src/r",
            ".",
        ] {
            assert_eq!(repository_url(remote), None, "{remote}");
        }
    }
}
