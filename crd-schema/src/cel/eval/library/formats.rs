//! The `format` library: the syntax of names and of some string formats.

use super::{Function, overloads};
use crate::cel::eval::meter::regex_cost;
use crate::cel::eval::value::Value;
use crate::cel::eval::value::Value::String as Str;
use crate::go::formats::Format;
use crate::model::Release;
use crate::model::names::{
    is_dns1035_label, is_dns1123_label, is_label_value, is_qualified_name, is_subdomain,
    prefix_as_name,
};

pub(in crate::cel) struct NamedFormat {
    name: &'static str,
    /// The server prices a check as a match against a regex of this length.
    regex_size: usize,
    accepts: fn(&str, Release) -> bool,
}

/// Declares the formats, each with the function that gives it.
macro_rules! formats {
    ($($name:literal, $size:literal, $accepts:expr;)+) => {
        static FORMATS: &[NamedFormat] =
            &[$(NamedFormat { name: $name, regex_size: $size, accepts: $accepts }),+];

        fn constructor(name: &str) -> Option<Function> {
            Some(match name {
                $($name => overloads!([] => find($name).unwrap_or(Value::Null)),)+
                _ => return None,
            })
        }
    };
}

formats! {
    "dns1123Label", 30, |text, _| is_dns1123_label(text);
    "dns1123Subdomain", 60, |text, _| is_subdomain(text);
    "dns1035Label", 30, |text, _| is_dns1035_label(text);
    "dns1123LabelPrefix", 30, |text, _| is_dns1123_label(&prefix_as_name(text));
    "dns1123SubdomainPrefix", 60, |text, _| is_subdomain(&prefix_as_name(text));
    "dns1035LabelPrefix", 30, |text, _| is_dns1035_label(&prefix_as_name(text));
    "qualifiedName", 60, |text, _| is_qualified_name(text);
    "labelValue", 40, |text, _| is_label_value(text);
    "uri", 1103, |text, target| has_format(text, target, "uri");
    "uuid", 70, |text, target| has_format(text, target, "uuid");
    "byte", 84, |text, target| has_format(text, target, "byte");
    "date", 71, |text, target| has_format(text, target, "date");
    "datetime", 71, |text, target| has_format(text, target, "datetime");
}

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "format.named" => overloads!([Str(name)] => Value::optional(find(name))),
        "validate" => overloads!(in call; [Value::Format(format), value @ Str(text)] => {
            call.pay(regex_cost(value.size(), format.regex_size))?;
            let complaint = || Value::list(vec![Value::text(format!("must be a valid {}", format.name))]);
            Value::optional((!(format.accepts)(text, call.target)).then(complaint))
        }),
        _ => constructor(name.strip_prefix("format.")?)?,
    })
}

fn find<'a>(name: &str) -> Option<Value<'a>> {
    FORMATS.iter().find(|format| format.name == name).map(Value::Format)
}

fn has_format(text: &str, target: Release, name: &str) -> bool {
    Format::named(name, target).is_some_and(|format| (format.accepts)(text))
}
