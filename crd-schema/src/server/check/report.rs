//! Collects findings, with the severity and the words that suit who wrote the CRD.

use super::keywords::traits;
use crate::model::{
    Code, Diagnostic, Keyword, ListType, Origin, Path, Release, Schema, Severity, Source, Type,
    Types, Visit, findings_onward,
};

/// Where in a CRD a finding is.
#[derive(Clone)]
pub(super) struct CrdPath {
    /// The schema node, if the finding is in a schema.
    node: Option<Path>,
    keys: Path,
    origin: Option<Origin>,
}

impl CrdPath {
    pub(super) fn of_keys(dotted: &str) -> Self {
        Self { node: None, keys: Path::of_keys(dotted), origin: None }
    }

    pub(super) fn of_node(visit: &Visit<'_, '_>) -> Self {
        Self { node: Some(visit.path()), keys: Path::default(), origin: visit.origin() }
    }

    pub(super) fn of_rule(visit: &Visit<'_, '_>, index: usize) -> Self {
        keyword(visit, Keyword::Validations)
            .index(index)
            .key("rule")
            .written_at(visit.node.rules[index].origin)
    }

    pub(super) fn written_at(self, origin: Option<Origin>) -> Self {
        Self { origin: origin.or(self.origin), ..self }
    }

    pub(super) fn key(&self, key: &str) -> Self {
        Self { keys: self.keys.clone().key(key), ..self.clone() }
    }

    pub(super) fn index(&self, index: usize) -> Self {
        Self { keys: self.keys.clone().index(index), ..self.clone() }
    }
}

pub(super) fn keyword(visit: &Visit<'_, '_>, keyword: Keyword) -> CrdPath {
    CrdPath::of_node(visit).key(keyword.as_str())
}

/// The node's type, to follow "is".
pub(super) fn noun(node: &Schema) -> &'static str {
    match node.ty {
        Some(Type::Object) if node.values().is_some() => "a map",
        Some(ty) => ty.describe(),
        None if node.int_or_string => Types::INT_OR_STRING.describe(),
        None => "a value of no fixed type",
    }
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
    pub(super) fn refusal(&mut self, code: Code, at: CrdPath, message: &str, help: &str) {
        self.add(Severity::Error, code, at, message, help);
    }

    /// The server accepts the CRD, but nobody means this.
    pub(super) fn mistake(&mut self, code: Code, at: CrdPath, message: &str, help: &str) {
        self.add(self.mistake_severity(), code, at, message, help);
    }

    pub(super) fn mistake_severity(&self) -> Severity {
        self.either(Severity::Error, Severity::Warning)
    }

    pub(super) fn add(
        &mut self,
        severity: Severity,
        code: Code,
        at: CrdPath,
        message: &str,
        help: &str,
    ) {
        let finding =
            Diagnostic::new(severity, code, message).with_help(help).written_at(at.origin);
        match at.node {
            Some(node) => self.in_schema(finding.at(node).at_keyword(at.keys)),
            None => self.found.push(finding.at(at.keys).written_at(self.origin)),
        }
    }

    /// Runs `check` for the target, and for each later release.
    pub(super) fn onward(&mut self, check: &mut dyn FnMut(&mut Self)) {
        let Self { target, source, version, origin, .. } = *self;
        self.found.extend(findings_onward(target, &mut Release::known(), source, &mut |target| {
            let mut report = Self { target, source, version, origin, found: Vec::new() };
            check(&mut report);
            report.found
        }));
    }

    pub(super) fn in_schema(&mut self, finding: Diagnostic) {
        self.found.push(finding.in_version(self.version.0, self.version.1).written_at(self.origin));
    }

    /// The entry of `spec.versions` that is being checked.
    pub(super) fn version_key(&self, key: &str) -> CrdPath {
        CrdPath::of_keys("spec.versions").index(self.version.0).key(key)
    }

    pub(super) fn either<T>(&self, derived: T, file: T) -> T {
        match self.source {
            Source::Derived => derived,
            Source::File => file,
        }
    }

    /// A keyword as the author writes it, in backquotes: `max_length`, or `maxLength`.
    pub(super) fn spell(&self, keyword: Keyword) -> String {
        format!("`{}`", self.either(traits(keyword).marker, keyword.as_str()))
    }

    /// How the author sets the list type, in backquotes.
    pub(super) fn list_type_setting(&self, list_type: ListType) -> String {
        let keyword = Keyword::ListType;
        match self.source {
            Source::Derived => format!("`#[crd({} = \"{list_type}\")]`", traits(keyword).marker),
            Source::File => format!("`{keyword}: {list_type}`"),
        }
    }
}
