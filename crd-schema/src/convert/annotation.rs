//! What one version cannot hold, as it is stored.
//! docs/contributing/conversion-annotation.md is its specification.

use std::collections::HashSet;

use super::places::{Owned, Place, is_within};
use super::section::{Fields, Part, Section};
use super::{canonical, not_converted};
use crate::model::{Code, Diagnostic, Json};

const FORMAT: i64 = 1;

/// The most characters before and after the slash of an annotation's key.
const MAX_KEY_PARTS: (usize, usize) = (253, 63);

pub(super) struct Entry {
    pub(super) at: Place,
    pub(super) change: Change,
}

pub(super) enum Change {
    /// Where plain conversion gives a value with the hash `found`, there `was` another.
    /// `None` is no value.
    Value { found: Option<String>, was: Option<Json> },
    /// Where it gives the items in the order `from`, they had another.
    Order { from: Vec<String>, order: Vec<String> },
}

#[derive(Default)]
pub(super) struct Kept {
    pub(super) spec: Vec<Entry>,
    pub(super) status: Vec<Entry>,
    /// `None` if it was written without markers.
    pub(super) markers: Option<HashSet<String>>,
    /// The entries had no room.
    pub(super) is_too_large: bool,
}

pub(super) fn key(group: &str, version: &str) -> String {
    format!("conversion.{group}/{version}")
}

pub(super) fn check_key(group: &str, version: &str) -> Result<(), Diagnostic> {
    let longest = format!("{}.{}", key(group, version), canonical::hash(&Json::Null));
    let (prefix, name) = longest.split_once('/').unwrap_or_default();
    if prefix.len() <= MAX_KEY_PARTS.0 && name.len() <= MAX_KEY_PARTS.1 {
        return Ok(());
    }
    let what = format!("`{longest}` is too long for the key of an annotation");
    Err(Diagnostic::error(Code::BadConversion, what).with_help("shorten the version or the group"))
}

/// The optional parts of `value` that the entries stand for, each with the name of its marker.
pub(super) fn markers(value: &Json, section: &Section, entries: &[&Entry]) -> Vec<(Place, String)> {
    let gives = |entry: &&&Entry| matches!(entry.change, Change::Value { was: Some(_), .. });
    let kept = HashSet::from_iter(entries.iter().filter(gives).map(|entry| &entry.at[..]));
    let (mut found, name) = (vec![], if section.part == Part::Status { "status" } else { "spec" });
    if !kept.is_empty() {
        Owned::whole(value, &section.stored).walk(&mut vec![], &mut |place, part| {
            if part.is_optional && is_within(place, &kept) {
                let whole = strings([name].into_iter().chain(place.iter().map(String::as_str)));
                found.push((place.clone(), canonical::hash(&whole)));
            }
        });
    }
    found
}

impl Kept {
    /// Takes the annotation and its markers out. Anyone can write them, so one that cannot be read
    /// counts as none.
    pub(super) fn take(annotations: &mut Fields, key: &str) -> Result<Self, Diagnostic> {
        let mut markers = HashSet::new();
        annotations.retain(|other, _| {
            let marker = other.strip_prefix(key).and_then(|rest| rest.strip_prefix('.'));
            markers.extend(marker.map(str::to_owned));
            marker.is_none()
        });
        let text = annotations.remove(key);
        let whole = text.as_ref().and_then(|text| Json::parse(text.as_str()?.as_bytes()).ok());
        let Some(Json::Object(mut fields)) = whole else { return Ok(Self::default()) };
        let format = match fields.get("format") {
            Some(Json::Integer(format)) => *format as f64,
            Some(Json::Float(format)) => *format,
            _ => 0.0,
        };
        if format > FORMAT as f64 {
            let what = format!(
                "its annotation `{key}` has format {format}, and this webhook knows only {FORMAT}"
            );
            return Err(not_converted(what, "run the newer webhook that wrote it"));
        }
        let [is_marked, is_too_large] =
            ["marked", "tooLarge"].map(|flag| fields.get(flag) == Some(&Json::Bool(true)));
        let mut entries = |name| match fields.remove(name) {
            Some(Json::Array(entries)) => entries.into_iter().filter_map(Entry::read).collect(),
            _ => vec![],
        };
        let (spec, status) = (entries("spec"), entries("status"));
        let kept = Self { spec, status, markers: is_marked.then_some(markers), is_too_large };
        Ok(if format == FORMAT as f64 { kept } else { Self::default() })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.spec.is_empty() && self.status.is_empty() && !self.is_too_large
    }

    /// The annotation and its markers.
    pub(super) fn written(&self, key: &str) -> Vec<(String, Json)> {
        let mut fields = Fields::from([("format".to_owned(), Json::Integer(FORMAT))]);
        for (name, entries) in [("spec", &self.spec), ("status", &self.status)] {
            let entries = Vec::from_iter(entries.iter().map(Entry::written));
            fields.extend((!entries.is_empty()).then(|| (name.to_owned(), Json::Array(entries))));
        }
        for (name, is_on) in [("marked", self.markers.is_some()), ("tooLarge", self.is_too_large)] {
            fields.extend(is_on.then(|| (name.to_owned(), Json::Bool(true))));
        }
        let markers =
            self.markers.iter().flatten().map(|name| (format!("{key}.{name}"), "".into()));
        markers
            .chain([(key.to_owned(), Json::String(canonical::text(&Json::Object(fields))))])
            .collect()
    }
}

impl Entry {
    fn read(entry: Json) -> Option<Self> {
        let Json::Object(mut fields) = entry else { return None };
        let text = |value| if let Json::String(text) = value { Some(text) } else { None };
        let mut texts = |key| match fields.remove(key)? {
            Json::Array(items) => items.into_iter().map(text).collect::<Option<Vec<_>>>(),
            _ => None,
        };
        let at = texts("at")?;
        let change = match texts("from").zip(texts("order")) {
            Some((from, order)) => Change::Order { from, order },
            None => {
                let found = fields.remove("if").map_or(Some(None), |hash| text(hash).map(Some))?;
                Change::Value { found, was: fields.remove("was") }
            }
        };
        Some(Self { at, change })
    }

    fn written(&self) -> Json {
        let texts = |texts: &[String]| Some(strings(texts.iter().map(String::as_str)));
        let rest = match &self.change {
            Change::Value { found, was } => {
                [("if", found.as_deref().map(Json::from)), ("was", was.clone())]
            }
            Change::Order { from, order } => [("from", texts(from)), ("order", texts(order))],
        };
        let fields = rest.into_iter().chain([("at", texts(&self.at))]);
        Json::Object(fields.filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
    }
}

fn strings<'a>(texts: impl Iterator<Item = &'a str>) -> Json {
    Json::Array(texts.map(Json::from).collect())
}
