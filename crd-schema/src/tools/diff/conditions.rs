//! Changes to a value's unions, groups and conditions.
//!
//! Variants and alternatives are matched up and compared. Any other edit is described, and is
//! breaking unless a proof shows that it refuses nothing.

use std::collections::{BTreeSet, HashMap};

use super::schema::is_new_and_absent;
use super::sides::Sides;
use super::{Log, Note, PROSE, groups, kinds, limits, missing, variants};
use crate::meaning::limits::Limits;
use crate::meaning::value_set::{Condition, GroupCount, Selector};
use crate::meaning::{ValueSet, differ_in_type};
use crate::model::{Json, RESOURCE_FIELDS, Step, Types};
use crate::tools::digest::digest;
use crate::tools::proof::Demand;
use crate::tools::prose::type_names;

/// How many pairs of alternatives are tried against each other.
const MAX_PAIRS: usize = 1024;

/// The old and the new set that declare the value in question, where both sides have one.
pub(super) type Declared<'a> = Option<(&'a ValueSet, &'a ValueSet)>;

/// For the sets that declare a value.
pub(super) fn compare_declared(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    if !old.has_junctors() && !new.has_junctors() {
        return;
    }
    let (breaking, others): (Vec<_>, Vec<_>) = (log
        .draft(|log| compare(old, new, Some((old, new)), log)))
    .into_iter()
    .partition(Note::is_breaking);
    others.into_iter().for_each(|note| log.add(note));
    if breaking.is_empty() {
        return;
    }
    let is_proved = sides.always_met(&log.path, Demand::Junctors(new));
    let to = sides.junctors_fingerprint(&log.path);
    for note in breaking {
        log.add(match is_proved {
            true => note.excused("all that was valid still is"),
            false => Note { to: to.clone(), ..note },
        });
    }
}

fn compare(old: &ValueSet, new: &ValueSet, declared: Declared<'_>, log: &mut Log) {
    if !old.has_junctors() && !new.has_junctors() {
        return;
    }
    variants::compare(old, new, declared, log);
    groups::compare(old, new, declared, log);
    for count in [GroupCount::AtLeast, GroupCount::Exactly] {
        lists_of_alternatives(old, new, count, declared, log);
    }
    negations(old, new, log);
    let [before, after] = [old, new].map(|set| {
        set.conditions.iter().find_map(|condition| match condition {
            Condition::All(demands) => Some(demands),
            _ => None,
        })
    });
    if before.is_some() || after.is_some() {
        let nothing = Box::new(ValueSet::narrowing());
        demands(before.unwrap_or(&nothing), after.unwrap_or(&nothing), declared, log);
    }
}

/// The sets of `these` that `those` does not have.
fn changed<'a>(these: &[&'a ValueSet], those: &[&ValueSet]) -> Vec<&'a ValueSet> {
    let known: HashMap<_, _> = those.iter().map(|set| (digest(set), *set)).collect();
    these.iter().copied().filter(|set| known.get(&digest(set)) != Some(set)).collect()
}

fn reworded(before: Option<String>, after: Option<String>, log: &mut Log) {
    match (before, after) {
        (Some(before), Some(after)) => {
            log.note(
                kinds::CONDITION_CHANGED,
                format!("demanded that {before}, and now that {after}"),
            );
        }
        (None, Some(after)) => {
            log.note(kinds::CONDITION_CHANGED, format!("now demands that {after}"))
        }
        (Some(before), None) => {
            log.note(kinds::LOOSENED, format!("no longer demands that {before}"))
        }
        (None, None) => {}
    }
}

/// Pairs a lone item of each side. Among several, nothing says which became which.
fn paired<T>(mut gone: Vec<T>, mut fresh: Vec<T>) -> Vec<(Option<T>, Option<T>)> {
    if gone.len() == 1 && fresh.len() == 1 {
        return vec![(gone.pop(), fresh.pop())];
    }
    let gone = gone.into_iter().map(|item| (Some(item), None));
    gone.chain(fresh.into_iter().map(|item| (None, Some(item)))).collect()
}

fn negations(old: &ValueSet, new: &ValueSet, log: &mut Log) {
    let [before, after] = [old, new].map(|set| {
        let negations =
            set.conditions.iter().filter(|condition| matches!(condition, Condition::Not(_)));
        negations.flat_map(Condition::sets).collect::<Vec<_>>()
    });
    for (gone, fresh) in paired(changed(&before, &after), changed(&after, &before)) {
        let [was, is] =
            [gone, fresh].map(|refused| refused.map_or(Some(&[][..]), ValueSet::only_values));
        if let Some((was, is)) = was.zip(is) {
            refused_values(was, is, log);
            continue;
        }
        let [gone, fresh] = [gone, fresh].map(|refused| Some(PROSE.negation(refused?, "")));
        reworded(gone, fresh, log);
    }
}

fn refused_values(old: &[Json], new: &[Json], log: &mut Log) {
    for (kind, lead, values) in [
        (kinds::TIGHTENED, "may no longer be", missing(new, old)),
        (kinds::LOOSENED, "may now be", missing(old, new)),
    ] {
        if !values.is_empty() {
            log.note(kind, format!("{lead} {}", PROSE.values(values, "or")));
        }
    }
}

fn lists_of_alternatives(
    old: &ValueSet,
    new: &ValueSet,
    count: GroupCount,
    declared: Declared<'_>,
    log: &mut Log,
) {
    let key = |arms: &[&ValueSet]| arms.iter().map(|arm| digest(arm)).collect::<Vec<_>>();
    let [before, after] = [old, new].map(|set| listed_arms(set, count));
    let [gone, fresh] = [(&before, &after), (&after, &before)].map(|(own, other)| {
        let known: HashMap<_, _> = other.iter().map(|arms| (key(arms), arms)).collect();
        own.iter().filter(|arms| known.get(&key(arms)) != Some(arms)).collect::<Vec<_>>()
    });
    for (gone, fresh) in paired(gone, fresh) {
        let pair = gone.zip(fresh);
        if !pair.is_some_and(|(gone, fresh)| alternatives(gone, fresh, count, declared, log)) {
            let words = |arms: &Vec<_>| PROSE.alternatives(arms, count, "");
            reworded(gone.map(words), fresh.map(words), log);
        }
    }
}

fn listed_arms(set: &ValueSet, count: GroupCount) -> Vec<Vec<&ValueSet>> {
    if count == GroupCount::AtLeast {
        let trials = set.choices.iter().filter(|choice| choice.selector == Selector::Trial);
        return trials.map(|choice| choice.arms.iter().map(|arm| &arm.set).collect()).collect();
    }
    let lists =
        set.conditions.iter().filter(|condition| matches!(condition, Condition::ExactlyOne(_)));
    lists.map(|condition| condition.sets().iter().collect()).collect()
}

/// Reports what changed between two lists of alternatives, and tells whether it could.
fn alternatives(
    old: &[&ValueSet],
    new: &[&ValueSet],
    count: GroupCount,
    declared: Declared<'_>,
    log: &mut Log,
) -> bool {
    let [gone, fresh] = [changed(old, new), changed(new, old)];
    // Under `oneOf`, an arm that appears twice refuses its values.
    if count == GroupCount::Exactly && old.len() - gone.len() != new.len() - fresh.len() {
        return false;
    }
    if differ_in_type(old.iter().copied()) && differ_in_type(new.iter().copied()) {
        // A type that came or went is reported with the value's type.
        for before in &gone {
            for after in fresh.iter().filter(|after| after.types.meets(before.types.non_null())) {
                demands(before, after, declared, log);
            }
        }
        return true;
    }
    // Under `oneOf`, a new arm also refuses the values that it shares with an old one.
    if fresh.is_empty() || gone.is_empty() && count == GroupCount::AtLeast {
        for (kind, lead, arms) in
            [(kinds::TIGHTENED, "no longer", gone), (kinds::VALUES_ADDED, "now also", fresh)]
        {
            for arm in arms {
                log.note(kind, format!("{lead} allows that {}", PROSE.demands(arm, "")));
            }
        }
        return true;
    }
    // Arms that gained a ban on a new field, beside the arms for those new fields.
    let allows_as_much = count == GroupCount::AtLeast
        && gone.len() * fresh.len() <= MAX_PAIRS
        && gone.iter().all(|before| fresh.iter().any(|after| allows_all(before, after, declared)));
    if allows_as_much {
        let kind = if new.len() > old.len() { kinds::VALUES_ADDED } else { kinds::LOOSENED };
        log.note(kind, "its alternatives changed, and allow all that they did");
    }
    allows_as_much
}

fn allows_all(old: &ValueSet, new: &ValueSet, declared: Declared<'_>) -> bool {
    !Log::default().draft(|log| narrowed(old, new, declared, log)).iter().any(Note::is_breaking)
}

/// The limits of `arm`, with those of its declaration where `other` has one and it has none.
/// A limit moves from a declaration into its variants when a new variant does not share it.
fn inheriting(arm: &Limits, declared: Option<&ValueSet>, other: &Limits) -> Box<Limits> {
    let mut limits = Box::new(arm.clone());
    let Some(declared) = declared.map(|set| &set.limits) else { return limits };
    let none = Limits::default();
    macro_rules! inherit {
        ($($($field:ident).+),+) => {$(
            if arm.$($field).+ == none.$($field).+ && other.$($field).+ != none.$($field).+ {
                limits.$($field).+.clone_from(&declared.$($field).+);
            }
        )+};
    }
    inherit!(minimum, maximum, multiples, is_non_zero, patterns, formats, allowed);
    inherit!(length.min, length.max, items.min, items.max, properties.min, properties.max);
    limits
}

/// Compares two narrowing sets, their types first.
pub(super) fn narrowed(old: &ValueSet, new: &ValueSet, declared: Declared<'_>, log: &mut Log) {
    // A type that the declaration lost is reported there.
    let kept = declared.map_or(Types::ALL, |(old, new)| old.types & new.types);
    let before = old.types & kept;
    if !new.types.covers(before.non_null()) {
        let [before, after] = [before, new.types].map(type_names);
        return log.note(kinds::TYPE_CHANGED, format!("the type went from {before} to {after}"));
    }
    match (before.meets(Types::NULL), (new.types & kept).meets(Types::NULL)) {
        (true, false) => log.note(kinds::TIGHTENED, "may no longer be null"),
        (false, true) => log.note(kinds::LOOSENED, "may now be null"),
        _ => {}
    }
    demands(old, new, declared, log);
}

/// Compares what two narrowing sets demand of the types that both admit.
fn demands(old: &ValueSet, new: &ValueSet, declared: Declared<'_>, log: &mut Log) {
    let (before, after) = declared.unzip();
    let shared =
        old.types & new.types & declared.map_or(Types::ALL, |(old, new)| old.types & new.types);
    limits::compare(
        &inheriting(&old.limits, before, &new.limits),
        &inheriting(&new.limits, after, &old.limits),
        shared,
        &|_| false,
        log,
    );
    let nothing = Box::new(ValueSet::narrowing());
    for name in old.members.keys().chain(new.members.keys()).collect::<BTreeSet<_>>() {
        // Every resource has these, whatever its schema says.
        if log.path.steps().is_empty() && RESOURCE_FIELDS.contains(&name.as_str()) {
            continue;
        }
        log.path.push(Step::Property(name.clone()));
        let members = declared.map(|(old, new)| (old.member(name), new.member(name)));
        let is_removed = matches!(members, Some((Some(_), None)));
        let is_filled_in = matches!(members, Some((_, Some(new))) if new.default.is_some());
        let requires = |set: Option<&ValueSet>| set.is_some_and(|set| set.requires(name));
        match (old.requires(name), new.requires(name)) {
            (false, true) if !is_filled_in && !requires(before) => {
                log.note(kinds::FIELD_REQUIRED, "is now required")
            }
            (true, false) if !is_removed && !requires(after) => {
                log.note(kinds::FIELD_OPTIONAL, "is no longer required")
            }
            _ => {}
        }
        let [was, is] = [old, new].map(|set| set.member(name).unwrap_or(&nothing));
        let members = members.and_then(|(old, new)| old.zip(new));
        match (was.is_unset(), is.is_unset()) {
            _ if is_removed
                || declared.is_some_and(|(old, new)| is_new_and_absent(old, new, name)) => {}
            (false, true) => log.note(kinds::TIGHTENED, "may no longer be set"),
            (true, false) => log.note(kinds::LOOSENED, "may now be set"),
            _ => narrowed(was, is, members, log),
        }
        log.path.pop();
    }
    if old.items.is_some() || new.items.is_some() {
        let [was, is] = [old, new].map(|set| set.items.as_deref().unwrap_or(&nothing));
        let items = declared.and_then(|(old, new)| old.items.as_deref().zip(new.items.as_deref()));
        log.path.push(Step::Items);
        narrowed(was, is, items, log);
        log.path.pop();
    }
    compare(old, new, declared, log);
}
