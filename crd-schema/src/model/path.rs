//! The way from the top of a document or a schema to one place in it.

use std::fmt::{self, Write};

use super::{CollectVec, Keyword, words};

words! {
    /// A keyword that combines schemas.
    pub(crate) enum Junctor { AllOf = "allOf", AnyOf = "anyOf", OneOf = "oneOf", Not = "not" }
}

/// One step: the first two lead through a document, the others through a schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
    Property(String),
    Items,
    Values,
    /// An arm of a junctor. It leads to the same value, so users never see it.
    Arm(Junctor, usize),
}

/// Displays as a user would write it: `spec.ports[*].name`, `metadata.labels["a/b"]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Path(Vec<Step>);

impl Path {
    /// A path of document keys, from their dotted spelling.
    pub(crate) fn of_keys(dotted: &str) -> Self {
        dotted.split('.').map(|key| Step::Key(key.to_owned())).collect()
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.0
    }

    pub(crate) fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub(crate) fn pop(&mut self) {
        self.0.pop();
    }

    pub(crate) fn then(mut self, step: Step) -> Self {
        self.push(step);
        self
    }

    pub(crate) fn joined(mut self, rest: &Self) -> Self {
        self.0.extend_from_slice(&rest.0);
        self
    }

    pub(crate) fn key(self, key: &str) -> Self {
        self.then(Step::Key(key.to_owned()))
    }

    pub(crate) fn keyword(self, keyword: Keyword) -> Self {
        self.key(keyword.as_str())
    }

    pub(crate) fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// The same place, with each schema step spelled as the keys that a manifest has for it.
    pub(crate) fn in_document(&self) -> Self {
        self.0.iter().fold(Self::default(), |path, step| match step {
            Step::Key(_) | Step::Index(_) => path.then(step.clone()),
            Step::Property(name) => path.keyword(Keyword::Properties).key(name),
            Step::Items => path.keyword(Keyword::Items),
            Step::Values => path.keyword(Keyword::AdditionalProperties),
            Step::Arm(Junctor::Not, _) => path.keyword(Keyword::Not),
            Step::Arm(junctor, index) => path.key(junctor.as_str()).index(*index),
        })
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect_vec())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.0.iter().filter(|step| !matches!(step, Step::Arm(..)));
        for (position, step) in shown.enumerate() {
            let dot = if position == 0 { "" } else { "." };
            match step {
                Step::Key(name) | Step::Property(name) if is_plain(name) => {
                    write!(f, "{dot}{name}")?;
                }
                Step::Key(name) | Step::Property(name) => write!(f, "[{name:?}]")?,
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Items => f.write_str("[*]")?,
                Step::Values => f.write_str(dot).and_then(|()| f.write_char('*'))?,
                Step::Arm(..) => {}
            }
        }
        Ok(())
    }
}

fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '$'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Path {
        Path::from_iter([
            Step::Property("spec".into()),
            Step::Arm(Junctor::AnyOf, 1),
            Step::Property("a.b".into()),
            Step::Items,
            Step::Values,
        ])
    }

    #[test]
    fn displays_as_a_user_writes_it() {
        assert_eq!(sample().to_string(), r#"spec["a.b"][*].*"#);
    }

    #[test]
    fn spells_schema_steps_as_manifest_keys() {
        assert_eq!(
            sample().in_document().to_string(),
            r#"properties.spec.anyOf[1].properties["a.b"].items.additionalProperties"#
        );
    }
}
