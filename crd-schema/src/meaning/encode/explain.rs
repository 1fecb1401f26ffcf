//! Words for the people who write YAML: notes in descriptions, and rules that only explain.
//!
//! The server says of a failed junctor little more than that it failed. A rule that refuses nothing
//! more has its message shown beside that.

use std::collections::BTreeMap;

use super::narrow::is_open;
use super::{Encoder, Subject, Surroundings};
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::model::text::{listed, series};
use crate::model::{Json, Reason, Rule, Schema, Types};

/// A longer sum nests too deeply for the server's parser.
pub(super) const MAX_TERMS_IN_A_SUM: usize = 100;

/// A message names no more, and a rule for each required field would repeat the others too often.
const MAX_FIELDS: usize = 12;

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
    let required: Vec<_> = set.members.keys().filter(|name| set.requires(name)).collect();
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

pub(super) fn values_of(values: &[Json]) -> String {
    let words = values.iter().map(|value| match value.as_str() {
        Some(text) => format!("`{text}`"),
        None => format!("`{value}`"),
    });
    series(words.collect(), "or")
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
        if self.subject == Subject::HelmValues
            || !place.runs_rules
            || !set.types.is_only(Types::OBJECT)
        {
            return vec![];
        }
        let mut rules = vec![];
        for choice in &set.choices {
            let explanations = match &choice.selector {
                _ if choice.arms.iter().any(|arm| is_open(&arm.set)) => continue,
                Selector::Tag(tag) => foreign_fields(tag, choice, schema),
                Selector::Key => Vec::from_iter(one_at_a_time(choice, schema)),
                Selector::Trial => one_at_a_time(choice, schema)
                    .into_iter()
                    .chain(missing_fields(choice, schema))
                    .collect(),
            };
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

/// The fields that not every arm has, by the positions of the arms that do.
pub(super) fn fields_by_owners(arms: &[&ValueSet]) -> BTreeMap<Vec<usize>, Vec<String>> {
    let mut owners: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, arm) in arms.iter().enumerate() {
        arm.member_names()
            .into_iter()
            .for_each(|name| owners.entry(name).or_default().push(position));
    }
    let mut fields: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, owners) in owners.into_iter().filter(|(_, owners)| owners.len() < arms.len()) {
        fields.entry(owners).or_default().push(name.to_owned());
    }
    fields
}

/// Leaving out the fields that CEL does not see only weakens an explanation.
fn owned_fields<'a>(choice: &'a Choice, object: &Schema) -> Vec<(Vec<&'a Arm>, Vec<String>)> {
    let sets: Vec<_> = choice.arms.iter().map(|arm| &arm.set).collect();
    let groups = fields_by_owners(&sets).into_iter().filter_map(|(owners, mut fields)| {
        fields.retain(|name| presence(name, object).is_some());
        let owners = owners.into_iter().map(|position| &choice.arms[position]).collect();
        (!fields.is_empty()).then_some((owners, fields))
    });
    groups.collect()
}

fn any_present(fields: &[String], object: &Schema) -> String {
    fields.iter().filter_map(|name| presence(name, object)).collect::<Vec<_>>().join(" || ")
}

fn foreign_fields(tag: &str, choice: &Choice, object: &Schema) -> Vec<Explanation> {
    let Some(selected) = compose::field(tag).filter(|_| presence(tag, object).is_some()) else {
        return vec![];
    };
    let explain = |(owners, fields): (Vec<&Arm>, Vec<String>)| {
        let names: Vec<_> = owners.iter().map(|arm| arm.name.as_str()).collect();
        let tests: Vec<_> =
            names.iter().map(|name| format!("{selected} == {}", compose::string(name))).collect();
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
    owned_fields(choice, object).into_iter().map(explain).collect()
}

fn one_at_a_time(choice: &Choice, object: &Schema) -> Option<Explanation> {
    let mut groups = owned_fields(choice, object);
    groups.retain(|(owners, _)| owners.len() == 1);
    if !(2..=MAX_TERMS_IN_A_SUM).contains(&groups.len()) {
        return None;
    }
    let terms =
        groups.iter().map(|(_, fields)| format!("({} ? 1 : 0)", any_present(fields, object)));
    let expression = format!("{} <= 1", terms.collect::<Vec<_>>().join(" + "));
    let message = match groups.iter().all(|(_, fields)| fields.len() == 1) {
        true => {
            format!("set only one of {}", listed(groups.iter().map(|(_, fields)| &fields[0]), "or"))
        }
        false => {
            let forms: Vec<_> =
                groups.iter().take(MAX_FIELDS).map(|(_, fields)| listed(fields, "and")).collect();
            format!("set the fields of only one form: {}", forms.join("; or "))
        }
    };
    let cost = groups.iter().map(|(_, fields)| fields.len() + 1).sum();
    Some((compose::rule(expression, message), cost))
}

fn missing_fields(choice: &Choice, object: &Schema) -> Vec<Explanation> {
    let mut explanations = vec![];
    for (owners, fields) in owned_fields(choice, object) {
        let [arm] = owners[..] else { continue };
        let is_needed =
            |name: &&String| arm.set.requires(name) && !arm.set.members[*name].set.is_nullable();
        for name in arm.set.members.keys().filter(is_needed).take(MAX_FIELDS) {
            let others: Vec<_> =
                fields.iter().filter(|other| *other != name).take(MAX_FIELDS).cloned().collect();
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
