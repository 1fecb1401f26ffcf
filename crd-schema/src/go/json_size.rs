//! How long Go writes a JSON document.

use crate::model::Document;

/// The length of the document as compact JSON from Go, which is what the size limits count.
pub(crate) fn go_json_size(document: &Document<'_>) -> usize {
    let brackets_and_commas = |count: usize| 2 + count.saturating_sub(1);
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

fn go_string_size(text: &str) -> usize {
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
