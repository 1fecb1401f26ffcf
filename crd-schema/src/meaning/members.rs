//! The keys that an object declares.

use std::collections::{BTreeMap, btree_map};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::ValueSet;
use crate::model::Json;

/// Copies share their members until one of them is edited. Variants that hold the same type would
/// otherwise double the work at every level.
#[derive(Clone, Default)]
pub(crate) struct Members(Option<Arc<BTreeMap<String, Member>>>);

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) set: ValueSet,
    /// Whether serde decodes the object without this member.
    pub(crate) reads_absent: bool,
    pub(crate) reads_null: bool,
    /// Required, whatever serde or a default would allow.
    pub(crate) is_demanded: bool,
    /// serde writes it even if it could do without it.
    pub(crate) is_always_written: bool,
    pub(crate) absence: Absence,
    /// Other keys under which serde reads it.
    pub(crate) aliases: Vec<&'static str>,
    /// The order of declaration.
    pub(crate) position: usize,
}

/// What the Rust type makes of an object that lacks a member.
#[derive(Clone, PartialEq)]
pub(crate) enum Absence {
    /// The same as of null, if it reads either.
    Nothing,
    /// The same as of this value.
    Value(Json),
    /// Something that no value stands for, not even null.
    NoEntry,
    /// A default that is not known here.
    Unknown,
}

impl Member {
    pub(crate) fn required(set: ValueSet) -> Self {
        Self { reads_absent: false, ..Self::optional(set) }
    }

    pub(crate) fn optional(set: ValueSet) -> Self {
        Self {
            reads_null: set.is_nullable(),
            set,
            reads_absent: true,
            is_demanded: false,
            is_always_written: false,
            absence: Absence::Nothing,
            aliases: vec![],
            position: 0,
        }
    }

    pub(crate) fn is_required(&self) -> bool {
        self.is_demanded || !self.reads_absent && self.set.default.is_none()
    }

    /// Whether serde writes some valid object without this member.
    pub(crate) fn may_be_left_out(&self) -> bool {
        self.reads_absent && !self.is_always_written && !self.is_demanded
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.is_required() == other.is_required()
            && self.aliases == other.aliases
            && self.set == other.set
    }
}

impl Members {
    /// The same for copies that still share their members.
    pub(super) fn identity(&self) -> Option<usize> {
        self.0.as_ref().map(|members| Arc::as_ptr(members).addr())
    }
}

impl PartialEq for Members {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity() || **self == **other
    }
}

impl Deref for Members {
    type Target = BTreeMap<String, Member>;

    fn deref(&self) -> &Self::Target {
        self.0.as_deref().unwrap_or(const { &BTreeMap::new() })
    }
}

impl DerefMut for Members {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl<'a> IntoIterator for &'a Members {
    type Item = (&'a String, &'a Member);
    type IntoIter = btree_map::Iter<'a, String, Member>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Members {
    type Item = (String, Member);
    type IntoIter = btree_map::IntoIter<String, Member>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.map(Arc::unwrap_or_clone).unwrap_or_default().into_iter()
    }
}
