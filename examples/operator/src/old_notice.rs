//! The resource's first version, `v1alpha1`, and how it converts to `v1`.

use crd_schema::CustomResourceSchema;
use kube::CustomResource;
use serde::{Deserialize, Serialize};

use crate::notice::{self, NoticeStatus};

/// A text that is kept in the ConfigMap of the same name.
#[derive(CustomResource, CustomResourceSchema, Serialize, Deserialize, Clone, Debug)]
#[kube(group = "operator.example.com", version = "v1alpha1", kind = "Notice", namespaced)]
#[kube(status = "NoticeStatus", schema = "disabled", storage = false)]
pub struct NoticeSpec {
    /// What to say.
    #[crd(min_length = 1, max_length = 4096)]
    pub message: String,

    /// The most characters on a line.
    #[crd(minimum = 10, default = 72)]
    pub columns: u8,

    /// Who wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
}

// Each direction forgets a field. The converter keeps it in an annotation, and puts it back.
impl From<NoticeSpec> for notice::NoticeSpec {
    fn from(old: NoticeSpec) -> Self {
        Self { text: old.message, width: old.columns, resync: None }
    }
}

impl From<notice::NoticeSpec> for NoticeSpec {
    fn from(new: notice::NoticeSpec) -> Self {
        Self { message: new.text, columns: new.width, author: None }
    }
}
