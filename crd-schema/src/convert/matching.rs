//! Names the items of a list, and finds the item that each came from.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};

use super::canonical;
use super::places::key_names;
use crate::meaning::ValueSet;
use crate::model::Json;

/// By key if no other has it, or else by content. An item that has equals is also named by how many
/// there are, since after one of them is removed nothing tells which it was.
pub(super) fn item_names(items: &[Json], set: &ValueSet) -> Vec<String> {
    let by_content = |item| format!("#{}", canonical::hash(item));
    let mut names = key_names(items, set).unwrap_or_else(|| items.iter().map(by_content).collect());
    for position in repeated(&names).into_iter().flatten() {
        names[position] = by_content(&items[position]);
    }
    for equals in repeated(&names) {
        for (position, number) in equals.iter().zip(1..) {
            names[*position] += &format!(".{number}/{}", equals.len());
        }
    }
    names
}

/// The positions of each name that appears several times.
fn repeated(names: &[String]) -> Vec<Vec<usize>> {
    let (mut first, mut all) = (HashMap::with_capacity(names.len()), HashMap::<_, Vec<_>>::new());
    for (position, name) in names.iter().enumerate() {
        let earliest = *first.entry(name).or_insert(position);
        if earliest != position {
            all.entry(earliest).or_insert_with(|| vec![earliest]).push(position);
        }
    }
    all.into_values().collect()
}

/// For each item of a round trip's result, the position of the original with its name, or else with
/// its [likeness](sources_by_likeness).
pub(super) fn sources_by_key(
    (result, names): (&[Json], &[String]),
    (original, own_names): (&[Json], &[String]),
    keys: &[String],
) -> Vec<Option<usize>> {
    if names == own_names {
        return (0..names.len()).map(Some).collect();
    }
    let mut positions = HashMap::<_, usize>::from_iter(own_names.iter().zip(0..));
    let mut sources = Vec::from_iter(names.iter().map(|name| positions.remove(name)));
    let strays = Vec::from_iter((0..names.len()).filter(|index| sources[*index].is_none()));
    let mut others = Vec::from_iter(positions.into_values());
    others.sort_unstable();
    let alike = sources_by_likeness(
        &Vec::from_iter(strays.iter().map(|index| &result[*index])),
        &Vec::from_iter(others.iter().map(|index| &original[*index])),
    );
    for (stray, other) in strays.into_iter().zip(alike) {
        let shares_a_key = |other: &usize| {
            keys.iter().any(|key| result[stray].get(key) == original[*other].get(key))
        };
        sources[stray] = other.map(|index| others[index]).filter(shares_a_key);
    }
    sources
}

/// The same by the fields whose values all survive the round trip, which may have sorted the items
/// or dropped some. Of several that are alike, the first goes with the first.
pub(super) fn sources_by_likeness(result: &[&Json], original: &[&Json]) -> Vec<Option<usize>> {
    if result.len() == original.len()
        && result.iter().zip(original).all(|(part, whole)| is_part_of(part, whole))
    {
        return (0..result.len()).map(Some).collect();
    }
    let [own, others] =
        [result, original].map(|items| Vec::from_iter(items.iter().map(|item| leaves(item))));
    let mut surplus = HashMap::<_, isize>::new();
    for (items, step) in [(&own, -1), (&others, 1)] {
        items.iter().flatten().for_each(|leaf| *surplus.entry(leaf).or_default() += step);
    }
    // A field that some items lose is lacking more often than the dropped items explain.
    let mut lost = HashMap::<_, isize>::new();
    surplus.iter().for_each(|((field, _), count)| *lost.entry(field).or_default() += count);
    let dropped = original.len().cast_signed() - result.len().cast_signed();
    let mut surviving = HashSet::<_>::from_iter(own.iter().flatten().map(|(field, _)| field));
    for ((field, _), count) in &surplus {
        if *count < 0 || lost[field] > dropped {
            surviving.remove(field);
        }
    }
    fn likeness<'a>(leaves: &'a [Leaf<'a>], fields: &HashSet<&Vec<&str>>) -> Vec<&'a Leaf<'a>> {
        leaves.iter().filter(|(field, _)| fields.contains(field)).collect()
    }
    let mut waiting = HashMap::<_, VecDeque<_>>::new();
    for (position, leaves) in others.iter().enumerate() {
        waiting.entry(likeness(leaves, &surviving)).or_default().push_back(position);
    }
    own.iter().map(|leaves| waiting.get_mut(&likeness(leaves, &surviving))?.pop_front()).collect()
}

fn is_part_of(part: &Json, whole: &Json) -> bool {
    match part {
        Json::Object(fields) => fields
            .iter()
            .all(|(key, part)| whole.get(key).is_some_and(|whole| is_part_of(part, whole))),
        _ => part == whole,
    }
}

/// A value that is no object, after the keys that lead from it up to its item.
type Leaf<'a> = (Vec<&'a str>, Cow<'a, str>);

fn leaves(value: &Json) -> Vec<Leaf<'_>> {
    let Json::Object(fields) = value else {
        return vec![(
            vec![],
            value.as_str().map_or_else(|| canonical::text(value).into(), Cow::Borrowed),
        )];
    };
    let mut all = vec![];
    for (key, value) in fields {
        let first = all.len();
        all.append(&mut leaves(value));
        all[first..].iter_mut().for_each(|(keys, _)| keys.push(key));
    }
    all
}
