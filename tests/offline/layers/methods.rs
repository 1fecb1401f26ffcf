//! A later folder may add methods to an earlier folder's type, but only for its own use and that of
//! the folders after it. Such a call needs no import, so it is found by its name.
//!
//! Tokens carry no types. Where the caller can see another method of the same name, a call counts
//! only if its receiver is `self`, or is declared with the type somewhere in the file.

use super::ORDER;
use super::source::{Receiver, Source};

/// Each source comes with the position of its folder in the order.
pub fn called_too_early(sources: &[(usize, &Source)]) -> Vec<String> {
    let members = sources
        .iter()
        .flat_map(|(rank, source)| source.members.iter().map(move |member| (*rank, member)));
    let members: Vec<_> = members.collect();
    let mut found = Vec::new();
    for &(defined_in, member) in &members {
        let (name, Some(ty)) = (&member.name, &member.inherent_on) else { continue };
        let homes = sources
            .iter()
            .filter(|(rank, source)| *rank <= defined_in && source.types.contains(ty));
        let Some(home) = homes.map(|(rank, _)| *rank).max() else { continue };
        for (rank, caller) in sources.iter().filter(|(rank, _)| (home..defined_in).contains(rank)) {
            let is_unique = || {
                !members.iter().any(|(other_rank, other)| other_rank <= rank && other.name == *name)
            };
            let is_this_one = |receiver: &Receiver| match receiver {
                Receiver::Type(named) => named == ty,
                Receiver::Variable(variable) => {
                    caller.annotations.contains(&(variable.clone(), ty.clone())) || is_unique()
                }
                Receiver::Expression => is_unique(),
            };
            if caller.calls.iter().any(|(receiver, called)| called == name && is_this_one(receiver))
            {
                let (file, folder) = (&caller.file, ORDER[defined_in]);
                found.push(format!("{file}: calls `{ty}::{name}`, which `{folder}` defines"));
            }
        }
    }
    found
}
