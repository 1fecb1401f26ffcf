//! Turns the input into an [`Item`]: serde's view of the type, with our attributes beside it.

mod attr;
mod docs;
mod help;
mod key;
pub mod syntax;
mod value;

pub use attr::{Attr, Attrs};
pub use key::{Key, Word};
use proc_macro2::{Span, TokenStream};
use serde_derive_internals::ast::{self, Style};
use serde_derive_internals::{Ctxt, Derive, attr as serde};
use syntax::KeyPlace;
pub use value::{Value, literal};

use crate::errors::Errors;

/// The keys that give a field another shape than its type's.
const REPLACING: &[Key] = &[Key::With, Key::Schemaless, Key::Schemars];

pub struct Item<'a> {
    pub input: &'a syn::DeriveInput,
    pub attrs: Attrs,
    /// `None` for a union.
    pub serde: Option<serde::Container>,
    pub data: Data<'a>,
    /// If `#[kube(..)]` declares a resource, the function that gives kube's own CRD.
    pub kube_crd: Option<TokenStream>,
}

pub enum Data<'a> {
    Struct(Content<'a>),
    Enum(Vec<Variant<'a>>),
    /// On the wire, the type is this other one.
    Replaced(Box<syn::Type>),
    /// A mistake has been reported that leaves nothing to describe.
    Unknown,
}

/// The fields of a struct or a variant, less those that serde skips.
pub struct Content<'a> {
    pub style: Style,
    pub fields: Vec<Field<'a>>,
}

pub struct Variant<'a> {
    pub original: &'a syn::Variant,
    pub serde: serde::Variant,
    pub attrs: Attrs,
    pub content: Content<'a>,
}

pub struct Field<'a> {
    pub original: &'a syn::Field,
    pub member: syn::Member,
    pub serde: serde::Field,
    pub attrs: Attrs,
    /// A mistake has been reported that leaves the field's type unknown.
    pub is_unknown: bool,
}

impl Field<'_> {
    /// The type whose shape the field has, unless it is `schemaless` or bridged.
    pub fn wire_type(&self) -> Option<&syn::Type> {
        let is_opaque = self.attrs.mentions_any(&[Key::Schemaless, Key::Schemars]);
        self.attrs.with().or((!is_opaque).then_some(&self.original.ty))
    }

    /// Whether the shape comes from elsewhere than the field's own type.
    pub fn is_replaced(&self) -> bool {
        self.attrs.mentions_any(REPLACING)
    }
}

impl Content<'_> {
    /// The field that has this name in Rust.
    pub fn field(&self, name: &syn::Ident) -> Option<&Field<'_>> {
        self.fields.iter().find(|field| field.original.ident.as_ref() == Some(name))
    }
}

pub fn item<'a>(input: &'a syn::DeriveInput, errors: &mut Errors) -> Item<'a> {
    let context = Ctxt::new();
    let private = syn::Ident::new("__private", Span::call_site());
    let container = ast::Container::from_ast(&context, input, Derive::Deserialize, &private);
    let serde_verdict = context.check();

    let is_struct = container.as_ref().is_some_and(|container| {
        matches!(container.data, ast::Data::Struct(Style::Struct, _))
            && !container.attrs.transparent()
    });
    let attrs = Attrs::parse(
        &input.attrs,
        if is_struct { KeyPlace::Struct } else { KeyPlace::OtherType },
        errors,
    );
    let (serde, mut data) = match container {
        Some(container) => {
            let data = data(container.data, container.attrs.transparent(), errors);
            (Some(container.attrs), data)
        }
        None => (None, Data::Unknown),
    };
    // rustc shows these once, even if serde's own derives report them too.
    if let Err(error) = serde_verdict {
        errors.push(error);
        data = Data::Unknown;
    }
    Item { input, attrs, serde, data, kube_crd: None }
}

fn data<'a>(data: ast::Data<'a>, is_transparent: bool, errors: &mut Errors) -> Data<'a> {
    match data {
        ast::Data::Struct(_, fields) if is_transparent => {
            let fields = kept(fields, false, &|field| field.attrs.transparent(), errors);
            Data::Struct(Content { style: Style::Newtype, fields })
        }
        // serde ignores `skip` on the field of a newtype struct.
        ast::Data::Struct(Style::Newtype, fields) => Data::Struct(Content {
            style: Style::Newtype,
            fields: kept(fields, false, &|_| true, errors),
        }),
        ast::Data::Struct(style, fields) => Data::Struct(content(style, fields, errors)),
        ast::Data::Enum(variants) => {
            let mut kept = vec![];
            for each in variants {
                if let Some(variant) = variant(each, errors) {
                    kept.push(variant);
                }
            }
            Data::Enum(kept)
        }
    }
}

fn variant<'a>(variant: ast::Variant<'a>, errors: &mut Errors) -> Option<Variant<'a>> {
    if variant.attrs.skip_serializing() && variant.attrs.skip_deserializing() {
        refuse_attrs(&variant.original.attrs, errors);
        kept(variant.fields, false, &|_| false, errors);
        return None;
    }
    let content = content(variant.style, variant.fields, errors);
    let has_own_form =
        variant.attrs.serialize_with().is_some() || variant.attrs.deserialize_with().is_some();
    let place = match content.style {
        Style::Unit if !has_own_form => KeyPlace::UnitVariant,
        Style::Struct => KeyPlace::StructVariant,
        _ => KeyPlace::OtherVariant,
    };
    let attrs = Attrs::parse(&variant.original.attrs, place, errors);
    Some(Variant { original: variant.original, serde: variant.attrs, attrs, content })
}

fn content<'a>(style: Style, fields: Vec<ast::Field<'a>>, errors: &mut Errors) -> Content<'a> {
    let on_wire =
        |field: &ast::Field| !(field.attrs.skip_serializing() && field.attrs.skip_deserializing());
    let fields = kept(fields, matches!(style, Style::Struct), &on_wire, errors);
    let style =
        if matches!(style, Style::Newtype) && fields.is_empty() { Style::Unit } else { style };
    Content { style, fields }
}

fn kept<'a>(
    fields: Vec<ast::Field<'a>>,
    are_named: bool,
    is_kept: &dyn Fn(&ast::Field) -> bool,
    errors: &mut Errors,
) -> Vec<Field<'a>> {
    let mut kept = Vec::with_capacity(fields.len());
    for field in fields {
        if !is_kept(&field) {
            refuse_attrs(&field.original.attrs, errors);
            continue;
        }
        let place = match (are_named, field.attrs.flatten()) {
            (_, true) => KeyPlace::FlattenedField,
            (true, _) => KeyPlace::Field,
            _ => KeyPlace::UnnamedField,
        };
        let attrs = Attrs::parse(&field.original.attrs, place, errors);
        let is_unknown = REPLACING.iter().any(|key| attrs.rejected.contains(key));
        kept.push(Field {
            original: field.original,
            member: field.member,
            serde: field.attrs,
            attrs,
            is_unknown,
        });
    }
    kept
}

fn refuse_attrs(attributes: &[syn::Attribute], errors: &mut Errors) {
    for attribute in attributes {
        if attribute.path().is_ident("crd") {
            let what = "this has no effect on what serde skips";
            errors.add(attribute, what, "remove the `#[crd(..)]`");
        }
    }
}
