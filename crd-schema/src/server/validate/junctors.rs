//! `allOf`, `anyOf`, `oneOf` and `not`, and the search for the field that makes one fail.

use super::keywords::KeywordPass;
use super::report::{ValuePath, listed, shown};
use crate::model::{Code, Diagnostic, Json, Schema, Step};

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
            self.report_all(|pass| vec![pass.forbidden(value, arm, place)]);
        }
    }

    fn fitting<'s>(&self, value: &Json, arms: &'s [Schema]) -> impl Iterator<Item = &'s Schema> {
        arms.iter().filter(move |arm| self.accepts(value, arm))
    }

    fn none_fits(&self, value: &Json, arms: &[Schema], place: &ValuePath) -> Vec<Diagnostic> {
        // An arm that wants another value in a tag field is not the one that was meant.
        let is_meant = |arm: &&Schema| {
            arm.properties.iter().all(|(name, tag)| {
                let is_tag = !tag.not.as_deref().unwrap_or(tag).enum_values.is_empty();
                !is_tag || value.get(name).is_none_or(|value| self.accepts(value, tag))
            })
        };
        let meant: Vec<_> = arms.iter().filter(is_meant).collect();
        let meant = if meant.is_empty() { arms.iter().collect() } else { meant };
        let mut faults: Vec<_> =
            meant.iter().map(|arm| self.faults_of(value, None, arm, place)).collect();
        if faults.len() == 1 {
            return faults.remove(0);
        }
        let firsts: Vec<_> = faults.iter().filter_map(|faults| faults.first()).collect();
        let here = place.path();
        let missing = firsts.iter().map(|first| match first.0.path.steps().split_last() {
            Some((Step::Key(name), parent)) if parent == here.steps() => {
                (first.is(Code::MissingField)).then_some(name)
            }
            _ => None,
        });
        if let Some(mut names) = missing.collect::<Option<Vec<_>>>() {
            names.dedup();
            if let [name] = names[..] {
                return vec![place.missing_field(name)];
            }
            let message = "none of the fields that choose an alternative is set";
            let help = format!("add {}", listed(names.iter(), "or"));
            return vec![place.error(Code::NoAlternativeFits, message, help)];
        }
        let shared = firsts.first().map(|first| &first.0.path);
        let shared = shared.filter(|path| firsts.iter().all(|it| it.0.path == **path));
        let mut help = String::from("mend one of these:");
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
        let fitting: Vec<_> = self.fitting(value, arms).collect();
        // A field that the first two both need is not what tells them apart.
        let is_shared = |name: &String| fitting.iter().take(2).all(|it| it.required.contains(name));
        let names = fitting.iter().filter_map(|arm| arm.required.iter().find(|it| !is_shared(it)));
        match names.collect::<Vec<_>>().as_slice() {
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

    fn forbidden(&self, value: &Json, arm: &Schema, place: &ValuePath) -> Diagnostic {
        let arm = self.fitting(value, &arm.any_of).next().unwrap_or(arm);
        let narrowed =
            arm.properties.iter().find_map(|(name, arm)| Some((name, arm, value.get(name)?)));
        match (narrowed, arm.required.as_slice(), value) {
            (Some((name, arm, value)), ..) => self.forbidden(value, arm, &place.key(name)),
            (_, [name], Json::Object(_)) => {
                let message = format!("`{name}` must not be set here");
                place.key(name).error(Code::ForbiddenValue, message, "remove it")
            }
            (_, names @ [.., last], Json::Object(_)) => {
                let message = format!("{} cannot be set together", listed(names.iter(), "and"));
                place.key(last).error(Code::ForbiddenValue, message, "remove one of them")
            }
            _ => {
                let message = format!("{} is ruled out here by `not`", shown(value));
                place.error(Code::ForbiddenValue, message, "write another value")
            }
        }
    }
}
