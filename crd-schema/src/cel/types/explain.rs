//! What the type checker says.

use super::library::{self, Callee, Overload};
use super::schema::TypedSchema;
use super::ty::{Head, Library, Ty};
use super::typed::Typed;
use crate::cel::expand::{ACCUMULATOR, Operator, Term};
use crate::cel::names::escape;
use crate::cel::syntax::{BinaryOp, UnaryOp};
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

pub(super) fn removed(call: &Term<'_>, replacement: &str) -> Diagnostic {
    let message = format!(
        "`{}` no longer compiles; older releases take it, and then fail on every object",
        call.excerpt()
    );
    Diagnostic::error(Code::RuleType, message).with_help(replacement)
}

pub(super) fn too_new(what: &str, since: Release, target: Release) -> Diagnostic {
    let (obstacle, help) = match since > Release::NEWEST {
        true => (
            format!("the newest release that crd-schema knows is {}", Release::NEWEST),
            "do without it, or look for a newer crd-schema".to_owned(),
        ),
        false => (
            format!("the target is {target}"),
            format!("do without it, or raise the target release: {}", since.how_to_target()),
        ),
    };
    let message = format!("{what} needs Kubernetes {since}, and {obstacle}");
    Diagnostic::error(Code::RuleNeedsNewerRelease, message).with_help(help)
}

pub(super) fn object_literal() -> Diagnostic {
    Diagnostic::error(Code::RuleType, "a rule cannot build an object")
        .with_help("compare its fields one by one")
}

pub(super) fn reserved_variable() -> Diagnostic {
    Diagnostic::error(Code::RuleUnknownName, "`__result__` is reserved")
        .with_help("rename the loop variable")
}

pub(super) fn mixed_steps(range: &Typed<'_>) -> Diagnostic {
    let message = format!("the steps of `{}` differ in type", range.source.excerpt());
    Diagnostic::error(Code::RuleType, message).with_help("give each step's result the same type")
}

pub(super) fn unknown_name(name: &str, variables: &[(&str, Ty<'_>)]) -> Diagnostic {
    let mut names = Vec::new();
    for (name, _) in variables {
        // Macros have variables of their own, which no rule can spell.
        if !name.starts_with('@') {
            names.push(*name);
        }
    }
    let own_fields = match variables.first().map(|(_, ty)| ty.head) {
        Some(Head::Object(node)) => node.fields(),
        _ => Vec::new(),
    };
    let help = if own_fields.iter().any(|field| field == name) {
        format!("did you mean `self.{name}`?")
    } else if let Some(near) = nearest(name, names.iter().copied()) {
        format!("did you mean `{near}`?")
    } else if let Some(near) = nearest(name, own_fields.iter().map(String::as_str)) {
        format!("did you mean `self.{near}`?")
    } else {
        format!("the variables here are {}; text needs quotes: `'{name}'`", listed(&names, "and"))
    };
    Diagnostic::error(Code::RuleUnknownName, format!("there is no variable `{name}`"))
        .with_help(help)
}

pub(super) fn unknown_field(operand: &Typed<'_>, node: TypedSchema<'_>, field: &str) -> Diagnostic {
    let (holder, fields) = (operand.source.excerpt(), node.fields());
    let names = || fields.iter().map(String::as_str);
    // `self.max-surge` is a subtraction, and `self.a.b` two selections.
    let is_continued = |name: &&str| {
        matches!(name.strip_prefix(field).map(str::as_bytes), Some([b'-' | b'.' | b'/', ..]))
    };
    let properties = || node.schema.properties.keys().map(String::as_str);
    let meant = nearest(field, properties()).or(properties().find(is_continued));
    let help = match meant.map(|name| (name, escape(name), node.property(name))) {
        Some((name, _, None)) => format!("rules cannot see `{name}`, because it has no type"),
        Some((name, None, _)) => {
            format!("no rule can refer to `{name}`: put the rule on that field")
        }
        Some((name, Some(spelt), _)) if spelt != name => {
            format!("in a rule, the property `{name}` is written `{spelt}`")
        }
        Some((name, ..)) => format!("did you mean `{name}`?"),
        None => match nearest(field, names()) {
            Some(name) => format!("did you mean `{name}`?"),
            None if operand.source.is_ident("self") && matches!(field, "spec" | "status") => {
                format!(
                    "`self` is the value that carries the rule: leave out `.{field}`, or move the rule up to the resource"
                )
            }
            None if fields.is_empty() => "it declares no field that rules can see".to_owned(),
            None => format!("its fields are {}", listed(&fields, "and")),
        },
    };
    Diagnostic::error(Code::RuleUnknownField, format!("`{holder}` has no field `{field}`"))
        .with_help(help)
}

pub(super) fn no_fields(operand: &Typed<'_>, ty: &Ty<'_>, field: &str) -> Diagnostic {
    let holder = operand.source.excerpt();
    let help = match ty.head {
        _ if !library::overloads(Callee::Function(field)).is_empty() => {
            format!("call it: `{holder}.{field}()`")
        }
        _ if matches!(field, "len" | "length") => format!("write `{holder}.size()`"),
        Head::List => format!("reach the items with `{holder}.all(item, item.{field} ...)`"),
        _ if operand.source.is_ident("self") => "`self` is the value that carries the rule: \
            to read other fields, move the rule to the object that holds them"
            .to_owned(),
        _ => "only objects and maps have fields".to_owned(),
    };
    let message = format!("`{holder}` has type {ty}, which has no field `{field}`");
    Diagnostic::error(Code::RuleUnknownField, message).with_help(help)
}

pub(super) fn not_optional(member: &Typed<'_>, ty: &Ty<'_>) -> Diagnostic {
    let message = format!("`{}` has type {ty}, and `?` takes an optional", member.source.excerpt());
    Diagnostic::error(Code::RuleType, message).with_help("drop the `?`, or select with `.?field`")
}

pub(super) fn not_a_range(range: &Typed<'_>, ty: &Ty<'_>) -> Diagnostic {
    let range = range.source.excerpt();
    let help = match ty.head {
        Head::Optional => format!("unwrap it first: `{range}.orValue([])`"),
        _ => "loop over a list or a map".to_owned(),
    };
    Diagnostic::error(Code::RuleType, format!("cannot loop over `{range}`, of type {ty}"))
        .with_help(help)
}

/// `overloads` has at least one.
pub(super) fn no_overload(
    call: &Term<'_>,
    overloads: &[Overload],
    is_method: bool,
    types: &[Ty<'_>],
) -> Diagnostic {
    let wrong = |index: usize, wanted: &str, help: &str| {
        let (part, ty) = (call.parts[index].excerpt(), &types[index]);
        Diagnostic::error(
            Code::RuleType,
            format!("`{part}` has type {ty}, where {wanted} is needed"),
        )
        .with_help(help)
    };
    let is_condition = |ty: &Ty<'_>| matches!(ty.head, Head::Bool | Head::Dyn | Head::Error);
    let compare = "compare it with something, or test a field's presence with `has(...)`";
    let callee = overloads[0].callee;
    let op = match callee {
        Callee::Operator(op) => op,
        Callee::Function(function) => {
            return wrong_arguments(function, overloads, is_method, types);
        }
    };
    let is_step = call.parts.iter().any(|part| part.is_ident(ACCUMULATOR));
    let place = if is_step { "a loop".to_owned() } else { format!("`{}`", call.excerpt()) };
    let (message, operands) = match (op, types) {
        (Operator::Logical(_), [left, _]) => {
            return wrong(usize::from(is_condition(left)), "a bool", compare);
        }
        (Operator::Unary(UnaryOp::Not) | Operator::Conditional, [first, ..])
            if !is_condition(first) =>
        {
            return wrong(0, "a bool", compare);
        }
        (Operator::MapInsert, [_, _]) => {
            return wrong(1, "a map", "give the entry as `{key: value}`");
        }
        (Operator::SortByKeys, _) => {
            let message = "`sortBy` needs a list, and keys that have an order";
            return Diagnostic::error(Code::RuleType, message)
                .with_help("sort by a number, a string or a time");
        }
        (Operator::Conditional, [_, yes, no]) => {
            (format!("the branches of {place} have the types {yes} and {no}"), &types[1..])
        }
        _ => {
            let symbol = op.symbol().unwrap_or("its step");
            (format!("{place} applies `{symbol}` to {}", joined(types, " and ")), types)
        }
    };
    let convert = "convert one side, with `int(...)`, `string(...)` or the like";
    Diagnostic::error(Code::RuleType, message).with_help(hint(callee, operands).unwrap_or(convert))
}

fn wrong_arguments(
    function: &str,
    overloads: &[Overload],
    is_method: bool,
    types: &[Ty<'_>],
) -> Diagnostic {
    let message = format!("there is no `{}`", signature(function, is_method, types));
    let error = Diagnostic::error(Code::RuleType, message);
    if let Some(hint) = hint(Callee::Function(function), types) {
        return error.with_help(hint);
    }
    let mut forms = Vec::new();
    for overload in overloads {
        let mut params = Vec::new();
        for param in overload.signature.params {
            params.push(param.instantiate(0));
        }
        forms.push(signature(function, overload.signature.is_method, &params));
    }
    error.with_help(format!("it can be called as {}", listed(&forms, "or")))
}

/// The way out of the mistakes that people often make.
fn hint(callee: Callee<'_>, operands: &[Ty<'_>]) -> Option<&'static str> {
    let has = |wanted: Head<'_>| operands.iter().any(|ty| ty.head == wanted);
    let first = operands.first()?.head;
    let is_optional_method =
        matches!(callee, Callee::Function("hasValue" | "value" | "or" | "orValue"));
    Some(match callee {
        _ if is_optional_method && first != Head::Optional => {
            "it needs an optional: select with `.?field`; \
            `oldSelf` is one only in a rule that asks for an optional old self"
        }
        _ if is_optional_method => return None,
        _ if has(Head::Optional) => "unwrap the optional, with `orValue(...)` or `value()`",
        Callee::Function("contains") if matches!(first, Head::List | Head::Map) => {
            "write `item in collection`"
        }
        Callee::Function(_) => return None,
        Callee::Operator(Operator::Index | Operator::OptionalIndex) => {
            "a list takes an int, a map its key, and an object `.field`"
        }
        Callee::Operator(Operator::Binary(BinaryOp::In)) => {
            "the right side must be a list or a map of the type on the left"
        }
        _ if has(Head::Null) => "a null field counts as absent: test it with `has(...)`",
        _ if operands.iter().all(|ty| matches!(ty.head, Head::Object(_))) => {
            "objects at different places have different types: compare their fields"
        }
        _ if has(Head::Library(Library::Quantity)) || has(Head::Library(Library::Semver)) => {
            "use its methods, such as `isLessThan` and `compareTo`"
        }
        _ if has(Head::Double) && has(Head::Int) => {
            "write the integer as a double: `1.0`, or `double(...)`"
        }
        _ if has(Head::Duration) && has(Head::String) => "write the text as `duration('1h')`",
        _ if has(Head::Timestamp) && has(Head::String) => {
            "write the text as `timestamp('2030-01-31T09:30:00Z')`"
        }
        // The server knows no size for `string(...)`, so a conversion would break the budget.
        Callee::Operator(Operator::Binary(BinaryOp::Add))
            if has(Head::String) && !has(Head::List) =>
        {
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
    let mut known = library::names();
    for (name, _) in &MACROS {
        known.push(name);
    }
    let foreign = FOREIGN.iter().find(|(names, _)| names.contains(&function));
    let help = match (foreign, nearest(function, known.iter().copied())) {
        (Some((_, spelling)), _) => format!("CEL writes this as {spelling}"),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => "no release of Kubernetes gives rules this function".to_owned(),
    };
    Diagnostic::error(Code::RuleUnknownName, format!("there is no function `{function}`"))
        .with_help(help)
}

fn signature(function: &str, is_method: bool, types: &[Ty<'_>]) -> String {
    match types {
        [receiver, arguments @ ..] if is_method => {
            format!("{receiver}.{function}({})", joined(arguments, ", "))
        }
        _ => format!("{function}({})", joined(types, ", ")),
    }
}

fn joined(types: &[Ty<'_>], separator: &str) -> String {
    let mut names = Vec::new();
    for ty in types {
        names.push(ty.to_string());
    }
    names.join(separator)
}
