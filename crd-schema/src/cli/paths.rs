//! The files that the paths on a command line stand for.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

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
        add_folder(path, &mut HashSet::new(), &mut files)?;
    }
    let mut seen = HashSet::new();
    files
        .retain(|file| seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone())));
    Ok(files)
}

/// Follows links, each folder once. walkdir cannot tell which link leads to a locked folder.
fn add_folder(
    folder: &Path,
    entered: &mut HashSet<PathBuf>,
    files: &mut Vec<FilePath>,
) -> Result<(), Diagnostic> {
    let unreadable = |error| cannot_read(folder, &error);
    if !entered.insert(folder.canonicalize().map_err(unreadable)?) {
        return Ok(());
    }
    let entries = fs::read_dir(folder).map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let paths: BTreeSet<_> = entries.collect::<io::Result<_>>().map_err(unreadable)?;
    for path in paths.into_iter().filter(|path| !is_hidden(path)) {
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => add_folder(&path, entered, files)?,
            Ok(found) if found.is_file() && is_manifest(&path) => {
                files.push(FilePath { path, is_in_folder: true })
            }
            Err(cause) if may_hide_manifests(&path, &cause) => {
                return Err(cannot_read(&path, &cause));
            }
            _ => {}
        }
    }
    Ok(())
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
    is_manifest(path) || !is_dead_link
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
