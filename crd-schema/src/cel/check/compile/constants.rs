//! The server works out conversions of constants, and compiles constant regexes, when it compiles
//! a rule. One that fails refuses the CRD.

use crate::cel::eval::{Value, convert, is_conversion};
use crate::cel::expand::Operator;
use crate::cel::types::{Callee, Form, Typed};
use crate::go::regex::Pattern;
use crate::model::text::excerpt;
use crate::model::{Code, Diagnostic, Release};

/// What the server knows of an expression when it compiles a rule.
enum Folded<'a> {
    Variable,
    Value(Value<'a>),
    /// A constant type, list or map, which nothing converts.
    Opaque,
}

pub(super) fn check(root: &Typed<'_>, target: Release) -> Result<(), Diagnostic> {
    fold(root, target).map(drop)
}

fn fold<'a>(expr: &Typed<'a>, target: Release) -> Result<Folded<'a>, Diagnostic> {
    let (mut parts, mut all_constant, mut has_bytes_key) = (Vec::new(), true, false);
    for part in &expr.parts {
        let folded = fold(part, target)?;
        all_constant &= !matches!(folded, Folded::Variable);
        has_bytes_key |= parts.len() % 2 == 0 && matches!(folded, Folded::Value(Value::Bytes(_)));
        parts.push(folded);
    }
    let fault = |problem: &str, help: &str| {
        let message = format!("`{}` {problem}", expr.source.excerpt());
        Diagnostic::error(Code::RuleConstant, message).with_help(help)
    };
    let (callee, is_method) = match expr.form {
        Form::Literal(literal) => return Ok(Folded::Value(Value::of_literal(literal))),
        Form::Map(_) if all_constant && has_bytes_key => {
            return Err(fault("has bytes for a key", "use strings as keys"));
        }
        Form::TypeName | Form::List(_) | Form::Map(_) if all_constant => return Ok(Folded::Opaque),
        Form::Call { callee, is_method, .. } => (callee, is_method),
        _ => return Ok(Folded::Variable),
    };
    // The server means to test the pattern here, and for the function takes the text.
    if let (Callee::Function("matches"), false) = (callee, is_method)
        && let Some(text) = expr.parts[0].text_literal()
    {
        compile_regex(text, target)?;
    }
    match (callee, parts.as_slice()) {
        (
            Callee::Function("matches" | "find" | "findAll"),
            [_, Folded::Value(Value::String(regex)), ..],
        ) => compile_regex(regex, target)?,
        (Callee::Operator(Operator::Index | Operator::OptionalIndex), [_, index])
            if !can_index(index) =>
        {
            return Err(fault("has an index of the wrong type", "index with a number or a string"));
        }
        (Callee::Function("dyn" | "type"), [Folded::Opaque]) => return Ok(Folded::Opaque),
        (Callee::Function(function), [operand]) if all_constant && is_conversion(function) => {
            if let Folded::Value(value) = operand
                && let Some(converted) = convert(function, value.clone(), target)
            {
                return Ok(Folded::Value(converted));
            }
            let help = match function {
                "duration" => "write it like `duration('1h30m')`: the longest unit is the hour",
                "timestamp" => "write it like `timestamp('2030-01-31T12:00:00Z')`",
                _ => "write a value that the type can hold",
            };
            return Err(fault(&format!("is not a valid {function}"), help));
        }
        _ => {}
    }
    Ok(Folded::Variable)
}

fn can_index(index: &Folded<'_>) -> bool {
    use Value::{Bool, Double, Int, String, Uint};
    matches!(
        index,
        Folded::Variable | Folded::Value(Bool(_) | Int(_) | Uint(_) | Double(_) | String(_))
    )
}

fn compile_regex(regex: &str, target: Release) -> Result<(), Diagnostic> {
    Pattern::compile_for(regex, target).map(drop).map_err(|error| {
        let message = format!("the regex `{}` is not valid: {}", excerpt(regex), error.problem());
        Diagnostic::error(Code::RuleConstant, message).with_help(error.fix())
    })
}
