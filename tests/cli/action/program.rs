//! How the Action gets the program when none is on the `PATH`.

use std::{env, fs, path::Path};

use tempfile::TempDir;

use crate::stand_in::{Reply, StandIn};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A release that `scripts/archive.sh` has packed. Its program, and the one that `cargo` builds, only say which they are.
struct Release {
    server: StandIn,
    folder: TempDir,
    url: String,
}

impl Release {
    fn new() -> Self {
        let (server, folder) = (StandIn::start(), tempfile::tempdir().unwrap());
        let archive = format!("changeline-v{VERSION}-x86_64-unknown-linux-musl");
        let script = format!(
            r#"set -e; here=$PWD; mkdir bin built
            printf '#!/bin/sh\necho released\n' > built/changeline
            printf '#!/bin/sh\nmkdir -p "$5/release"; echo "echo built in $PWD" > "$5/release/changeline"; chmod +x "$5"/*/*\n' > bin/cargo
            chmod +x built/changeline bin/cargo
            (cd '{ROOT}' && scripts/archive.sh "$here/built" {archive} "$here")
            (sha256sum changeline-* || shasum -a 256 changeline-*) > SHA256SUMS"#
        );
        server.sh(&script, &folder);
        let url = format!("http://github.example/someone/changeline/releases/download/v{VERSION}");
        for name in [format!("{archive}.tar.gz"), "SHA256SUMS".into()] {
            let bytes = fs::read(folder.path().join(&name)).unwrap();
            server.get(&format!("{url}/{name}"), Reply::bytes(bytes));
        }
        Self {
            server,
            folder,
            url,
        }
    }

    /// The last line that is printed when the program is got and run.
    fn program_for(&self, action_ref: &str) -> String {
        let scratch = tempfile::tempdir().unwrap();
        let system = env::var_os("PATH").unwrap();
        let lacks_it = |folder: &Path| !folder.join("changeline").exists();
        let folders = env::split_paths(&system).filter(|folder| lacks_it(folder));
        let path = [self.folder.path().join("bin")].into_iter().chain(folders);
        let script = r#"warn() { :; }; source "$GITHUB_ACTION_PATH/scripts/action/program.sh"; get_program && changeline"#;
        let mut bash = self.server.command("bash");
        bash.args(["-euc", script])
            .env("PATH", env::join_paths(path).unwrap())
            .env("scratch", scratch.path())
            .env("GITHUB_ACTION_PATH", ROOT)
            .env("GITHUB_SERVER_URL", "http://github.example")
            .envs([
                ("ACTION_REPOSITORY", "someone/changeline"),
                ("ACTION_REF", action_ref),
            ])
            .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
        let printed = String::from_utf8(bash.output().unwrap().stdout).unwrap();
        printed.lines().last().unwrap_or_default().into()
    }
}

#[test]
fn a_release_is_used_for_its_own_tags_and_commit_if_its_checksum_holds_and_otherwise_the_source() {
    let (release, built) = (Release::new(), format!("built in {ROOT}"));
    let commit = "4f2a91c04f2a91c04f2a91c04f2a91c04f2a91c0";
    let refs = Reply::bytes(format!("{commit}\trefs/tags/v{VERSION}\n"));
    release.server.get("/someone/changeline/info/refs", refs);
    release.server.get(
        "/someone/changeline/HEAD",
        Reply::bytes("ref: refs/heads/main\n"),
    );
    let (exact, floating) = (
        format!("v{VERSION}"),
        format!("v{}", env!("CARGO_PKG_VERSION_MAJOR")),
    );
    for action_ref in [&exact, &floating, commit] {
        assert_eq!(release.program_for(action_ref), "released", "{action_ref}");
    }
    for action_ref in ["main", "c0", ""] {
        assert_eq!(release.program_for(action_ref), built, "{action_ref}");
    }
    let sums = format!(
        "{:0<64}  changeline-{exact}-x86_64-unknown-linux-musl.tar.gz\n",
        ""
    );
    release
        .server
        .get(&format!("{}/SHA256SUMS", release.url), Reply::bytes(sums));
    assert_eq!(release.program_for(&exact), built);
}
