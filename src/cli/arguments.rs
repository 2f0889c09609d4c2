//! The command line's arguments and help.

use std::{io, path::PathBuf};

use clap::{
    Args, Parser, Subcommand,
    builder::{ArgPredicate, PossibleValuesParser, TypedValueParser},
};
use clap_complete::Shell;
use import::{Copies, ReadAs};
use model::{Aside, Choice, LinkPattern, Style, repository_url};

use super::{bisect, open, range, site, suspects, urls::Urls};

pub const EXAMPLES: &str = "\
Examples:
  changeline open v1.0..v1.1
  changeline open good..bad --failure console.log
  changeline suspects good..bad --failure console.log
  changeline suspects https://github.com/OWNER/REPO/actions/runs/812
  changeline bisect good..bad --failure console.log -- make check
  changeline list changes.txt -q '[X86] OR [ARM] -is:nfc'
  changeline list v1.0..v1.1 --format notes
  changeline list upstream.log branch.log -q 'file:upstream -is:picked'
  changeline list green.json red.json -q only:red.json
  changeline link changes.txt -q is:reverted --base https://example.org/changeline/

Queries:
  word  \"a phrase\"  /regex/  -not  a OR b  ( … )  [Tag]  tag:a,b  tag:start*
  subject: body: author: reviewer: path: file: only: id: ref: after: before: row:
  is:nfc revert reverted reland cancelled duplicate untagged merge uncertain
  is:breaking followup fixed picked unfixed needed

Exit codes: 0 with matches, 1 with none, 2 on an error.";

/// Read and filter lists of commits from Jenkins, Buildbot, git, GitHub and GitLab
#[derive(Parser)]
#[command(name = "changeline", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the commits on the page, in your browser. With none named or piped, show recent history
    #[command(after_help = EXAMPLES)]
    Open(open::Options),
    /// Rank the commits by the chance that each caused a failure, with the reasons
    #[command(after_help = suspects::EXAMPLES)]
    Suspects(suspects::Options),
    /// Test commits with a command, until one is proved to be the first bad one
    #[command(after_help = bisect::EXAMPLES)]
    Bisect(bisect::Options),
    /// Print a red build's commits since the last good one, as GOOD..BAD
    #[command(after_help = range::EXAMPLES)]
    Range {
        /// The page of a run or a build
        url: PathBuf,
    },
    /// List the commits that match, in input order
    #[command(after_help = EXAMPLES)]
    List {
        #[command(flatten)]
        selection: Selection,
        /// How to write them
        #[arg(long, default_value = "text", value_parser = style())]
        #[arg(default_value_if("prepend", ArgPredicate::IsPresent, "notes"))]
        format: Style,
        /// What release notes would leave out, and should list
        #[arg(long, value_name = "SORT", value_delimiter = ',', value_parser = aside())]
        include: Vec<Aside>,
        /// Add the release notes to this changelog, unless it has them already
        #[arg(long, value_name = "FILE")]
        prepend: Option<PathBuf>,
    },
    /// Print a link to the page that carries the commits and the query
    #[command(after_help = EXAMPLES)]
    Link {
        #[command(flatten)]
        selection: Selection,
        /// Where the page is hosted
        #[arg(long, value_name = "URL")]
        base: String,
    },
    /// Write the page and the commits to a folder, for any static host
    Site(site::Options),
    /// Print the script that completes these commands in a shell
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct Selection {
    /// Git ranges such as v1..v2, change files, folders of them, or URLs such as that of a run. With none, or -, standard input is read
    #[arg(value_name = "RANGE|FILE|URL")]
    pub files: Vec<PathBuf>,
    /// The filter, as on the page
    #[arg(short, long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Makes hashes and #123 into links, where the files name no repository. For a range it is the remote
    #[arg(long, value_name = "URL", value_parser = repository)]
    pub repository: Option<String>,
    /// Links a tracker's references, as in 'SHOP-{n}=https://example.org/browse/SHOP-{n}'. Or name a preset: llvm or chromium
    #[arg(long = "link", value_name = "PATTERN=URL", value_parser = link_patterns)]
    pub link_patterns: Vec<LinkPatterns>,
    /// Read the files in this way, whatever they look like. Not for open, whose page asks
    #[arg(long = "as", value_name = "KIND")]
    pub read_as: Option<InputKind>,
    /// A file that is also given as the log is left out.
    #[arg(skip)]
    pub copies_of_log: Copies,
    #[arg(skip)]
    pub urls: Urls,
}

/// What one `--link` gives. A preset has several.
#[derive(Clone)]
pub struct LinkPatterns(pub Vec<LinkPattern>);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum InputKind {
    /// A list of changes, in whichever format fits
    List,
    /// Bare commit messages, as from git log --format=%B
    Messages,
}

impl Selection {
    pub fn read_as(&self) -> ReadAs {
        match self.read_as {
            Some(InputKind::List) => ReadAs::DetectedOrMessages,
            Some(InputKind::Messages) => ReadAs::Messages,
            None => ReadAs::Detected,
        }
    }

    /// For `open`, which hands the files to the page as they are.
    pub fn check_for_page(&self) -> io::Result<()> {
        match self.read_as {
            Some(_) => Err(io::Error::other(
                "The page reads the files, so --as has no effect here. Where the page is in doubt, it asks.",
            )),
            None => Ok(()),
        }
    }
}

fn style() -> impl TypedValueParser<Value = Style> {
    let find = |name: String| {
        Style::ALL
            .into_iter()
            .find(|style| style.name() == name)
            .ok_or("no such format")
    };
    PossibleValuesParser::new(Style::ALL.map(Style::name)).try_map(find)
}

fn aside() -> impl TypedValueParser<Value = Aside> {
    let words = PossibleValuesParser::new(Aside::ALL.iter().map(|row| row.1));
    words.try_map(|word| Aside::from_word(&word).ok_or("no such sort"))
}

fn repository(typed: &str) -> Result<String, &'static str> {
    repository_url(typed).ok_or("give its web address, as in https://github.com/llvm/circt")
}

fn link_patterns(typed: &str) -> Result<LinkPatterns, &'static str> {
    let preset = LinkPattern::PRESETS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(typed));
    Ok(LinkPatterns(match preset {
        Some((_, patterns)) => patterns.to_vec(),
        None => vec![LinkPattern::parse(typed)?],
    }))
}
