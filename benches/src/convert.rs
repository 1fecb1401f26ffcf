//! `Converter::review` beside plain serde and `From`, in a release build.

use std::process::Command;

use crate::measure::{Runs, row};
use crate::project::{Project, checkout, crd_schema};

pub fn beside_plain_serde(runs: Runs) {
    let dependencies = crd_schema(r#"default-features = false, features = ["convert"]"#);
    let project = Project::new("convert", &format!("{dependencies}\nserde_json = \"1\""));
    let relay = checkout().join("tests/conversion/relay.rs");
    let source =
        format!("#[path = {relay:?}]\nmod relay;\n{}", include_str!("../programs/reviews.rs"));
    project.write("src/lib.rs", &source);
    project.cargo("build --release");

    for (version, direction) in [("v1alpha1", "to the old version"), ("v1", "and back")] {
        let time = |kilobytes: usize| {
            runs.least(|| {
                let mut program = Command::new(project.folder.join("target/release/user"));
                let output =
                    program.args([version, &kilobytes.to_string()]).output().expect("a program");
                assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                serde_json::from_slice::<[f64; 2]>(&output.stdout).expect("two times")
            })
        };
        let ([small, plain], [tenth, _], [large, _]) = (time(10), time(100), time(1000));
        row(
            &format!("`review` of 10 KB, {direction}"),
            "ms",
            small,
            "plain serde and `From`",
            plain,
        );
        row(&format!("`review` of 1 MB, {direction}"), "ms", large, "a tenth of it", tenth);
    }
}
