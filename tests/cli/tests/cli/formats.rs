//! Reports for CI systems.

use serde_json::{Value, json};

use crate::folder::{Folder, Run};
use crate::{DESK, LAMPS};

/// Markup of every format, as the name of a field.
const HOSTILE: &str =
    "<a b=\"&\">]]> 100%0A\\n::error::x ##[error]y [l](https://a.io) {0}\\e\\uffff";

const COMMANDS: [&str; 5] = [
    "check a,b%.yaml",
    "validate --crds l.yaml .",
    "diff l.yaml new.yaml",
    "check l.yaml",
    "check absent.yaml",
];

fn runs(format: &str) -> [Run; 5] {
    let name = format!("\"{}\"", HOSTILE.replace('"', "\\\""));
    let folder = Folder::with(&[
        ("l.yaml", LAMPS),
        ("a,b%.yaml", &LAMPS.replace("maximum", &name)),
        (
            "new.yaml",
            &LAMPS
                .replace("firmware:", &format!("{name}:"))
                .replace("- watts", &format!("- {name}")),
        ),
        ("desk.yaml", &DESK.replace("watts:", &format!("{name}:"))),
        ("other.yaml", &format!("apiVersion: a.io/v1\nkind: {name}\n")),
    ]);
    let mut statuses = [1, 1, 1, 0, 2].into_iter();
    COMMANDS.map(|command| {
        folder.run(&format!("{command} --format {format}")).exits(statuses.next().unwrap())
    })
}

#[test]
fn github_gets_one_command_for_each_finding() {
    let [check, validate, diff, clean, stopped] = runs("github");
    let first = "::error file=a%2Cb%25.yaml,line=27,col=17,title=crd-schema unknown-key::";
    assert!(check.stdout.starts_with(first) && check.stdout.contains("100%250A"), "{check:?}");
    assert!(validate.stdout.starts_with("::error file=desk.yaml,"), "{validate:?}");
    // What is gone is marked in the new file.
    assert!(
        diff.stdout
            .contains("::error file=new.yaml,line=24,col=13,title=crd-schema field-removed::"),
        "{diff:?}"
    );
    assert!(diff.stdout.contains("\n::warning file=new.yaml,"), "{diff:?}");
    assert_eq!(clean.stdout, "Kubernetes 1.30: 1 CRD accepted, 0 refused\n");
    assert!(stopped.stdout.starts_with("::error title=crd-schema cannot-read::"));
    for line in [check, validate, diff].iter().flat_map(|run| run.stdout.lines()) {
        let is_ours = line.starts_with("::error file=") || line.starts_with("::warning file=");
        assert!(is_ours || !line.starts_with("::") && !line.contains("##["), "{line}");
    }
}

#[test]
fn junit_is_xml_whatever_the_names() {
    let expected = [("failure", 1), ("failure", 2), ("failure", 2), ("failure", 0), ("error", 1)];
    for (run, (element, count)) in runs("junit").iter().zip(expected) {
        let document = roxmltree::Document::parse(&run.stdout).unwrap();
        let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
        assert_eq!(named(element).count(), count, "{}", run.stdout);
        let total =
            |key: &str| document.root_element().attribute(key).unwrap().parse::<usize>().unwrap();
        assert_eq!(
            (total(&format!("{element}s")), total("tests")),
            (count, named("testcase").count())
        );
        let shows_the_name =
            named("failure").any(|node| node.text().unwrap().contains("]]> 100%0A"));
        assert_eq!(shows_the_name, run.status == Some(1));
    }
}

#[test]
fn sarif_has_a_location_for_each_result() {
    let [check, _, diff, clean, stopped] = runs("sarif").map(|run| run.json()["runs"][0].take());
    let result = &check["results"][0];
    let place = json!({"artifactLocation": {"uri": "a%2Cb%25.yaml"}, "region": {"startLine": 27, "startColumn": 17}});
    assert_eq!(
        (&result["ruleId"], &result["locations"][0]["physicalLocation"]),
        (&json!("unknown-key"), &place)
    );
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[l\](https://a.io) {{0}}"));
    assert_eq!([&diff["results"][0]["level"], &diff["results"][2]["level"]], ["error", "warning"]);
    assert_eq!(clean["results"], json!([]));
    assert_eq!(
        [&stopped["results"], &stopped["invocations"][0]["executionSuccessful"]],
        [&Value::Null, &json!(false)]
    );
}

#[test]
#[ignore = "needs SARIF_SCHEMA, the path of OASIS' sarif-schema-2.1.0.json"]
fn sarif_meets_its_published_schema() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.enable_format_assertions();
    let schema = compiler.compile(&std::env::var("SARIF_SCHEMA").unwrap(), &mut schemas).unwrap();
    for run in runs("sarif") {
        schemas.validate(&run.json(), schema).unwrap_or_else(|error| panic!("{error:#}"));
    }
    assert!(schemas.validate(&json!({"version": "2.1.0", "runs": [{}]}), schema).is_err());
}
