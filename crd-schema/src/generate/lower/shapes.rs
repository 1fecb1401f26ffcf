//! Each kind of shape as a set.

use std::collections::{HashMap, HashSet};

use super::description::from_docs;
use super::{markers, unit_enums};
use crate::meaning::limits::{Bound, Count, Side, Width};
use crate::meaning::value_set::Topology;
use crate::meaning::{Conventions, ValueSet};
use crate::model::{Code, CollectVec, ListType, MAX_DEPTH, Number, Origin, Types};

use crate::shape::{
    Body, Fact, Field, Float, Integer, Kind, Marker, Named, Shape, Uniqueness, has,
};

/// Each use of a type is a copy of it, so a few types can stand for billions of nodes. No CRD
/// with this many fits in etcd.
const MAX_NODES: usize = 200_000;

pub(crate) fn lower(shape: &'static Shape) -> ValueSet {
    lower_by(shape, Conventions::Kubernetes)
}

pub(crate) fn lower_by(shape: &'static Shape, conventions: Conventions) -> ValueSet {
    let mut lowering = Lowering { conventions, ..Lowering::default() };
    let mut set = lowering.shape(shape);
    if !lowering.is_too_large {
        if conventions == Conventions::KubeDerive {
            set.walk_mut(&mut |below| {
                if !below.topology.is_marked {
                    below.topology = Topology::default();
                }
            });
        }
        return set;
    }
    let what =
        format!("the type has more than {MAX_NODES} values, or more than {MAX_DEPTH} levels");
    ValueSet::failed(Code::TypeTooLarge, what, "mark its largest fields `#[crd(schemaless)]`")
}

#[derive(Default)]
pub(super) struct Lowering {
    pub(super) conventions: Conventions,
    pub(super) nodes: usize,
    depth: usize,
    deepest: usize,
    pub(super) is_too_large: bool,
    lowered: HashMap<*const Shape, Lowered>,
    /// In an enum whose variants share one object, the fields that its variants have had so far.
    pub(super) shared_fields: Option<HashSet<(&'static str, *const Shape)>>,
}

struct Lowered {
    set: ValueSet,
    nodes: usize,
    levels: usize,
}

impl Lowering {
    pub(super) fn shape(&mut self, shape: &'static Shape) -> ValueSet {
        if let Some(known) = self.lowered.get(&std::ptr::from_ref(shape)) {
            self.nodes = self.nodes.saturating_add(known.nodes);
            self.deepest = self.deepest.max(self.depth + known.levels);
            self.is_too_large |= self.nodes > MAX_NODES || self.deepest > MAX_DEPTH + 1;
            return if self.is_too_large { ValueSet::any() } else { known.set.clone() };
        }
        let (nodes, deepest) = (self.nodes, std::mem::replace(&mut self.deepest, self.depth));
        if !self.enter() {
            return ValueSet::any();
        }
        let shared_fields = self.shared_fields.take();
        let set = self.kind(&shape.kind);
        self.shared_fields = shared_fields;
        self.leave();
        let (nodes, levels) = (self.nodes - nodes, self.deepest - self.depth);
        self.lowered.insert(shape, Lowered { set: set.clone(), nodes, levels });
        self.deepest = self.deepest.max(deepest);
        set
    }

    /// A field that several variants have with one type appears once in the schema, and counts
    /// once.
    pub(super) fn field_shape(&mut self, field: &'static Field) -> ValueSet {
        let nodes = self.nodes;
        let set = self.shape(field.shape);
        if self.shared_fields.as_mut().is_some_and(|seen| !seen.insert((field.name, field.shape))) {
            self.nodes = nodes;
        }
        set
    }

    /// The markers, unless they are conventions that kube-derive does not follow.
    pub(super) fn heeded(&self, markers: &'static [Marker]) -> &'static [Marker] {
        let is_ignored =
            self.conventions == Conventions::KubeDerive && has!(markers, Marker::Conventional);
        if is_ignored { &[] } else { markers }
    }

    /// Counts a node and goes down a level, unless the type has become too large.
    pub(super) fn enter(&mut self) -> bool {
        self.nodes += 1;
        self.is_too_large |= self.nodes > MAX_NODES || self.depth > MAX_DEPTH;
        self.depth += usize::from(!self.is_too_large);
        self.deepest = self.deepest.max(self.depth);
        !self.is_too_large
    }

    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// A list item, a map value or a variant's content: a place where a default means nothing.
    pub(super) fn element(&mut self, shape: &'static Shape) -> ValueSet {
        ValueSet { default: None, ..self.shape(shape) }
    }

    fn kind(&mut self, kind: &'static Kind) -> ValueSet {
        match *kind {
            Kind::Null => ValueSet::of(Types::NULL),
            Kind::Boolean => ValueSet::of(Types::BOOLEAN),
            Kind::Integer(range) => integer(range),
            Kind::Float(width) => float(width),
            Kind::Text => ValueSet::of(Types::STRING),
            Kind::Any | Kind::Unknown => ValueSet::any(),
            Kind::Option(inner) => {
                let set = self.shape(inner);
                ValueSet { types: set.types.or(Types::NULL), ..set }
            }
            Kind::List(items, uniqueness) => list(self.element(items), uniqueness),
            Kind::Tuple(items) => tuple(items.iter().map(|item| self.element(item)).collect_vec()),
            Kind::Map { keys, values } => self.map(keys, values),
            Kind::Limited(inner, limits) => {
                let mut set = self.shape(inner);
                markers::apply(&mut set, self.heeded(limits), None);
                set
            }
            Kind::Named(ref named) => {
                let mut set = self.named(named, has!(named.facts, Fact::DeniesUnknownFields));
                set.docs.type_name = Some(named.name.to_owned());
                set
            }
            #[cfg(feature = "schemars")]
            Kind::Bridged(describe) => self.bridged(describe),
            Kind::Refused(why) => {
                let (what, help) = why.split_once("\nhelp: ").unwrap_or((why, ""));
                ValueSet::failed(Code::NoSchema, format!("this is {what}"), help)
            }
        }
    }

    /// A type, or the content of a variant. `is_closed` is the type's `deny_unknown_fields`.
    pub(super) fn named(&mut self, named: &'static Named, is_closed: bool) -> ValueSet {
        let mut set = match &named.body {
            Body::Unit => ValueSet::of(Types::NULL),
            Body::Wrapper(field) => self.unnamed_field(field, named),
            Body::Tuple(fields) => {
                tuple(fields.iter().map(|field| self.unnamed_field(field, named)).collect_vec())
            }
            Body::Struct(fields) => {
                let object = self.object(fields, named);
                ValueSet { is_closed: is_closed || object.is_closed, ..object }
            }
            Body::Enum(tagging, variants) => unit_enums::as_probed(named.facts, variants)
                .unwrap_or_else(|| self.variants(*tagging, variants, is_closed)),
        };
        for fact in named.facts {
            if let Fact::ListKey(key) = fact {
                set.rust.list_key = Some(key);
            }
        }
        let origin = origin(named, named.line);
        set.docs.origin = origin;
        set.docs.description = from_docs(named.docs).or(set.docs.description.take());
        markers::apply(&mut set, named.markers, origin);
        set
    }
}

/// Library types, which are written by hand, have no file.
pub(crate) fn origin(holder: &Named, line: u32) -> Option<Origin> {
    (!holder.file.is_empty()).then_some(Origin { holder: holder.name, file: holder.file, line })
}

pub(super) fn integer(range: Integer) -> ValueSet {
    let mut set = ValueSet::of(Types::INTEGER);
    let fits_int32 = i32::try_from(range.min).is_ok() && i32::try_from(range.max).is_ok();
    set.limits.width = Some(if fits_int32 { Width::Int32 } else { Width::Int64 });
    set.limits.add_bound(Side::Lower, Bound::inclusive(Number::Integer(range.min)));
    set.limits.add_bound(Side::Upper, Bound::inclusive(Number::Integer(range.max)));
    set.limits.is_non_zero = range.non_zero && range.min < 0;
    set
}

pub(super) fn float(width: Float) -> ValueSet {
    let mut set = ValueSet::of(Types::NUMBER);
    set.limits.width = Some(Width::Double);
    if width == Float::F32 {
        set.limits.width = Some(Width::Float);
        set.limits.add_bound(Side::Lower, Bound::inclusive(Number::F32(f32::MIN)));
        set.limits.add_bound(Side::Upper, Bound::inclusive(Number::F32(f32::MAX)));
    }
    set.rust.unconsented_float = Some(width.name());
    set
}

pub(super) fn list(items: ValueSet, uniqueness: Uniqueness) -> ValueSet {
    let mut set = ValueSet::of(Types::LIST);
    if uniqueness != Uniqueness::Repeats && items.types.is_scalar() && !items.is_nullable() {
        set.topology.list_type = Some(ListType::Set);
    }
    if let Some(key) = items.rust.list_key.filter(|_| !items.is_nullable()) {
        set.topology.list_type = Some(ListType::Map);
        set.topology.list_keys = vec![key.to_owned()];
    }
    set.rust.is_set = uniqueness != Uniqueness::Repeats;
    set.rust.is_unordered = uniqueness == Uniqueness::UniqueUnordered;
    set.items = Some(Box::new(items));
    set
}

pub(super) fn tuple(items: Vec<ValueSet>) -> ValueSet {
    if items.windows(2).any(|pair| pair[0] != pair[1]) {
        let what = "the items of this tuple differ, but all items of a list share one schema";
        return ValueSet::failed(Code::Inexpressible, what, "use a struct with named fields");
    }
    let length = Count::exactly(items.len() as i64);
    // Equal items may still differ in whether they allow floats.
    let item = items.into_iter().reduce(|mut first, next| {
        first.rust.unconsented_float = first.rust.unconsented_float.or(next.rust.unconsented_float);
        first.findings.extend(next.findings);
        first
    });
    let mut set = list(item.unwrap_or_else(|| ValueSet::of(Types::STRING)), Uniqueness::Repeats);
    set.limits.items = length;
    set
}
