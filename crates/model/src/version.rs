//! The version number in a release's tag.

/// A tag read as a version. A repository may have several packages, and versions compare only within one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Version<'a> {
    /// What stands before the number, such as `create-vite@`. A `v` is no part of it.
    pub package: &'a str,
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
    pub fn read(tag: &'a str) -> Option<Self> {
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
            package: prefix.strip_suffix(['v', 'V']).unwrap_or(prefix),
            numbers: numbers(&rest[..rest.len() - suffix.len()]),
            stage,
        })
    }

    pub fn is_preview(&self) -> bool {
        matches!(self.stage, Stage::Preview { .. })
    }

    /// Whether it ends in a word that marks no preview, as `2.1-jre` does.
    pub fn has_suffix(&self) -> bool {
        matches!(self.stage, Stage::Suffixed(_))
    }

    /// Whether it has the same number as `other`, as `v4` and `v4.0.0-rc.1` do.
    pub fn has_number_of(&self, other: &Self) -> bool {
        let number = |version: &Self, at| version.numbers.get(at).copied().unwrap_or(0);
        (0..self.numbers.len().max(other.numbers.len()))
            .all(|at| number(self, at) == number(other, at))
    }

    /// Whether this names a series that `other` is in, as `v4` does for `v4.1.0`. Such a tag is often moved to each
    /// new release.
    pub fn is_series_of(&self, other: &Self) -> bool {
        self.package == other.package
            && self.stage == Stage::Final
            && self.numbers.len() < other.numbers.len()
            && other.numbers.starts_with(&self.numbers)
    }
}

fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|letter: char| !letter.is_ascii_digit());
    runs.filter_map(|digits| digits.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn a_tag_gives_its_package_and_whether_it_is_a_preview() {
        let read = |tag| Version::read(tag).map(|version| (version.package, version.is_preview()));
        assert_eq!(read("V1.2"), Some(("", false)));
        assert_eq!(read("v3.13.0a1"), Some(("", true)));
        assert_eq!(read("v6.0.0-M2"), Some(("", true)));
        assert_eq!(read("i18n@2.0.1"), Some(("i18n@", false)));
        assert_eq!(read("dev-tools-v1.0"), Some(("dev-tools-", false)));
        assert_eq!(read("latest"), None);
    }
}
