//! Turns a parsed key into the `Marker` or `Setting` of the same name.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lit;
use syn::spanned::Spanned;

use crate::parse::syntax::{Becomes, Form, Syntax};
use crate::parse::{Attr, Attrs, Content, Key, Value, literal};
use crate::tokens::{comma_separated, unwrapped};

/// What markers are on.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    /// The Rust type, for a value that does not say its own.
    pub ty: Option<&'a dyn ToTokens>,
    /// The fields that one-of groups name.
    pub content: Option<&'a Content<'a>>,
}

pub fn shape_of(ty: &dyn ToTokens) -> TokenStream {
    let ty = ty.to_token_stream();
    let start = ty.clone().into_iter().next().map_or(Span::call_site(), |first| first.span());
    quote_spanned!(start=> <#ty as __crd::CustomResourceSchema>::SHAPE)
}

pub fn markers(attrs: &Attrs, subject: Subject) -> TokenStream {
    let mut markers = vec![];
    for attr in &attrs.list {
        if attr.becomes(Becomes::Marker) || attr.becomes(Becomes::CheckedMarker) {
            markers.push(variant(attr, subject));
        }
    }
    // The compiler makes a constant of each `&[]`, so a named one is cheaper.
    if markers.is_empty() { quote!(__crd::NO_MARKERS) } else { slice(&markers) }
}

pub fn slice(items: &[TokenStream]) -> TokenStream {
    let items = comma_separated(items);
    quote!(&[#items])
}

fn slice_of(exprs: &[TokenStream], item: &dyn Fn(&TokenStream) -> TokenStream) -> TokenStream {
    let mut items = vec![];
    for expr in exprs {
        items.push(item(expr));
    }
    slice(&items)
}

/// The marker with no more in it than its compile-time check reads.
pub fn for_check(attr: &Attr) -> TokenStream {
    let unknown = || quote!(__crd::Literal::Computed(__crd::omitted));
    let known = |value: &TokenStream| constant(value).unwrap_or_else(unknown);
    let arguments = match (attr.syntax.form, &attr.value) {
        (Form::Markers(_), _) => quote!(&[]),
        (_, Value::At(path, _)) => quote!(#path, &[]),
        (Form::Value, Value::Expr(value)) => known(value),
        (Form::Values, Value::Exprs(values)) => slice_of(values, &known),
        _ => return variant(attr, Subject::default()),
    };
    let name = attr.key().variant();
    quote!(__crd::Marker::#name(#arguments))
}

pub fn variant(attr: &Attr, subject: Subject) -> TokenStream {
    let name = attr.key().variant();
    let path = match attr.syntax.becomes {
        Becomes::Setting => quote!(__crd::Setting::#name),
        _ => quote!(__crd::Marker::#name),
    };
    match (attr.syntax.form, &attr.value) {
        (Form::Flag, _) => path,
        (_, Value::Nested(nested)) if attr.key() == Key::Name => {
            let nested = markers(nested, Subject::default());
            quote!(__crd::Marker::At("metadata.name", #nested))
        }
        _ => {
            let arguments = arguments(attr, subject);
            quote!(#path(#arguments))
        }
    }
}

fn arguments(attr: &Attr, subject: Subject) -> TokenStream {
    match (attr.syntax.form, &attr.value) {
        (Form::OptionalText, Value::Expr(text)) => option(Some(text)),
        (_, Value::Flag) => option(None),
        (Form::Number, Value::Expr(expr)) => number(expr),
        (Form::Value, Value::Expr(expr)) => value(expr, subject.ty),
        (_, Value::Expr(expr)) => promotable(expr),
        (Form::Pair, Value::Exprs(pair)) => {
            let (key, value) = (pair.first(), option(pair.get(1)));
            quote!(#key, #value)
        }
        (_, Value::Exprs(exprs)) => slice_of(exprs, &|expr| value(expr, None)),
        (_, Value::Type(ty)) => shape_of(ty),
        (_, Value::Word(owner, word)) => {
            let (owner, variant) = (Ident::new(owner, Span::call_site()), word.variant());
            quote!(__crd::#owner::#variant)
        }
        (_, Value::Fields(members)) => {
            let mut names = vec![];
            for member in members {
                if let Some(field) = subject.content.and_then(|content| content.field(member)) {
                    names.push(field.serde.name().serialize_name().value.to_token_stream());
                }
            }
            slice(&names)
        }
        (Form::Arguments(table, _), Value::Nested(given)) => record(attr.key(), table, given),
        (_, Value::Nested(nested)) => markers(nested, Subject::default()),
        (_, Value::At(path, nested)) => {
            let nested = markers(nested, Subject::default());
            quote!(#path, #nested)
        }
    }
}

/// `&RuleArgs { .. }` and the like.
fn record(owner: Key, table: &[Syntax], given: &Attrs) -> TokenStream {
    // A column on a field has no path, so the path is optional for both kinds of column.
    let always_given = if owner == Key::Scale { 2 } else { 1 };
    let mut fields = vec![];
    for syntax in table {
        let name = Ident::new_raw(syntax.key.name(), Span::call_site());
        let argument = given.get(syntax.key).map(|attr| arguments(attr, Subject::default()));
        let value = match syntax.form {
            Form::Flag => argument.is_some().to_token_stream(),
            _ if fields.len() < always_given => argument.to_token_stream(),
            _ => option(argument.as_ref()),
        };
        fields.push(quote!(#name: #value));
    }
    let name = Ident::new(&format!("{}Args", owner.variant()), Span::call_site());
    let fields = comma_separated(&fields);
    quote!(&__crd::#name { #fields })
}

fn option(value: Option<&TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(__crd::Some(#value)),
        None => quote!(__crd::None),
    }
}

/// The expression in a form that may appear behind a `&'static`, whatever it does.
fn promotable(expr: &TokenStream) -> TokenStream {
    if is_one_literal(expr) { expr.clone() } else { quote!(const { #expr }) }
}

fn is_one_literal(expr: &TokenStream) -> bool {
    matches!(
        unwrapped(expr.clone()).as_slice(),
        [TokenTree::Literal(_)] | [TokenTree::Punct(_), TokenTree::Literal(_)]
    )
}

fn number(expr: &TokenStream) -> TokenStream {
    let plain = promotable(expr);
    match untyped_arithmetic(expr.clone()) {
        Some(Arithmetic::Integer) => quote!(__crd::Number::Integer(#plain)),
        Some(Arithmetic::Float) => quote!(__crd::Number::F64(#plain)),
        None => quote! {
            const {
                let __value = #expr;
                __crd::number(&__value, __value as __crd::i128, __value as __crd::f64)
            }
        },
    }
}

enum Arithmetic {
    Integer,
    Float,
}

/// The kind of an expression of bare number literals, such as `1 << 40`, which Rust would
/// otherwise work out in `i32`.
fn untyped_arithmetic(expr: TokenStream) -> Option<Arithmetic> {
    let mut kind = Arithmetic::Integer;
    for tree in expr {
        let next = match tree {
            TokenTree::Group(group)
                if matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None) =>
            {
                untyped_arithmetic(group.stream())?
            }
            TokenTree::Punct(punct) if "+-*/%<>".contains(punct.as_char()) => continue,
            TokenTree::Literal(token) => match Lit::new(token) {
                Lit::Int(integer) if integer.suffix().is_empty() => Arithmetic::Integer,
                Lit::Float(float) if float.suffix().is_empty() => Arithmetic::Float,
                _ => return None,
            },
            _ => return None,
        };
        if matches!(next, Arithmetic::Float) {
            kind = next;
        }
    }
    Some(kind)
}

/// A value that the compile-time checks can read.
fn constant(expr: &TokenStream) -> Option<TokenStream> {
    let is_empty_list = match unwrapped(expr.clone()).as_slice() {
        [TokenTree::Group(list)] => {
            list.delimiter() == Delimiter::Bracket && list.stream().is_empty()
        }
        [TokenTree::Ident(name), _, TokenTree::Group(list)] => {
            name == "vec" && list.stream().is_empty()
        }
        _ => false,
    };
    match literal(expr) {
        Some(Lit::Bool(_)) => Some(quote!(__crd::Literal::Bool(#expr))),
        Some(Lit::Str(_)) => Some(quote!(__crd::Literal::Text(#expr))),
        _ if is_empty_list => Some(quote!(__crd::Literal::EmptyList)),
        _ => untyped_arithmetic(expr.clone()).map(|_| {
            let number = number(expr);
            quote!(__crd::Literal::Number(#number))
        }),
    }
}

fn value(expr: &TokenStream, ty: Option<&dyn ToTokens>) -> TokenStream {
    constant(expr).unwrap_or_else(|| {
        let spelling = expr.to_string().replace(' ', "");
        let needs_type = matches!(&*spelling, "Default::default()" | "None")
            || spelling.ends_with(".into()")
            || spelling.ends_with("::new()") && !spelling.contains('<');
        let ty = ty.filter(|_| needs_type).map(|ty| quote!(::<#ty>));
        let call = quote_spanned!(expr.span()=> __crd::write #ty(&{ #expr }));
        quote!(__crd::Literal::Computed(|| #call))
    })
}
