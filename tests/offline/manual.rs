//! The manual's links, its table of codes, and the tutorial's code.

use std::fs;
use std::path::{Path, PathBuf};

use crate::codes;
use crate::table::{CHANGES, CRDS, OBJECTS, PROGRAM, rows};

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    let folders = fs::read_dir(in_checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    folders.flat_map(|it| fs::read_dir(it).unwrap()).map(|entry| entry.unwrap().path()).collect()
}

/// The page's prose and its blocks of code, in turn. A block starts with its language.
fn parts(page: &str) -> impl Iterator<Item = &str> {
    page.split("```")
}

fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = read(page);
    let targets = parts(&text).step_by(2).flat_map(|prose| prose.split("](").skip(1));
    let targets = targets.map(|rest| rest.split_once(')').unwrap().0);
    let resolved = targets.filter(|target| !target.starts_with("https://")).map(|target| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        let file = file.canonicalize().unwrap_or_else(|_| panic!("{page:?} links to {target}"));
        (file, anchor.to_owned())
    });
    resolved.collect()
}

/// As GitHub makes it.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'), "")
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages().into_iter().chain(["README.md", "CHANGELOG.md"].map(in_checkout)) {
        for (file, anchor) in links(&page).into_iter().filter(|(_, anchor)| !anchor.is_empty()) {
            let text = read(&file);
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            assert!(headings.any(|it| anchor_of(it) == anchor), "{page:?}: {file:?}#{anchor}");
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&in_checkout("README.md"));
    for page in pages() {
        assert!(listed.iter().any(|(file, _)| *file == page.canonicalize().unwrap()), "{page:?}");
    }
}

#[test]
fn every_page_with_rust_in_it_is_compiled() {
    let lists =
        ["tests/docs.rs", "tests/kube/src/lib.rs"].map(|it| read(&in_checkout(it))).concat();
    for page in pages().into_iter().filter(|page| read(page).contains("```rust")) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(lists.contains(&format!("/{name}\"")), "{page:?}");
    }
}

/// Its blocks compile only together, so rustdoc ignores them, and the example compiles them.
#[test]
fn the_tutorial_has_the_code_of_its_example() {
    let page = read(&in_checkout("docs/guides/tutorial.md"));
    let blocks: Vec<_> = parts(&page).filter_map(|it| it.strip_prefix("rust,ignore\n")).collect();
    assert_eq!(blocks.join("\n"), read(&in_checkout("examples/tutorial/src/api.rs")));
}

/// Each code under a heading of the page of codes, with its level or impact.
fn documented(heading: &str) -> Vec<(String, String)> {
    let page = read(&in_checkout("docs/reference/codes.md"));
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|'));
    let mut rows = rows.map(|row| Vec::from_iter(row.trim_matches('|').split('|').map(str::trim)));
    let columns = rows.next().unwrap().len();
    let entry = |cells: Vec<&str>| {
        assert!(cells.len() == columns && !cells.contains(&""), "{cells:?}");
        (cells[0].trim_matches('`').to_owned(), cells[1].to_owned())
    };
    rows.skip(1).map(entry).collect()
}

#[test]
fn every_code_is_listed_once_and_in_order() {
    for (heading, declared) in
        [("Findings", codes::of_findings()), ("Changes", codes::of_changes())]
    {
        let listed: Vec<_> = documented(heading).into_iter().map(|(code, _)| code).collect();
        let missing: Vec<_> = declared.iter().filter(|code| !listed.contains(code)).collect();
        assert!(missing.is_empty(), "add {missing:?} to docs/reference/codes.md");
        assert_eq!(listed, Vec::from_iter(declared));
    }
}

#[test]
fn each_code_is_listed_with_the_level_that_it_is_given() {
    let tables = [(CRDS, "Findings"), (OBJECTS, "Findings"), (PROGRAM, "Findings")];
    for (table, heading) in tables.into_iter().chain([(CHANGES, "Changes")]) {
        let listed = documented(heading);
        for row in rows(table) {
            let (_, levels) = listed.iter().find(|(code, _)| *code == row.code).unwrap();
            let is_given = |level| match level {
                "mistake" => row.severity == "warning",
                "worth a look" => row.severity == "review",
                other => row.severity == other,
            };
            assert!(levels.split(", ").any(is_given), "{} can be {}", row.code, row.severity);
        }
    }
}
