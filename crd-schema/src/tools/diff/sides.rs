//! The two whole schemas of a version, for the questions that look above the value at hand.

use crate::cel::compose::uses_old_self;
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, parse};
use crate::meaning::{ValueSet, property, recover};
use crate::model::{
    Edge, Junctor, ListType, MapType, Path, Rule, Schema, Step, Types, Version, fingerprint,
};
use crate::tools::proof::{Demand, follows};

pub(super) struct Sides<'a> {
    pub(super) old: ValueSet,
    pub(super) new: ValueSet,
    new_version: &'a Version,
}

impl<'a> Sides<'a> {
    pub(super) fn of(old: &Version, new: &'a Version) -> Self {
        Self { old: recover(&old.schema), new: recover(&new.schema), new_version: new }
    }

    /// Whether every value at `path` that was valid meets the demand.
    pub(super) fn always_met(&self, path: &Path, demand: Demand<'_>) -> bool {
        follows(&self.old, &self.new, path, demand)
    }

    /// Whether the new schema makes the demand in other words.
    pub(super) fn still_demands(&self, path: &Path, demand: Demand<'_>) -> bool {
        has_logic(&self.new, path) && follows(&self.new, &self.new, path, demand)
    }

    /// Whether the old schema has a rule or a junctor here or above, from which a keyword may follow.
    pub(super) fn had_logic(&self, path: &Path) -> bool {
        has_logic(&self.old, path)
    }

    /// Whether only a write to `/status` can set the value.
    pub(super) fn is_in_status_subresource(&self, path: &Path) -> bool {
        self.new_version.status_subresource && is_in_status(path)
    }

    /// Whether server-side apply replaces the value along with something around it.
    pub(super) fn is_inside_atomic(&self, path: &Path) -> bool {
        let is_atomic = |set: &ValueSet| match set.types.is_only(Types::LIST) {
            true => set.topology.list_type.is_none_or(|ty| ty == ListType::Atomic),
            false => set.topology.map_type == Some(MapType::Atomic),
        };
        let above = |root| along(root, path).take(path.steps().len()).any(is_atomic);
        above(&self.old) || above(&self.new)
    }

    /// Whether a rule of the new schema may read the value.
    pub(super) fn is_read(&self, path: &Path) -> bool {
        let named = path.steps().iter().enumerate().rev().find_map(|(depth, step)| match step {
            Step::Property(name) => Some((depth, name.as_str())),
            _ => None,
        });
        along(&self.new, path).enumerate().any(|(depth, set)| {
            // A rule on the field itself needs no name to reach its items.
            let name = named.filter(|(holder, _)| depth <= *holder).map(|(_, name)| name);
            let selects = |expr: &Expr| match &expr.kind {
                ExprKind::Select { field, .. } => Some(&*property(field)) == name,
                ExprKind::Literal(Literal::String(key)) => Some(key.as_str()) == name,
                _ => false,
            };
            set.unread_rules().any(|rule| name.is_none() || has_part(rule, &selects))
        })
    }

    /// Whether the value is part of an item that may have to differ from the others.
    pub(super) fn is_in_unique_item(&self, path: &Path) -> bool {
        let is_item = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Ident(_) | ExprKind::Index { .. })
                && !expr.is_name("self")
                && !expr.is_name("oldSelf")
        };
        let compares_items = |expr: &Expr| match &expr.kind {
            ExprKind::Binary { op: BinaryOp::Equal | BinaryOp::NotEqual, left, right } => {
                is_item(left) && is_item(right)
            }
            _ => expr.as_call("distinct").is_some(),
        };
        along(&self.new, path).take(path.steps().len()).any(|set| {
            set.topology.list_type == Some(ListType::Set)
                || set.unread_rules().any(|rule| has_part(rule, &compares_items))
        })
    }

    /// Whether an `enum` lists the whole of the value, or of one around it.
    pub(super) fn is_listed_whole(&self, path: &Path) -> bool {
        along(&self.new, path).flat_map(ValueSet::layers).any(|set| set.limits.allowed.is_some())
    }

    /// Whether a union, a group or a condition of the new schema speaks of the value from above.
    pub(super) fn is_in_a_junctor(&self, path: &Path) -> bool {
        along(&self.new, path).zip(0..path.steps().len()).any(|(set, depth)| {
            let rest = &path.steps()[depth..];
            counts(set, &rest[0]) && rest.len() == 1
                || set.layers().into_iter().skip(1).any(|layer| reaches(layer, rest))
        })
    }

    /// Whether a rule may compare the value, or something around it, with its old state.
    pub(super) fn is_compared(&self, path: &Path) -> bool {
        along(&self.new, path)
            .flat_map(ValueSet::unread_rules)
            .any(|r| uses_old_self(&r.expression))
    }

    /// Stands for all that the new schema says of the value, its documentation aside.
    pub(super) fn fingerprint(&self, path: &Path) -> String {
        let mut node = self.nodes(path).last().cloned().unwrap_or_default();
        node.walk_mut(false, &mut |node, _| {
            (node.title, node.description, node.example, node.external_docs) = Default::default();
        });
        format!("schema: {}", fingerprint(&serde_json::to_vec(&node).unwrap_or_default()))
    }

    fn nodes(&self, path: &Path) -> impl Iterator<Item = &Schema> {
        let mut steps = path.steps().iter();
        std::iter::successors(Some(&self.new_version.schema), move |node| node.child(steps.next()?))
    }

    /// Stands for the new junctors here and above.
    pub(super) fn junctors_fingerprint(&self, path: &Path) -> String {
        let arms =
            self.nodes(path).flat_map(Schema::children).filter_map(|(edge, arm)| match edge {
                Edge::Arm(junctor, _) => Some((Junctor::as_str(junctor), arm)),
                _ => None,
            });
        let text = serde_json::to_vec(&Vec::from_iter(arms)).unwrap_or_default();
        format!("junctors: {}", fingerprint(&text))
    }
}

pub(super) fn is_in_status(path: &Path) -> bool {
    matches!(path.steps().first(), Some(Step::Property(name)) if name == "status")
}

/// The root and each set on the way to `path`, as far as there are any.
fn along<'s>(root: &'s ValueSet, path: &Path) -> impl Iterator<Item = &'s ValueSet> {
    let mut steps = path.steps().iter();
    std::iter::successors(Some(root), move |set| set.child(steps.next()?))
}

/// A rule that does not parse may have any.
fn has_part(rule: &Rule, is_wanted: &dyn Fn(&Expr) -> bool) -> bool {
    let Ok(tree) = parse(&rule.expression) else { return true };
    let mut pending = vec![&tree];
    std::iter::from_fn(|| pending.pop().inspect(|expr| pending.extend(expr.children())))
        .any(is_wanted)
}

fn has_logic(root: &ValueSet, path: &Path) -> bool {
    along(root, path).any(|set| set.has_junctors() || set.unread_rules().next().is_some())
}

/// Whether a narrowing set says anything of the value at `steps` below it.
fn reaches(set: &ValueSet, steps: &[Step]) -> bool {
    let Some((first, rest)) = steps.split_first() else { return true };
    set.layers().into_iter().any(|layer| {
        counts(layer, first) || layer.child(first).is_some_and(|child| reaches(child, rest))
    })
}

/// Whether it matters to a group or a union of the object that it has this key.
fn counts(object: &ValueSet, key: &Step) -> bool {
    let Step::Property(name) = key else { return false };
    object.groups.iter().any(|group| group.members.contains(name))
        || object.arms().any(|arm| arm.owns.contains(name))
}
