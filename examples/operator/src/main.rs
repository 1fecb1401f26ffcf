//! An operator that installs its CRD and keeps a ConfigMap for each `Notice`.
//!
//! It acts on the cluster of your current kubeconfig:
//!
//! ```console
//! cargo run -p example-operator --features run
//! ```
//!
//! That serves `v1` alone. For a cluster that also has `v1alpha1`, set these:
//!
//! | Variable | Is |
//! |---|---|
//! | `WEBHOOK_URL` | Where the API server finds the conversion webhook |
//! | `WEBHOOK_LISTEN` | The address to serve it on |
//! | `WEBHOOK_SECRET` | A folder with `tls.crt`, `tls.key` and `ca.crt` |
//! | `STORE_OLD` | Set, as long as `v1alpha1` is to stay the storage version |
//!
//! With the argument `migrate`, it prepares such a cluster for `v1` alone, and exits.

mod migrate;
mod notice;
mod old_notice;
mod reconcile;
mod webhook;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use crd_schema::{Bundle, ConversionWebhook};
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
    if env::args().nth(1).is_some_and(|argument| argument == "migrate") {
        return migrate::migrate(&client).await;
    }
    let mut bundle = Bundle::new().resource::<NoticeSpec>();
    if let Ok(url) = env::var("WEBHOOK_URL") {
        let secret = PathBuf::from(variable("WEBHOOK_SECRET")?);
        bundle = bundle
            .resource::<old_notice::NoticeSpec>()
            .convert::<old_notice::NoticeSpec, NoticeSpec>()
            .conversion(
                ConversionWebhook::url(url).ca_bundle(std::fs::read(secret.join("ca.crt"))?),
            );
        // Before the CRD names it, since from then on every read may need it.
        webhook::start(&variable("WEBHOOK_LISTEN")?, &secret, bundle.converter()?).await?;
    }
    install_crds(&client, &bundle).await?;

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

fn variable(name: &str) -> Result<String, String> {
    env::var(name).map_err(|_| format!("{name} must be set beside WEBHOOK_URL"))
}

async fn install_crds(client: &Client, bundle: &Bundle) -> Result<(), Box<dyn Error>> {
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    for crd in bundle.build()? {
        for warning in crd.warnings() {
            eprintln!("{warning}");
        }
        // In a real operator `storage` moves in the source, from one release to the next.
        let mut manifest = serde_json::to_value(&crd)?;
        if env::var_os("STORE_OLD").is_some() {
            for version in manifest["spec"]["versions"].as_array_mut().into_iter().flatten() {
                version["storage"] = (version["name"] == "v1alpha1").into();
            }
        }
        let apply = PatchParams::apply(MANAGER).force();
        definitions.patch(crd.name(), &apply, &Patch::Apply(&manifest)).await?;
        await_condition(definitions.clone(), crd.name(), conditions::is_crd_established()).await?;
    }
    Ok(())
}
