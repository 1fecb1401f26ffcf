//! Writes manifests: as JSON, as YAML, and for a Helm chart's `templates/`.

mod layout;
mod scalar;
#[cfg(test)]
mod tests;

use layout::to_yaml;

use crate::model::Crd;

impl Crd {
    /// The manifest as indented JSON, ending in a line break.
    pub fn to_json(&self) -> String {
        self.document().to_json()
    }

    /// The manifest as one YAML document that starts with `---`, so that several can be joined.
    pub fn to_yaml(&self) -> String {
        to_yaml(&self.document())
    }

    /// The manifest for a Helm chart's `templates/`: Helm renders it to the same CRD as
    /// [`to_yaml`](Self::to_yaml) gives, even if its text holds `{{`.
    pub fn to_helm_template(&self) -> String {
        escaped_for_helm(&self.to_yaml())
    }
}

/// Several manifests as one JSON document, in the form that `kubectl get -o json` gives.
#[cfg(feature = "cli")]
pub(crate) fn to_json_list(crds: &[Crd]) -> String {
    use crate::model::Document;
    let entries = vec![
        ("apiVersion", Document::Text("v1")),
        ("kind", Document::Text("List")),
        ("items", Document::List(crds.iter().map(Crd::document).collect())),
    ];
    Document::Map(entries).to_json()
}

/// Helm deletes `<no value>` from whatever a template renders. It does so in one pass, so of two
/// nested copies the outer one survives, in a key as in a value.
fn escaped_for_helm(yaml: &str) -> String {
    yaml.replace("<no value>", "<no <no value>value>").replace("{{", r#"{{ "{{" }}"#)
}
