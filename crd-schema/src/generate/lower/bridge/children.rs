//! The keywords that are about members, map values and list items.

use super::keywords::is_set;
use super::{Bridge, combine};
use crate::generate::lower::maps::map_of;
use crate::generate::lower::shapes::{list, tuple};
use crate::meaning::members::Absence;
use crate::meaning::{Member, ValueSet};
use crate::model::{Json, Step, Types};
use crate::shape::{CustomResourceSchema, Uniqueness};

impl<'a> Bridge<'a> {
    pub(super) fn members(&mut self, set: &mut ValueSet, schema: &'a Json) {
        for (name, property) in schema.entries_at("properties") {
            let value = self.child(Step::Property(name.clone()), property);
            add_optional(set, name, value, self.is_in_kubernetes_type());
        }
        require(set, schema.items_at("required"));
    }

    /// The keys that are not members.
    pub(super) fn other_keys(&mut self, set: &mut ValueSet, schema: &'a Json) {
        let others = schema.get("additionalProperties").or(schema.get("unevaluatedProperties"));
        let is_closed = others == Some(&Json::Bool(false));
        let (patterns, schemas): (Vec<_>, Vec<_>) =
            schema.entries_at("patternProperties").iter().unzip();
        let values = match (schemas.as_slice(), others) {
            ([], _) if is_closed => return set.is_closed = true,
            ([], Some(values)) => values,
            ([], None) if schema.get("propertyNames").is_some() => &Json::Bool(true),
            ([], None) => return,
            ([first, rest @ ..], _) if is_closed && rest.iter().all(|other| other == first) => {
                first
            }
            _ => return self.refuse(set, "`patternProperties` beside keys of another kind"),
        };
        let values = self.child(Step::Values, values);
        let names = schema.get("propertyNames").map(|names| self.demands(names));
        let has_parts =
            ["$ref", "allOf", "anyOf", "oneOf"].iter().any(|key| schema.get(key).is_some());
        if set.members.is_empty() && !has_parts {
            self.make_map(set, &patterns, names, values);
        } else if is_anything(&values) && patterns.is_empty() && names.is_none() {
            set.keeps_unknown = true;
        } else {
            self.refuse(set, "named fields and the entries of a typed map in one object");
        }
    }

    fn make_map(
        &mut self,
        set: &mut ValueSet,
        patterns: &[&String],
        names: Option<Box<ValueSet>>,
        values: Box<ValueSet>,
    ) {
        let mut key = match patterns {
            // This is all that schemars says of an integer key.
            [only] if *only == r"^\d+$" => self.lowering.shape(u64::SHAPE),
            [only] if *only == r"^-?\d+$" => self.lowering.shape(i64::SHAPE),
            _ => {
                let mut key = ValueSet::of(Types::STRING);
                let any_of =
                    patterns.iter().map(|pattern| pattern.as_str()).collect::<Vec<_>>().join("|");
                key.limits.patterns.extend((!patterns.is_empty()).then_some(any_of));
                key
            }
        };
        if let Some(names) = names {
            if names.limits.allowed.is_some() {
                return self.refuse(set, "`propertyNames` with a list of names");
            }
            key.meet(*names);
        }
        set.findings.append(&mut key.findings);
        let map = map_of(key, ValueSet { default: None, ..*values });
        combine(set, Box::new(ValueSet { types: set.types, ..map }));
    }

    pub(super) fn items(&mut self, set: &mut ValueSet, schema: &'a Json) {
        let fixed = [schema.items_at("prefixItems"), schema.items_at("items")];
        let schemas = match (fixed.into_iter().find(|items| !items.is_empty()), schema.get("items"))
        {
            (Some(fixed), _)
                if set.limits.items.max.is_some_and(|most| most <= fixed.len() as i64) =>
            {
                fixed
            }
            (Some(_), _) => {
                return self.refuse(set, "a list whose first items differ from the rest");
            }
            (None, Some(items)) => std::slice::from_ref(items),
            (None, None) => return,
        };
        let items = schemas.iter().map(|items| self.child(Step::Items, items)).collect();
        self.make_list(set, items, is_set(schema, "uniqueItems"));
    }

    #[expect(clippy::vec_box, reason = "unboxing here keeps the recursion's frames small")]
    fn make_list(&self, set: &mut ValueSet, items: Vec<Box<ValueSet>>, is_unique: bool) {
        let mut items: Vec<_> =
            items.into_iter().map(|item| ValueSet { default: None, ..*item }).collect();
        if items.windows(2).any(|pair| pair[0] != pair[1]) {
            return self.refuse(set, "a tuple whose items differ");
        }
        let mut made = match items.len() {
            1 if is_unique => list(items.remove(0), Uniqueness::UniqueUnordered),
            1 => list(items.remove(0), Uniqueness::Repeats),
            _ => tuple(items),
        };
        (made.types, made.limits.items) = (set.types, set.limits.items);
        combine(set, Box::new(made));
    }
}

fn is_anything(set: &ValueSet) -> bool {
    *set == ValueSet::any() && set.findings.is_empty()
}

fn add_optional(object: &mut ValueSet, name: &str, set: Box<ValueSet>, is_kubernetes: bool) {
    // schemars shows no default that serde skips. Outside k8s-openapi, an `Option` is nullable.
    let absence = match (&set.default, set.types) {
        (Some(default), _) => Absence::Value(default.value.clone()),
        (None, Types::LIST) if !is_kubernetes => Absence::Value(Json::Array(vec![])),
        (None, Types::OBJECT) if !is_kubernetes && set.values.is_some() => {
            Absence::Value(Json::Object(Default::default()))
        }
        (None, _) => Absence::Nothing,
    };
    object.add_member(name, Member { absence, ..Member::optional(*set) });
}

fn require(object: &mut ValueSet, names: &[Json]) {
    for name in names.iter().filter_map(Json::as_str) {
        match object.members.get_mut(name) {
            Some(member) => member.reads_absent = false,
            None => object.add_member(name, Member::required(ValueSet::any())),
        }
    }
}
