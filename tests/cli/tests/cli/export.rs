use crate::LAMPS;
use crate::folder::Folder;

#[test]
fn docs_are_the_librarys_reference() {
    let reference = crd_schema::api_reference(&crd_schema::read_crds(LAMPS).unwrap());
    assert_eq!(Folder::with(&[("a.yaml", LAMPS)]).run("docs a.yaml").exits(0).stdout, reference);
}

#[test]
fn one_json_schema_is_printed_and_several_need_a_folder() {
    let two = LAMPS.replace("served: false", "served: true");
    let folder = Folder::with(&[("one.yaml", LAMPS), ("two.yaml", &two)]);
    let printed = folder.run("json-schema one.yaml").exits(0);
    assert_eq!(printed.json()["properties"]["spec"]["properties"]["watts"]["maximum"], 100);

    folder.run("json-schema two.yaml").exits(2).complains("--out-dir");
    folder.run("json-schema --out-dir out two.yaml").exits(0);
    assert_eq!(folder.names_in("out/example.com"), ["lamp_v1.json", "lamp_v1alpha1.json"]);
    assert_eq!(folder.read("out/example.com/lamp_v1.json"), printed.stdout);
}

#[test]
fn no_file_changes_if_one_cannot_be_written() {
    let folder = Folder::with(&[
        ("two.yaml", &LAMPS.replace("served: false", "served: true")),
        ("out/example.com/lamp_v1.json", "as before"),
        ("out/example.com/lamp_v1alpha1.json/in-the-way", ""),
    ]);
    folder.run("json-schema --out-dir out two.yaml").exits(2).complains("error[cannot-write]");
    assert_eq!(folder.read("out/example.com/lamp_v1.json"), "as before");
    assert_eq!(folder.names_in("out/example.com"), ["lamp_v1.json", "lamp_v1alpha1.json"]);
}

#[test]
fn a_shared_table_is_named_after_none_of_its_users() {
    let folder = Folder::copy_of("ci");
    let run = folder.run("docs docs-shared-table.yaml").exits(0);
    let run = run
        .prints("### Object with `rooms`\n\nUsed by `exclude` of [`spec`]")
        .prints(" and `match` of ");
    run.prints(r"See \`rooms\` and \[the guide\]");
    let kept = folder.run("docs --keep-markdown docs-shared-table.yaml").exits(0);
    kept.prints("See `rooms` and [the guide](https://example.com/guide).");
}

#[test]
fn a_folder_of_docs_has_a_page_for_each_kind_and_an_index() {
    let fans = LAMPS.replace("lamps", "/fans").replace("Lamp", "Fan");
    let folder = Folder::with(&[("a.yaml", LAMPS), ("b.yaml", &fans)]);
    folder.run("docs --out-dir out a.yaml b.yaml").exits(0);
    assert_eq!(
        folder.names_in("out"),
        ["example.com__fans.md", "example.com_lamps.md", "index.md"]
    );
    assert!(folder.read("out/index.md").contains("| [Lamp](example.com_lamps.md) | `v1` | "));
    assert!(
        folder.read("out/example.com_lamps.md").starts_with("# Lamp\n\n[All kinds](index.md)\n")
    );
    folder.run("docs --out-dir out a.yaml").exits(0).complains("warning[stale-file]");
    folder.write("out/index.md", "# Welcome");
    folder.run("docs --out-dir out a.yaml").exits(2).complains("would be lost");
}
