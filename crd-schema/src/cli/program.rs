//! The command line of the `crd-schema` program.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::flags::{DENY_WARNINGS, FORMAT, KUBERNETES, OUT_DIR, option, switch};
use super::input::Input;
use super::paths::STANDARD_INPUT;
use super::report::{Format, Report, Status, Stop};
use super::{check, diff, export, flags, validate};
use crate::model::{Code, Diagnostic};

/// Runs the `crd-schema` program on this process's arguments.
pub fn run_program() -> ExitCode {
    let run = |matches: ArgMatches| match matches.subcommand() {
        Some((name, matches)) => run_command(name, matches),
        None => Status::CouldNotRun,
    };
    flags::parse(command()).map_or_else(|status| status, run).into()
}

fn run_command(name: &str, matches: &ArgMatches) -> Status {
    let format = matches.try_get_one::<String>(FORMAT).ok().flatten();
    let format = format.and_then(|word| Format::parse(word)).unwrap_or(Format::Text);
    let input = |id: &str| Input::read(&paths(matches, id));
    let target = || matches.get_one(KUBERNETES).copied().unwrap_or_default();
    let conclude = |report: Report| -> Result<Status, Stop> {
        report.print(format)?;
        Ok(report.status(matches.get_flag(DENY_WARNINGS)))
    };
    let run = || {
        check_standard_input(matches)?;
        match name {
            #[cfg(feature = "cel")]
            "check" if matches.get_flag("costs") => {
                let crds = input("paths")?;
                conclude(super::costs::add_to(check::run(&crds, target())?, &crds, target()))
            }
            "check" => conclude(check::run(&input("paths")?, target())?),
            "validate" => {
                let old = matches.contains_id("old").then(|| input("old")).transpose()?;
                conclude(validate::run(&input("crds")?, old.as_ref(), &input("paths")?, target())?)
            }
            "diff" => conclude(diff::run(&input("old")?, &input("new")?)?),
            "docs" => export::docs(&input("paths")?),
            _ => export::json_schemas(&input("paths")?, matches.get_one::<PathBuf>(OUT_DIR)),
        }
    };
    run().unwrap_or_else(|stop| stop.print(format))
}

fn paths(matches: &ArgMatches, id: &str) -> Vec<PathBuf> {
    matches.try_get_many(id).ok().flatten().into_iter().flatten().cloned().collect()
}

fn check_standard_input(matches: &ArgMatches) -> Result<(), Diagnostic> {
    let all = ["paths", "crds", "old", "new"].into_iter().flat_map(|id| paths(matches, id));
    if all.filter(|path| path == Path::new(STANDARD_INPUT)).count() < 2 {
        return Ok(());
    }
    Err(Diagnostic::error(Code::CannotRead, "standard input can be read only once")
        .with_help("give `-` for one path, and files for the others"))
}

fn command() -> Command {
    let path = |id: &'static str, name: &'static str, help: &'static str| {
        Arg::new(id).value_name(name).help(help).required(true).value_parser(value_parser!(PathBuf))
    };
    let crds =
        || path("paths", "PATH", "CRDs: a file, a folder, or - for standard input").num_args(1..);
    let format = || {
        option(FORMAT, "FORMAT", "Report for people or for programs")
            .value_parser(PossibleValuesParser::new(Format::ALL.iter().map(|it| it.as_str())))
            .default_value(Format::Text.as_str())
    };
    let kubernetes = || flags::kubernetes("Judge as a server of this release [default: 1.30]");

    let check = Command::new("check")
        .about("Give the API server's verdict on CRDs")
        .args([crds(), kubernetes()])
        .args(
            cfg!(feature = "cel")
                .then(|| switch("costs", "Show each rule's cost against the budget")),
        )
        .args([flags::deny_warnings(), format()])
        .after_help(
            "Examples:
  crd-schema check config/crd/bases
  crd-schema check --kubernetes 1.34 --costs scalers.yaml
  helm template --include-crds ./chart | crd-schema check -",
        );
    let validate = Command::new("validate")
        .about("Give the API server's verdict on objects")
        .arg(
            path("paths", "PATH", "Objects: a file, a folder, or - for standard input")
                .num_args(1..),
        )
        .arg(
            path("crds", "PATH", "Their CRDs; may be repeated")
                .long("crds")
                .action(ArgAction::Append),
        )
        .arg(
            path(
                "old",
                "PATH",
                "Stored objects: one of the same name is judged as an update; may be repeated",
            )
            .long("old")
            .required(false)
            .action(ArgAction::Append),
        )
        .args([kubernetes(), flags::deny_warnings(), format()])
        .after_help(
            "Examples:
  crd-schema validate --crds crds samples
  kustomize build overlays/prod | crd-schema validate --crds crds -
  kubectl get scalers -A -o yaml | crd-schema validate --crds crds --old - web.yaml",
        );
    let diff = Command::new("diff")
        .about("Tell which changes to CRDs break whom")
        .arg(path("old", "OLD", "The CRDs as released: a file, a folder, or - for standard input"))
        .arg(path("new", "NEW", "The CRDs as they are now"))
        .args([
            flags::deny_warnings().help("Exit with 1 on changes that are worth a look too"),
            format(),
        ])
        .after_help(
            "Examples:
  crd-schema diff released/crds crds
  git show v1.0.0:crds.yaml | crd-schema diff - crds.yaml",
        );
    let docs = Command::new("docs")
        .about("Print a Markdown API reference")
        .arg(crds())
        .after_help("Examples:\n  crd-schema docs crds > docs/api.md");
    let json_schema = Command::new("json-schema")
        .about("Export JSON Schemas for editors and kubeconform")
        .args([crds(), flags::out_dir("Write DIR/GROUP/KIND_VERSION.json for each served version")])
        .after_help(
            "Examples:
  crd-schema json-schema scalers.yaml > scaler.schema.json
  crd-schema json-schema --out-dir schemas crds",
        );

    Command::new("crd-schema")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Check, compare and document Kubernetes CRDs, without a cluster")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([check, validate, diff, docs, json_schema])
        .after_help(
            "Examples:
  crd-schema check crds
  crd-schema validate --crds crds samples
  crd-schema diff released/crds crds

Exit status: 0 if all is well, 1 on findings, 2 if the command could not run.",
        )
}
