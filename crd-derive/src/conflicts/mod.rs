//! Reports attributes that conflict with one another, with serde's, or with the form of the type.
//!
//! These mistakes show in the syntax alone. Those that need types are left to the checks that
//! `expand` emits.

mod keys;
mod members;

use quote::ToTokens;
use serde_derive_internals::ast::Style;
use serde_derive_internals::attr::{Identifier, TagType};

use crate::errors::Errors;
use crate::parse::syntax::Becomes;
use crate::parse::{Attr, Attrs, Content, Data, Item, Key, Value};
use crate::tokens::find_name;

const SAY_WIRE_TYPE: &str = "say what is on the wire with `#[crd(with = Type)]`";

/// Reports mistakes, and takes out of `item` what would make them be reported again.
pub fn report(item: &mut Item, errors: &mut Errors) {
    resource(item, errors);
    keys::report(&mut item.attrs, errors);
    conversion(item, errors);

    let name = &item.input.ident;
    let denies_unknown = item.serde.as_ref().is_some_and(|serde| serde.deny_unknown_fields());
    match &mut item.data {
        Data::Struct(fields) => {
            members::fields(fields, &mut item.attrs, name, denies_unknown, errors)
        }
        Data::Enum(variants) if variants.is_empty() => {
            errors.add(name, "this enum has no variant that serde reads", "add one");
            item.data = Data::Unknown;
        }
        Data::Enum(variants) => {
            let tagging = item.serde.as_ref().map(|serde| serde.tag());
            members::variants(variants, tagging, name, denies_unknown, errors);
        }
        Data::Replaced(_) | Data::Unknown => item.attrs.remove(&mut is_group),
    }
}

fn is_group(attr: &Attr) -> bool {
    matches!(attr.value, Value::Fields(_))
}

fn resource(item: &mut Item, errors: &mut Errors) {
    let mut is_setting = |attr: &Attr| attr.becomes(Becomes::Setting);
    let Some(first) = item.attrs.list.iter().find(|attr| is_setting(attr)) else { return };
    let mut missing = vec![];
    for key in &[Key::Group, Key::Version] {
        if item.attrs.lacks(*key) {
            missing.push(key.name());
        }
    }
    let generics = &item.input.generics;

    if !missing.is_empty() && item.kube_crd.is_none() {
        let what = format!("a resource needs `{}`", missing.join("` and `"));
        errors.add(
            &first.tokens,
            &what,
            "write `#[crd(group = \"example.com\", version = \"v1\")]`",
        );
    } else if generics.type_params().next().is_some() || generics.const_params().next().is_some() {
        let help = "declare it on a concrete newtype, such as `struct FooSpec(Generic<Foo>);`";
        errors.add(generics, "a resource cannot be generic", help);
        item.attrs.remove(&mut is_setting);
    } else if matches!(item.data, Data::Struct(Content { style: Style::Unit, .. })) {
        let name = &item.input.ident;
        let what = "serde writes a unit struct as null, and a spec must be an object";
        errors.add(name, what, &format!("write `struct {name} {{}}`"));
    }
}

/// Settles what the type is on the wire when serde does not use its fields.
fn conversion(item: &mut Item, errors: &mut Errors) {
    let Some(serde) = &item.serde else { return };
    let name = &item.input.ident;
    let spelling = |ty: &syn::Type| ty.to_token_stream().to_string();
    let read_as = serde.type_try_from().or(serde.type_from());

    let wire_type = match (item.attrs.with(), read_as, serde.type_into()) {
        (Some(with), ..) => Some(with),
        _ if item.attrs.mentions(Key::With) => None,
        (_, Some(read), Some(written)) if spelling(read) == spelling(written) => Some(read),
        (_, Some(ty), _) | (_, _, Some(ty)) => {
            let what = format!(
                "serde converts `{name}` on its way in or out, so its fields are not its schema"
            );
            errors.add(ty, &what, &format!("{SAY_WIRE_TYPE} on the type"));
            None
        }
        _ if !matches!(serde.identifier(), Identifier::No) => {
            errors.add(
                name,
                "a serde identifier has no schema",
                &format!("{SAY_WIRE_TYPE} on the type"),
            );
            None
        }
        _ if serde.deny_unknown_fields()
            && matches!((&item.data, serde.tag()), (Data::Struct(_), TagType::Internal { .. })) =>
        {
            let what = "serde writes this struct's tag, and then refuses it as an unknown field";
            errors.add(name, what, "remove `deny_unknown_fields`");
            None
        }
        _ => return,
    };

    if wire_type.is_some() {
        refuse_inner_keys(item, errors);
    }
    item.data = match wire_type {
        Some(ty) if !is_recursive(ty, name, errors) => Data::Replaced(Box::new(ty.clone())),
        _ => Data::Unknown,
    };
}

/// For a type that is another on the wire: refuses the keys on and about its own fields.
fn refuse_inner_keys(item: &Item, errors: &mut Errors) {
    let name = &item.input.ident;
    let mut refuse = |attrs: &Attrs, only_groups: bool| {
        for attr in &attrs.list {
            if !only_groups || is_group(attr) {
                errors.add(
                    &attr.tokens,
                    &format!(
                        "`{}` has no effect: on the wire, `{name}` is another type",
                        attr.key()
                    ),
                    &format!("move it onto `{name}` itself, or onto that type"),
                );
            }
        }
    };
    match &item.data {
        Data::Struct(content) => {
            for field in &content.fields {
                refuse(&field.attrs, false);
            }
        }
        Data::Enum(variants) => {
            for variant in variants {
                for field in &variant.content.fields {
                    refuse(&field.attrs, false);
                }
                refuse(&variant.attrs, false);
            }
        }
        Data::Replaced(_) | Data::Unknown => {}
    }
    refuse(&item.attrs, true);
}

fn is_recursive(ty: &syn::Type, holder: &syn::Ident, errors: &mut Errors) -> bool {
    let found = find_name(ty.to_token_stream(), &|name, goes_on| {
        !goes_on && (name == holder || name == "Self")
    });
    if let Some(name) = &found {
        let what = format!("`{holder}` holds itself, but a CRD schema cannot be recursive");
        errors.add(
            name,
            &what,
            "add `#[crd(schemaless)]` to the field: the server then keeps it unchecked",
        );
    }
    found.is_some()
}
