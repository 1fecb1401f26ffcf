//! Files and folders as people keep them.

use std::fs;

use serde_json::{Value, json};

use crate::folder::{Folder, Run};
use crate::{DESK, LAMPS};

macro_rules! dialect {
    ($name:literal) => {
        include_str!(concat!("../../files/dialect/", $name, ".yaml"))
    };
}

fn validate(object: &str) -> Run {
    let folder = Folder::with(&[("crd.yaml", dialect!("box-crd")), ("a.yaml", object)]);
    folder.run("validate --crds crd.yaml a.yaml")
}

#[test]
fn what_kubectl_refuses_is_refused_with_the_cause() {
    for (file, place, cause) in [
        (dialect!("escaped-slash"), "5:13", "write `/`, with no backslash"),
        (dialect!("bom-after-separator"), "2:1", "byte order mark"),
        (dialect!("leading-dots"), "1:1", "`...` with no document before it"),
        (dialect!("flow-key-two-lines"), "6:3", "keep a key and its `:` on one line"),
        (dialect!("merge-alias-of-list"), "7:3", "with each anchor on a map"),
    ] {
        validate(file).exits(1).prints(&format!("--> a.yaml:{place}\n")).prints(cause);
    }
}

#[test]
fn what_kubectl_takes_has_its_value() {
    for (file, key, value) in [
        (dialect!("tab-in-brackets"), "list", json!(["a", "b"])),
        (dialect!("blank-line-tab"), "w", json!(2)),
        (dialect!("alias-key"), "v", json!({"name": 1})),
        (dialect!("trailing-colon"), "v", json!(["C:", "D:"])),
    ] {
        validate(file).exits(0);
        assert_eq!(crd_schema::read_objects(file).unwrap()[0][key], value);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_entered_stops_the_command() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let folder = Folder::with(&[("crds/lamps.yaml", LAMPS), ("crds/shut/inner/more.yaml", LAMPS)]);
    symlink("nowhere", folder.path("crds/.#lamps.yaml")).unwrap();
    symlink("nowhere", folder.path("crds/dead")).unwrap();
    let allow =
        |name, mode| fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode));
    allow("", 0o755).unwrap();
    // Root may enter anything, and another user may not reach the program where Cargo put it.
    let mut copy = folder.command("cp", "");
    Run::of(copy.args([env!("CARGO_BIN_EXE_program-under-test"), "program"])).exits(0);
    let check = || {
        let mut command = folder.command("./program", "check crds");
        if fs::metadata(folder.path("")).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        Run::of(&mut command)
    };
    for mode in [0o000, 0o444] {
        allow("crds/shut", mode).unwrap();
        let run = check();
        allow("crds/shut", 0o755).unwrap();
        run.exits(2).complains("cannot read `crds/shut");
    }
    fs::rename(folder.path("crds/shut"), folder.path("shut")).unwrap();
    allow("shut", 0o000).unwrap();
    symlink("../shut", folder.path("crds/.cache")).unwrap();
    let hidden = check();
    symlink("../shut", folder.path("crds/link")).unwrap();
    let linked = check();
    allow("shut", 0o755).unwrap();
    hidden.exits(0);
    linked.exits(2).complains("cannot read `crds/link`");
    check().exits(0);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let hostile = "a\u{1b}[2J\u{9b}1m\u{7f}\u{7}\r\u{8}b";
    let mut crd = crd_schema::read_objects(LAMPS).unwrap().remove(0);
    let plain = crd.to_string();
    let spec = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties";
    let rule =
        json!({"rule": format!("self != '' // {hostile}").replace('\r', ""), "message": "no"});
    crd.pointer_mut(spec).unwrap()[hostile] = json!({
        "type": "string", "description": hostile, "enum": [hostile], "default": hostile,
        "x-kubernetes-validations": [rule],
    });
    let mut object = crd_schema::read_objects(DESK).unwrap().remove(0);
    object["metadata"]["name"] = hostile.into();
    object["spec"][hostile] = format!("{hostile}!").into();
    object[hostile] = 1.into();
    let skipped = json!({"apiVersion": "other.io/v1", "kind": hostile});
    let folder = Folder::with(&[("old.json", &plain), ("new.json", &crd.to_string())]);
    folder.write("objects/a.json", format!("{object}\n{skipped}"));
    folder.write(if cfg!(unix) { "objects/\u{1b}[2J.yaml" } else { "objects/b.yaml" }, hostile);

    let reports =
        ["check --costs new.json", "validate --crds new.json objects", "diff old.json new.json"];
    let as_json = reports.map(|arguments| format!("{arguments} --format json"));
    let others = ["docs new.json", "json-schema new.json", "check \u{1b}[2J"];
    for arguments in reports.into_iter().chain(others).chain(as_json.iter().map(String::as_str)) {
        let run = folder.run(arguments);
        let output = format!("{}{}", run.stdout, run.stderr);
        assert!(output.contains("2J"), "{arguments}: {output}");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{arguments}: {output:?}");
    }
    let schema: Value = folder.run("json-schema new.json").json();
    assert_eq!(schema["properties"]["spec"]["properties"][hostile]["default"], hostile);
}

#[test]
fn a_run_clears_away_the_temporary_files_of_a_killed_one() {
    let left = ["out/.crd-schema-a1.tmp", "out/gone.example.com/.crd-schema-b2.tmp"];
    let folder = Folder::with(&[("lamps.yaml", LAMPS), ("out/.mine.tmp", "")]);
    for _ in 0..2 {
        left.iter().for_each(|name| folder.write(name, "half"));
        folder.run("json-schema --out-dir out lamps.yaml").exits(0);
        assert!(left.iter().all(|name| !folder.path(name).exists()));
        assert_eq!(folder.names_in("out"), [".mine.tmp", "example.com", "gone.example.com"]);
    }
}

#[cfg(unix)]
#[test]
fn the_temporary_files_of_a_living_run_stay() {
    let folder = Folder::with(&[("lamps.yaml", LAMPS), ("out/.crd-schema-a1.tmp", "half")]);
    let claim = fs::File::open(folder.path("out")).unwrap();
    claim.lock().unwrap();
    folder.run("json-schema --out-dir out lamps.yaml").exits(0);
    assert_eq!(folder.names_in("out"), [".crd-schema-a1.tmp", "example.com"]);
}
