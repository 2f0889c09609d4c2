//! Reads the cases: failures, each with the commits of its build and the one that caused it.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::Path,
    process::Command,
};

use flate2::read::MultiGzDecoder;
use import::failure::{self, Failure};
use serde::Deserialize;

const FILE_START: &str = "\ndiff --git ";

#[derive(Deserialize)]
pub struct Case {
    /// The name of the file that the case is in.
    #[serde(skip)]
    pub project: String,
    /// The name of that file's folder.
    #[serde(skip)]
    pub set: String,
    /// As in `owner/name` on GitHub.
    pub repository: String,
    pub culprit: String,
    /// The later commit that quotes the failure, and so must never be among the candidates.
    #[serde(default)]
    pub repair: String,
    /// The slip that was made in the culprit, if the failure isn't one from the project's history.
    #[serde(default, rename = "kind")]
    pub slip: String,
    #[serde(default)]
    left_out: Vec<String>,
    planted: Option<Planted>,
    good: String,
    bad: String,
    failure: String,
    #[serde(skip)]
    pub failures: Vec<Failure>,
    /// Oldest first.
    pub commits: Vec<CaseCommit>,
}

/// A line that the culprit added, and what it was altered to.
#[derive(Deserialize)]
struct Planted {
    path: String,
    line: String,
    #[serde(rename = "as")]
    altered: String,
}

#[derive(Deserialize)]
pub struct CaseCommit {
    pub id: String,
    pub message: String,
    pub paths: Vec<String>,
    #[serde(skip)]
    pub diff: String,
}

/// Reads each `PROJECT.jsonl.gz` of a folder. The commits have no diffs yet.
pub fn load(folder: &Path) -> io::Result<Vec<Case>> {
    let entries = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let mut cases = Vec::new();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let Some(project) = name.strip_suffix(".jsonl.gz") else {
            continue;
        };
        for line in BufReader::new(MultiGzDecoder::new(File::open(&file)?)).lines() {
            let mut case: Case = serde_json::from_str(&line?)?;
            case.project = project.to_owned();
            case.set = folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            case.failures = failure::read(&case.failure).failures;
            cases.push(case);
        }
    }
    Ok(cases)
}

impl Case {
    pub fn is_made(&self) -> bool {
        !self.slip.is_empty()
    }

    /// Makes the diffs agree with the code that failed.
    fn make_slip(&mut self) {
        let from_culprit = self
            .commits
            .iter_mut()
            .skip_while(|commit| commit.id != self.culprit);
        for (age, commit) in from_culprit.enumerate() {
            let is_culprit = age == 0;
            let text = format!("\n{}", commit.diff);
            let files = text.split(FILE_START).skip(1).filter_map(|file| {
                let heading = file.lines().next().unwrap_or_default();
                let is_of = |path: &String| heading.ends_with(&format!(" b/{path}"));
                if is_culprit && self.left_out.iter().any(is_of) {
                    return None;
                }
                let file = format!(
                    "{}{}\n",
                    &FILE_START[1..],
                    file.strip_suffix('\n').unwrap_or(file)
                );
                let sign = if is_culprit { '+' } else { ' ' };
                Some(
                    match self.planted.as_ref().filter(|planted| is_of(&planted.path)) {
                        Some(Planted { line, altered, .. }) => file.replace(
                            &format!("\n{sign}{line}\n"),
                            &format!("\n{sign}{altered}\n"),
                        ),
                        None => file,
                    },
                )
            });
            commit.diff = files.collect();
        }
    }

    /// They come from `clones/OWNER+NAME`, and are kept in `target/` for the next run.
    pub fn add_diffs(&mut self, clones: &Path) -> io::Result<()> {
        let cache = Path::new(crate::ROOT).join("target/case-diffs");
        fs::create_dir_all(&cache)?;
        let range = format!("{}..{}", self.good, self.bad);
        let kept = cache.join(&range);
        if !kept.exists() {
            let clone = clones.join(self.repository.replace('/', "+"));
            // A partial clone may lack a large file. Only the commits that change it are then left with no diff.
            let log = git_log(&clone, &[], &range).or_else(|error| {
                let each = self
                    .commits
                    .iter()
                    .map(|commit| git_log(&clone, &["-1"], &commit.id));
                let readable: Vec<_> = each.flatten().collect();
                (!readable.is_empty())
                    .then(|| readable.join(&b'\n'))
                    .ok_or(error)
            });
            fs::write(&kept, log?)?;
        }
        let log = format!("\n{}", String::from_utf8_lossy(&fs::read(kept)?));
        for entry in log.split("\ncommit ") {
            let commit = self
                .commits
                .iter_mut()
                .find(|commit| entry.starts_with(&commit.id));
            if let (Some(commit), Some(start)) = (commit, entry.find(FILE_START)) {
                commit.diff = entry[start + 1..].to_owned();
            }
        }
        self.make_slip();
        Ok(())
    }
}

fn git_log(clone: &Path, options: &[&str], revisions: &str) -> io::Result<Vec<u8>> {
    let output = Command::new("git")
        .arg("-C")
        .arg(clone)
        .args(["log", "--first-parent", "--no-decorate", "-p"])
        .args(options)
        .args(["--end-of-options", revisions])
        .output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
    }
}
