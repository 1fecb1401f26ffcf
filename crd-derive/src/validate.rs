//! The mistakes that show in the syntax alone, across attributes. Those that need types are left
//! to the checks that `expand` emits.

use std::collections::HashSet;

use quote::ToTokens;
use serde_derive_internals::ast::Style;
use serde_derive_internals::attr::{Identifier, TagType};
use serde_derive_internals::name::MultiName;

use crate::errors::{Errors, listed, nearest};
use crate::parse::keys::Becomes;
use crate::parse::{Attr, Attrs, Content, Data, Field, Item, Value, Variant};
use crate::tokens::find_name;

const SAY_WIRE_TYPE: &str = "say what is on the wire with `#[crd(with = Type)]`";

/// Reports mistakes, and takes out of `item` what would make them be reported again.
pub fn item(item: &mut Item, errors: &mut Errors) {
    resource(item, errors);
    conflicts(&mut item.attrs, errors);
    conversion(item, errors);

    let name = &item.input.ident;
    let denies_unknown = item.serde.as_ref().is_some_and(|serde| serde.deny_unknown_fields());
    match &mut item.data {
        Data::Struct(fields) => content(fields, &mut item.attrs, name, denies_unknown, errors),
        Data::Enum(variants) if variants.is_empty() => {
            errors.add(name, "this enum has no variant that serde reads", "add one");
            item.data = Data::Unknown;
        }
        Data::Enum(variants) => {
            let tagging = item.serde.as_ref().map(|serde| serde.tag());
            let mut tags = HashSet::new();
            for each in variants {
                variant(each, name, errors);
                if let (Some(tagging), false) = (tagging, each.serde.untagged()) {
                    tagged_variant(each, tagging, &mut tags, errors);
                }
                content(&mut each.content, &mut each.attrs, name, denies_unknown, errors);
            }
        }
        Data::Replaced(_) | Data::Unknown => remove_groups(&mut item.attrs),
    }
}

fn resource(item: &mut Item, errors: &mut Errors) {
    let is_setting = |attr: &Attr| attr.key.becomes == Becomes::Setting;
    let Some(first) = item.attrs.list.iter().find(|attr| is_setting(attr)) else { return };
    let missing = ["group", "version"].into_iter().filter(|key| item.attrs.lacks(key));
    let missing: Vec<_> = missing.collect();
    let generics = &item.input.generics;

    if !missing.is_empty() && item.kube_type.is_none() {
        let what = format!("a resource needs `{}`", missing.join("` and `"));
        errors.add(
            &first.tokens,
            what,
            "write `#[crd(group = \"example.com\", version = \"v1\")]`",
        );
    } else if generics.type_params().count() + generics.const_params().count() > 0 {
        let help = "declare it on a concrete newtype, such as `struct FooSpec(Generic<Foo>);`";
        errors.add(generics, "a resource cannot be generic", help);
        item.attrs.list.retain(|attr| !is_setting(attr));
    } else if matches!(item.data, Data::Struct(Content { style: Style::Unit, .. })) {
        let name = &item.input.ident;
        let what = "serde writes a unit struct as null, which is no spec";
        errors.add(name, what, format!("write `struct {name} {{}}`"));
    }
}

/// Settles what the type is on the wire when serde does not use its fields.
fn conversion(item: &mut Item, errors: &mut Errors) {
    let Some(serde) = &item.serde else { return };
    let name = &item.input.ident;
    let spelling = |ty: &syn::Type| ty.to_token_stream().to_string();
    let read_as = serde.type_try_from().or(serde.type_from());

    let wire_type = match (item.attrs.type_of("with"), read_as, serde.type_into()) {
        (Some(with), ..) => Some(with),
        _ if item.attrs.mentions("with") => None,
        (_, Some(read), Some(written)) if spelling(read) == spelling(written) => Some(read),
        (_, Some(ty), _) | (_, _, Some(ty)) => {
            let what = format!(
                "serde converts `{name}` on its way in or out, so its fields are not its schema"
            );
            errors.add(ty, what, format!("{SAY_WIRE_TYPE} on the type"));
            None
        }
        _ if !matches!(serde.identifier(), Identifier::No) => {
            errors.add(
                name,
                "a serde identifier has no schema",
                format!("{SAY_WIRE_TYPE} on the type"),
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

    let inner: Vec<&Attrs> = match &item.data {
        Data::Struct(content) => content.fields.iter().map(|field| &field.attrs).collect(),
        Data::Enum(variants) => (variants.iter())
            .flat_map(|it| it.content.fields.iter().map(|field| &field.attrs).chain([&it.attrs]))
            .collect(),
        Data::Replaced(_) | Data::Unknown => vec![],
    };
    if wire_type.is_some() {
        let groups = item.attrs.list.iter().filter(|attr| matches!(attr.value, Value::Fields(_)));
        for attr in inner.iter().flat_map(|attrs| &attrs.list).chain(groups) {
            let what =
                format!("`{}` has no effect: on the wire, `{name}` is another type", attr.key.name);
            errors.add(
                &attr.tokens,
                what,
                format!("move it onto `{name}` itself, or onto that type"),
            );
        }
    }
    item.data = match wire_type {
        Some(ty) if !is_recursive(ty, name, errors) => Data::Replaced(Box::new(ty.clone())),
        _ => Data::Unknown,
    };
}

fn variant(variant: &mut Variant, holder: &syn::Ident, errors: &mut Errors) {
    let name = &variant.original.ident;
    conflicts(&mut variant.attrs, errors);
    split_name(variant.serde.name(), name, errors);
    if variant.serde.skip_deserializing() {
        let what = format!(
            "serde writes `{name}` but cannot read it, so a stored one would stop the controller"
        );
        errors.add(name, what, "write `#[serde(skip)]`, or remove `skip_deserializing`");
    }
    if let (Style::Newtype, [field]) = (variant.content.style, &*variant.content.fields)
        && let Some(attr) = field.attrs.get("default")
    {
        let what = "`default` has no effect on the whole content of a variant";
        errors.add(&attr.tokens, what, "put a default on the field that holds the enum");
    }
    let has_own_form =
        variant.serde.serialize_with().is_some() || variant.serde.deserialize_with().is_some();
    if has_own_form && !variant.attrs.mentions("with") {
        errors.add(name, format!("`{name}` has its own serde functions"), SAY_WIRE_TYPE);
    }
    if variant.attrs.type_of("with").is_some_and(|ty| is_recursive(ty, holder, errors)) {
        variant.attrs.list.clear();
        variant.content.fields.iter_mut().for_each(|field| field.is_unknown = true);
    } else if has_own_form || variant.attrs.mentions("with") {
        for attr in variant.content.fields.drain(..).flat_map(|field| field.attrs.list) {
            let what = format!(
                "`{}` has no effect: on the wire, `{name}` holds another type",
                attr.key.name
            );
            errors.add(&attr.tokens, what, "move it onto the variant");
        }
        variant.content.style = Style::Struct;
    }
}

/// `tags` holds those of the variants before this one.
fn tagged_variant(
    variant: &mut Variant,
    tagging: &TagType,
    tags: &mut HashSet<String>,
    errors: &mut Errors,
) {
    let tag = &variant.serde.name().serialize_name().value;
    if !matches!(tagging, TagType::None) && !tags.insert(tag.clone()) {
        let what = format!("two variants are named `{tag}` on the wire, and serde reads the first");
        errors.add(&variant.original.ident, what, "rename one of them");
    }
    if matches!(tagging, TagType::Internal { .. }) {
        variant.attrs.list.retain(|attr| {
            let key = attr.key.name;
            let is_idle =
                ["title", "example", "external_docs", "max_desc_len", "map_type"].contains(&key);
            if is_idle {
                let what = format!("`{key}` has no effect: all variants share one object");
                errors.add(&attr.tokens, what, "move it onto the enum, or onto a field");
            }
            !is_idle
        });
    }
}

fn content(
    content: &mut Content,
    own: &mut Attrs,
    holder: &syn::Ident,
    denies_unknown: bool,
    errors: &mut Errors,
) {
    let are_named = matches!(content.style, Style::Struct);
    let mut names = HashSet::new();
    for field in &mut content.fields {
        let place = field
            .original
            .ident
            .as_ref()
            .map_or(field.original.ty.to_token_stream(), ToTokens::to_token_stream);
        conflicts(&mut field.attrs, errors);
        wire_type(field, holder, errors);
        if are_named && !field.serde.flatten() {
            split_name(field.serde.name(), &place, errors);
            let name = &field.serde.name().serialize_name().value;
            if !names.insert(name.clone()) {
                errors.add(
                    &place,
                    format!("two fields are named `{name}` on the wire"),
                    "rename one of them",
                );
            }
        }
        let is_one_way = field.serde.skip_deserializing() || field.serde.skip_serializing();
        let is_conditional = is_one_way || field.serde.skip_serializing_if().is_some();
        if matches!(content.style, Style::Tuple) && is_conditional {
            let what =
                "serde does not always read and write this item, so the others change places";
            errors.add(&place, what, "use a struct with named fields");
        } else if field.serde.skip_deserializing() && denies_unknown {
            let what = "serde writes this field, and then refuses it as an unknown field";
            errors.add(&place, what, "write `#[serde(skip)]`, or remove `deny_unknown_fields`");
        }
    }
    own.list.retain(|attr| match &attr.value {
        Value::Fields(members) => is_valid_group(members, &content.fields, errors),
        _ => true,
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
    } else if field
        .wire_type()
        .is_some_and(|ty| !field.is_unknown && is_recursive(ty, holder, errors))
    {
        field.is_unknown = true;
    }
}

fn is_recursive(ty: &syn::Type, holder: &syn::Ident, errors: &mut Errors) -> bool {
    let found = find_name(ty.to_token_stream(), &|name, goes_on| {
        !goes_on && (name == holder || name == "Self")
    });
    if let Some(name) = &found {
        let what = format!("`{holder}` holds itself, but a CRD schema cannot be recursive");
        errors.add(
            name,
            what,
            "add `#[crd(schemaless)]` to the field: the server then keeps it unchecked",
        );
    }
    found.is_some()
}

fn split_name(name: &MultiName, place: impl ToTokens, errors: &mut Errors) {
    let (written, read) = (&name.serialize_name().value, &name.deserialize_name().value);
    if written != read {
        let what = format!("serde writes this as `{written}` but reads it as `{read}`");
        errors.add(place, what, format!("use one name for both, or {SAY_WIRE_TYPE} on the type"));
    }
}

fn is_valid_group(members: &[syn::Ident], fields: &[Field], errors: &mut Errors) -> bool {
    let candidates = fields.iter().filter(|field| !field.serde.flatten());
    let names: Vec<_> =
        candidates.filter_map(|field| Some(field.original.ident.as_ref()?.to_string())).collect();
    let names = || names.iter().map(String::as_str);
    let mut is_valid = true;
    for (position, member) in members.iter().enumerate() {
        let written = member.to_string();
        if members[..position].contains(member) {
            errors.add(member, format!("`{member}` is in the group twice"), "remove one of them");
        } else if !names().any(|name| name == written) {
            let help = match nearest(&written, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("its fields are {}", listed(names())),
            };
            errors.add(
                member,
                format!("the struct has no field `{member}` of its own on the wire"),
                help,
            );
        } else {
            continue;
        }
        is_valid = false;
    }
    is_valid
}

fn remove_groups(attrs: &mut Attrs) {
    attrs.list.retain(|attr| !matches!(attr.value, Value::Fields(_)));
}

const EXCLUSIVE: &[(&str, &str)] = &[
    ("minimum", "exclusive_minimum"),
    ("maximum", "exclusive_maximum"),
    ("required", "optional"),
    ("default", "no_default"),
    ("with", "schemaless"),
    ("with", "schemars"),
    ("schemaless", "schemars"),
    ("int_or_string", "preserve_unknown_fields"),
    ("int_or_string", "embedded_resource"),
];

fn conflicts(attrs: &mut Attrs, errors: &mut Errors) {
    for (first, second) in EXCLUSIVE {
        if let (Some(_), Some(attr)) = (attrs.get(first), attrs.get(second)) {
            errors.add(
                &attr.tokens,
                format!("`{second}` cannot stand beside `{first}`"),
                "remove one of them",
            );
            attrs.list.retain(|attr| attr.key.name != *second);
        }
    }
    match attrs.get("list_type").map(|attr| (attr, &attr.value)) {
        Some((attr, Value::Word(_, "Map"))) if attrs.lacks("list_map_key") => {
            errors.add(
                &attr.tokens,
                "a list of type \"map\" needs a key",
                "add `list_map_key = \"name\"`",
            );
        }
        Some((attr, Value::Word(_, "Set" | "Atomic"))) if attrs.get("list_map_key").is_some() => {
            errors.add(
                &attr.tokens,
                "only a list of type \"map\" has keys",
                "write `list_type = \"map\"`",
            );
        }
        _ => {}
    }
    for attr in &mut attrs.list {
        let is_field_column =
            attr.key.name == "print_column" && attr.key.becomes != Becomes::Setting;
        let (Value::Nested(nested) | Value::At(_, nested)) = &mut attr.value else { continue };
        if let Some(path) = nested.get("json_path").filter(|_| is_field_column) {
            let help = "remove `json_path`, or move the column onto the spec type";
            errors.add(&path.tokens, "a column on a field takes its path from the field", help);
        }
        conflicts(nested, errors);
    }
}
