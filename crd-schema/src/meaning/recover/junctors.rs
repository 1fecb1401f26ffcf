//! `allOf`, `anyOf`, `oneOf` and `not`, as sets that narrow a declared value.

use std::collections::BTreeMap;

use super::{keywords, presence, tags};
use crate::meaning::limits::{Limits, Side};
use crate::meaning::value_set::{Arm, Choice, Condition, Group, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{CollectVec, Json, Schema, Types};

/// What is known of a value before a junctor judges it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) declared: Option<&'a ValueSet>,
    /// Never null, which skips every junctor.
    pub(super) types: Types,
}

impl<'a> Context<'a> {
    pub(super) fn of(declared: Option<&'a ValueSet>) -> Self {
        Self { declared, types: declared.map_or(Types::NOT_NULL, |set| set.types.non_null()) }
    }

    pub(super) fn member(self, key: &str) -> Self {
        Self::of(self.declared.and_then(|object| object.member(key)))
    }

    /// A declared value that is not nullable loses its null before any junctor sees it.
    pub(super) fn may_be_null(self) -> bool {
        self.declared.is_none_or(ValueSet::is_nullable)
    }
}

/// The one thing that a narrowing set demands, its types aside.
pub(super) enum Sole<'a> {
    Nothing,
    Values(&'a [Json]),
    Limits(&'a Limits),
    Members(&'a BTreeMap<String, Member>),
    Group(&'a Group),
    Not(&'a ValueSet),
    Other,
}

impl<'a> Sole<'a> {
    pub(super) fn of(set: &'a ValueSet) -> Self {
        let limits = Some(&set.limits).filter(|limits| **limits != Limits::default());
        let members = Some(&set.members).filter(|members| !members.is_empty());
        match (limits, members, &*set.groups, &*set.conditions) {
            _ if set.items.is_some() || !set.choices.is_empty() => Self::Other,
            (None, None, [], []) => Self::Nothing,
            (Some(limits), None, [], []) => match &limits.allowed {
                Some(values) if *limits == only_values(values) => Self::Values(values),
                _ => Self::Limits(limits),
            },
            (None, Some(members), [], []) => Self::Members(members),
            (None, None, [group], []) => Self::Group(group),
            (None, None, [], [Condition::Not(refused)]) => Self::Not(refused),
            _ => Self::Other,
        }
    }
}

fn only_values(values: &[Json]) -> Limits {
    Limits { allowed: Some(values.to_vec()), ..Limits::default() }
}

pub(super) fn blank() -> Box<ValueSet> {
    Box::new(ValueSet::narrowing())
}

/// What the junctors of a schema demand of the value that it declares, if it has any. Its
/// `required` goes into `declared` first, since a junctor may count on it.
pub(super) fn of_declared(schema: &Schema, declared: &mut ValueSet) -> Option<Box<ValueSet>> {
    let mut demands = None;
    let mut required = vec![];
    for part in &schema.all_of {
        required.extend_from_slice(&part.required);
    }
    required.extend_from_slice(&schema.required);
    for name in &required {
        match declared.members.get_mut(name) {
            Some(member) => member.is_demanded = true,
            None => demand_member(demands.get_or_insert_with(blank), name, true, blank()),
        }
    }
    let arms = [&schema.all_of, &schema.any_of, &schema.one_of];
    if schema.not.is_some() || arms.iter().any(|arms| !arms.is_empty()) {
        let (demands, context) = (demands.get_or_insert_with(blank), Context::of(Some(declared)));
        junctors(demands, schema, context);
        finish(demands, context);
    }
    demands
}

/// All that a schema inside a junctor demands. Its types are all there are, unless it admits fewer
/// than the context does.
pub(super) fn narrowing(schema: &Schema, context: Context) -> Box<ValueSet> {
    let mut set = blank();
    read(&mut set, schema, context);
    finish(&mut set, context);
    set
}

fn finish(set: &mut ValueSet, context: Context) {
    tags::gather(set, context);
    let types = set.types & context.types;
    set.types = Types::NULL | if types == context.types { Types::NOT_NULL } else { types };
}

fn read(set: &mut ValueSet, schema: &Schema, outer: Context) {
    set.types = set.types & keywords::admitted_types(schema);
    let context = Context { types: outer.types & set.types, ..outer };
    add_limits(set, schema, context);
    for name in &schema.required {
        demand_member(set, name, true, blank());
    }
    for (name, property) in &schema.properties {
        demand_member(set, name, false, child(property, context.member(name)));
    }
    if let Some(items) = &schema.items {
        let declared = context.declared.and_then(|list| list.items.as_deref());
        demand_items(set, child(items, Context::of(declared)));
    }
    junctors(set, schema, context);
}

fn add_limits(set: &mut ValueSet, schema: &Schema, context: Context) {
    let mut limits = keywords::limits(schema, context.types);
    if let Some(allowed) = &mut limits.allowed {
        allowed.retain(|value| set.types.meets(Types::of_value(value)));
    }
    set.limits.tighten(limits);
}

/// A member or the items: unlike an arm, these can be null.
fn child(schema: &Schema, context: Context) -> Box<ValueSet> {
    let mut set = narrowing(schema, context);
    let refuses_null = context.may_be_null() && !schema.enum_values.is_empty();
    if refuses_null || !context.may_be_null() && set.is_unset() {
        set.types = set.types.non_null();
    }
    set
}

pub(super) fn demand_member(
    object: &mut ValueSet,
    name: &str,
    is_required: bool,
    set: Box<ValueSet>,
) {
    if is_required || !set.demands_nothing() {
        object.meet(ValueSet::narrowing_member(name, is_required, *set));
    }
}

fn demand_items(list: &mut ValueSet, items: Box<ValueSet>) {
    if !items.demands_nothing() {
        list.meet(ValueSet { items: Some(items), ..ValueSet::narrowing() });
    }
}

fn junctors(set: &mut ValueSet, schema: &Schema, context: Context) {
    for arm in &schema.all_of {
        read(set, arm, context);
    }
    if let Some((_, guard)) = keywords::behind_hint(&schema.any_of) {
        read(set, guard, context);
    } else if !schema.any_of.is_empty() {
        any_of(set, each(&schema.any_of, context), context);
    }
    if !schema.one_of.is_empty() {
        one_of(set, each(&schema.one_of, context), context);
    }
    if let Some(refused) = &schema.not {
        not(set, narrowing(refused, context), context);
    }
}

fn each(arms: &[Schema], context: Context) -> Vec<ValueSet> {
    let mut sets = Vec::with_capacity(arms.len());
    for arm in arms {
        sets.push(*narrowing(arm, context));
    }
    sets
}

fn types_of(arms: &[ValueSet]) -> Types {
    arms.iter().fold(Types::NULL, |types, arm| types | arm.types)
}

fn any_of(set: &mut ValueSet, mut arms: Vec<ValueSet>, context: Context) {
    arms.retain(|arm| !arm.is_unset());
    set.types = set.types & types_of(&arms);
    let spells_int_or_string =
        context.types == Types::INT_OR_STRING && arms.iter().all(ValueSet::has_only_types);
    if spells_int_or_string
        || arms.iter().any(ValueSet::demands_nothing)
        || repeats_enum(&arms, set, context)
    {
        return;
    }
    if let Some(limits) = listed_values(&arms).or_else(|| loosest_bound(&arms)) {
        return set.limits.tighten(limits);
    }
    if let Some(group) = presence::at_least_one(&arms, context) {
        return set.groups.push(group);
    }
    if tags::read_pinned(set, &mut arms, context) {
        return;
    }
    // `not` refuses whatever is no object, so an arm of its own lets those values through.
    if let [object, others] = &mut *arms
        && others.has_only_types()
        && others.types.non_null() == context.types.without(Types::OBJECT)
        && object.types.is_only(Types::OBJECT)
        && matches!(Sole::of(object), Sole::Members(_))
    {
        object.types = Types::ALL;
        arms.truncate(1);
    }
    if arms.len() > 1 {
        let arms = arms.into_iter().map(|arm| Arm::new("", arm)).collect_vec();
        set.choices.push(Choice { selector: Selector::Trial, arms });
    } else if let Some(only) = arms.pop() {
        set.meet(only);
    }
}

/// Alternatives that each list values are one list.
fn listed_values(arms: &[ValueSet]) -> Option<Limits> {
    let mut allowed = vec![];
    for arm in arms {
        let Sole::Values(values) = Sole::of(arm) else { return None };
        allowed.extend_from_slice(values);
    }
    (!arms.is_empty()).then(|| only_values(&allowed))
}

/// Whether the arms pin each number of an `enum`, because the server compares those loosely.
fn repeats_enum(arms: &[ValueSet], set: &ValueSet, context: Context) -> bool {
    let declared = context.declared.and_then(|declared| declared.limits.allowed.as_ref());
    let Some(allowed) = set.limits.allowed.as_ref().or(declared) else { return false };
    let pins = |(arm, value): (&ValueSet, &Json)| match Sole::of(arm) {
        Sole::Values(values) => values == std::slice::from_ref(value),
        Sole::Limits(limits) => limits.minimum.is_some_and(|bound| {
            let both = Limits { minimum: Some(bound), maximum: Some(bound), ..Limits::default() };
            !bound.is_exclusive && bound.value.to_json() == *value && *limits == both
        }),
        _ => false,
    };
    arms.len() == allowed.len() && arms.iter().zip(allowed).all(pins)
}

/// Alternatives that are each a bound on the same side are the loosest of those bounds.
fn loosest_bound(arms: &[ValueSet]) -> Option<Limits> {
    let side = if arms.first()?.limits.minimum.is_some() { Side::Lower } else { Side::Upper };
    let only = |bound| {
        let mut limits = Limits::default();
        limits.add_bound(side, bound);
        limits
    };
    let mut loosest = arms[0].limits.bound(side)?;
    for arm in arms {
        let bound = arm.limits.bound(side).filter(|_| arm.types == Types::ALL)?;
        if !matches!(Sole::of(arm), Sole::Limits(limits) if *limits == only(bound)) {
            return None;
        }
        loosest = loosest.sorted(bound, side).1;
    }
    Some(only(loosest))
}

fn one_of(set: &mut ValueSet, mut arms: Vec<ValueSet>, context: Context) {
    if presence::read_one_of(set, &arms, context) || tags::read_pinned(set, &mut arms, context) {
        return;
    }
    // Among arms that cannot overlap, "exactly one" is "at least one".
    if arms.len() == 1 || differ_in_type(&arms) {
        return any_of(set, arms, context);
    }
    set.types = set.types & types_of(&arms);
    set.conditions.push(Condition::ExactlyOne(arms));
}

/// Whether no two of the sets admit the same type, so that the type of a value picks one.
pub(crate) fn differ_in_type<'a>(sets: impl IntoIterator<Item = &'a ValueSet>) -> bool {
    let mut seen = Types::NONE;
    sets.into_iter().all(|set| {
        let (before, types) = (seen, set.types.non_null());
        seen = seen | types;
        !before.meets(types)
    })
}

fn not(set: &mut ValueSet, refused: Box<ValueSet>, context: Context) {
    match Sole::of(&refused) {
        _ if refused.is_unset() => {}
        Sole::Nothing => set.types = set.types.without(refused.types.non_null()),
        Sole::Values(values) if keywords::lists_booleans(values) => {
            set.types = set.types.without(Types::BOOLEAN);
        }
        Sole::Values([Json::Integer(0)]) => set.limits.is_non_zero = true,
        _ if presence::read_not(set, &refused, context) => {}
        _ => set.conditions.push(Condition::Not(*refused)),
    }
}
