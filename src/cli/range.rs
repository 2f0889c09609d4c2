//! `changeline range`: prints the commits that may have broken a build, as git takes them.

use std::{
    io::{self, Write},
    path::Path,
};

use model::is_hash;

use super::{
    NO_MATCHES, complain,
    urls::{Page, is_url},
};

pub const EXAMPLES: &str = "\
Example:
  changeline bisect \"$(changeline range https://github.com/OWNER/REPO/actions/runs/812)\" -- make check

Exit codes: 0 with a range; 1 if the build has no earlier success, or its own commit has passed; 2 on an error.";

pub fn print(url: &Path) -> io::Result<u8> {
    if !is_url(url) {
        return Ok(complain("Give the URL of a run or a build."));
    }
    let Page { name, range, .. } = Page::fetch(url)?;
    let Some(range) = range.filter(|range| is_hash(&range.bad)) else {
        return Ok(complain(&format!(
            "{name}: It is no build of a known git commit."
        )));
    };
    let reason = match range.good.filter(|good| is_hash(good)) {
        Some(good) if good == range.bad => "Its commit has passed before.",
        Some(good) => return writeln!(io::stdout(), "{good}..{}", range.bad).map(|()| 0),
        None => "No earlier build of its history has passed.",
    };
    complain(&format!("{name}: {reason}"));
    Ok(NO_MATCHES)
}
