//! The Kubernetes objects in a document.

use crate::model::{Code, Diagnostic, Json, Path};

/// A document, or an item of a `List`.
pub(crate) struct Object {
    pub(crate) value: Json,
    /// The way to it from the top of its document.
    pub(crate) within: Path,
}

impl Object {
    /// The document itself, the items of a `List`, or nothing if it is empty.
    pub(crate) fn all_in(document: Json) -> Vec<Self> {
        let mut objects = Vec::new();
        let mut pending = vec![Self { value: document, within: Path::default() }];
        pending.retain(|object| object.value != Json::Null);
        while let Some(mut object) = pending.pop() {
            match object.take_items() {
                Some(items) => pending.extend(items.into_iter().rev()),
                None => objects.push(object),
            }
        }
        objects
    }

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
            Self { value, within: self.within.clone().key("items").index(index) }
        });
        Some(items.collect())
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.value.get(key)?.as_str().filter(|text| !text.is_empty())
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
        Err(Diagnostic::error(Code::NotAManifest, message).with_help(help))
    }
}
