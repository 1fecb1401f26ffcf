//! What the server demands of list and map literals, and of constant `format` templates.

use crate::cel::types::{Callee, Form, Head, Typed};
use crate::model::{Code, Diagnostic, Release, Since};

pub(super) fn check(root: &Typed<'_>, target: Release) -> Result<(), Diagnostic> {
    check_below(root, false, target)
}

fn check_below(expr: &Typed<'_>, may_mix: bool, target: Release) -> Result<(), Diagnostic> {
    let parts_may_mix = match &expr.form {
        Form::List(_) | Form::Map(_) if may_mix => true,
        Form::List(optional) => {
            same_type(&expr.parts, 1, optional)?;
            false
        }
        Form::Map(optional) => {
            same_type(&expr.parts, 2, &[])?;
            same_type(expr.parts.get(1..).unwrap_or_default(), 2, optional)?;
            false
        }
        Form::Call { callee: Callee::Function("format"), .. } => {
            if let [template, arguments] = expr.parts.as_slice()
                && Since::FormatCheck.holds_on(target)
            {
                match template.text_literal() {
                    Some(_) if !matches!(arguments.form, Form::List(_)) => {}
                    Some(template) => check_template(template, &arguments.parts)?,
                    None if Since::ComputedTemplates.holds_on(target) => {}
                    None => {
                        let message =
                            "the server fails on a `format` template that is not a constant";
                        return Err(Diagnostic::error(Code::RuleConstant, message).with_help(
                            "write the template out, or raise the target release to 1.32",
                        ));
                    }
                }
            }
            true
        }
        _ => may_mix && Since::MixingBelowFormat.holds_on(target),
    };
    expr.parts.iter().try_for_each(|part| check_below(part, parts_may_mix, target))
}

/// Compares every `stride`-th part. `optional` tells which of those are written with `?`.
fn same_type(parts: &[Typed<'_>], stride: usize, optional: &[bool]) -> Result<(), Diagnostic> {
    let mut first = None;
    for index in 0..parts.len().div_ceil(stride) {
        let member = &parts[index * stride];
        let ty = match member.ty.optional_value() {
            Some(value) if optional.get(index) == Some(&true) => value,
            _ => &member.ty,
        };
        let (model, wanted) = *first.get_or_insert((member, ty));
        if ty != wanted {
            let (model, member) = (model.source.excerpt(), member.source.excerpt());
            let message = format!("a literal mixes `{model}` ({wanted}) with `{member}` ({ty})");
            return Err(Diagnostic::error(Code::RuleType, message)
                .with_help("give all its members one type, or wrap each in `dyn(...)`"));
        }
    }
    Ok(())
}

fn check_template(template: &str, arguments: &[Typed<'_>]) -> Result<(), Diagnostic> {
    const VERBS: &str =
        "`%s` takes most values, `%d` integers and `%f` doubles; `%%` is a percent sign";
    let fault = |message: String| Diagnostic::error(Code::RuleConstant, message).with_help(VERBS);
    let mut arguments = arguments.iter();
    let mut rest = template;
    while let Some((_, clause)) = rest.split_once('%') {
        if let Some(after) = clause.strip_prefix('%') {
            rest = after;
            continue;
        }
        let mut after = match clause.strip_prefix('.') {
            Some(precision) => {
                let after = precision.trim_start_matches(|c: char| c.is_ascii_digit());
                let digits = &precision[..precision.len() - after.len()];
                digits.parse::<i64>().map_or("", |_| after).chars()
            }
            None => clause.chars(),
        };
        let Some(verb @ ('s' | 'd' | 'f' | 'e' | 'b' | 'x' | 'X' | 'o')) = after.next() else {
            return Err(fault(
                "a `%` in the template of `format` does not start a valid clause".to_owned(),
            ));
        };
        let argument = (arguments.next())
            .ok_or_else(|| fault("`format` has fewer arguments than clauses".to_owned()))?;
        if let Some(wrong) = unprintable(verb, argument) {
            let (text, ty) = (wrong.source.excerpt(), &wrong.ty);
            return Err(fault(format!("`%{verb}` cannot print `{text}`, of type {ty}")));
        }
        rest = after.as_str();
    }
    match arguments.next() {
        Some(extra) => {
            Err(fault(format!("`format` has no clause for `{}`", extra.source.excerpt())))
        }
        None => Ok(()),
    }
}

fn unprintable<'t, 'a>(verb: char, value: &'t Typed<'a>) -> Option<&'t Typed<'a>> {
    match (verb, value.ty.head) {
        ('s', Head::Optional | Head::Object(_) | Head::Library(_)) => Some(value),
        ('s', _) if matches!(value.form, Form::List(_) | Form::Map(_)) => {
            value.parts.iter().find_map(|part| unprintable(verb, part))
        }
        ('s', _)
        | (_, Head::Dyn)
        | ('d' | 'o' | 'b' | 'x' | 'X', Head::Int | Head::Uint)
        | ('f' | 'e', Head::Double | Head::String)
        | ('b', Head::Bool)
        | ('x' | 'X', Head::String | Head::Bytes) => None,
        _ => Some(value),
    }
}
