//! What a failure gives to look for in commits: files, lines, symbols, words and echoed source.

mod table;
mod text;

use import::failure::{Failure, Place, Role};
use model::gate::MASK;

use super::{
    files::{FilePath, name_of},
    words::Key,
};
use table::clue;

pub use table::{Clue, ClueId, Table};

/// Each is compared with every path of every commit.
const MOST_FILES: usize = 128;

pub struct NamedFile {
    pub path: FilePath,
    pub role: Role,
}

pub struct NamedLine {
    pub file: ClueId,
    pub number: u32,
    pub role: Role,
}

#[derive(Clone, Copy, Default)]
pub struct Symbol {
    /// The error is about this very symbol: it is undefined, say, or unused.
    pub is_at_fault: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Word {
    pub is_in_path: bool,
}

#[derive(Default)]
pub struct Clues {
    pub files: Table<String, NamedFile>,
    pub lines: Table<(ClueId, u32), NamedLine>,
    pub stems: Table<String>,
    pub symbols: Table<String, Symbol>,
    pub words: Table<Key, Word>,
    /// Whole lines without their white space, in case they are echoed source.
    pub echoes: Table<Vec<u8>>,
    /// Runs of three tokens, which find an assertion or a message inside a longer line.
    pub phrases: Table<[ClueId; 3]>,
    /// Every token that is a part of a phrase.
    pub tokens: Table<String>,
    /// The first line that blames a linker, a missing file or somebody else's code.
    pub setup_line: Option<u32>,
    /// Something is undeclared or unused, which is what conditional compilation brings about.
    pub lacks_something: bool,
}

impl Clues {
    pub fn of(failures: &[Failure]) -> Self {
        let mut clues = Self::default();
        clues.add_places(failures);
        for failure in failures {
            for (index, line) in failure.lines.iter().enumerate() {
                let next = failure.lines.get(index + 1).map_or("", |next| &next.text);
                clues.add_line(&line.text.replace(MASK, "…"), next, line.number);
            }
            for test in &failure.tests {
                let naming = failure.lines.iter().find(|line| line.text.contains(test));
                let line = naming.or(failure.lines.first());
                clues.add_test(test, line.map_or(1, |line| line.number));
            }
        }
        clues
    }

    pub fn is_empty(&self) -> bool {
        self.files.clues.is_empty() && self.words.clues.is_empty()
    }

    /// The file with the greatest weight as a clue.
    pub fn main_file(&self) -> Option<ClueId> {
        let files = self.files.iter().map(|(id, _, file)| (id, file.weight));
        let weightiest = files.reduce(|best, next| if next.1 > best.1 { next } else { best });
        weightiest.map(|(id, _)| id)
    }

    fn add_places(&mut self, failures: &[Failure]) {
        let places = || failures.iter().flat_map(innermost_first);
        let is_foreign = |place: &&Place| FilePath::new(&place.path).is_foreign();
        let in_foreign_code = |place: &&Place| place.role == Role::Error && is_foreign(place);
        self.setup_line = places().find(in_foreign_code).map(|place| place.log_line);
        for place in places().filter(|place| !is_foreign(place)) {
            self.add_place(place, 1.0);
        }
        // The weightiest file of the project's own gets the full weight, even if the log names it
        // only in passing.
        let best = self.main_file().map_or(1.0, |id| self.files.get(id).weight);
        let files = self.files.clues.iter_mut().map(|file| &mut file.weight);
        let lines = self.lines.clues.iter_mut().map(|line| &mut line.weight);
        let stems = self.stems.clues.iter_mut().map(|stem| &mut stem.weight);
        for weight in files.chain(lines).chain(stems) {
            *weight /= best;
        }
        // The project itself may have been installed among other people's code.
        for place in places().filter(is_foreign) {
            self.add_place(place, 0.3);
        }
    }

    fn add_place(&mut self, place: &Place, trust: f32) {
        let (role, log_line) = (place.role, place.log_line);
        let known = self.files.find(&place.path).map(|(id, _)| usize::from(id));
        let earlier_files = known.unwrap_or(self.files.clues.len());
        if earlier_files >= MOST_FILES {
            return;
        }
        let by_role = match role {
            Role::Error | Role::Warning | Role::Test => 1.0,
            Role::Mention if place.line.is_some() => 0.9,
            Role::Frame { .. } | Role::Target | Role::Mention => 0.7,
            Role::Note => 0.6,
            Role::IncludedFrom => 0.5,
        };
        // Later errors often follow from the first, and outer frames only passed the call on.
        let weight = trust * by_role / (1.0 + 0.1 * earlier_files as f32);
        let (path, name) = (FilePath::new(&place.path), name_of(&place.path));
        if !path.stem().is_empty() {
            self.stems.add(path.stem(), clue(name, weight, log_line));
        }
        let file = Clue {
            text: name.to_owned(),
            weight,
            log_line,
            about: NamedFile { path, role },
        };
        let file = self.files.add(place.path.clone(), file);
        // A heading such as "In function" names the file before its error does.
        if let Some(known) = file.map(|id| &mut self.files.clues[usize::from(id)])
            && known.log_line == log_line
        {
            known.about.role = role;
        }
        if let (Some(file), Some(number)) = (file, place.line) {
            let line = Clue {
                text: name.to_owned(),
                weight,
                log_line,
                about: NamedLine { file, number, role },
            };
            self.lines.add((file, number), line);
        }
    }
}

/// Python prints a stack from its outermost call, and other tools from its innermost.
fn innermost_first(failure: &Failure) -> Vec<&Place> {
    let mut places: Vec<_> = failure.places.iter().collect();
    let mut depths = places.iter().filter_map(|place| match place.role {
        Role::Frame { depth } => Some(depth),
        _ => None,
    });
    if matches!((depths.next(), depths.next()), (Some(first), Some(second)) if first > second) {
        places.reverse();
    }
    places
}
