//! One Kubernetes object of a file.

use super::skim::Skimmed;
use super::{Site, Text};
use crate::model::{Code, Crd, Diagnostic, Json, MAX_REQUEST_BYTES};
use crate::server::decode::decode_crd;
use crate::server::validate::too_large_to_send;

/// A document, or an item of a `List`.
pub(crate) struct Object<'a> {
    /// Of one that is too large, only what tells its type and name.
    value: Json,
    /// The least that it takes as JSON, if no request has room for that.
    oversize_bytes: Option<usize>,
    pub(crate) site: Site<'a>,
}

/// The type of a `List`'s items, which the server's own lists leave out of them.
pub(super) struct ItemType {
    api_version: Json,
    kind: Json,
}

impl ItemType {
    /// `None` if the kind is not that of a list.
    pub(super) fn of(list: &Json) -> Option<Self> {
        let kind = list.get("kind")?.as_str()?.strip_suffix("List")?.into();
        Some(Self { api_version: list.get("apiVersion").cloned().unwrap_or_default(), kind })
    }

    pub(super) fn give_to(&self, item: &mut Object<'_>) {
        if let Json::Object(fields) = &mut item.value
            && !fields.contains_key("kind")
            && !fields.contains_key("apiVersion")
        {
            fields.insert("kind".into(), self.kind.clone());
            fields.insert("apiVersion".into(), self.api_version.clone());
        }
    }
}

impl<'a> Object<'a> {
    pub(super) fn new(value: Json, site: Site<'a>) -> Self {
        Self { value, oversize_bytes: None, site }
    }

    pub(super) fn oversize(text: &'a Text, Skimmed { head, bytes, span, .. }: Skimmed) -> Self {
        Self { value: head, oversize_bytes: Some(bytes), site: Site::of_start(text, span) }
    }

    pub(super) fn take_items(&mut self) -> Option<Vec<Self>> {
        let item_type = ItemType::of(&self.value).filter(|_| self.oversize_bytes.is_none())?;
        let Json::Object(list) = &mut self.value else { return None };
        let items = match list.get_mut("items")? {
            Json::Array(items) => std::mem::take(items),
            Json::Null => Vec::new(),
            _ => return None,
        };
        let items = items.into_iter().enumerate().map(|(index, value)| {
            let mut item = Self::new(value, self.site.item(index));
            item_type.give_to(&mut item);
            item
        });
        Some(items.collect())
    }

    /// The whole of it, or the finding, with no location yet, that it is too large to send.
    pub(crate) fn into_parts(self) -> (Result<Json, Diagnostic>, Site<'a>) {
        let refusal = self.oversize_bytes.map(|bytes| match self.is_crd() {
            true => {
                let message = format!(
                    "the CRD has {bytes} bytes or more, and a request may have {MAX_REQUEST_BYTES}"
                );
                Diagnostic::error(Code::CrdTooLarge, message).with_help(
                    "shorten descriptions, or replace a large field's schema with \
                     `x-kubernetes-preserve-unknown-fields: true`",
                )
            }
            false => too_large_to_send(bytes),
        });
        (refusal.map_or(Ok(self.value), Err), self.site)
    }

    /// The CRD, and what is wrong with the way that it is written. The findings have no location yet.
    pub(crate) fn into_crd(self) -> (Option<Crd>, Vec<Diagnostic>, Site<'a>) {
        let name = self.name().map(str::to_owned).unwrap_or_default();
        let (value, site) = self.into_parts();
        let (crd, found) = match value {
            Ok(value) => decode_crd(&value),
            Err(refusal) => (None, vec![refusal.about(&name)]),
        };
        (crd, found, site)
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.value.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    pub(crate) fn group_and_kind(&self) -> (&str, &str) {
        let api_version = self.text("apiVersion").unwrap_or_default();
        // A group with a dot but no version after it is a mistake for its CRD to report.
        let group = api_version.split_once('/').map_or(api_version, |(group, _)| group);
        (group, self.text("kind").unwrap_or_default())
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.value.get("metadata")?.get("name")?.as_str()
    }

    pub(crate) fn namespace(&self) -> Option<&str> {
        self.value.get("metadata")?.get("namespace")?.as_str()
    }

    /// Whether it is meant as a manifest, even if it has no type.
    pub(crate) fn resembles_manifest(&self) -> bool {
        let keys = ["apiVersion", "kind", "metadata", "spec"];
        keys.into_iter().filter(|key| self.value.get(key).is_some()).count() >= 2
    }

    /// Whether it is meant as a CRD, even if one of its first two lines is wrong.
    pub(crate) fn is_crd(&self) -> bool {
        self.text("kind").is_some_and(|kind| kind.eq_ignore_ascii_case("CustomResourceDefinition"))
            || self.text("apiVersion").is_some_and(|name| name.starts_with("apiextensions.k8s.io/"))
    }

    /// Refuses what kubectl cannot send anywhere.
    pub(crate) fn check_type(&self) -> Result<(), Diagnostic> {
        let is_list = ItemType::of(&self.value).is_some() && self.value.get("items").is_some();
        if self.oversize_bytes.is_some() && is_list {
            let message = "this list is too large to read whole, and cannot be read item by item";
            let help =
                "make it a document of its own, with `items` written out and no anchor on it";
            return Err(self
                .site
                .locate(Diagnostic::error(Code::ObjectTooLarge, message).with_help(help)));
        }
        let missing: Vec<_> =
            ["apiVersion", "kind"].into_iter().filter(|key| self.text(key).is_none()).collect();
        let (what, help) = match &self.value {
            _ if missing.is_empty() => return Ok(()),
            Json::Object(_) => (
                format!("it has no `{}`", missing.join("` and no `")),
                "every manifest starts with `apiVersion` and `kind`, written exactly like that",
            ),
            Json::Array(_) => (
                "it is a list".to_owned(),
                "separate manifests with `---`, or make them the `items` of a `kind: List`",
            ),
            _ => ("it is a single value".to_owned(), "a manifest is a map of `key: value` lines"),
        };
        let message = format!("this is not a Kubernetes object: {what}");
        Err(self.site.locate(Diagnostic::error(Code::NotAManifest, message).with_help(help)))
    }
}
