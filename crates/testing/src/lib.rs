//! What tests have in common: fixtures, outside data, and seeded property tests.

mod repository;
mod views;

use std::{
    env,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};

pub use repository::{History, Repository, any_history};
pub use views::{any_address, any_view};

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate is in crates/")
}

/// A path in `tests/fixtures/`.
pub fn fixture(path: &str) -> PathBuf {
    root().join("tests/fixtures").join(path)
}

/// A path in the folder of outside data, which `CHANGELINE_DATA` names.
///
/// It panics if the data is absent, so mark the test `#[ignore = "needs CHANGELINE_DATA"]`.
#[track_caller]
pub fn outside(path: &str) -> PathBuf {
    let folder = env::var_os("CHANGELINE_DATA").expect("set CHANGELINE_DATA to the outside data");
    let full = root().join(folder).join(path);
    assert!(full.exists(), "{} is absent", full.display());
    full
}

/// The folder of clones that `CHANGELINE_CLONES` names, each called `OWNER+NAME`.
///
/// Put the test in a module `with_clones`, and mark it `#[ignore = "needs CHANGELINE_CLONES"]`.
#[track_caller]
pub fn clones() -> PathBuf {
    root().join(
        env::var_os("CHANGELINE_CLONES").expect("set CHANGELINE_CLONES to a folder of clones"),
    )
}

/// Checks how a fixture was read against the snapshot beside it, `NAME.snap`.
pub fn assert_reading(fixture: &Path, reading: &str) {
    let name = fixture.file_name().unwrap().to_string_lossy();
    insta::with_settings!(
        { snapshot_path => fixture.parent().unwrap(), prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(&*name, reading) }
    );
}

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
