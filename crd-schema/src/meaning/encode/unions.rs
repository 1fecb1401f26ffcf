//! The junctors that hold a value to one arm of a choice.

use std::collections::BTreeSet;

use super::explain::forms;
use super::junctors::{
    any_of, conjoin, is_trivial, not, of_values, one_of, requiring, with_property,
};
use super::narrow::{Narrowed, is_open};
use super::owners::{Owned, Owners};
use super::shut_out::{admitted, forbid, shut_out};
use super::{Encoder, Surroundings, UNNAMEABLE};
use crate::cel::compose;
use crate::meaning::ValueSet;

use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::model::{CollectVec, Json, Schema, Types};

/// Each arm may list the fields of all others, which reads best, until that makes this many.
const MAX_REPEATED_FIELDS: usize = 400;

/// Whether the fields of an object that so many variants share are forbidden once, by their owners.
pub(super) fn is_hoisted(variants: usize, shared: &ValueSet) -> bool {
    variants.saturating_sub(1) * shared.members.len() > MAX_REPEATED_FIELDS
}

/// "These demands hold, or the tag is one of the owners'".
fn unless_owned(demands: Schema, tag: &str, arms: &[Arm], owners: &[usize]) -> Schema {
    let names = owners.iter().map(|position| arms[*position].name.as_str()).collect_vec();
    if names.is_empty() { demands } else { any_of(vec![demands, not(tag_is(tag, names, false))]) }
}

fn tag_is(tag: &str, names: Vec<&str>, is_among: bool) -> Schema {
    let values = of_values(names.into_iter().map(Json::from).collect_vec());
    Schema {
        required: vec![tag.to_owned()],
        ..with_property(tag, if is_among { values } else { not(values) })
    }
}

impl Encoder {
    pub(super) fn choice(
        &mut self,
        into: &mut Narrowed,
        choice: &Choice,
        wide: &ValueSet,
        place: Surroundings,
    ) {
        let place = Surroundings { variants: 0, ..place };
        match &choice.selector {
            Selector::Tag(tag) => self.tagged(into, tag, &choice.arms, wide, place),
            Selector::Key => {
                for arm in &choice.arms {
                    let narrowed = self.narrow(&arm.set, wide, place);
                    let demands = Schema { required: vec![], ..into.absorb(narrowed, &|_| {}) };
                    conjoin(&mut into.schema, demands);
                }
                let keys = choice.arms.iter().map(|arm| requiring(&arm.name));
                conjoin(&mut into.schema, one_of(keys.collect_vec()));
            }
            Selector::Trial => self.tried(into, choice, wide, place),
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
        for arm in arms {
            let names = match arm.is_fallback {
                true => {
                    arms.iter().filter(|arm| !arm.is_fallback).map(|arm| &*arm.name).collect_vec()
                }
                false => vec![&*arm.name],
            };
            let condition =
                compose::field(tag).map(|tag| format!("{tag} == {}", compose::string(&arm.name)));
            let narrowed =
                self.narrow(&arm.set, wide, Surroundings { variants: arms.len(), ..place });
            let demands = into.absorb(narrowed, &|lifted| lifted.only_if(condition.clone()));
            if !is_trivial(&demands) {
                let selected = match names.is_empty() {
                    true => Schema::default(),
                    false => tag_is(tag, names, !arm.is_fallback),
                };
                into.schema.all_of.push(any_of(vec![demands, not(selected)]));
            }
        }
        let sets = arms.iter().map(|arm| &arm.set).collect_vec();
        let open = (0..sets.len()).filter(|position| is_open(sets[*position])).collect_vec();
        for Owned { owners, fields } in Owners::of(&sets).grouped(&open, arms.len()) {
            let mut without = Schema::default();
            forbid(&mut without, fields.into_iter(), wide);
            into.schema.all_of.push(unless_owned(without, tag, arms, &owners));
        }
        for (key, shared) in wide.members.iter().filter(|(_, it)| is_hoisted(arms.len(), &it.set)) {
            let holds_it =
                |arm: &Arm| arm.set.members.get(key).is_some_and(|own| own.set != shared.set);
            if arms.iter().any(holds_it) && self.can_name(key, place) {
                into.schema.all_of.extend(hoisted(tag, arms, key, &shared.set));
            }
        }
    }

    fn tried(
        &mut self,
        into: &mut Narrowed,
        choice: &Choice,
        wide: &ValueSet,
        place: Surroundings,
    ) {
        let mut all_names = BTreeSet::new();
        for arm in &choice.arms {
            for name in arm.set.member_names() {
                all_names.insert(name);
            }
        }
        let all_names = all_names.iter().copied().collect_vec();
        // Null skips every junctor, and `nullable` has seen to it.
        let arms = choice.arms.iter().map(|arm| &arm.set);
        let arms = arms.filter(|set| set.types != Types::NULL).collect_vec();
        let objects =
            arms.iter().copied().filter(|arm| arm.types.meets(Types::OBJECT)).collect_vec();
        let is_large = objects.len().saturating_sub(1) * all_names.len() > MAX_REPEATED_FIELDS
            && objects.iter().all(|arm| arm.types.is_only(Types::OBJECT) && !is_open(arm));
        let mut own_fields = vec![vec![]; objects.len()];
        let mut unlisted = BTreeSet::new();
        for Owned { owners, fields } in Owners::of(&objects).grouped(&[], objects.len()) {
            if let ([position], true) = (&owners[..], is_large) {
                for name in fields.iter() {
                    unlisted.insert(*name);
                }
                own_fields[*position] = fields;
            }
        }
        let listed = outside(&all_names, &unlisted);
        let (mut alternatives, mut many) = (vec![], vec![]);
        for arm in &arms {
            let own_names = arm.member_names();
            let foreign = |among| if is_open(arm) { vec![] } else { outside(among, &own_names) };
            let narrowed = self.narrow(arm, wide, place);
            let mut demands = into.absorb(narrowed, &|lifted| {
                lifted.only_if(recognise(arm, &foreign(&all_names), &arms))
            });
            if arm.types.meets(Types::OBJECT) {
                forbid(&mut demands, foreign(&listed).into_iter(), wide);
            }
            if !is_large && objects.len() > 1 && !demands.required.is_empty() {
                let shared =
                    |name: &str| objects.iter().all(|other| other.members.contains_key(name));
                favour(&mut demands, arm.members.keys().filter(|name| !shared(name)));
            }
            match is_large && arm.types.meets(Types::OBJECT) {
                true => many.push(demands),
                false => alternatives.push((demands, arm.types)),
            }
        }
        if is_large {
            alternatives.push((one_of_many(many, &own_fields), Types::OBJECT));
        }
        let covered = arms.iter().fold(Types::NULL, |types, arm| types.or(arm.types));
        let demand_nothing = alternatives.iter().all(|(demands, _)| is_trivial(demands));
        if demand_nothing && covered == admitted(wide).or(Types::NULL) {
            return;
        }
        let hint = || forms(&ValueSet { choices: vec![choice.clone()], ..ValueSet::of(covered) });
        let mut schemas = vec![];
        for (mut demands, types) in alternatives {
            // Of a value that has the wrong type, the server reports the arm with the most junctors.
            let junctors = [&demands.all_of, &demands.any_of, &demands.one_of];
            let is_reported = schemas.is_empty() || junctors.iter().any(|arms| !arms.is_empty());
            shut_out(&mut demands, types, admitted(wide), is_reported.then_some(&hint));
            schemas.push(demands);
        }
        if !schemas.iter().any(is_trivial) {
            conjoin(&mut into.schema, any_of(schemas));
        }
    }
}

/// The server reports the arm in which it ran the most checks, and a forbidden field counts as one.
/// An empty check on each of its own fields makes that the arm which the author began to write.
fn favour<'a>(arm: &mut Schema, fields: impl Iterator<Item = &'a String>) {
    for name in fields.filter(|name| *name != UNNAMEABLE) {
        arm.properties.entry(name.clone()).or_default().all_of.push(Schema::default());
    }
}

/// For the fields of the object under `key`: "these are absent, or the tag is one of their owners".
fn hoisted(tag: &str, arms: &[Arm], key: &str, shared: &ValueSet) -> Vec<Schema> {
    let (mut owners, mut open) = (Owners::default(), vec![]);
    for name in shared.members.keys() {
        owners.add_key(name);
    }
    for (position, arm) in arms.iter().enumerate() {
        match arm.set.members.get(key) {
            Some(own) if !is_open(&own.set) => owners.add(position, &own.set),
            None if !is_open(&arm.set) && !arm.set.member_names().contains(key) => {}
            _ => open.push(position),
        }
    }
    let groups = owners.grouped(&open, arms.len()).into_iter().map(|Owned { owners, fields }| {
        let mut without = Schema::default();
        forbid(&mut without, fields.into_iter(), shared);
        unless_owned(with_property(key, without), tag, arms, &owners)
    });
    groups.collect_vec()
}

/// One of many untagged objects. A field that only one of them has picks that one.
fn one_of_many(arms: Vec<Schema>, own_fields: &[Vec<&str>]) -> Schema {
    let (mut whole, mut picks, mut all, mut unpicked) = (Schema::default(), vec![], vec![], vec![]);
    for (demands, own) in arms.into_iter().zip(own_fields) {
        if !demands.required.iter().any(|name| own.contains(&name.as_str())) {
            unpicked.push(demands.clone());
        }
        if own.is_empty() {
            continue;
        }
        let pick = any_of(own.iter().map(|name| requiring(name)).collect_vec());
        all.extend_from_slice(&pick.any_of);
        if !is_trivial(&demands) {
            whole.all_of.push(any_of(vec![demands, not(pick.clone())]));
        }
        picks.push(pick);
    }
    if !unpicked.is_empty() {
        let mut none = if all.is_empty() { Schema::default() } else { not(any_of(all)) };
        if !unpicked.iter().any(is_trivial) {
            none.any_of = unpicked;
        }
        picks.push(none);
    }
    Schema { one_of: picks, ..whole }
}

/// A CEL test that a value belongs to this untagged arm.
fn recognise(arm: &ValueSet, foreign: &[&str], arms: &[&ValueSet]) -> Option<String> {
    if arms.len() == 1 {
        return Some(String::new());
    }
    if arm.types.is_only(Types::OBJECT) {
        let mut tests = vec![];
        for (name, member) in &arm.members {
            if member.is_required() && !member.set.is_nullable() {
                tests.push(format!("has({})", compose::field(name)?));
            }
        }
        for name in foreign {
            tests.push(format!("!has({})", compose::field(name)?));
        }
        return Some(tests.join(" && "));
    }
    let is_alone = arms.iter().filter(|other| other.types.non_null().meets(arm.types)).count() == 1;
    let name = if arm.types.is_only(Types::STRING) { "string" } else { "int" };
    let is_int_or_string = arms.iter().all(|arm| arm.types.is_only(Types::INT_OR_STRING));
    (is_alone && is_int_or_string).then(|| format!("type(self) == {name}"))
}

/// `BTreeSet::difference` and `remove` would add to every clean build.
fn outside<'a>(names: &[&'a str], left_out: &BTreeSet<&str>) -> Vec<&'a str> {
    let mut kept = vec![];
    for name in names {
        if !left_out.contains(name) {
            kept.push(*name);
        }
    }
    kept
}
