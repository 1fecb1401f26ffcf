//! Which variants have which fields.

use std::collections::BTreeMap;

use crate::meaning::ValueSet;
use crate::meaning::limits::add_new;
use crate::model::order::sorted_by;

/// The positions of the variants that have each key.
#[derive(Default)]
pub(super) struct Owners<'a>(BTreeMap<&'a str, Vec<usize>>);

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
            self.0.entry(name).or_default().push(position);
        }
    }

    /// A key that none of the variants need have.
    pub(super) fn add_key(&mut self, name: &'a str) {
        self.0.entry(name).or_default();
    }

    /// The keys that not all of so many variants may have. An `open` variant may have any.
    pub(super) fn grouped(self, open: &[usize], variants: usize) -> Vec<Owned<'a>> {
        let (mut keys, mut groups) = (vec![], Vec::<Owned>::new());
        for (name, mut owners) in self.0 {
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
