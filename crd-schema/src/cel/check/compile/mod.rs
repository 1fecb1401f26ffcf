//! Takes each rule of a schema from its text to its cost.

mod advice;
mod budget;
mod constants;
#[cfg(any(feature = "cli", test))]
pub(in crate::cel) mod costs;
mod literals;
mod placement;
#[cfg(test)]
mod tests;
mod unreliable;

use std::collections::HashMap;

use budget::CheckedRule;
use placement::{PlacedRule, placed_rules};

use super::site::Part;
use crate::cel::expand::{ExpandError, Term, expand, with_stack_for};
use crate::cel::types::{self, Checked, Environment, Head, Ty, TypedSchema};
use crate::model::text::excerpt;
use crate::model::{Code, Diagnostic, Path, Release, Schema, Source, findings_onward};

pub(super) fn check(schema: &Schema, target: Release, source: Source) -> Vec<Diagnostic> {
    let expanded = ExpandedRules::of(schema);
    let faults_on = |release| {
        let (checked, mut found) = expanded.compile(release, source);
        budget::check(schema, &checked, source, &mut found);
        unreliable::check(&checked, &mut found);
        found
    };
    let findings = with_stack_for(expanded.depth, || {
        let mut stricter = Release::STRICTER_ON_RULES.into_iter();
        findings_onward(target, &mut stricter, source, &mut |release| faults_on(release))
    });
    let message = "there is no memory to check rules nested so deep";
    findings.unwrap_or_else(|| vec![Diagnostic::error(Code::RuleTooLarge, message)])
}

#[cfg(feature = "cli")]
pub(super) fn size_refusal(text: &str) -> Option<Diagnostic> {
    let mut fault = expand(text).err()?.to_diagnostic(text);
    fault.0.message += &format!(", in {}", describe(Part::Rule, text));
    fault.is(Code::RuleTooLarge).then_some(fault)
}

/// The rules of a schema, with one tree for each distinct text.
struct ExpandedRules<'s> {
    rules: Vec<PlacedRule<'s>>,
    trees: HashMap<&'s str, Result<Term<'s>, ExpandError>>,
    /// Of the deepest tree.
    depth: usize,
}

impl<'s> ExpandedRules<'s> {
    fn of(schema: &'s Schema) -> Self {
        let rules = placed_rules(schema);
        let (mut trees, mut depth) = (HashMap::new(), 0);
        for rule in &rules {
            for &(_, text) in &expressions(rule) {
                if !text.trim().is_empty() && !trees.contains_key(text) {
                    let tree = expand(text);
                    depth = depth.max(tree.as_ref().map_or(0, |tree| tree.depth));
                    trees.insert(text, tree);
                }
            }
        }
        Self { rules, trees, depth }
    }

    /// The expressions that compile, and the faults of the others.
    fn compile(&self, target: Release, source: Source) -> (Vec<CheckedRule<'_>>, Vec<Diagnostic>) {
        let (mut compiled, mut found) = (Vec::new(), Vec::new());
        for rule in &self.rules {
            let node = match &rule.node {
                Ok(node) => *node,
                Err(untyped) => {
                    found.push(rule.site.point(untyped_value(rule, untyped), Part::Rule));
                    continue;
                }
            };
            for &(part, text) in &expressions(rule) {
                // A blank text has no tree, and has been reported already.
                let Some(tree) = self.trees.get(text) else { continue };
                match compile(rule, node, part, text, tree, target) {
                    Ok(Checked { root, reads_old_self }) => {
                        if part == Part::Rule {
                            found.extend(misplaced_old_self(rule, reads_old_self, source));
                        }
                        compiled.push(CheckedRule { rule, node, part, text, root, target });
                    }
                    Err(faults) => {
                        for mut fault in faults {
                            fault.0.message += &format!(", in {}", describe(part, text));
                            found.push(rule.site.point(fault, part));
                        }
                    }
                }
            }
        }
        (compiled, found)
    }
}

fn expressions<'s>(placed: &PlacedRule<'s>) -> [(Part, &'s str); 2] {
    let rule = placed.site.rule;
    let message = rule.message_expression.as_deref().unwrap_or_default();
    [(Part::Rule, rule.expression.as_str()), (Part::MessageExpression, message)]
}

fn describe(part: Part, text: &str) -> String {
    let noun = if part == Part::Rule { "rule" } else { "message expression" };
    format!("the {noun} `{}`", excerpt(text))
}

fn compile<'a>(
    rule: &PlacedRule<'a>,
    node: TypedSchema<'a>,
    part: Part,
    text: &str,
    tree: &'a Result<Term<'a>, ExpandError>,
    target: Release,
) -> Result<Checked<'a>, Vec<Diagnostic>> {
    let tree = tree.as_ref().map_err(|error| vec![error.to_diagnostic(text)])?;
    let optional_old_self = rule.site.rule.optional_old_self == Some(true);
    let checked = types::check(tree, Environment { node, optional_old_self, target })?;
    let mut faults = Vec::new();
    faults.extend(wrong_result(part, &checked.root.ty));
    faults.extend(literals::check(&checked.root, target).err());
    faults.extend(constants::check(&checked.root, target).err());
    if faults.is_empty() { Ok(checked) } else { Err(faults) }
}

fn wrong_result(part: Part, ty: &Ty<'_>) -> Option<Diagnostic> {
    let (wanted, help) = match (part, ty.head) {
        (Part::Rule, Head::Bool) | (Part::MessageExpression, Head::String) => return None,
        (Part::Rule, Head::Optional) => ("bool", "unwrap it, with `orValue(...)` or `hasValue()`"),
        (Part::Rule, Head::Dyn) => ("bool", "compare it with something, if only with `== true`"),
        (Part::Rule, _) => ("bool", "write a condition that holds for a valid value"),
        _ => ("string", "build the text with `'...%s'.format([value])`"),
    };
    let message = format!("the result has type {ty}, where a {wanted} is needed");
    Some(Diagnostic::error(Code::RuleType, message).with_help(help))
}

fn untyped_value(rule: &PlacedRule<'_>, untyped: &Path) -> Diagnostic {
    let name = describe(Part::Rule, &rule.site.rule.expression);
    let message = if *untyped == rule.site.path {
        format!("{name} is on a value that has no type, or holds values that have none")
    } else {
        format!("{name} is inside `{untyped}`, which has no type and is below another rule")
    };
    Diagnostic::error(Code::RuleOnUntypedValue, message)
        .with_help("give the value a type, or remove the rule")
}

fn misplaced_old_self(
    rule: &PlacedRule<'_>,
    reads_old_self: bool,
    source: Source,
) -> Option<Diagnostic> {
    let name = || describe(Part::Rule, &rule.site.rule.expression);
    if reads_old_self {
        let list = rule.unpaired_list.as_ref()?;
        let keys = match source {
            Source::Derived => "`list_type = \"map\"` and a `list_map_key`",
            Source::File => "`x-kubernetes-list-type: map` and `x-kubernetes-list-map-keys`",
        };
        let message =
            format!("{} reads `oldSelf`, but the items of `{list}` have no old values", name());
        let help = format!("give the list {keys}, or move the rule up to the list");
        return Some(
            rule.site
                .point(Diagnostic::error(Code::RuleOldSelf, message).with_help(help), Part::Rule),
        );
    }
    rule.site.rule.optional_old_self?;
    let key = Part::OptionalOldSelf.key(source);
    let fault =
        Diagnostic::error(Code::RuleOldSelf, format!("{} has `{key}` and no `oldSelf`", name()));
    Some(rule.site.point(fault.with_help(format!("remove `{key}`")), Part::OptionalOldSelf))
}
