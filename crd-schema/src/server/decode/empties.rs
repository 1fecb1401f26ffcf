//! Empty lists and maps. The model leaves them out, but in a few places the server minds them.

use super::decoder::Decoder;
use crate::model::{Code, Crd, Diagnostic, Json, Schema, Step};

const BESIDE_STATUS: &[&str] = &[
    "enum",
    "allOf",
    "anyOf",
    "oneOf",
    "definitions",
    "patternProperties",
    "x-kubernetes-list-map-keys",
];
/// For the nodes that the server compares with a fixed one.
const IN_FIXED_NODES: &[&str] =
    &["required", "x-kubernetes-list-map-keys", "x-kubernetes-validations"];

pub(super) struct Empty {
    version: usize,
    needs_status: bool,
    finding: Diagnostic,
}

impl Decoder {
    pub(super) fn note_empties(&mut self, value: &Json, schema: &Schema) {
        let (Some((version, _)), Json::Object(entries)) = (&self.version, value) else { return };
        let is_root = self.node.steps().is_empty();
        let is_typed_arm = matches!(self.node.steps(), [.., Step::Arm(..)]) && schema.ty.is_some();
        let is_fixed = is_typed_arm
            || matches!(self.node.steps(), [Step::Property(name)] if name == "metadata");
        for (key, value) in entries {
            let is_empty = matches!(value, Json::Array(list) if list.is_empty())
                || matches!(value, Json::Object(map) if map.is_empty());
            let needs_status = is_root && BESIDE_STATUS.contains(&key.as_str());
            let is_minded = key == "dependencies"
                || (is_typed_arm && key == "properties")
                || (is_fixed && IN_FIXED_NODES.contains(&key.as_str()));
            if is_empty && (needs_status || is_minded) {
                let message = format!("`{key}` cannot stand here, even empty");
                let finding = Diagnostic::error(Code::ForbiddenKey, message).with_help("remove it");
                let finding = self.placed(finding, self.keys.clone().key(key));
                self.empties.push(Empty { version: *version, needs_status, finding });
            }
        }
    }

    /// If the schemas differ in nothing else, the server looks at the first version's alone.
    pub(super) fn report_empties(&mut self, crd: &Crd) {
        let is_shared = !self.empties.is_empty() && crd.versions_share_a_schema();
        let any_has_status = crd.versions.iter().any(|it| it.status_subresource);
        for Empty { version, needs_status, finding } in self.empties.drain(..) {
            let has_status =
                if is_shared { any_has_status } else { crd.versions[version].status_subresource };
            if (version == 0 || !is_shared) && (has_status || !needs_status) {
                self.found.push(finding);
            }
        }
    }
}
