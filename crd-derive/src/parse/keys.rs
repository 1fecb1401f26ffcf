//! Every key of `#[crd(...)]`: where it may stand, and what it takes.

/// Where a key is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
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
    /// A variant of the named enum: one of the words, each with its variant's name.
    Word(&'static str, &'static [(&'static str, &'static str)]),
    /// `key = "a=b"` or `key("a", "b")`.
    Pair,
    Fields,
    Markers(Place),
    /// A path, then markers.
    At,
    /// Named arguments, of which so many at the start are required. `key = x` gives the first.
    Arguments(&'static [Key], usize),
}

/// What a key becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Becomes {
    /// A `Marker` that has a compile-time check.
    CheckedMarker,
    Marker,
    Setting,
    /// Nothing of its own: it steers the derive.
    Steering,
}

pub struct Key {
    pub name: &'static str,
    pub form: Form,
    pub places: &'static [Place],
    pub becomes: Becomes,
    pub repeats: bool,
}

use Becomes::{CheckedMarker, Marker, Setting, Steering};
use Place::*;

const fn key(name: &'static str, form: Form, places: &'static [Place], becomes: Becomes) -> Key {
    Key { name, form, places, becomes, repeats: false }
}

const fn many(name: &'static str, form: Form, places: &'static [Place], becomes: Becomes) -> Key {
    Key { name, form, places, becomes, repeats: true }
}

const fn argument(name: &'static str, form: Form) -> Key {
    key(name, form, &[Argument], Steering)
}

const TYPE: &[Place] = &[Struct, OtherType];
const STRUCT: &[Place] = &[Struct, StructVariant];
const MEMBER: &[Place] = &[Field, At];
const VALUE: &[Place] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, Nested, At];
const DEFAULT: &[Place] = &[Struct, OtherType, Field, UnnamedField, Nested, At];
const NOTE: &[Place] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, Nested, At, Resource];
const DESCRIPTION: &[Place] = &[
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
const MERGED: &[Place] = &[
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
const CONSENT: &[Place] =
    &[Struct, OtherType, StructVariant, OtherVariant, Field, UnnamedField, FlattenedField, At];
const WITH: &[Place] = &[
    Struct,
    OtherType,
    StructVariant,
    OtherVariant,
    UnitVariant,
    Field,
    UnnamedField,
    FlattenedField,
];
const ANY_FIELD: &[Place] = &[Field, UnnamedField, FlattenedField];

const RULE: &[Key] = &[
    argument("expr", Form::Text),
    argument("message", Form::Text),
    argument("message_expression", Form::Text),
    argument(
        "reason",
        Form::Word(
            "Reason",
            &[
                ("FieldValueInvalid", "Invalid"),
                ("FieldValueForbidden", "Forbidden"),
                ("FieldValueRequired", "Required"),
                ("FieldValueDuplicate", "Duplicate"),
            ],
        ),
    ),
    argument("field_path", Form::Text),
    argument("optional_old_self", Form::Flag),
];

const COLUMN_TYPES: &[(&str, &str)] = &[
    ("string", "String"),
    ("integer", "Integer"),
    ("number", "Number"),
    ("boolean", "Boolean"),
    ("date", "Date"),
];

const COLUMN: &[Key] = &[
    argument("name", Form::Text),
    argument("json_path", Form::Text),
    argument("type", Form::Word("ColumnType", COLUMN_TYPES)),
    argument("format", Form::Text),
    argument("priority", Form::Plain),
    argument("description", Form::Text),
];

const SCALE: &[Key] = &[
    argument("spec_path", Form::Text),
    argument("status_path", Form::Text),
    argument("selector_path", Form::Text),
];

const EXTERNAL_DOCS: &[Key] = &[argument("url", Form::Text), argument("description", Form::Text)];

const LIST_TYPE: Form =
    Form::Word("ListType", &[("atomic", "Atomic"), ("set", "Set"), ("map", "Map")]);
const MAP_TYPE: Form = Form::Word("MapType", &[("granular", "Granular"), ("atomic", "Atomic")]);
const SCOPE: Form = Form::Word("Scope", &[("Namespaced", "Namespaced"), ("Cluster", "Cluster")]);

pub const KEYS: &[Key] = &[
    key("minimum", Form::Number, VALUE, CheckedMarker),
    key("maximum", Form::Number, VALUE, CheckedMarker),
    key("exclusive_minimum", Form::Number, VALUE, CheckedMarker),
    key("exclusive_maximum", Form::Number, VALUE, CheckedMarker),
    key("multiple_of", Form::Number, VALUE, CheckedMarker),
    key("min_length", Form::Number, VALUE, CheckedMarker),
    key("max_length", Form::Number, VALUE, CheckedMarker),
    key("pattern", Form::Text, VALUE, CheckedMarker),
    key("format", Form::Text, VALUE, CheckedMarker),
    key("min_items", Form::Number, VALUE, CheckedMarker),
    key("max_items", Form::Number, VALUE, CheckedMarker),
    key("min_properties", Form::Number, VALUE, CheckedMarker),
    key("max_properties", Form::Number, VALUE, CheckedMarker),
    key("enum_values", Form::Values, VALUE, CheckedMarker),
    key("default", Form::Value, DEFAULT, CheckedMarker),
    key("example", Form::Value, NOTE, CheckedMarker),
    key("title", Form::Text, NOTE, Marker),
    key("description", Form::Text, DESCRIPTION, Marker),
    key("external_docs", Form::Arguments(EXTERNAL_DOCS, 1), NOTE, Marker),
    key("max_desc_len", Form::Number, NOTE, CheckedMarker),
    key("list_type", LIST_TYPE, VALUE, CheckedMarker),
    many("list_map_key", Form::Text, VALUE, CheckedMarker),
    key("map_type", MAP_TYPE, VALUE, CheckedMarker),
    key("preserve_unknown_fields", Form::Flag, MERGED, CheckedMarker),
    key("embedded_resource", Form::Flag, VALUE, CheckedMarker),
    key("int_or_string", Form::Flag, VALUE, CheckedMarker),
    many("rule", Form::Arguments(RULE, 1), MERGED, Marker),
    key("items", Form::Markers(Nested), VALUE, CheckedMarker),
    key("values", Form::Markers(Nested), VALUE, CheckedMarker),
    many("at", Form::At, MERGED, CheckedMarker),
    key("with", Form::Type, WITH, Steering),
    key("allow_dangerous_types", Form::Flag, CONSENT, CheckedMarker),
    key("ignore_foreign_attributes", Form::Flag, WITH, Steering),
    key("required", Form::Flag, MEMBER, CheckedMarker),
    key("optional", Form::Flag, MEMBER, CheckedMarker),
    key("nullable", Form::Flag, MEMBER, CheckedMarker),
    key("no_default", Form::Flag, MEMBER, Marker),
    key("immutable", Form::Flag, MEMBER, Marker),
    key("schemaless", Form::Flag, ANY_FIELD, Steering),
    key("schemaless", Form::Flag, &[At], Marker),
    key("schemars", Form::Flag, ANY_FIELD, Steering),
    many("print_column", Form::Arguments(COLUMN, 1), MEMBER, Marker),
    key("selectable_field", Form::Flag, MEMBER, CheckedMarker),
    many("exactly_one_of", Form::Fields, STRUCT, Marker),
    many("at_most_one_of", Form::Fields, STRUCT, Marker),
    many("at_least_one_of", Form::Fields, STRUCT, Marker),
    key("crate", Form::Path, TYPE, Steering),
    key("group", Form::Text, TYPE, Setting),
    key("version", Form::Text, TYPE, Setting),
    key("kind", Form::Text, TYPE, Setting),
    key("plural", Form::Text, TYPE, Setting),
    key("singular", Form::Text, TYPE, Setting),
    key("list_kind", Form::Text, TYPE, Setting),
    key("scope", SCOPE, TYPE, Setting),
    many("short_name", Form::Text, TYPE, Setting),
    many("category", Form::Text, TYPE, Setting),
    key("status", Form::Type, TYPE, Setting),
    key("scale", Form::Arguments(SCALE, 2), TYPE, Setting),
    many("print_column", Form::Arguments(COLUMN, 2), TYPE, Setting),
    many("selectable_field", Form::Text, TYPE, Setting),
    key("storage", Form::Flag, TYPE, Setting),
    key("unserved", Form::Flag, TYPE, Setting),
    key("deprecated", Form::OptionalText, TYPE, Setting),
    many("label", Form::Pair, TYPE, Setting),
    many("annotation", Form::Pair, TYPE, Setting),
    key("root", Form::Flag, TYPE, Setting),
    many("resource", Form::Markers(Resource), TYPE, Setting),
    key("name", Form::Markers(Nested), &[Resource], Marker),
];

/// Keys of kube-derive, schemars and controller-gen that spelling alone would not lead to ours.
pub const FOREIGN: &[(&str, &str)] = &[
    ("min", "write `minimum`"),
    ("max", "write `maximum`"),
    ("range", "write `minimum = ..` and `maximum = ..`"),
    ("length", "write `min_length` and `max_length`, or `min_items` and `max_items`"),
    ("regex", "write `pattern = \"..\"`"),
    ("enum", "write `enum_values = [..]`"),
    ("inner", "write `items(..)`"),
    ("validation", "write `rule = \"..\"`"),
    ("unique_items", "write `list_type = \"set\"`, or use a `BTreeSet`"),
    ("namespaced", "remove it: a resource is namespaced unless it has `scope = \"Cluster\"`"),
    ("rename", "write `#[serde(rename = \"..\")]`: names come from serde"),
    ("skip", "write `#[serde(skip)]`: the schema follows serde"),
    ("served", "remove it: a version is served unless it has `unserved`"),
    ("type", "write `with = Type`, with the Rust type that is on the wire"),
    ("keys", "put the limits on the key's type, such as `struct Name(#[crd(..)] String);`"),
    ("message", "it belongs to a rule: write `rule(expr = \"..\", message = \"..\")`"),
];

/// Our key for a name of controller-gen's, in lower case and without `_`, that is spelt like
/// another key or like none.
pub const SYNONYMS: &[(&str, &str)] = &[
    ("path", "plural"),
    ("rule", "expr"),
    ("storageversion", "storage"),
    ("structtype", "map_type"),
    ("subresource", "status"),
    ("xvalidation", "rule"),
    ("xvalidations", "rule"),
];

impl Place {
    pub fn describe(self) -> &'static str {
        match self {
            Struct => "on a struct",
            OtherType => "on an enum or a tuple struct",
            StructVariant | OtherVariant => "on a variant",
            UnitVariant => "on a unit variant",
            Field => "on a field",
            UnnamedField => "on a field that has no name on the wire",
            FlattenedField => "on a flattened field",
            Nested => "in `items(..)`, `values(..)` or `name(..)`",
            At => "in `at(..)`",
            Resource => "in `resource(..)`",
            Argument => "here",
        }
    }
}

impl Key {
    /// Where to move a key that stands in the wrong place.
    pub fn home(&self) -> &'static str {
        match (self.places.contains(&Field), self.places) {
            _ if self.places == CONSENT => "on the field, or on the type that holds it",
            (true, [Struct, ..]) => "on the field or type that it limits",
            (true, _) => "on a named field",
            (_, [Resource]) => "in `resource(..)` on the spec type",
            (_, [Struct, StructVariant]) => "on a struct with named fields",
            _ if self.becomes == Setting => "on the resource's spec type",
            _ => "on the type",
        }
    }

    /// How the key is written.
    pub fn usage(&self) -> String {
        let name = self.name;
        match self.form {
            Form::Flag => format!("`{name}` alone"),
            Form::Number if name.starts_with("exclusive_") => {
                format!(
                    "`{name} = 1`, with the bound itself, in place of `{}`",
                    name.trim_start_matches("exclusive_")
                )
            }
            Form::Number | Form::Plain => format!("`{name} = 1`, or a constant"),
            Form::Text if self.repeats => format!("`{name} = \"..\"`, once for each"),
            Form::Text | Form::OptionalText => format!("`{name} = \"..\"`"),
            Form::Value => {
                format!("`{name} = value`, with a Rust expression such as `Default::default()`")
            }
            Form::Values => format!("`{name} = [a, b]`"),
            Form::Type => format!("`{name} = Type`, without quotes"),
            Form::Path => format!("`{name} = path::to::crd_schema`, without quotes"),
            Form::Word(_, words) => {
                let words: Vec<_> = words.iter().map(|(word, _)| format!("{word:?}")).collect();
                format!("`{name} = ` and one of {}", words.join(", "))
            }
            Form::Pair => format!("`{name}(\"key\", \"value\")`"),
            Form::Fields => format!("`{name}(field_a, field_b)`"),
            Form::Markers(Resource) => format!("`{name}(description = \"..\")`"),
            Form::Markers(_) => format!("`{name}(max_length = 63)`"),
            Form::At => format!("`{name}(\"inner.path\", max_length = 63)`"),
            Form::Arguments(keys, required) => {
                let shown: Vec<_> =
                    keys[..required].iter().map(|key| format!("{} = \"..\"", key.name)).collect();
                format!("`{name}({})`", shown.join(", "))
            }
        }
    }
}
