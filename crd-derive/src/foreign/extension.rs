//! Our keys for `#[schemars(extend("keyword" = value, ..))]`, with its values.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::spelling::{SOME_KEYWORDS, list_keys, rule, rule_of};
use super::values::{as_written, elements, first_list, text};
use crate::parse::{Key, literal};
use crate::tokens::{joined, split_at_commas, unwrapped};

pub fn keys(list: &TokenStream) -> Vec<String> {
    let (mut keys, mut others) = (vec![], vec![]);
    for (name, value) in &pairs(list.clone()) {
        let (key, written) = (key_for(name), as_written(value));
        let items = first_list(value);
        match (name.as_str(), key, &items) {
            ("x-kubernetes-validations", _, Some(rules)) => {
                keys.extend(rules.iter().map(rule_in_json))
            }
            ("x-kubernetes-validations", ..) => keys.push(rule_of(&[])),
            ("x-kubernetes-list-map-keys", _, Some(names)) => keys.push(list_keys(names)),
            ("enum", _, Some(values)) => keys.push(format!(
                "{} = [{}]",
                Key::EnumValues,
                Vec::from_iter(values.iter().map(as_written)).join(", ")
            )),
            (_, Some(key), _)
                if written == "true" && !matches!(key, Key::Default | Key::Example) =>
            {
                keys.push(key.to_string())
            }
            (_, Some(key), _) if json(value).is_none() || !written.starts_with(['{', '[']) => {
                keys.push(format!("{key} = {written}"))
            }
            _ => others.push(json(value).map(|value| format!("{name:?}: {value}"))),
        }
    }
    if !others.is_empty() {
        keys.push(match Option::<Vec<_>>::from_iter(others) {
            Some(entries) => format!("{} = r#\"{{{}}}\"#", Key::Keywords, entries.join(", ")),
            None => SOME_KEYWORDS.to_owned(),
        });
    }
    keys
}

/// Most of our keys are a keyword in snake case.
fn key_for(keyword: &str) -> Option<Key> {
    use Key::*;
    Key::from_name(&snake_case(keyword.trim_start_matches("x-kubernetes-"))).filter(|key| {
        matches!(
            key,
            Minimum
                | Maximum
                | MultipleOf
                | MinLength
                | MaxLength
                | Pattern
                | Format
                | MinItems
                | MaxItems
                | MinProperties
                | MaxProperties
                | Default
                | Example
                | Title
                | Description
                | Nullable
                | ListType
                | MapType
                | PreserveUnknownFields
                | EmbeddedResource
                | IntOrString
        )
    })
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.replace('-', "_").chars() {
        snake.extend(letter.is_ascii_uppercase().then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// From `"a" = 1, "b" = 2`, or the same with colons.
fn pairs(list: TokenStream) -> Vec<(String, TokenStream)> {
    let mut pairs = vec![];
    for part in &split_at_commas(list, &[]) {
        if let [name, _, value @ ..] = part.as_slice()
            && let Some(syn::Lit::Str(name)) = literal(&name.clone().into())
        {
            pairs.push((name.value(), joined(value)));
        }
    }
    pairs
}

/// From `{"rule": "r", "message": "m"}`, or from kube's `Rule`.
fn rule_in_json(written: &TokenStream) -> String {
    let fields = match unwrapped(written.clone()).as_slice() {
        [TokenTree::Group(fields)] if fields.delimiter() == Delimiter::Brace => {
            pairs(fields.stream())
        }
        _ => return rule(written),
    };
    let mut arguments = vec![];
    for (name, value) in &fields {
        match (name.as_str(), as_written(value).as_str()) {
            ("rule", _) => arguments.insert(0, format!("{} = {}", Key::Expr, text(value))),
            (_, "false") => {}
            (_, "true") => arguments.push(snake_case(name)),
            _ => arguments.push(format!("{} = {}", snake_case(name), text(value))),
        }
    }
    rule_of(&arguments)
}

/// `None` if the value has anything but literals.
fn json(value: &TokenStream) -> Option<String> {
    match unwrapped(value.clone()).as_slice() {
        [TokenTree::Group(list)] if list.delimiter() == Delimiter::Bracket => {
            let items: Option<Vec<_>> = elements(list.stream()).iter().map(json).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
        [TokenTree::Group(map)] if map.delimiter() == Delimiter::Brace => {
            let entry =
                |(name, value): &(String, TokenStream)| Some(format!("{name:?}: {}", json(value)?));
            let entries: Option<Vec<_>> = pairs(map.stream()).iter().map(entry).collect();
            Some(format!("{{{}}}", entries?.join(", ")))
        }
        _ => match literal(value) {
            Some(syn::Lit::Str(text)) => Some(format!("{:?}", text.value())),
            _ => Some(as_written(value)).filter(|word| {
                matches!(word.as_str(), "true" | "false" | "null")
                    || word.parse::<f64>().is_ok_and(f64::is_finite)
            }),
        },
    }
}
