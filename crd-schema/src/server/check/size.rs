//! The limits on a CRD's size.

use super::report::{CrdPath, Report};
use crate::go::go_json_size;
use crate::model::{
    Code, Crd, Document, Edge, LAST_APPLIED, MAX_ANNOTATION_BYTES, MAX_ETCD_BYTES,
    MAX_REQUEST_BYTES, Path, Schema, Severity,
};

/// etcd's limit, less room for the status that the server must add.
const MAX_STORED_BYTES: usize = MAX_ETCD_BYTES - 2048;
const NAMED_SUBTREES: usize = 3;

pub(super) fn check(report: &mut Report, crd: &Crd) {
    let annotations = &crd.metadata.annotations;
    let annotation_bytes: usize =
        annotations.iter().map(|(key, value)| key.len() + value.len()).sum();
    if annotation_bytes > MAX_ANNOTATION_BYTES {
        // That is refused already, and no advice on the schema would help.
        return;
    }
    let size = go_json_size(&crd.document());
    let applied = applied_size(crd, size, annotation_bytes);
    let stored = if size > MAX_STORED_BYTES { size - shared_schema_bytes(crd) } else { size };
    let (severity, code, message) = if size as u64 > MAX_REQUEST_BYTES {
        (
            Severity::Error,
            Code::CrdTooLarge,
            format!("the CRD has {size} bytes, and a request may have {MAX_REQUEST_BYTES}"),
        )
    } else if stored > MAX_STORED_BYTES {
        (
            Severity::Error,
            Code::CrdTooLarge,
            format!(
                "the CRD takes {stored} bytes to store, and etcd has room for {MAX_STORED_BYTES}"
            ),
        )
    } else if applied > MAX_ANNOTATION_BYTES {
        let message = format!(
            "plain `kubectl apply` fails: its copy of the CRD makes {applied} bytes of \
             annotations, and {MAX_ANNOTATION_BYTES} are allowed"
        );
        (Severity::Warning, Code::TooLargeToApply, message)
    } else {
        return;
    };
    let shrink = report.either(
        "shorten descriptions with `Bundle::max_desc_len(n)` or with `#[crd(max_desc_len = n)]` \
         on a field, or give a large field `#[crd(schemaless)]`",
        "shorten descriptions, or replace a large field's schema with \
         `x-kubernetes-preserve-unknown-fields: true`",
    );
    let first =
        if severity == Severity::Warning { "use `kubectl apply --server-side`, or " } else { "" };
    let help = format!("{first}{shrink}\n{}", where_the_bytes_are(crd, size));
    report.add(severity, code, CrdPath::of_keys("spec"), &message, &help);
}

/// The size of the annotations once client-side apply has added its copy.
fn applied_size(crd: &Crd, size: usize, annotation_bytes: usize) -> usize {
    let annotations = &crd.metadata.annotations;
    let mut total = size + "\n".len() + LAST_APPLIED.len() + annotation_bytes;
    if annotations.is_empty() {
        total += r#""annotations":{},"#.len();
    }
    if let Some(old_copy) = annotations.get(LAST_APPLIED) {
        let entry = Document::Map(vec![(LAST_APPLIED, Document::Text(old_copy))]);
        let in_manifest = go_json_size(&entry) - "{}".len() + usize::from(annotations.len() > 1);
        total -= in_manifest + LAST_APPLIED.len() + old_copy.len();
    }
    total
}

fn shared_schema_bytes(crd: &Crd) -> usize {
    match &crd.versions[..] {
        [first, others @ ..] if crd.versions_share_a_schema() => {
            others.len() * go_json_size(&first.schema.document())
        }
        _ => 0,
    }
}

fn where_the_bytes_are(crd: &Crd, size: usize) -> String {
    let mut descriptions = 0;
    // Largest first.
    let mut largest: Vec<(usize, Path, &str)> = Vec::new();
    for version in &crd.versions {
        version.schema.walk(&mut |visit| {
            descriptions += visit.node.description.as_ref().map_or(0, String::len)
        });
        let mut found = Vec::new();
        split(&version.schema, &Path::default(), size / 3, &mut found);
        for (bytes, path) in found {
            let rank = largest.partition_point(|(other, ..)| *other >= bytes);
            largest.insert(rank, (bytes, path, &version.name));
            largest.truncate(NAMED_SUBTREES);
        }
    }
    let mut text = format!("descriptions take {descriptions} bytes");
    for (bytes, path, version) in &largest {
        text += &format!("\n`{path}` in {version} takes {bytes}");
    }
    text
}

/// Lists the fields of `node` with their sizes, going into any that is larger than `most`
/// unless each of its own fields is a small part of it.
fn split(node: &Schema, path: &Path, most: usize, found: &mut Vec<(usize, Path)>) {
    for (edge, child) in node.children().filter(|(edge, _)| !matches!(edge, Edge::Arm(..))) {
        let (bytes, path) = (go_json_size(&child.document()), path.clone().then(edge.into()));
        let mut parts = Vec::new();
        if bytes > most {
            split(child, &path, most, &mut parts);
        }
        if parts.iter().any(|(part, _)| *part >= bytes / 10) {
            found.append(&mut parts);
        } else {
            found.push((bytes, path));
        }
    }
}
