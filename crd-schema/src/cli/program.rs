//! The command line of the `crd-schema` program. The doc comments on its arguments are its help.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use clap::{Args, Parser};

use super::input::Input;
use super::paths::STANDARD_INPUT;
use super::report::{Format, Report, Status, Stop};
use super::validate::Past;
use super::{check, diff, export, flags, validate};
use crate::model::{Code, Diagnostic, Release};

/// Runs the `crd-schema` program on this process's arguments.
pub fn run_program() -> ExitCode {
    let run = |command: Command| command.run().unwrap_or_else(|stop| stop.print(command.format()));
    flags::parse().map_or_else(|status| status, run).into()
}

/// Check, compare and document Kubernetes CRDs, without a cluster
#[derive(Parser)]
#[command(
    name = "crd-schema",
    version,
    after_help = "Examples:
  crd-schema check crds
  crd-schema validate --crds crds samples
  crd-schema diff released/crds crds

Exit status: 0 if all is well, 1 on findings, 2 if the command could not run."
)]
enum Command {
    /// Give the API server's verdict on CRDs
    #[command(after_help = "Examples:
  crd-schema check config/crd/bases
  crd-schema check --kubernetes 1.34 --costs scalers.yaml
  helm template --include-crds ./chart | crd-schema check -")]
    Check {
        #[command(flatten)]
        crds: CrdPaths,
        #[command(flatten)]
        target: Target,
        /// Show each rule's cost against the budget
        #[cfg(feature = "cel")]
        #[arg(long)]
        costs: bool,
        #[command(flatten)]
        reporting: Reporting,
    },
    /// Give the API server's verdict on objects
    #[command(after_help = "Examples:
  crd-schema validate --crds crds samples
  kustomize build overlays/prod | crd-schema validate --crds crds -
  kubectl get scalers -A -o yaml | crd-schema validate --crds crds --old - web.yaml
  kubectl get scalers -A -o yaml | crd-schema validate --crds crds --stored -")]
    Validate {
        /// Objects: a file, a folder, or - for standard input
        #[arg(value_name = "PATH", required = true)]
        objects: Vec<PathBuf>,
        /// Their CRDs; may be repeated
        #[arg(long, value_name = "PATH", required = true)]
        crds: Vec<PathBuf>,
        /// Stored objects: one of the same name is judged as an update; may be repeated
        #[arg(long, value_name = "PATH")]
        old: Vec<PathBuf>,
        /// The objects are from `kubectl get`: judge each as it stands, status included
        #[arg(long, conflicts_with = "old")]
        stored: bool,
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        reporting: Reporting,
    },
    /// Tell which changes to CRDs break whom
    #[command(after_help = "Examples:
  crd-schema diff released/crds crds
  git show v1.0.0:crds.yaml | crd-schema diff - crds.yaml")]
    Diff {
        /// The CRDs as released: a file, a folder, or - for standard input
        old: PathBuf,
        /// The CRDs as they are now
        new: PathBuf,
        /// Exit with 1 on changes that are worth a look too
        #[arg(long)]
        deny_warnings: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Print a Markdown API reference
    #[command(after_help = "Examples:
  crd-schema docs crds > docs/api.md")]
    Docs {
        #[command(flatten)]
        crds: CrdPaths,
    },
    /// Export JSON Schemas for editors and kubeconform
    #[command(after_help = "Examples:
  crd-schema json-schema scalers.yaml > scaler.schema.json
  crd-schema json-schema --out-dir schemas crds")]
    JsonSchema {
        #[command(flatten)]
        crds: CrdPaths,
        /// Write DIR/GROUP/KIND_VERSION.json for each served version
        #[arg(long, value_name = "DIR")]
        out_dir: Option<PathBuf>,
    },
}

#[derive(Args)]
struct CrdPaths {
    /// CRDs: a file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Args)]
struct Target {
    #[arg(long, value_name = "RELEASE", value_parser = flags::release)]
    #[arg(help = format!("Judge as a server of this release [default: {}]", Release::default()))]
    kubernetes: Option<Release>,
}

#[derive(Args)]
struct Reporting {
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
struct Output {
    /// Report for people or for programs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Command {
    fn run(&self) -> Result<Status, Stop> {
        check_standard_input(&self.paths())?;
        let conclude = |report: Report, deny_warnings| {
            report.print(self.format())?;
            Ok(report.status(deny_warnings))
        };
        match self {
            #[cfg(feature = "cel")]
            Self::Check { costs: true, crds, target, reporting } => {
                let (crds, target) = (Input::read(&crds.paths)?, target.release());
                let report = super::costs::add_to(check::run(&crds, target)?, &crds, target);
                conclude(report, reporting.deny_warnings)
            }
            Self::Check { crds, target, reporting, .. } => {
                let report = check::run(&Input::read(&crds.paths)?, target.release())?;
                conclude(report, reporting.deny_warnings)
            }
            Self::Validate { objects, crds, old, stored, target, reporting } => {
                let old = (!old.is_empty()).then(|| Input::read(old)).transpose()?;
                let (crds, objects) = (Input::read(crds)?, Input::read(objects)?);
                let past = match &old {
                    Some(old) => Past::Replace(old),
                    None if *stored => Past::Stored,
                    None => Past::Nothing,
                };
                let report = validate::run(&crds, past, &objects, target.release())?;
                conclude(report, reporting.deny_warnings)
            }
            Self::Diff { old, new, deny_warnings, .. } => {
                let read = |path| Input::read(slice::from_ref(path));
                conclude(diff::run(&read(old)?, &read(new)?)?, *deny_warnings)
            }
            Self::Docs { crds } => export::docs(&Input::read(&crds.paths)?),
            Self::JsonSchema { crds, out_dir } => {
                export::json_schemas(&Input::read(&crds.paths)?, out_dir.as_deref())
            }
        }
    }

    fn format(&self) -> Format {
        match self {
            Self::Check { reporting, .. } | Self::Validate { reporting, .. } => {
                reporting.output.format
            }
            Self::Diff { output, .. } => output.format,
            Self::Docs { .. } | Self::JsonSchema { .. } => Format::Text,
        }
    }

    /// Every path that it reads.
    fn paths(&self) -> Vec<&PathBuf> {
        match self {
            Self::Check { crds, .. } | Self::Docs { crds } | Self::JsonSchema { crds, .. } => {
                crds.paths.iter().collect()
            }
            Self::Validate { objects, crds, old, .. } => {
                objects.iter().chain(crds).chain(old).collect()
            }
            Self::Diff { old, new, .. } => vec![old, new],
        }
    }
}

impl Target {
    fn release(&self) -> Release {
        self.kubernetes.unwrap_or_default()
    }
}

fn check_standard_input(paths: &[&PathBuf]) -> Result<(), Diagnostic> {
    if paths.iter().filter(|path| **path == Path::new(STANDARD_INPUT)).count() < 2 {
        return Ok(());
    }
    Err(Diagnostic::error(Code::CannotRead, "standard input can be read only once")
        .with_help("give `-` for one path, and files for the others"))
}
