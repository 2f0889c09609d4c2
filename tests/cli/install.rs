//! What `cargo install` needs of the repository.

use std::process::Command;

use serde_json::Value;

/// Given a git URL, Cargo refuses to choose between two packages that have programs.
#[test]
fn only_the_root_package_has_programs() {
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version=1"])
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let has_program = |package: &&Value| {
        let targets = package["targets"].as_array().unwrap();
        targets.iter().any(|target| target["kind"][0] == "bin")
    };
    let packages = metadata["packages"].as_array().unwrap();
    let with_programs = packages.iter().filter(has_program);
    let names: Vec<_> = with_programs.map(|package| &package["name"]).collect();
    assert_eq!(names, ["changeline"]);
}
