//! Chooses the release that another one is compared with.

/// A tag read as a version. Versions compare only within one `prefix`, which tells apart the
/// packages of a repository that has several.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Version<'a> {
    prefix: &'a str,
    numbers: Vec<u64>,
    stage: Stage<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage<'a> {
    Preview {
        label: &'a str,
        numbers: Vec<u64>,
    },
    Final,
    /// A suffix that marks no preview, such as a build number or a platform.
    Suffixed(&'a str),
}

impl<'a> Version<'a> {
    fn read(tag: &'a str) -> Option<Self> {
        // A package's name may have digits of its own, as in `i18n@2.0.1`.
        let name_end = tag.rfind(['@', '/']).map_or(0, |at| at + 1);
        let start = name_end + tag[name_end..].find(|letter: char| letter.is_ascii_digit())?;
        let (prefix, rest) = tag.split_at(start);
        let suffix = rest.trim_start_matches(|letter: char| !letter.is_alphabetic());
        let label = suffix
            .split(|letter: char| !letter.is_alphabetic())
            .next()?;
        let stage = match label.to_ascii_lowercase().as_str() {
            "" => Stage::Final,
            "a" | "alpha" | "b" | "beta" | "canary" | "dev" | "init" | "m" | "next" | "nightly"
            | "pre" | "preview" | "rc" => Stage::Preview {
                label,
                numbers: numbers(suffix),
            },
            _ => Stage::Suffixed(suffix),
        };
        Some(Self {
            prefix: prefix.trim_end_matches('v'),
            numbers: numbers(&rest[..rest.len() - suffix.len()]),
            stage,
        })
    }

    fn is_preview(&self) -> bool {
        matches!(self.stage, Stage::Preview { .. })
    }
}

fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|letter: char| !letter.is_ascii_digit());
    runs.filter_map(|digits| digits.parse().ok()).collect()
}

/// The highest version below `tag`. Dates would mislead, because a fix for an old version is often
/// released after a newer one. A final release is not compared with its own previews.
///
/// `tags` is newest first. That order is used only when `tag` is not a version.
pub fn previous<'a>(tag: &str, tags: &[&'a str]) -> Option<&'a str> {
    let Some(own) = Version::read(tag) else {
        return tags
            .iter()
            .copied()
            .skip_while(|other| *other != tag)
            .nth(1);
    };
    let versions = tags
        .iter()
        .filter_map(|&other| Some((Version::read(other)?, other)));
    let earlier = versions.filter(|(version, _)| {
        version.prefix == own.prefix
            && *version < own
            && (own.is_preview() || !version.is_preview())
    });
    earlier.max().map(|(_, tag)| tag)
}
