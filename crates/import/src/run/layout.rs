//! Works out from the paths in a zip which files make which job, and what the jobs are called.
//!
//! GitHub's zip has each job's whole log as `0_build.txt`, and may have it again by step, as
//! `build/1_Set up job.txt` and so on. Some jobs come in only one of the two forms.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

const FIRST_STEP: &str = "Set up job";
/// GitHub's notes on how it found a runner for the job.
const SCHEDULING: &str = "system.txt";
const ENDINGS: [&str; 6] = [".gz", ".txt", ".log", ".xml", ".out", ".zip"];

#[derive(Debug, PartialEq)]
pub struct Part {
    pub name: String,
    /// The indexes of the paths whose text makes the job's log, in order.
    pub files: Vec<usize>,
}

pub fn jobs(paths: &[String]) -> Vec<Part> {
    let mut folders: BTreeMap<&str, Vec<(usize, &str)>> = BTreeMap::new();
    for (index, path) in paths.iter().enumerate().filter(|(_, it)| is_shown(it)) {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        folders.entry(folder).or_default().push((index, file));
    }
    // Of two files for one job, that with a negative number is from an older service, and has less.
    let mut whole_logs: HashMap<String, (i64, usize)> = HashMap::default();
    for (folder, files) in &folders {
        for (index, file) in files {
            if let Some((number, job)) = numbered(file) {
                let best = whole_logs.entry(joined(folder, job));
                let best = best.or_insert((number, *index));
                *best = (number, *index).max(*best);
            }
        }
    }
    let mut parts = Vec::new();
    for (&folder, files) in &folders {
        let is_of_step = |(_, file): &(_, &str)| numbered(file).is_some() || *file == SCHEDULING;
        let steps = files
            .iter()
            .filter_map(|(index, file)| Some((numbered(file)?, *index)));
        let mut steps: Vec<_> = steps.collect();
        steps.sort();
        let starts_job = steps
            .first()
            .is_none_or(|((_, step), _)| *step == FIRST_STEP);
        let has_whole_log = whole_logs.contains_key(folder);
        if files.iter().all(is_of_step) && (starts_job || has_whole_log) {
            let files: Vec<_> = steps.iter().map(|(_, index)| *index).collect();
            if !has_whole_log && !files.is_empty() {
                parts.push((None, folder.to_owned(), files));
            }
            continue;
        }
        for &(index, file) in files {
            let Some((number, job)) = numbered(file) else {
                parts.push((None, joined(folder, without_ending(file)), vec![index]));
                continue;
            };
            let path = joined(folder, job);
            if number >= 0 || whole_logs[&path].1 == index {
                parts.push((Some(number), path, vec![index]));
            }
        }
    }
    parts.sort_by_key(|(number, _, files)| (number.is_none(), *number, files[0]));
    let names = short_names(parts.iter().map(|(_, path, _)| &**path).collect());
    let named = names.into_iter().zip(parts);
    named
        .map(|(name, (_, _, files))| Part { name, files })
        .collect()
}

/// What the job of a file with this name is called.
pub fn job_name(file: &str) -> &str {
    numbered(file).map_or(without_ending(file), |(_, job)| job)
}

/// Folders, hidden files and what macOS adds to a zip are passed over.
fn is_shown(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..");
    !path.ends_with('/') && !path.split('/').any(|it| is_hidden(it) || it == "__MACOSX")
}

fn numbered(file: &str) -> Option<(i64, &str)> {
    let (number, name) = file.strip_suffix(".txt")?.split_once('_')?;
    Some((number.parse().ok()?, name))
}

fn joined(folder: &str, name: &str) -> String {
    match folder {
        "" => name.into(),
        _ => format!("{folder}/{name}"),
    }
}

pub fn without_ending(file: &str) -> &str {
    let strip = |file: &'_ str, ending: &str| {
        file.len() - file.strip_suffix(ending).map_or(0, |_| ending.len())
    };
    ENDINGS
        .iter()
        .fold(file, |file, ending| &file[..strip(file, ending)])
}

/// Each path without the folders that all have, and without the file's name if all have that.
fn short_names(paths: Vec<&str>) -> Vec<String> {
    let mut names: Vec<Vec<&str>> = paths.iter().map(|it| it.split('/').collect()).collect();
    let first = names.first().cloned().unwrap_or_default();
    let is_shared =
        |at: &usize| (names.iter()).all(|it| it.len() > at + 1 && it[*at] == first[*at]);
    let shared = (0..first.len()).take_while(is_shared).count();
    let ends_alike = (names.iter()).all(|it| it.len() > shared + 1 && it.last() == first.last());
    for name in &mut names {
        name.truncate(name.len() - usize::from(ends_alike));
        name.drain(..shared);
    }
    let mut taken = Taken::default();
    names
        .iter()
        .map(|name| taken.unique(&name.join("/"), ""))
        .collect()
}

/// The names that have been given out.
#[derive(Default)]
pub struct Taken {
    names: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Taken {
    /// The name with its ending, and with a number between them if it would otherwise be a repeat.
    pub fn unique(&mut self, stem: &str, ending: &str) -> String {
        let mut name = format!("{stem}{ending}");
        let count = self.repeats.entry(name.clone()).or_insert(1);
        while !self.names.insert(name.clone()) {
            *count += 1;
            name = format!("{stem} ({count}){ending}");
        }
        name
    }
}
