//! What `crd-schema.toml` sets for a repository. Flags add to its lists, and override the rest.

mod patterns;
mod toml_file;

use std::path::{Path, PathBuf};

pub(super) use patterns::{Exclusion, Exclusions, KindPattern};
pub(super) use toml_file::TomlFile;

use super::arguments::{Reporting, Target, Walking};
use crate::model::text::nearest;
use crate::model::{Code, Diagnostic, Release};
use crate::tools::change_codes;

const FILE_NAME: &str = "crd-schema.toml";

const KEYS: [&str; 6] = ["format", "kubernetes", "exclude", "allow", "skip", "accept"];

#[derive(Default)]
pub(super) struct Settings {
    /// That of the file, from the current one.
    folder: PathBuf,
    release: Option<Release>,
    exclude: Vec<Exclusion>,
    allow: Vec<&'static str>,
    pub(super) skip: Vec<KindPattern>,
    pub(super) accept: Option<PathBuf>,
}

impl Settings {
    /// From the nearest file in or above the current folder, within its git repository.
    pub(super) fn load() -> Result<Self, Diagnostic> {
        let depth = std::env::current_dir().map_or(1, |current| current.ancestors().count());
        for levels in 0..depth {
            let folder = PathBuf::from_iter(std::iter::repeat_n("..", levels));
            if folder.join(FILE_NAME).symlink_metadata().is_ok() {
                return Self::read(&folder);
            }
            if folder.join(".git").exists() {
                break;
            }
        }
        Ok(Self::default())
    }

    fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let file = TomlFile::read(&folder.join(FILE_NAME), Code::BadConfig)?;
        let table = file.table(&KEYS)?;
        let release = |text: &str| text.parse::<Release>().map_err(|e| e.diagnostics()[0].clone());
        Ok(Self {
            folder: folder.to_owned(),
            release: table.text("kubernetes", release)?,
            exclude: table.list("exclude", Exclusion::new)?,
            allow: table.list("allow", allowed_code)?,
            skip: table.list("skip", KindPattern::new)?,
            accept: table.text("accept", |path| Ok(folder.join(path)))?,
        })
    }

    pub(super) fn release(&self, flag: &Target) -> Release {
        flag.kubernetes.or(self.release).unwrap_or_default()
    }

    pub(super) fn allowed(&self, flags: &Reporting) -> Vec<&'static str> {
        [&self.allow[..], &flags.allow].concat()
    }

    pub(super) fn exclusions(&self, flags: &Walking) -> Exclusions {
        Exclusions::new([(&*self.folder, &*self.exclude), (Path::new(""), &flags.exclude)])
    }
}

/// The code of a finding or of a change, since one file serves every command.
pub(super) fn allowed_code(name: &str) -> Result<&'static str, Diagnostic> {
    change_codes()
        .find(|code| *code == name)
        .map_or_else(|| Code::named(name).map(Code::as_str), Ok)
        .map_err(|unknown| match nearest(name, Code::WORDS.iter().copied().chain(change_codes())) {
            Some(meant) => unknown.with_help(format!("did you mean `{meant}`?")),
            None => unknown,
        })
}
