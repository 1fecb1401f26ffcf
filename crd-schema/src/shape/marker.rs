//! The keys of `#[crd(...)]` that act on a value, and what serde's attributes say about it.

use super::{Literal, Probed, Written};
use crate::meaning::annotations::Respelling;
use crate::model::{ListType, MapType, Number, PrintColumnArgs, Reason, Types};

/// One key. Its variant has the same name as in the derive's `Key`.
pub enum Marker {
    Minimum(Number),
    Maximum(Number),
    ExclusiveMinimum(Number),
    ExclusiveMaximum(Number),
    MultipleOf(Number),
    MinLength(Number),
    MaxLength(Number),
    MinItems(Number),
    MaxItems(Number),
    MinProperties(Number),
    MaxProperties(Number),
    Pattern(&'static str),
    Format(&'static str),
    EnumValues(&'static [Literal]),
    Default(Literal),
    Example(Literal),
    Title(&'static str),
    Description(&'static str),
    ExternalDocs(&'static ExternalDocsArgs),
    MaxDescLen(Number),
    ListType(ListType),
    ListMapKey(&'static str),
    MapType(MapType),
    PreserveUnknownFields,
    EmbeddedResource,
    IntOrString,
    Schemaless,
    AllowDangerousTypes,
    Rule(&'static RuleArgs),
    Keywords(&'static str),
    Items(&'static [Marker]),
    Values(&'static [Marker]),
    At(&'static str, &'static [Marker]),
    Required,
    Optional,
    Nullable,
    NoDefault,
    Immutable,
    PrintColumn(&'static PrintColumnArgs),
    SelectableField,
    ExactlyOneOf(&'static [&'static str]),
    AtMostOneOf(&'static [&'static str]),
    AtLeastOneOf(&'static [&'static str]),
    /// Only library types have this. It is no key.
    Respelt(Respelling),
    /// Nor is this. The markers beside it refuse values that kube-derive's CRD took, and that a type may read.
    Conventional,
}

pub struct RuleArgs {
    pub expr: &'static str,
    pub message: Option<&'static str>,
    pub message_expression: Option<&'static str>,
    pub reason: Option<Reason>,
    pub field_path: Option<&'static str>,
    pub optional_old_self: bool,
}

pub struct ExternalDocsArgs {
    pub url: &'static str,
    pub description: Option<&'static str>,
}

/// What the derive learnt about a field or type from elsewhere than its own markers.
pub enum Fact {
    /// serde reads the field when it is absent. The function, if any, gives the value to show.
    Defaulted(Option<fn() -> Written>),
    /// `skip_serializing_if`. The function tells whether `None` is left out.
    Skippable(fn() -> bool),
    /// Beside a marked default: the value that serde both leaves out and reads for what is absent.
    LeftOut(fn() -> Written),
    Flattened,
    Alias(&'static str),
    Transparent,
    DeniesUnknownFields,
    /// `#[serde(tag)]` on a struct, with the value that serde writes.
    Tagged {
        tag: &'static str,
        value: &'static str,
    },
    /// The shape is not the field's own type's, so it cannot tell whether that is an `Option`.
    Replaced {
        is_option: bool,
        has_own_reader: bool,
    },
    /// What the `Serialize` and `Deserialize` of an enum of unit variants really do.
    Probed(fn() -> Probed),
    /// Whether the type is `Serialize`. It is asked only where a limit counts the keys.
    IsWritten(bool),
    /// A list of this type is keyed on this field.
    ListKey(&'static str),
    /// Floats are allowed here, by the field or by what holds it.
    Consent,
    /// Depends on a generic parameter, so the first concrete holder makes its checks.
    Deferred,
}

impl Marker {
    /// The key as the user wrote it.
    pub(crate) const fn key(&self) -> &'static str {
        match self {
            Self::Minimum(_) => "minimum",
            Self::Maximum(_) => "maximum",
            Self::ExclusiveMinimum(_) => "exclusive_minimum",
            Self::ExclusiveMaximum(_) => "exclusive_maximum",
            Self::MultipleOf(_) => "multiple_of",
            Self::MinLength(_) => "min_length",
            Self::MaxLength(_) => "max_length",
            Self::MinItems(_) => "min_items",
            Self::MaxItems(_) => "max_items",
            Self::MinProperties(_) => "min_properties",
            Self::MaxProperties(_) => "max_properties",
            Self::Pattern(_) => "pattern",
            Self::Format(_) => "format",
            Self::EnumValues(_) => "enum_values",
            Self::Default(_) => "default",
            Self::Example(_) => "example",
            Self::Title(_) => "title",
            Self::Description(_) => "description",
            Self::ExternalDocs(_) => "external_docs",
            Self::MaxDescLen(_) => "max_desc_len",
            Self::ListType(_) => "list_type",
            Self::ListMapKey(_) => "list_map_key",
            Self::MapType(_) => "map_type",
            Self::PreserveUnknownFields => "preserve_unknown_fields",
            Self::EmbeddedResource => "embedded_resource",
            Self::IntOrString => "int_or_string",
            Self::Schemaless => "schemaless",
            Self::AllowDangerousTypes => "allow_dangerous_types",
            Self::Rule(_) => "rule",
            Self::Keywords(_) => "keywords",
            Self::Items(_) => "items",
            Self::Values(_) => "values",
            Self::At(..) => "at",
            Self::Required => "required",
            Self::Optional => "optional",
            Self::Nullable => "nullable",
            Self::NoDefault => "no_default",
            Self::Immutable => "immutable",
            Self::PrintColumn(_) => "print_column",
            Self::SelectableField => "selectable_field",
            Self::ExactlyOneOf(_) => "exactly_one_of",
            Self::AtMostOneOf(_) => "at_most_one_of",
            Self::AtLeastOneOf(_) => "at_least_one_of",
            Self::Respelt(_) | Self::Conventional => "",
        }
    }

    /// The JSON types on which the key has an effect.
    pub(crate) const fn acts_on(&self) -> Types {
        match self {
            Self::Minimum(_)
            | Self::Maximum(_)
            | Self::ExclusiveMinimum(_)
            | Self::ExclusiveMaximum(_)
            | Self::MultipleOf(_) => Types::NUMBER,
            Self::MinLength(_) | Self::MaxLength(_) | Self::Pattern(_) | Self::Format(_) => {
                Types::STRING
            }
            Self::MinItems(_)
            | Self::MaxItems(_)
            | Self::ListType(_)
            | Self::ListMapKey(_)
            | Self::Items(_) => Types::LIST,
            Self::MinProperties(_)
            | Self::MaxProperties(_)
            | Self::MapType(_)
            | Self::PreserveUnknownFields
            | Self::EmbeddedResource
            | Self::Values(_)
            | Self::ExactlyOneOf(_)
            | Self::AtMostOneOf(_)
            | Self::AtLeastOneOf(_) => Types::OBJECT,
            Self::At(..) => Types::OBJECT.or(Types::LIST),
            _ => Types::ALL,
        }
    }
}
