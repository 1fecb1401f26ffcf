//! Our way to write what the attributes of schemars, kube, garde and validator say.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use super::values::{SOME_TEXT, as_written, elements, first_list, strings, text};
use super::{Entry, ForeignKey, Source, entries, extension, find};
use crate::parse::{Attrs, Key};
use crate::tokens::unwrapped;

/// The keys that say what `entry` does, less those that `own` has. `ty` is the field's type.
pub fn missing(source: Source, entry: &Entry, own: &Attrs, ty: Option<&syn::Type>) -> Vec<String> {
    let (key, value) = (entry.key, &entry.value);
    // Any of the keys shows that the entry has been seen to.
    let (keys, ours): (&[Key], String) = match (source, key) {
        _ if is_rule(source, entry) => (&[], rule(value)),
        (Source::XKube, ForeignKey::MergeStrategy) => {
            (&[Key::ListType, Key::ListMapKey, Key::MapType], merge_strategy(value))
        }
        (Source::XKube, _) => return vec![],

        (_, ForeignKey::Range) => return bounds(value, own, RANGE, 0),
        (_, ForeignKey::Length) => return bounds(value, own, SIZES, size_of(ty) as usize),
        (_, ForeignKey::Inner) => return inner(source, entry, own, ty),
        (_, ForeignKey::Pattern | ForeignKey::Regex) => {
            // validator's `path` names a static `Regex`, even when it is in quotes.
            let arguments = entries(value);
            let names_static =
                source == Source::Validate || find(&arguments, ForeignKey::Path).is_some();
            let given =
                find(&arguments, ForeignKey::Pattern).map_or(value, |pattern| &pattern.value);
            let pattern = if names_static { SOME_TEXT.to_owned() } else { text(given) };
            (&[Key::Pattern], format!("pattern = {pattern}"))
        }
        (_, ForeignKey::Contains) => (&[Key::Pattern, Key::Rule], "pattern = \"..\"".to_owned()),
        (_, ForeignKey::Email | ForeignKey::Ipv4 | ForeignKey::Ipv6) => {
            (&[Key::Format, Key::With], format!("format = \"{key}\""))
        }
        (_, ForeignKey::Url) => (&[Key::Format, Key::With], "format = \"uri\"".to_owned()),
        (_, ForeignKey::Ip) => {
            (&[Key::Format, Key::With, Key::Rule], "with = std::net::IpAddr".to_owned())
        }
        (_, ForeignKey::Required) => (&[Key::Required], key.to_string()),

        (Source::Schemars, ForeignKey::Title) => (&[Key::Title], format!("{key} = {value}")),
        (Source::Schemars, ForeignKey::Example) => (&[Key::Example], format!("{key} = {value}")),
        (Source::Schemars, ForeignKey::Description) => {
            (&[Key::Description], format!("{key} = {value}"))
        }
        (Source::Schemars, ForeignKey::Default) => match entry.text() {
            Some(function) => (&[Key::Default], format!("default = {function}()")),
            None if value.is_empty() => {
                (&[Key::Default], "default = Default::default()".to_owned())
            }
            None => (&[Key::Default], format!("default = {}()", as_written(value))),
        },
        // Our `schemars` does not do: it reads the field's type, not the field's attributes.
        (Source::Schemars, ForeignKey::With) => (
            &[Key::With, Key::Schemaless],
            format!("with = {}", entry.text().unwrap_or_else(|| as_written(value))),
        ),
        (Source::Schemars, ForeignKey::SchemaWith) => {
            (&[Key::With, Key::Schemaless, Key::Keywords], SOME_KEYWORDS.to_owned())
        }
        (Source::Schemars, ForeignKey::Extend) => return extension::keys(value),
        (Source::Schemars, ForeignKey::Transform) => (&[], SOME_KEYWORDS.to_owned()),
        _ => return vec![],
    };
    if own.mentions_any(keys) { vec![] } else { vec![ours] }
}

/// `#[validate(rule = ..)]` compiles beside `KubeSchema`, which ignores it.
pub fn is_rule(source: Source, entry: &Entry) -> bool {
    matches!(
        (source, entry.key),
        (Source::XKube, ForeignKey::Validation)
            | (Source::XKube | Source::Validate, ForeignKey::Rule)
    )
}

pub fn is_option(ty: Option<&syn::Type>) -> bool {
    let written = ty.to_token_stream().to_string();
    written
        .split_once('<')
        .is_some_and(|(name, _)| name.trim().rsplit(' ').next() == Some("Option"))
}

/// Whether the entry can say anything, so that no key of ours shows that it has been seen to.
pub fn is_open_ended(source: Source, entry: &Entry) -> bool {
    source == Source::Schemars && matches!(entry.key, ForeignKey::Extend | ForeignKey::Transform)
}

/// Our keys that can stand for a `min`, and for a `max`.
type Ends = [(ForeignKey, &'static [Key]); 2];

const RANGE: &Ends = &[
    (ForeignKey::Min, &[Key::Minimum, Key::ExclusiveMinimum]),
    (ForeignKey::Max, &[Key::Maximum, Key::ExclusiveMaximum]),
];

/// In the order of [`Size`].
const SIZES: &Ends = &[
    (ForeignKey::Min, &[Key::MinLength, Key::MinItems, Key::MinProperties]),
    (ForeignKey::Max, &[Key::MaxLength, Key::MaxItems, Key::MaxProperties]),
];

/// What a `length` counts.
enum Size {
    Length,
    Items,
    Properties,
}

/// What is missing for `min = ..`, `max = ..` and `equal = ..`. `offered` picks among our keys.
fn bounds(arguments: &TokenStream, own: &Attrs, ends: &Ends, offered: usize) -> Vec<String> {
    let mut missing = vec![];
    for argument in &entries(arguments) {
        let bound = argument.text().unwrap_or_else(|| as_written(&argument.value));
        for (end, keys) in ends {
            let is_given = argument.key == *end || argument.key == ForeignKey::Equal;
            if is_given && !own.mentions_any(keys) {
                missing.push(format!("{} = {bound}", keys[offered]));
            }
        }
    }
    missing
}

/// A guess from the type's name. A wrong one gives an error that names the right key.
fn size_of(ty: Option<&syn::Type>) -> Size {
    for name in ty.to_token_stream().to_string().split('<') {
        let name = name.trim();
        if name.ends_with("Map") {
            return Size::Properties;
        } else if name.ends_with("Option") || name.ends_with("Box") {
            continue;
        } else if name.contains("Vec") || name.ends_with("Set") || name.starts_with('[') {
            return Size::Items;
        }
        break;
    }
    Size::Length
}

/// garde's `inner` also reaches into an `Option`, where our keys need no nesting.
fn inner(source: Source, entry: &Entry, own: &Attrs, ty: Option<&syn::Type>) -> Vec<String> {
    let all_against = |attrs: &Attrs| {
        let mut all = vec![];
        for inner in &entries(&entry.value) {
            all.append(&mut missing(source, inner, attrs, None));
        }
        all
    };

    let (key, missing) = match (own.within(Key::Items), own.within(Key::Values), size_of(ty)) {
        (Some(nested), ..) => (Key::Items, all_against(nested)),
        (_, Some(nested), _) => (Key::Values, all_against(nested)),
        (.., Size::Length) if is_option(ty) => return all_against(own),
        (.., Size::Properties) => (Key::Values, all_against(&Attrs::default())),
        _ => (Key::Items, all_against(&Attrs::default())),
    };
    if missing.is_empty() { vec![] } else { vec![format!("{key}({})", missing.join(", "))] }
}

/// Our keys that have not yet stood in for one of kube's rules.
pub struct SpareKeys(Vec<Key>);

impl SpareKeys {
    pub fn of(places: &[&Attrs]) -> Self {
        let mut keys = vec![];
        for place in places {
            for attr in &place.list {
                keys.push(attr.key());
            }
        }
        Self(keys)
    }

    /// Uses up a key that can say what `rule` does, if there is one.
    pub fn stand_in_for(&mut self, rule: &Entry) -> bool {
        let texts = strings(&rule.value);
        let may_have = |word| texts.is_empty() || texts.iter().any(|text| text.contains(word));
        let shorthand = self.0.iter().position(|key| match key {
            Key::Immutable => may_have("oldSelf"),
            Key::ExactlyOneOf | Key::AtMostOneOf | Key::AtLeastOneOf => may_have("has("),
            _ => false,
        });
        let found = shorthand.or(self.0.iter().position(|key| *key == Key::Rule));
        found.map(|index| self.0.swap_remove(index)).is_some()
    }
}

/// From `"rule"`, `("rule", "message")` or `Rule::new("rule").message(..)` and so on.
pub fn rule(value: &TokenStream) -> String {
    let trees = unwrapped(value.clone());
    let mut arguments = vec![];
    for index in 1..trees.len() {
        let (TokenTree::Ident(name), TokenTree::Group(call)) = (&trees[index - 1], &trees[index])
        else {
            continue;
        };
        let (text, written) = (text(&call.stream()), call.stream().to_string());
        let constructor = written.split('(').next().unwrap_or_default();
        let last_name = written.rsplit(':').next().unwrap_or_default().trim();
        // The builder's other methods have the names of our arguments.
        arguments.push(match Key::from_name(&name.to_string()) {
            None if name == "new" => format!("expr = {text}"),
            Some(Key::Message) if constructor.contains("Expression") => {
                format!("message_expression = {text}")
            }
            Some(Key::Message | Key::FieldPath) => format!("{name} = {text}"),
            Some(Key::Reason) => format!("reason = {last_name:?}"),
            Some(Key::OptionalOldSelf) if written == "true" => name.to_string(),
            _ => continue,
        });
    }
    if arguments.is_empty() {
        let parts = match trees.as_slice() {
            [TokenTree::Group(pair)] => elements(pair.stream()),
            _ => vec![value.clone()],
        };
        arguments = [Key::Expr, Key::Message]
            .iter()
            .zip(&parts)
            .map(|(key, part)| format!("{key} = {}", text(part)))
            .collect();
    }
    rule_of(&arguments)
}

/// From arguments such as `expr = "r"`.
pub fn rule_of(arguments: &[String]) -> String {
    match arguments {
        [] => format!("rule = {SOME_TEXT}"),
        [only] if only.starts_with("expr") => only.replacen("expr", "rule", 1),
        _ => format!("rule({})", arguments.join(", ")),
    }
}

/// From `ListMerge::Set`, `ListMerge::Map(vec!["name".into()])`, `MapMerge::Atomic` and so on.
fn merge_strategy(value: &TokenStream) -> String {
    let written = value.to_string();
    if let Some(keys) = first_list(value) {
        return list_keys(&keys);
    }
    let key = if written.contains("ListMerge") { Key::ListType } else { Key::MapType };
    let word = ["Atomic", "Granular", "Set"].iter().find(|word| written.contains(**word));
    format!("{key} = {:?}", word.unwrap_or(&"..").to_lowercase())
}

pub fn list_keys(keys: &[TokenStream]) -> String {
    Vec::from_iter(keys.iter().map(|key| format!("{} = {}", Key::ListMapKey, text(key)))).join(", ")
}

/// A placeholder in a help for keywords that we cannot see.
pub const SOME_KEYWORDS: &str = r##"keywords = r#"{..}"#"##;
