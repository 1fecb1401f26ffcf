//! What crd-schema adds to a user's builds and binaries.

use std::fs;
use std::process::Command;

use crate::measure::{Runs, row, run};
use crate::project::{Project, crd_schema};
use crate::sources::{self, Derive, FLAT, GENERATING_MAIN, IDLE_MAIN, NESTED, resource, structs};

/// 300 structs, and the references at the bottom of each API.
fn library(derive: Derive) -> String {
    structs(derive, 5, NESTED) + IDLE_MAIN
}

/// A project that can use either derive, with its dependencies built.
fn with_both_derives() -> Project {
    let project = Project::new("derives", &format!("{}\nschemars = \"1\"", crd_schema("")));
    project.cargo("check");
    project.cargo("build");
    project
}

pub fn derive(runs: Runs) {
    let project = with_both_derives();
    let libraries = [Derive::Neither, Derive::Ours, Derive::Schemars].map(library);
    for verb in ["check", "build"] {
        let [neither, neither_again, ours, ours_again, peer, peer_again] = runs.least(|| {
            let [[a, b], [c, d], [e, f]] = libraries.each_ref().map(|source| {
                let edited = source.replace("Field 4 of type 150.", "An edit.");
                assert_ne!(*source, edited);
                [project.compile_afresh(verb, source), project.compile(verb, &edited)]
            });
            [a, b, c, d, e, f]
        });
        let added = |when: &str, neither: f64, ours: f64, peer: f64| {
            let measure = format!("CPU that the derive adds to `cargo {verb}`{when}");
            row(&measure, "s", ours - neither, "`derive(JsonSchema)`", peer - neither);
        };
        added("", neither, ours, peer);
        added(", after a one-line edit", neither_again, ours_again, peer_again);
    }
}

pub fn clean(runs: Runs) {
    let (ours, kube) = (sources::SMALLEST_OF_OURS, sources::SMALLEST_OF_KUBE);
    // The peer is between our two builds, so that each is measured right beside it.
    let builds = [
        (Project::new("bare", &crd_schema("default-features = false")), ours),
        (Project::new("kube", sources::KUBE_DEPENDENCIES), kube),
        (Project::new("default", &crd_schema("")), ours),
    ];
    let [bare, kube, default] = runs.least(|| {
        builds.each_ref().map(|(project, source)| {
            project.remove("target");
            project.compile("build", source)
        })
    });
    for (features, ours) in [("no default features", bare), ("default features", default)] {
        let measure = format!("CPU of a clean debug build of the smallest generator, {features}");
        row(&measure, "s", ours, "kube-derive", kube);
    }
}

pub fn growth(runs: Runs) {
    let project = with_both_derives();
    let [small, large] = [1, 10].map(|apis| {
        structs(Derive::Ours, apis, FLAT) + &resource(apis * FLAT[0]) + GENERATING_MAIN
    });
    let [idle, few, many] = runs.least(|| {
        [IDLE_MAIN, &small, &large].map(|source| project.compile_afresh("check", source))
    });
    row("CPU of `cargo check`, 600 structs", "s", many - idle, "60 structs", few - idle);

    let [[few], [many]] = [small, large].map(|source| {
        project.compile("build", &source);
        runs.least(|| [run(&mut Command::new(project.folder.join("target/debug/user"))).cpu])
    });
    row("CPU to generate and check their CRD 5 times, debug", "s", many, "60 structs", few);
}

/// A size is the same on every run.
pub fn size(_: Runs) {
    let project = Project::new("size", &crd_schema(""));
    let [neither, ours] = [Derive::Neither, Derive::Ours].map(|derive| {
        project.compile("build --release", &library(derive));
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
