//! Types that have only a JSON Schema, from schemars, as nodes.
//!
//! A fault stays on the node that it is about, so that a marker on the field can still remove it.

mod children;
mod contracts;
mod inlined;
mod keywords;
mod kubernetes;
#[cfg(test)]
mod tests;
mod unions;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use schemars::generate::{Contract, SchemaSettings};

use super::shapes::Lowering;
use crate::meaning::ValueSet;
use crate::model::{Code, Json, Step, Types};
use crate::shape::Describe;

const DEFINITIONS: &str = "#/$defs/";

/// What schemars says of a type, for reading or for writing.
#[derive(PartialEq)]
struct Document {
    root: Json,
    definitions: BTreeMap<String, Json>,
}

impl Document {
    fn new(describe: Describe, contract: Contract) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|it| it.contract = contract);
        let mut generator = settings.into_generator();
        let root = describe(&mut generator).to_value().into();
        let definitions = generator.take_definitions(false).into_iter();
        Self { root, definitions: definitions.map(|(name, it)| (name, it.into())).collect() }
    }

    /// Only a type that contains itself is still a reference here, and it is not followed.
    fn inlined(describe: Describe) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        let root = describe(&mut settings.into_generator()).to_value().into();
        Self { root, definitions: BTreeMap::new() }
    }

    /// Whether a field with a limit can have a named type. None in Kubernetes' own types has.
    fn may_lack_limits(&self) -> bool {
        let root = self.root.get("$ref").and_then(Json::as_str);
        let root = root.and_then(|it| it.strip_prefix(DEFINITIONS));
        !self.definitions.is_empty() && !root.is_some_and(|it| it.starts_with(kubernetes::PREFIX))
    }
}

impl Lowering {
    pub(super) fn bridged(&mut self, describe: Describe) -> ValueSet {
        let read = Document::new(describe, Contract::Deserialize);
        let written = Document::new(describe, Contract::Serialize);
        let mut node = Bridge::lower(self, &read);
        // schemars would inline a type of any size, so it is asked only for one that fits.
        if read.may_lack_limits() && !self.is_too_large {
            inlined::take_limits(&mut node, &self.for_comparison(&Document::inlined(describe)));
        }
        if written != read {
            contracts::reconcile(&mut node, &self.for_comparison(&written));
        }
        node
    }

    /// A copy that is thrown away, and so does not count towards the size.
    fn for_comparison(&mut self, document: &Document) -> ValueSet {
        let nodes = std::mem::take(&mut self.nodes);
        let node = Bridge::lower(self, document);
        self.nodes = nodes;
        node
    }
}

struct Bridge<'a> {
    lowering: &'a mut Lowering,
    definitions: &'a BTreeMap<String, Json>,
    /// The definitions that are being inlined, outermost first.
    open: Vec<&'a str>,
    /// From the field to here.
    trail: Vec<Step>,
}

impl<'a> Bridge<'a> {
    fn lower(lowering: &'a mut Lowering, document: &'a Document) -> ValueSet {
        let definitions = &document.definitions;
        *Self { lowering, definitions, open: vec![], trail: vec![] }.value(&document.root)
    }

    /// A schema that is all there is to say of a value.
    fn value(&mut self, schema: &'a Json) -> Box<ValueSet> {
        let mut node = self.demands(schema);
        keep_undescribed(&mut node);
        node
    }

    fn child(&mut self, step: Step, schema: &'a Json) -> Box<ValueSet> {
        self.trail.push(step);
        let node = self.value(schema);
        self.trail.pop();
        node
    }

    /// A schema that may be one of several for the same value. Nodes are large, so boxes and
    /// edits in place keep the frames of this recursion small.
    fn demands(&mut self, schema: &'a Json) -> Box<ValueSet> {
        let mut node = unconstrained();
        if !self.lowering.enter() {
            return node;
        }
        self.own_keywords(&mut node, schema);
        self.members(&mut node, schema);
        self.other_keys(&mut node, schema);
        self.items(&mut node, schema);
        keywords::extensions(&mut node, schema).unwrap_or_else(|it| self.refuse(&mut node, &it));
        if let Some(reference) = schema.get("$ref").and_then(Json::as_str) {
            combine(&mut node, self.definition(reference));
        }
        for part in elements(schema, "allOf") {
            combine(&mut node, self.demands(part));
        }
        self.unions(&mut node, schema);
        keywords::annotations(&mut node, schema, self.is_in_kubernetes_type());
        self.lowering.leave();
        node
    }

    fn definition(&mut self, reference: &str) -> Box<ValueSet> {
        let name = reference.strip_prefix(DEFINITIONS).map(unescaped);
        let Some((name, schema)) = name.and_then(|name| self.definitions.get_key_value(&name))
        else {
            let mut node = unconstrained();
            self.refuse(&mut node, &format!("the reference `{reference}`, which leads outside it"));
            return node;
        };
        if self.open.contains(&name.as_str()) {
            let mut node = unconstrained();
            let what = format!("`{}` contains itself, and a CRD has no references", short(name));
            node.fail(Code::NoSchema, what, &self.way_out());
            return node;
        }
        if let Some(shape) = kubernetes::own_shape(name, schema) {
            return self.library(shape);
        }
        self.open.push(name);
        let mut node = self.demands(schema);
        self.open.pop();
        if schema.get("type").is_none() {
            unions::close_keyed(&mut node);
        }
        node.notes.type_name = Some(interned(short(name)));
        kubernetes::complete(&mut node, name);
        node
    }

    fn library(&mut self, shape: &'static crate::shape::Shape) -> Box<ValueSet> {
        Box::new(self.lowering.shape(shape))
    }

    fn is_in_kubernetes_type(&self) -> bool {
        self.open.last().is_some_and(|name| name.starts_with(kubernetes::PREFIX))
    }

    fn refuse(&self, node: &mut ValueSet, construct: &str) {
        let what = format!("a CRD has no form for what this type's JSON Schema has: {construct}");
        node.fail(Code::Inexpressible, what, &self.way_out());
    }

    /// How to take the value at the end of the trail out of the schema.
    fn way_out(&self) -> String {
        let mut path = String::new();
        for step in &self.trail {
            match step {
                Step::Property(name) if name.contains(['.', '[', '\\', '*']) => {
                    path += &format!("['{name}']");
                }
                Step::Property(name) => path += &format!(".{name}"),
                Step::Items => path += "[*]",
                // `at` does not lead into a map.
                _ => break,
            }
        }
        let marker = match path.trim_start_matches('.') {
            "" => "`#[crd(schemaless)]` in place of `schemars`".to_owned(),
            path => format!("`#[crd(at({path:?}, schemaless))]` on the field"),
        };
        format!("keep it unchecked with {marker}, or describe the field with `#[crd(with = Type)]`")
    }
}

fn unconstrained() -> Box<ValueSet> {
    Box::new(ValueSet::of(Types::ALL))
}

/// An object of which nothing more is said may have any keys, and pruning would empty it.
fn keep_undescribed(node: &mut ValueSet) {
    let is_bare = node.members.is_empty() && node.values.is_none() && node.choices.is_empty();
    if node.is_free_form() || node.types.meets(Types::OBJECT) && is_bare && !node.is_closed {
        node.keeps_unknown = true;
    }
}

/// Narrows `node` by another schema of the same value.
fn combine(node: &mut ValueSet, other: Box<ValueSet>) {
    if node.members.is_empty() && node.choices.is_empty() {
        node.is_closed |= other.is_closed;
        node.notes.type_name = other.notes.type_name;
        node.notes.list_key = other.notes.list_key;
    }
    node.notes.is_unordered |= other.notes.is_unordered;
    node.notes.has_parsed_keys |= other.notes.has_parsed_keys;
    node.meet(*other);
}

fn elements<'j>(schema: &'j Json, key: &str) -> &'j [Json] {
    match schema.get(key) {
        Some(Json::Array(items)) => items,
        _ => &[],
    }
}

fn entries<'j>(
    schema: &'j Json,
    key: &str,
) -> impl Iterator<Item = (&'j String, &'j Json)> + use<'j> {
    let entries = match schema.get(key) {
        Some(Json::Object(entries)) => Some(entries),
        _ => None,
    };
    entries.into_iter().flatten()
}

fn short(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// A name as it was before it became part of a JSON pointer in a URI.
fn unescaped(name: &str) -> String {
    let bytes = crate::go::formats::url::unescape(name).unwrap_or_else(|| name.into());
    String::from_utf8_lossy(&bytes).replace("~1", "/").replace("~0", "~")
}

/// Nodes borrow the names of types and variants for ever. A program has only so many.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let name: &'static str = name.to_owned().leak();
        names.insert(name);
        name
    })
}
