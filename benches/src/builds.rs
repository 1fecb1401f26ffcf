//! What crd-schema adds to a user's builds and binaries.

use std::fs;
use std::process::Command;

use crate::measure::{best, row, run};
use crate::project::{Project, crd_schema};
use crate::sources::{self, Derive, GENERATING_MAIN, IDLE_MAIN, resource, structs};

const DERIVES: [Derive; 3] = [Derive::Neither, Derive::Ours, Derive::Schemars];

/// A project that can use either derive, with its dependencies built.
fn with_both_derives() -> Project {
    let project = Project::new("derives", &format!("{}\nschemars = \"1\"", crd_schema("")));
    project.cargo("check");
    project.cargo("build");
    project
}

pub fn derive() {
    let project = with_both_derives();
    let added = |measure: &str, cost: &dyn Fn(&str) -> f64| {
        let [neither, ours, schemars] =
            DERIVES.map(|derive| cost(&(structs(derive, 300) + IDLE_MAIN)));
        row(measure, "s", ours - neither, "`derive(JsonSchema)`", schemars - neither);
    };
    for verb in ["check", "build"] {
        let measure = format!("CPU that the derive adds to `cargo {verb}`");
        added(&measure, &|source| best(|| project.compile_afresh(verb, source)));
        added(&format!("{measure}, after a one-line edit"), &|source| {
            project.compile_afresh(verb, source);
            let mut edits = 0;
            best(|| {
                edits += 1;
                project.compile(
                    verb,
                    &source.replace("Field 4 of type 150.", &format!("Edit {edits}.")),
                )
            })
        });
    }
}

pub fn clean() {
    let clean_build = |name, dependencies: &str, source| {
        let project = Project::new(name, dependencies);
        project.remove("target");
        project.compile("build", source)
    };
    let kube = clean_build("kube", sources::KUBE_DEPENDENCIES, sources::SMALLEST_OF_KUBE);
    for (features, options) in
        [("no default features", "default-features = false"), ("default features", "")]
    {
        let ours = clean_build("smallest", &crd_schema(options), sources::SMALLEST_OF_OURS);
        row(
            &format!("CPU of a clean debug build of the smallest generator, {features}"),
            "s",
            ours,
            "kube-derive",
            kube,
        );
    }
}

pub fn growth() {
    let project = with_both_derives();
    let [small, large] = [60, 600].map(|count| {
        let source = structs(Derive::Ours, count) + &resource(count) + GENERATING_MAIN;
        let baseline = best(|| project.compile_afresh("check", IDLE_MAIN));
        let compile = best(|| project.compile_afresh("check", &source)) - baseline;
        project.cargo("build");
        (compile, best(|| run(&mut Command::new(project.folder.join("target/debug/user"))).cpu))
    });
    row("CPU of `cargo check`, 600 structs", "s", large.0, "60 structs", small.0);
    row("CPU to generate and check their CRD 5 times, debug", "s", large.1, "60 structs", small.1);
}

pub fn size() {
    let project = Project::new("size", &crd_schema(""));
    let [neither, ours] = [Derive::Neither, Derive::Ours].map(|derive| {
        project.write("src/lib.rs", &(structs(derive, 300) + IDLE_MAIN));
        project.cargo("build --release");
        fs::metadata(project.folder.join("target/release/user")).expect("a binary").len() as f64
            / 1e3
    });
    row(
        "Release binary that derives 300 structs and never generates",
        "kB",
        ours,
        "without the derive",
        neither,
    );
}
