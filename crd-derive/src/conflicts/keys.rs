//! The conflicts among the keys that are in one place.

use crate::errors::Errors;
use crate::parse::syntax::Becomes;
use crate::parse::{Attr, Attrs, Key, Value, Word};

const EXCLUSIVE: &[(Key, Key)] = &[
    (Key::Minimum, Key::ExclusiveMinimum),
    (Key::Maximum, Key::ExclusiveMaximum),
    (Key::Required, Key::Optional),
    (Key::Default, Key::NoDefault),
    (Key::With, Key::Schemaless),
    (Key::With, Key::Schemars),
    (Key::Schemaless, Key::Schemars),
    (Key::IntOrString, Key::PreserveUnknownFields),
    (Key::IntOrString, Key::EmbeddedResource),
    (Key::Root, Key::OptionalSpec),
    (Key::Status, Key::StatusSubresource),
];

pub fn report(attrs: &mut Attrs, errors: &mut Errors) {
    if attrs.list.is_empty() {
        return;
    }
    for &(first, second) in EXCLUSIVE {
        if let (Some(_), Some(attr)) = (attrs.get(first), attrs.get(second)) {
            let what = format!("`{second}` cannot be combined with `{first}`");
            errors.add(&attr.tokens, &what, "remove one of them");
            attrs.remove(&mut |attr| attr.key() == second);
        }
    }
    if let Some(Attr { value: Value::Word(_, list_type), tokens, .. }) = attrs.get(Key::ListType) {
        if *list_type == Word::Map && attrs.lacks(Key::ListMapKey) {
            errors.add(
                tokens,
                "a list of type \"map\" needs a key",
                "add `list_map_key = \"name\"`",
            );
        } else if *list_type != Word::Map && attrs.get(Key::ListMapKey).is_some() {
            errors.add(
                tokens,
                "only a list of type \"map\" has keys",
                "write `list_type = \"map\"`",
            );
        }
    }
    for attr in &mut attrs.list {
        let is_field_column = attr.key() == Key::PrintColumn && !attr.becomes(Becomes::Setting);
        let (Value::Nested(nested) | Value::At(_, nested)) = &mut attr.value else { continue };
        if let (true, Some(path)) = (is_field_column, nested.get(Key::JsonPath)) {
            let help = "remove `json_path`, or move the column onto the spec type";
            errors.add(&path.tokens, "a column on a field takes its path from the field", help);
        }
        report(nested, errors);
    }
}
