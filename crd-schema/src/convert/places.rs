//! The parts of a value that server-side apply can own, and their names.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use super::canonical;
use crate::meaning::ValueSet;
use crate::model::{Json, ListType, MapType};

/// The way from the top of a section: keys of objects, and names of items.
pub(super) type Place = Vec<String>;

pub(super) struct Owned<'a> {
    pub(super) name: String,
    pub(super) value: &'a Json,
    pub(super) set: &'a ValueSet,
    pub(super) is_optional: bool,
    /// The keys of its list, if it is an item. They are its name, and no parts of it.
    pub(super) keys: &'a [String],
}

static ANY: LazyLock<ValueSet> = LazyLock::new(ValueSet::any);

pub(super) fn set_of_field<'a>(set: &'a ValueSet, key: &str) -> &'a ValueSet {
    set.member(key).unwrap_or(&ANY)
}

pub(super) fn set_of_items(set: &ValueSet) -> &ValueSet {
    set.items.as_deref().unwrap_or(&ANY)
}

/// `=` and the keys of each item, or its value in a set. `None` for any other list.
pub(super) fn key_names(items: &[Json], set: &ValueSet) -> Option<Vec<String>> {
    let ty = set.topology.list_type.filter(|ty| *ty != ListType::Atomic)?;
    let mut keys = Vec::from_iter(&set.topology.list_keys);
    keys.sort_unstable();
    let name = |item: &Json| {
        let mut name = String::with_capacity(64);
        name.push('=');
        match ty {
            ListType::Set => canonical::write_value(item, &mut name),
            _ => canonical::write_object(
                &mut keys.iter().filter_map(|key| Some((*key, item.get(key)?))),
                &mut name,
            ),
        }
        name
    };
    Some(items.iter().map(name).collect())
}

/// The same, unless two are equal: the server then takes the list as a whole.
pub(super) fn names_by_key(items: &[Json], set: &ValueSet) -> Option<Vec<String>> {
    key_names(items, set).filter(|names| HashSet::<&String>::from_iter(names).len() == names.len())
}

impl<'a> Owned<'a> {
    pub(super) fn whole(value: &'a Json, set: &'a ValueSet) -> Self {
        Self { name: String::new(), value, set, is_optional: false, keys: &[] }
    }

    /// `None` if it is owned as a whole.
    pub(super) fn parts(&self) -> Option<Vec<Self>> {
        let set = self.set;
        match self.value {
            Json::Object(fields) if set.topology.map_type != Some(MapType::Atomic) => {
                let fields = fields.iter().filter(|(key, _)| !self.keys.contains(key));
                Some(Vec::from_iter(fields.map(|(key, value)| Self {
                    name: key.clone(),
                    is_optional: set.members.get(key).is_none_or(|member| !member.is_required()),
                    ..Self::whole(value, set_of_field(set, key))
                })))
            }
            Json::Array(items) => {
                let named = names_by_key(items, set)?.into_iter().zip(items);
                Some(Vec::from_iter(named.map(|(name, item)| Self {
                    name,
                    is_optional: true,
                    keys: &set.topology.list_keys,
                    ..Self::whole(item, set_of_items(set))
                })))
            }
            _ => None,
        }
    }

    /// Calls `visit` for each part at any depth, holders first.
    pub(super) fn walk(&self, place: &mut Place, visit: &mut dyn FnMut(&Place, &Self)) {
        for part in self.parts().into_iter().flatten() {
            place.push(part.name.clone());
            visit(place, &part);
            part.walk(place, visit);
            place.pop();
        }
    }
}

pub(super) fn places(value: &Json, set: &ValueSet) -> BTreeSet<Place> {
    let mut all = BTreeSet::new();
    Owned::whole(value, set).walk(&mut vec![], &mut |place, _| all.extend([place.clone()]));
    all
}

/// Whether the place is one of these, or inside one.
pub(super) fn is_within(place: &[String], others: &HashSet<&[String]>) -> bool {
    (0..=place.len()).any(|length| others.contains(&place[..length]))
}

pub(super) fn without(value: &Json, set: &ValueSet, gone: &[&Place]) -> Json {
    let mut rest = value.clone();
    remove(&mut rest, set, &mut vec![], &gone.iter().copied().collect());
    rest
}

fn remove(value: &mut Json, set: &ValueSet, place: &mut Place, gone: &HashSet<&Place>) {
    let mut stays = |name: String, part: &mut Json, set| {
        place.push(name);
        let stays = !gone.contains(place);
        remove(part, set, place, gone);
        place.pop();
        stays
    };
    match value {
        Json::Object(fields) => {
            fields.retain(|key, part| stays(key.clone(), part, set_of_field(set, key)));
        }
        Json::Array(items) => {
            let mut names = names_by_key(items, set).into_iter().flatten();
            items.retain_mut(|item| {
                names.next().is_none_or(|name| stays(name, item, set_of_items(set)))
            });
        }
        _ => {}
    }
}
