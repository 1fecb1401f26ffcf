//! The objects in a command's files.

use std::path::PathBuf;

use super::{parallel, paths};
use crate::files::read::{Object, Objects, RawDocument, Text, no_crd};
use crate::model::Diagnostic;

/// About this much text is worked on at a time, which bounds the memory that its values take.
const BATCH_BYTES: usize = 4 << 20;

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

/// What one core takes on.
enum Task<'a> {
    Document(Objects<'a>),
    /// Of a large `List`, or the fault of a file.
    Item(Visited<Object<'a>>),
}

impl Input {
    pub(super) fn read(arguments: &[PathBuf]) -> Result<Self, Diagnostic> {
        let read = |path: paths::FilePath| {
            let text = Text::decode(&path.read()?).named(path.name());
            Ok(File { is_in_folder: path.is_in_folder, documents: text.documents(), text })
        };
        let paths = paths::expand(arguments)?.into_iter().map(|path| (0, path));
        let files = parallel::map(paths.collect(), read);
        let names: Vec<_> = arguments.iter().map(|path| paths::label(path)).collect();
        Ok(Self {
            label: names.join(", "),
            files: files.into_iter().collect::<Result<_, Diagnostic>>()?,
        })
    }

    /// Parses and visits on every core, a batch at a time. The results are in the files' order.
    pub(super) fn visit<'a, T: Send>(
        &'a self,
        visit: impl Fn(Object<'a>) -> T + Sync,
    ) -> impl Iterator<Item = Visited<T>> {
        let mut tasks = self
            .files
            .iter()
            .flat_map(|file| file.tasks().map(move |(weight, task)| (weight, (file, task))));
        let batches = std::iter::from_fn(move || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(task) = tasks.next()
            {
                bytes += task.0;
                batch.push(task);
            }
            (!batch.is_empty())
                .then(|| parallel::map(batch, |(file, task)| file.visit(task, &visit)))
        });
        batches.flatten().flatten()
    }

    pub(super) fn has_documents(&self) -> bool {
        self.files.iter().any(|file| file.documents.iter().flatten().next().is_some())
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
    /// Each with its share of a batch.
    fn tasks(&self) -> impl Iterator<Item = (usize, Task<'_>)> {
        // Items wait built, which takes many times their text, and each task takes some room too.
        const BUILT: usize = 8;
        const LEAST_BYTES: usize = 256;
        let fault = self.documents.as_ref().err().map(|fault| (0, Task::Item(Err(fault.clone()))));
        let tasks = self.documents.iter().flatten().flat_map(|document| {
            let mut objects = Some(self.text.objects(document));
            let is_streamed = objects.as_mut().is_some_and(Objects::start_if_large_list);
            std::iter::from_fn(move || match objects.as_mut()? {
                items if is_streamed => {
                    let item = items.next()?;
                    Some((BUILT * items.last_bytes().max(LEAST_BYTES), Task::Item(item)))
                }
                _ => Some((document.size().max(LEAST_BYTES), Task::Document(objects.take()?))),
            })
        });
        fault.into_iter().chain(tasks)
    }

    fn visit<'a, T>(&self, task: Task<'a>, visit: &impl Fn(Object<'a>) -> T) -> Vec<Visited<T>> {
        let visit_one = |object: Visited<Object<'a>>| {
            let object = object?;
            match object.check_type() {
                Ok(()) => Ok(visit(object)),
                // Folders also hold `values.yaml`, `kustomization.yaml` and JSON patches.
                Err(error) if self.is_in_folder && !object.resembles_manifest() => Err(error
                    .into_warning()
                    .with_help("it is skipped; name only the manifests to leave it out")),
                Err(error) => Err(error),
            }
        };
        match task {
            Task::Document(objects) => objects.map(visit_one).collect(),
            Task::Item(item) => vec![visit_one(item)],
        }
    }
}
