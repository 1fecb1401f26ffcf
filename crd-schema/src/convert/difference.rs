//! What a round trip loses: the entries that lead from its result back to the original.

use std::collections::HashMap;

use super::annotation::{Change, Entry};
use super::canonical;
use super::matching::{item_names, sources_by_key, sources_by_likeness};
use super::places::{Place, names_by_key, set_of_field, set_of_items};
use crate::meaning::ValueSet;
use crate::model::Json;

pub(super) fn entries(result: Option<&Json>, original: &Json, set: &ValueSet) -> Vec<Entry> {
    let mut finder = Finder::default();
    finder.value(result, Some(original), set);
    finder.entries
}

#[derive(Default)]
struct Finder {
    place: Place,
    entries: Vec<Entry>,
}

impl Finder {
    fn note(&mut self, change: Change) {
        self.entries.push(Entry { at: self.place.clone(), change });
    }

    fn below(
        &mut self,
        name: &str,
        result: Option<&Json>,
        original: Option<&Json>,
        set: &ValueSet,
    ) {
        if result != original {
            self.place.push(name.to_owned());
            self.value(result, original, set);
            self.place.pop();
        }
    }

    fn value(&mut self, result: Option<&Json>, original: Option<&Json>, set: &ValueSet) {
        match (result, original) {
            (Some(Json::Object(result)), Some(Json::Object(original))) => {
                let added = result.keys().filter(|key| !original.contains_key(*key));
                for key in original.keys().chain(added) {
                    self.below(key, result.get(key), original.get(key), set_of_field(set, key));
                }
            }
            (Some(Json::Array(result)), Some(Json::Array(original)))
                if result == original || self.list(result, original, set).is_some() => {}
            _ if result == original => {}
            _ => self
                .note(Change::Value { found: result.map(canonical::hash), was: original.cloned() }),
        }
    }

    /// `None`, with nothing noted, if the items cannot be told from one another.
    fn list(&mut self, result: &[Json], original: &[Json], set: &ValueSet) -> Option<()> {
        let names = item_names(result, set);
        let (sources, own_names) = match names_by_key(original, set) {
            Some(own_names) => {
                let keys = &set.topology.list_keys;
                (sources_by_key((result, &names), (original, &own_names), keys), own_names)
            }
            None => {
                let sources =
                    sources_by_likeness(&Vec::from_iter(result), &Vec::from_iter(original));
                sources.iter().all(Option::is_some).then_some(())?;
                (sources, Vec::from_iter((0..original.len()).map(|index| format!("+{index}"))))
            }
        };

        // An item keeps the name under which a restore will meet it.
        let mut order = own_names.clone();
        let mut is_lost = vec![true; original.len()];
        for ((name, item), source) in names.iter().zip(result).zip(&sources) {
            self.below(name, Some(item), source.map(|index| &original[index]), set_of_items(set));
            if let Some(index) = *source {
                (order[index], is_lost[index]) = (name.clone(), false);
            }
        }
        let mut lost = Vec::from_iter((0..original.len()).filter(|index| is_lost[*index]));
        lost.sort_by_key(|index| &own_names[*index]);
        for index in &lost {
            self.below(&own_names[*index], None, Some(&original[*index]), set_of_items(set));
        }
        if !sources.iter().flatten().chain(&lost).is_sorted() {
            self.note(Change::Order { from: names, order });
        }
        Some(())
    }
}

/// The places at which two values differ, but for the order of items that have keys.
pub(super) fn disagreements(one: &Json, other: &Json, set: &ValueSet) -> Vec<Place> {
    fn parts<'a>(value: &'a Json, set: &'a ValueSet) -> HashMap<String, (&'a Json, &'a ValueSet)> {
        match value {
            Json::Object(fields) => {
                fields.iter().map(|(key, it)| (key.clone(), (it, set_of_field(set, key)))).collect()
            }
            Json::Array(items) => {
                let names = names_by_key(items, set);
                let names =
                    names.unwrap_or_else(|| (0..items.len()).map(|it| it.to_string()).collect());
                names.into_iter().zip(items.iter().map(|item| (item, set_of_items(set)))).collect()
            }
            _ => HashMap::new(),
        }
    }
    match (one, other) {
        _ if one == other => return vec![],
        (Json::Object(_), Json::Object(_)) | (Json::Array(_), Json::Array(_)) => {}
        _ => return vec![Place::new()],
    }
    let (mut others, mut found) = (parts(other, set), vec![]);
    for (name, (own, set)) in parts(one, set) {
        let inner =
            others.remove(&name).map_or(vec![vec![]], |(other, _)| disagreements(own, other, set));
        found.extend(inner.into_iter().map(|rest| [vec![name.clone()], rest].concat()));
    }
    found.extend(others.into_keys().map(|name| vec![name]));
    found
}
