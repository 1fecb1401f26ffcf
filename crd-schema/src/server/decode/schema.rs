//! A schema, keyword by keyword.

use super::decoder::{Decoder, present};
use crate::model::{
    Additional, Code, Diagnostic, ExternalDocs, Json, Junctor, ListType, MAX_DEPTH, MapType,
    Reason, Rule, Schema, Step, Type,
};

const KEYWORDS: &str = "type description properties required items format default enum title \
    example externalDocs nullable minimum maximum exclusiveMinimum exclusiveMaximum multipleOf \
    minLength maxLength pattern minItems maxItems uniqueItems minProperties maxProperties \
    additionalProperties allOf anyOf oneOf not x-kubernetes-preserve-unknown-fields \
    x-kubernetes-embedded-resource x-kubernetes-int-or-string x-kubernetes-list-type \
    x-kubernetes-list-map-keys x-kubernetes-map-type x-kubernetes-validations \
    id $schema $ref definitions dependencies patternProperties additionalItems";

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// What to write for a keyword of JSON Schema or OpenAPI that CRDs lack.
pub(super) fn foreign_keyword(key: &str) -> Option<&'static str> {
    Some(match key {
        "const" => "write `enum` with one value",
        "examples" => "write `example` with one value",
        "$ref" | "$defs" | "definitions" => "write the schema out in each place that uses it",
        "if" | "then" | "else" | "contains" | "propertyNames" | "dependencies"
        | "dependentRequired" => "say it in a CEL rule, under `x-kubernetes-validations`",
        "patternProperties" => "use `additionalProperties`, and test the keys in a CEL rule",
        "additionalItems" | "prefixItems" => "give `items` one schema for all elements",
        "deprecated" | "readOnly" | "writeOnly" | "$comment" => "say it in `description`",
        "id" | "$id" | "$schema" => "remove it",
        _ => return None,
    })
}

impl Decoder {
    /// Fills `schema` in place, which keeps the frames of this recursion small.
    pub(super) fn schema(&mut self, value: &Json, schema: &mut Schema) {
        if self.node.steps().len() > MAX_DEPTH {
            return self.refuse_depth("the schema");
        }
        let errors_before = self.found.len();
        if self.object(value, KEYWORDS).is_some() {
            self.unsupported_keywords(value);
            self.annotations(value, schema);
            self.limits(value, schema);
            self.extensions(value, schema);
            self.note_empties(value, schema);
        }
        // A node whose type could not be read should not also be reported as having none.
        let in_junctor = self.node.steps().iter().any(|step| matches!(step, Step::Arm(..)));
        let faulty = self.found[errors_before..].iter().any(Diagnostic::is_error);
        if faulty && schema.ty.is_none() && !schema.int_or_string && !in_junctor {
            schema.preserve_unknown_fields = true;
        }
        self.children(value, schema);
    }

    fn refuse_depth(&mut self, what: &str) {
        if !std::mem::replace(&mut self.too_deep, true) {
            let message = format!("{what} nests more than {MAX_DEPTH} levels deep");
            let help = format!("cut it off higher up, with `{PRESERVE}: true`");
            self.report(Diagnostic::error(Code::SchemaTooDeep, message).with_help(help));
        }
    }

    fn child(&mut self, step: Step, value: &Json, schema: &mut Schema) {
        self.node.push(step);
        self.schema(value, schema);
        self.node.pop();
    }

    fn children(&mut self, value: &Json, schema: &mut Schema) {
        for (name, property) in self.field(value, "properties", Self::entries).into_iter().flatten()
        {
            let slot = schema.properties.entry(name.clone()).or_default();
            self.child(Step::Property(name.clone()), property, slot);
        }
        if let Some(items) = self.items(value) {
            self.child(Step::Items, items, schema.items.get_or_insert_default());
        }
        schema.additional_properties = match present(value, "additionalProperties") {
            None => None,
            Some(Json::Bool(allowed)) => Some(Additional::Allowed(*allowed)),
            Some(values) => {
                let mut slot = Box::<Schema>::default();
                self.child(Step::Values, values, &mut slot);
                Some(Additional::Schema(slot))
            }
        };
        for (junctor, slots) in [
            (Junctor::AllOf, &mut schema.all_of),
            (Junctor::AnyOf, &mut schema.any_of),
            (Junctor::OneOf, &mut schema.one_of),
        ] {
            let arms = self.field(value, junctor.as_str(), Self::elements).unwrap_or_default();
            slots.resize_with(arms.len(), Schema::default);
            for (index, (arm, slot)) in arms.iter().zip(slots).enumerate() {
                self.child(Step::Arm(junctor, index), arm, slot);
            }
        }
        if let Some(not) = present(value, "not") {
            self.child(Step::Arm(Junctor::Not, 0), not, schema.not.get_or_insert_default());
        }
    }

    /// The server takes any `items` that is neither a schema nor a tuple for none.
    fn items<'j>(&mut self, value: &'j Json) -> Option<&'j Json> {
        match present(value, "items")? {
            items @ Json::Object(_) => Some(items),
            Json::Array(tuple) if !tuple.is_empty() => {
                let help = "give one schema for all elements, or use an object with named fields";
                self.refuse(
                    "items",
                    Code::ForbiddenKey,
                    "`items` cannot be a list of schemas",
                    help,
                );
                tuple.first()
            }
            _ => None,
        }
    }

    fn unsupported_keywords(&mut self, value: &Json) {
        let used = [
            ("id", self.text(value, "id").is_some()),
            ("$schema", self.text(value, "$schema").is_some()),
            ("$ref", present(value, "$ref").is_some()),
            ("definitions", self.has_entries(value, "definitions")),
            ("patternProperties", self.has_entries(value, "patternProperties")),
            ("dependencies", self.has_entries(value, "dependencies")),
            ("additionalItems", present(value, "additionalItems").is_some()),
        ];
        for (key, _) in used.into_iter().filter(|(_, used)| *used) {
            let message = format!("a CRD's schema cannot have `{key}`");
            self.refuse(
                key,
                Code::ForbiddenKey,
                &message,
                foreign_keyword(key).unwrap_or_default(),
            );
        }
        if self.flag(value, "uniqueItems") {
            let help = "write `x-kubernetes-list-type: set`";
            self.refuse("uniqueItems", Code::ForbiddenKey, "`uniqueItems` cannot be true", help);
        }
    }

    fn has_entries(&mut self, value: &Json, key: &str) -> bool {
        self.field(value, key, Self::entries).is_some_and(|entries| !entries.is_empty())
    }

    fn annotations(&mut self, value: &Json, schema: &mut Schema) {
        schema.ty = self.ty(value);
        schema.title = self.text(value, "title");
        schema.description = self.text(value, "description");
        schema.format = self.text(value, "format");
        schema.nullable = self.flag(value, "nullable");
        schema.default = self.field(value, "default", Self::any);
        schema.example = self.field(value, "example", Self::any);
        schema.external_docs = self.field(value, "externalDocs", |this, docs| {
            this.object(docs, "url description")?;
            let url = this.text_or_empty(docs, "url");
            Some(ExternalDocs { url, description: this.text(docs, "description") })
        });
    }

    fn ty(&mut self, value: &Json) -> Option<Type> {
        let (fault, message) = match present(value, "type")? {
            Json::Array(_) => (Code::WrongJsonType, "`type` cannot be a list"),
            Json::String(word) if word == "null" => (Code::UnknownWord, "`type` cannot be null"),
            Json::String(word) if word.is_empty() => return None,
            _ => return self.word(value, "type", Type::ALL, Type::as_str),
        };
        let help = "write one type; `nullable: true` admits null, and \
            `x-kubernetes-int-or-string: true` integers and strings";
        self.refuse("type", fault, message, help);
        None
    }

    fn any(&mut self, value: &Json) -> Option<Json> {
        fn fits(value: &Json, levels: usize) -> bool {
            match value {
                Json::Array(items) => levels > 0 && items.iter().all(|it| fits(it, levels - 1)),
                Json::Object(map) => levels > 0 && map.values().all(|it| fits(it, levels - 1)),
                _ => true,
            }
        }
        if !fits(value, MAX_DEPTH) {
            self.refuse_depth("the value");
            return None;
        }
        Some(value.clone())
    }

    fn limits(&mut self, value: &Json, schema: &mut Schema) {
        schema.enum_values = self.list(value, "enum", Self::any);
        schema.minimum = self.field(value, "minimum", Self::number);
        schema.maximum = self.field(value, "maximum", Self::number);
        schema.exclusive_minimum = self.exclusive(value, "exclusiveMinimum", "minimum");
        schema.exclusive_maximum = self.exclusive(value, "exclusiveMaximum", "maximum");
        schema.multiple_of = self.field(value, "multipleOf", Self::number);
        schema.pattern = self.text(value, "pattern");
        if let Some(Json::Bool(_)) = value.get("required") {
            let message = "`required` is a list of field names, not true or false";
            let help = "remove it here; a required field is named in the `required` of the object that holds it";
            self.refuse("required", Code::WrongJsonType, message, help);
        } else {
            schema.required = self.texts(value, "required");
        }
        for (key, count) in [
            ("minLength", &mut schema.min_length),
            ("maxLength", &mut schema.max_length),
            ("minItems", &mut schema.min_items),
            ("maxItems", &mut schema.max_items),
            ("minProperties", &mut schema.min_properties),
            ("maxProperties", &mut schema.max_properties),
        ] {
            *count = self.field(value, key, Self::int64);
        }
    }

    /// Newer JSON Schema gives the bound here, where OpenAPI 3.0 has a flag.
    fn exclusive(&mut self, value: &Json, key: &str, bound_key: &str) -> bool {
        let Some(bound @ (Json::Integer(_) | Json::Float(_))) = value.get(key) else {
            return self.flag(value, key);
        };
        let help = format!("write `{bound_key}: {bound}` and `{key}: true`");
        self.refuse(key, Code::WrongJsonType, &format!("`{key}` must be true or false"), &help);
        false
    }

    fn extensions(&mut self, value: &Json, schema: &mut Schema) {
        match self.field(value, PRESERVE, Self::boolean) {
            Some(false) => {
                let message = format!("`{PRESERVE}` cannot be false");
                self.refuse(PRESERVE, Code::ForbiddenKey, &message, "remove it");
            }
            preserve => schema.preserve_unknown_fields = preserve.is_some(),
        }
        schema.embedded_resource = self.flag(value, "x-kubernetes-embedded-resource");
        schema.int_or_string = self.flag(value, "x-kubernetes-int-or-string");
        schema.list_type =
            self.word(value, "x-kubernetes-list-type", ListType::ALL, ListType::as_str);
        schema.list_map_keys = self.texts(value, "x-kubernetes-list-map-keys");
        schema.map_type = self.word(value, "x-kubernetes-map-type", MapType::ALL, MapType::as_str);
        schema.rules = self.list(value, "x-kubernetes-validations", Self::rule);
    }

    pub(super) fn rule(&mut self, value: &Json) -> Option<Rule> {
        let keys = "rule message messageExpression reason fieldPath optionalOldSelf";
        if self.object(value, keys).is_none() {
            // The stand-in keeps the later rules at their indexes.
            return Some(Rule { expression: "true".to_owned(), ..Rule::default() });
        }
        Some(Rule {
            expression: self.text_or_empty(value, "rule"),
            message: self.text(value, "message"),
            message_expression: self.text(value, "messageExpression"),
            reason: self.word(value, "reason", Reason::ALL, Reason::as_str),
            field_path: self.text(value, "fieldPath"),
            optional_old_self: self.field(value, "optionalOldSelf", Self::boolean),
            origin: None,
        })
    }
}
