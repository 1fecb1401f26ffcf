//! The structs and enums of one module.

use std::collections::BTreeSet;

use super::attribute::attributes;
use super::{Printer, WIDTH, docs};
use crate::tools::import::model::{
    Body, Content, DefId, Field, Flavour, Key, Presence, Resource, Tagging, Ty, Value, Variant,
};
use crate::tools::import::words::{Casing, words};

pub(super) struct Items<'a> {
    printer: &'a Printer<'a>,
    module: usize,
    indent: usize,
    printed: BTreeSet<DefId>,
    /// What the module has to import.
    pub(super) has_map: bool,
    pub(super) kubernetes: BTreeSet<&'static str>,
    pub(super) siblings: BTreeSet<usize>,
}

impl<'a> Items<'a> {
    pub(super) fn new(printer: &'a Printer<'a>, module: usize, indent: usize) -> Self {
        let (printed, kubernetes, siblings) = Default::default();
        Self { printer, module, indent, printed, has_map: false, kubernetes, siblings }
    }

    /// Each kind's spec and status, and after each type those that it is the first to use.
    pub(super) fn all(&mut self) -> Vec<String> {
        let (mut items, resources) = (vec![], &self.printer.modules[self.module].resources);
        self.printed.extend(resources.iter().map(|resource| resource.spec));
        for resource in resources {
            self.add(resource.spec, Some(resource), &mut items);
            let Some(status) = resource.status else { continue };
            self.add_if_new(status, &mut items);
            let (alias, target) = (format!("{}Status", resource.stem), self.path(status));
            items.extend(
                (alias != target)
                    .then(|| broken(self.indent, &format!("pub type {alias} ="), &target, ";")),
            );
        }
        items
    }

    fn add_if_new(&mut self, id: DefId, items: &mut Vec<String>) {
        if self.printer.types.get(id).module == self.module && self.printed.insert(id) {
            self.add(id, None, items);
        }
    }

    fn add(&mut self, id: DefId, resource: Option<&Resource>, items: &mut Vec<String>) {
        items.push(self.item(id, resource));
        for (_, value) in self.printer.types.get(id).def.body.values() {
            if let Ty::Def(inner) = value.ty.core() {
                self.add_if_new(*inner, items);
            }
        }
    }

    fn item(&mut self, id: DefId, resource: Option<&Resource>) -> String {
        let (entry, name, indent) =
            (self.printer.types.get(id), &self.printer.names[&id], self.indent);
        let (mut text, mut keys) = described(entry.docs.as_deref(), indent);
        let line = |text: &str| format!("{:indent$}{text}\n", "");
        if let Some(resource) = resource.filter(|_| self.printer.flavour == Flavour::Kube) {
            text += &line("#[derive(CustomResource)]");
            text += &self.attributes("kube", &resource.kube_settings, indent);
        }
        let body = &entry.def.body;
        text += &line(&format!(
            "#[derive({}, Serialize, Deserialize, CustomResourceSchema)]",
            derives(body)
        ));
        let (serde, inside) = match body {
            Body::Struct(fields) => self.fields(fields, "pub ", indent + 4),
            Body::Enum(tagging, variants) => self.variants(tagging, variants),
            Body::Newtype(value) => {
                keys.extend(keys_of(value));
                (vec![], format!("pub {}", self.ty(&value.ty)))
            }
        };
        text += &self.attributes("serde", &serde, indent);
        text +=
            &self.attributes("crd", resource.map_or(&[], |resource| &resource.settings), indent);
        keys.extend(entry.def.keys.iter().cloned());
        text += &self.attributes("crd", &keys, indent);
        if let Body::Enum(_, variants) = body {
            text += &self.attributes("allow", &lints(name, variants), indent);
        }
        text + &match body {
            Body::Newtype(_) => in_brackets(indent, &format!("pub struct {name}"), &inside, ";"),
            Body::Struct(fields) if fields.is_empty() => line(&format!("pub struct {name} {{}}")),
            Body::Struct(_) => line(&format!("pub struct {name} {{")) + &inside + &line("}"),
            Body::Enum(..) => line(&format!("pub enum {name} {{")) + &inside + &line("}"),
        }
    }

    /// serde's keys for their holder, and the fields.
    fn fields(&mut self, fields: &[Field], visibility: &str, indent: usize) -> (Vec<Key>, String) {
        let named = fields.iter().filter(|field| field.presence != Presence::Flattened);
        let (casing, rename_all) = best_casing(
            Casing::OF_FIELDS,
            &Vec::from_iter(named.map(|field| (&*field.ident, &*field.name))),
        );
        let mut text = String::new();
        for Field { name, ident, presence, value } in fields {
            let mut serde = Vec::from_iter(
                rename(casing, ident, name).filter(|_| *presence != Presence::Flattened),
            );
            serde.extend(match presence {
                Presence::Written => None,
                Presence::Skipped => Some(Key::text("skip_serializing_if", "Option::is_none")),
                Presence::Flattened => Some(Key::flag("flatten")),
            });
            text += &self.head(Some(value), &serde, indent);
            text += &broken(indent, &format!("{visibility}{ident}:"), &self.ty(&value.ty), ",");
        }
        (rename_all, text)
    }

    fn variants(&mut self, tagging: &Tagging, variants: &[Variant]) -> (Vec<Key>, String) {
        let names =
            Vec::from_iter(variants.iter().map(|variant| (&*variant.ident, &*variant.name)));
        let (casing, rename_all) = best_casing(Casing::OF_VARIANTS, &names);
        let indent = self.indent + 4;
        let mut text = String::new();

        let mut parts = vec![];
        for Variant { name, ident, content } in variants {
            let mut serde = Vec::from_iter(rename(casing, ident, name));
            let (value, rest) = match content {
                Content::Unit => (None, Spelt::Whole(format!("{:indent$}{ident},\n", ""))),
                Content::One(value) => (
                    Some(value),
                    Spelt::Whole(in_brackets(indent, ident, &self.ty(&value.ty), ",")),
                ),
                Content::Fields(fields) => {
                    let (rename_all, inside) = self.fields(fields, "", indent + 4);
                    serde.extend(rename_all);
                    (None, Spelt::Fields(ident, inside))
                }
            };
            parts.push((self.head(value, &serde, indent), rest));
        }
        // rustfmt gives short variants one line each, unless some variant has several and some one.
        let short = |(head, rest): &(String, Spelt)| {
            rest.on_one_line(indent).map(|line| format!("{head}{line}"))
        };
        let lines =
            Vec::from_iter(parts.iter().map(|part| short(part).map(|text| text.lines().count())));
        let is_spread = lines.contains(&Some(1)) && lines.iter().any(|count| *count != Some(1));
        for (head, rest) in &parts {
            text += head;
            text += &rest
                .on_one_line(indent)
                .filter(|_| !is_spread)
                .unwrap_or_else(|| rest.spread(indent));
        }
        let own = match tagging {
            Tagging::External => None,
            Tagging::Internal(tag) => Some(Key::text("tag", tag)),
            Tagging::Untagged => Some(Key::flag("untagged")),
        };
        (own.into_iter().chain(rename_all).collect(), text)
    }

    /// The doc comment and the attributes of a field or a variant.
    fn head(&mut self, value: Option<&Value>, serde: &[Key], indent: usize) -> String {
        let (comment, mut keys) =
            described(value.and_then(|value| value.docs.0.as_deref()), indent);
        keys.extend(value.into_iter().flat_map(keys_of));
        comment + &self.attributes("serde", serde, indent) + &self.attributes("crd", &keys, indent)
    }

    fn attributes(&mut self, name: &'static str, keys: &[Key], indent: usize) -> String {
        attributes(name, keys, indent, &mut |id, position| match &self
            .printer
            .types
            .get(id)
            .def
            .body
        {
            Body::Enum(_, variants) => format!("{}::{}", self.path(id), variants[position].ident),
            _ => String::new(),
        })
    }

    fn path(&mut self, id: DefId) -> String {
        let (home, name) = (self.printer.types.get(id).module, &self.printer.names[&id]);
        if home == self.module {
            return name.clone();
        }
        self.siblings.insert(home);
        format!("{}::{name}", self.printer.modules[home].name)
    }

    fn ty(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Scalar(name) | Ty::Float(name) => (*name).to_owned(),
            Ty::Any => "serde_json::Value".to_owned(),
            Ty::Def(id) => self.path(*id),
            Ty::Kubernetes { module, name } => {
                self.kubernetes.insert(module);
                format!("{module}::{name}")
            }
            Ty::Option(inner) => format!("Option<{}>", self.ty(inner)),
            Ty::List(inner) => format!("Vec<{}>", self.ty(inner)),
            Ty::Map(inner) => {
                self.has_map = true;
                format!("BTreeMap<String, {}>", self.ty(inner))
            }
        }
    }
}

/// A variant without its attributes.
enum Spelt<'a> {
    Whole(String),
    Fields(&'a str, String),
}

impl Spelt<'_> {
    fn on_one_line(&self, indent: usize) -> Option<String> {
        const FIELDS_WIDTH: usize = 35;
        match self {
            Self::Whole(text) => Some(text.clone()),
            Self::Fields(ident, inside) => {
                let fields = Vec::from_iter(inside.lines().map(str::trim)).join(" ");
                let line =
                    format!("{:indent$}{ident} {{ {} }},\n", "", fields.trim_end_matches(','));
                let is_short = fields.len() <= FIELDS_WIDTH + 1 && line.len() <= WIDTH + 1;
                (is_short && !fields.contains(['#', '/'])).then_some(line)
            }
        }
    }

    fn spread(&self, indent: usize) -> String {
        match self {
            Self::Whole(text) => text.clone(),
            Self::Fields(ident, inside) => {
                format!("{:indent$}{ident} {{\n{inside}{:indent$}}},\n", "", "")
            }
        }
    }
}

/// The doc comment, and a key for a description that no comment can give.
fn described(description: Option<&str>, indent: usize) -> (String, Vec<Key>) {
    let Some(description) = description else { return Default::default() };
    let (comment, is_exact) = docs::comment(description, indent);
    (comment, Vec::from_iter((!is_exact).then(|| Key::text("description", description))))
}

fn keys_of(value: &Value) -> Vec<Key> {
    let consent =
        matches!(value.ty.core(), Ty::Float(_)).then(|| Key::flag("allow_dangerous_types"));
    consent.into_iter().chain(value.keys.iter().chain(&value.inner_docs.0).cloned()).collect()
}

fn derives(body: &Body) -> &'static str {
    let has_default = |field: &Field| {
        matches!(field.value.ty, Ty::Option(_))
            || field.presence == Presence::Flattened && field.value.ty.is_collection()
    };
    match body {
        Body::Struct(fields) if fields.iter().all(has_default) => {
            "Clone, Debug, Default, PartialEq"
        }
        Body::Enum(_, variants)
            if variants.iter().all(|variant| variant.content == Content::Unit) =>
        {
            "Clone, Copy, Debug, PartialEq, Eq"
        }
        _ => "Clone, Debug, PartialEq",
    }
}

/// The casing that leaves the fewest to rename, and serde's key for it.
fn best_casing(casings: &[Casing], names: &[(&str, &str)]) -> (Casing, Vec<Key>) {
    let renamed = |casing: &&Casing| {
        names.iter().filter(|(ident, name)| rename(**casing, ident, name).is_some()).count()
    };
    let best = *casings.iter().min_by_key(renamed).unwrap_or(&casings[0]);
    (
        best,
        Vec::from_iter((best.name != casings[0].name).then(|| Key::text("rename_all", best.name))),
    )
}

fn rename(casing: Casing, ident: &str, name: &str) -> Option<Key> {
    (casing.apply(ident).as_deref() != Some(name)).then(|| Key::text("rename", name))
}

/// The lints of clippy that the API's own names and shapes may set off.
fn lints(name: &str, variants: &[Variant]) -> Vec<Key> {
    let each = Vec::from_iter(variants.iter().map(|variant| words(&variant.ident)));
    let agree = |pick: fn(&[String]) -> Option<&String>| {
        each.iter().all(|words| pick(words) == pick(&each[0]))
    };
    let repeats = variants.len() > 2
        && (agree(<[_]>::first)
            || agree(<[_]>::last)
            || variants.iter().any(|own| own.ident.starts_with(name) || own.ident.ends_with(name)));
    let is_large = |variant: &Variant| match &variant.content {
        Content::Unit => false,
        Content::One(value) => holds_a_struct(value),
        Content::Fields(fields) => {
            fields.len() > 6 || fields.iter().any(|field| holds_a_struct(&field.value))
        }
    };
    let is_acronym = |variant: &Variant| {
        variant.ident.len() > 2 && variant.ident.chars().all(|c| c.is_ascii_uppercase())
    };
    let lints = [
        ("clippy::enum_variant_names", repeats),
        ("clippy::large_enum_variant", variants.len() > 1 && variants.iter().any(is_large)),
        ("clippy::upper_case_acronyms", variants.iter().any(is_acronym)),
    ];
    lints.into_iter().filter(|(_, fires)| *fires).map(|(lint, _)| Key::flag(lint)).collect()
}

fn holds_a_struct(value: &Value) -> bool {
    !value.ty.is_collection() && matches!(value.ty.core(), Ty::Def(_) | Ty::Kubernetes { .. })
}

/// `start rest`, with the rest on a line of its own if it must be.
fn broken(indent: usize, start: &str, rest: &str, end: &str) -> String {
    match format!("{:indent$}{start} {rest}{end}\n", "") {
        line if line.len() <= WIDTH + 1 => line,
        _ => format!("{:indent$}{start}\n{:indent$}    {rest}{end}\n", "", ""),
    }
}

fn in_brackets(indent: usize, start: &str, inner: &str, end: &str) -> String {
    match format!("{:indent$}{start}({inner}){end}\n", "") {
        line if line.len() <= WIDTH + 1 => line,
        _ => format!("{:indent$}{start}(\n{:indent$}    {inner},\n{:indent$}){end}\n", "", "", ""),
    }
}
