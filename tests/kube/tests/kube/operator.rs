//! The example operator, as a process of its own.

use std::net::TcpListener;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};

use cluster_tests::{Resource, cluster};
use crd_schema::{Bundle, ConversionWebhook};
use serde_json::{Value, json};

use crate::{notice, old_notice};

const CRD: &str = "notices.operator.example.com";

struct Operator(Child);

impl Operator {
    fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_operator-under-test"));
        // Nothing of the user's own configuration may lead the operator to another server.
        command.env_clear().env("KUBECONFIG", cluster().kubeconfig());
        command
    }

    fn start() -> Self {
        Self(Self::command().spawn().unwrap())
    }

    /// Returns once its CRD is installed.
    fn with_both_versions(storage: &str) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let (mut command, url) = (Self::command(), format!("https://{address}/"));
        command.env("WEBHOOK_URL", &url).env("WEBHOOK_LISTEN", address.to_string());
        command.env("WEBHOOK_SECRET", cluster().certificate());
        command.envs((storage == "v1alpha1").then_some(("STORE_OLD", "1")));
        let mut operator = Self(command.spawn().unwrap());
        let is_installed = || {
            cluster().crd(CRD).body["spec"]["conversion"]["webhook"]["clientConfig"]["url"] == url
        };
        operator.wait_for("the CRD", is_installed);
        operator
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

/// Each test has the cluster's notices to itself, and starts with none.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
    cluster().delete_crd(CRD);
    cluster().wait_for("the earlier CRD to go", || cluster().crd(CRD).status == 404);
    turn
}

#[test]
fn it_installs_its_crd_and_reconciles_across_a_restart() {
    let _turn = alone();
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

#[test]
fn it_goes_from_one_version_to_two_and_back_to_one() {
    let _turn = alone();
    let bundle = Bundle::new()
        .resource::<notice::NoticeSpec>()
        .kube_resource::<old_notice::Notice>()
        .convert::<old_notice::NoticeSpec, notice::NoticeSpec>()
        .conversion(ConversionWebhook::service("operators", "notices"));
    bundle.converter().unwrap().check(&[]).unwrap();

    let mut first_release = json!(bundle.build().unwrap()[0]);
    first_release["spec"].as_object_mut().unwrap().remove("conversion");
    first_release["spec"]["versions"].as_array_mut().unwrap().remove(0);
    first_release["spec"]["versions"][0]["storage"] = true.into();
    let old = cluster().install(&first_release);
    let new = old.in_version("v1");
    old.create("created", json!({"spec": {"message": "one", "columns": 20}})).accepted();
    old.apply("applied", "team", json!({"spec": {"message": "two", "author": "ops"}})).accepted();
    old.create("edited", json!({"spec": {"message": "three"}})).accepted();

    let mut operator = Operator::with_both_versions("v1alpha1");
    operator.wait_for("v1", || new.get("edited").is_ok());
    new.apply("edited", "clock", json!({"spec": {"resync": "1h"}})).accepted();
    old.merge("edited", json!({"spec": {"message": "four"}})).accepted();
    for name in ["created", "applied", "edited"] {
        operator.status(&new, name, "True");
    }
    assert!(!Operator::command().arg("migrate").status().unwrap().success());
    drop(operator);

    let mut operator = Operator::with_both_versions("v1");
    operator.wait_for("the new webhook", || new.get("applied").is_ok());
    assert!(Operator::command().arg("migrate").status().unwrap().success());
    assert_eq!(old.get("applied").accepted()["spec"]["author"], "ops");
    drop(operator);

    let mut operator = Operator::start();
    operator.wait_for("v1alpha1 to go", || old.get("applied").status == 404);
    assert_eq!(cluster().crd(CRD).accepted()["status"]["storedVersions"], json!(["v1"]));
    for (name, spec) in [
        ("created", json!({"text": "one", "width": 20})),
        ("applied", json!({"text": "two", "width": 72})),
        ("edited", json!({"text": "four", "width": 72, "resync": "1h"})),
    ] {
        let stored = new.get(name).accepted();
        assert_eq!((&stored["spec"], &stored["status"]["lines"]), (&spec, &json!(1)));
        let path = format!("{}/{name}?fieldManager=team&force=true", new.path());
        let applied = new.object(name, json!({"spec": {"text": "again"}})).to_string();
        cluster().send("PATCH", &path, "application/apply-patch+yaml", &applied).accepted();
        operator.status(&new, name, "True");
        assert_eq!(text_of(name), "again");
    }
}
