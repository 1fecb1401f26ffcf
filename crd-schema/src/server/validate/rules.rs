//! Runs the CEL rules of a schema over a value, parents first.

use super::cache::Compiled;
use super::previous::{OldItems, can_be_forgiven, is_unchanged};
use super::report::ValuePath;
pub(super) use crate::cel::eval::Budget;
use crate::cel::eval::{Bindings, OBJECT_LIMIT, Program, RULE_LIMIT, Stop};
use crate::cel::node::{Kind, Node};
use crate::model::text::shortened;
use crate::model::{Code, Diagnostic, Json, Release, Rule, Schema, Severity};

/// The longest text that the server takes from a message expression.
const MAX_MESSAGE_BYTES: usize = 5120;

/// Rules rely on what these faults deny, so the server runs none until they are mended.
const BLOCKING: [Code; 7] = [
    Code::WrongType,
    Code::WrongFormat,
    Code::MissingField,
    Code::NotInEnum,
    Code::TooLong,
    Code::TooMany,
    Code::NoAlternativeFits,
];

pub(super) struct Rules<'a> {
    compiled: &'a Compiled,
    target: Release,
    budget: Budget,
    found: Vec<Diagnostic>,
}

/// A limit was reached, so no further rule runs.
struct Exhausted;

#[derive(Clone, Copy)]
struct Site<'a> {
    value: &'a Json,
    old: Option<&'a Json>,
    schema: &'a Schema,
    /// The node as its parent's rules see it, which for `metadata` is less than `schema`.
    seen: Node<'a>,
    /// The nearest value at or above this one that has an old value, with that and its schema.
    paired: Option<(&'a Json, &'a Json, &'a Schema)>,
}

impl<'a> Site<'a> {
    fn below(
        &self,
        value: &'a Json,
        old: Option<&'a Json>,
        schema: &'a Schema,
        seen: Node<'a>,
    ) -> Self {
        let paired = self.paired.map(|above| old.map_or(above, |old| (value, old, schema)));
        Self { value, old, schema, seen, paired }
    }
}

impl<'a> Rules<'a> {
    pub(super) fn new(compiled: &'a Compiled, target: Release) -> Self {
        Self { compiled, target, budget: Budget::default(), found: Vec::new() }
    }

    pub(super) fn check_object(
        mut self,
        value: &Json,
        old: Option<&Json>,
        schema: &Schema,
        found: &mut Vec<Diagnostic>,
    ) {
        let is_blocked = found.iter().any(|it| BLOCKING.iter().any(|fault| it.is(*fault)));
        if let Some(seen) = Node::new(schema, true).filter(|_| !is_blocked) {
            let paired = old.map(|old| (value, old, schema));
            let _ = self.walk(Site { value, old, schema, seen, paired }, true, &ValuePath::Top);
            found.append(&mut self.found);
        }
    }

    /// A default is tried as an update of itself, and then as a new value. The dearer try counts.
    pub(super) fn check_default(
        mut self,
        value: &Json,
        schema: &Schema,
        is_resource: bool,
        budget: &mut Budget,
    ) -> Vec<Diagnostic> {
        let Some(seen) = Node::new(schema, is_resource) else { return Vec::new() };
        let before = *budget;
        for old in [Some(value), None] {
            self.budget = before;
            let _ = self.walk(
                Site { value, old, schema, seen, paired: None },
                is_resource,
                &ValuePath::Top,
            );
            *budget = self.budget.min(*budget);
            // The checker has its own words for a rule that does not parse.
            self.found.retain(|it| it.is_error() && !it.is(Code::UnusableSchema));
            if !self.found.is_empty() {
                break;
            }
        }
        self.found
    }

    fn walk(&mut self, site: Site, is_root: bool, place: &ValuePath) -> Result<(), Exhausted> {
        if matches!(site.value, Json::Null) {
            return Ok(());
        }
        for rule in &site.schema.rules {
            if let Some(node) = Node::new(site.schema, is_root) {
                self.run(rule, &site, node, place)?;
            }
        }
        match site.value {
            Json::Array(items) => {
                let Kind::List(item) = site.seen.kind() else { return Ok(()) };
                let old_items = OldItems::of(site.old, site.schema);
                for (index, value) in items.iter().enumerate() {
                    let old = old_items.as_ref().and_then(|old_items| old_items.replaced_by(value));
                    self.walk(
                        site.below(value, old, item.schema, item),
                        false,
                        &place.index(index),
                    )?;
                }
            }
            Json::Object(fields) => {
                for (key, value) in fields {
                    let Some(schema) = site.schema.member(key) else { continue };
                    let seen = match site.seen.kind() {
                        Kind::Map(values) => Some(values),
                        _ => site.seen.property(key),
                    };
                    let Some(seen) = seen else { continue };
                    let mut below =
                        site.below(value, site.old.and_then(|old| old.get(key)), schema, seen);
                    below.paired = below.paired.filter(|_| can_be_forgiven(place, key));
                    self.walk(below, false, &place.key(key))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn run(
        &mut self,
        rule: &Rule,
        site: &Site,
        node: Node,
        place: &ValuePath,
    ) -> Result<(), Exhausted> {
        let program = self.compiled.rules.get(&rule.expression, Program::compile);
        let program = match &*program {
            Ok(program) => program,
            Err(cause) => {
                let message =
                    format!("the CRD's rule `{}` cannot be read: {cause}", one_line(rule));
                self.found.push(place.error(Code::UnusableSchema, message, "check the CRD first"));
                return Ok(());
            }
        };
        let old = site.old.filter(|old| !matches!(old, Json::Null));
        let is_old_optional = rule.optional_old_self == Some(true);
        if program.uses_old_self && old.is_none() && !is_old_optional {
            return Ok(());
        }
        let on = Bindings { node, value: site.value, old, is_old_optional };
        match program.holds(on, self.target, &mut self.budget) {
            Ok(true) => {}
            Ok(false) => {
                let is_forgiven = !program.uses_old_self
                    && site.paired.is_some_and(|(new, old, schema)| is_unchanged(new, old, schema));
                let message = self.message(rule, on, place)?;
                self.found.push(broken(rule, message, is_forgiven, site.schema, place));
            }
            Err(stop) => self.report_stop(stop, rule, place)?,
        }
        Ok(())
    }

    /// The text of the message expression if that is usable, or else the fixed message.
    fn message(
        &mut self,
        rule: &Rule,
        on: Bindings,
        place: &ValuePath,
    ) -> Result<Option<String>, Exhausted> {
        let program = rule
            .message_expression
            .as_ref()
            .map(|it| self.compiled.rules.get(it, Program::compile));
        if let Some(Ok(program)) = program.as_deref() {
            match program.text(
                Bindings { is_old_optional: false, ..on },
                self.target,
                &mut self.budget,
            ) {
                Ok(text) => {
                    let text = text.trim();
                    if (1..=MAX_MESSAGE_BYTES).contains(&text.len()) && !text.contains('\n') {
                        return Ok(Some(text.to_owned()));
                    }
                }
                Err(Stop::Error(_) | Stop::Unsupported(_)) => {}
                Err(limit) => self.report_stop(limit, rule, place)?,
            }
        }
        Ok(rule.message.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(String::from))
    }

    fn report_stop(&mut self, stop: Stop, rule: &Rule, place: &ValuePath) -> Result<(), Exhausted> {
        let rule = one_line(rule);
        let message = match stop {
            Stop::Error(cause) => {
                let help = match cause.strip_prefix("no such key: ") {
                    Some(key) => format!("set `{key}`, or have the rule test for it with `has()`"),
                    None => "change the value, or have the rule guard against it".into(),
                };
                let message = format!("the rule `{rule}` cannot be evaluated: {cause}");
                self.found.push(place.error(Code::RuleEvaluationFailed, message, help));
                return Ok(());
            }
            Stop::Unsupported(need) => {
                let message = format!("the rule `{rule}` was not checked: it takes {need}");
                let warning = Diagnostic::warning(Code::RulesSkipped, message).at(place.path());
                self.found.push(
                    warning.with_help("try the object with `kubectl apply --dry-run=server`"),
                );
                return Ok(());
            }
            Stop::RuleLimit => {
                format!("the rule `{rule}` costs more than {RULE_LIMIT} on this value")
            }
            Stop::ObjectLimit => format!("the object's rules cost more than {OBJECT_LIMIT} in all"),
            Stop::WorkLimit => {
                format!("the rule `{rule}` works through too much data on this value")
            }
        };
        let help = "use fewer items or shorter strings, or a simpler rule; no further rule was run";
        self.found.push(place.error(Code::RuleEvaluationTooCostly, message, help));
        Err(Exhausted)
    }
}

fn broken(
    rule: &Rule,
    message: Option<String>,
    is_forgiven: bool,
    schema: &Schema,
    place: &ValuePath,
) -> Diagnostic {
    let expression = one_line(rule);
    let (message, help) = match message {
        Some(message) => (message, format!("make this hold: `{expression}`")),
        None => {
            (format!("failed rule: {expression}"), "change the value so that the rule holds".into())
        }
    };
    let (severity, note) = match is_forgiven {
        true => (Severity::Warning, "\nthe server lets it pass until the value changes"),
        false => (Severity::Error, ""),
    };
    let names = rule
        .field_path
        .as_ref()
        .and_then(|path| crate::cel::field_path::resolve(schema, path).ok());
    let path = names.iter().flatten().fold(place.path(), |path, name| path.key(name));
    Diagnostic::new(severity, Code::BrokenRule, message).with_help(help + note).at(path)
}

fn one_line(rule: &Rule) -> String {
    const MAX_CHARS: usize = 300;
    let line = rule.expression.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    shortened(line.trim(), MAX_CHARS)
}
