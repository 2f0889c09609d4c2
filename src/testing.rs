//! What tests have in common: fixtures, outside data, and seeded property tests.

use std::{
    env,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};

/// A path in `tests/fixtures/`.
pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(path)
}

/// A path in the folder of outside data, which `CHANGELINE_DATA` names.
///
/// It panics if the data is absent, so mark the test `#[ignore = "needs CHANGELINE_DATA"]`.
#[track_caller]
pub fn outside(path: &str) -> PathBuf {
    let folder = env::var_os("CHANGELINE_DATA").expect("set CHANGELINE_DATA to the outside data");
    let full = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .join(path);
    assert!(full.exists(), "{} is absent", full.display());
    full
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
