//! What the API server makes of a schema's rules when a CRD is applied.

#[cfg(feature = "cel")]
pub(super) mod compile;
#[cfg(not(feature = "cel"))]
#[path = "compile_skipped.rs"]
mod compile;
mod declaration;
mod site;

use site::RuleSite;

use crate::model::{Diagnostic, Release, Schema, Source};

/// Everything that is wrong with the rules of one version's schema.
pub(crate) fn check(schema: &Schema, target: Release, source: Source) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    schema.walk(&mut |visit| {
        for site in RuleSite::all(visit) {
            declaration::check(&site, visit.node, source, &mut found);
        }
    });
    found.append(&mut compile::check(schema, target, source));
    found
}

/// The findings of [`check`] on rules that are too large to be read at all.
#[cfg(feature = "cli")]
pub(crate) fn oversize_rules(schema: &Schema) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    schema.walk(&mut |visit| {
        for site in RuleSite::all(visit) {
            let refusal = compile::size_refusal(&site.rule.expression);
            found.extend(refusal.map(|refusal| site.point(refusal, site::Part::Rule)));
        }
    });
    found
}
