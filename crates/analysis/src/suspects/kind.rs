//! The kind of a failure, which decides how much each signal counts.
//!
//! Whoever last touched the line of a compiler's error is nearly always guilty. Whoever last touched
//! a failing test is often innocent.

use import::failure::{Failure, Place, Role, Tool};

use super::files::{FilePath, Language};

/// C and C++ have kinds of their own. Their builds differ by platform and flags, so code fails in CI
/// that worked for its author, and a change of build files is often the cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A compiler or a linter refused the code.
    Build,
    /// The code ran, and stopped in one of the product's own files.
    Crash,
    /// A test failed, and no stack leads into the product.
    Test,
    #[default]
    BuildInC,
    /// A crash or a failing test.
    RunInC,
}

pub const KINDS: usize = Kind::ALL.len();

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::Build,
        Self::Crash,
        Self::Test,
        Self::BuildInC,
        Self::RunInC,
    ];

    pub fn name(self) -> &'static str {
        ["build", "crash", "test", "c-build", "c-run"][self as usize]
    }

    /// Whether the code failed while it ran, and not while it was built.
    pub fn has_run(self) -> bool {
        !matches!(self, Self::Build | Self::BuildInC)
    }

    pub fn is_in_c(self) -> bool {
        matches!(self, Self::BuildInC | Self::RunInC)
    }

    /// The first failure that is more than a guess decides, except that a few stacks say more than
    /// many assertions.
    pub fn of(failures: &[Failure]) -> Self {
        let known = failures.iter().find(|it| it.tool != Tool::Unknown);
        let Some(first) = known.or(failures.first()) else {
            return Self::default();
        };
        let crashes = failures.iter().filter(|it| is_crash(it)).count();
        match (has_run(first), is_in_c(first)) {
            (false, true) => Self::BuildInC,
            (true, true) => Self::RunInC,
            (false, false) => Self::Build,
            (true, false) if crashes * 4 >= failures.len() => Self::Crash,
            (true, false) => Self::Test,
        }
    }
}

pub(super) fn is_frame(place: &Place) -> bool {
    matches!(place.role, Role::Frame { .. })
}

fn is_crash(failure: &Failure) -> bool {
    let frames = failure.places.iter().filter(|place| is_frame(place));
    let mut files = frames.map(|place| FilePath::new(&place.path));
    files.any(|file| !file.is_test() && !file.is_foreign())
}

fn has_run(failure: &Failure) -> bool {
    // A runner that no reader knows still names the test's file, and not as a compiler would.
    let mentions_test =
        |place: &Place| place.role == Role::Mention && FilePath::new(&place.path).is_test();
    let has_error = failure.places.iter().any(|place| place.role == Role::Error);
    !failure.tests.is_empty()
        || matches!(failure.tool, Tool::Crash | Tool::Sanitizer)
        || failure.places.iter().any(is_frame)
        || failure.tool == Tool::Unknown && !has_error && failure.places.iter().any(mentions_test)
}

fn is_in_c(failure: &Failure) -> bool {
    use Tool::{Build, CTest, Compiler, Crash, GoogleTest, Linker, Lit, Msvc, Sanitizer, Unknown};
    let mut files = failure
        .places
        .iter()
        .map(|place| FilePath::new(&place.path));
    match files.find_map(|file| file.language()) {
        // lit's tests are inputs, in any language, to a program in C++.
        Some(language) => language == Language::C || failure.tool == Lit,
        None => matches!(
            failure.tool,
            Compiler
                | Msvc
                | Linker
                | Build
                | Lit
                | GoogleTest
                | CTest
                | Sanitizer
                | Crash
                | Unknown
        ),
    }
}
