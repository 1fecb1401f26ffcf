//! CEL validation rules: what the API server makes of them when a CRD is applied.

#[cfg(feature = "cel")]
mod compile;
pub(crate) mod compose;
#[cfg(feature = "cel")]
mod constants;
#[cfg(feature = "cel")]
mod cost;
mod declaration;
#[cfg(feature = "cel")]
pub(crate) mod eval;
pub(crate) mod field_path;
#[cfg(feature = "cel")]
mod literals;
mod names;
#[cfg(feature = "cel")]
pub(crate) mod node;
#[cfg(feature = "cel")]
pub(crate) mod parse;
#[cfg(feature = "cel")]
mod placement;
#[cfg(feature = "cel")]
mod show;
mod site;
#[allow(dead_code, unused_imports)]
pub(crate) mod syntax;
#[cfg(all(test, feature = "cel"))]
mod tests;
#[cfg(feature = "cel")]
mod types;

#[cfg(all(feature = "cel", feature = "cli"))]
pub(crate) use compile::costs;
#[cfg(all(feature = "cel", feature = "cli"))]
pub(crate) use cost::RuleCost;
pub(crate) use names::{escape, unescape};
use site::Site;

use crate::model::{Diagnostic, Release, Schema, Source};

/// Everything that is wrong with the rules of one version's schema.
pub(crate) fn check(schema: &Schema, target: Release, source: Source) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    schema.walk(&mut |visit| {
        for site in Site::all(visit) {
            declaration::check(&site, visit.node, source, &mut found);
        }
    });
    found.extend(compile::check(schema, target, source));
    found
}

/// Stands in for the compiler.
#[cfg(not(feature = "cel"))]
mod compile {
    use super::*;
    use crate::model::Code;

    pub(super) fn check(schema: &Schema, _: Release, _: Source) -> Option<Diagnostic> {
        let mut has_rules = false;
        schema.walk(&mut |visit| has_rules |= !visit.node.rules.is_empty());
        let message = "CEL rules are written out unchecked, so the server may refuse them";
        let warning = Diagnostic::warning(Code::RulesUnchecked, message);
        has_rules.then(|| warning.with_help("turn on the feature `cel` of crd-schema"))
    }
}
