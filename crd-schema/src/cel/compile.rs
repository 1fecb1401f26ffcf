//! Takes each rule of a schema from its text to its cost.

use std::collections::HashMap;

use super::cost::{Compiled, RuleCost};
use super::node::Node;
use super::parse::{ParseError, Tree, parse, with_stack_for};
use super::placement::{Placed, placed_rules};
use super::site::{Part, excerpt};
use super::types::{Checked, Environment, Head, Ty};
use super::{constants, cost, literals, types};
use crate::model::{Code, Diagnostic, Path, Release, Schema, Severity, Source};

pub(super) fn check(schema: &Schema, target: Release, source: Source) -> Vec<Diagnostic> {
    let parsed = Parsed::of(schema);
    let faults_on = |release| {
        let (compiled, mut found) = parsed.compile(release, source);
        found.extend(cost::check(schema, &compiled, source));
        found
    };
    let findings = with_stack_for(parsed.depth(), || {
        let releases = Release::STRICTER_ON_RULES.into_iter().filter(|release| *release > target);
        let mut verdicts = [target].into_iter().chain(releases).map(|it| (it, faults_on(it)));
        match verdicts.find(|(_, faults)| !faults.is_empty()) {
            Some((release, faults)) if release > target => {
                faults.into_iter().map(|fault| on_newer_release(fault, release, source)).collect()
            }
            verdict => verdict.map_or_else(Vec::new, |(_, faults)| faults),
        }
    });
    findings.unwrap_or_else(|| {
        vec![Diagnostic::error(
            Code::RuleTooLarge,
            "there is no memory to check rules nested so deep",
        )]
    })
}

/// The target takes the rule, but the CRD is meant for the releases after it too.
fn on_newer_release(mut fault: Diagnostic, release: Release, source: Source) -> Diagnostic {
    fault.0.message.insert_str(0, &format!("on Kubernetes {release}, "));
    if source == Source::File {
        fault.0.severity = Severity::Warning;
    }
    fault
}

/// The cost of each rule and message expression that compiles, in the order of the schema.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn costs(schema: &Schema, target: Release) -> Vec<RuleCost> {
    let parsed = Parsed::of(schema);
    let price = || parsed.compile(target, Source::File).0.iter().map(RuleCost::of).collect();
    with_stack_for(parsed.depth(), price).unwrap_or_default()
}

/// The rules of a schema, with one tree for each distinct text.
struct Parsed<'s> {
    rules: Vec<Placed<'s>>,
    trees: HashMap<&'s str, Result<Tree, ParseError>>,
}

impl<'s> Parsed<'s> {
    fn of(schema: &'s Schema) -> Self {
        let rules = placed_rules(schema);
        let mut trees = HashMap::new();
        for (_, text) in rules.iter().flat_map(expressions) {
            trees.entry(text).or_insert_with(|| parse(text));
        }
        Self { rules, trees }
    }

    fn depth(&self) -> usize {
        self.trees.values().flatten().map(|tree| tree.depth).max().unwrap_or(0)
    }

    /// The expressions that compile, and the faults of the others.
    fn compile(&self, target: Release, source: Source) -> (Vec<Compiled<'_>>, Vec<Diagnostic>) {
        let (mut compiled, mut found) = (Vec::new(), Vec::new());
        for rule in &self.rules {
            let node = match &rule.node {
                Ok(node) => *node,
                Err(untyped) => {
                    found.push(rule.site.point(untyped_value(rule, untyped), Part::Rule));
                    continue;
                }
            };
            for (part, text) in expressions(rule) {
                match compile(rule, node, part, text, &self.trees[text], target) {
                    Ok(Checked { root, reads_old_self }) => {
                        if part == Part::Rule {
                            found.extend(misplaced_old_self(rule, reads_old_self, source));
                        }
                        compiled.push(Compiled { rule, node, part, text, root, target });
                    }
                    Err(faults) => found.extend(faults.into_iter().map(|mut fault| {
                        fault.0.message += &format!(", in {}", describe(part, text));
                        rule.site.point(fault, part)
                    })),
                }
            }
        }
        (compiled, found)
    }
}

fn expressions<'s>(placed: &Placed<'s>) -> impl Iterator<Item = (Part, &'s str)> + use<'s> {
    let rule = placed.site.rule;
    let message = rule.message_expression.as_deref().unwrap_or_default();
    let both = [(Part::Rule, rule.expression.as_str()), (Part::MessageExpression, message)];
    both.into_iter().filter(|(_, text)| !text.trim().is_empty())
}

pub(super) fn describe(part: Part, text: &str) -> String {
    let noun = if part == Part::Rule { "rule" } else { "message expression" };
    format!("the {noun} `{}`", excerpt(text))
}

fn compile<'a>(
    rule: &Placed<'a>,
    node: Node<'a>,
    part: Part,
    text: &str,
    tree: &'a Result<Tree, ParseError>,
    target: Release,
) -> Result<Checked<'a>, Vec<Diagnostic>> {
    let tree = tree.as_ref().map_err(|error| vec![unparsed(text, error)])?;
    let optional_old_self = rule.site.rule.optional_old_self == Some(true);
    let checked = types::check(&tree.root, Environment { node, optional_old_self, target })?;
    let faults: Vec<_> = [
        wrong_result(part, &checked.root.ty),
        literals::check(&checked.root, target).err(),
        constants::check(&checked.root, target).err(),
    ]
    .into_iter()
    .flatten()
    .collect();
    if faults.is_empty() { Ok(checked) } else { Err(faults) }
}

fn unparsed(text: &str, error: &ParseError) -> Diagnostic {
    let ParseError::Syntax { message, offset } = error else {
        return Diagnostic::error(Code::RuleTooLarge, error.to_string())
            .with_help("split it into several rules");
    };
    let rest = offset.and_then(|offset| text.get(offset..));
    let place = match rest.map(str::trim) {
        None => String::new(),
        Some("") => " at the end".to_owned(),
        Some(rest) => format!(" at `{}`", excerpt(&rest.chars().take(20).collect::<String>())),
    };
    let help = match rest.and_then(|rest| rest.split_whitespace().next()) {
        Some(word) if word.starts_with('=') => "compare with `==`",
        Some("and" | "or" | "&" | "|") => "join conditions with `&&` and `||`",
        Some(word) if word.starts_with(['“', '”', '‘', '’']) => {
            "use straight quotes: `'text'`"
        }
        Some(word) if word.starts_with(',') => "write a list in square brackets: `['a', 'b']`",
        _ if message.starts_with("reserved") => "this word is reserved: choose another name",
        _ if message.contains("has()") => {
            "`has` takes a field, as in `has(self.name)`; for a key write `'key' in self.labels`"
        }
        _ if message.contains("escape") => {
            r"double each backslash, or write a raw string such as `r'\d+'`"
        }
        _ if message.contains('`') && rest.is_some_and(|rest| rest.starts_with('`')) => {
            "spell `-`, `.` and `/` in a name as `__dash__`, `__dot__` and `__slash__`"
        }
        _ => "write a CEL expression, such as `self.min <= self.max`",
    };
    Diagnostic::error(Code::RuleSyntax, format!("syntax error{place}: {}", excerpt(message)))
        .with_help(help)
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

fn untyped_value(rule: &Placed<'_>, untyped: &Path) -> Diagnostic {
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
    rule: &Placed<'_>,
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
