//! A commit's id, and the one rule for when two ids name the same commit.

/// Whether the text has the shape of a hash, whole or shortened. A SHA-256 has 64 digits.
pub fn is_hash(text: &str) -> bool {
    (CommitId::SHORTEST_HASH..=64).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A lower-case hash, whole or shortened, or a revision number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommitId<'a>(&'a str);

impl<'a> CommitId<'a> {
    /// Git never shortens a hash further than this.
    pub const SHORTEST_HASH: usize = 4;
    /// Fewer digits than this, with no letter among them, are taken for a revision number.
    const SHORTEST_HASH_OF_DIGITS: usize = 7;
    const WHOLE_HASH: usize = 40;

    pub fn new(id: &'a str) -> Self {
        Self(id)
    }

    pub fn as_str(self) -> &'a str {
        self.0
    }

    /// True of a revision number, and also of the odd shortened hash that has no letter in it.
    /// Different repositories reuse numbers, so a number alone doesn't settle which commit is meant.
    pub fn is_number(self) -> bool {
        self.0.len() < Self::WHOLE_HASH && self.0.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it can be given to git. A short run of digits can't, since it is a revision number.
    pub fn is_hash(self) -> bool {
        is_hash(self.0) && !(self.is_number() && self.0.len() < Self::SHORTEST_HASH_OF_DIGITS)
    }

    /// A hash as git abbreviates it, or the whole of a revision number.
    pub fn short(self) -> &'a str {
        match self.is_number() {
            true => self.0,
            false => crate::text::start_of(self.0, 7),
        }
    }

    /// Whether the two are equal, or one is a shortened form of the other.
    pub fn is_same(self, other: CommitId) -> bool {
        self.0 == other.0 || self.abbreviates(other) || other.abbreviates(self)
    }

    fn abbreviates(self, longer: CommitId) -> bool {
        let shortest = match self.is_number() {
            true => Self::SHORTEST_HASH_OF_DIGITS,
            false => Self::SHORTEST_HASH,
        };
        longer.0.starts_with(self.0) && self.0.len() >= shortest && !longer.is_number()
    }
}

#[cfg(test)]
mod tests {
    use super::CommitId;

    fn same(left: &str, right: &str) -> bool {
        let [left, right] = [left, right].map(CommitId::new);
        assert_eq!(left.is_same(right), right.is_same(left));
        left.is_same(right)
    }

    #[test]
    fn a_shortened_hash_is_the_same_as_any_hash_that_it_starts() {
        assert!(same("abc1234", "abc1234de"));
        assert!(same("abc1", "abc1234de"));
        assert!(same("1234567", "1234567de"));
        assert!(!same("abc", "abc1234de"));
        assert!(!same("abc1235", "abc1234de"));
    }

    #[test]
    fn a_revision_number_is_the_same_only_as_itself() {
        assert!(same("39", "39"));
        assert!(!same("1234567", "12345678"));
        assert!(!same("1234", "1234abc"));
    }
}
