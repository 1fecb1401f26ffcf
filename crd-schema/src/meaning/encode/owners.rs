//! Which variants have which fields.

use crate::meaning::ValueSet;
use crate::meaning::limits::add_new;
use crate::model::CollectVec;
use crate::model::order::{grouped_by_name, sorted_by};

/// Each key, with the position of a variant that has it.
#[derive(Default)]
pub(super) struct Owners<'a>(Vec<(&'a str, Option<usize>)>);

/// Fields that the same variants have.
pub(super) struct Owned<'a> {
    pub(super) owners: Vec<usize>,
    pub(super) fields: Vec<&'a str>,
}

impl<'a> Owners<'a> {
    pub(super) fn of(variants: &[&'a ValueSet]) -> Self {
        let mut owners = Self::default();
        for (position, set) in variants.iter().enumerate() {
            owners.add(position, set);
        }
        owners
    }

    pub(super) fn add(&mut self, position: usize, set: &'a ValueSet) {
        for name in set.member_names() {
            self.0.push((name, Some(position)));
        }
    }

    /// A key that none of the variants need have.
    pub(super) fn add_key(&mut self, name: &'a str) {
        self.0.push((name, None));
    }

    /// The keys that not all of so many variants may have. An `open` variant may have any.
    pub(super) fn grouped(self, open: &[usize], variants: usize) -> Vec<Owned<'a>> {
        let (mut keys, mut groups) = (vec![], Vec::<Owned>::new());
        for (name, positions) in grouped_by_name(&self.0) {
            let mut owners = positions.iter().filter_map(|position| *position).collect_vec();
            add_new(&mut owners, open.iter().copied());
            if owners.len() < variants {
                keys.push((owners, name));
            }
        }
        for (owners, name) in sorted_by(&keys, |key| key.0.clone()) {
            match groups.last_mut() {
                Some(group) if group.owners == owners => group.fields.push(name),
                _ => groups.push(Owned { owners, fields: vec![name] }),
            }
        }
        groups
    }
}
