//! A part of a rule as text, for messages.

use std::fmt;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, Expr, LiteralValue, operators as op};

use super::parse::macros::{SORT_BY_INPUT, UNUSED};
use super::site::excerpt;

/// Parts below this depth are left out.
const MAX_DEPTH: usize = 8;

pub(super) fn show(expr: &IdedExpr) -> String {
    excerpt(&Shown(expr, 0).to_string())
}

/// How a rule writes the operator that the parser calls `function`.
pub(super) fn symbol(function: &str) -> Option<&str> {
    match function {
        op::IN => Some("in"),
        op::INDEX | op::OPT_INDEX => Some("[]"),
        _ => function.strip_suffix('_').map(|rest| rest.trim_start_matches('_')),
    }
}

struct Shown<'a>(&'a IdedExpr, usize);

impl<'a> Shown<'a> {
    fn part(&self, expr: &'a IdedExpr) -> Self {
        Self(expr, self.1 + 1)
    }

    /// In parentheses, if it is made with an operator.
    fn operand(&self, expr: &'a IdedExpr) -> String {
        let is_tight = |name: &str| matches!(name, op::INDEX | op::OPT_INDEX | op::OPT_SELECT);
        match &expr.expr {
            Expr::Call(call) if symbol(&call.func_name).is_some() && !is_tight(&call.func_name) => {
                format!("({})", self.part(expr))
            }
            _ => self.part(expr).to_string(),
        }
    }

    fn all(&self, parts: &'a [IdedExpr]) -> String {
        parts.iter().map(|part| self.part(part).to_string()).collect::<Vec<_>>().join(", ")
    }

    fn call(&self, call: &'a CallExpr, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, operand) = (call.func_name.as_str(), |expr| self.operand(expr));
        match (name, symbol(name), call.args.as_slice()) {
            (op::INDEX, _, [list, index]) => write!(f, "{}[{}]", operand(list), self.part(index)),
            (op::OPT_INDEX, _, [list, index]) => {
                write!(f, "{}[?{}]", operand(list), self.part(index))
            }
            (op::OPT_SELECT, _, [holder, field]) => {
                write!(f, "{}.?{}", operand(holder), operand(field).trim_matches('\''))
            }
            (op::CONDITIONAL, _, [condition, yes, no]) => {
                write!(f, "{} ? {} : {}", operand(condition), operand(yes), operand(no))
            }
            (_, Some(symbol), [only]) => write!(f, "{symbol}{}", operand(only)),
            (_, Some(symbol), [left, right]) => {
                write!(f, "{} {symbol} {}", operand(left), operand(right))
            }
            (_, _, arguments) => {
                if let Some(target) = &call.target {
                    write!(f, "{}.", operand(target))?;
                }
                write!(f, "{name}({})", self.all(arguments))
            }
        }
    }

    fn comprehension(&self, it: &'a ComprehensionExpr, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if it.accu_var == SORT_BY_INPUT {
            return write!(f, "{}.sortBy(...)", self.operand(&it.accu_init));
        } else if it.iter_var == UNUSED {
            return write!(f, "{}", self.part(&it.result));
        }
        let name = match (&it.accu_init.expr, &it.loop_step.expr) {
            (Expr::Literal(LiteralValue::Boolean(start)), _) if **start => "all",
            (Expr::Literal(LiteralValue::Boolean(_)), _) => "exists",
            (Expr::Literal(_), _) => "exists_one",
            (Expr::Map(_), _) => "transformMap",
            _ if it.iter_var2.is_some() => "transformList",
            (_, Expr::Call(step)) if keeps_items(step, &it.iter_var) => "filter",
            _ => "map",
        };
        write!(f, "{}.{name}({}, ...)", self.operand(&it.iter_range), it.iter_var)
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.expr {
            Expr::Ident(name) => f.write_str(name),
            _ if self.1 > MAX_DEPTH => f.write_str("..."),
            Expr::Literal(LiteralValue::Boolean(value)) => write!(f, "{}", **value),
            Expr::Literal(LiteralValue::Bytes(value)) => write!(f, "b'{}'", value.escape_ascii()),
            Expr::Literal(LiteralValue::Double(value)) => write!(f, "{:?}", **value),
            Expr::Literal(LiteralValue::Int(value)) => write!(f, "{}", **value),
            Expr::Literal(LiteralValue::UInt(value)) => write!(f, "{}u", **value),
            Expr::Literal(LiteralValue::String(value)) => write!(f, "'{}'", value.escape_debug()),
            Expr::Literal(LiteralValue::Null) => f.write_str("null"),
            Expr::Select(it) if it.test => {
                write!(f, "has({}.{})", self.operand(&it.operand), it.field)
            }
            Expr::Select(it) => write!(f, "{}.{}", self.operand(&it.operand), it.field),
            Expr::Call(call) => self.call(call, f),
            Expr::Comprehension(it) => self.comprehension(it, f),
            Expr::List(list) => write!(f, "[{}]", self.all(&list.elements)),
            Expr::Map(map) if map.entries.is_empty() => f.write_str("{}"),
            Expr::Map(_) | Expr::Struct(_) | Expr::Unspecified => f.write_str("{...}"),
        }
    }
}

/// Whether a loop's step is `condition ? result + [variable] : result`.
fn keeps_items(step: &CallExpr, variable: &str) -> bool {
    let Some(Expr::Call(append)) = step.args.get(1).map(|it| &it.expr) else { return false };
    let Some(Expr::List(added)) = append.args.get(1).map(|it| &it.expr) else { return false };
    added.elements.iter().all(|item| matches!(&item.expr, Expr::Ident(name) if name == variable))
}
