//! Reads a git repository, and writes what `git log` would print of it. gitoxide decodes the objects, refs and
//! indexes. It can read a pack only from a memory map, so this crate fetches the bytes itself, in slices.

mod changes;
mod commit;
mod config;
mod files;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod list;
mod objects;
mod refs;
mod repository;
#[cfg(test)]
mod tests;
mod trouble;
mod walk;

use model::{Problem, Severity};
use protocol::repository::{Answer, Question};

use files::Files;
use list::List;
use repository::Repository;

pub use files::File;

#[derive(Default)]
pub struct Reader {
    repository: Option<Repository>,
    list: Option<List>,
}

impl Reader {
    /// `files` are those that `Question::Open` names, in its order.
    pub fn answer(&mut self, question: Question, files: Vec<Box<dyn File>>) -> Answer {
        let mut answer = Answer::default();
        if let Err(cause) = self.fill(&mut answer, question, files) {
            answer.problems.push(Problem::new(Severity::Error, cause));
        }
        // git takes a file for text if its NULs come late, and the importer would then take all this for binary.
        if answer.text.contains('\0') {
            answer.text = answer.text.replace('\0', "\u{fffd}");
        }
        answer
    }

    fn fill(
        &mut self,
        answer: &mut Answer,
        question: Question,
        files: Vec<Box<dyn File>>,
    ) -> Result<(), String> {
        match (question, &mut self.repository, &mut self.list) {
            (Question::Open(folder), ..) => {
                let mut repository =
                    Repository::open(Files::new(folder.paths, files), &mut answer.problems)?;
                answer.opened = Some(repository.describe(&folder.name)?);
                (self.repository, self.list) = (Some(repository), None);
            }
            (Question::List(range), Some(repository), list) => {
                *list = Some(List::start(repository, &range, answer)?)
            }
            (Question::Count(hash), Some(repository), _) => {
                answer.commits = repository.resolve(&hash).is_ok().into()
            }
            (Question::More, Some(repository), Some(list)) => list.go_on(repository, answer),
            (Question::Changes(ids, detail), Some(repository), _) => {
                changes::write(repository, &ids, detail, answer)?
            }
            _ => return Err("The repository is no longer open. Drop it again.".into()),
        }
        Ok(())
    }
}
