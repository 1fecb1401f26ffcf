//! Words for the people who write YAML: notes in descriptions, and rules that only explain.
//!
//! The server says of a failed junctor little more than that it failed. A rule that refuses nothing
//! more has its message shown beside that.

use super::narrow::is_open;
use super::owners::{Owned, Owners};
use super::{Encoder, Surroundings, is_typeless};
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::annotations::Docs;
use crate::meaning::value_set::{Choice, Selector};
use crate::model::text::{listed, series};
use crate::model::{CollectVec, Json, Reason, Rule, Schema, Types};

/// A longer sum nests too deeply for the server's parser.
pub(super) const MAX_TERMS_IN_A_SUM: usize = 100;

/// A message names no more, and a rule for each required field would repeat the others too often.
const MAX_FIELDS: usize = 12;

/// What `kubectl explain` does not show of a set, whose structure is `wide`.
pub(super) fn note(set: &ValueSet, wide: &ValueSet) -> Option<String> {
    let keyed =
        set.choices.iter().find(|choice| choice.selector == Selector::Key && choice.arms.len() > 1);
    match (&wide.limits.allowed, keyed) {
        _ if is_typeless(wide.types) && !set.choices.is_empty() => {
            Some(format!("Write {}.", forms(set)))
        }
        (_, Some(choice)) => Some(format!("Set exactly one of {}.", listed(choice.tags(), "or"))),
        // The list is in `allOf`.
        (Some(values), _) if wide.is_nullable() && !lists_variants(&wide.docs) => {
            Some(format!("Write {}.", values_of(values)))
        }
        _ => None,
    }
}

pub(super) fn lists_variants(docs: &Docs) -> bool {
    docs.variants.iter().any(|(_, text)| text.is_some())
}

/// How a value of the set is written: "`All`, or an object with `Named`".
pub(super) fn forms(set: &ValueSet) -> String {
    let mut all = vec![];
    add_forms(set, &mut all);
    all.truncate(MAX_FIELDS);
    match all.iter().any(|form| form.contains(" or ") || form.contains(" and ")) {
        true => all.join("; or "),
        false => series(all, "or"),
    }
}

fn add_forms(set: &ValueSet, all: &mut Vec<String>) {
    let keyed = set.choices.iter().find(|choice| choice.selector == Selector::Key);
    let required = set.members.keys().filter(|name| set.requires(name)).collect_vec();
    let form = match (&set.limits.allowed, keyed) {
        (Some(values), _) => values_of(values),
        _ if !set.types.is_only(Types::OBJECT) && !set.choices.is_empty() => {
            return set.arms().for_each(|arm| add_forms(&arm.set, all));
        }
        _ if set.types.non_null() == Types::NONE => return,
        _ if !set.types.is_only(Types::OBJECT) => set.types.spelt_out(),
        _ if !required.is_empty() => format!("an object with {}", listed(required, "and")),
        (_, Some(choice)) => format!("an object with {}", listed(choice.tags(), "or")),
        _ => "an object".to_owned(),
    };
    crate::meaning::limits::add_new(all, [form]);
}

fn values_of(values: &[Json]) -> String {
    let words = values.iter().map(|value| match value.as_str() {
        Some(text) => format!("`{text}`"),
        None => format!("`{value}`"),
    });
    series(words.collect_vec(), "or")
}

/// `has(self.name)`, if CEL can see and spell the member.
pub(super) fn presence(name: &str, object: &Schema) -> Option<String> {
    object.properties.get(name).filter(|member| member.is_visible_to_cel())?;
    Some(format!("has({})", compose::field(name)?))
}

/// A rule with what it costs.
type Explanation = (Rule, usize);

impl Encoder {
    /// The explanations of the set's own choices that the budget has room for.
    pub(super) fn explanations(
        &mut self,
        set: &ValueSet,
        schema: &Schema,
        place: Surroundings,
    ) -> Vec<Rule> {
        if !self.explains || !place.runs_rules || !set.types.is_only(Types::OBJECT) {
            return vec![];
        }
        let mut rules = vec![];
        for choice in &set.choices {
            let mut explanations = match &choice.selector {
                _ if choice.arms.iter().any(|arm| is_open(&arm.set)) => continue,
                Selector::Tag(tag) => foreign_fields(tag, choice, schema),
                Selector::Key | Selector::Trial => {
                    one_at_a_time(choice, schema).into_iter().collect_vec()
                }
            };
            if choice.selector == Selector::Trial {
                explanations.append(&mut missing_fields(choice, schema));
            }
            for (rule, cost) in explanations {
                let total = (cost as u64).saturating_mul(place.times);
                if let Some(rest) = self.budget_for_words.checked_sub(total) {
                    self.budget_for_words = rest;
                    rules.push(Rule { only_explains: true, ..rule });
                }
            }
        }
        rules
    }
}

/// Leaving out the fields that CEL does not see only weakens an explanation.
fn owned_fields<'a>(choice: &'a Choice, object: &Schema) -> Vec<Owned<'a>> {
    let sets = choice.arms.iter().map(|arm| &arm.set).collect_vec();
    let mut groups = vec![];
    for Owned { owners, fields } in Owners::of(&sets).grouped(&[], sets.len()) {
        let fields =
            fields.into_iter().filter(|name| presence(name, object).is_some()).collect_vec();
        if !fields.is_empty() {
            groups.push(Owned { owners, fields });
        }
    }
    groups
}

fn any_present(fields: &[&str], object: &Schema) -> String {
    fields.iter().filter_map(|name| presence(name, object)).collect_vec().join(" || ")
}

fn foreign_fields(tag: &str, choice: &Choice, object: &Schema) -> Vec<Explanation> {
    let Some(selected) = compose::field(tag).filter(|_| presence(tag, object).is_some()) else {
        return vec![];
    };
    let explain = |Owned { owners, fields }| {
        let names =
            owners.iter().map(|position| choice.arms[*position].name.as_str()).collect_vec();
        let tests = names
            .iter()
            .map(|name| format!("{selected} == {}", compose::string(name)))
            .collect_vec();
        let cost = names.iter().map(|name| 3 + name.len() / 10).sum::<usize>() + fields.len() + 1;
        let expression = format!("{} || !({})", tests.join(" || "), any_present(&fields, object));
        let message = format!(
            "{} can be set only where `{tag}` is {}",
            listed(&fields, "and"),
            listed(names, "or")
        );
        let field_path = match fields.as_slice() {
            [only] => Some(compose::field_path(only)),
            _ => None,
        };
        (
            Rule {
                field_path,
                reason: Some(Reason::Forbidden),
                ..compose::rule(expression, message)
            },
            cost,
        )
    };
    owned_fields(choice, object).into_iter().map(explain).collect_vec()
}

fn one_at_a_time(choice: &Choice, object: &Schema) -> Option<Explanation> {
    let groups = owned_fields(choice, object)
        .into_iter()
        .filter(|group| group.owners.len() == 1)
        .collect_vec();
    if !(2..=MAX_TERMS_IN_A_SUM).contains(&groups.len()) {
        return None;
    }
    let terms = groups
        .iter()
        .map(|Owned { fields, .. }| format!("({} ? 1 : 0)", any_present(fields, object)));
    let expression = format!("{} <= 1", terms.collect_vec().join(" + "));
    let message = match groups.iter().all(|Owned { fields, .. }| fields.len() == 1) {
        true => {
            format!(
                "set only one of {}",
                listed(groups.iter().map(|Owned { fields, .. }| fields[0]), "or")
            )
        }
        false => {
            let forms = groups
                .iter()
                .take(MAX_FIELDS)
                .map(|Owned { fields, .. }| listed(fields, "and"))
                .collect_vec();
            format!("set the fields of only one form: {}", forms.join("; or "))
        }
    };
    let cost = groups.iter().map(|Owned { fields, .. }| fields.len() + 1).sum();
    Some((compose::rule(expression, message), cost))
}

fn missing_fields(choice: &Choice, object: &Schema) -> Vec<Explanation> {
    let mut explanations = vec![];
    for Owned { owners, fields } in owned_fields(choice, object) {
        let [position] = owners[..] else { continue };
        let arm = &choice.arms[position];
        let is_needed =
            |name: &&String| arm.set.requires(name) && !arm.set.members[*name].set.is_nullable();
        for name in arm.set.members.keys().filter(is_needed).take(MAX_FIELDS) {
            let others = fields
                .iter()
                .filter(|other| **other != name)
                .take(MAX_FIELDS)
                .cloned()
                .collect_vec();
            let Some(is_set) = presence(name, object).filter(|_| !others.is_empty()) else {
                continue;
            };
            let expression = format!("{is_set} || !({})", any_present(&others, object));
            let message = format!("`{name}` must be set together with {}", listed(&others, "or"));
            let rule = Rule {
                field_path: Some(compose::field_path(name)),
                reason: Some(Reason::Required),
                ..compose::rule(expression, message)
            };
            explanations.push((rule, others.len() + 2));
        }
    }
    explanations
}
