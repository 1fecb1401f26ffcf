//! Walks over all the sets below one. Members that variants share are visited once.

use std::collections::{HashMap, HashSet};

use super::ValueSet;
use super::members::Members;
use crate::model::order::sorted_by;
use crate::model::{CollectVec, Origin, Path, Step};

struct Walk<'a> {
    path: Path,
    /// Which members have been visited at which place.
    seen: HashSet<(usize, Path)>,
    visit: &'a mut dyn FnMut(&ValueSet, &Path),
}

impl Walk<'_> {
    fn set(&mut self, set: &ValueSet, is_in_choice: bool) {
        let is_in_choice = is_in_choice || !set.choices.is_empty();
        for layer in set.layers() {
            (self.visit)(layer, &self.path);
            let identity = layer.members.identity().filter(|_| is_in_choice);
            if identity.is_none_or(|identity| self.seen.insert((identity, self.path.clone()))) {
                let members =
                    sorted_by(&layer.members.iter().collect_vec(), |(_, member)| member.position);
                for (name, member) in members {
                    self.child(Step::Property(name.clone()), &member.set, is_in_choice);
                }
            }
            for (step, child) in [(Step::Items, &layer.items), (Step::Values, &layer.values)] {
                if let Some(child) = child {
                    self.child(step, child, is_in_choice);
                }
            }
        }
    }

    fn child(&mut self, step: Step, set: &ValueSet, is_in_choice: bool) {
        self.path.push(step);
        self.set(set, is_in_choice);
        self.path.pop();
    }
}

/// Members before and after an edit. Holding the first keeps its identity from being used again.
type Edited = HashMap<usize, (Members, Members)>;

impl ValueSet {
    /// Visits every set below, and every layer, with members in their order of declaration.
    pub(crate) fn walk(&self, visit: &mut dyn FnMut(&Self, &Path)) {
        Walk { path: Path::default(), seen: HashSet::new(), visit }.set(self, false);
    }

    /// As [`Self::walk`], with the origin of each set or else of the nearest one above it.
    pub(crate) fn walk_with_origins(&self, visit: &mut dyn FnMut(&Self, &Path, Option<Origin>)) {
        let mut origins: Vec<(usize, Origin)> = vec![];
        self.walk(&mut |set, path| {
            let depth = path.steps().len();
            while origins.last().is_some_and(|(known_at, _)| *known_at > depth) {
                origins.pop();
            }
            if let Some(origin) = set.docs.origin {
                origins.push((depth, origin));
            }
            visit(set, path, origins.last().map(|(_, origin)| *origin));
        });
    }

    pub(crate) fn walk_mut(&mut self, edit: &mut dyn FnMut(&mut Self)) {
        self.edit_below(edit, &mut Edited::new());
    }

    fn edit_below(&mut self, edit: &mut dyn FnMut(&mut Self), edited: &mut Edited) {
        self.for_each_layer(&mut |layer| {
            edit(layer);
            for child in [&mut layer.items, &mut layer.values].into_iter().flatten() {
                child.edit_below(edit, edited);
            }
            let Some(identity) = layer.members.identity() else { return };
            if let Some((_, after)) = edited.get(&identity) {
                return layer.members = after.clone();
            }
            let before = layer.members.clone();
            for member in layer.members.values_mut() {
                member.set.edit_below(edit, edited);
            }
            edited.insert(identity, (before, layer.members.clone()));
        });
    }
}
