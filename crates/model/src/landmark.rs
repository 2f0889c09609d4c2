//! The named points of a history: releases, branch heads and builds.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LandmarkKind {
    /// A tag of the repository, as a rule a release. It points at this commit.
    Tag,
    /// This commit is the branch's head.
    Branch,
    /// This commit came in that build. Every commit of the build has the landmark.
    Build,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// As people say it: `v1.0`, `origin/main`, `#57`.
    pub name: String,
}

impl LandmarkKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Tag => "release",
            Self::Branch => "branch",
            Self::Build => "build",
        }
    }
}

impl Landmark {
    pub fn tag(name: impl Into<String>) -> Self {
        Self {
            kind: LandmarkKind::Tag,
            name: name.into(),
        }
    }

    pub fn branch(name: impl Into<String>) -> Self {
        Self {
            kind: LandmarkKind::Branch,
            name: name.into(),
        }
    }

    pub fn build(name: impl Into<String>) -> Self {
        Self {
            kind: LandmarkKind::Build,
            name: name.into(),
        }
    }
}
