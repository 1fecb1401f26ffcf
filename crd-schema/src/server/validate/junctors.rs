//! `allOf`, `anyOf`, `oneOf` and `not`, and the search for the field that makes one fail.

use super::keywords::KeywordPass;
use super::report::{ValuePath, listed, shown, stops_rules};
use crate::meaning::value_set::Condition;
use crate::meaning::{Membership, ValueSet, behind_hint, recover_arm, tag_of_pair};
use crate::model::{Code, CollectVec, Diagnostic, Json, Schema, Step, Types};

const MAX_LISTED_ARMS: usize = 8;

impl KeywordPass<'_> {
    pub(super) fn junctors(&mut self, value: &Json, schema: &Schema, place: &ValuePath) {
        for arm in &schema.all_of {
            self.check(value, None, arm, place);
        }
        if !schema.any_of.is_empty() && !schema.any_of.iter().any(|arm| self.accepts(value, arm)) {
            self.report_all(|pass| pass.none_fits(value, &schema.any_of, place));
        }
        if !schema.one_of.is_empty() {
            match self.fitting(value, &schema.one_of).take(2).count() {
                0 => self.report_all(|pass| pass.none_fits(value, &schema.one_of, place)),
                1 => {}
                _ => self.report_all(|pass| vec![pass.several_fit(value, &schema.one_of, place)]),
            }
        }
        if let Some(arm) = schema.not.as_ref().filter(|arm| self.accepts(value, arm)) {
            self.report(|| forbidden(value, &recover_arm(arm), place));
        }
    }

    fn fitting<'s>(&self, value: &Json, arms: &'s [Schema]) -> impl Iterator<Item = &'s Schema> {
        arms.iter().filter(move |arm| self.accepts(value, arm))
    }

    /// The server keeps the faults of one arm. Rules run here unless those surely stop them.
    fn none_fits(&self, value: &Json, arms: &[Schema], place: &ValuePath) -> Vec<Diagnostic> {
        if let Some((forms, guard)) = behind_hint(arms) {
            return vec![place.not_written_as(value, recover_arm(guard).types.non_null(), forms)];
        }
        let sets = arms.iter().map(recover_arm).collect_vec();
        let mut faults = Vec::with_capacity(arms.len());
        for arm in arms {
            faults.push(self.faults_of(value, None, arm, place).into_vec());
        }
        let stops = |of_arm: &Vec<Diagnostic>| of_arm.iter().any(stops_rules);
        let (stops, mut found) = match tag_of_pair(&sets) {
            Some(tag) => {
                let in_variant = |fault: &Diagnostic| in_variant(fault.clone(), &tag, value);
                (stops(&faults[0]), faults[0].iter().map(in_variant).collect_vec())
            }
            None => (faults.iter().all(stops), Self::likeliest(value, &sets, &faults, place)),
        };
        for fault in found.iter_mut() {
            fault.0.stops_rules = Some(stops);
        }
        found
    }

    /// The faults of the arm that was meant, or else the first fault of each that may have been.
    fn likeliest(
        value: &Json,
        sets: &[ValueSet],
        arms: &[Vec<Diagnostic>],
        place: &ValuePath,
    ) -> Vec<Diagnostic> {
        let types = sets.iter().fold(Types::NONE, |types, set| types | set.types).non_null();
        if types != Types::NONE && !types.meets(Types::of_stored(value)) {
            return vec![place.wrong_type(value, types).recoded(Code::NoAlternativeFits)];
        }
        let (mut by_tag, mut by_type) = (vec![], vec![]);
        for (arm, set) in arms.iter().zip(sets).filter(|(_, set)| has_its_tags(set, value)) {
            by_tag.push(arm);
            if set.types.meets(Types::of_stored(value)) {
                by_type.push(arm);
            }
        }
        let faults = match (&*by_tag, &*by_type) {
            ([only], _) => return only.to_vec(),
            ([], _) if arms.len() == 1 => return arms[0].clone(),
            (_, [only]) => {
                return only
                    .iter()
                    .map(|fault| fault.clone().recoded(Code::NoAlternativeFits))
                    .collect_vec();
            }
            (_, []) => arms.iter().collect_vec(),
            _ => by_type,
        };
        let firsts = faults.iter().filter_map(|faults| faults.first()).collect_vec();
        let here = place.path();
        let missing = firsts.iter().filter_map(|first| match first.0.path.steps().split_last() {
            Some((Step::Key(name), parent)) if parent == here.steps() => {
                (first.is(Code::MissingField)).then_some(name)
            }
            _ => None,
        });
        let mut names = missing.collect_vec();
        if names.len() == firsts.len() {
            names.dedup();
            if let [name] = names[..] {
                return vec![place.missing_field(name)];
            }
            let message = "none of the fields that choose an alternative is set";
            let help = format!("add {}", listed(names.iter(), "or"));
            return vec![place.error(Code::NoAlternativeFits, message, help)];
        }
        let shared = firsts.first().map(|first| &first.0.path);
        let shared = shared.filter(|path| firsts.iter().all(|first| first.0.path == **path));
        let mut help = String::from("fix one of these:");
        for first in firsts.iter().take(MAX_LISTED_ARMS) {
            let path = if shared.is_some() || first.0.path == here {
                String::new()
            } else {
                first.path() + ": "
            };
            let fix = first.help().filter(|fix| !fix.contains('\n'));
            let fix = fix.map(|fix| format!(" ({fix})")).unwrap_or_default();
            help += &format!("\n- {path}{}{fix}", first.message());
        }
        let message = format!("the value fits none of its {} alternatives", arms.len());
        vec![
            place.error(Code::NoAlternativeFits, message, help).at(shared.unwrap_or(&here).clone()),
        ]
    }

    fn several_fit(&self, value: &Json, arms: &[Schema], place: &ValuePath) -> Diagnostic {
        let fitting = self.fitting(value, arms).map(recover_arm).collect_vec();
        // A field that the first two both need is not what tells them apart.
        let is_shared = |name: &str| fitting.iter().take(2).all(|set| set.requires(name));
        let names = fitting.iter().filter_map(|set| {
            set.members.keys().find(|name| set.requires(name) && !is_shared(name))
        });
        match names.collect_vec().as_slice() {
            names @ [_, second, ..] if matches!(value, Json::Object(_)) => {
                let message = format!("{} cannot be set together", listed(names.iter(), "and"));
                place.key(second).error(
                    Code::SeveralAlternativesFit,
                    message,
                    "keep only one of them",
                )
            }
            _ => {
                let message =
                    format!("the value fits {} of the alternatives in `oneOf`", fitting.len());
                place.error(Code::SeveralAlternativesFit, message, "change it to fit exactly one")
            }
        }
    }
}

/// An arm that wants another value in a tag field is not the one that was meant.
fn has_its_tags(arm: &ValueSet, value: &Json) -> bool {
    arm.members.iter().all(|(name, tag)| {
        let excludes_values = |condition: &Condition| matches!(condition, Condition::Not(refused) if refused.only_values().is_some());
        let is_tag = tag.set.limits.allowed.is_some() || tag.set.conditions.iter().any(excludes_values);
        !is_tag || value.get(name).is_none_or(|value| Membership::default().contains(&tag.set, value))
    })
}

/// Says which variant of a tagged union makes the demand.
fn in_variant(fault: Diagnostic, tag: &str, object: &Json) -> Diagnostic {
    let message = match object.get(tag) {
        Some(name) => format!("where `{tag}` is {}, {}", shown(name), fault.message()),
        None => format!("without `{tag}`, {}", fault.message()),
    };
    fault.reworded(&message).recoded(Code::NoAlternativeFits)
}

/// Says which part of `value` puts it in the set that `not` refuses.
fn forbidden(value: &Json, refused: &ValueSet, place: &ValuePath) -> Diagnostic {
    let error = |place: &ValuePath, message: String, help: &str| {
        place.error(Code::ForbiddenValue, message, help)
    };
    let unwanted =
        |name: &str| error(&place.key(name), format!("`{name}` must not be set here"), "remove it");
    if let Some(arm) = refused.arms().find(|arm| Membership::default().contains(&arm.set, value)) {
        return forbidden(value, &arm.set, place);
    }
    for group in &refused.groups {
        for name in &group.members {
            if value.get(name).is_some() {
                return unwanted(name);
            }
        }
    }
    let mut required = vec![];
    for (name, member) in refused.members.iter().filter(|_| matches!(value, Json::Object(_))) {
        match value.get(name) {
            None | Some(Json::Null) if member.set.is_unset() => {
                let help = if member.is_required() {
                    "give it a value, or leave it out"
                } else {
                    "give it a value"
                };
                return error(&place.key(name), format!("`{name}` needs a value here"), help);
            }
            Some(inner) if !member.set.demands_nothing() => {
                return forbidden(inner, &member.set, &place.key(name));
            }
            _ if member.is_required() => required.push(name),
            _ => {}
        }
    }
    match (required.as_slice(), place) {
        ([name], _) => unwanted(name),
        ([.., last], _) => {
            let message = format!("{} cannot be set together", listed(required.iter(), "and"));
            error(&place.key(last), message, "remove one of them")
        }
        (_, ValuePath::Key(_, name)) if refused.demands_nothing() => {
            error(place, format!("`{name}` must not be set here"), "remove it")
        }
        _ => error(
            place,
            format!("{} is ruled out here by `not`", shown(value)),
            "write another value",
        ),
    }
}
