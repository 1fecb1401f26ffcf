//! What `import` makes of the CRDs in `tests/import/crds`, compiled.

use crd_schema::{Crd, Import, read_crds};
use serde_json::json;

use crate::round_trip::{breaking_changes, judge, own_crds, unkept_samples};

mod plain {
    include!("../import/plain.rs");
}

/// The compiled files are today's output. `CRD_UPDATE_IMPORTS=1` renews them.
#[test]
fn the_same_crds_give_the_same_bytes_in_any_order() {
    let mut crds = own_crds();
    type Flavour = fn(&[Crd]) -> Result<Import, crd_schema::Error>;
    for (file, import) in [("plain.rs", Import::new as Flavour), ("kube.rs", Import::for_kube)] {
        let path = format!("{}/tests/import/{file}", env!("CARGO_MANIFEST_DIR"));
        let source = import(&crds).unwrap().to_rust();
        if std::env::var_os("CRD_UPDATE_IMPORTS").is_some() {
            std::fs::write(&path, &source).unwrap();
        }
        assert!(source == std::fs::read_to_string(&path).unwrap(), "{path} differs:\n{source}");
        crds.reverse();
        assert!(source == import(&crds).unwrap().to_rust());
    }
}

#[test]
fn the_crds_come_back_with_nothing_breaking_either_way() {
    let changes = breaking_changes(&own_crds(), &plain::bundle().build().unwrap(), true);
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

#[test]
fn a_shared_type_lends_no_description() {
    let crds = plain::bundle().build().unwrap();
    let options = crds.iter().find(|crd| crd.kind() == "Option").unwrap();
    assert_eq!(options.to_json().matches("Only here.").count(), 1);
}

#[test]
fn generated_values_come_back_as_they_were() {
    let faults = unkept_samples(&crate::sections!(plain));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn objects_get_the_same_verdict_and_are_written_back_whole() {
    let (original, regenerated) = (own_crds(), plain::bundle().build().unwrap());
    for (more, is_valid) in [
        (json!({"source": {"url": "u"}, "disk": {"kind": "Local", "path": "/"}}), true),
        (json!({"partly": {"known": true, "unknown": [1]}, "target": "a", "gaps": [null]}), true),
        (json!({"source": {"url": "u", "git": {"repo": "r"}}}), false),
        (json!({"disk": {"kind": "Local"}}), false),
        (json!({"address": "neither"}), false),
    ] {
        let spec = crate::skeleton::patched(&more, json!({"name": "a", "nothing": ""}));
        let object = json!({"apiVersion": "import.example.com/v1", "kind": "Depot",
            "metadata": {"name": "a"}, "spec": spec});
        let verdict = judge(&original, &regenerated, &crate::sections!(plain), &object);
        assert_eq!(verdict, Some(Ok(is_valid)), "{more}");
    }
}

#[test]
fn each_use_of_keywords_is_named_in_a_warning() {
    let import = Import::new(&read_crds(include_str!("../import/crds/depots.yaml")).unwrap());
    let import = import.unwrap();
    let warnings = import.warnings().iter().filter(|found| found.code() == "imported-as-keywords");
    let places = Vec::from_iter(warnings.map(|found| found.path().to_string()));
    assert!(places.contains(&"spec.address".to_owned()), "{places:?}");
    assert_eq!(places.len(), import.to_rust().matches("keywords = ").count());
}
