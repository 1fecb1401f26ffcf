//! A JSON value as the API server holds it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{CollectVec, MAX_DEPTH, Number, tree_of};

/// The first number that `i64` cannot hold.
pub(crate) const I64_END: f64 = -(i64::MIN as f64);

/// Room for a manifest whose deepest schema holds the deepest value.
const MAX_TEXT_DEPTH: usize = 3 * MAX_DEPTH + 16;

/// A default, an enum value, or an object under validation.
///
/// Unlike `serde_json::Value`, it has the server's two kinds of number, and no Cargo feature
/// changes its key order or digits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Json {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    /// Also holds integers outside `i64`, as the server does.
    Float(f64),
    String(String),
    Array(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// The number as the server writes it back: a whole value has no fraction.
    pub(crate) fn number(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() < I64_END {
            Self::Integer(value as i64)
        } else {
            Self::Float(value)
        }
    }

    /// Takes more nesting than `serde_json` would, since a level of schema is two of JSON.
    pub(crate) fn parse(text: &[u8]) -> serde_json::Result<Self> {
        if nests_too_deep(text) {
            let message = format!("it nests more than {MAX_TEXT_DEPTH} levels deep");
            return Err(serde::de::Error::custom(message));
        }
        let mut reader = serde_json::Deserializer::from_slice(text);
        reader.disable_recursion_limit();
        let value = serde_json::Value::deserialize(&mut reader)?;
        reader.end().map(|()| value.into())
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Object(entries) => entries.get(key),
            _ => None,
        }
    }

    /// The string under `key`, or an empty one.
    pub(crate) fn text_at(&self, key: &str) -> &str {
        self.get(key).and_then(Self::as_str).unwrap_or_default()
    }

    /// The list under `key`, or an empty one.
    pub(crate) fn items_at(&self, key: &str) -> &[Self] {
        match self.get(key) {
            Some(Self::Array(items)) => items,
            _ => &[],
        }
    }

    /// The object under `key`, or an empty one.
    pub(crate) fn entries_at(&self, key: &str) -> &BTreeMap<String, Self> {
        match self.get(key) {
            Some(Self::Object(entries)) => entries,
            _ => const { &BTreeMap::new() },
        }
    }

    pub(crate) fn as_number(&self) -> Option<Number> {
        match *self {
            Self::Integer(integer) => Some(Number::Integer(integer.into())),
            Self::Float(float) => Some(Number::F64(float)),
            _ => None,
        }
    }

    /// How many levels of lists and objects it has.
    pub(crate) fn height(&self) -> usize {
        let mut below = 0;
        match self {
            Self::Array(items) => {
                for item in items {
                    below = below.max(item.height());
                }
            }
            Self::Object(entries) => {
                for entry in entries.values() {
                    below = below.max(entry.height());
                }
            }
            _ => return 0,
        }
        below + 1
    }
}

fn nests_too_deep(text: &[u8]) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.iter().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_TEXT_DEPTH
    })
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<serde_json::Value> for Json {
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value;
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(number) => match number.as_i64() {
                Some(integer) => Self::Integer(integer),
                None => number.as_f64().map_or(Self::Null, Self::Float),
            },
            Value::String(text) => Self::String(text),
            Value::Array(items) => Self::Array(items.into_iter().map(Self::from).collect_vec()),
            Value::Object(entries) => {
                Self::Object(tree_of(entries.into_iter().map(|(key, value)| (key, value.into()))))
            }
        }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Integer(integer) => serializer.serialize_i64(*integer),
            Self::Float(float) => serializer.serialize_f64(*float),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(entries) => serializer.collect_map(entries),
        }
    }
}

/// Compact JSON, for messages.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
