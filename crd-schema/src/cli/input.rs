//! The objects in a command's files.

use std::path::PathBuf;

use super::{parallel, paths};
use crate::files::read::{Object, RawDocument, Text, no_crd};
use crate::model::Diagnostic;

/// A `List` of this size is worth spreading over the cores.
const LARGE_LIST_BYTES: usize = 256 << 10;

/// The files of one argument.
pub(super) struct Input {
    /// The paths as the user gave them, for messages.
    pub(super) label: String,
    files: Vec<File>,
}

struct File {
    is_in_folder: bool,
    text: Text,
    documents: Result<Vec<RawDocument>, Diagnostic>,
}

/// An object's result, or why there is no object.
pub(super) type Visited<T> = Result<T, Diagnostic>;

impl Input {
    pub(super) fn read(arguments: &[PathBuf]) -> Result<Self, Diagnostic> {
        let read = |path: &paths::FilePath| {
            let text = Text::decode(&path.read()?).named(path.name());
            Ok(File { is_in_folder: path.is_in_folder, documents: text.documents(), text })
        };
        let files = parallel::map(&paths::expand(arguments)?, |_| 0, read);
        let names: Vec<_> = arguments.iter().map(|path| paths::label(path)).collect();
        Ok(Self {
            label: names.join(", "),
            files: files.into_iter().collect::<Result<_, Diagnostic>>()?,
        })
    }

    /// Parses and visits on every core. A document is dropped as soon as it has been visited.
    pub(super) fn visit<'a, T: Send>(
        &'a self,
        visit: impl Fn(&Object<'a>) -> T + Sync,
    ) -> Vec<Visited<T>> {
        let mut tasks = Vec::new();
        for file in &self.files {
            match &file.documents {
                Ok(documents) => {
                    tasks.extend(documents.iter().map(|document| (file, Ok(document))))
                }
                Err(error) => tasks.push((file, Err(error))),
            }
        }
        let results = parallel::map(
            &tasks,
            |(_, task)| task.map_or(0, RawDocument::size),
            |(file, task)| match task {
                Ok(document) => file.visit(document, &visit),
                Err(error) => vec![Err((*error).clone())],
            },
        );
        results.into_iter().flatten().collect()
    }

    pub(super) fn has_no_crd(&self) -> Diagnostic {
        let help = "only files that end in .yaml, .yml or .json are read from a folder";
        if self.files.is_empty() {
            no_crd(&self.label).with_help(help)
        } else {
            no_crd(&self.label)
        }
    }
}

impl File {
    fn visit<'a, T: Send>(
        &'a self,
        document: &'a RawDocument,
        visit: &(impl Fn(&Object<'a>) -> T + Sync),
    ) -> Vec<Visited<T>> {
        let objects = match self.text.objects(document) {
            Ok(objects) => objects,
            Err(error) => return vec![Err(error)],
        };
        let visit_one = |object: &Object<'a>| match object.check_type() {
            Ok(()) => Ok(visit(object)),
            // Folders also hold `values.yaml`, `kustomization.yaml` and JSON patches.
            Err(error) if self.is_in_folder && !object.resembles_manifest() => Err(error
                .into_warning()
                .with_help("it is skipped; name only the manifests to leave it out")),
            Err(error) => Err(error),
        };
        if document.size() >= LARGE_LIST_BYTES {
            parallel::map(&objects, |_| 0, visit_one)
        } else {
            objects.iter().map(visit_one).collect()
        }
    }
}
