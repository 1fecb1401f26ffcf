//! `recover` undoes `encode`, for every type of the catalogue.

use fastrand::Rng;
use serde_json::json;

use super::catalogue::{Shelf, shelves};
use super::lower::lower;
use crate::meaning::limits::{Limits, Side};
use crate::meaning::value_set::{Choice, Condition, Selector};
use crate::meaning::{Membership, ValueSet, recover};
use crate::model::{Code, Json, Number, Release, Types};
use crate::server::validate::Validator;

#[test]
fn what_was_encoded_is_found_again() {
    let mut comparison = Comparison::default();
    for Shelf { crd, shape, .. } in shelves() {
        let recovered = recover(&crd.versions[0].schema.properties["spec"]);
        comparison.sets(&lower(shape), &recovered, "spec");
    }
    let Comparison { differences, sets, unions, groups } = comparison;
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(sets > 300 && unions > 40 && groups > 5, "{sets}, {unions} and {groups}");
}

/// What lies inside a union is spread over its arms, and is checked against values here.
#[test]
fn the_recovered_set_holds_what_the_server_accepts() {
    let (mut rng, mut inside, mut outside) = (Rng::with_seed(1), 0, 0);
    for Shelf { crd, entries, .. } in shelves() {
        let validator = Validator::new(&crd, Release::default()).unwrap();
        let recovered = recover(&crd.versions[0].schema);
        let mut membership = Membership::default();
        for entry in entries {
            let written: Vec<_> = (0..12).map(|_| entry.value(rng.u64(..))).collect();
            for value in written.into_iter().chain(entry.near_misses(36, &mut rng)) {
                let mut object = Json::from(json!({
                    "apiVersion": "catalogue.example.com/v1",
                    "kind": crd.kind(),
                    "metadata": { "name": "a" },
                    "spec": { entry.name: value },
                }));
                let mut faults = validator.validate(&mut object, None);
                faults.retain(|fault| !fault.is(Code::UnknownField));
                let is_beyond_sets = |code| {
                    matches!(
                        code,
                        Code::BrokenRule | Code::RuleEvaluationFailed | Code::DuplicateItem
                    )
                };
                if membership.contains(&recovered, &object) {
                    inside += 1;
                    faults.retain(|fault| !is_beyond_sets(fault.0.code));
                    assert!(faults.is_empty(), "{object}: {faults:?}");
                } else {
                    outside += 1;
                    assert!(!faults.is_empty(), "{object} is not in the set");
                }
            }
        }
    }
    assert!(inside > 2000 && outside > 2000, "{inside} and {outside}");
}

#[derive(Default)]
struct Comparison {
    differences: Vec<String>,
    sets: usize,
    unions: usize,
    groups: usize,
}

impl Comparison {
    fn same<T: PartialEq + std::fmt::Debug>(&mut self, at: &str, what: &str, left: T, right: T) {
        if left != right {
            self.differences.push(format!("{at}: {what} {left:?} came back as {right:?}"));
        }
    }

    fn sets(&mut self, encoded: &ValueSet, found: &ValueSet, at: &str) {
        self.sets += 1;
        self.same(at, "types", encoded.types, found.types);
        self.groups += encoded.groups.len();
        for group in &encoded.groups {
            self.same(at, "group", Some(group), found.groups.iter().find(|other| *other == group));
        }
        for choice in &encoded.choices {
            self.union(choice, found, at);
        }
        if !encoded.choices.is_empty() {
            return;
        }
        self.same(at, "limits", stored(encoded), stored(found));
        // Only that a key is not null has no better place.
        let is_raw = |condition: &&Condition| !matches!(condition, Condition::All(_));
        self.same(at, "raw conditions", 0, found.conditions.iter().filter(is_raw).count());
        self.same(at, "members", required(encoded), required(found));
        for (name, member) in &encoded.members {
            if let Some(other) = found.members.get(name) {
                self.sets(&member.set, &other.set, &format!("{at}.{name}"));
            }
        }
        for (own, other) in [(&encoded.items, &found.items), (&encoded.values, &found.values)] {
            match (own, other) {
                (Some(own), Some(other)) => self.sets(own, other, &format!("{at}[*]")),
                (Some(own), None) => self.same(at, "free-form elements", own.is_free_form(), true),
                (None, _) => {}
            }
        }
    }

    fn union(&mut self, encoded: &Choice, found: &ValueSet, at: &str) {
        let same_kind = found.choices.iter().find(|choice| choice.selector == encoded.selector);
        let arms = encoded.arms.iter().filter(|arm| !arm.is_fallback);
        match (&encoded.selector, same_kind) {
            (Selector::Trial, _) => {
                for arm in arms.filter(|arm| arm.set.types != Types::NULL) {
                    let mut candidates = same_kind.iter().flat_map(|choice| &choice.arms);
                    let has_arm = candidates.any(|other| other.set.types.covers(arm.set.types));
                    self.same(at, "an untagged arm", true, has_arm || same_kind.is_none());
                }
            }
            // With one key there is nothing to choose.
            (Selector::Key, None) if encoded.arms.len() == 1 => {}
            (_, None) => self.differences.push(format!("{at}: the union is not found")),
            (_, Some(choice)) => {
                self.unions += 1;
                self.same(at, "variants", encoded.tags(), choice.tags());
                for (own, other) in arms.zip(&choice.arms) {
                    for (key, owners) in choice.owners() {
                        let has_key = own.set.member_names().contains(key) || own.set.keeps_unknown;
                        self.same(at, key, has_key, owners.contains(&&*other.name));
                    }
                    for (key, _) in required(&own.set).into_iter().filter(|(_, is)| *is) {
                        self.same(at, key, true, other.set.requires(key) || found.requires(key));
                    }
                }
            }
        }
    }
}

fn required(set: &ValueSet) -> Vec<(&str, bool)> {
    set.members.iter().map(|(name, member)| (name.as_str(), member.is_required())).collect()
}

/// The limits, without those that every stored number meets or that its list of values implies.
fn stored(set: &ValueSet) -> Limits {
    let mut limits = set.limits.clone();
    let ends = match set.types.meets(Types::FRACTION) {
        true => [f64::MIN, f64::MAX].map(Number::F64),
        false => [i64::MIN, i64::MAX].map(|end| Number::Integer(end.into())),
    };
    limits.minimum.take_if(|bound| bound.admits(ends[0], Side::Lower));
    limits.maximum.take_if(|bound| bound.admits(ends[1], Side::Upper));
    limits.length.max.take_if(|_| limits.allowed.is_some());
    limits
}
