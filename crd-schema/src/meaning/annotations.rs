//! What a set carries that has no bearing on which values are in it.

use crate::model::{ExternalDocs, Json, Origin, PrintColumnArgs};

/// What is there for people to read.
#[derive(Clone, Default)]
pub(crate) struct Docs {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// The variants that this string names, each with its description.
    pub(crate) variants: Vec<(String, Option<String>)>,
    pub(crate) example: Option<Json>,
    pub(crate) external_docs: Option<ExternalDocs>,
    pub(crate) max_desc_len: Option<usize>,
    pub(crate) origin: Option<Origin>,
    pub(crate) type_name: Option<String>,
}

/// What is known of the Rust type behind a set, for the types that hold it.
#[derive(Clone, Default)]
pub(crate) struct RustFacts {
    pub(crate) columns: Vec<&'static PrintColumnArgs>,
    pub(crate) is_selectable: bool,
    /// A list whose order differs between runs.
    pub(crate) is_unordered: bool,
    /// The member on which a list of these is keyed.
    pub(crate) list_key: Option<&'static str>,
    /// A map whose keys serde parses from their text.
    pub(crate) has_parsed_keys: bool,
    /// When flattened, it is offered every key that is left, and not just its own.
    pub(crate) reads_every_key: bool,
    /// The name of the float type, until `allow_dangerous_types` covers it.
    pub(crate) unconsented_float: Option<&'static str>,
}

impl Docs {
    /// Takes from `other` what these lack.
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.title = self.title.take().or(other.title);
        self.description = self.description.take().or(other.description);
        self.example = self.example.take().or(other.example);
        self.external_docs = self.external_docs.take().or(other.external_docs);
        self.max_desc_len = self.max_desc_len.or(other.max_desc_len);
        self.origin = self.origin.or(other.origin);
        if self.variants.is_empty() {
            self.variants = other.variants;
        }
    }
}
