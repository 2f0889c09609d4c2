//! The numbers by which the engine refers to loaded files and to the names that commits share.
//! Each has a type of its own, so that one can't be used in place of another.

use index_vec::define_index_type;

define_index_type! {
    /// A loaded file, by its position among the others.
    pub struct SourceId = u32;
    DEFAULT = SourceId::from_raw_unchecked(0);
}

define_index_type! {
    /// A tag, whatever its letter case.
    pub struct TagId = u32;
}

define_index_type! {
    /// One way of writing a tag, such as `X86` or `x86`.
    pub struct SpellingId = u32;
}

define_index_type! {
    pub struct AuthorId = u32;
}

define_index_type! {
    /// The first part of a changed path: `src/`, or a file at the top.
    pub struct FolderId = u32;
}

define_index_type! {
    pub struct RepositoryId = u32;
}
