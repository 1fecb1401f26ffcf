//! The spec or the status of one version.

use std::collections::BTreeMap;

use super::{canonical, layers};
use crate::meaning::{ValueSet, recover};
use crate::model::{Json, RESOURCE_FIELDS, Schema};
use crate::server::validate::as_kept;

pub(super) type Fields = BTreeMap<String, Json>;

/// Where a section is in its object.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Spec,
    /// The spec of a `root` resource.
    TopLevel {
        has_status: bool,
    },
    Status,
}

pub(super) struct Section {
    pub(super) part: Part,
    schema: Schema,
    /// What the server knows of it: defaults, limits, and how it merges.
    pub(super) stored: ValueSet,
    /// What serde reads and writes.
    pub(super) typed: ValueSet,
}

impl Part {
    /// `None` for the top level.
    pub(super) fn key(self) -> Option<&'static str> {
        match self {
            Self::Spec => Some("spec"),
            Self::TopLevel { .. } => None,
            Self::Status => Some("status"),
        }
    }

    fn holds(self, key: &str) -> bool {
        !RESOURCE_FIELDS.contains(&key)
            && (key != "status" || self != Self::TopLevel { has_status: true })
    }

    /// Takes it out of the object.
    pub(super) fn take(self, object: &mut Fields) -> Option<Json> {
        let Some(key) = self.key() else {
            let own = std::mem::take(object).into_iter().partition(|(key, _)| self.holds(key));
            *object = own.1;
            return Some(Json::Object(own.0));
        };
        object.remove(key).filter(|value| *value != Json::Null)
    }

    pub(super) fn put(self, value: Json, object: &mut Fields) {
        match (self.key(), value) {
            (Some(key), value) => object.extend([(key.to_owned(), value)]),
            (None, Json::Object(own)) => {
                object.extend(own.into_iter().filter(|(key, _)| self.holds(key)));
            }
            (None, _) => {}
        }
    }
}

impl Section {
    pub(super) fn new(part: Part, whole: &Schema, typed: ValueSet) -> Self {
        let schema = match part.key() {
            Some(key) => whole.properties.get(key).cloned().unwrap_or_default(),
            None => {
                let mut schema = whole.clone();
                schema.properties.retain(|key, _| part.holds(key));
                schema
            }
        };
        Self { part, stored: recover(&schema), schema, typed }
    }

    /// Prunes the value and fills in its defaults, which the server does not do after a webhook.
    pub(super) fn normalise(&self, value: &mut Json) {
        as_kept(value, &self.schema);
    }

    /// The same for what the type has written, less what is only serde's way to write it.
    pub(super) fn tidy(&self, value: &mut Json) {
        layers::visit(value, &self.typed, 0, &mut |value, set| match value {
            Json::Object(fields) if fields.values().any(|value| *value == Json::Null) => {
                fields.retain(|key, value| {
                    let member = set.members.get(key).filter(|_| *value == Json::Null);
                    member.is_none_or(layers::is_needed)
                });
            }
            Json::Array(items) if set.rust.is_unordered => {
                items.sort_by_cached_key(canonical::text)
            }
            _ => {}
        });
        self.normalise(value);
    }

    pub(super) fn lacks_a_default(&self, value: &Json) -> bool {
        lacks_a_default(value, &self.stored)
    }
}

fn lacks_a_default(value: &Json, set: &ValueSet) -> bool {
    match (value, &set.items) {
        (Json::Array(items), Some(set)) => items.iter().any(|item| lacks_a_default(item, set)),
        (Json::Object(fields), _) => {
            let has_default =
                |set: &ValueSet| set.default.as_ref().is_some_and(|it| it.value != Json::Null);
            set.members.iter().any(|(key, it)| has_default(&it.set) && !fields.contains_key(key))
                || fields.iter().any(|(key, value)| {
                    set.member(key).is_some_and(|set| lacks_a_default(value, set))
                })
        }
        _ => false,
    }
}
