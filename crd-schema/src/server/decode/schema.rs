//! A schema, keyword by keyword.

use super::decoder::{Decoder, present};
use crate::model::{
    Additional, Code, Diagnostic, ExternalDocs, Json, Junctor, Keyword, Keywords, ListType,
    MAX_DEPTH, MapType, Reason, Rule, Schema, Step, Type,
};

impl Decoder {
    /// Fills `schema` in place, which keeps the frames of this recursion small.
    pub(super) fn schema(&mut self, value: &Json, schema: &mut Schema) {
        if self.node.steps().len() > MAX_DEPTH {
            return self.refuse_depth("the schema");
        }
        let errors_before = self.found.len();
        if let Some(entries) = self.entries(value) {
            let mut keywords = Keywords::default();
            for key in entries.keys() {
                match Keyword::parse(key) {
                    Some(keyword) => keywords = keywords.with(keyword),
                    None => self.foreign_keyword(value, key),
                }
            }
            for keyword in keywords.iter() {
                self.keyword(keyword, value, schema);
            }
            self.note_empties(entries, schema);
        }
        // A node whose type could not be read should not also be reported as having none.
        let in_junctor = self.node.steps().iter().any(|step| matches!(step, Step::Arm(..)));
        let has_errors = self.found[errors_before..].iter().any(Diagnostic::is_error);
        if has_errors && schema.ty.is_none() && !schema.int_or_string && !in_junctor {
            schema.preserve_unknown_fields = true;
        }
        self.children(value, schema);
    }

    fn refuse_depth(&mut self, what: &str) {
        if !std::mem::replace(&mut self.too_deep, true) {
            let message = format!("{what} nests more than {MAX_DEPTH} levels deep");
            let help =
                format!("cut it off higher up, with `{}: true`", Keyword::PreserveUnknownFields);
            self.report(Diagnostic::error(Code::SchemaTooDeep, message).with_help(help));
        }
    }

    fn child(&mut self, step: Step, value: &Json, schema: &mut Schema) {
        self.node.push(step);
        self.schema(value, schema);
        self.node.pop();
    }

    fn children(&mut self, value: &Json, schema: &mut Schema) {
        if let Some(properties) = self.field(value, Keyword::Properties.as_str(), Self::entries) {
            for (name, property) in properties {
                let slot = schema.properties.entry(name.clone()).or_default();
                self.child(Step::Property(name.clone()), property, slot);
            }
        }
        if let Some(items) = self.items(value) {
            self.child(Step::Items, items, schema.items.get_or_insert_default());
        }
        schema.additional_properties = match present(value, Keyword::AdditionalProperties.as_str())
        {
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
        if let Some(not) = present(value, Keyword::Not.as_str()) {
            self.child(Step::Arm(Junctor::Not, 0), not, schema.not.get_or_insert_default());
        }
    }

    /// The server takes any `items` that is neither a schema nor a tuple for none.
    fn items<'j>(&mut self, value: &'j Json) -> Option<&'j Json> {
        match present(value, Keyword::Items.as_str())? {
            items @ Json::Object(_) => Some(items),
            Json::Array(tuple) if !tuple.is_empty() => {
                let help = "give one schema for all elements, or use an object with named fields";
                self.refuse(
                    Keyword::Items.as_str(),
                    Code::ForbiddenKey,
                    "`items` cannot be a list of schemas",
                    help,
                );
                tuple.first()
            }
            _ => None,
        }
    }

    fn keyword(&mut self, keyword: Keyword, node: &Json, schema: &mut Schema) {
        let key = keyword.as_str();
        match keyword {
            Keyword::Title => schema.title = self.text(node, key),
            Keyword::Description => schema.description = self.text(node, key),
            Keyword::ExternalDocs => schema.external_docs = self.field(node, key, Self::docs),
            Keyword::Type => schema.ty = self.ty(node, key),
            Keyword::Format => schema.format = self.text(node, key),
            Keyword::Nullable => schema.nullable = self.flag(node, key),
            Keyword::Default => schema.default = self.field(node, key, Self::any),
            Keyword::Example => schema.example = self.field(node, key, Self::any),
            Keyword::Enum => schema.enum_values = self.list(node, key, Self::any),
            Keyword::Minimum => schema.minimum = self.field(node, key, Self::number),
            Keyword::ExclusiveMinimum => {
                schema.exclusive_minimum = self.exclusive(node, key, Keyword::Minimum)
            }
            Keyword::Maximum => schema.maximum = self.field(node, key, Self::number),
            Keyword::ExclusiveMaximum => {
                schema.exclusive_maximum = self.exclusive(node, key, Keyword::Maximum)
            }
            Keyword::MultipleOf => schema.multiple_of = self.field(node, key, Self::number),
            Keyword::MinLength => schema.min_length = self.field(node, key, Self::int64),
            Keyword::MaxLength => schema.max_length = self.field(node, key, Self::int64),
            Keyword::Pattern => schema.pattern = self.text(node, key),
            Keyword::MinItems => schema.min_items = self.field(node, key, Self::int64),
            Keyword::MaxItems => schema.max_items = self.field(node, key, Self::int64),
            Keyword::MinProperties => schema.min_properties = self.field(node, key, Self::int64),
            Keyword::MaxProperties => schema.max_properties = self.field(node, key, Self::int64),
            Keyword::IntOrString => schema.int_or_string = self.flag(node, key),
            Keyword::EmbeddedResource => schema.embedded_resource = self.flag(node, key),
            Keyword::PreserveUnknownFields => {
                schema.preserve_unknown_fields = self.true_or_absent(node, key)
            }
            Keyword::ListType => {
                schema.list_type = self.word(node, key, ListType::ALL, ListType::WORDS)
            }
            Keyword::ListMapKeys => schema.list_map_keys = self.texts(node, key),
            Keyword::MapType => {
                schema.map_type = self.word(node, key, MapType::ALL, MapType::WORDS)
            }
            Keyword::Required => schema.required = self.required(node, key),
            Keyword::Validations => schema.rules = self.list(node, key, Self::rule),
            // `children` reads these, so that this large frame is not part of the recursion.
            Keyword::Properties
            | Keyword::AdditionalProperties
            | Keyword::Items
            | Keyword::AllOf
            | Keyword::AnyOf
            | Keyword::OneOf
            | Keyword::Not => {}
        }
    }

    fn docs(&mut self, docs: &Json) -> Option<ExternalDocs> {
        self.object(docs, &["url", "description"])?;
        let url = self.text_or_empty(docs, "url");
        Some(ExternalDocs { url, description: self.text(docs, "description") })
    }

    fn ty(&mut self, value: &Json, key: &str) -> Option<Type> {
        let (code, message) = match present(value, key)? {
            Json::Array(_) => (Code::WrongJsonType, "`type` cannot be a list"),
            Json::String(word) if word == "null" => (Code::UnknownWord, "`type` cannot be null"),
            Json::String(word) if word.is_empty() => return None,
            _ => return self.word(value, key, Type::ALL, Type::WORDS),
        };
        let help = "write one type; `nullable: true` admits null, and \
            `x-kubernetes-int-or-string: true` integers and strings";
        self.refuse(key, code, message, help);
        None
    }

    fn any(&mut self, value: &Json) -> Option<Json> {
        if value.height() > MAX_DEPTH {
            self.refuse_depth("the value");
            return None;
        }
        Some(value.clone())
    }

    fn required(&mut self, value: &Json, key: &str) -> Vec<String> {
        let Some(Json::Bool(_)) = value.get(key) else { return self.texts(value, key) };
        let message = "`required` is a list of field names, not true or false";
        let help = "remove it here; a required field is named in the `required` of the object that holds it";
        self.refuse(key, Code::WrongJsonType, message, help);
        Vec::new()
    }

    /// Newer JSON Schema gives the bound here, where OpenAPI 3.0 has a flag.
    fn exclusive(&mut self, value: &Json, key: &str, bound_key: Keyword) -> bool {
        let Some(bound @ (Json::Integer(_) | Json::Float(_))) = value.get(key) else {
            return self.flag(value, key);
        };
        let help = format!("write `{bound_key}: {bound}` and `{key}: true`");
        self.refuse(key, Code::WrongJsonType, &format!("`{key}` must be true or false"), &help);
        false
    }

    fn true_or_absent(&mut self, value: &Json, key: &str) -> bool {
        let flag = self.field(value, key, Self::boolean);
        if flag == Some(false) {
            self.refuse(key, Code::ForbiddenKey, &format!("`{key}` cannot be false"), "remove it");
        }
        flag == Some(true)
    }

    pub(super) fn rule(&mut self, value: &Json) -> Option<Rule> {
        let keys =
            &["rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf"];
        if self.object(value, keys).is_none() {
            // The stand-in keeps the later rules at their indexes.
            return Some(Rule { expression: "true".to_owned(), ..Rule::default() });
        }
        Some(Rule {
            expression: self.text_or_empty(value, "rule"),
            message: self.text(value, "message"),
            message_expression: self.text(value, "messageExpression"),
            reason: self.word(value, "reason", Reason::ALL, Reason::WORDS),
            field_path: self.text(value, "fieldPath"),
            optional_old_self: self.field(value, "optionalOldSelf", Self::boolean),
            only_explains: false,
            origin: None,
        })
    }
}
