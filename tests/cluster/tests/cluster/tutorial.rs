//! The tutorial's commands print what it shows.

use std::fs;

use cluster_tests::cluster;

const PAGE: &str = include_str!("../../../../docs/guides/tutorial.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// An age is the one thing that differs between runs.
fn without_age(output: &str) -> &str {
    if output.contains(" AGE\n") { output.trim_end().rsplit_once(' ').unwrap().0 } else { output }
}

#[test]
fn each_command_prints_what_the_page_shows() {
    let (project, bin) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let run = |line: &str| cluster().shell(line, project.path(), bin.path());
    std::os::unix::fs::symlink(
        env!("CARGO_BIN_EXE_program-on-corpus"),
        bin.path().join("crd-schema"),
    )
    .unwrap();
    run("git init; git config user.name test; git config user.email test@example.com");
    run("mkdir crds samples");
    fs::write(project.path().join("samples/web.yaml"), blocks("yaml").next().unwrap()).unwrap();

    let crd = my_operator::api::bundle().build().unwrap().remove(0);
    assert!(crd.warnings().is_empty());
    // The page generates the CRD twice, and lowers a limit in between.
    let mut generated =
        [crd.to_yaml(), crd.to_yaml().replace("maximum: 100\n", "maximum: 50\n")].into_iter();

    let mut compared = 0;
    for step in blocks("console").flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "))
    {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        match line.split_once(' ').unwrap().0 {
            "kubectl" | "crd-schema" | "git" => {
                let printed = run(line);
                assert_eq!(
                    without_age(printed.trim_end()),
                    without_age(shown.trim_end()),
                    "{line}"
                );
                compared += 1;
                // Until then kubectl falls back to `/openapi/v2`, which the server cannot build
                // while a CRD from `text.rs` has U+2028 in a key.
                if line.starts_with("kubectl wait") {
                    let explain = || cluster().run("kubectl", &["explain", "autoscalers"], "");
                    cluster().wait_for("the schema to be published", || explain().success);
                }
            }
            _ if line.ends_with("--out-dir crds") => {
                let file = project.path().join("crds").join(crd.file_name());
                fs::write(file, generated.next().unwrap()).unwrap();
            }
            _ => assert_eq!(shown, "", "the output of `{line}` is not compared"),
        }
    }
    assert!(compared > 10 && generated.next().is_none());
}
