//! What tests have in common: the data in `../shared`, and seeded property tests.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};

/// A path in `../shared`. Where it is absent the test says that it is skipped; in CI it fails.
pub fn shared(path: &str) -> Option<PathBuf> {
    let full = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path);
    if full.exists() {
        return Some(full);
    }
    assert!(
        std::env::var_os("CI").is_none(),
        "CI needs ../shared/{path}"
    );
    // The test runner would swallow `eprintln!`.
    writeln!(std::io::stderr(), "skipped: ../shared/{path} is absent").unwrap();
    None
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
