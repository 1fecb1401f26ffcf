//! What `#[kube(..)]` declares, read from the CRD that kube's own derive writes. That is JSON, and
//! so the same for every release of kube.

use std::panic::catch_unwind;

use super::declaration::{ColumnRequest, Declaration};
use crate::model::text::listed;
use crate::model::{Code, CollectVec, Column, ColumnType, Diagnostic};
use crate::server::decode::{Reading, decode_crd_as};
use crate::shape::Written;

/// The declaration without its schema, and its columns.
pub(super) fn declaration(
    write_crd: fn() -> Written,
) -> Result<(Declaration, Vec<ColumnRequest>), Diagnostic> {
    // kube panics on several forms of enum, when it derives a schema of its own.
    let written = catch_unwind(write_crd).ok().and_then(|written| written.json.ok()?);
    let decoded = written.map(|document| decode_crd_as(&document, Reading::WithoutSchemas));
    let Some((Some(mut crd), found)) = decoded else {
        let what = "kube panicked while it made its own CRD for this type";
        let help = "write `schema = \"disabled\"` in `#[kube(..)]`: kube's schema is not used";
        return Err(Diagnostic::error(Code::NotAResource, what).with_help(help));
    };
    let mut version = crd.versions.pop().unwrap_or_default();
    let columns = std::mem::take(&mut version.columns).into_iter().map(request).collect_vec();
    let faults = found.into_iter().map(in_rust_terms).collect_vec();
    Ok((Declaration { faults, ..Declaration::of_version(&crd, version) }, columns))
}

fn request(Column { name, ty, json_path, format, priority, description }: Column) -> ColumnRequest {
    ColumnRequest { name, json_path, ty: Some(ty), format, priority, description }
}

/// A column's type is the one word in `#[kube(..)]` that kube passes on unchecked.
fn in_rust_terms(fault: Diagnostic) -> Diagnostic {
    if !fault.is(Code::UnknownWord) {
        return fault;
    }
    let types = listed(ColumnType::WORDS, "or");
    fault.recoded(Code::BadFieldColumn).with_help(format!("in `printcolumn`, write {types}"))
}
