//! The limits that schemars writes only when it inlines every type, as it does for kube-derive.
//!
//! Otherwise it drops a `range`, `length` or `pattern` on a field whose type has a name. The
//! inlined schema cannot serve alone, because Kubernetes' types are known by those names.

use crate::meaning::ValueSet;
use crate::meaning::limits::Limits;

/// Narrows each value below `set` by what the inlined schema says of the same value.
pub(super) fn take_limits(set: &mut ValueSet, inlined: &ValueSet) {
    set.limits.tighten(Limits { width: None, allowed: None, ..inlined.limits.clone() });
    for (name, member) in set.members.iter_mut() {
        if let Some(other) = inlined.members.get(name) {
            take_limits(&mut member.set, &other.set);
        }
    }
    for (own, other) in [(&mut set.items, &inlined.items), (&mut set.values, &inlined.values)] {
        if let (Some(own), Some(other)) = (own, other) {
            take_limits(own, other);
        }
    }
    if set.choices.len() != inlined.choices.len() {
        return;
    }
    for (own, other) in set.choices.iter_mut().zip(&inlined.choices) {
        if own.selector != other.selector || own.arms.len() != other.arms.len() {
            continue;
        }
        for (own, other) in own.arms.iter_mut().zip(&other.arms) {
            if own.name == other.name && own.set.types.meets(other.set.types) {
                take_limits(&mut own.set, &other.set);
            }
        }
    }
}
