//! Types that have only a JSON Schema, from schemars, as sets.
//!
//! A finding stays on the set that it is about, so that a marker on the field can still remove it.

mod children;
mod contracts;
mod inlined;
mod keywords;
mod kubernetes;
#[cfg(test)]
mod tests;
mod unions;

use std::collections::BTreeMap;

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
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.contract = contract);
        let mut generator = settings.into_generator();
        let root = describe(&mut generator).to_value().into();
        let definitions = generator.take_definitions(false).into_iter();
        Self {
            root,
            definitions: definitions.map(|(name, schema)| (name, schema.into())).collect(),
        }
    }

    /// Only a type that contains itself is still a reference here, and it is not followed.
    fn inlined(describe: Describe) -> Self {
        let settings =
            SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let root = describe(&mut settings.into_generator()).to_value().into();
        Self { root, definitions: BTreeMap::new() }
    }

    /// Whether a field with a limit can have a named type. None in Kubernetes' own types has.
    fn may_lack_limits(&self) -> bool {
        let root = self.root.get("$ref").and_then(Json::as_str);
        let root = root.and_then(|reference| reference.strip_prefix(DEFINITIONS));
        !self.definitions.is_empty()
            && !root.is_some_and(|name| name.starts_with(kubernetes::PREFIX))
    }
}

impl Lowering {
    pub(super) fn bridged(&mut self, describe: Describe) -> ValueSet {
        let read = Document::new(describe, Contract::Deserialize);
        let written = Document::new(describe, Contract::Serialize);
        let mut set = Bridge::lower(self, &read);
        // schemars would inline a type of any size, so it is asked only for one that fits.
        if read.may_lack_limits() && !self.is_too_large {
            inlined::take_limits(&mut set, &self.for_comparison(&Document::inlined(describe)));
        }
        if written != read {
            contracts::reconcile(&mut set, &self.for_comparison(&written));
        }
        set
    }

    /// A copy that is thrown away, and so does not count towards the size.
    fn for_comparison(&mut self, document: &Document) -> ValueSet {
        let nodes = std::mem::take(&mut self.nodes);
        let set = Bridge::lower(self, document);
        self.nodes = nodes;
        set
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
        let mut set = self.demands(schema);
        keep_undescribed(&mut set);
        set
    }

    fn child(&mut self, step: Step, schema: &'a Json) -> Box<ValueSet> {
        self.trail.push(step);
        let set = self.value(schema);
        self.trail.pop();
        set
    }

    /// A schema that may be one of several for the same value. Sets are large, so boxes and
    /// edits in place keep the frames of this recursion small.
    fn demands(&mut self, schema: &'a Json) -> Box<ValueSet> {
        let mut set = unconstrained();
        if !self.lowering.enter() {
            return set;
        }
        self.own_keywords(&mut set, schema);
        self.members(&mut set, schema);
        self.other_keys(&mut set, schema);
        self.items(&mut set, schema);
        keywords::extensions(&mut set, schema)
            .unwrap_or_else(|construct| self.refuse(&mut set, &construct));
        if let Some(reference) = schema.get("$ref").and_then(Json::as_str) {
            combine(&mut set, self.definition(reference));
        }
        for part in schema.items_at("allOf") {
            combine(&mut set, self.demands(part));
        }
        self.unions(&mut set, schema);
        keywords::annotations(&mut set, schema, self.is_in_kubernetes_type());
        self.lowering.leave();
        set
    }

    fn definition(&mut self, reference: &str) -> Box<ValueSet> {
        let name = reference.strip_prefix(DEFINITIONS).map(unescaped);
        let Some((name, schema)) = name.and_then(|name| self.definitions.get_key_value(&name))
        else {
            let mut set = unconstrained();
            self.refuse(&mut set, &format!("the reference `{reference}`, which leads outside it"));
            return set;
        };
        if self.open.contains(&name.as_str()) {
            let mut set = unconstrained();
            let what = format!("`{}` contains itself, and a CRD has no references", short(name));
            set.fail(Code::NoSchema, what, &self.way_out());
            return set;
        }
        if let Some(shape) = kubernetes::own_shape(name, schema) {
            return self.library(shape);
        }
        self.open.push(name);
        let mut set = self.demands(schema);
        self.open.pop();
        if schema.get("type").is_none() {
            unions::close_keyed(&mut set);
        }
        set.docs.type_name = Some(short(name).to_owned());
        kubernetes::complete(&mut set, name, self.lowering.conventions);
        set
    }

    fn library(&mut self, shape: &'static crate::shape::Shape) -> Box<ValueSet> {
        Box::new(self.lowering.shape(shape))
    }

    fn is_in_kubernetes_type(&self) -> bool {
        self.open.last().is_some_and(|name| name.starts_with(kubernetes::PREFIX))
    }

    fn refuse(&self, set: &mut ValueSet, construct: &str) {
        let what = format!("a CRD has no form for what this type's JSON Schema has: {construct}");
        set.fail(Code::Inexpressible, what, &self.way_out());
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
fn keep_undescribed(set: &mut ValueSet) {
    let is_bare = set.members.is_empty() && set.values.is_none() && set.choices.is_empty();
    if set.is_free_form() || set.types.meets(Types::OBJECT) && is_bare && !set.is_closed {
        set.keeps_unknown = true;
    }
}

/// Narrows `set` by another schema of the same value.
fn combine(set: &mut ValueSet, other: Box<ValueSet>) {
    if set.members.is_empty() && set.choices.is_empty() {
        set.is_closed |= other.is_closed;
        set.docs.type_name.clone_from(&other.docs.type_name);
        set.rust.list_key = other.rust.list_key;
    }
    set.rust.is_unordered |= other.rust.is_unordered;
    set.rust.is_set |= other.rust.is_set;
    set.rust.is_kubernetes |= other.rust.is_kubernetes;
    set.rust.respelling = set.rust.respelling.or(other.rust.respelling);
    set.rust.has_parsed_keys |= other.rust.has_parsed_keys;
    set.meet(*other);
}

fn short(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// A name as it was before it became part of a JSON pointer in a URI.
fn unescaped(name: &str) -> String {
    let bytes = crate::go::formats::url::unescape(name).unwrap_or_else(|| name.into());
    String::from_utf8_lossy(&bytes).replace("~1", "/").replace("~0", "~")
}
