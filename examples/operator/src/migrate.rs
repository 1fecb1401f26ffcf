//! Prepares the cluster for a CRD that has only `v1`. The webhook must be running.

use std::error::Error;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ListParams, Patch, PatchParams};
use kube::{Api, Client, CustomResourceExt, Resource, ResourceExt};
use serde_json::json;

use crate::notice::Notice;

pub async fn migrate(client: &Client) -> Result<(), Box<dyn Error>> {
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    let versions = definitions.get(Notice::crd_name()).await?.spec.versions;
    if !versions.iter().any(|version| version.storage && version.name == "v1") {
        return Err(
            "`v1` is not the storage version yet: run the operator without STORE_OLD".into()
        );
    }
    for notice in Api::<Notice>::all(client.clone()).list(&ListParams::default()).await? {
        let notices = Api::namespaced(client.clone(), &notice.namespace().unwrap_or_default());
        // On a conflict, someone else has written it meanwhile.
        while let Err(error) = rewrite(&notices, &notice.name_any()).await {
            if !matches!(&error, kube::Error::Api(status) if status.code == 409) {
                return Err(error.into());
            }
        }
    }
    let only_v1 = Patch::Merge(json!({"status": {"storedVersions": ["v1"]}}));
    definitions.patch_status(Notice::crd_name(), &PatchParams::default(), &only_v1).await?;
    Ok(())
}

/// Any write stores the object anew. This one also drops the entries of `managedFields` that name
/// another version, since each would make every apply fail once that version is gone.
async fn rewrite(notices: &Api<Notice>, name: &str) -> kube::Result<()> {
    let Some(notice) = notices.get_opt(name).await? else { return Ok(()) };
    let mut entries = notice.managed_fields().to_vec();
    entries.retain(|entry| entry.api_version.as_deref() == Some(&Notice::api_version(&())));
    if entries.is_empty() {
        // The server takes an empty list for no change.
        entries.push(Default::default());
    }
    let metadata = json!({"resourceVersion": notice.resource_version(), "managedFields": entries});
    let patch = Patch::Merge(json!({ "metadata": metadata }));
    notices.patch(name, &PatchParams::default(), &patch).await.map(drop)
}
