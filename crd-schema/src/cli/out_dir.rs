//! Writes a set of files into a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::model::{Code, Diagnostic};

/// Content by relative path, with `/` between its parts.
pub(super) type Files = BTreeMap<String, String>;

/// Writes every file beside its target before it renames any, so that a reader never sees half a
/// file and a full disk changes nothing. A file that has its content already is left alone.
pub(super) fn write(folder: &Path, files: &Files) -> Result<(), Diagnostic> {
    let mut drafts = Vec::new();
    for (name, content) in files {
        let target = folder.join(name);
        if !read_text(&target).is_ok_and(|present| present == *content) {
            drafts.push(
                Draft::write(&target, content).map_err(|error| cannot_write(&target, &error))?,
            );
        }
    }
    drafts.into_iter().try_for_each(|Draft { path, target }| {
        path.persist(&target).map_err(|failure| cannot_write(&target, &failure.error))
    })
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
        let (mut file, path) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        file.write_all(content.as_bytes())?;
        if let Some(present) = present {
            file.set_permissions(present.permissions())?;
        }
        Ok(Self { path, target })
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::CannotWrite, format!("cannot write `{}`: {error}", path.display()))
}
