//! Changes inside `allOf`, `anyOf`, `oneOf` and `not`.
//!
//! The variants of a union are matched up and compared. Any other edit is described, for review.

use std::collections::{BTreeMap, BTreeSet};

use super::schema::is_new_and_absent;
use super::{Log, PROSE, code, kinds, limits};
use crate::model::{Kinds, Schema, Step, Variant};
use crate::render::prose::kind_names;
use crate::validate::admits;

/// How many pairs of alternatives are tried against each other.
const MAX_PAIRS: usize = 1024;

/// The nodes that declare the value which the arms speak of, where both sides have one.
type Holders<'a> = Option<(&'a Schema, &'a Schema)>;

pub(super) fn compare(old: &Schema, new: &Schema, log: &mut Log) {
    junctors(old, new, Some((old, new)), log);
}

fn text(node: &Schema) -> String {
    serde_json::to_string(node).unwrap_or_default()
}

/// The arms of `these` that `those` does not have to the letter.
fn changed<'a>(these: &[&'a Schema], those: &[&Schema]) -> Vec<&'a Schema> {
    let known: BTreeSet<_> = those.iter().map(|arm| text(arm)).collect();
    these.iter().copied().filter(|arm| !known.contains(&text(arm))).collect()
}

fn junctors(old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    let [before, after] = [old, new].map(|node| node.conditions().collect::<Vec<_>>());
    let [gone, mut fresh] = [changed(&before, &after), changed(&after, &before)];
    let [gone_variants, fresh_variants] = [&gone, &fresh].map(|arms| variants(arms));
    union(&gone_variants, &fresh_variants, holders, log);

    fresh.retain(|arm| arm.as_variant().is_none());
    let gone: Vec<_> = gone.into_iter().filter(|arm| arm.as_variant().is_none()).collect();
    if let ([before], [after]) = (gone.as_slice(), fresh.as_slice()) {
        arm(before, after, holders, log);
    } else {
        for condition in gone {
            log.note(
                kinds::LOOSENED,
                format!("no longer demands that {}", PROSE.arm(condition, "")),
            );
        }
        for condition in fresh {
            let message = format!("now demands that {}", PROSE.arm(condition, ""));
            log.note(kinds::CONDITION_CHANGED, message);
        }
    }

    alternatives(old.alternatives(), new.alternatives(), "at least one", holders, log);
    alternatives(&old.one_of, &new.one_of, "exactly one", holders, log);
    if old.negated().map(text) != new.negated().map(text) {
        let [before, after] = [old, new].map(|it| it.negated().map(|not| PROSE.negation(not, "")));
        reworded(before, after, log);
    }
}

fn reworded(before: Option<String>, after: Option<String>, log: &mut Log) {
    match (before, after) {
        (Some(before), Some(after)) => {
            let message = format!("demanded that {before}, and now that {after}");
            log.note(kinds::CONDITION_CHANGED, message);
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

/// By tag and value.
type Variants<'a> = BTreeMap<(&'a str, String), Variant<'a>>;

fn variants<'a>(arms: &[&'a Schema]) -> Variants<'a> {
    let found = arms.iter().filter_map(|arm| arm.as_variant());
    found.map(|it| ((it.tag, PROSE.values(it.values, "or")), it)).collect()
}

fn union(old: &Variants<'_>, new: &Variants<'_>, holders: Holders<'_>, log: &mut Log) {
    let nothing = Schema::default();
    for key @ (tag, values) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (before, after) = (old.get(key), new.get(key));
        // A variant that came or went is reported where the tag's values are.
        let allowed_by = |holder: &Schema, variant: &Variant<'_>| {
            let tag = holder.properties.get(variant.tag);
            tag.is_some_and(|tag| variant.values.iter().any(|value| admits(tag, [value])))
        };
        let on_both_sides = holders.zip(before.or(after)).is_none_or(|((old, new), variant)| {
            allowed_by(old, variant) && allowed_by(new, variant)
        });
        if on_both_sides {
            let [before, after] = [before, after].map(|it| it.map_or(&nothing, |it| it.fields));
            within(format!("where {} is {values}: ", code(tag)), before, after, holders, log);
        }
    }
}

fn within(context: String, old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    let outer = log.context.len();
    log.context += &context;
    arm(old, new, holders, log);
    log.context.truncate(outer);
}

fn alternatives(
    old: &[Schema],
    new: &[Schema],
    how_many: &str,
    holders: Holders<'_>,
    log: &mut Log,
) {
    let [before, after] = [old, new].map(|arms| arms.iter().collect::<Vec<_>>());
    let [gone, fresh] = [changed(&before, &after), changed(&after, &before)];
    if gone.is_empty() && fresh.is_empty() {
        return;
    }
    if !old.is_empty() && !new.is_empty() {
        if one_type_each(old) && one_type_each(new) {
            // A type that came or went is reported with the node's type.
            for (before, after) in gone.iter().flat_map(|a| fresh.iter().map(move |b| (a, b))) {
                if !(before.kinds() & after.kinds()).types().is_empty() {
                    arm(before, after, holders, log);
                }
            }
            return;
        }
        if gone.is_empty() || fresh.is_empty() {
            for (kind, lead, arms) in
                [(kinds::TIGHTENED, "no longer", gone), (kinds::VALUES_ADDED, "now also", fresh)]
            {
                for choice in arms {
                    log.note(kind, format!("{lead} allows that {}", PROSE.arm(choice, "")));
                }
            }
            return;
        }
        // Arms that gained a ban on a new field, beside the arms for those new fields.
        if how_many == "at least one"
            && gone.len() * fresh.len() <= MAX_PAIRS
            && gone.iter().all(|it| fresh.iter().any(|new| allows_all(it, new, holders)))
        {
            let kind = if new.len() > old.len() { kinds::VALUES_ADDED } else { kinds::LOOSENED };
            return log.note(kind, "its alternatives changed, and allow all that they did");
        }
    }
    let [before, after] = [old, new].map(|arms| PROSE.choice(arms, how_many, ""));
    reworded(before, after, log);
}

/// Whether the arms are those of a node of several types.
fn one_type_each(arms: &[Schema]) -> bool {
    let mut seen = BTreeSet::new();
    arms.iter().map(Schema::kinds).all(|kinds| {
        kinds != Kinds::ALL
            && !kinds.types().is_empty()
            && kinds.types().into_iter().all(|ty| seen.insert(ty))
    })
}

fn allows_all(old: &Schema, new: &Schema, holders: Holders<'_>) -> bool {
    let mut log = Log::default();
    arm(old, new, holders, &mut log);
    let harmless = |kind: &kinds::Kind| {
        kind.impact != super::Impact::Breaking && kind != kinds::CONDITION_CHANGED
    };
    new.kinds().covers(old.kinds())
        && log.versions_by_change.keys().all(|(kind, ..)| harmless(kind))
}

/// Compares two arms that apply to the same values.
fn arm(old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    limits::compare(old, new, log);
    let nothing = Schema::default();
    let [was_required, is_required] =
        [old, new].map(|it| it.required.iter().collect::<BTreeSet<_>>());
    let named = old.properties.keys().chain(new.properties.keys());
    for name in named.chain(&old.required).chain(&new.required).collect::<BTreeSet<_>>() {
        log.path.push(Step::Property(name.clone()));
        let declared = holders.map(|(old, new)| [old, new].map(|it| it.properties.get(name)));
        let removed = matches!(declared, Some([Some(_), None]));
        match (was_required.contains(name), is_required.contains(name)) {
            (false, true)
                if declared.is_some_and(|[_, new]| new.is_some_and(|it| it.default.is_some())) => {}
            (false, true) => log.note(kinds::FIELD_REQUIRED, "is now required"),
            (true, false) if !removed => log.note(kinds::FIELD_OPTIONAL, "is no longer required"),
            _ => {}
        }
        let [before, after] = [old, new].map(|it| it.properties.get(name).unwrap_or(&nothing));
        match (before.means_unset(), after.means_unset()) {
            _ if removed || holders.is_some_and(|(old, new)| is_new_and_absent(old, new, name)) => {
            }
            (false, true) => log.note(kinds::TIGHTENED, "may no longer be set"),
            (true, false) => log.note(kinds::LOOSENED, "may now be set"),
            (true, true) => {}
            (false, false) => inner(before, after, declared.and_then(|[a, b]| a.zip(b)), log),
        }
        log.path.pop();
    }
    if old.items.is_some() || new.items.is_some() {
        let [before, after] = [old, new].map(|it| it.items.as_deref().unwrap_or(&nothing));
        let declared =
            holders.and_then(|(old, new)| old.items.as_deref().zip(new.items.as_deref()));
        log.path.push(Step::Items);
        inner(before, after, declared, log);
        log.path.pop();
    }
    junctors(old, new, holders, log);
}

/// Compares what two arms say of one part of the value.
fn inner(old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    let before = holders.map_or(Kinds::ALL, |(declared, _)| declared.kinds()) & old.kinds();
    if new.kinds().covers(before) {
        arm(old, new, holders, log);
    } else {
        let [before, after] = [before, new.kinds()].map(kind_names);
        log.note(kinds::TYPE_CHANGED, format!("the type went from {before} to {after}"));
    }
}
