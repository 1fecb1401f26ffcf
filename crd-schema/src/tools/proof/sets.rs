//! What limits and junctors demand, as formulas. Each says exactly what its set does.

use super::Proof;
use super::logic::Formula;
use super::sites::SiteId;
use super::spelling::called;
use super::terms::Term;
use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Limits, Side};
use crate::meaning::value_set::{Choice, Condition, Group, GroupCount, Selector};
use crate::model::{Json, Step, Types};
use crate::tools::digest::digest;

impl Proof<'_> {
    pub(super) fn within_limits(&mut self, site: SiteId, limits: &Limits) -> Formula {
        let mut demands = vec![];
        for side in [Side::Lower, Side::Upper] {
            let bound = limits.bound(side).map(|bound| self.within_bound(site, bound, side));
            demands.extend(bound.map(|bound| (Types::NUMBER, bound)));
        }
        if limits.is_non_zero {
            demands.push((Types::NUMBER, !self.equals(site, &Json::Integer(0))));
        }
        let unread = [
            Vec::from_iter(limits.multiples.iter().map(|factor| format!("multipleOf {factor}"))),
            Vec::from_iter(limits.miscast.iter().map(|cast| format!("{cast:?}"))),
            Vec::from_iter(limits.format_names().iter().map(|name| format!("format {name}"))),
        ];
        for keyword in unread.concat() {
            demands.push((Types::NOT_NULL, self.unread(site, &keyword)));
        }
        for (types, count) in [
            (Types::STRING, limits.length),
            (Types::LIST, limits.items),
            (Types::OBJECT, limits.properties),
        ] {
            demands.push((types, self.has_size(site, count.min, count.max)));
        }
        for pattern in &limits.patterns {
            let matching = self.matching(self.site(site).text.clone(), pattern);
            demands.push((Types::STRING, self.is(&matching, true)));
        }
        if let Some(allowed) = &limits.allowed {
            demands.push((Types::NOT_NULL, self.is_among(site, allowed)));
        }
        demands.push((Types::NOT_NULL, !self.is_among(site, &limits.refused)));
        demands.retain(|(_, demand)| *demand != Formula::TRUE);
        let demands = demands.into_iter().map(|(types, demand)| self.of_types(site, types, demand));
        let demands: Vec<_> = demands.collect();
        self.logic.all(demands)
    }

    /// For a value that is not null.
    pub(super) fn meets_junctors(&mut self, site: SiteId, set: &ValueSet) -> Formula {
        let mut demands = vec![];
        for choice in &set.choices {
            demands.push(self.has_an_arm(site, choice));
        }
        for group in &set.groups {
            demands.push(self.counts(site, group));
        }
        for condition in &set.conditions {
            let each: Vec<_> = condition.sets().iter().map(|set| self.meets(site, set)).collect();
            demands.push(match condition {
                Condition::All(_) => self.logic.all(each),
                Condition::Not(_) => !self.logic.any(each),
                Condition::ExactlyOne(_) => self.how_many(each, GroupCount::Exactly),
            });
        }
        self.logic.all(demands)
    }

    pub(super) fn counts(&mut self, object: SiteId, group: &Group) -> Formula {
        let types = if group.counts_null { Types::ALL } else { Types::NOT_NULL };
        let each = group.members.iter().map(|name| {
            let member = self.member(object, name);
            self.has_type(member, types)
        });
        let each = each.collect();
        self.how_many(each, group.count)
    }

    pub(super) fn member(&mut self, object: SiteId, name: &str) -> SiteId {
        self.child(object, &Step::Property(name.to_owned()))
    }

    fn meets(&mut self, site: SiteId, set: &ValueSet) -> Formula {
        if self.is_spent() {
            return self.unread(site, &digest(set).to_string());
        }
        let mut demands =
            vec![self.within_limits(site, &set.limits), self.meets_junctors(site, set)];
        for (name, member) in &set.members {
            let child = self.member(site, name);
            let may_be_absent = [Formula::of(!member.is_required()), self.is_absent(child)];
            let either = [self.logic.all(may_be_absent), self.meets(child, &member.set)];
            let demand = self.logic.any(either);
            demands.push(self.of_types(site, Types::OBJECT, demand));
        }
        if let Some(items) = &set.items {
            let demand = self.unread(site, &format!("items {}", digest(items)));
            demands.push(self.of_types(site, Types::LIST, demand));
        }
        let demands = self.logic.all(demands);
        let both = [
            self.has_type(site, set.admitted_types()),
            self.of_types(site, Types::NOT_NULL, demands),
        ];
        self.logic.all(both)
    }

    fn has_an_arm(&mut self, site: SiteId, choice: &Choice) -> Formula {
        let tag = match (&choice.selector, choice.as_group()) {
            (Selector::Tag(tag), _) => self.member(site, tag),
            (_, Some(group)) => return self.counts(site, &group),
            (_, None) => {
                let arms: Vec<_> =
                    choice.arms.iter().map(|arm| self.meets(site, &arm.set)).collect();
                return self.logic.any(arms);
            }
        };
        let words = |names: &[&str]| Vec::from_iter(names.iter().map(|name| Json::from(*name)));
        let mut arms = vec![];
        for arm in &choice.arms {
            let is_picked = match arm.is_fallback {
                true => !self.is_among(tag, &words(&choice.tags())),
                false => self.equals(tag, &arm.name.as_str().into()),
            };
            let both = [is_picked, self.meets(site, &arm.set)];
            arms.push(self.logic.all(both));
        }
        let mut demands = vec![self.logic.any(arms)];
        for (key, owners) in choice.owners() {
            let member = self.member(site, key);
            let either = [self.is_absent(member), self.is_among(tag, &words(&owners))];
            demands.push(self.logic.any(either));
        }
        self.logic.all(demands)
    }

    fn how_many(&mut self, parts: Vec<Formula>, count: GroupCount) -> Formula {
        let (mut some, mut several) = (Formula::FALSE, Formula::FALSE);
        for part in parts {
            let is_second = self.logic.all([some, part]);
            (some, several) = (self.logic.any([some, part]), self.logic.any([several, is_second]));
        }
        match count {
            GroupCount::Exactly => self.logic.all([some, !several]),
            GroupCount::AtMost => !several,
            GroupCount::AtLeast => some,
        }
    }

    fn within_bound(&mut self, site: SiteId, bound: Bound, side: Side) -> Formula {
        let order = self.compare(&Term::Value(site), &Term::Constant(bound.value.to_json()), true);
        let inside = if side == Side::Lower { order.greater } else { order.less };
        self.logic.any([inside, if bound.is_exclusive { Formula::FALSE } else { order.equal }])
    }

    fn is_among(&mut self, site: SiteId, values: &[Json]) -> Formula {
        let each: Vec<_> = values.iter().map(|value| self.equals(site, value)).collect();
        self.logic.any(each)
    }

    /// The demand, on values of these types only.
    fn of_types(&mut self, site: SiteId, types: Types, demand: Formula) -> Formula {
        let has_type = self.has_type(site, types);
        self.logic.any([!has_type, demand])
    }

    /// A demand of which nothing is known but its name.
    fn unread(&mut self, site: SiteId, name: &str) -> Formula {
        let text = called(&format!("{name:?}"), &[self.site(site).text.clone()]);
        self.is(&Term::other(text), true)
    }
}
