//! Reads the cases: real failures, each with the commits of its build and the one that caused it.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::Path,
    process::Command,
};

use flate2::read::MultiGzDecoder;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    /// The name of the file that the case is in. Cross-validation leaves out one at a time.
    #[serde(skip)]
    pub project: String,
    /// As in `owner/name` on GitHub.
    pub repository: String,
    pub culprit: String,
    /// The later commit that quotes the failure, and so must never be among the candidates.
    pub repair: String,
    good: String,
    bad: String,
    pub failure: String,
    /// Oldest first.
    pub commits: Vec<CaseCommit>,
}

#[derive(Deserialize)]
pub struct CaseCommit {
    pub id: String,
    pub message: String,
    pub paths: Vec<String>,
    #[serde(skip)]
    pub diff: String,
}

/// Reads each `PROJECT.jsonl.gz` of a folder. The diffs come from `clones/OWNER+NAME`, and are kept in `cache`.
pub fn load(folder: &Path, clones: &Path, cache: &Path) -> io::Result<Vec<Case>> {
    let entries = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.sort();
    fs::create_dir_all(cache)?;
    let mut cases = Vec::new();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let Some(project) = name.strip_suffix(".jsonl.gz") else {
            continue;
        };
        for line in BufReader::new(MultiGzDecoder::new(File::open(&file)?)).lines() {
            let mut case: Case = serde_json::from_str(&line?)?;
            case.project = project.to_owned();
            case.add_diffs(clones, cache)?;
            cases.push(case);
        }
    }
    Ok(cases)
}

impl Case {
    fn add_diffs(&mut self, clones: &Path, cache: &Path) -> io::Result<()> {
        let range = format!("{}..{}", self.good, self.bad);
        let kept = cache.join(&range);
        if !kept.exists() {
            let output = Command::new("git")
                .arg("-C")
                .arg(clones.join(self.repository.replace('/', "+")))
                .args(["log", "--first-parent", "-p", "--end-of-options", &range])
                .output()?;
            if !output.status.success() {
                return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
            }
            fs::write(&kept, output.stdout)?;
        }
        let log = format!("\n{}", String::from_utf8_lossy(&fs::read(kept)?));
        for entry in log.split("\ncommit ") {
            let commit = self
                .commits
                .iter_mut()
                .find(|commit| entry.starts_with(&commit.id));
            if let (Some(commit), Some(start)) = (commit, entry.find("\ndiff --git ")) {
                commit.diff = entry[start + 1..].to_owned();
            }
        }
        Ok(())
    }
}
