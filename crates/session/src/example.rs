//! The made-up files that the first screen offers, from an imaginary compiler.

use std::rc::Rc;

use protocol::{Example, Report};

use crate::{Host, Session};

const COMMITS: &str = include_str!("example.txt");

impl<H: Host> Session<H> {
    pub(crate) async fn add_example(self: &Rc<Self>, example: Example) -> Report {
        if example == Example::Branches {
            self.add_text(Example::UPSTREAM, COMMITS).await;
            let branch = include_str!("example-branch.txt");
            return self.add_text("made-up branch", branch).await;
        }
        let report = self.add_text("made-up example", COMMITS).await;
        if example == Example::RedBuild {
            let log = include_bytes!("example.log");
            self.add_lone_log("made-up log", log).await;
        }
        report
    }
}
