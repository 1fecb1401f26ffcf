//! The changes to an existing schema that cannot hurt a stored object which its type can read.

use std::mem::take;

use crate::generate::lower::limits_of_format;
use crate::meaning::limits::{Bound, Limits, Width};
use crate::meaning::{Options, let_null_past_enum};
use crate::model::text::shortened_at_sentence;
use crate::model::{Code, Diagnostic, Json, Schema, Since, Type};
use crate::shape::compile_errors::FLOAT_RISK;

/// Fixes the schema, and gives a warning for each float.
pub(super) fn mend(schema: &mut Schema, options: Options) -> Vec<Diagnostic> {
    schema.walk_mut(false, &mut |node, in_junctor| {
        if let Some(limit) = options.max_desc_len {
            node.description =
                node.description.take().and_then(|text| shortened_at_sentence(text, limit));
        }
        number_format(node, in_junctor, options);
        if !in_junctor {
            optional_enum(node);
        }
    });
    let mut found = vec![];
    schema.walk(&mut |visit| {
        if visit.node.ty == Some(Type::Number) && !visit.in_junctor {
            found.push(float().at(visit.path()));
        }
    });
    found
}

fn number_format(node: &mut Schema, in_junctor: bool, options: Options) {
    let Some(limits) = node.format.as_deref().and_then(limits_of_format) else { return };
    let Limits { width: Some(width), minimum, maximum, .. } = limits else { return };
    if in_junctor && node.ty.is_none() {
        // The server ignores it here. A bound in its place could change which arm is taken.
        node.format = None;
    } else if node.ty == Some(Type::Integer) && width <= Width::Int64 {
        let was_int32 = node.format.as_deref() == Some(Width::Int32.as_str());
        let is_known = was_int32 || node.format.as_deref() == Some(Width::Int64.as_str());
        node.format = Some(width.as_str().to_owned());
        if in_junctor || was_int32 && Since::NumberFormats.holds_on(options.target) {
            return;
        }
        // Every integer that the server stores fits in 64 bits.
        let end = |bound: Option<Bound>| {
            Some(bound?.value.approximate()).filter(|end| end.abs() <= u32::MAX.into())
        };
        let (least, most) = (end(minimum), end(maximum));
        // A bound beyond `int32` shows that the type is a wider one.
        let takes = |own: Option<f64>, is_looser: &dyn Fn(f64) -> bool| {
            own.is_none_or(|own| !is_known && is_looser(own))
        };
        if let Some(least) = least.filter(|least| takes(node.minimum, &|own| own < *least)) {
            (node.minimum, node.exclusive_minimum) = (Some(least), false);
        }
        if let Some(most) = most.filter(|most| takes(node.maximum, &|own| own > *most)) {
            (node.maximum, node.exclusive_maximum) = (Some(most), false);
        }
    }
}

fn optional_enum(node: &mut Schema) {
    // kube 2 writes an `Option` of most enums as "the enum, or null", which the server refuses.
    if let [_, null] = &node.any_of[..]
        && null.nullable
        && null.enum_values == [Json::Null]
    {
        node.any_of.pop();
        if let ([values], None) = (&mut node.any_of[..], node.ty) {
            (node.ty, node.enum_values) = (values.ty.take(), take(&mut values.enum_values));
            node.description = node.description.take().or(values.description.take());
            node.title = node.title.take().or(values.title.take());
            node.rules.append(&mut values.rules);
            node.any_of.retain(|rest| !rest.keywords().is_empty());
        }
        node.nullable = true;
    }
    if node.nullable && node.enum_values.iter().any(|value| *value != Json::Null) {
        node.enum_values.retain(|value| *value != Json::Null);
        let_null_past_enum(node);
        node.keep_type_for_explain();
    }
}

fn float() -> Diagnostic {
    let what = format!("this is a float, and {FLOAT_RISK}");
    let help = "use an integer in a smaller unit, a quantity or a string";
    Diagnostic::warning(Code::FloatWithoutConsent, what).with_help(help)
}
