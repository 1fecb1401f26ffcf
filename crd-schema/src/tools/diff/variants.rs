//! Changes to tagged unions: what each variant demands, and which variants may have each key.

use std::collections::{BTreeMap, BTreeSet};

use super::conditions::{Declared, narrowed};
use super::{Log, PROSE, code, kinds};
use crate::meaning::value_set::Choice;
use crate::meaning::{Membership, ValueSet};
use crate::model::{Json, Step};

pub(super) fn compare(old: &ValueSet, new: &ValueSet, declared: Declared<'_>, log: &mut Log) {
    let [before, after] = [old, new].map(|set| {
        let tagged = set.choices.iter().filter_map(|choice| Some((choice.tag()?.as_str(), choice)));
        tagged.collect::<BTreeMap<_, _>>()
    });
    for tag in before.keys().chain(after.keys()).copied().collect::<BTreeSet<_>>() {
        let old = Union::new(tag, before.get(tag).copied(), old, declared.map(|(old, _)| old));
        let new = Union::new(tag, after.get(tag).copied(), new, declared.map(|(_, new)| new));
        // A tag that came or went is reported at the tag.
        let named: BTreeSet<_> = old.arms.keys().chain(new.arms.keys()).copied().collect();
        let kept: Vec<_> =
            named.into_iter().filter(|name| old.has(name) && new.has(name)).collect();
        demands(tag, [&old, &new], &kept, declared, log);
        ownership(tag, [&old, &new], &kept, declared, log);
    }
}

/// One side of the comparison. Where the schema has no union, every variant demands nothing.
#[derive(Default)]
struct Union<'a> {
    arms: BTreeMap<&'a str, &'a ValueSet>,
    fallback: Option<&'a ValueSet>,
    owners: BTreeMap<&'a str, Vec<&'a str>>,
    /// What the tag's declaration and the set around the union demand of the tag.
    tag: Vec<&'a ValueSet>,
    is_declared: bool,
}

impl<'a> Union<'a> {
    fn new(
        tag: &str,
        choice: Option<&'a Choice>,
        set: &'a ValueSet,
        declared: Option<&'a ValueSet>,
    ) -> Self {
        let mut union = Self {
            is_declared: declared.is_none_or(|object| object.member(tag).is_some()),
            ..Self::default()
        };
        union.tag.extend(
            [Some(set), declared].into_iter().flatten().filter_map(|object| object.member(tag)),
        );
        for arm in choice.iter().flat_map(|choice| &choice.arms) {
            match arm.is_fallback {
                true => union.fallback = Some(&arm.set),
                false => _ = union.arms.insert(&arm.name, &arm.set),
            }
        }
        union.owners =
            choice.map(|choice| BTreeMap::from_iter(choice.owners())).unwrap_or_default();
        union
    }

    fn has(&self, name: &str) -> bool {
        let name = Json::from(name);
        self.is_declared && self.tag.iter().all(|tag| Membership::default().contains(tag, &name))
    }

    /// Whether the tag may have values that nothing lists.
    fn is_open(&self) -> bool {
        self.is_declared && self.tag.iter().all(|tag| tag.limits.allowed.is_none())
    }
}

fn demands(
    tag: &str,
    sides: [&Union<'_>; 2],
    kept: &[&str],
    declared: Declared<'_>,
    log: &mut Log,
) {
    let nothing = Box::new(ValueSet::narrowing());
    let mut compare = |lead: &str, names: &[&str], [old, new]: [Option<&ValueSet>; 2]| {
        let outer = log.context.len();
        log.context += &format!("{lead} {} is {}: ", code(tag), PROSE.tags(names));
        narrowed(old.unwrap_or(&nothing), new.unwrap_or(&nothing), declared, log);
        log.context.truncate(outer);
    };
    for name in kept {
        compare("where", &[name], sides.map(|side| side.arms.get(name).copied().or(side.fallback)));
    }
    if sides.iter().all(|side| side.is_open()) {
        compare("unless", kept, sides.map(|side| side.fallback));
    }
}

fn ownership(
    tag: &str,
    [old, new]: [&Union<'_>; 2],
    kept: &[&str],
    declared: Declared<'_>,
    log: &mut Log,
) {
    for key in old.owners.keys().chain(new.owners.keys()).copied().collect::<BTreeSet<_>>() {
        let declares = |object: &ValueSet| object.members.contains_key(key);
        if declared.is_some_and(|(old, new)| declares(old) != declares(new)) {
            continue;
        }
        log.path.push(Step::Property(key.to_owned()));
        match (old.owners.get(key), new.owners.get(key)) {
            (None, Some(owners)) if old.is_open() => {
                let message =
                    format!("may now be set only where {} is {}", code(tag), PROSE.tags(owners));
                log.note(kinds::TIGHTENED, message);
            }
            (Some(_), None) => {
                log.note(kinds::LOOSENED, format!("may now be set whatever {} is", code(tag)))
            }
            (was, now) => {
                let [was, now] = [was, now].map(|owners| {
                    BTreeSet::from_iter(owners.map_or(kept, Vec::as_slice).iter().copied())
                });
                for (kind, change, names) in [
                    (kinds::TIGHTENED, "no longer", &was - &now),
                    (kinds::LOOSENED, "now", &now - &was),
                ] {
                    let names: Vec<_> =
                        names.into_iter().filter(|name| kept.binary_search(name).is_ok()).collect();
                    if !names.is_empty() {
                        log.note(
                            kind,
                            format!(
                                "may {change} be set where {} is {}",
                                code(tag),
                                PROSE.tags(&names)
                            ),
                        );
                    }
                }
            }
        }
        log.path.pop();
    }
}
