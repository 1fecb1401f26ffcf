//! A reference as several files: a page for each kind, and an index.

use std::collections::BTreeMap;

use super::text::{code, text};
use super::{Descriptions, page};

use crate::model::text::shortened_at_sentence;
use crate::model::{Crd, Version};
use crate::tools::file_name::file_name_part;

/// How much of a kind's description the index has.
const SUMMARY_BYTES: usize = 200;

/// By the name of the file.
pub(crate) fn reference_pages(
    crds: &[Crd],
    descriptions: Descriptions,
) -> BTreeMap<String, String> {
    let mut sorted: Vec<_> = crds.iter().collect();
    sorted.sort_by_key(|crd| (crd.group(), crd.kind()));
    let (mut pages, mut index) = (BTreeMap::new(), "# API reference\n".to_owned());
    for group in sorted.chunk_by(|one, other| one.group == other.group) {
        index += &format!(
            "\n## {}\n\n| Kind | Versions | Description |\n|:--|:--|:--|\n",
            text(group[0].group())
        );
        for crd in group {
            let stem =
                format!("{}_{}", file_name_part(&crd.group), file_name_part(&crd.names.plural));
            // Only names that the server refuses can share a file name.
            let endings =
                [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
            let mut names = endings.map(|ending| format!("{stem}{ending}.md"));
            let name = names.find(|name| !pages.contains_key(name)).unwrap_or_default();
            let served = crd.versions.iter().filter(|version| version.served);
            let versions = Vec::from_iter(served.map(|version| code(&version.name))).join(", ");
            let about = summary(crd, descriptions).unwrap_or_default();
            index += &format!("| [{}]({name}) | {versions} | {about} |\n", text(crd.kind()));
            let heading = format!("# {}\n\n[All kinds](index.md)", text(crd.kind()));
            pages.insert(name, page(heading, std::slice::from_ref(crd), descriptions));
        }
    }
    pages.insert("index.md".to_owned(), index);
    pages
}

fn summary(crd: &Crd, descriptions: Descriptions) -> Option<String> {
    let schema = &Version::storage_among(&crd.versions).ok()?.schema;
    let whole = schema
        .description
        .as_ref()
        .or_else(|| schema.properties.get("spec")?.description.as_ref())?;
    let first = whole.trim().split("\n\n").next()?.to_owned();
    descriptions.paragraphs(&shortened_at_sentence(first, SUMMARY_BYTES)?).into_iter().next()
}
