//! The findings about an object, and the words that they share.

pub(super) use crate::model::text::listed;
use crate::model::text::{nearest, shortened};
use crate::model::{Code, Diagnostic, Json, Path, Types};

/// Where a value is. It borrows its steps, so that a valid object costs no allocation.
#[derive(Clone, Copy)]
pub(super) enum ValuePath<'a> {
    Top,
    Key(&'a ValuePath<'a>, &'a str),
    Index(&'a ValuePath<'a>, usize),
}

impl<'a> ValuePath<'a> {
    pub(super) fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub(super) fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    pub(super) fn path(&self) -> Path {
        match self {
            Self::Top => Path::default(),
            Self::Key(parent, key) => parent.path().key(key),
            Self::Index(parent, index) => parent.path().index(*index),
        }
    }

    pub(super) fn error(
        &self,
        code: Code,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, message).with_help(help).at(self.path())
    }

    /// `key` is not one of the `known` fields of the object here.
    pub(super) fn unknown_field(&self, key: &str, known: &[&str]) -> Diagnostic {
        let help = match nearest(key, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if known.is_empty() => "remove it; this object has no fields".into(),
            None => format!("remove it; the fields here are {}", listed(known, "and")),
        };
        self.key(key).error(Code::UnknownField, format!("unknown field `{}`", cut(key)), help)
    }

    pub(super) fn missing_field(&self, key: &str) -> Diagnostic {
        let message = format!("the required field `{key}` is missing");
        self.key(key).error(Code::MissingField, message, format!("add `{key}`"))
    }

    /// The value here has none of the `types`.
    pub(super) fn wrong_type(&self, value: &Json, types: Types) -> Diagnostic {
        self.not_written_as(value, types, &types.spelt_out())
    }

    /// The same, where `wanted` says more than the types do.
    pub(super) fn not_written_as(&self, value: &Json, types: Types, wanted: &str) -> Diagnostic {
        let help = match value {
            Json::Integer(_) | Json::Float(_)
                if types.meets(Types::STRING) && !types.meets(Types::NUMBER) =>
            {
                "YAML reads this as a number; quote it".into()
            }
            Json::Bool(_) if types.meets(Types::STRING) => {
                "YAML reads this as a boolean; quote it".into()
            }
            Json::String(text) if reads_as(text, types) => "remove the quotes".into(),
            Json::Null => format!("write {wanted}, or leave it out"),
            _ => format!("write {wanted}"),
        };
        let found = match value {
            Json::Null => "null".into(),
            Json::Bool(_) => format!("the boolean {value}"),
            Json::Integer(_) | Json::Float(_) => format!("the number {value}"),
            Json::String(_) => format!("the string {}", shown(value)),
            Json::Array(_) | Json::Object(_) => Types::of_value(value).describe().into(),
        };
        self.error(Code::WrongType, format!("expected {wanted}, found {found}"), help)
    }
}

fn reads_as(text: &str, types: Types) -> bool {
    match types {
        Types::INTEGER => text.parse::<i64>().is_ok(),
        Types::NUMBER => text.parse().is_ok_and(f64::is_finite),
        Types::BOOLEAN => text.parse::<bool>().is_ok(),
        _ => false,
    }
}

/// A value, short enough for a message.
pub(super) fn shown(value: &Json) -> String {
    cut(&value.to_string())
}

pub(super) fn cut(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    shortened(text, MAX_CHARS)
}

/// Rules rely on what these faults deny, so the server runs none until they are fixed.
pub(super) fn stops_rules(fault: &Diagnostic) -> bool {
    use Code::{MissingField, NotInEnum, TooLong, TooMany, WrongFormat, WrongType};
    let by_code = matches!(
        fault.0.code,
        WrongType | WrongFormat | MissingField | NotInEnum | TooLong | TooMany
    );
    fault.0.stops_rules.unwrap_or(by_code)
}
