//! What the type checker says.

use cel::IdedExpr;
use cel::common::ast::{Expr, operators as op};

use super::library;
use super::library::Overload;
use super::ty::{Head, Library, Ty};
use super::typed::Typed;
use crate::cel::names::escape;
use crate::cel::node::Node;
use crate::cel::parse::macros::{ACCUMULATOR, MAP_INSERT, SORT_BY_KEYS};
use crate::cel::show::{show, symbol};
use crate::model::text::{listed, nearest};
use crate::model::{Code, Diagnostic, Release};

/// Each macro, with a way to call it.
const MACROS: [(&str, &str); 13] = [
    ("has", "has(self.field)"),
    ("all", "list.all(x, condition)"),
    ("exists", "list.exists(x, condition)"),
    ("exists_one", "list.exists_one(x, condition)"),
    ("existsOne", "list.existsOne(index, x, condition)"),
    ("filter", "list.filter(x, condition)"),
    ("map", "list.map(x, result)"),
    ("optMap", "optional.optMap(x, result)"),
    ("optFlatMap", "optional.optFlatMap(x, optional)"),
    ("sortBy", "list.sortBy(x, key)"),
    ("transformList", "list.transformList(index, x, result)"),
    ("transformMap", "map.transformMap(key, value, result)"),
    ("transformMapEntry", "map.transformMapEntry(key, value, {key: result})"),
];

/// What Rust and other languages call a function, and what to write in CEL.
const FOREIGN: [(&[&str], &str); 6] = [
    (&["len", "length", "count"], "`size()`"),
    (&["is_empty", "isEmpty"], "`size() == 0`"),
    (&["is_some", "is_none"], "`has(self.field)`"),
    (&["any", "some"], "`exists(x, condition)`"),
    (&["to_lowercase", "toLowerCase", "lower"], "`lowerAscii()`"),
    (&["to_string", "toString"], "`string(value)`"),
];

pub(super) fn too_new(what: &str, since: Release, target: Release) -> Diagnostic {
    let message = format!("{what} needs Kubernetes {since}, and the target is {target}");
    Diagnostic::error(Code::RuleNeedsNewerRelease, message)
        .with_help(format!("do without it, or raise the target release: {}", since.how_to_target()))
}

pub(super) fn object_literal() -> Diagnostic {
    Diagnostic::error(Code::RuleType, "a rule cannot build an object")
        .with_help("compare its fields one by one")
}

pub(super) fn reserved_variable() -> Diagnostic {
    Diagnostic::error(Code::RuleUnknownName, "`__result__` is reserved")
        .with_help("rename the loop variable")
}

pub(super) fn unknown_name(name: &str, variables: &[(&str, Ty<'_>)]) -> Diagnostic {
    let names =
        variables.iter().map(|(name, _)| *name).filter(|name| !name.starts_with(['@', '#']));
    let own_fields = match variables.first().map(|(_, ty)| ty.head) {
        Some(Head::Object(node)) => node.fields(),
        _ => Vec::new(),
    };
    let help = if own_fields.iter().any(|field| field == name) {
        format!("did you mean `self.{name}`?")
    } else if let Some(near) = nearest(name, names.clone()) {
        format!("did you mean `{near}`?")
    } else if let Some(near) = nearest(name, own_fields.iter().map(String::as_str)) {
        format!("did you mean `self.{near}`?")
    } else {
        format!("the variables here are {}; text needs quotes: `'{name}'`", listed(names, "and"))
    };
    Diagnostic::error(Code::RuleUnknownName, format!("there is no variable `{name}`"))
        .with_help(help)
}

pub(super) fn unknown_field(operand: &Typed<'_>, node: Node<'_>, field: &str) -> Diagnostic {
    let (holder, fields) = (show(operand.source), node.fields());
    let names = || fields.iter().map(String::as_str);
    // `self.max-surge` is a subtraction, and `self.a.b` two selections.
    let continued = node.schema.properties.keys().filter(|name| {
        name.strip_prefix(field).is_some_and(|rest| rest.starts_with(['-', '.', '/']))
    });
    let properties = node.schema.properties.keys().map(String::as_str);
    let meant = nearest(field, properties).or(continued.map(String::as_str).next());
    let help = match meant.map(|name| (name, escape(name), node.property(name))) {
        Some((name, _, None)) => format!("rules cannot see `{name}`, because it has no type"),
        Some((name, None, _)) => format!("no rule can spell `{name}`: put the rule on that field"),
        Some((name, Some(spelt), _)) if spelt != name => {
            format!("a rule spells the property `{name}` as `{spelt}`")
        }
        Some((name, ..)) => format!("did you mean `{name}`?"),
        None => match nearest(field, names()) {
            Some(name) => format!("did you mean `{name}`?"),
            None if holder == "self" && matches!(field, "spec" | "status") => {
                format!(
                    "`self` is the value that carries the rule: leave out `.{field}`, or move the rule up to the resource"
                )
            }
            None if fields.is_empty() => "it declares no field that rules can see".to_owned(),
            None => format!("its fields are {}", listed(names(), "and")),
        },
    };
    Diagnostic::error(Code::RuleUnknownField, format!("`{holder}` has no field `{field}`"))
        .with_help(help)
}

pub(super) fn no_fields(operand: &Typed<'_>, ty: &Ty<'_>, field: &str) -> Diagnostic {
    let holder = show(operand.source);
    let help = match ty.head {
        _ if !library::overloads(field).is_empty() => format!("call it: `{holder}.{field}()`"),
        _ if matches!(field, "len" | "length") => format!("write `{holder}.size()`"),
        Head::List => format!("reach the items with `{holder}.all(item, item.{field} ...)`"),
        _ if holder == "self" => "`self` is the value that carries the rule: \
            to read other fields, move the rule to the object that holds them"
            .to_owned(),
        _ => "only objects and maps have fields".to_owned(),
    };
    let message = format!("`{holder}` has type {ty}, which has no field `{field}`");
    Diagnostic::error(Code::RuleUnknownField, message).with_help(help)
}

pub(super) fn not_optional(member: &Typed<'_>, ty: &Ty<'_>) -> Diagnostic {
    let message = format!("`{}` has type {ty}, and `?` takes an optional", show(member.source));
    Diagnostic::error(Code::RuleType, message).with_help("drop the `?`, or select with `.?field`")
}

pub(super) fn not_a_range(range: &Typed<'_>, ty: &Ty<'_>) -> Diagnostic {
    let range = show(range.source);
    let help = match ty.head {
        Head::Optional => format!("unwrap it first: `{range}.orValue([])`"),
        _ => "loop over a list or a map".to_owned(),
    };
    Diagnostic::error(Code::RuleType, format!("cannot loop over `{range}`, of type {ty}"))
        .with_help(help)
}

pub(super) fn no_overload(
    call: &IdedExpr,
    function: &str,
    is_method: bool,
    parts: &[Typed<'_>],
    types: &[Ty<'_>],
) -> Diagnostic {
    let wrong = |index: usize, wanted: &str, help: &str| {
        let (part, ty) = (show(parts[index].source), &types[index]);
        Diagnostic::error(
            Code::RuleType,
            format!("`{part}` has type {ty}, where {wanted} is needed"),
        )
        .with_help(help)
    };
    let is_condition = |ty: &Ty<'_>| matches!(ty.head, Head::Bool | Head::Dyn | Head::Error);
    let compare = "compare it with something, or test a field's presence with `has(...)`";
    match (function, types) {
        (op::LOGICAL_AND | op::LOGICAL_OR, [left, _]) => {
            return wrong(usize::from(is_condition(left)), "a bool", compare);
        }
        (op::LOGICAL_NOT | op::CONDITIONAL, [first, ..]) if !is_condition(first) => {
            return wrong(0, "a bool", compare);
        }
        (MAP_INSERT, [_, _]) => return wrong(1, "a map", "give the entry as `{key: value}`"),
        (SORT_BY_KEYS, _) => {
            return Diagnostic::error(
                Code::RuleType,
                "`sortBy` needs a list, and keys that have an order",
            )
            .with_help("sort by a number, a string or a time");
        }
        _ => {}
    }
    let overloads = library::overloads(function);
    let is_step =
        parts.iter().any(|it| matches!(&it.source.expr, Expr::Ident(it) if it == ACCUMULATOR));
    let place = if is_step { "a loop".to_owned() } else { format!("`{}`", show(call)) };
    let (message, operands) = match (symbol(function), types) {
        (_, [_, yes, no]) if function == op::CONDITIONAL => {
            (format!("the branches of {place} have the types {yes} and {no}"), &types[1..])
        }
        (Some(symbol), _) => {
            let names: Vec<_> = types.iter().map(Ty::to_string).collect();
            (format!("{place} applies `{symbol}` to {}", names.join(" and ")), types)
        }
        (None, _) => (format!("there is no `{}`", signature(function, is_method, types)), types),
    };
    let forms = || {
        let form = |it: &Overload| signature(function, it.is_method, &it.params);
        let forms: Vec<_> = overloads.iter().map(form).collect();
        format!("it can be called as {}", listed(forms.iter(), "or"))
    };
    let help = match (hint(function, operands), symbol(function)) {
        (Some(hint), _) => hint.to_owned(),
        (None, Some(_)) => {
            "convert one side, with `int(...)`, `string(...)` or the like".to_owned()
        }
        (None, None) => forms(),
    };
    Diagnostic::error(Code::RuleType, message).with_help(help)
}

/// The way out of the mistakes that people often make.
fn hint(function: &str, operands: &[Ty<'_>]) -> Option<&'static str> {
    let has = |wanted: fn(Head<'_>) -> bool| operands.iter().any(|ty| wanted(ty.head));
    let first = operands.first()?.head;
    let is_optional_method = matches!(function, "hasValue" | "value" | "or" | "orValue");
    Some(match function {
        _ if is_optional_method && first != Head::Optional => {
            "it needs an optional: select with `.?field`; \
            `oldSelf` is one only in a rule that asks for an optional old self"
        }
        _ if is_optional_method => return None,
        _ if has(|it| it == Head::Optional) => {
            "unwrap the optional, with `orValue(...)` or `value()`"
        }
        "contains" if matches!(first, Head::List | Head::Map) => "write `item in collection`",
        _ if symbol(function).is_none() => return None,
        op::INDEX | op::OPT_INDEX => "a list takes an int, a map its key, and an object `.field`",
        op::IN => "the right side must be a list or a map of the type on the left",
        _ if has(|it| it == Head::Null) => "a null field counts as absent: test it with `has(...)`",
        _ if operands.iter().all(|ty| matches!(ty.head, Head::Object(_))) => {
            "objects at different places have different types: compare their fields"
        }
        _ if has(|it| matches!(it, Head::Library(Library::Quantity | Library::Semver))) => {
            "use its methods, such as `isLessThan` and `compareTo`"
        }
        _ if has(|it| it == Head::Double) && has(|it| it == Head::Int) => {
            "write the integer as a double: `1.0`, or `double(...)`"
        }
        _ if has(|it| it == Head::Duration) && has(|it| it == Head::String) => {
            "write the text as `duration('1h')`"
        }
        _ if has(|it| it == Head::Timestamp) && has(|it| it == Head::String) => {
            "write the text as `timestamp('2030-01-31T09:30:00Z')`"
        }
        // The server knows no size for `string(...)`, so a conversion would break the budget.
        op::ADD if has(|it| it == Head::String) && !has(|it| it == Head::List) => {
            "build the text with `'...%s'.format([value])`"
        }
        _ => return None,
    })
}

pub(super) fn unknown_function(function: &str) -> Diagnostic {
    if let Some((_, usage)) = MACROS.iter().find(|(name, _)| *name == function) {
        return Diagnostic::error(
            Code::RuleType,
            format!("`{function}` cannot be called this way"),
        )
        .with_help(format!("write it like `{usage}`"));
    }
    let known = library::names().into_iter().chain(MACROS.map(|(name, _)| name));
    let foreign = FOREIGN.iter().find(|(names, _)| names.contains(&function));
    let help = match (foreign, nearest(function, known)) {
        (Some((_, spelling)), _) => format!("CEL writes this as {spelling}"),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => "no release of Kubernetes gives rules this function".to_owned(),
    };
    Diagnostic::error(Code::RuleUnknownName, format!("there is no function `{function}`"))
        .with_help(help)
}

fn signature(function: &str, is_method: bool, types: &[Ty<'_>]) -> String {
    let mut names: Vec<_> = types.iter().map(Ty::to_string).collect();
    let receiver = if is_method { names.remove(0) + "." } else { String::new() };
    format!("{receiver}{function}({})", names.join(", "))
}
