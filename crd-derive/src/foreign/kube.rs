//! A spec type that also derives kube's `CustomResource`.
//!
//! Names, columns and the like are read at generation, from the CRD that kube itself writes. Here
//! we take only what that CRD does not show, and put it among the type's own keys.

use proc_macro2::TokenStream;
use quote::quote;

use super::spelling::{self, SpareKeys};
use super::{Entry, ForeignKey, IGNORE, Source, entries, entries_of, find};
use crate::errors::Errors;
use crate::names::names;
use crate::parse::syntax::SYNTAX;
use crate::parse::{Attr, Attrs, Item, Key, Value, literal};

names! {
    /// The value of kube's `schema`.
    enum SchemaMode {
        Disabled = "disabled",
        Manual = "manual",
        Derived = "derived",
    }
}

/// Our keys for what kube's declaration settles, each with kube's way to write it.
const SETTLED_BY_KUBE: &[(Key, &str)] = &[
    (Key::Group, "group = \"..\""),
    (Key::Version, "version = \"..\""),
    (Key::Kind, "kind = \"..\""),
    (Key::Plural, "plural = \"..\""),
    (Key::Singular, "singular = \"..\""),
    (Key::Scope, "namespaced"),
    (Key::ShortName, "shortname = \"..\""),
    (Key::Category, "category = \"..\""),
    (Key::Status, "status = \"..\""),
    (Key::Scale, "scale(..)"),
    (Key::Storage, "storage = true"),
    (Key::Unserved, "served = false"),
    (Key::Deprecated, "deprecated"),
    (Key::Root, "no_spec"),
];

pub fn read(item: &mut Item, errors: &mut Errors) {
    let declared = entries_of(Source::Kube, &item.input.attrs);
    let get = |key| find(&declared, key);
    // kube's derive reports a missing kind.
    let Some(kind) = get(ForeignKey::Kind) else { return };
    item.kube_crd = crd_function(get(ForeignKey::Root).unwrap_or(kind), get(ForeignKey::Crates));

    let attrs = &mut item.attrs;
    refuse_repeats(attrs, errors);
    if let Some(cel) = get(ForeignKey::Cel) {
        super::leftovers::warn_of_cel(cel, attrs, errors);
    }
    check_schema_mode(&declared, kind, attrs, errors);
    match (get(ForeignKey::Status), get(ForeignKey::Scale)) {
        (Some(status), _) => take_status(status, attrs),
        (None, Some(scale)) => errors.add(
            &scale.tokens,
            "kube leaves `scale` out of a resource that has no status",
            "add `status = \"..\"` to `#[kube(..)]`, or remove `scale`",
        ),
        (None, None) => {}
    }
    if let Some(no_spec) = get(ForeignKey::NoSpec)
        && no_spec.is_on()
    {
        add(attrs, Key::Root, no_spec, Value::Flag);
    }
    if let Some(doc) = get(ForeignKey::Doc)
        && doc.text().is_some()
    {
        take_doc(doc, attrs, errors);
    }
}

/// `Foo::crd`, named as kube's derive names it, so that it is that of the user's own kube.
fn crd_function(generated: &Entry, crates: Option<&Entry>) -> Option<TokenStream> {
    let generated: syn::Ident = syn::parse_str(&generated.text()?).ok()?;
    let crates = crates.map_or(vec![], |crates| entries(&crates.value));
    let kube_core = match find(&crates, ForeignKey::KubeCore) {
        Some(path) => path.text().and_then(|text| text.parse().ok()).unwrap_or(path.value.clone()),
        None => quote!(::kube::core),
    };
    Some(quote!(<#generated as #kube_core::crd::v1::CustomResourceExt>::crd))
}

/// Even a repeat that agrees is refused: the client goes by kube's, so ours could only drift.
fn refuse_repeats(attrs: &mut Attrs, errors: &mut Errors) {
    attrs.remove(&mut |attr| {
        let key = attr.key();
        let Some((_, theirs)) = SETTLED_BY_KUBE.iter().find(|(ours, _)| *ours == key) else {
            return false;
        };
        errors.add(
            &attr.tokens,
            &format!("`#[kube(..)]` declares this resource, so `{key}` comes from there"),
            &format!("remove it; kube's key is `#[kube({theirs})]`"),
        );
        true
    });
}

fn check_schema_mode(entries: &[Entry], kind: &Entry, attrs: &Attrs, errors: &mut Errors) {
    let schema = find(entries, ForeignKey::Schema);
    let mode = schema.and_then(|schema| SchemaMode::from_name(&schema.text()?));
    let is_deliberate = attrs.mentions(IGNORE);
    match (schema, mode) {
        (None, _) => errors.add(
            &kind.tokens,
            "kube would derive a second schema for this resource, through `JsonSchema`",
            "add `schema = \"disabled\"` to `#[kube(..)]`, or `schema = \"derived\"` to keep both",
        ),
        (Some(schema), Some(SchemaMode::Manual)) if !is_deliberate => errors.add(
            &schema.tokens,
            "the CRD will have nothing of the `JsonSchema` that you wrote for this resource",
            &format!(
                "say the same with `#[crd(..)]` and write `schema = \"disabled\"`, or keep both \
                 with `#[crd({IGNORE})]`"
            ),
        ),
        _ => {}
    }

    // Without a derived schema, kube's own output for `validation` does not compile.
    let is_derived = !matches!(mode, Some(SchemaMode::Disabled | SchemaMode::Manual));
    let mut spare = SpareKeys::of(&on_the_whole(attrs));
    for rule in entries {
        if rule.key != ForeignKey::Validation
            || is_derived && (is_deliberate || spare.stand_in_for(rule))
        {
            continue;
        }
        errors.add(
            &rule.tokens,
            "the CRD will not have this rule: kube puts it only in its own schema",
            &format!("write `#[crd(resource({}))]` in its place", spelling::rule(&rule.value)),
        );
    }
}

fn take_status(status: &Entry, attrs: &mut Attrs) {
    let ty = match literal(&status.value) {
        Some(syn::Lit::Str(text)) => text.parse(),
        _ => syn::parse2(status.value.clone()),
    };
    match ty {
        Ok(ty) => add(attrs, Key::Status, status, Value::Type(Box::new(ty))),
        Err(_) => attrs.rejected.push(Key::Status),
    }
}

fn take_doc(doc: &Entry, attrs: &mut Attrs, errors: &mut Errors) {
    for whole in &on_the_whole(attrs) {
        if let Some(own) = whole.get(Key::Description) {
            let what = "`#[kube(doc = ..)]` describes this resource already";
            return errors.add(&own.tokens, what, "remove one of them");
        }
    }
    let mut whole = Attrs::default();
    add(&mut whole, Key::Description, doc, Value::Expr(doc.value.clone()));
    add(attrs, Key::Resource, doc, Value::Nested(Box::new(whole)));
}

/// What is in each `resource(..)`.
fn on_the_whole(attrs: &Attrs) -> Vec<&Attrs> {
    let mut all = vec![];
    for attr in &attrs.list {
        if let (Key::Resource, Value::Nested(whole)) = (attr.key(), &attr.value) {
            all.push(&**whole);
        }
    }
    all
}

/// Adds our `key`, as if it stood where kube's `entry` does.
fn add(attrs: &mut Attrs, key: Key, entry: &Entry, value: Value) {
    if let Some(syntax) = SYNTAX.iter().find(|syntax| syntax.key == key) {
        attrs.list.push(Attr { syntax, tokens: entry.tokens.clone(), value });
    }
}
