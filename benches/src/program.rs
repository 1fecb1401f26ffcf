//! The `crd-schema` program beside a running API server.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use cluster_tests::{cluster, corpus};
use serde_json::{Value, json};

use crate::measure::{Runs, row, run};
use crate::project::{program, scratch};

const OBJECTS: usize = 10_000;

pub fn against_the_server(runs: Runs) {
    let program = program();
    check(&program, runs);
    validate(&program, runs);
}

/// The files of the corpus that hold a CRD which installs.
pub fn valid_crds() -> Vec<PathBuf> {
    let verdicts = fs::read_to_string(corpus().join("verdicts.tsv")).expect("the corpus");
    let valid =
        verdicts.lines().filter_map(|line| line.split_once("\taccepted")).map(|(file, _)| file);
    valid.filter(|file| file.starts_with("crds/")).map(|file| corpus().join(file)).collect()
}

fn check(program: &Path, runs: Runs) {
    let files = valid_crds();
    let ours = || run(Command::new(program).args(["check", "--kubernetes=1.34"]).args(&files));

    let flags: Vec<_> = files.iter().map(|file| format!("--filename={}", file.display())).collect();
    let arguments: Vec<_> = ["create", "--dry-run=server"]
        .into_iter()
        .chain(flags.iter().map(String::as_str))
        .collect();
    let kubectl = cluster();
    let theirs = || {
        let start = Instant::now();
        assert!(kubectl.run("kubectl", &arguments, "").success);
        start.elapsed().as_secs_f64()
    };
    let measure =
        format!("`crd-schema check` on {} CRDs (peak {:.0} MB)", files.len(), ours().megabytes);
    let [ours, theirs] = runs.least(|| [ours().wall, theirs()]);
    row(&measure, "s", ours, "`kubectl create --dry-run=server`", theirs);
}

/// An HTTPRoute of the usual size, which meets some thirty rules on its way in.
fn route(index: usize) -> Value {
    json!({"spec": {
        "parentRefs": [{"name": "gateway"}],
        "hostnames": [format!("app{index}.example.com")],
        "rules": [{
            "matches": [{"path": {"type": "PathPrefix", "value": format!("/v{index}")}}],
            "backendRefs": [{"name": format!("service-{index}"), "port": 8080}],
        }],
    }})
}

fn validate(program: &Path, runs: Runs) {
    let crd = corpus().join("crds/gateway-api/gateway.networking.k8s.io_httproutes.yaml");
    cluster().run("kubectl", &["create", &format!("--filename={}", crd.display())], "").clean();
    let routes = cluster().established("httproutes.gateway.networking.k8s.io");
    let objects: Vec<_> =
        (0..OBJECTS).map(|index| routes.object(&format!("route-{index}"), route(index))).collect();

    let file = scratch().join("objects.yaml");
    let ours = |objects: &[Value]| {
        let documents = objects
            .iter()
            .map(|object| format!("---\n{}", serde_saphyr::to_string(object).expect("YAML")));
        fs::write(&file, documents.collect::<String>()).expect("a writable target folder");
        let mut command = Command::new(program);
        command.args(["validate", "--kubernetes=1.34", "--crds"]).args([&crd, &file]);
        runs.least(|| [run(&mut command).wall])
    };
    let ([tenth], [all]) = (ours(&objects[..OBJECTS / 10]), ours(&objects));

    let path = format!("{}?dryRun=All&fieldValidation=Strict", routes.path());
    let start = Instant::now();
    for object in &objects {
        cluster().send("POST", &path, "application/json", &object.to_string()).accepted();
    }
    let measure = format!("`crd-schema validate` on {OBJECTS} HTTPRoutes");
    row(&measure, "s", all, "dry runs over one connection", start.elapsed().as_secs_f64());
    row(&measure, "s", all, "a tenth as many", tenth);
}
