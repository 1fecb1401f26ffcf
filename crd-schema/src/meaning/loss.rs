//! What is lost when a value of one set is stored as another without a webhook, which only prunes.

use super::ValueSet;
use crate::model::{Path, RESOURCE_FIELDS, Step, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loss {
    /// The other set has no place for the value.
    Pruned,
    /// The other set has the value with another type, and so misreads it.
    Retyped,
}

/// The places where a whole object of `from` does not fit `to`.
pub(crate) fn losses(from: &ValueSet, to: &ValueSet) -> Vec<(Path, Loss)> {
    let mut search = Search { path: Path::default(), found: vec![] };
    search.compare(from, to, true);
    search.found
}

struct Search {
    path: Path,
    found: Vec<(Path, Loss)>,
}

impl Search {
    fn compare(&mut self, from: &ValueSet, to: &ValueSet, is_root: bool) {
        if !to.types.covers(from.types.non_null()) {
            return self.found.push((self.path.clone(), Loss::Retyped));
        }
        if from.types.meets(Types::OBJECT) && from.keeps_any_key() && !to.keeps_unknown {
            self.found.push((self.path.clone().then(Step::Values), Loss::Pruned));
        }
        for (name, member) in &from.members {
            // The server keeps these whether or not a schema declares them.
            if !((is_root || to.is_embedded) && RESOURCE_FIELDS.contains(&name.as_str())) {
                self.child(Step::Property(name.clone()), &member.set, to.member(name), to);
            }
        }
        if let Some(items) = &from.items {
            self.child(Step::Items, items, to.items.as_deref(), to);
        }
        if let Some(values) = &from.values {
            self.child(Step::Values, values, to.values.as_deref(), to);
        }
    }

    fn child(&mut self, step: Step, from: &ValueSet, to: Option<&ValueSet>, holder: &ValueSet) {
        self.path.push(step);
        match to {
            Some(to) => self.compare(from, to, false),
            None if holder.keeps_any_key() => {}
            None => self.found.push((self.path.clone(), Loss::Pruned)),
        }
        self.path.pop();
    }
}
