//! The one walk over a schema.

use super::{Additional, Junctor, Origin, Path, Schema, Step};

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
        let edges: Vec<_> = self.ancestors().map(|(_, edge)| edge).collect();
        edges.into_iter().rev().map(Step::from).collect()
    }

    /// The origin of the node, or else of its nearest ancestor that has one.
    pub(crate) fn origin(&self) -> Option<Origin> {
        self.node.origin.or_else(|| self.ancestors().find_map(|(visit, _)| visit.node.origin))
    }
}

impl Schema {
    /// The nodes directly below this one, junctor arms last.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Edge<'_>, &Self)> {
        let junctors = [
            (Junctor::AllOf, self.all_of.as_slice()),
            (Junctor::AnyOf, &self.any_of),
            (Junctor::OneOf, &self.one_of),
            (Junctor::Not, self.not.as_deref().map_or(&[], std::slice::from_ref)),
        ];
        let arms = junctors.into_iter().flat_map(|(junctor, arms)| {
            arms.iter().enumerate().map(move |(index, arm)| (Edge::Arm(junctor, index), arm))
        });
        (self.properties.iter().map(|(name, child)| (Edge::Property(name), child)))
            .chain(self.items.as_deref().map(|items| (Edge::Items, items)))
            .chain(self.values().map(|values| (Edge::Values, values)))
            .chain(arms)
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

    /// Edits this node and all below it, parents first.
    pub(crate) fn walk_mut(&mut self, edit: &mut dyn FnMut(&mut Self)) {
        edit(self);
        let values = match &mut self.additional_properties {
            Some(Additional::Schema(values)) => Some(&mut **values),
            _ => None,
        };
        (self.properties.values_mut())
            .chain(self.items.as_deref_mut())
            .chain(values)
            .chain(&mut self.all_of)
            .chain(&mut self.any_of)
            .chain(&mut self.one_of)
            .chain(self.not.as_deref_mut())
            .for_each(|child| child.walk_mut(edit));
    }
}
