//! Joins the groups of commits that share a sign into changes.
//!
//! Two changes are never joined through a commit that is in both. A backport that squashes two fixes
//! holds both, but a branch that has just one of them still lacks the other.

use super::Holding;

#[derive(Default)]
pub struct Groups {
    members: Vec<Member>,
    count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    commit: u32,
    /// It is in the group because it names the change, and so may hold other changes too.
    names_it: bool,
    group: u32,
}

impl Groups {
    /// Records that the commits in `same` are one change, and that the `backports` name it.
    pub fn add(&mut self, same: &[u32], backports: impl IntoIterator<Item = u32>) {
        let member = |names_it| {
            let group = self.count;
            move |commit| Member {
                commit,
                names_it,
                group,
            }
        };
        let (same, backports) = (
            same.iter().copied().map(member(false)),
            backports.into_iter().map(member(true)),
        );
        self.members.extend(same.chain(backports));
        self.count += 1;
    }

    /// The result is sorted.
    pub fn into_changes(mut self) -> Vec<Holding> {
        self.members.sort_unstable();
        let mut change_of: Vec<Option<u32>> = vec![None; self.count as usize];
        let mut unused = 0..;
        let mut holdings = Vec::new();
        // Backports go last, so that the commits that they name are separate changes by then.
        for is_backport in [false, true] {
            let commits = self.members.chunk_by(|one, next| one.commit == next.commit);
            for memberships in
                commits.filter(|all| all.iter().any(|member| member.names_it) == is_backport)
            {
                for named in memberships.iter().filter(|member| member.names_it) {
                    let change = &mut change_of[named.group as usize];
                    *change = change.or_else(|| unused.next());
                }
                let known = |member: &Member| change_of[member.group as usize];
                let own = memberships.iter().find_map(known);
                let own = own.or_else(|| unused.next()).expect("numbers never end");
                let start = holdings.len();
                for &Member { commit, group, .. } in memberships {
                    let change = *change_of[group as usize].get_or_insert(own);
                    let holding = Holding { commit, change };
                    if holdings[start..].last() != Some(&holding) {
                        holdings.push(holding);
                    }
                }
            }
        }
        holdings.sort_unstable();
        holdings.dedup();
        holdings
    }
}
