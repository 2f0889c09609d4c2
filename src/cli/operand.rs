//! Works out what each RANGE, FILE or URL argument stands for, and opens it.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use model::Problem;
use walkdir::WalkDir;

use super::{
    complain,
    git::{Detail, Range},
    urls::{self, Fetched, Refused, Urls},
};

pub enum Operand {
    StandardInput,
    File(PathBuf),
    Range(Range),
    Fetched(Fetched),
    /// A URL that gave nothing, or what is written like a range and isn't one.
    Refused(Refused),
    /// A URL's answer, which is that there are none.
    NoCommits {
        name: String,
        reason: String,
    },
}

pub struct Opened {
    /// In bytes, or 0 if it isn't known.
    pub size: u64,
    pub reader: Box<dyn Read>,
}

impl Operand {
    /// A folder stands for its files, and a file wins over a range of the same name.
    pub fn all_in(arguments: &[PathBuf], urls: &mut Urls) -> Vec<Self> {
        urls.fetch(arguments);
        let expand = |path: &PathBuf| {
            if let Some(operand) = urls.operand(path) {
                vec![operand]
            } else if path == Path::new("-") {
                vec![Self::StandardInput]
            } else if path.is_dir() {
                files_in(path).into_iter().map(Self::File).collect()
            } else if path.symlink_metadata().is_ok() {
                vec![Self::File(path.clone())]
            } else {
                vec![Self::range_or_missing_file(path)]
            }
        };
        arguments.iter().flat_map(expand).collect()
    }

    /// A folder's files, the logs at a URL, or else the one file.
    pub fn files_at(path: &Path) -> Vec<Self> {
        if urls::is_url(path) {
            return urls::logs_at(path).unwrap_or_else(|refused| vec![Self::Refused(refused)]);
        }
        match path.is_dir() {
            true => files_in(path).into_iter().map(Self::File).collect(),
            false => vec![Self::file_or_standard_input(path)],
        }
    }

    pub fn file_or_standard_input(path: &Path) -> Self {
        if path == Path::new("-") {
            Self::StandardInput
        } else {
            Self::File(path.into())
        }
    }

    fn range_or_missing_file(path: &Path) -> Self {
        let written = path.to_string_lossy().into_owned();
        // In `../log.txt` the two dots are a folder.
        let has_two_dots = written
            .split(['/', '\\'])
            .any(|part| part != ".." && part.contains(".."));
        match Range::find(&written) {
            Ok(range) => Self::Range(range),
            Err(reason) if has_two_dots || written.contains(['~', '^']) => Self::Refused(Refused {
                about: written,
                cause: format!("It is neither a file nor a range of commits: {reason}."),
            }),
            Err(_) => Self::File(path.into()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::StandardInput => "standard input".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Range(range) => range.name(),
            Self::Fetched(Fetched { name, .. }) | Self::NoCommits { name, .. } => name.clone(),
            Self::Refused(refused) => refused.about.clone(),
        }
    }

    pub fn is_range(&self) -> bool {
        matches!(self, Self::Range(_))
    }

    /// A sentence, if it is known to have no commits.
    pub fn why_empty(&self) -> Option<String> {
        match self {
            Self::Range(range) if range.is_empty => {
                Some(format!("{}: This range has no commits.", range.name()))
            }
            Self::NoCommits { name, reason } => Some(format!("{name}: {reason}")),
            _ => None,
        }
    }

    pub fn open(&self, detail: Detail) -> Result<Opened, Problem> {
        let (size, reader): (_, Box<dyn Read>) = match self {
            Self::StandardInput => (0, Box::new(io::stdin())),
            Self::File(path) => {
                let file = File::open(path).map_err(unreadable)?;
                (file.metadata().map_err(unreadable)?.len(), Box::new(file))
            }
            Self::Range(range) => (0, Box::new(range.log(detail).map_err(unreadable)?)),
            Self::Fetched(fetched) => fetched.open().map_err(unreadable)?,
            Self::Refused(Refused { cause, .. }) | Self::NoCommits { reason: cause, .. } => {
                return Err(Problem::error(cause));
            }
        };
        Ok(Opened { size, reader })
    }
}

/// Takes out the ranges that have no commits, and says so. Returns whether they were all there was.
pub fn drop_empty_ranges(operands: &mut Vec<Operand>) -> bool {
    let count = operands.len();
    operands.retain(|operand| operand.why_empty().map(|why| complain(&why)).is_none());
    count > 0 && operands.is_empty()
}

pub fn unreadable(error: io::Error) -> Problem {
    Problem::error(format!("It can't be read: {error}."))
}

/// A folder's files by name, without hidden ones.
fn files_in(path: &Path) -> Vec<PathBuf> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    // What can't be listed is kept, so that opening it gives the notice.
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path()).filter(|path| !path.is_dir()),
        Err(error) => error.path().map(Into::into),
    });
    let files: Vec<_> = paths.collect();
    if files.is_empty() {
        complain(&format!("{}: This folder has no files.", path.display()));
    }
    files
}
