//! Finds out whether `gh` or `glab` is logged in to a host, and starts it so that it sends only that host's token.
//!
//! Both programs send a token from the environment to whichever host they are pointed at. A URL can come from
//! anyone, so they see those variables only for the host that the user has named as theirs.

use std::{
    env,
    net::IpAddr,
    process::{Command, Stdio},
};

use model::remote::{Forge, Project, Url};

/// These would add colours or a trace to the output, or name another host.
const IGNORED_SETTINGS: [&str; 8] = [
    "CLICOLOR_FORCE",
    "DEBUG",
    "GH_DEBUG",
    "GH_FORCE_TTY",
    "GITLAB_REPO",
    "GLAB_DEBUG",
    "GLAB_DEBUG_HTTP",
    "GL_REPO",
];

/// Recent versions of `gh` refuse a coloured log without this option, and earlier ones don't know it.
const ALLOW_COLOURS: &str = "--allow-escape-sequences";

pub struct Login {
    forge: Forge,
    host: String,
    owns_variables: bool,
    options: &'static [&'static str],
}

impl Login {
    /// Sends no request.
    pub fn find(project: &Project) -> Option<Self> {
        let mut login = Self {
            forge: project.forge,
            host: project.host().into(),
            owns_variables: false,
            options: &[],
        };
        let is_encrypted = project.api().starts_with("https://") || is_loopback(&login.host);
        let is_logged_in = match project.forge {
            Forge::GitHub => is_encrypted && login.prepare_gh(),
            Forge::GitLab => login.prepare_glab(is_encrypted),
        };
        is_logged_in.then_some(login)
    }

    fn prepare_gh(&mut self) -> bool {
        let named = env::var("GH_HOST").unwrap_or_default();
        self.owns_variables = self.host == "github.com" || named.eq_ignore_ascii_case(&self.host);
        let mut token = self.command();
        token.args(["auth", "token", &format!("--hostname={}", self.host)]);
        let status = token.stdout(Stdio::null()).stderr(Stdio::null()).status();
        if !status.is_ok_and(|status| status.success()) {
            return false;
        }
        if printed(self.command().args(["api", "--help"])).contains(ALLOW_COLOURS) {
            self.options = &[ALLOW_COLOURS];
        }
        true
    }

    fn prepare_glab(&mut self, is_encrypted: bool) -> bool {
        // It is a host or a URL, from the environment or from the settings.
        let named = printed(program(Forge::GitLab).args(["config", "get", "host"]));
        let named_host = Url::parse(&named).map_or(named.to_lowercase(), |url| url.host);
        self.owns_variables = match named_host.split('/').next().unwrap_or_default() {
            "" => self.host == "gitlab.com",
            host => self.host == host,
        };
        let setting = |key: &str, host: &str| {
            let host = format!("--host={host}");
            printed(self.command().args(["config", "get", key, &host]))
        };
        let token = setting("token", &self.host);
        // The settings can also hold a token that is filed under no host.
        let is_own = !token.is_empty() && (self.owns_variables || token != setting("token", ""));
        is_own
            && (is_encrypted
                || self.owns_variables && named.starts_with("http://")
                || setting("api_protocol", &self.host) == "http")
    }

    /// It prints the answer's status and headers, a blank line, and its body.
    pub fn request(&self, url: &Url) -> Command {
        let (origin, url) = (url.origin(), url.to_string());
        // The programs would take `:id` or `{branch}` for a blank to fill in from the current clone.
        let rest = url[origin.len()..].replace(':', "%3A").replace('{', "%7B");
        let mut command = self.command();
        command.args(["api", "--include"]).args(self.options);
        command.arg("--").arg(origin + &rest);
        command
    }

    fn command(&self) -> Command {
        let mut command = program(self.forge);
        let (host_variable, token_variables) = variables(self.forge);
        command.env(host_variable, &self.host);
        if !self.owns_variables {
            for name in token_variables {
                command.env_remove(name);
            }
        }
        if self.forge == Forge::GitLab {
            // glab repeats its usual header after a redirect to another host. This has it use
            // `Authorization`, which it doesn't repeat, and in which GitLab takes any kind of token.
            command.env("GLAB_IS_OAUTH2", "true");
        }
        command
    }
}

/// The variable that names the user's host, and those that may hold its token.
fn variables(forge: Forge) -> (&'static str, &'static [&'static str]) {
    match forge {
        Forge::GitHub => (
            "GH_HOST",
            &[
                "GH_TOKEN",
                "GITHUB_TOKEN",
                "GH_ENTERPRISE_TOKEN",
                "GITHUB_ENTERPRISE_TOKEN",
            ],
        ),
        Forge::GitLab => (
            "GITLAB_HOST",
            &["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN"],
        ),
    }
}

fn name(forge: Forge) -> &'static str {
    match forge {
        Forge::GitHub => "gh",
        Forge::GitLab => "glab",
    }
}

/// A sentence on how to get a login that will be used for this project.
pub fn how_to_log_in(project: &Project) -> String {
    let (program, host) = (name(project.forge), project.host());
    let (host_variable, _) = variables(project.forge);
    match project.forge {
        _ if project.is_on_public_host() => format!("To log in, run “{program} auth login”."),
        Forge::GitHub if project.root.starts_with("http://") && !is_loopback(host) => {
            "The login of gh is used only over https.".into()
        }
        forge => format!(
            "To log in, run “{program} auth login --hostname {host}”. A token in the environment is used only with {host_variable}={}.",
            match forge {
                Forge::GitHub => host,
                Forge::GitLab => &project.root,
            }
        ),
    }
}

fn program(forge: Forge) -> Command {
    let mut command = Command::new(name(forge));
    for setting in IGNORED_SETTINGS {
        command.env_remove(setting);
    }
    command
        .env("NO_COLOR", "1")
        .env("GH_NO_UPDATE_NOTIFIER", "1")
        .env("GLAB_CHECK_UPDATE", "false")
        // Inside a clone, glab may choose its token by the clone's remotes.
        .env("GIT_DIR", "/dev/null")
        .stdin(Stdio::null());
    command
}

/// Empty if the program fails or isn't installed.
fn printed(command: &mut Command) -> String {
    let output = command.output().ok();
    let output = output.filter(|output| output.status.success());
    output.map_or_else(String::new, |output| {
        String::from_utf8_lossy(&output.stdout).trim().into()
    })
}

fn is_loopback(host: &str) -> bool {
    let name = match host.strip_prefix('[') {
        Some(rest) => rest.split(']').next(),
        None => host.split(':').next(),
    };
    name.is_some_and(|name| {
        name == "localhost"
            || name
                .parse()
                .is_ok_and(|address: IpAddr| address.is_loopback())
    })
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn only_this_machine_counts_as_loopback() {
        for host in ["localhost", "localhost:8080", "127.0.0.1:80", "[::1]:80"] {
            assert!(is_loopback(host), "{host}");
        }
        for host in ["localhost.example.org", "127.0.0.1.example.org", "[::2]"] {
            assert!(!is_loopback(host), "{host}");
        }
    }
}
