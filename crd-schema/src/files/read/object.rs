//! The Kubernetes objects in a document.

use super::{RawDocument, Site, Text};
use crate::model::{Code, Diagnostic, Json};

/// A document, or an item of a `List`.
pub(crate) struct Object<'a> {
    pub(crate) value: Json,
    pub(crate) site: Site<'a>,
}

impl Text {
    /// The document itself, the items of a `List`, or nothing if it is empty.
    pub(crate) fn objects<'a>(
        &'a self,
        document: &'a RawDocument,
    ) -> Result<Vec<Object<'a>>, Diagnostic> {
        let value = self.parse(document).map_err(|error| self.locate(error))?;
        let mut objects = Vec::new();
        let mut pending = vec![Object { value, site: Site::top_of(self, document) }];
        pending.retain(|object| object.value != Json::Null);
        while let Some(mut object) = pending.pop() {
            match object.take_items() {
                Some(items) => pending.extend(items.into_iter().rev()),
                None => objects.push(object),
            }
        }
        Ok(objects)
    }
}

impl Object<'_> {
    fn take_items(&mut self) -> Option<Vec<Self>> {
        let item_kind = Json::from(self.text("kind")?.strip_suffix("List")?);
        let Json::Object(list) = &mut self.value else { return None };
        let items = match list.get_mut("items")? {
            Json::Array(items) => std::mem::take(items),
            Json::Null => Vec::new(),
            _ => return None,
        };
        let items = items.into_iter().enumerate().map(|(index, mut value)| {
            // The server's own lists leave the type out of their items.
            if let Json::Object(item) = &mut value
                && !item.contains_key("kind")
                && !item.contains_key("apiVersion")
            {
                item.insert("kind".into(), item_kind.clone());
                item.insert(
                    "apiVersion".into(),
                    list.get("apiVersion").cloned().unwrap_or_default(),
                );
            }
            Self { value, site: self.site.item(index) }
        });
        Some(items.collect())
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
        self.value.get("metadata").is_some() || self.value.get("spec").is_some()
    }

    /// Whether it is meant as a CRD, even if one of its first two lines is wrong.
    pub(crate) fn is_crd(&self) -> bool {
        self.text("kind").is_some_and(|kind| kind.eq_ignore_ascii_case("CustomResourceDefinition"))
            || self.text("apiVersion").is_some_and(|name| name.starts_with("apiextensions.k8s.io/"))
    }

    /// Refuses what kubectl cannot send anywhere.
    pub(crate) fn check_type(&self) -> Result<(), Diagnostic> {
        let missing: Vec<_> =
            ["apiVersion", "kind"].into_iter().filter(|key| self.text(key).is_none()).collect();
        let (what, help) = match &self.value {
            _ if missing.is_empty() => return Ok(()),
            Json::Object(_) => (
                format!("it has no `{}`", missing.join("` and no `")),
                "every manifest starts with `apiVersion` and `kind`, spelt exactly so",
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
