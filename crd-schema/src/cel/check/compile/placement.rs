//! What a rule's place in the schema means for it.

use crate::cel::check::site::RuleSite;
use crate::cel::names::escape;
use crate::cel::types::{SchemaType, TypedSchema};
use crate::model::{Edge, ListType, Path, Schema, Type, Visit};

/// A rule with its surroundings.
pub(super) struct PlacedRule<'s> {
    pub(super) site: RuleSite<'s>,
    /// What `self` is, or else the place of the node that has no CEL type.
    pub(super) node: Result<TypedSchema<'s>, Path>,
    /// The lists and maps above the rule, which multiply its cost.
    pub(super) containers: Vec<&'s Schema>,
    /// The outermost list above the rule whose items have no old value to be compared with.
    pub(super) unpaired_list: Option<Path>,
}

pub(super) fn placed_rules(schema: &Schema) -> Vec<PlacedRule<'_>> {
    let mut rules = Vec::new();
    schema.walk(&mut |visit| {
        for site in RuleSite::all(visit) {
            let (mut containers, mut unpaired) = (Vec::new(), None);
            for (ancestor, edge) in visit.ancestors() {
                if is_container(ancestor.node) {
                    containers.push(ancestor.node);
                }
                if edge == Edge::Items && ancestor.node.list_type != Some(ListType::Map) {
                    unpaired = Some(ancestor);
                }
            }
            let unpaired_list = unpaired.map(Visit::path);
            rules.push(PlacedRule { site, node: own_node(visit), containers, unpaired_list });
        }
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
fn own_node<'s>(visit: &Visit<'s, '_>) -> Result<TypedSchema<'s>, Path> {
    let alone = || TypedSchema::new(visit.node, visit.parent.is_none()).ok_or_else(|| visit.path());
    let Some((parent, edge)) = visit.parent else { return alone() };
    if visit.ancestors().all(|(ancestor, _)| ancestor.node.rules.is_empty()) {
        return alone();
    }
    let parent = own_node(parent)?;
    let inherited = match (edge, parent.kind()) {
        (Edge::Property(name), SchemaType::Object) => escape(name).and(parent.property(name)),
        (Edge::Items | Edge::Values, SchemaType::List(member) | SchemaType::Map(member)) => {
            Some(member)
        }
        // The schema has `items` or `additionalProperties`, but its type has no members.
        (Edge::Items | Edge::Values, _) => return Err(visit.path()),
        _ => None,
    };
    inherited.map_or_else(alone, Ok)
}
