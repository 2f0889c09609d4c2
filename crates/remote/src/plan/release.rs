//! Chooses the release that another one is compared with.

use model::Version;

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
        version.package == own.package
            && *version < own
            && !(version.is_series_of(&own) && version.has_number_of(&own))
            && (own.is_preview() || !version.is_preview())
    });
    earlier.max().map(|(_, tag)| tag)
}

/// Whether `other` may be a tag that moves along with the releases, such as `v4.1` for `v4.1.1`. Some projects use
/// that name for the first of them.
pub fn may_float(other: &str, tag: &str) -> bool {
    let versions = Version::read(other).zip(Version::read(tag));
    versions.is_some_and(|(other, own)| other.is_series_of(&own))
}
