//! The `gh` and `glab` commands for the log of one job.

use model::remote::{Forge, Project};
use remote::{Download, Failure, Locked};

use super::{Terminal, offered, status};
use crate::stand_in::{Login, Reply};

const COLOURED: &str = "\x1b[31merror\x1b[0m: no\r\n";

#[test]
fn gh_saves_a_job_s_coloured_log_as_it_is() {
    let terminal = Terminal::new();
    terminal.server.require("api.github.com", Login::Token);
    terminal
        .server
        .get("/repos/o/r/actions/jobs/8/logs", Reply::bytes(COLOURED));
    terminal.sh(&offered("https://github.com/o/r/runs/8", &status(404))[0]);
    assert_eq!(terminal.read("job.log"), COLOURED);
}

#[test]
fn glab_saves_a_job_s_trace_at_the_root_of_a_host_and_under_a_path() {
    for (host, root) in [
        ("gitlab.com", "https://gitlab.com"),
        ("code.example", "http://code.example/lab"),
    ] {
        let terminal = Terminal::new();
        let path = root.split_once(host).unwrap().1;
        terminal.server.require("code.example", Login::Token);
        terminal.server.get(
            &format!("{path}/api/v4/projects/g%2Fp/jobs/8/trace"),
            Reply::bytes(COLOURED),
        );
        terminal.sh(&offered(&format!("{root}/g/p/-/jobs/8"), &status(401))[0]);
        assert_eq!(terminal.read("job.log"), COLOURED);

        let locked = Locked {
            project: Project {
                forge: Forge::GitLab,
                root: root.into(),
                path: "g/p".into(),
            },
            zip: None,
            downloads: vec![Download {
                purpose: "The log".into(),
                endpoint: "projects/g%2Fp/jobs/8/trace".into(),
                file: "tëst.log".into(),
            }],
        };
        terminal.sh(&offered(
            &format!("{root}/g/p/-/pipelines/7"),
            &Failure::Locked(locked.into()),
        )[0]);
        assert_eq!(terminal.read("tëst.log"), COLOURED);
    }
}
