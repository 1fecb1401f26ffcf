//! What `#[kube(..)]` declares reaches the CRD, and is checked.

use cluster_tests::cluster;
use crd_schema::{Bundle, Crd, CustomResourceSchema, Release};
use kube::{CustomResource, CustomResourceExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A spec with a `size`, and the given attributes.
macro_rules! spec {
    ($(#[$($attribute:tt)*])* $name:ident) => {
        #[derive(CustomResource, CustomResourceSchema, Serialize, Deserialize, Clone, Debug)]
        #[kube(group = "declared.kube.example.com", schema = "disabled")]
        $(#[$($attribute)*])*
        struct $name {
            size: i32,
        }
    };
}

#[derive(CustomResourceSchema, Serialize, Deserialize, Clone, Debug)]
struct Seen {
    size: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    selector: Option<String>,
}

#[track_caller]
fn built(bundle: Bundle) -> Crd {
    let crd = bundle.build().unwrap().remove(0);
    assert_eq!(crd.warnings(), []);
    crd
}

#[track_caller]
fn assert_refused(bundle: Bundle, parts: &[&str]) {
    let error = bundle.build().unwrap_err().to_string();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

fn json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

#[test]
fn all_but_the_schema_is_what_kube_declares() {
    spec! {
        #[kube(version = "v1", kind = "Goose", root = "Bird", plural = "geese", singular = "gander")]
        #[kube(namespaced, shortname = "gs", category = "birds", status = "Seen", doc = "A bird.")]
        #[kube(label("a", "b"), annotation("c", "d"), deprecated = "use ducks")]
        #[kube(selectable = ".spec.size")]
        #[kube(printcolumn = r#"{"name":"Size","type":"integer","jsonPath":".spec.size","priority":1,"format":"int32","description":"How big."}"#)]
        #[kube(printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"))]
        #[kube(scale(
            spec_replicas_path = ".spec.size",
            status_replicas_path = ".status.size",
            label_selector_path = ".status.selector"
        ))]
        GooseSpec
    }
    let mut ours = json(built(Bundle::new().kubernetes(Release::v1(32)).kube_resource::<Bird>()));
    let version = &mut ours["spec"]["versions"][0];
    let schema = std::mem::replace(&mut version["schema"], json!({}))["openAPIV3Schema"].take();
    assert_eq!(schema["description"], "A bird.");
    assert_eq!(schema["properties"]["status"]["required"], json!(["size"]));
    let mut theirs = json(Bird::crd());
    theirs["spec"]["names"]["listKind"] = json!("GooseList");
    assert_eq!(ours, theirs);
}

#[test]
fn the_server_keeps_kubes_objects_and_applies_our_rules_over_the_whole() {
    spec! {
        /// The only one.
        #[kube(version = "v1", kind = "Sheep")]
        #[crd(resource(rule(expr = "self.metadata.name == 'dolly'", message = "name it dolly")))]
        #[crd(list_kind = "Flock", print_column(name = "Size", json_path = ".spec.size"))]
        SheepSpec
    }
    let crd = built(Bundle::new().kube_resource::<Sheep>());
    assert_eq!(crd.name(), Sheep::crd_name());
    let spec = json(&crd)["spec"].take();
    assert_eq!((&spec["scope"], &spec["names"]["listKind"]), (&json!("Cluster"), &json!("Flock")));
    let version = &spec["versions"][0];
    assert_eq!(version["schema"]["openAPIV3Schema"]["description"], "The only one.");
    assert_eq!(version["additionalPrinterColumns"][0]["type"], "integer");
    assert_eq!(version["subresources"], Value::Null);

    let flock = cluster().install(&crd);
    let create = |name| flock.create(name, json(Sheep::new(name, SheepSpec { size: 3 })));
    assert_eq!(serde_json::from_value::<Sheep>(create("dolly").accepted()).unwrap().spec.size, 3);
    create("molly").refused_with("name it dolly");
}

#[test]
fn no_spec_puts_the_fields_at_the_top() {
    spec! { #[kube(version = "v1", kind = "Flat", no_spec, status = Seen)] FlatSpec }
    let flats = cluster().install(&built(Bundle::new().kube_resource::<Flat>()));
    assert_eq!(flats.create("a", json(Flat::new("a", FlatSpec { size: 3 }))).accepted()["size"], 3);
    assert_eq!(
        flats.merge("a/status", json!({"status": {"size": 2}})).accepted()["status"]["size"],
        2
    );
}

#[test]
fn versions_of_a_kind_make_one_crd() {
    spec! { #[kube(version = "v1", kind = "Lamp", root = "Current")] CurrentSpec }
    spec! { #[kube(version = "v1beta1", kind = "Lamp", root = "Old", storage = false)] OldSpec }
    spec! {
        #[kube(version = "v1alpha1", kind = "Lamp", root = "Gone", storage = false, served = false)]
        GoneSpec
    }
    spec! { #[kube(version = "v2", kind = "Lamp", root = "Next")] NextSpec }

    let old = || Bundle::new().kube_resource::<Old>();
    let lamps = cluster().install(&built(old().kube_resource::<Gone>().kube_resource::<Current>()));
    lamps.in_version("v1beta1").create("a", json!({"spec": {"size": 3}})).accepted();
    assert_eq!(lamps.in_version("v1").get("a").accepted()["spec"]["size"], 3);
    assert_eq!(lamps.in_version("v1alpha1").get("a").status, 404);
    let stored = cluster().crd(Current::crd_name()).accepted();
    assert_eq!(stored["status"]["storedVersions"], json!(["v1"]));

    assert_refused(old(), &["no version is marked `storage`"]);
    assert_refused(
        old().kube_resource::<Current>().kube_resource::<Next>(),
        &["v2 and v1 are all marked", "`#[kube(storage = false)]`"],
    );
}

#[test]
fn kubes_paths_and_names_are_checked() {
    spec! {
        #[kube(version = "v1", kind = "Typo", status = "Seen", shortname = "Big")]
        #[kube(printcolumn(name = "Size", type_ = "integer", json_path = ".spec.sise"))]
        #[kube(scale(spec_replicas_path = ".spec.size", status_replicas_path = ".status.count"))]
        TypoSpec
    }
    let parts = ["did you mean `size`?", "no field `count`", "Big"];
    assert_refused(Bundle::new().kube_resource::<Typo>(), &parts);

    spec! {
        #[kube(version = "v1", kind = "Odd")]
        #[kube(printcolumn(name = "Size", type_ = "int", json_path = ".spec.size"))]
        OddSpec
    }
    assert_refused(
        Bundle::new().kube_resource::<Odd>(),
        &["bad-field-column", "cannot be \"int\"", "`integer`"],
    );
}

#[test]
fn the_spec_type_gives_the_same_crd_as_kubes_type() {
    spec! { #[kube(version = "v1", kind = "Foo")] FooSpec }
    let [by_spec, by_root] =
        [Bundle::new().resource::<FooSpec>(), Bundle::new().kube_resource::<Foo>()];
    assert_eq!(by_spec.to_yaml().unwrap(), by_root.to_yaml().unwrap());
}

#[test]
fn a_type_may_keep_both_schemas() {
    #[derive(
        CustomResource,
        CustomResourceSchema,
        schemars::JsonSchema,
        Serialize,
        Deserialize,
        Clone,
        Debug,
    )]
    #[kube(group = "declared.kube.example.com", version = "v1", kind = "Both", schema = "derived")]
    struct BothSpec {
        #[schemars(range(min = 1))]
        #[crd(minimum = 1)]
        shared: i32,
        #[schemars(range(min = 1))]
        #[crd(ignore_foreign_attributes)]
        theirs: u8,
    }
    let minimum = |crd: &Value, field: &str| {
        let schema = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
        schema["properties"]["spec"]["properties"][field]["minimum"].as_f64().unwrap()
    };
    let (ours, theirs) = (json(built(Bundle::new().kube_resource::<Both>())), json(Both::crd()));
    assert_eq!([minimum(&ours, "shared"), minimum(&ours, "theirs")], [1.0, 0.0]);
    assert_eq!([minimum(&theirs, "shared"), minimum(&theirs, "theirs")], [1.0, 1.0]);
}

#[test]
fn a_panic_in_kubes_own_schema_is_an_error_with_the_way_out() {
    #[derive(CustomResourceSchema, schemars::JsonSchema, Serialize, Deserialize, Clone, Debug)]
    #[serde(tag = "type")]
    enum Storage {
        Disk { size: u8 },
        Cloud { bucket: String },
    }
    #[derive(
        CustomResource,
        CustomResourceSchema,
        schemars::JsonSchema,
        Serialize,
        Deserialize,
        Clone,
        Debug,
    )]
    #[kube(group = "declared.kube.example.com", version = "v1", kind = "Tag", schema = "derived")]
    struct TagSpec {
        storage: Storage,
    }
    assert_refused(Bundle::new().kube_resource::<Tag>(), &["kube panicked", "\"disabled\""]);
}
