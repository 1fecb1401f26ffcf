//! Writes a set of files into a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use crate::model::{Code, Diagnostic};

/// How the name of a temporary file starts and ends.
const DRAFT: (&str, &str) = (".crd-schema-", ".tmp");

/// Content by relative path, with `/` between its parts.
pub(super) type Files = BTreeMap<String, String>;

/// Writes every file beside its target before it renames any, so that a reader never sees half a
/// file and a full disk changes nothing. A file that has its content already is left alone.
pub(super) fn write(folder: &Path, files: &Files) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    let claim = claim(folder);
    if claim.is_ok() {
        remove_abandoned_drafts(folder, files);
    }
    let mut drafts = Vec::new();
    for (name, content) in files {
        let target = folder.join(name);
        if !read_text(&target).is_ok_and(|present| present == *content) {
            drafts.push(
                Draft::write(&target, content).map_err(|error| cannot_write(&target, &error))?,
            );
        }
    }
    drafts.into_iter().try_for_each(Draft::finish)
}

/// Refuses to go on if the file is there and does not start as ours do, since somebody wrote it.
pub(super) fn check_own(path: &Path, start: &str) -> Result<(), Diagnostic> {
    if !read_text(path).is_ok_and(|text| !text.starts_with(start)) {
        return Ok(());
    }
    let message =
        format!("`{}` does not start as a generated file does, and would be lost", path.display());
    Err(Diagnostic::error(Code::CannotWrite, message)
        .with_help("move it away, or name another folder"))
}

/// Writes one file in the same way.
pub(super) fn write_file(path: &Path, content: &str) -> Result<(), Diagnostic> {
    let draft = Draft::write(&Path::new(".").join(path), content);
    draft.map_err(|error| cannot_write(path, &error))?.finish()
}

/// Another run is writing into the folder.
struct Busy;

/// Locks the folder until the result is dropped or the process dies, where the system can.
fn claim(folder: &Path) -> Result<Option<File>, Busy> {
    let Ok(handle) = File::open(folder) else { return Ok(None) };
    // The holder may be a script that waits for this run, so the wait has an end.
    for _ in 0..200 {
        match handle.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            locked => return Ok(locked.ok().map(|()| handle)),
        }
    }
    Err(Busy)
}

/// Those of a killed run, in the folder, its subfolders, and wherever its links lead.
fn remove_abandoned_drafts(folder: &Path, files: &Files) {
    let targets = files.keys().filter_map(|name| folder.join(name).canonicalize().ok());
    let mut folders =
        BTreeSet::from_iter(targets.filter_map(|target| Some(target.parent()?.to_owned())));
    let near = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let near = near.chain([folder.to_owned()]).filter(|path| path.is_dir());
    folders.extend(near.filter_map(|path| path.canonicalize().ok()));
    let claimed = folder.canonicalize().ok();
    folders.retain(|path| Some(path) == claimed.as_ref() || claim(path).is_ok());
    for entry in folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1)) {
            // What cannot be removed does no harm to this run.
            drop(fs::remove_file(entry.path()));
        }
    }
}

/// A file's text without what a checkout or an editor on Windows adds: CRLF, a byte order mark.
pub(super) fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.replace("\r\n", "\n"))
}

/// A temporary file, which is removed unless it has been renamed.
struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    fn write(target: &Path, content: &str) -> io::Result<Self> {
        // A link stays a link, and the file behind it changes.
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        let present = fs::metadata(&target).ok();
        if present.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // A file that tempfile opens itself can be read only by its owner.
        let (mut file, path) = tempfile::Builder::new()
            .prefix(DRAFT.0)
            .suffix(DRAFT.1)
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        file.write_all(content.as_bytes())?;
        if let Some(present) = present {
            file.set_permissions(present.permissions())?;
        }
        Ok(Self { path, target })
    }

    fn finish(self) -> Result<(), Diagnostic> {
        self.path
            .persist(&self.target)
            .map_err(|failure| cannot_write(&self.target, &failure.error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::CannotWrite, format!("cannot write `{}`: {error}", path.display()))
}
