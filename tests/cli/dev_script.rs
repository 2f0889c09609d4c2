//! How `./dev` installs its tools, tried against stand-ins for the installers.

use std::{
    env, fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

/// Runs a line of shell after `scripts/tools.sh`, with these scripts in place of real programs.
/// Returns whether it succeeded, and all that it printed.
fn run(line: &str, stand_ins: &[(&str, &str)]) -> (bool, String) {
    let home = tempfile::tempdir().unwrap();
    for (name, script) in stand_ins {
        let path = home.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let tools = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/tools.sh");
    let path = format!("{}:{}", home.path().display(), env::var("PATH").unwrap());
    let output = Command::new("bash")
        .args(["-c", &format!("exec 2>&1; source \"$0\"; {line}"), tools])
        .env_clear()
        .env("HOME", home.path())
        .env("PATH", path)
        .current_dir(home.path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    (output.status.success(), printed)
}

#[test]
fn an_install_from_conda_fails_when_micromamba_does() {
    let install = |script| run("from_conda prefix trunk", &[("micromamba", script)]).0;
    assert_eq!((install("exit 0"), install("exit 1")), (true, false));
}

#[test]
fn sudo_is_run_only_with_consent() {
    let stand_ins = [
        ("id", "echo 1000"),
        ("sudo", "echo sudo \"$@\""),
        ("apt-get", "echo apt-get"),
    ];
    assert_eq!(run("from_apt xvfb", &stand_ins), (false, "".into()));
    let (installed, printed) = run("DEV_SUDO=yes from_apt xvfb", &stand_ins);
    assert!(installed && printed.ends_with("apt-get install -y -qq xvfb\n"));
}

#[test]
fn node_is_downloaded_if_nothing_else_has_it_and_only_with_the_right_checksum() {
    let stand_ins = [
        ("node", "exit 1"),
        ("micromamba", "exit 1"),
        ("uname", "[ $1 = -s ] && echo Linux || echo x86_64"),
    ];
    let publish = r#"
        name=node-v$NODE_VERSION-linux-x64
        mkdir -p $name/bin v$NODE_VERSION
        printf '#!/bin/sh\necho downloaded' > $name/bin/node && chmod +x $name/bin/node
        tar -czf $name.tar.gz $name
        { sha256sum $name.tar.gz 2>/dev/null || shasum -a 256 $name.tar.gz; } > v$NODE_VERSION/SHASUMS256.txt
        mv $name.tar.gz v$NODE_VERSION
        NODEJS_ORG_MIRROR=file://$PWD"#;
    let (_, printed) = run(&format!("{publish}; need_node; node"), &stand_ins);
    assert!(printed.ends_with("OK\ndownloaded\n"), "{printed}");
    let spoil = "echo >> v$NODE_VERSION/$name.tar.gz";
    let (installed, printed) = run(&format!("{publish}; {spoil}; need_node"), &stand_ins);
    assert!(
        !installed && printed.contains("install Node.js"),
        "{printed}"
    );
}
