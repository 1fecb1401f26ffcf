//! schemars describes what a type reads and what it writes apart. A CRD has one schema for both.

use crate::meaning::members::Absence;
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, Diagnostic, Types};

const HELP: &str =
    "make the type read what it writes, or describe the field with `#[crd(with = Type)]`";

/// Makes room in `read` for what is only written, and reports what there can be no room for.
pub(super) fn reconcile(read: &mut ValueSet, written: &ValueSet) {
    if written.types.without(read.types) != Types::NONE {
        let extra = written.types.without(read.types).describe();
        let what = format!("this is written as {extra}, but read as {}", read.types.describe());
        return read
            .findings
            .push(Diagnostic::error(Code::WrittenButNotRead, what).with_help(HELP));
    }
    // A clock or a random id. serde still fills it in.
    if read.default != written.default && written.default.is_some() {
        read.default = None;
    }
    if let (Some(allowed), Some(all)) = (&read.limits.allowed, &written.limits.allowed)
        && let Some(value) = all.iter().find(|value| !allowed.contains(value))
    {
        warn(read, format!("{value} can be written but not read, so the server refuses it"));
    }
    members(read, written);
    for (own, other) in [(&mut read.items, &written.items), (&mut read.values, &written.values)] {
        own.as_deref_mut().zip(other.as_deref()).into_iter().for_each(|(a, b)| reconcile(a, b));
    }
    variants(read, written);
}

fn members(read: &mut ValueSet, written: &ValueSet) {
    // Where variants are skipped one way, one side may have lost its choice.
    if read.choices.len() != written.choices.len() {
        return;
    }
    for (name, member) in read.members.iter_mut() {
        let other = written.members.get(name);
        let is_always_written = other.is_some_and(|other| !other.reads_absent);
        member.is_always_written = is_always_written;
        if is_always_written && member.absence == Absence::Nothing && !member.set.is_nullable() {
            member.absence = Absence::Unknown;
        }
        if !member.reads_absent && !is_always_written && member.set.default.is_none() {
            let what = "this is needed to read the object but is not always written, and then the \
                        server refuses the object";
            warn(&mut member.set, what.to_owned());
        }
        // schemars adds null to `type`, which such a schema does not have.
        let is_option = member.reads_absent && member.set.default.is_none();
        let hides_null = is_option && is_always_written && member.set.types == Types::INT_OR_STRING;
        other.into_iter().for_each(|other| reconcile(&mut member.set, &other.set));
        if hides_null {
            member.set.types = member.set.types.or(Types::NULL);
        }
    }
    for (name, member) in &written.members {
        if read.members.contains_key(name) {
            continue;
        }
        if read.is_closed {
            warn(read, format!("`{name}` is written but not read, so the server does not keep it"));
        } else {
            let own = Member::optional(ValueSet { default: None, ..member.set.clone() });
            let is_always_written = !member.reads_absent;
            read.add_member(name, Member { is_always_written, absence: Absence::Unknown, ..own });
        }
    }
}

fn variants(read: &mut ValueSet, written: &ValueSet) {
    let mut unread = None;
    for (own, other) in read.choices.iter_mut().zip(&written.choices) {
        let is_aligned = own.arms.len() == other.arms.len();
        for (position, arm) in other.arms.iter().enumerate() {
            let same = match arm.name.as_str() {
                "" if is_aligned => own.arms.get_mut(position),
                "" => continue,
                name => own.arms.iter_mut().find(|candidate| candidate.name == name),
            };
            match same {
                Some(same) => reconcile(&mut same.set, &arm.set),
                None => unread = Some(&arm.name),
            }
        }
    }
    if let Some(name) = unread {
        warn(
            read,
            format!("the variant `{name}` can be written but not read, so the server refuses it"),
        );
    }
}

fn warn(set: &mut ValueSet, what: String) {
    set.findings.push(Diagnostic::warning(Code::WrittenButNotRead, what).with_help(HELP));
}
