//! The command line, run as users run it.

#[cfg(unix)]
mod action;
#[cfg(unix)]
mod bisect;
mod checkout;
#[cfg(unix)]
mod dev_script;
mod formats;
mod install;
mod interface;
mod list_cases;
mod list_or_log;
mod log_cases;
mod manual;
#[cfg(unix)]
mod offered;
mod open;
mod ranges;
mod real_pages;
mod release_notes;
mod reported_faults;
mod runs;
mod samples;
mod secrets;
mod shallow;
mod site;
#[cfg(unix)]
mod stand_in;
mod suspects;
#[cfg(unix)]
mod urls;

use std::{path::Path, process::Command};

use serde_json::Value;

struct Listing {
    rows: Vec<Value>,
    notices: String,
}

fn changeline() -> Command {
    Command::new(env!("CARGO_BIN_EXE_changeline"))
}

fn list_paths(paths: &[impl AsRef<Path>]) -> Listing {
    let output = changeline()
        .args(["list", "--format", "jsonl"])
        .args(paths.iter().map(AsRef::as_ref))
        .output()
        .unwrap();
    let notices = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notices}");
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Listing {
        rows: rows.map(Result::unwrap).collect(),
        notices,
    }
}

/// The files' names say nothing of their format.
fn list(contents: &[impl AsRef<[u8]>]) -> Listing {
    let folder = tempfile::tempdir().unwrap();
    let write = |(number, content): (usize, _)| {
        let path = folder.path().join(format!("{number}.txt"));
        std::fs::write(&path, content).unwrap();
        path
    };
    list_paths(&contents.iter().enumerate().map(write).collect::<Vec<_>>())
}

impl Listing {
    /// Each row's values under these keys.
    fn values(&self, keys: &[&str]) -> Vec<Value> {
        let values = |row: &Value| keys.iter().map(|key| row[key].clone()).collect();
        self.rows.iter().map(values).collect()
    }

    fn column(&self, key: &str) -> Vec<&str> {
        self.rows
            .iter()
            .map(|row| row[key].as_str().unwrap())
            .collect()
    }
}
