//! Small proofs that a rule refuses no object of the old schema.
//!
//! Only the logic of a rule is read (`||`, `&&`, `!`, `?:`, `has`, `all`); the rest is compared as
//! tokens. Whatever is not understood is not proved.

use super::schema::is_new_and_absent;
use crate::model::Schema;

/// How many tokens the proofs about one node may read.
const BUDGET: usize = 1_000_000;
const MAX_DEPTH: usize = 24;

type Tokens<'a> = &'a [&'a str];

/// The expression without its spaces and comments.
pub(super) fn tokens(expression: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = expression.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match first {
            '"' | '\'' => {
                let prefix = tokens.last().map(|word: &&str| word.to_ascii_lowercase());
                string_length(rest, matches!(prefix.as_deref(), Some("r" | "br")))
            }
            _ if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if ["||", "&&", "!=", ".?", "[?"].iter().any(|pair| rest.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        tokens.extend((!rest.starts_with("//")).then(|| &rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn string_length(text: &str, raw: bool) -> usize {
    let triple = ["'''", "\"\"\""].into_iter().find(|quotes| text.starts_with(quotes));
    let quotes = triple.unwrap_or(&text[..1]);
    let mut rest = text[quotes.len()..].chars();
    while !rest.as_str().starts_with(quotes) {
        match rest.next() {
            Some('\\') if !raw => drop(rest.next()),
            Some(_) => {}
            None => return text.len(),
        }
    }
    text.len() - rest.as_str().len() + quotes.len()
}

/// The parts between the occurrences of `operator` that stand outside all brackets.
fn split<'a>(tokens: Tokens<'a>, operator: &str) -> Vec<Tokens<'a>> {
    let mut depth = 0_isize;
    let parts = tokens.split(|token| {
        depth += nesting(token);
        depth == 0 && *token == operator
    });
    parts.collect()
}

fn nesting(token: &str) -> isize {
    match token {
        "(" | "[" | "[?" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// Whether no bracket in `tokens` closes one that was opened before them.
fn is_enclosed(tokens: Tokens<'_>) -> bool {
    let mut depth = 0;
    tokens.iter().all(|token| {
        depth += nesting(token);
        depth >= 0
    })
}

enum Form<'a> {
    Either(Vec<Tokens<'a>>),
    Both(Vec<Tokens<'a>>),
    Choice([Tokens<'a>; 3]),
    Other(Tokens<'a>),
}

fn form(tokens: Tokens<'_>) -> Form<'_> {
    match (&*split(tokens, "?"), split(tokens, "||"), split(tokens, "&&"), tokens) {
        ([test, arms], ..) => match *split(arms, ":") {
            [then, otherwise] => Form::Choice([test, then, otherwise]),
            _ => Form::Other(tokens),
        },
        ([_, _, _, ..], ..) => Form::Other(tokens),
        (_, parts, ..) if parts.len() > 1 => Form::Either(parts),
        (_, _, parts, _) if parts.len() > 1 => Form::Both(parts),
        (.., ["(", inner @ .., ")"]) if is_enclosed(inner) => Form::Both(vec![inner]),
        _ => Form::Other(tokens),
    }
}

/// A variable, and the old and new schema of its value.
#[derive(Clone, Copy)]
struct Binding<'a> {
    name: &'a str,
    old: &'a Schema,
    new: &'a Schema,
}

pub(super) struct Prover<'a> {
    this: Binding<'a>,
    budget: usize,
}

impl<'a> Prover<'a> {
    pub(super) fn new(old: &'a Schema, new: &'a Schema) -> Self {
        Self { this: Binding { name: "self", old, new }, budget: BUDGET }
    }

    /// Whether the rule is true of every object that has none of the new fields.
    pub(super) fn holds_anyway(&mut self, rule: Tokens<'_>) -> bool {
        self.value(rule, self.this, 0) == Some(true)
    }

    /// Whether `rule` is true of every object of the old schema that `premise` is true of.
    pub(super) fn follows(&mut self, premise: Tokens<'_>, rule: Tokens<'_>) -> bool {
        let rule = self.without_new_terms(rule);
        self.implies(premise, &rule, 0)
    }

    /// A one-of group is a sum of `(has(self.a) ? 1 : 0)`, to which a new field adds nothing.
    fn without_new_terms<'t>(&self, rule: &[&'t str]) -> Vec<&'t str> {
        let counted = |term: &[&'t str]| match *term {
            ["(", "has", "(", "self", ".", field, ")", "?", "1", ":", "0", ")"] => Some(field),
            _ => None,
        };
        let (sum, comparison) = rule.split_at(rule.len().saturating_sub(3));
        let terms = sum.split(|token| *token == "+");
        if !matches!(comparison, ["=" | "<", "=", "1"])
            || terms.clone().any(|it| counted(it).is_none())
        {
            return rule.to_vec();
        }
        let is_new = |field| is_new_and_absent(self.this.old, self.this.new, field);
        let kept: Vec<_> = terms.filter(|term| !counted(term).is_some_and(is_new)).collect();
        [&kept.join(&"+"), comparison].concat()
    }

    fn spend(&mut self, tokens: usize, depth: usize) -> Option<()> {
        self.budget = self.budget.saturating_sub(tokens + 1);
        (self.budget > 0 && depth < MAX_DEPTH).then_some(())
    }

    fn implies(&mut self, premise: Tokens<'_>, rule: Tokens<'_>, depth: usize) -> bool {
        if self.spend(premise.len() + rule.len(), depth).is_none() {
            return false;
        }
        if premise == rule || self.value(rule, self.this, depth) == Some(true) {
            return true;
        }
        let mut implies = |premise, rule| self.implies(premise, rule, depth + 1);
        match (form(premise), form(rule)) {
            (_, Form::Both(parts)) => parts.iter().all(|part| implies(premise, part)),
            (Form::Either(parts), _) => parts.iter().all(|part| implies(part, rule)),
            (Form::Choice([test, a, b]), Form::Choice([same, c, d])) if test == same => {
                implies(a, c) && implies(b, d)
            }
            (before, after) => {
                matches!(after, Form::Either(parts) if parts.iter().any(|it| implies(premise, it)))
                    || matches!(before, Form::Both(parts) if parts.iter().any(|it| implies(it, rule)))
            }
        }
    }

    /// The value of the expression, if the absence of the new fields settles it.
    fn value(&mut self, tokens: Tokens<'_>, variable: Binding<'_>, depth: usize) -> Option<bool> {
        self.spend(tokens.len(), depth)?;
        let mut value = |tokens| self.value(tokens, variable, depth + 1);
        // In CEL one deciding operand wins even over an error in another.
        let mut decided_by = |decisive: bool, parts: Vec<_>| {
            let values: Vec<_> = parts.into_iter().map(&mut value).collect();
            let decided = values.contains(&Some(decisive));
            (decided || !values.contains(&None)).then_some(decided == decisive)
        };
        match form(tokens) {
            Form::Either(parts) => decided_by(true, parts),
            Form::Both(parts) => decided_by(false, parts),
            Form::Choice([test, then, otherwise]) => {
                let branch = if value(test)? { then } else { otherwise };
                value(branch)
            }
            Form::Other(["true"]) => Some(true),
            Form::Other(["false"]) => Some(false),
            Form::Other(["!", rest @ ..]) => value(rest).map(|it| !it),
            Form::Other(["has", "(", name, ".", field, ")"]) if *name == variable.name => {
                is_new_and_absent(variable.old, variable.new, field).then_some(false)
            }
            Form::Other([list, ".", "all", "(", name, ",", body @ .., ")"])
                if *list == variable.name && is_enclosed(body) && split(body, ",").len() == 1 =>
            {
                let (old, new) = (variable.old.items.as_deref()?, variable.new.items.as_deref()?);
                self.value(body, Binding { name, old, new }, depth + 1).filter(|holds| *holds)
            }
            Form::Other(_) => None,
        }
    }
}
