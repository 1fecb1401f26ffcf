//! How long Go writes a JSON document.

use crate::model::{Document, Json};

/// The length of the document as compact JSON from Go, which is what the size limits count.
pub(crate) fn go_json_size(document: &Document<'_>) -> usize {
    match document {
        Document::Null | Document::Bool(true) => 4,
        Document::Bool(false) => 5,
        Document::Integer(integer) => integer.to_string().len(),
        Document::Float(float) => super::float::json(*float).len(),
        Document::Text(text) => go_string_size(text),
        Document::List(items) => {
            brackets_and_commas(items.len()) + items.iter().map(go_json_size).sum::<usize>()
        }
        Document::Map(entries) => {
            let sizes =
                entries.iter().map(|(key, value)| go_string_size(key) + 1 + go_json_size(value));
            brackets_and_commas(entries.len()) + sizes.sum::<usize>()
        }
    }
}

/// The same for a value.
pub(crate) fn go_value_size(value: &Json) -> usize {
    match value {
        Json::Null => go_json_size(&Document::Null),
        Json::Bool(flag) => go_json_size(&Document::Bool(*flag)),
        Json::Integer(integer) => go_json_size(&Document::Integer(*integer)),
        Json::Float(float) => go_json_size(&Document::Float(*float)),
        Json::String(text) => go_string_size(text),
        Json::Array(items) => {
            brackets_and_commas(items.len()) + items.iter().map(go_value_size).sum::<usize>()
        }
        Json::Object(fields) => {
            let sizes =
                fields.iter().map(|(key, value)| go_string_size(key) + 1 + go_value_size(value));
            brackets_and_commas(fields.len()) + sizes.sum::<usize>()
        }
    }
}

fn brackets_and_commas(count: usize) -> usize {
    2 + count.saturating_sub(1)
}

pub(crate) fn go_string_size(text: &str) -> usize {
    let sizes = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => 2,
        '\0'..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => r"\u0000".len(),
        _ => c.len_utf8(),
    });
    2 + sizes.sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_bytes_as_go_escapes_them() {
        let floats = [1e21, 1e-7, 0.5].map(Document::Float);
        let document = Document::Map(vec![
            ("a", Document::Text("<é\n")),
            ("b", Document::List(floats.into())),
        ]);
        assert_eq!(go_json_size(&document), r#"{"a":"\u003cé\n","b":[1e+21,1e-7,0.5]}"#.len());
    }
}
