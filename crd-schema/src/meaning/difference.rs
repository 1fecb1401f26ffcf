//! Where two versions have a value in common, and do not accept the same of it.

use super::limits::Limits;
use super::value_set::Reading;
use super::{Member, ValueSet};
use crate::cel::syntax::parse;
use crate::model::{CollectVec, ListType, Path, RESOURCE_FIELDS, Step};

/// The places of two recovered objects that differ, each with the words for what does.
pub(crate) fn differences(left: &ValueSet, right: &ValueSet) -> Vec<(Path, Vec<&'static str>)> {
    let mut search = Search { path: Path::default(), found: vec![] };
    search.compare(left, right, false);
    search.found
}

struct Search {
    path: Path,
    found: Vec<(Path, Vec<&'static str>)>,
}

/// Whether one version stores objects with no value for a member that the other cannot do without.
fn lacks(storing: Option<&Member>, reading: Option<&Member>) -> bool {
    storing.is_none_or(|member| !member.is_always_stored() || member.set.is_nullable())
        && reading.is_some_and(|member| {
            member.is_required() && member.set.default.is_none() && !member.set.is_nullable()
        })
}

impl Search {
    fn compare(&mut self, left: &ValueSet, right: &ValueSet, is_presence_different: bool) {
        // Another type is a loss, and is reported as one.
        if !left.types.non_null().meets(right.types) {
            return;
        }
        let limits = |set: &ValueSet| Limits { allowed: None, width: None, ..set.limits.clone() };
        let same_values = match (&left.limits.allowed, &right.limits.allowed) {
            (Some(left), Some(right)) => have_the_same(left, right),
            (left, right) => left == right,
        };
        let rules = |set: &ValueSet| -> Vec<_> {
            let rules = set
                .rules
                .iter()
                .filter(|rule| matches!(rule.read_as, None | Some(Reading::Group(_))));
            rules.map(|rule| parse(&rule.rule.expression).ok()).collect_vec()
        };
        let keys = |set: &ValueSet| {
            (
                set.topology.list_type.filter(|ty| *ty != ListType::Atomic),
                set.topology.list_keys.clone(),
            )
        };
        let is_element = !matches!(self.path.steps().last(), Some(Step::Property(_)));
        let same_unions =
            have_the_same(&left.choices, &right.choices) && left.conditions == right.conditions;
        let aspects = [
            (is_presence_different, "required in one"),
            (left.types.non_null() != right.types.non_null(), "type"),
            (is_element && left.is_nullable() != right.is_nullable(), "null"),
            (!same_values, "allowed values"),
            (same_values && limits(left) != limits(right), "limits"),
            (keys(left) != keys(right), "repeated items"),
            (!same_unions, "variants"),
            (left.rules != right.rules && !have_the_same(&rules(left), &rules(right)), "rules"),
        ];
        let aspects =
            aspects.iter().filter(|(differs, _)| *differs).map(|(_, word)| *word).collect_vec();
        if !aspects.is_empty() {
            self.found.push((self.path.clone(), aspects));
        }
        for name in left
            .members
            .keys()
            .chain(right.members.keys().filter(|name| !left.members.contains_key(*name)))
        {
            // A limit on the name holds when an object is made, whichever version reads it later.
            if self.path.steps().is_empty() && RESOURCE_FIELDS.contains(&name.as_str()) {
                continue;
            }
            let (ours, theirs) = (left.members.get(name), right.members.get(name));
            let differs = lacks(ours, theirs) || lacks(theirs, ours);
            self.path.push(Step::Property(name.clone()));
            match ours.zip(theirs) {
                Some((ours, theirs)) => self.compare(&ours.set, &theirs.set, differs),
                None if differs => self.found.push((self.path.clone(), vec!["required in one"])),
                None => {}
            }
            self.path.pop();
        }
        for (step, ours, theirs) in
            [(Step::Items, &left.items, &right.items), (Step::Values, &left.values, &right.values)]
        {
            if let Some((ours, theirs)) = ours.as_deref().zip(theirs.as_deref()) {
                self.path.push(step);
                self.compare(ours, theirs, false);
                self.path.pop();
            }
        }
    }
}

fn have_the_same<T: PartialEq>(left: &[T], right: &[T]) -> bool {
    left == right
        || left.iter().all(|item| right.contains(item))
            && right.iter().all(|item| left.contains(item))
}
