//! The objects in a command's files.

mod git;
mod kustomize;
mod left_out;
mod paths;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use left_out::{LeftOut, Reason};
use paths::{FilePath, Walk};
pub(super) use paths::{STANDARD_INPUT, STANDARD_INPUT_NAME, cannot_read, read_file, resolved};

use super::arguments::Walking;
use super::parallel;
use super::report::Section;
use super::settings::{Exclusions, Settings};
use crate::files::read::{Object, Objects, RawDocument, Text, no_crd};
use crate::model::Diagnostic;
use crate::model::text::counted;

/// About this much text is worked on at a time, which bounds the memory that its values take.
const BATCH_BYTES: usize = 4 << 20;

/// The files of one argument.
pub(super) struct Input {
    /// The paths as the user gave them, for messages.
    pub(super) label: String,
    files: Vec<File>,
    left_out: LeftOut,
}

/// Reads the arguments of one command, which may share standard input.
pub(super) struct Reader {
    exclusions: Exclusions,
    standard_input: OnceCell<io::Result<Vec<u8>>>,
}

struct File {
    path: PathBuf,
    name: String,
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

impl Reader {
    pub(super) fn new(settings: &Settings, flags: &Walking) -> Self {
        Self { exclusions: settings.exclusions(flags), standard_input: OnceCell::new() }
    }

    pub(super) fn read(&self, arguments: &[PathBuf]) -> Result<Input, Diagnostic> {
        let is_piped = |path: &Path| path == Path::new(STANDARD_INPUT);
        let mut walk = self.walk();
        let found = walk.expand(arguments)?;
        let mut piped: &[u8] = &[];
        if let Some(dash) = arguments.iter().find(|path| is_piped(path)) {
            let read = self.standard_input.get_or_init(|| paths::read_limited(io::stdin(), 0));
            piped = read.as_ref().map_err(|error| cannot_read(dash, error))?;
        }
        let read = |found: FilePath| match is_piped(&found.path) {
            true => Ok(File::new(STANDARD_INPUT_NAME.to_owned(), piped, found)),
            false => {
                Ok(File::new(found.path.display().to_string(), &read_file(&found.path)?, found))
            }
        };
        let files = parallel::map(found.into_iter().map(|found| (0, found)).collect(), read);
        let files = files.into_iter().collect::<Result<_, Diagnostic>>()?;
        let names: Vec<_> = arguments.iter().map(|path| paths::label(path)).collect();
        Ok(Input::new(names.join(", "), files, walk, &Path::is_file))
    }

    /// The same files as git has them at a revision.
    pub(super) fn read_in_git(&self, revision: &str, named: &Path) -> Result<Input, Diagnostic> {
        let mut walk = self.walk();
        let blobs = git::read(revision, named, &mut walk)?;
        let known: HashSet<_> = blobs.iter().map(|(path, _)| resolved(path)).collect();
        let files = blobs.into_iter().map(|(path, content)| {
            let (name, is_in_folder) = (format!("{revision}:{}", path.display()), path != named);
            File::new(name, &content, FilePath { path, is_in_folder })
        });
        let label = format!("{} at `{revision}`", paths::label(named));
        Ok(Input::new(label, files.collect(), walk, &|path| known.contains(path) || path.is_file()))
    }

    fn walk(&self) -> Walk<'_> {
        Walk { exclusions: &self.exclusions, excluded: vec![] }
    }
}

impl Input {
    fn new(
        label: String,
        files: Vec<File>,
        walk: Walk<'_>,
        has_file: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Self {
        let excluded =
            walk.excluded.iter().map(|path| (path.display().to_string(), Reason::Excluded));
        let mut left_out = LeftOut(excluded.collect());
        Self { label, files: left_out.sort(files, has_file), left_out }
    }

    /// What any of the inputs found in a folder, and did not read.
    pub(super) fn left_out(inputs: &[&Self]) -> Box<dyn Section> {
        Box::new(LeftOut(inputs.iter().flat_map(|input| input.left_out.0.clone()).collect()))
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
        self.explaining(no_crd(&self.label))
    }

    /// Gives a finding that something is not in the files the likeliest reason as its help.
    pub(super) fn explaining(&self, lack: Diagnostic) -> Diagnostic {
        let help = match [Reason::Template, Reason::Excluded].map(|why| self.left_out.count(why)) {
            [templates, _] if templates > 0 => format!(
                "to read the {} there, pipe `helm template --include-crds CHART` in, as the path `-`",
                counted(templates, "chart template")
            ),
            [_, excluded] if excluded > 0 => {
                "it may be in a path that `--exclude` or crd-schema.toml leaves out".to_owned()
            }
            _ if self.files.is_empty() && self.left_out.0.is_empty() => {
                "only files that end in .yaml, .yml or .json are read from a folder".to_owned()
            }
            _ => return lack,
        };
        lack.with_help(help)
    }
}

impl File {
    fn new(name: String, content: &[u8], FilePath { path, is_in_folder }: FilePath) -> Self {
        let text = Text::decode(content).named(name.clone());
        Self { path, name, is_in_folder, documents: text.documents(), text }
    }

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
                // Other documents of this file are manifests.
                Err(error) if self.is_in_folder && !object.resembles_manifest() => Err(error
                    .into_warning()
                    .with_help("it is skipped, but kubectl refuses the file; remove it, or `--exclude` the file")),
                Err(error) => Err(error),
            }
        };
        match task {
            Task::Document(objects) => objects.map(visit_one).collect(),
            Task::Item(item) => vec![visit_one(item)],
        }
    }
}
