//! A cluster-scoped resource with a tagged enum.

use crd_schema::CustomResourceSchema;
use serde::{Deserialize, Serialize};

/// A place that backups are kept in.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[crd(group = "example.com", version = "v1", scope = "Cluster")]
#[crd(print_column(name = "Provider", json_path = ".spec.provider.type"))]
pub struct StorageLocationSpec {
    /// Where the data goes.
    pub provider: Provider,

    /// Whether backups may only be restored from here.
    #[serde(default)]
    pub read_only: bool,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Provider {
    /// An S3-compatible object store.
    S3 {
        /// The name of the bucket.
        #[crd(min_length = 3, max_length = 63)]
        bucket: String,
    },
    /// A folder on an NFS server.
    Nfs {
        /// The server's host name or address.
        server: String,
        /// The exported folder.
        #[crd(pattern = "^/")]
        path: String,
    },
}
