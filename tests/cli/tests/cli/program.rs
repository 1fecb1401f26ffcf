//! What all commands have in common: paths, streams and colour.

use std::fs::File;

use crate::folder::{Folder, Run};
use crate::{LAMPS, NAMESPACE};

#[test]
fn every_help_has_examples() {
    for command in ["", "check", "validate", "diff", "docs", "json-schema", "import"] {
        let run = Folder::with(&[]).run(&format!("{command} --help"));
        run.exits(0).prints("Examples:\n").prints(&format!("  crd-schema {command}"));
    }
}

#[test]
fn a_wrong_command_line_or_path_means_that_it_could_not_run() {
    let folder = Folder::with(&[("lamps.yaml", LAMPS)]);
    folder.run("").exits(2);
    folder.run("check").exits(2).complains("<PATH>");
    folder.run("check --kubernetes 1.29 lamps.yaml").exits(2).complains("target 1.30 or newer");
    folder.run("check lamps.yaml absent.yaml").exits(2).complains("cannot read `absent.yaml`");
    folder
        .run("validate --crds lamps.yaml --old - -")
        .exits(2)
        .complains("both the old and the new");
    let run = folder.run("check --format json absent.yaml").exits(2);
    assert_eq!(run.findings(), ["cannot-read null:null"]);
}

#[test]
fn finding_no_crd_is_a_failure() {
    let folder =
        Folder::with(&[("ns.yaml", NAMESPACE), ("empty.yaml", ""), ("notes/a.txt", LAMPS)]);
    for command in ["check", "docs", "json-schema", "diff ns.yaml", "validate ns.yaml --crds"] {
        for path in ["ns.yaml", "empty.yaml", "notes", "-"] {
            folder.run(&format!("{command} {path}")).exits(2).complains("error[no-crd]");
        }
    }
}

#[test]
fn a_folder_gives_its_manifests_once_and_in_order() {
    let broken = "apiVersion: [";
    let folder = Folder::with(&[
        ("all/z.YML", broken),
        ("all/sub/a.json", broken),
        ("all/lamps.yaml", LAMPS),
        ("all/values.yaml", "replicas: 1"),
        ("all/.git/a.yaml", broken),
        ("all/README.md", broken),
    ]);
    let run = folder.run("check --format json all all/lamps.yaml").exits(1);
    let found: Vec<_> = run.findings().iter().map(|found| found.replace("\\\\", "/")).collect();
    assert_eq!(found, ["yaml-syntax all/sub/a.json:1", "yaml-syntax all/z.YML:1"]);
    assert_eq!(run.json()["summary"]["accepted"], 1);
    assert_eq!(run.json()["leftOut"][0]["reason"], "not-a-manifest");
    folder.run("check all/lamps.yaml all/values.yaml").exits(1).prints("error[not-a-manifest]");
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with(&[("bad.yaml", &LAMPS.replace("maximum", "maximun"))]);
    let input = File::open(folder.path("bad.yaml")).unwrap();
    Run::of(folder.program("check -").stdin(input)).exits(1).prints("--> <stdin>:27:17");
}

#[test]
fn colour_follows_the_environment() {
    let folder = Folder::with(&[("bad.yaml", "a: [")]);
    let has_colour = |variables: &[&str]| {
        let mut command = folder.program("check bad.yaml");
        Run::of(command.envs(variables.iter().map(|name| (name, "1")))).stdout.contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    let named = LAMPS.replace("lamps.example.com", r#""\e[2J""#).replace("maximum", r#""\e[2J""#);
    let run = Folder::with(&[("a.yaml", &named)]).run("check a.yaml").exits(1);
    assert!(!run.stdout.contains('\x1b'), "{run:?}");
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let folder = Folder::with(&[("lamps.yaml", LAMPS), ("bad.yaml", "a: [")]);
    for (arguments, status) in [("docs lamps.yaml", 0), ("check bad.yaml", 1), ("--help", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(folder.program(arguments).stdout(writer)).exits(status).stderr, "");
    }
}

#[test]
fn the_deepest_input_fits_the_stack_of_every_thread() {
    let nested = |open: &str, core: &str, close: &str, depth| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let crd = |plural: &str, depth| {
        let free = "{type: object, x-kubernetes-preserve-unknown-fields: true, maxProperties: 1}";
        let schema = nested("{type: object, properties: {a: ", free, "}}", depth);
        format!(
            "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: {plural}s.a.io}}, \
             spec: {{group: a.io, scope: Cluster, names: {{kind: {plural}, plural: {plural}s}}, \
             versions: [{{name: v1, served: true, storage: true, schema: {{openAPIV3Schema: {schema}}}}}]}}}}\n---\n"
        )
    };
    let object = format!(
        "{{apiVersion: a.io/v1, kind: b, metadata: {{name: c}}, a: {}}}\n---\n",
        nested("{a: ", "1", "}", 299)
    );
    let folder = Folder::with(&[
        ("crds.yaml", &["b", "c", "d"].map(|plural| crd(plural, 127)).concat()),
        ("deeper.yaml", &crd("b", 140)),
        ("objects.yaml", &object.repeat(8)),
    ]);
    folder.run("check crds.yaml").exits(0);
    folder.run("validate --crds crds.yaml --old objects.yaml objects.yaml").exits(0);
    folder.run("check deeper.yaml").exits(1).prints("error[schema-too-deep]");
}
