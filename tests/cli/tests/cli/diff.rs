use serde_json::{Value, json};

use crate::LAMPS;
use crate::folder::{Folder, Run};

fn diff(flags: &str, from: &str, to: &str) -> Run {
    assert!(LAMPS.contains(from));
    let folder = Folder::with(&[("old.yaml", LAMPS), ("new.yaml", &LAMPS.replace(from, to))]);
    folder.run(&format!("diff {flags} old.yaml new.yaml"))
}

#[test]
fn only_breaking_changes_fail() {
    assert_eq!(diff("", "café", "café").exits(0).stdout, "no changes\n");
    diff("--deny-warnings", "café", "bar").exits(0).prints("0 breaking, 0 worth a look, 1 safe");
    diff("", "maximum: 100", "maximum: 60")
        .exits(1)
        .prints("spec.watts")
        .prints("--> new.yaml:25\n");
}

#[test]
fn changes_worth_a_look_fail_on_request() {
    diff("", "- watts", "  []").exits(0).prints("1 worth a look");
    diff("--deny-warnings", "- watts", "  []").exits(1);
}

#[test]
fn what_is_gone_has_its_place_in_the_old_file() {
    let report = diff("--format json", "firmware", "software").exits(1).json();
    let change = &report["changes"][0];
    assert_eq!(
        [&change["impact"], &change["path"], &change["file"]],
        ["breaking", "spec.firmware", "old.yaml"]
    );
    assert_eq!([&change["line"], &report["summary"]["breaking"]], [28, 1]);
}

#[test]
fn a_file_that_cannot_be_read_gives_no_verdict() {
    diff("", "maximum: 100", "maximum: [").exits(2).complains("error[yaml-syntax]");
}

#[test]
fn no_edit_that_only_looks_tighter_fails() {
    let folder = Folder::copy_of("diff");
    let names = folder.names_in("");
    let pairs: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".old.yaml")).collect();
    assert_eq!(pairs.len(), 9);
    for name in pairs {
        let run =
            folder.run(&format!("diff --format json {name}.old.yaml {name}.new.yaml")).exits(0);
        let to_look_at = ["new-union-variant", "status-field-in-open-status"].contains(&name);
        assert_eq!(run.json()["summary"]["review"], u8::from(to_look_at), "{run:?}");
    }
}

/// As the first release with `--accept` wrote it. Every later one must let these changes pass.
const ACCEPTED_1: &str = include_str!("../../files/accepted/format-1.toml");

#[test]
fn a_released_file_of_accepted_changes_still_passes_them() {
    let folder = Folder::copy_of("accepted");
    let run = folder.run("diff --format json --accept format-1.toml old.yaml new.yaml").exits(0);
    assert_eq!(run.json()["summary"]["accepted"], ACCEPTED_1.matches("[[change]]").count());
    assert_eq!(run.findings(), [""; 0]);
}

#[test]
fn exactly_the_accepted_changes_pass() {
    let new = LAMPS.replace("maximum: 100", "maximum: 60");
    let folder = Folder::with(&[("old.yaml", LAMPS), ("new.yaml", &new)]);
    let run = |flags| folder.run(&format!("diff {flags} old.yaml new.yaml"));
    run("--accept a.toml").exits(2).complains("--write-accepted a.toml");
    run("--write-accepted a.toml").exits(0).prints("1 breaking change accepted in `a.toml`");
    let written =
        folder.read("a.toml").replace("reason = \"\"", "reason = 'No lamp has \"more\".'");
    folder.write("a.toml", written.replace("went from", "was"));
    folder.write("crd-schema.toml", "accept = \"a.toml\"");
    run("--deny-warnings").exits(0);

    folder.write("new.yaml", new.replace("firmware", "software"));
    run("").exits(1).prints("field-removed");
    run("--write-accepted a.toml").exits(0);
    assert!(folder.read("a.toml").contains(r#"reason = "No lamp has \"more\".""#));

    folder.write("new.yaml", LAMPS.replace("maximum: 100", "maximum: 50"));
    run("").exits(1).prints("warning[unused-acceptance]").prints("from 100 to 50");
    run("--write-accepted old.yaml").exits(2).complains("not TOML");
    assert_eq!(folder.read("old.yaml"), LAMPS);
}

#[test]
fn a_change_that_is_worth_a_look_can_be_allowed() {
    diff("--deny-warnings --allow field-optional", "- watts", "  []")
        .exits(0)
        .prints("1 change allowed");
    diff("--allow tightened", "maximum: 100", "maximum: 60").exits(1).prints("Not silenced");
}

#[test]
fn base_is_the_same_path_in_git() {
    let fans = LAMPS.replace("lamps", "fans").replace("Lamp", "Fan");
    let folder = Folder::with(&[
        ("api/crds/lamps.yaml", LAMPS),
        ("api/crds/old fans.yaml", &fans),
        (
            "api/crds/patch.yaml",
            include_str!("../../files/ci/kubebuilder-layout/patches/note.yaml"),
        ),
        ("api/crds/kustomization.yaml", "patches: [{path: patch.yaml}]"),
        ("api/crds/test/bad.yaml", "apiVersion: ["),
        ("crd-schema.toml", "exclude = [\"test\"]"),
    ]);
    folder.run("diff --base v1 api/crds").exits(2).complains("git cannot read");
    #[cfg(unix)]
    std::os::unix::fs::symlink("api/crds", folder.path("link")).unwrap();
    for step in
        ["init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a", "tag v1"]
    {
        Run::of(&mut folder.command("git", step)).exits(0);
    }
    folder.run("diff --base v1 .").exits(0).prints("no changes");

    folder.write("api/crds/lamps.yaml", LAMPS.replace("maximum: 100", "maximum: 60"));
    std::fs::remove_file(folder.path("api/crds/old fans.yaml")).unwrap();
    folder
        .run("diff --base v1 api/crds")
        .exits(1)
        .prints("--> v1:api/crds/old fans.yaml:")
        .prints("2 breaking");
    #[cfg(unix)]
    folder.run("diff --base v1 link").exits(1).prints("2 breaking");
    let mut within = folder.program("diff --base HEAD lamps.yaml");
    Run::of(within.current_dir(folder.path("api/crds"))).exits(1).prints("1 breaking");

    folder.write("new.yaml", LAMPS);
    folder.run("diff --base v1 new.yaml").exits(2).complains("`v1` has no `new.yaml`");
    folder.run("diff --base=--output=x api").exits(2).complains("fetch-depth: 0");
}

#[test]
fn ranges_are_counted_and_hide_no_new_pattern() {
    const TIME: &str = r"^[\d-]{10}T[\d:]{8}(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$";
    let crd = |count: Value, time: Value, size: &str| {
        let size = json!({"x-kubernetes-int-or-string": true, "pattern": size});
        let fields = json!({"a": count, "b": count, "time": time, "size": size});
        crate::table::manifest_of(&json!({"spec": {"type": "object", "properties": fields}}))
            .to_string()
    };
    let old = crd(
        json!({"type": "integer", "format": "uint8"}),
        json!({"type": "string", "format": "date-time"}),
        r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$",
    );
    let new = crd(
        json!({"type": "integer", "format": "int32", "minimum": 0, "maximum": 255}),
        json!({"type": "string", "format": "date-time", "pattern": TIME}),
        r"^[+-]?(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$",
    );
    Folder::with(&[("old.json", &old), ("new.json", &new)])
        .run("diff old.json new.json")
        .exits(0)
        .prints("spec.a (v1): is now limited to its format, `uint8`")
        .prints("and 1 more change, which `--format json` lists")
        .prints("spec.time (v1): is now limited to its format, `date-time`")
        .prints("spec.size (v1): now refuses a quantity with a fraction in its exponent");
}

#[test]
fn a_thousand_changes_fit_two_screens() {
    let crd = |is_new: bool| {
        let field = |index: usize| {
            let port = json!({"type": "integer", "maximum": if is_new { 9 } else { 10 }});
            let own = json!({"type": "string", "maxLength": index + usize::from(is_new == index.is_multiple_of(2))});
            (
                format!("f{index}"),
                json!({"type": "object", "properties": {"port": port, format!("g{index}"): own}}),
            )
        };
        let spec = json!({"type": "object", "properties": (1..=500).map(field).collect::<Value>()});
        crate::table::manifest_of(&json!({ "spec": spec })).to_string()
    };
    let folder = Folder::with(&[("old.json", &crd(false)), ("new.json", &crd(true))]);
    let run =
        folder.run("diff old.json new.json").exits(1).prints("and the same in 499 more places");
    assert!(run.stdout.lines().count() < 60, "{}", run.stdout);
    run.prints("and 231 more changes, which `--format json` lists")
        .prints("safe[loosened]: 250 changes");
    let all = folder.run("diff --format json old.json new.json").json();
    assert_eq!(all["changes"].as_array().unwrap().len(), 1000);
}
