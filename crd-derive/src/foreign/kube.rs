//! A spec type that also derives kube's `CustomResource`.
//!
//! Names, columns and the like are read at generation, from the CRD that kube itself writes. Here
//! we take only what that CRD does not show, and put it among the type's own keys.

use super::spelling::{self, SpareKeys};
use super::{Entry, IGNORE, entries_of};
use crate::errors::Errors;
use crate::parse::keys::KEYS;
use crate::parse::{Attr, Attrs, Item, Value};

/// Our keys for what kube's declaration settles, each with kube's way to write it.
const SETTLED_BY_KUBE: &[(&str, &str)] = &[
    ("group", "group = \"..\""),
    ("version", "version = \"..\""),
    ("kind", "kind = \"..\""),
    ("plural", "plural = \"..\""),
    ("singular", "singular = \"..\""),
    ("scope", "namespaced"),
    ("short_name", "shortname = \"..\""),
    ("category", "category = \"..\""),
    ("status", "status = \"..\""),
    ("scale", "scale(..)"),
    ("storage", "storage = true"),
    ("unserved", "served = false"),
    ("deprecated", "deprecated"),
    ("root", "no_spec"),
];

pub fn read(item: &mut Item, errors: &mut Errors) {
    let entries = entries_of("kube", &item.input.attrs);
    let get = |key: &str| entries.iter().find(|entry| entry.key == key);
    // kube's derive reports a missing kind.
    let Some(kind) = get("kind") else { return };
    item.kube_type = get("root").unwrap_or(kind).text().map(|name| name.value());

    let attrs = &mut item.attrs;
    refuse_repeats(attrs, errors);
    check_schema_mode(&entries, kind, attrs, errors);
    match (get("status"), get("scale")) {
        (Some(status), _) => take_status(status, attrs),
        (None, Some(scale)) => errors.add(
            &scale.tokens,
            "kube leaves `scale` out of a resource that has no status",
            "add `status = \"..\"` to `#[kube(..)]`, or remove `scale`",
        ),
        (None, None) => {}
    }
    if let Some(no_spec) = get("no_spec").filter(|it| !it.value.to_string().contains("false")) {
        attrs.list.extend(attr("root", no_spec, Value::Flag));
    }
    if let Some(doc) = get("doc").filter(|doc| doc.text().is_some()) {
        take_doc(doc, attrs, errors);
    }
}

/// Even a repeat that agrees is refused: the client goes by kube's, so ours could only drift.
fn refuse_repeats(attrs: &mut Attrs, errors: &mut Errors) {
    attrs.list.retain(|attr| {
        let name = attr.key.name;
        let Some((_, theirs)) = SETTLED_BY_KUBE.iter().find(|(ours, _)| *ours == name) else {
            return true;
        };
        errors.add(
            &attr.tokens,
            format!("`#[kube(..)]` declares this resource, so `{name}` comes from there"),
            format!("remove it; kube's key is `#[kube({theirs})]`"),
        );
        false
    });
}

fn check_schema_mode(entries: &[Entry], kind: &Entry, attrs: &Attrs, errors: &mut Errors) {
    let schema = entries.iter().find(|entry| entry.key == "schema");
    let mode = schema.and_then(Entry::text).map(|mode| mode.value());
    let is_deliberate = attrs.mentions(IGNORE);
    match (schema, mode.as_deref()) {
        (None, _) => errors.add(
            &kind.tokens,
            "kube would derive a second schema for this resource, through `JsonSchema`",
            "add `schema = \"disabled\"` to `#[kube(..)]`, or `schema = \"derived\"` to keep both",
        ),
        (Some(schema), Some("manual")) if !is_deliberate => errors.add(
            &schema.tokens,
            "the CRD will have nothing of the `JsonSchema` that you wrote for this resource",
            format!(
                "say the same with `#[crd(..)]` and write `schema = \"disabled\"`, or keep both \
                 with `#[crd({IGNORE})]`"
            ),
        ),
        _ => {}
    }

    // Without a derived schema, kube's own output for `validation` does not compile.
    let is_derived = !matches!(mode.as_deref(), Some("disabled" | "manual"));
    let mut spare = SpareKeys::of(on_the_whole(attrs));
    for rule in entries.iter().filter(|entry| entry.key == "validation") {
        if is_derived && (is_deliberate || spare.stand_in_for(rule)) {
            continue;
        }
        errors.add(
            &rule.tokens,
            "the CRD will not have this rule: kube puts it only in its own schema",
            format!("write `#[crd(resource({}))]` in its place", spelling::rule(&rule.value)),
        );
    }
}

fn take_status(status: &Entry, attrs: &mut Attrs) {
    let ty = status.text().map_or_else(|| syn::parse2(status.value.clone()), |text| text.parse());
    match ty {
        Ok(ty) => attrs.list.extend(attr("status", status, Value::Type(ty))),
        Err(_) => attrs.spoilt.push("status"),
    }
}

fn take_doc(doc: &Entry, attrs: &mut Attrs, errors: &mut Errors) {
    if let Some(own) = on_the_whole(attrs).find_map(|whole| whole.get("description")) {
        let what = "`#[kube(doc = ..)]` describes this resource already";
        return errors.add(&own.tokens, what, "remove one of them");
    }
    let mut whole = Attrs::default();
    whole.list.extend(attr("description", doc, Value::Expr(doc.value.clone())));
    attrs.list.extend(attr("resource", doc, Value::Nested(whole)));
}

/// What stands in each `resource(..)`.
fn on_the_whole(attrs: &Attrs) -> impl Iterator<Item = &Attrs> {
    attrs.list.iter().filter_map(|attr| match &attr.value {
        Value::Nested(whole) if attr.key.name == "resource" => Some(whole),
        _ => None,
    })
}

/// Our key `name`, as if it stood where kube's `entry` does.
fn attr(name: &str, entry: &Entry, value: Value) -> Option<Attr> {
    let key = KEYS.iter().find(|key| key.name == name)?;
    Some(Attr { key, tokens: entry.tokens.clone(), value })
}
