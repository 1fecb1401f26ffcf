//! Whether a set can be the `metadata` of a resource.

use super::ValueSet;
use crate::model::text::listed;
use crate::model::{Code, CollectVec, Diagnostic, Schema, Types};

impl ValueSet {
    /// Why this cannot be the `metadata` of a resource, which the server reads as its own ObjectMeta.
    pub(crate) fn metadata_clash(&self) -> Option<Diagnostic> {
        let known = &Schema::of_resource_fields().properties.get("metadata")?.properties;
        let names = self.member_names();
        let foreign = names.into_iter().filter(|name| !known.contains_key(*name)).collect_vec();
        let what = match foreign.as_slice() {
            _ if self.is_free_form() => return None,
            [] if self.types.is_only(Types::OBJECT) && self.values.is_none() => {
                return None;
            }
            [] => {
                "a resource's `metadata` is Kubernetes' ObjectMeta, and this type is not".to_owned()
            }
            _ => format!(
                "a resource's `metadata` is Kubernetes' ObjectMeta, so the server drops {}",
                listed(foreign, "and")
            ),
        };
        let help = "rename the field, or give it the type `ObjectMeta`";
        Some(
            Diagnostic::error(Code::ResourceFieldClash, what)
                .with_help(help)
                .written_at(self.docs.origin),
        )
    }
}
