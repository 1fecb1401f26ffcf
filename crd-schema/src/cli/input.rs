//! The objects in a command's files, each with the place where it is written.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::finding::{Finding, Place};
use super::{parallel, paths};
use crate::files::read::{Flaw, Object, Outline, Piece, Text, no_crd};
use crate::model::{Diagnostic, Json, Path, Severity};

/// A `List` of this size is worth threads of its own.
const LARGE_LIST_BYTES: usize = 256 << 10;

/// The files of one argument.
pub(super) struct Input {
    /// The paths as the user gave them, for messages.
    pub(super) label: String,
    files: Vec<File>,
}

struct File {
    name: String,
    is_in_folder: bool,
    text: Text,
    documents: Result<Vec<Document>, Flaw>,
}

struct Document {
    piece: Piece,
    outline: OnceLock<Outline>,
}

/// Where an object is written.
#[derive(Clone)]
pub(super) struct Site<'a> {
    file: &'a File,
    document: &'a Document,
    within: Path,
}

/// An object's result, or why there is no object.
pub(super) type Visited<T> = Result<T, Finding>;

impl Input {
    pub(super) fn read(arguments: &[PathBuf]) -> Result<Self, Diagnostic> {
        let files = parallel::map(
            &paths::expand(arguments)?,
            |_| 0,
            |path| {
                let text = Text::decode(&path.read()?);
                let document = |piece| Document { piece, outline: OnceLock::new() };
                let documents =
                    text.pieces().map(|pieces| pieces.into_iter().map(document).collect());
                Ok(File { name: path.name(), is_in_folder: path.is_in_folder, text, documents })
            },
        );
        let names: Vec<_> = arguments.iter().map(|path| paths::label(path)).collect();
        Ok(Self {
            label: names.join(", "),
            files: files.into_iter().collect::<Result<_, Diagnostic>>()?,
        })
    }

    /// Parses and visits on every core. A document is dropped as soon as it has been visited.
    pub(super) fn visit<'a, T: Send>(
        &'a self,
        visit: impl Fn(&Object, Site<'a>) -> T + Sync,
    ) -> Vec<Visited<T>> {
        let mut tasks = Vec::new();
        for file in &self.files {
            match &file.documents {
                Ok(documents) => {
                    tasks.extend(documents.iter().map(|document| (file, Ok(document))))
                }
                Err(flaw) => tasks.push((file, Err(flaw))),
            }
        }
        let results = parallel::map(
            &tasks,
            |(_, task)| task.map_or(0, |document| document.piece.size()),
            |(file, task)| match task {
                Ok(document) => file.visit(document, &visit),
                Err(flaw) => vec![Err(file.finding((*flaw).clone()))],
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
        document: &'a Document,
        visit: &(impl Fn(&Object, Site<'a>) -> T + Sync),
    ) -> Vec<Visited<T>> {
        let objects = match self.text.parse(&document.piece) {
            Ok(value) => Object::all_in(value),
            Err(flaw) => return vec![Err(self.finding(flaw))],
        };
        let visit_one = |object: &Object| {
            let site = Site { file: self, document, within: object.within.clone() };
            match object.check_type() {
                Ok(()) => Ok(visit(object, site)),
                Err(mut stranger) => {
                    // Folders also hold `values.yaml`, `kustomization.yaml` and JSON patches.
                    if self.is_in_folder && !resembles_manifest(&object.value) {
                        stranger.0.severity = Severity::Warning;
                        stranger = stranger
                            .with_help("it is skipped; name only the manifests to leave it out");
                    }
                    Err(site.finding(stranger))
                }
            }
        };
        if document.piece.size() >= LARGE_LIST_BYTES {
            parallel::map(&objects, |_| 0, visit_one)
        } else {
            objects.iter().map(visit_one).collect()
        }
    }

    fn finding(&self, Flaw { diagnostic, span }: Flaw) -> Finding {
        Finding { diagnostic, place: Some(Box::new(Place::new(&self.name, &self.text, span))) }
    }
}

fn resembles_manifest(value: &Json) -> bool {
    value.get("metadata").is_some() || value.get("spec").is_some()
}

impl Site<'_> {
    /// Where a path from the top of the object leads.
    pub(super) fn place(&self, path: &Path) -> Place {
        Place::new(&self.file.name, &self.file.text, self.outline().find(&self.within, path))
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        self.outline().has(&self.within, path)
    }

    fn outline(&self) -> &Outline {
        self.document.outline.get_or_init(|| self.file.text.outline(&self.document.piece))
    }

    pub(super) fn finding(&self, diagnostic: Diagnostic) -> Finding {
        Finding { place: Some(Box::new(self.place(&diagnostic.document_path()))), diagnostic }
    }

    pub(super) fn findings(
        &self,
        diagnostics: impl IntoIterator<Item = Diagnostic>,
    ) -> Vec<Finding> {
        let mut findings: Vec<_> =
            diagnostics.into_iter().map(|found| self.finding(found)).collect();
        findings.sort_by_key(|finding| finding.place.as_ref().map(|place| place.position.line));
        findings
    }
}
