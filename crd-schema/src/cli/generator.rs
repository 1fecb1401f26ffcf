//! The command line of a user's own generator.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use super::export::{only_schema, schema_files};
use super::out_dir::Files;
use super::report::{Format, Report, Status, Stop, print};
use super::{drift, flags, out_dir};
use crate::files::read::no_crd;
use crate::files::write::to_json_list;
use crate::generate::Bundle;
use crate::model::{Crd, Diagnostic, Release, Severity};
use crate::tools::{Descriptions, reference};

/// Generate this project's CRDs
#[derive(Parser)]
#[command(
    name = "generator",
    after_help = "Examples:
  cargo run --example gen-crds | kubectl apply --server-side -f -
  cargo run --example gen-crds -- --out-dir crds
  cargo run --example gen-crds -- --out-dir crds --check
  cargo run --example gen-crds -- --format docs > api.md

Exit status: 0 if all is well, 1 on findings, 2 if it could not run."
)]
struct Arguments {
    /// Manifests, manifests for a chart's templates/, a Markdown reference or JSON Schemas
    #[arg(long, value_enum, default_value_t = Output::Yaml)]
    format: Output,
    /// Write a file for each CRD into DIR, not to standard output
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Write nothing, and exit with 1 if the files in DIR differ
    #[arg(long, requires = "out_dir")]
    check: bool,
    /// In a Markdown reference, keep the code spans and web links of doc comments
    #[arg(long)]
    keep_markdown: bool,
    /// Shorten descriptions to this many bytes; 0 leaves them out
    #[arg(long, value_name = "N")]
    max_desc_len: Option<usize>,
    /// The oldest release that the CRDs must install on, such as 1.34
    #[arg(long, value_name = "RELEASE", value_parser = flags::release)]
    kubernetes: Option<Release>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

/// What a generator writes.
#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Yaml,
    Json,
    Helm,
    Docs,
    JsonSchema,
}

impl Bundle {
    /// Generates as this process's arguments ask, and gives the status to exit with.
    ///
    /// With no arguments it prints the YAML. Flags choose another format, write a folder or
    /// compare with one, and override the description limit and the target release: `--help`
    /// lists them. Warnings and errors go to standard error.
    ///
    /// ```no_run
    /// use crd_schema::{Bundle, CustomResourceSchema};
    ///
    /// #[derive(CustomResourceSchema)]
    /// #[crd(group = "example.com", version = "v1")]
    /// struct ScalerSpec {
    ///     replicas: i32,
    /// }
    ///
    /// fn main() -> std::process::ExitCode {
    ///     Bundle::new().resource::<ScalerSpec>().run()
    /// }
    /// ```
    #[must_use = "return the status from `main`"]
    pub fn run(self) -> ExitCode {
        let run =
            |arguments| generate(self, arguments).unwrap_or_else(|stop| stop.print(Format::Text));
        flags::parse().map_or_else(|status| status, run).into()
    }
}

fn generate(mut bundle: Bundle, arguments: Arguments) -> Result<Status, Stop> {
    if let Some(length) = arguments.max_desc_len {
        bundle = bundle.max_desc_len(length);
    }
    if let Some(release) = arguments.kubernetes {
        bundle = bundle.kubernetes(release);
    }
    let (crds, findings) = match bundle.build() {
        Ok(crds) if crds.is_empty() => {
            return Err(no_crd("the bundle").with_help("add one with `.resource::<T>()`").into());
        }
        Ok(crds) => {
            let warnings = crds.iter().flat_map(Crd::warnings).cloned().collect();
            (crds, warnings)
        }
        Err(error) => (Vec::new(), Stop::from(error).0),
    };
    let conclude = |mut findings: Vec<_>| {
        findings.retain(|finding| !bundle.allows(finding));
        let report =
            Report { findings, denies_warnings: arguments.deny_warnings, ..Report::default() };
        report.print_to_stderr();
        report.status()
    };
    if conclude(findings) != Status::Success {
        return Ok(Status::Findings);
    }

    let (output, descriptions) = (arguments.format, Descriptions::new(arguments.keep_markdown));
    let Some(folder) = &arguments.out_dir else {
        print(&output.stream(&crds, descriptions)?)?;
        return Ok(Status::Success);
    };
    let files = output.files(&crds, descriptions)?;
    let found = if arguments.check {
        [drift::outdated(folder, &files)?, drift::stale(folder, &files, Severity::Error)].concat()
    } else {
        out_dir::write(folder, &files)?;
        drift::stale(folder, &files, Severity::Warning)
    };
    Ok(conclude(found))
}

impl Output {
    /// All CRDs as one text.
    fn stream(self, crds: &[Crd], descriptions: Descriptions) -> Result<String, Diagnostic> {
        Ok(match (self, crds) {
            (Self::Yaml, _) => crds.iter().map(Crd::to_yaml).collect(),
            (Self::Helm, _) => crds.iter().map(Crd::to_helm_template).collect(),
            (Self::Json, [only]) => only.to_json(),
            (Self::Json, _) => to_json_list(crds),
            (Self::Docs, _) => reference(crds, descriptions),
            (Self::JsonSchema, _) => only_schema(schema_files(crds)?)?,
        })
    }

    fn files(self, crds: &[Crd], descriptions: Descriptions) -> Result<Files, Diagnostic> {
        let extension = match self {
            Self::Yaml | Self::Helm => "yaml",
            Self::Json => "json",
            Self::Docs => "md",
            Self::JsonSchema => return schema_files(crds),
        };
        let file = |crd: &Crd| {
            let name = PathBuf::from(crd.file_name()).with_extension(extension);
            Ok((name.display().to_string(), self.stream(std::slice::from_ref(crd), descriptions)?))
        };
        crds.iter().map(file).collect()
    }
}
