//! Captures from real servers and real histories, which aren't in the repository.

use std::{
    fs,
    io::{BufRead, BufReader},
};

use serde_json::{Value, json};
use testing::outside;

use super::*;
use crate::intake::Identity;

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_capture_gives_its_commits_and_no_warning() {
    let folders = fs::read_dir(outside("formats"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut captures = 0;
    for folder in folders.filter(|path| path.is_dir()) {
        let expected: Value =
            serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        for (name, commits) in expected.as_object().unwrap() {
            let text = fs::read_to_string(folder.join(name)).unwrap();
            let file = read(&text);
            let found = file.commits.iter().map(|commit| {
                let date = commit.date.map(|date| date.to_string());
                json!([
                    commit.id,
                    commit.subject(),
                    commit.author,
                    date,
                    commit.paths.len()
                ])
                .to_string()
            });
            let expected = commits.as_array().unwrap().iter().map(|commit| {
                let paths = commit["paths"].as_u64().unwrap_or(0);
                json!([
                    commit["id"],
                    commit["subject"],
                    commit["author"],
                    commit["date"],
                    paths
                ])
                .to_string()
            });
            let (mut found, mut expected): (Vec<_>, Vec<_>) = (found.collect(), expected.collect());
            if file.format == "Buildbot JSON" {
                found.sort();
                expected.sort();
            }
            assert_eq!(found, expected, "{name}");
            assert!(
                !file.says(Severity::Warning, ""),
                "{name}: {:?}",
                file.problems
            );
            for (way, bytes) in samples::as_people_save(&text) {
                assert_eq!(read(bytes).rows(), file.rows(), "{name}: {way}");
            }
            captures += 1;
        }
    }
    assert!(captures > 0);
}

struct Real {
    id: String,
    author: String,
    date: String,
    message: String,
}

fn histories() -> Vec<Vec<Real>> {
    let history = |entry: std::io::Result<fs::DirEntry>| {
        let lines = BufReader::new(flate2::read::GzDecoder::new(
            fs::File::open(entry.unwrap().path()).unwrap(),
        ))
        .lines();
        let commit = |line: std::io::Result<String>| {
            let row: Value = serde_json::from_str(&line.unwrap()).unwrap();
            let text = |key: &str| row[key].as_str().unwrap().trim().to_owned();
            Real {
                id: text("id"),
                author: text("author"),
                date: text("date"),
                message: text("message"),
            }
        };
        let mut commits: Vec<Real> = lines
            .map(commit)
            .filter(|commit| !commit.message.is_empty())
            .collect();
        // The newest fifth is kept for measuring, so no rule may be fitted to it.
        commits.truncate(commits.len() * 4 / 5);
        commits
    };
    fs::read_dir(outside("histories"))
        .unwrap()
        .map(history)
        .collect()
}

/// Tries runs of commits from all over the histories. Returns how many it tried, and those that failed.
fn try_runs(
    histories: &[Vec<Real>],
    length: usize,
    step: usize,
    fault: impl Fn(&[Real]) -> Option<String>,
) -> (usize, Vec<String>) {
    let runs: Vec<&[Real]> = histories
        .iter()
        .flat_map(|history| history.windows(length).step_by(step))
        .collect();
    (runs.len(), runs.into_iter().filter_map(fault).collect())
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn real_messages_are_hardly_ever_refused_or_taken_for_another_format() {
    let histories = histories();
    for (length, step, most_in_a_thousand) in [(1, 17, 2), (3, 29, 1), (15, 59, 0)] {
        let (tried, faults) = try_runs(&histories, length, step, |run| {
            let text: String = run
                .iter()
                .map(|commit| format!("{}\n\n", commit.message))
                .collect();
            let taken_for = match Start::new(&text, ReadAs::Detected).identify(&[]) {
                Identity::List(format, _) => format.name.into(),
                Identity::OtherText(other) => other.to_string(),
                _ => "No list".to_owned(),
            };
            (taken_for != "Bare messages").then(|| {
                format!(
                    "{taken_for}: {:?}",
                    text.chars().take(200).collect::<String>()
                )
            })
        });
        println!(
            "{} of {tried} runs of {length}:\n{}",
            faults.len(),
            faults.join("\n")
        );
        assert!(faults.len() * 1000 <= tried * most_in_a_thousand);
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn real_subjects_and_authors_come_out_of_any_layout() {
    let histories = histories();
    let layouts = [
        "%s",
        "- %s",
        "%h %s",
        "%h - %s",
        "* %s (%h)",
        "%h|%an|%ad|%s",
        "%h\t%s\t%an",
        "%h,%an,%ad,%s",
        "%ad %h %s",
        "%h - %an, 2 days ago : %s",
        "* %h - %s (3 weeks ago) <%an>",
        "%h %ad | %s [%an]",
        "%h %an %ad %s",
        "\"%h\",\"%an\",\"%s\"",
    ];
    let mut bad_layouts = Vec::new();
    for layout in layouts {
        let (tried, faults) = try_runs(&histories, 20, 499, |run| {
            let subject = |commit: &Real| {
                commit
                    .message
                    .lines()
                    .next()
                    .unwrap()
                    .trim()
                    .replace('\t', " ")
            };
            let line = |commit: &Real| {
                let line = layout
                    .replace("%h", &commit.id[..9])
                    .replace("%an", &commit.author)
                    .replace("%ad", &commit.date);
                line.replace("%s", &subject(commit)) + "\n"
            };
            let Ok(file) = try_read(run.iter().map(line).collect::<String>()) else {
                return Some(format!("refused: {}", line(&run[0])));
            };
            let is_right = |(real, found): &(&Real, &Commit)| {
                found.message == subject(real)
                    && found.author.as_deref()
                        == fields::author(&real.author).filter(|_| layout.contains("%an"))
            };
            let wrong = run.iter().zip(&file.commits).find(|pair| !is_right(pair));
            let fault = wrong.map(|(real, found)| {
                format!(
                    "{:?} gave {:?} by {:?}",
                    line(real),
                    found.subject(),
                    found.author
                )
            });
            fault.or_else(|| {
                (file.commits.len() != run.len())
                    .then(|| format!("{} commits: {:?}", file.commits.len(), file.problems))
            })
        });
        println!(
            "{layout}: {} of {tried} lists have a fault\n{}",
            faults.len(),
            faults
                .iter()
                .take(6)
                .map(|fault| format!("  {fault}\n"))
                .collect::<String>()
        );
        if faults.len() * 20 > tried {
            bad_layouts.push(layout);
        }
    }
    assert_eq!(bad_layouts, [""; 0]);
}
