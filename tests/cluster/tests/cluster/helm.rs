//! Real Helm installs and upgrades our CRDs, and the server holds what we generated.

#![allow(dead_code)]

use std::fs;
use std::path::Path;

use cluster_tests::cluster;
use crd_schema::{Bundle, Crd, CustomResourceSchema};

pub fn write_chart(chart: &Path, folder: &str, crd: &Crd, text: &str) {
    fs::create_dir_all(chart.join(folder)).unwrap();
    fs::write(chart.join("Chart.yaml"), "apiVersion: v2\nname: crds\nversion: 1.0.0\n").unwrap();
    fs::write(chart.join(folder).join(crd.file_name()), text).unwrap();
}

#[derive(CustomResourceSchema)]
struct Limits {
    /// Set it with {{ .Values.x }}, or it is <no value>. It has a second sentence.
    #[crd(minimum = 10, maximum = 20161216, multiple_of = 2, default = 1000000)]
    size: i64,
}

fn generated<T: CustomResourceSchema>(max_desc_len: usize) -> Crd {
    Bundle::new().resource::<T>().max_desc_len(max_desc_len).build().unwrap().remove(0)
}

#[track_caller]
fn assert_holds(crd: &Crd) {
    cluster().established(crd.name());
    let generated = serde_json::to_value(crd).unwrap();
    assert!(generated.to_string().contains("{{ .Values.x }}, or it is <no value>."));
    assert_eq!(
        cluster().crd(crd.name()).accepted()["spec"]["versions"],
        generated["spec"]["versions"]
    );
}

#[test]
fn from_templates() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "helm.test", version = "v1")]
    struct TemplatedSpec(Limits);
    let chart = tempfile::tempdir().unwrap();
    for (verb, max_desc_len) in [("install", 60), ("upgrade", 200)] {
        let crd = generated::<TemplatedSpec>(max_desc_len);
        write_chart(chart.path(), "templates", &crd, &crd.to_helm_template());
        cluster()
            .run("helm", &[verb, "templated", chart.path().to_str().unwrap(), "--set=x=1"], "")
            .clean();
        assert_holds(&crd);
    }
}

#[test]
fn from_the_crds_folder() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "helm.test", version = "v1")]
    struct PlainSpec(Limits);
    let chart = tempfile::tempdir().unwrap();
    let path = chart.path().to_str().unwrap();
    let (old, new) = (generated::<PlainSpec>(60), generated::<PlainSpec>(200));
    write_chart(chart.path(), "crds", &old, &old.to_yaml());
    cluster().run("helm", &["install", "plain", path], "").clean();
    assert_holds(&old);

    // Helm leaves `crds/` alone on an upgrade, so the docs give this step.
    write_chart(chart.path(), "crds", &new, &new.to_yaml());
    cluster().run("helm", &["upgrade", "plain", path], "").clean();
    assert_holds(&old);
    let crds = cluster().run("helm", &["show", "crds", path], "").clean();
    cluster()
        .run("kubectl", &["apply", "--server-side", "--force-conflicts", "-f", "-"], &crds)
        .clean();
    assert_holds(&new);
}
