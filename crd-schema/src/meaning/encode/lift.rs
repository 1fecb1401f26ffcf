//! Rules that hold for one variant only.
//!
//! A junctor cannot hold a rule. So the rule moves up to the set that has the choice, under the
//! conditions that lead to where it stood.

use crate::cel::compose;
use crate::cel::compose::{enclosed, rewrite_variables, uses_old_self};
use crate::model::Rule;

pub(super) struct Lifted {
    /// CEL tests on `self`, outermost first.
    conditions: Vec<String>,
    rule: Rule,
    /// `false` once the way up has led through something that CEL cannot follow.
    is_reachable: bool,
}

impl Lifted {
    pub(super) fn new(rule: Rule) -> Self {
        let is_reachable = rule.optional_old_self.is_none();
        Self {
            conditions: vec![],
            rule: Rule { message: Some(compose::message_of(&rule)), ..rule },
            is_reachable,
        }
    }

    /// Holds only if `condition` does. `None` is a condition that CEL cannot state.
    pub(super) fn only_if(&mut self, condition: Option<String>) {
        match condition {
            Some(condition) if condition.is_empty() => {}
            Some(condition) => self.conditions.insert(0, condition),
            None => self.is_reachable = false,
        }
    }

    /// Moves from a member to its object.
    pub(super) fn leave_member(&mut self, name: &str) {
        let Some(field) = compose::field(name) else { return self.only_if(None) };
        let selection = field.trim_start_matches("self");
        let moved = |text: &mut String| {
            *text = rewrite_variables(text, &|name| {
                matches!(name, "self" | "oldSelf").then(|| format!("{name}{selection}"))
            });
        };
        let rule = &mut self.rule;
        self.conditions
            .iter_mut()
            .chain([&mut rule.expression])
            .chain(&mut rule.message_expression)
            .for_each(moved);
        rule.field_path =
            Some(compose::field_path(name) + rule.field_path.as_deref().unwrap_or_default());
        self.only_if(Some(format!("has({field})")));
    }

    /// The rule for the set that has the choice, or else the rule that cannot get there.
    pub(super) fn into_rule(self) -> Result<Rule, Box<Rule>> {
        if !self.is_reachable {
            return Err(Box::new(self.rule));
        }
        let mut conditions = self.conditions.join(" && ");
        if conditions.is_empty() {
            return Ok(self.rule);
        }
        if uses_old_self(&self.rule.expression) {
            let before = rewrite_variables(&conditions, &|name| {
                (name == "self").then(|| "oldSelf".to_owned())
            });
            conditions = format!("{conditions} && {before}");
        }
        Ok(Rule {
            expression: format!("!({conditions}) || {}", enclosed(&self.rule.expression)),
            ..self.rule
        })
    }
}
