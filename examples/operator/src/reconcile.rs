//! Brings one `Notice` and its ConfigMap into line.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use k8s_openapi::jiff::Timestamp;
use kube::api::{ObjectMeta, Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::{Api, Client, Resource, ResourceExt};

use crate::MANAGER;
use crate::notice::{Notice, NoticeStatus};

pub const MANAGED_BY: &str = "app.kubernetes.io/managed-by";

pub async fn reconcile(notice: Arc<Notice>, client: Arc<Client>) -> kube::Result<Action> {
    let (name, namespace) = (notice.name_any(), notice.namespace().unwrap_or_default());
    let lines = wrap(&notice.spec.text, notice.spec.width.into());

    // Without force, so that the text in somebody else's ConfigMap of this name is not replaced.
    let written = Api::<ConfigMap>::namespaced((*client).clone(), &namespace)
        .patch(&name, &PatchParams::apply(MANAGER), &Patch::Apply(config_map(&notice, &lines)))
        .await;

    let status = NoticeStatus {
        lines: written.is_ok().then_some(lines.len()),
        conditions: vec![ready(&notice, written.as_ref().err())],
    };
    let patch = serde_json::json!({
        "apiVersion": Notice::api_version(&()),
        "kind": Notice::kind(&()),
        "status": status,
    });
    Api::<Notice>::namespaced((*client).clone(), &namespace)
        .patch_status(&name, &PatchParams::apply(MANAGER).force(), &Patch::Apply(patch))
        .await?;

    written?;
    Ok(notice.spec.resync.map_or_else(Action::await_change, |after| Action::requeue(after.into())))
}

pub fn retry(_: Arc<Notice>, _: &kube::Error, _: Arc<Client>) -> Action {
    Action::requeue(Duration::from_secs(10))
}

fn config_map(notice: &Notice, lines: &[String]) -> ConfigMap {
    ConfigMap {
        metadata: ObjectMeta {
            name: notice.metadata.name.clone(),
            labels: Some([(MANAGED_BY.to_owned(), MANAGER.to_owned())].into()),
            owner_references: notice.controller_owner_ref(&()).map(|owner| vec![owner]),
            ..ObjectMeta::default()
        },
        data: Some([("text".to_owned(), lines.join("\n"))].into()),
        ..ConfigMap::default()
    }
}

fn ready(notice: &Notice, failure: Option<&kube::Error>) -> Condition {
    let (status, reason, message) = match failure {
        None => ("True", "Written", "The ConfigMap has the text.".to_owned()),
        Some(error) => ("False", "NotWritten", error.to_string()),
    };
    // A new time on every pass would change the object, and so set off the next pass.
    let mut earlier = notice.status.iter().flat_map(|status| &status.conditions);
    let since = earlier.find(|condition| condition.type_ == "Ready" && condition.status == status);
    Condition {
        type_: "Ready".to_owned(),
        status: status.to_owned(),
        reason: reason.to_owned(),
        message,
        observed_generation: notice.metadata.generation,
        last_transition_time: since.map_or_else(
            || Time(Timestamp::now()),
            |condition| condition.last_transition_time.clone(),
        ),
    }
}

/// Breaks lines between words. A word longer than the width has a line to itself.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
