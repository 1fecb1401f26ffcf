//! The files that a kustomization names as patches. Such a file looks like a manifest, and is only
//! a part of one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{File, resolved};
use crate::model::Json;

const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

const PATCH_KEYS: [&str; 3] = ["patches", "patchesStrategicMerge", "patchesJson6902"];

pub(super) fn is_kustomization(path: &Path) -> bool {
    NAMES.iter().any(|name| path.ends_with(name))
}

pub(super) fn is_readable(file: &File) -> bool {
    content(file).is_some()
}

/// Without those that some kustomization also takes as a resource.
pub(super) fn patches(files: &[File]) -> HashSet<PathBuf> {
    let (mut patches, mut resources) = (HashSet::new(), HashSet::new());
    for file in files.iter().filter(|file| is_kustomization(&file.path)) {
        let Some(content) = content(file) else { continue };
        let beside = |name| resolved(&file.path.with_file_name("").join(name));
        let named = PATCH_KEYS.iter().flat_map(|key| paths_under(&content, key));
        patches.extend(named.chain(switched_off(file.text.as_str())).map(beside));
        resources.extend(paths_under(&content, "resources").map(beside));
    }
    &patches - &resources
}

fn content(file: &File) -> Option<Json> {
    let documents = file.documents.as_ref().ok()?;
    match documents.iter().flat_map(|document| file.text.objects(document)).next() {
        Some(object) => object.ok()?.into_parts().0.ok(),
        None => Some(Json::Null),
    }
}

fn paths_under<'a>(content: &'a Json, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    content.items_at(key).iter().filter_map(|entry| entry.get("path").unwrap_or(entry).as_str())
}

/// kubebuilder lists patches in comments, such as `#- path: patches/a.yaml`, for users to turn on.
fn switched_off(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_patches = false;
    text.lines().filter_map(move |line| {
        let words = line.trim_start_matches(['#', ' ']).trim_end();
        let key = words.split_once(':').filter(|(key, _)| key.chars().all(char::is_alphanumeric));
        match key {
            Some((key, _)) if PATCH_KEYS.contains(&key) => is_in_patches = true,
            // A top-level key, or one in a comment. Prose has more after its colon.
            Some((key, rest))
                if line.starts_with(key)
                    || rest.is_empty() && line.find(key) <= Some("# ".len()) =>
            {
                is_in_patches = false
            }
            _ => {}
        }
        let entry = words.strip_prefix("- ").unwrap_or(words);
        let path = entry.strip_prefix("path:").or((entry != words).then_some(entry))?;
        let path = path.split_whitespace().next()?.trim_matches(['"', '\'']);
        (is_in_patches && line.trim_start().starts_with('#')).then_some(path)
    })
}
