//! The junctors that take a widened structure back to the values of each arm.

use super::explain::forms;
use super::junctors::{conjoin, is_trivial, not_null, of_values};
use super::lift::Lifted;
use super::shut_out::{admitted, forbid, shut_out};
use super::unions::is_hoisted;
use super::{Encoder, Surroundings, is_typeless, loses_null};
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::model::{Code, Diagnostic, Rule, Schema, Step, Types};

const GIVE_OWN_FIELD: &str =
    "give the variants differently named fields, or tag the enum externally";

/// What a junctor demands, and the rules that it cannot hold.
#[derive(Default)]
pub(super) struct Narrowed {
    pub(super) schema: Schema,
    lifted: Vec<Lifted>,
}

impl Narrowed {
    /// Takes over the rules of a part, each moved by `edit`, and returns the part's schema.
    pub(super) fn absorb(&mut self, mut part: Self, edit: &dyn Fn(&mut Lifted)) -> Schema {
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
            shut_out(&mut narrowed.schema, set.types, Types::ALL, Some(&|| forms(set)));
        }
        self.keys(&mut narrowed.schema, set, place);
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

    /// What `set` demands, of values of its own types, beyond what `wide` does.
    pub(super) fn narrow(
        &mut self,
        set: &ValueSet,
        wide: &ValueSet,
        above: Surroundings,
    ) -> Narrowed {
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
        for rule in set.rules.iter().filter(|rule| !wide.rules.contains(rule)) {
            narrowed.lifted.extend(self.worded(rule, wide, place).map(Lifted::new));
        }
        self.narrow_members(&mut narrowed, set, wide, place);
        self.narrow_elements(&mut narrowed, set, wide, place);
        self.keys(&mut narrowed.schema, set, place);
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
        let mut narrowed = self.below(step, |this| {
            this.narrow(set, wide, Surroundings { is_unpruned, variants: 0, ..above })
        });
        if set.is_nullable() && !narrowed.schema.enum_values.is_empty() {
            // `enum` checks null, and a junctor does not.
            let values = of_values(std::mem::take(&mut narrowed.schema.enum_values));
            narrowed.schema.all_of.insert(0, values);
        }
        if set.types.meets(Types::OBJECT) && !is_open(set) && !is_hoisted(above.variants, wide) {
            let own_names = set.member_names();
            let foreign =
                wide.members.keys().map(String::as_str).filter(|name| !own_names.contains(name));
            forbid(&mut narrowed.schema, foreign, wide);
        }
        if set.choices.is_empty() || !is_typeless(set.types) && set.types.is_only(Types::OBJECT) {
            shut_out(&mut narrowed.schema, set.types, admitted(wide), Some(&|| forms(set)));
        }
        if is_typeless(wide.types) {
            for lifted in narrowed.lifted.iter_mut() {
                lifted.only_if(None);
            }
        }
        narrowed
    }

    /// What a junctor demands of a key that the schema does not declare, if it can say all of `set`.
    pub(super) fn demands_on_unknown(
        &mut self,
        key: &str,
        set: &ValueSet,
        place: Surroundings,
    ) -> Option<Schema> {
        let known = self.diagnostics.len();
        let narrowed = self.narrow_child(Step::Property(key.to_owned()), set, None, place);
        let has_failed = self.diagnostics.split_off(known).iter().any(Diagnostic::is_error);
        // The server wants each key that a junctor of the whole object names to be declared.
        let is_at_top = self.path.steps().is_empty() && self.subject == super::Subject::Resource;
        (!has_failed && narrowed.lifted.is_empty() && !is_at_top).then_some(narrowed.schema)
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
        let place = Surroundings { variants: 0, ..place };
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
}

/// Whether the set has a use for keys that it does not declare.
pub(super) fn is_open(set: &ValueSet) -> bool {
    set.layers().iter().any(|layer| layer.keeps_unknown || layer.values.is_some())
}
