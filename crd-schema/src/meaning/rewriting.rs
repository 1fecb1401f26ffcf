//! What a type has changed of a value that it read and wrote back.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

use super::ValueSet;
use super::limits::Width;
use super::members::Absence;
use crate::model::{CollectVec, Json, Path};

/// The first place where `written` means something else than `stored`. Filling in what was left
/// out is no change, and neither is another spelling that the set knows of.
#[inline]
pub(crate) fn first_change(set: &ValueSet, stored: &Json, written: &Json) -> Option<Path> {
    change(&[set], stored, written)
}

/// `sets` are those that the variants have for this place.
#[inline]
fn change(sets: &[&ValueSet], stored: &Json, written: &Json) -> Option<Path> {
    let layers = ValueSet::layers_of(sets);
    let any = |holds: fn(&ValueSet) -> bool| layers.iter().any(|layer| holds(layer));
    let float = |value: &Json| match value {
        Json::Integer(whole) => Some(*whole as f64),
        Json::Float(float) => Some(*float),
        _ => None,
    };
    let is_same = match (stored, written) {
        _ if stored == written || any(|set| set.rust.respelling.is_some() || set.is_parsed()) => {
            true
        }
        (Json::Object(stored), Json::Object(written)) => {
            return stored.iter().find_map(|(key, value)| {
                let children = layers.iter().filter_map(|layer| layer.member(key)).collect_vec();
                let stands_for_it = |absence: &Absence| match absence {
                    Absence::Value(default) => change(&children, value, default).is_none(),
                    Absence::Nothing => *value == Json::Null,
                    other => *other == Absence::Unknown,
                };
                let mut members = layers.iter().filter_map(|layer| layer.members.get(key));
                let below = match written.get(key) {
                    Some(written) => change(&children, value, written)?,
                    None if members.any(|member| stands_for_it(&member.absence)) => return None,
                    None => Path::default(),
                };
                Some(Path::default().key(key).joined(&below))
            });
        }
        (Json::Array(stored), Json::Array(written)) => {
            let items = layers.iter().filter_map(|layer| layer.items.as_deref()).collect_vec();
            if any(|set| set.rust.is_set) {
                stored
                    .iter()
                    .all(|item| written.iter().any(|other| change(&items, item, other).is_none()))
            } else if stored.len() == written.len() {
                return stored.iter().zip(written).enumerate().find_map(
                    |(index, (item, other))| {
                        Some(Path::default().index(index).joined(&change(&items, item, other)?))
                    },
                );
            } else {
                false
            }
        }
        _ => float(stored).zip(float(written)).is_some_and(|(stored, written)| {
            any(|set| set.limits.width == Some(Width::Double)) && stored == written
                || any(|set| set.limits.width == Some(Width::Float))
                    && stored as f32 == written as f32
        }),
    };
    (!is_same).then(Path::default)
}
