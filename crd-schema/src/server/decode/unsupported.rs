//! The keys of a schema that are no [`Keyword`].

use super::decoder::{Decoder, present};
use crate::model::text::nearest;
use crate::model::{Code, Json, Keyword, words};

words! {
    /// A keyword that the server decodes, and then refuses if it is used.
    pub(super) enum Unsupported {
        Id = "id",
        Schema = "$schema",
        Ref = "$ref",
        Definitions = "definitions",
        PatternProperties = "patternProperties",
        Dependencies = "dependencies",
        AdditionalItems = "additionalItems",
        UniqueItems = "uniqueItems",
    }
}

/// What to write for a keyword of JSON Schema or OpenAPI that CRDs lack.
fn replacement(key: &str) -> Option<&'static str> {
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
        "uniqueItems" => "write `x-kubernetes-list-type: set`",
        _ => return None,
    })
}

impl Decoder {
    pub(super) fn foreign_keyword(&mut self, node: &Json, key: &str) {
        let Some(keyword) = Unsupported::parse(key) else {
            return self.unknown_key(key, help_for_unknown(key));
        };
        let is_used = match keyword {
            Unsupported::Id | Unsupported::Schema => self.text(node, key).is_some(),
            Unsupported::Ref | Unsupported::AdditionalItems => present(node, key).is_some(),
            Unsupported::Definitions
            | Unsupported::PatternProperties
            | Unsupported::Dependencies => {
                self.field(node, key, Self::entries).is_some_and(|entries| !entries.is_empty())
            }
            Unsupported::UniqueItems => self.flag(node, key),
        };
        if is_used {
            let message = match keyword {
                Unsupported::UniqueItems => format!("`{key}` cannot be true"),
                _ => format!("a CRD's schema cannot have `{key}`"),
            };
            self.refuse(key, Code::ForbiddenKey, &message, replacement(key).unwrap_or_default());
        }
    }
}

fn help_for_unknown(key: &str) -> String {
    if let Some(help) = replacement(key) {
        return help.to_owned();
    }
    match nearest(key, [Keyword::WORDS, Unsupported::WORDS].concat()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "remove it; if it is a field, put it under `properties`".to_owned(),
    }
}
