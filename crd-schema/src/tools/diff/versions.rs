//! Changes to the versions of a CRD, and to how well they agree with each other.

use std::collections::{BTreeMap, BTreeSet};

use super::sides::Sides;
use super::{Log, Note, PROSE, code, kinds, missing, schema};
use crate::meaning::{Loss, losses};
use crate::model::{Column, Conversion, Crd, Path, Version};

pub(super) fn compare(old: &Crd, new: &Crd, log: &mut Log) {
    let mut added: BTreeMap<_, _> =
        new.versions.iter().map(|version| (&version.name, version)).collect();
    for before in &old.versions {
        log.version = Some(before.name.clone());
        match added.remove(&before.name) {
            Some(after) => retained(before, after, log),
            None => removed(old, before, log),
        }
    }
    for name in added.keys() {
        log.version = Some((*name).clone());
        log.note(kinds::ADDED, "new version");
    }
    log.version = None;
    if let Some((before, after)) = storage(old).zip(storage(new)).filter(|(a, b)| a.name != b.name)
    {
        let rollback = match added.contains_key(&after.name) {
            true => ", which the old CRD lacks, so that the old CRD cannot be applied again",
            false => "",
        };
        let (before, after) = (code(&before.name), code(&after.name));
        log.note(kinds::STORAGE_MOVED, format!("storage went from {before} to {after}{rollback}"));
    }
    agreement(old, new, log);
}

fn storage(crd: &Crd) -> Option<&Version> {
    crd.versions.iter().find(|version| version.storage)
}

fn removed(crd: &Crd, version: &Version, log: &mut Log) {
    // Only a CRD from a cluster says which versions were ever stored.
    let never_stored =
        !crd.stored_versions.is_empty() && !crd.stored_versions.contains(&version.name);
    let (kind, state) = match version {
        Version { storage: true, .. } => (kinds::VERSION_REMOVED, "the storage version"),
        Version { served: true, deprecated: true, .. } => {
            (kinds::VERSION_REMOVED, "deprecated, but still served")
        }
        Version { served: true, .. } => (kinds::VERSION_REMOVED, "served, and not deprecated"),
        _ if never_stored => (kinds::UNUSED_VERSION_REMOVED, "neither served nor stored"),
        _ => (kinds::VERSION_REMOVED, "not served, but may once have been stored"),
    };
    log.note(kind, format!("the version is gone; it was {state}"));
}

fn retained(old: &Version, new: &Version, log: &mut Log) {
    match (old.served, new.served) {
        (true, false) if old.deprecated => log.note(kinds::VERSION_UNSERVED, "no longer served"),
        (true, false) => log.note(kinds::VERSION_UNSERVED, "no longer served; deprecate it first"),
        (false, true) => log.note(kinds::ADDED, "now served"),
        _ => {}
    }
    match (old.deprecated, new.deprecated) {
        (false, true) if new.served => log.note(kinds::DEPRECATED, "now deprecated"),
        (true, false) => log.note(kinds::HARMLESS, "no longer deprecated"),
        _ if old.deprecation_warning != new.deprecation_warning => {
            log.note(kinds::DOCUMENTATION, "the deprecation warning changed");
        }
        _ => {}
    }
    if old.status_subresource != new.status_subresource {
        let state = if new.status_subresource { "new" } else { "gone" };
        log.note(kinds::STATUS_SUBRESOURCE, format!("the status subresource is {state}"));
    }
    scale(old, new, log);
    for field in missing(&old.selectable_fields, &new.selectable_fields) {
        let message = format!("{} is no longer selectable", code(field));
        log.note_to(kinds::SELECTOR_REMOVED, message, field);
    }
    for field in missing(&new.selectable_fields, &old.selectable_fields) {
        log.note(kinds::ADDED, format!("{} is now selectable", code(field)));
    }
    columns(&old.columns, &new.columns, log);
    schema::compare_roots(&Sides::of(old, new), log);
}

fn scale(old: &Version, new: &Version, log: &mut Log) {
    let (old, new) = match (&old.scale, &new.scale) {
        (Some(old), Some(new)) => (old, new),
        (Some(_), None) => return log.note(kinds::SCALE_CHANGED, "the scale subresource is gone"),
        (None, Some(_)) => return log.note(kinds::ADDED, "new scale subresource"),
        (None, None) => return,
    };
    for (what, before, after) in [
        ("wanted replicas", Some(&old.spec_path), Some(&new.spec_path)),
        ("actual replicas", Some(&old.status_path), Some(&new.status_path)),
        ("selector", old.selector_path.as_ref(), new.selector_path.as_ref()),
    ] {
        if before != after {
            let kind = if before.is_some() { kinds::SCALE_CHANGED } else { kinds::ADDED };
            let to = format!("{what}: {}", after.map_or("", String::as_str));
            let [before, after] =
                [before, after].map(|path| path.map_or("none".into(), |path| code(path)));
            let message = format!("scale's path to the {what} went from {before} to {after}");
            log.note_to(kind, message, to);
        }
    }
}

fn columns(old: &[Column], new: &[Column], log: &mut Log) {
    let names =
        |columns: &[Column]| columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>();
    // Without columns of its own, a resource shows its age.
    let [before, after] =
        [old, new].map(|own| if own.is_empty() { vec!["Age".into()] } else { names(own) });
    if before != after {
        let [before_list, after_list] = [&before, &after].map(|names| PROSE.names(names, "and"));
        let kind = if after.starts_with(&before) { kinds::ADDED } else { kinds::COLUMNS_CHANGED };
        log.note(kind, format!("the columns were {before_list}, and are now {after_list}"));
    }
    let by_name: BTreeMap<_, _> = new.iter().map(|column| (&column.name, column)).collect();
    for (old, new) in old.iter().filter_map(|old| Some((old, *by_name.get(&old.name)?))) {
        let name = code(&old.name);
        if old.json_path != new.json_path {
            let (before, after) = (code(&old.json_path), code(&new.json_path));
            log.note(
                kinds::COLUMNS_CHANGED,
                format!("the column {name} went from {before} to {after}"),
            );
        }
        if (old.ty, &old.format, old.priority) != (new.ty, &new.format, new.priority) {
            let message = format!("the column {name} has another type, format or priority");
            log.note(kinds::COLUMNS_CHANGED, message);
        }
        if old.description != new.description {
            log.note(kinds::DOCUMENTATION, format!("the description of the column {name} changed"));
        }
    }
}

/// Reports the disagreements between versions that the old CRD did not have.
fn agreement(old: &Crd, new: &Crd, log: &mut Log) {
    let known = disagreements(old);
    for ((version, path, kind), message) in disagreements(new) {
        let place = (version, path, kind);
        if !known.contains_key(&place) {
            (log.version, log.path) = (Some(place.0), place.1);
            let had_webhook = matches!(old.conversion, Conversion::Webhook(_));
            let kind = match place.2 {
                Mismatch::Lossy => kinds::CONVERSION_LOSES_DATA,
                Mismatch::Hidden if had_webhook => kinds::CONVERSION_LOSES_DATA,
                Mismatch::Hidden | Mismatch::Limits => kinds::VERSIONS_DIFFER,
            };
            log.note(kind, message);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mismatch {
    /// What a client writes does not come back.
    Lossy,
    /// The version has no place for something that is stored.
    Hidden,
    /// The two accept different values.
    Limits,
}

/// Where a served version differs from the stored one, with nothing to convert between them.
fn disagreements(crd: &Crd) -> BTreeMap<(String, Path, Mismatch), String> {
    let mut found = BTreeMap::new();
    let Some(stored) = storage(crd).filter(|_| crd.conversion == Conversion::None) else {
        return found;
    };
    let name = code(&stored.name);
    for version in crd.versions.iter().filter(|own| own.served && own.name != stored.name) {
        for (sides, is_writing) in
            [(Sides::of(version, stored), true), (Sides::of(stored, version), false)]
        {
            let mut lost = BTreeSet::new();
            for (path, loss) in losses(&sides.old, &sides.new) {
                let (mismatch, message) = match loss {
                    Loss::Pruned if is_writing => {
                        (Mismatch::Lossy, format!("is pruned when stored as {name}"))
                    }
                    Loss::Pruned => {
                        (Mismatch::Hidden, format!("is only in {name}, so an update here drops it"))
                    }
                    Loss::Retyped => {
                        (Mismatch::Lossy, format!("has another type in {name}, which is stored"))
                    }
                };
                lost.insert(path.clone());
                found.insert((version.name.clone(), path, mismatch), message);
            }
            let notes = Log::default().draft(|log| schema::compare_roots(&sides, log));
            for Note { kind, path, .. } in notes.into_iter().filter(Note::is_breaking) {
                if !lost.contains(&path) && kind != kinds::PRUNED {
                    let message = format!("has other limits or defaults in {name}");
                    found.insert((version.name.clone(), path, Mismatch::Limits), message);
                }
            }
        }
    }
    found
}
