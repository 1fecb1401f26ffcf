//! Values for the fields that a partial object lacks, so that its type can read it.

use std::collections::HashMap;

use super::bridge::Leg;
use super::layers::{arm_of, is_needed, visit};
use crate::go::go_value_size;
use crate::meaning::sample::Sampler;
use crate::meaning::value_set::Selector;
use crate::meaning::{Member, ValueSet};
use crate::model::{Json, Types};

/// How many ways there are to pad an object.
pub(super) const ROUNDS: usize = 8;

/// How many objects of the other version lend their values.
const DONORS: usize = 24;

/// The most values that a field takes from those.
const MAX_DONATED: usize = 3;

/// Padding stops here, and the type then cannot read the object.
const MAX_PADDING_BYTES: usize = 8 << 20;

/// The values for each member of the source type, by the member's address.
pub(super) struct Padding(HashMap<usize, Vec<Json>>);

impl Padding {
    /// Values that come from the other version go first. Arbitrary ones may all convert alike, as
    /// strings that name no variant do, and their result would then pass for given.
    pub(super) fn new(there: &Leg, back: &Leg) -> Self {
        let (mut padding, mut sampler) = (Self(HashMap::new()), Sampler::new(1));
        for _ in 0..DONORS {
            let mut sample = sampler.sample(&there.to.typed);
            there.to.normalise(&mut sample);
            let Ok(mut donor) = back.plain(&sample) else { continue };
            visit(&mut donor, &there.from.typed, 0, &mut |value, set| {
                for (key, member) in &set.members {
                    value.get(key).into_iter().for_each(|it| padding.add(member, it, MAX_DONATED));
                }
            });
        }
        padding.complete(&there.from.typed, &mut Sampler::new(2), &mut Default::default());
        padding
    }

    fn add(&mut self, member: &Member, value: &Json, most: usize) {
        if !is_needed(member) {
            return;
        }
        let values = self.0.entry(address(member)).or_insert_with(|| {
            // The first round is the one that can show, so it has what the server would fill in.
            Vec::from_iter(member.set.default.iter().map(|default| default.value.clone()))
        });
        if values.len() < most && !values.contains(value) {
            values.push(value.clone());
        }
    }

    /// Adds samples of each member's own type.
    fn complete<'a>(
        &mut self,
        set: &'a ValueSet,
        sampler: &mut Sampler<'a>,
        seen: &mut std::collections::HashSet<usize>,
    ) {
        for member in set.members.values() {
            if seen.insert(address(member)) {
                let count = if is_needed(member) && !is_struct(member) { 2 * ROUNDS } else { 0 };
                (0..count).for_each(|_| self.add(member, &sampler.sample(&member.set), ROUNDS));
                self.complete(&member.set, sampler, seen);
            }
        }
        let parts = set.items.iter().chain(&set.values).map(|set| &**set);
        parts
            .chain(set.arms().map(|arm| &arm.set))
            .for_each(|set| self.complete(set, sampler, seen));
    }

    /// Whether anything was lacking.
    pub(super) fn pad(&self, value: &mut Json, set: &ValueSet, round: usize) -> bool {
        let mut added = 0;
        visit(value, set, round, &mut |value, set| {
            let tags = set.choices.iter().filter_map(|choice| match &choice.selector {
                Selector::Tag(tag) if value.get(tag).is_none() => {
                    Some((tag, arm_of(value, choice, round)?.name.as_str().into()))
                }
                _ => None,
            });
            let lacking = set.members.iter().filter(|(key, _)| value.get(key).is_none());
            let members = lacking.filter_map(|(key, it)| Some((key, self.filler(it, round)?)));
            let fillers = Vec::from_iter(members.chain(tags).take_while(|(key, filler)| {
                added += key.len() + go_value_size(filler);
                added <= MAX_PADDING_BYTES
            }));
            if let Json::Object(fields) = value {
                fields.extend(fillers.into_iter().map(|(key, filler)| (key.clone(), filler)));
            }
        });
        added > 0
    }

    fn filler(&self, member: &Member, round: usize) -> Option<Json> {
        if is_needed(member) && is_struct(member) {
            return Some(Json::Object(Default::default()));
        }
        let values = self.0.get(&address(member))?;
        values.get(round.checked_rem(values.len())?).cloned()
    }
}

/// It is padded field by field, with no more than it needs.
fn is_struct(Member { set, .. }: &Member) -> bool {
    set.types == Types::OBJECT && set.default.is_none() && set.members.values().any(is_needed)
}

/// A section never changes once it is made.
fn address(member: &Member) -> usize {
    std::ptr::from_ref(member).addr()
}
