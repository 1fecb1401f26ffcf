//! The one text of a value. Clusters store its hash, so no library may decide a byte of it.

use std::fmt::Write;

use crate::model::{Json, fingerprint};

pub(super) fn text(value: &Json) -> String {
    let mut text = String::with_capacity(128);
    write_value(value, &mut text);
    text
}

pub(super) fn hash(value: &Json) -> String {
    fingerprint(text(value).as_bytes())
}

pub(super) fn write_value(value: &Json, out: &mut String) {
    match value {
        Json::Null => out.push_str("null"),
        Json::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Json::Integer(integer) => drop(write!(out, "{integer}")),
        Json::Float(float) => drop(write!(out, "{float}")),
        Json::String(text) => write_string(text, out),
        Json::Array(items) => {
            out.push('[');
            for (position, item) in items.iter().enumerate() {
                out.extend((position > 0).then_some(','));
                write_value(item, out);
            }
            out.push(']');
        }
        Json::Object(fields) => write_object(&mut fields.iter(), out),
    }
}

/// The fields come in the order of their keys.
pub(super) fn write_object(fields: &mut dyn Iterator<Item = (&String, &Json)>, out: &mut String) {
    out.push('{');
    for (position, (key, value)) in fields.enumerate() {
        out.extend((position > 0).then_some(','));
        write_string(key, out);
        out.push(':');
        write_value(value, out);
    }
    out.push('}');
}

fn write_string(mut text: &str, out: &mut String) {
    out.push('"');
    while let Some(at) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        out.push_str(&text[..at]);
        match text.as_bytes()[at] {
            byte @ ..b' ' => drop(write!(out, "\\u{byte:04x}")),
            byte => out.extend(['\\', byte.into()]),
        }
        text = &text[at + 1..];
    }
    out.push_str(text);
    out.push('"');
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn the_text_is_as_the_format_says() {
        let value = json!({"é": [1e21, 1.5e-7, -3, null], "b": "\"\\\n/é", "A": {"x": true}});
        let expected = r#"{"A":{"x":true},"b":"\"\\\u000a/é","é":[1000000000000000000000,0.00000015,-3,null]}"#;
        assert_eq!(super::text(&value.into()), expected);
    }
}
