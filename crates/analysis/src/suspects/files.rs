//! What a path says about a file, and how far two paths agree.

/// A path in lower case, since some compilers print it so.
#[derive(Clone, Debug, PartialEq)]
pub struct FilePath {
    text: String,
    name_start: usize,
    is_test: bool,
}

/// Many folders have a file with such a name, so the folder is what tells them apart.
const NAMED_BY_FOLDER: [&str; 6] = ["mod", "index", "__init__", "lib", "main", "types"];

const BUILD_NAMES: [&str; 14] = [
    "makefile",
    "meson",
    "cmake",
    "config",
    "cargo.",
    "go.mod",
    "go.sum",
    "pom.xml",
    "gradle",
    "package.json",
    "-lock.",
    "requirements",
    "pyproject",
    "setup.py",
];
const BUILD_EXTENSIONS: [&str; 11] = [
    "mk", "gn", "gni", "gyp", "gypi", "map", "def", "bazel", "bzl", "lock", "vcxproj",
];
const PROSE_EXTENSIONS: [&str; 8] = ["md", "rst", "txt", "adoc", "pod", "pandoc", "svg", "png"];
const PROSE_NAMES: [&str; 7] = [
    "maintainers",
    "readme",
    "release-notes",
    "changelog",
    "authors",
    "license",
    ".mailmap",
];
/// Languages whose files can call each other count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    DotNet,
    Go,
    JavaScript,
    Jvm,
    OCaml,
    Php,
    Python,
    Ruby,
    Rust,
    Swift,
}

/// Code in these folders uses the product, and the product doesn't use it.
const SIDE_FOLDERS: [&str; 9] = [
    "example",
    "examples",
    "_examples",
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "fuzz",
    "scripts",
];
/// Go may be installed anywhere. Projects in other languages have such folders of their own.
const GO_FOLDERS: [&str; 3] = ["/src/runtime/", "/src/testing/", "/src/reflect/"];
/// Where compilers and package managers keep other people's code.
const FOREIGN_FOLDERS: [&str; 20] = [
    "sun/reflect/",
    "junit/framework/",
    "org/opentest4j/",
    "org/hamcrest/",
    "/gems/",
    "lib/ruby/",
    "_pytest/",
    "usr/include/",
    "usr/lib/",
    "usr/bin/",
    "java/lang/",
    "java/util/",
    "jdk/internal/",
    "org/junit/",
    "pkg/mod/",
    "node_modules/",
    "site-packages/",
    "lib/python",
    ".cargo/registry/",
    "rustc/",
];

impl FilePath {
    pub fn new(path: &str) -> Self {
        Self {
            text: path.to_ascii_lowercase(),
            name_start: path.len() - name_of(path).len(),
            is_test: is_test(path),
        }
    }

    pub fn name(&self) -> &str {
        &self.text[self.name_start..]
    }

    fn base(&self) -> &str {
        self.name().split('.').next().unwrap_or_default()
    }

    fn extension(&self) -> &str {
        self.name().rsplit_once('.').map_or("", |halves| halves.1)
    }

    /// From the innermost outwards.
    fn folders(&self) -> impl Iterator<Item = &str> {
        self.text[..self.name_start].rsplit_terminator('/')
    }

    fn is_named_by_folder(&self) -> bool {
        NAMED_BY_FOLDER.contains(&self.base())
    }

    /// What a source file shares with its header, its test and its object file.
    pub fn stem(&self) -> String {
        let folder = self.folders().find(|folder| *folder != "src");
        let folder = folder.filter(|_| self.is_named_by_folder());
        stem_of(folder.unwrap_or(self.base()))
    }

    pub fn is_build_file(&self) -> bool {
        BUILD_EXTENSIONS.contains(&self.extension())
            || BUILD_NAMES.iter().any(|name| self.name().contains(name))
    }

    pub fn is_prose(&self) -> bool {
        let is_in_docs = self.text.starts_with("doc/") || self.text.starts_with("docs/");
        let is_named_so =
            PROSE_EXTENSIONS.contains(&self.extension()) || PROSE_NAMES.contains(&self.name());
        (is_in_docs || is_named_so) && !self.is_build_file()
    }

    pub fn is_test(&self) -> bool {
        self.is_test
    }

    pub fn language(&self) -> Option<Language> {
        Some(match self.extension() {
            "c" | "h" | "cc" | "cpp" | "cxx" | "hh" | "hpp" | "inc" | "m" | "mm" | "s" | "cu"
            | "td" => Language::C,
            "cs" | "fs" => Language::DotNet,
            "go" => Language::Go,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte" => {
                Language::JavaScript
            }
            "java" | "kt" | "scala" | "groovy" => Language::Jvm,
            "ml" | "mli" => Language::OCaml,
            "php" => Language::Php,
            "py" | "pyx" => Language::Python,
            "rb" => Language::Ruby,
            "rs" => Language::Rust,
            "swift" => Language::Swift,
            _ => return None,
        })
    }

    /// Whether it is source code that the tests may run.
    pub fn is_product(&self) -> bool {
        let is_aside = self
            .folders()
            .any(|folder| SIDE_FOLDERS.contains(&folder) || folder.starts_with('.'));
        let is_only_for_tools = self.name().starts_with('.')
            || self.name().ends_with(".d.ts")
            || self.name() == "setup.py"
            || self.name().contains(".config.");
        self.language().is_some()
            && !(self.is_test || self.is_prose() || is_aside || is_only_for_tools)
    }

    /// Whether it lists the project's changes, and so says in words what a commit does.
    pub fn is_changelog(&self) -> bool {
        let names = ["change", "history", "news", "release"];
        self.language().is_none() && names.iter().any(|name| self.text.contains(name))
    }

    pub fn is_foreign(&self) -> bool {
        let is_in = |folders: &[&str]| folders.iter().any(|folder| self.text.contains(folder));
        is_in(&FOREIGN_FOLDERS) || matches!(self.extension(), "go" | "s") && is_in(&GO_FOLDERS)
    }

    /// How well a changed file answers to this path from a log.
    pub fn agreement(&self, changed: &Self) -> Agreement {
        let pairs = || self.folders().zip(changed.folders());
        let shared = pairs().take_while(|(mine, theirs)| mine == theirs).count();
        // A log's path may start above the repository's root or below it.
        let folders_fit = shared >= 2 || pairs().nth(shared).is_none();
        let is_its_object = (self.text.ends_with(".o") || self.text.ends_with(".obj"))
            && self.base() == changed.base()
            && !changed.extension().starts_with('h');
        // Meson builds `net/ice/flow.c` into `net_ice_flow.c.o`.
        let is_flattened = (self.name().strip_suffix(changed.name()))
            .and_then(|start| start.strip_suffix('_'))
            .zip(changed.folders().next())
            .is_some_and(|(start, folder)| start.ends_with(folder));
        let has_name = self.name() == changed.name() || is_its_object || is_flattened;
        // A header is copied to where it is installed. Any other file keeps its folder, so its bare
        // name in another tree says nothing.
        let may_have_moved = match self.language() {
            Some(Language::C) | None => !self.is_named_by_folder(),
            Some(_) => false,
        };
        let folders_fit = folders_fit && (shared > 0 || may_have_moved || !self.is_foreign());
        Agreement {
            file: has_name && folders_fit,
            name: has_name && (folders_fit || shared > 0 || may_have_moved),
            folder: folders_fit && shared > 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agreement {
    pub file: bool,
    /// The folders may differ, as they do for an installed header or a file that has moved.
    pub name: bool,
    pub folder: bool,
}

/// Whether a word of the path says that it is a test. "test" inside another word, as in `latest.c` and
/// `attestation/`, doesn't. Letter case matters, since it is all that parts the words of `CartTest.java`.
fn is_test(path: &str) -> bool {
    const JOINED_BEFORE: [&str; 7] = ["", "unit", "self", "conf", "doc", "g", "py"];
    let lowered = path.to_ascii_lowercase();
    let says_test = |(at, _)| {
        let word_before = lowered[..at]
            .rsplit(|letter: char| !letter.is_alphabetic())
            .next();
        path[at..].starts_with("Test")
            || word_before.is_some_and(|word| JOINED_BEFORE.contains(&word))
    };
    lowered.match_indices("test").any(says_test)
        || [".spec.", "_spec."]
            .iter()
            .any(|mark| name_of(&lowered).contains(mark))
        || lowered.starts_with("spec/")
}

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// The first byte of the name's stem, if that can be told without working the stem out.
pub fn stem_start(name: &str) -> Option<u8> {
    let start = name.as_bytes().get(..4).unwrap_or(name.as_bytes());
    let may_be_affix = [b"test", b"unit"]
        .iter()
        .any(|affix| start.eq_ignore_ascii_case(*affix));
    let is_plain = start.iter().all(u8::is_ascii_alphanumeric) && !may_be_affix;
    start
        .first()
        .filter(|_| is_plain)
        .map(u8::to_ascii_lowercase)
}

/// `test_url_parser`, `UrlParserTest` and `url-parser` all give `urlparser`.
pub fn stem_of(name: &str) -> String {
    let mut stem = name.to_ascii_lowercase();
    stem.retain(char::is_alphanumeric);
    let bare = ["unittests", "unittest", "tests", "test"]
        .iter()
        .find_map(|affix| stem.strip_suffix(affix).or(stem.strip_prefix(affix)));
    bare.unwrap_or(&stem).to_owned()
}
