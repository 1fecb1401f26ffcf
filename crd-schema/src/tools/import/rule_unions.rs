//! Tagged unions that are spelled as CEL rules, as Go's APIs have to.

use crate::cel::compose;
use crate::cel::syntax::parse;
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{Path, Rule};
use crate::tools::proof::{Demand, follows};

/// How many pairs of a variant and a field are asked about.
const MAX_PAIRS: usize = 400;

/// The union that follows from the object's rules: which fields each value of a tag forbids, and
/// which of those it demands. The rules may say more.
pub(super) fn find(object: &ValueSet) -> Option<Choice> {
    let rules =
        Vec::from_iter(object.unread_rules().map(|rule| rule.expression.as_str())).join("\n");
    let read = object.members.iter().filter(|(_, member)| !member.set.is_nullable());
    let read = Vec::from_iter(read.filter_map(|(name, member)| {
        Some((name, member, compose::field(name).filter(|field| rules.contains(field))?))
    }));
    let optional = Vec::from_iter(read.iter().filter(|(_, member, _)| !member.is_always_stored()));
    read.iter().filter(|(_, member, _)| member.is_required()).find_map(|(tag, member, read_tag)| {
        let names: Vec<_> = member
            .set
            .limits
            .allowed
            .as_ref()?
            .iter()
            .map(|name| name.as_str())
            .collect::<Option<_>>()?;
        (names.len() * optional.len() <= MAX_PAIRS).then_some(())?;
        let holds = |name: &str, test: String| {
            is_implied(object, format!("{read_tag} != {} || {test}", compose::string(name)))
        };
        let mut arms =
            Vec::from_iter(names.iter().map(|name| Arm::new(name, ValueSet::narrowing())));
        for (key, _, field) in &optional {
            let may_have =
                Vec::from_iter(names.iter().map(|name| !holds(name, format!("!has({field})"))));
            if !may_have.contains(&false) {
                continue;
            }
            for (arm, _) in arms.iter_mut().zip(may_have).filter(|(_, may_have)| *may_have) {
                arm.owns.push((*key).clone());
                if holds(&arm.name, format!("has({field})")) {
                    arm.set.add_member(key, Member::required(ValueSet::narrowing()));
                }
            }
        }
        arms.iter()
            .any(|arm| !arm.owns.is_empty())
            .then(|| Choice { selector: Selector::Tag((*tag).clone()), arms })
    })
}

fn is_implied(object: &ValueSet, expression: String) -> bool {
    let Ok(tree) = parse(&expression) else { return false };
    let rule = Rule { expression, ..Rule::default() };
    follows(object, object, &Path::default(), Demand::Rule(&rule, &tree))
}
