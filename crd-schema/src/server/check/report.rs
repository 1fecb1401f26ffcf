//! Collects findings, with the weight and the words that suit who wrote the CRD.

use crate::model::{Code, Diagnostic, Origin, Path, Release, Severity, Source, Visit};

/// Where a finding is.
#[derive(Clone)]
pub(super) struct Place {
    /// The schema node, if the finding is in a schema.
    node: Option<Path>,
    keys: Path,
    origin: Option<Origin>,
}

impl Place {
    pub(super) fn of_keys(dotted: &str) -> Self {
        Self { node: None, keys: Path::of_keys(dotted), origin: None }
    }

    pub(super) fn of_node(visit: &Visit<'_, '_>) -> Self {
        Self { node: Some(visit.path()), keys: Path::default(), origin: visit.origin() }
    }

    pub(super) fn key(&self, key: &str) -> Self {
        Self { keys: self.keys.clone().key(key), ..self.clone() }
    }

    pub(super) fn index(&self, index: usize) -> Self {
        Self { keys: self.keys.clone().index(index), ..self.clone() }
    }
}

pub(super) fn keyword(visit: &Visit<'_, '_>, keyword: &str) -> Place {
    Place::of_node(visit).key(keyword)
}

pub(super) struct Report<'a> {
    pub(super) target: Release,
    pub(super) source: Source,
    /// The position and name of the version that is being checked.
    pub(super) version: (usize, &'a str),
    /// For findings that have no origin of their own.
    pub(super) origin: Option<Origin>,
    pub(super) found: Vec<Diagnostic>,
}

impl Report<'_> {
    /// The server refuses the CRD.
    pub(super) fn refusal(&mut self, fault: Code, at: Place, message: &str, help: &str) {
        self.add(Severity::Error, fault, at, message, help);
    }

    /// The server accepts the CRD, but nobody means this.
    pub(super) fn mistake(&mut self, fault: Code, at: Place, message: &str, help: &str) {
        self.add(self.mistake_severity(), fault, at, message, help);
    }

    pub(super) fn mistake_severity(&self) -> Severity {
        self.either(Severity::Error, Severity::Warning)
    }

    pub(super) fn add(
        &mut self,
        weight: Severity,
        fault: Code,
        at: Place,
        message: &str,
        help: &str,
    ) {
        let finding = Diagnostic::new(weight, fault, message).with_help(help).written_at(at.origin);
        match at.node {
            Some(node) => self.in_schema(finding.at(node).at_keyword(at.keys)),
            None => self.found.push(finding.at(at.keys).written_at(self.origin)),
        }
    }

    pub(super) fn in_schema(&mut self, finding: Diagnostic) {
        self.found.push(finding.in_version(self.version.0, self.version.1).written_at(self.origin));
    }

    /// The entry of `spec.versions` that is being checked.
    pub(super) fn version_key(&self, key: &str) -> Place {
        Place::of_keys("spec.versions").index(self.version.0).key(key)
    }

    pub(super) fn either<T>(&self, derived: T, file: T) -> T {
        match self.source {
            Source::Derived => derived,
            Source::File => file,
        }
    }

    /// A manifest key as its author wrote it, in backquotes: `maxLength`, or `max_length`.
    pub(super) fn spell(&self, key: &str) -> String {
        if self.source == Source::File {
            return format!("`{key}`");
        }
        let key = match key {
            "enum" => "enum_values",
            "x-kubernetes-validations" => "rule",
            "x-kubernetes-list-map-keys" => "list_map_key",
            "shortNames" => "short_name",
            "categories" => "category",
            "additionalProperties" | "allOf" | "anyOf" | "oneOf" => return format!("`{key}`"),
            _ => key.trim_start_matches("x-kubernetes-"),
        };
        let letters = key.chars().flat_map(|c| match c {
            '-' => [None, Some('_')],
            _ => [c.is_ascii_uppercase().then_some('_'), Some(c.to_ascii_lowercase())],
        });
        format!("`{}`", letters.flatten().collect::<String>())
    }

    /// A setting as its author would write it, in backquotes.
    pub(super) fn setting(&self, key: &str, value: &str) -> String {
        let spelt = self.spell(key);
        let key = spelt.trim_matches('`');
        match (self.source, value) {
            (Source::Derived, "true") => format!("`#[crd({key})]`"),
            (Source::Derived, _) => format!("`#[crd({key} = {value:?})]`"),
            (Source::File, _) => format!("`{key}: {value}`"),
        }
    }
}
