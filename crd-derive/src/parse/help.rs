//! What to tell someone who has written a key wrongly.

use super::Key;
use super::syntax::KeyPlace::{self, *};
use super::syntax::{Becomes::Setting, CONSENT, Form, Syntax};
use crate::errors::{listed, nearest};

/// What an unknown key was probably meant to be.
pub enum Guess {
    Key(Key),
    /// A key of another tool, with what to write instead.
    Foreign(&'static str),
    /// There is no clue. Holds the list of the keys that may appear there.
    Nothing(String),
}

pub fn guess(written: &str, table: &[Syntax], place: KeyPlace) -> Guess {
    for (name, help) in FOREIGN {
        if *name == written && place != Argument {
            return Guess::Foreign(help);
        }
    }
    let mut names = vec![];
    for syntax in table {
        if syntax.places.contains(&place) {
            names.push(syntax.key.name());
        }
    }
    let plain = written.replace('_', "").to_lowercase();
    for (synonym, key) in SYNONYMS {
        if *synonym == plain && names.contains(&key.name()) {
            return Guess::Key(*key);
        }
    }
    match nearest(written, &names).and_then(Key::from_name) {
        Some(key) => Guess::Key(key),
        None => Guess::Nothing(listed(&names)),
    }
}

/// Keys of kube-derive, schemars and controller-gen that spelling alone would not lead to ours.
const FOREIGN: &[(&str, &str)] = &[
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

/// Our key for a name of controller-gen's, in lower case and without `_`, that is spelled like
/// another key or like none.
const SYNONYMS: &[(&str, Key)] = &[
    ("path", Key::Plural),
    ("rule", Key::Expr),
    ("storageversion", Key::Storage),
    ("structtype", Key::MapType),
    ("subresource", Key::Status),
    ("xvalidation", Key::Rule),
    ("xvalidations", Key::Rule),
];

impl KeyPlace {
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

impl Syntax {
    /// Where to move a key that is in the wrong place.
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
        let name = self.key;
        match self.form {
            Form::Flag => format!("`{name}` alone"),
            Form::Number if matches!(name, Key::ExclusiveMinimum | Key::ExclusiveMaximum) => {
                let plain = if name == Key::ExclusiveMinimum { Key::Minimum } else { Key::Maximum };
                format!("`{name} = 1`, with the bound itself, in place of `{plain}`")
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
                let mut quoted = vec![];
                for word in words {
                    quoted.push(format!("\"{word}\""));
                }
                format!("`{name} = ` and one of {}", quoted.join(", "))
            }
            Form::Pair => format!("`{name}(\"key\", \"value\")`"),
            Form::Fields => format!("`{name}(field_a, field_b)`"),
            Form::Markers(Resource) => format!("`{name}(description = \"..\")`"),
            Form::Markers(_) => format!("`{name}(max_length = 63)`"),
            Form::At => format!("`{name}(\"inner.path\", max_length = 63)`"),
            Form::Arguments(arguments, required) => {
                let mut shown = vec![];
                for argument in &arguments[..required] {
                    shown.push(format!("{} = \"..\"", argument.key));
                }
                format!("`{name}({})`", shown.join(", "))
            }
        }
    }
}
