//! The types of an import. A shape that occurs several times is one of them.

use std::collections::HashMap;

use super::model::{Def, DefId, Key};
use crate::meaning::ValueSet;
use crate::model::Step;

/// A use that describes more of a type's fields in its own way is of another type.
const MAX_OWN_DESCRIPTIONS: usize = 3;

/// How many types of one shape are tried for a use.
const MAX_CANDIDATES: usize = 16;

pub(super) struct Entry {
    pub(super) def: Def,
    pub(super) docs: Option<String>,
    /// The position of the module that defines it.
    pub(super) module: usize,
    /// What it was first made for, whose descriptions its fields have.
    first: ValueSet,
}

#[derive(Default)]
pub(super) struct RustTypes {
    pub(super) all: Vec<Entry>,
    /// Where new ones go.
    pub(super) module: usize,
    by_shape: HashMap<Def, Vec<DefId>>,
}

impl RustTypes {
    pub(super) fn get(&self, id: DefId) -> &Entry {
        &self.all[id.0]
    }

    /// The type for `set`, and the keys that give its fields the descriptions which `set` has.
    pub(super) fn shared(&mut self, def: Def, set: &ValueSet) -> (DefId, Vec<Key>) {
        let candidates = self.by_shape.get(&def).into_iter().flatten().take(MAX_CANDIDATES);
        let fitting = candidates.filter_map(|id| {
            let mut count = 0;
            let keys = redescribed(&self.get(*id).first, set, &mut count)?;
            Some((count, *id, keys))
        });
        if let Some((_, id, keys)) = fitting.min_by_key(|(count, ..)| *count) {
            return (id, keys);
        }
        (self.listed(def, set), vec![])
    }

    /// For a use that has no place for keys.
    pub(super) fn shared_exactly(&mut self, def: Def, set: &ValueSet) -> DefId {
        match self.shared(def.clone(), set) {
            (id, keys) if keys.is_empty() => id,
            _ => self.listed(def, set),
        }
    }

    fn listed(&mut self, def: Def, set: &ValueSet) -> DefId {
        let id = self.own(def.clone(), set);
        self.by_shape.entry(def).or_default().push(id);
        id
    }

    /// A type that nothing else will use.
    pub(super) fn own(&mut self, def: Def, set: &ValueSet) -> DefId {
        self.all.push(Entry { def, docs: None, module: self.module, first: set.clone() });
        DefId(self.all.len() - 1)
    }
}

/// `None` if there are too many, or if `at` cannot reach one.
fn redescribed(first: &ValueSet, own: &ValueSet, count: &mut usize) -> Option<Vec<Key>> {
    let members = own.members.keys().map(|name| Step::Property(name.clone()));
    let mut all = vec![];
    for step in members.chain([Step::Items, Step::Values]) {
        let Some((first, own)) = first.child(&step).zip(own.child(&step)) else { continue };
        let mut keys = redescribed(first, own, count)?;
        let words = |set: &'_ ValueSet| {
            Vec::from_iter(
                set.docs
                    .description
                    .iter()
                    .flat_map(|text| text.split_whitespace().map(str::to_owned)),
            )
        };
        if own.docs.description != first.docs.description && words(own) != words(first) {
            *count += 1;
            keys.insert(
                0,
                Key::text("description", own.docs.description.as_deref().unwrap_or_default()),
            );
        }
        (*count <= MAX_OWN_DESCRIPTIONS).then_some(())?;
        all.extend(Key::below(&step, keys)?);
    }
    Some(all)
}
