//! k8s-openapi's types as fields.

mod covered;
mod topology;

use cluster_tests::cluster;
use crd_schema::{Bundle, Crd, CustomResourceSchema, crd_for};
use k8s_openapi::api::core::v1::PodTemplateSpec;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use serde_json::{Value, json};

#[derive(CustomResourceSchema)]
#[crd(group = "kubernetes.example.com", version = "v1")]
#[crd(print_column(name = "Ready", json_path = r#".spec.conditions[?(@.type=="Ready")].status"#))]
#[expect(dead_code)]
struct WorkloadSpec {
    #[crd(max_desc_len = 0, at("spec.containers", max_items = 2), at("spec.volumes", schemaless))]
    template: Option<PodTemplateSpec>,
    conditions: Option<Vec<Condition>>,
    #[crd(print_column = "Size")]
    size: Option<Quantity>,
}

fn condition(name: &str) -> Value {
    let time = "2030-01-31T09:30:00Z";
    json!({ "type": name, "status": "True", "reason": "Done", "message": "", "lastTransitionTime": time })
}

#[test]
fn managers_share_lists_within_their_limits() {
    let workloads = cluster().install(&crd_for::<WorkloadSpec>().unwrap());
    let apply = |manager: &str| {
        let container = json!({ "name": manager, "ports": [{ "containerPort": 80 }] });
        let template = json!({ "spec": { "containers": [container] } });
        let spec = json!({ "template": template, "conditions": [condition(manager)] });
        workloads.apply("shared", manager, json!({ "spec": spec }))
    };
    apply("app").accepted();
    let spec = apply("mesh").accepted()["spec"].take();
    assert_eq!(spec["conditions"], json!([condition("app"), condition("mesh")]));
    let ports = json!([{ "containerPort": 80, "protocol": "TCP" }]);
    assert_eq!(
        spec["template"]["spec"]["containers"],
        json!([{ "name": "app", "ports": ports }, { "name": "mesh", "ports": ports }])
    );
    apply("third").refused_with("must have at most 2 items");

    let volumes =
        json!({ "template": { "spec": { "containers": [], "volumes": [{ "new": 1 }] } } });
    assert_eq!(workloads.try_spec(volumes.clone()).accepted()["spec"], volumes);
    workloads.try_spec(json!({ "size": "banana" })).refused_with("spec.size");
    for size in [json!(2), json!("500m"), json!("1.5Gi"), json!("-.5e3"), json!("1E")] {
        workloads.try_spec(json!({ "size": size })).accepted();
    }
    let twice = json!({ "conditions": [condition("Ready"), condition("Ready")] });
    workloads.try_spec(twice).refused_with("Duplicate value");
    let long = "a".repeat(32769);
    for (key, value) in
        [("status", "Yes"), ("reason", ""), ("reason", "Not ready"), ("message", &long)]
    {
        let mut wrong = condition("Ready");
        wrong[key] = json!(value);
        let reply = workloads.try_spec(json!({ "conditions": [wrong] }));
        reply.refused_with(&format!("spec.conditions[0].{key}"));
    }
}

#[test]
fn two_pod_templates_fit_plain_apply_without_descriptions() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "kubernetes.example.com", version = "v1")]
    #[expect(dead_code)]
    struct PairSpec {
        leader: PodTemplateSpec,
        worker: PodTemplateSpec,
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "kubernetes.example.com", version = "v1")]
    #[expect(dead_code)]
    struct CoupleSpec {
        #[crd(max_desc_len = 0)]
        leader: PodTemplateSpec,
        #[crd(max_desc_len = 0)]
        worker: PodTemplateSpec,
    }
    let apply = |crd: &Crd| {
        println!("{}: {} bytes of JSON", crd.name(), serde_json::to_string(crd).unwrap().len());
        cluster().run(
            "kubectl",
            &["apply", "--dry-run=server", "--validate=false", "-f", "-"],
            &crd.to_yaml(),
        )
    };
    let whole = crd_for::<PairSpec>().unwrap();
    assert!(whole.warnings()[0].help().unwrap().contains("max_desc_len"), "{:?}", whole.warnings());
    assert!(apply(&whole).stderr.contains("metadata.annotations: Too long"));

    let bundled = Bundle::new().resource::<PairSpec>().max_desc_len(0).build().unwrap().remove(0);
    for crd in [bundled, crd_for::<CoupleSpec>().unwrap()] {
        assert!(crd.warnings().is_empty(), "{:?}", crd.warnings());
        apply(&crd).clean();
    }
}

#[test]
fn a_crd_comes_back_from_the_cluster_through_k8s_openapi() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "kubernetes.example.com", version = "v1", short_name = "dl")]
    #[expect(dead_code)]
    struct DialSpec {
        #[crd(maximum = 10, multiple_of = 2, default = 4, print_column = "Level")]
        level: u8,
        #[crd(rule = "size(self) < 9")]
        conditions: Vec<Condition>,
        limits: std::collections::BTreeMap<String, Quantity>,
    }
    let crd = crd_for::<DialSpec>().unwrap();
    let typed = CustomResourceDefinition::try_from(&crd).unwrap();
    assert!(serde_json::to_string(&typed).unwrap().contains(r#""maximum":10.0"#));
    cluster()
        .install(&typed)
        .try_spec(json!({ "level": 12, "conditions": [], "limits": {} }))
        .refused_with("spec.level");

    let stored = serde_json::from_value(cluster().crd(crd.name()).accepted()).unwrap();
    for definition in [typed, stored] {
        assert_eq!(Crd::try_from(&definition).unwrap().to_yaml(), crd.to_yaml());
    }
    assert!(crd.to_yaml().contains("maximum: 10\n"));
}
