use std::fs;

use crd_schema::read_crds;

use crate::folder::{Folder, Run};

const LAMPS: &str = "out/example.com_lamps.yaml";

fn generate(folder: &Folder, bundle: &str, arguments: &str) -> Run {
    Run::of(
        folder.command(env!("CARGO_BIN_EXE_generator-under-test"), arguments).env("BUNDLE", bundle),
    )
}

fn printed(bundle: &str, arguments: &str) -> Run {
    generate(&Folder::with(&[]), bundle, arguments)
}

#[test]
fn prints_each_format() {
    let yaml = printed("two", "").exits(0);
    assert_eq!((read_crds(&yaml.stdout).unwrap().len(), &*yaml.stderr), (2, ""));
    let objects = crd_schema::read_objects(&yaml.stdout).unwrap();
    assert_eq!(printed("two", "--format json").exits(0).json()["items"].as_array(), Some(&objects));
    assert_eq!(printed("one", "--format json").exits(0).json()["spec"]["names"]["kind"], "Lamp");
    printed("one", "--format helm").exits(0).prints(r#"{{ "{{" }} room }}"#);
    printed("one", "--format docs").exits(0).prints("### Shade\n");
    assert_eq!(printed("one", "--format json-schema").exits(0).json()["title"], "Lamp");
    printed("two", "--format json-schema").exits(2).complains("--out-dir");
    printed("empty", "").exits(2).complains("error[no-crd]");
    printed("one", "--help").exits(0).prints("Examples:");
    printed("one", "--check").exits(2).complains("--out-dir");
}

#[test]
fn flags_override_the_bundles_options() {
    printed("one", "").prints("Lights a room");
    assert!(!printed("one", "--max-desc-len 0").exits(0).stdout.contains("Lights"));
    printed("newer", "").complains("1.31");
    assert_eq!(printed("newer", "--deny-warnings").exits(1).stdout, "");
    assert_eq!(printed("newer", "--kubernetes 1.31").exits(0).stderr, "");
}

#[test]
fn writes_a_file_for_each_crd_and_then_finds_no_difference() {
    let folder = Folder::with(&[]);
    for format in ["yaml", "json", "docs", "json-schema"] {
        let flags = format!("--format {format} --out-dir out");
        generate(&folder, "two", &format!("{flags} --check"))
            .exits(1)
            .complains("error[missing-file]");
        assert_eq!(generate(&folder, "two", &flags).exits(0).stdout, "");
        assert_eq!(generate(&folder, "two", &format!("{flags} --check")).exits(0).stderr, "");
    }
    let names = ["fans", "lamps"].map(|plural| {
        ["json", "md", "yaml"].map(|ending| format!("example.com_{plural}.{ending}"))
    });
    assert_eq!(folder.names_in("out")[1..], names.concat());
    assert_eq!(folder.names_in("out/example.com"), ["fan_v1.json", "lamp_v1.json"]);
    assert_eq!(folder.read(LAMPS), printed("one", "").stdout);
}

#[test]
fn check_shows_the_difference_and_changes_nothing() {
    let edited = printed("one", "").stdout.replace("maximum: 100", "maximum: 60");
    let folder = Folder::with(&[(LAMPS, &edited)]);
    let run = generate(&folder, "one", "--out-dir out --check")
        .exits(1)
        .complains("error[outdated-file]");
    let lines =
        run.stderr.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let changed: Vec<_> = lines.filter(|line| line.starts_with(['-', '+'])).collect();
    assert_eq!(changed, ["- maximum: 60", "+ maximum: 100"]);
    assert_eq!(folder.read(LAMPS), edited);
}

#[test]
fn a_windows_checkout_is_up_to_date() {
    let checked_out = printed("one", "").stdout.replace('\n', "\r\n");
    let folder = Folder::with(&[(LAMPS, &checked_out)]);
    generate(&folder, "one", "--out-dir out --check").exits(0);
    generate(&folder, "one", "--out-dir out").exits(0);
    assert_eq!(folder.read(LAMPS), checked_out);
}

#[test]
fn a_stale_file_fails_the_check_and_is_never_deleted() {
    let folder = Folder::with(&[("out/kustomization.yaml", ""), ("out/patches/a_b.yaml", "")]);
    assert_eq!(generate(&folder, "two", "--out-dir out").exits(0).stderr, "");
    generate(&folder, "one", "--out-dir out").exits(0).complains("warning[stale-file]");
    generate(&folder, "one", "--out-dir out --check").exits(1).complains("example.com_fans.yaml");

    fs::rename(folder.path("out/example.com_fans.yaml"), folder.path("out/other.org_fans.yaml"))
        .unwrap();
    generate(&folder, "one", "--out-dir out --check").exits(0).complains("warning[stale-file]");
}

#[test]
fn nothing_is_written_if_any_crd_fails() {
    let folder = Folder::with(&[(LAMPS, "as before")]);
    generate(&folder, "broken", "--out-dir out")
        .exits(1)
        .complains("absent")
        .complains("generator.rs:");
    assert_eq!(folder.names_in("out"), ["example.com_lamps.yaml"]);
    assert_eq!(folder.read(LAMPS), "as before");
    assert_eq!(printed("broken", "").exits(1).stdout, "");
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("usual", ""), ("linked", "as before"), ("out/other", "")]);
    fs::set_permissions(folder.path("linked"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("../linked", folder.path(LAMPS)).unwrap();
    generate(&folder, "two", "--out-dir out").exits(0);

    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("out/example.com_fans.yaml"), mode("usual"));
    assert_eq!(mode("linked"), 0o750);
    assert_eq!(folder.read("linked"), printed("one", "").stdout);
}

#[test]
fn one_file_that_cannot_be_written_leaves_the_folder_as_it_was() {
    let folder = Folder::with(&[(&format!("{LAMPS}/inside"), "")]);
    generate(&folder, "two", "--out-dir out").exits(2).complains("error[cannot-write]");
    assert_eq!(folder.names_in("out"), ["example.com_lamps.yaml"]);
}
