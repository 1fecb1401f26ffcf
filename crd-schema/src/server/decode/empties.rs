//! Empty lists and maps. The model leaves them out, but in a few places the server refuses them.

use std::collections::BTreeMap;

use super::Reading;
use super::decoder::Decoder;
use super::unsupported::Unsupported;
use crate::model::{Code, Crd, Diagnostic, Json, Keyword, Schema, Step};

pub(super) struct Empty {
    version: usize,
    needs_status: bool,
    finding: Diagnostic,
}

impl Decoder {
    pub(super) fn note_empties(&mut self, entries: &BTreeMap<String, Json>, schema: &Schema) {
        let (Some((version, _)), Reading::Strict) = (&self.version, self.reading) else { return };
        let is_root = self.node.steps().is_empty();
        let is_typed_arm = matches!(self.node.steps(), [.., Step::Arm(..)]) && schema.ty.is_some();
        // The server compares these nodes with a fixed one.
        let is_fixed = is_typed_arm
            || matches!(self.node.steps(), [Step::Property(name)] if name == "metadata");
        for (key, value) in entries {
            let is_empty = matches!(value, Json::Array(list) if list.is_empty())
                || matches!(value, Json::Object(map) if map.is_empty());
            if !is_empty {
                continue;
            }
            // Whether the server refuses it beside the status subresource, and whether anyway.
            let (needs_status, is_refused) = match (Keyword::parse(key), Unsupported::parse(key)) {
                (Some(Keyword::Enum | Keyword::AllOf | Keyword::AnyOf | Keyword::OneOf), _)
                | (_, Some(Unsupported::Definitions | Unsupported::PatternProperties)) => {
                    (is_root, false)
                }
                (Some(Keyword::ListMapKeys), _) => (is_root, is_fixed),
                (Some(Keyword::Required | Keyword::Validations), _) => (false, is_fixed),
                (Some(Keyword::Properties), _) => (false, is_typed_arm),
                (_, Some(Unsupported::Dependencies)) => (false, true),
                _ => continue,
            };
            if needs_status || is_refused {
                let message = format!("`{key}` is not allowed here, even if it is empty");
                let finding = Diagnostic::error(Code::ForbiddenKey, message).with_help("remove it");
                let finding = self.placed(finding, self.keys.clone().key(key));
                self.empties.push(Empty { version: *version, needs_status, finding });
            }
        }
    }

    /// If the schemas differ in nothing else, the server looks at the first version's alone.
    pub(super) fn report_empties(&mut self, crd: &Crd) {
        let is_shared = !self.empties.is_empty() && crd.versions_share_a_schema();
        let any_has_status = crd.versions.iter().any(|version| version.status_subresource);
        for Empty { version, needs_status, finding } in std::mem::take(&mut self.empties) {
            let has_status =
                if is_shared { any_has_status } else { crd.versions[version].status_subresource };
            if (version == 0 || !is_shared) && (has_status || !needs_status) {
                self.found.push(finding);
            }
        }
    }
}
