//! An operator that installs its CRD and keeps a ConfigMap for each `Notice`.
//!
//! It acts on the cluster of your current kubeconfig:
//!
//! ```console
//! cargo run -p example-operator --features run
//! ```

mod notice;
mod reconcile;

use std::error::Error;
use std::sync::Arc;

use crd_schema::Bundle;
use futures_util::StreamExt;
use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Patch, PatchParams};
use kube::runtime::wait::{await_condition, conditions};
use kube::runtime::{Controller, watcher};
use kube::{Api, Client};

use crate::notice::{Notice, NoticeSpec};

/// The field manager of all that this operator writes.
const MANAGER: &str = "notice-operator";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let client = Client::try_default().await?;
    install_crds(&client).await?;

    let own_maps =
        watcher::Config::default().labels(&format!("{}={MANAGER}", reconcile::MANAGED_BY));
    Controller::new(Api::<Notice>::all(client.clone()), watcher::Config::default())
        .owns(Api::<ConfigMap>::all(client.clone()), own_maps)
        .run(reconcile::reconcile, reconcile::retry, Arc::new(client))
        .for_each(async |outcome| match outcome {
            Ok((notice, _)) => println!("reconciled {notice}"),
            Err(error) => eprintln!("{error:?}"),
        })
        .await;
    Ok(())
}

async fn install_crds(client: &Client) -> Result<(), Box<dyn Error>> {
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    for crd in Bundle::new().resource::<NoticeSpec>().build()? {
        for warning in crd.warnings() {
            eprintln!("{warning}");
        }
        let apply = PatchParams::apply(MANAGER).force();
        definitions.patch(crd.name(), &apply, &Patch::Apply(&crd)).await?;
        await_condition(definitions.clone(), crd.name(), conditions::is_crd_established()).await?;
    }
    Ok(())
}
