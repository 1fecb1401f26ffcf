//! Which files of a folder are no manifests, although they are YAML or JSON.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{File, kustomize, resolved};
use crate::cli::parallel;
use crate::cli::report::Section;
use crate::model::text::{counted, series};
use crate::model::{Code, words};

words! {
    pub(super) enum Reason {
        Patch = "patch",
        Template = "template",
        NotAManifest = "not-a-manifest",
        Excluded = "excluded",
    }
}

/// By the name of the file or folder.
#[derive(Default)]
pub(super) struct LeftOut(pub(super) BTreeMap<String, Reason>);

impl LeftOut {
    /// Gives back the files to read. `has_file` looks into the tree that they are from.
    pub(super) fn sort(
        &mut self,
        files: Vec<File>,
        has_file: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Vec<File> {
        let patches = kustomize::patches(&files);
        let weighed = files.iter().map(|file| (0, file)).collect();
        let reasons = parallel::map(weighed, |file| reason(file, &patches, has_file));
        let mut kept = vec![];
        for (file, reason) in files.into_iter().zip(reasons) {
            match reason {
                Some(reason) => _ = self.0.insert(file.name, reason),
                None => kept.push(file),
            }
        }
        kept
    }

    pub(super) fn count(&self, reason: Reason) -> i64 {
        self.0.values().filter(|own| **own == reason).count() as i64
    }
}

fn reason(
    file: &File,
    patches: &HashSet<PathBuf>,
    has_file: &dyn Fn(&Path) -> bool,
) -> Option<Reason> {
    let is_in_chart = || {
        let path = resolved(&file.path);
        let mut folders = path.ancestors().filter(|folder| folder.ends_with("templates"));
        folders.any(|templates| has_file(&templates.with_file_name("Chart.yaml")))
    };
    match &file.documents {
        _ if !file.is_in_folder => None,
        _ if patches.contains(&resolved(&file.path)) => Some(Reason::Patch),
        _ if file.text.as_str().contains("{{") && is_in_chart() => Some(Reason::Template),
        // What it would say is not known.
        Err(fault) if fault.is(Code::FileEncoding) || fault.is(Code::FileTooLarge) => None,
        // One that cannot be read is reported, since its patches would be taken for manifests.
        _ if kustomize::is_kustomization(&file.path) => {
            kustomize::is_readable(file).then_some(Reason::NotAManifest)
        }
        _ => (!may_hold_manifest(file)).then_some(Reason::NotAManifest),
    }
}

/// Of a file that cannot be read, the words in it decide.
fn may_hold_manifest(file: &File) -> bool {
    let text = file.text.as_str();
    let starts_a_line = |key| text.lines().any(|line| line.starts_with(key));
    if starts_a_line("apiVersion:") && starts_a_line("kind:") {
        return true;
    }
    let keys = ["kind", "metadata", "spec"].into_iter().filter(|key| text.contains(key));
    if !text.contains("apiVersion") && keys.count() < 2 {
        return false;
    }
    let Ok(documents) = &file.documents else { return true };
    let mut objects = documents.iter().flat_map(|document| file.text.objects(document)).peekable();
    // An empty `List` is a manifest too.
    objects.peek().is_none() && !documents.is_empty() && text.contains("\"items\"")
        || objects.any(|object| object.map_or(true, |object| object.resembles_manifest()))
}

impl Section for LeftOut {
    fn to_json(&self) -> (&'static str, Value) {
        let record =
            |(file, reason): (_, &Reason)| json!({ "file": file, "reason": reason.as_str() });
        ("leftOut", self.0.iter().map(record).collect())
    }

    fn notes(&self) -> Vec<String> {
        let parts = Reason::ALL.iter().filter_map(|reason| {
            Some(match (reason, self.count(*reason)) {
                (_, 0) => return None,
                (Reason::Patch, 1) => "1 kustomize patch".to_owned(),
                (Reason::Patch, count) => format!("{count} kustomize patches"),
                (Reason::Template, count) => counted(count, "chart template"),
                (Reason::NotAManifest, count) => counted(count, "file") + " with no manifest",
                (Reason::Excluded, count) => counted(count, "excluded path"),
            })
        });
        Vec::from_iter(
            (!self.0.is_empty()).then(|| format!("Left out: {}", series(parts.collect(), "and"))),
        )
    }
}
