//! Runs the CEL rules of a schema over a value, parents first.

use super::cache::CompileCache;
use super::defaults::is_the_values_fault;
use super::previous::{OldItems, can_be_forgiven, is_unchanged};
use super::report::{ValuePath, stops_rules};
pub(super) use crate::cel::eval::Budget;
use crate::cel::eval::{Bindings, EvalError, OBJECT_LIMIT, Program, Stop};
use crate::cel::types::{SchemaType, TypedSchema};
use crate::model::text::on_one_line;
use crate::model::{Code, Diagnostic, Findings, Json, RULE_LIMIT, Release, Rule, Schema, Severity};

/// The longest text that the server takes from a message expression.
const MAX_MESSAGE_BYTES: usize = 5120;

pub(super) struct Rules<'a> {
    compiled: &'a CompileCache,
    target: Release,
    budget: Budget,
    found: Findings,
}

/// A limit was reached, so no further rule runs.
struct Exhausted;

/// A value that the walk has reached.
#[derive(Clone, Copy)]
struct Position<'a> {
    value: &'a Json,
    old: Option<&'a Json>,
    schema: &'a Schema,
    /// The node as its parent's rules see it, which for `metadata` is less than `schema`.
    seen: TypedSchema<'a>,
    /// The nearest value at or above this one that has an old value, with that and its schema.
    paired: Option<(&'a Json, &'a Json, &'a Schema)>,
}

impl<'a> Position<'a> {
    fn below(
        &self,
        value: &'a Json,
        old: Option<&'a Json>,
        schema: &'a Schema,
        seen: TypedSchema<'a>,
    ) -> Self {
        let paired = self.paired.map(|above| old.map_or(above, |old| (value, old, schema)));
        Self { value, old, schema, seen, paired }
    }
}

impl<'a> Rules<'a> {
    pub(super) fn new(compiled: &'a CompileCache, target: Release) -> Self {
        Self { compiled, target, budget: Budget::default(), found: Findings::default() }
    }

    pub(super) fn check_object(
        mut self,
        value: &Json,
        old: Option<&Json>,
        forgives: bool,
        schema: &Schema,
        found: &mut Findings,
    ) {
        let is_blocked = found.iter().any(stops_rules);
        if let Some(seen) = TypedSchema::new(schema, true).filter(|_| !is_blocked) {
            let paired = old.filter(|_| forgives).map(|old| (value, old, schema));
            let _ = self.walk(Position { value, old, schema, seen, paired }, true, &ValuePath::Top);
            found.append(self.found);
        }
    }

    /// A default is tried as an update of itself, and then as a new value. The more expensive try
    /// counts.
    pub(super) fn check_default(
        mut self,
        value: &Json,
        schema: &Schema,
        is_resource: bool,
        budget: &mut Budget,
    ) -> Vec<Diagnostic> {
        let Some(seen) = TypedSchema::new(schema, is_resource) else { return Vec::new() };
        let before = *budget;
        for old in [Some(value), None] {
            self.budget = before;
            let _ = self.walk(
                Position { value, old, schema, seen, paired: None },
                is_resource,
                &ValuePath::Top,
            );
            *budget = self.budget.min(*budget);
            // The checker has its own words for a rule that does not parse.
            let mut found = std::mem::take(&mut self.found).into_vec();
            found.retain(is_the_values_fault);
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn walk(
        &mut self,
        position: Position,
        is_root: bool,
        place: &ValuePath,
    ) -> Result<(), Exhausted> {
        if matches!(position.value, Json::Null) {
            return Ok(());
        }
        // The findings about junctors say what an explanation would.
        for rule in position.schema.rules.iter().filter(|rule| !rule.only_explains) {
            if let Some(node) = TypedSchema::new(position.schema, is_root) {
                self.run(rule, &position, node, place)?;
            }
        }
        match position.value {
            Json::Array(items) => {
                let SchemaType::List(item) = position.seen.kind() else { return Ok(()) };
                let old_items = OldItems::of(position.old, position.schema);
                for (index, value) in items.iter().enumerate() {
                    let old = old_items.as_ref().and_then(|old_items| old_items.replaced_by(value));
                    self.walk(
                        position.below(value, old, item.schema, item),
                        false,
                        &place.index(index),
                    )?;
                }
            }
            Json::Object(fields) => {
                for (key, value) in fields {
                    let Some(schema) = position.schema.member(key) else { continue };
                    let seen = match position.seen.kind() {
                        SchemaType::Map(values) => Some(values),
                        _ => position.seen.property(key),
                    };
                    let Some(seen) = seen else { continue };
                    let mut below = position.below(
                        value,
                        position.old.and_then(|old| old.get(key)),
                        schema,
                        seen,
                    );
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
        position: &Position,
        node: TypedSchema,
        place: &ValuePath,
    ) -> Result<(), Exhausted> {
        let program = self.compiled.rules.get(&rule.expression, Program::compile);
        let program = match &*program {
            Ok(program) => program,
            Err(cause) => {
                self.found.error(|| {
                    let message =
                        format!("the CRD's rule `{}` cannot be read: {cause}", quoted(rule));
                    place.error(Code::UnusableSchema, message, "check the CRD first")
                });
                return Ok(());
            }
        };
        let old = position.old.filter(|old| !matches!(old, Json::Null));
        let is_old_optional = rule.optional_old_self == Some(true);
        if program.uses_old_self && old.is_none() && !is_old_optional {
            return Ok(());
        }
        let on = Bindings { node, value: position.value, old, is_old_optional };
        match program.holds(on, self.target, &mut self.budget) {
            Ok(true) => {}
            Ok(false) => {
                let is_forgiven = !program.uses_old_self
                    && position
                        .paired
                        .is_some_and(|(new, old, schema)| is_unchanged(new, old, schema));
                let message = self.message(rule, on, place)?;
                let severity = if is_forgiven { Severity::Warning } else { Severity::Error };
                self.found.add(severity, &mut || {
                    broken(rule, message.as_deref(), severity, position.schema, place)
                });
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
            .map(|text| self.compiled.rules.get(text, Program::compile));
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
                Err(Stop::Error(_) | Stop::Crash(_)) => {}
                Err(Stop::Unsupported(need)) => {
                    let what =
                        format!("the message of the rule `{}` was not worked out", quoted(rule));
                    self.found.add(Severity::Warning, &mut || skipped(&what, need, place));
                }
                Err(limit) => self.report_stop(limit, rule, place)?,
            }
        }
        Ok(rule.message.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(String::from))
    }

    fn report_stop(&mut self, stop: Stop, rule: &Rule, place: &ValuePath) -> Result<(), Exhausted> {
        let rule = quoted(rule);
        let message = match stop {
            Stop::Error(cause) | Stop::Crash(cause) => {
                let help = match &cause {
                    EvalError::MissingKey(key) => {
                        format!("set `{key}`, or have the rule test for it with `has()`")
                    }
                    EvalError::Other(_) => {
                        "change the value, or have the rule guard against it".into()
                    }
                };
                let message = format!("the rule `{rule}` cannot be evaluated: {cause}");
                self.found.error(|| place.error(Code::RuleEvaluationFailed, &message, &help));
                return Ok(());
            }
            Stop::Unsupported(need) => {
                let what = format!("the rule `{rule}` was not checked");
                self.found.add(Severity::Warning, &mut || skipped(&what, need, place));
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

fn skipped(what: &str, need: &str, place: &ValuePath) -> Diagnostic {
    Diagnostic::warning(Code::RulesSkipped, format!("{what}: it takes {need}"))
        .with_help("try the object with `kubectl apply --dry-run=server`")
        .at(place.path())
}

fn broken(
    rule: &Rule,
    message: Option<&str>,
    severity: Severity,
    schema: &Schema,
    place: &ValuePath,
) -> Diagnostic {
    let expression = quoted(rule);
    let (message, help) = match message {
        Some(message) => (message.to_owned(), format!("make this hold: `{expression}`")),
        None => {
            (format!("failed rule: {expression}"), "change the value so that the rule holds".into())
        }
    };
    let note = match severity {
        Severity::Warning => "\nthe server lets it pass until the value changes",
        Severity::Error => "",
    };
    let names = rule
        .field_path
        .as_ref()
        .and_then(|path| crate::cel::field_path::resolve(schema, path).ok());
    let path = names.iter().flatten().fold(place.path(), |path, name| path.key(name));
    Diagnostic::new(severity, Code::BrokenRule, message).with_help(help + note).at(path)
}

fn quoted(rule: &Rule) -> String {
    const MAX_CHARS: usize = 300;
    on_one_line(&rule.expression, MAX_CHARS)
}
