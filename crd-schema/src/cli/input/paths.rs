//! The files that the paths on a command line stand for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::kustomize::is_kustomization;
use crate::cli::settings::Exclusions;
use crate::files::read::MAX_FILE_BYTES;
use crate::model::{Code, Diagnostic};

/// The path that means standard input.
pub(in crate::cli) const STANDARD_INPUT: &str = "-";

/// What a location calls it.
pub(in crate::cli) const STANDARD_INPUT_NAME: &str = "<stdin>";

/// What kubectl reads in a folder.
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

pub(super) struct FilePath {
    pub(super) path: PathBuf,
    /// The user named a folder around it, so it need not be a manifest.
    pub(super) is_in_folder: bool,
}

/// Stops one byte past the limit, so that an endless stream is refused too.
pub(super) fn read_limited(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(limit) as usize);
    source.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

pub(in crate::cli) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let read = fs::File::open(path).and_then(|file| read_limited(&file, file.metadata()?.len()));
    read.map_err(|error| cannot_read(path, &error))
}

/// The absolute path without `.` and `..`. It need not exist, so links are not followed.
pub(in crate::cli) fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(Path::new(".").join(path)).unwrap_or(path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut whole, part| {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
        whole
    })
}

/// A walk through folders, and the paths that it has passed over on request.
pub(super) struct Walk<'a> {
    pub(super) exclusions: &'a Exclusions,
    pub(super) excluded: Vec<PathBuf>,
}

impl Walk<'_> {
    /// Each file once, in the order given; those of a folder and its subfolders by name.
    pub(super) fn expand(&mut self, paths: &[PathBuf]) -> Result<Vec<FilePath>, Diagnostic> {
        let mut files = Vec::new();
        for path in paths {
            if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
                files.push(FilePath { path: path.clone(), is_in_folder: false });
                continue;
            }
            self.add_folder(path, path, &mut HashSet::new(), &mut files)?;
        }
        let mut positions = HashMap::new();
        let mut distinct: Vec<FilePath> = Vec::new();
        for file in files {
            let real = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
            let position = *positions.entry(real).or_insert(distinct.len());
            match distinct.get_mut(position) {
                Some(first) => first.is_in_folder &= file.is_in_folder,
                None => distinct.push(file),
            }
        }
        Ok(distinct)
    }

    /// Of a path below the `named` folder.
    pub(super) fn excludes(&mut self, path: &Path, named: &Path) -> bool {
        let is_excluded = self.exclusions.cover(path, named);
        self.excluded.extend(is_excluded.then(|| path.to_owned()));
        is_excluded
    }

    /// Follows links, each folder once. walkdir cannot tell which link leads to a locked folder.
    fn add_folder(
        &mut self,
        folder: &Path,
        named: &Path,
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
            let found = fs::metadata(&path);
            let matters = match &found {
                Ok(found) => found.is_dir() || found.is_file() && is_read(&path),
                Err(cause) => may_hide_manifests(&path, cause),
            };
            if !matters || self.excludes(&path, named) {
                continue;
            }
            match found.map_err(|cause| cannot_read(&path, &cause))?.is_dir() {
                true => self.add_folder(&path, named, entered, files)?,
                false => files.push(FilePath { path, is_in_folder: true }),
            }
        }
        Ok(())
    }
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
    is_read(path) || !is_dead_link
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a file of this name is read from a folder.
pub(super) fn is_read(path: &Path) -> bool {
    is_kustomization(path)
        || path
            .extension()
            .is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(in crate::cli) fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    let fault =
        Diagnostic::error(Code::CannotRead, format!("cannot read `{}`: {error}", path.display()));
    match error.kind() {
        io::ErrorKind::PermissionDenied => {
            fault.with_help("let this user read it, and enter the folders above it")
        }
        _ => fault,
    }
}
