//! Users' strings reach the server unchanged by every route, or we refuse them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;

use cluster_tests::cluster;
use crd_schema::{Bundle, Crd, CustomResourceSchema};
use serde_json::{Map, Value, json};

use crate::skeleton::{manifest, root_with_spec};

thread_local!(static TEXT: RefCell<String> = RefCell::default());

/// Whether generation lets `text` through as a key and as a value.
fn is_portable(text: &str) -> bool {
    #[derive(CustomResourceSchema)]
    #[crd(group = "text.test", version = "v1")]
    struct ProbeSpec {
        #[crd(default = TEXT.with_borrow(|text| BTreeMap::from([(text.clone(), text.clone())])))]
        _entry: BTreeMap<String, String>,
    }
    TEXT.set(text.to_owned());
    let Err(error) = Bundle::new().resource::<ProbeSpec>().build() else { return true };
    for fault in error.diagnostics() {
        assert_eq!((fault.code(), &*fault.path()), ("unportable-text", "spec._entry"));
    }
    false
}

/// A CRD that has each text as a property name, an enum value, a default and a description.
fn crd_with(kind: &str, texts: &[String]) -> Crd {
    let field = |text: &String| {
        let mut schema = json!({"type": "string", "default": text, "enum": [text]});
        if !text.is_empty() {
            schema["description"] = json!(text);
        }
        (text.clone(), schema)
    };
    let spec =
        json!({"type": "object", "properties": texts.iter().map(field).collect::<Map<_, _>>()});
    let mut manifest = manifest("text.test", kind, root_with_spec(spec));
    manifest["spec"]["scope"] = json!("Cluster");
    Crd::from_json(&manifest.to_string()).unwrap()
}

fn fields(manifest: &Value) -> &Map<String, Value> {
    let schema = &manifest["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    schema["properties"]["spec"]["properties"].as_object().unwrap()
}

fn deliver(route: &str, crd: &Crd) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let kubectl =
        |arguments: &[&str], yaml: &str| cluster().run("kubectl", arguments, yaml).clean();
    match route {
        "apply" => kubectl(&["apply", "-f", "-"], &crd.to_yaml()),
        "serverside" => kubectl(&["apply", "--server-side", "-f", "-"], &crd.to_yaml()),
        "kustomize" => {
            fs::write(folder.path().join(crd.file_name()), crd.to_yaml()).unwrap();
            fs::write(
                folder.path().join("kustomization.yaml"),
                format!("resources: [{}]", crd.file_name()),
            )
            .unwrap();
            kubectl(
                &["apply", "-f", "-"],
                &cluster().run("kustomize", &["build", path], "").clean(),
            )
        }
        _ => {
            crate::helm::write_chart(folder.path(), "templates", crd, &crd.to_helm_template());
            cluster().run("helm", &["install", &crd.name().replace('.', "-"), path], "").clean()
        }
    };
}

/// Returns the texts that generation refuses.
fn assert_all_survive(set: &str, texts: Vec<String>) -> Vec<String> {
    let (portable, refused): (Vec<_>, Vec<_>) =
        texts.into_iter().partition(|text| is_portable(text));
    for route in ["apply", "serverside", "kustomize", "helm"] {
        let crd = crd_with(&format!("{set}{route}"), &portable);
        deliver(route, &crd);
        let (sent, stored) =
            (serde_json::to_value(&crd).unwrap(), cluster().crd(crd.name()).accepted());
        let changed = fields(&sent)
            .iter()
            .filter(|(text, schema)| fields(&stored).get(*text) != Some(schema));
        assert_eq!(changed.map(|(text, _)| text).collect::<Vec<_>>(), [""; 0], "by way of {route}");
    }
    refused
}

#[test]
fn random_mixtures_of_yaml_syntax_survive() {
    let pieces = "0|1|8|_|.|e|E|+|-|x|o|b|:|y|N|On|null|~|#|'|\"|\\|{{|}}|{|<no value>|---|...|&|*|!|%|@|`|[|,|?|>|=| | |\n|\n|\t|\r|a|é|\u{a0}|\u{2028}|\u{feff}|\u{1b}|2001-12-14";
    let pieces: Vec<_> = pieces.split('|').chain(["|"]).collect();
    let mut random = fastrand::Rng::with_seed(7);
    let mixture =
        |_| (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect();
    let hopeless = ["<<".to_owned(), "a\u{85}".to_owned(), "\u{7f}".to_owned(), "k".repeat(1023)];
    let texts = (0..1500).map(mixture).chain(["k".repeat(1022)]).chain(hopeless.clone());
    assert_eq!(assert_all_survive("random", texts.collect()), hopeless);
}

#[test]
#[cfg_attr(not(hazard_strings), ignore = "CRD_HAZARD_STRINGS is not set")]
fn corpus_of_hazard_strings_survives() {
    let file = std::env::var("CRD_HAZARD_STRINGS")
        .expect("CRD_HAZARD_STRINGS names a JSON list of strings");
    let texts: Vec<String> = serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap();
    let total = texts.len();
    let refused = assert_all_survive("corpus", texts);
    println!("{} of {total} refused", refused.len());
    assert!(refused.len() * 20 < total, "too many are refused: {refused:?}");
}
