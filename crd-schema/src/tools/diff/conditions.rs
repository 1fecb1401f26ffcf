//! Changes inside `allOf`, `anyOf`, `oneOf` and `not`.
//!
//! The variants of a union are matched up and compared. Any other edit is described, for review.

use std::collections::{BTreeMap, BTreeSet};

use super::schema::is_new_and_absent;
use super::{Log, PROSE, code, kinds, limits, missing};
use crate::meaning::Variant;
use crate::model::{Json, Schema, Step, Types};
use crate::server::validate::admits;
use crate::tools::prose::kind_names;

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
    ownership(&gone, &fresh, holders, log);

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

/// By the words that say when each applies.
type Variants<'a> = BTreeMap<String, Variant<'a>>;

fn variants<'a>(arms: &[&'a Schema]) -> Variants<'a> {
    let found =
        arms.iter().filter_map(|arm| arm.as_variant()).filter(|it| it.own_fields().is_none());
    let mut variants = Variants::new();
    for variant in found {
        let lead = if variant.among { "where" } else { "unless" };
        let mut when =
            format!("{lead} {} is {}: ", code(variant.tag), PROSE.values(variant.values, "or"));
        if variants.contains_key(&when) {
            when += &format!("(entry {}) ", variants.len() + 1);
        }
        variants.insert(when, variant);
    }
    variants
}

/// Whether both sides let the tag have this value. One that came or went is reported at the tag.
fn is_retained(holders: Holders<'_>, tag: &str, value: &Json) -> bool {
    let allows = |holder: &Schema| holder.properties.get(tag).is_some_and(|it| admits(it, [value]));
    holders.is_none_or(|(old, new)| allows(old) && allows(new))
}

fn union(old: &Variants<'_>, new: &Variants<'_>, holders: Holders<'_>, log: &mut Log) {
    let nothing = Schema::default();
    for (when, variant) in old.iter().chain(new).collect::<BTreeMap<_, _>>() {
        if !variant.among || variant.values.iter().any(|it| is_retained(holders, variant.tag, it)) {
            let [before, after] =
                [old, new].map(|it| it.get(when).map_or(&nothing, |it| it.fields));
            within(when, before, after, holders, log);
        }
    }
}

/// Compares the variants in which each field may be set.
fn ownership(old: &[&Schema], new: &[&Schema], holders: Holders<'_>, log: &mut Log) {
    let [before, after] = [old, new].map(|arms| {
        let mut owners = BTreeMap::new();
        for variant in arms.iter().filter_map(|arm| arm.as_variant()) {
            let fields = variant.own_fields().into_iter().flatten();
            owners.extend(fields.map(|field| ((field, variant.tag), variant.values)));
        }
        owners
    });
    for key @ &(field, tag) in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        let declares = |holder: &Schema| holder.properties.contains_key(field);
        if holders.is_some_and(|(old, new)| declares(old) != declares(new)) {
            continue;
        }
        let every =
            holders.and_then(|(old, _)| old.properties.get(tag)).map_or(&[][..], Schema::choices);
        log.path.push(Step::Property(field.to_owned()));
        match (before.get(key), after.get(key)) {
            (None, Some(owners)) if every.is_empty() => {
                let message = format!(
                    "may now be set only where {} is {}",
                    code(tag),
                    PROSE.values(*owners, "or")
                );
                log.note(kinds::TIGHTENED, message);
            }
            (Some(_), None) => {
                log.note(kinds::LOOSENED, format!("may now be set whatever {} is", code(tag)))
            }
            (was, now) => {
                let [was, now] = [was, now].map(|owners| owners.copied().unwrap_or(every));
                for (kind, change, mut values) in [
                    (kinds::TIGHTENED, "no longer", missing(was, now)),
                    (kinds::LOOSENED, "now", missing(now, was)),
                ] {
                    values.retain(|value| is_retained(holders, tag, value));
                    if !values.is_empty() {
                        let values = PROSE.values(values, "or");
                        log.note(
                            kind,
                            format!("may {change} be set where {} is {values}", code(tag)),
                        );
                    }
                }
            }
        }
        log.path.pop();
    }
}

fn within(context: &str, old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    let outer = log.context.len();
    log.context += context;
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
        if Types::tell_apart(old) && Types::tell_apart(new) {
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

fn allows_all(old: &Schema, new: &Schema, holders: Holders<'_>) -> bool {
    let mut log = Log::default();
    arm(old, new, holders, &mut log);
    let harmless = |kind: &kinds::Kind| {
        kind.impact != super::Impact::Breaking && kind != kinds::CONDITION_CHANGED
    };
    new.kinds().covers(old.kinds())
        && log.versions_by_change.keys().all(|(kind, ..)| harmless(kind))
}

/// The limits of `arm`, and those of its holder that stand where `other` has one and it has none.
/// A limit moves from a node into its variants when a new variant does not share it.
fn inheriting(arm: &Schema, holder: Option<&Schema>, other: &Schema) -> Schema {
    let holder = holder.unwrap_or(arm);
    let mut limits = Schema { ty: arm.ty, ..Schema::default() };
    macro_rules! inherit {
        ($($keyword:ident $(+ $flag:ident)?),+) => {$(
            let source = if arm.$keyword.is_none() && other.$keyword.is_some() { holder } else { arm };
            limits.$keyword.clone_from(&source.$keyword);
            $(limits.$flag = source.$flag;)?
        )+};
    }
    inherit!(
        minimum + exclusive_minimum,
        maximum + exclusive_maximum,
        multiple_of,
        format,
        pattern
    );
    inherit!(min_length, max_length, min_items, max_items, min_properties, max_properties);
    let inherits = arm.choices().is_empty() && !other.choices().is_empty();
    limits.enum_values = if inherits { holder.choices() } else { arm.choices() }.to_vec();
    limits
}

/// Compares two arms that apply to the same values.
fn arm(old: &Schema, new: &Schema, holders: Holders<'_>, log: &mut Log) {
    let (before, after) = holders.unzip();
    limits::compare(&inheriting(old, before, new), &inheriting(new, after, old), log);
    let [always_was, always_is] = [before, after]
        .map(|holder| holder.iter().flat_map(|it| &it.required).collect::<BTreeSet<_>>());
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
            (false, true) if !always_was.contains(name) => {
                log.note(kinds::FIELD_REQUIRED, "is now required")
            }
            (true, false) if !removed && !always_is.contains(name) => {
                log.note(kinds::FIELD_OPTIONAL, "is no longer required")
            }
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
    let before = holders.map_or(Types::NOT_NULL, |(declared, _)| declared.kinds()) & old.kinds();
    if new.kinds().covers(before) {
        arm(old, new, holders, log);
    } else {
        let [before, after] = [before, new.kinds()].map(kind_names);
        log.note(kinds::TYPE_CHANGED, format!("the type went from {before} to {after}"));
    }
}
