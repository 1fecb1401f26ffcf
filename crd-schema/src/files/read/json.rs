//! The tokens of a JSON document, whose syntax was checked when the file was split.
//!
//! The YAML parser would refuse some JSON, and serde_json gives no positions.

use serde_json::Value;

use super::RawDocument;
use super::scalar::Scalar;
use super::token::{Spanned, Token};
use crate::model::{Code, Diagnostic};

#[derive(Clone)]
pub(super) struct JsonTokens<'a> {
    /// The file up to the end of the document.
    text: &'a str,
    pub(super) offset: usize,
}

impl<'a> JsonTokens<'a> {
    pub(super) fn new(text: &'a str, document: &RawDocument) -> Self {
        Self { text: &text[..document.bytes.end], offset: document.bytes.start }
    }

    pub(super) fn next(&mut self) -> Result<Spanned<'a>, Diagnostic> {
        let rest = self.text[self.offset..].trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        let start = self.text.len() - rest.len();
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'{') => (Token::Map(None), 1),
            Some(b'[') => (Token::List(None), 1),
            Some(b'}' | b']') => (Token::End, 1),
            Some(_) => {
                let mut values = serde_json::Deserializer::from_str(rest).into_iter();
                let scalar =
                    values.next().and_then(Result::ok).and_then(scalar).ok_or_else(|| {
                        let (message, help) = match rest.starts_with('"') {
                            true => (
                                "this text has half a surrogate pair",
                                "write the character itself, or both halves",
                            ),
                            false => (
                                "this number does not fit in 64 bits",
                                "write a smaller one, or put it in quotes",
                            ),
                        };
                        Diagnostic::error(Code::YamlNotJson, message)
                            .at_bytes(start..start + 1)
                            .with_help(help)
                    })?;
                (Token::Scalar(scalar, None), values.byte_offset())
            }
        };
        self.offset = start + length;
        Ok((token, start..self.offset))
    }
}

fn scalar(value: Value) -> Option<Scalar> {
    Some(match value {
        Value::Null => Scalar::Null,
        Value::Bool(flag) => Scalar::Bool(flag),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => Scalar::Integer(integer.into()),
            None => Scalar::Float(number.as_f64()?),
        },
        Value::String(text) => Scalar::Text(text),
        Value::Array(_) | Value::Object(_) => return None,
    })
}
