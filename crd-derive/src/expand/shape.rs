//! The data and the checks of a struct, an enum and its variants.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use serde_derive_internals::ast::Style;
use serde_derive_internals::attr::{Default as SerdeDefault, TagType};
use syn::spanned::Spanned;

use super::Expansion;
use super::checks::Check;
use super::facts::{Fact, Reader, facts_slice};
use super::field::Holder;
use super::marker::{Subject, markers, shape_of, slice};
use super::plain::is_plain;
use crate::parse::{Attrs, Content, Data, Key, Value, Variant};
use crate::tokens::comma_separated;

const CONSENT: Key = Key::AllowDangerousTypes;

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
        let mut own_content = None;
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
                if item.attrs.mentions(Key::MaxProperties) && item.input.generics.params.is_empty()
                {
                    self.uses_probe = true;
                    facts.push(quote!(__crd::Fact::IsWritten(__crd::Probe::<#name>::IS_WRITTEN)));
                }
                own_content = Some(content);
                has_parts_to_fit = has_parts(content);
                self.content(content, &item.attrs, name, has_consent, serde.default())
            }
            Data::Enum(variants) => {
                has_parts_to_fit =
                    variants.iter().any(|variant| !matches!(variant.content.style, Style::Unit));
                if !has_parts_to_fit && matches!(serde.tag(), TagType::External) {
                    facts.extend(self.probed(variants));
                }
                self.variants(variants, serde.tag(), has_consent)
            }
        };
        let is_concrete = self.parameters.is_empty();
        if serde.transparent() {
            facts.push(quote!(__crd::Fact::Transparent));
        }
        if serde.deny_unknown_fields() {
            facts.push(quote!(__crd::Fact::DeniesUnknownFields));
        }
        if !is_concrete {
            facts.push(quote!(__crd::Fact::Deferred));
        }

        let own_shape = shape_of(name);
        if has_parts_to_fit && is_concrete {
            self.check(name, Check::Type, own_shape.clone());
        }
        if is_concrete {
            self.check_own_markers(&item.attrs, &body, own_shape);
        }
        let markers =
            markers(&item.attrs, Subject { ty: Some(&quote!(Self)), content: own_content });
        let named = named(name, &item.attrs, &facts, &markers, &body.data);
        // With braces, what the value borrows lives as long as the constant does.
        quote!(__crd::Kind::Named { 0: #named })
    }

    fn check_own_markers(&mut self, attrs: &Attrs, body: &Body, own_shape: TokenStream) {
        let shape = body.inner.clone().unwrap_or(own_shape);
        self.check_markers(attrs, &shape, &quote!(&[]), &[CONSENT]);
        if let Some(consent) = attrs.get(CONSENT) {
            self.check(&consent.tokens, Check::Consent, slice(&body.shapes));
        }
    }

    /// The body of a type or variant that is `ty` on the wire.
    fn replaced(&mut self, ty: &syn::Type, name: &syn::Ident, has_consent: bool) -> Body {
        let (shape, line, label) = (self.required_shape(ty), line(ty.span()), name.to_string());
        let mut facts = vec![];
        if has_consent {
            facts.push(Fact::Consent);
        }
        if self.is_generic(ty) {
            facts.push(Fact::Deferred);
        }
        let facts = facts_slice(&facts, Reader::Generation);
        self.check(ty, Check::FieldWith, quote!(#label, #shape, #facts));
        let data = quote! {
            __crd::Body::Wrapper(__crd::Field {
                name: "", line: #line, docs: "", shape: #shape, facts: #facts, markers: &[],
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
        let is_whole_type = matches!(self.item.data, Data::Struct(_));
        let may_share = is_whole_type && holder.has_named_fields && self.parameters.is_empty();
        let mut sharing = 0_u64;
        let (mut fields, mut shapes, mut facts) = (vec![], vec![], vec![]);
        for field in &content.fields {
            let position = fields.len();
            let shares_check = may_share && position < u64::BITS as usize && is_plain(field);
            sharing |= if shares_check { 1 << position } else { 0 };
            let described = self.field(field, holder, shares_check);
            fields.push(described.data);
            shapes.push(described.shape);
            facts.push(described.facts);
        }
        if sharing != 0 {
            let own_shape = shape_of(name);
            self.shared_check = Some(Check::Fields.call(name, quote!(#own_shape, #sharing)).1);
        }

        for attr in &own.list {
            let Value::Fields(members) = &attr.value else { continue };
            for position in 0..fields.len() {
                let name = content.fields[position].original.ident.as_ref();
                if let Some(member) = members.iter().find(|member| name == Some(member)) {
                    let (label, shape) = (member.to_string(), &shapes[position]);
                    let facts = facts_slice(&facts[position], Reader::Check);
                    self.check(member, Check::GroupMember, quote!(#label, #shape, #facts));
                }
            }
        }

        let fields = comma_separated(&fields);
        let data = match content.style {
            Style::Unit => quote!(__crd::Body::Unit),
            Style::Newtype => quote!(__crd::Body::Wrapper(#fields)),
            Style::Tuple => quote!(__crd::Body::Tuple(&[#fields])),
            // The compiler would make a constant of its own of `&[..]`, and walk all the types
            // under it once more. It does not for a variable.
            Style::Struct if is_whole_type && !shapes.is_empty() => {
                quote!(__crd::Body::Struct { 0: &{ let __fields = [#fields]; __fields } })
            }
            Style::Struct => quote!(__crd::Body::Struct(&[#fields])),
        };
        let inner = shapes.first().filter(|_| matches!(content.style, Style::Newtype)).cloned();
        Body { data, shapes, inner }
    }

    /// The fact that asks an enum of unit variants what it writes and reads.
    fn probed(&mut self, variants: &[Variant]) -> Option<TokenStream> {
        let mut values = vec![];
        for variant in variants {
            if variant.serde.untagged() || !matches!(variant.original.fields, syn::Fields::Unit) {
                return None;
            }
            let name = &variant.original.ident;
            values.push(quote!(Self::#name));
        }
        self.uses_probe = true;
        let values = slice(&values);
        self.item.input.generics.params.is_empty().then(|| {
            quote! {
                __crd::Fact::Probed(|| __crd::Probed {
                    written: __crd::Probe::<Self>::write_each(#values),
                    reads: __crd::Probe::<Self>::READS,
                })
            }
        })
    }

    fn variants(&mut self, variants: &[Variant], tag: &TagType, has_consent: bool) -> Body {
        let mut shapes = vec![];
        let mut described = vec![];
        for variant in variants {
            let name = &variant.original.ident;
            let has_consent = has_consent || variant.attrs.mentions(CONSENT);
            let mut body = match variant.attrs.with() {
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
            shapes.append(&mut body.shapes);

            let wire_name = &variant.serde.name().serialize_name().value;
            let mut facts = vec![];
            for alias in variant.serde.aliases() {
                let alias = &alias.value;
                if alias != wire_name {
                    facts.push(quote!(__crd::Fact::Alias(#alias)));
                }
            }
            let markers =
                markers(&variant.attrs, Subject { ty: None, content: Some(&variant.content) });
            let content = named(name, &variant.attrs, &facts, &markers, &body.data);
            let role = match (variant.serde.untagged(), variant.serde.other()) {
                (true, _) => quote!(Untagged),
                (_, true) => quote!(Other),
                _ => quote!(Tagged),
            };
            described.push(quote! {
                __crd::Variant { name: #wire_name, role: __crd::Role::#role, content: #content }
            });
        }
        let variants = slice(&described);
        let tagging = match tag {
            TagType::External => quote!(External),
            TagType::Internal { tag } => quote!(Internal { tag: #tag }),
            TagType::Adjacent { tag, content } => quote!(Adjacent { tag: #tag, content: #content }),
            TagType::None => quote!(Untagged),
        };
        Body {
            data: quote!(__crd::Body::Enum(__crd::Tagging::#tagging, #variants)),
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
    attrs: &Attrs,
    facts: &[TokenStream],
    markers: &TokenStream,
    body: &TokenStream,
) -> TokenStream {
    let (line, file, docs) = (line(name.span()), name.span().unwrap().file(), &attrs.docs);
    let facts = if facts.is_empty() { quote!(__crd::NO_FACTS) } else { slice(facts) };
    let name = name.to_string();
    let name = name.strip_prefix("r#").unwrap_or(&name);
    quote! {
        __crd::Named {
            name: #name, file: #file, line: #line, docs: #docs,
            facts: #facts, markers: #markers, body: #body,
        }
    }
}
