//! The commits of `GOOD..BAD` and their parents, as git gives them.

use std::collections::HashMap;

use analysis::graph::Graph;

use super::{Error, Repository};

/// Commits are named by their whole hashes.
pub struct Range {
    pub good: String,
    pub bad: String,
    pub descends_from_good: bool,
    /// In the order of `graph`.
    pub ids: Vec<String>,
    pub graph: Graph,
    /// By position, with those that are outside the range. `None` where a shallow clone is cut off.
    parents: Vec<Option<Vec<String>>>,
    positions: HashMap<String, u32>,
}

impl Range {
    pub fn find(repository: &Repository, written: &str) -> Result<Self, Error> {
        let ends = written
            .split_once("..")
            .filter(|_| !written.contains("..."));
        let (good, bad) = ends.ok_or(Error::NotARange)?;
        let resolve = |end: &str| repository.resolve(if end.is_empty() { "HEAD" } else { end });
        let (good, bad) = (resolve(good)?, resolve(bad)?);
        let listing = repository.git(&[
            "rev-list",
            "--parents",
            "--topo-order",
            "--reverse",
            &format!("{good}..{bad}"),
            "--",
        ])?;
        if listing.is_empty() {
            return Err(Error::EmptyRange(written.into()));
        }
        let mut range = Self {
            descends_from_good: listing.contains(&good),
            good,
            bad,
            ids: Vec::new(),
            graph: Graph::default(),
            parents: Vec::new(),
            positions: HashMap::new(),
        };
        for line in listing.lines() {
            let (id, parents) = line.split_once(' ').unwrap_or((line, ""));
            let parents: Vec<_> = parents.split_whitespace().map(String::from).collect();
            let is_cut_off = parents.is_empty() && has_hidden_parents(repository, id)?;
            let listed = parents.iter().filter_map(|it| range.positions.get(it));
            range.graph.push(listed.copied());
            range.positions.insert(id.into(), range.ids.len() as u32);
            range.ids.push(id.into());
            range.parents.push((!is_cut_off).then_some(parents));
        }
        Ok(range)
    }

    pub fn id(&self, at: u32) -> &str {
        &self.ids[at as usize]
    }

    pub fn position(&self, id: &str) -> Option<u32> {
        self.positions.get(id).copied()
    }

    pub fn parents(&self, at: u32) -> Option<&[String]> {
        self.parents[at as usize].as_deref()
    }

    /// The commits that must pass for this one to be proved guilty: its parents. For a commit that has
    /// none it is the good commit, or a test that always fails would be blamed on it.
    pub fn witnesses(&self, at: u32) -> Option<&[String]> {
        self.parents(at).map(|parents| match parents {
            [] => std::slice::from_ref(&self.good),
            _ => parents,
        })
    }
}

/// A shallow clone lists its oldest commits with no parents, but the commits themselves still name them.
fn has_hidden_parents(repository: &Repository, id: &str) -> Result<bool, Error> {
    let commit = repository.git(&["cat-file", "commit", id])?;
    let mut headers = commit.lines().take_while(|line| !line.is_empty());
    Ok(headers.any(|line| line.starts_with("parent ")))
}
