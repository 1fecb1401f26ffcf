//! Where a rule is, and how a finding points at it.

use crate::model::{Diagnostic, Origin, Path, Rule, Source, Visit};

/// The part of a rule that a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Rule,
    Message,
    MessageExpression,
    FieldPath,
    #[cfg(feature = "cel")]
    OptionalOldSelf,
}

impl Part {
    /// The key, as the author writes it.
    pub(super) fn key(self, source: Source) -> &'static str {
        let (derived, file) = match self {
            Self::Rule => ("expr", "rule"),
            Self::Message => ("message", "message"),
            Self::MessageExpression => ("message_expression", "messageExpression"),
            Self::FieldPath => ("field_path", "fieldPath"),
            #[cfg(feature = "cel")]
            Self::OptionalOldSelf => ("optional_old_self", "optionalOldSelf"),
        };
        if source == Source::Derived { derived } else { file }
    }
}

/// One rule of one node.
pub(super) struct RuleSite<'s> {
    pub(super) rule: &'s Rule,
    pub(super) path: Path,
    index: usize,
    origin: Option<Origin>,
}

impl<'s> RuleSite<'s> {
    /// A rule inside `allOf` and the like is refused for being there, and is never compiled.
    pub(super) fn all(visit: &Visit<'s, '_>) -> Vec<Self> {
        let mut sites = Vec::new();
        if !visit.in_junctor {
            for rule in &visit.node.rules {
                let origin = rule.origin.or(visit.origin());
                sites.push(Self { rule, path: visit.path(), index: sites.len(), origin });
            }
        }
        sites
    }

    pub(super) fn point(&self, finding: Diagnostic, part: Part) -> Diagnostic {
        let rule = Path::of_keys("x-kubernetes-validations").index(self.index);
        let keyword = rule.key(part.key(Source::File));
        finding.at(self.path.clone()).at_keyword(keyword).written_at(self.origin)
    }
}
