//! What the checks know of each keyword.

use crate::model::{Keyword, Keywords, Schema, Type, Types};

/// The keywords of `node` that the server may object to. It allows `example` and `externalDocs`
/// anywhere, and takes an empty text for none.
pub(super) fn used(node: &Schema) -> Keywords {
    let mut keywords = node.keywords().without(&[Keyword::Example, Keyword::ExternalDocs]);
    if node.title.as_ref().is_some_and(String::is_empty) {
        keywords = keywords.without(&[Keyword::Title]);
    }
    if node.description.as_ref().is_some_and(String::is_empty) {
        keywords = keywords.without(&[Keyword::Description]);
    }
    keywords
}

pub(super) struct Traits {
    /// The key of `#[crd(...)]` that sets it, or else its name in a manifest.
    pub(super) marker: &'static str,
    /// On a node of any other type the server takes it, but it does nothing.
    pub(super) acts_on: Types,
    /// Whether it may appear inside `allOf`, `anyOf`, `oneOf` and `not`.
    pub(super) in_junctors: bool,
    /// Whether it may appear at the root of a version with the status subresource. There the server
    /// validates `status` alone, which would lose a condition on the whole.
    pub(super) beside_status: bool,
}

#[rustfmt::skip]
pub(super) fn traits(keyword: Keyword) -> Traits {
    use Keyword::*;
    let (marker, acts_on, in_junctors, beside_status) = match keyword {
        Title                 => ("title",                   Types::ALL,    false, true),
        Description           => ("description",             Types::ALL,    false, true),
        ExternalDocs          => ("external_docs",           Types::ALL,    true,  true),
        Type                  => ("type",                    Types::ALL,    false, true),
        Format                => ("format",                  Types::ALL,    true,  true),
        Nullable              => ("nullable",                Types::ALL,    false, true),
        Default               => ("default",                 Types::ALL,    false, false),
        Example               => ("example",                 Types::ALL,    true,  true),
        Enum                  => ("enum_values",             Types::ALL,    true,  false),
        Minimum               => ("minimum",                 Types::NUMBER, true,  true),
        ExclusiveMinimum      => ("exclusive_minimum",       Types::ALL,    true,  true),
        Maximum               => ("maximum",                 Types::NUMBER, true,  true),
        ExclusiveMaximum      => ("exclusive_maximum",       Types::ALL,    true,  true),
        MultipleOf            => ("multiple_of",             Types::NUMBER, true,  true),
        MinLength             => ("min_length",              Types::STRING, true,  true),
        MaxLength             => ("max_length",              Types::STRING, true,  true),
        Pattern               => ("pattern",                 Types::STRING, true,  true),
        MinItems              => ("min_items",               Types::LIST,   true,  true),
        MaxItems              => ("max_items",               Types::LIST,   true,  true),
        MinProperties         => ("min_properties",          Types::OBJECT, true,  false),
        MaxProperties         => ("max_properties",          Types::OBJECT, true,  false),
        IntOrString           => ("int_or_string",           Types::ALL,    false, false),
        EmbeddedResource      => ("embedded_resource",       Types::ALL,    false, false),
        PreserveUnknownFields => ("preserve_unknown_fields", Types::ALL,    false, true),
        ListType              => ("list_type",               Types::ALL,    false, true),
        ListMapKeys           => ("list_map_key",            Types::ALL,    false, true),
        MapType               => ("map_type",                Types::ALL,    false, false),
        Required              => ("required",                Types::OBJECT, true,  true),
        Properties            => ("properties",              Types::OBJECT, true,  true),
        AdditionalProperties  => ("additionalProperties",    Types::OBJECT, false, true),
        Items                 => ("items",                   Types::LIST,   true,  true),
        AllOf                 => ("allOf",                   Types::ALL,    true,  false),
        AnyOf                 => ("anyOf",                   Types::ALL,    true,  false),
        OneOf                 => ("oneOf",                   Types::ALL,    true,  false),
        Not                   => ("not",                     Types::ALL,    true,  false),
        Validations           => ("rule",                    Types::ALL,    false, true),
    };
    Traits { marker, acts_on, in_junctors, beside_status }
}

/// The keywords for the lower and the upper limit on a value of this type.
pub(super) fn range_of(ty: Type) -> Option<[Keyword; 2]> {
    Some(match ty {
        Type::Boolean => return None,
        Type::Integer | Type::Number => [Keyword::Minimum, Keyword::Maximum],
        Type::String => [Keyword::MinLength, Keyword::MaxLength],
        Type::Array => [Keyword::MinItems, Keyword::MaxItems],
        Type::Object => [Keyword::MinProperties, Keyword::MaxProperties],
    })
}
