//! Seeded values of a set, which favour its bounds, null and empty values.
//!
//! A sample follows what the set says, and knows nothing of rules. The caller has it judged, and
//! asks for [another](Sampler::redraw) in each place that is refused.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

mod scalars;
mod shrink;

use std::collections::BTreeMap;

use fastrand::Rng;
pub(crate) use shrink::shrunk;

use super::limits::Count;
use super::value_set::{GroupCount, Selector};
use super::{Membership, ValueSet, recover};
use crate::model::{CollectVec, Json, Step, Types};

/// How often a caller draws the refused parts of one sample again.
pub(crate) const REDRAWS: usize = 16;

/// Past this many values, a sample takes only what it must.
const MAX_VALUES: usize = 300;

/// A limit on the entries of a list or map is met exactly, up to this.
const MAX_ENTRIES: usize = 16;

/// No request holds more entries or characters than this.
const MAX_DEMANDED: usize = 100_000;

pub(crate) struct Sampler<'a> {
    rng: Rng,
    membership: Membership<'a>,
    drawn: usize,
    /// Out of four, how often an optional member is there.
    fullness: u8,
}

impl<'a> Sampler<'a> {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), membership: Membership::default(), drawn: 0, fullness: 0 }
    }

    #[inline]
    pub(crate) fn sample(&mut self, set: &'a ValueSet) -> Json {
        (self.drawn, self.fullness) = (0, self.rng.u8(..=4));
        self.value(set)
    }

    /// Draws the part of `value` at `path` again, or else the nearest part above it.
    #[inline]
    pub(crate) fn redraw(&mut self, set: &'a ValueSet, value: &mut Json, path: &[Step]) {
        let child = |layer: &'a ValueSet| match path.first()? {
            Step::Key(key) => layer.member(key),
            _ => layer.items.as_deref(),
        };
        let children = set.layers().into_iter().filter_map(child).collect_vec();
        let part = match (&mut *value, path.first()) {
            (Json::Object(entries), Some(Step::Key(key))) => entries.get_mut(key),
            (Json::Array(items), Some(Step::Index(index))) => items.get_mut(*index),
            _ => None,
        };
        // The fault may lie in what is beside the part.
        match part.zip(self.rng.choice(children)).filter(|_| path.len() > 1 || self.rng.u8(..4) > 0)
        {
            Some((part, set)) => self.redraw(set, part, &path[1..]),
            None => *value = self.sample(set),
        }
    }

    #[inline]
    fn has_room(&self) -> bool {
        self.drawn < MAX_VALUES
    }

    /// A count within the limits: often the least or the most, and else `usual`.
    #[inline]
    fn count(&mut self, limits: Count, usual: usize, reach: usize) -> usize {
        let size = |limit: i64| usize::try_from(limit).unwrap_or(0).min(MAX_DEMANDED);
        let least = limits.min.map_or(0, size);
        let most = limits.max.map_or(usize::MAX, size).max(least);
        match self.rng.u8(..8) {
            _ if self.drawn > MAX_DEMANDED => 0,
            _ if !self.has_room() => least,
            0 if most <= reach => most,
            _ => usual.clamp(least, most),
        }
    }

    #[inline]
    fn value(&mut self, set: &'a ValueSet) -> Json {
        self.drawn += 1;
        let types =
            Types::EACH[1..].iter().copied().filter(|ty| set.types.meets(*ty)).collect_vec();
        let ty = self.rng.choice(types).filter(|_| !set.is_nullable() || self.rng.u8(..5) > 0);
        let Some(ty) = ty else { return Json::Null };
        if let Some(value) = self.rng.choice(set.limits.allowed.as_deref().unwrap_or_default()) {
            return value.clone();
        }
        // What an author shows is valid, also where rules leave a generator little chance.
        let shown =
            set.docs.example.as_ref().or(set.default.as_ref().map(|default| &default.value));
        if let Some(value) = shown.filter(|_| self.rng.u8(..4) == 0) {
            return value.clone();
        }
        let trial = set.choices.first().filter(|_| !set.types.is_only(Types::OBJECT));
        if let Some(arm) = trial.and_then(|choice| self.rng.choice(&choice.arms)) {
            return self.value(&arm.set);
        }
        match ty {
            Types::BOOLEAN => Json::Bool(self.rng.bool()),
            Types::LIST => {
                let usual = self.rng.usize(..3);
                let count = self.count(set.limits.items, usual, MAX_ENTRIES);
                Json::Array((0..count).map(|_| self.element(set.items.as_deref())).collect_vec())
            }
            Types::OBJECT => Json::Object(self.object(set)),
            _ if set.limits.keywords.is_empty() => self.scalar(&set.limits, ty),
            _ => {
                let mut limits = set.limits.clone();
                set.limits
                    .keywords
                    .iter()
                    .for_each(|given| limits.tighten(recover(&given.schema).limits));
                Sampler::new(self.rng.u64(..)).scalar(&limits, ty)
            }
        }
    }

    #[inline]
    fn element(&mut self, set: Option<&'a ValueSet>) -> Json {
        set.map_or(Json::Bool(true), |set| self.value(set))
    }

    #[inline]
    fn object(&mut self, set: &'a ValueSet) -> BTreeMap<String, Json> {
        let mut entries = BTreeMap::new();
        let (mut wanted, mut unwanted) = (vec![], vec![]);
        for group in &set.groups {
            let chosen = self.rng.choice(&group.members);
            wanted.extend(chosen.filter(|_| group.count != GroupCount::AtMost));
            let others = group.members.iter().filter(|name| Some(*name) != chosen);
            unwanted.extend(others.filter(|_| group.count != GroupCount::AtLeast));
        }
        // From a random start, so that a large object's last members get their turn too.
        let members = set.members.iter().collect_vec();
        let (late, early) = members.split_at(self.rng.usize(..=members.len()));
        for (name, member) in early.iter().chain(late) {
            let is_drawn =
                self.has_room() && self.rng.u8(..4) < self.fullness && !unwanted.contains(name);
            if is_drawn || member.is_required() || wanted.contains(name) {
                entries.insert((*name).clone(), self.value(&member.set));
            }
        }
        for choice in &set.choices {
            let Some(arm) = self.rng.choice(&choice.arms) else { continue };
            if let Json::Object(own) = self.value(&arm.set) {
                entries.extend(own);
            }
            if let (Selector::Tag(tag), false) = (&choice.selector, arm.is_fallback) {
                entries.insert(tag.clone(), arm.name.as_str().into());
            }
        }
        if set.values.is_some() || set.keeps_unknown && !set.is_embedded {
            let usual = self.rng.usize(..3);
            for index in 0..self.count(set.limits.properties, usual, MAX_ENTRIES) {
                let key = match set.rust.keys.as_deref().map(|keys| self.value(keys)) {
                    Some(Json::String(text)) if !entries.contains_key(&text) => text,
                    Some(Json::Integer(number)) => number.to_string(),
                    _ => format!("k{index}"),
                };
                entries.insert(key, self.element(set.values.as_deref()));
            }
        }
        if set.is_embedded {
            entries.extend([
                ("apiVersion".to_owned(), "v1".into()),
                ("kind".to_owned(), "Thing".into()),
            ]);
        }
        entries
    }
}
