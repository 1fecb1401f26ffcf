//! What stands in for CEL rules when they cannot be evaluated.

use super::cache::CompileCache;
use crate::model::{Code, Diagnostic, Findings, Json, Release, Schema};

#[derive(Default)]
pub(super) struct Budget;

pub(super) struct Rules;

impl Rules {
    pub(super) fn new(_: &CompileCache, _: Release) -> Self {
        Self
    }

    pub(super) fn check_object(
        self,
        object: &Json,
        _old: Option<&Json>,
        _forgives: bool,
        schema: &Schema,
        found: &mut Findings,
    ) {
        if meets_a_rule(object, schema) {
            let message = "the object's CEL rules were not checked, so the server may refuse it";
            let help = "turn on the feature `cel` of crd-schema";
            found.push(Diagnostic::warning(Code::RulesSkipped, message).with_help(help));
        }
    }

    /// The checker's warning about unchecked rules covers defaults too.
    pub(super) fn check_default(
        self,
        _: &Json,
        _: &Schema,
        _: bool,
        _: &mut Budget,
    ) -> Vec<Diagnostic> {
        Vec::new()
    }
}

fn meets_a_rule(value: &Json, schema: &Schema) -> bool {
    match (value, &schema.items) {
        (Json::Null, _) => false,
        _ if schema.rules.iter().any(|rule| !rule.only_explains) => true,
        (Json::Array(items), Some(schema)) => items.iter().any(|item| meets_a_rule(item, schema)),
        (Json::Object(fields), _) => (fields.iter()).any(|(key, value)| {
            schema.member(key).is_some_and(|member| meets_a_rule(value, member))
        }),
        _ => false,
    }
}
