//! The files that the paths on a command line stand for.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::read::MAX_FILE_BYTES;
use crate::model::{Code, Diagnostic};

/// The path that means standard input.
pub(super) const STANDARD_INPUT: &str = "-";

/// What kubectl reads in a folder.
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

pub(super) struct FilePath {
    path: PathBuf,
    /// The user named a folder around it, so it need not be a manifest.
    pub(super) is_in_folder: bool,
}

impl FilePath {
    pub(super) fn name(&self) -> String {
        if self.path == Path::new(STANDARD_INPUT) {
            "<stdin>".to_owned()
        } else {
            self.path.display().to_string()
        }
    }

    /// Stops one byte past the limit, so that an endless stream is refused too.
    pub(super) fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        let limit = MAX_FILE_BYTES as u64 + 1;
        let mut bytes = Vec::new();
        let read = if self.path == Path::new(STANDARD_INPUT) {
            io::stdin().take(limit).read_to_end(&mut bytes)
        } else {
            fs::File::open(&self.path).and_then(|file| {
                bytes.reserve(file.metadata()?.len().min(limit) as usize);
                file.take(limit).read_to_end(&mut bytes)
            })
        };
        read.map(|_| bytes).map_err(|error| cannot_read(&self.path, &error))
    }
}

/// Each file once, in the order given; those of a folder and its subfolders by name.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<FilePath>, Diagnostic> {
    let mut files = Vec::new();
    for path in paths {
        if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
            files.push(FilePath { path: path.clone(), is_in_folder: false });
            continue;
        }
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_manifest(entry.path()) => {
                    files.push(FilePath { path: entry.into_path(), is_in_folder: true });
                }
                Ok(_) => {}
                Err(error) => {
                    let at = error.path().unwrap_or(path);
                    if let Some(cause) =
                        error.io_error().filter(|cause| at == path || may_hide_manifests(at, cause))
                    {
                        return Err(cannot_read(at, cause));
                    }
                }
            }
        }
    }
    let mut seen = HashSet::new();
    files
        .retain(|file| seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone())));
    Ok(files)
}

/// How a message calls a path of the command line.
pub(super) fn label(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        "standard input".to_owned()
    } else {
        format!("`{}`", path.display())
    }
}

/// A link that leads nowhere hides nothing, unless it is named like a manifest.
fn may_hide_manifests(path: &Path, cause: &io::Error) -> bool {
    let is_dead_link = path.is_symlink() && cause.kind() != io::ErrorKind::PermissionDenied;
    !is_hidden(path) && (is_manifest(path) || !is_dead_link)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_manifest(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    let fault =
        Diagnostic::error(Code::CannotRead, format!("cannot read `{}`: {error}", path.display()));
    match error.kind() {
        io::ErrorKind::PermissionDenied => {
            fault.with_help("let this user read it, and enter the folders above it")
        }
        _ => fault,
    }
}
