//! The example operator, as a process of its own.

use std::process::{Child, Command};

use cluster_tests::{Resource, cluster};
use serde_json::{Value, json};

const CRD: &str = "notices.operator.example.com";

struct Operator(Child);

impl Operator {
    fn start() -> Self {
        let child = Command::new(env!("CARGO_BIN_EXE_operator-under-test"))
            // Nothing of the user's own configuration may lead the operator to another server.
            .env_clear()
            .env("KUBECONFIG", cluster().kubeconfig())
            .spawn();
        Self(child.unwrap())
    }

    fn wait_for(&mut self, what: &str, mut done: impl FnMut() -> bool) {
        cluster().wait_for(what, || {
            assert_eq!(self.0.try_wait().unwrap(), None, "the operator ended before {what}");
            done()
        });
    }

    /// The status, once `Ready` is as wanted for the object's latest generation.
    fn status(&mut self, notices: &Resource, name: &str, ready: &str) -> Value {
        self.wait_for(&format!("Ready={ready} on {name}"), || {
            let notice = notices.get(name).accepted();
            let condition = condition(&notice["status"], "Ready");
            condition["status"] == ready
                && condition["observedGeneration"] == notice["metadata"]["generation"]
        });
        notices.get(name).accepted()["status"].take()
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn condition(status: &Value, ty: &str) -> Value {
    let mut conditions = status["conditions"].as_array().into_iter().flatten();
    conditions.find(|condition| condition["type"] == ty).cloned().unwrap_or_default()
}

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn text_of(map: &str) -> Value {
    cluster().get(&format!("{MAPS}/{map}")).accepted()["data"]["text"].take()
}

#[test]
fn it_installs_its_crd_and_reconciles_across_a_restart() {
    let mut operator = Operator::start();
    operator.wait_for("the CRD", || cluster().crd(CRD).is_ok());
    let notices = cluster().established(CRD);

    let spec = json!({"text": "closed for lunch until two", "width": 16, "resync": "1h30m"});
    notices.create("door", json!({ "spec": spec })).accepted();
    let first = operator.status(&notices, "door", "True");
    assert_eq!(first["lines"], 2);
    assert_eq!(text_of("door"), "closed for lunch\nuntil two");

    // Stored, either would fail the list that the operator starts with.
    let poison = |spec| notices.create("poison", json!({ "spec": spec }));
    poison(json!({"text": "a", "width": 256})).refused_with("less than or equal to 255");
    poison(json!({"text": "a", "resync": "1 day"})).refused_with("spec.resync");

    let approved = json!({
        "type": "Approved", "status": "True", "reason": "Read", "message": "",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    });
    let by_another = notices.object("door", json!({"status": {"conditions": [approved]}}));
    let path = format!("{}/door/status?fieldManager=editor", notices.path());
    cluster()
        .send("PATCH", &path, "application/apply-patch+yaml", &by_another.to_string())
        .accepted();

    drop(operator);
    notices.merge("door", json!({"spec": {"width": 10}})).accepted();
    notices.create("window", json!({"spec": {"text": "wet paint"}})).accepted();
    let taken = json!({"metadata": {"name": "taken"}, "data": {"text": "mine"}});
    cluster().send("POST", MAPS, "application/json", &taken.to_string()).accepted();
    notices.create("taken", json!({"spec": {"text": "ours"}})).accepted();

    let mut operator = Operator::start();
    let second = operator.status(&notices, "door", "True");
    assert_eq!(text_of("door"), "closed for\nlunch\nuntil two");
    assert_eq!(condition(&second, "Approved"), approved);
    let since = |status| condition(status, "Ready")["lastTransitionTime"].take();
    assert_eq!(since(&second), since(&first));
    assert_eq!(operator.status(&notices, "window", "True")["lines"], 1);
    operator.status(&notices, "taken", "False");
    assert_eq!(text_of("taken"), "mine");

    let table = cluster().run("kubectl", &["get", CRD, "door"], "").clean();
    let cells: Vec<_> = table.split_whitespace().collect();
    assert_eq!(cells[..9], ["NAME", "WIDTH", "LINES", "READY", "AGE", "door", "10", "3", "True"]);
}
