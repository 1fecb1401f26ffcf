use crd_schema::{Import, read_crds};

use crate::LAMPS;
use crate::folder::Folder;

#[test]
fn the_source_is_the_librarys() {
    let (folder, crds) = (Folder::with(&[("a.yaml", LAMPS)]), read_crds(LAMPS).unwrap());
    assert_eq!(folder.run("import a.yaml").exits(0).stdout, Import::new(&crds).unwrap().to_rust());
    let for_kube = Import::for_kube(&crds).unwrap().to_rust();
    assert_eq!(folder.run("import --kube a.yaml").exits(0).stdout, for_kube);
}

#[test]
fn a_folder_gets_a_file_for_each_version_and_keeps_what_its_owner_took_over() {
    let folder = Folder::with(&[("a.yaml", LAMPS)]);
    for _ in 0..2 {
        folder.run("import --out-dir api a.yaml").exits(0);
    }
    assert_eq!(folder.names_in("api"), ["mod.rs", "v1.rs", "v1alpha1.rs"]);

    let taken_over = folder.read("api/v1.rs").split_once('\n').unwrap().1.to_owned();
    folder.write("api/v1.rs", &taken_over);
    folder.run("import --out-dir api a.yaml").exits(2).complains("v1.rs");
    assert_eq!(folder.read("api/v1.rs"), taken_over);
}

#[test]
fn a_crd_that_the_server_refuses_is_refused_with_its_findings() {
    let folder = Folder::with(&[("a.yaml", &LAMPS.replace("maximum: 100", "pattern: '('"))]);
    let run = folder.run("import a.yaml").exits(1).complains("error[invalid-pattern]");
    assert_eq!(run.complains("a.yaml:").stdout, "");
}
