//! Runs `gh`, `glab`, `curl` and `git` with none of the user's settings or logins, and with the stand-in as their proxy.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::Path,
    process::{Command, Stdio},
};

use super::{SOCKET, StandIn, TOKEN};

const GLAB_SETTINGS: &str = "glab/config.yml";

impl StandIn {
    /// The program, and all that it starts, can reach only the stand-in. `changeline` is on its `PATH`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let home = self.home.path();
        let built = Path::new(env!("CARGO_BIN_EXE_changeline"));
        let (folder, path) = (built.parent().unwrap(), env::var("PATH").unwrap());
        let proxies = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
        let tokens = ["GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN"];
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", format!("{}:{path}", folder.display()))
            .env("HOME", home)
            .env("GH_CONFIG_DIR", home.join("gh"))
            .env("GLAB_CONFIG_DIR", home.join("glab"))
            .envs(proxies.map(|name| (name, self.url())))
            .envs(tokens.map(|name| (name, TOKEN)))
            .env("GH_NO_UPDATE_NOTIFIER", "1")
            .env("GH_TELEMETRY", "false")
            .env("DO_NOT_TRACK", "1")
            .env("GLAB_CHECK_UPDATE", "false")
            .env("GLAB_SEND_TELEMETRY", "false")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_TERMINAL_PROMPT", "0")
            // SSH would go around the proxy.
            .env("GIT_ALLOW_PROTOCOL", "file:http:https")
            .current_dir(home)
            .stdin(Stdio::null());
        command
    }

    /// What a line of shell prints. It must succeed.
    #[track_caller]
    pub fn sh(&self, line: &str, folder: impl AsRef<Path>) -> String {
        let mut sh = self.command("sh");
        let output = sh.args(["-c", line]).current_dir(folder).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let asked: Vec<_> = self.requests().iter().map(|it| it.summary()).collect();
        assert!(output.status.success(), "{line}\n{said}\n{asked:#?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Makes `glab` use plain HTTP for a host, as `glab auth login --api-protocol http` does.
    pub fn log_in_to_gitlab(&self, host: &str) {
        self.append(
            GLAB_SETTINGS,
            &format!("  \"{host}\":\n    api_protocol: http\n"),
        );
    }

    pub(super) fn write_settings(&self) {
        // Over this socket `gh` sends every request in the clear, whatever its scheme and host.
        let socket = self.home.path().join(SOCKET);
        self.append(
            "gh/config.yml",
            &format!("version: 1\nhttp_unix_socket: {}\n", socket.display()),
        );
        self.append(
            GLAB_SETTINGS,
            "check_update: false\ntelemetry: false\nhosts:\n",
        );
        self.log_in_to_gitlab("gitlab.com");
        // Only under another name than its own does glab leave out TLS for gitlab.com.
        self.append(GLAB_SETTINGS, "    api_host: gitlab.com:80\n");
        self.append(
            ".gitconfig",
            "[user]\nname = Tess Ter\nemail = tess@example.org\n[init]\ndefaultBranch = main\n",
        );
    }

    fn append(&self, name: &str, text: &str) {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // glab refuses settings that others can read.
        let mut options = fs::OpenOptions::new();
        let file = options.create(true).append(true).mode(0o600).open(path);
        file.unwrap().write_all(text.as_bytes()).unwrap();
    }
}
