//! A tree with its keys in the order in which they are written.

use serde::{Serialize, Serializer};

use crate::model::{CollectVec, Json};

/// What every output format is written from, so that they cannot disagree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Document<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a str),
    List(Vec<Document<'a>>),
    Map(Vec<(&'a str, Document<'a>)>),
}

impl<'a> Document<'a> {
    /// A map of the entries that have a value.
    pub(crate) fn of<const N: usize>(mut entries: [(&'a str, Option<Self>); N]) -> Self {
        Self::taken_from(&mut entries)
    }

    // Not generic, so that it is compiled once.
    fn taken_from(entries: &mut [(&'a str, Option<Self>)]) -> Self {
        let mut present = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            if let Some(value) = value.take() {
                present.push((*key, value));
            }
        }
        Self::Map(present)
    }

    /// `None` for an empty list or map, which the server would drop and GitOps tools then miss.
    pub(crate) fn unless_empty(self) -> Option<Self> {
        match &self {
            Self::List(items) if items.is_empty() => None,
            Self::Map(entries) if entries.is_empty() => None,
            _ => Some(self),
        }
    }

    pub(crate) fn number(value: f64) -> Self {
        match Json::number(value) {
            Json::Integer(integer) => Self::Integer(integer),
            _ => Self::Float(value),
        }
    }
}

impl Document<'_> {
    #[inline]
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a document has only text keys") + "\n"
    }
}

impl<'a> From<&'a Json> for Document<'a> {
    fn from(value: &'a Json) -> Self {
        match value {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Integer(integer) => Self::Integer(*integer),
            Json::Float(float) => Self::number(*float),
            Json::String(text) => Self::Text(text),
            Json::Array(items) => Self::List(items.iter().map(Self::from).collect_vec()),
            Json::Object(entries) => {
                Self::Map(entries.iter().map(|(key, value)| (&**key, value.into())).collect_vec())
            }
        }
    }
}

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Integer(integer) => serializer.serialize_i64(*integer),
            Self::Float(float) => serializer.serialize_f64(*float),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
        }
    }
}
