//! The OpenAPI keywords of a schema, applied to a value.

use std::collections::BTreeMap;

use super::cache::CompileCache;
use super::numbers::is_nearly_whole;
use super::previous::{OldItems, can_be_forgiven, is_unchanged};
use super::report::{ValuePath, shown};
use crate::go::formats::Format;
use crate::model::text::{counted, shortened};
use crate::model::{
    Additional, Code, Diagnostic, Findings, Json, Release, Schema, Severity, Since, Type, Types,
};

const SHOWN_PATTERN_CHARS: usize = 1000;

/// What is being judged. The server builds a slightly different validator for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Object,
    /// Int-or-string does not limit a default's type, and an unknown format is not dropped.
    Default,
}

/// One pass over a value.
pub(super) struct KeywordPass<'a> {
    pub(super) compiled: &'a CompileCache,
    pub(super) target: Release,
    subject: Subject,
    /// `None` while only the verdict matters, so that trying a junctor's arm writes no message.
    found: Option<Findings>,
    faults: usize,
}

impl<'a> KeywordPass<'a> {
    pub(super) fn new(compiled: &'a CompileCache, target: Release, subject: Subject) -> Self {
        Self { compiled, target, subject, found: None, faults: 0 }
    }

    /// The faults of `value`, less those in the parts that it shares with `old`.
    pub(super) fn faults_of(
        &self,
        value: &Json,
        old: Option<&Json>,
        schema: &Schema,
        place: &ValuePath,
    ) -> Findings {
        let mut pass = Self { found: Some(Findings::default()), faults: 0, ..*self };
        pass.check(value, old, schema, place);
        pass.found.unwrap_or_default()
    }

    pub(super) fn accepts(&self, value: &Json, schema: &Schema) -> bool {
        let mut pass = Self { found: None, faults: 0, ..*self };
        pass.check(value, None, schema, &ValuePath::Top);
        pass.faults == 0
    }

    pub(super) fn report(&mut self, finding: impl FnOnce() -> Diagnostic) {
        self.report_all(|_| vec![finding()]);
    }

    /// Reports one fault that may take several findings to explain.
    pub(super) fn report_all(&mut self, findings: impl FnOnce(&Self) -> Vec<Diagnostic>) {
        self.faults += 1;
        if let Some(mut found) = self.found.take() {
            match found.is_full() {
                true => found.leave_out(Severity::Error),
                false => found.extend(findings(self)),
            }
            self.found = Some(found);
        }
    }

    pub(super) fn check(
        &mut self,
        value: &Json,
        old: Option<&Json>,
        schema: &Schema,
        at: &ValuePath,
    ) {
        let (faults, written) = (self.faults, self.found.as_ref().map(Findings::mark));
        self.node(value, old, schema, at);
        if self.faults > faults && old.is_some_and(|old| is_unchanged(value, old, schema)) {
            self.faults = faults;
            for (found, mark) in self.found.iter_mut().zip(written) {
                found.go_back(mark);
            }
        }
    }

    fn node(&mut self, value: &Json, old: Option<&Json>, schema: &Schema, place: &ValuePath) {
        // A default is checked against the name formats one release before an object is.
        let is_early = self.subject == Subject::Default
            && self.target == Since::NameFormatsInDefaults.release();
        let release = if is_early { Since::NameFormats.release() } else { self.target };
        let format = schema.format.as_deref().and_then(|name| Format::named(name, release));
        if let Some(wanted) = self.unmet_type(value, schema, format.is_some()) {
            return self.report(|| place.wrong_type(value, wanted));
        }
        match value {
            Json::Null => return self.enumeration(value, schema, place),
            Json::Bool(_) => {}
            Json::Integer(integer) => self.number(value, *integer as f64, schema, place),
            Json::Float(float) => self.number(value, *float, schema, place),
            Json::String(text) => self.string(value, text, schema, format, place),
            Json::Array(items) => self.list(items, old, schema, place),
            Json::Object(fields) => self.object(fields, old, schema, place),
        }
        self.enumeration(value, schema, place);
        self.junctors(value, schema, place);
    }

    /// What the value should have been, if it is of another type.
    fn unmet_type(&self, value: &Json, schema: &Schema, has_format: bool) -> Option<Types> {
        let is_default = self.subject == Subject::Default;
        let types = match schema.ty {
            _ if schema.int_or_string && !is_default => Types::INT_OR_STRING,
            Some(ty) => Types::of(ty),
            None => Types::NONE,
        };
        let is_untyped = types == Types::NONE;
        let format =
            schema.format.as_deref().filter(|name| has_format || is_default && !name.is_empty());
        let allows = |ty| types.has(ty);
        let fits = match value {
            Json::Null => schema.nullable || is_untyped,
            _ if is_untyped && format.is_none() => true,
            // Beside a format, the server lets any string or list pass for any type but a number.
            Json::String(_) | Json::Array(_) if format.is_some() && !allows(Type::Integer) => true,
            Json::String(_) => allows(Type::String),
            Json::Array(_) => allows(Type::Array),
            Json::Object(_) => allows(Type::Object),
            Json::Bool(_) => allows(Type::Boolean),
            Json::Integer(_) => allows(Type::Integer),
            Json::Float(float) => {
                allows(Type::Number)
                    || (allows(Type::Integer) && is_nearly_whole(*float, self.target))
            }
        };
        // Without a type, only a format can refuse a value, and it asks for a string.
        (!fits).then_some(if is_untyped { Types::STRING } else { types })
    }

    fn string(
        &mut self,
        value: &Json,
        text: &str,
        schema: &Schema,
        format: Option<&Format>,
        place: &ValuePath,
    ) {
        if schema.min_length.is_some() || schema.max_length.is_some() {
            let limits = [(schema.min_length, Code::TooShort), (schema.max_length, Code::TooLong)];
            self.count(text.chars().count(), limits, "character", place);
        }
        if let Some(source) = &schema.pattern {
            let shown_pattern = || shortened(source, SHOWN_PATTERN_CHARS);
            match &*self.compiled.pattern(source) {
                Ok(pattern) if pattern.is_match(text) => {}
                Ok(_) => self.report(|| {
                    let message = format!("{} does not match the field's pattern", shown(value));
                    place.error(
                        Code::PatternMismatch,
                        message,
                        format!("make it match `{}`", shown_pattern()),
                    )
                }),
                // The checker reports the pattern itself.
                Err(_) if self.subject == Subject::Default => {}
                Err(_) => self.report(|| {
                    let message = format!("the CRD's pattern `{}` is not valid", shown_pattern());
                    place.error(Code::UnusableSchema, message, "check the CRD first")
                }),
            }
        }
        if let Some(format) = format.filter(|format| !(format.accepts)(text)) {
            self.report(|| {
                let message = format!("{} is not {}", shown(value), format.noun);
                place.error(
                    Code::WrongFormat,
                    message,
                    format!("write it like `{}`", format.example),
                )
            });
        }
    }

    fn list(&mut self, items: &[Json], old: Option<&Json>, schema: &Schema, place: &ValuePath) {
        let limits = [(schema.min_items, Code::TooFew), (schema.max_items, Code::TooMany)];
        self.count(items.len(), limits, "item", place);
        let Some(item_schema) = &schema.items else { return };
        let old_items = OldItems::of(old, schema);
        for (index, item) in items.iter().enumerate() {
            let old = old_items.as_ref().and_then(|old_items| old_items.replaced_by(item));
            self.check(item, old, item_schema, &place.index(index));
        }
    }

    fn object(
        &mut self,
        fields: &BTreeMap<String, Json>,
        old: Option<&Json>,
        schema: &Schema,
        place: &ValuePath,
    ) {
        let limits =
            [(schema.min_properties, Code::TooFew), (schema.max_properties, Code::TooMany)];
        self.count(fields.len(), limits, "field", place);
        for name in schema.required.iter().filter(|name| !fields.contains_key(*name)) {
            self.report(|| place.missing_field(name));
        }
        for (key, value) in fields {
            if let Some(member) = schema.member(key) {
                let old = old.filter(|_| can_be_forgiven(place, key)).and_then(|old| old.get(key));
                self.check(value, old, member, &place.key(key));
            } else if matches!(schema.additional_properties, Some(Additional::Allowed(false))) {
                self.report(|| place.unknown_field(key, &schema.property_names_near(key)));
            }
        }
    }

    /// `limits` are the least and the most.
    fn count(
        &mut self,
        count: usize,
        limits: [(Option<i64>, Code); 2],
        noun: &str,
        at: &ValuePath,
    ) {
        let count = count as i64;
        let (limit, code, word, verb) = match limits {
            [_, (Some(most), code)] if count > most => (most, code, "most", "remove"),
            [(Some(least), code), _] if count < least => (least, code, "least", "add"),
            _ => return,
        };
        self.report(|| {
            let message =
                format!("found {}, but there must be at {word} {limit}", counted(count, noun));
            at.error(code, message, format!("{verb} {}", counted(count.abs_diff(limit), noun)))
        });
    }
}
