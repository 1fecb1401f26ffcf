//! The one walk over a schema.

use super::{Additional, CollectVec, Junctor, Origin, Path, Schema, Step};

/// A [`Step`] that borrows its name, so that a walk allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge<'a> {
    Property(&'a str),
    Items,
    Values,
    Arm(Junctor, usize),
}

impl From<Edge<'_>> for Step {
    fn from(edge: Edge<'_>) -> Self {
        match edge {
            Edge::Property(name) => Self::Property(name.to_owned()),
            Edge::Items => Self::Items,
            Edge::Values => Self::Values,
            Edge::Arm(junctor, index) => Self::Arm(junctor, index),
        }
    }
}

/// A node, and the way by which the walk came to it.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'schema, 'walk> {
    pub(crate) node: &'schema Schema,
    pub(crate) parent: Option<(&'walk Visit<'schema, 'walk>, Edge<'schema>)>,
    /// Whether the node lies anywhere inside `allOf`, `anyOf`, `oneOf` or `not`.
    pub(crate) in_junctor: bool,
}

impl<'schema, 'walk> Visit<'schema, 'walk> {
    /// Each ancestor with the edge that leads down from it, nearest first.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = (&'walk Self, Edge<'schema>)> {
        std::iter::successors(self.parent, |(visit, _)| visit.parent)
    }

    /// Whether the node is a whole resource, with `apiVersion`, `kind` and `metadata`.
    pub(crate) fn is_resource(&self) -> bool {
        self.parent.is_none() || self.node.embedded_resource
    }

    pub(crate) fn path(&self) -> Path {
        let edges = self.ancestors().map(|(_, edge)| edge).collect_vec();
        edges.into_iter().rev().map(Step::from).collect()
    }

    /// The origin of the node, or else of its nearest ancestor that has one.
    pub(crate) fn origin(&self) -> Option<Origin> {
        self.node.origin.or_else(|| self.ancestors().find_map(|(visit, _)| visit.node.origin))
    }
}

impl Schema {
    /// The nodes directly below this one, junctor arms last.
    pub(crate) fn children(&self) -> Children<'_> {
        Children {
            node: self,
            properties: self.properties.iter(),
            items: self.items.as_deref(),
            values: self.values(),
            junctors: Junctor::ALL,
            next_arm: 0,
        }
    }

    pub(crate) fn arms(&self, junctor: Junctor) -> &[Self] {
        match junctor {
            Junctor::AllOf => &self.all_of,
            Junctor::AnyOf => &self.any_of,
            Junctor::OneOf => &self.one_of,
            Junctor::Not => self.not.as_deref().map_or(&[], std::slice::from_ref),
        }
    }

    /// Visits this node and all below it, parents first.
    pub(crate) fn walk<'schema>(&'schema self, visitor: &mut dyn FnMut(&Visit<'schema, '_>)) {
        fn descend<'s>(visit: &Visit<'s, '_>, visitor: &mut dyn FnMut(&Visit<'s, '_>)) {
            visitor(visit);
            for (edge, node) in visit.node.children() {
                let in_junctor = visit.in_junctor || matches!(edge, Edge::Arm(..));
                descend(&Visit { node, parent: Some((visit, edge)), in_junctor }, visitor);
            }
        }
        descend(&Visit { node: self, parent: None, in_junctor: false }, visitor);
    }

    /// Edits this node and all below it, parents first. `edit` is told whether a node is in a junctor.
    pub(crate) fn walk_mut(&mut self, in_junctor: bool, edit: &mut dyn FnMut(&mut Self, bool)) {
        edit(self, in_junctor);
        for child in self.properties.values_mut().chain(self.items.as_deref_mut()) {
            child.walk_mut(in_junctor, edit);
        }
        if let Some(Additional::Schema(values)) = &mut self.additional_properties {
            values.walk_mut(in_junctor, edit);
        }
        let not = self.not.as_deref_mut().map_or(&mut [][..], std::slice::from_mut);
        for arms in [&mut self.all_of[..], &mut self.any_of, &mut self.one_of, not] {
            for arm in arms.iter_mut() {
                arm.walk_mut(true, edit);
            }
        }
    }
}

/// See [`Schema::children`]. A chain of iterators would be compiled anew for each caller.
pub(crate) struct Children<'a> {
    node: &'a Schema,
    properties: std::collections::btree_map::Iter<'a, String, Schema>,
    items: Option<&'a Schema>,
    values: Option<&'a Schema>,
    /// The first of these is being gone through.
    junctors: &'static [Junctor],
    next_arm: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = (Edge<'a>, &'a Schema);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((name, property)) = self.properties.next() {
            return Some((Edge::Property(name), property));
        }
        if let Some(items) = self.items.take() {
            return Some((Edge::Items, items));
        }
        if let Some(values) = self.values.take() {
            return Some((Edge::Values, values));
        }
        while let [junctor, later @ ..] = self.junctors {
            let index = self.next_arm;
            if let Some(arm) = self.node.arms(*junctor).get(index) {
                self.next_arm += 1;
                return Some((Edge::Arm(*junctor, index), arm));
            }
            (self.junctors, self.next_arm) = (later, 0);
        }
        None
    }
}
