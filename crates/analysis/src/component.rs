//! Guesses from a commit's paths which component it is about, for a commit that doesn't name one.

use serde::{Deserialize, Serialize};

use crate::suspects::FilePath;

/// Of a commit that changes more files than this, only the first are looked at.
const MOST_PATHS: usize = 500;
/// A guess between more components than this, all changed alike, would be a toss-up.
const MOST_TIED: usize = 2;
/// Java's packages are about this deep.
const MOST_WRAPPERS: usize = 8;

/// A folder or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Component<'a> {
    weight: Weight,
    /// It has no extension. Tests and documents are called `tests` and `docs`, as the tags for such changes are.
    pub name: &'a str,
    /// From the top of the tree. A folder's ends in a slash.
    pub path: &'a str,
}

/// Each counts only if a commit changes none of the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// A file at the top that is not the product's code, such as a changelog.
    Loose,
    /// Tests, documents, and the settings in a folder such as `.github`.
    Supporting,
    Code,
}

/// The folders that hold most of a project's code, as `src/click/` does. Like `src`, they name no
/// component, but the folders and files inside them do.
#[derive(Default, Serialize, Deserialize)]
pub struct Wrappers(Vec<String>);

impl Wrappers {
    /// `commits` gives each commit's paths.
    pub fn of<'a, Paths: Iterator<Item = &'a str>>(
        commits: impl Iterator<Item = Paths> + Clone,
    ) -> Self {
        let mut wrappers = Self::default();
        while wrappers.0.len() < MOST_WRAPPERS {
            let found = commits.clone().filter_map(|it| wrappers.component(it));
            let code = found.filter(|it| it.weight == Weight::Code);
            let mut paths: Vec<_> = code.map(|it| it.path).collect();
            paths.sort_unstable();
            let is_wrapper = |run: &&[&str]| {
                run.len() * 2 > paths.len() && run[0].ends_with('/') && !wrappers.has(run[0])
            };
            match paths.chunk_by(PartialEq::eq).find(is_wrapper) {
                Some(run) => wrappers.0.push(run[0].into()),
                None => break,
            }
        }
        wrappers
    }

    /// The component with most of the paths. If many are level, it is the folder that holds them all.
    pub fn component<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Option<Component<'a>> {
        let paths = paths.take(MOST_PATHS);
        let mut all: Vec<_> = paths.filter_map(|path| self.holding(path)).collect();
        let weight = all.iter().map(|it| it.weight).max()?;
        all.retain(|it| it.weight == weight);
        all.sort_unstable();
        let runs = all.chunk_by(|left, right| left.name == right.name);
        let most = runs.clone().map(<[_]>::len).max()?;
        let mut tied = runs.filter(|run| run.len() == most).map(|run| run[0]);
        if tied.clone().count() <= MOST_TIED {
            return tied.next_back();
        }
        let path = tied.next()?.parent();
        let name = path.rsplit('/').nth(1).filter(|name| !name.is_empty())?;
        (tied.all(|it| it.parent() == path)).then_some(Component { weight, name, path })
    }

    fn has(&self, folder: &str) -> bool {
        self.0.iter().any(|it| it == folder)
    }

    fn holding<'a>(&self, whole: &'a str) -> Option<Component<'a>> {
        // Subversion's paths start with a slash.
        let top = whole.len() - whole.trim_start_matches('/').len();
        let mut end = top;
        let label = whole[top..].split_inclusive('/').find(|label| {
            end += label.len();
            !label.strip_suffix('/').is_some_and(is_generic) && !self.has(&whole[..end])
        })?;
        let bare = label.trim_end_matches('/');
        let stem = bare.split('.').find(|part| !part.is_empty())?;
        let is_any = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(bare));
        let (weight, name) = match () {
            () if bare.len() == whole.len() - top => match FilePath::new(bare).is_product() {
                true => (Weight::Code, stem),
                false => (Weight::Loose, stem),
            },
            () if is_any(&["t", "test", "tests", "testing", "testsuite", "spec"]) => {
                (Weight::Supporting, "tests")
            }
            () if is_any(&["doc", "docs", "documentation"]) => (Weight::Supporting, "docs"),
            () if bare.starts_with('.') => (Weight::Supporting, stem),
            () => (Weight::Code, stem),
        };
        let path = &whole[..end];
        Some(Component { weight, name, path })
    }
}

impl<'a> Component<'a> {
    /// The last part of its path: `core.py`, or `docs/`.
    pub fn label(&self) -> &'a str {
        &self.path[self.parent().len()..]
    }

    /// Whether its name would do as a heading. Those of `lib/` and `README.md` would not.
    pub fn has_telling_name(&self) -> bool {
        self.path.trim_start_matches('/').contains('/')
            && !is_generic(self.label().trim_end_matches('/'))
    }

    fn parent(&self) -> &'a str {
        let slash = self.path.trim_end_matches('/').rfind('/');
        &self.path[..slash.map_or(0, |at| at + 1)]
    }
}

fn is_generic(folder: &str) -> bool {
    matches!(
        folder,
        "src" | "source" | "lib" | "include" | "packages" | "crates" | "pkg" | "cmd" | "internal"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each commit is its paths, with spaces between them.
    fn guesses<const N: usize>(commits: [&str; N]) -> [&str; N] {
        let wrappers = Wrappers::of(commits.iter().map(|paths| paths.split(' ')));
        commits.map(|paths| {
            wrappers
                .component(paths.split(' '))
                .map_or("", |it| it.path)
        })
    }

    #[test]
    fn code_outweighs_tests_and_documents_which_outweigh_loose_files() {
        assert_eq!(
            guesses([
                "NEWS.md t/a.sh t/b.sh net/tcp.c",
                "NEWS.md README.md Documentation/a.txt",
                "NEWS.md",
                "shell.go shell_test.go docs/a.md docs/b.md",
                ".github/a.yml .github/b.yml /disk/a.c",
            ]),
            ["net/", "Documentation/", "NEWS.md", "shell.go", "/disk/"]
        );
    }

    #[test]
    fn the_folder_that_holds_most_of_the_code_is_looked_into() {
        assert_eq!(
            guesses([
                "src/main/java/shop/Cart.java",
                "src/main/java/shop/pay/Card.java src/main/java/shop/pay/Cash.java",
                "src/main/java/shop/Till.java src/test/java/shop/TillTest.java",
                "tools/pack.py",
            ]),
            [
                "src/main/java/shop/Cart.java",
                "src/main/java/shop/pay/",
                "src/main/java/shop/Till.java",
                "tools/"
            ]
        );
    }

    #[test]
    fn a_change_all_over_gets_the_folder_that_holds_it_or_no_guess() {
        assert_eq!(
            guesses([
                "lib/a.c lib/b.c lib/c.c",
                "a/x.c b/x.c c/x.c",
                "a.c b.c c.c",
                "/",
                ""
            ]),
            ["lib/", "", "", "", ""]
        );
    }
}
