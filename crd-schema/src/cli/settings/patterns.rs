//! The patterns with which users name paths and kinds.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use crate::cli::input::resolved;
use crate::model::{Code, Diagnostic};

/// A pattern for paths, read as in `.gitignore`: one with no `/` inside it matches at any depth.
#[derive(Clone)]
pub(in crate::cli) struct Exclusion(Pattern);

impl Exclusion {
    pub(in crate::cli) fn new(text: &str) -> Result<Self, Diagnostic> {
        let refuse = |help: &str| Err(bad_pattern(text, help));
        let inner = text.trim_end_matches('/');
        // What is in a folder goes with the folder.
        let path = inner.strip_suffix("/**").unwrap_or(inner);
        let path = path.strip_prefix("./").or(path.strip_prefix('/')).unwrap_or(path);
        match path {
            "" | "." => refuse("name a file or a folder"),
            _ if path.starts_with('!') => {
                refuse("`!` patterns are not supported; narrow the other pattern")
            }
            _ if path.contains('\\') => refuse("write `/` between folders, and `[*]` for a star"),
            _ if path.contains('{') && path.contains(',') => {
                refuse("write a pattern for each choice")
            }
            _ if path.split('/').any(|part| part == "..") => {
                refuse("write the path from the folder that is read, without `..`")
            }
            _ if inner.contains('/') => compile(text, path).map(Self),
            _ => compile(text, &format!("**/{path}")).map(Self),
        }
    }
}

/// Each pattern with the folder that it starts from.
pub(in crate::cli) struct Exclusions(Vec<(std::path::PathBuf, Vec<Exclusion>)>);

impl Exclusions {
    pub(super) fn new(lists: [(&Path, &[Exclusion]); 2]) -> Self {
        let lists = lists.into_iter().filter(|(_, patterns)| !patterns.is_empty());
        Self(lists.map(|(folder, patterns)| (resolved(folder), patterns.to_vec())).collect())
    }

    /// Of a path that was found below the `named` folder. If that lies outside a pattern's own
    /// folder, the pattern starts from there.
    pub(in crate::cli) fn cover(&self, path: &Path, named: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.0.iter().any(|(folder, patterns)| {
            let whole = resolved(path);
            let relative = whole.strip_prefix(folder).or(path.strip_prefix(named)).unwrap_or(path);
            patterns.iter().any(|pattern| pattern.0.matches_path_with(relative, options))
        })
    }
}

/// `GROUP/KIND`, where `*` stands for any text.
#[derive(Clone)]
pub(in crate::cli) struct KindPattern {
    group: Pattern,
    kind: Pattern,
}

impl KindPattern {
    pub(in crate::cli) fn new(text: &str) -> Result<Self, Diagnostic> {
        let is_version = |part: &str| matches!(part.as_bytes(), [b'v', b'0'..=b'9', ..]);
        let help = match text.split('/').collect::<Vec<_>>()[..] {
            [group, kind] if !kind.is_empty() && !is_version(kind) => {
                return Ok(Self { group: compile(text, group)?, kind: compile(text, kind)? });
            }
            [group, _, kind] => format!("leave out the version: `{group}/{kind}`"),
            [group] | [group, _] if group.contains('.') => {
                format!(
                    "write `{group}/Kind`, with the `kind` of a manifest, or `{group}/*` for all"
                )
            }
            _ => "write the group and the kind, such as `cert-manager.io/Issuer`".to_owned(),
        };
        Err(bad_pattern(text, &help))
    }

    pub(in crate::cli) fn matches(&self, group: &str, kind: &str) -> bool {
        self.group.matches(group) && self.kind.matches(kind)
    }
}

fn compile(text: &str, pattern: &str) -> Result<Pattern, Diagnostic> {
    Pattern::new(pattern).map_err(|error| bad_pattern(text, error.msg))
}

fn bad_pattern(text: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadConfig, format!("`{text}` is not a pattern that can be used here"))
        .with_help(help)
}
