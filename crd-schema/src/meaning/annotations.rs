//! What a set carries that has no bearing on which values are in it.

use crate::model::{ExternalDocs, Json, Origin, PrintColumnArgs};

/// What is there for people to read.
#[derive(Clone, Default)]
pub(crate) struct Docs {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// The variants that this string names, each with its description.
    pub(crate) variants: Vec<(String, Option<String>)>,
    /// Sentences on what `kubectl explain` does not show by itself, to follow the description. A
    /// recovered description ends with them already.
    pub(crate) notes: Vec<String>,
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
    /// A list in which neither the order nor repeats mean anything.
    pub(crate) is_set: bool,
    pub(crate) respelling: Option<Respelling>,
    /// One of Kubernetes' own types, which merges as it does in Kubernetes.
    pub(crate) is_kubernetes: bool,
    /// It takes null only as kube-derive's CRD did. serde leaves `None` out.
    pub(crate) never_writes_null: bool,
    /// A scale path leads through it, so an autoscaler writes into it too.
    pub(crate) is_scaled: bool,
    /// A list whose order differs between runs.
    pub(crate) is_unordered: bool,
    /// The member on which a list of these is keyed.
    pub(crate) list_key: Option<&'static str>,
    /// The keys of a map, which the schema can limit only by a rule.
    pub(crate) keys: Option<Box<super::ValueSet>>,
    /// A map whose keys serde parses from their text.
    pub(crate) has_parsed_keys: bool,
    /// When flattened, it is offered every key that is left, and not just its own.
    pub(crate) reads_every_key: bool,
    /// The name of the float type, until `allow_dangerous_types` covers it.
    pub(crate) unconsented_float: Option<&'static str>,
}

/// How a type writes a value back that it has read in another spelling.
#[derive(Clone, Copy, PartialEq)]
pub enum Respelling {
    /// `2` as `"2"`.
    NumberAsText,
    /// `1h30m` as `5400s`.
    GoDuration,
    /// `1h 30m` as `PT1H30M`.
    IsoDuration,
    /// A time without the fraction of its second.
    WholeSeconds,
    /// `09:30:00.50` as `09:30:00.5`.
    TimeOfDay,
    /// The same after a date.
    LocalTime,
    LowerCase,
    /// `0:0::A` as `::a`.
    Address,
    /// Any name that is no variant's as this one, which has `#[serde(other)]`.
    Fallback(&'static str),
    /// In one way for one of the variants that share the value, and in another for the next.
    ByVariant,
    /// In a way that no rule can follow.
    Other,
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
        if self.notes.is_empty() {
            self.notes = other.notes;
        }
        if self.variants.is_empty() {
            self.variants = other.variants;
        }
    }
}
