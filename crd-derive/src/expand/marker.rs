//! Turns a parsed key into the `Marker` or `Setting` of the same name.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Lit;
use syn::spanned::Spanned;

use crate::parse::keys::{Becomes, Form, Key};
use crate::parse::{Attr, Attrs, Field, Value, literal};
use crate::tokens::unwrapped;

/// What markers stand on.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    /// The Rust type, for a value that does not say its own.
    pub ty: Option<&'a dyn ToTokens>,
    /// The fields that one-of groups name.
    pub fields: &'a [Field<'a>],
}

pub fn shape_of(ty: &impl ToTokens) -> TokenStream {
    let ty = ty.to_token_stream();
    let start = ty.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
    quote_spanned!(start=> <#ty as __crd::CustomResourceSchema>::SHAPE)
}

pub fn markers(attrs: &Attrs, subject: Subject) -> TokenStream {
    let is_marker =
        |attr: &&Attr| matches!(attr.key.becomes, Becomes::Marker | Becomes::CheckedMarker);
    let markers = attrs.list.iter().filter(is_marker).map(|attr| variant(attr, subject));
    slice(&markers.collect::<Vec<_>>(), "NO_MARKERS")
}

/// The compiler makes a constant of each `&[]`, so a named one is cheaper.
pub fn slice(items: &[TokenStream], empty: &str) -> TokenStream {
    if !items.is_empty() {
        return quote!(&[#(#items),*]);
    }
    let empty = Ident::new(empty, Span::call_site());
    quote!(__crd::#empty)
}

/// The marker with no more in it than its compile-time check reads.
pub fn for_check(attr: &Attr) -> TokenStream {
    let unknown = || quote!(__crd::Literal::Computed(__crd::omitted));
    let known = |value| constant(value).unwrap_or_else(unknown);
    let arguments = match (attr.key.form, &attr.value) {
        (Form::Markers(_), _) => quote!(&[]),
        (_, Value::At(path, _)) => quote!(#path, &[]),
        (Form::Value, Value::Expr(value)) => known(value),
        (Form::Values, Value::Exprs(values)) => {
            let values = values.iter().map(known);
            quote!(&[#(#values),*])
        }
        _ => return variant(attr, Subject::default()),
    };
    let name = camel_case(attr.key);
    quote!(__crd::Marker::#name(#arguments))
}

pub fn variant(attr: &Attr, subject: Subject) -> TokenStream {
    let name = camel_case(attr.key);
    let path = match attr.key.becomes {
        Becomes::Setting => quote!(__crd::Setting::#name),
        _ => quote!(__crd::Marker::#name),
    };
    match (attr.key.form, &attr.value) {
        (Form::Flag, _) => path,
        (_, Value::Nested(nested)) if attr.key.name == "name" => {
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
    match (attr.key.form, &attr.value) {
        (Form::OptionalText, Value::Expr(text)) => option(Some(text)),
        (_, Value::Flag) => option(None),
        (Form::Number, Value::Expr(expr)) => number(expr),
        (Form::Value, Value::Expr(expr)) => value(expr, subject.ty),
        (_, Value::Expr(expr)) => promotable(expr),
        (Form::Pair, Value::Exprs(pair)) => {
            let (key, value) = (pair.first(), option(pair.get(1)));
            quote!(#key, #value)
        }
        (_, Value::Exprs(exprs)) => {
            let values = exprs.iter().map(|expr| value(expr, None));
            quote!(&[#(#values),*])
        }
        (_, Value::Type(ty)) => shape_of(ty),
        (_, Value::Word(name, variant)) => {
            let (name, variant) = (format_ident!("{name}"), format_ident!("{variant}"));
            quote!(__crd::#name::#variant)
        }
        (_, Value::Fields(members)) => {
            let named = |member| {
                subject.fields.iter().find(|it| it.original.ident.as_ref() == Some(member))
            };
            let names =
                members.iter().filter_map(named).map(|it| &it.serde.name().serialize_name().value);
            quote!(&[#(#names),*])
        }
        (Form::Arguments(keys, _), Value::Nested(given)) => record(attr.key, keys, given),
        (_, Value::Nested(nested)) => markers(nested, Subject::default()),
        (_, Value::At(path, nested)) => {
            let nested = markers(nested, Subject::default());
            quote!(#path, #nested)
        }
    }
}

/// `&RuleArgs { .. }` and the like.
fn record(owner: &Key, keys: &[Key], given: &Attrs) -> TokenStream {
    // A column on a field has no path, so the path is optional for both kinds of column.
    let always_given = if owner.name == "scale" { 2 } else { 1 };
    let fields = keys.iter().enumerate().map(|(position, key)| {
        let name = Ident::new_raw(key.name, Span::call_site());
        let argument = given.get(key.name).map(|attr| arguments(attr, Subject::default()));
        let value = match key.form {
            Form::Flag => argument.is_some().to_token_stream(),
            _ if position < always_given => argument.to_token_stream(),
            _ => option(argument.as_ref()),
        };
        quote!(#name: #value)
    });
    let name = format_ident!("{}Args", camel_case(owner));
    quote!(&__crd::#name { #(#fields),* })
}

fn camel_case(key: &Key) -> Ident {
    let words = key.name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
    Ident::new(&words.collect::<String>(), Span::call_site())
}

pub fn option(value: Option<&TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(__crd::Some(#value)),
        None => quote!(__crd::None),
    }
}

/// The expression in a form that may stand behind a `&'static`, whatever it does.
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Arithmetic {
    Integer,
    Float,
}

/// The kind of an expression of bare number literals, such as `1 << 40`, which Rust would
/// otherwise work out in `i32`.
fn untyped_arithmetic(expr: TokenStream) -> Option<Arithmetic> {
    expr.into_iter().try_fold(Arithmetic::Integer, |kind, tree| {
        let next = match tree {
            TokenTree::Group(group)
                if matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None) =>
            {
                untyped_arithmetic(group.stream())?
            }
            TokenTree::Punct(punct) if "+-*/%<>".contains(punct.as_char()) => kind,
            TokenTree::Literal(token) => match Lit::new(token) {
                Lit::Int(integer) if integer.suffix().is_empty() => Arithmetic::Integer,
                Lit::Float(float) if float.suffix().is_empty() => Arithmetic::Float,
                _ => return None,
            },
            _ => return None,
        };
        Some(kind.max(next))
    })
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
