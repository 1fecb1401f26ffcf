//! The two whole schemas of a version, for the questions that look above the value at hand.

use super::proof::{Demand, follows};
use crate::cel::compose::uses_old_self;
use crate::cel::escape;
use crate::meaning::{ValueSet, recover};
use crate::model::{
    Edge, Junctor, ListType, MapType, Path, Schema, Step, Types, Version, fingerprint,
};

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
        let name = path.steps().iter().rev().find_map(|step| match step {
            Step::Property(name) => Some(name.as_str()),
            _ => None,
        });
        let spellings =
            Vec::from_iter(name.map(str::to_owned).into_iter().chain(name.and_then(escape)));
        along(&self.new, path).enumerate().any(|(depth, set)| {
            let is_own = depth == path.steps().len();
            set.unread_rules()
                .any(|rule| is_own || spellings.iter().any(|name| rule.expression.contains(name)))
        })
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

    /// Stands for the new junctors here and above.
    pub(super) fn junctors_fingerprint(&self, path: &Path) -> String {
        let mut steps = path.steps().iter();
        let nodes =
            std::iter::successors(Some(&self.new_version.schema), |node| match steps.next()? {
                Step::Property(name) => node.properties.get(name),
                Step::Items => node.items.as_deref(),
                _ => node.values(),
            });
        let arms = nodes.flat_map(Schema::children).filter_map(|(edge, arm)| match edge {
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
