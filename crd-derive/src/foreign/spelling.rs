//! Our way to write what the attributes of schemars, kube, garde and validator say.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use super::{Entry, entries};
use crate::parse::{Attrs, Value};
use crate::tokens::unwrapped;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Schemars,
    XKube,
    Garde,
    Validate,
}

impl Source {
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Schemars => "schemars",
            Self::XKube => "x_kube",
            Self::Garde => "garde",
            Self::Validate => "validate",
        }
    }
}

/// The keys that say what `entry` does, less those that `own` has. `ty` is the field's type.
pub fn missing(source: Source, entry: &Entry, own: &Attrs, ty: Option<&syn::Type>) -> Vec<String> {
    let unless = |keys: &[&str], ours: String| {
        if keys.iter().any(|key| own.mentions(key)) { vec![] } else { vec![ours] }
    };
    let (key, value) = (entry.key.as_str(), &entry.value);
    match (source, key) {
        (Source::XKube, "validation") => vec![rule(value)],
        (Source::XKube, "merge_strategy") => {
            unless(&["list_type", "list_map_key", "map_type"], merge_strategy(value))
        }
        (Source::XKube, _) => vec![],

        (_, "range") => bounds(value, |end, bound| {
            let (plain, exclusive) = (format!("{end}imum"), format!("exclusive_{end}imum"));
            unless(&[&plain, &exclusive], format!("{plain} = {bound}"))
        }),
        (_, "length") => bounds(value, |end, bound| {
            let keys = ["length", "items", "properties"].map(|unit| format!("{end}_{unit}"));
            let ours = format!("{end}_{} = {bound}", unit_of_length(ty));
            unless(&keys.each_ref().map(String::as_str), ours)
        }),
        (_, "pattern" | "regex") => {
            // validator's `path` names a static `Regex`, even when it is in quotes.
            let names_static = source == Source::Validate
                || entries(value).iter().any(|argument| argument.key == "path");
            let pattern = strings(value).into_iter().next().filter(|_| !names_static);
            unless(&["pattern"], format!("pattern = {}", pattern.as_deref().unwrap_or("\"..\"")))
        }
        (_, "contains") => unless(&["pattern", "rule"], "pattern = \"..\"".to_owned()),
        (_, "email" | "ipv4" | "ipv6") => unless(&["format", "with"], format!("format = {key:?}")),
        (_, "url") => unless(&["format", "with"], "format = \"uri\"".to_owned()),
        (_, "ip") => unless(&["format", "with", "rule"], "with = std::net::IpAddr".to_owned()),
        (_, "required") => unless(&["required"], "required".to_owned()),
        (_, "inner") => inner(source, entry, own, ty),

        (Source::Schemars, "title" | "description" | "example") => {
            unless(&[key], format!("{key} = {value}"))
        }
        (Source::Schemars, "default") => {
            let call = entry.text().map(|function| format!("{}()", function.value()));
            unless(&["default"], format!("default = {}", call.as_deref().unwrap_or("..")))
        }
        (Source::Schemars, "with" | "schema_with") => {
            let named = entry.text().filter(|_| key == "with").map(|name| name.value());
            let ours = format!("with = {}", named.as_deref().unwrap_or("Type"));
            // Our `schemars` does not do: it reads the field's type, not the field's attributes.
            unless(&["with", "schemaless"], ours)
        }
        _ if is_open_ended(source, entry) => vec![extension(value)],
        _ => vec![],
    }
}

/// Whether the entry can say anything, so that no key of ours shows that it has been seen to.
pub fn is_open_ended(source: Source, entry: &Entry) -> bool {
    source == Source::Schemars && matches!(entry.key.as_str(), "extend" | "transform")
}

/// Calls `each` with "min" or "max" and the bound, for `min = ..`, `max = ..` and `equal = ..`.
fn bounds(arguments: &TokenStream, each: impl Fn(&str, &str) -> Vec<String>) -> Vec<String> {
    let mut missing = vec![];
    for argument in entries(arguments) {
        let bound = argument.text().map_or_else(|| argument.value.to_string(), |it| it.value());
        for end in ["min", "max"].into_iter().filter(|end| [end, "equal"].contains(&&*argument.key))
        {
            missing.extend(each(end, &bound));
        }
    }
    missing
}

/// A guess from the type's name. A wrong one draws an error that names the right key.
fn unit_of_length(ty: Option<&syn::Type>) -> &'static str {
    let written = ty.to_token_stream().to_string();
    let names = written.split('<').map(str::trim);
    let mut names = names.skip_while(|name| name.ends_with("Option") || name.ends_with("Box"));
    match names.next().unwrap_or_default() {
        name if name.ends_with("Map") => "properties",
        name if name.contains("Vec") || name.ends_with("Set") || name.starts_with('[') => "items",
        _ => "length",
    }
}

/// garde's `inner` also reaches into an `Option`, where our keys need no nesting.
fn inner(source: Source, entry: &Entry, own: &Attrs, ty: Option<&syn::Type>) -> Vec<String> {
    let all_against = |attrs: &Attrs| -> Vec<String> {
        entries(&entry.value).iter().flat_map(|it| missing(source, it, attrs, None)).collect()
    };
    let nested = ["items", "values"].into_iter().find_map(|key| match &own.get(key)?.value {
        Value::Nested(nested) => Some((key, nested)),
        _ => None,
    });
    let is_option = ty.to_token_stream().to_string().starts_with("Option");
    let (key, missing) = match (nested, unit_of_length(ty)) {
        (Some((key, nested)), _) => (key, all_against(nested)),
        (None, "length") if is_option => return all_against(own),
        (None, "properties") => ("values", all_against(&Attrs::default())),
        (None, _) => ("items", all_against(&Attrs::default())),
    };
    if missing.is_empty() { vec![] } else { vec![format!("{key}({})", missing.join(", "))] }
}

/// Our keys that have not yet stood in for one of kube's rules.
pub struct SpareKeys(Vec<&'static str>);

impl SpareKeys {
    pub fn of<'a>(places: impl IntoIterator<Item = &'a Attrs>) -> Self {
        Self(places.into_iter().flat_map(|it| &it.list).map(|attr| attr.key.name).collect())
    }

    /// Uses up a key that can say what `rule` does, if there is one.
    pub fn stand_in_for(&mut self, rule: &Entry) -> bool {
        let texts = strings(&rule.value);
        let may_have = |word| texts.is_empty() || texts.iter().any(|text| text.contains(word));
        let shorthand = self.0.iter().position(|key| match *key {
            "immutable" => may_have("oldSelf"),
            key => key.ends_with("_one_of") && may_have("has("),
        });
        let found = shorthand.or_else(|| self.0.iter().position(|key| *key == "rule"));
        found.map(|index| self.0.swap_remove(index)).is_some()
    }
}

/// From `"rule"`, `("rule", "message")` or `Rule::new("rule").message(..)` and so on.
pub fn rule(value: &TokenStream) -> String {
    let trees = unwrapped(value.clone());
    let calls = trees.windows(2).filter_map(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Group(call)] => Some((name.to_string(), call.stream())),
        _ => None,
    });
    let arguments = calls.filter_map(|(name, call)| {
        let text = strings(&call).into_iter().next().unwrap_or_else(|| "\"..\"".to_owned());
        let written = call.to_string();
        let last_name = written.rsplit(':').next().unwrap_or_default().trim();
        Some(match name.as_str() {
            "new" => format!("expr = {text}"),
            "message" if written.split('(').next()?.contains("Expression") => {
                format!("message_expression = {text}")
            }
            "message" | "field_path" => format!("{name} = {text}"),
            "reason" => format!("reason = {last_name:?}"),
            "optional_old_self" if written == "true" => name,
            _ => return None,
        })
    });
    match (arguments.collect::<Vec<_>>().as_slice(), strings(value).as_slice()) {
        (arguments @ [_, _, ..], _) => format!("rule({})", arguments.join(", ")),
        (_, [expr]) => format!("rule = {expr}"),
        (_, [expr, message]) => format!("rule(expr = {expr}, message = {message})"),
        _ => "rule = \"..\"".to_owned(),
    }
}

/// From `ListMerge::Set`, `ListMerge::Map(vec!["name".into()])`, `MapMerge::Atomic` and so on.
fn merge_strategy(value: &TokenStream) -> String {
    let (written, keys) = (value.to_string(), strings(value));
    if !keys.is_empty() {
        let keys: Vec<_> = keys.iter().map(|key| format!("list_map_key = {key}")).collect();
        return keys.join(", ");
    }
    let key = if written.contains("ListMerge") { "list_type" } else { "map_type" };
    let word = ["Atomic", "Granular", "Set"].into_iter().find(|word| written.contains(word));
    format!("{key} = {:?}", word.unwrap_or("..").to_lowercase())
}

/// The keys for the Kubernetes extensions that a hand-made piece of schema names.
fn extension(value: &TokenStream) -> String {
    const KEYS: &[(&str, &str)] = &[
        ("x-kubernetes-validations", "rule = \"..\""),
        ("x-kubernetes-list-type", "list_type = \"..\""),
        ("x-kubernetes-list-map-keys", "list_map_key = \"..\""),
        ("x-kubernetes-map-type", "map_type = \"..\""),
        ("x-kubernetes-preserve-unknown-fields", "preserve_unknown_fields"),
        ("x-kubernetes-embedded-resource", "embedded_resource"),
        ("x-kubernetes-int-or-string", "int_or_string"),
    ];
    let written = value.to_string();
    let named = KEYS.iter().filter(|(extension, _)| written.contains(extension));
    let keys: Vec<_> = named.map(|(_, ours)| *ours).collect();
    if keys.is_empty() { "..".to_owned() } else { keys.join(", ") }
}

/// The string literals among the tokens, at any depth, as they are written.
fn strings(tokens: &TokenStream) -> Vec<String> {
    let each = tokens.clone().into_iter().flat_map(|tree| match tree {
        TokenTree::Group(group) => strings(&group.stream()),
        TokenTree::Literal(literal) if literal.to_string().starts_with(['"', 'r']) => {
            vec![literal.to_string()]
        }
        _ => vec![],
    });
    each.collect()
}
