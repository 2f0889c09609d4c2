//! The page together with the user's data, as `open` serves it and `site` writes it.

use std::{
    io::{self, IsTerminal, Read},
    path::{Path, is_separator},
    rc::Rc,
};

use engine::{Engine, Provenance, saved::Purpose};
use import::{
    Intake,
    limits::MOST_BYTES,
    run::{Diagnosis, Run},
};
use model::{LogSource, Order, Problem, View};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use protocol::{Incoming, link::Link};

use super::{
    complain,
    git::Detail,
    input::report_copy_of_log,
    operand::{Operand, unreadable},
    page_files::{self, Files, INDEX},
    run::RunFile,
    short_names,
    urls::{self, Urls},
};

/// `site/start.js` looks for this element, and opens its link when the URL names no files.
const LINK_ELEMENT: &str = r#"<meta name="changeline-link""#;
const LOG_FOLDER: &str = "log";
const BASELINE_FOLDER: &str = "baseline";

/// A file to show, read whole.
pub struct Data {
    name: String,
    bytes: Vec<u8>,
}

impl Data {
    /// Reports why, if it can't be read.
    pub fn read(operand: &Operand) -> Option<Self> {
        let name = operand.name();
        let bytes =
            read_whole(operand).map_err(|problem| complain(&problem.about(&name).to_string()));
        Some(Self {
            bytes: bytes.ok()?,
            name,
        })
    }

    /// What standard input holds, unless it is a terminal or has nothing.
    pub fn piped() -> io::Result<Option<Self>> {
        if io::stdin().is_terminal() {
            return Ok(None);
        }
        let bytes = read_whole(&Operand::StandardInput)
            .map_err(|problem| io::Error::other(problem.cause))?;
        let name = Operand::StandardInput.name();
        Ok((!bytes.is_empty()).then_some(Self { name, bytes }))
    }
}

fn read_whole(operand: &Operand) -> Result<Vec<u8>, Problem> {
    let opened = operand.open(Detail::Diffs)?;
    let mut bytes = Vec::new();
    if opened.size <= MOST_BYTES {
        let mut reader = opened.reader.take(MOST_BYTES + 1);
        reader.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if opened.size.max(bytes.len() as u64) > MOST_BYTES {
        let cause =
            "It is over the limit of 1 GB. List fewer commits, or pipe in a log without diffs.";
        return Err(Problem::error(cause));
    }
    Ok(bytes)
}

pub struct Bundle {
    pub files: Files,
    /// It names the data by relative URLs.
    pub link: Link,
}

impl Bundle {
    /// The page alone.
    pub fn new(view: View) -> io::Result<Self> {
        Ok(Self {
            files: page_files::load()?,
            link: Link {
                view,
                ..Link::default()
            },
        })
    }

    /// Takes out of `changes` what has been added as the log, and says so.
    pub fn drop_copies_of_log(&self, changes: &mut Vec<Data>) {
        let log = self.file_in(LOG_FOLDER);
        let is_log = |data: &mut Data| log == Some(&data.bytes[..]);
        for copy in changes.extract_if(.., is_log) {
            report_copy_of_log(&copy.name);
        }
    }

    fn file_in(&self, folder: &str) -> Option<&[u8]> {
        let folder = format!("data/{folder}/");
        let mut files = self.files.iter();
        let (_, bytes) = files.find(|(path, _)| path.starts_with(&folder))?;
        Some(bytes)
    }

    /// Gives a service's lists the diffs that the run's ranking needs, since the page has no login to fetch them with.
    pub fn fetch_diffs(&self, changes: &mut [Data], urls: &Urls) {
        let run_in = |folder| Run::read(self.file_in(folder)?).ok();
        let Some(run) = run_in(LOG_FOLDER) else {
            return;
        };
        let diagnosis = Rc::new(Diagnosis::of(&run, run_in(BASELINE_FOLDER).as_ref()));
        for data in changes {
            let Some(page) = urls.page_of(&data.name) else {
                continue;
            };
            let mut engine = Engine::default();
            engine.show_view(self.link.view.clone());
            let incoming = Incoming::fetched(data.name.clone(), &page);
            let mut load = engine.library.begin(incoming, 0, Provenance::Outside);
            let fed = engine.library.feed(&mut load, &data.bytes);
            engine.library.finish(load, fed);
            engine.settle();
            engine.set_diagnosis(Some(diagnosis.clone()));
            urls::fetch_diffs(&mut engine);
            if engine.sources().iter().any(|it| it.has_fetched_diffs)
                && let Ok(saved) =
                    engine.write_whole(|it| it.export_source(0.into(), Purpose::FileWithDiffs))
            {
                data.bytes = saved;
            }
        }
    }

    pub fn add_changes(&mut self, changes: Vec<Data>) {
        let paths: Vec<_> = changes.iter().map(|data| &data.name[..]).collect();
        let names = short_names::of(&paths, &self.link.view.query);
        let has_several = names.len() > 1;
        for (number, (data, name)) in (1..).zip(changes.into_iter().zip(names)) {
            let mut url = self.add_file(&number.to_string(), &name, data.bytes);
            // `file:` must find what it finds in `list`. With one file, an added extension changes nothing.
            let published = published_name(&name);
            if published != name && (has_several || !published.starts_with(&name)) {
                url += &format!("#name={}", model::remote::encode(&name));
            }
            self.link.urls.push(url);
        }
    }

    /// Takes a saved file that holds the commits of one file.
    pub fn add_copy(&mut self, bytes: Vec<u8>) {
        let number = self.link.urls.len() + 1;
        let url = self.add_file(&number.to_string(), "commits.changeline", bytes);
        self.link.urls.push(url);
    }

    /// Has the page rank the commits against this run. Returns false if it or its baseline can't be read.
    pub fn add_run(&mut self, run: RunFile, baseline: Option<RunFile>) -> bool {
        let has_baseline = baseline.is_some();
        let log = self.add_log(LOG_FOLDER, run);
        let baseline = baseline.and_then(|file| self.add_log(BASELINE_FOLDER, file));
        let were_read = log.is_some() && baseline.is_some() == has_baseline;
        let view = &mut self.link.view;
        (view.failure.log, view.failure.baseline) = (log, baseline);
        view.order = Order::Suspects;
        were_read
    }

    fn add_log(&mut self, folder: &str, file: RunFile) -> Option<LogSource> {
        let log = match file {
            RunFile::Given(operand) => Data::read(&operand)?,
            RunFile::Packed { name, zip } => Data {
                name: format!("{name}.zip"),
                bytes: zip,
            },
        };
        if let Err(refusal) = Intake::check_log(&log.bytes) {
            complain(&Problem::from(refusal).about(log.name).to_string());
            return None;
        }
        let name = log.name.rsplit(is_separator).next().unwrap_or_default();
        Some(LogSource::Url(self.add_file(folder, name, log.bytes)))
    }

    /// Returns the file's relative URL. Each has a folder of its own, so that names can repeat.
    fn add_file(&mut self, folder: &str, name: &str, bytes: Vec<u8>) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
        let name = published_name(name);
        self.files
            .insert(format!("data/{folder}/{name}"), bytes.into());
        format!("data/{folder}/{}", utf8_percent_encode(&name, ESCAPED))
    }

    /// The files, with the page changed so that it shows the data even at its bare URL.
    pub fn into_files(mut self) -> Files {
        // A fragment is percent-encoded, so `&` is all that HTML could misread.
        let fragment = self.link.masked().to_fragment().replace('&', "&amp;");
        let element = format!(r#"{LINK_ELEMENT} content="{fragment}"></head>"#);
        let page = String::from_utf8_lossy(&self.files[INDEX]).replacen("</head>", &element, 1);
        self.files.insert(INDEX.into(), page.into());
        self.files
    }
}

/// Whether this is the index of a site that an earlier run wrote.
pub fn is_own_index(page: &[u8]) -> bool {
    String::from_utf8_lossy(page).contains(LINK_ELEMENT)
}

/// A name that any file system takes, and that no host serves as a page or runs as a script.
fn published_name(name: &str) -> String {
    const INERT: [&str; 11] = [
        "txt",
        "log",
        "json",
        "jsonl",
        "csv",
        "gz",
        "zip",
        "patch",
        "diff",
        "mbox",
        "changeline",
    ];
    let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name = name.replace(is_unsafe, "-");
    // Many hosts hide a file whose name starts with a dot.
    let name = name.trim_start_matches('.');
    let extension = Path::new(name).extension().unwrap_or_default();
    match INERT
        .iter()
        .any(|inert| extension.eq_ignore_ascii_case(inert))
    {
        true => name.into(),
        false => format!("{name}.txt"),
    }
}

#[cfg(test)]
mod tests {
    use super::published_name;

    #[test]
    fn a_published_name_has_no_folders_and_is_never_that_of_a_page() {
        for (name, published) in [
            ("changes.JSON", "changes.JSON"),
            ("Changes.html", "Changes.html.txt"),
            ("origin/main..HEAD", "origin-main..HEAD.txt"),
            ("../a.txt", "-a.txt"),
        ] {
            assert_eq!(published_name(name), published);
        }
    }
}
