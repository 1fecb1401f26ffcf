//! Where each key may appear, what it takes, and what it becomes.

use super::{Key, Word};

/// Where a key is written.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyPlace {
    Struct,
    /// An enum, a newtype or a tuple struct.
    OtherType,
    StructVariant,
    OtherVariant,
    UnitVariant,
    Field,
    /// The field of a newtype, a tuple or a `transparent` struct.
    UnnamedField,
    FlattenedField,
    /// In `items(...)`, `values(...)` or `name(...)`.
    Nested,
    At,
    /// In `resource(...)`.
    Resource,
    /// In `rule(...)` and the like.
    Argument,
}

/// What follows a key.
#[derive(Clone, Copy)]
pub enum Form {
    Flag,
    Number,
    Text,
    /// A flag, or text.
    OptionalText,
    /// A const expression that is passed on as it is.
    Plain,
    /// Any expression that serde can write.
    Value,
    Values,
    Type,
    Path,
    /// One of the words, which are the variants of the enum of this name in `crd-schema`.
    Word(&'static str, &'static [Word]),
    /// `key = "a=b"` or `key("a", "b")`.
    Pair,
    Fields,
    Markers(KeyPlace),
    /// A path, then markers.
    At,
    /// Named arguments, of which so many at the start are required. `key = x` gives the first.
    Arguments(&'static [Syntax], usize),
}

/// What a key becomes.
#[derive(Clone, Copy, PartialEq)]
pub enum Becomes {
    /// A `Marker` that has a compile-time check.
    CheckedMarker,
    Marker,
    Setting,
    /// Nothing of its own: it tells the derive what to do.
    Directive,
}

/// One use of a key. A key that means another thing in another place has a second.
pub struct Syntax {
    pub key: Key,
    pub form: Form,
    pub places: &'static [KeyPlace],
    pub becomes: Becomes,
    pub repeats: bool,
}

use Becomes::{CheckedMarker, Directive, Marker, Setting};
use KeyPlace::*;

const fn once(key: Key, form: Form, places: &'static [KeyPlace], becomes: Becomes) -> Syntax {
    Syntax { key, form, places, becomes, repeats: false }
}

const fn many(key: Key, form: Form, places: &'static [KeyPlace], becomes: Becomes) -> Syntax {
    Syntax { key, form, places, becomes, repeats: true }
}

const fn argument(key: Key, form: Form) -> Syntax {
    once(key, form, &[Argument], Directive)
}

const TYPE: &[KeyPlace] = &[Struct, OtherType];
const STRUCT: &[KeyPlace] = &[Struct, StructVariant];
const MEMBER: &[KeyPlace] = &[Field, At];
const VALUE: &[KeyPlace] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, Nested, At];
const DEFAULT: &[KeyPlace] = &[Struct, OtherType, Field, UnnamedField, Nested, At];
const NOTE: &[KeyPlace] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, Nested, At, Resource];
const DESCRIPTION: &[KeyPlace] = &[
    Struct,
    OtherType,
    StructVariant,
    OtherVariant,
    UnitVariant,
    Field,
    UnnamedField,
    Nested,
    At,
    Resource,
];
/// What still has an effect when the value's keys are merged into another object.
const MERGED: &[KeyPlace] = &[
    Struct,
    OtherType,
    StructVariant,
    OtherVariant,
    Field,
    UnnamedField,
    FlattenedField,
    Nested,
    At,
    Resource,
];
pub const CONSENT: &[KeyPlace] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, FlattenedField, At];
const WITH: &[KeyPlace] = &[
    Struct,
    OtherType,
    StructVariant,
    OtherVariant,
    UnitVariant,
    Field,
    UnnamedField,
    FlattenedField,
];
const ANY_FIELD: &[KeyPlace] = &[Field, UnnamedField, FlattenedField];

const RULE: &[Syntax] = &[
    argument(Key::Expr, Form::Text),
    argument(Key::Message, Form::Text),
    argument(Key::MessageExpression, Form::Text),
    argument(Key::Reason, REASON),
    argument(Key::FieldPath, Form::Text),
    argument(Key::OptionalOldSelf, Form::Flag),
];

const COLUMN: &[Syntax] = &[
    argument(Key::Name, Form::Text),
    argument(Key::JsonPath, Form::Text),
    argument(Key::Type, COLUMN_TYPE),
    argument(Key::Format, Form::Text),
    argument(Key::Priority, Form::Plain),
    argument(Key::Description, Form::Text),
];

const SCALE: &[Syntax] = &[
    argument(Key::SpecPath, Form::Text),
    argument(Key::StatusPath, Form::Text),
    argument(Key::SelectorPath, Form::Text),
];

const EXTERNAL_DOCS: &[Syntax] =
    &[argument(Key::Url, Form::Text), argument(Key::Description, Form::Text)];

const REASON: Form =
    Form::Word("Reason", &[Word::Invalid, Word::Forbidden, Word::Required, Word::Duplicate]);
const COLUMN_TYPE: Form = Form::Word(
    "ColumnType",
    &[Word::String, Word::Integer, Word::Number, Word::Boolean, Word::Date],
);
const LIST_TYPE: Form = Form::Word("ListType", &[Word::Atomic, Word::Set, Word::Map]);
const MAP_TYPE: Form = Form::Word("MapType", &[Word::Granular, Word::Atomic]);
const SCOPE: Form = Form::Word("Scope", &[Word::Namespaced, Word::Cluster]);

pub const SYNTAX: &[Syntax] = &[
    once(Key::Minimum, Form::Number, VALUE, CheckedMarker),
    once(Key::Maximum, Form::Number, VALUE, CheckedMarker),
    once(Key::ExclusiveMinimum, Form::Number, VALUE, CheckedMarker),
    once(Key::ExclusiveMaximum, Form::Number, VALUE, CheckedMarker),
    once(Key::MultipleOf, Form::Number, VALUE, CheckedMarker),
    once(Key::MinLength, Form::Number, VALUE, CheckedMarker),
    once(Key::MaxLength, Form::Number, VALUE, CheckedMarker),
    once(Key::Pattern, Form::Text, VALUE, CheckedMarker),
    once(Key::Format, Form::Text, VALUE, CheckedMarker),
    once(Key::MinItems, Form::Number, VALUE, CheckedMarker),
    once(Key::MaxItems, Form::Number, VALUE, CheckedMarker),
    once(Key::MinProperties, Form::Number, VALUE, CheckedMarker),
    once(Key::MaxProperties, Form::Number, VALUE, CheckedMarker),
    once(Key::EnumValues, Form::Values, VALUE, CheckedMarker),
    once(Key::Default, Form::Value, DEFAULT, CheckedMarker),
    once(Key::Example, Form::Value, NOTE, CheckedMarker),
    once(Key::Title, Form::Text, NOTE, Marker),
    once(Key::Description, Form::Text, DESCRIPTION, Marker),
    once(Key::ExternalDocs, Form::Arguments(EXTERNAL_DOCS, 1), NOTE, Marker),
    once(Key::MaxDescLen, Form::Number, NOTE, CheckedMarker),
    once(Key::ListType, LIST_TYPE, VALUE, CheckedMarker),
    many(Key::ListMapKey, Form::Text, VALUE, CheckedMarker),
    once(Key::MapType, MAP_TYPE, VALUE, CheckedMarker),
    once(Key::PreserveUnknownFields, Form::Flag, MERGED, CheckedMarker),
    once(Key::EmbeddedResource, Form::Flag, VALUE, CheckedMarker),
    once(Key::IntOrString, Form::Flag, VALUE, CheckedMarker),
    many(Key::Rule, Form::Arguments(RULE, 1), MERGED, Marker),
    many(Key::Keywords, Form::Text, NOTE, Marker),
    once(Key::Items, Form::Markers(Nested), VALUE, CheckedMarker),
    once(Key::Values, Form::Markers(Nested), VALUE, CheckedMarker),
    many(Key::At, Form::At, MERGED, CheckedMarker),
    once(Key::With, Form::Type, WITH, Directive),
    once(Key::AllowDangerousTypes, Form::Flag, CONSENT, CheckedMarker),
    once(Key::IgnoreForeignAttributes, Form::Flag, WITH, Directive),
    once(Key::Required, Form::Flag, MEMBER, CheckedMarker),
    once(Key::Optional, Form::Flag, MEMBER, CheckedMarker),
    once(Key::Nullable, Form::Flag, MEMBER, CheckedMarker),
    once(Key::NoDefault, Form::Flag, MEMBER, Marker),
    once(Key::Immutable, Form::Flag, MEMBER, Marker),
    once(Key::Schemaless, Form::Flag, ANY_FIELD, Directive),
    once(Key::Schemaless, Form::Flag, &[At], Marker),
    once(Key::Schemars, Form::Flag, ANY_FIELD, Directive),
    many(Key::PrintColumn, Form::Arguments(COLUMN, 1), MEMBER, Marker),
    once(Key::SelectableField, Form::Flag, MEMBER, CheckedMarker),
    many(Key::ExactlyOneOf, Form::Fields, STRUCT, Marker),
    many(Key::AtMostOneOf, Form::Fields, STRUCT, Marker),
    many(Key::AtLeastOneOf, Form::Fields, STRUCT, Marker),
    once(Key::Crate, Form::Path, TYPE, Directive),
    once(Key::Group, Form::Text, TYPE, Setting),
    once(Key::Version, Form::Text, TYPE, Setting),
    once(Key::Kind, Form::Text, TYPE, Setting),
    once(Key::Plural, Form::Text, TYPE, Setting),
    once(Key::Singular, Form::Text, TYPE, Setting),
    once(Key::ListKind, Form::Text, TYPE, Setting),
    once(Key::Scope, SCOPE, TYPE, Setting),
    many(Key::ShortName, Form::Text, TYPE, Setting),
    many(Key::Category, Form::Text, TYPE, Setting),
    once(Key::Status, Form::Type, TYPE, Setting),
    once(Key::Scale, Form::Arguments(SCALE, 2), TYPE, Setting),
    many(Key::PrintColumn, Form::Arguments(COLUMN, 2), TYPE, Setting),
    many(Key::SelectableField, Form::Text, TYPE, Setting),
    once(Key::Storage, Form::Flag, TYPE, Setting),
    once(Key::Unserved, Form::Flag, TYPE, Setting),
    once(Key::Deprecated, Form::OptionalText, TYPE, Setting),
    many(Key::Label, Form::Pair, TYPE, Setting),
    many(Key::Annotation, Form::Pair, TYPE, Setting),
    once(Key::Root, Form::Flag, TYPE, Setting),
    once(Key::OptionalSpec, Form::Flag, TYPE, Setting),
    once(Key::StatusSubresource, Form::Flag, TYPE, Setting),
    once(Key::Verbatim, Form::Flag, TYPE, Setting),
    many(Key::Resource, Form::Markers(Resource), TYPE, Setting),
    once(Key::Name, Form::Markers(Nested), &[Resource], Marker),
];
