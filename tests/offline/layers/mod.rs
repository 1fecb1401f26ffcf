//! Each folder of `crd-schema/src` uses only the folders before it.
//!
//! Modules that are compiled only for tests are exempt, and so are the files at the crate's root.

mod methods;
mod source;
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use source::Source;

const ORDER: [&str; 11] = [
    "model", "go", "cel", "meaning", "server", "files", "shape", "generate", "convert", "tools",
    "cli",
];
const ROOT_FILES: [&str; 4] = ["lib.rs", "main.rs", "__private.rs", "fuzzing.rs"];

fn rank(folder: &str) -> Option<usize> {
    ORDER.iter().position(|known| *known == folder)
}

/// What breaks the order, given each file's path below `src` and its text.
fn violations(files: &[(String, String)]) -> Vec<String> {
    let sources: Vec<_> = files.iter().map(|(path, text)| Source::read(path, text)).collect();
    let for_tests: Vec<_> = sources.iter().flat_map(|source| &source.test_modules).collect();
    let (mut found, mut layered) = (BTreeSet::new(), Vec::new());
    for source in &sources {
        let Source { file, module, .. } = source;
        if ROOT_FILES.contains(&file.as_str()) {
            if source.lends_macros {
                found.insert(format!("{file}: `macro_use` hides who uses whom"));
            }
        } else if !for_tests.iter().any(|exempt| module.starts_with(exempt)) {
            match rank(&module[0]) {
                Some(own) => layered.push((own, source)),
                None => drop(found.insert(format!("{file}: `{}` is not in the order", module[0]))),
            }
        }
    }
    for (own, Source { file, reaches, .. }) in &layered {
        for name in reaches {
            match rank(name) {
                Some(other) if other <= *own => continue,
                Some(_) => found.insert(format!("{file}: uses `{name}`, which comes later")),
                None => found.insert(format!("{file}: takes `{name}` from the crate's root")),
            };
        }
    }
    found.extend(methods::called_too_early(&layered));
    found.into_iter().collect()
}

fn rust_files(root: &Path, below: &str, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(root.join(below)).unwrap() {
        let path = format!("{below}{}", entry.unwrap().file_name().to_str().unwrap());
        if root.join(&path).is_dir() {
            rust_files(root, &format!("{path}/"), files);
        } else if path.ends_with(".rs") {
            let text = fs::read_to_string(root.join(&path)).unwrap();
            files.push((path, text));
        }
    }
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let mut files = Vec::new();
    rust_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crd-schema/src"), "", &mut files);
    assert!(files.iter().any(|(path, _)| path == "model/mod.rs"));
    let found = violations(&files);
    assert!(found.is_empty(), "the order is {}\n{}", ORDER.join(", "), found.join("\n"));
}
