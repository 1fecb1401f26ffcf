//! What stands in for compiling the rules, without the feature `cel`.

use crate::model::{Code, Diagnostic, Release, Schema, Source};

pub(super) fn check(schema: &Schema, _: Release, _: Source) -> Vec<Diagnostic> {
    let mut has_rules = false;
    schema.walk(&mut |visit| has_rules |= visit.node.rules.iter().any(|rule| !rule.only_explains));
    if !has_rules {
        return Vec::new();
    }
    let message = "CEL rules are written out unchecked, so the server may refuse them";
    let help = "turn on the feature `cel` of crd-schema";
    vec![Diagnostic::warning(Code::RulesUnchecked, message).with_help(help)]
}

#[cfg(feature = "cli")]
pub(super) fn size_refusal(_: &str) -> Option<Diagnostic> {
    None
}
