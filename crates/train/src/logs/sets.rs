//! Reads the two public sets of labelled CI logs, in place, from their clones.

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
};

use regex::Regex;
use serde::Deserialize;

use super::label::Label;

pub struct Case {
    pub set: &'static str,
    pub project: String,
    pub name: String,
    pub log: String,
    pub label: Label,
}

pub const SETS: [&str; 2] = ["logchunks", "logdx"];

/// Each case is given to `take` as it is read, since the logs are large.
pub fn read(clones: &Path, mut take: impl FnMut(Case)) -> io::Result<()> {
    let mut take = |case: Case| {
        if !case.log.is_empty() && !case.label.is_empty() {
            take(case);
        }
    };
    log_chunks(
        &Repository(clones.join("lacinoire+master-thesis")),
        &mut take,
    )?;
    log_dx(&Repository(clones.join("eyuansu62+LogDx")), &mut take)
}

fn log_chunks(clone: &Repository, take: &mut impl FnMut(Case)) -> io::Result<()> {
    // The files hold raw escape codes, which an XML parser refuses.
    let example = Regex::new("(?s)<InputPath>(.*?)</InputPath>.*?<Output>(.*?)</Output>")
        .expect("it is valid");
    for path in clone.files("tool/example-sets/BuildFailureReason", ".xml")? {
        for found in example.captures_iter(&clone.text(&path)?) {
            let project = found[1].split('/').nth(1).unwrap_or_default();
            if !is_held_back(project) {
                take(Case {
                    set: SETS[0],
                    project: project.to_owned(),
                    name: found[1].to_owned(),
                    log: clone.text(&format!("tool/samples/{}", &found[1]))?,
                    label: Label::new(unescape(&found[2]).split(['\r', '\n'])),
                });
            }
        }
    }
    Ok(())
}

/// About half of the projects are kept for checking the result.
fn is_held_back(project: &str) -> bool {
    let mut checksum = flate2::Crc::new();
    checksum.update(project.as_bytes());
    checksum.sum() % 2 == 1
}

/// Labels are compared by their letters and digits, and no entity here stands for one.
fn unescape(xml: &str) -> String {
    let text = xml.replace("&#x1B;", "\x1b").replace("&#xD;", "\r");
    let entities = ["&lt;", "&gt;", "&quot;", "&apos;", "&amp;"];
    entities
        .iter()
        .fold(text, |text, entity| text.replace(entity, " "))
}

#[derive(Deserialize)]
struct Truth {
    required_signals: Vec<Signal>,
}

#[derive(Deserialize)]
struct Signal {
    r#type: String,
    importance: String,
    /// The first and last line of each stretch.
    #[serde(default)]
    evidence_lines: Vec<(usize, usize)>,
}

#[derive(Deserialize)]
struct About {
    repo: Option<String>,
}

fn log_dx(clone: &Repository, take: &mut impl FnMut(Case)) -> io::Result<()> {
    for path in clone.files("cases", "/ground_truth.json")? {
        let folder = path.trim_end_matches("/ground_truth.json");
        let truth: Truth = serde_json::from_str(&clone.text(&path)?)?;
        let about: About = serde_json::from_str(&clone.text(&format!("{folder}/case.json"))?)?;
        let log = clone.text(&format!("{folder}/raw.log"))?;
        let lines: Vec<_> = log.split('\n').collect();
        let says_why = |signal: &&Signal| {
            signal.importance == "critical"
                && !["exit_code", "command", "step_name"].contains(&&*signal.r#type)
        };
        let stretches = truth
            .required_signals
            .iter()
            .filter(says_why)
            .flat_map(|it| &it.evidence_lines);
        let labelled = stretches
            .flat_map(|&(first, last)| lines.iter().take(last).skip(first.saturating_sub(1)));
        take(Case {
            set: SETS[1],
            project: about.repo.unwrap_or_else(|| folder.to_owned()),
            name: folder.to_owned(),
            label: Label::new(labelled.copied()),
            log,
        });
    }
    Ok(())
}

struct Repository(PathBuf);

impl Repository {
    fn git(&self, arguments: &[&str]) -> io::Result<std::process::Output> {
        let mut git = Command::new("git");
        git.arg("-C")
            .arg(&self.0)
            .args(arguments)
            .env("GIT_NO_LAZY_FETCH", "1")
            .output()
    }

    fn files(&self, folder: &str, ending: &str) -> io::Result<Vec<String>> {
        let output = self.git(&["ls-tree", "-rz", "--name-only", "HEAD", folder])?;
        if !output.status.success() {
            return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
        }
        let paths = String::from_utf8_lossy(&output.stdout);
        let paths = paths.split('\0').filter(|path| path.ends_with(ending));
        Ok(paths.map(str::to_owned).collect())
    }

    /// Empty if the clone lacks the file.
    fn text(&self, path: &str) -> io::Result<String> {
        let output = self.git(&["cat-file", "blob", &format!("HEAD:{path}")])?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
