//! A real repository to bisect in, and how a bisection there ended.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::interface::outcome;

/// A repository on the branch `main`, whose commit number N has the tag `cN` and the subject "Change N".
/// That commit adds the file `src/N.c`, which all its descendants have too. The file `number` holds N.
pub struct Repository(pub TempDir);

pub struct Ending {
    pub code: i32,
    pub out: String,
    pub progress: String,
}

impl Repository {
    /// Takes each commit's parents.
    pub fn of(commits: &[impl AsRef<[usize]>]) -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        repository.git("init --quiet --initial-branch=main");
        let (mut stream, mut files) = (String::new(), Vec::<Vec<usize>>::new());
        let data = |text: String| format!("data {}\n{text}\n", text.len());
        for (number, parents) in commits.iter().map(AsRef::as_ref).enumerate() {
            let mut own: Vec<_> = parents.iter().flat_map(|&it| files[it].clone()).collect();
            own.push(number);
            own.sort_unstable();
            own.dedup();
            stream += &format!("commit refs/tags/c{number}\nmark :{}\n", number + 1);
            stream += &format!(
                "committer A. Author <a@example.org> {} +0000\n",
                1_600_000_000 + number
            );
            stream += &data(format!("Change {number}"));
            for (index, parent) in parents.iter().enumerate() {
                stream += &format!(
                    "{} :{}\n",
                    if index == 0 { "from" } else { "merge" },
                    parent + 1
                );
            }
            for file in &own {
                stream += &format!(
                    "M 644 inline src/{file}.c\n{}",
                    data(format!("int part{file};\n"))
                );
            }
            stream += &format!("M 644 inline number\n{}", data(format!("{number}\n")));
            files.push(own);
        }
        stream += &format!("reset refs/heads/main\nfrom :{}\n", commits.len());
        let mut import = repository.command("git");
        let import = import
            .args(["fast-import", "--quiet"])
            .stdin(Stdio::piped());
        let mut import = import.spawn().unwrap();
        import
            .stdin
            .take()
            .unwrap()
            .write_all(stream.as_bytes())
            .unwrap();
        assert!(import.wait().unwrap().success());
        repository.git("reset --quiet --hard");
        repository
    }

    pub fn line(count: usize) -> Self {
        let parents = (0..count).map(|number| Vec::from_iter(number.checked_sub(1)));
        Self::of(&parents.collect::<Vec<_>>())
    }

    /// Keeps out the git settings of whoever runs the tests.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).envs([
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("GIT_AUTHOR_NAME", "A. Author"),
            ("GIT_COMMITTER_NAME", "A. Author"),
            ("EMAIL", "a@example.org"),
            ("LC_ALL", "C"),
        ]);
        // Scripts keep their notes here, where no checkout reaches.
        command.env("NOTES", self.0.path().join(".git"));
        command
    }

    pub fn git(&self, arguments: &str) -> String {
        let mut git = self.command("git");
        git.args(arguments.split(' '));
        let (code, out, complaint) = outcome(git, "");
        assert_eq!(code, 0, "git {arguments}: {complaint}");
        out.trim().into()
    }

    pub fn id(&self, number: usize) -> String {
        self.git(&format!("rev-parse c{number}"))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The branch, the commit and any changes.
    pub fn state(&self) -> String {
        self.git("status --porcelain=2 --branch")
    }

    pub fn changeline(&self, options: &str, command: &[&str]) -> Command {
        let mut changeline = self.command(env!("CARGO_BIN_EXE_changeline"));
        changeline
            .arg("bisect")
            .args(options.split(' '))
            .arg("--")
            .args(command);
        changeline
    }

    /// However it ends, the checkout must be as it was.
    pub fn run(&self, changeline: Command) -> Ending {
        let before = self.state();
        let (code, out, progress) = outcome(changeline, "");
        assert_eq!(self.state(), before, "{progress}");
        Ending {
            code,
            out,
            progress,
        }
    }

    /// The script is given the commit's number as `$n`, and how often it has run there as `$runs`.
    pub fn bisect(&self, options: &str, script: &str) -> Ending {
        self.write(".git/built", "");
        let script = format!(
            r#"n=$(cat number); echo $n >>"$NOTES/built"; runs=$(grep -cx $n "$NOTES/built"); {script}"#
        );
        self.run(self.changeline(options, &["sh", "-c", &script]))
    }

    /// The numbers of the commits that the last bisection ran its script on.
    pub fn built(&self) -> Vec<usize> {
        let numbers = self.read(".git/built");
        numbers.lines().map(|it| it.parse().unwrap()).collect()
    }
}

impl Ending {
    #[track_caller]
    pub fn assert_proves(&self, id: &str) {
        let Self {
            code,
            out,
            progress,
        } = self;
        let last = out.lines().last().unwrap_or_default();
        assert!(*code == 0 && last.starts_with(id), "{progress}{out}");
    }

    #[track_caller]
    pub fn assert_says(&self, expected: i32, words: &str) {
        let all = format!("{}{}", self.progress, self.out);
        assert!(
            self.code == expected && all.contains(words),
            "{}: {all}",
            self.code
        );
        assert!(!all.contains("first bad commit"), "{all}");
    }
}
