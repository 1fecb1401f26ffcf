//! The set of JSON values that a Rust type reads and writes.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::Limits;
use crate::model::{
    Code, Diagnostic, ExternalDocs, Json, ListType, MapType, Origin, Path, PrintColumnArgs, Rule,
    Step, Types, tree_of,
};

/// A value meets a node if it has one of the `types`, meets what the node says of that type, and
/// meets one arm of each choice.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ValueSet {
    pub(crate) types: Types,
    pub(crate) limits: Limits,
    /// `None` for a list of anything.
    pub(crate) items: Option<Box<ValueSet>>,
    /// The values of a map.
    pub(crate) values: Option<Box<ValueSet>>,
    pub(crate) members: BTreeMap<String, Member>,
    /// Keys that are not members must be stored.
    pub(crate) keeps_unknown: bool,
    /// serde fails on keys that are not members.
    pub(crate) is_closed: bool,
    /// An arm of a merged part: other parts have keys in the same object.
    pub(crate) shares_its_object: bool,
    pub(crate) is_embedded: bool,
    pub(crate) choices: Vec<Choice>,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) topology: Topology,
    pub(crate) rules: Vec<NodeRule>,
    pub(crate) groups: Vec<Group>,
    pub(crate) notes: Notes,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) node: ValueSet,
    /// Whether serde decodes the object without this member.
    pub(crate) reads_absent: bool,
    pub(crate) reads_null: bool,
    /// Required, whatever serde or a default would allow.
    pub(crate) is_demanded: bool,
    /// The order of declaration.
    pub(crate) position: usize,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    pub(crate) selector: Selector,
    pub(crate) arms: Vec<Arm>,
}

/// How serde picks an arm.
#[derive(Clone, PartialEq)]
pub(crate) enum Selector {
    /// By the value of this member.
    Tag(&'static str),
    /// By which key is present. Each arm is an object with that one member.
    Key,
    /// By trying each.
    Trial,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Arm {
    /// The tag or key. For a trial it only names the arm in descriptions, and may be empty.
    pub(crate) name: &'static str,
    /// Stands for every tag that no other arm has.
    pub(crate) is_fallback: bool,
    pub(crate) node: ValueSet,
}

#[derive(Clone, PartialEq)]
pub(crate) struct DefaultValue {
    pub(crate) value: Json,
    /// From `#[crd(default)]`. serde does not know of it, so it cannot be left out.
    pub(crate) is_marked: bool,
}

/// How server-side apply merges the value.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Topology {
    pub(crate) list_type: Option<ListType>,
    pub(crate) list_keys: Vec<String>,
    pub(crate) map_type: Option<MapType>,
    /// From a marker, so it cannot be left out.
    pub(crate) is_marked: bool,
}

/// A rule that equals the same rule written elsewhere.
#[derive(Clone)]
pub(crate) struct NodeRule(pub(crate) Rule);

/// A one-of group.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Group {
    pub(crate) count: GroupCount,
    pub(crate) members: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GroupCount {
    Exactly,
    AtMost,
    AtLeast,
}

/// What has no bearing on which values meet a node. All notes are equal.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// The variants that this string names, each with its description.
    pub(crate) variants: Vec<(&'static str, Option<String>)>,
    pub(crate) example: Option<Json>,
    pub(crate) external_docs: Option<ExternalDocs>,
    pub(crate) max_desc_len: Option<usize>,
    pub(crate) origin: Option<Origin>,
    pub(crate) type_name: Option<&'static str>,
    pub(crate) columns: Vec<&'static PrintColumnArgs>,
    pub(crate) is_selectable: bool,
    /// A list whose order differs between runs.
    pub(crate) is_unordered: bool,
    /// The member on which a list of these is keyed.
    pub(crate) list_key: Option<&'static str>,
    /// A map whose keys serde parses from their text.
    pub(crate) has_parsed_keys: bool,
    /// When flattened, it is offered every key that is left, and not just its own.
    pub(crate) reads_every_key: bool,
    /// Reported at encoding, when the path is known and no marker can replace the node any more.
    pub(crate) faults: Vec<Diagnostic>,
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialEq for NodeRule {
    fn eq(&self, other: &Self) -> bool {
        self.0 == Rule { origin: self.0.origin, ..other.0.clone() }
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.is_required() == other.is_required() && self.node == other.node
    }
}

impl Member {
    pub(crate) fn required(node: ValueSet) -> Self {
        Self { reads_absent: false, ..Self::optional(node) }
    }

    pub(crate) fn optional(node: ValueSet) -> Self {
        let reads_null = node.is_nullable();
        Self { node, reads_absent: true, reads_null, is_demanded: false, position: 0 }
    }

    pub(crate) fn is_required(&self) -> bool {
        self.is_demanded || !self.reads_absent && self.node.default.is_none()
    }
}

impl Arm {
    pub(crate) fn new(name: &'static str, node: ValueSet) -> Self {
        Self { name, is_fallback: false, node }
    }
}

impl ValueSet {
    pub(crate) fn of(types: Types) -> Self {
        Self { types, ..Self::default() }
    }

    pub(crate) fn any() -> Self {
        Self { keeps_unknown: true, ..Self::of(Types::ALL) }
    }

    /// The values of any of the arms.
    pub(crate) fn union(mut arms: Vec<Arm>) -> Self {
        if let [only] = arms.as_mut_slice() {
            return std::mem::take(&mut only.node);
        }
        let types = arms.iter().fold(Types::NONE, |types, arm| types.or(arm.node.types));
        Self { choices: vec![Choice { selector: Selector::Trial, arms }], ..Self::of(types) }
    }

    /// Stands for a value that has no schema, so that the mistake is reported once.
    pub(crate) fn failed(fault: Code, what: impl Into<String>, help: &str) -> Self {
        let mut node = Self::any();
        node.fail(fault, what, help);
        node
    }

    pub(crate) fn fail(&mut self, fault: Code, what: impl Into<String>, help: &str) {
        self.notes.faults.push(Diagnostic::error(fault, what).with_help(help));
    }

    pub(crate) fn is_nullable(&self) -> bool {
        self.types.meets(Types::NULL)
    }

    /// Whether this is [`ValueSet::any`], but for null and for limits.
    pub(crate) fn is_free_form(&self) -> bool {
        self.types.or(Types::NULL) == Types::ALL && self.choices.is_empty()
    }

    pub(crate) fn add_member(&mut self, name: &str, member: Member) {
        let position = self.members.len();
        self.members.insert(name.to_owned(), Member { position, ..member });
    }

    pub(crate) fn arms(&self) -> impl Iterator<Item = &Arm> {
        self.choices.iter().flat_map(|choice| &choice.arms)
    }

    /// This node and the arms in it at any depth: all that describe the same value.
    pub(crate) fn layers(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.arms().flat_map(|arm| arm.node.layers())).collect()
    }

    pub(crate) fn for_each_layer(&mut self, edit: &mut dyn FnMut(&mut Self)) {
        edit(self);
        for arm in self.choices.iter_mut().flat_map(|choice| &mut choice.arms) {
            arm.node.for_each_layer(edit);
        }
    }

    /// The keys that any layer declares.
    pub(crate) fn member_names(&self) -> BTreeSet<&str> {
        tree_of(
            self.layers().into_iter().flat_map(|layer| layer.members.keys()).map(String::as_str),
        )
    }

    /// Visits every node below, and every layer, with members in their order of declaration.
    pub(crate) fn walk(&self, path: &mut Path, visit: &mut dyn FnMut(&Self, &Path)) {
        for layer in self.layers() {
            visit(layer, path);
            let mut members: Vec<_> = layer.members.iter().collect();
            members.sort_by_key(|(_, member)| member.position);
            let members =
                members.into_iter().map(|(name, it)| (Step::Property(name.clone()), &it.node));
            let items = layer.items.as_deref().map(|items| (Step::Items, items));
            let values = layer.values.as_deref().map(|values| (Step::Values, values));
            for (step, child) in members.chain(items).chain(values) {
                path.push(step);
                child.walk(path, visit);
                path.pop();
            }
        }
    }

    pub(crate) fn walk_mut(&mut self, edit: &mut dyn FnMut(&mut Self)) {
        self.for_each_layer(&mut |layer| {
            edit(layer);
            let members = layer.members.values_mut().map(|member| &mut member.node);
            let children =
                members.chain(layer.items.as_deref_mut()).chain(layer.values.as_deref_mut());
            children.for_each(|child| child.walk_mut(edit));
        });
    }

    /// Narrows this node to the values that also meet `other`. Its own notes come first.
    pub(crate) fn meet(&mut self, other: Self) {
        self.types = self.types.and(other.types);
        self.limits.tighten(other.limits);
        for (own, other) in [(&mut self.items, other.items), (&mut self.values, other.values)] {
            match (own, other) {
                (Some(own), Some(other)) => own.meet(*other),
                (own, other) => *own = own.take().or(other),
            }
        }
        let offset = self.members.len();
        for (name, member) in other.members {
            match self.members.get_mut(&name) {
                Some(own) => {
                    own.is_demanded |= member.is_required();
                    own.node.meet(member.node);
                }
                None => {
                    self.members
                        .insert(name, Member { position: offset + member.position, ..member });
                }
            }
        }
        self.keeps_unknown |= other.keeps_unknown;
        self.is_embedded |= other.is_embedded;
        self.choices.extend(other.choices);
        self.default = self.default.take().or(other.default);
        if self.topology == Topology::default() {
            self.topology = other.topology;
        }
        self.rules.extend(other.rules);
        self.groups.extend(other.groups);
        self.notes.fill_from(other.notes);
    }
}

impl Notes {
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.title = self.title.take().or(other.title);
        self.description = self.description.take().or(other.description);
        self.example = self.example.take().or(other.example);
        self.external_docs = self.external_docs.take().or(other.external_docs);
        self.max_desc_len = self.max_desc_len.or(other.max_desc_len);
        self.origin = self.origin.or(other.origin);
        if self.variants.is_empty() {
            self.variants = other.variants;
        }
        self.faults.extend(other.faults);
    }
}
