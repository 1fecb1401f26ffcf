//! `crd-schema import` beside kopium, which must be on the `PATH`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Runs, row, run};
use crate::program::valid_crds;
use crate::project::{Project, crd_schema, program, scratch};
use crate::sources::IDLE_MAIN;

pub fn beside_kopium(runs: Runs) {
    let program = program();
    let command = |program: &Path, flags: &str, file: &Path| {
        let mut command = Command::new(program);
        command.args(flags.split(' ')).arg(file).stderr(std::process::Stdio::null());
        command
    };
    let plain = |file: &Path| command(&program, "import", file);
    let for_kube = |file: &Path| command(&program, "import --kube", file);
    // With docs and schemars, so that its types can give a CRD too.
    let kopium = |file: &Path| command("kopium".as_ref(), "--auto --filename", file);

    let files = Vec::from_iter(valid_crds().iter().map(|file| storage_version(file)));
    let types = |import: &dyn Fn(&Path) -> Command| {
        let is_type = |line: &&str| {
            ["pub struct ", "pub enum "].iter().any(|start| line.trim_start().starts_with(start))
        };
        files.iter().map(|file| source(import(file)).lines().filter(is_type).count() as f64).sum()
    };
    let measure = format!("Types for {} CRDs", files.len());
    row(&measure, "", types(&plain), "kopium", types(&kopium));
    row(&format!("{measure}, with `--kube`"), "", types(&for_kube), "kopium", types(&kopium));

    let size = |file: &&PathBuf| fs::metadata(file).expect("a file just written").len();
    let largest = files.iter().max_by_key(size).expect("a corpus");
    let [ours, theirs] =
        runs.least(|| [run(&mut plain(largest)).wall, run(&mut kopium(largest)).wall]);
    row("`crd-schema import` of the largest", "s", ours, "kopium", theirs);

    let dependencies = [
        &crd_schema(r#"features = ["k8s-openapi"]"#),
        r#"k8s-openapi = { version = "0.29", features = ["latest", "schemars"] }"#,
        r#"kube = { version = "5", default-features = false, features = ["derive"] }"#,
        "schemars = \"1\"\nserde_json = \"1\"",
    ];
    let project = Project::new("import", &dependencies.join("\n"));
    project.cargo("build");
    let sources = [plain(largest), for_kube(largest), kopium(largest)];
    let sources = sources.map(|import| format!("{}\n{IDLE_MAIN}", source(import)));
    let [plain, for_kube, theirs] =
        runs.least(|| sources.each_ref().map(|source| project.compile_afresh("build", source)));
    row("CPU to build its types, debug", "s", plain, "kopium", theirs);
    row("CPU to build its types, debug, with `--kube`", "s", for_kube, "kopium", theirs);
}

/// A file with the same CRD, less the versions that are not stored.
fn storage_version(file: &Path) -> PathBuf {
    let manifest = crd_schema::read_objects(fs::read(file).expect("the corpus"));
    let mut crd = manifest.expect("a valid CRD").remove(0);
    let versions = crd["spec"]["versions"].as_array_mut().expect("a valid CRD");
    versions.retain(|version| version["storage"] == true);
    let copy = scratch().join(file.file_name().expect("a file"));
    fs::write(&copy, crd.to_string()).expect("a writable target folder");
    copy
}

fn source(mut import: Command) -> String {
    let output = import.output().expect("kopium on the PATH");
    assert!(output.status.success(), "{import:?}");
    String::from_utf8(output.stdout).expect("Rust source")
}
