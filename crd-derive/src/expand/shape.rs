//! The data and the checks of a struct, an enum and its variants.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use serde_derive_internals::ast::Style;
use serde_derive_internals::attr::{Default as SerdeDefault, TagType};
use syn::spanned::Spanned;

use super::Expansion;
use super::docs::docs;
use super::field::Holder;
use super::marker::{Subject, markers, shape_of, slice};
use super::plain::is_plain;
use crate::parse::{Attrs, Content, Data, Field, Value, Variant};

const CONSENT: &str = "allow_dangerous_types";

pub fn line(span: Span) -> Literal {
    Literal::usize_unsuffixed(span.unwrap().line())
}

/// The body of a type or variant.
struct Body {
    data: TokenStream,
    /// The shapes of all its fields.
    shapes: Vec<TokenStream>,
    /// The shape that it wraps, if it is a wrapper.
    inner: Option<TokenStream>,
}

impl Expansion<'_> {
    /// The `Kind` of the deriving type.
    pub(super) fn named(&mut self) -> TokenStream {
        let item = self.item;
        let Some(serde) = &item.serde else { return quote!(__crd::Kind::Unknown) };
        let name = &item.input.ident;
        let has_consent = item.attrs.mentions(CONSENT);
        let mut facts = vec![];
        let mut fields: &[Field] = &[];
        let mut has_parts_to_fit = false;

        let body = match &item.data {
            Data::Unknown => return quote!(__crd::Kind::Unknown),
            Data::Replaced(ty) => {
                facts.push(quote!(__crd::Fact::Transparent));
                self.replaced(ty, name, has_consent)
            }
            Data::Struct(content) => {
                if let (TagType::Internal { tag }, Style::Struct) = (serde.tag(), content.style) {
                    let value = &serde.name().serialize_name().value;
                    facts.push(quote!(__crd::Fact::Tagged { tag: #tag, value: #value }));
                }
                fields = &content.fields;
                has_parts_to_fit = has_parts(content);
                self.content(content, &item.attrs, name, has_consent, serde.default())
            }
            Data::Enum(variants) => {
                has_parts_to_fit =
                    variants.iter().any(|it| !matches!(it.content.style, Style::Unit));
                self.variants(variants, serde.tag(), has_consent)
            }
        };
        for (holds, fact) in [
            (serde.transparent(), quote!(__crd::Fact::Transparent)),
            (serde.deny_unknown_fields(), quote!(__crd::Fact::DeniesUnknownFields)),
            (!self.parameters.is_empty(), quote!(__crd::Fact::Deferred)),
        ] {
            facts.extend(holds.then_some(fact));
        }

        let own_shape = shape_of(name);
        let is_concrete = self.parameters.is_empty();
        if has_parts_to_fit && is_concrete {
            self.check(name, "check_type", own_shape.clone());
        }
        if is_concrete {
            self.check_own_markers(&item.attrs, &body, own_shape);
        }
        let markers = markers(&item.attrs, Subject { ty: Some(&quote!(Self)), fields });
        let named = named(name, &item.input.attrs, &facts, &markers, &body.data);
        quote!(__crd::Kind::Named(#named))
    }

    fn check_own_markers(&mut self, attrs: &Attrs, body: &Body, own_shape: TokenStream) {
        let shape = body.inner.clone().unwrap_or(own_shape);
        self.check_markers(attrs, &shape, &quote!(&[]), &|attr| attr.key.name != CONSENT);
        if let Some(consent) = attrs.get(CONSENT) {
            let shapes = &body.shapes;
            self.check(&consent.tokens, "check_consent", quote!(&[#(#shapes),*]));
        }
    }

    /// The body of a type or variant that is `ty` on the wire.
    fn replaced(&mut self, ty: &syn::Type, name: &syn::Ident, has_consent: bool) -> Body {
        self.require(ty, quote!(__crd::CustomResourceSchema));
        let (shape, line, label) = (shape_of(ty), line(ty.span()), name.to_string());
        let facts = [
            has_consent.then(|| quote!(__crd::Fact::Consent,)),
            self.is_generic(ty).then(|| quote!(__crd::Fact::Deferred,)),
        ];
        self.check(ty, "check_field", quote!(#label, #shape, &[#(#facts)*]));
        let data = quote! {
            __crd::Body::Wrapper(__crd::Field {
                name: "", line: #line, docs: "", shape: #shape, facts: &[#(#facts)*], markers: &[],
            })
        };
        Body { data, shapes: vec![shape.clone()], inner: Some(shape) }
    }

    fn content(
        &mut self,
        content: &Content,
        own: &Attrs,
        name: &syn::Ident,
        has_consent: bool,
        default: &SerdeDefault,
    ) -> Body {
        let holder = Holder {
            name,
            has_consent,
            has_named_fields: matches!(content.style, Style::Struct),
            default,
        };
        let may_share = matches!(self.item.data, Data::Struct(_))
            && holder.has_named_fields
            && self.parameters.is_empty();
        let mut sharing = 0_u64;
        let described: Vec<_> = (content.fields.iter().enumerate())
            .map(|(position, field)| {
                let shares_check = may_share && position < u64::BITS as usize && is_plain(field);
                sharing |= if shares_check { 1 << position } else { 0 };
                self.field(field, holder, shares_check)
            })
            .collect();
        if sharing != 0 {
            let own_shape = shape_of(name);
            self.check(name, "check_fields", quote!(#own_shape, #sharing));
        }

        for attr in &own.list {
            let Value::Fields(members) = &attr.value else { continue };
            for (field, described) in content.fields.iter().zip(&described) {
                if let Some(member) =
                    members.iter().find(|it| field.original.ident.as_ref() == Some(it))
                {
                    let (label, shape, facts) =
                        (member.to_string(), &described.shape, &described.bare_facts);
                    self.check(member, "check_group_member", quote!(#label, #shape, #facts));
                }
            }
        }

        let (fields, shapes): (Vec<_>, Vec<_>) =
            described.into_iter().map(|it| (it.data, it.shape)).unzip();
        let data = match content.style {
            Style::Unit => quote!(__crd::Body::Unit),
            Style::Newtype => quote!(__crd::Body::Wrapper(#(#fields)*)),
            Style::Tuple => quote!(__crd::Body::Tuple(&[#(#fields),*])),
            Style::Struct => quote!(__crd::Body::Struct(&[#(#fields),*])),
        };
        let inner = shapes.first().filter(|_| matches!(content.style, Style::Newtype)).cloned();
        Body { data, shapes, inner }
    }

    fn variants(&mut self, variants: &[Variant], tag: &TagType, has_consent: bool) -> Body {
        let mut shapes = vec![];
        let variants = variants.iter().map(|variant| {
            let name = &variant.original.ident;
            let has_consent = has_consent || variant.attrs.mentions(CONSENT);
            let body = match variant.attrs.type_of("with") {
                Some(ty) => self.replaced(ty, name, has_consent),
                None => self.content(
                    &variant.content,
                    &variant.attrs,
                    name,
                    has_consent,
                    &SerdeDefault::None,
                ),
            };
            self.check_own_markers(&variant.attrs, &body, quote!(__crd::UNKNOWN));
            shapes.extend(body.shapes);

            let wire_name = &variant.serde.name().serialize_name().value;
            let aliases = variant.serde.aliases().iter().map(|alias| &alias.value);
            let aliases = aliases.filter(|alias| *alias != wire_name);
            let facts: Vec<_> = aliases.map(|alias| quote!(__crd::Fact::Alias(#alias))).collect();
            let markers =
                markers(&variant.attrs, Subject { ty: None, fields: &variant.content.fields });
            let content = named(name, &variant.original.attrs, &facts, &markers, &body.data);
            let role = match (variant.serde.untagged(), variant.serde.other()) {
                (true, _) => quote!(Untagged),
                (_, true) => quote!(Other),
                _ => quote!(Tagged),
            };
            quote!(__crd::Variant { name: #wire_name, role: __crd::Role::#role, content: #content })
        });
        let variants: Vec<_> = variants.collect();
        let tagging = match tag {
            TagType::External => quote!(External),
            TagType::Internal { tag } => quote!(Internal { tag: #tag }),
            TagType::Adjacent { tag, content } => quote!(Adjacent { tag: #tag, content: #content }),
            TagType::None => quote!(Untagged),
        };
        Body {
            data: quote!(__crd::Body::Enum(__crd::Tagging::#tagging, &[#(#variants),*])),
            shapes,
            inner: None,
        }
    }
}

/// Whether fields have to share one schema node.
fn has_parts(content: &Content) -> bool {
    matches!(content.style, Style::Tuple)
        || content.fields.iter().any(|field| field.serde.flatten())
}

fn named(
    name: &syn::Ident,
    attributes: &[syn::Attribute],
    facts: &[TokenStream],
    markers: &TokenStream,
    body: &TokenStream,
) -> TokenStream {
    let (line, file, docs) = (line(name.span()), name.span().unwrap().file(), docs(attributes));
    let (name, facts) = (name.to_string(), slice(facts, "NO_FACTS"));
    let name = name.trim_start_matches("r#");
    quote! {
        __crd::Named {
            name: #name, file: #file, line: #line, docs: #docs,
            facts: #facts, markers: #markers, body: #body,
        }
    }
}
