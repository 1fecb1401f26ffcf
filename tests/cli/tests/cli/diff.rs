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
