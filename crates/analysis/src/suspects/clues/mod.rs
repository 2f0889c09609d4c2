//! What a failure gives to look for in commits: files, lines, symbols, words and echoed source.

mod difference;
mod table;
mod tests_named;
mod text;

use import::failure::{Failure, Place, Role};
use model::gate::MASK;

use super::{
    files::{FilePath, Language, name_of},
    kind::{Kind, is_frame},
    words::{Key, Phrase},
};
use table::{Shared, clue};

pub use difference::Side;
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
    /// It is quoted or written as code, and so is no mere word of a sentence.
    pub is_name: bool,
    /// The error is about this very symbol.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is used, and isn't there.
    Missing,
    /// It is unused, defined twice, or called in the wrong way.
    Other,
}

#[derive(Default)]
pub struct Clues {
    pub kind: Kind,
    pub files: Table<String, NamedFile>,
    pub lines: Table<(ClueId, u32), NamedLine>,
    pub stems: Table<String>,
    pub symbols: Table<String, Symbol>,
    pub words: Table<Key>,
    /// Two words that are neighbours, which match by chance far less often than one.
    pub pairs: Table<Key>,
    /// The failing tests, by the names that their source gives them.
    pub tests: Table<String>,
    pub test_words: Table<Key>,
    /// The tokens that are on one side of an assertion and not on the other.
    pub differences: Table<String, Side>,
    /// Whole lines without their white space, in case they are echoed source.
    pub echoes: Table<Vec<u8>>,
    /// Runs of up to three tokens, which find an assertion or a message inside a longer line.
    pub phrases: Table<Phrase>,
    /// Those of the files, each once.
    pub languages: Vec<Language>,
    /// One of the files is a test.
    pub names_test: bool,
    /// The first line that blames a linker, a missing file or somebody else's code.
    pub setup_line: Option<u32>,
    /// Something is undeclared or unused, which is what conditional compilation brings about.
    pub lacks_something: bool,
}

impl Clues {
    pub fn of(failures: &[Failure]) -> Self {
        let mut clues = Self {
            kind: Kind::of(failures),
            ..Self::default()
        };
        for failure in failures {
            clues.add_places(failure);
            clues.add_text(failure);
            if clues.kind.has_run() {
                clues.add_differences(failure);
            }
            clues.tables().into_iter().for_each(Shared::end_failure);
        }
        // A compiler's later errors often follow from its first, so their number says nothing.
        if clues.kind.has_run() {
            for table in clues.tables() {
                table.weigh_by_spread(failures.len());
            }
        }
        clues.raise_main_file();
        // The project itself may have been installed among other people's code.
        let places = failures.iter().flat_map(innermost_first);
        for place in places.filter(|place| is_foreign(place)) {
            clues.add_place(place, 0.3, 0);
        }
        clues
    }

    fn tables(&mut self) -> [&mut dyn Shared; 11] {
        [
            &mut self.pairs,
            &mut self.files,
            &mut self.lines,
            &mut self.stems,
            &mut self.symbols,
            &mut self.words,
            &mut self.tests,
            &mut self.test_words,
            &mut self.differences,
            &mut self.echoes,
            &mut self.phrases,
        ]
    }

    fn add_text(&mut self, failure: &Failure) {
        let is_foreign_frame = |number| {
            let mut places = failure.places.iter();
            places.any(|place| place.log_line == number && is_frame(place) && is_foreign(place))
        };
        for (index, line) in failure.lines.iter().enumerate() {
            if !is_foreign_frame(line.number) {
                let next = failure.lines.get(index + 1).map_or("", |next| &next.text);
                self.add_line(&line.text.replace(MASK, "…"), next, line.number);
            }
        }
        for test in &failure.tests {
            let naming = failure.lines.iter().find(|line| line.text.contains(test));
            let line = naming.or(failure.lines.first());
            self.add_test(test, line.map_or(1, |line| line.number));
        }
    }

    fn add_differences(&mut self, failure: &Failure) {
        for found in difference::differences(failure) {
            let (token, log_line) = (found.token, found.log_line);
            self.words.add_words(&token, 1.0, log_line);
            let difference = Clue {
                weight: (token.len() as f32 / 8.0).min(1.0),
                text: token.clone(),
                log_line,
                about: found.side,
            };
            self.differences.add(token, difference);
        }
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

    fn add_places(&mut self, failure: &Failure) {
        let mut frames = 0;
        for place in innermost_first(failure) {
            if !is_foreign(place) {
                self.add_place(place, 1.0, frames);
                frames += u8::from(is_frame(place) && frames < u8::MAX);
            } else if place.role == Role::Error {
                self.setup_line.get_or_insert(place.log_line);
            }
        }
    }

    /// The weightiest file of the project's own gets the full weight, even if the log names it only
    /// in passing.
    fn raise_main_file(&mut self) {
        let best = self.main_file().map_or(1.0, |id| self.files.get(id).weight);
        let files = self.files.clues.iter_mut().map(|file| &mut file.weight);
        let lines = self.lines.clues.iter_mut().map(|line| &mut line.weight);
        let stems = self.stems.clues.iter_mut().map(|stem| &mut stem.weight);
        for weight in files.chain(lines).chain(stems) {
            *weight = (*weight / best).min(1.0);
        }
    }

    /// `inner_frames` is how many of the project's frames lie inside this place's.
    fn add_place(&mut self, place: &Place, trust: f32, inner_frames: u8) {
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
        let lateness = match (self.kind.has_run(), role) {
            (false, _) => 0.1 * earlier_files as f32,
            (_, Role::Frame { .. }) => 0.6 * f32::from(inner_frames),
            _ => 0.0,
        };
        let weight = trust * by_role / (1.0 + lateness);
        let (path, name) = (FilePath::new(&place.path), name_of(&place.path));
        self.names_test |= path.is_test();
        let language = path.language().filter(|it| !self.languages.contains(it));
        self.languages.extend(language);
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

fn is_foreign(place: &Place) -> bool {
    FilePath::new(&place.path).is_foreign()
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
