//! Refuses the limits that schemars used to put in the CRD, unless `#[crd(..)]` says them too.
//!
//! A derive cannot see the derives beside it, so whether `JsonSchema` is still there is unknown.
//! Nor do we register these attributes: rustc then refuses any that nothing reads any more.

use super::spelling::{self, SpareKeys};
use super::values::text;
use super::{Entry, ForeignKey, IGNORE, Source, entries_of, find};
use crate::errors::Errors;
use crate::parse::{Attrs, Content, Data, Field, Item, Key};

pub fn refuse(item: &Item, errors: &mut Errors) {
    if item.attrs.mentions(IGNORE) {
        return;
    }
    on(&item.input.attrs, &item.attrs, None, errors);
    match &item.data {
        Data::Struct(content) => on_fields(content, errors),
        Data::Enum(variants) => {
            for variant in variants {
                if !variant.attrs.mentions(IGNORE) {
                    on(&variant.original.attrs, &variant.attrs, None, errors);
                    on_fields(&variant.content, errors);
                }
            }
        }
        Data::Replaced(_) | Data::Unknown => {}
    }
}

fn on_fields(content: &Content, errors: &mut Errors) {
    for field in &content.fields {
        if !field.attrs.mentions(IGNORE) {
            on(&field.original.attrs, &field.attrs, Some(field), errors);
        }
    }
}

fn on(attributes: &[syn::Attribute], own: &Attrs, field: Option<&Field>, errors: &mut Errors) {
    for &source in &[Source::Schemars, Source::XKube, Source::Garde, Source::Validate] {
        let entries = entries_of(source, attributes);
        if entries.is_empty() {
            continue;
        }
        let mut spare = SpareKeys::of(&[own]);
        for entry in &entries {
            if matches!(source, Source::XKube) {
                warn_of_cel(entry, own, errors);
            }
            if spelling::is_rule(source, entry) && spare.stand_in_for(entry) {
                continue;
            }
            let Some(help) = help(source, entry, &entries, own, field) else { continue };
            errors.add(
                &entry.tokens,
                &format!("the CRD will not have this: `#[{source}({})]` is not read", entry.key),
                &help,
            );
        }
    }
}

/// The edit that keeps what `entry` says, unless `own` says it already.
fn help(
    source: Source,
    entry: &Entry,
    siblings: &[Entry],
    own: &Attrs,
    field: Option<&Field>,
) -> Option<String> {
    let ty = field.map(|field| &field.original.ty);
    let missing = spelling::missing(source, entry, own, ty);
    let ours = (!missing.is_empty()).then(|| missing.join(", "))?;
    let to_keep = format!("to keep it for `JsonSchema`, also add `#[crd({IGNORE})]`");
    let has_default = field.is_some_and(|field| !field.serde.default().is_none());
    Some(match entry.key {
        ForeignKey::Default if entry.value.is_empty() && spelling::is_option(ty) => {
            "delete it: an `Option` may be left out without it".to_owned()
        }
        ForeignKey::Default if entry.value.is_empty() && (has_default || field.is_none()) => {
            "delete it: the CRD takes its defaults from `#[serde(default)]`".to_owned()
        }
        ForeignKey::Rule => {
            let ours = match find(siblings, ForeignKey::Message) {
                Some(message) => spelling::rule_of(&[
                    format!("expr = {}", text(&entry.value)),
                    format!("message = {}", text(&message.value)),
                ]),
                None => ours,
            };
            format!(
                "kube never put this rule in the CRD either. To enforce it from now on, write `#[crd({ours})]`; to keep the CRD as it is, delete it"
            )
        }
        ForeignKey::SchemaWith => format!(
            "remove this, and write what `{}` adds to the type's own schema:\n\
             - limits, rules and list types, by their keys, such as `#[crd({} = \"..\")]`\n\
             - `#[crd({})]`, if it lets in any JSON; for any object, add `keywords = r#\"{{\"type\": \"object\"}}\"#`\n\
             - `#[crd(required)]` on an `Option` with no `default`, which the function made required\n\
             - nothing, if it only works around kube, as for an enum or for conditions\n\
             - `#[crd({ours})]` for the rest, or `#[crd({} = Type)]` if the value is another type on the wire",
            entry.text().unwrap_or(entry.value.to_string()),
            Key::Rule,
            Key::Schemaless,
            Key::With,
        ),
        _ if spelling::is_open_ended(source, entry) => {
            format!("say the same with `#[crd({ours})]` and remove this; {to_keep}")
        }
        _ => format!(
            "write `#[crd({ours})]`; if it is not meant for the CRD, add `#[crd({IGNORE})]`"
        ),
    })
}

/// Not an error, since a type that keeps each rule in both spellings loses nothing.
pub(super) fn warn_of_cel(entry: &Entry, own: &Attrs, errors: &mut Errors) {
    if entry.key == ForeignKey::Cel && entry.is_on() && !own.mentions(IGNORE) {
        errors.warn(
            &entry.tokens,
            "`validate_cel` runs only the rules in kube's own schema, and none from `#[crd(..)]`",
            &format!(
                "remove `cel`, and validate objects with `crd_schema::Validator`; if \
                 every rule is in `#[x_kube(..)]` too, add `#[crd({IGNORE})]`"
            ),
        );
    }
}
