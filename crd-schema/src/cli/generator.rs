//! The command line of a user's own generator.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{ArgMatches, Command, value_parser};

use super::export::{only_schema, schema_files};
use super::finding::Finding;
use super::flags::{DENY_WARNINGS, FORMAT, KUBERNETES, OUT_DIR, option, switch};
use super::out_dir::Files;
use super::report::{Format, Report, Status, Stop, print};
use super::{drift, flags, out_dir};
use crate::files::read::no_crd;
use crate::generate::Bundle;
use crate::model::{Crd, Diagnostic, Document, Severity, words};
use crate::tools::api_reference;

const CHECK: &str = "check";
const MAX_DESC_LEN: &str = "max-desc-len";

words! {
    /// What a generator writes.
    enum Output { Yaml = "yaml", Json = "json", Helm = "helm", Docs = "docs", JsonSchema = "json-schema" }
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
            |matches| generate(self, &matches).unwrap_or_else(|stop| stop.print(Format::Text));
        flags::parse(command()).map_or_else(|status| status, run).into()
    }
}

fn generate(mut bundle: Bundle, matches: &ArgMatches) -> Result<Status, Stop> {
    if let Some(length) = matches.get_one(MAX_DESC_LEN) {
        bundle = bundle.max_desc_len(*length);
    }
    if let Some(release) = matches.get_one(KUBERNETES) {
        bundle = bundle.kubernetes(*release);
    }
    let (crds, findings) = match bundle.build() {
        Ok(crds) if crds.is_empty() => {
            return Err(no_crd("the bundle").with_help("add one with `.resource::<T>()`").into());
        }
        Ok(crds) => {
            let warnings =
                crds.iter().flat_map(Crd::warnings).cloned().map(Finding::from).collect();
            (crds, warnings)
        }
        Err(error) => (Vec::new(), Stop::from(error).0),
    };
    let deny_warnings = matches.get_flag(DENY_WARNINGS);
    let conclude = |findings| {
        let report = Report { findings, ..Report::default() };
        report.print_aside();
        report.status(deny_warnings)
    };
    if conclude(findings) != Status::Well {
        return Ok(Status::Findings);
    }

    let output = matches
        .get_one::<String>(FORMAT)
        .and_then(|word| Output::parse(word))
        .unwrap_or(Output::Yaml);
    let Some(folder) = matches.get_one::<PathBuf>(OUT_DIR) else {
        print(&output.stream(&crds)?)?;
        return Ok(Status::Well);
    };
    let files = output.files(&crds)?;
    let found = if matches.get_flag(CHECK) {
        [drift::outdated(folder, &files)?, drift::stale(folder, &files, Severity::Error)].concat()
    } else {
        out_dir::write(folder, &files)?;
        drift::stale(folder, &files, Severity::Warning)
    };
    Ok(conclude(found.into_iter().map(Finding::from).collect()))
}

impl Output {
    /// All CRDs as one text.
    fn stream(self, crds: &[Crd]) -> Result<String, Diagnostic> {
        Ok(match (self, crds) {
            (Self::Yaml, _) => crds.iter().map(Crd::to_yaml).collect(),
            (Self::Helm, _) => crds.iter().map(Crd::to_helm_template).collect(),
            (Self::Json, [only]) => only.to_json(),
            (Self::Json, _) => Document::Map(vec![
                ("apiVersion", Document::Text("v1")),
                ("kind", Document::Text("List")),
                ("items", Document::List(crds.iter().map(Crd::document).collect())),
            ])
            .to_json(),
            (Self::Docs, _) => api_reference(crds),
            (Self::JsonSchema, _) => only_schema(schema_files(crds)?)?,
        })
    }

    fn files(self, crds: &[Crd]) -> Result<Files, Diagnostic> {
        let extension = match self {
            Self::Yaml | Self::Helm => "yaml",
            Self::Json => "json",
            Self::Docs => "md",
            Self::JsonSchema => return schema_files(crds),
        };
        let file = |crd: &Crd| {
            let name = PathBuf::from(crd.file_name()).with_extension(extension);
            Ok((name.display().to_string(), self.stream(std::slice::from_ref(crd))?))
        };
        crds.iter().map(file).collect()
    }
}

fn command() -> Command {
    let formats = PossibleValuesParser::new(Output::ALL.iter().map(|output| output.as_str()));
    Command::new("generator")
        .about("Generate this project's CRDs")
        .args([
            option(FORMAT, "FORMAT", "Manifests, manifests for a chart's templates/, a Markdown reference or JSON Schemas")
                .value_parser(formats)
                .default_value(Output::Yaml.as_str()),
            flags::out_dir("Write a file for each CRD into DIR, not to standard output"),
            switch(CHECK, "Write nothing, and exit with 1 if the files in DIR differ").requires(OUT_DIR),
            option(MAX_DESC_LEN, "N", "Shorten descriptions to this many bytes; 0 leaves them out")
                .value_parser(value_parser!(usize)),
            flags::kubernetes("The oldest release that the CRDs must install on, such as 1.34"),
            flags::deny_warnings(),
        ])
        .after_help(
            "Examples:
  cargo run --example gen-crds | kubectl apply --server-side -f -
  cargo run --example gen-crds -- --out-dir crds
  cargo run --example gen-crds -- --out-dir crds --check
  cargo run --example gen-crds -- --format docs > api.md

Exit status: 0 if all is well, 1 on findings, 2 if it could not run.",
        )
}
