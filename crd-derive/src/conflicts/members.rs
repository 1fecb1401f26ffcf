//! The conflicts of variants and fields.

use quote::ToTokens;
use serde_derive_internals::ast::Style;
use serde_derive_internals::attr::TagType;
use serde_derive_internals::name::MultiName;

use super::{SAY_WIRE_TYPE, is_recursive, keys};
use crate::errors::{Errors, listed, nearest};
use crate::parse::{Attrs, Content, Field, Key, Value, Variant};

/// The names that are taken on the wire, in order. A `HashSet` would cost more to compile.
#[derive(Default)]
struct Taken(Vec<String>);

impl Taken {
    /// Whether the name was still free.
    fn take(&mut self, name: &String) -> bool {
        let Err(position) = self.0.binary_search(name) else { return false };
        self.0.insert(position, name.clone());
        true
    }
}

pub fn variants(
    variants: &mut [Variant],
    tagging: Option<&TagType>,
    holder: &syn::Ident,
    denies_unknown: bool,
    errors: &mut Errors,
) {
    let mut tags = Taken::default();
    for each in variants {
        variant(each, holder, errors);
        if let (Some(tagging), false) = (tagging, each.serde.untagged()) {
            tagged_variant(each, tagging, &mut tags, errors);
        }
        fields(&mut each.content, &mut each.attrs, holder, denies_unknown, errors);
    }
}

fn variant(variant: &mut Variant, holder: &syn::Ident, errors: &mut Errors) {
    let name = &variant.original.ident;
    keys::report(&mut variant.attrs, errors);
    split_name(variant.serde.name(), name, errors);
    if variant.serde.skip_deserializing() {
        let what = format!(
            "serde writes `{name}` but cannot read it, so a stored one would stop the controller"
        );
        errors.add(name, &what, "write `#[serde(skip)]`, or remove `skip_deserializing`");
    }
    if let (Style::Newtype, [field]) = (variant.content.style, &*variant.content.fields)
        && let Some(attr) = field.attrs.get(Key::Default)
    {
        let what = "`default` has no effect on the whole content of a variant";
        errors.add(&attr.tokens, what, "put a default on the field that holds the enum");
    }
    let has_own_form =
        variant.serde.serialize_with().is_some() || variant.serde.deserialize_with().is_some();
    if has_own_form && !variant.attrs.mentions(Key::With) {
        errors.add(name, &format!("`{name}` has its own serde functions"), SAY_WIRE_TYPE);
    }
    if variant.attrs.with().is_some_and(|ty| is_recursive(ty, holder, errors)) {
        variant.attrs.list.clear();
        for field in &mut variant.content.fields {
            field.is_unknown = true;
        }
    } else if has_own_form || variant.attrs.mentions(Key::With) {
        for field in &variant.content.fields {
            for attr in &field.attrs.list {
                let key = attr.key();
                let what =
                    format!("`{key}` has no effect: on the wire, `{name}` holds another type");
                errors.add(&attr.tokens, &what, "move it onto the variant");
            }
        }
        variant.content.fields.clear();
        variant.content.style = Style::Struct;
    }
}

/// `tags` holds those of the variants before this one.
fn tagged_variant(variant: &mut Variant, tagging: &TagType, tags: &mut Taken, errors: &mut Errors) {
    let tag = &variant.serde.name().serialize_name().value;
    if !matches!(tagging, TagType::None) && !tags.take(tag) {
        let what = format!("two variants are named `{tag}` on the wire, and serde reads the first");
        errors.add(&variant.original.ident, &what, "rename one of them");
    }
    if matches!(tagging, TagType::Internal { .. }) {
        variant.attrs.remove(&mut |attr| {
            let key = attr.key();
            let has_no_effect = matches!(
                key,
                Key::Title | Key::Example | Key::ExternalDocs | Key::MaxDescLen | Key::MapType
            );
            if has_no_effect {
                let what = format!("`{key}` has no effect: all variants share one object");
                errors.add(&attr.tokens, &what, "move it onto the enum, or onto a field");
            }
            has_no_effect
        });
    }
}

/// `own` holds the keys of the struct or variant itself.
pub fn fields(
    content: &mut Content,
    own: &mut Attrs,
    holder: &syn::Ident,
    denies_unknown: bool,
    errors: &mut Errors,
) {
    let are_named = matches!(content.style, Style::Struct);
    let mut names = Taken::default();
    for field in &mut content.fields {
        let place: &dyn ToTokens = match &field.original.ident {
            Some(name) => name,
            None => &field.original.ty,
        };
        keys::report(&mut field.attrs, errors);
        wire_type(field, holder, errors);
        if are_named && !field.serde.flatten() {
            split_name(field.serde.name(), place, errors);
            let name = &field.serde.name().serialize_name().value;
            if !names.take(name) {
                errors.add(
                    place,
                    &format!("two fields are named `{name}` on the wire"),
                    "rename one of them",
                );
            }
        }
        let is_one_way = field.serde.skip_deserializing() || field.serde.skip_serializing();
        let is_conditional = is_one_way || field.serde.skip_serializing_if().is_some();
        if matches!(content.style, Style::Tuple) && is_conditional {
            let what =
                "serde does not always read and write this item, so the others change places";
            errors.add(place, what, "use a struct with named fields");
        } else if field.serde.skip_deserializing() && denies_unknown {
            let what = "serde writes this field, and then refuses it as an unknown field";
            errors.add(place, what, "write `#[serde(skip)]`, or remove `deny_unknown_fields`");
        }
    }
    own.remove(&mut |attr| {
        matches!(&attr.value, Value::Fields(members) if !is_valid_group(members, content, errors))
    });
}

fn wire_type(field: &mut Field, holder: &syn::Ident, errors: &mut Errors) {
    let own_function = field.serde.serialize_with().or(field.serde.deserialize_with());
    if let (Some(function), false) = (own_function, field.is_replaced()) {
        errors.add(
            function,
            "this field has its own serde functions, so its type is not its schema",
            SAY_WIRE_TYPE,
        );
        field.is_unknown = true;
    } else if let (Some(attribute), false) = (serde_as(field), field.is_replaced()) {
        errors.add(
            attribute,
            "`serde_as` writes this field as another type, so its type is not its schema",
            SAY_WIRE_TYPE,
        );
        field.is_unknown = true;
    } else if field
        .wire_type()
        .is_some_and(|ty| !field.is_unknown && is_recursive(ty, holder, errors))
    {
        field.is_unknown = true;
    }
}

/// serde_with turns this into `#[serde(with)]`, but only after the derives above its own attribute.
fn serde_as<'a>(field: &Field<'a>) -> Option<&'a syn::Attribute> {
    field.original.attrs.iter().find(|attribute| attribute.path().is_ident("serde_as"))
}

fn split_name(name: &MultiName, place: &dyn ToTokens, errors: &mut Errors) {
    let (written, read) = (&name.serialize_name().value, &name.deserialize_name().value);
    if written != read {
        let what = format!("serde writes this as `{written}` but reads it as `{read}`");
        errors.add(place, &what, &format!("use one name for both, or {SAY_WIRE_TYPE} on the type"));
    }
}

fn is_valid_group(members: &[syn::Ident], content: &Content, errors: &mut Errors) -> bool {
    let mut is_valid = true;
    for position in 0..members.len() {
        let member = &members[position];
        if members[..position].contains(member) {
            errors.add(member, &format!("`{member}` is in the group twice"), "remove one of them");
        } else if content.field(member).is_none_or(|field| field.serde.flatten()) {
            let what = format!("the struct has no field `{member}` of its own on the wire");
            errors.add(member, &what, &help_for_unknown(member, content));
        } else {
            continue;
        }
        is_valid = false;
    }
    is_valid
}

fn help_for_unknown(member: &syn::Ident, content: &Content) -> String {
    let mut owned = vec![];
    for field in &content.fields {
        if let (Some(name), false) = (&field.original.ident, field.serde.flatten()) {
            owned.push(name.to_string());
        }
    }
    let mut names = vec![];
    for name in &owned {
        names.push(name.as_str());
    }
    match nearest(&member.to_string(), &names) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("its fields are {}", listed(&names)),
    }
}
