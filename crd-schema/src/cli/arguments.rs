//! The command line of the `crd-schema` program. The doc comments on its arguments are its help.

use std::path::PathBuf;

use clap::{Args, Parser};

use super::flags;
use super::report::Format;
use super::settings::{Exclusion, KindPattern, allowed_code};
use crate::model::Release;

/// Check, compare and document Kubernetes CRDs, without a cluster
#[derive(Parser)]
#[command(
    name = "crd-schema",
    version,
    after_help = "Examples:
  crd-schema check crds
  crd-schema validate --crds crds samples
  crd-schema diff --base origin/main crds

Settings are also read from crd-schema.toml, in this folder or one above it.
Exit status: 0 if all is well, 1 on findings, 2 if the command could not run."
)]
pub(super) enum Command {
    /// Give the API server's verdict on CRDs
    #[command(after_help = "Examples:
  crd-schema check config/crd
  crd-schema check --kubernetes 1.34 --costs scalers.yaml
  helm template --include-crds ./chart | crd-schema check -")]
    Check(Check),
    /// Give the API server's verdict on objects
    #[command(after_help = "Examples:
  crd-schema validate --crds crds --require-crds samples
  kustomize build overlays/prod | crd-schema validate --crds crds --server-side -
  helm template --include-crds ./chart | crd-schema validate --crds - -
  kubectl get scalers -A -o yaml | crd-schema validate --crds crds --old - web.yaml
  kubectl get scalers -A -o yaml | crd-schema validate --crds crds --stored -")]
    Validate(Validate),
    /// Tell which changes to CRDs break whom
    #[command(
        override_usage = "crd-schema diff [OPTIONS] <OLD> <NEW>
       crd-schema diff [OPTIONS] --base <REF> <PATH>",
        after_help = "Examples:
  crd-schema diff released/crds crds
  crd-schema diff --base v1.0.0 crds
  crd-schema diff --base v1.0.0 crds --write-accepted accepted-changes.toml"
    )]
    Diff(Diff),
    /// Write a Markdown API reference
    #[command(after_help = "Examples:
  crd-schema docs crds > docs/api.md
  crd-schema docs --keep-markdown --out-dir docs/api crds")]
    Docs(Docs),
    /// Export JSON Schemas for editors and kubeconform
    #[command(after_help = "Examples:
  crd-schema json-schema scalers.yaml > scaler.schema.json
  crd-schema json-schema --out-dir schemas crds")]
    JsonSchema(JsonSchema),
    /// Write Rust types that give the CRDs back
    #[command(after_help = "Examples:
  crd-schema import scalers.yaml > src/api.rs
  crd-schema import --kube --out-dir src/api config/crd")]
    Import(Import),
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub(super) crds: CrdPaths,
    #[command(flatten)]
    pub(super) target: Target,
    /// Show each rule's cost against the budget
    #[cfg(feature = "cel")]
    #[arg(long)]
    pub(super) costs: bool,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

#[derive(Args)]
pub(super) struct Validate {
    /// Objects: a file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub(super) objects: Vec<PathBuf>,
    /// Their CRDs; may be repeated
    #[arg(long, value_name = "PATH", required = true)]
    pub(super) crds: Vec<PathBuf>,
    /// Stored objects: one of the same name is validated as a replace, which unlike `kubectl apply`
    /// keeps no field that the new object leaves out; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(super) old: Vec<PathBuf>,
    /// The objects are from `kubectl get`: validate each as it is, status included
    #[arg(long, conflicts_with = "old")]
    pub(super) stored: bool,
    /// Validate each as a first `kubectl apply --server-side`, which refuses nulls that a create
    /// drops
    #[arg(long, conflicts_with_all = ["old", "stored"])]
    pub(super) server_side: bool,
    /// Refuse an object that has no CRD, unless it is one of Kubernetes' own
    #[arg(long)]
    pub(super) require_crds: bool,
    /// Skip the objects of a kind, such as cert-manager.io/Issuer or cert-manager.io/*; may be repeated
    #[arg(long, value_name = "GROUP/KIND", value_parser = flags::with(KindPattern::new))]
    pub(super) skip: Vec<KindPattern>,
    #[command(flatten)]
    pub(super) walking: Walking,
    #[command(flatten)]
    pub(super) target: Target,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

#[derive(Args)]
pub(super) struct Diff {
    /// The CRDs as released: a file, a folder, or - for standard input
    pub(super) old: PathBuf,
    /// The CRDs as they are now
    #[arg(required_unless_present = "base", conflicts_with = "base")]
    pub(super) new: Option<PathBuf>,
    /// Compare one path with its state in git, at this branch, tag or commit
    #[arg(long, value_name = "REF")]
    pub(super) base: Option<String>,
    /// Let the breaking changes that FILE lists pass
    #[arg(long, value_name = "FILE")]
    pub(super) accept: Option<PathBuf>,
    /// List every breaking change in FILE, for --accept
    #[arg(long, value_name = "FILE", conflicts_with = "accept")]
    pub(super) write_accepted: Option<PathBuf>,
    #[command(flatten)]
    pub(super) walking: Walking,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

#[derive(Args)]
pub(super) struct Docs {
    #[command(flatten)]
    pub(super) crds: CrdPaths,
    /// Write DIR/GROUP_PLURAL.md for each kind, and DIR/index.md
    #[arg(long, value_name = "DIR")]
    pub(super) out_dir: Option<PathBuf>,
    /// Keep the code spans and web links of descriptions
    #[arg(long)]
    pub(super) keep_markdown: bool,
}

#[derive(Args)]
pub(super) struct JsonSchema {
    #[command(flatten)]
    pub(super) crds: CrdPaths,
    /// Write DIR/GROUP/KIND_VERSION.json for each served version
    #[arg(long, value_name = "DIR")]
    pub(super) out_dir: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Import {
    #[command(flatten)]
    pub(super) crds: CrdPaths,
    /// Derive kube's CustomResource too, and take Kubernetes' own types from k8s-openapi
    #[arg(long)]
    pub(super) kube: bool,
    /// Write DIR/mod.rs, and DIR/VERSION.rs for each version
    #[arg(long, value_name = "DIR")]
    pub(super) out_dir: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct CrdPaths {
    /// CRDs: a file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) walking: Walking,
}

#[derive(Args)]
pub(super) struct Walking {
    /// In folders, leave out what matches, such as testdata or 'config/**/*_test.yaml'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = flags::with(Exclusion::new))]
    pub(super) exclude: Vec<Exclusion>,
}

#[derive(Args)]
pub(super) struct Target {
    #[arg(long, value_name = "RELEASE", value_parser = flags::release)]
    #[arg(help = format!("Act as a server of this release [default: {}]", Release::default()))]
    pub(super) kubernetes: Option<Release>,
}

#[derive(Args)]
pub(super) struct Reporting {
    /// Exit with 1 on warnings too, and on changes that are worth a look
    #[arg(long)]
    pub(super) deny_warnings: bool,
    /// Silence a warning, or a change that is worth a look; may be repeated
    #[arg(long, value_name = "CODE", value_parser = flags::with(allowed_code))]
    pub(super) allow: Vec<&'static str>,
    /// Report for people, for programs, or for a CI system
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
}
