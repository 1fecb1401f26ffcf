//! Refuses the limits that schemars used to put in the CRD, unless `#[crd(..)]` says them too.
//!
//! A derive cannot see the derives beside it, so whether `JsonSchema` is still there is unknown.
//! Nor do we register these attributes: rustc then refuses any that nothing reads any more.

use super::spelling::{self, SpareKeys};
use super::{ForeignKey, IGNORE, Source, entries_of};
use crate::errors::Errors;
use crate::parse::{Attrs, Content, Data, Item};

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
            on(&field.original.attrs, &field.attrs, Some(&field.original.ty), errors);
        }
    }
}

fn on(attributes: &[syn::Attribute], own: &Attrs, ty: Option<&syn::Type>, errors: &mut Errors) {
    for &source in &[Source::Schemars, Source::XKube, Source::Garde, Source::Validate] {
        let entries = entries_of(source, attributes);
        if entries.is_empty() {
            continue;
        }
        let mut spare = SpareKeys::of(&[own]);
        for entry in &entries {
            if entry.key == ForeignKey::Validation && spare.stand_in_for(entry) {
                continue;
            }
            let missing = spelling::missing(source, entry, own, ty);
            if missing.is_empty() {
                continue;
            }
            let ours = missing.join(", ");
            let help = if spelling::is_open_ended(source, entry) {
                format!(
                    "say the same with `#[crd({ours})]` and remove this; to keep it for \
                     `JsonSchema`, also add `#[crd({IGNORE})]`"
                )
            } else {
                format!(
                    "write `#[crd({ours})]`; if it is not meant for the CRD, add `#[crd({IGNORE})]`"
                )
            };
            errors.add(
                &entry.tokens,
                &format!("the CRD will not have this: `#[{source}({})]` is not read", entry.key),
                &help,
            );
        }
    }
}
