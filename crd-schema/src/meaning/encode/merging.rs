//! What makes server-side apply store the value that was applied.
//!
//! Apply merges an object or a keyed list with what is stored. So it would merge two variants of an
//! enum. And when a manager takes the last entry out of such a value, the server turns the value
//! into null or drops it. A default that is the empty value brings it back; failing that, an atomic
//! value is never merged at all.

use super::{Encoder, Surroundings, is_typeless};
use crate::cel::compose::uses_old_self;
use crate::meaning::members::Absence;
use crate::meaning::recover::{compared_with_old, is_about_each_entry};
use crate::meaning::value_set::{GroupCount, RuleRole, Selector, SetRule};
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, Diagnostic, Json, ListType, MapType, Schema, Type, Types};

#[derive(PartialEq)]
pub(super) enum Remedy {
    Atomic,
    Default(Json),
    /// An emptied value is stored as null, and not refused.
    Nullable,
}

impl Remedy {
    pub(super) fn write(self, schema: &mut Schema) {
        match self {
            Self::Atomic if schema.ty == Some(Type::Array) => {
                schema.list_type = Some(ListType::Atomic)
            }
            Self::Atomic => schema.map_type = Some(MapType::Atomic),
            Self::Default(value) => schema.default = Some(value),
            Self::Nullable => schema.nullable = true,
        }
    }
}

/// Where a value is.
#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    Member(&'a Member),
    /// `spec` or `status`, which is too large a thing to give to one manager.
    Section(&'a Member),
    MapValue,
    /// A keyed list's item, a resource's metadata, or a type by itself.
    Alone,
}

impl Encoder {
    pub(super) fn remedy(
        &mut self,
        set: &ValueSet,
        slot: Slot,
        place: Surroundings,
    ) -> Option<Remedy> {
        if !place.is_merged || !is_granular(set) {
            return None;
        }
        if is_enum(set) {
            let is_flattened_in_section =
                matches!(slot, Slot::Section(_)) && set.rust.reads_every_key;
            let stays_granular =
                set.topology.map_type.is_some() || is_flattened_in_section || set.rust.is_scaled;
            return (!stays_granular).then_some(Remedy::Atomic);
        }
        let empty = emptied(set).filter(|_| !place.keeps_its_topology && !is_frozen(set))?;
        let default = set.default.as_ref().map(|default| &default.value);
        let may_get_default = default.is_none() && !set.is_nullable() && admits_empty(set);
        match slot {
            Slot::Alone => None,
            _ if default == Some(&empty) && !set.is_nullable() => None,
            Slot::Member(member) if is_never_written(member, &empty) => None,
            Slot::Member(member) | Slot::Section(member)
                if may_get_default && !member.reads_absent && !member.is_demanded =>
            {
                Some(Remedy::Default(empty))
            }
            Slot::MapValue if may_get_default && vanishing(set).is_none() => {
                Some(Remedy::Default(empty))
            }
            Slot::Section(member) if member.is_always_stored() => None,
            // Every new object then has a status, which no rule that compares or tests it expects.
            Slot::Section(_)
                if may_get_default
                    && vanishing(set).is_some()
                    && !place.has_rules_above
                    && !has_transitions(set) =>
            {
                Some(Remedy::Default(empty))
            }
            Slot::Section(_) => Some(Remedy::Nullable),
            _ if may_be_atomic(set) => Some(Remedy::Atomic),
            _ => {
                let default = default.filter(|_| !set.is_nullable())?;
                self.report(replaced_by_default(set, &empty, default), place);
                None
            }
        }
    }
}

fn replaced_by_default(set: &ValueSet, empty: &Json, default: &Json) -> Diagnostic {
    let what =
        format!("server-side apply of {empty} over a full value stores the default, {default}");
    let help = match set.items {
        Some(_) => "write `list_type = \"atomic\"`, `min_items = 1`, or an empty default",
        None => "write `map_type = \"atomic\"`, `min_properties = 1`, or an empty default",
    };
    Diagnostic::warning(Code::EmptiedByApply, what).with_help(help).written_at(set.docs.origin)
}

/// Whether serde leaves the member out when it has this value.
fn is_never_written(member: &Member, value: &Json) -> bool {
    member.may_be_left_out() && matches!(&member.absence, Absence::Value(absent) if absent == value)
}

fn has_transitions(set: &ValueSet) -> bool {
    let mut has_any = false;
    set.walk(&mut |below, _| {
        has_any |= below.rules.iter().any(|rule| uses_old_self(&rule.rule.expression));
    });
    has_any
}

/// A value that may not change is never emptied, and its rule counts on a set being a set.
pub(super) fn is_frozen(set: &ValueSet) -> bool {
    set.rules.iter().any(|rule| {
        compared_with_old(&rule.rule, set).iter().any(|(path, _)| path.steps().is_empty())
    })
}

/// Whether apply merges the value piece by piece, and a keyword could say otherwise.
fn is_granular(set: &ValueSet) -> bool {
    !is_typeless(set.types) && merges(set)
}

/// Whether apply merges the value piece by piece.
pub(super) fn merges(set: &ValueSet) -> bool {
    match set.types.is_only(Types::LIST) {
        true => matches!(set.topology.list_type, Some(ListType::Set | ListType::Map)),
        false => set.types.meets(Types::OBJECT) && set.topology.map_type != Some(MapType::Atomic),
    }
}

/// A flattened `Option` is a choice too, but between arms that have no names.
fn is_enum(set: &ValueSet) -> bool {
    let mut choices = set.layers().into_iter().flat_map(|layer| &layer.choices);
    set.types.is_only(Types::OBJECT)
        && choices.any(|choice| {
            choice.selector != Selector::Trial
                || choice.arms.iter().all(|arm| !arm.set.members.is_empty() || !arm.name.is_empty())
        })
}

/// A value of the set that holds nothing but empty lists. A manager owns no part of it, so apply
/// drops it whole.
fn vanishing(set: &ValueSet) -> Option<Json> {
    emptied(set).filter(|empty| !matches!(empty, Json::Object(entries) if entries.is_empty()))
}

/// The value that serde writes when there is nothing in a granular set, if it can be valid.
fn emptied(set: &ValueSet) -> Option<Json> {
    let limits = &set.limits;
    let needs_more = limits.items.min.max(limits.properties.min) > Some(0)
        || limits.allowed.is_some()
        || set.groups.iter().any(|group| group.count != GroupCount::AtMost);
    if !is_granular(set) || needs_more || set.is_embedded || is_enum(set) {
        return None;
    } else if set.types.is_only(Types::LIST) {
        return Some(Json::Array(vec![]));
    }
    let mut entries = std::collections::BTreeMap::new();
    for (name, member) in set.members.iter().filter(|(_, member)| !member.may_be_left_out()) {
        // Any other member is made atomic, and so is owned.
        let stays_granular = !member.reads_absent || !may_be_atomic(&member.set);
        let empty = vanishing(&member.set)?;
        let has_empty_default = member.set.default.as_ref().map(|default| default.value == empty);
        if !has_empty_default.unwrap_or(stays_granular) || member.set.is_nullable() {
            return None;
        }
        entries.insert(name.clone(), empty);
    }
    let has_room = !set.members.is_empty() || set.values.is_some() || set.keeps_unknown;
    (has_room || !set.choices.is_empty()).then_some(Json::Object(entries))
}

/// Whether the rules are known to hold for the empty value. The server tries them on a default.
fn admits_empty(set: &ValueSet) -> bool {
    let holds =
        |rule: &SetRule| rule.role != RuleRole::AsWritten || is_about_each_entry(&rule.rule);
    let mut written = set.members.values().filter(|member| !member.may_be_left_out());
    set.rules.iter().all(holds) && written.all(|member| admits_empty(&member.set))
}

/// Keys and markers are there so that several managers can share a value.
fn may_be_atomic(set: &ValueSet) -> bool {
    let mut is_shared = set.rust.is_kubernetes || set.rust.is_scaled;
    set.walk(&mut |below, _| {
        let topology = &below.topology;
        is_shared |=
            merges(below) && (topology.is_marked || topology.list_type == Some(ListType::Map));
    });
    !is_shared
}
