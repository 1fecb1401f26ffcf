//! Standard JSON Schema (draft 7), for tools that do not speak the dialect of CRDs.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

mod declared;
mod formats;
mod helm;
mod limits;
mod narrowing;
#[cfg(feature = "tools")]
mod resource;

use std::collections::BTreeMap;

pub use helm::{HelmSchema, helm_schema_for};

use crate::model::{Document, Json};

/// The newest draft that editors, kubeconform and every Helm 3 all know without a download.
const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

/// A JSON Schema object under construction.
#[derive(Default)]
struct Object(BTreeMap<String, Json>);

impl Object {
    #[inline]
    fn of(keyword: &str, value: impl Into<Json>) -> Self {
        Self::default().with(keyword, value)
    }

    #[inline]
    fn with(mut self, keyword: &str, value: impl Into<Json>) -> Self {
        self.set(keyword, value);
        self
    }

    #[inline]
    fn set(&mut self, keyword: &str, value: impl Into<Json>) {
        self.0.insert(keyword.to_owned(), value.into());
    }

    #[inline]
    fn set_some(&mut self, keyword: &str, value: Option<Json>) {
        self.0.extend(value.map(|value| (keyword.to_owned(), value)));
    }

    /// Adds to a keyword that holds a list, unless there is nothing to add.
    #[inline]
    fn append(&mut self, keyword: &str, mut values: Vec<Json>) {
        match self.0.get_mut(keyword) {
            Some(Json::Array(known)) => known.append(&mut values),
            _ if values.is_empty() => {}
            _ => self.set(keyword, Json::Array(values)),
        }
    }

    /// Makes `other` hold as well: beside these keywords, or in `allOf` if the two share one.
    #[inline]
    fn and(&mut self, other: Self) {
        if other.0.keys().any(|keyword| self.0.contains_key(keyword)) {
            self.append("allOf", vec![other.into()]);
        } else {
            self.0.extend(other.0);
        }
    }

    #[inline]
    fn into_file(self) -> String {
        Document::from(&Json::from(self.with("$schema", DRAFT))).to_json()
    }
}

impl From<Object> for Json {
    #[inline]
    fn from(keywords: Object) -> Self {
        Self::Object(keywords.0)
    }
}
