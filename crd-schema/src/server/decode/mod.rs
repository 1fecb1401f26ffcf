//! Decodes a manifest as the server does with strict field validation.
//!
//! Only what the typed model cannot hold is reported here; the rest is for `check` to judge.

mod decoder;
mod empties;
#[cfg(feature = "k8s-openapi")]
mod k8s_openapi;
mod resource;
mod schema;
#[cfg(test)]
mod tests;
mod unsupported;

use decoder::Decoder;

use crate::model::{Code, Crd, Diagnostic, Error, Json, Rule, Schema};

/// The CRD, with a stand-in wherever it could not be read, and all that is wrong with its form.
///
/// There is no CRD only if the document is none, or nests too deep.
pub(crate) fn decode_crd(document: &Json) -> (Option<Crd>, Vec<Diagnostic>) {
    decode_crd_as(document, Reading::Strict)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reading {
    #[default]
    Strict,
    /// For a CRD that will be written again, and then has no empty list for the server to refuse.
    DroppingEmpties,
    /// Each version gets an empty schema, whatever it has.
    WithoutSchemas,
}

pub(crate) fn decode_crd_as(document: &Json, reading: Reading) -> (Option<Crd>, Vec<Diagnostic>) {
    let mut decoder = Decoder { reading, ..Decoder::default() };
    let crd = decoder.crd(document).filter(|_| !decoder.too_deep);
    let name = document.get("metadata").and_then(|metadata| metadata.get("name")?.as_str());
    let mut found = Vec::new();
    for finding in decoder.found {
        found.push(match name {
            Some(name) => finding.about(name),
            None => finding,
        });
    }
    (crd, found)
}

/// A schema by itself, or the first thing that is wrong with its form.
pub(crate) fn decode_schema(value: &Json) -> Result<Schema, Diagnostic> {
    let (mut decoder, mut schema) = (Decoder::default(), Schema::default());
    decoder.schema(value, &mut schema);
    decoder.found.into_iter().find(Diagnostic::is_error).map_or(Ok(schema), Err)
}

/// An entry of `x-kubernetes-validations`, if nothing is wrong with its form.
pub(crate) fn decode_rule(value: &Json) -> Option<Rule> {
    let mut decoder = Decoder::default();
    decoder.rule(value).filter(|_| decoder.found.is_empty())
}

impl Crd {
    /// Reads one manifest, such as `kubectl get crd NAME -o json` prints.
    ///
    /// This fails on what a CRD cannot hold, such as an unknown key or `$ref`.
    /// [`Crd::check`] gives the rest of the server's verdict.
    ///
    /// ```
    /// let error = crd_schema::Crd::from_json(r#"{"apiVersion": "v1", "kind": "Pod"}"#).unwrap_err();
    /// assert_eq!(error.diagnostics()[0].code(), "not-a-crd");
    /// ```
    #[inline]
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let document = Json::parse(text.as_bytes()).map_err(|error| {
            Diagnostic::error(Code::InvalidJson, format!("cannot read the JSON: {error}"))
        })?;
        let document = match document.get("items") {
            Some(Json::Array(items)) if items.len() == 1 => &items[0],
            _ => &document,
        };
        let (crd, found) = decode_crd(document);
        let warnings = Error::unless_clean(found)?;
        Ok(Self { warnings, ..crd.expect("a document without errors is a CRD") })
    }
}
