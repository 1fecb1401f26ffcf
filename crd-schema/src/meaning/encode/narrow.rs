//! The junctors that take a widened structure back to the values of each arm.

use std::collections::{BTreeMap, BTreeSet};

use super::junctors::{
    any_of, conjoin, is_trivial, not, not_null, of_values, one_of, requiring, with_property,
};
use super::keywords::add;
use super::lift::Lifted;
use super::{Encoder, Surroundings, UNNAMEABLE, is_typeless, loses_null};
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Arm, Choice, Selector, SetRule};
use crate::model::{Code, Json, Rule, Schema, Step, Types, tree_of};

/// Without `additionalProperties`, "no other key" takes one arm for each set of optional keys.
const MAX_OPTIONAL_KEYS_WHEN_CLOSED: usize = 5;

const GIVE_OWN_FIELD: &str =
    "give the variants differently named fields, or tag the enum externally";

/// What a junctor demands, and the rules that it cannot hold.
#[derive(Default)]
struct Narrowed {
    schema: Schema,
    lifted: Vec<Lifted>,
}

impl Narrowed {
    /// Takes over the rules of a part, each moved by `edit`, and returns the part's schema.
    fn absorb(&mut self, mut part: Self, edit: &dyn Fn(&mut Lifted)) -> Schema {
        part.lifted.iter_mut().for_each(edit);
        self.lifted.append(&mut part.lifted);
        part.schema
    }
}

impl Encoder {
    /// Adds to the structure `wide` what `set` demands beyond it, and returns its arms' rules.
    pub(super) fn narrow_to_choices(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        wide: &ValueSet,
        place: Surroundings,
    ) -> Vec<Rule> {
        let mut narrowed = Narrowed { schema: std::mem::take(schema), lifted: vec![] };
        if set.choices.is_empty() && is_typeless(set.types) {
            let mut only_its_types = Schema::default();
            shut_out(&mut only_its_types, set.types, Types::ALL);
            conjoin(&mut narrowed.schema, only_its_types);
        }
        self.close(&mut narrowed.schema, set, place);
        for choice in &set.choices {
            self.choice(&mut narrowed, choice, wide, place);
        }
        *schema = narrowed.schema;

        let mut rules = vec![];
        for lifted in narrowed.lifted {
            match lifted.into_rule() {
                Ok(rule) => rules.push(rule),
                Err(rule) => {
                    let what = format!(
                        "a rule ({}) holds for only one of the variants that share this value, and CEL cannot single it out there",
                        compose::message_of(&rule)
                    );
                    self.fail(
                        rule.origin.or(place.origin),
                        Code::RuleCannotRun,
                        what,
                        GIVE_OWN_FIELD,
                    );
                }
            }
        }
        rules
    }

    fn choice(
        &mut self,
        into: &mut Narrowed,
        choice: &Choice,
        wide: &ValueSet,
        place: Surroundings,
    ) {
        match &choice.selector {
            Selector::Tag(tag) => self.tagged(into, tag, &choice.arms, wide, place),
            Selector::Key => {
                for arm in &choice.arms {
                    let narrowed = self.narrow(&arm.set, wide, place);
                    let demands = Schema { required: vec![], ..into.absorb(narrowed, &|_| {}) };
                    conjoin(&mut into.schema, demands);
                }
                conjoin(
                    &mut into.schema,
                    one_of(choice.arms.iter().map(|arm| requiring(&arm.name)).collect()),
                );
            }
            Selector::Trial => self.tried(into, &choice.arms, wide, place),
        }
    }

    /// Each entry reads "has its fields, or the tag is another". The server reports the first arm
    /// of an `anyOf` that it finds no worse than the rest, and so names the field at fault.
    fn tagged(
        &mut self,
        into: &mut Narrowed,
        tag: &str,
        arms: &[Arm],
        wide: &ValueSet,
        place: Surroundings,
    ) {
        if !self.can_name(tag, place) {
            return;
        }
        let tag_is = |names: Vec<&str>, is_among: bool| {
            let values = of_values(names.into_iter().map(Json::from).collect());
            Schema {
                required: vec![tag.to_owned()],
                ..with_property(tag, if is_among { values } else { not(values) })
            }
        };
        let mut owners: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for arm in arms {
            let names = match arm.is_fallback {
                true => arms.iter().filter(|arm| !arm.is_fallback).map(|arm| &*arm.name).collect(),
                false => vec![&*arm.name],
            };
            let condition =
                compose::field(tag).map(|tag| format!("{tag} == {}", compose::string(&arm.name)));
            let narrowed = self.narrow(&arm.set, wide, place);
            let demands = into.absorb(narrowed, &|lifted| lifted.only_if(condition.clone()));
            if !is_trivial(&demands) {
                let is_another = if names.is_empty() {
                    not(Schema::default())
                } else {
                    not(tag_is(names, !arm.is_fallback))
                };
                into.schema.all_of.push(any_of(vec![demands, is_another]));
            }
            arm.set
                .member_names()
                .into_iter()
                .for_each(|name| owners.entry(name).or_default().push(&arm.name));
        }

        let open: Vec<_> =
            arms.iter().filter(|arm| is_open(&arm.set)).map(|arm| &*arm.name).collect();
        let mut fields_by_owners: BTreeMap<Vec<&str>, BTreeSet<&str>> = BTreeMap::new();
        for (name, mut owners) in owners {
            crate::meaning::limits::add_new(&mut owners, open.iter().copied());
            if owners.len() < arms.len() {
                fields_by_owners.entry(owners).or_default().insert(name);
            }
        }
        for (owners, fields) in fields_by_owners {
            let mut without = Schema::default();
            forbid(&mut without, fields.into_iter(), wide);
            into.schema.all_of.push(any_of(vec![without, not(tag_is(owners, false))]));
        }
    }

    fn tried(&mut self, into: &mut Narrowed, arms: &[Arm], wide: &ValueSet, place: Surroundings) {
        let all_names: BTreeSet<_> = tree_of(arms.iter().flat_map(|arm| arm.set.member_names()));
        // Null skips every junctor, and `nullable` has seen to it.
        let arms: Vec<_> =
            arms.iter().map(|arm| &arm.set).filter(|set| set.types != Types::NULL).collect();
        let mut alternatives = vec![];
        for arm in &arms {
            let own_names = arm.member_names();
            let foreign: Vec<_> =
                all_names.difference(&own_names).copied().filter(|_| !is_open(arm)).collect();
            let narrowed = self.narrow(arm, wide, place);
            let mut demands =
                into.absorb(narrowed, &|lifted| lifted.only_if(recognise(arm, &foreign, &arms)));
            if arm.types.meets(Types::OBJECT) {
                forbid(&mut demands, foreign.into_iter(), wide);
            }
            alternatives.push(demands);
        }

        let covered = arms.iter().fold(Types::NULL, |types, arm| types.or(arm.types));
        if alternatives.iter().all(is_trivial) && covered == admitted(wide).or(Types::NULL) {
            return;
        }
        for (demands, arm) in alternatives.iter_mut().zip(&arms) {
            shut_out(demands, arm.types, admitted(wide));
        }
        if !alternatives.iter().any(is_trivial) {
            conjoin(&mut into.schema, any_of(alternatives));
        }
    }

    /// What `set` demands, of values of its own types, beyond what `wide` does.
    fn narrow(&mut self, set: &ValueSet, wide: &ValueSet, above: Surroundings) -> Narrowed {
        let place = Surroundings { origin: set.docs.origin.or(above.origin), ..above };
        let mut narrowed = Narrowed::default();
        self.refuse_lost_markers(set, wide, place);
        for remainder in self.write_limits(&mut narrowed.schema, set, &wide.limits, place) {
            match remainder.junctor {
                Some(junctor) => conjoin(&mut narrowed.schema, junctor),
                None => narrowed.lifted.push(Lifted::new(remainder.rule)),
            }
        }
        for group in set.groups.iter().filter(|group| !wide.groups.contains(group)) {
            conjoin(&mut narrowed.schema, self.group_junctor(group, set, place));
        }
        let rules = set.rules.iter().filter(|rule| !wide.rules.contains(rule));
        narrowed.lifted.extend(rules.map(|SetRule { rule, .. }| Lifted::new(rule.clone())));

        self.narrow_members(&mut narrowed, set, wide, place);
        self.narrow_elements(&mut narrowed, set, wide, place);
        self.close(&mut narrowed.schema, set, place);
        for choice in set.choices.iter().filter(|choice| !wide.choices.contains(choice)) {
            self.choice(&mut narrowed, choice, wide, place);
        }
        narrowed
    }

    /// As `narrow`, for a value below the one that has the choice. `None` is a value of any kind.
    fn narrow_child(
        &mut self,
        step: Step,
        set: &ValueSet,
        wide: Option<&ValueSet>,
        above: Surroundings,
    ) -> Narrowed {
        let any = ValueSet::any();
        let wide = wide.unwrap_or(&any);
        if set == wide {
            return Narrowed::default();
        }
        let is_unpruned =
            step == Step::Items && above.is_unpruned || is_typeless(wide.types) || is_open(wide);
        let mut narrowed =
            self.below(step, |this| this.narrow(set, wide, Surroundings { is_unpruned, ..above }));
        if set.types.meets(Types::OBJECT) && !is_open(set) {
            let own_names = set.member_names();
            let foreign =
                wide.members.keys().map(String::as_str).filter(|name| !own_names.contains(name));
            forbid(&mut narrowed.schema, foreign, wide);
        }
        if set.choices.is_empty() || !is_typeless(set.types) && set.types.is_only(Types::OBJECT) {
            shut_out(&mut narrowed.schema, set.types, admitted(wide));
        }
        if is_typeless(wide.types) {
            narrowed.lifted.iter_mut().for_each(|lifted| lifted.only_if(None));
        }
        narrowed
    }

    fn narrow_members(
        &mut self,
        into: &mut Narrowed,
        set: &ValueSet,
        wide: &ValueSet,
        place: Surroundings,
    ) {
        for (name, member) in &set.members {
            let in_wide = wide.members.get(name);
            if member.is_required() && !in_wide.is_some_and(|wider| wider.is_required()) {
                into.schema.required.push(name.clone());
            }
            let refuses_null = in_wide.is_some_and(|wider| {
                let is_guarded = wider.is_required() && !is_typeless(wide.types);
                !wider.set.is_nullable() && (!loses_null(member, &wider.set) || is_guarded)
            });
            let in_wide = in_wide.map(|wider| &wider.set);
            let narrowed =
                self.narrow_child(Step::Property(name.clone()), &member.set, in_wide, place);
            let demands = into.absorb(narrowed, &|lifted| lifted.leave_member(name));
            if !is_trivial(&demands) && self.can_name(name, place) {
                into.schema.properties.insert(name.clone(), demands);
            }
            if !member.set.is_nullable() && !refuses_null && self.can_name(name, place) {
                conjoin(&mut into.schema, not_null(name));
            }
        }
    }

    fn narrow_elements(
        &mut self,
        into: &mut Narrowed,
        set: &ValueSet,
        wide: &ValueSet,
        place: Surroundings,
    ) {
        let admits_null = |own: &ValueSet, wide: Option<&ValueSet>| {
            !own.is_nullable() && wide.is_none_or(ValueSet::is_nullable)
        };
        if let Some(items) = set.items.as_deref() {
            let narrowed = self.narrow_child(Step::Items, items, wide.items.as_deref(), place);
            let demands = into.absorb(narrowed, &|lifted| lifted.only_if(None));
            into.schema.items = (!is_trivial(&demands)).then(|| Box::new(demands));
            if admits_null(items, wide.items.as_deref()) {
                let what = "one variant allows null in this list and another does not, which Kubernetes cannot tell apart";
                self.fail(place.origin, Code::Inexpressible, what, GIVE_OWN_FIELD);
            }
        }
        if let Some(values) = set.values.as_deref() {
            let narrowed = self.narrow_child(Step::Values, values, wide.values.as_deref(), place);
            if !is_trivial(&narrowed.schema)
                || !narrowed.lifted.is_empty()
                || admits_null(values, wide.values.as_deref())
            {
                let what = "this map shares its place with another kind of object, and Kubernetes cannot \
                            check a map's values for one variant alone";
                self.fail(place.origin, Code::Inexpressible, what, GIVE_OWN_FIELD);
            }
        }
    }

    /// A junctor cannot hold these either, and they cannot move.
    fn refuse_lost_markers(&mut self, set: &ValueSet, wide: &ValueSet, place: Surroundings) {
        let loses_default = set
            .default
            .as_ref()
            .is_some_and(|default| default.is_marked && set.default != wide.default);
        if loses_default {
            let what = "the server would fill this `default` into the other variants too";
            let help =
                "use `#[serde(default)]`, which the controller applies to this variant alone";
            self.fail(place.origin, Code::MarkerWithoutEffect, what, help);
        }
        if set.topology.is_marked && set.topology != wide.topology
            || set.is_embedded && !wide.is_embedded
        {
            let what = "the variants that share this value differ in list type, map type or `embedded_resource`";
            self.fail(
                place.origin,
                Code::MarkerWithoutEffect,
                what,
                "give them all the same markers",
            );
        }
    }

    /// Refuses the keys that serde would fail on, where the server does not prune them.
    fn close(&mut self, schema: &mut Schema, set: &ValueSet, place: Surroundings) {
        if !set.is_closed || !place.is_unpruned {
            return;
        }
        let (required, optional): (Vec<_>, Vec<_>) =
            set.members.iter().partition(|(_, member)| member.is_required());
        let keyed = set.choices.iter().filter(|choice| choice.selector == Selector::Key).count();
        if set.shares_its_object || keyed < set.choices.len() {
            let what = "serde refuses unknown keys in a part of this object, but the server does \
                        not prune them from a value that is preserved or has several types";
            let help = "put the object in a field of its own, or remove `deny_unknown_fields`";
            return self.fail(place.origin, Code::Inexpressible, what, help);
        } else if optional.len() > MAX_OPTIONAL_KEYS_WHEN_CLOSED {
            let what = "serde refuses unknown keys here, but the server does not prune them from a \
                        value that is preserved or has several types";
            let help = format!(
                "remove `deny_unknown_fields`, have at most {MAX_OPTIONAL_KEYS_WHEN_CLOSED} optional keys, or put the value in a field of its own"
            );
            return self.fail(place.origin, Code::Inexpressible, what, &help);
        }
        let always = (required.len() + keyed) as i64;
        if optional.is_empty() {
            return add(schema, |schema| &mut schema.max_properties, always);
        }
        let subsets = (0..1_usize << optional.len()).map(|subset| {
            let present =
                optional.iter().enumerate().filter(|(position, _)| subset >> position & 1 == 1);
            let required: Vec<_> = present.map(|(_, (name, _))| (*name).clone()).collect();
            Schema {
                max_properties: Some(always + required.len() as i64),
                required,
                ..Schema::default()
            }
        });
        conjoin(schema, any_of(subsets.collect()));
    }
}

/// Whether the set has a use for keys that it does not declare.
fn is_open(set: &ValueSet) -> bool {
    set.layers().iter().any(|layer| layer.keeps_unknown || layer.values.is_some())
}

/// The types that the structure lets through.
fn admitted(wide: &ValueSet) -> Types {
    if is_typeless(wide.types) { Types::ALL } else { wide.types }
}

/// Refuses the `admitted` types that are not `wanted`. A junctor cannot name a type, but a limit
/// that nothing meets refuses just the type that it is about.
fn shut_out(schema: &mut Schema, wanted: Types, admitted: Types) {
    let unwanted = admitted.without(wanted).non_null();
    let impossible = (Some(1), Some(0));
    if wanted == Types::NULL {
        return conjoin(schema, not(Schema::default()));
    }
    if unwanted.meets(Types::INTEGER) {
        (schema.minimum, schema.maximum) = (Some(1.0), Some(0.0));
    } else if unwanted.meets(Types::FRACTION) {
        schema.multiple_of.get_or_insert(1.0);
    }
    if unwanted.meets(Types::STRING) {
        (schema.min_length, schema.max_length) = impossible;
    }
    if unwanted.meets(Types::LIST) {
        (schema.min_items, schema.max_items) = impossible;
    }
    if unwanted.meets(Types::OBJECT) {
        (schema.min_properties, schema.max_properties) = impossible;
    }
    if unwanted.meets(Types::BOOLEAN) {
        conjoin(schema, not(of_values(vec![Json::Bool(true), Json::Bool(false)])));
    }
}

/// Refuses the fields of other variants. Null goes too: some of serde's readers fail on any key.
fn forbid<'a>(schema: &mut Schema, names: impl Iterator<Item = &'a str>, wide: &ValueSet) {
    for name in names {
        let is_nameable = name != UNNAMEABLE;
        if is_nameable {
            schema.properties.insert(name.to_owned(), not(Schema::default()));
        }
        if !is_nameable || wide.members.get(name).is_none_or(|member| member.set.is_nullable()) {
            // A value that is no object meets `required`, so it needs an arm of its own.
            let no_object =
                Schema { min_properties: Some(1), max_properties: Some(0), ..Schema::default() };
            let absent = not(requiring(name));
            conjoin(
                schema,
                if is_typeless(wide.types) { any_of(vec![absent, no_object]) } else { absent },
            );
        }
    }
}

/// A CEL test that a value belongs to this untagged arm.
fn recognise(arm: &ValueSet, foreign: &[&str], arms: &[&ValueSet]) -> Option<String> {
    if arms.len() == 1 {
        return Some(String::new());
    }
    if arm.types.is_only(Types::OBJECT) {
        let required = arm
            .members
            .iter()
            .filter(|(_, member)| member.is_required() && !member.set.is_nullable());
        let present = required.map(|(name, _)| Some(format!("has({})", compose::field(name)?)));
        let absent = foreign.iter().map(|name| Some(format!("!has({})", compose::field(name)?)));
        return Some(present.chain(absent).collect::<Option<Vec<_>>>()?.join(" && "));
    }
    let is_alone = arms.iter().filter(|other| other.types.non_null().meets(arm.types)).count() == 1;
    let name = if arm.types.is_only(Types::STRING) { "string" } else { "int" };
    let is_int_or_string = arms.iter().all(|arm| arm.types.is_only(Types::INT_OR_STRING));
    (is_alone && is_int_or_string).then(|| format!("type(self) == {name}"))
}
