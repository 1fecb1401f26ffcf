//! One text for all the ways to write an expression that differ only in names and escapes.

use crate::cel::syntax::{Expr, ExprKind};
use crate::meaning::property;

/// The macros whose first argument, or first two, are variables.
const MACROS: [&str; 12] = [
    "all",
    "exists",
    "exists_one",
    "existsOne",
    "filter",
    "map",
    "optFlatMap",
    "optMap",
    "sortBy",
    "transformList",
    "transformMap",
    "transformMapEntry",
];

/// `names` gives the text of each variable that is to be replaced. The last of a name counts.
pub(in crate::tools) fn spelt(expr: &Expr, names: &[(&str, &str)]) -> String {
    let each = |parts: Vec<&Expr>| parts.iter().map(|part| spelt(part, names)).collect::<Vec<_>>();
    let head = match &expr.kind {
        ExprKind::Literal(literal) => return literal.to_string(),
        ExprKind::Ident(name) => {
            let known = names.iter().rfind(|(known, _)| known == name);
            return known.map_or(name.as_str(), |(_, text)| text).to_owned();
        }
        ExprKind::Select { operand, field, optional } => {
            let operand = spelt(operand, names) + if *optional { "?" } else { "" };
            return selected(&operand, &property(field));
        }
        ExprKind::Call { target: Some(range), function, args } if MACROS.contains(&&**function) => {
            return comprehension(function, spelt(range, names), args, names);
        }
        // `size(a)` is `a.size()`.
        ExprKind::Call { function, .. } => function.clone(),
        ExprKind::Index { optional, .. } => format!("[{optional}]"),
        ExprKind::Unary { op, .. } => op.symbol().to_owned(),
        ExprKind::Binary { op, .. } => op.symbol().to_owned(),
        ExprKind::Logical { op, .. } => op.symbol().to_owned(),
        ExprKind::Conditional { .. } => "?:".to_owned(),
        ExprKind::List(items) => format!("{:?}", Vec::from_iter(items.iter().map(|i| i.optional))),
        ExprKind::Map(entries) | ExprKind::Message { fields: entries, .. } => {
            let name = if let ExprKind::Message { name, .. } = &expr.kind { name } else { "" };
            format!("{name}{{{:?}}}", Vec::from_iter(entries.iter().map(|entry| entry.optional)))
        }
    };
    called(&head, &each(expr.children()))
}

pub(super) fn selected(object: &str, name: &str) -> String {
    format!("{object}.{name:?}")
}

pub(super) fn called(function: &str, arguments: &[String]) -> String {
    format!("{function}({})", arguments.join(", "))
}

/// Its variables go by how many others are bound around them.
fn comprehension(function: &str, range: String, args: &[Expr], names: &[(&str, &str)]) -> String {
    let count = if args.len() > 2 && function != "map" { 2 } else { 1 };
    let depth = names.iter().filter(|(_, text)| text.starts_with('#')).count();
    let texts = [depth, depth + 1].map(|number| format!("#{number}"));
    let mut inner = names.to_vec();
    for (variable, text) in args.iter().take(count).zip(&texts) {
        if let ExprKind::Ident(name) = &variable.kind {
            inner.push((name, text));
        }
    }
    let parts = [range].into_iter().chain(args.iter().map(|arg| spelt(arg, &inner)));
    called(function, &Vec::from_iter(parts))
}
