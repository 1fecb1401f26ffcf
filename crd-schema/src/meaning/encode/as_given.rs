//! The keywords of `#[crd(keywords = ..)]`, which join those that the type gives.

use std::mem::take;

use super::junctors::conjoin;
use super::{Encoder, Surroundings};
use crate::meaning::ValueSet;
use crate::meaning::limits::add_new;
use crate::model::{Code, Keyword, Schema};

impl Encoder {
    /// A limit that `schema` has already goes into `allOf`, so that both hold.
    pub(super) fn write_as_given(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        mut given: Schema,
        place: Surroundings,
    ) {
        for keyword in given.keywords().iter() {
            let is_free = !schema.has(keyword);
            match keyword {
                Keyword::Title => schema.title = given.title.take(),
                Keyword::Description => schema.description = given.description.take(),
                Keyword::ExternalDocs => schema.external_docs = given.external_docs.take(),
                Keyword::Example => schema.example = given.example.take(),
                Keyword::IntOrString => schema.int_or_string = take(&mut given.int_or_string),
                Keyword::EmbeddedResource => {
                    schema.embedded_resource = take(&mut given.embedded_resource)
                }
                Keyword::PreserveUnknownFields => {
                    schema.preserve_unknown_fields = take(&mut given.preserve_unknown_fields)
                }
                Keyword::Validations => schema.rules.append(&mut given.rules),
                Keyword::Required => add_new(&mut schema.required, take(&mut given.required)),
                Keyword::AllOf => schema.all_of.append(&mut given.all_of),
                Keyword::Properties => {
                    for (name, given) in take(&mut given.properties) {
                        match (schema.properties.get_mut(&name), set.members.get(&name)) {
                            (Some(own), Some(member)) => {
                                self.write_below(own, &member.set, given, place)
                            }
                            _ => drop(schema.properties.insert(name, given)),
                        }
                    }
                }
                Keyword::Items => {
                    match (schema.items.as_deref_mut(), &set.items, given.items.take()) {
                        (Some(own), Some(items), Some(given)) => {
                            self.write_below(own, items, *given, place)
                        }
                        (_, _, given) => schema.items = given,
                    }
                }
                Keyword::Type if schema.ty == given.ty => given.ty = None,
                Keyword::Format if schema.format == given.format => given.format = None,
                Keyword::Nullable if schema.nullable => given.nullable = false,
                Keyword::Type | Keyword::Nullable => {
                    return self.clash(
                        keyword,
                        "make the Rust type say it, or add `schemaless`",
                        place,
                    );
                }
                Keyword::Default
                | Keyword::ListType
                | Keyword::ListMapKeys
                | Keyword::MapType
                | Keyword::AdditionalProperties
                    if !is_free =>
                {
                    return self.clash(
                        keyword,
                        "remove it there, and use the key of `#[crd(..)]` that sets it",
                        place,
                    );
                }
                _ if !is_free => {}
                Keyword::Default => schema.default = given.default.take(),
                Keyword::ListType => schema.list_type = given.list_type.take(),
                Keyword::ListMapKeys => schema.list_map_keys = take(&mut given.list_map_keys),
                Keyword::MapType => schema.map_type = given.map_type.take(),
                Keyword::AdditionalProperties => {
                    schema.additional_properties = given.additional_properties.take()
                }
                Keyword::Format => schema.format = given.format.take(),
                Keyword::Enum => schema.enum_values = take(&mut given.enum_values),
                Keyword::Minimum => {
                    schema.minimum = given.minimum.take();
                    schema.exclusive_minimum = take(&mut given.exclusive_minimum);
                }
                Keyword::Maximum => {
                    schema.maximum = given.maximum.take();
                    schema.exclusive_maximum = take(&mut given.exclusive_maximum);
                }
                Keyword::MultipleOf => schema.multiple_of = given.multiple_of.take(),
                Keyword::MinLength => schema.min_length = given.min_length.take(),
                Keyword::MaxLength => schema.max_length = given.max_length.take(),
                Keyword::Pattern => schema.pattern = given.pattern.take(),
                Keyword::MinItems => schema.min_items = given.min_items.take(),
                Keyword::MaxItems => schema.max_items = given.max_items.take(),
                Keyword::MinProperties => schema.min_properties = given.min_properties.take(),
                Keyword::MaxProperties => schema.max_properties = given.max_properties.take(),
                Keyword::AnyOf => schema.any_of = take(&mut given.any_of),
                Keyword::OneOf => schema.one_of = take(&mut given.one_of),
                Keyword::Not => schema.not = given.not.take(),
                // These stay with their bound.
                Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum => {}
            }
        }
        conjoin(schema, given);
    }

    fn write_below(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        given: Schema,
        place: Surroundings,
    ) {
        self.write_as_given(schema, set, given, place);
        schema.keep_type_for_explain();
    }

    fn clash(&mut self, keyword: Keyword, help: &str, place: Surroundings) {
        let what = format!("`{keyword}` in `keywords` contradicts the schema that this value has");
        self.fail(place.origin, Code::BadKeywords, what, help);
    }
}
