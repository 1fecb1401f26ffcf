//! Takes `Site` through the steps of adoption. `scripts/check-kube-release` runs it.

mod site;

use crd_schema::{Bundle, Change, Crd, Diff, Error, Impact, Release, Severity};
use kube::CustomResourceExt;
use serde_json::{Value, json};
use site::{Site, SiteSpec};

fn only(bundle: Bundle) -> Result<Crd, Error> {
    let crd = bundle.allow("float-without-consent").build()?.remove(0);
    assert!(crd.warnings().is_empty(), "{:#?}", crd.warnings());
    Ok(crd)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let theirs = Crd::from_json(&serde_json::to_string(&Site::crd())?)?;
    let theirs_installs =
        theirs.check(Release::default()).iter().all(|found| found.severity() != Severity::Error);
    let existing = only(Bundle::new().existing(&Site::crd()))?;
    let compatible = only(Bundle::new().resource::<SiteSpec>().kube_derive_compatible())?;
    for ours in [existing, compatible] {
        let diff = Diff::between(std::slice::from_ref(&theirs), &[ours]);
        let breaks = |change: &&Change| change.impact() == Impact::Breaking;
        // The server refuses what kube 2 makes of these, so nothing is stored under it.
        let is_moot = |change: &Change| {
            !theirs_installs && matches!(&*change.path(), "spec.tint" | "spec.source")
        };
        assert!(diff.changes().iter().filter(breaks).all(is_moot), "{diff}");
        assert_eq!(diff.to_string().matches("limited to its format").count(), 1, "{diff}");
    }

    let opted_in = serde_json::to_value(only(Bundle::new().resource::<SiteSpec>())?)?;
    let root = &opted_in["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let at = |path: &str| -> &Value {
        path.split('.').fold(root, |node, name| match name {
            "*" => &node["items"],
            _ => &node["properties"][name],
        })
    };
    let keys = "x-kubernetes-list-map-keys";
    assert_eq!(at("spec.sidecars.*.ports")[keys], json!(["containerPort", "protocol"]));
    assert_eq!(at("spec.sidecars.*.ports.*.containerPort")["maximum"], i32::MAX);
    assert_eq!(at("spec.selector")["x-kubernetes-map-type"], "atomic");
    assert_eq!(at("status.conditions")[keys], json!(["type"]));
    assert_eq!(at("status.conditions.*.reason")["maxLength"], 1024);
    Ok(())
}
