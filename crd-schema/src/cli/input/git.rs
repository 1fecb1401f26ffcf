//! A file or folder as git has it at some revision.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::paths::{Walk, is_hidden, is_read};
use super::resolved;
use crate::files::read::MAX_FILE_BYTES;
use crate::model::{Code, Diagnostic};

const LINK_MODE: &str = "120000";

/// Each file, under its path in the working tree, with its content.
pub(super) type Blobs = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn read(revision: &str, path: &Path, walk: &mut Walk<'_>) -> Result<Blobs, Diagnostic> {
    let whole = resolved(path);
    let folder = if path.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
    let mut git = Repository::open(folder, revision)?;
    // A link in the working tree may lead out of the folder that git is asked in.
    let inside =
        git.prefix.clone() + &whole.strip_prefix(folder).unwrap_or(&whole).to_string_lossy();
    let mut blobs = vec![];
    match git.object_at(&inside)? {
        Some(Found::File(content)) => blobs.push((path.to_owned(), content)),
        Some(Found::Folder(tree)) => {
            let folder = Folder { tree, inside, path: path.to_owned() };
            git.add_folder(&folder, path, walk, &mut HashSet::new(), &mut blobs)?;
        }
        None => {
            let path = path.display();
            let help = format!(
                "if it had another name, run `git show {revision}:OLD | crd-schema diff - {path}`"
            );
            return Err(fault(format!("`{revision}` has no `{path}`")).with_help(help));
        }
    }
    Ok(blobs)
}

enum Found {
    File(Vec<u8>),
    /// By the id of its tree.
    Folder(String),
}

struct Folder {
    tree: String,
    /// From the top of the repository.
    inside: String,
    path: PathBuf,
}

struct Repository<'a> {
    folder: &'a Path,
    /// The way from the top of the repository to `folder`.
    prefix: String,
    /// The id of the revision's tree.
    root: String,
    objects: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl<'a> Repository<'a> {
    fn open(folder: &'a Path, revision: &str) -> Result<Self, Diagnostic> {
        let line = |arguments: &[&str]| {
            Ok::<_, Diagnostic>(output(folder, arguments)?.trim_end_matches('\n').to_owned())
        };
        let prefix = line(&["rev-parse", "--show-prefix"])?;
        let tree = format!("{revision}^{{tree}}");
        let root = line(&["rev-parse", "--verify", "--end-of-options", &tree]).map_err(|_| {
            fault(format!("git has no branch, tag or commit `{revision}` here"))
                .with_help("fetch it first; GitHub's `actions/checkout` does with `fetch-depth: 0`")
        })?;
        let mut command = git(folder, &["cat-file", "--batch", "--follow-symlinks"]);
        let mut objects =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let pipes = objects.stdin.take().zip(objects.stdout.take());
        let (requests, replies) =
            pipes.ok_or_else(|| cannot_run(io::ErrorKind::BrokenPipe.into()))?;
        Ok(Self { folder, prefix, root, objects, requests, replies: BufReader::new(replies) })
    }

    fn add_folder(
        &mut self,
        folder: &Folder,
        named: &Path,
        walk: &mut Walk<'_>,
        around: &mut HashSet<String>,
        blobs: &mut Blobs,
    ) -> Result<(), Diagnostic> {
        // A link may lead to a folder that is read already.
        if !around.insert(folder.tree.clone()) {
            return Ok(());
        }
        let listing =
            output(self.folder, &["ls-tree", "-r", "-t", "-z", "--full-tree", &folder.tree])?;
        let mut passed_over: Option<PathBuf> = None;
        for (about, name) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let (path, about) = (folder.path.join(name), Vec::from_iter(about.split(' ')));
            let [mode, kind, id] = about[..] else { continue };
            if passed_over.as_ref().is_some_and(|folder| path.starts_with(folder))
                || kind != "tree" && mode != LINK_MODE && !is_read(&path)
            {
                continue;
            }
            if is_hidden(&path) || walk.excludes(&path, named) {
                passed_over = Some(path);
                continue;
            }
            let inside = Path::new(&folder.inside).join(name).to_string_lossy().replace('\\', "/");
            let found = match kind {
                _ if mode == LINK_MODE => self.object_at(&inside)?,
                "blob" => self.object(id)?,
                _ => None,
            };
            match found {
                Some(Found::File(content)) if is_read(&path) => blobs.push((path, content)),
                Some(Found::Folder(tree)) => {
                    self.add_folder(&Folder { tree, inside, path }, named, walk, around, blobs)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn object_at(&mut self, inside: &str) -> Result<Option<Found>, Diagnostic> {
        match inside.trim_end_matches('/') {
            "" => Ok(Some(Found::Folder(self.root.clone()))),
            _ if inside.contains('\n') => Ok(None),
            inside => self.object(&format!("{}:{inside}", self.root)),
        }
    }

    fn object(&mut self, name: &str) -> Result<Option<Found>, Diagnostic> {
        self.ask(name).map_err(cannot_run)
    }

    /// Keeps one byte past the limit of a file, so that a larger one is refused as on a disk.
    fn ask(&mut self, name: &str) -> io::Result<Option<Found>> {
        writeln!(self.requests, "{name}")?;
        let mut head = String::new();
        self.replies.read_line(&mut head)?;
        let words = Vec::from_iter(head.split_whitespace());
        let size = match words.last().ok_or(io::ErrorKind::UnexpectedEof)?.parse::<u64>() {
            Ok(size) => size,
            Err(_) => return Ok(None),
        };
        let (mut body, mut content) = ((&mut self.replies).take(size + 1), vec![]);
        (&mut body).take(size.min(MAX_FILE_BYTES as u64 + 1)).read_to_end(&mut content)?;
        io::copy(&mut body, &mut io::sink())?;
        Ok(match words[..] {
            [_, "blob", _] => Some(Found::File(content)),
            [id, "tree", _] => Some(Found::Folder(id.to_owned())),
            _ => None,
        })
    }
}

impl Drop for Repository<'_> {
    fn drop(&mut self) {
        // It only reads, and may have ended already.
        drop(self.objects.kill().and_then(|()| self.objects.wait()));
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments);
    command
}

fn output(folder: &Path, arguments: &[&str]) -> Result<String, Diagnostic> {
    let output = git(folder, arguments).stdin(Stdio::null()).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let cause = String::from_utf8_lossy(&output.stderr);
    Err(fault(format!("git cannot read `{}`: {}", folder.display(), cause.trim()))
        .with_help("without git, give the old and the new path in place of `--base`"))
}

fn cannot_run(error: io::Error) -> Diagnostic {
    fault(format!("`--base` cannot run git: {error}"))
        .with_help("install git, or give the old and the new path")
}

fn fault(message: String) -> Diagnostic {
    Diagnostic::error(Code::CannotRead, message)
}
