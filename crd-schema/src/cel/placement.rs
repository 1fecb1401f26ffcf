//! What a rule's place in the schema means for it.

use super::names::escape;
use super::node::{Kind, Node};
use super::site::Site;
use crate::model::{Edge, ListType, Path, Schema, Type, Visit};

/// A rule with its surroundings.
pub(super) struct Placed<'s> {
    pub(super) site: Site<'s>,
    /// What `self` is, or else the place of the node that has no CEL type.
    pub(super) node: Result<Node<'s>, Path>,
    /// The lists and maps above the rule, which multiply its cost.
    pub(super) containers: Vec<&'s Schema>,
    /// The outermost list above the rule whose items have no old value to be compared with.
    pub(super) unpaired_list: Option<Path>,
}

pub(super) fn placed_rules(schema: &Schema) -> Vec<Placed<'_>> {
    let mut rules = Vec::new();
    schema.walk(&mut |visit| {
        rules.extend(Site::all(visit).into_iter().map(|site| {
            let above = || visit.ancestors().map(|(ancestor, _)| ancestor);
            let unpaired = visit.ancestors().filter(|(list, edge)| {
                *edge == Edge::Items && list.node.list_type != Some(ListType::Map)
            });
            Placed {
                site,
                node: own_node(visit),
                containers: above().map(|it| it.node).filter(|it| is_container(it)).collect(),
                unpaired_list: unpaired.last().map(|(list, _)| list.path()),
            }
        }));
    });
    rules
}

fn is_container(schema: &Schema) -> bool {
    match schema.ty {
        Some(Type::Array) => true,
        Some(Type::Object) => schema.additional_properties.is_some(),
        _ => false,
    }
}

/// Below another rule, the server takes a node's type from that of its parent. So the parent must
/// have one, and a resource's `metadata.name` is the server's own and not the declared one.
fn own_node<'s>(visit: &Visit<'s, '_>) -> Result<Node<'s>, Path> {
    let mut line: Vec<_> = visit.ancestors().map(|(ancestor, _)| ancestor).collect();
    line.reverse();
    line.push(visit);
    let mut line = line.into_iter().skip_while(|it| it.node.rules.is_empty());
    let alone =
        |it: &Visit<'s, '_>| Node::new(it.node, it.parent.is_none()).ok_or_else(|| it.path());
    let first = alone(line.next().unwrap_or(visit))?;
    line.try_fold(first, |parent, child| {
        let inherited = match (child.parent, parent.kind()) {
            (Some((_, Edge::Property(name))), Kind::Object) => {
                escape(name).and(parent.property(name))
            }
            (Some((_, Edge::Items | Edge::Values)), Kind::List(member) | Kind::Map(member)) => {
                Some(member)
            }
            // The schema has `items` or `additionalProperties`, but its type has no members.
            (Some((_, Edge::Items | Edge::Values)), _) => return Err(child.path()),
            _ => None,
        };
        inherited.map_or_else(|| alone(child), Ok)
    })
}
