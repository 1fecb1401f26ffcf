//! Folders as projects keep them, and `crd-schema.toml`.

use std::fs::File;

use serde_json::json;

use crate::folder::{Folder, Run};
use crate::{DESK, LAMPS};

const PATCH: &str = include_str!("../../files/ci/kubebuilder-layout/patches/note.yaml");
const BROKEN: &str = "apiVersion: v1\nkind: [";

fn left_out(run: &Run) -> Vec<String> {
    let brief = |entry: &serde_json::Value| format!("{} {}", entry["reason"], entry["file"]);
    let all = run.json()["leftOut"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>();
    all.iter().map(|entry| entry.replace('"', "").replace("\\\\", "/")).collect()
}

#[test]
fn a_kubebuilder_folder_passes_with_no_flag() {
    let run = Folder::copy_of("ci").run("check --deny-warnings kubebuilder-layout").exits(0);
    assert_eq!(
        run.stdout,
        "Left out: 1 kustomize patch and 1 file with no manifest\nKubernetes 1.30: 1 CRD accepted, 0 refused\n"
    );
    Folder::copy_of("ci").run("check kubebuilder-layout/patches/note.yaml").exits(1);
}

#[test]
fn a_patch_is_known_however_it_is_named() {
    for (kustomization, is_patch) in [
        ("patchesStrategicMerge: [../p/a.yaml]", true),
        ("patchesJson6902:\n- {path: ./../p/a.yaml, target: {kind: A}}", true),
        ("patches:\n# Turn these on.\n#- path: ../p/a.yaml\nconfigurations: []", true),
        ("resources: []\n#patchesStrategicMerge:\n#  - '../p/a.yaml' # why", true),
        ("patches: []\nresources:\n#- ../p/a.yaml", false),
        ("patches: []\n#resources:\n#- ../p/a.yaml", false),
        ("patches: [{path: ../p/a.yaml}]\nresources: [../p/a.yaml]", false),
    ] {
        let files =
            [("k/kustomization.yml", kustomization), ("p/a.yaml", PATCH), ("l.yaml", LAMPS)];
        Folder::with(&files).run("check .").exits(if is_patch { 0 } else { 1 });
    }
    let files = [("kustomization.yaml", "patches: ["), ("l.yaml", LAMPS)];
    Folder::with(&files).run("check .").exits(1).prints("kustomization.yaml:1");
}

#[test]
fn templates_and_other_files_are_counted_and_stay_errors_when_named() {
    let template = format!("{{{{- if .Values.crds }}}}\n{LAMPS}{{{{- end }}}}\n");
    let folder = Folder::with(&[
        ("chart/Chart.yaml", "apiVersion: v2\nname: lamps"),
        ("chart/values.yaml", "crds: true"),
        ("chart/templates/crds/lamps.yaml", &template),
        ("chart/templates/plain.yaml", LAMPS),
        ("mkdocs.yml", "emoji: !!python/name:a.b\n- c"),
        ("tsconfig.json", "{ // why\n}"),
    ]);
    let run = folder.run("check --deny-warnings --format json .").exits(0);
    assert_eq!(run.json()["summary"]["accepted"], 1);
    assert_eq!(left_out(&run)[1], "template ./chart/templates/crds/lamps.yaml");
    folder.run("check .").prints("Left out: 1 chart template and 4 files with no manifest\n");
    folder.run("check chart/templates/crds").exits(2).complains("helm template --include-crds");
    folder.run("check . chart/templates/crds/lamps.yaml").exits(1).prints("error[helm-template]");
    folder.run("check . mkdocs.yml").exits(1).prints("error[not-a-manifest]");
}

#[test]
fn a_damaged_manifest_is_never_left_out() {
    let headless = LAMPS.lines().filter(|line| !line.starts_with(['a', 'k'])).collect::<Vec<_>>();
    for damaged in [BROKEN, &headless.join("\n"), &LAMPS.replace("kind: Custom", "Kind: Custom")] {
        Folder::with(&[("a.yaml", damaged), ("l.yaml", LAMPS)]).run("check .").exits(1);
    }
}

#[test]
fn an_exclusion_reads_as_in_gitignore() {
    let folder = Folder::with(&[("l.yaml", LAMPS), ("a/test/b.yaml", BROKEN)]);
    for pattern in ["test", "test/", "b.*", "a/test", "./a", "/a/**", "a/*/b.yaml", "**/test/**"] {
        folder.run(&format!("check . --exclude {pattern}")).exits(0).prints("1 excluded path");
    }
    for pattern in ["/test", "test/b.yaml", "a/*.yaml", "tes"] {
        folder.run(&format!("check . --exclude {pattern}")).exits(1);
    }
    folder.run("check l.yaml a/test --exclude test").exits(1);
    folder.run("check . --exclude *.{yaml,yml}").exits(2).complains("a pattern for each");
}

#[test]
fn the_config_serves_every_folder_below_it() {
    let config = "\u{feff}format = 1\r\nkubernetes = \"1.33\"\r\nexclude = [\"a/test\"]\r\n\
        allow = [\"near-kind\", \"values-added\"]\r\nskip = [\"other.io/*\"]\r\n";
    let other = "apiVersion: other.io/v1\nkind: Fan\nmetadata: {name: a}\n";
    let folder = Folder::with(&[
        ("crd-schema.toml", config),
        ("a/l.yaml", LAMPS),
        ("a/desk.yaml", DESK),
        ("a/fan.yaml", other),
        ("a/test/b.yaml", BROKEN),
        ("slip.yaml", &DESK.replace("kind: Lamp", "kind: Lamb")),
    ]);
    let within = |arguments| Run::of(folder.program(arguments).current_dir(folder.path("a")));
    within("check .").exits(0).prints("Kubernetes 1.33:");
    within("check --kubernetes 1.31 .").exits(0).prints("Kubernetes 1.31:");
    within("validate --crds . --require-crds .").exits(0);
    folder.run("validate --crds a --deny-warnings .").exits(0);
    folder.write("a/.git/HEAD", "");
    within("check .").exits(1);
}

#[test]
fn a_mistake_in_the_config_has_its_line() {
    for (line, words) in [
        ("kubernetes = 1.30", "put quotes around it"),
        ("kubernetes = \"1.29\"", "1.30 or newer"),
        ("excludes = []", "did you mean `exclude`?"),
        ("exclude = \"a\"", "put brackets around it"),
        ("exclude = [\"a/***\"]", "not a pattern"),
        ("allow = [\"near-knid\"]", "did you mean `near-kind`?"),
        ("allow = [\"value-added\"]", "did you mean `values-added`?"),
        ("skip = [\"a.io/v1/Fan\"]", "`a.io/Fan`"),
        ("skip = [\"a.io/v1\"]", "`a.io/Kind`"),
        ("exclude: [a]", "not TOML"),
        ("format = 2", "newer crd-schema"),
    ] {
        let folder =
            Folder::with(&[("crd-schema.toml", &format!("# Ours.\n{line}\n")), ("l.yaml", LAMPS)]);
        folder.run("check l.yaml").exits(2).complains("crd-schema.toml:2:").complains(words);
    }
}

#[test]
fn allow_silences_no_error() {
    let folder = Folder::with(&[("l.yaml", &LAMPS.replace("maximum", "maximun"))]);
    folder.run("check --allow unknown-key l.yaml").exits(1).prints("Not silenced: `unknown-key`");
}

#[test]
fn a_rendered_chart_gives_both_crds_and_objects() {
    let desk = DESK.replace("watts:", "wats:");
    let rendered = format!(
        "---\n# Source: c/crds/lamps.yaml\n{LAMPS}---\n# Source: c/templates/desk.yaml\n{desk}---\n{desk}"
    );
    let folder = Folder::with(&[("all.yaml", &rendered)]);
    let piped = |arguments| {
        Run::of(folder.program(arguments).stdin(File::open(folder.path("all.yaml")).unwrap()))
    };
    piped("validate --crds - -").exits(1).prints("= source: c/templates/desk.yaml\n");
    let findings = piped("validate --format json --crds - -").json()["findings"].take();
    let mut sources: Vec<_> =
        findings.as_array().unwrap().iter().map(|one| &one["source"]).collect();
    sources.dedup();
    assert_eq!(json!(sources), json!(["c/templates/desk.yaml", null]));
}

#[test]
fn a_crd_that_needs_a_newer_release_has_one_error() {
    let rules = [
        "isSemver(self)",
        "!format.dns1123Label().validate(self).hasValue()",
        "isSemver(self + '')",
    ];
    let rules = rules.map(|rule| json!({ "rule": rule }));
    let spec = json!({"type": "string", "maxLength": 9, "x-kubernetes-validations": rules});
    let crd = crate::table::manifest_of(&json!({ "spec": spec })).to_string();
    let folder = Folder::with(&[("l.json", &crd)]);
    let run = folder.run("check --format json l.json").exits(1);
    assert_eq!(run.findings(), ["rule-needs-newer-release l.json:1"]);
    run.prints("the CRD needs Kubernetes 1.34").prints("isSemver");
    folder.run("check --kubernetes 1.34 l.json").exits(0);
}

#[test]
fn no_object_passes_for_lack_of_a_crd() {
    let folder = Folder::copy_of("ci");
    let run = |flags| {
        folder.run(&format!(
            "validate --crds lamp-crd.yaml --format json {flags} unknown-kind.yaml own.yaml"
        ))
    };
    folder.write(
        "own.yaml",
        format!("{}---\napiVersion: apps/v1\nkind: Deployment\n", crate::NAMESPACE),
    );
    let skipped = |group, kind| json!({"group": group, "kind": kind, "count": 1});
    assert_eq!(
        run("").exits(0).json()["skipped"],
        json!([
            skipped("", "Namespace"),
            skipped("apps", "Deployment"),
            skipped("example.com", "Lantern"),
            skipped("lighting.example.com", "Lamp")
        ])
    );
    assert_eq!(
        run("--require-crds").exits(1).findings(),
        ["missing-crd unknown-kind.yaml:6", "missing-crd unknown-kind.yaml:10"]
    );
    run("--require-crds --skip example.com/Lantern --skip lighting.*/*").exits(0);
    folder.write("own.yaml", "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\n");
    run("--require-crds --skip *example.com/*")
        .exits(1)
        .prints("--skip gateway.networking.k8s.io/Gateway");
}

#[test]
fn server_side_apply_refuses_a_null_that_a_create_drops() {
    let folder = Folder::copy_of("ci");
    folder.run("validate --crds lamp-crd.yaml ssa-null.yaml").exits(0);
    folder
        .run("validate --crds lamp-crd.yaml --server-side ssa-null.yaml")
        .exits(1)
        .prints("spec.timer");
}

#[test]
fn old_judges_a_replace_and_says_so() {
    let folder = Folder::copy_of("ci");
    let run =
        folder.run("validate --crds lamp-crd.yaml --old apply-merge.old.yaml apply-merge.new.yaml");
    run.exits(1).prints("serial cannot be removed").prints("validated as a replace");
    folder.run("validate --help").prints("validated as a replace");
}
